"""Picks the sentences that are worth a model's time. What fails here is never proposed."""

from collections.abc import Iterator
from dataclasses import dataclass

from oogway.domain.terms import content_terms, terms
from oogway.writeback.distil import borrowed
from oogway.writeback.distil.sentences import Span, sentences
from oogway.writeback.distil.wording import FIRST_PERSON, pattern

# Each costs one request, so these bound the work for a turn.
_MOST_FROM_OWNER = 8
_MOST_FROM_ASSISTANT = 1
_LONGEST_MESSAGE = 100_000
# A longer one is no single statement. With this limit, every prompt fits a 2,048-token window.
_LONGEST_SENTENCE = 400
# In a longer message, what is not about the sender is most likely pasted.
_LONGEST_TYPED = 1500

_LEAD_IN = pattern(
    r"""\A(?:(?:[-*•]|\d\d?[.)])\s+|(?:oh|ok|okay|and|but|so|also|btw|fyi|by the way|honestly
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
    rf"""\A(?:now |then |just )?{_ORDER}\b(?! is\b| are\b)|\A/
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
    rf"""\A(?:an?|another|each|most|many|some|someone|people|everyone)\b
    (?!.*(?:{FIRST_PERSON.pattern}))"""
)
_NOT_PROSE = pattern(
    rf"""[{borrowed.BLANK}{{}}|\\]|\[redacted |\[erased\]|[=<>]|\w\(\S*\)|;\Z|:\Z|\*\*
    |\A(?:\$ |#|//|(?-i:def|import|return|SELECT|sudo) )|\w(?-i:Error|Exception):"""
)
_POINTS_ELSEWHERE = pattern(
    r"""\A(?:he|she|they|his|her|their|that|those|these|this(?= is| was| \w+(?:s|ed)\b)
    |it(?!.*\bmy\b)|das(?= ist| war)|c'est|eso)\b"""
)
_SMALL_TALK = set(terms("perfect awesome brilliant excellent work fine got done right sense make"))

_IDEA = pattern(
    r"""\bi(?:'d| would)? (?:suggest|propose|recommend)\b|\b(?:one|an|another) idea(?: is| would|:)
    |\bmy (?:idea|suggestion|proposal|recommendation|hunch|theory|hypothesis)\b"""
)
_RESTATES = pattern(
    r"""\[\d+\]|\byou(?:'ve| have)? (?:said|told|mentioned|wrote)\b|\bi (?:recall|remember)\b
    |\b(?:since|because|as|given|given that|knowing) your?\b|\byou(?:'re| are| have| own| keep)\b"""
)


@dataclass(frozen=True)
class Candidate:
    sentence: Span
    # Where it opens with "she" or "it": the statement before it, without which it says nothing.
    leans_on: Span | None = None


def worth_reading(text: str, *, by_assistant: bool) -> bool:
    return bool(candidates(text, by_assistant=by_assistant))


def candidates(text: str, *, by_assistant: bool) -> list[Candidate]:
    """In the order of the text. Of too many, the first and those about the sender are kept."""
    text = text[:_LONGEST_MESSAGE]
    if by_assistant:
        return list(_ideas(text))[:_MOST_FROM_ASSISTANT]
    distinct: dict[str, Candidate] = {}
    for candidate in _statements(text):
        distinct.setdefault(candidate.sentence.text.casefold(), candidate)
    found = list(distinct.values())
    personal = [c for c in found if c.sentence.start == 0 or FIRST_PERSON.search(c.sentence.text)]
    others = [c for c in found if c not in personal] if len(text) <= _LONGEST_TYPED else []
    return sorted([*personal, *others][:_MOST_FROM_OWNER], key=lambda c: c.sentence.start)


def _statements(text: str) -> Iterator[Candidate]:
    before = None
    for sentence in sentences(borrowed.blanked(text)):
        statement = _statement_in(sentence)
        if statement and not _POINTS_ELSEWHERE.match(statement.text):
            yield Candidate(statement)
        elif statement and before:
            yield Candidate(statement, before)
        before = statement


def _statement_in(sentence: Span) -> Span | None:
    if len(sentence.text) > _LONGEST_SENTENCE:
        return None
    if lead_in := _LEAD_IN.match(sentence.text):
        sentence = sentence.cut(lead_in.end())
    if turn := _TURNS_TO_ASKING.search(sentence.text):
        sentence = sentence.cut(0, turn.start())
    text = sentence.text
    if _NOT_PROSE.search(text) or _QUESTION.search(text) or not _says_something(text):
        return None
    if _STANDING_ORDER.match(text):
        return sentence
    skips = (_REQUEST, _UNREAL, _ABOUT_THE_TALK, _PASSING, _NOBODY_IN_PARTICULAR)
    return None if any(skip.search(text) for skip in skips) else sentence


def _says_something(text: str) -> bool:
    least = 2 if FIRST_PERSON.search(text) else 3
    content = set(content_terms(text))
    return len(terms(text)) >= least and bool(content - _SMALL_TALK)


def _ideas(text: str) -> Iterator[Candidate]:
    for sentence in sentences(borrowed.without_code(text)):
        words = sentence.text
        if len(words) <= _LONGEST_SENTENCE and _IDEA.search(words):
            skips = (_NOT_PROSE, _QUESTION, _RESTATES)
            if not any(skip.search(words.replace("**", "")) for skip in skips):
                yield Candidate(sentence)
