"""Fits identity, recall and reference into a prompt, and leaves the trail of what was given."""

import uuid
from dataclasses import replace

from oogway.chat import reference_switch
from oogway.chat.request import Context, Request
from oogway.chat.runtime import Runtime
from oogway.context import citations, prompt, window
from oogway.context.messages import last_from_user, text_of
from oogway.domain.items import Scored
from oogway.domain.memory import Memory, Version
from oogway.language.message import Message
from oogway.language.query import Query
from oogway.language.secrets import redact
from oogway.language.terms import content_terms
from oogway.language.text import counted
from oogway.recall.pipeline import BY_WORDS_ONLY, InPrompt, Recalled
from oogway.reference.known_passages import set_apart
from oogway.reference.search import Consulted
from oogway.review import identity
from oogway.store import tombstones, trails
from oogway.store.database import Connection

_WORDS_OF_AN_END = 10
# With fewer, the end of a message needs what was said before it.
_FEWEST_TERMS = 2
_NOTHING_FITS = "(No note from earlier chats fits. What you were not told, you do not know.)"
_HOW_IT_CHANGED = "The notes show how a belief changed, step by step, with the reasons."
_DOUBT = (
    "These notes may not be about what is asked. If they are not, say that you do not remember."
)


def supply(runtime: Runtime, request: Request, context: Context, remarks: list[str]) -> None:
    with runtime.database.reading() as connection:
        boot, standing = _boot(connection, request)
        reference_on = reference_switch.is_on(connection, request)
    opening = prompt.opening(boot.text, standing)
    plan = window.plan(
        citations.without_old_markers(request.messages),
        window=context.window,
        reserved=request.reserved_tokens,
        identity=opening,
        reference_on=reference_on,
    )
    said = [(m["role"], redact(text_of(m), request.secrets).text) for m in plan.messages]
    last = last_from_user(plan.messages)
    in_prompt = InPrompt(said[:last], [text for _, text in said[last:]], boot.text)
    with runtime.database.reading() as connection:
        within = in_prompt.scope(connection, request.chat, request.turn.id, request.as_of)
    message = Message(redact(request.turn.text, request.secrets).text)
    text = message.gist
    found = (
        runtime.recall.for_message(message, within, in_prompt, request.now, request.zone)
        if request.recalls
        else Recalled(runtime.recall.new_vectors(), topic=text)
    )
    consulted = Consulted()
    if reference_on and found.topic:
        consulted = runtime.reference.search(*map(found.vectors.question, _topics(found.topic)))
    recalled, used = prompt.take(found.groups, min(plan.recall, plan.spare), request.zone)
    room = min(plan.reference, plan.spare - used)
    needed, known = set_apart(
        runtime.database, runtime.ollama, request.chat.owner, request.model, consulted.passages
    )
    passages, _ = prompt.take([[passage] for passage in needed], room, request.zone)
    # In time order, so that a later statement reads as an update of an earlier one.
    given = [*sorted(recalled, key=lambda s: s.item.moment), *passages, *known]

    context.sources = citations.number([scored.item for scored in given], request.shown)
    context.routing = found.routing
    if request.recalls and not given and (found.is_unsure or Query(message).asks_about_the_owner):
        remarks = [*remarks, _NOTHING_FITS]
    closing = [_DOUBT] if recalled and found.is_unsure else []
    if found.as_of:
        closing.append(
            prompt.believed_until(found.as_of, found.held_then, context.sources, request.zone)
        )
    remarks = [*remarks, _HOW_IT_CHANGED] if found.is_a_history else remarks
    context.notes = prompt.notes(context.sources, remarks, request.now, request.zone, closing)
    context.opening = opening if plan.identity_fits else None
    context.messages = prompt.inject(plan.messages, context.opening, context.notes)
    context.embed_ms = found.vectors.milliseconds
    context.notices += _recall_notices(found, len(recalled))
    context.notices += [BY_WORDS_ONLY] if found.vectors.failed else []
    if reference_on:
        context.notices.append(_reference_notice(consulted, len(passages), len(known)))
    reference_switch.explain(request, context, on=reference_on)
    context.notices += _window_notices(plan, context.window)
    marked = [(source.marker, s) for source, s in zip(context.sources, given, strict=True)]
    booted = boot if plan.identity_fits else None
    context.trail_id = write_trail(
        runtime, request, marked, booted, found, text, reference_on=reference_on
    )


def _topics(message: str) -> list[str]:
    """A question at the end of a ramble is lost in its vector, so the end is also asked alone."""
    words = message.split()
    end = " ".join(words[-_WORDS_OF_AN_END:])
    is_long = len(words) > 2 * _WORDS_OF_AN_END
    return [message, end] if is_long and len(content_terms(end)) >= _FEWEST_TERMS else [message]


def _boot(connection: Connection, request: Request) -> tuple[Version, list[Memory]]:
    if not request.recalls:
        return identity.DEFAULT, []
    key = (connection, request.chat.owner, request.as_of)
    return identity.current(*key), identity.boot_memories(*key)


def _recall_notices(found: Recalled, given: int) -> list[str]:
    if given:
        return [f"Recalled {counted(given, 'item')}"]
    return ["No room for recalled items in the context window"] if any(found.groups) else []


def _reference_notice(consulted: Consulted, given: int, known: int) -> str:
    but = f", but {' and '.join(consulted.problems)}" if consulted.problems else ""
    if known:
        return f"Reference on: {counted(given + known, 'passage')}, {known} known to the model{but}"
    if given:
        return f"Reference on: {counted(given, 'passage')}{but}"
    if consulted.passages:
        return "Reference on: no room in the context window"
    if consulted.is_empty:
        return "Reference on, but it has no documents: run oogway reference add PATH"
    if consulted.is_filling and not but:
        return "Reference on: no passage found, but your documents are still being embedded"
    return f"Reference on{but or ': no passage fits'}"


def _window_notices(plan: window.Plan, size: int) -> list[str]:
    if plan.overfull:
        return [f"Tools and system prompt overflow the {size:,}-token window: raise num_ctx"]
    if plan.shortened:
        return [f"Shortened to fit the model's {size:,}-token window: raise num_ctx to send all"]
    if plan.dropped:
        return [f"{counted(plan.dropped, 'old message')} left out of the {size:,}-token window"]
    return []


def write_trail(
    runtime: Runtime,
    request: Request,
    given: list[tuple[int, Scored]],
    boot: Version | None,
    found: Recalled | None,
    text: str = "",
    *,
    reference_on: bool = False,
) -> str | None:
    if not request.turn.id:
        return None
    trail = trails.Trail(
        owner=request.chat.owner,
        id=str(uuid.uuid4()),
        chat_id=request.chat.id,
        user_message_id=request.turn.id,
        answer_id=request.answer_id,
        query=text if request.keeps else "",
        model=request.model,
        identity_version=boot.number if boot else None,
        reference_on=reference_on,
        by_words_only=bool(found and found.vectors.failed),
        shown=request.shown,
        num_ctx=request.num_ctx,
        **(vars(found.routing) if found and found.routing else {}),
    )
    with runtime.database.transaction() as connection:
        query = tombstones.eraser(connection, trail.owner).scrub(trail.query)
        trails.add(connection, replace(trail, query=query), given)
    return trail.id
