"""Questions and requests: whether a sentence is one, and where a statement turns into one.

The mark and the order of the words decide. Where a sentence has no closing mark at all, as in
dictation, the classifier in `acts` has a say too.
"""

from oogway.language.acts import acts_of
from oogway.language.sentences import Sentence, sentences
from oogway.language.terms import content_terms
from oogway.language.wording import FILLER, pattern, with_apostrophes, without_lead_in

# So few words are looked up, however much they may read like a question.
_MOST_KEYWORDS = 2
# A closing mark stands within this many characters of the end, whatever quotes or emoji follow it.
_ENDING = 20

_WH = r"(?:what|how|which|who|whose|why|where|when)"
_MODAL = r"(?:can|could|would|should|shall|will|do|does|did)"
_AUXILIARY = rf"(?:{_MODAL}|is|are|am|was|were|have|has)"
_SUBJECT = r"(?:i|you|we|it|there|this|that|my|our|the|an?|he|she|they)"
_TO_TELL = r"(?:remind|tell|list|give|show|summari[sz]e)"
# What an assistant is asked to do, and then the orders that may be part of a story as well.
_TASK = rf"""(?:{_TO_TELL}|write|suggest|recommend|find|help|explain|draft|create|translate|rewrite
    |describe|compare|generate|convert|calculate)"""
_ORDER = rf"""(?:{_TASK}|please|make|let|fix|check|try|continue|remember|forget|ignore|add|remove
    |change|put|use|go|look|take|stop|plan (?:an?|my|the|me)|hang on|hold on|wait|bitte
    |schreib\w*|erklär\w*)"""

_MARK = pattern(r"[?？吗呢か]\W*\Z")
_STOP = pattern(r"[.!。！]\W*\Z")
# "When I was young" and "what I like is jazz" open no question.
_OPENING = pattern(
    rf"""\A\W*(?:(?!when\b){_WH}\b(?! (?:i|we)\b)|when(?:'s| {_AUXILIARY})\b|any\b|does\b(?! not\b)
    |{_AUXILIARY}(?:n't)? {_SUBJECT}\b|(?:please )?{_TO_TELL}\b(?! is\b| are\b))
    |\bi(?:'m| am| was) (?:just )?(?:wondering|curious)\b"""
)
# A verb before its subject, which shows a question even in the middle of a run of words.
_INVERTED = rf"""\b(?:(?:what|how|why|where|when) {_MODAL}(?:n'?t)? {_SUBJECT}
    |(?:who|which|(?:what|which|how)(?: \w+){{1,2}}) {_MODAL} (?:i|we|you)
    |{_WH} (?:am i|(?:are|were|have) (?:i|we|you))|(?:what|where|how)(?:'?s| is| are) (?:the|an?|my)
    |(?<!\bi )(?<!\bwe )(?:(?:can|could|would|will|do|did) you|(?:can|could|should|shall) (?:i|we))
    )\b"""
_INVERSION = pattern(_INVERTED)
# "I keep bees, so what should I plant?" holds a statement and then something else.
_TURN = pattern(
    rf"""(?:[,;]| [-–—]|—) ?(?:(?:so|and|but) )?
    (?=(?:{_WH}|{_AUXILIARY}|any)\b[^,]{{0,400}}\?
    |(?:how|what|please)\b(?! (?:i|we)\b)|(?:ok|okay)\?\Z
    |{_TASK} (?:me|us|some\w*|this)\b|(?:suggest|recommend) an?\b)
    |[,;]? so (?={_ORDER} (?:me|us|an?|some\w*|the|this|it)\b)|[,;]? (?:and|then) (?={_TASK} me\b)
    | (?:so|and) (?=(?:what|how|which|can|could|should)\b.{{0,400}}\?)
    |(?:[,;]| [-–—])?(?: (?:so|and|but))? (?={_INVERTED})"""
)
# In "my son asks why do we go", the question is part of what is told.
_REPORTS = pattern(
    r"\b(?:is|was|about|(?:ask|know|wonder|say|learn|forget|remember)(?:s|ed|ing)?|said)(?: me)?\Z"
)
_LEAD = rf"(?:(?:now|then|just|{FILLER}),? )*"
_OPENS_AS_A_TASK = pattern(rf"{_LEAD}(?:please )?(?:{_TASK}|make|plan|let)\b")
_REQUEST = pattern(
    rf"""\A{_LEAD}{_ORDER}\b(?! is\b| are\b)|\A/|\bremember that\b
    |\A(?:i|we) (?:just |really )?(?:need|want|would like) (?:you|help|it|this|that|to know)\b
    |\Ai(?: need|'d like| would like|'m looking for| am looking for) (?:an?|some|the)\b"""
)
_STANDING_ORDER = pattern(
    r"\A(?:please )?(?:always|never(?! ?mind)|(?:don't|do not) ever|from now on|call me)\b"
)


def asks(text: str) -> bool:
    """Whether a text of any length holds a question, or a request to be told something."""
    if "?" in text or "？" in text:
        return True
    if any(_opens_as_a_question(s.text) or before_asking(s) != s for s in sentences(text)):
        return True
    return len(text.split()) > _MOST_KEYWORDS and acts_of(without_lead_in(text)).asks


def is_question(sentence: str) -> bool:
    """Whether it is marked as a question, or is one from its first word on."""
    if has_the_mark(sentence) or _opens_as_a_question(sentence):
        return True
    is_dictated = not _STOP.search(sentence[-_ENDING:]) and len(sentence.split()) > _MOST_KEYWORDS
    return is_dictated and acts_of(sentence).surely_only_asks and not is_standing_order(sentence)


def has_the_mark(sentence: str) -> bool:
    """Whether it has a question mark at its end, or what other languages have in place of one."""
    return sentence.startswith("¿") or _MARK.search(sentence[-_ENDING:]) is not None


def question_starts_at(text: str, offset: int) -> bool:
    """Whether a question starts here, as "what should i cook" may in the middle of a sentence."""
    return _INVERSION.match(text, offset) is not None


def is_request(sentence: str) -> bool:
    """Whether it asks for something to be done now, as opposed to a standing order."""
    return bool(_REQUEST.search(_plain(sentence))) and not is_standing_order(sentence)


def is_task(sentence: str) -> bool:
    """Whether it is surely a request to the assistant. "Use the side door" may be a note."""
    return _OPENS_AS_A_TASK.match(sentence) is not None


def is_standing_order(sentence: str) -> bool:
    """Whether it is an order that is meant to last, such as "always answer in metric"."""
    return _STANDING_ORDER.match(_plain(sentence)) is not None


def before_asking(sentence: Sentence) -> Sentence:
    """The sentence up to where it turns into a question or a request, or else all of it."""
    text, has_told = sentence.text, False
    read_to = len(text) - len(without_lead_in(text))
    for turn in _TURN.finditer(text, read_to):
        words, read_to = text[read_to : turn.start()], turn.start()
        has_told = has_told or bool(content_terms(words))
        if turn[0] == " " and _REPORTS.search(words[-_ENDING:]):
            continue
        if has_told:
            return sentence.cut(0, turn.start())
        # In "for how long should i rest", nothing is told before the question.
        if question_starts_at(text, turn.end()):
            return sentence.cut(0, 0)
    return sentence


def told_part(sentence: Sentence) -> Sentence | None:
    """What a sentence tells before it asks anything. None if it only asks."""
    told = before_asking(sentence)
    return told if told.text and not (is_question(told.text) or is_request(told.text)) else None


def _opens_as_a_question(sentence: str) -> bool:
    return _OPENING.search(_plain(sentence)) is not None


def _plain(sentence: str) -> str:
    return with_apostrophes(without_lead_in(sentence))
