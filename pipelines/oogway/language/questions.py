"""Questions and requests: whether a sentence is one, and where a statement turns into one."""

from oogway.language.acts import acts_of
from oogway.language.sentences import Sentence
from oogway.language.wording import pattern

# A question, or a request to be told something.
ASKS = pattern(
    r"""[?？]|\A\W*(?:what|when|where|which|who|whose|why|how|is|are|was|do|does|did|have|has|can
    |(?:please )?(?:remind|tell|list|give|show|summari[sz]e))\b"""
)
_ASKING = r"""(?:what|how|which|who|why|where|when|can|could|would|should|shall|will|is|are|am|was
    |were|do|does|did|have|has)"""
_ORDER = r"""(?:please|give|tell|show|write|suggest|recommend|list|find|help|explain|draft|create
    |make|let|translate|summari[sz]e|rewrite|fix|check|try|continue|describe|compare|generate
    |convert|calculate|remember|remind|forget|ignore|add|remove|change|put|use|go|look|take|stop
    |plan (?:an?|my|the|me)|hang on|hold on|wait|bitte|schreib\w*|erklär\w*)"""
# "I keep bees, so what should I plant?" holds a statement and then something else.
_TURNS_TO_ASKING = pattern(
    rf"""(?:[,;]| [-–—]|—) ?(?:(?:so|and|but) )?
    (?=(?:{_ASKING}|any)\b[^,]*\?|(?:how|what|can you|could you|please)\b)
    |(?:[,;] (?:so |and )?| so )(?={_ORDER} (?:me|us|an?|some\w*|the|this|it)\b)
    | (?:so|and) (?=(?:what|how|which|can|could|should)\b.*\?)"""
)
_QUESTION = pattern(
    rf"""[?？]\W*\Z|[吗呢か]\W*\Z|\A¿|\A(?:what|how|which|who|why|where|whats|any)\b
    |\A(?!when){_ASKING}(?:n't)? (?:i|you|we|it|there|this|that|my|the|an?|he|she|they)\b
    |\Awhen {_ASKING}\b|\bi(?:'m| am| was) (?:just )?(?:wondering|curious)\b"""
)
_REQUEST = pattern(
    rf"""\A(?:now |then |just )?{_ORDER}\b(?! is\b| are\b)|\A/|\bremember that\b
    |\A(?:i|we) (?:just |really )?(?:need|want|would like) (?:you|help|it|this|that|to know)\b
    |\Ai(?: need|'d like| would like|'m looking for| am looking for) (?:an?|some|the)\b"""
)
# An order that is meant to last is a rule of the owner's.
_STANDING_ORDER = pattern(
    r"\A(?:please )?(?:always|never(?! ?mind)|(?:don't|do not) ever|from now on|call me)\b"
)
_MOST_KEYWORDS = 2


def asks(text: str) -> bool:
    """Whether the text holds a question, or a request to be told something."""
    are_keywords = len(text.split()) <= _MOST_KEYWORDS
    return bool(ASKS.search(text) or (acts_of(text).asks and not are_keywords))


def is_question(sentence: str) -> bool:
    return _QUESTION.search(sentence) is not None


def is_request(sentence: str) -> bool:
    """Whether it asks for something to be done now, as opposed to a standing order."""
    return bool(_REQUEST.search(sentence)) and not is_standing_order(sentence)


def is_standing_order(sentence: str) -> bool:
    return _STANDING_ORDER.match(sentence) is not None


def told_part(sentence: Sentence) -> Sentence | None:
    """The sentence up to where it turns into a question or a request. None if it opens as one."""
    if turn := _TURNS_TO_ASKING.search(sentence.text):
        sentence = sentence.cut(0, turn.start())
    is_asked = is_question(sentence.text) or is_request(sentence.text)
    return sentence if sentence.text and not is_asked else None
