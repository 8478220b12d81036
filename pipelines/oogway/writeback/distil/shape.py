"""Takes a short statement apart, so that two can be compared piece by piece."""

import re
from dataclasses import dataclass
from typing import Self

from oogway.domain.terms import content_terms, terms
from oogway.writeback.distil import wording
from oogway.writeback.distil.wording import Certainty, pattern

_CHANGE = pattern(
    r"""\b(?:now|nowadays|these days|any ?more|(?<=no )longer|again|instead|jetzt|inzwischen
    |maintenant|ahora)\b"""
)
_CHANGING = pattern(r"\b(?:moved|switched|changed|left|sold|became|stopped|quit|g[ai]ven? up)\b")
_STOPPED = pattern(r"\b(?:stopped|quit|g[ai]ven? up|used to)\b")
_PAST = pattern(r"\b(?:was|were|had|did|used to|went|ran|got|bought|(?!\w*eed\b)\w{3,}ed)\b")
_STATE = pattern(r"\b(?:is|are|am|born)\b|'(?:m|s|re)\b")
_FUTURE = pattern(r"\b(?:will|going to|plan|planning|want|hope)\b|'ll\b")
_LIKES = pattern(r"\b(?:like|love|enjoy|adore)s?\b")
_DISLIKES = pattern(r"\b(?:(?:dislike|hate|detest|loathe)s?|(?:can't|cannot) stand)\b")
_EMPTY = pattern(
    r"\b(?:an?|the|do|does|am|is|are|really|actually|still|also|just|very|too|currently)\b"
)
_SHORT_FORM = pattern(r"\b(?:(do|does|is|are|was|were|has|have|did)n't|(can)(?:'t|not))\b")
_VERB = r"""(?:is|are|was|were|has|have|had|does|do|did|can|will|now|still|never|no|\w+n't
    |\w+[^s\W]s|\w+ed)"""
# "I", "my sister", "Ivo", "plot 17": all that stands before the verb.
_SUBJECT = pattern(
    rf"\A(?:(?:i|we)\b|(?:(?:my|our|the) )?\S+(?: \S+){{0,2}}?(?= {_VERB}\b(?! (?:is|are)\b)))"
)
_DETERMINERS = {"my", "our", "the"}


@dataclass(frozen=True)
class Shape:
    text: str
    # Its terms in order, without negation and words of change, and with # for each number.
    frame: tuple[str, ...]
    content: frozenset[str]
    subject: frozenset[str]
    numbers: tuple[str, ...]
    names: frozenset[str]
    # "I dislike" and "I stopped" count as negated.
    negated: bool
    certainty: Certainty
    is_past: bool
    is_future: bool
    tells_of_change: bool

    @classmethod
    def of(cls, text: str) -> Self:
        plain = _SHORT_FORM.sub(r"\1\2 not", _DISLIKES.sub("not like", text))
        plain = _STOPPED.sub("not", _LIKES.sub("like", _CHANGE.sub("", plain)))
        bare = _EMPTY.sub("", wording.NEGATION.sub("", plain))
        pieces = [terms(piece) for piece in wording.NUMBER.split(bare)]
        subject = _SUBJECT.match(re.sub(r"(?i)\A(?:actually|now|well),? ", "", text))
        return cls(
            text=text,
            frame=tuple(term for piece in pieces for term in ["#", *piece])[1:],
            content=frozenset(content_terms(wording.NUMBER.sub(" ", bare))),
            subject=frozenset(terms(subject[0]) if subject else ()) - _DETERMINERS,
            numbers=tuple(wording.numbers(text)),
            names=frozenset(wording.names(text)),
            negated=len(wording.NEGATION.findall(plain)) % 2 == 1,
            certainty=wording.certainty(text),
            is_past=bool(_PAST.search(text)) and not _STATE.search(text),
            is_future=bool(_FUTURE.search(text)),
            tells_of_change=bool(_CHANGE.search(text) or _CHANGING.search(text)),
        )
