"""A seeded archive, on which the ranking must not get worse."""

import random
from datetime import UTC, datetime, timedelta
from statistics import fmean

import pytest

from oogway.recall import ranking

# A little under what is reached. Several chats have a reply that fits the same question.
FLOORS = {"a reply": 0.45, "words nearby": 0.9, "a time": 0.85}
SPEAKERS = ("Ada", "Ben")
HOBBIES = (
    "pottery",
    "kayaking",
    "chess",
    "beekeeping",
    "astronomy",
    "baking",
    "archery",
    "knitting",
)
THINGS = ("teacher", "club", "gear", "contest", "workshop", "friend")
CHATTER = (
    "That sounds lovely, {hobby} is such a good way to unwind.",
    "I have been thinking about the {thing} a lot lately.",
    "Keep going with the {hobby}, you are doing well!",
    "Any {thing} would be lucky to have you.",
)


def archive(dice):
    """Chats in which every word of a question also stands in turns that do not answer it."""
    chats, questions = {}, []
    for number in range(40):
        day = datetime(2023, 1, 1, 10, tzinfo=UTC) + timedelta(9 * number)
        hobby, (one, other) = HOBBIES[number % len(HOBBIES)], dice.sample(SPEAKERS, 2)
        replied, told, dated = dice.sample(THINGS, 3)
        said = [
            (one, f"I spent the day on {hobby} again."),
            (other, f"What is the name of your {hobby} {replied}?"),
            (one, f"Zed{number}, of all things."),
            (one, f"The {told} cost me {number + 10} pounds."),
            (other, f"I visited a {dated} in Town{number}."),
        ]
        for _ in range(5):
            text = dice.choice(CHATTER).format(
                hobby=dice.choice(HOBBIES), thing=dice.choice(THINGS)
            )
            said.append((dice.choice(SPEAKERS), text))
        chats[str(number)] = [
            {
                "id": f"{number}.{n}",
                "role": "user",
                "speaker": who,
                "text": t,
                "at": day.isoformat(),
            }
            for n, (who, t) in enumerate(said)
        ]
        questions += [
            ("a reply", f"What is the name of {one}'s {hobby} {replied}?", f"{number}.2"),
            ("words nearby", f"What did the {hobby} {told} cost {one}?", f"{number}.3"),
            ("a time", f"Which {dated} did {other} visit in {day:%B %Y}?", f"{number}.4"),
        ]
    return chats, questions


def recall_at_three(api, questions):
    hits = {}
    for kind, question, answer in questions:
        found = api.post("search", query=question, limit=3)["items"]
        hits.setdefault(kind, []).append(answer in [item["id"] for item in found])
    return {kind: fmean(outcomes) for kind, outcomes in hits.items()}


@pytest.fixture
def questions(api):
    chats, questions = archive(random.Random(7))
    for chat_id, turns in chats.items():
        api.post("turns", chat_id=chat_id, turns=turns)
    return questions


def test_recall_holds_and_owes_it_to_more_than_words_and_meaning(api, questions, monkeypatch):
    ours = recall_at_three(api, questions)
    monkeypatch.setattr(ranking, "weights", lambda: {"words": 1, "meaning": 1})
    plain = recall_at_three(api, questions)
    assert all(ours[kind] >= least for kind, least in FLOORS.items()), ours
    assert all(ours[kind] > plain[kind] for kind in ours), (ours, plain)


def test_every_weight_belongs_to_a_feature_and_the_trail_keeps_them(api, tables):
    api.say("I keep bees.")
    api.type("Do I keep bees?")
    (features,) = tables.column("SELECT features FROM trail_items")
    assert set(ranking.weights()) <= set(features)


def test_a_memory_outranks_a_turn_that_has_all_its_neighbours_help(api):
    said = [
        ("user", "About my pump and its voltage."),
        ("assistant", "What voltage does your pump need?"),
        ("user", "My pump needs 12 volts."),
        ("assistant", "So your pump needs a voltage of 12 volts."),
    ]
    turns = [{"id": str(n), "role": role, "text": text} for n, (role, text) in enumerate(said)]
    api.post("turns", chat_id="c", turns=turns)
    api.remember("My pump needs 24 volts.")
    assert api.found("What voltage does my pump need?")[0] == "My pump needs 24 volts."
