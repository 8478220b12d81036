"""The thinking needs no database, so neither do these."""

import subprocess
import sys
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import numpy as np
import pytest

from oogway.domain.archive import TurnVersion
from oogway.domain.edges import Edge, Node
from oogway.domain.memory import Evidence
from oogway.growth.curiosity.thinking import ideas, pairs
from oogway.growth.curiosity.thinking.material import CandidateNotes, Material, Note
from oogway.growth.curiosity.thinking.pairs import Affinity
from tests.support.curiosity import IDEA, LEAVES, SALT

NOW = datetime(2025, 1, 1, tzinfo=UTC)


def note(text, days_ago=0):
    at = NOW - timedelta(days=days_ago)
    return Note(Evidence(TurnVersion(text, "1", 1), at, 0, len(text), text), at)


def material(notes, close=(), edges=(), seed=0):
    closeness = np.zeros((len(notes), len(notes)), np.float32)
    for i, j in close:
        closeness[i, j] = closeness[j, i] = 1
    return Material(tuple(notes), closeness, tuple(edges), (), (), frozenset(), seed, NOW, UTC)


def drawn(given):
    return [(c.route, {n.text for n in c.notes}) for c in pairs.draw(given, Affinity(given))]


class Model:
    def __init__(self, idea, picks=(LEAVES, SALT), **more):
        self.answer, self.picks = {"idea": idea} | more, picks

    def ask(self, prompt, data):
        numbers = {text: int(number) for number, text in data.items()}
        return prompt.answer(notes=[numbers.get(p, p) for p in self.picks], **self.answer)


def examined(model):
    notes = (note(LEAVES), note(SALT))
    return ideas.examine(model, material(notes), CandidateNotes("similarity", notes))


@pytest.mark.parametrize(
    ("route", "one", "other", "days"),
    [
        ("similarity", "I carve spoons.", "My knife is blunt.", 10),
        ("analogy", "Dough sours because I wait.", "Bills mount because I dither.", 10),
        ("contradiction", "My kiln holds 40 pots.", "My kiln holds 60 pots.", 10),
        ("time", "I carve spoons.", "My knife is blunt.", 1),
        ("time", "I sleep badly on Tuesdays.", "Chess is on Tuesdays.", 10),
        ("weak_link", LEAVES, SALT, 10),
        ("uncertainty", "I think the roof leaks.", "My ceiling has a stain.", 10),
        ("neglect", "I carve spoons.", "My knife is blunt.", 400),
    ],
)
def test_each_route_draws_its_kind_of_pair(route, one, other, days):
    notes = [note(one, days), note(other), note("My aunt collects owls.", 20)]
    assert drawn(material(notes, close=[(0, 1)]))[0] == (route, {one, other})


def test_chance_follows_the_seed():
    notes = [note(f"I own {word}.") for word in ("owls", "figs", "maps", "oars", "urns")]
    first, again, other = (drawn(material(notes, seed=seed)) for seed in (1, 1, 2))
    assert first == again != other and {route for route, _ in first} == {"chance"}


def test_an_unreviewed_edge_counts_for_less_and_a_rejected_one_for_nothing():
    notes = a, hub, b = [
        note("I carve spoons."),
        note("I have a shed.", 9),
        note("Ivo whittles.", 20),
    ]

    def graph(state):
        edges = [
            Edge(a.node, "evokes", hub.node, "promoted"),
            Edge(hub.node, "evokes", b.node, state),
        ]
        return material(notes, edges=edges)

    weights = [Affinity(graph(state)).graph[0, 2] for state in ("promoted", "proposed", "rejected")]
    assert weights[0] > weights[1] > weights[2] == 0
    assert ("weak_link", {a.text, b.text}) in drawn(graph("promoted"))
    assert {hub.text, b.text} not in [pair for _, pair in drawn(graph("rejected"))]


def test_a_link_between_two_things_joins_the_statements_that_name_them():
    notes = [note("Ivo whittles."), note("Mara has an orchard.", 9), note("I own a canoe.", 20)]
    things = (Node("thing", "1"), "Ivo"), (Node("thing", "2"), "Mara")
    linked = material(notes, edges=[Edge(things[0][0], "evokes", things[1][0], "proposed")])
    assert drawn(replace(linked, things=things))[0] == ("weak_link", {n.text for n in notes[:2]})


@pytest.mark.parametrize(
    "model",
    [
        Model(IDEA, picks=()),
        Model(IDEA, picks=(LEAVES, 7)),
        Model(IDEA, picks=(SALT, SALT)),
        Model("Your tomato leaves may turn yellow from the barrel."),
        Model("Your tomato leaves turn yellow and the barrel held salt."),
        Model("Salt from Gdansk may be turning your tomato leaves yellow."),
        Model("Salt may have turned 40 tomato leaves yellow."),
        Model("Salt and tomato reveal deep cosmic patterns of decay, renewal and balance."),
        Model("Salt from the barrel may be turning your tomato"),
    ],
)
def test_an_answer_that_the_sources_do_not_bear_out_is_nothing(model):
    assert examined(model) is None


def test_a_remark_that_is_off_the_point_is_replaced():
    draft = examined(Model(IDEA, against="The ferns are dry.", wrong_if="The barrel is clean."))
    assert draft.text == IDEA and "ferns" not in draft.grounds.doubt
    assert draft.grounds.falsifier == "The barrel is clean."


def test_the_thinking_cannot_reach_the_database():
    script = """
import importlib, pkgutil, sys
from oogway.growth.curiosity import thinking
for module in pkgutil.iter_modules(thinking.__path__, thinking.__name__ + "."):
    importlib.import_module(module.name)
print([m for m in sys.modules if m.startswith(("psycopg", "oogway.store", "oogway.review"))])"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"
