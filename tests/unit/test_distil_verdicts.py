from contextlib import closing

import pytest

from oogway.inference.generation import Generator
from oogway.inference.ollama import Ollama
from oogway.writeback.distil import verdicts
from tests.support.standin import CHAT, StandIn


@pytest.fixture(scope="module")
def ollama():
    """One for the whole file, whose many cases take less time than starting it."""
    with closing(StandIn()) as standin:
        yield standin


@pytest.fixture(scope="module")
def compare(ollama):
    def compare(old, new, by_model=None):
        ollama.reset()
        ollama.distiller.judges(old, new, by_model)
        return verdicts.compare(Generator(client, CHAT, None, lambda: False), old, new)

    with Ollama(ollama.url) as client:
        yield compare


@pytest.mark.parametrize(
    ("old", "new", "verdict"),
    [
        ("I keep bees.", "i still keep bees", "same"),
        ("I have two cats.", "I have 2 cats.", "same"),
        ("I keep bees.", "I'm a beekeeper.", "same"),
        ("I am a dog trainer.", "I train dogs.", "same"),
        ("I keep bees.", "I keep bees on the roof.", "refines"),
        ("I enjoy rowing.", "I dislike rowing now.", "replaces"),
        ("I keep bees.", "I no longer keep bees.", "replaces"),
        ("I keep bees.", "I have stopped keeping bees.", "replaces"),
        ("My locker is 12.", "My locker is now 40.", "replaces"),
        ("I live in Porto.", "I now live in Lisbon.", "replaces"),
        ("I live in Porto.", "I moved to Lisbon last week (week of 2021-02-22).", "replaces"),
        ("My pump runs on 12 volts.", "My pump runs on 24 volts.", "contradicts"),
        ("My pump runs on 12V.", "Actually, the pump runs on 24V.", "contradicts"),
        ("My pump runs on 12 volts.", "The pump runs on 24 volts, not 12.", "contradicts"),
        ("Ich züchte Tomaten.", "Ich züchte keine Tomaten mehr.", "replaces"),
        ("My freezer is set to -5.", "My freezer is set to 5.", "contradicts"),
        ("Ivo has a car.", "Ivo doesn't have a car.", "contradicts"),
        ("My boat is called Pebble.", "My boat is called Gull.", "contradicts"),
        ("Plot 17 has leeks.", "Plot 18 has kale.", "unrelated"),
        ("Plot 17 has leeks.", "Plot 18 has leeks.", "unrelated"),
        ("Ivo teaches cello.", "Mara teaches cello.", "unrelated"),
    ],
)
def test_a_plain_case_needs_no_model(ollama, compare, old, new, verdict):
    assert compare(old, new) == verdict
    assert ollama.sent("distil") == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("I keep three hives.", "I look after four hives."),
        ("I sail with Ivo.", "I go sailing with Mara."),
        ("I eat fish.", "Fish is something I never eat."),
        ("I keep bees.", "Maybe I keep bees."),
        ("I keep bees.", "I keep goats."),
        ("I work in Ghent.", "I worked in Ghent."),
        ("I walk the dog.", "I don't walk the dog."),
        ("Ivo teaches Mara.", "Mara teaches Ivo."),
        ("My blood group is A.", "My blood group is B."),
        ("I keep bees.", "I am no beekeeper."),
        ("I drink tea, not coffee.", "I drink coffee, not tea."),
        ("My rent is $500.", "My rent is €500."),
    ],
)
def test_a_model_cannot_merge_what_differs(compare, old, new):
    assert compare(old, new, "same") != "same"


@pytest.mark.parametrize("by_model", ["contradicts", "replaces"])
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Ivo teaches cello.", "Ivo joined a choir."),
        ("I keep bees.", "I keep goats."),
        ("I like rowing.", "I don't like cabbage."),
        ("I rowed 5 km.", "I rowed 8 km."),
        ("I keep bees.", "Maybe I won't keep bees."),
        ("I grow leeks in plot 17.", "I grow leeks in plot 18."),
        ("I live in Porto.", "I live in Porto, near the river."),
    ],
)
def test_a_model_cannot_set_against_each_other_what_can_both_stand(compare, old, new, by_model):
    assert compare(old, new, by_model) not in ("contradicts", "replaces")


@pytest.mark.parametrize(
    ("old", "new", "verdict"),
    [
        ("I earn my living by baking.", "Baking is how I earn a living.", "same"),
        ("I have a boat.", "I have a small wooden boat.", "refines"),
        ("My shed is green.", "My shed is red.", "contradicts"),
        ("I work at the mill.", "I work at the harbour now.", "replaces"),
    ],
)
def test_a_model_decides_what_the_rules_leave_open_or_abstains(compare, old, new, verdict):
    assert compare(old, new) is None
    assert compare(old, new, verdict) == verdict
