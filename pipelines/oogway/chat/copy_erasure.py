"""What erasures take from Open WebUI's copy of one chat. The plugin reads and writes that copy."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Literal

from oogway.chat.commands import catalogue
from oogway.domain import items
from oogway.domain.archive import Chat, TurnVersion
from oogway.language import phrases
from oogway.language.phrases import ERASED, Eraser, Span, cut, holds, merged, plain, words
from oogway.language.sentences import sentences
from oogway.language.similarity import draws_on
from oogway.language.terms import terms
from oogway.review import identity
from oogway.review.decisions import id_for
from oogway.store import chats, memories, proposals, turns
from oogway.store.database import Connection
from oogway.store.tombstones import Reach

# What a message says; a name or an offer, which may be cut short; and all else, such as reasoning.
PieceKind = Literal["said", "label", "aside"]

# How a reply to a command, or a source, shows remembered words.
_QUOTED = re.compile(r"(?<=“)[^“”\n]+(?=”)|(?<=^> ).+", re.MULTILINE)
_BLOCK_QUOTED = re.compile(r"(?<=^> ).+", re.MULTILINE)


@dataclass(frozen=True)
class CopiedMessage:
    """A message of the copy, without its texts."""

    id: str
    parent_id: str | None
    at: datetime | None
    # Enough of the owner's words to tell a command by. Empty for an answer.
    opening: str


@dataclass
class Piece:
    """One text of the copy. Without a message it is of the chat itself, as its title is."""

    message_id: str | None
    kind: PieceKind
    # The key of the source that it belongs to.
    source: str | None
    text: str


class ChatCopy:
    """Open WebUI's copy of one chat, beside what the archive holds of it."""

    def __init__(
        self,
        connection: Connection,
        chat: Chat,
        made_at: datetime,
        messages: Iterable[CopiedMessage],
    ) -> None:
        self._connection, self._chat, self._made_at = connection, chat, made_at
        self._messages = {message.id: message for message in messages}
        source = Chat(chat.owner, chat.forked_from or chat.id)
        line = [*chats.lineage(connection, chat), *chats.lineage(connection, source)]
        self._lineage = list(dict.fromkeys(line))
        self._held = {
            turn.ref.turn_id: turn
            for chat_id in reversed(self._lineage)
            for turn in turns.of_chat(connection, chat.owner, chat_id)
        }

    def erase(self, reach: Reach, pieces: list[Piece]) -> None:
        """Changes the pieces in place. What was written after the erasure is left alone."""
        confirm = next((id for id in self._messages if self._made(reach, id)), None)
        before = list(self._ancestors(confirm))
        by_message: dict[str | None, list[Piece]] = defaultdict(list)
        for piece in pieces:
            by_message[piece.message_id].append(piece)
        earlier = set(before) | ({id for id in by_message if self._is_earlier(id, reach)})
        covered = earlier - self._descendants(confirm)
        taken: set[str] = set()
        # The chat's own texts come last, since its title may repeat what a message has lost.
        for id in sorted(covered & by_message.keys(), key=lambda id: id is None):
            if self._goes_whole(id, reach) or id in before[:1]:
                _blank(by_message[id])
            elif id in before[1:2]:
                _blank(by_message[id], f"/erase {ERASED}")
            elif id is None:
                _cut_words(by_message[id], [reach.eraser, _eraser(taken)], taken)
            else:
                taken |= self._erase_message(reach, id, by_message[id])

    def _erase_message(self, reach: Reach, id: str, pieces: list[Piece]) -> set[str]:
        """Returns the words that it lost."""
        taken: set[str] = set()
        quotes = self._cut_as_in_the_archive(reach, id, pieces)
        echoed = [*quotes, *self._blank_sources(reach, pieces)]
        is_reply = self._is_reply_to_a_command(id)
        for piece in pieces:
            # What the archive holds has lost no more than the preview showed.
            if echoed and not piece.source and (piece.kind != "said" or id not in self._held):
                _cut(piece, _echoes(piece.text, echoed))
            if is_reply and reach.scope != "phrase":
                taken |= _cut(piece, self._quotes_of_what_is_gone(piece.text))
        taken.update(quotes)
        _cut_words(pieces, [reach.eraser, _eraser(quotes)], taken, is_reply=is_reply)
        if is_reply and taken:
            _blank(piece for piece in pieces if piece.kind == "label")
        return taken

    def _cut_as_in_the_archive(self, reach: Reach, id: str, pieces: list[Piece]) -> list[str]:
        """A few words that went from this turn alone are known only by the gap that they left."""
        turn = self._held.get(id)
        if not (turn and (turn.ref.chat_id, id) in reach.cut):
            return []
        wordings = turns.wordings(self._connection, self._chat.owner, turn.ref.chat_id, id)
        quotes: set[str] = set()
        for piece in (piece for piece in pieces if piece.kind == "said"):
            gaps = (phrases.erased_spans(wording, piece.text) for wording in reversed(wordings))
            quotes |= _cut(piece, next(filter(None, gaps), []))
        return sorted(quotes)

    def _blank_sources(self, reach: Reach, pieces: list[Piece]) -> list[str]:
        """Returns the sentences of those whose item is gone altogether."""
        statements: list[str] = []
        for piece in pieces:
            if reach.scope == "phrase" or not (key := items.parse_key(piece.source)):
                continue
            if is_gone := self._is_gone(key, reach):
                lines = _BLOCK_QUOTED.findall(phrases.unescaped(piece.text))
                statements += [text for line in lines for _, text in sentences(line)]
            if is_gone or not reach.cut.isdisjoint(key.places):
                piece.text = ERASED
        return statements

    def _is_gone(self, key: items.SourceKey, reach: Reach) -> bool:
        if key.type == "turn":
            return any(chat_id in reach.chats for chat_id, _ in key.places)
        return key.type == "memory" and any(
            id in reach.memories or self._wordings(id)[key.version - 1 : key.version] == [ERASED]
            for _, id in key.places
        )

    def _quotes_of_what_is_gone(self, text: str) -> list[Span]:
        return [quote.span() for quote in _QUOTED.finditer(text) if not self._is_held(quote[0])]

    def _is_held(self, shown: str) -> bool:
        quote = phrases.unescaped(shown)
        quote = quote.rpartition(" ")[0] if quote.endswith("…") else quote
        if not words(quote.replace(ERASED, "")) or f" {plain(quote)} " in f" {self._beliefs} ":
            return True
        wanted = set(terms(sentences(quote)[0][1]))
        said = turns.with_terms(self._connection, self._chat.owner, wanted)
        return any(holds(turn.text, quote) for turn in said)

    def _wordings(self, memory_id: str) -> list[str]:
        return [v.text for v in memories.versions(self._connection, self._chat.owner, memory_id)]

    @cached_property
    def _beliefs(self) -> str:
        of = (self._connection, self._chat.owner)
        others = [text for proposal in proposals.every(*of) for text in proposal.texts]
        others += [version.text for version in identity.history(*of)]
        return plain("\n".join([*(v.text for v in memories.every_version(*of)), *others]))

    def _goes_whole(self, id: str | None, reach: Reach) -> bool:
        if self._chat.id in reach.chats:
            return True
        if reach.chats.isdisjoint(self._lineage):
            return False
        # A fork keeps what was said in it, and in any fork between it and the erased chat.
        at = self._messages[id].at if id in self._messages else None
        return id not in self._held and (at is None or at <= self._made_at)

    def _is_earlier(self, id: str | None, reach: Reach) -> bool:
        """By either clock, since a browser's may be wrong."""
        message, turn = self._messages.get(id or ""), self._held.get(id or "")
        at = message.at if message and message.at else self._made_at
        return at <= reach.at or bool(turn and turn.at <= reach.at)

    def _made(self, reach: Reach, id: str) -> bool:
        """Whether this message confirmed the erasure."""
        is_a_command = self._messages[id].opening.lstrip().startswith("/")
        return is_a_command and any(
            id_for(TurnVersion(chat_id, id, 0)) == reach.id for chat_id in self._lineage
        )

    def _is_reply_to_a_command(self, id: str) -> bool:
        message = self._messages.get(id)
        asked = self._messages.get(message.parent_id or "") if message else None
        command = catalogue.parse(asked.opening) if asked else None
        return command is not None and command.is_whole_message

    def _ancestors(self, id: str | None) -> Iterator[str | None]:
        """Nearest first."""
        seen = {id}
        while id in self._messages and (id := self._messages[id].parent_id) and id not in seen:
            seen.add(id)
            yield id

    def _descendants(self, id: str | None) -> set[str]:
        """With the message itself."""
        children = defaultdict(list)
        for message in self._messages.values():
            children[message.parent_id].append(message.id)
        found, waiting = set(), [id] if id else []
        while waiting:
            found.add(parent := waiting.pop())
            waiting += children.pop(parent, [])
        return found


def _blank(pieces: Iterable[Piece], said: str = ERASED) -> None:
    for piece in pieces:
        piece.text = said if piece.kind == "said" else ERASED


def _eraser(quotes: Iterable[str]) -> Eraser:
    return Eraser.of(quote for quote in quotes if words(quote.replace(ERASED, "")))


def _cut(piece: Piece, spans: Iterable[Span]) -> set[str]:
    """Returns what it took."""
    text, places = piece.text, merged(spans)
    piece.text = cut(text, places)
    return {text[start:end] for start, end in places} - {ERASED}


def _cut_words(
    pieces: list[Piece], erasers: list[Eraser], taken: set[str], *, is_reply: bool = False
) -> None:
    """Adds to `taken`."""
    for piece in pieces:
        taken |= _cut(
            piece,
            (s for eraser in erasers for s in phrases.spans_despite_escapes(eraser, piece.text)),
        )
    for piece in pieces:
        if piece.kind == "label" or is_reply:
            _cut(piece, phrases.truncated_spans(piece.text, taken))


def _echoes(text: str, statements: list[str]) -> list[Span]:
    return [
        (start, start + len(sentence))
        for start, sentence in sentences(text)
        if any(draws_on(sentence, statement) for statement in statements)
    ]
