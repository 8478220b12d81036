"""The vocabulary of an owner's index: its size, its terms and its speakers."""

from collections.abc import Iterable
from dataclasses import dataclass

from oogway.language.similarity import STROKED, UNSTROKED
from oogway.store.database import Connection, one

_MOST_SPEAKERS = 500
_MOST_COMPOUNDS = 30


@dataclass(frozen=True)
class TermCounts:
    """The size of an index, and how common some of its terms are."""

    passages: int
    mean_length: float
    # How many passages hold each of the terms that were asked for. Unknown terms are absent.
    holders: dict[str, int]


def term_counts(connection: Connection, owner: str, terms: Iterable[str]) -> TermCounts:
    row = one(
        connection,
        """SELECT coalesce(sum(passages), 0) AS passages,
                  coalesce(sum(terms) / nullif(sum(passages), 0), 1)::float8 AS mean_length,
                  (SELECT json_object_agg(wanted, holders)
                   FROM unnest(%(terms)s::text[]) AS wanted, LATERAL (
                       SELECT holders FROM terms WHERE (owner, term) = (%(owner)s, wanted)
                       OFFSET 0) known) AS holders
           FROM shelves WHERE owner = %(owner)s""",
        {"owner": owner, "terms": list(terms)},
    )
    return TermCounts(row["passages"], max(row["mean_length"], 1.0), row["holders"] or {})


def spelt_like(connection: Connection, owner: str, wanted: list[str]) -> dict[str, int]:
    """Terms that start as one of these does and have nearly its letters, with their counts."""
    strokes = dict(zip(UNSTROKED, STROKED, strict=True))
    starts = [(t, first) for t in wanted for first in {t[0], strokes.get(t[0], t[0])}]
    rows = connection.execute(
        """SELECT known.* FROM unnest(%s::text[], %s::text[]) AS w (wanted, first), LATERAL (
               SELECT term, holders FROM terms
               WHERE owner = %s AND term >= first AND term < first || chr(1114111)
                 AND abs(length(term) - length(wanted)) <= 2
                 AND length(translate(wanted, term, '')) <= 2 OFFSET 0) known""",
        [*map(list, zip(*starts, strict=True)), owner],
    )
    return {row["term"]: row["holders"] for row in rows}


def compounds(connection: Connection, owner: str, character: str) -> dict[str, int]:
    """Unspaced scripts are indexed in pairs. These are the commonest pairs with this character."""
    rows = connection.execute(
        """SELECT term, holders FROM terms
           WHERE owner = %s AND term >= chr(3584) AND strpos(term, %s) > 0
           ORDER BY holders DESC, term LIMIT %s""",
        [owner, character, _MOST_COMPOUNDS],
    )
    return {row["term"]: row["holders"] for row in rows}


def terms(connection: Connection, owner: str) -> list[str]:
    rows = connection.execute("SELECT term FROM terms WHERE owner = %s", [owner])
    return [row["term"] for row in rows]


def speakers(connection: Connection, owner: str) -> list[str]:
    """The named speakers of an archive. The query skips from one name to the next."""
    rows = connection.execute(
        """WITH RECURSIVE named (speaker) AS (
               SELECT min(speaker) FROM turns WHERE owner = %(owner)s
               UNION ALL
               SELECT (SELECT min(speaker) FROM turns
                       WHERE owner = %(owner)s AND speaker > named.speaker)
               FROM named WHERE speaker IS NOT NULL)
           SELECT speaker FROM named WHERE speaker IS NOT NULL LIMIT %(most)s""",
        {"owner": owner, "most": _MOST_SPEAKERS},
    )
    return [row["speaker"] for row in rows]


def is_miscounted(connection: Connection, owner: str) -> bool:
    wrong: bool = one(
        connection,
        """SELECT EXISTS (
                      SELECT FROM (SELECT term, holders FROM terms WHERE owner = %(owner)s) kept
                      FULL JOIN (SELECT term, count(*) FROM postings WHERE owner = %(owner)s
                                 GROUP BY term) counted USING (term)
                      WHERE holders IS DISTINCT FROM count)
                  OR (SELECT coalesce(sum(passages), 0) FROM shelves WHERE owner = %(owner)s)
                     <> (SELECT count(*) FROM passages WHERE owner = %(owner)s) AS wrong""",
        {"owner": owner},
    )["wrong"]
    return wrong
