"""What dictionaries with frequencies tell of a word: whether it is one, and of what sort."""

import re
import unicodedata
from functools import cache

from spellchecker import SpellChecker

from oogway.domain.redaction.languages import ENGLISH, Language

# Beyond these, a dictionary has only inflections and compounds, which would cost memory.
_WORDS_KEPT = 170_000
# The commonest words hold a sentence together, and are hardly ever a password.
_GRAMMAR = 300
# What a person would type or mistype.
_EVERYDAY = 30_000
_LONGEST_WORD = 40
_MARKS = re.compile("['’\u0300-\u036f]")
# The dictionary is from film subtitles, where nobody types.
_TYPED = {"lol", "btw", "ok", "okay", "haha", "pls", "thx", "tho", "fyi", "ta", "cos", "yeah"}
_PREFIX = re.compile("^(?:auto|non|un|re|pre|mis|over|de)-?")


def rank(word: str, language: Language = ENGLISH) -> int | None:
    """The commonest word has 0, and one that the language lacks has None."""
    return _ranks(language.code).get(_bare(word)) if language.code else None


def is_among(commonest: int, word: str, language: Language = ENGLISH) -> bool:
    place = rank(word, language)
    return place is not None and place < commonest


def is_grammar(word: str, language: Language = ENGLISH) -> bool:
    return word.lower() in _TYPED or is_among(_GRAMMAR, word, language)


def describes(word: str, language: Language = ENGLISH) -> bool:
    """Whether it is an adjective, a participle or an adverb, as "weak", "stored" and "badly"."""
    word = word.lower()
    has_ending = bool(re.search(f"(?:{language.describing})$", word))
    if rank(word, language) is None:
        # As "autofilled" and "hardcoded", but not "ilovefishing" or "gonefishing".
        count = pieces(_PREFIX.sub("", word), language) if has_ending else None
        return has_ending and (count or 0) <= (1 if word.endswith("ing") else 2)
    stems = {word, re.sub("y$", "i", word), re.sub("(?:le|er|est)$", "", word)}
    forms = [stem + ending for stem in stems for ending in language.after_adjective]
    return has_ending or any(rank(form, language) is not None for form in forms)


def is_verb(word: str) -> bool:
    return is_among(_EVERYDAY, f"{word.removesuffix('e')}ed")


def pieces(word: str, language: Language = ENGLISH) -> int | None:
    """The fewest everyday words that were run together to make this one, if it was made so."""
    if not language.code or len(word) > _LONGEST_WORD:
        return None
    word, ranks = _bare(word), _ranks(language.code)
    fewest = {0: 0}
    for end in range(1, len(word) + 1):
        ways = [
            count + 1
            for start, count in fewest.items()
            if ranks.get(word[start:end], _EVERYDAY) < (_EVERYDAY if end - start > 2 else _GRAMMAR)
        ]
        if ways:
            fewest[end] = min(ways)
    return fewest.get(len(word))


def is_misspelt(word: str, language: Language = ENGLISH) -> bool:
    """Whether an everyday word lost, gained or swapped a letter, or has the wrong vowel."""
    if not language.code or len(word) > _LONGEST_WORD // 2:
        return False
    word, ranks = _bare(word), _ranks(language.code)
    meant = (
        word[:at] + mended + word[at + taken :]
        for at, letter in enumerate(word)
        for mended, taken in (
            ("", 1),
            (letter, 0),
            (word[at : at + 2][::-1], 2),
            *((vowel, taken) for vowel in "aeiou" for taken in (0, letter in "aeiou")),
        )
    )
    return any(ranks.get(one, _EVERYDAY) < _EVERYDAY for one in meant)


def _bare(word: str) -> str:
    """As it is typed in haste: without capitals, accents or apostrophes."""
    if word.isascii():
        return word.lower().replace("'", "")
    return _MARKS.sub("", unicodedata.normalize("NFD", word.lower()))


@cache
def _ranks(code: str) -> dict[str, int]:
    counts = SpellChecker(language=code).word_frequency.dictionary
    ranks: dict[str, int] = {}
    for place, word in enumerate(sorted(counts, key=counts.__getitem__, reverse=True)):
        if place < _WORDS_KEPT:
            ranks.setdefault(_bare(word), place)
    return ranks
