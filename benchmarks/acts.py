"""Fits the reader of recall/acts.py to acts_examples.toml, and tries it on examples left out."""

import argparse
import random
import re
import tomllib
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from oogway.language import acts

Examples = dict[str, list[str]]
# A sentence, and the kinds of the examples that it was made of.
Sample = tuple[str, tuple[str, ...]]

_QUESTIONS = ("quizzes", "talk", "asks")
# A word is known by itself if so many examples have it. Others would be learnt by heart.
_LEAST_EXAMPLES = 3
_LEAST_SAMPLES, _LEAST_WEIGHT = 5, 0.12
# Now and then a word is hidden, so that an unknown word proves nothing.
_HIDDEN = 0.04
_VARIANTS, _RUN_ONS, _FOLDS = 14, 10_000, 5
_ARTICLE = re.compile(r"\b(?:the|my|our|a) ")


def read() -> Examples:
    kinds = tomllib.loads(Path(__file__).with_name("acts_examples.toml").read_text("utf-8"))
    return {kind: re.split(r"\s*[|\n]\s*", text.strip()) for kind, text in kinds.items()}


def samples(examples: Examples, dice: random.Random) -> Iterator[Sample]:
    """Each example as it might be typed, and run together with others as in dictation."""

    def longer(kind: str, text: str) -> str:
        """Otherwise length alone would pass for telling."""
        if kind == "idle" or not text.isascii():
            return text
        text = _ARTICLE.sub(lambda found: found[0] + "xx " * (dice.random() < 0.25), text)
        return " ".join([text, *dice.sample(examples["tails"], dice.choice((0, 0, 0, 1, 1, 2)))])

    def typed(*parts: tuple[str, str]) -> Sample:
        texts, kinds = [longer(*part) for part in parts], tuple(kind for kind, _ in parts)
        before, after = (dice.sample(examples["idle"], dice.random() < p) for p in (0.35, 0.12))
        words = " ".join([*before, *texts, *after]).split()
        tells = kinds[-1] in ("tells", "idle")
        (mark,) = dice.choices(("?", ".", ""), (2, 35, 63) if tells else (45, 4, 51))
        return " ".join(w if dice.random() > _HIDDEN else "xx" for w in words) + mark, kinds

    def any_of(*kinds: str) -> tuple[str, str]:
        (kind,) = dice.choices(kinds, [len(examples[kind]) for kind in kinds])
        return kind, dice.choice(examples[kind])

    for kind in (*_QUESTIONS, "tells", "both", "idle"):
        yield from (typed((kind, text)) for text in examples[kind] for _ in range(_VARIANTS))
    told: tuple[str, ...] = ("tells",)
    shapes = [[told, _QUESTIONS]] * 4 + [[_QUESTIONS, told]] * 3 + [[told, told]] * 6
    shapes += [[told, told, told], [_QUESTIONS, _QUESTIONS]]
    for _ in range(_RUN_ONS):
        yield typed(*(any_of(*kinds) for kinds in dice.choice(shapes)))


def fit(examples: Examples) -> dict[str, Any]:
    """Each cue's weights. Every sentence has the cue "<", which so serves as the intercept."""
    seen = Counter(w for ts in examples.values() for t in ts for w in set(acts.words_of(t)))
    known = {w for w, count in seen.items() if count >= _LEAST_EXAMPLES and not w[0].isdigit()}
    known.update(word for text in examples["idle"] for word in acts.words_of(text))
    texts, kinds = zip(*samples(examples, random.Random(0)), strict=True)
    counter = CountVectorizer(
        analyzer=lambda text: acts.cues(text, known), binary=True, min_df=_LEAST_SAMPLES
    )
    table = counter.fit_transform(texts)

    def has(*wanted: str) -> Any:
        return np.array([not set(wanted).isdisjoint(made_of) for made_of in kinds])

    everything, asking = has(*examples), has(*_QUESTIONS, "both")
    heads = [(has("tells", "both"), everything), (asking, everything)]
    heads += [(has("quizzes"), asking), (has("talk"), asking)]
    model = LogisticRegression(fit_intercept=False, solver="liblinear", random_state=0)
    weights = np.array([model.fit(table[rows], yes[rows]).coef_[0] for yes, rows in heads]).T
    return {
        cue: row.round(2)
        for cue, row in zip(counter.get_feature_names_out(), weights, strict=True)
        if cue in known or abs(row).max() >= _LEAST_WEIGHT
    }


def cross_validate(examples: Examples) -> None:
    outcomes: Counter[tuple[str, str]] = Counter()
    for fold in range(_FOLDS):
        left_out = {kind: texts[fold::_FOLDS] for kind, texts in examples.items()}
        left_out |= {"idle": [], "tails": []}
        weights = fit({k: [t for t in ts if t not in left_out[k]] for k, ts in examples.items()})
        reader = acts.Reader(weights)
        tried = [(text, (kind,)) for kind in examples for text in left_out[kind]]
        left_out |= {kind: examples[kind] for kind in ("idle", "tails")}
        made = samples(left_out, random.Random(1))
        run_ons = (sample for sample in made if len(set(sample[1])) > 1 and "tells" in sample[1])
        for text, kinds in [*tried, *islice(run_ons, 400)]:
            kind, found = kinds[0] if len(kinds) == 1 else "run-ons", reader.read(text)
            outcomes[kind, "all"] += 1
            for name in (
                "surely_only_asks",
                "only_asks",
                "may_ask",
                "quizzes",
                "is_about_the_talk",
            ):
                outcomes[kind, name] += getattr(found, name)
    for kind in [*_QUESTIONS, "tells", "both", "run-ons"]:
        print(kind, {name: count for (of, name), count in outcomes.items() if of == kind})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--write", action="store_true", help="save the weights and try nothing")
    if not parser.parse_args().write:
        cross_validate(read())
        return
    lines = ("\t".join([cue, *(f"{w + 0:g}" for w in row)]) for cue, row in fit(read()).items())
    Path(acts.__file__).with_suffix(".tsv").write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
