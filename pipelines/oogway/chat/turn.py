"""One turn of a chat, from start to end.

`prepare` runs before the model answers, and `finish` after it. The model itself is called in
between, by whoever asked for the prompt.
"""

import uuid
from contextlib import nullcontext
from dataclasses import replace
from datetime import UTC, datetime

from oogway.chat import assembly, feedback, portrait, transcript
from oogway.chat.activity import LastPrompt
from oogway.chat.assembly import PromptLayout
from oogway.chat.commands import catalogue
from oogway.chat.commands.command import Invocation, Outcome, Situation, may_command
from oogway.chat.request import Context, Exchange, Request, Settled
from oogway.chat.runtime import ChatModel, Runtime, describe_model
from oogway.chat.transcript import Saved
from oogway.context import citations
from oogway.context.messages import last_from_user, text_of, with_text
from oogway.domain import limits
from oogway.domain.archive import Chat, Owner, Turn
from oogway.domain.errors import InvalidInputError, NotFoundError
from oogway.domain.items import Rehearsal
from oogway.inference.model_facts import ChatSetup
from oogway.language.message import Message
from oogway.language.secrets import secrets_in
from oogway.recall.pipeline import Recalled
from oogway.store import chats, owners, tombstones, trails
from oogway.store.database import Connection, uncancelled
from oogway.store.trails import Trail
from oogway.writeback.archive import Archive

_TOO_LONG = (
    f"This message was not saved: it is over the limit of {limits.megabytes(limits.MESSAGE_BYTES)}."
    " Send it in parts, or run oogway reference add PATH"
)


def prepare(runtime: Runtime, request: Request) -> Context:
    """Read the message, archive it, run its command, and assemble the model's prompt."""
    message = Message(request.redacted.text)
    # From the text as typed, since `/erase` may name the very secret.
    invocation = catalogue.parse(request.turn.text)
    model = describe_model(runtime, request.model, request.model_is_local, request.num_ctx)
    withheld = _why_withheld(request, model)

    _note_activity(runtime, request, invocation)
    saved, outcome = _save_and_run(runtime, request, invocation, withheld)
    if saved.is_command and outcome:
        return _with_notices(assembly.reply(outcome, model), saved, outcome)

    if withheld:
        context = assembly.without_memory(runtime, request, model, outcome, withheld)
    else:
        layout = assembly.lay_out(runtime, request, model)
        portrait.keep(runtime, request, layout.portrait)
        recalled = _recall(runtime, request, message, layout)
        consulted = assembly.consult_reference(runtime, layout, recalled)
        context = assembly.fill(runtime, request, message, layout, recalled, consulted, outcome)

    _note_prompt(runtime, request, context)
    trail_id = _open_trail(runtime, request, context, query=message.gist if saved.turn else "")
    return _with_notices(replace(context, trail_id=trail_id), saved, outcome)


def finish(runtime: Runtime, exchange: Exchange) -> Settled:
    """Settle the answer's citations, archive it, and close its trail."""
    chat, answer = exchange.chat, exchange.answer
    runtime.activity.answered(chat.owner, chat.id, answer.id, answer.text)
    secrets = runtime.secrets.of(chat) | secrets_in([exchange.user_text])
    with uncancelled():
        lines = portrait.of_chat(runtime, chat)
    with uncancelled(), runtime.database.transaction() as connection:
        archive = Archive(connection, chat)
        trail = _trail_of(connection, archive, exchange)
        if _answers_a_command(archive, exchange):
            return Settled(answer.text, [], [])

        given = trails.sources(connection, trail) if trail else []
        then = trail.shown if trail else exchange.shown or []
        now = then if exchange.shown is None else exchange.shown
        in_browser = chat.origin != "api"
        asked = question.text if (question := archive.find(exchange.user_message_id)) else ""
        had_portrait = trail and trail.identity_version is not None
        used = citations.drawn_on(answer.text, asked, given, lines if had_portrait else ())
        text, sources = citations.resolve(
            answer.text,
            given,
            then,
            now,
            in_browser=in_browser,
            drawn_on=used,
            keeps_markers=not in_browser,
        )

        model = answer.model or (trail.model if trail else None)
        archived = archive.add([replace(answer, text=text, model=model)], secrets)
        if trail:
            cited = trails.note_use(connection, trail, given, sources)
            trails.close(connection, trail, answer.id, answer.finished, cited)
    return Settled(text, sources, transcript.saving_notices(archived))


def rehearse(
    runtime: Runtime,
    owner: str,
    question: str,
    *,
    model: str,
    memory: bool = True,
    reference: bool = False,
    as_of: datetime | None = None,
    now: datetime | None = None,
    num_ctx: int | None = None,
) -> Rehearsal:
    """Prepare a question as a new chat would get it, and write nothing.

    With `as_of`, memory is as it stood then. Reference is always as it is today.
    """
    if not describe_model(runtime, model, None, num_ctx).is_local:
        raise InvalidInputError(f"{model} is not a local model of Ollama's. Name one that is.")
    with runtime.database.reading() as connection:
        zone = owners.zone(connection, owner)
    now = now or as_of or datetime.now(UTC)
    request = Request(
        Owner(owner),
        Chat(owner, ""),
        [{"role": "user", "content": question}],
        Turn(id="", role="user", text=question, at=now),
        model=model,
        zone=zone,
        now=now,
        reference=reference,
        num_ctx=num_ctx,
        recalls=memory,
        as_of=as_of,
    )
    made = prepare(runtime, request)
    return Rehearsal(
        made.messages, made.sources, made.window, made.notices, made.routing, made.portrait
    )


def _why_withheld(request: Request, model: ChatModel) -> str | None:
    """Why this prompt may hold no memory, if that is so."""
    if request.shared:
        return "Memory is off here, because others can read this shared chat or channel"
    if not (model.is_local or request.allow_cloud):
        return f"No memory was sent, because {request.model} is not a local model"
    return None


def _note_activity(runtime: Runtime, request: Request, invocation: Invocation | None) -> None:
    """Make background work give way, before the message is queued for distilling."""
    if transcript.is_command(request.chat, invocation):
        # It needs no model, and so stops none.
        return
    if request.is_in_a_chat:
        runtime.activity.asked(request.chat.owner, request.chat.id, request.answer_id)
    elif any(message["role"] == "assistant" for message in request.messages):
        # A script's chat, whose answer will not be reported.
        runtime.activity.chatted(0)
    else:
        runtime.activity.looked_up()


def _save_and_run(
    runtime: Runtime, request: Request, invocation: Invocation | None, withheld: str | None
) -> tuple[Saved, Outcome | None]:
    """Archive the message and run its command, in one transaction."""
    if not request.is_in_a_chat:
        return Saved(), None
    chat, text = request.chat, request.turn.text
    command = invocation if may_command(chat) else None
    saved = Saved(is_command=transcript.is_command(chat, invocation))
    if command and command.is_preview:
        with runtime.database.snapshot() as connection:
            situation = _situation(runtime, request, saved, withheld)
            return saved, catalogue.answer(connection, situation, text, command)

    # A command is given up with its client, who is told that it was not run.
    lasting = nullcontext() if saved.is_command else uncancelled()
    with lasting, runtime.database.transaction() as connection:
        if request.turn.id:
            _note_settings(runtime, connection, request)
            if limits.is_too_long(text):
                # Its answer and its trail are still kept.
                chats.ensure(connection, chat)
                return Saved(), Outcome("", _TOO_LONG)
            saved = transcript.save(
                connection, chat, request.turn, invocation, request.secrets, request.redacted
            )
        situation = _situation(runtime, request, saved, withheld)
        feedback.note_objection(connection, situation)
        outcome = catalogue.answer(connection, situation, text, command)
    if command and command.command.hurries_distilling:
        runtime.activity.hurry(chat.owner)
    if command and command.command.purges_charts:
        runtime.purge_charts()
    return saved, outcome


def _note_settings(runtime: Runtime, connection: Connection, request: Request) -> None:
    """Keep what the request says of its owner and chat. A command then has the last word."""
    owners.register(connection, request.owner)
    owners.note_zone(connection, request.owner.id, request.zone)
    runtime.secrets.note(request.chat, request.secrets)
    # The chat holds the Reference switch, because Open WebUI keeps it only for one tab.
    if request.hold_reference is not None:
        chats.ensure(connection, request.chat)
        chats.pin_reference(connection, request.chat, request.hold_reference)


def _situation(runtime: Runtime, request: Request, saved: Saved, withheld: str | None) -> Situation:
    earlier = request.messages[: last_from_user(request.messages)]
    typed = [text_of(message) for message in earlier if message["role"] == "user"]
    answered = [text_of(message) for message in earlier[-1:] if message["role"] == "assistant"]
    return Situation(
        request.chat,
        request.turn.id,
        saved.turn,
        now=request.now,
        zone=request.zone,
        withheld=withheld,
        previous_message="".join(typed[-1:]),
        previous_answer="".join(answered),
        model=request.model,
        models=request.models,
        switch_on=request.reference,
        sky_link=request.sky_link,
        problems=runtime.monitor.problems,
    )


def _recall(runtime: Runtime, request: Request, message: Message, layout: PromptLayout) -> Recalled:
    if not request.recalls:
        return Recalled(runtime.recall.new_vectors(), topic=message.gist)
    with runtime.database.reading() as connection:
        within = layout.in_prompt.scope(connection, request.chat, request.turn.id, request.as_of)
    return runtime.recall.for_message(message, within, layout.in_prompt, request.now, request.zone)


def _note_prompt(runtime: Runtime, request: Request, context: Context) -> None:
    """Keep how the chat's next prompt will begin, so that the model's cache can be refilled."""
    if not request.is_in_a_chat:
        return
    last = last_from_user(context.messages)
    asked = context.messages[last]
    # The next turn has this message without its notes.
    bare = with_text(asked, text_of(asked).removeprefix(f"{context.notes}\n\n"))
    setup = ChatSetup(request.model, request.num_ctx, request.options, request.tools)
    runtime.activity.last_prompt = LastPrompt(
        request.chat.owner, request.chat.id, setup, [*context.messages[:last], bare]
    )


def _open_trail(runtime: Runtime, request: Request, context: Context, query: str) -> str | None:
    """Record what the answer is given, unless nothing may be written."""
    if not request.turn.id:
        return None
    with runtime.database.transaction() as connection:
        trail = Trail(
            owner=request.chat.owner,
            id=str(uuid.uuid4()),
            chat_id=request.chat.id,
            user_message_id=request.turn.id,
            answer_id=request.answer_id,
            query=tombstones.eraser(connection, request.chat.owner).scrub(query),
            model=request.model,
            identity_version=context.identity_version,
            reference_on=context.reference_on,
            by_words_only=context.by_words_only,
            shown=request.shown,
            num_ctx=request.num_ctx,
            **(vars(context.routing) if context.routing else {}),
        )
        markers = [source.marker for source in context.sources]
        trails.add(connection, trail, list(zip(markers, context.scores, strict=True)))
    return trail.id


def _with_notices(context: Context, saved: Saved, outcome: Outcome | None) -> Context:
    """Put what the command and the archive have to say before the prompt's own notices."""
    first = [outcome.notice] if outcome and outcome.notice else []
    return replace(
        context,
        notices=[*first, *saved.notices, *context.notices],
        offers=[*(outcome.offers if outcome else ()), *context.offers],
    )


def _trail_of(connection: Connection, archive: Archive, exchange: Exchange) -> Trail | None:
    """The trail that `prepare` opened. An exchange whose ids do not fit the chat is refused."""
    trail = trails.find(connection, exchange.chat, exchange.user_message_id, exchange.trail_id)
    if exchange.trail_id and not trail:
        raise NotFoundError(
            "trail_id: this message has no such trail. Pass the one that /v1/context gave."
        )
    if (taken := archive.find(exchange.answer.id)) and taken.role != "assistant":
        raise InvalidInputError("answer_id: a question of this chat has it. Give another.")
    return trail


def _answers_a_command(archive: Archive, exchange: Exchange) -> bool:
    if question := archive.find(exchange.user_message_id):
        return question.is_command
    # It was not archived: an `/erase`, a private message, or one that was not sent here.
    return transcript.is_command(exchange.chat, catalogue.parse(exchange.user_text))
