"""What the product is compared with: BM25 over turns, vectors alone, and their rank fusion."""

import math
from collections import Counter, defaultdict
from typing import Any

import numpy as np
from numpy.typing import NDArray

from oogway.inference.embedder import Embedder
from oogway.language.secrets import redact
from oogway.language.terms import content_terms, terms
from oogway.language.text import passages

_FUSION_OFFSET = 60
_BATCH = 64


class Baselines:
    """They have the product's terms and vectors. A turn counts by its nearest passage."""

    def __init__(self, turns: list[dict[str, Any]], embedder: Embedder) -> None:
        self._embedder = embedder
        self._ids = np.array([turn["id"] for turn in turns])
        counts = [Counter(terms(f"{turn['speaker'] or ''} {turn['text']}")) for turn in turns]
        lengths = np.array([count.total() for count in counts])
        self._norms = 1.2 * (0.25 + 0.75 * lengths / lengths.mean())
        self._postings: dict[str, dict[int, int]] = defaultdict(dict)
        for number, count in enumerate(counts):
            for term, occurrences in count.items():
                self._postings[term][number] = occurrences
        parts = [
            (number, ": ".join(filter(None, [turn["speaker"], text])))
            for number, turn in enumerate(turns)
            for _, text in passages(redact(turn["text"]).text)
        ]
        self._turn_of = np.array([number for number, _ in parts])
        batches = (
            [text for _, text in parts[n : n + _BATCH]] for n in range(0, len(parts), _BATCH)
        )
        vectors = np.array([v for b in batches for v in embedder.passages(embedder.space(), b)])
        self._vectors = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)

    def rankings(self, question: str, limit: int) -> dict[str, list[str]]:
        scores = {"BM25": self._bm25(question), "vectors": self._cosines(question)}
        places = (np.argsort(np.argsort(-score, kind="stable")) for score in scores.values())
        scores["fusion"] = np.sum([1 / (_FUSION_OFFSET + 1 + place) for place in places], axis=0)
        return {
            name: self._ids[np.argsort(-score, kind="stable")[:limit]].tolist()
            for name, score in scores.items()
        }

    def _bm25(self, question: str) -> NDArray[np.float64]:
        scores = np.zeros(len(self._ids))
        for held in filter(None, map(self._postings.get, content_terms(question))):
            turns, counts = list(held), np.array(list(held.values()))
            rarity = math.log(1 + (len(scores) - len(held) + 0.5) / (len(held) + 0.5))
            scores[turns] += rarity * counts * 2.2 / (counts + self._norms[turns])
        return scores

    def _cosines(self, question: str) -> NDArray[np.float64]:
        scores = np.full(len(self._ids), -1.0)
        if vector := self._embedder.question(question):
            np.maximum.at(scores, self._turn_of, self._vectors @ np.array(vector.values))
        return scores
