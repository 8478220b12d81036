"""The words around a cue such as "password", and how each is tied to it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from oogway.language.secrets import values
from oogway.language.secrets.values import ENGLISH, Language
from oogway.language.sentences import open_sentence


def _set_of(words: str) -> frozenset[str]:
    return frozenset(words.split())


_TOKEN = re.compile(
    r"""(?P<link>['’]s\b | [:=：]+[*>]{0,2} | (?:[-–—→]|->|=>)(?=\s)) | \*\*(?=[\s:]) | \([a-z ]+\)
    | (?: (?:["“„«`]|\*\*)(?![\s,.])(?P<double>[^\n"“”»`*]{1,200})(?:["“”»`]|\*\*)
        | ['‘](?![\s,.])(?P<single>[^\n'’]{1,200})['’](?!\w)
        | \(?(?P<bare>\S*[^\s.,;:?)"”`。，](?<!\*\*)(?!(?<=\*)\*)) )?
      (?P<stop>[.,;:?)"”`。，*]*[ \t\r]*\n?)""",
    re.VERBOSE,
)
_REST_OF_WORD = re.compile(r"\S{0,200}")
# A cue within a word this long is passed over.
_LONG = 100
# How far from its cue a value may stand.
_CHARACTERS, _WORDS = 400, 24
# English's closed classes, by which a clause is read without knowing its nouns and verbs.
ARTICLES = _set_of("a an the my your his her our their this that any some each every no")
PREPOSITIONS = _set_of(
    "for to on of at in into from with by as about under behind via using like than since after"
    " before until without"
)
JOINTS = _set_of("and but so because or if when while though then und aber y et mais")
_PRONOUNS = _set_of("it one mine that this which his hers ours")
_PRONOUNS_WITH_LINK = _set_of("its it's it’s ones one's thats that's mines")
_FILLERS = _set_of(
    "now still just actually simply currently literally always definitely probably either also"
    " only set changed reset back um uh er erm basically again oh yeah jetzt ahora maintenant"
)
_CHANGE = re.compile(r"\b(?:chang|set|reset|updat|switch|default|geändert)", re.IGNORECASE)


class Tie(Enum):
    """How a word is related to the cue before it."""

    # "The password for the shed is X", "I changed the password to X", "password: X".
    LINKED = auto()
    # "Password X".
    ADJACENT = auto()
    # It names what the password is for: "the password of my X".
    GOVERNED = auto()
    # Elsewhere in the clause.
    LOOSE = auto()
    # In another clause, which has a subject of its own.
    APART = auto()


@dataclass
class CueWord:
    """A word or a quotation that follows a cue."""

    start: int
    end: int
    text: str
    is_quoted: bool
    # The punctuation or line break that follows it.
    stop: str
    language: Language
    tie: Tie = Tie.APART
    # The word before it in lower case, be that a link.
    previous: str = ""

    @property
    def lower(self) -> str:
        return self.text.lower()


def with_reach(cues: re.Pattern[str], lowered: str) -> Iterator[tuple[re.Match[str], int]]:
    """Each cue, and how far it is read: to the word of the next, so that none is read often."""
    cue = cues.search(lowered)
    while cue:
        glued = _end_of_word(lowered, cue.end())
        following = cues.search(lowered, glued if glued - cue.end() > _LONG else cue.end())
        yield cue, _end_of_word(lowered, following.end()) if following else len(lowered)
        cue = following


def _end_of_word(text: str, place: int) -> int:
    rest = _REST_OF_WORD.match(text, place)
    return rest.end() if rest else place


def words_before(text: str, place: int, most: int) -> list[str]:
    """The last words of the sentence before this place, in lower case."""
    sentence = open_sentence(text[max(0, place - 12 * most) : place])
    return sentence.lower().replace(",", " ").replace(":", " ").split()[-most:]


def words_after(text: str, start: int, end: int, language: Language) -> list[CueWord]:
    """The words after a cue that ends at `start`, each with its tie, without links and fillers."""
    is_change = False
    words: list[CueWord] = []
    # Whether a link here would have the cue for its subject, and whether one has just come.
    is_subject, is_linked = not text.startswith(("\n", "\r"), start), False
    is_apart, previous = False, ""
    for word in _tokens(text, start, min(end, start + _CHARACTERS), language):
        said = "" if word.is_quoted else word.lower
        spoken = values.language_of_link(said, language)
        is_change = is_change or said in ("set", "changed", "reset", "defaults")
        is_target = said in ("to", "as") and bool(
            is_change or _CHANGE.search(text, max(0, start - 60), start)
        )
        if spoken or said == ":" or is_target or said in _PRONOUNS_WITH_LINK:
            language = spoken or language
            is_named = previous in _PRONOUNS or said in _PRONOUNS_WITH_LINK
            is_linked = is_linked or is_subject or is_named
            # "To" may also have begun a purpose: "I set the password to the shed to X".
            is_subject = is_subject and is_target
        elif not (said in _FILLERS and (is_linked or not words)):
            word.language, word.previous = language, previous
            word.tie = _tie(words, previous, is_linked, is_apart)
            words.append(word)
            is_over = said in JOINTS or bool(word.stop.strip(":,)"))
            is_apart = is_apart or is_over or (is_linked and not is_subject)
            is_linked = ":" in word.stop and is_subject
            said = ":" if is_linked else said
            is_subject = is_subject and not is_over
        else:
            continue
        previous = said
    return words


def is_head(words: list[CueWord]) -> bool:
    """Whether the cue before the words heads its phrase, unlike in "my password manager is X"."""
    if not words or words[0].tie is not Tie.ADJACENT or words[0].language is not ENGLISH:
        return True
    first = words[0].lower
    is_noun = len(first) > 3 and first.isalpha() and not first.endswith("ed")
    return not is_noun or values.is_grammar(first)


def _tie(earlier: list[CueWord], previous: str, is_linked: bool, is_apart: bool) -> Tie:
    if is_linked:
        return Tie.LINKED
    if not earlier:
        return Tie.ADJACENT
    if previous in ARTICLES or previous in PREPOSITIONS:
        return Tie.GOVERNED
    return Tie.APART if is_apart else Tie.LOOSE


def _tokens(text: str, start: int, end: int, language: Language) -> Iterator[CueWord]:
    count = 0
    for match in _TOKEN.finditer(text, start, end):
        group = next(filter(match.group, ("bare", "link", "double", "single")), None)
        if group:
            said = ":" if group == "link" else match[group]
            stop = (match["stop"] or "").replace(" ", "").replace("*", "")
            yield CueWord(*match.span(group), said, group in ("double", "single"), stop, language)
            if (count := count + 1) == _WORDS:
                return
        elif match["stop"] and match["stop"].strip(" \t\r\n,") and not count:
            # The cue ended its sentence.
            yield CueWord(*match.span(), "", False, ".", language)
