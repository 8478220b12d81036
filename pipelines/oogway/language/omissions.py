"""Omissions: what is left of a text when one of its facts is taken out."""

import re
from difflib import SequenceMatcher
from itertools import pairwise

from oogway.language.alignment import Wordings, runs
from oogway.language.clauses import (
    CONNECTIVES,
    FIRST_PERSONS,
    SUBORDINATORS,
    THIRD_PERSONS,
    Clause,
    ClausePart,
    Word,
    Words,
    clauses_of,
    content,
    is_sentence,
    keys,
    parts_of,
    verbs_in,
    words_of,
)
from oogway.language.phrases import Span
from oogway.language.similarity import subject
from oogway.language.wording import NUMBER

# A part that says more than this besides what was named may be several facts, run together.
_MOST_TERMS_OF_A_FACT = 6
_LONGEST_VALUE = 4
# Between two other values, as in "at the library teaches piano on fridays".
_LONGEST_INNER_VALUE = 2
# Besides these, forgetting all of it is always a choice.
_MOST_RESTS = 4
_CONNECTIVE = rf"[\s,;:—–，；、-]|\b(?:{'|'.join(sorted(CONNECTIVES))})\b"
_CLOSING_CONNECTIVE = re.compile(rf"(?:{_CONNECTIVE}){{0,12}}\Z", re.IGNORECASE)
_OPENING_CONNECTIVE = re.compile(rf"(?:{_CONNECTIVE}|[.!?。！？])*", re.IGNORECASE)


def without(text: str, named: str, *, every: bool = False) -> Wordings:
    """How the text may read without the fact that is named.

    An empty wording means that all of it goes. With `every`, several facts may be meant.
    """
    wanted, parts = subject(named), parts_of(text)
    having = [part for part in parts if wanted and wanted <= _terms(part.words)]
    targets = having or _covering(parts, wanted)
    if not targets:
        return Wordings([""], is_sure=True)
    clauses = [clause for clause in clauses_of(text) if set(clause.parts) & set(targets)]
    is_in_one_part, targets = len(targets) == 1, _with_subordinates(parts, targets)
    rest = _less(text, [part.words for part in targets])
    if len(having) > 1 and not every:
        return Wordings.one_of([rest, *(_less(text, [part.words]) for part in having), ""])
    if all(_comes_away(clause, targets, wanted) for clause in clauses):
        return Wordings([rest], is_sure=True)
    whole = _less(text, [part.words for clause in clauses for part in clause.parts])
    narrow = _narrow(text, clauses[0], targets[0], wanted) if is_in_one_part else []
    kept = [part for part in clauses[0].parts if part not in targets]
    can_stand = kept and (kept[0].opens_clause or _has_subject(kept[0]))
    # What follows with no connective is most likely the same story.
    is_one_story = not any(part.is_joined or part.words[0].plain == "with" for part in kept)
    likely = [rest] if can_stand else [whole] if is_one_story and kept else []
    # In another language, a clause after a comma is not known for one.
    may_stand = kept and kept[0].is_joined and len(content(kept[0].words)) > 2
    others = [*likely, *narrow, *([rest] if may_stand else []), whole]
    if any(_may_say_more(part, wanted) for part in targets):
        # The part may hold other facts, so what keeps them goes before what takes it whole.
        apart, closely = (
            _within_a_run_on(text, clauses[0], wanted) if len(clauses) == 1 else ([], [])
        )
        others = [*apart, *narrow, *closely, *others]
    return Wordings.one_of([*[*filter(None, dict.fromkeys(others))][:_MOST_RESTS], ""])


def left_out(text: str, rest: str) -> list[Span] | None:
    """Where the words stand that `rest` lacks. None if it is not the text less some words."""
    old, openings = words_of(text), {part.words[0] for part in parts_of(text)}
    steps = SequenceMatcher(None, keys(old), keys(words_of(rest)), autojunk=False).get_opcodes()
    spans = []
    for step, first, last, _, _ in steps:
        if step not in ("equal", "delete"):
            return None
        # Of "my a, my b, my c", it is "my b" that went, and not "b, my".
        while first and old[first:last] and old[first] not in openings:
            if old[first - 1].key != old[last - 1].key:
                break
            first, last = first - 1, last - 1
        gone = [word for word in old[first:last] if word.plain not in CONNECTIVES]
        if step == "delete" and gone:
            spans.append((gone[0].start, gone[-1].end))
    return spans


def is_verbatim(text: str, gone: list[Span]) -> bool:
    """Whether the rest reads as it was said: no clause lost its opening or its middle."""
    for clause in clauses_of(text):
        words = [word for part in clause.parts for word in part.words]
        lost = [any(start <= word.start < end for start, end in gone) for word in words]
        if lost != sorted(lost):
            return False
    return True


def _has_subject(part: ClausePart) -> bool:
    return is_sentence(part.words) or part.words[0].plain in {*THIRD_PERSONS, "my", "our"}


def _terms(words: Words) -> frozenset[str]:
    return subject(" ".join(word.text for word in words))


def _covering(parts: list[ClausePart], wanted: frozenset[str]) -> list[ClausePart]:
    """The parts that have some of the terms, but for those that add none to a better one."""
    found, missing = [], set(wanted)
    for part in sorted(parts, key=lambda part: -len(wanted & _terms(part.words))):
        if missing & _terms(part.words):
            missing -= _terms(part.words)
            found.append(part)
    return sorted(found, key=lambda part: part.start)


def _with_subordinates(parts: list[ClausePart], targets: list[ClausePart]) -> list[ClausePart]:
    """The targets, together with any reason or condition that explains one of them."""
    found: list[ClausePart] = []
    for place, part in enumerate(parts):
        is_subordinate = not part.opens_clause and part.words[0].plain in SUBORDINATORS
        if part in targets or (is_subordinate and found[-1:] == [parts[place - 1]]):
            found.append(part)
    return found


def _comes_away(clause: Clause, targets: list[ClausePart], wanted: frozenset[str]) -> bool:
    """Whether the targets are one fact, on which nothing that stays depends."""
    gone = [part for part in clause.parts if part in targets]
    if any(_may_say_more(part, wanted) for part in gone):
        return False
    if len(gone) == len(clause.parts):
        return True
    following = [part for part in clause.parts if part.start > gone[0].start and part not in gone]
    is_leant_on = any(not p.is_joined or p.words[0].plain in THIRD_PERSONS for p in following[:1])
    has_head = clause.parts[0] not in gone and len(clause.parts[0].words) > 2
    return has_head and gone[0].is_joined and not is_leant_on


def _may_say_more(part: ClausePart, wanted: frozenset[str]) -> bool:
    """Whether the part may hold another fact besides the one that is named.

    It may if it has a second verb, runs on, or only adds the name: "i work at asda in leeds".
    """
    besides, values = _terms(part.words) - wanted, runs(part.words)
    if len(besides) < 2:
        return False
    verbs = verbs_in([word for before, word in pairwise(part.words) if before.is_content])
    runs_on = len(besides) > _MOST_TERMS_OF_A_FACT or max(map(len, values)) > _LONGEST_VALUE
    runs_on |= any(len(value) > _LONGEST_INNER_VALUE for value in values[1:-1])
    runs_on |= any(_may_break(part.words, at) for at in range(2, len(part.words) - 2))
    is_an_addition = wanted & _terms(part.words) and not any(_terms(v) & wanted for v in values[:2])
    is_a_list = part.opens_clause and not is_sentence(part.words)
    return verbs > 1 or runs_on or (len(values) > 2 and bool(is_an_addition or is_a_list))


def _within_a_run_on(
    text: str, clause: Clause, wanted: frozenset[str]
) -> tuple[list[str], list[str]]:
    """Wordings without the stretch between two likely breaks, and wordings that cut less."""
    words = [word for part in clause.parts for word in part.words]
    named = [at for at, word in enumerate(words) if subject(word.text) & wanted]
    if not named:
        return [], []
    first, last = named[0], named[-1] + 1
    joined = {part.words[0] for part in clause.parts if part.is_joined}
    breaks = [at for at, word in enumerate(words) if word in joined or _may_break(words, at)]
    start = max((at for at in breaks if at <= first), default=0)
    end = min((at for at in breaks if at >= last), default=len(words))
    lead = max(start, _lead(words, first))
    closely = [_cut(text, words[lead:last])]
    # What stays of the stretch must be enough to say something.
    if len(content(words[last:end])) > 2 and not _is_small(words[last]):
        closely.append(_cut(text, words[start:last]))
    if len(content(words[start:lead])) > 2:
        closely.append(_cut(text, words[lead:end]))
    is_parted = any(words[at] not in joined for at in (start, end) if 0 < at < len(words))
    return [_cut(text, words[start:end])] * is_parted, closely


def _may_break(words: Words, at: int) -> bool:
    """Whether another fact may start here, as "the van needs …" after "… for speeding"."""
    word = words[at]
    is_a_subject = not word.is_content and is_sentence(words[at:])
    return word.plain in CONNECTIVES or (words[at - 1].is_content and is_a_subject)


def _lead(words: Words, first: int) -> int:
    """Where the phrase of a word starts, as "for a new" before "clutch"."""
    lead = first
    if lead > 2 and words[lead - 1].is_content and _is_small(words[lead - 2]):
        lead -= 1
    while lead > 1 and _is_small(words[lead - 1]):
        lead -= 1
    return lead


def _is_small(word: Word) -> bool:
    return not (word.is_content or verbs_in([word]) or word.plain in FIRST_PERSONS)


def _narrow(text: str, clause: Clause, target: ClausePart, wanted: frozenset[str]) -> list[str]:
    """Wordings without the named value alone, or with the next part moved into its place."""
    words = target.words
    named = [word for word in content(words) if subject(word.text) & wanted]
    if not named:
        return []
    first = words.index(named[0])
    lead = _lead(words, first)
    alone = words[lead : words.index(named[-1]) + 1]
    found = [_cut(text, alone)] if lead and words[lead - 1].is_content else []
    following = [part for part in clause.parts if part.start > target.start and part.is_joined]
    if not following or _has_subject(following[0]):
        return found
    opening, moved_up = following[0].words[0], text[following[0].start :]
    has_its_own_lead = not opening.is_content or NUMBER.fullmatch(opening.text)
    listed = text[: words[lead if has_its_own_lead else first].start] + moved_up
    # "statins for cholesterol" goes on a list, where "work nights" has a verb of its own.
    second = keys(following[0].words[1:2])
    is_parallel = lead == first and second == keys(words[words.index(named[-1]) + 1 :][:1])
    if has_its_own_lead or is_parallel or not second:
        return [listed, *(found if has_its_own_lead else [])]
    # "hens at target" has no verb, if it follows "i keep bees at the allotment".
    has_speaker = (
        len(words) > 1 and words[0].plain in FIRST_PERSONS and second[0] not in keys(words[3:])
    )
    return [*found, text[: words[1].start] + moved_up] if has_speaker else found


def _less(text: str, gone: list[tuple[Word, ...]]) -> str:
    for words in reversed(gone):
        text = _cut(text, words)
    return text if words_of(text) else ""


def _cut(text: str, words: Words) -> str:
    """Removes the words with the connective before them, or after them at a sentence's start."""
    before, after = text[: words[0].start], text[words[-1].end :]
    kept = _CLOSING_CONNECTIVE.sub("", before, count=1)
    if not words_of(kept) or kept.endswith((".", "!", "?", "。")):
        rest = _OPENING_CONNECTIVE.sub("", after, count=1)
        return f"{kept if words_of(kept) else ''} {rest}".strip()
    return kept + after
