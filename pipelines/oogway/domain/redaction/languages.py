"""How each language names a password and ties it to its value. All patterns are in lower case."""

import re
from typing import NamedTuple


class Language(NamedTuple):
    # That of its dictionary. Without one, only a value with digits or symbols is recognised.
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
LANGUAGES = (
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
ANY_PASSWORD = "|".join(one.password for one in LANGUAGES)
_BY_LINK = {link: one for one in reversed(LANGUAGES) for link in one.links.split("|")}
_NAMES = [(re.compile(one.password), one) for one in LANGUAGES]


def of_name(text: str, start: int, end: int) -> Language:
    """The language whose name for a password stands there."""
    return next(one for pattern, one in _NAMES if pattern.fullmatch(text, start, end))


def of_link(word: str, language: Language) -> Language | None:
    """The language in which the word is a link, if any. Many borrow "password" and "PIN"."""
    if not (other := _BY_LINK.get(word)):
        return None
    if word in language.links.split("|"):
        return language
    return other if other.code and ENGLISH in (language, other) else None
