"""The clauses of a text and their parts, found by punctuation, conjunctions and subjects.

"i live in leeds with two dogs and work nights my son is leo" has two clauses. The first has three
parts, of which only the first can stand alone.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from oogway.language.negation import is_negated
from oogway.language.phrases import ERASED
from oogway.language.questions import question_starts_at
from oogway.language.sentences import sentences
from oogway.language.terms import UNSPACED, content_terms, terms

_LETTERS = rf"(?:[^\W{UNSPACED}]|[\u0300-\u036f\u0900-\u0dff])+"
_WORD = re.compile(
    rf"""{re.escape(ERASED)} | [{UNSPACED}]
    | (?:(?<!\w)[-−$€£](?=\d))?{_LETTERS}(?:(?:[-'’.@/]|(?<=\d)[,:](?=\d)){_LETTERS})*[+\#%]*""",
    re.VERBOSE,
)
_PAUSE = re.compile(r"[,;:—–，；、]|\s-\s|\.\.|…")
_CONJUNCTIONS = frozenset(["and", "but", "or"])
# These join two clauses only where a subject follows.
CONNECTIVES = _CONJUNCTIONS | {"so", "also", "then", "plus", "oh", "anyway", "btw"}
# What follows one of these belongs to the clause before it.
SUBORDINATORS = frozenset(
    ["because", "cos", "when", "whenever", "while", "if", "unless", "until", "since", "although"]
)
FIRST_PERSONS = frozenset(["i", "im", "ive", "id", "we", "weve"])
THIRD_PERSONS = frozenset(["he", "hes", "she", "shes", "it", "its", "they", "theyre"])
_OBJECTS = frozenset(["it", "him", "them", "me", "us"])
_OWNERS = frozenset(["my", "our", "your", "his", "her", "their", "the"])
_VERBS = frozenset(["is", "are", "was", "were", "has", "have"])
_LONGEST_SUBJECT = 3
# "i think" is no clause, and "i have asthma" is one.
_SHORTEST_CLAUSE = 3


@dataclass(frozen=True)
class Word:
    """A word of a text, with its place."""

    text: str
    start: int
    # In lower case and without an apostrophe, and then stemmed.
    plain: str
    key: str
    is_content: bool

    @property
    def end(self) -> int:
        return self.start + len(self.text)


Words = Sequence[Word]


@dataclass(frozen=True)
class ClausePart:
    """A stretch of a clause that may hold a fact of its own, such as "with two dogs".

    Its span takes in the marks with which its sentence opens or closes.
    """

    words: tuple[Word, ...]
    start: int
    end: int
    # A mark or a conjunction separates it from the one before.
    is_joined: bool
    opens_clause: bool


@dataclass(frozen=True)
class Clause:
    """A part that can stand alone, together with the parts that depend on it."""

    parts: tuple[ClausePart, ...]
    text: str

    @property
    def start(self) -> int:
        return self.parts[0].start

    @property
    def end(self) -> int:
        return self.parts[-1].end


def words_of(text: str, offset: int = 0) -> list[Word]:
    return [Word(m[0], offset + m.start(), *_read(m[0])) for m in _WORD.finditer(text)]


def content(words: Words) -> list[Word]:
    return [word for word in words if word.is_content]


def keys(words: Words) -> list[str]:
    return [word.key for word in words]


def verbs_in(words: Words) -> int:
    """Counts the forms of "to be" and "to have", the only verbs known without a dictionary."""
    return sum(word.plain in _VERBS for word in words)


def is_sentence(words: Words) -> bool:
    """Whether the words have a subject of their own."""
    return len(words) > 1 and (_opens(words, 0) or _verb_after(words, 0, any_verb=False))


@lru_cache(maxsize=512)
def clauses_of(text: str) -> tuple[Clause, ...]:
    groups: list[list[ClausePart]] = []
    for start, sentence in sentences(text):
        for part in _parts(text, words_of(sentence, start), start, start + len(sentence)):
            if part.opens_clause or not groups:
                groups.append([])
            groups[-1].append(part)
    return tuple(Clause(tuple(parts), text[parts[0].start : parts[-1].end]) for parts in groups)


def parts_of(text: str) -> list[ClausePart]:
    return [part for clause in clauses_of(text) for part in clause.parts]


def pieces_of(text: str) -> list[str]:
    """The text, its clauses and their parts."""
    spans: list[Clause | ClausePart] = [*clauses_of(text), *parts_of(text)]
    return list(dict.fromkeys([text, *(text[span.start : span.end] for span in spans)]))


@lru_cache(maxsize=8192)
def _read(word: str) -> tuple[str, str, bool]:
    plain = re.sub("['’]", "", word.casefold())
    is_grammar = plain in FIRST_PERSONS | THIRD_PERSONS | SUBORDINATORS or is_negated(word)
    # A sign changes a number.
    key = ("-" if word[0] in "-−" else "") + " ".join(terms(plain))
    return plain, key, not is_grammar and bool(content_terms(word))


def _parts(text: str, words: Words, start: int, end: int) -> list[ClausePart]:
    found: list[ClausePart] = []
    for part in _pieces(text, words):
        if len(found) == 1 and part.opens_clause and not _is_whole(found[0].words):
            lead = found[0]
            is_aside = len(content(lead.words)) <= 1 and not is_sentence(lead.words)
            if is_aside and _PAUSE.search(text, lead.end, part.start):
                # "As you know," and "In 2009," belong to what follows.
                whole = tuple(word for word in words if word.start < part.end)
                found[0] = replace(lead, words=whole, end=part.end, opens_clause=True)
                continue
        is_sure = not found or _is_whole(found[-1].words) or is_sentence(found[-1].words)
        if not part.is_joined:
            is_sure = _is_whole(found[-1].words) and _is_whole(part.words)
        elif len(found) > 1:
            is_sure = True
        found.append(replace(part, opens_clause=part.opens_clause and is_sure))
    if found:
        found[0] = replace(found[0], start=start)
        found[-1] = replace(found[-1], end=end)
    return found


def _pieces(text: str, words: Words) -> Iterator[ClausePart]:
    first, is_joined = 0, True
    opens = bool(words) and words[0].plain not in THIRD_PERSONS
    for at in range(1, len(words)):
        if at <= first:
            continue
        after = at
        while after < len(words) - 1 and words[after].plain in CONNECTIVES:
            after += 1
        is_marked = bool(_PAUSE.search(text, words[at - 1].end, words[after].start)) or any(
            word.plain in _CONJUNCTIONS for word in words[at:after]
        )
        if is_marked:
            next_opens = is_sentence(words[after : after + _LONGEST_SUBJECT + 3])
            next_opens = next_opens or question_starts_at(text, words[after].start)
        elif not (words[at - 1].is_content or words[at - 1].plain in _OBJECTS):
            # "one of my sons is" goes on, and "i gave up my knee is bad" may not.
            if not (is_sentence(words[first:at]) and _opens_with_mine(words, at, words[first:at])):
                continue
            next_opens, after = False, at
        elif _opens(
            words, after, any_verb=after > at or _is_next(words, first, at)
        ) or question_starts_at(text, words[after].start):
            next_opens = True
        elif _may_open(words, after, words[first:at]):
            next_opens = False
        else:
            continue
        yield ClausePart(
            tuple(words[first:at]), words[first].start, words[at - 1].end, is_joined, opens
        )
        first, is_joined = after, is_marked or after > at
        opens = next_opens and words[after].plain not in THIRD_PERSONS
    if words:
        yield ClausePart(tuple(words[first:]), words[first].start, words[-1].end, is_joined, opens)


def _opens(words: Words, at: int, *, any_verb: bool = True) -> bool:
    if words[at].plain in FIRST_PERSONS:
        return at + 1 < len(words)
    return words[at].plain in _OWNERS and _verb_after(words, at + 1, any_verb=any_verb)


def _is_next(words: Words, first: int, at: int) -> bool:
    """Whether a parallel subject starts here, as "my mum" does after "my sister is a doctor"."""
    return words[at].plain == words[first].plain and bool(verbs_in(words[first:at]))


def _opens_with_mine(words: Words, at: int, before: Words) -> bool:
    is_mine = words[at].plain in ("my", "our") and _opens(words, at, any_verb=False)
    return is_mine and _is_whole(before)


def _verb_after(words: Words, at: int, *, any_verb: bool) -> bool:
    """Whether a subject of a few words starts here, with a verb and something more after it."""
    for place in range(at + 1, min(at + _LONGEST_SUBJECT + 1, len(words) - 1)):
        if not words[place - 1].is_content:
            return False
        if words[place].plain in _VERBS or (any_verb and words[place].plain.endswith("s")):
            return True
    return False


def _may_open(words: Words, at: int, before: Words) -> bool:
    """Whether another fact may start here, although the same one may as well go on."""
    plain, following = words[at].plain, words[at + 1 : at + _LONGEST_SUBJECT]
    if plain == "with" or (plain in THIRD_PERSONS and content(following)):
        return bool(following)
    if words[at].is_content:
        return len(following) > 1 and bool(verbs_in(following[:1]) and verbs_in(before))
    if plain in ("my", "our"):
        return _is_whole(before) and len(content(following)) > 1
    # Such as "because i".
    for place in range(at, min(at + _LONGEST_SUBJECT, len(words) - 1)):
        if words[place].is_content or words[place].plain in {"that", *_OBJECTS}:
            break
        if words[place + 1].plain in FIRST_PERSONS:
            return True
    return False


def _is_whole(words: Words) -> bool:
    is_contracted = words[0].plain in FIRST_PERSONS - {"i", "we"}
    return bool(content(words)) and len(words) + is_contracted >= _SHORTEST_CLAUSE
