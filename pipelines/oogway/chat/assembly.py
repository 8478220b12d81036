"""The assembly of a prompt: identity, portrait, chat, recalled items and reference, in a window."""

from dataclasses import dataclass, replace

from oogway.chat import portrait
from oogway.chat.commands.command import Outcome
from oogway.chat.portrait import ChatPortrait
from oogway.chat.request import Context, Request
from oogway.chat.runtime import ChatModel, Runtime
from oogway.context import citations, prompt, window
from oogway.context.messages import ChatMessage, last_from_user, scrub_history, text_of, with_text
from oogway.domain.items import Item, Scored
from oogway.language.message import Message
from oogway.language.query import Query
from oogway.language.secrets import redact
from oogway.language.terms import content_terms
from oogway.language.text import counted
from oogway.recall.pipeline import BY_WORDS_ONLY, InPrompt, Recalled
from oogway.reference.known_passages import set_apart
from oogway.reference.search import Consulted
from oogway.review import identity
from oogway.store import chats, tombstones

# What the model is told about this turn.
_SAVED = "What the user asks you to remember below has just been saved."
_NOT_SAVED = "No lasting memory was made of the message below, so do not say that one was."
_WITHHELD = "Your memory of earlier chats is off here. If asked about them, say so."
_NOTHING_FITS = "(No note from earlier chats fits. What you were not told, you do not know.)"
_NOTHING_ELSE = "(No note fits, besides the words above. What you were not told, you do not know.)"
_HOW_IT_CHANGED = "The notes show how a belief changed, step by step, with the reasons."
_DOUBT = (
    "These notes may not be about what is asked. If they are not, say that you do not remember."
)

_TURN_OFF = "/reference off"
_WORDS_OF_AN_END = 10
# With fewer, the end of a message needs what was said before it.
_FEWEST_TERMS = 2


@dataclass(frozen=True)
class PromptLayout:
    """A prompt before its notes: what it keeps of identity and chat, and the room that is left."""

    window_size: int
    plan: window.WindowPlan
    # Both are None if the identity does not fit.
    opening: str | None
    identity_version: int | None
    portrait: ChatPortrait
    reference_on: bool
    in_prompt: InPrompt


def lay_out(runtime: Runtime, request: Request, model: ChatModel) -> PromptLayout:
    """Fit the identity, the portrait and the chat into the model's window."""
    with runtime.database.reading() as connection:
        key = (connection, request.chat.owner, request.as_of)
        version = identity.current(*key) if request.recalls else identity.DEFAULT
        reference_on = request.reference or chats.reference_pinned(connection, request.chat)
    messages = citations.without_old_markers(_without_erased(runtime, request))
    whole = window.portrait_room(model.window, prompt.opening(version.text)) * request.recalls
    for room in dict.fromkeys((whole, whole // 2, whole // 4, 0)):
        drawn = portrait.for_request(runtime, request, room) if room else ChatPortrait(is_new=True)
        opening = prompt.opening(version.text, drawn.lines, request.zone)
        # In a tool round it is there already, and is neither counted twice nor taken for the chat.
        is_there = messages[0]["role"] == "system" and opening in text_of(messages[0])
        first = with_text(messages[0], text_of(messages[0]).replace(opening, ""))
        plan = window.plan(
            [first, *messages[1:]] if is_there else messages,
            window=model.window,
            reserved=request.reserved_tokens,
            identity=opening,
            reference_on=reference_on,
        )
        if plan.identity_fits:
            break
    return PromptLayout(
        model.window,
        replace(plan, messages=[messages[0], *plan.messages[1:]]) if is_there else plan,
        opening if plan.identity_fits else None,
        version.number if plan.identity_fits else None,
        drawn,
        reference_on,
        _in_prompt(request, plan.messages, version.text, drawn.items),
    )


def consult_reference(runtime: Runtime, layout: PromptLayout, recalled: Recalled) -> Consulted:
    """Search the owner's documents. With the switch off, they get no query at all."""
    if not (layout.reference_on and recalled.topic):
        return Consulted()
    return runtime.reference.search(*map(recalled.vectors.question, _topics(recalled.topic)))


def fill(
    runtime: Runtime,
    request: Request,
    message: Message,
    layout: PromptLayout,
    recalled: Recalled,
    consulted: Consulted,
    outcome: Outcome | None,
) -> Context:
    """Write as many items and passages as fit into the prompt, as numbered notes."""
    plan, zone = layout.plan, request.zone
    missed = (i for i in layout.portrait.missed if not layout.in_prompt.has(i.text))
    groups = [*recalled.groups[:1], *([Scored(item, 0)] for item in missed), *recalled.groups[1:]]
    items, used = prompt.take(groups, min(plan.recall, plan.spare), zone)
    needed, known = set_apart(
        runtime.database, runtime.ollama, request.chat.owner, request.model, consulted.passages
    )
    passages, _ = prompt.take(
        [[one] for one in needed], min(plan.reference, plan.spare - used), zone
    )
    # In time order, so that a later statement reads as an update of an earlier one.
    given = [*sorted(items, key=lambda scored: scored.item.moment), *passages, *known]
    sources = citations.number([scored.item for scored in given], request.shown)

    remarks = _remarks(outcome)
    if (
        request.recalls
        and not given
        and (recalled.is_unsure or Query(message).asks_about_the_owner)
    ):
        remarks.append(_NOTHING_ELSE if layout.portrait.lines else _NOTHING_FITS)
    if recalled.is_a_history:
        remarks.append(_HOW_IT_CHANGED)
    closing = [_DOUBT] if items and recalled.is_unsure else []
    if recalled.as_of:
        closing.append(prompt.believed_until(recalled.as_of, recalled.held_then, sources, zone))
    notes = prompt.notes(sources, remarks, request.now, zone, closing)

    switch_notices, offers = _about_the_switch(request, layout)
    notices = [
        *_recall_notices(recalled, len(items)),
        *([BY_WORDS_ONLY] if recalled.vectors.failed else []),
        *([_reference_notice(consulted, len(passages), len(known))] if layout.reference_on else []),
        *switch_notices,
        *_window_notices(plan, layout.window_size),
        *runtime.monitor.notices(request.chat.owner),
    ]
    return Context(
        prompt.inject(plan.messages, layout.opening, notes),
        layout.window_size,
        notices,
        offers,
        opening=layout.opening,
        portrait=layout.portrait.items,
        notes=notes,
        sources=sources,
        scores=given,
        identity_version=layout.identity_version,
        reference_on=layout.reference_on,
        by_words_only=recalled.vectors.failed,
        routing=recalled.routing,
        embed_ms=recalled.vectors.milliseconds,
    )


def without_memory(
    runtime: Runtime, request: Request, model: ChatModel, outcome: Outcome | None, reason: str
) -> Context:
    """The prompt for a shared chat or a cloud model, which is only told that memory is off."""
    notes = prompt.notes([], [*_remarks(outcome), _WITHHELD], request.now, request.zone)
    messages = prompt.inject(_without_erased(runtime, request), None, notes)
    return Context(messages, model.window, [reason], notes=notes)


def reply(outcome: Outcome, model: ChatModel) -> Context:
    """A command's reply, which takes the place of the model's answer."""
    messages = prompt.relay(outcome.reply)
    return Context(messages, model.window, reply=outcome.reply, chosen_model=outcome.chosen_model)


def _without_erased(runtime: Runtime, request: Request) -> list[ChatMessage]:
    """The chat without erased words, which it still holds and a model would bring back."""
    if len(request.messages) == 1:
        return request.messages
    with runtime.database.reading() as connection:
        eraser = tombstones.eraser(connection, request.chat.owner)
    return scrub_history(request.messages, eraser.scrub)


def _in_prompt(
    request: Request, messages: list[ChatMessage], identity_text: str, lines: list[Item]
) -> InPrompt:
    def redacted(message: ChatMessage) -> str:
        text = text_of(message)
        return (
            request.redacted if text == request.turn.text else redact(text, request.secrets)
        ).text

    last = last_from_user(messages)
    earlier = [(message["role"], redacted(message)) for message in messages[:last]]
    return InPrompt(
        earlier, [redacted(message) for message in messages[last:]], identity_text, lines
    )


def _remarks(outcome: Outcome | None) -> list[str]:
    """What the model must know of a request to remember, so that it claims no more."""
    if outcome is None or outcome.offers:
        return []
    return [_SAVED if outcome.remembered else _NOT_SAVED]


def _about_the_switch(request: Request, layout: PromptLayout) -> tuple[list[str], list[str]]:
    """Notices and offers, if Reference has just gone off, or is on though its switch shows off."""
    if not layout.reference_on and request.hold_reference is False:
        return ["Reference off"], []
    if layout.reference_on and not request.reference and request.chat.origin == "browser":
        return [f"It stays on in this chat until {_TURN_OFF}"], [_TURN_OFF]
    return [], []


def _topics(message: str) -> list[str]:
    """The message, and for a long one its end too, where a question would be lost in the rest."""
    words = message.split()
    end = " ".join(words[-_WORDS_OF_AN_END:])
    is_long = len(words) > 2 * _WORDS_OF_AN_END
    return [message, end] if is_long and len(content_terms(end)) >= _FEWEST_TERMS else [message]


def _recall_notices(recalled: Recalled, given: int) -> list[str]:
    if given:
        return [f"Recalled {counted(given, 'item')}"]
    return ["No room for recalled items in the context window"] if any(recalled.groups) else []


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


def _window_notices(plan: window.WindowPlan, size: int) -> list[str]:
    if plan.overfull:
        return [f"Tools and system prompt overflow the {size:,}-token window: raise num_ctx"]
    if plan.shortened:
        return [f"Shortened to fit the model's {size:,}-token window: raise num_ctx to send all"]
    if plan.dropped:
        return [f"{counted(plan.dropped, 'old message')} left out of the {size:,}-token window"]
    return []
