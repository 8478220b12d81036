"""What a value looks like by itself: an ordinary word, a number, something made up, or no secret.

Words are judged by frequency dictionaries, in the language of the word that announced the secret.
"""

import re
import unicodedata
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from spellchecker import SpellChecker

LABEL = re.compile(r"\[redacted [A-Za-z ]{3,12}\]")


class Secret(NamedTuple):
    """Where a secret stands in a text, and the kind that its label will name."""

    start: int
    end: int
    kind: str
    # Only a sure one is looked for in the rest of the chat.
    is_sure: bool = True


# Languages


class Language(NamedTuple):
    """How a language names a password and links it to its value, as patterns in lower case."""

    # The code of its dictionary. Without one, only a value with digits or symbols is found.
    code: str | None
    password: str
    # As "is" in "my password is".
    links: str
    # The endings of participles and the like, which say something about a password.
    describing: str = "(?!)"
    # Endings that only an adjective takes, such as the one that makes an adverb of it.
    after_adjective: tuple[str, ...] = ()


ENGLISH = Language(
    "en",
    r"pas{1,3}(?:[ -]?w(?:o?r?d|rod|ord?)|[ -]?phrase|code)|p/w|pwd?|pword|psk"
    r"|(?:wi-?fi|wlan|wpa[23]?|wep|wireless|network|pre-?shared) (?:security )?(?:key|code)"
    r"|(?:security|secret) (?:answer|question)|(?:memorable|secret) word"
    r"|key content",
    "is|are|was|be|'s|’s|says|reads|equals|being|remains|becomes|became",
    r"(?<!e)ed|ing|ly|[ai]ble|less|ful|ous|ive|ier|iest|proof",
    ("ly", "ness", "ally", "ity"),
)
_ROMANCE = r"[aiu][dt][aoe]s?|mente|[ae]ndo|[bv][ie]le?"
_LANGUAGES = (
    ENGLISH,
    Language(
        "de",
        r"\w{0,20}(?:passwort|kennwort)|wlan-schlüssel",
        "ist|lautet|war|heißt|heisst",
        r"ig|lich|bar|los|isch|^(?:\w{0,4}ge|ver|ent|be|er|un)\w+(?:en|t)",
        ("em",),
    ),
    Language("nl", r"\w{0,20}wachtwoord", "is|luidt", r"ig|lijk|baar|^(?:ge|ver|on)\w+"),
    Language(
        "fr",
        "mot de passe|mdp|(?:code|clé) (?:du )?wi-?fi",
        "est|c'est|c’est|était|sera",
        "ée?|ble|ment",
        ("ment",),
    ),
    Language(
        "es",
        "contrase[ñn]a|(?<=mi )clave|clave del? (?:la )?(?:wi-?fi|acceso|red|router|correo)",
        "es|era|será",
        _ROMANCE,
        ("mente",),
    ),
    Language("pt", "senha|palavra-passe", "é|era|será", _ROMANCE, ("mente",)),
    Language("it", "parola d['’]ordine", "è|e'|era", _ROMANCE, ("mente",)),
    Language("ru", "парол[ьяюе]м?", "это|теперь|был|такой", "[ыио]й|[еёая]н|[еёиа]т|ся|[аеи]л"),
    Language(
        None,
        r"has[łl]o|heslo|(?:lösen|losen|pass)ord(?:et)?|adgangskoden?|kodeord|salasana\w{0,3}"
        r"|[şs]ifre(?:m|si|miz)?|parola\w{0,2}|jelsz(?:ó|avam)|lozinka|kata sandi\w{0,3}"
        r"|mật khẩu|κωδικός|סיסמה|הסיסמה|पासवर्ड|كلمة (?:المرور|السر)",
        "to|je|är|er|on|este|adalah|là|είναι|היא|है|هي",
    ),
)
ANY_PASSWORD = "|".join(one.password for one in _LANGUAGES)
_BY_LINK = {link: one for one in reversed(_LANGUAGES) for link in one.links.split("|")}
_NAMES = [(re.compile(one.password), one) for one in _LANGUAGES]


def language_of_name(text: str, start: int, end: int) -> Language:
    """The language whose name for a password stands there."""
    return next(one for pattern, one in _NAMES if pattern.fullmatch(text, start, end))


def language_of_link(word: str, language: Language) -> Language | None:
    """The language in which the word is a link, if any. Many borrow "password" and "PIN"."""
    if not (other := _BY_LINK.get(word)):
        return None
    if word in language.links.split("|"):
        return language
    return other if other.code and ENGLISH in (language, other) else None


# Dictionaries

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
    """A word's place by frequency: 0 for the commonest, and None if the dictionary lacks it."""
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


def _is_misspelt(word: str, language: Language = ENGLISH) -> bool:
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
    """The word as it is typed in haste: without capitals, accents or apostrophes."""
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


# Shapes


class Shape(Enum):
    """The sorts of value, from the least like a password to the most."""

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


def shape_of(value: str, language: Language = ENGLISH) -> Shape:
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
    return rank(value) is not None or (is_short and not pieces(value))


def is_like_a_password(value: str) -> bool:
    """Whether it is a word with digits or symbols, and not a model number such as "DS920+"."""
    return (
        len(value) >= 8
        and bool(_HAS_DIGIT_OR_SYMBOL.search(value))
        and len(re.findall("[a-zа-я]", value)) >= 4
        and not re.search(r"[\s/=:()\[\]]|\d\.\d", value)
        and shape_of(value) is Shape.MIXED
    )


def stands_out(value: str) -> bool:
    """Whether it has a symbol, or digits among its letters, unlike "Windows11" or "ubuntu2404"."""
    is_odd = re.search(r"[!@#$%&*]|\d[^\W\d]{3}|[A-Za-z]{4,}[-_.]?[A-Z][a-z]+[-_.]?\d", value)
    return bool(is_odd) and is_like_a_password(value)


def is_like_a_key(value: str, shortest: int = 16) -> bool:
    """Whether it looks random: it keeps changing between digits, capitals and small letters."""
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
    if is_among(_COMMON, word, language) or describes(word, language):
        return Shape.OTHER
    if language is not ENGLISH and rank(word) is not None:
        return _of_word(word, ENGLISH)
    if rank(word, language) is not None:
        return Shape.WORD
    is_slip = _is_misspelt(word, language)
    return Shape.COINED if len(word) > _SHORTEST and not is_slip else Shape.OTHER


def _of_joined(words: list[str], language: Language) -> Shape:
    """The shape of joined words. "Purple-monkey-dishwasher" is made up; "out-of-date" is not."""
    content = [word for word in words if not is_grammar(word, language)]
    if len(content) >= 3:
        return Shape.MIXED
    is_coined = len(content) == 2 and _of_word(words[-1], language) is not Shape.OTHER
    return Shape.COINED if is_coined else Shape.OTHER
