"""Fits the shipped halves of the quick reader to language/examples.txt, or tries the whole reader.

The trial uses the messages in unseen_messages/, and the embedder in your settings.
"""

import argparse
import random
import re
from collections import Counter
from collections.abc import Iterable
from itertools import accumulate
from pathlib import Path
from typing import Any

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

import acts as tagger
import harness
from gate import Shares
from oogway.language import acts, labels, pieces
from oogway.language.labels import ALWAYS, ASKING, LABELS, LASTING, Example, Label
from oogway.language.sentences import sentences

_UNSEEN = Path(__file__).with_name("unseen_messages")
# A feature or a word counts by itself if so many examples have it. Others would be learnt by heart.
_LEAST_FOR_A_LABEL, _LEAST_FOR_A_GAP = 3, 8
_RUN_ONS = 2000


def _fitted(rows: list[dict[str, float]], answers: list[int], **options: object) -> dict[str, Any]:
    """The weights of each feature."""
    columns = DictVectorizer()
    table = columns.fit_transform(rows)
    table.indices, table.indptr = table.indices.astype("int32"), table.indptr.astype("int32")
    model = LogisticRegression(random_state=0, **options).fit(table, answers)
    return dict(zip(columns.feature_names_, model.coef_.T, strict=True)) | {
        ALWAYS: model.intercept_
    }


def label_rows(examples: list[Example]) -> Iterable[str]:
    words = Counter(
        w for example in examples for _, text in example for w in {*acts.words_of(text)}
    )
    known = {word for word, count in words.items() if count >= _LEAST_FOR_A_LABEL}
    said = [(label, labels.features(text, known)) for one in examples for label, text in one]
    seen = Counter(feature for _, found in said for feature in found)
    rows = [
        {f: len(found) ** -0.5 for f in found if seen[f] >= _LEAST_FOR_A_LABEL} for _, found in said
    ]
    weights = _fitted(rows, [LABELS.index(label) for label, _ in said], C=20, max_iter=300)
    for feature, row in sorted(weights.items()):
        yield f"{feature}\t{' '.join(str(round(10 * weight)) for weight in row)}\n"


def gap_rows(examples: list[Example]) -> Iterable[str]:
    messages = [[text for _, text in example] for example in examples]
    seen = Counter(word for said in messages for text in said for word in {*acts.words_of(text)})
    known = {w for w, count in seen.items() if count >= _LEAST_FOR_A_GAP and not w[0].isdigit()}
    dictated = [re.sub(r"[^\w ]", "", t) for e in examples for label, t in e if label != "pasted"]
    dice = random.Random(0)
    rows, answers = list[dict[str, float]](), list[int]()
    for said in [*messages, *(dice.sample(dictated, 3) for _ in range(_RUN_ONS))]:
        openings = set(accumulate(len(text) + 1 for text in said))
        for start, sentence in sentences(" ".join(said)):
            rows += [dict.fromkeys(cued, 1) for cued in pieces.gaps(sentence, known)[1:]]
            answers += [start + word in openings for word in acts.word_starts(sentence)[1:]]
    weights = _fitted(rows, answers, C=1, l1_ratio=1, solver="liblinear", tol=1e-3)
    # A word is known by having a row.
    for cue, (weight,) in sorted(weights.items()):
        if round(weight, 2) or cue in known:
            yield f"{cue}\t{round(weight, 2) + 0:g}\n"


def _group(label: Label) -> str:
    return "lasts" if label in LASTING else "asks" if label in ASKING else "neither"


def try_on(file: Path, runtime: Any, shares: Shares) -> None:
    for example in labels.examples_in(file.read_text(encoding="utf-8")):
        for label, text in example:
            vector = runtime.embedder.question(text)
            whole = runtime.recall.readers.of(vector).read(text, vector.values)
            for name, reading in (("words alone", labels.by_words(text)), ("reader", whole)):
                best = reading.best()
                shares.add(f"{file.stem}, {name}: the very label", best == label)
                shares.add(
                    f"{file.stem}, {name}: lasts, asks or not", _group(best) == _group(label)
                )
        openings = set(accumulate(len(text) + 1 for _, text in example[:-1]))
        found = pieces.pieces(" ".join(text for _, text in example))[1:]
        for start in openings:
            shares.add(f"{file.stem}, boundaries found", any(p.said.start == start for p in found))
        for piece in found:
            kind = "sure" if piece.is_apart else "doubtful"
            shares.add(f"{file.stem}, {kind} cuts that are right", piece.said.start in openings)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--write", action="store_true", help="save the weights and try nothing")
    if parser.parse_args().write:
        examples = labels.examples_in(labels.shipped_text("examples.txt"))
        # The tagger's examples have many more ways to ask about his life.
        quizzes: list[Example] = [[("recollect", text)] for text in tagger.read()["quizzes"]]
        made = {"labels.tsv": label_rows([*examples, *quizzes]), "gaps.tsv": gap_rows(examples)}
        for name, rows in made.items():
            Path(labels.__file__).with_name(name).write_text("".join(rows), "utf-8")
        return
    shares = Shares()
    with harness.service() as (client, runtime):
        client.archive("someone", "chat", [{"id": "1", "role": "user", "text": "i keep bees"}])
        client.wait_for_vectors()
        for file in sorted(_UNSEEN.glob("*.txt")):
            try_on(file, runtime, shares)
    shares.show()


if __name__ == "__main__":
    main()
