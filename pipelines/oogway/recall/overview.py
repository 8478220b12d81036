"""Overviews: the newest items, for a question such as "Where were we?" that names no subject."""

from collections import Counter
from collections.abc import Callable
from datetime import timedelta

from oogway.domain.items import Item, Scored
from oogway.language.labels import TELLING
from oogway.language.query import Overview, Query
from oogway.language.terms import content_terms
from oogway.recall.portrait import Line
from oogway.store import search, statements
from oogway.store.database import Connection
from oogway.store.search import Within

_LOOKED_AT = 60
_MOST_ABOUT_THE_OWNER = 10
_MOST_OF_THE_WORK = 4
_MOST_PROJECTS = 2
_MOST_ANSWERS = 2
_ONE_STRETCH_OF_WORK = timedelta(days=3)
# A chat with fewer of the owner's turns than this, none of them about the owner, was an aside.
_TURNS_OF_A_PIECE_OF_WORK = 3


def latest(
    connection: Connection, within: Within, wanted: Overview, in_prompt: Callable[[str], bool]
) -> list[Scored]:
    """The items of an overview, the most wanted first."""

    def read(ids: list[int]) -> list[Item]:
        items = search.items(connection, within.owner, ids)
        return [i for i in items if i.on_branch and content_terms(i.text) and not in_prompt(i.text)]

    def said(*, by_assistant: bool) -> list[Item]:
        return read(search.newest(connection, within, _LOOKED_AT, by_assistant=by_assistant))

    if wanted == "the owner":
        # He has no portrait yet, so this is the little that he has told.
        told = statements.most_lasting(connection, within, TELLING, _LOOKED_AT)
        told = [s for s in told if content_terms(s.item.text) and not in_prompt(s.item.text)]
        told.sort(key=lambda s: -s.lasting)
        return [Scored(one.item, score=0) for one in told[:_MOST_OF_THE_WORK]]
    work = _without_asides(list(filter(_is_work, said(by_assistant=False))))
    work = [item for item in work if work[0].at - item.at < _ONE_STRETCH_OF_WORK]
    answers = [a for a in said(by_assistant=True) if not work or a.chat_id == work[0].chat_id]
    if wanted == "the advice":
        items = (answers or said(by_assistant=True))[:_MOST_ANSWERS]
    else:
        states = search.newest_memories(connection, within, _MOST_PROJECTS, "project_state")
        items = [*work[:1], *read(states), *work[1:_MOST_OF_THE_WORK], *answers[:1]]
    return [Scored(item, score=0) for item in items]


def of_the_owner(portrait: list[Line]) -> list[Scored]:
    """For "What do you know about me?": the first of each section in turn, who he is foremost."""
    places: Counter[str] = Counter()

    def turn_of(line: Line) -> float:
        places[line.section] += 1
        return (places[line.section] - 1) / (2 if line.section == "identity" else 1)

    lines = sorted(
        sorted(portrait, key=lambda line: line.section not in ("name", "identity")), key=turn_of
    )
    return [Scored(line.item, score=0) for line in lines[:_MOST_ABOUT_THE_OWNER]]


def how_it_stands(
    connection: Connection, within: Within, query: Query, chosen: list[Scored]
) -> list[Scored]:
    """The end of the latest chat about the subject, for "Where were we with the bench?"."""
    turns = [s.item for s in chosen if s.item.type == "turn" and s.words]
    if not (turns and query.asks_how_it_stands):
        return []
    chat_id = max(turns, key=lambda item: item.moment).chat_id or ""
    ids = search.last_of_chat(connection, within, chat_id, _MOST_OF_THE_WORK)
    items = search.items(connection, within.owner, ids)
    return [Scored(item, score=0) for item in items if item.on_branch and content_terms(item.text)]


def _is_work(item: Item) -> bool:
    """Whether it is neither small talk, an automation's prompt nor a request for an overview."""
    query = Query.of(item.text)
    return not (item.origin == "automation" or query.overview or query.is_small_talk)


def _is_his_own_affair(said: Query) -> bool:
    return said.stance == "personal" or any(one.lasts for one in said.statements)


def _without_asides(items: list[Item]) -> list[Item]:
    turns = Counter(item.chat_id for item in items)
    work = {chat for chat, count in turns.items() if count >= _TURNS_OF_A_PIECE_OF_WORK}
    work |= {item.chat_id for item in items if _is_his_own_affair(Query.of(item.text))}
    return [item for item in items if item.chat_id in work] or items
