"""`/remember` and “Remember that …”: make a lasting memory of the owner's own words."""

from oogway.chat.commands import replies
from oogway.chat.commands.command import (
    Command,
    Outcome,
    PluginPolicy,
    Situation,
)
from oogway.language import memory_requests
from oogway.language.text import one_line
from oogway.language.wording import kind_of
from oogway.review.revision import remember
from oogway.store import ledger, memories
from oogway.store.database import Connection


def remember_typed(connection: Connection, situation: Situation, text: str) -> Outcome:
    turn = situation.turn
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
        said = turn.span(situation.argument_start, text)
        text = remember(situation.decide(connection), text, kind=kind_of(text), said=said).text
    return Outcome(
        f"I will remember: {replies.quoted(text)}",
        notice=f"Remembered: {one_line(text, 70)}",
        remembered=True,
    )


def unclear_request(message: str) -> Outcome | None:
    """A notice, where a message with no statement may leave the owner thinking that it was kept."""
    notice = "Not kept as a lasting memory. To keep it, type /remember and the words"
    return Outcome("", notice) if memory_requests.seems_to_ask(message) else None


REMEMBER = Command(
    "remember",
    remember_typed,
    "keep something as a lasting memory",
    usage="…",
    section="everyday",
    in_plain_words=memory_requests.statement_in,
    argument_after=memory_requests.after_that,
    takes_free_text=True,
    needs_memory=False,
    import_skips="reply",
    plugin=PluginPolicy(runs_late=True),
)
