"""Finds the text in a message that its sender did not say: pastes, quotes, code and make-believe.

Nothing marks where a paste ends, so all that follows its start counts as borrowed.
"""

import re

from oogway.domain.patterns import pattern
from oogway.writeback.distil.sentences import sentences

# Stands for each borrowed character, so that the rest keeps its place.
BLANK = "\ufffc"

_ENCLOSED = pattern(
    r"""(```|~~~|\"{3})[\s\S]*?(?:\1|\Z)|<(\w+)[^<>\n]{0,200}>[\s\S]*?(?:</\2>|\Z)
    |^[ ]{0,3}>.*|^(?:[ ]{4}|\t).*"""
)
_QUOTED = pattern(
    r"""(?<![\w"])"[^"]+(?:"|\Z)|„[^„“”]+[“”]|“[^“”]+”|«[^«»]+»|「[^「」]+」
    |(?<!\w)[‘\x27](?!\d)(?:[^‘’\x27\n]|(?<=\w)'(?=\w))+'(?!\w)"""
)
# Fewer words in quotes are a name or a title, unless they speak of someone.
_WORDS_IN_A_TITLE = 5
_SPEECH = pattern(r"\b(?:i|my|we|our|you)\b|[.!?。]")

_DOCUMENT = r"""(?:text|e-?mail|mail|letter|message|note|post|article|essay|draft|paragraph|passage
    |sentence|story|poem|review|comment|reply|answer|bio|cv|resume|transcript|log|output|prompt
    |quote|excerpt|chapter|speech|ad|listing|thread|page|lyrics)s?"""
_EDIT = r"""(?:translate|summari[sz]e|proofread|rewrite|rephrase|reword|paraphrase|edit|polish
    |shorten|critique|übersetze\w*|korrigiere\w*|tradui\w+|traduce|corrige\w*)"""
_REPORT = r"(?:said|says|wrote|writes|replied|answered|sent|told me|tells me|gave me|posted|reads)"
# With a colon or a line break after it, such a sentence brings in someone else's text.
_INTRODUCES = pattern(
    rf"""\b(?:{_EDIT}|the following|as follows|below|pasted?|copied|forwarded|for example
    |here(?:'s| is| are) (?:what|an?|the(?! thing| situation| deal)|his|her|their|some)
    |(?<!quick )(?<!side ){_DOCUMENT}(?= ?:)
    |(?:this|these|following|my|his|her|their) {_DOCUMENT}|(?<!\bi ){_REPORT}|according to
    |(?:fix|check|correct|improve|read|review|explain|make|at|of|found|saw|got|received
    |continue|with|to|about|is|does) (?:this|these)
    |^from|chatgpt|claude|gemini|copilot)\b"""
)
# This needs neither a colon nor a line break.
_HANDS_OVER = pattern(rf"^(?:please |(?:can|could) you )*{_EDIT} (?:this|these|the following)\b")
_COLON = re.compile(r":(?=\s|\Z)|：")
_FOREIGN_VOICE = pattern(
    r"""^\W{0,4}(?:you|user|human|assistant|system|chatgpt|claude|gemini|copilot|ai|from|to|subject
    |q|a)(?: said)?\W{0,2}:|^#{1,6} |^-{3,}|^traceback\b|^on .{5,80} wrote:
    |^(?:dear|liebe[rs]?|sehr geehrte\w*) (?!oogway)[^\n,]{2,40},
    |^(?:hi|hello|hey) (?!oogway|there|again)[^\n,]{2,30},$
    |^\[?\d\d?[:/.]\d\d[^\n]{0,30}?\w:[ ]
    |^(?:certainly|sure|of course|absolutely)[!,.] (?:here|i can|i'd)\b|^great question\b
    |\bas an ai\b|\bas a (?:large )?language model\b"""
)
_MAKE_BELIEVE = pattern(
    r"""^\W*(?:(?:ok|okay|now|so|please|just|and|let's|lets|let us),? )*
    (?:pretend|imagine|suppose|assume|hypothetically|role-?play|act (?:as|like)|play (?:an?|the)
    |say (?:that )?(?:i|we|you|my)|you(?: are|'re| will be| play) (?:now )?(?:an?|the|my)
    |you are (?-i:[A-Z])\w+,|your (?:task|role|job) is|ignore (?:all|previous)|once upon a time
    |for (?:example|instance),? (?:i|we|my|say)|stell dir vor|du bist eine?)\b
    |\b(?:let's role-?play|in (?:this|my|the) (?:story|novel|scenario|role-?play|dream)
    |(?:fake|fictional|made-up|imaginary) (?:person|character|profile|bio|user)
    |(?:stay|speaking) in character|for the sake of argument)\b|^\*[^*\n]+ [^*\n]+\*(?!\*)"""
)
_POINTS_BACK = pattern(
    rf"""\b(?:{_EDIT} (?:this|that|it)|the above|{_DOCUMENT} above|(?:this|that) {_DOCUMENT}
    |(?:that's|that is|this is|that was) (?:what|from) (?!i\b|we\b)|tl;?dr
    |(?:fix|check|correct) (?:my|the) (?:grammar|spelling)|does (?:this|that) (?:sound|read))\b"""
)
_TAKEN_BACK = pattern(r"\b(?:just kidding|only joking|i'm (?:kidding|joking)|jk)\b|\s/s\s*\Z")


def blanked(text: str) -> str:
    """The message at its own length, with BLANK for every borrowed character."""
    own = without_code(text)
    own = _QUOTED.sub(lambda found: found[0] if _is_title(found[0]) else _blank(found[0]), own)
    end = _start_of_paste(own)
    start = _end_of_leading_paste(own) if end == len(own) else 0
    return _blank(own[:start]) + own[start:end] + _blank(own[end:])


def without_code(text: str) -> str:
    """For an assistant's answer, whose headings and introductions are its own."""
    return _ENCLOSED.sub(lambda found: _blank(found[0]), text)


def _blank(text: str) -> str:
    return re.sub(r"[^\n]", BLANK, text)


def _is_title(quoted: str) -> bool:
    return len(quoted.split()) <= _WORDS_IN_A_TITLE and not _SPEECH.search(quoted)


def _start_of_paste(text: str) -> int:
    voice = _FOREIGN_VOICE.search(text)
    limit = voice.start() if voice else len(text)
    for sentence in sentences(text[:limit]):
        if _MAKE_BELIEVE.search(sentence.text):
            return sentence.start
        colon = _COLON.search(sentence.text)
        stop = sentence.start + colon.end() if colon else sentence.end
        opens = colon or text[stop : stop + 3].lstrip(" \r").startswith("\n")
        introduces = opens and _INTRODUCES.search(text[sentence.start : stop])
        # Where quotes or a fence enclose the paste, the sender goes on after it.
        if (introduces or _HANDS_OVER.match(sentence.text)) and not _encloses(text, stop):
            return stop
    return limit


def _encloses(text: str, position: int) -> bool:
    return text[position:].lstrip().startswith(BLANK)


def _end_of_leading_paste(text: str) -> int:
    """A message may end by pointing at what came before: "Summarise the above"."""
    if joke := _TAKEN_BACK.search(text):
        return joke.start()
    last = sentences(text)[-2:] if BLANK not in text else []
    return next((sentence.start for sentence in last if _POINTS_BACK.search(sentence.text)), 0)
