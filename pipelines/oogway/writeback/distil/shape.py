"""Takes a short statement apart, so that two can be compared piece by piece."""

from dataclasses import dataclass
from typing import Self
from unicodedata import category

from oogway.domain.patterns import NUMBER, numbers, pattern
from oogway.domain.terms import content_terms, terms
from oogway.writeback.distil import wording
from oogway.writeback.distil.wording import Certainty

_CHANGE = pattern(
    r"""\b(?:now|nowadays|these days|any ?more|(?<=no )longer|again|instead|jetzt|inzwischen
    |maintenant|ahora|mehr(?=\W*\Z))\b"""
)
_CHANGING = pattern(
    r"\b(?:moved|switched|changed|left|sold|became|stopped|quit|g[ai]ven? up|used to)\b"
)
# "It runs on 24 volts, not 12" repeats the old value only to deny it.
_OLD_VALUE = pattern(r", not \d\S*(?: \w+)?\W*\Z")
_STOPPED = pattern(r"(?:\b(?:have|has) )?\b(?:stopped|quit|g[ai]ven? up|used to)\b")
_PAST = pattern(
    r"""\b(?:was|were|had|did|went|ran|swam|rode|drove|took|made|saw|met|won|ate|paid|spent|bought
    |sold|kept|taught|grew|built|wrote|(?!\w*eed\b)\w{3,}ed)\b"""
)
_STATE = pattern(r"\b(?:is|are|am|born)\b|'(?:m|s|re)\b")
_FUTURE = pattern(r"\b(?:will|won't|going to|plan|planning|want|hope)\b|'ll\b")
_LIKES = pattern(r"\b(?:like|love|enjoy|adore)s?\b")
_DISLIKES = pattern(r"\b(?:(?:dislike|hate|detest|loathe)s?|(?:can't|cannot) stand)\b")
_HAS = pattern(r"\b(?:has|(?<!my )(?<!our )owns?)\b")
_SHORT_FORM = pattern(r"\b(?:(do|does|is|are|was|were|has|have|did)n't|(can)(?:'t|not))\b")
_EMPTY = pattern(
    r"""\b(?:(?-i:a)|an|the|my|our|do|does|am|is|are|really|actually|still|also|just|very|too
    |currently)\b"""
)
_VERB = r"""(?:is|are|was|were|has|have|had|does|do|did|can|will|now|still|never|no|\w+n't
    |\w+[^s\W]s|\w+ed)"""
# "I", "my sister", "Ivo", "plot 17": all that stands before the verb.
_SUBJECT = pattern(
    rf"""\A(?:(?:actually|now|well),? )?+(?:(?:my|our|the) )?+
    (?!(?:it|he|she|they|that|this)\b)
    ((?:i|we)\b|\S+(?: \S+){{0,2}}?(?= {_VERB}\b(?! (?:is|are)\b)))"""
)
# Words that differ between two ways of saying one thing.
_LIGHT = frozenset(terms("keep look work earn living job name call use go thing person fan"))


@dataclass(frozen=True)
class Shape:
    text: str
    # Its terms in order, without negation and words of change, and with # for each number.
    frame: tuple[str, ...]
    # The terms that carry its meaning, in order.
    substance: tuple[str, ...]
    subject: frozenset[str]
    numbers: tuple[str, ...]
    # "I dislike" and "I stopped" count as negated.
    negated: bool
    # What each negation bears on, and signs such as $ or %: what terms leave out.
    marks: tuple[str, ...]
    certainty: Certainty
    is_past: bool
    is_future: bool
    tells_of_change: bool

    @classmethod
    def of(cls, text: str) -> Self:
        text = _OLD_VALUE.sub("", text)
        plain = _SHORT_FORM.sub(r"\1\2 not", _DISLIKES.sub("not like", text))
        plain = _STOPPED.sub("not", _LIKES.sub("like", _CHANGE.sub("", plain)))
        bare = _EMPTY.sub("", _HAS.sub("have", wording.NEGATION.sub("", plain)))
        pieces = [terms(piece) for piece in NUMBER.split(bare)]
        content = content_terms(NUMBER.sub(" ", bare))
        denied = (t for rest in wording.NEGATION.split(plain)[1:] for t in content_terms(rest)[:1])
        subject = _SUBJECT.match(text)
        return cls(
            text=text,
            frame=tuple(term for piece in pieces for term in ["#", *piece])[1:],
            substance=tuple(term for term in content if term not in _LIGHT),
            subject=frozenset(terms(subject[1]) if subject else ()),
            numbers=tuple(numbers(text)),
            negated=len(wording.NEGATION.findall(plain)) % 2 == 1,
            marks=(*denied, *(sign for sign in text if category(sign)[0] == "S" or sign == "%")),
            certainty=wording.certainty(text),
            is_past=bool(_PAST.search(text)) and not _STATE.search(text),
            is_future=bool(_FUTURE.search(text)),
            tells_of_change=bool(_CHANGE.search(text) or _CHANGING.search(text)),
        )

    @property
    def is_about_the_owner(self) -> bool:
        return bool(self.subject & {"i", "we"})

    @property
    def predicate(self) -> set[str]:
        return set(self.substance) - self.subject
