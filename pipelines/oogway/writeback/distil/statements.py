"""Tells a statement from a question, a request, a hypothetical, small talk and code."""

from oogway.domain.patterns import FIRST_PERSON, pattern
from oogway.domain.terms import content_terms, terms
from oogway.writeback.distil import borrowed
from oogway.writeback.distil.sentences import Span

# A longer one is no single statement. With this limit, every prompt fits a 2,048-token window.
_LONGEST_SENTENCE = 400

_LEAD_IN = pattern(
    r"""\A(?:(?:[-*•]|\d\d?[.)])\s+|(?:oh|ok|okay|and|but|so|also|btw|fyi|by the way|honestly
    |here's the (?:thing|situation|deal)|(?:quick|side) note
    |actually|anyway|hi|hey|hello|ugh|hmm|haha|lol|yeah|yes|thanks|thank you|oogway)[,:!]?\s+
    |(?:well|no|right|great|sorry|for context|for the record|sure)[,:]\s+)+"""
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
_UNREAL = pattern(
    r"""\A(?:if|unless|wenn|falls|si)\b|\bif (?:i|we) (?:were|had|could|won)\b|\bi wish\b
    |(?:\bwould|'d)\b.*\bif\b|\bif\b.*(?:\bwould|'d)\b|\bwhat if\b|\b(?:wäre|hätte|würde)\b"""
)
_ABOUT_THE_TALK = pattern(
    r"""\A(?:you|your|thank\w*|danke|merci|gracias|sorry|hope|nice|never ?mind|here)\b
    |\Agood (?:morning|afternoon|evening|night|job|point|idea)\b(?!.* (?:i|we)\b)
    |\Ai(?: still| really| just)?(?: don't| do not| didn't)? (?:understand|follow|get it|see|agree
    |mean|meant|asked|know)\b(?=\W*\Z| (?:the|what|why|how|that|this|it|you|your|with)\b)
    |\b(?:let you know|(?:an?|another|one more|quick) question|(?:last|previous) (?:message|answer)
    |try (?:that|this|it)|(?:same|this|that|an) error
    |(?:will|would|should) (?:do|be enough|be fine)(?=\W*\Z)
    |(?:the|that|your) (?:first|second|third|last|other|\w+er) (?:one|option|version|draft)
    |your (?:answer|reply|suggestion|code|version|explanation|help))\b"""
)
_PASSING = pattern(
    r"""\b(?:right now|for a (?:sec|second|minute|moment)|brb|off to bed|gotta go|got to go
    |(?:talk|see you|speak) (?:soon|later|tomorrow))\b
    |\A(?:i'm|i am|i feel|my \w+ (?:is|are|feels?))(?: (?!\w+ing\b)[a-z]+){1,2} today\W*\Z
    |\Ai(?:'m| am) just \w+ing\b
    |\Ai(?:'m| am| feel|'m feeling) (?:(?:so|a bit|a little|very|really|quite|still|just|kinda) )*
    (?:back|here|done|ready|fine|good|ok|okay|sorry|tired|hungry|bored|sleepy|confused|lost|stuck
    |busy|glad|happy|sad|excited)(?: today| now| again)?\W*\Z"""
)
# "A train leaves at noon" opens an exercise or a story.
_NOBODY_IN_PARTICULAR = pattern(
    r"""\A(?:an?|another|each|most|many|some|someone|people|everyone)\b
    (?!.*\b(?:i|my|me|mine|we|our|us)\b)"""
)
_NOT_PROSE = pattern(
    rf"""[{borrowed.BLANK}{{}}|\\]|\[redacted |\[erased\]|[=<>]|\w\(\S*\)|;\Z|:\Z|\*\*
    |\A(?:\$ |#|//|(?-i:def|import|return|SELECT|sudo) )|\w(?-i:Error|Exception):"""
)
_SMALL_TALK = set(terms("perfect awesome brilliant excellent work fine got done right sense make"))


def is_assertion(text: str) -> bool:
    """Prose, of a size to be one statement, and no question."""
    return len(text) <= _LONGEST_SENTENCE and not (
        _NOT_PROSE.search(text) or _QUESTION.search(text)
    )


def is_request(text: str) -> bool:
    """For something now, as opposed to a standing order."""
    return bool(_REQUEST.search(text)) and not _STANDING_ORDER.match(text)


def statement_in(sentence: Span) -> Span | None:
    """The part of the owner's sentence that states something which may last."""
    if len(sentence.text) > _LONGEST_SENTENCE:
        return None
    if lead_in := _LEAD_IN.match(sentence.text):
        sentence = sentence.cut(lead_in.end())
    if turn := _TURNS_TO_ASKING.search(sentence.text):
        sentence = sentence.cut(0, turn.start())
    text = sentence.text
    if not is_assertion(text) or not _says_something(text):
        return None
    if _STANDING_ORDER.match(text):
        return sentence
    skips = (_REQUEST, _UNREAL, _ABOUT_THE_TALK, _PASSING, _NOBODY_IN_PARTICULAR)
    return None if any(skip.search(text) for skip in skips) else sentence


def _says_something(text: str) -> bool:
    least = 2 if FIRST_PERSON.search(text) else 3
    content = set(content_terms(text))
    return len(terms(text)) >= least and bool(content - _SMALL_TALK)
