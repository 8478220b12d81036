"""Fits the ranker's weights, and judges them by cross-validation over conversations.

It fits the features that weights.toml lists under [fitted], on the passages that the present
weights shortlist. After a large change, run it twice.
"""

import re
import tomllib
from collections import Counter
from dataclasses import dataclass, replace
from datetime import UTC
from pathlib import Path

import numpy as np

import conversations
import harness
from conversations import Conversation, Question
from fitting import ABSENT, Array, Lists, fit
from oogway.chat.runtime import Runtime
from oogway.domain.items import Scored
from oogway.recall import ranking
from oogway.store.search import Within

WEIGHTS = Path(ranking.__file__).with_name("weights.toml")
FOLDS = 5
# Little of the evidence is the assistant's, and a plain fit learns never to look there.
_WORTH_OF_THE_ASSISTANTS = 2


@dataclass(frozen=True)
class Case:
    talk: Conversation
    question: Question
    ranked: list[Scored]


def cases_of(runtime: Runtime, talks: list[Conversation], owners: list[str]) -> list[Case]:
    """A question with several parts is judged by its first."""
    cases = []
    for talk, owner in zip(talks, owners, strict=True):
        for question in talk.questions:
            ranked = runtime.recall.rank(question.text, Within(owner), talk.now, UTC)
            cases.append(Case(talk, question, ranked.scored))
    return cases


def lists_of(cases: list[Case], names: list[str], chosen: dict[str, float]) -> Lists:
    shape = (len(cases), max(len(case.ranked) for case in cases))
    turns = np.tile(np.arange(shape[1]), (shape[0], 1))
    lists = Lists(np.zeros((*shape, len(names))), np.full(shape, ABSENT), turns, np.zeros(shape))
    # A data set counts by the root of its size, so that a small one is not drowned.
    sizes = Counter(case.talk.data_set for case in cases)
    for row, case in enumerate(cases):
        ids, evidence = [scored.item.id for scored in case.ranked], case.question.evidence
        for column, scored in enumerate(case.ranked):
            lists.features[row, column] = [scored.features[name] for name in names]
            lists.offsets[row, column] = sum(scored.features[n] * w for n, w in chosen.items())
            lists.turns[row, column] = ids.index(scored.item.id)
            if scored.item.id in evidence:
                worth = _WORTH_OF_THE_ASSISTANTS if scored.item.role == "assistant" else 1
                lists.worth[row, column] = worth / len(evidence) / sizes[case.talk.data_set] ** 0.5
    return lists


def cross_validated(cases: list[Case], lists: Lists, weights: Array) -> Array:
    """Each question's scores, by weights fitted without its conversation."""
    names = list(dict.fromkeys(case.talk.name for case in cases))
    folds = np.array([names.index(case.talk.name) % FOLDS for case in cases])
    scores = np.zeros(lists.worth.shape)
    for held_out in (folds == fold for fold in set(folds)):
        scores[held_out] = lists.only(held_out).scores(fit(lists.only(~held_out), weights))
    return scores


def summary(cases: list[Case], scores: Array) -> str:
    recalls: dict[str, list[float]] = {case.talk.data_set: [] for case in cases}
    from_the_assistant = 0
    for case, row in zip(cases, scores, strict=True):
        rescored = [replace(s, score=score) for s, score in zip(case.ranked, row, strict=False)]
        ranked = ranking.diversify(sorted(rescored, key=lambda s: s.score, reverse=True))
        first = [scored.item for scored in ranking.best_of_each(ranked)[:10]]
        hits = [item for item in first if item.id in case.question.evidence]
        recalls[case.talk.data_set].append(len(hits) / len(case.question.evidence))
        from_the_assistant += sum(item.role == "assistant" for item in hits)
    means = ", ".join(f"{name} {100 * np.mean(values):.1f}" for name, values in recalls.items())
    return f"recall@10: {means}; the assistant's evidence turns found: {from_the_assistant}"


def write(file: Path, weights: dict[str, float]) -> None:
    """Changes the numbers alone, and keeps the comments."""
    text = file.read_text(encoding="utf-8")
    for name, weight in weights.items():
        text = re.sub(rf"(?m)^{name} = \S+", f"{name} = {weight:.2f}", text)
    file.write_text(text, encoding="utf-8")


def main() -> None:
    parser = conversations.arguments(__doc__)
    parser.add_argument("--write", action="store_true", help="put the weights in weights.toml")
    parser.add_argument("--ablate", action="store_true", help="also leave out each feature in turn")
    given = parser.parse_args()
    talks, tables = conversations.read(given.data), tomllib.loads(WEIGHTS.read_text("utf-8"))
    if len(talks) < FOLDS:
        raise SystemExit(f"Cross-validation needs at least {FOLDS} conversations.")
    with harness.service(given.home) as (client, runtime):
        cases = cases_of(runtime, talks, conversations.load(client, talks, buried=given.buried))
    names = list(tables["fitted"])
    for left_out in [*(names if given.ablate else []), None]:
        kept = [name for name in names if name != left_out]
        lists = lists_of(cases, kept, tables["chosen"])
        weights = fit(lists, np.array([float(tables["fitted"][name]) for name in kept]))
        label = f"without {left_out}" if left_out else "cross-validated"
        print(f"{label:32}{summary(cases, cross_validated(cases, lists, weights))}")
    print(f"{'fitted on all':32}{summary(cases, lists.scores(weights))}")
    fitted = dict(zip(names, weights.tolist(), strict=True))
    print(*(f"{name} = {weight:.2f}" for name, weight in fitted.items()), sep="\n")
    if given.write:
        write(WEIGHTS, fitted)


if __name__ == "__main__":
    main()
