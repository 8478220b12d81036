"""Negation: whether a text denies something, with which words, and how far the denial reaches.

It knows English with or without apostrophes, and the commonest negators of some other languages.
"""

from oogway.language.sentences import sentences
from oogway.language.wording import pattern

_NEGATOR = pattern(
    r"""\b(?:not(?! only\b)|never(?! ?mind\b)|none|nothing|nobody|nowhere|neither|nor|without|cannot
    |hardly|no(?![,!]|\. ?\d| (?:i|im|ive|we|my|its?|thats?)\b)|\w+n't
    |(?:do|does|did|is|are|was|were|ai|has|have|had|ca|wo|could|would|should|must|need)nt
    |nicht|nichts|nie|niemals|kein(?:e[mnrs]?)?|ohne|pas|jamais|aucune?|sans|nunca|não|non|niet|geen
    |nooit|inte|ikke|не|нет)\b|[不没않없]|ない|ません"""
)
_CONTRAST = pattern(r";|\bbut\b|,(?= not\b)")


def is_negated(text: str) -> bool:
    """Whether it has a negator. The "no" of "no, I eat meat" is an answer, and does not count."""
    return _NEGATOR.search(text) is not None


def split_at_negators(text: str) -> list[str]:
    """The text before the first negator, and then the text that follows each."""
    return _NEGATOR.split(text)


def without_negators(text: str) -> str:
    return _NEGATOR.sub(" ", text)


def denial_scopes(text: str) -> list[str]:
    """The sentences, cut at each contrast, as in "It is Sydney, not Canberra"."""
    return [scope for sentence in sentences(text) for scope in _CONTRAST.split(sentence.text)]
