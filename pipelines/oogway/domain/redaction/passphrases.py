"""Passwords of several words, and where in a sentence they end."""

import re
from itertools import takewhile

from oogway.domain.redaction import shapes, vocabulary
from oogway.domain.redaction.languages import ENGLISH
from oogway.domain.redaction.sentences import JOINTS, PREPOSITIONS, Word
from oogway.domain.redaction.shapes import Shape

# "Four random words" tells of one.
_COUNTED = re.compile("(?:character|char|letter|digit|number|word|symbol|name|birthday|date)s?")
# So many words are too common to be part of one, unless it was called a phrase.
_COMMONEST = 120


def last_word(is_expected: bool, words: list[Word]) -> Word | None:
    """Of the password that the words begin with, such as "purple monkey dishwasher", if any."""
    run: list[Word] = []
    for word in takewhile(lambda word: word.text.isalnum() and not word.is_quoted, words):
        is_joint = word.lower in PREPOSITIONS or word.lower in JOINTS or word.lower == "i"
        is_grammar = not is_expected and vocabulary.is_among(_COMMONEST, word.text)
        if is_joint or is_grammar or (run and word.previous != run[-1].lower):
            break
        run.append(word)
        if word.stop:
            break
    while run and vocabulary.is_grammar(run[-1].text):
        run.pop()
    if len(run) < 3 or run[0].language is not ENGLISH:
        return None
    said = [word.lower for word in run]
    if re.search("(?:[^e]ed|ing|ly)$|^(?:not|never|too)$", said[0]):
        return None
    if any(map(_COUNTED.fullmatch, said)) or shapes.of(said[0]) in (Shape.MIXED, Shape.COINED):
        return None
    nouns = [word for word in said if shapes.of(word) is Shape.WORD]
    is_bare = not any(map(vocabulary.is_grammar, said))
    return run[-1] if len(nouns) >= (1 if is_expected and is_bare else 2) else None
