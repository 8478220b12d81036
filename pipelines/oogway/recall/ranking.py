"""One linear ranking for turns and memories: the features of features.py, times weights.toml."""

import tomllib
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np

from oogway.domain.items import Scored
from oogway.recall import features, variety
from oogway.recall.gathering import Pool, Vector, gather
from oogway.recall.reading import Reading
from oogway.store import search, surroundings
from oogway.store.database import Connection, Database
from oogway.store.search import Within

# How many passages are read, and how many of them may be from one turn.
SHORTLIST = 50
_MOST_OF_A_TURN = 2


@dataclass(frozen=True)
class Ranked:
    # With the day of the event that it names, if that was found.
    reading: Reading
    # Best first.
    scored: list[Scored]
    # In the owner's archive.
    passages: int


@cache
def weights() -> dict[str, float]:
    tables = tomllib.loads((files(__package__) / "weights.toml").read_text(encoding="utf-8"))
    return dict(tables["fitted"] | tables["chosen"])


def rank(
    database: Database, reading: Reading, vector: Vector, within: Within, limit: int = 0
) -> Ranked:
    """The best passages: of at least `limit` turns or memories, if as many fit."""
    pool = gather(database, reading, vector, within, limit)
    shortlist = max(_MOST_OF_A_TURN * limit, SHORTLIST)
    with database.reading() as connection:
        scored = _of_pool(connection, pool, within.owner, shortlist) if pool.passages else []
    return Ranked(pool.reading, variety.spread(scored), pool.words.census.passages)


def _of_pool(connection: Connection, pool: Pool, owner: str, shortlist: int) -> list[Scored]:
    strengths = features.word_strengths(pool)
    columns = features.of_the_pool(pool, strengths)
    rows = _shortlist(pool, _scores(columns), shortlist)
    items = search.by_id(connection, owner, list(rows))
    typical = surroundings.typicality(connection, owner, list(items), pool.vector)
    kept = [rows[id] for id in items]
    columns = {name: column[kept] for name, column in columns.items()}
    columns |= features.of_the_texts(pool, list(items.values()), [typical.get(id) for id in items])
    table = np.array(list(columns.values())).T.round(4).tolist()
    shares = pool.words.shares
    ranked = [
        Scored(
            item,
            score,
            dict(zip(columns, row, strict=True)),
            {word: shares[word] for word, strength in enumerate(held) if strength},
        )
        for item, score, row, held in zip(
            items.values(), _scores(columns).tolist(), table, strengths[kept].tolist(), strict=True
        )
    ]
    return sorted(ranked, key=lambda s: (s.score, s.item.moment, s.item.key), reverse=True)


def best_of_each(ranked: list[Scored]) -> list[Scored]:
    """Keep each turn's or memory's best passage."""
    best: dict[tuple[str, str | None, str], Scored] = {}
    for scored in ranked:
        best.setdefault((scored.item.type, scored.item.chat_id, scored.item.id), scored)
    return list(best.values())


def _scores(columns: Mapping[str, features.Column]) -> features.Column:
    factors = np.array([weights().get(name, 0) for name in columns])
    # Rounded, so that equals are equal whatever the order of adding.
    scores: features.Column = (factors @ np.array(list(columns.values()))).round(4)
    return scores


def _shortlist(pool: Pool, scores: features.Column, size: int) -> dict[int, int]:
    """The row of each passage, by its id. Of equals, the later goes first."""
    rows: dict[int, int] = {}
    turns: Counter[tuple[str | int, int]] = Counter()
    for row in np.argsort(scores, kind="stable")[::-1].tolist():
        passage = pool.passages[row]
        turns[turn := (passage.chat_id or passage.id, passage.place)] += 1
        if turns[turn] <= _MOST_OF_A_TURN:
            rows[passage.id] = row
        if len(rows) == size:
            break
    return rows
