"""Which words of a message ask and which tell, going by its grammar.

Dictation has no punctuation, so a question is known by its word order. To take a statement for a
question would lose it, so whatever is in doubt counts as told.
"""

import re
from dataclasses import dataclass
from functools import lru_cache

from oogway.domain.dates import MONTHS, WEEKDAYS
from oogway.domain.patterns import FIRST_PERSON, pattern
from oogway.domain.terms import content_terms, terms
from oogway.domain.text import sentences

# A longer message tells something, whatever its grammar.
LONGEST_QUESTION = 400
# A question with more terms than this tells something on the way. In dictation, a request for
# advice may run on into a statement unseen, and so is allowed fewer.
_MOST_TERMS, _MOST_TERMS_DICTATED = 8, 4
# "mot when was it" names a topic, and "call sign?" is a question by its mark alone.
_MOST_TERMS_OF_A_TOPIC, _MOST_WORDS_OF_A_FRAGMENT = 2, 6

_WH = "(?:what|when|where|which|who|whose|why|how)"
_MODAL = "(?:can|cant|(?:could|should|would)(?:nt)?|will|wont|shall|may|might|must)"
_AUXILIARY = f"(?:am|(?:is|are|was|were|do|does|did|has|have|had)(?:nt)?|{_MODAL})"
_PRONOUN = "(?:i|we|you|u|he|she|it|they)"
_REQUEST = r"""(?:(?:can|could|would|will) (?:you|u) )?(?:please |just )?
    (?:(?:remind|tell|show|give) me\b(?! (?:to|that)\b)|(?:re)?cap (?:my|our|what))"""
# These open a question wherever they stand.
_OPENING = pattern(
    rf"""\b(?:{_REQUEST}|{_WH}s\b|(?:what|how) about\b
    |{_WH} (?:(?!{_PRONOUN} )\w+ ){{0,4}}?{_AUXILIARY} (?:{_PRONOUN}|my|our|the|that|this|there)\b
    |(?:what|which|when|where|who) {_AUXILIARY}\b
    |(?:am|(?:do|did|have)(?:nt)?|{_MODAL}) i\b
    |(?:(?:are|do|did|have)(?:nt)?|{_MODAL}) (?:we|you|u)\b
    |(?:(?:i|ive) )?(?:(?:cant|dont|cannot) (?:remember|recall)|forg[eo]t(?:ten)?|keep forgetting
    |wonder|was wondering|any idea)(?= (?:what|when|where|which|who|how (?:old|long|many))s?\b))"""
)
# These do so only at the start of a clause.
_FIRST_WORDS = pattern(
    rf"""(?:(?:and|but|so|also|oh|ok|okay|hey|hi|well|right|anyway|please|thanks|um) )*
    (?P<question>(?:is|are|does|has)(?:nt)? (?!(?:an?|in|at|on|about|been|two|\d+)\b)
    |{_AUXILIARY} (?:i|we|you|u|he|she|they|there)\b
    |(?:what|which|how) (?!(?:an?|i|we|he|she|it|they|my|the)\b)(?:\w+ ){{0,3}}?{_AUXILIARY}\b
    |(?:why|when|where) {_AUXILIARY}\b|who \w|what \w+ed\b|how to\b|any(?:thing)? \w+ should\b
    |(?:remember|recall) {_WH}\b|(?:explain|describe|define|suggest|recommend|summari[sz]e)\b
    |(?:write|list|name) (?:me|my|our|an?|some|all)\b)"""
)
# And these only before a question mark.
_BEFORE_A_MARK = pattern(rf"\A{_AUXILIARY}\b|\b(?:{_WH}|any|{_AUXILIARY} (?:it|that|this|there))\b")
_LAST_WORDS = pattern(
    r"\b(?:(?:when|where|who)|(?:what|which)(?: (?!now)\w+)?|how (?:much|many|old))(?: again)?\Z"
)
_BETWEEN_CLAUSES = re.compile(r"[,;:!…]\s|，|\s[-–—]+\s|—|\.{2,}|[()]")
_PUNCTUATION = re.compile(r"[^\w\s]")

_SUBJECT = pattern(
    r"""\b(?:(?:i|we|he|she|they|im|ive|weve|hes|shes|its|theyre|theyve)\b
    |(?:my|our|the|it)(?= (?:\w+ ){0,2}(?:is|are|was|were|has|had)\b))"""
)
_INVERTED = pattern(rf"\b(?:{_AUXILIARY}|{_WH}s) \Z")
# "remind me what car i drive", "where did i say i work"
_EMBEDDED = pattern(
    rf"""\b(?:me|you|again|of|about|know|remember|recall|say|mention|forg\w+|wonder\w*|idea)[ ]
    (?:{_WH}s?|if|whether) (?:(?!(?:{_PRONOUN}|{_AUXILIARY}) )\w+ ){{0,3}}\Z
    |\b{_WH}s?\b.* (?:say|said|(?:tell|told) you|mention(?:ed)?|think)(?: that)? \Z"""
)
# "the car i drive", "the nut im allergic to"
_A_HEAD = pattern(r"\b(?:the|that|it|anything) ")
_RELATIVE = pattern(
    r"""(?:i|we) (?:said |told you )?(?:\w+ )?(?:again )?\Z
    |\w+ (?:\w+ ){1,3}(?:to|at|in|on|for|with|about|from|called) (?:again )?\Z"""
)
_ASIDE = pattern(
    r"""\b(?:because|cos|btw|by the way|(?:who|which) (?:is|has)|whos|just (?:got|had|\w+ed)
    |(?:called|named) (?!again\b)\w|(?:know|hear|believe|you|that|mention) (?:my|our)( \w+){3})"""
)
_ADVICE = pattern(
    rf"\b(?:{_MODAL}|why|how (?:do|to)|best|good|give|write|suggest|recommend|explain)\b"
)
_POLITELY = pattern(r"\A(?:can|could|would|will) (?:you|u) |\A(?:i )?cant re")
_OF_THE_PAST = pattern(r"\b(?:remind|remember|recall|forg\w+|again)\b")
_OWNED = pattern(r"\b(?:my|our) ((?:(?!(?:and|or|for|to|in|on|at|with|of) )\w+ )+)")
_TIMES = frozenset(terms(" ".join([*WEEKDAYS, *MONTHS, "tomorrow tonight"])))
_VERB_OR_AMOUNT = pattern(rf"\b(?:{_AUXILIARY}|{_PRONOUN}|im|ive|an?|\w+ed|got)\b|\d")
# They lead up to a question, and tell nothing.
_PREAMBLE = frozenset(
    terms(
        """actually alright anyway btw erm er evening exactly hang last mate morning one pls
        question quick quickly random right sorry thing time uh um wait way well yo"""
    )
)


@dataclass(frozen=True)
class Acts:
    # Both in lower case, without punctuation.
    asked: tuple[str, ...]
    told: tuple[str, ...]

    @property
    def only_asks(self) -> bool:
        return bool(self.asked) and not self.told

    @property
    def quizzes(self) -> bool:
        """It asks what is so in the owner's life, which only he can have told."""
        return any(map(_is_a_quiz, self.asked))


def only_asks(text: str) -> bool:
    return len(text) <= LONGEST_QUESTION and acts_of(text).only_asks


@lru_cache(maxsize=4096)
def acts_of(text: str) -> Acts:
    asked, told = [], []
    for _, sentence in sentences(text):
        clauses = [words for part in _BETWEEN_CLAUSES.split(sentence) if (words := _words(part))]
        is_marked = sentence.rstrip("!\"”') ").endswith(("?", "？"))
        for number, clause in enumerate(clauses, 1):
            has_the_mark = is_marked and number == len(clauses)
            before, question = _parted(clause, has_the_mark=has_the_mark)
            if question:
                asked.append(question)
            if _tells(before):
                told.append(before)
            if question and _runs_on(question, has_the_mark=is_marked):
                told.append(question)
    return Acts(tuple(asked), tuple(told))


def _words(text: str) -> str:
    return " ".join(_PUNCTUATION.sub(" ", re.sub("['’]", "", text.lower())).split())


def _tells(words: str) -> bool:
    return bool(_SUBJECT.search(words)) or not _PREAMBLE.issuperset(content_terms(words))


def _parted(clause: str, *, has_the_mark: bool) -> tuple[str, str]:
    """What stands before its question, and the question."""
    openings = [_OPENING.search(clause), _BEFORE_A_MARK.search(clause) if has_the_mark else None]
    starts = [found.start() for found in openings if found]
    if first := _FIRST_WORDS.match(clause):
        starts.append(first.start("question"))
    if not starts and (last := _LAST_WORDS.search(clause)) and _is_a_topic(clause[: last.start()]):
        return "", clause
    if not starts:
        is_short = clause.count(" ") < _MOST_WORDS_OF_A_FRAGMENT
        is_a_question = has_the_mark and is_short and not _SUBJECT.search(clause)
        if is_a_question and not re.search(r"\ban? |\d", clause):
            return "", clause
        return clause, clause if has_the_mark else ""
    before, question = clause[: min(starts)].strip(), clause[min(starts) :]
    is_about_it = re.match(rf"(?!how|why){_WH}", question) and not (
        FIRST_PERSON.search(question) or _ADVICE.search(question) or question == "what now"
    )
    is_about_it = is_about_it and len(content_terms(question)) <= 1 and _is_a_topic(before)
    return ("", clause) if is_about_it and content_terms(before) else (before, question)


def _is_a_topic(words: str) -> bool:
    is_short = len(content_terms(words)) <= _MOST_TERMS_OF_A_TOPIC
    return is_short and not _VERB_OR_AMOUNT.search(words)


def _runs_on(question: str, *, has_the_mark: bool) -> bool:
    """It goes on to tell something, or cannot be asked without doing so."""
    said, is_a_quiz = content_terms(question), _is_a_quiz(question)
    most = _MOST_TERMS if has_the_mark or is_a_quiz else _MOST_TERMS_DICTATED
    # An unspaced script has a term for each character.
    if len(said) > (most if " " in question else 2 * most):
        return True
    if _ASIDE.search(question, 1) or _has_a_statement(f"{question} "):
        return True
    has_a_number = any(term[0].isdigit() for term in said)
    if re.search(r"\bremind me (?:about|of|on|at|in|tomorrow|tonight)\b", question):
        return has_a_number or not _TIMES.isdisjoint(said)
    if is_a_quiz or not FIRST_PERSON.search(question.replace(" me ", " ")):
        return False
    # "Which tyres should I get for my Skoda Octavia?"
    return has_a_number or any(len(content_terms(o)) > 1 for o in _OWNED.findall(f"{question} "))


def _has_a_statement(question: str) -> bool:
    """A subject that stands before its verb, and is not part of what is asked."""
    has_inverted = False
    for subject in _SUBJECT.finditer(question):
        before, rest = question[: subject.start()], question[subject.start() :]
        if not before or _EMBEDDED.search(before):
            continue
        if _INVERTED.search(before) and (not has_inverted or re.search(rf" {_WH}s? ", before)):
            has_inverted = True
        elif before != "anything " and not (_A_HEAD.search(before) and _RELATIVE.match(rest)):
            return True
    return False


def _is_a_quiz(question: str) -> bool:
    question = _POLITELY.sub("", question)
    is_his = FIRST_PERSON.search(question.replace(" me ", " ")) or _OF_THE_PAST.search(question)
    return bool(is_his) and not _ADVICE.search(question)
