"""Writing probes, in a dialogue or in a file, and freezing them."""

import re

import pytest

from oogway.cli import services
from oogway.domain.errors import InvalidInputError
from oogway.growth.probes import sets
from oogway.growth.probes.definitions import ABILITIES, EXAMPLES, Expected, Probe
from oogway.launch.settings import Settings
from tests.growth.probe_cli import PROBES


def test_the_dialogue_goes_through_every_ability_and_freezes(probe_cli):
    typed = [
        *("What is my kiln called?", "Brunhilde.", "9", "1", "", ""),
        *("How is the shed?", "", ""),
        "",
        *("Which glaze?", "Celadon.", "the Celadon glaze", "never said", "", ""),
        *("", ""),
        *("Who taught me?", "", "y"),
    ]
    output = probe_cli.run("probes", stdin="\n".join(typed) + "\n")
    assert all(title in output for title in ABILITIES.values())
    assert all(example.question in output for example in EXAMPLES)
    assert "Not every one of those numbers" in output
    assert "not kept. It needs a right answer" in output
    assert "no message or memory has the words “never said”" in output
    assert "words “the Celadon glaze”" not in output
    assert re.search(r"Set 1: 3 probes, frozen on \d+ \w+ \d{4}\. Hash: [0-9a-f]{64}", output)
    listed = probe_cli.run("probes", "list")
    assert "Evidence: My kiln is called Brunhilde.\n" in listed
    assert "Admitting ignorance: Who taught me?" in listed


def test_a_dialogue_that_is_cut_off_keeps_its_finished_probes_without_secrets(probe_cli):
    typed = "Is it so that my password is hunter2swordfish?\nYes.\nkiln\n\nHalf a question\n"
    assert "It stays a draft" in probe_cli.run("probes", stdin=typed)
    assert "The draft: 1 probe" in probe_cli.run("probes", "list")
    assert "hunter2swordfish" not in probe_cli.tables.dump()
    assert "only a draft" in probe_cli.refused("probes", "run")
    assert "lacks 1 question" in probe_cli.refused(
        "probes", "load", probe_cli.file(PROBES), stdin="n\n"
    )
    probe_cli.run("probes", "remove", 1)
    assert "no probes yet" in probe_cli.run("probes", "list")


def test_a_frozen_set_never_changes_and_is_checked_before_a_run(probe_cli, ollama):
    digest = re.search(r"Hash: (\w+)", probe_cli.freeze())[1]
    assert "frozen ones cannot be changed" in probe_cli.refused("probes", "remove", 1)
    assert "no draft to freeze" in probe_cli.refused("probes", "freeze")
    saved = probe_cli.home / "saved.toml"
    probe_cli.run("probes", "save", saved)
    assert "exists already" in probe_cli.refused("probes", "save", saved)
    assert digest in probe_cli.freeze(saved.read_text())
    assert digest not in probe_cli.freeze(PROBES.replace("Celadon.", "Tenmoku."))
    assert probe_cli.run("probes", "list").count(digest) == 2

    probe_cli.tables.rows("""UPDATE probe_sets SET rubric = rubric || '{"right": "Anything."}'""")
    assert "no longer match the hash" in probe_cli.refused("probes", "run")
    assert ollama.sent("/api/chat") == []


def test_a_file_is_read_as_windows_saves_it_and_a_bad_one_changes_nothing(probe_cli):
    text = PROBES.replace("Celadon.", "Céladon.").replace("\n", "\r\n")
    for encoding in ("utf-16", "cp1252"):
        assert "says: Céladon." in probe_cli.run(
            "probes", "load", probe_cli.file(text.encode(encoding))
        )
    before = probe_cli.tables.dump()
    bare = PROBES.replace('["chose the celadon glaze"]', "[]")
    assert "Probe 2: It has no evidence" in probe_cli.refused(
        "probes", "load", probe_cli.file(bare)
    )
    assert "not a text file" in probe_cli.refused(
        "probes", "load", probe_cli.file(bytes(range(9)) * 50)
    )
    assert "no such file" in probe_cli.refused("probes", "load", probe_cli.home / "none.toml")
    assert probe_cli.tables.dump() == before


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


def test_only_the_first_import_suggests_probes(probe_cli):
    notes = [probe_cli.home / name for name in ("one.md", "two.md")]
    for note in notes:
        note.write_text(f"The shelf in {note.stem} needs a new bracket.")
    assert "oogway probes" not in probe_cli.take(notes[0], "--preview")
    assert "oogway probes" in probe_cli.take(notes[0])
    assert "oogway probes" not in probe_cli.take(notes[1])


def test_only_the_first_start_suggests_probes(home, capsys):
    for _ in range(2):
        services._suggest_probes_once(Settings(home=home))
    assert capsys.readouterr().out.count("oogway probes run --starter") == 1
