"""After the model answers: settle the citations, archive the answer and close its trail."""

from dataclasses import dataclass, replace

from oogway.chat import recording
from oogway.chat.runtime import Runtime
from oogway.context import citations
from oogway.domain.archive import Chat, Turn
from oogway.domain.errors import InvalidInputError, NotFoundError
from oogway.domain.items import Source
from oogway.language.secrets import secrets_in
from oogway.store import trails
from oogway.store.cancellation import to_the_end
from oogway.writeback.archive import Archive


@dataclass(frozen=True)
class Exchange:
    chat: Chat
    user_message_id: str
    answer: Turn
    trail_id: str | None
    # The question as it was typed, for its secrets, should another service have made the prompt.
    user_text: str
    # None means: as when the prompt was made.
    shown: list[str] | None


@dataclass(frozen=True)
class Settled:
    text: str
    sources: list[Source]
    notices: list[str]


def finish(runtime: Runtime, exchange: Exchange) -> Settled:
    chat, answer = exchange.chat, exchange.answer
    runtime.activity.answered(chat.owner, chat.id, answer.id, answer.text)
    secrets = runtime.secrets.of(chat) | secrets_in([exchange.user_text])
    with to_the_end(), runtime.database.transaction() as connection:
        archive = Archive(connection, chat)
        trail = trails.find(connection, chat, exchange.user_message_id, exchange.trail_id)
        if exchange.trail_id and not trail:
            raise NotFoundError(
                "trail_id: this message has no such trail. Pass the one that /v1/context gave."
            )
        if (taken := archive.find(answer.id)) and taken.role != "assistant":
            raise InvalidInputError("answer_id: a question of this chat has it. Give another.")
        question = archive.find(exchange.user_message_id)
        # A message that was not archived and has no trail is an `/erase`, or one not sent here.
        if question.is_command if question else recording.is_command(chat, exchange.user_text):
            return Settled(answer.text, [], [])

        given = trails.sources(connection, trail) if trail else []
        then = trail.shown if trail else exchange.shown or []
        now = then if exchange.shown is None else exchange.shown
        text, sources = citations.resolve(
            answer.text, given, then, now, in_browser=chat.origin != "api"
        )
        answer = replace(answer, text=text, model=answer.model or (trail.model if trail else None))
        archived = archive.add([answer], secrets)
        if trail:
            cited = [old.marker for old, new in zip(given, sources, strict=True) if new.cited]
            trails.close(connection, trail, answer.id, answer.finished, cited)
    return Settled(text, sources, recording.saving_notices(archived))
