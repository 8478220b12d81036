"""`/identity`: the text that opens every prompt, read and changed from a chat."""

import re

from oogway.chat import telling
from oogway.chat.situation import Outcome, Situation, declined
from oogway.context.provenance import literal, quotation
from oogway.review import identity
from oogway.store.database import Connection

_USAGE = (
    "`/identity add …` adds a line, `/identity set …` replaces the text, `/identity reset` goes "
    "back to the default, and `/identity history` shows every version."
)
_VERB = re.compile(r"(\w*)[:\s]*(.*)", re.DOTALL)


def changes(argument: str) -> bool:
    return _parts(argument)[0] in ("add", "set", "reset")


def run(connection: Connection, situation: Situation, argument: str) -> Outcome:
    current = identity.current(connection, situation.owner).text
    match _parts(argument):
        case ("" | "show", ""):
            boot = identity.boot_memories(connection, situation.owner)
            listed = "\n".join(f"- {telling.numbered(memory)}" for memory in boot)
            joined = [f"These memories join it:\n\n{listed}"] if boot else []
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
    return telling.done(decision, situation, "/identity")


def _parts(argument: str) -> tuple[str, str]:
    verb, words = _VERB.findall(argument)[0]
    return verb.lower(), words


def _history(connection: Connection, situation: Situation) -> str:
    told = []
    for version in identity.history(connection, situation.owner):
        when = f", {telling.day(version.at, situation.zone)}" if version.number else ""
        told += [
            f"**Version {version.number}{when}.** {literal(version.reason)}",
            quotation(version.text),
        ]
    return "\n\n".join(told)
