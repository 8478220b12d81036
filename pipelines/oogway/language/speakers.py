"""Speakers: whose words a text holds.

In a copied chat, labels such as "You said:" tell who speaks. In a message, pastes, quotes, code
and make-believe are not the sender's own. Nothing marks where a paste ends, so all that follows
its start counts as pasted.
"""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from oogway.domain.archive import Role
from oogway.language.sentences import first_sentence, sentences
from oogway.language.wording import FILLER, pattern

_OWNER = pattern(r"you|user|human|me|prompt")
_ASSISTANT = pattern(
    r"""assistant|ai|bot|response|oogway|bard|copilot|perplexity
    |(?:chat ?gpt|gpt|claude|gemini|grok|llama|mistral|qwen|gemma|deepseek)
    (?:[ -]?(?:[\d.]++[ob]?|r1|v\d|mini|turbo|pro|flash|opus|sonnet|haiku))*"""
)
# One label of any style. "Oogway:" is rather the owner addressing it.
_ANY_LABEL = pattern(
    rf"""^\W{{0,4}}(?!oogway)(?:{_OWNER.pattern}|{_ASSISTANT.pattern})
    (?: said| responded)?\W{{0,2}}:"""
)
_LEAD, _NAME, _MARK = r"^[ \t]*(?:#{1,6} )?[*_]{0,2}", r"(?P<name>\w[\w .-]{0,39}?)", r"[*_]{0,2}"
# The surest first. A transcript keeps to one, so a "User:" inside an answer is no label.
_SAID, _COLON, *_ALONE = (
    re.compile(pattern, re.MULTILINE)
    for pattern in (
        rf"{_LEAD}{_NAME} (?:said|responded){_MARK}(?::{_MARK}[ \t]*|$)",
        rf"{_LEAD}{_NAME}{_MARK}:{_MARK}(?:[ \t]+|$)",
        rf"^(?:#{{1,6}} {_MARK}|\*\*){_NAME}{_MARK}$",
        rf"^{_NAME}$",
    )
)
# A fence that is never closed matches too, or each later one would search to the end again.
_CODE = re.compile(r"^```.*\n(?s:.*?)(?:(?P<closed>^```$)|\Z)", re.MULTILINE)

# Stands for each character that is not the sender's, so that the rest keeps its place.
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
    |here(?:'?s| is| are) (?:what|an?|the(?! thing| situation| deal)|his|her|their|some)
    |(?<!quick )(?<!side ){_DOCUMENT}(?= ?:)
    |(?:this|these|following|my|his|her|their) {_DOCUMENT}|(?<!\bi ){_REPORT}|according to
    |(?:fix|check|correct|improve|read|review|explain|make|at|of|found|saw|got|received
    |continue|with|to|about|is|does) (?:this|these)
    |^from|chatgpt|claude|gemini|copilot)\b"""
)
# This needs neither a colon nor a line break.
_HANDS_OVER = pattern(rf"^(?:please |(?:can|could) you )*{_EDIT} (?:this|these|the following)\b")
_OPENING_COLON = re.compile(r":(?=\s|\Z)|：")
_FOREIGN_VOICE = pattern(
    r"""^\W{0,4}(?:system|from|to|subject|q|a)\W{0,2}:|^#{1,6} |^-{3,}|^traceback\b
    |^on .{5,80} wrote:
    |^(?:dear|liebe[rs]?|sehr geehrte\w*) (?!oogway)[^\n,]{2,40},
    |^(?:hi|hello|hey) (?!oogway|there|again)[^\n,]{2,30},$
    |^\[?\d\d?[:/.]\d\d[^\n]{0,30}?\w:[ ]
    |^(?:certainly|sure|of course|absolutely)[!,.] (?:here|i can|i'd)\b|^great question\b
    |\bas an ai\b|\bas a (?:large )?language model\b"""
)
_MAKE_BELIEVE = pattern(
    rf"""^\W*(?:(?:{FILLER}|now|please|just|let'?s|let us),? )*
    (?:pretend|imagine|suppose|assume|hypothetically|role-?play|act (?:as|like)|play (?:an?|the)
    |say (?:that )?(?:i|we|you|my)|you(?: are|'?re| will be| play) (?:now )?(?:an?|the|my)
    |you are (?-i:[A-Z])\w+,|your (?:task|role|job) is|ignore (?:all|previous)|once upon a time
    |for (?:example|instance),? (?:i|we|my|say)|stell dir vor|du bist eine?)\b
    |\b(?:let'?s role-?play|in (?:this|my|the) (?:story|novel|scenario|role-?play|dream)
    |(?:fake|fictional|made-up|imaginary) (?:person|character|profile|bio|user)
    |(?:stay|speaking) in character|for the sake of argument)\b|^\*[^*\n]+ [^*\n]+\*(?!\*)"""
)
_POINTS_BACK = pattern(
    rf"""\b(?:{_EDIT} (?:this|that|it)|the above|{_DOCUMENT} above|(?:this|that) {_DOCUMENT}
    |(?:that'?s|that is|this is|that was) (?:what|from) (?!i\b|we\b)|tl;?dr
    |(?:fix|check|correct) (?:my|the) (?:grammar|spelling)|does (?:this|that) (?:sound|read))\b"""
)
_TAKEN_BACK = pattern(r"\b(?:just kidding|only joking|i'?m (?:kidding|joking)|jk)\b|\s/s\s*\Z")


@dataclass(frozen=True)
class Label:
    """The words in a copied chat that say who speaks next, and their place."""

    start: int
    end: int
    role: Role
    name: str

    @property
    def is_common_word(self) -> bool:
        return self.name.lower() in ("ai", "bot", "response")


def labels_in(text: str) -> list[Label]:
    """The labels of a copied chat between the owner and someone else. Other text has none."""
    prose = _CODE.sub(_hide_closed_fence, text) if "```" in text else text
    said, colon = _found(_SAID, prose), _found(_COLON, prose)
    if owners := _of("user", said):
        others = _of("assistant", said) or _stranger(said) or _of("assistant", colon)
        return _in_order(owners + others + _stand_ins(said, others)) if others else []
    if (owners := _of("user", colon)) and (
        others := _of("assistant", colon) or _of("assistant", said)
    ):
        return _in_order(owners + others)
    for style in _ALONE:
        known = [label for label in _found(style, prose) if label.role != "unknown"]
        # A sidebar has the assistant's name on a line of its own too.
        first = next((n for n, label in enumerate(known) if label.role == "user"), len(known))
        if _of("assistant", known[first:]):
            return known[first:]
    return []


def has_a_label(text: str) -> bool:
    """Whether any line opens with a speaker's label, as in a pasted piece of a chat."""
    return _ANY_LABEL.search(text) is not None


def own_text(text: str) -> str:
    """The message at its own length, with BLANK for each character that was pasted or quoted."""
    own = without_code(text)
    own = _QUOTED.sub(lambda found: found[0] if _is_title(found[0]) else _blank(found[0]), own)
    end = _start_of_paste(own)
    start = _end_of_leading_paste(own) if end == len(own) else 0
    return _blank(own[:start]) + own[start:end] + _blank(own[end:])


def without_code(text: str) -> str:
    """The text with only its code and block quotes blanked, as suits an assistant's answer."""
    return _ENCLOSED.sub(lambda found: _blank(found[0]), text)


def is_make_believe(text: str, start: int) -> bool:
    """Whether what `own_text` blanks from here on is the sender's own invention, and no paste."""
    return bool(_MAKE_BELIEVE.search(first_sentence(text[start:])) or _TAKEN_BACK.search(text))


def _hide_closed_fence(code: re.Match[str]) -> str:
    """Blanks a block of code at its own length, so that every offset stays."""
    return "\0" * len(code[0]) if code["closed"] else code[0]


def _found(style: re.Pattern[str], text: str) -> list[Label]:
    return [
        Label(*found.span(), _role_of(found["name"]), found["name"])
        for found in style.finditer(text)
    ]


def _role_of(name: str) -> Role:
    if _OWNER.fullmatch(name):
        return "user"
    return "assistant" if _ASSISTANT.fullmatch(name) else "unknown"


def _of(role: Role, labels: list[Label]) -> list[Label]:
    return [label for label in labels if label.role == role]


def _stranger(labels: list[Label]) -> list[Label]:
    """Whoever mostly speaks after the owner, such as a custom GPT under its own name."""
    answering = Counter(
        b.name for a, b in pairwise(labels) if (a.role, b.role) == ("user", "unknown")
    )
    return [label for name, _ in answering.most_common(1) for label in labels if label.name == name]


def _stand_ins(labels: list[Label], others: list[Label]) -> list[Label]:
    """Whoever answers where the usual one does not, as when another GPT is called in."""
    found: list[Label] = []
    is_answered, usual = True, set(others)
    for label, following in pairwise([*_in_order([*{*labels, *others}]), None]):
        assert label
        is_answered = label.role != "user" and (is_answered or label in usual)
        is_last = following is None or following.role == "user"
        if label.role != "user" and is_last and not is_answered and label.name.istitle():
            found.append(label)
    return found


def _in_order(labels: list[Label]) -> list[Label]:
    return sorted(labels, key=lambda label: label.start)


def _blank(text: str) -> str:
    return re.sub(r"[^\n]", BLANK, text)


def _is_title(quoted: str) -> bool:
    return len(quoted.split()) <= _WORDS_IN_A_TITLE and not _SPEECH.search(quoted)


def _start_of_paste(text: str) -> int:
    voices = (_ANY_LABEL.search(text), _FOREIGN_VOICE.search(text))
    limit = min((voice.start() for voice in voices if voice), default=len(text))
    for sentence in sentences(text[:limit]):
        if _MAKE_BELIEVE.search(sentence.text):
            return sentence.start
        colon = _OPENING_COLON.search(sentence.text)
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
