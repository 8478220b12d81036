"""Negation: whether a text denies something, and which words do the denying.

It knows English with or without apostrophes, and the commonest negators of some other languages.
"""

from oogway.language.wording import pattern

_NEGATOR = pattern(
    r"""\b(?:not(?! only\b)|never(?! ?mind\b)|none|nothing|nobody|nowhere|neither|nor|without|cannot
    |hardly|no(?![,!]|\. ?\d| (?:i|im|ive|we|my|its?|thats?|worries|problem)\b)|\w+n't
    |(?:do|does|did|is|are|was|were|ai|has|have|had|ca|wo|could|would|should|must|need)nt
    |nicht|nichts|nie|niemals|kein(?:e[mnrs]?)?|ohne|pas|jamais|aucune?|sans|nunca|não|non|niet|geen
    |nooit|inte|ikke|не|нет)\b|[不没않없]|ない|ません"""
)


def is_negated(text: str) -> bool:
    """The "no" of "no, I eat meat" answers someone else, and does not count."""
    return _NEGATOR.search(text) is not None


def split_at_negators(text: str) -> list[str]:
    """The text before the first negator, and then the text that follows each."""
    return _NEGATOR.split(text)


def without_negators(text: str) -> str:
    return _NEGATOR.sub(" ", text)
