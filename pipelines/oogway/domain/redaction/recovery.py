"""Recovery phrases and backup codes: secrets that come as a row of words or of groups."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import groupby

from mnemonic import Mnemonic

from oogway.domain.redaction import vocabulary
from oogway.domain.redaction.secret import Secret

_LENGTHS = (24, 21, 18, 15, 12)
_SHORTEST = min(_LENGTHS)
_WORD = re.compile("[a-z]+")
# Words with only spaces, commas or numbering between them.
_ROW = re.compile(
    r"(?<![a-z])(?:[a-z]{3,12}+(?![a-z])(?:[\s,]{1,12}+(?:\d\d?[.):]?\s{0,3})?)?+){12,}+"
)
_NAME = re.compile(
    r"(?:seed|recovery|backup|secret|\d\d)[ -]?(?:phrase|words)|seed(?: is|:)|mnemonic|wallet"
    r"|metamask|ledger|trezor"
)
_GROUP = r"(?=[a-z-]{0,12}\d)[a-z\d]{4,12}(?:-[a-z\d]{3,12}){0,9}\b"
_CODES = re.compile(
    rf"""(?:back-?up|recovery|scratch|2fa|one-time|emergency)\ (?:codes?|keys?)
    (?:\ [a-z']{{1,20}}){{0,6}}?[\s:=-]{{1,6}}(?:1[.)]\ )?
    ({_GROUP}(?:(?:[\s,;/-]{{1,6}}(?:and\ |\d\d?[.)]\ )?){_GROUP}){{0,40}})""",
    re.VERBOSE,
)
# As Google shows them: "abcd efgh ijkl mnop".
_IN_FOURS = re.compile(
    r"""(?:app(?:-specific)?[ _]pass(?:word)?|2fa|totp|authenticator|setup\ key)
    [^\n]{0,60}?(?<![\w-])((?:[a-z\d]{4}\ ){3,15}[a-z\d]{4})(?![\w-])""",
    re.VERBOSE,
)


def find(lowered: str) -> Iterator[Secret]:
    for row in _ROW.finditer(lowered):
        # BIP-39 has no "the" or "and", which is what breaks up a row of prose.
        for is_telling, run in groupby(_WORD.finditer(lowered, *row.span()), _is_telling):
            if is_telling and (words := _phrase(list(run), lowered)):
                yield Secret(words[0].start(), words[-1].end(), "seed phrase")
    for match in _CODES.finditer(lowered):
        if len(match[1]) >= 8 and not re.fullmatch(r"\d{4}-\d\d-\d\d", match[1]):
            yield Secret(*match.span(1), "backup code")
    for match in _IN_FOURS.finditer(lowered):
        groups = list(re.finditer(r"\w+", match[1]))
        while groups and vocabulary.is_grammar(groups[-1][0]):
            groups.pop()
        if len(groups) >= 4 and sum(vocabulary.rank(group[0]) is None for group in groups) >= 2:
            yield Secret(match.start(1), match.start(1) + groups[-1].end(), "password")


def _is_telling(word: re.Match[str]) -> bool:
    return word[0] in _bip39_words() or not vocabulary.is_grammar(word[0])


def _phrase(run: list[re.Match[str]], lowered: str) -> list[re.Match[str]]:
    """Those of the words that are a recovery phrase."""
    if len(run) < _SHORTEST:
        return []
    # Other wallets have other lists, and a word may be miscopied.
    names = list(_NAME.finditer(lowered, max(0, run[0].start() - 80), run[-_SHORTEST].start()))
    listed = [place for place, word in enumerate(run) if word[0] in _bip39_words()]
    named = [word for word in run if word.start() >= names[-1].end()] if names else []
    if len(listed) >= _SHORTEST // 4 and _is_no_sentence(named):
        return named
    words = run[listed[0] : listed[-1] + 1] if listed else []
    if len(words) < _SHORTEST or len(listed) < 0.8 * len(words):
        return []
    # A shopping list has commas.
    is_bare = "," not in lowered[words[0].start() : words[-1].end()]
    is_phrase = (is_bare and _is_no_sentence(words)) or _has_checksum([word[0] for word in words])
    return words if is_phrase else []


def _is_no_sentence(words: list[re.Match[str]]) -> bool:
    return len({word[0] for word in words if not vocabulary.is_grammar(word[0])}) >= _SHORTEST - 3


def _has_checksum(words: list[str]) -> bool:
    return len(words) in _LENGTHS and _bip39().check(" ".join(words))


@cache
def _bip39() -> Mnemonic:
    return Mnemonic("english")


@cache
def _bip39_words() -> frozenset[str]:
    return frozenset(_bip39().wordlist)
