"""The filter that keeps earlier questions, and the answers that echo them, out of a search.

A question is nearer to another asking of it than to its answer, by words and by meaning. The filter
reads the texts as they are found, so it needs nothing stored and serves an archive of any age.
"""

import math
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Literal, NamedTuple, get_args

from psycopg.rows import tuple_row

from oogway.language.acts import LONGEST_QUESTION, acts_of, is_bare, only_asks, words_of
from oogway.language.terms import content_terms
from oogway.store.candidates import Hits, Limits
from oogway.store.database import Connection, Database, id_list
from oogway.store.search import Within

_NEXT_OF_THE_OWNERS = """
    SELECT CASE WHEN start = 0 AND length(text) <= %(longest)s THEN text ELSE '.' END
    FROM passages WHERE (owner, chat_id) = (p.owner, p.chat_id) AND NOT by_assistant"""


class _ShortTurn(NamedTuple):
    id: int
    by_assistant: bool
    text: str
    # Of an answer: the owner's message before it, and his reply if the answer asks something.
    question: str | None
    reply: str | None


def _short_turns(
    connection: Connection, owner: str, ids: list[int], longest: int
) -> list[_ShortTurn]:
    """Of these passages, the owner's short ones and the answers that fit into one passage.

    A named speaker is left out, since the questions of a transcript lead to its answers.
    """
    with connection.cursor(row_factory=tuple_row, binary=True) as cursor:
        cursor.execute(
            f"""SELECT p.id, by_assistant, text,
                       ({_NEXT_OF_THE_OWNERS} AND p.by_assistant AND place < p.place
                        ORDER BY place DESC, start DESC LIMIT 1),
                       ({_NEXT_OF_THE_OWNERS} AND p.by_assistant AND place > p.place
                        AND strpos(p.text, '?') > 0 ORDER BY place, start LIMIT 1)
                FROM unnest(%(ids)s::bigint[]) AS wanted, LATERAL (
                    SELECT * FROM passages WHERE (owner, id) = (%(owner)s, wanted) OFFSET 0) p
                WHERE turn_id IS NOT NULL
                  AND CASE WHEN by_assistant THEN start = 0 AND NOT EXISTS (
                               SELECT FROM passages o WHERE o.start > 0
                                 AND (o.owner, o.chat_id, o.turn_id)
                                     = (p.owner, p.chat_id, p.turn_id) OFFSET 0)
                           ELSE length(text) <= %(longest)s AND NOT EXISTS (
                               SELECT FROM turns t WHERE speaker IS NOT NULL
                                 AND (t.owner, t.chat_id, t.id)
                                     = (p.owner, p.chat_id, p.turn_id) OFFSET 0) END""",
            {"owner": owner, "ids": id_list(ids), "longest": longest},
        )
        return list(map(_ShortTurn._make, cursor.fetchall()))


def passed_over(connection: Connection, within: Within, limit: int) -> list[int]:
    """The latest passages of the chat in hand that a search passes over."""
    if not within.except_turns:
        return []
    rows = connection.execute(
        """SELECT id FROM passages
           WHERE (owner, chat_id) = (%(owner)s, %(chat_id)s) AND turn_id = ANY (%(except_turns)s)
           ORDER BY place DESC LIMIT %(limit)s""",
        vars(within) | {"limit": limit},
    )
    return [row["id"] for row in rows]


def _latest_passages(connection: Connection, owner: str, limit: int) -> list[int]:
    rows = connection.execute(
        "SELECT id FROM passages WHERE owner = %s ORDER BY id DESC LIMIT %s", [owner, limit]
    )
    return [row["id"] for row in rows]


# Each kind but the first is also a feature of the ranking.
Kind = Literal[
    "tells",
    # It surely tells nothing.
    "his_question",
    # It probably tells nothing.
    "likely_question",
    # It may tell, and asks about his life. Or it is too slight to say.
    "may_ask",
    # It tells, and asks something else.
    "asks_too",
    # The assistant's answer about his life: a copy, a guess or "I don't know".
    "echoes",
    # Its brief answer to another question.
    "brief_reply",
]
KINDS: tuple[Kind, ...] = get_args(Kind)
_IDLE = ("his_question", "echoes")

# How many times the wanted number of passages a search looks at.
_REACHES = (2, 8, 32, 128)
_LONGEST_BRIEF_REPLY = 300
_SAMPLED = 1000
# The count of what tells is taken anew when an archive has grown by a hundredth.
_COUNTS_IN_AN_E_FOLD = 100


class QuestionFilter:
    """The filter for one search. With `keeps_all` it drops nothing, but questions take no place."""

    def __init__(self, owner: str, question: str = "", *, keeps_all: bool = False) -> None:
        self._owner, self._keeps_all = owner, keeps_all
        self._asked, self._words = set(content_terms(question)), words_of(question)
        # Those that are more likely to ask than to tell, dropped or not.
        self.questions: set[int] = set()
        self.kinds: dict[int, Kind] = {}
        self._wordings: dict[int, str] = {}

    @property
    def dropped(self) -> list[int]:
        return [id for id in self.kinds if not self.keeps(id)]

    def kept(self, connection: Connection, ids: list[int]) -> list[int]:
        self._read(connection, ids)
        return list(filter(self.keeps, ids))

    def first(self, connection: Connection, ids: list[int], limit: int) -> list[int]:
        """The first passages of a list that are kept, all by one speaker."""
        hits = self.search(connection, lambda most: {False: ids[: most[False]]}, {False: limit})
        return hits[False]

    def search(
        self, connection: Connection, find: Callable[[Limits], Hits], limits: Limits
    ) -> Hits:
        """The best of each voice, and among them or after them the best of each kind."""
        hits: Hits = {}
        for reach in _REACHES:
            found = find({voice: reach * limit for voice, limit in limits.items()})
            self._read(connection, [id for ids in found.values() for id in ids])
            waiting = {}
            for voice, ids in found.items():
                limit, kept = limits[voice], self._distinct(filter(self.keeps, ids))
                best = {k: [id for id in kept if self.kinds[id] == k][: limit // 2] for k in KINDS}
                chosen = set(kept[:limit]).union(*best.values())
                hits[voice] = [id for id in kept if id in chosen]
                is_enough = len(kept) >= limit and len(best["tells"]) >= limit // 4
                if len(ids) == reach * limit and not is_enough:
                    waiting[voice] = limit
            if not (limits := waiting):
                break
        return hits

    def keeps(self, id: int) -> bool:
        return self._keeps_all or self.kinds[id] not in _IDLE

    def _distinct(self, ids: Iterable[int]) -> list[int]:
        """A question that was put again in the same words is one candidate."""
        first: dict[str | int, int] = {}
        for id in ids:
            first.setdefault(self._wordings.get(id, id), id)
        return list(first.values())

    def _read(self, connection: Connection, ids: list[int]) -> None:
        if not (new := [id for id in dict.fromkeys(ids) if id not in self.kinds]):
            return
        kinds: dict[int, Kind] = dict.fromkeys(new, "tells")
        for said in _short_turns(connection, self._owner, new, LONGEST_QUESTION):
            kinds[said.id] = _of_an_answer(said) if said.by_assistant else self._of_a_message(said)
        self.kinds |= kinds

    def _of_a_message(self, said: _ShortTurn) -> Kind:
        acts = acts_of(said.text)
        words = words_of(said.text)
        if not acts.may_ask:
            # "shed door width" asks as much as it tells.
            return "may_ask" if is_bare(said.text) and not acts.surely_tells else "tells"
        is_a_question = only_asks(said.text)
        if acts.quizzes or is_a_question:
            self._wordings[said.id] = " ".join(words)
        if is_a_question:
            self.questions.add(said.id)
        is_this_one = is_a_question and self._asked.issuperset(content_terms(said.text))
        if acts.surely_only_asks or is_this_one or (acts.asks and words == self._words):
            return "his_question"
        if is_a_question:
            return "likely_question"
        is_slight = is_bare(said.text) and not acts.probably_tells
        return "may_ask" if acts.quizzes or is_slight else "asks_too"


def telling_count(database: Database, owner: str, passages: int) -> int:
    """About how many of an archive's passages are neither questions nor echoes."""
    return _telling_count(database, owner, round(math.log(passages or 1) * _COUNTS_IN_AN_E_FOLD))


@lru_cache(maxsize=64)
def _telling_count(database: Database, owner: str, size: int) -> int:
    with database.reading() as connection:
        sample = _latest_passages(connection, owner, _SAMPLED)
        found = QuestionFilter(owner)
        kept = len(set(found.kept(connection, sample)) - found.questions)
    if len(sample) < _SAMPLED:
        return kept
    return round(kept / _SAMPLED * math.exp(size / _COUNTS_IN_AN_E_FOLD))


def _of_an_answer(said: _ShortTurn) -> Kind:
    question = acts_of(said.question or "")
    # "I don't know. What do you do?" is the way to "radiographer".
    if not question.asks or (said.reply and not acts_of(said.reply).only_asks):
        return "tells"
    if question.quizzes:
        return "echoes"
    return "brief_reply" if len(said.text) <= _LONGEST_BRIEF_REPLY else "tells"
