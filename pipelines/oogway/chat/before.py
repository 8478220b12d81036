"""Before the model answers: archive the message, run its command, and assemble the prompt."""

import uuid
from dataclasses import dataclass, field, replace
from datetime import datetime, tzinfo
from functools import cached_property

from oogway.chat import finding, models, recording
from oogway.chat.finding import Found
from oogway.chat.in_prompt import InPrompt
from oogway.chat.runtime import BY_WORDS_ONLY, Runtime
from oogway.chat.situation import Outcome, Situation
from oogway.context import citations, prompt, window
from oogway.context.messages import Message, last_from_user, text_of, with_text
from oogway.domain.archive import Chat, Owner, Turn
from oogway.domain.items import Scored, Source
from oogway.domain.memory import Version
from oogway.domain.redaction import Known, secrets_in
from oogway.domain.text import counted
from oogway.review import identity
from oogway.store import chats, library, owners, phrases, trails
from oogway.store.search import Within

_SAVED = "What the user asks you to remember below has just been saved."
_NOT_SAVED = "No lasting memory was made of the message below, so do not say that one was."
_NOTHING_FITS = "(No note from earlier chats fits. What you were not told, you do not know.)"
_WITHHELD = "Your memory of earlier chats is off here. If asked about them, say so."


@dataclass(frozen=True)
class Request:
    owner: Owner
    chat: Chat
    messages: list[Message]
    # The owner's own words. Their id is empty where nothing may be written.
    turn: Turn
    answer_id: str | None
    # Commands are answered although nothing is written.
    temporary: bool
    shared: bool
    reference: bool
    model: str
    model_is_local: bool | None
    allow_cloud: bool
    models: list[str] | None
    num_ctx: int | None
    reserved_tokens: int
    shown: list[str]
    zone: tzinfo
    now: datetime
    # Whether the message's words may be kept, as they may not in a private chat.
    keeps: bool = False

    @cached_property
    def secrets(self) -> Known:
        typed = [text_of(message) for message in self.messages if message["role"] == "user"]
        return secrets_in(dict.fromkeys([*typed, self.turn.text]))


@dataclass
class Context:
    messages: list[Message]
    window: int
    notices: list[str] = field(default_factory=list)
    sources: list[Source] = field(default_factory=list)
    # What opens the system message and the last user message, for a caller that takes them out.
    opening: str | None = None
    notes: str = ""
    reply: str | None = None
    offers: list[str] = field(default_factory=list)
    chosen_model: str | None = None
    trail_id: str | None = None
    embed_ms: float = 0.0


def prepare(runtime: Runtime, request: Request) -> Context:
    answerer = models.describe(runtime, request.model, request.model_is_local, request.num_ctx)
    withheld = _why_withheld(request, answerer)
    heard = _hear(runtime, request, withheld)
    outcome = heard.outcome
    context = Context(request.messages, answerer.window)
    context.notices += [outcome.notice] if outcome and outcome.notice else []
    context.notices += heard.notices
    context.offers += outcome.offers if outcome else []
    if outcome and heard.command and heard.command.is_whole_message:
        if heard.command.name == "review":
            runtime.activity.hurry()
        context.messages = prompt.relay(outcome.reply)
        return replace(context, reply=outcome.reply, chosen_model=outcome.chosen_model)

    runtime.activity.asked(request.chat.owner, request.chat.id)
    if not (request.turn.id or request.temporary):
        # No answer will be reported.
        runtime.activity.answered(request.chat.owner, request.chat.id)
    request = replace(request, messages=_without_erased(runtime, request), keeps=heard.is_archived)
    remarks = _remarks(outcome)
    if withheld:
        notes = prompt.notes([], [*remarks, _WITHHELD], request.now, request.zone)
        context.messages, context.notes = prompt.inject(request.messages, None, notes), notes
        context.notices.append(withheld)
        context.trail_id = _write_trail(runtime, request, [], None, Found(), reference_on=False)
    else:
        _supply(runtime, request, context, remarks)
    return context


def _hear(runtime: Runtime, request: Request, withheld: str | None) -> recording.Heard:
    if not (request.turn.id or request.temporary):
        return recording.Heard(None, None)
    typed = [text_of(message) for message in request.messages if message["role"] == "user"]
    situation = Situation(
        request.chat,
        request.turn.id,
        now=request.now,
        zone=request.zone,
        withheld=withheld,
        previous_message="".join(typed[-2:-1]),
        model=request.model,
        models=request.models,
        switch_on=request.reference,
    )
    with runtime.database.transaction() as connection:
        if request.turn.id:
            owners.register(connection, request.owner)
            owners.note_zone(connection, request.owner.id, request.zone)
            runtime.secrets.note(request.chat, request.secrets)
        return recording.hear(connection, request.turn, situation, request.secrets)


def _without_erased(runtime: Runtime, request: Request) -> list[Message]:
    """The chat still holds what was erased, and a model would bring it back in other words."""
    with runtime.database.transaction() as connection:
        eraser = phrases.eraser(connection, request.chat.owner)
    last = last_from_user(request.messages)
    return [
        with_text(message, eraser.scrub(text_of(message)))
        if place < last and eraser.spans(text_of(message))
        else message
        for place, message in enumerate(request.messages)
    ]


def _remarks(outcome: Outcome | None) -> list[str]:
    if outcome is None or outcome.offers:
        return []
    return [_SAVED if outcome.remembered else _NOT_SAVED]


def _why_withheld(request: Request, answerer: models.Answerer) -> str | None:
    if request.shared:
        return "Memory is off here, because others can read this shared chat or channel"
    if not (answerer.is_local or request.allow_cloud):
        return f"No memory was sent, because {request.model} is not a local model"
    return None


def _supply(runtime: Runtime, request: Request, context: Context, remarks: list[str]) -> None:
    with runtime.database.transaction() as connection:
        boot = identity.current(connection, request.chat.owner)
        standing = identity.boot_memories(connection, request.chat.owner)
        reference_on = request.reference or chats.reference_pinned(connection, request.chat)
        tree = chats.tree(connection, request.chat)
    opening = prompt.opening(boot.text, standing)
    plan = window.plan(
        citations.without_old_markers(request.messages),
        window=context.window,
        reserved=request.reserved_tokens,
        identity=opening,
        reference_on=reference_on,
    )
    in_prompt = InPrompt(plan.messages, request.secrets)
    skipped = in_prompt.turns_to_skip(tree, request.turn.id)
    within = Within(request.chat.owner, chat_id=request.chat.id, except_turns=skipped)
    asked = finding.Asked(
        request.turn.text,
        request.secrets,
        in_prompt,
        within,
        reference_on,
        request.now,
        request.zone,
    )
    found = finding.for_message(runtime, asked, boot.text)
    recalled, used = prompt.take(found.groups, min(plan.recall, plan.spare), request.zone)
    room = min(plan.reference, plan.spare - used)
    passages, _ = prompt.take([[passage] for passage in found.passages], room, request.zone)
    # In time order, so that a later statement reads as an update of an earlier one.
    given = [*sorted(recalled, key=lambda s: (s.item.at, s.item.version)), *passages]

    context.sources = citations.number([scored.item for scored in given], request.shown)
    if not given and found.asking and found.asking.question.asks_about_the_owner:
        remarks = [*remarks, _NOTHING_FITS]
    context.notes = prompt.notes(
        context.sources, [*remarks, *found.remarks], request.now, request.zone
    )
    context.opening = opening if plan.identity_fits else None
    context.messages = prompt.inject(plan.messages, context.opening, context.notes)
    context.embed_ms = found.asking.embed_ms if found.asking else 0.0
    context.notices += _recall_notices(found, len(recalled))
    if reference_on:
        context.notices.append(_reference_notice(runtime, found, len(passages)))
    context.notices += _window_notices(plan, context.window)
    marked = [(source.marker, s) for source, s in zip(context.sources, given, strict=True)]
    booted = boot if plan.identity_fits else None
    context.trail_id = _write_trail(
        runtime, request, marked, booted, found, reference_on=reference_on
    )


def _recall_notices(found: Found, given: int) -> list[str]:
    notices = []
    if given:
        notices.append(f"Recalled {counted(given, 'item')}")
    elif any(found.groups):
        notices.append("No room for recalled items in the context window")
    if found.asking and found.asking.embedding_failed:
        notices.append(BY_WORDS_ONLY)
    return notices


def _reference_notice(runtime: Runtime, found: Found, given: int) -> str:
    if given:
        return f"Reference on: {counted(given, 'passage')}"
    if found.passages:
        return "Reference on: no room in the context window"
    with runtime.database.transaction() as connection:
        if library.is_empty(connection):
            return "Reference on, but it has no documents: run oogway reference add PATH"
    return "Reference on: no passage fits"


def _window_notices(plan: window.Plan, size: int) -> list[str]:
    if plan.overfull:
        return [f"Tools and system prompt overflow the {size:,}-token window: raise num_ctx"]
    if plan.shortened:
        return [f"Shortened to fit the model's {size:,}-token window: raise num_ctx to send all"]
    if plan.dropped:
        return [f"{counted(plan.dropped, 'old message')} left out of the {size:,}-token window"]
    return []


def _write_trail(
    runtime: Runtime,
    request: Request,
    given: list[tuple[int, Scored]],
    boot: Version | None,
    found: Found,
    *,
    reference_on: bool,
) -> str | None:
    if not request.turn.id:
        return None
    trail = trails.Trail(
        owner=request.chat.owner,
        id=str(uuid.uuid4()),
        chat_id=request.chat.id,
        user_message_id=request.turn.id,
        answer_id=request.answer_id,
        query=found.asking.question.text if found.asking and request.keeps else "",
        model=request.model,
        identity_version=boot.number if boot else None,
        reference_on=reference_on,
        by_words_only=bool(found.asking and found.asking.embedding_failed),
        shown=request.shown,
        num_ctx=request.num_ctx,
    )
    with runtime.database.transaction() as connection:
        query = phrases.eraser(connection, trail.owner).scrub(trail.query)
        trails.add(connection, replace(trail, query=query), given)
    return trail.id
