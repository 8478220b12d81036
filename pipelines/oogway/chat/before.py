"""Before the model answers: archive the message, run its command, and assemble the prompt."""

import uuid
from dataclasses import dataclass, field, replace
from datetime import datetime, tzinfo
from functools import cached_property

from oogway.chat import models, recording
from oogway.chat.actions import Outcome, Situation
from oogway.chat.in_prompt import InPrompt
from oogway.chat.runtime import BY_WORDS_ONLY, Asking, Runtime
from oogway.context import citations, prompt, window
from oogway.context.messages import Message, text_of
from oogway.domain.archive import Chat, Owner, Turn
from oogway.domain.items import Scored, Source
from oogway.domain.memory import Version
from oogway.domain.question import gist
from oogway.domain.redaction import Known, secrets_in
from oogway.domain.terms import content_terms
from oogway.domain.text import counted
from oogway.recall import gate, overview, ranking
from oogway.reference import search as reference
from oogway.review import identity
from oogway.store import chats, library, owners, trails
from oogway.store.chats import Node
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
    chosen_model: str | None = None
    trail_id: str | None = None
    embed_ms: float = 0.0


@dataclass(frozen=True)
class _Found:
    recalled: list[Scored] = field(default_factory=list)
    passages: list[Scored] = field(default_factory=list)
    asking: Asking | None = None


def prepare(runtime: Runtime, request: Request) -> Context:
    heard = _hear(runtime, request)
    answerer = models.describe(runtime, request.model, request.model_is_local, request.num_ctx)
    outcome = heard.outcome
    context = Context(request.messages, answerer.window)
    context.notices += [outcome.notice] if outcome and outcome.notice else []
    context.notices += recording.redaction_notices(heard.redacted)
    if outcome and heard.command and heard.command.is_whole_message:
        context.messages = prompt.relay(outcome.reply)
        return replace(context, reply=outcome.reply, chosen_model=outcome.chosen_model)

    remarks = _remarks(outcome)
    if reason := _why_withheld(request, answerer):
        notes = prompt.notes([], [*remarks, _WITHHELD], request.now, request.zone)
        context.messages, context.notes = prompt.inject(request.messages, None, notes), notes
        context.notices.append(reason)
        context.trail_id = _write_trail(runtime, request, [], None, _Found(), reference_on=False)
    else:
        _supply(runtime, request, context, remarks)
    return context


def _hear(runtime: Runtime, request: Request) -> recording.Heard:
    writes = bool(request.turn.id)
    if not (writes or request.temporary):
        return recording.Heard(None, None)
    situation = Situation(request.chat, None, request.model, request.models, request.reference)
    with runtime.database.transaction() as connection:
        if writes:
            owners.register(connection, request.owner)
            runtime.secrets.note(request.chat, request.secrets)
        return recording.hear(connection, request.turn, situation, request.secrets, writes=writes)


def _remarks(outcome: Outcome | None) -> list[str]:
    return [] if outcome is None else [_SAVED if outcome.remembered else _NOT_SAVED]


def _why_withheld(request: Request, answerer: models.Answerer) -> str | None:
    if request.shared:
        return "Memory is off here, because others can read this shared chat or channel"
    if not (answerer.is_local or request.allow_cloud):
        return f"No memory was sent, because {request.model} is not a local model"
    return None


def _supply(runtime: Runtime, request: Request, context: Context, remarks: list[str]) -> None:
    with runtime.database.transaction() as connection:
        boot = identity.current(connection, request.chat.owner)
        reference_on = request.reference or chats.reference_pinned(connection, request.chat)
        tree = chats.tree(connection, request.chat)
    opening = prompt.opening(boot.text)
    plan = window.plan(
        citations.without_old_markers(request.messages),
        window=context.window,
        reserved=request.reserved_tokens,
        identity=opening,
        reference_on=reference_on,
    )
    found = _search(runtime, request, plan, tree, reference_on)
    recalled, used = prompt.take(found.recalled, min(plan.recall, plan.spare), request.zone)
    passages, _ = prompt.take(found.passages, min(plan.reference, plan.spare - used), request.zone)
    # In time order, so that a later statement reads as an update of an earlier one.
    given = [*sorted(recalled, key=lambda scored: scored.item.at), *passages]

    context.sources = citations.number([scored.item for scored in given], request.shown)
    if not given and found.asking and found.asking.question.asks_about_the_owner:
        remarks = [*remarks, _NOTHING_FITS]
    context.notes = prompt.notes(context.sources, remarks, request.now, request.zone)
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


def _search(
    runtime: Runtime, request: Request, plan: window.Plan, tree: list[Node], reference_on: bool
) -> _Found:
    wants_overview = overview.is_asked_for(request.turn.text)
    if not (wants_overview or content_terms(gist(request.turn.text))):
        return _Found()
    asking = Asking(runtime, request.turn.text, request.secrets)
    in_prompt = InPrompt(plan.messages, request.secrets)
    skipped = in_prompt.turns_to_skip(tree, request.turn.id)
    within = Within(request.chat.owner, chat_id=request.chat.id, except_turns=skipped)
    if wants_overview:
        return _Found(overview.latest(runtime.database, within, in_prompt.has), asking=asking)
    ranked = ranking.rank(runtime.database, asking.question, within)
    return _Found(
        recalled=gate.select(ranked, asking.question, in_prompt.has),
        passages=reference.search(runtime.database, asking.question) if reference_on else [],
        asking=asking,
    )


def _recall_notices(found: _Found, given: int) -> list[str]:
    notices = []
    if given:
        notices.append(f"Recalled {counted(given, 'item')}")
    elif found.recalled:
        notices.append("No room for recalled items in the context window")
    if found.asking and found.asking.embedding_failed:
        notices.append(BY_WORDS_ONLY)
    return notices


def _reference_notice(runtime: Runtime, found: _Found, given: int) -> str:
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
    found: _Found,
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
        query=found.asking.question.text if found.asking else "",
        model=request.model,
        identity_version=boot.number if boot else None,
        reference_on=reference_on,
        by_words_only=bool(found.asking and found.asking.embedding_failed),
        shown=request.shown,
    )
    with runtime.database.transaction() as connection:
        trails.add(connection, trail, given)
    return trail.id
