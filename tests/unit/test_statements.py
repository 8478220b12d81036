"""Messages as statements, read by their words alone; and which sources an answer has used."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from oogway.language import claims, labels, usage
from oogway.language.statements import statements_of
from tests.support.tools import ROOT

ADVICE = (
    "Based on what you have described, I recommend a heat pump. I would size it at eight "
    "kilowatts. In my experience it pays for itself within seven years."
)
GOATS = "i keep three goats in the top field. what hedging is safe to plant round them"
DICTATED = (
    "so i was down at the allotment most of the morning and the rain never let up and the shed "
    "door has swollen again which is a nuisance anyway ive decided to go with the cedar greenhouse "
    "instead of the aluminium one and then i had to dash to the surgery and sat there for an hour "
    "with nothing to read oh and the doctor has put my metformin up to 1000 twice a day and "
    "then the bus was late so i walked home in the wet and the dog had been at the bin again"
)


def read(text, **options):
    return [(one.label, one.said.text) for one in statements_of(text, **options)]


def label_of(words, text, **options):
    return next(label for label, said in read(text, **options) if words in said)


def test_dictation_without_a_stop_gives_a_decision_and_a_dose_that_can_be_proposed_alone():
    assert len(DICTATED) > 450
    assert label_of("cedar greenhouse", DICTATED) == "decision"
    assert label_of("metformin up to 1000", DICTATED) in ("constraint", "change")
    found = [one.sentence.text for one in claims.candidates(DICTATED, by_assistant=False)]
    (decision,) = (text for text in found if "cedar greenhouse" in text)
    (dose,) = (text for text in found if "metformin up to 1000" in text)
    assert "metformin" not in decision
    assert "cedar" not in dose


@pytest.mark.parametrize(
    "message",
    [
        f"i asked chatgpt, heres what it said: {ADVICE}",
        f"i asked chatgpt, heres what it said:\n\n{ADVICE}\n\nsounds dear to me",
        f"the other one came back with {ADVICE} not sure i believe it",
        f"have a look at this one\n{ADVICE}",
    ],
)
def test_a_paste_is_set_apart_from_the_words_around_it(message):
    assert [said for label, said in read(message) if label == "pasted"] == [ADVICE]
    assert message.split()[-1] in read(message)[-1][1]


def test_tidy_writing_is_a_paste_from_one_who_dictates_but_not_from_one_who_writes_so():
    letter = (
        "Thank you for your enquiry about the gate. I have been a blacksmith since 1990 and I work "
        "alone. I am closed for the whole of August, so please let me know soon."
    )
    assert read(letter, usually_dictates=True) == [("pasted", letter)]
    own = (
        "I have been a blacksmith since 1990 and I live near Ludlow. My wife is called Anwen. "
        "I am allergic to wasp stings, so I carry a pen."
    )
    assert "pasted" not in dict(read(own))


def test_a_long_tidy_text_from_one_who_dictates_is_a_paste_however_like_him_it_reads():
    text = (
        "I have kept goats for ten years. My wife cannot drink cow's milk, so we began with two. "
        "I never buy hay before August. I live on the side of a hill with no level ground at all. "
        "My back is not what it was, and I have given up showing. I like the Toggenburgs best, and "
        "I would not have a billy on the place again."
    )
    assert read(text, usually_dictates=True) == [("pasted", text)]
    assert "pasted" not in dict(read(text))


def test_a_tidy_paragraph_between_his_dictated_lines_is_a_paste():
    other = (
        "I am a retired vet with a workshop of my own, and I turn every bowl from green wood. "
        "I never use sandpaper, and I have no patience with those who do."
    )
    text = f"off the woodturning board\n\n{other}\n\nwell he sounds a barrel of laughs"
    assert ("pasted", other) in read(text, usually_dictates=True)


def test_a_statement_keeps_the_sentence_that_points_back_at_it():
    told = "I never stay in big hotels. They are far too noisy for me."
    assert read(f"{told} What is the capital of Peru?")[0] == ("preference", told)


def test_make_believe_is_not_taken_for_his_life():
    assert dict(read("pretend that i am a pilot and i am allergic to cats")).keys() == {"unreal"}


WORDS = ["i keep bees", "my", ". ", "? ", ", ", ":", "\n", '"', "```", "> ", " ", "İ", "。", ADVICE]


@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=3)).map("".join), st.booleans())
def test_statements_are_exact_quotations_in_order(text, dictates):
    end = 0
    for one in statements_of(text, usually_dictates=dictates):
        assert text[one.said.start : one.said.end] == one.said.text != ""
        assert one.said.start >= end
        end = one.said.end


def test_the_shipped_weights_have_been_fitted_to_the_shipped_examples():
    said = [one for e in labels.examples_in(labels.shipped_text("examples.txt")) for one in e]
    for latest in (said[::20], said[-200:]):
        right = [labels.by_words(text).best() == label for label, text in latest]
        assert sum(right) > 0.9 * len(right), "run benchmarks/reader.py --write"


def test_no_message_that_measures_the_reader_is_one_of_its_examples():
    def long_ones(text):
        return {s for one in labels.examples_in(text) for _, s in one if len(s.split()) > 9}

    shipped = long_ones(labels.shipped_text("examples.txt"))
    for file in (ROOT / "benchmarks" / "unseen_messages").glob("*.txt"):
        assert long_ones(file.read_text(encoding="utf-8")) & shipped == set()


@pytest.mark.parametrize(
    ("note", "asked", "answer", "is_used"),
    [
        ("my pump runs on 12 volts", "what voltage is my pump", "It runs on 12 volts.", True),
        (
            "my pump runs on 12 volts",
            "what voltage is my pump",
            "I cannot say for your pump.",
            False,
        ),
        ("our greyhound is called biscuit", "whats my dogs name", "Biscuit!", True),
        (GOATS, "how many goats do i have", "You have three goats.", True),
        (GOATS, "how many goats do i have", "You have 3 goats up top.", True),
        (GOATS, "how many goats do i have", "You have nine goats.", False),
        ("i live in york", "where do i live", "You live in York.", True),
        (
            "i have 2 good days a week",
            "how do i make tea",
            "1. Boil it.\n2. Have a good day.",
            False,
        ),
        ("cant have sesame", "hummus please", "Leave out the tahini, as it is sesame.", True),
        ("cant have sesame", "is sesame a nut", "No, sesame is a seed.", False),
    ],
)
def test_a_note_is_used_if_the_answer_has_distinctive_words_that_the_question_lacked(
    note, asked, answer, is_used
):
    assert usage.is_used(note, answer, asked, was_sought=True) == is_used


def test_a_line_of_the_portrait_is_not_used_by_sharing_common_words():
    line, answer = "i like to get up early and walk", "Get to the station early, or walk there."
    assert not usage.is_used(line, answer, "how do i catch a train", was_sought=False)
