"""Review, revision and erasure from the terminal."""

import logging

from oogway.launch.folders import WithoutMessages


def test_review_goes_through_the_queue_one_by_one_or_in_bulk(api, ollama, oogway):
    ollama.distiller.finds("I own")
    for thing in ("hat", "canoe", "kayak", "tractor", "piano"):
        api.say(f"I own a {thing}.")
    hat = api.proposals()[-1]["number"]
    shown = oogway.run("review", stdin="what\na\ne\n\ne\nI own two tractors.\ns\n")
    assert "you said just that" in shown
    assert "must not be empty" in shown
    assert api.memories() == ["I own a piano.", "I own two tractors."]

    listed = oogway.run("review", "--accept", "all", "--reject", hat, "--all")
    assert (listed.count("accepted"), listed.count("rejected")) == (4, 1)
    assert "already" in oogway.run("review", "--accept", hat, expect=1)


def test_memories_are_revised_by_number_or_by_words_and_never_by_a_guess(api, oogway):
    number = api.remember("My *pond* pump runs on 12 volts.")["number"]
    api.say("My bicycle pump is red.")
    api.remember("My heat pump is old.")
    assert "Which do you mean?" in oogway.run("forget", "pump", expect=1)
    oogway.run("correct", number, "24 volts", "--reason", "I read the label.")
    oogway.run("forget", "bicycle pump")
    oogway.run("undo")
    history = oogway.run("history", "pond")
    assert "corrected to “My *pond* pump runs on 24 volts.”\n   Why: I read the label." in history
    assert api.memories() == ["My heat pump is old.", "My *pond* pump runs on 24 volts."]


def test_erase_previews_and_asks(api, oogway, tables):
    api.say("The gate code is quillwort-77.")
    asked = oogway.run("erase", "quillwort-77", stdin="y\n", expect=1)
    assert "This would erase, for good: words in 1 message" in asked
    assert "Nothing was erased" in asked
    assert "Erased: words in 1 message" in oogway.run("erase", "quillwort-77", stdin="erase\n")
    assert "quillwort" not in tables.dump()


def test_the_log_keeps_where_a_failure_was_and_not_what_it_said():
    word = "quillwort"
    try:
        raise KeyError(word) from ValueError(word)
    except KeyError as error:
        record = logging.makeLogRecord({"msg": "Failed", "exc_info": (KeyError, error, None)})
    line = WithoutMessages().format(record)
    assert [part in line for part in ("KeyError", "ValueError", __file__, word)] == [1, 1, 1, 0]
