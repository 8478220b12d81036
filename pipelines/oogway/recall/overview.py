"""Questions that name nothing to search for, and so get what is newest."""

from collections.abc import Callable
from typing import Literal

from oogway.domain.items import Item, Scored
from oogway.domain.patterns import pattern
from oogway.domain.terms import content_terms
from oogway.recall.gate import is_own_statement
from oogway.recall.reading import Reading
from oogway.store import search
from oogway.store.database import Connection
from oogway.store.search import Within

Overview = Literal["the owner", "the work", "the advice"]
InPrompt = Callable[[str], bool]

_LOOKED_AT = 60
_MOST_ABOUT_THE_OWNER = 6
_MOST_OF_THE_WORK = 4
_MOST_PROJECTS = 2
_MOST_ANSWERS = 2
_THE_OWNER = pattern(
    r"""(?:who am i|what (?:else )?(?:do|can) you (?:know|remember|recall|tell me) about me
    |what do you remember|do you (?:know|remember) me|tell me about myself)\W*\Z"""
)
_THE_WORK = pattern(
    r"""\b(?:where (?:were|was) (?:we|i)|where (?:did |had )?(?:we|i) (?:leave off|left off|stop
    |stopped|get to|got to)|what (?:were|was|have|am|are) (?:we|i) (?:been )?(?:working on|doing
    |up to|talking about|discussing)|what did we (?:do|talk about|discuss|work on)|catch me up
    |(?:continue|carry on|resume) from)
    (?: (?:again|last|last time|lately|recently|before|earlier|then|now|the last time))?\W*\Z"""
)


def asked_for(reading: Reading) -> Overview | None:
    ending = reading.text[-80:].strip()
    if _THE_OWNER.search(ending):
        return "the owner"
    if _THE_WORK.search(ending):
        return "the work"
    is_open = not (reading.has_a_subject or reading.when.window)
    return "the advice" if is_open and reading.asks_for_advice_given else None


def latest(
    connection: Connection, within: Within, wanted: Overview, in_prompt: InPrompt
) -> list[Scored]:
    """The most wanted first."""

    def read(ids: list[int]) -> list[Item]:
        items = search.items(connection, within.owner, ids)
        return [i for i in items if i.on_branch and content_terms(i.text) and not in_prompt(i.text)]

    def said(*, by_assistant: bool) -> list[Item]:
        return read(search.newest(connection, within, _LOOKED_AT, by_assistant=by_assistant))

    if wanted == "the owner":
        known = read(search.newest_memories(connection, within, _LOOKED_AT))
        items = [*known, *filter(is_own_statement, said(by_assistant=False))][
            :_MOST_ABOUT_THE_OWNER
        ]
    elif wanted == "the advice":
        items = _of_one_chat(said(by_assistant=True))[:_MOST_ANSWERS]
    else:
        projects = read(search.newest_memories(connection, within, _MOST_PROJECTS, "project_state"))
        work = _of_one_chat([item for item in said(by_assistant=False) if _is_work(item)])
        chats = {item.chat_id for item in work}
        answers = [item for item in said(by_assistant=True) if item.chat_id in chats]
        items = [*work[:1], *projects, *work[1:_MOST_OF_THE_WORK], *answers[:1]]
    return [Scored(item, score=0) for item in items]


def _is_work(item: Item) -> bool:
    """Not an automation's errand, nor an earlier asking of this."""
    return item.origin != "automation" and asked_for(Reading(item.text)) is None


def _of_one_chat(newest_first: list[Item]) -> list[Item]:
    return [item for item in newest_first if item.chat_id == newest_first[0].chat_id]
