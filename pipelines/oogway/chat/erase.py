"""`/erase`: a preview that only reads, and then the erasure."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from oogway.chat import commands, erase_replies, revising, telling
from oogway.chat.commands import Command
from oogway.chat.situation import Outcome, Situation, declined
from oogway.domain.memory import Memory
from oogway.language.clauses import Clause, Part, clauses_of, parts_of
from oogway.language.similarity import subject
from oogway.review import erasure, targets
from oogway.review.erasure import Scope
from oogway.review.plan import LEAST_TELLING_WORDS
from oogway.review.tally import Tally
from oogway.store import chats
from oogway.store.database import Connection

_USAGE = (
    "Say what to erase: `/erase` and some words, `/erase memory` and its number or words, "
    "`/erase this chat`, or `/erase everything`. I show what would go, and then ask."
)
_GO_AHEAD = "To go ahead, type `/erase confirm`."
_CONFIRM = re.compile(r"(?:confirm|yes)[.!]?", re.IGNORECASE)
_THIS_CHAT = re.compile(r"(?:this |the )?(?:chat|conversation)[.!]?", re.IGNORECASE)
# Taken as a phrase, it would cut that word out of everything.
_POINTS = re.compile(r"(?:that|this|it|(?:the |my )?(?:last|previous) \w+|memory)[.!]?", re.I)
_EVERYTHING = re.compile(r"(?:everything|all)[.!]?", re.IGNORECASE)
_MEMORY = re.compile(r"memory\s+(.+)|(#\d+)", re.IGNORECASE | re.DOTALL)


@dataclass(frozen=True)
class Wish:
    scope: Scope
    what: str
    # The memory of which the phrase is one fact.
    fact_of: str = ""
    # Where he may have meant more, or less: what to tell him, and the commands for that.
    note: str = ""
    offers: tuple[str, ...] = ()


def is_preview(command: Command) -> bool:
    """Such a message is never archived, and so needs neither a write nor the owner's lock."""
    return command.name == "erase" and not _CONFIRM.fullmatch(command.argument)


def erase_typed(connection: Connection, situation: Situation, argument: str) -> Outcome:
    """Only a message that directly follows the preview can confirm it."""
    confirmed = _CONFIRM.fullmatch(argument) is not None
    if confirmed:
        asked = commands.parse(situation.previous_message)
        was_shown = situation.previous_answer.rstrip().endswith(_GO_AHEAD)
        argument = asked.argument if asked and is_preview(asked) and was_shown else ""
    if not argument or _POINTS.fullmatch(argument):
        return declined(f"Nothing was erased. {_USAGE}")
    wish = _wish_in(connection, situation, argument)
    if isinstance(wish, Outcome):
        return wish
    scope, what = wish.scope, wish.what
    if confirmed:
        tally = erasure.erase(situation.decide(connection), scope, what, wish.fact_of)
        told = erase_replies.erased(connection, situation, scope, what, tally)
        return replace(told, offers=tuple(map(_offer, told.offers)))
    is_new = scope == "chat" and not chats.exists(connection, situation.owner, what)
    tally = (
        Tally()
        if is_new
        else erasure.preview(connection, situation.owner, scope, what, wish.fact_of)
    )
    told = erase_replies.preview(connection, situation, scope, what, tally, wish.note)
    offers = ("/erase confirm", *wish.offers, *map(_offer, told.offers))
    return Outcome(f"{told.reply}\n\n{_GO_AHEAD}", offers=offers)


def of_memory(connection: Connection, situation: Situation, words: str) -> Wish | Outcome:
    """Words that name one fact of a memory with several are taken for that fact alone."""
    found = targets.named(connection, situation.owner, revising.unquoted(words), past=True)
    fitting = [target for target in found.fitting if isinstance(target, Memory)]
    if len(fitting) != 1:
        near = [near for near in found.near if isinstance(near, Memory)]
        kept = targets.Found([*fitting], [*near])
        return revising.ask(situation, kept, lambda t: f"erase memory {revising.name_of(t)}")
    memory, named = fitting[0], subject(words)
    by_number = targets.numbered(connection, situation.owner, words) is not None

    def only_one(pieces: Sequence[Clause | Part]) -> str | None:
        texts = [t for piece in pieces if subject(t := memory.text[piece.start : piece.end])]
        having = [text for text in texts if named and named <= subject(text)]
        return having[0] if len(having) == 1 < len(texts) and not by_number else None

    fact, part = only_one(clauses_of(memory.text)), only_one(parts_of(memory.text))
    # The later parts of a clause hang on its first, and a short one may stand anywhere.
    if part and not memory.text.startswith(part) and len(part.split()) >= LEAST_TELLING_WORDS:
        fact = fact or part
    if fact:
        whole = f"erase {'' if situation.process == 'chat' else '--'}memory #{memory.number}"
        note = f"That memory says more, which stays. {situation.typed(whole)} would take all of it."
        return Wish("phrase", fact, memory.id, note, (f"/{whole}",))
    if part:
        note = (
            "**Careful:** That memory says more than you named, and would go whole. To keep the "
            f"rest, erase only the words {telling.quoted(part)}."
        )
        return Wish("memory", memory.id, note=note, offers=(_offer(part),))
    return Wish("memory", memory.id)


def _wish_in(connection: Connection, situation: Situation, argument: str) -> Wish | Outcome:
    if _THIS_CHAT.fullmatch(argument):
        return Wish("chat", situation.chat.id)
    if situation.withheld:
        return declined(f"{situation.withheld}. Only `/erase this chat` works here.")
    if _EVERYTHING.fullmatch(argument):
        return Wish("owner", "")
    if named := _MEMORY.fullmatch(argument):
        return of_memory(connection, situation, named[1] or named[2])
    return Wish("phrase", revising.unquoted(argument))


def _offer(words: str) -> str:
    """Without quotes, a word such as "all" would mean more than itself."""
    line = " ".join(words.split())
    means_more = any(
        p.fullmatch(line) for p in (_CONFIRM, _THIS_CHAT, _POINTS, _EVERYTHING, _MEMORY)
    )
    return f'/erase "{line}"' if means_more else f"/erase {line}"
