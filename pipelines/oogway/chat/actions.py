"""Carries out commands, and words what the owner is told."""

from dataclasses import dataclass
from difflib import get_close_matches

from oogway.chat.commands import NAMES, UNSUPPORTED, Command
from oogway.chat.remembering import kind_of
from oogway.context.cards import literal
from oogway.domain.archive import Chat
from oogway.domain.memory import Evidence
from oogway.domain.text import one_line
from oogway.review.memories import remember
from oogway.store import chats
from oogway.store.database import Connection
from oogway.store.turns import Stored

HELP = """\
I keep our chats, and recall what fits when you ask. What I was given is listed under each answer.

| Type | To |
|---|---|
| `Remember that …` or `/remember …` | keep something as a lasting memory |
| `/reference on` or `/reference off` | use your documents in this chat, or stop |
| `/models` | see the models that I can think with |
| `/models NAME` | switch to one of them; my memory stays |
| `/help` | see this again |

A temporary chat saves nothing."""


@dataclass(frozen=True)
class Outcome:
    # Markdown.
    reply: str
    notice: str | None = None
    chosen_model: str | None = None
    remembered: bool = False


UNCLEAR = Outcome(
    "", notice="Not kept as a lasting memory. To keep it, type /remember and the words"
)


@dataclass(frozen=True)
class Situation:
    chat: Chat
    # The archived message; None where nothing may be written.
    turn: Stored | None
    model: str = ""
    # The models that the caller can switch to; None if it cannot switch.
    models: list[str] | None = None
    switch_on: bool = False


def run(connection: Connection, command: Command, situation: Situation) -> Outcome:
    match command.name:
        case "remember":
            return _remember(connection, command, situation)
        case "reference":
            return _reference(connection, command.argument.lower().rstrip(".!"), situation)
        case "model" | "models":
            return _model(command.argument.strip("`\"'"), situation)
        case "help":
            return Outcome(HELP)
        case name if name in UNSUPPORTED:
            return Outcome(f"This version has no `/{name}`, so nothing was changed. See `/help`.")
        case name:
            meant = get_close_matches(name, NAMES)[0]
            return Outcome(f"There is no `/{name}`, so nothing was done. Did you mean `/{meant}`?")


def _remember(connection: Connection, command: Command, situation: Situation) -> Outcome:
    turn = situation.turn
    if not command.argument:
        return Outcome("Say what to keep, like this: `/remember my bike lock is in the shed`.")
    if turn is None:
        refusal = "Not remembered: nothing is saved from this chat. Say it in an ordinary chat."
        return Outcome(refusal, notice=refusal)
    evidence = Evidence(turn.ref, turn.at, command.start, command.start + len(command.argument))
    text = remember(
        connection,
        situation.chat.owner,
        command.argument,
        process="chat",
        kind=kind_of(command.argument),
        evidence=evidence,
    ).memory.text
    return Outcome(
        f"I will remember: “{literal(one_line(text, 600))}”",
        notice=f"Remembered: {one_line(text, 70)}",
        remembered=True,
    )


def _reference(connection: Connection, argument: str, situation: Situation) -> Outcome:
    if argument not in ("on", "off"):
        on = situation.switch_on or chats.reference_pinned(connection, situation.chat)
        state = "on" if on else "off"
        return Outcome(f"Reference is {state} here. Type `/reference on` or `/reference off`.")
    if situation.turn is None:
        return Outcome("Nothing is saved from this chat, so use the Reference switch here.")
    chats.pin_reference(connection, situation.chat, argument == "on")
    if argument == "on":
        return Outcome("I will use your documents in this chat.", notice="Reference on")
    if situation.switch_on:
        return Outcome("The Reference switch beside the message box is still on. Turn it off too.")
    return Outcome("I will leave your documents out of this chat.", notice="Reference off")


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
