"""Sloppy forms of a tidy sentence, as someone who dictates or types in haste would write it."""

import random
import re

_CHATTER = ("ok so", "oh and", "anyway", "hey", "btw", "yeah so", "thanks, also", "hmm ok")
_QUESTIONS = (
    "what do you think",
    "what should i do",
    "can you help with that",
    "do you have any tips",
    "how do i go about it",
)
_KEY_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
# Square brackets mark the words that carry the meaning under test. No slip hits those.
_SLIPPABLE = re.compile(r"\[[^\]]*\]|(?<![\w'’])([A-Za-z]{4,})(?![\w'’])")
_MIXES = 3


def lower_case(text, _):
    return text.lower()


def no_apostrophes(text, _):
    return re.sub(r"(?<=\w)['’](?=\w)", "", text)


def no_stops(text, _):
    """Without the full stops, question marks and commas that follow words."""
    return re.sub(r"[.!?,]+(?=\]?(?:\s|\Z))", "", text)


def slip(text, chance):
    """In one word, a letter is dropped, doubled, swapped, or struck beside its key."""
    words = [word for word in _SLIPPABLE.finditer(text) if word[1]]
    if not words:
        return text
    at = chance.randrange(*chance.choice([(word.start() + 1, word.end() - 1) for word in words]))
    letter, following = text[at : at + 2]
    row = next(row for row in _KEY_ROWS if letter.lower() in row)
    beside = row[abs(row.index(letter.lower()) - 1)]
    slips = {following, letter * 2 + following, following + letter, beside + following}
    return text[:at] + chance.choice(sorted(slips - {letter + following})) + text[at + 2 :]


def chatter_before(text, chance):
    return f"{chance.choice(_CHATTER)} {text}"


def question_after(text, chance):
    return f"{text} {chance.choice(_QUESTIONS)}"


# In the order in which they are applied.
HABITS = (slip, lower_case, no_apostrophes, no_stops, chatter_before, question_after)


def tidy(marked):
    """The sentence without its square brackets."""
    return marked.replace("[", "").replace("]", "")


def sloppy(marked, *, seed=0, without=()):
    """The distinct forms that each habit gives alone, all give together, and a few mixes give.

    `without` names the habits that would change the right answer, as a question after a statement
    does when the test is whether it asks.
    """
    chance = random.Random(f"{seed} {marked}")
    habits = [habit for habit in HABITS if habit not in without]
    mixes = [[habit for habit in habits if chance.random() < 0.6] for _ in range(_MIXES)]
    forms = []
    for mix in [*([habit] for habit in habits), habits, *mixes]:
        text = marked
        for habit in mix:
            text = habit(text, chance)
        forms.append(tidy(text))
    return [form for form in dict.fromkeys(forms) if form != tidy(marked)]
