"""Carries out a command that was typed in a chat."""

from collections.abc import Callable
from functools import partial
from typing import get_args

from oogway.chat import (
    browsing,
    erase,
    explaining,
    forget,
    health,
    hiding,
    persona,
    privacy,
    reviewing,
    revising,
    telling,
    wondering,
)
from oogway.chat.commands import Command
from oogway.chat.situation import Outcome, Situation, declined
from oogway.context.provenance import literal
from oogway.domain.errors import ConflictError, InvalidInputError, NotFoundError
from oogway.domain.proposals import Choice
from oogway.language.text import one_line
from oogway.language.wording import kind_of
from oogway.review.memories import remember
from oogway.store import chats, ledger, memories
from oogway.store.database import Connection

HELP = """\
I keep our chats, and recall what fits when you ask. What I was given is listed under each answer.

| Type | To |
|---|---|
| `Remember that …` or `/remember …` | keep something as a lasting memory |
| `/review` | see up to three things that I would like to keep, and decide |
| `/memories` | list my lasting memories |
| `/correct …` | put something right: `/correct my pump runs on 24 volts because I rewired it` |
| `/settle …` | rule that something is certain |
| `/forget …` | take one fact out of recall; its history stays |
| `/undo` | take back your last decision |
| `/why`, `/history …` | see the grounds of my last answer, or how a belief changed |
| `/wonder` | see what I have been wondering about |
| `/observatory` | get a link to the night sky of my memory |
| `/identity` | see or change the text that opens every prompt |
| `/private` | keep this chat out of memory |
| `/erase …` | remove words, a memory or this chat for good, after a preview |
| `/reference on` or `/reference off` | use your documents in this chat, or stop |
| `/models`, `/models NAME` | see the models that I can think with, or switch; my memory stays |
| `/health`, `/retry` | see that all is saved and well, or try again what failed |
| `/help` | see this again |

A temporary chat saves nothing."""

UNCLEAR = Outcome(
    "", notice="Not kept as a lasting memory. To keep it, type /remember and the words"
)

Handler = Callable[[Connection, Situation, str], Outcome]

_READING: dict[str, Handler] = {
    "review": reviewing.review,
    "memories": browsing.listing,
    "history": browsing.history,
    "why": explaining.why,
    "wonder": wondering.wonder,
    "identity": persona.run,
    "status": health.status,
    "health": health.status,
    "retry": health.retry,
}
_DECIDING: dict[str, Handler] = {
    **{choice: partial(reviewing.answer, choice) for choice in get_args(Choice)},
    "undo": reviewing.undo,
    "correct": revising.correct_typed,
    "settle": revising.settle_typed,
    "erase": erase.erase_typed,
    "forget": forget.forget_typed,
    "allow": privacy.allow,
    "private": hiding.private,
}
# Their replies show nothing from memory, or see to that themselves.
_SAFE_BEFORE_OTHERS = ("erase", "allow", "private")
# They may store what was typed, which a private chat must not.
_SAVING_WORDS = ("edit", "correct", "settle", "forget", "identity")


def run(connection: Connection, command: Command, situation: Situation) -> Outcome:
    """A command that is refused leaves nothing behind but its message."""
    try:
        with connection.transaction():
            return _run(connection, command, situation)
    except (ConflictError, InvalidInputError, NotFoundError) as error:
        reason = str(error).removeprefix("text: ").removeprefix("decision: ")
        reply = f"Nothing was changed. {reason[:1].upper()}{reason[1:]}"
        return Outcome(reply, notice=reply.replace("`", ""), declined=True)


def _run(connection: Connection, command: Command, situation: Situation) -> Outcome:
    match command.name:
        case "remember":
            return _remember(connection, command, situation)
        case "reference":
            return _reference(connection, command.argument.lower().rstrip(".!"), situation)
        case "model" | "models":
            return _model(command.argument.strip("`\"'"), situation)
        case "help":
            return Outcome(HELP)
        case "observatory":
            return _observatory(situation)
        case name if name in _READING or name in _DECIDING:
            return _on_memory(connection, command, situation)
        case name:
            meant = command.meant
            return Outcome(f"There is no `/{name}`, so nothing was done. Did you mean `/{meant}`?")


def _on_memory(connection: Connection, command: Command, situation: Situation) -> Outcome:
    name, argument = command.name, command.argument
    if situation.withheld and name not in _SAFE_BEFORE_OTHERS:
        return declined(f"{situation.withheld}. Use `/{name}` in another chat.")
    if name in _DECIDING or (name == "identity" and persona.changes(argument)):
        saves_words = name in _SAVING_WORDS and not hiding.only_forgets(command)
        if not situation.message_id or (saves_words and situation.turn is None):
            return declined(f"Nothing is saved from this chat. Use `/{name}` in an ordinary one.")
        if ledger.of_decision(connection, situation.owner, situation.decision_id):
            if name in _SAFE_BEFORE_OTHERS:
                return Outcome("That was done when you first sent it.")
            return Outcome(telling.recap(connection, situation.owner, situation.decision_id))
    return (_READING | _DECIDING)[name](connection, situation, argument)


def _remember(connection: Connection, command: Command, situation: Situation) -> Outcome:
    turn, text = situation.turn, command.argument
    if not text:
        return Outcome("Say what to keep, like this: `/remember my bike lock is in the shed`.")
    if turn is None:
        refusal = "Not remembered: nothing is saved from this chat. Say it in an ordinary chat."
        return Outcome(refusal, notice=refusal)
    # Sent again, it must not bring back what has since been corrected or retired.
    if made := ledger.of_decision(connection, situation.owner, situation.decision_id):
        memory = memories.get(connection, situation.owner, made[0].subject_id)
        if not (memory and memory.is_current and memory.text == text):
            refusal = "Not remembered again: that memory has been changed since."
            return Outcome(refusal, notice=refusal)
    else:
        said = turn.span(command.start, text)
        text = remember(situation.decide(connection), text, kind=kind_of(text), said=said).text
    return Outcome(
        f"I will remember: {telling.quoted(text)}",
        notice=f"Remembered: {one_line(text, 70)}",
        remembered=True,
    )


def _reference(connection: Connection, argument: str, situation: Situation) -> Outcome:
    if argument not in ("on", "off"):
        on = situation.switch_on or chats.reference_pinned(connection, situation.chat)
        state = "on" if on else "off"
        return Outcome(f"Reference is {state} here. Type `/reference on` or `/reference off`.")
    if not situation.message_id:
        return Outcome("Nothing is saved from this chat, so use the Reference switch here.")
    chats.pin_reference(connection, situation.chat, argument == "on")
    if argument == "on":
        return Outcome("I will use your documents in this chat.", notice="Reference on")
    if situation.switch_on:
        return Outcome("The Reference switch beside the message box is still on. Turn it off too.")
    return Outcome("I will leave your documents out of this chat.", notice="Reference off")


def _observatory(situation: Situation) -> Outcome:
    if situation.withheld:
        return declined(f"{situation.withheld}. Use `/observatory` in another chat.")
    if situation.sky_link is None:
        return declined("This service has no observatory. Run `oogway observatory` in a terminal.")
    return Outcome(
        f"[Open the observatory]({situation.sky_link})\n\nThe link opens only for you, and you "
        "can bookmark the page. Nothing can be changed from there."
    )


def _model(wanted: str, situation: Situation) -> Outcome:
    models = situation.models
    if models is None:
        return Outcome("`/models` works in a chat with the model Oogway. Here, use the model menu.")
    exact = [m for m in models if m.lower() in (wanted.lower(), f"{wanted.lower()}:latest")]
    fitting = exact or [model for model in models if wanted.lower() in model.lower()]
    if wanted and len(fitting) == 1:
        return Outcome(
            f"I now think with **{literal(fitting[0])}**, in every chat. My memory stays.",
            chosen_model=fitting[0],
        )
    if not wanted:
        opening = f"I think with **{literal(situation.model)}**."
    else:
        count = "Several models match" if fitting else "No model matches"
        opening = f"{count} “{literal(one_line(wanted, 60))}”, so nothing changed."
    choices = "\n".join(f"- {literal(model)}" for model in fitting or models)
    return Outcome(f"{opening} Type `/models` and one of these:\n\n{choices}")
