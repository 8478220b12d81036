"""Patterns of speech that recall and distilling both look for."""

import re


def pattern(source: str) -> re.Pattern[str]:
    """Ignores case and line breaks in the source. An apostrophe matches a curly one too."""
    one_line = re.sub(r"\n\s*", "", source)
    return re.compile(one_line.replace("'", "['’]"), re.IGNORECASE | re.MULTILINE)


FIRST_PERSON = pattern(
    r"""\b(?:i|im|ive|my|me|mine|we|our|us|ich|mein\w*|wir|unser\w*|je|j(?=')|mon|ma|mes|nous
    |yo|mis?|nuestr\w+)\b|[我私僕]"""
)
# A question, or a request to be told something.
ASKS = pattern(
    r"""[?？]|\A\W*(?:what|when|where|which|who|whose|why|how|is|are|was|do|does|did|have|has|can
    |(?:please )?(?:remind|tell|list|give|show|summari[sz]e))\b"""
)
_NUMBER_WORDS = re.findall(
    r"\w+", "zero one two three four five six seven eight nine ten eleven twelve"
)
NUMBER = pattern(
    rf"""(?:(?<!\S)[-−])?\d+(?:[.,:-]\d+)*|\b(?:{"|".join(_NUMBER_WORDS)}|(?:thir|four|fif|six|seven|eigh|nine)teen
    |(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand|million|dozen|half|twice)\b"""
)


def numbers(text: str) -> list[str]:
    """In order, with "two" and "2", or "1,000" and "1000", as one."""
    found = (re.sub(r",(?=\d{3}\b)", "", number.lower()) for number in NUMBER.findall(text))
    return [str(_NUMBER_WORDS.index(n)) if n in _NUMBER_WORDS else n for n in found]
