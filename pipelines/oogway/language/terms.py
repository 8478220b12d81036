"""Terms: the stemmed words by which a text is indexed and a question searches.

PostgreSQL's own text search loses `C++` and cannot see inside unspaced Chinese or Japanese.
"""

import re
import threading
import unicodedata
from functools import cache

import Stemmer

UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uac00-\ud7af"
# Indic vowel signs are part of a word, though `\w` leaves them out.
_TOKEN = re.compile(
    rf"([{UNSPACED}]+)|((?:[^\W_{UNSPACED}]|[\u0900-\u0963\u0970-\u0dff])+(?:\+\+|#(?!\w))?)"
)
# The same for plain ASCII, where it is several times as fast.
_ASCII_TOKEN = re.compile(r"[a-z0-9]+(?:\+\+|#(?!\w))?")
_ACCENT = re.compile("[\u0300-\u036f]")
_CONTRACTION = re.compile(r"(?:n['’]t|['’](?:s|m|d|re|ve|ll))\b")
_TYPOGRAPHY = re.compile("[\u2010-\u2015‘“”•→]")
_GREETING = re.compile(r"\bgood (?:morning|afternoon|evening|night)\b", re.IGNORECASE)
_LONGEST_TERM = 64
# With the default of 10,000, an import spends its time in emptying that cache.
_STEMS_KEPT = 50_000

# Words that say nothing of what a question is about. They are indexed, but not searched for.
_FILLER = frozenset(
    re.findall(
        r"\w+",
        """a|about|above|after|again|ago|all|also|am|an|and|any|anything|are|as|at|be|because|been
    |before|being|both|but|by|ca|can|could|did|do|does|doing|each|else|ever|for|from|get|got|had
    |has|have|he|her|here|hers|him|his|how|i|if|in|into|is|it|its|just|let|many|me|might|mine|more
    |most|much|must|my|myself|no|nor|not|now|of|off|on|once|only|or|other|our|ours|out|over|shall
    |she|should|so|some|something|such|than|that|the|their|them|then|there|these|they|this|those
    |to|too|up|us|very|was|we|were|what|when|where|which|while|who|whom|whose|why|will|with|wo
    |would|you|your|yours
    |hows|im|ive|thats|weve|whats|whens|wheres|whos|hes|shes|theres|theyre|theyve|youre|youve
    |arent|cannot|cant|couldnt|didnt|doesnt|dont|hadnt|hasnt|havent|isnt|shouldnt|wasnt|werent|wont
    |wouldnt
    |know|mention|mentioned|recall|remember|remind|said|say|tell|told
    |bye|cheers|cool|good|goodbye|great|hello|hey|hi|hmm|lol|nice|oh|ok|okay|oogway|please|really
    |sure|thank|thanks|yeah|yep|yes""",
    )
)
# A question says "did I buy" where its answer says "bought", which no stemmer joins.
_IRREGULAR = """begin began begun, break broke broken, bring brought, build built, buy bought,
    catch caught, choose chose chosen, come came, draw drew drawn, drink drank drunk,
    drive drove driven, eat ate eaten, fall fell fallen, feed fed, feel felt, fight fought,
    find found, fly flew flown, forget forgot forgotten, give gave given, go went gone,
    grow grew grown, hear heard, hold held, keep kept, learn learnt, leave left, lose lost,
    make made, meet met, pay paid, ride rode ridden, run ran, see saw seen, sell sold, send sent,
    sing sang sung, sleep slept, speak spoke spoken, spend spent, swim swam, take took taken,
    teach taught, think thought, throw threw thrown, wear wore worn, win won, write wrote written,
    child children kid, mother mom mum, father dad, person people, photo picture pic,
    movie film, favorite favourite, color colour"""

_local = threading.local()


def terms(text: str) -> list[str]:
    """Every term of the text, in order."""
    return _stem(_words(text))


def content_terms(text: str) -> list[str]:
    """The distinct terms that say what the text is about, in order."""
    words = [word for word in _words(_GREETING.sub("", text)) if word not in _FILLER]
    return list(dict.fromkeys(_stem(words)))


def forms_of(term: str) -> list[str]:
    """The term, with its irregular forms and its other spellings."""
    return _irregular_forms().get(term, [term])


def present(wanted: list[str], text: str) -> list[str]:
    """Which of these terms the text has. It stems only the words that could be one of them."""
    if not (text.isascii() or _TYPOGRAPHY.sub("", text.replace("’", "")).isascii()):
        held = set(terms(text))
        return [term for term in wanted if term in held]
    lower = text.lower()
    return [term for term in wanted if _has(term, lower)]


def _has(term: str, text: str) -> bool:
    # A stem differs from the beginning of its word in its last two letters at most.
    opening = term[: max(len(term) - 2, 1)]
    at = text.find(opening)
    while at >= 0:
        opens_a_word = at == 0 or not text[at - 1].isalnum()
        if opens_a_word and term in terms(text[at : at + _LONGEST_TERM].partition(" ")[0])[:1]:
            return True
        at = text.find(opening, at + 1)
    return False


def _words(text: str) -> list[str]:
    # Curly quotes and dashes alone should not send a text the slow way.
    text = text if text.isascii() else _TYPOGRAPHY.sub(" ", text.replace("’", "'"))
    if text.isascii():
        plain = _CONTRACTION.sub("", text.lower()) if "'" in text else text.lower()
        return [word[:_LONGEST_TERM] for word in _ASCII_TOKEN.findall(plain)]
    plain = _ACCENT.sub("", unicodedata.normalize("NFKD", text).casefold())
    words = []
    for run, word in _TOKEN.findall(_CONTRACTION.sub("", unicodedata.normalize("NFC", plain))):
        if run:
            words += [run[i : i + 2] for i in range(max(1, len(run) - 1))]
        else:
            words.append(word[:_LONGEST_TERM])
    return words


def _stem(words: list[str]) -> list[str]:
    # A stemmer has state, so threads cannot share one.
    if not hasattr(_local, "stemmer"):
        _local.stemmer = Stemmer.Stemmer("english", _STEMS_KEPT)
    stems: list[str] = _local.stemmer.stemWords(words)
    return stems


@cache
def _irregular_forms() -> dict[str, list[str]]:
    return {term: group for group in map(terms, _IRREGULAR.split(",")) for term in group}
