"""`/identity`, `/reference` and `/models`: the commands that set how Oogway answers."""

import re

from oogway.chat.commands import replies
from oogway.chat.commands.command import (
    Command,
    Outcome,
    PluginPolicy,
    Situation,
    always,
    declined,
)
from oogway.context import window
from oogway.context.provenance import literal, quotation
from oogway.language.text import one_line
from oogway.recall import portrait
from oogway.recall.companions import Companions
from oogway.review import identity
from oogway.store import chats, memories
from oogway.store.database import Connection
from oogway.store.search import Within

_USAGE = (
    "`/identity add …` adds a line, `/identity set …` replaces the text, `/identity reset` goes "
    "back to the default, and `/identity history` shows every version."
)
_VERB = re.compile(r"(\w*)[:\s]*(.*)", re.DOTALL)


def identity_typed(connection: Connection, situation: Situation, argument: str) -> Outcome:
    current = identity.current(connection, situation.owner).text
    match _parts(argument):
        case ("" | "show", ""):
            listed = _portrait(connection, situation, current)
            joined = [f"Then comes my portrait of you:\n\n{listed}"] if listed else []
            return Outcome(
                "\n\n".join(["Every prompt opens with:", quotation(current), *joined, _USAGE])
            )
        case ("history", ""):
            return Outcome(_history(connection, situation))
        case ("reset", ""):
            text, reason = identity.DEFAULT.text, "Reset to the default."
        case ("add", words) if words:
            text, reason = f"{current}\n{words}", "The owner added a line."
        case ("set", words) if words:
            text, reason = words, "Edited by the owner."
        case _:
            return declined(f"Nothing was changed. {_USAGE}")
    identity.revise(decision := situation.decide(connection), text, reason)
    return replies.done(decision, situation, "/identity")


def _portrait(connection: Connection, situation: Situation, opening: str) -> str:
    owner = situation.owner
    ranked = portrait.ranked(connection, Within(owner), Companions(connection, owner))
    numbered = {memory.id: memory for memory in memories.latest(connection, owner)}
    return "\n".join(
        f"- {replies.numbered(numbered[item.id])}"
        if item.type == "memory"
        else f"- {replies.quoted(item.text)} (said on {replies.day(item.at, situation.zone)})"
        for item in (line.item for line in window.whole_portrait(ranked, opening, situation.zone))
    )


def reference(connection: Connection, situation: Situation, argument: str) -> Outcome:
    argument = argument.lower().rstrip(".!")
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


def choose_model(_: Connection, situation: Situation, argument: str) -> Outcome:
    models, wanted = situation.models, argument.strip("`\"'")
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


def _changes_identity(argument: str) -> bool:
    return _parts(argument)[0] in ("add", "set", "reset")


def _parts(argument: str) -> tuple[str, str]:
    verb, words = _VERB.findall(argument)[0]
    return verb.lower(), words


def _history(connection: Connection, situation: Situation) -> str:
    told = []
    for version in identity.history(connection, situation.owner):
        when = f", {replies.day(version.at, situation.zone)}" if version.number else ""
        told += [
            f"**Version {version.number}{when}.** {literal(version.reason)}",
            quotation(version.text),
        ]
    return "\n\n".join(told)


IDENTITY = Command(
    "identity",
    identity_typed,
    "see or change the text that opens every prompt",
    decides=_changes_identity,
    saves_words=always,
)
REFERENCE = Command(
    "reference",
    reference,
    "use your documents in this chat; `/reference off` stops that",
    usage="on",
    needs_memory=False,
    plugin=PluginPolicy(shows_memory=False),
)
MODELS = Command(
    "models",
    choose_model,
    "see the models that I can think with; `/models NAME` switches, and my memory stays",
    # Open WebUI keeps "/model" for itself, so that name works only over the API.
    aliases=("model",),
    needs_memory=False,
    plugin=PluginPolicy(shows_memory=False),
)
