"""Holds a model's words against the notes that they are said to come from."""

from collections.abc import Iterable, Sequence

from oogway.growth.curiosity.thinking import signs
from oogway.growth.curiosity.thinking.material import Earlier, Note
from oogway.language.secrets import redact
from oogway.language.similarity import alike
from oogway.language.terms import terms
from oogway.language.text import one_line
from oogway.language.wording import names_in, numbers

_LONGEST = 240
_ENDINGS = (".", "?", "!", "。", "？")
# With these alone, two notes are only set side by side.
_GLUE = frozenset(terms("i my me we our you your and also a an the is are am have has that"))
# Two ideas with this share of their words in common are one.
_SAME_IDEA = 0.6


def sentence(text: str, notes: Sequence[Note]) -> str | None:
    """The text on one line, if it is whole and brings in no name, number or secret of its own."""
    text, said = one_line(text, _LONGEST), " ".join(note.text for note in notes)
    is_faithful = (
        set(terms(" ".join(names_in(text)))) <= set(terms(said)) | _GLUE
        and set(numbers(text)) <= {*numbers(said), "1", "2"}
        and redact(text).text == text
    )
    return text if text.endswith(_ENDINGS) and is_faithful else None


def joins(idea: str, one: Note, other: Note) -> bool:
    """It takes something from each that the other lacks, is mostly theirs, and adds a thought."""
    words, theirs = signs.weighty(idea), one.words | other.words
    takes_from_each = words & (one.words - other.words) and words & (other.words - one.words)
    added = set(terms(idea)) - set(terms(f"{one.text} {other.text}")) - _GLUE
    return bool(takes_from_each and added) and 2 * len(words & theirs) >= len(words)


def is_about(remark: str, idea: str, notes: Sequence[Note]) -> bool:
    """As opposed to an example's words, or the idea or a note over again."""
    known = [idea, *(note.text for note in notes)]
    is_on_topic = signs.weighty(remark) & signs.weighty(" ".join(known))
    return bool(is_on_topic) and all(signs.overlap(remark, text) < _SAME_IDEA for text in known)


def were_cited(notes: Sequence[Note], earlier: Iterable[Earlier]) -> bool:
    """Together, in these or nearly these words, whatever became of that proposal."""
    return any(
        all(any(is_one(note.text, source.text) for source in old.sources) for note in notes)
        for old in earlier
    )


def repeats(text: str, earlier: Iterable[Earlier]) -> bool:
    ideas = (old.proposal.text for old in earlier if old.proposal.is_wondered)
    return any(is_one(text, idea) for idea in ideas)


def novelty(text: str, known: Iterable[str]) -> float:
    return round(1 - max((signs.overlap(text, other) for other in known), default=0), 2)


def is_one(one: str, other: str) -> bool:
    is_near = signs.overlap(one, other) >= _SAME_IDEA and set(numbers(one)) == set(numbers(other))
    return is_near or alike(one, other)
