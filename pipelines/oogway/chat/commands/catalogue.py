"""The list of all chat commands, and how one is found in a message and run.

A command counts only at the very start of a message. Further in, it could be someone else's words.
To add one, declare a `Command` beside its handler, list it here, and give it a row in the docs.
"""

import re
from collections.abc import Iterable
from dataclasses import replace
from difflib import get_close_matches

from oogway.chat.commands import (
    correct,
    health,
    history,
    memory,
    privacy,
    replies,
    review,
    settings,
)
from oogway.chat.commands.command import (
    SLASH,
    Command,
    ImportSkips,
    Invocation,
    Outcome,
    PluginPolicy,
    Situation,
    declined,
    may_command,
)
from oogway.domain.errors import ConflictError, InvalidInputError, NotFoundError
from oogway.language.phrases import ERASED
from oogway.store import ledger
from oogway.store.database import Connection

_INTRODUCTION = (
    "I keep our chats, and recall what fits. **For most things, plain words work.** Ask me about "
    "anything that we have talked of, say “remember that …” to keep something for good, or "
    "“actually, …” to put something right. What I recalled is listed under each answer. To have "
    "me forget something, or keep a chat private, use a command."
)
# How like a command's name a word must be to count as a slip for it.
_LEAST_LIKENESS = 0.8
_FETCHES = re.compile(r"!(?=\[)|<")


def show_help(*_: object) -> Outcome:
    def table(section: str) -> str:
        rows = [
            f"| `{f'/{command.name} {command.usage}'.strip()}` | {command.help} |"
            for command in COMMANDS
            if command.section == section
        ]
        return "\n".join(["| Type | To |", "|---|---|", *rows])

    answers = (f"`/{c.name}` to {c.help}" for c in COMMANDS if c.section == "review")
    paragraphs = [
        _INTRODUCTION,
        table("everyday"),
        "**If you want more**",
        table("more"),
        f"Answer a proposal by its number: {', '.join(answers)}.",
        "A temporary chat saves nothing.",
    ]
    return Outcome("\n\n".join(paragraphs))


HELP = Command(
    "help", show_help, "see this again", needs_memory=False, plugin=PluginPolicy(shows_memory=False)
)

# In the order of `/help`.
COMMANDS = (
    memory.REMEMBER,
    correct.CORRECT,
    memory.FORGET,
    review.UNDO,
    privacy.PRIVATE,
    history.MEMORIES,
    history.WHY,
    history.HISTORY,
    review.REVIEW,
    *review.ANSWERS,
    review.WONDER,
    correct.SETTLE,
    privacy.ERASE,
    privacy.ALLOW,
    history.OBSERVATORY,
    settings.IDENTITY,
    settings.REFERENCE,
    settings.MODELS,
    health.HEALTH,
    health.RETRY,
    HELP,
)
BY_NAME = {name: command for command in COMMANDS for name in (command.name, *command.aliases)}


def parse(message: str) -> Invocation | None:
    """The command that the message begins with, after a slash or in plain words."""
    if slash := SLASH.match(message):
        name, start = slash[1].lower(), slash.end()
        if not (command := BY_NAME.get(name) or _misspelt(name)):
            return None
        if command.argument_after:
            start = command.argument_after(message, start)
        text = command.without_label(message)
        return Invocation(command, name, text, text[start:].rstrip(), start)
    for command in COMMANDS:
        if command.in_plain_words and (found := command.in_plain_words(message)):
            argument = message[found.start : found.end]
            return Invocation(command, command.name, message, argument, found.start, found.is_all)
    return None


def answer(
    connection: Connection, situation: Situation, message: str, invocation: Invocation | None
) -> Outcome | None:
    """Runs the message's command. Without one, answers what may have been meant as one."""
    if invocation:
        outcome: Outcome | None = _run(connection, situation, _as_archived(invocation, situation))
    else:
        outcome = memory.unclear_request(message)
        if not outcome and situation.turn and may_command(situation.chat):
            outcome = correct.offer_correction(connection, situation, situation.turn)
    return outcome and replace(outcome, offers=tuple(inert(outcome.offers)))


def import_skips(message: str) -> ImportSkips | None:
    """What an import of Open WebUI's chats leaves out, if the whole message is a command."""
    found = parse(message)
    return found.command.import_skips if found and found.is_whole_message else None


def inert(offers: Iterable[str]) -> list[str]:
    """The offers, made safe to draw as Markdown, which would fetch an image in remembered text.

    A label can be defused. The command itself must stay exact, so such an offer is left out.
    """
    safe = []
    for offer in offers:
        command = BY_NAME.get(slash[1]) if (slash := SLASH.match(offer)) else None
        typed = command.without_label(offer) if command else offer
        if not _FETCHES.search(typed):
            safe.append(typed + _FETCHES.sub("\\g<0>\N{ZERO WIDTH SPACE}", offer[len(typed) :]))
    return safe


def _misspelt(name: str) -> Command | None:
    """A command that only says which was meant, and keeps out of the archive what that would."""
    close = get_close_matches(name, BY_NAME, n=1, cutoff=_LEAST_LIKENESS)
    if not close:
        return None
    meant = BY_NAME[close[0]]
    reply = f"There is no `/{name}`, so nothing was done. Did you mean `/{close[0]}`?"
    return Command(
        name,
        lambda *_: Outcome(reply),
        help="",
        needs_memory=False,
        is_archived=meant.is_archived,
        import_skips="chat" if meant.import_skips == "chat" else "exchange",
    )


def _as_archived(invocation: Invocation, situation: Situation) -> Invocation:
    """Parsed anew if secrets or erased words were cut, since evidence points into the archive."""
    if situation.turn is None or situation.turn.text == invocation.text:
        return invocation
    # With its statement gone, "Remember that …" no longer reads as one, yet needs an answer.
    return parse(situation.turn.text) or replace(invocation, argument=ERASED)


def _run(connection: Connection, situation: Situation, invocation: Invocation) -> Outcome:
    """Runs it in a savepoint, so that one that fails leaves nothing behind but its message."""
    situation = replace(situation, argument_start=invocation.start)
    try:
        with connection.transaction():
            refusal = _refusal(connection, situation, invocation)
            return refusal or invocation.command.handler(connection, situation, invocation.argument)
    except (ConflictError, InvalidInputError, NotFoundError) as error:
        reason = str(error).removeprefix("text: ").removeprefix("decision: ")
        reply = f"Nothing was changed. {reason[:1].upper()}{reason[1:]}"
        return Outcome(reply, notice=reply.replace("`", ""), declined=True)


def _refusal(
    connection: Connection, situation: Situation, invocation: Invocation
) -> Outcome | None:
    """The reply in the handler's place, if the command's policy does not let it run here."""
    command, name, argument = invocation.command, invocation.name, invocation.argument
    if situation.withheld and command.needs_memory:
        return declined(f"{situation.withheld}. Use `/{name}` in another chat.")
    if not command.decides(argument):
        return None
    if not situation.message_id or (command.saves_words(argument) and situation.turn is None):
        return declined(f"Nothing is saved from this chat. Use `/{name}` in an ordinary one.")
    if not ledger.of_decision(connection, situation.owner, situation.decision_id):
        return None
    if command.needs_memory:
        return Outcome(replies.recap(connection, situation.owner, situation.decision_id))
    return Outcome("That was done when you first sent it.")
