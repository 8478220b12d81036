"""Fits the tagger of language/acts.py to acts_examples.toml, or tries it on examples left out."""

import argparse
import random
import re
import tempfile
import tomllib
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import pycrfsuite

from oogway.language import acts

Examples = dict[str, list[str]]
# A sentence, and the label of each of its words.
Sample = tuple[str, list[str]]

_QUESTIONS = ("quizzes", "talk", "asks")
_SHARED = ("idle", "tails", "joints", "lapses")
# A word is known by itself if so many examples have it. Others would be learnt by heart.
_LEAST_EXAMPLES = 3
# A word of so many examples is hidden half of the time, so that a subject proves nothing.
_RARE = 3
_VARIANTS, _RUN_ONS, _FOLDS = 7, 16_000, 5
_TRAINING = {"c1": 0.4, "c2": 0.8, "max_iterations": 80, "feature.minfreq": 2}
_LEAST_WEIGHT = 0.07
_ARTICLE = re.compile(r"\b(?:the|my|our|a|that) ")


def read() -> Examples:
    kinds = tomllib.loads(Path(__file__).with_name("acts_examples.toml").read_text("utf-8"))
    return {kind: re.split(r"\s*[|\n]\s*", text.strip()) for kind, text in kinds.items()}


def samples(examples: Examples, dice: random.Random) -> Iterator[Sample]:
    """Each example as it might be typed, and run together with others as in dictation."""

    def maybe(kind: str, chance: float) -> list[tuple[str, str]]:
        return [("idle", text) for text in dice.sample(examples[kind], dice.random() < chance)]

    def longer(kind: str, text: str) -> str:
        """Otherwise length alone would pass for telling."""
        if kind == "idle" or not text.isascii():
            return text
        text = _ARTICLE.sub(lambda found: found[0] + "xx " * (dice.random() < 0.2), text)
        return " ".join([text, *dice.sample(examples["tails"], dice.choice((0, 0, 0, 0, 1, 1, 2)))])

    def typed(*parts: tuple[str, str]) -> Sample:
        runs = maybe("idle", 0.3)
        for place, (kind, text) in enumerate(parts):
            lapses = 0.06 * (kind == "quizzes")
            runs += [*maybe("joints", 0.25 * bool(place)), *maybe("lapses", lapses)]
            runs += [(kind, longer(kind, text)), *maybe("lapses", lapses)]
        runs += maybe("idle", 0.1)
        weights = (2, 35, 63) if parts[-1][0] in ("tells", "idle") else (45, 4, 51)
        sentence = (", " if dice.random() < 0.15 else " ").join(text for _, text in runs)
        labels = [
            kind if place else kind.title()
            for kind, text in runs
            for place in range(len(acts.words_of(text)))
        ]
        return sentence + dice.choices(("?", ".", ""), weights)[0], labels

    def any_of(*kinds: str) -> tuple[str, str]:
        (kind,) = dice.choices(kinds, [len(examples[kind]) for kind in kinds])
        return kind, dice.choice(examples[kind])

    for kind in acts.RUNS:
        yield from (typed((kind, text)) for text in examples[kind] for _ in range(_VARIANTS))
    told: tuple[str, ...] = ("tells",)
    shapes = [[told, _QUESTIONS]] * 5 + [[_QUESTIONS, told]] * 3 + [[told, told]] * 5
    shapes += [[told] * 3, [told] * 5, [told, told, _QUESTIONS], [_QUESTIONS, _QUESTIONS]]
    for _ in range(_RUN_ONS):
        yield typed(*(any_of(*kinds) for kinds in dice.choice(shapes)))


def fit(examples: Examples) -> list[tuple[str, str, float]]:
    """The rows of acts.tsv."""
    seen = Counter(w for ts in examples.values() for t in ts for w in set(acts.words_of(t)))
    seen.update(
        {w: 20 for kind in ("idle", "joints") for t in examples[kind] for w in acts.words_of(t)}
    )
    known = {w for w, count in seen.items() if count >= _LEAST_EXAMPLES and not w[0].isdigit()}
    trainer, dice = pycrfsuite.Trainer(params=_TRAINING, verbose=False), random.Random(0)
    for sentence, labels in samples(examples, dice):
        words = [word for word in acts.words_of(sentence) if word in known]
        shown = {word for word in words if dice.random() > (_RARE / (_RARE + seen[word])) ** 1.3}
        cued = acts.cues(sentence, shown)
        trainer.append([list(filter(None, of_a_word)) for of_a_word in cued], labels)
    with tempfile.NamedTemporaryFile() as file:
        trainer.train(file.name)
        tagger = pycrfsuite.Tagger()
        tagger.open(file.name)
        model = tagger.info()
    steps = {(acts.AFTER + a, b): weight for (a, b), weight in model.transitions.items()}
    cells = (model.state_features | steps).items()
    rows = [(cue, label, round(w, 2)) for (cue, label), w in cells if abs(w) >= _LEAST_WEIGHT]
    # A word is known by having a row.
    return sorted([*rows, *((word, "idle", 0) for word in known - {row[0] for row in rows})])


def cross_validate(examples: Examples, folds: int) -> None:
    outcomes: Counter[tuple[str, str]] = Counter()
    verdicts = ("surely_only_asks", "only_asks", "may_ask", "quizzes", "is_about_the_talk")
    for fold in range(folds):
        left_out = {k: [] if k in _SHARED else ts[fold::_FOLDS] for k, ts in examples.items()}
        kept = {k: [text for text in ts if text not in left_out[k]] for k, ts in examples.items()}
        tagger = acts.Tagger(fit(kept))
        tried = [(text, kind) for kind in examples for text in left_out[kind]]
        made = samples(left_out | {kind: examples[kind] for kind in _SHARED}, random.Random(1))
        run_ons = (
            text for text, ls in made if "Tells" in ls and not set(_QUESTIONS).isdisjoint(ls)
        )
        for text, kind in [*tried, *((text, "run-ons") for text in islice(run_ons, 400))]:
            outcomes[kind, "all"] += 1
            for name in verdicts:
                outcomes[kind, name] += getattr(tagger.read(text), name)
    for kind in [*_QUESTIONS, "tells", "both", "run-ons"]:
        print(kind, {name: count for (of, name), count in outcomes.items() if of == kind})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--write", action="store_true", help="save the weights and try nothing")
    parser.add_argument("--folds", type=int, default=_FOLDS, choices=range(1, _FOLDS + 1))
    given = parser.parse_args()
    if not given.write:
        cross_validate(read(), given.folds)
        return
    lines = (f"{cue}\t{label}\t{weight:g}\n" for cue, label, weight in fit(read()))
    Path(acts.__file__).with_suffix(".tsv").write_text("".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main()
