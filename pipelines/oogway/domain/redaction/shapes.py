"""What a value looks like by itself: a word, a number, something made up, or no secret at all."""

import re
from enum import Enum, auto

from oogway.domain.redaction import vocabulary
from oogway.domain.redaction.languages import ENGLISH, Language


class Shape(Enum):
    # A placeholder, a path, a measure, an adjective and the like.
    OTHER = auto()
    # An ordinary noun: "marmalade".
    WORD = auto()
    NUMBER = auto()
    # Letters that no dictionary has: "ilovefishing".
    COINED = auto()
    # With digits or symbols: "hunter2".
    MIXED = auto()


_SECRET_WORD = r"(?i:pass(?:word|wd|phrase)?|pwd?|secrets?|token|key|creds|credentials)"
# It stands where a secret would, in a template or in a program.
_STAND_IN = re.compile(
    rf"""\$\{{.* | \$\(.* | \$[A-Z_][A-Z0-9_]* | \$[a-z_]+ | %\w+% | %s
    | %\(.* | \([a-z_]+ | [a-z_]+(?:\.\w+)+\(.* | <.* | \{{.*
    | \[[^\]]*\]? | ![a-z_]+ | [\W_]+ | (?:[a-z_]+[-_])?[xX*•.]{{3,}}[-xX*]*
    | \S*(?:\.\.\.|…|\*{{4}})\S* | (?i:(?:your|insert|enter|replace|put|paste)[-_\ ].*)
    | (?i:your\w*{_SECRET_WORD}(?:here)? | .*[-_\ ]here | change[-_\ ]?(?:me|this|it)|redacted)
    | [A-Za-z_][\w.]*(?:\(|\([A-Za-z_"')].*|\[\d*\]?|\[["'A-Za-z].*)
    | (?:[A-Za-z]+[_.])+{_SECRET_WORD}(?:[_.][A-Za-z]+)* | {_SECRET_WORD}(?:[_.][A-Za-z]+)+
    | [a-z]+(?:[A-Z][a-z]+)*(?:Pass(?:word)?|Secret|Token|Key) | password(?:[A-Z][a-z]+)+
    | (?:self|this|os|process|env|args|config|settings|req|request|var)\.[\w.]+
    | (?i:none|null|nil|undefined|true|false|yes|no|on|off|n/a|todo|tbd)
    | (?i:(?:secret|secure)?str(?:ing)?|text|bytes|int(?:eger)?|bool(?:ean)?|(?:var)?char\b.*)""",
    re.VERBOSE | re.DOTALL,
)
_ADDRESS = re.compile(
    r"""\w+://.* | (?:~|\.{1,2})?/[\w.@ -]+(?:/[\w.@ -]*)+ | [~.]/\S* | /[a-z]+ | [A-Za-z]:\\.*
    | [\w.+-]+@[\w-]+(?:\.[\w-]+)*\.[a-z]{2,} | [a-z]+@[a-z][a-z-]+ | --?[a-z][a-z-]*(?:=.*)?
    | \S*(?:=["']|["'][>}\]]|</|```)\S* | \d{1,3}(?:\.\d{1,3}){3}(?:[:/]\d+)? | \.[a-z]+
    | [\w./-]+\.(?:com|org|net|io|uk|de|local|lan|txt|md|pdf|xlsx?|docx?|csv|json|ya?ml|toml|ini
                  |conf|cfg|env|php|py|js|sh|html?|xml|log|key|pem|crt|kdbx|gpg|zip|db)""",
    re.VERBOSE,
)
# Quantities, dates, versions, and the names of ciphers and hashes.
_TECHNICAL = re.compile(
    r"""[~£$€]?\d{1,3}(?:[.,]\d+)?(?:\+|%|-\d{1,3})?(?:-[a-z-]+|[a-z]{0,3}|chars?|bits?|days?)
    | [£$€][\d,.]+k? | \d{4,5}-?(?:bits?|mm|px|ms|[kmg]b|[kmg]?hz|rpm)
    | v?\d+(?:[.:/]\d+)+[a-z]{0,2}
    | \d{4}-\d\d-\d\d\S* | 0x[0-9a-f]{1,8} | 1password | (?:ctrl|alt|cmd|shift|super)[+-].*
    | (?:scram-|hmac-)?(?:sha|md|aes|rsa|wpa|utf|base|argon|pbkdf|ed|luks|fido|oauth|tls|[hr]s)
      -?\d+(?:id|[id]|sum)?(?:[-/+:]\w+)* | [bs]crypt""",
    re.VERBOSE | re.IGNORECASE,
)
# Nouns by their form, which are said of a password far more often than they are one.
_VERDICTS = re.compile(
    "rubbish|garbage|junk|crap|shite?|pants|trash|gibberish|nonsense|toast|history|overkill|kaput"
    "|(?:plain|clear)text|(?:lower|upper)case|alphanumeric|o(?:n|ff)line|default|taken|written"
    "|forgotten|stolen|hidden|(?:un)?known|broken|shown|chosen|reset|elsewhere|(?:up|down)stairs|underneath"
    "|inside|below|above|blank|secret|instead|[a-z]+where|log(?:in|on|out)|username",
    re.IGNORECASE,
)
_HAS_DIGIT_OR_SYMBOL = re.compile(r"\d|\w[!@#$%&*]+\w")
_CHANGE = re.compile(r"[A-Za-z](?=\d)|\d(?=[A-Za-z])|[a-z](?=[A-Z]{2})|[A-Z]{2}(?=[a-z])")
_SHORTEST = 4
# A shorter word that no dictionary has is as likely to be jargon or a name.
LONG_COINED = 8
# Without a dictionary, only its length tells that a word was made up.
_LONG_WORD = 12
# A commoner word goes on with the sentence: "the password is part of it".
_COMMON = 1000


def is_literal(value: str) -> bool:
    return not (_STAND_IN.fullmatch(value) or _ADDRESS.fullmatch(value))


def of(value: str, language: Language = ENGLISH) -> Shape:
    core = value.rstrip("!?")
    if len(core) < _SHORTEST or not is_literal(core) or _TECHNICAL.fullmatch(core):
        return Shape.OTHER
    if re.fullmatch(r"\d+(?:-\d+)*", core):
        return Shape.NUMBER
    words = re.split("[-/]", re.sub("['’]", "", core))
    if not all(map(str.isalpha, words)):
        return Shape.MIXED if len(value) > _SHORTEST else Shape.OTHER
    return _of_word(words[0], language) if len(words) == 1 else _of_joined(words, language)


def is_ordinary(value: str) -> bool:
    """Whether it could well turn up again with another meaning: a word, a year, a round number."""
    if value.isdigit():
        return bool(re.fullmatch(r"(?:19|20)\d\d|\d\d(?:0+|99)", value))
    if not value.isalpha():
        return False
    # The dictionary lacks "admin" and "postgres", which unlike "letmein" are not made of words.
    is_short = len(value) <= LONG_COINED and value.isascii() and value.islower()
    return vocabulary.rank(value) is not None or (is_short and not vocabulary.pieces(value))


def is_like_a_password(value: str) -> bool:
    """Even with little around it: a word with digits or symbols, and no model such as "DS920+"."""
    return (
        len(value) >= 8
        and bool(_HAS_DIGIT_OR_SYMBOL.search(value))
        and len(re.findall("[a-zа-я]", value)) >= 4
        and not re.search(r"[\s/=:()\[\]]|\d\.\d", value)
        and of(value) is Shape.MIXED
    )


def stands_out(value: str) -> bool:
    """Unlike "Windows11" or "ubuntu2404", it has a symbol, or digits among its letters."""
    is_odd = re.search(r"[!@#$%&*]|\d[^\W\d]{3}|[A-Za-z]{4,}[-_.]?[A-Z][a-z]+[-_.]?\d", value)
    return bool(is_odd) and is_like_a_password(value)


def is_like_a_key(value: str, shortest: int = 16) -> bool:
    """Drawn at random: it keeps changing between digits, capitals and small letters."""
    if len(value) < shortest or not re.fullmatch(r"[\w+/=.~:|%-]+", value, re.ASCII):
        return False
    is_unbroken = re.search(r"[^\W_]{16}", value)
    return len(_CHANGE.findall(value)) >= (1 if is_unbroken else 3) and is_literal(value)


def _of_word(word: str, language: Language) -> Shape:
    if _VERDICTS.fullmatch(word):
        return Shape.OTHER
    if not language.code:
        return Shape.COINED if len(word) > _LONG_WORD else Shape.OTHER
    if re.search("[a-z][A-Z]", word):
        return Shape.COINED
    if vocabulary.is_among(_COMMON, word, language) or vocabulary.describes(word, language):
        return Shape.OTHER
    if language is not ENGLISH and vocabulary.rank(word) is not None:
        return _of_word(word, ENGLISH)
    if vocabulary.rank(word, language) is not None:
        return Shape.WORD
    is_slip = vocabulary.is_misspelt(word, language)
    return Shape.COINED if len(word) > _SHORTEST and not is_slip else Shape.OTHER


def _of_joined(words: list[str], language: Language) -> Shape:
    """As "purple-monkey-dishwasher", but not "case-sensitive" or "out-of-date"."""
    telling = [word for word in words if not vocabulary.is_grammar(word, language)]
    if len(telling) >= 3:
        return Shape.MIXED
    is_coined = len(telling) == 2 and _of_word(words[-1], language) is not Shape.OTHER
    return Shape.COINED if is_coined else Shape.OTHER
