"""`/remember` and `/forget`: make a lasting memory of the owner's words, or retire one fact."""

import re
from dataclasses import replace

from oogway.chat.commands import options, replies
from oogway.chat.commands.command import Command, Outcome, PluginPolicy, Situation, always, declined
from oogway.chat.commands.options import MOST_ASKED, Option
from oogway.domain.memory import Memory
from oogway.language import memory_requests, omissions
from oogway.language.acts import only_asks
from oogway.language.alignment import Wordings
from oogway.language.phrases import holds
from oogway.language.similarity import alike, subject
from oogway.language.statements import kind_of
from oogway.language.text import one_line
from oogway.review import revision, targets
from oogway.review.revision import Target, remember
from oogway.store import ledger, memories
from oogway.store.database import Connection

_MOST_STAYING = 3
_EXCEPT = re.compile(
    r"""(?P<which>\#?\d+|["“].+["”])\s+except\s+(?P<rest>["“].+["”]|[^"“]+)""",
    re.VERBOSE | re.DOTALL,
)
_IN_A_MEMORY = re.compile(r"#?(?P<number>\d+)[\s,:]+(?P<words>.+)", re.DOTALL)
_ALL = re.compile(r"(?:all|everything)(?: i (?:said|told you))? about\s+", re.IGNORECASE)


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


def forget_typed(connection: Connection, situation: Situation, argument: str) -> Outcome:
    return forget(connection, situation, *options.with_reason(argument))


def forget(connection: Connection, situation: Situation, words: str, reason: str) -> Outcome:
    if not words:
        return declined(f"Say which, by number or by its words: {situation.typed('forget #12')}.")
    owner, rest = situation.owner, None
    if kept := _EXCEPT.fullmatch(words):
        words, rest = re.sub(r"\A(?=\d)", "#", kept["which"]), options.unquoted(kept["rest"])
    every = _ALL.match(words)
    words = options.name_in(words[every.end() if every else 0 :])
    found, words = _found(connection, owner, words)

    def remains(target: Target) -> Wordings:
        if rest is not None or words.startswith("#") or alike(target.text, words):
            return Wordings([rest or ""], is_sure=True)
        return omissions.without(target.text, targets.naming(target.text, words), every=bool(every))

    sure = [(t, left) for t in found.fitting if (left := remains(t).sure) is not None]
    if sure and (every or len(found.fitting) == 1):
        return _retire(connection, situation, sure, words, reason)
    asked = found.fitting or found.near
    choices = [
        _option(target, left, reason)
        for target in asked[:MOST_ASKED]
        for left in remains(target).texts[: MOST_ASKED if len(asked) == 1 else 1]
    ]
    question = "How much of it should go?" if len(found.fitting) == 1 else None
    outcome = options.choose(situation, found, choices, question)
    if question and situation.process == "chat":
        hint = ' To keep other words of it, put them after `except`, as in `/forget #7 except "…"`.'
    elif len(found.fitting) > 1 and not (every or words.isdecimal()):
        hint = f" For every one, use {situation.typed('forget all about …')}."
    else:
        hint = ""
    return replace(outcome, reply=outcome.reply + hint)


def _found(connection: Connection, owner: str, words: str) -> tuple[targets.Matches, str]:
    """What the words name, and those of them that name the fact. "3 my boss" is in memory 3."""
    within = _IN_A_MEMORY.fullmatch(words)
    memory = targets.numbered(connection, owner, within["number"]) if within else None
    if within and memory:
        fact = targets.naming(memory.text, options.name_in(within["words"]))
        # In "12 volts", the number is one of the memory's own words.
        is_a_name = words.startswith("#") or within["number"] not in subject(memory.text)
        if is_a_name and frozenset() < subject(fact) <= subject(memory.text):
            return targets.Matches([memory], []), fact
    return options.without_questions(targets.named(connection, owner, words)), words


def _option(target: Target, rest: str, reason: str) -> Option:
    argument = options.name_of(target) + (f' except "{rest}"' if rest else "")
    return Option(
        target,
        f"keep {replies.quoted(rest)}" if rest else "forget all of it",
        f"forget {argument}{options.because(reason)}",
        ("forget", argument, *options.reason_option(reason)),
    )


def _retire(
    connection: Connection,
    situation: Situation,
    chosen: list[tuple[Target, str]],
    words: str,
    reason: str,
) -> Outcome:
    decision, retired = situation.decide(connection), []
    for target, rest in chosen:
        retired += revision.narrow(decision, target, rest, reason)
    changed = {e.subject_id for e in ledger.of_decision(connection, situation.owner, decision.id)}
    about = words if subject(words) and not words.startswith("#") else retired[0].text
    staying = [
        t
        for t in targets.touching(connection, situation.owner, about)
        if not (t.id in changed if isinstance(t, Memory) else only_asks(t.text))
    ]
    notes = [
        note for target, _ in chosen if (note := options.rest_of(connection, situation, target))
    ]
    shown = [*notes, *(rest for _, rest in chosen)]
    if untold := [t for t in staying if not any(holds(text, t.text) for text in shown)]:
        listed = [f"- {replies.target_line(t, situation.zone)}" for t in untold[:_MOST_STAYING]]
        more = len(untold) - len(listed)
        notes += ["Still in recall:\n\n" + "\n".join(listed + [f"- and {more} more"] * bool(more))]
    offers = [
        _option(t, omissions.without(t.text, about).texts[0], "").offer
        for t in staying[:_MOST_STAYING]
        if targets.share(t.text, about) == 1
    ]
    is_told = any(rest for _, rest in chosen)
    notes = list(dict.fromkeys(notes)) or ([] if is_told else ["Everything else stays."])
    return replies.done(decision, situation, *offers, notes=notes)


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
FORGET = Command(
    "forget",
    forget_typed,
    "take one fact out of recall; its history stays",
    usage="…",
    section="everyday",
    decides=always,
    # A bare number stores no words, so a private chat may send it.
    saves_words=lambda argument: not re.fullmatch(r"#\d+", argument),
)
