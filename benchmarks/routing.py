"""Judges the router's confidence as shipped, and a new fit by cross-validation over conversations.

Memory "holds the answer" if the evidence is among what the bars let through or, where they let
nothing through, if the store has the evidence at all. A third of the questions are also put to
another conversation's store, with its speakers' names, and count there as never told. For the
owner's first days, each conversation's first chats are also stores of their own.
"""

import random
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path

import numpy as np

import conversations
import gate
import harness
from conversations import Conversation
from oogway.chat.runtime import Runtime
from oogway.domain.items import Signals
from oogway.growth.router_calibration import fit
from oogway.recall import gate as the_gate
from oogway.recall import router
from oogway.store.search import Within
from refit import FOLDS, write

WEIGHTS = Path(router.__file__).with_name("router.toml")
_EVERY_UNTOLD, _BINS = 3, 5
_FIRST_CHATS, _FIRST_TURNS = 6, 30


@dataclass(frozen=True)
class Case:
    kind: str
    fold: int
    signals: Signals
    held: bool


def messages(talks: list[Conversation], place: int) -> Iterator[tuple[str, str, frozenset[str]]]:
    """For one store: each kind, text and evidence."""
    talk = talks[place]
    for question in talk.questions:
        yield "answerable", question.text, question.evidence
    alike = [other for other in talks if other.data_set == talk.data_set]
    if (other := alike[alike.index(talk) - 1]) is not talk:
        names = dict(zip(_speakers(other), _speakers(talk), strict=False))
        for question in other.questions[::_EVERY_UNTOLD]:
            text = "".join(names.get(part, part) for part in re.split(r"\b", question.text))
            yield "never told", text, frozenset()
    generic = [text for texts in gate.cases("silence_tuning").values() for text in texts]
    for text in generic[place % FOLDS :: FOLDS]:
        yield "generic", text, frozenset()


def beginnings(talk: Conversation) -> Iterator[Conversation]:
    """Each with the questions that it answers, and half as many that it does not."""
    for chat in list(dict.fromkeys(turn["chat"] for turn in talk.turns))[:_FIRST_CHATS]:
        turns = [turn for turn in talk.turns if turn["chat"] == chat][:_FIRST_TURNS]
        ids = {turn["id"] for turn in turns}
        told = [question for question in talk.questions if question.evidence <= ids]
        others = [q for q in talk.questions if ids.isdisjoint(q.evidence)]
        untold = random.Random(chat).sample(others, min(len(told) // 2, len(others)))
        questions = [*told, *(replace(q, evidence=frozenset()) for q in untold)]
        yield replace(talk, name=chat, turns=turns, questions=questions)


def _speakers(talk: Conversation) -> list[str]:
    return list(dict.fromkeys(turn["speaker"] for turn in talk.turns if turn["speaker"]))


def judge(
    runtime: Runtime, owner: str, now: datetime, text: str, evidence: frozenset[str]
) -> tuple[Signals, bool] | None:
    ranked = runtime.recall.rank(text, Within(owner), now, UTC)
    query = ranked.query
    if query.overview or query.is_small_talk or query.names_only_a_time:
        return None
    given = {scored.item.id for scored in the_gate.select(ranked, lambda _: False)}
    return router.signals_of(ranked), bool(given & evidence if given else evidence)


def fitted(cases: list[Case]) -> Signals:
    return fit([(case.signals, case.held) for case in cases], dict.fromkeys(router.shipped(), 0.0))


def show(cases: list[Case]) -> None:
    folds = [fitted([case for case in cases if case.fold != fold]) for fold in range(FOLDS)]
    crossed = np.array([router.confidence(case.signals, folds[case.fold]) for case in cases])
    chances = np.array([router.confidence(case.signals, router.shipped()) for case in cases])
    held = np.array([case.held for case in cases], dtype=float)
    passes = np.array([case.signals["passes"] for case in cases])
    print(dict(Counter(case.kind for case in cases)))
    guesses = {"as shipped": chances, "cross-validated": crossed, "bars alone": passes}
    for name, guess in (guesses | {"a constant": held.mean()}).items():
        print(f"Brier score, {name}: {np.mean((guess - held) ** 2):.3f}")
    bins = np.minimum(chances * _BINS, _BINS - 1).astype(int)
    for among in (bins == number for number in sorted(set(bins))):
        print(f"said {chances[among].mean():.0%}, held {held[among].mean():.0%} of {among.sum()}")
    routes = Counter(
        (case.kind, router.choose(chance, case.signals))
        for case, chance in zip(cases, chances, strict=True)
    )
    for (kind, route), count in sorted(routes.items()):
        print(f"{kind}, {route}: {count}")


def main() -> None:
    parser = conversations.arguments(__doc__)
    parser.add_argument("--write", action="store_true", help="put the weights in router.toml")
    given = parser.parse_args()
    talks = conversations.read(given.data)
    with harness.service(given.home) as (client, runtime):
        owners = conversations.load(client, talks, buried=False)
        cases = [
            Case(kind, place % FOLDS, *judged)
            for place, owner in enumerate(owners)
            for kind, text, evidence in messages(talks, place)
            if (judged := judge(runtime, owner, talks[place].now, text, evidence))
        ]
        for place, talk in enumerate(talks):
            for small in beginnings(talk):
                (owner,) = conversations.load(client, [small], buried=False)
                cases += [
                    Case(
                        "small, answerable" if q.evidence else "small, never told",
                        place % FOLDS,
                        *judged,
                    )
                    for q in small.questions
                    if (judged := judge(runtime, owner, small.now, q.text, q.evidence))
                ]
    show(cases)
    print(weights := fitted(cases))
    if given.write:
        write(WEIGHTS, weights)


if __name__ == "__main__":
    main()
