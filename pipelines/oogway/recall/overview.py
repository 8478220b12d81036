"""Questions that name nothing to search for, and so get what is newest."""

from collections import Counter
from collections.abc import Callable
from datetime import timedelta
from typing import Literal

from oogway.domain.items import Item, Scored
from oogway.language.acts import acts_of
from oogway.language.terms import content_terms
from oogway.language.wording import FIRST_PERSON, pattern
from oogway.recall.gate import is_own_statement
from oogway.recall.reading import Reading
from oogway.recall.sieve import Sieve
from oogway.recall.stance import is_small_talk, stance_of
from oogway.store import search
from oogway.store.candidates import Hits, Limits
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
    r"""\b(?:where (?:were|was|are) (?:we|i)(?: at)?
    |where (?:did |had )?(?:we|i) (?:leave off|left off|stop
    |stopped|get to|got to)|what (?:(?:were|was|have|am|are) (?:we|i)|(?:we|i) (?:were|was))[ ]
    (?:been )?(?:working on|doing|up to|talking about|discussing)
    |what did we (?:do|talk about|discuss|work on)|catch me up|(?:continue|carry on|resume) from
    |the last thing we (?:did|talked about|discussed|worked on)
    |let'?s (?:continue|carry on|resume)(?!,? *\w))
    (?: (?:again|last|last time|lately|recently|before|earlier|then|now|the last time))?
    [ ]*(?:[.?!]|\Z)|\b(?:leave|left) off (?:yesterday|last night|on \w+day)"""
)
_HOW_IT_STANDS = pattern(
    r"""\bwhere (?:were|are|was|am|did) (?:we|i) (?:(?:at|up to|get to|leave off) )?(?:with|on)\b
    |\b(?:status|state|progress) (?:of|on|with)\b"""
)
_ONE_STRETCH_OF_WORK = timedelta(days=3)
# A chat with fewer of the owner's turns than this, none of them about the owner, was an aside.
_TURNS_OF_A_PIECE_OF_WORK = 3


def asked_for(reading: Reading) -> Overview | None:
    ending = reading.text[-120:].strip()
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

    def told(limits: Limits) -> Hits:
        return {False: search.newest(connection, within, limits[False])}

    if wanted == "the owner":
        newest = Sieve(within.owner).search(connection, told, {False: _LOOKED_AT})[False]
        known = read(search.newest_memories(connection, within, _LOOKED_AT))
        items = [*known, *filter(_is_about_him, read(newest))][:_MOST_ABOUT_THE_OWNER]
    else:
        work = _without_asides(list(filter(_is_work, said(by_assistant=False))))
        work = [item for item in work if work[0].at - item.at < _ONE_STRETCH_OF_WORK]
        answers = [a for a in said(by_assistant=True) if not work or a.chat_id == work[0].chat_id]
        if wanted == "the advice":
            items = (answers or said(by_assistant=True))[:_MOST_ANSWERS]
        else:
            states = search.newest_memories(connection, within, _MOST_PROJECTS, "project_state")
            items = [*work[:1], *read(states), *work[1:_MOST_OF_THE_WORK], *answers[:1]]
    return [Scored(item, score=0) for item in items]


def how_it_stands(
    connection: Connection, within: Within, reading: Reading, chosen: list[Scored]
) -> list[Scored]:
    """For "Where were we with the bench?": the end of the latest chat that was about it."""
    turns = [s.item for s in chosen if s.item.type == "turn" and s.words]
    if not (turns and _HOW_IT_STANDS.search(reading.text)):
        return []
    chat_id = max(turns, key=lambda item: item.moment).chat_id or ""
    ids = search.last_of_chat(connection, within, chat_id, _MOST_OF_THE_WORK)
    items = search.items(connection, within.owner, ids)
    return [Scored(item, score=0) for item in items if item.on_branch and content_terms(item.text)]


def _is_about_him(item: Item) -> bool:
    """Also what he told in passing."""
    is_his = item.role == "user" and item.origin != "automation" and FIRST_PERSON.search(item.text)
    is_told = is_his and acts_of(item.text).tells and not is_small_talk(Reading(item.text))
    return is_own_statement(item) or bool(is_told)


def _is_work(item: Item) -> bool:
    """Not an automation's errand, nor an earlier asking of this."""
    reading = Reading(item.text)
    return not (item.origin == "automation" or asked_for(reading) or is_small_talk(reading))


def _without_asides(items: list[Item]) -> list[Item]:
    turns = Counter(item.chat_id for item in items)
    work = {chat for chat, count in turns.items() if count >= _TURNS_OF_A_PIECE_OF_WORK}
    work |= {
        i.chat_id for i in items if is_own_statement(i) or stance_of(Reading(i.text)) == "personal"
    }
    return [item for item in items if item.chat_id in work] or items
