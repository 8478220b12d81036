"""Names each region by the words that are common in it and rare in the others."""

import math
import re
from collections import Counter, defaultdict
from itertools import chain
from typing import Any

import numpy as np

from oogway.language.phrases import ERASED
from oogway.language.terms import content_terms
from oogway.observatory.chart import FLAT, Chart
from oogway.observatory.geometry.neighbours import Indices, spread
from oogway.store import star_lookup
from oogway.store.database import Connection

_STARS_READ, _FEWEST_OF_A_REGION, _LENGTH_READ = 4000, 20, 400
_WORDS_OF_A_NAME = 3
_WORD = re.compile(r"[^\W\d_][^\W_]*(?:[\u0900-\u0dff][^\W_]*)*")
_NOT_SAID = re.compile(rf"{re.escape(ERASED)}|\[redacted[^\]]*\]|https?://\S+|['’]\w+", re.I)


def view(connection: Connection, owner: str, chart: Chart) -> dict[str, Any]:
    """A region is known by the star in its middle, since its own number may change."""
    count = int(chart.regions.max(initial=-1)) + 1
    members = [np.flatnonzero(chart.regions == region) for region in range(count)]
    each = max(_STARS_READ // max(count, 1), _FEWEST_OF_A_REGION)
    samples = [chart.numbers[rows[spread(len(rows), each)]].tolist() for rows in members]
    texts = star_lookup.openings(connection, owner, chain(*samples), _LENGTH_READ)
    named = name([[texts[number] for number in sample if number in texts] for sample in samples])
    return {
        "regions": [
            {"star": _middle(chart, rows), "words": words}
            for rows, words in zip(members, named, strict=True)
        ]
    }


def _middle(chart: Chart, rows: Indices) -> int:
    places = chart.places[rows, FLAT]
    return int(chart.numbers[rows[np.square(places - places.mean(axis=0)).sum(axis=1).argmin()]])


def name(regions: list[list[str]]) -> list[list[str]]:
    """From the texts of each."""
    known: dict[str, list[str]] = {}
    spellings: dict[str, Counter[str]] = defaultdict(Counter)

    def terms_of(text: str) -> set[str]:
        found = set()
        for word in _WORD.findall(_NOT_SAID.sub(" ", text)):
            if word not in known:
                known[word] = content_terms(word) if len(word) > 2 or not word.isascii() else []
            for term in known[word]:
                # A run of unspaced script gives many terms, and each is its own spelling.
                spellings[term][word if len(known[word]) == 1 else term] += 1
                found.add(term)
        return found

    holders = [Counter(term for text in texts for term in terms_of(text)) for texts in regions]
    everywhere: Counter[str] = Counter()
    for held in holders:
        everywhere.update(held)
    total = sum(map(len, regions))

    def telling(held: Counter[str], size: int) -> list[str]:
        # One is added so that a lone region, whose words are all the words, is named too.
        scores = {
            term: times * math.log((times / size) / ((everywhere[term] - times + 1) / (total + 1)))
            for term, times in held.items()
            if times > 1
        }
        return sorted(scores, key=lambda term: (-scores[term], term))[:_WORDS_OF_A_NAME]

    return [
        [spellings[term].most_common(1)[0][0] for term in telling(held, len(texts))]
        for held, texts in zip(holders, regions, strict=True)
    ]
