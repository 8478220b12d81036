"""Passages that a model knows leave its prompt, come back in doubt, and are all that is trained."""

import json
import uuid
from datetime import UTC, datetime

import psycopg
import pytest

from oogway.domain.errors import BadReplyError, UnavailableError
from oogway.domain.items import Item, Scored
from oogway.growth import scaffold_verdicts, scaffolds
from oogway.inference.generation import CancelledError
from oogway.inference.ollama import Ollama
from oogway.reference import known_passages
from oogway.store import trails
from oogway.store.database import Database
from tests.support.api import prompt_of
from tests.support.cli import Cli
from tests.support.standin import CHAT, CLOUD, EMBEDDER, OTHER

BOILING = "At sea level, water boils at 100 degrees Celsius."
VALVE = "The Zorbex relief valve opens at 7.3 bar."
WHEN_BOILS = "At what temperature does water boil at sea level?"
WHEN_OPENS = "When does the Zorbex relief valve open?"
BOTH = "When does water boil at sea level, and when does the Zorbex relief valve open?"


def knows_of_boiling(request):
    asked = request["messages"][-1]["content"]
    if "valve" in asked:
        return [f"{VALVE} [1]" if VALVE in asked else "It opens at 3 bar."]
    return ["Water boils at 100 degrees Celsius" + (" [1]." if BOILING in asked else ".")]


def knows_nothing(request):
    asked = request["messages"][-1]["content"]
    return knows_of_boiling(request) if "notes" in asked else ["At 80 degrees Celsius."]


class Reader:
    """An owner with two documents, who asks about them and gives thumbs."""

    def __init__(self, api, cli, ollama, folder):
        self.api, self.cli, self.ollama, self.folder = api, cli, ollama, folder
        self.tables = cli.tables

    def exchange(self, question, *outcomes, answer="So it is.", **body):
        chat_id = str(uuid.uuid4())
        trail_id = self.api.type(question, chat_id=chat_id, reference=True, **body)["trail_id"]
        self.api.answer(answer, chat_id=chat_id, trail_id=trail_id)
        for kind in outcomes:
            self.tables.rows("INSERT INTO outcomes VALUES ('ada', %s, %s, now())", trail_id, kind)
        return trail_id

    def helps(self, question, times=10, **body):
        """One real exchange, and copies of its trail."""
        trail_id = self.exchange(question, "up", **body)
        for table, column in (
            ("trails", "id"),
            ("trail_items", "trail_id"),
            ("outcomes", "trail_id"),
        ):
            self.tables.rows(
                f"""INSERT INTO {table} SELECT (jsonb_populate_record(
                        t, jsonb_build_object('{column}', {column} || n))).*
                    FROM {table} t, generate_series(2, %s) n WHERE {column} = %s""",
                times,
                trail_id,
            )

    def test(self):
        return self.cli.run("scaffolds", "test", "--owner", "ada")

    def night(self, cancelled=bool):
        with Database(self.cli.url) as database, Ollama(self.ollama.url) as client:
            scaffolds.run_nightly(database, client, "ada", cancelled)

    def verdicts(self):
        return sorted(self.tables.column("SELECT verdict FROM scaffold_tests"))

    def is_given(self, text=BOILING, **body):
        context = self.api.ask(WHEN_BOILS, reference=True, **body)
        assert text in [source["text"] for source in context["sources"]]
        return text in prompt_of(context)


@pytest.fixture
def reader(api, home, database_url, ollama, tmp_path):
    cli = Cli(home, database_url, ollama.url, embed_model=EMBEDDER)
    (folder := tmp_path / "documents").mkdir()
    (folder / "physics.txt").write_text(BOILING)
    (folder / "valve.txt").write_text(VALVE)
    cli.run("reference", "add", folder)
    ollama.script = knows_of_boiling
    return Reader(api, cli, ollama, folder)


@pytest.fixture
def internalised(reader):
    reader.helps(WHEN_BOILS)
    reader.test()
    assert not reader.is_given()
    return reader


CAPITAL = ("Canberra is the capital of Australia.", "What is the capital of Australia?")
WINTER = ("Drain the impeller before frost, by turning it clockwise.", "How do I drain it?")
RANGE = ("Pump A takes 12 volts and pump B takes 24 volts.", "What do pump A and pump B take?")
BLEACH = ("Bleach and ammonia are not safe to mix: they give off chloramine.", "Is it safe?")


@pytest.mark.parametrize(
    ("case", "alone", "verdict"),
    [
        ((BOILING, WHEN_BOILS), "It is 100 degrees Celsius (212 Fahrenheit).", "internalised"),
        ((BOILING, WHEN_BOILS), "Water boils at sea level at 90 degrees Celsius.", "needed"),
        ((BOILING, WHEN_BOILS), "Water boils at 1000 degrees Celsius.", "needed"),
        ((BOILING, WHEN_BOILS), "Water boils at -100 degrees Celsius.", "needed"),
        ((BOILING, WHEN_BOILS), "Water boils at 100 degrees Fahrenheit.", "needed"),
        ((BOILING, WHEN_BOILS), "Water doesn't boil at 100 degrees Celsius.", "needed"),
        ((BOILING, WHEN_BOILS), "At 100 degrees Celsius? No. That is a myth.", "needed"),
        ((BOILING, WHEN_BOILS), "At 80, 90, 100, 110 degrees Celsius.", "needed"),
        ((BOILING, WHEN_BOILS), "Maybe at 100 degrees Celsius.", "needed"),
        ((BOILING, WHEN_BOILS), WHEN_BOILS, "needed"),
        (CAPITAL, "That would be Canberra.", "internalised"),
        (CAPITAL, "The capital of Australia is Sydney.", "needed"),
        (CAPITAL, "It is Sydney, not Canberra.", "needed"),
        (CAPITAL, "It is Sydney or Canberra.", "needed"),
        (WINTER, "Turn the impeller clockwise before frost.", "internalised"),
        (WINTER, "Turn the impeller clockwise after frost.", "needed"),
        (WINTER, "Turn the impeller anticlockwise before frost.", "needed"),
        (RANGE, "A takes 24 volts and B takes 12 volts.", "needed"),
        (BLEACH, "Never mix bleach and ammonia, which give off chloramine.", "internalised"),
        (BLEACH, "Bleach and ammonia mix and give off chloramine. It is no trouble.", "needed"),
    ],
)
def test_an_answer_passes_only_if_it_says_what_the_passage_gave(case, alone, verdict):
    passage, question = case
    assert scaffold_verdicts.judge(passage, question, passage, alone) == verdict


@pytest.mark.parametrize(
    "answer",
    [
        "The Zorbex relief valve opens when it must.",
        "Sorry, I cannot say at how many bar.",
        "It opens at 3 bar.",
        "It does not open at 7.3 bar.",
    ],
)
def test_two_answers_that_ignore_the_passage_show_nothing(answer):
    assert scaffold_verdicts.judge(VALVE, WHEN_OPENS, answer, answer) == "inconclusive"


def test_one_failure_outweighs_any_passes_and_no_question_proves_nothing():
    assert scaffold_verdicts.overall(["internalised", "internalised", "needed"]) == "needed"
    assert scaffold_verdicts.overall(["internalised", "inconclusive"]) == "inconclusive"
    assert scaffold_verdicts.overall([]) == "inconclusive"


def test_an_item_is_hidden_until_an_answer_is_given_it(reader):
    api = reader.api
    kiln = api.remember("My kiln is called Bertha.")
    api.remember("I keep bees.")
    api.ask("What is my kiln called?")
    assert kiln["stage"] == api.get(f"memories/{kiln['id']}")["stage"] == "hidden"
    api.type("What is my kiln called?")
    reader.exchange(WHEN_BOILS)
    listed = [(memory["stage"], memory["status"]) for memory in api.get("memories")["items"]]
    assert listed == [("discovered", "durable"), ("hidden", "durable")]
    assert api.get("memories", as_of=kiln["at"])["items"][0]["stage"] == "hidden"
    assert api.post(f"memories/{kiln['id']}/settle")["stage"] == "discovered"
    rows = [line.split()[-2:] for line in reader.cli.run("scaffolds", "list").splitlines()[1:4]]
    assert rows == [["3", "0"], ["1", "1"], ["1", "1"]]


def test_only_ten_thumbs_up_that_stand_earn_a_test(reader):
    reader.helps(WHEN_BOILS, 9, num_ctx=2048)
    reader.exchange(WHEN_BOILS, answer="At 100 degrees [1].")
    reader.exchange(WHEN_BOILS, "up", "corrected")
    reader.exchange(WHEN_BOILS, "down")
    assert "has helped 10 times yet" in reader.test()
    reader.exchange("How hot is boiling water at sea level?", "up", num_ctx=2048)
    assert "internalised" in reader.test()
    sent = reader.ollama.sent("/api/chat")
    assert [BOILING in str(request) for request in sent] == [True, False] * 2
    assert len({request["messages"][-1]["content"].splitlines()[-1] for request in sent}) == 2
    assert {(r["model"], r["options"]["seed"], r["options"]["num_ctx"]) for r in sent} == {
        (CHAT, 1, 2048)
    }
    assert "No test is due" in reader.test()


def test_a_known_passage_is_listed_without_a_place_in_the_prompt(internalised):
    api = internalised.api
    alone = api.ask(WHEN_BOILS, reference=True, owner="ada")
    assert "Reference notes" not in prompt_of(alone)
    context = api.type(BOTH, reference=True, shown=["a file"])
    valve, boiling = [source for source in context["sources"] if source["type"] == "reference"]
    assert f'[{valve["marker"]}] From "valve.txt": "{VALVE}"' in prompt_of(context)
    assert "physics.txt" not in prompt_of(context)
    assert "Reference on: 2 passages, 1 known to the model" in context["notices"]
    assert boiling["marker"] == valve["marker"] + 1 == len(context["sources"]) + 1

    text = f"At 7.3 bar [{valve['marker']}]. It boils when hot [{boiling['marker']}]."
    temporary = api.post("citations", text=text, sources=context["sources"], shown=["a file"])
    archived = api.answer(text, trail_id=context["trail_id"], shown=["a file", "a tool"])
    for answer, moved in ((temporary, 0), (archived, 1)):
        assert answer["text"] == f"At 7.3 bar [{valve['marker'] + moved}]. It boils when hot."
        cited, listed = answer["sources"][-2:]
        assert (cited["cited"], cited["marker"]) == (True, valve["marker"] + moved)
        assert listed["title"] == "Reference · physics.txt · known to the model"
        assert (listed["flag"], listed["marker"]) == ("internalised", boiling["marker"] + moved)
        assert "Not given to the model" in listed["markdown"]
    assert "known to the model" in api.command("/why")


def test_it_holds_for_one_owner_one_model_and_the_same_words(internalised):
    reader = internalised
    assert not reader.is_given(model=CHAT.removesuffix(":latest"))
    assert reader.is_given(model=OTHER)
    assert reader.is_given(owner="bob")
    (reader.folder / "physics.txt").write_text(changed := BOILING.replace("100", "99.97"))
    reader.cli.run("reference", "add", reader.folder)
    assert reader.is_given(changed)

    reader.cli.run("reference", "remove", reader.folder)
    (reader.folder / "again.txt").write_text(BOILING)
    reader.cli.run("reference", "add", reader.folder)
    assert not reader.is_given()
    reader.ollama.digest = "2" * 64
    assert reader.is_given()
    assert "again.txt" in reader.test()
    assert not reader.is_given()


@pytest.mark.parametrize("outcome", ["down", "corrected"])
def test_a_complaint_brings_the_text_back_and_its_question_into_the_recheck(internalised, outcome):
    reader, question = internalised, "Water at sea level: how hot till it boils?"
    reader.exchange(question, outcome)
    assert reader.is_given()
    assert "due again" in reader.cli.run("scaffolds", "list")
    reader.ollama.script = lambda request: (
        knows_nothing if question in str(request) else knows_of_boiling
    )(request)
    reader.test()
    assert reader.verdicts() == ["needed"]
    assert reader.is_given()


def test_after_thirty_days_only_a_recheck_keeps_the_text_out(internalised):
    reader = internalised
    for script, is_given in ((knows_of_boiling, False), (knows_nothing, True)):
        reader.tables.rows("UPDATE scaffold_tests SET tested_at = now() - interval '31 days'")
        assert reader.is_given()
        reader.ollama.script = script
        reader.test()
        assert reader.is_given() == is_given


def test_with_the_switch_off_no_table_of_reference_or_tests_gets_a_query(internalised):
    api, tables = internalised.api, internalised.tables
    api.say("I live at sea level, where water boils well.")
    names = tables.column("SELECT tablename FROM pg_tables WHERE tablename ~ '^(reference|scaff)'")
    with psycopg.connect(tables.url) as blocker:
        blocker.execute(f"LOCK {', '.join(f'oogway.{name}' for name in names)}")
        context = api.type("Do I live at sea level?")
        answer = api.answer("You do [1].", trail_id=context["trail_id"])
    # A search would have waited for the lock in vain, and a notice would say so.
    assert context["notices"] == ["Recalled 1 item"]
    assert {source["type"] for source in answer["sources"]} == {"turn"}


def test_the_night_needs_opting_in_gives_way_and_asks_no_cloud(reader):
    reader.helps(WHEN_BOILS)
    reader.exchange(WHEN_BOILS, model=CLOUD, allow_cloud=True)
    reader.night()
    assert reader.ollama.sent("/api/chat") == []
    reader.cli.run("scaffolds", "on")
    with pytest.raises(CancelledError):
        reader.night(lambda: True)
    for reply, error in (((500, WHEN_BOILS), UnavailableError), ([" "], BadReplyError)):
        reader.ollama.script = lambda _, reply=reply: reply
        with pytest.raises(error) as raised:
            reader.night()
        assert "water" not in str(raised.value)
    assert reader.verdicts() == []
    reader.ollama.script = knows_of_boiling
    reader.night()
    assert reader.verdicts() == ["internalised"]
    assert {request["model"] for request in reader.ollama.sent("/api/chat")} == {CHAT}

    reader.cli.run("scaffolds", "off")
    reader.tables.rows("DELETE FROM scaffold_tests")
    reader.night()
    assert reader.verdicts() == []


def test_training_gets_the_passages_that_failed_and_nothing_of_the_owners(reader, tmp_path):
    out = tmp_path / "lora"
    reader.api.remember("My Zorbex relief valve was a gift from Ottoline.")
    reader.helps(WHEN_BOILS)
    reader.helps(f"In my Tromsø flat: {WHEN_OPENS}", answer="Ottoline's valve opens at 7.3 bar.")
    given = reader.tables.column("SELECT DISTINCT type FROM credits ORDER BY 1")
    assert {"memory", "reference"} <= set(given)
    assert "nothing to train on" in reader.cli.refused("export", "--training", "--out", out)
    reader.test()
    assert reader.verdicts() == ["internalised", "needed"]
    assert "Ottoline" not in str(reader.ollama.sent("/api/chat"))
    assert "Tromsø" not in str(reader.tables.rows("SELECT * FROM scaffold_tests"))

    for _ in range(2):
        assert "1 passage" in reader.cli.run("export", "--training", "--out", out)
    assert sorted(path.name for path in out.iterdir()) == ["README.md", "train.jsonl"]
    (example,) = map(json.loads, (out / "train.jsonl").read_text().splitlines())
    assert [message["role"] for message in example["messages"]] == ["user", "assistant"]
    assert example["messages"][1]["content"] == VALVE
    written = str(example) + (out / "README.md").read_text()
    assert [word for word in ("Ottoline", "Troms", "boils") if word in written] == []

    reader.cli.run("export", "--out", tmp_path / "all")
    assert "holds other files" in reader.cli.refused(
        "export", "--training", "--out", tmp_path / "all"
    )


def test_a_passage_of_an_attached_library_is_tested_while_a_copy_of_it_is_kept(reader):
    def give(trail_id):
        trail = trails.Trail(
            *("ada", trail_id, "now", "u1", None, question, CHAT, None, True, False, [], None)
        )
        with database.transaction() as connection:
            trails.add(connection, trail, [(1, passage)])
            connection.execute("INSERT INTO outcomes VALUES ('ada', %s, 'up', now())", [trail_id])

    question, text = "How hot is boiling water?", "Pure water boils at 100 degrees Celsius."
    passage = Scored(Item("reference", "books/7", text, datetime.now(UTC), library="books"), 1)
    reader.api.type("Hello.")
    reader.tables.rows("INSERT INTO reference_libraries VALUES ('books', '', '{}', '{}', 1, 1, 1)")
    with Database(reader.cli.url) as database, Ollama(reader.ollama.url) as client:
        for number in range(10):
            give(str(number))
        reader.tables.rows("DELETE FROM reference_excerpts")
        reader.test()
        assert reader.verdicts() == []
        give("again")
        assert "books" in reader.test()
        needed, (apart,) = known_passages.set_apart(database, client, "ada", CHAT, [passage])
    assert (needed, apart.item.text) == ([], text)


def test_an_export_carries_the_tests_and_erasing_everything_takes_them(internalised, tmp_path):
    reader = internalised
    reader.cli.run("scaffolds", "on")
    reader.cli.run("export", "--out", tmp_path / "all")
    reader.cli.run("import", tmp_path / "all", "--owner", "bob", "--yes")
    assert not reader.is_given(owner="bob")
    assert "physics.txt" in reader.cli.run("scaffolds", "list", "--owner", "bob")
    assert "1 test of a passage" in reader.cli.run(
        "erase", "--everything", "--owner", "ada", "--yes"
    )
    assert reader.tables.column("SELECT owner FROM scaffold_tests") == ["bob"]
    assert "nightly test is off" in reader.cli.run("scaffolds", "list", "--owner", "ada")
