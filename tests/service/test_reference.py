import os

import psycopg
import pytest

from tests.support.api import prompt_of

MANUAL = "# Pump manual\n\nA café guide.\n\n## Winter\n\nDrain the impeller before frost.\n"
QUESTION = "When do I drain the impeller?"


@pytest.fixture
def manual(tmp_path, oogway):
    (tmp_path / "manual.md").write_text(MANUAL)
    oogway.run("reference", "add", tmp_path)
    return tmp_path / "manual.md"


def test_passages_are_labelled_as_reference_and_never_become_memory(api, manual):
    context = api.type(QUESTION, reference=True)
    (source,) = context["sources"]
    assert (source["type"], source["heading"], source["path"]) == (
        "reference",
        "Winter",
        str(manual),
    )
    assert MANUAL[source["start"] :].startswith(source["text"])
    assert "outside text, not memories" in prompt_of(context)
    assert context["notices"] == ["Reference on: 1 passage"]
    (cited,) = api.answer("Before frost [1].", trail_id=context["trail_id"])["sources"]
    assert cited["title"] == "Reference · manual.md, Winter · used"
    assert not any("Drain the" in text for text in api.found("impeller"))


def test_with_the_switch_off_the_reference_tables_get_no_query(api, manual, database_url, tables):
    api.say("I drained the impeller.")
    with psycopg.connect(database_url) as blocker:
        # A search would wait for the lock in vain, and a notice would say so.
        names = tables.column("SELECT tablename FROM pg_tables WHERE tablename ~ '^reference_'")
        blocker.execute(f"LOCK {', '.join(f'oogway.{name}' for name in names)}")
        context = api.type(QUESTION)
        answer = api.answer("You did [1].", trail_id=context["trail_id"])
    assert context["notices"] == ["Recalled 1 item"]
    assert [source["type"] for source in answer["sources"]] == ["turn"]


def test_a_passage_does_not_reach_other_chats_by_way_of_an_answer(api, manual):
    api.type(QUESTION, reference=True)
    api.answer("Drain the impeller before frost.")
    assert api.given(QUESTION, chat_id="other") == []
    assert "frost" in str(api.given("When did you say to drain the impeller?", chat_id="other"))


def test_the_pin_holds_for_one_chat(api, manual):
    api.type("/reference on", chat_id="pinned")
    assert api.given(QUESTION, chat_id="pinned")
    assert not api.given(QUESTION, chat_id="other")
    assert not api.given(QUESTION, chat_id="pinned", owner="bob")
    api.type("/reference off", id="u2", chat_id="pinned")
    assert not api.given(QUESTION, chat_id="pinned")


def test_reference_gives_way_before_memory_and_identity_goes_last(api, manual):
    api.say("I drain the impeller in October.")
    seen = []
    for words in range(0, 700, 10):
        history = [{"role": "system", "content": "word " * words}]
        prompt = prompt_of(api.ask(QUESTION, history=history, reference=True, num_ctx=1024))
        seen.append(tuple(text in prompt for text in ("You are Oogway", "October", "frost")))
    assert list(dict.fromkeys(seen))[:3] == [
        (True, True, True),
        (True, True, False),
        (True, False, False),
    ]


def test_an_empty_library_says_how_to_fill_it(api):
    assert "oogway reference add" in api.ask(QUESTION, reference=True)["notices"][0]


def test_adding_again_takes_up_only_changes(api, oogway, manual):
    assert "Added 0 files with 0 passages; 1 unchanged" in oogway.run("reference", "add", manual)
    manual.write_text("Drain the impeller in May.")
    oogway.run("reference", "add", manual)
    assert api.given(QUESTION, reference=True) == ["Drain the impeller in May."]
    manual = manual.rename(manual.with_name("renamed.md"))
    manual.write_text("# Impeller\n\n## Summer\n\nDrain the impeller in June.")
    assert "Removed 1 document" in oogway.run("reference", "add", manual.parent)
    assert api.given(QUESTION, reference=True) == ["## Summer\n\nDrain the impeller in June."]
    assert str(manual) in oogway.run("reference", "list")
    oogway.run("reference", "remove", manual.parent)
    assert api.given(QUESTION, reference=True) == []
    assert "The library is empty" in oogway.run("reference", "list")


def test_without_the_service_the_command_embeds_by_itself(manual, tables):
    assert tables.column("SELECT count(*) FROM reference_vectors") == [2]
    assert tables.column("SELECT count(*) FROM jobs") == [0]


def test_bad_files_are_reported_and_the_rest_is_added(oogway, tables, tmp_path):
    (tmp_path / "deep" / ".git").mkdir(parents=True)
    (tmp_path / "deep" / ".git" / "hidden.txt").write_text("Hidden.")
    (tmp_path / "deep" / os.fsdecode(b"caf\xe9 [1].TXT")).write_text("Good.")
    (tmp_path / "empty.txt").touch()
    (tmp_path / "photo.jpg").write_bytes(b"\xff\xd8")
    (tmp_path / "program.txt").write_bytes(bytes(range(256)) * 8)
    (tmp_path / "dangling.md").symlink_to("nowhere")
    os.mkfifo(tmp_path / "pipe.txt")
    output = oogway.run("reference", "add", tmp_path)
    assert tables.column("SELECT text FROM reference_chunks") == ["Good."]
    for expected in ("empty.txt: it is empty", "program.txt: it is not a text", "4 skipped"):
        assert expected in output
    assert "no readable file or folder" in oogway.run("reference", "add", "/no/such", expect=1)
