"""Every reader of text, on the examples in reading_examples.toml and on sloppy forms of them."""

import tomllib
from datetime import UTC, datetime
from pathlib import Path

import pytest

from oogway.language import (
    changes,
    claims,
    comparison,
    dates,
    negation,
    questions,
    similarity,
    speakers,
    statements,
    subqueries,
    wording,
)
from oogway.language.clauses import clauses_of
from oogway.language.message import Message
from oogway.language.sentences import sentences
from oogway.language.timeframe import Timeframe
from tests.support.sloppy import (
    HABITS,
    chatter_before,
    lower_case,
    no_apostrophes,
    no_stops,
    question_after,
    slip,
    sloppy,
    tidy,
)

EXAMPLES = tomllib.loads(Path(__file__).with_name("reading_examples.toml").read_text("utf-8"))
SEEDS = range(3)
NOW = datetime(2026, 11, 4, 12, tzinfo=UTC)


def forms(marked, without=()):
    sloppy_ones = (form for seed in SEEDS for form in sloppy(marked, seed=seed, without=without))
    return list(dict.fromkeys([tidy(marked), *sloppy_ones]))


def misread(marked, read, expected, without=()):
    """What was read in each form that does not give the expected result."""
    return {form: got for form in forms(marked, without) if (got := read(form)) != expected}


def told_in(text):
    return list(filter(None, map(questions.told_part, sentences(text))))


def denies(text):
    return any(negation.is_negated(told.text) for told in told_in(text))


def tells_a_change(text):
    return any(changes.tells_of_a_change(told.text) for told in told_in(text))


def yes_and_no(section, yes, no):
    return [(text, key == yes) for key in (yes, no) for text in EXAMPLES[section][key]]


def is_but_for_a_slip(found, expected):
    """Whether they are the same, apart from one slip, case, marks and chatter in front."""
    first, second = (
        no_stops(no_apostrophes(wording.without_lead_in(tidy(text)).lower(), None), None)
        for text in (found, expected)
    )
    return similarity.edit_distance(first, second) <= 1


def are_but_for_a_slip(pieces, expected):
    return len(pieces) == len(expected) and all(
        is_but_for_a_slip(piece.text, text) for piece, text in zip(pieces, expected, strict=True)
    )


@pytest.mark.parametrize(("text", "negated"), yes_and_no("negation", "negated", "affirmed"))
def test_negation_is_read(text, negated):
    assert misread(text, denies, negated) == {}


def test_only_its_full_stop_tells_the_no_of_a_house_number_from_a_denial():
    assert not denies("I live at No. 12 Mill Lane.")
    assert denies("I have no 12 volt supply.")


@pytest.mark.parametrize(("text", "changed"), yes_and_no("change", "changed", "unchanged"))
def test_a_change_is_told_from_a_mistake(text, changed):
    assert misread(text, tells_a_change, changed) == {}


@pytest.mark.parametrize(("text", "asks"), yes_and_no("questions", "asked", "told"))
def test_a_question_is_told_from_a_statement(text, asks):
    def read(form):
        message = Message(form)
        return message.asks, bool(told_in(form))

    assert misread(text, read, (asks, not asks), without=[] if asks else [question_after]) == {}


@pytest.mark.parametrize(
    "text", EXAMPLES["questions"]["taken_to_ask"] + EXAMPLES["questions"]["reported"]
)
def test_a_statement_that_sounds_like_a_question_is_still_told_whole(text):
    assert misread(text, lambda form: are_but_for_a_slip(told_in(form), [text]), True) == {}


@pytest.mark.parametrize(("text", "told"), EXAMPLES["questions"]["both"])
def test_a_statement_is_found_before_a_question(text, told):
    def read(form):
        message = Message(form)
        return message.asks and are_but_for_a_slip(told_in(form), [told])

    assert misread(text, read, True) == {}


@pytest.mark.parametrize("expected", EXAMPLES["sentences"]["examples"], ids=" ".join)
def test_a_sentence_ends_at_a_stop_but_not_at_an_abbreviation(expected):
    def read(form):
        return are_but_for_a_slip(sentences(form), expected)

    # Without its stops a text is one sentence, and only its clauses can be found.
    without = [question_after, *[no_stops] * (len(expected) > 1)]
    assert misread(" ".join(expected), read, True, without) == {}


@pytest.mark.parametrize("expected", EXAMPLES["clauses"]["examples"], ids=" ".join)
def test_clauses_are_found_with_or_without_stops(expected):
    def read(form):
        return are_but_for_a_slip(clauses_of(form), expected)

    assert misread(" ".join(expected), read, True, without=[question_after]) == {}


@pytest.mark.parametrize(("text", "roles"), EXAMPLES["speakers"]["chats"])
def test_the_labels_of_a_copied_chat_say_who_speaks(text, roles):
    def read(form):
        return [label.role for label in speakers.labels_in(form)]

    # A label opens its line, so chatter can only stand on a line before it.
    assert misread(f"\n{text}", read, roles) == {}


@pytest.mark.parametrize("text", EXAMPLES["speakers"]["pasted"] + EXAMPLES["statements"]["passing"])
def test_pasted_and_passing_words_state_nothing_that_lasts(text):
    def read(form):
        return claims.candidates(form, by_assistant=False)

    assert misread(f"\n{text}" if ": " in text else text, read, []) == {}


@pytest.mark.parametrize(("text", "statement"), EXAMPLES["statements"]["lasting"])
def test_a_lasting_statement_is_found_between_chatter_and_a_question(text, statement):
    def read(form):
        found = claims.candidates(form, by_assistant=False)
        return are_but_for_a_slip([candidate.sentence for candidate in found], [statement])

    assert misread(text, read, True) == {}


@pytest.mark.parametrize(("text", "kind"), EXAMPLES["kinds"]["examples"])
def test_the_kind_of_a_statement_follows_its_opening(text, kind):
    assert misread(text, statements.kind_of, kind) == {}


@pytest.mark.parametrize(("old", "new", "verdict"), EXAMPLES["comparison"]["examples"])
def test_a_statement_is_compared_with_an_older_one(old, new, verdict):
    def read(form):
        (told,) = told_in(form)
        parsed = map(comparison.ParsedStatement.of, (old, told.text))
        return comparison.verdict_by_rule(*parsed), similarity.restates(told.text, old)

    assert misread(new, read, (verdict, verdict == "same")) == {}


@pytest.mark.parametrize("run", ["?", ".", ", what ", "ok so ", "a. ", "i so what ", "\n"])
def test_a_long_run_of_one_thing_is_read_to_its_end(run):
    text = run * 5000 + "\n\nI don't row."
    assert told_in(text)[-1].text == "I don't row."


@pytest.mark.parametrize(("text", "times"), EXAMPLES["times"]["stated"])
def test_a_stated_time_lies_on_the_side_of_today_that_is_meant(text, times):
    def read(form):
        return [mention.period.label for mention in dates.mentions(form, NOW.date())]

    assert misread(text, read, times) == {}


@pytest.mark.parametrize(("text", "days"), EXAMPLES["times"]["asked"])
def test_a_question_is_limited_to_the_days_that_it_names(text, days):
    def read(form):
        return [[m.period.start, m.period.last_day] for m in Timeframe.of(form, NOW, UTC).mentions]

    assert misread(text, read, days) == {}


@pytest.mark.parametrize(("text", "day"), EXAMPLES["times"]["believed"])
def test_a_past_belief_may_be_asked_for_by_any_time_that_is_read(text, day):
    def read(form):
        then = subqueries.believed_then(form, NOW, UTC)
        return then and then.as_of.date()

    assert misread(text, read, day) == {}


@pytest.mark.parametrize(
    ("habit", "form"),
    [
        (lower_case, "well, i don't row."),
        (no_apostrophes, "Well, I dont row."),
        (no_stops, "Well I don't row"),
    ],
)
def test_each_habit_gives_a_sloppy_form_by_itself(habit, form):
    assert sloppy("Well, I don't row.", without={*HABITS} - {habit}) == [form]


def test_sloppy_forms_follow_their_seed():
    text = "My sister keeps seven hives."
    assert sloppy(text, seed=1) == sloppy(text, seed=1) != sloppy(text, seed=2)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_slip_is_one_keystroke_and_spares_the_marked_words(seed):
    for form in sloppy("I [never] drink.", seed=seed, without={*HABITS} - {slip}) or [""]:
        assert form.startswith("I never ")
        assert similarity.edit_distance(form, "I never drink.") == 1


def test_chatter_and_a_question_stand_around_the_sentence():
    found = sloppy("I row.", without={*HABITS} - {chatter_before, question_after})
    places = {(form.startswith("I row."), form.endswith("I row.")) for form in found}
    assert places == {(False, True), (True, False), (False, False)}
