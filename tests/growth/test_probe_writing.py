"""Writing probes, in a dialogue or in a file, and freezing them."""

import re

import pytest

from oogway.cli import services
from oogway.domain.errors import InvalidInputError
from oogway.domain.probes import ABILITIES, Expected, Probe
from oogway.growth.probes import sets
from oogway.growth.probes.examples import EXAMPLES
from oogway.launch.settings import Settings
from tests.growth.probing import PROBES


def test_the_dialogue_goes_through_every_ability_and_freezes(potter):
    typed = [
        *("What is my kiln called?", "Brunhilde.", "9", "1", "", ""),
        *("How is the shed?", "", ""),
        "",
        *("Which glaze?", "Celadon.", "the Celadon glaze", "never said", "", ""),
        *("", ""),
        *("Who taught me?", "", "y"),
    ]
    output = potter.run("probes", stdin="\n".join(typed) + "\n")
    assert all(title in output for title in ABILITIES.values())
    assert all(example.question in output for example in EXAMPLES)
    assert "Not every one of those numbers" in output
    assert "not kept. It needs a right answer" in output
    assert "no message or memory has the words “never said”" in output
    assert "words “the Celadon glaze”" not in output
    assert re.search(r"Set 1: 3 probes, frozen on \d+ \w+ \d{4}\. Hash: [0-9a-f]{64}", output)
    listed = potter.run("probes", "list")
    assert "Evidence: My kiln is called Brunhilde.\n" in listed
    assert "Admitting ignorance: Who taught me?" in listed


def test_a_dialogue_that_is_cut_off_keeps_its_finished_probes_without_secrets(potter):
    typed = "Is it so that my password is hunter2swordfish?\nYes.\nkiln\n\nHalf a question\n"
    assert "It stays a draft" in potter.run("probes", stdin=typed)
    assert "The draft: 1 probe" in potter.run("probes", "list")
    assert "hunter2swordfish" not in potter.tables.dump()
    assert "only a draft" in potter.refused("probes", "run")
    assert "lacks 1 question" in potter.refused("probes", "load", potter.file(PROBES), stdin="n\n")
    potter.run("probes", "remove", 1)
    assert "no probes yet" in potter.run("probes", "list")


def test_a_frozen_set_never_changes_and_is_checked_before_a_run(potter, ollama):
    digest = re.search(r"Hash: (\w+)", potter.freeze())[1]
    assert "frozen ones cannot be changed" in potter.refused("probes", "remove", 1)
    assert "no draft to freeze" in potter.refused("probes", "freeze")
    saved = potter.home / "saved.toml"
    potter.run("probes", "save", saved)
    assert "exists already" in potter.refused("probes", "save", saved)
    assert digest in potter.freeze(saved.read_text())
    assert digest not in potter.freeze(PROBES.replace("Celadon.", "Tenmoku."))
    assert potter.run("probes", "list").count(digest) == 2

    potter.tables.rows("""UPDATE probe_sets SET rubric = rubric || '{"right": "Anything."}'""")
    assert "no longer match the hash" in potter.refused("probes", "run")
    assert ollama.sent("/api/chat") == []


def test_a_file_is_read_as_windows_saves_it_and_a_bad_one_changes_nothing(potter):
    text = PROBES.replace("Celadon.", "Céladon.").replace("\n", "\r\n")
    for encoding in ("utf-16", "cp1252"):
        assert "says: Céladon." in potter.run("probes", "load", potter.file(text.encode(encoding)))
    before = potter.tables.dump()
    bare = PROBES.replace('["chose the celadon glaze"]', "[]")
    assert "Probe 2: It has no evidence" in potter.refused("probes", "load", potter.file(bare))
    assert "not a text file" in potter.refused("probes", "load", potter.file(bytes(range(9)) * 50))
    assert "no such file" in potter.refused("probes", "load", potter.home / "none.toml")
    assert potter.tables.dump() == before


def test_what_is_saved_is_read_back_the_same():
    awkward = Probe("order", 'Was "C:\\new" first? 🐢', "# Yes.", (Expected("[[probe]] ''' é"),))
    assert sets.from_toml(sets.to_toml([awkward, *EXAMPLES])) == [awkward, *EXAMPLES]
    examples = sets.to_toml([]).partition("own words.")[2]
    assert sets.from_toml(re.sub("(?m)^# ", "", examples)) == list(EXAMPLES)


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (PROBES.replace('"Celadon."', "“Celadon.”"), r"line 11.*straight quotes"),
        (PROBES.replace("[[probe]]", "[[probes]]"), r"just \[\[probe\]\]"),
        (PROBES.replace('"decision"', '"choice"'), "Probe 2 has the ability “choice”"),
        (PROBES.replace("right_answer", "answer"), "Probe 1 has a line for “answer”"),
        (PROBES.replace('"Celadon."', "7"), "Probe 2 needs a line with quotes"),
        (sets.to_toml([]), "no probes"),
    ],
    ids=["curly", "heading", "ability", "field", "number", "examples"],
)
def test_a_mistake_in_the_file_is_named(text, told):
    with pytest.raises(InvalidInputError, match=told):
        sets.from_toml(text)


def test_only_the_first_import_suggests_probes(potter):
    notes = [potter.home / name for name in ("one.md", "two.md")]
    for note in notes:
        note.write_text(f"The shelf in {note.stem} needs a new bracket.")
    assert "oogway probes" not in potter.take(notes[0], "--preview")
    assert "oogway probes" in potter.take(notes[0])
    assert "oogway probes" not in potter.take(notes[1])


def test_only_the_first_start_suggests_probes(home, capsys):
    for _ in range(2):
        services._suggest_probes_once(Settings(home=home))
    assert capsys.readouterr().out.count("oogway probes run --starter") == 1
