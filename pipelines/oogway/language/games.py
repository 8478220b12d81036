"""Role-play that is set up in one message and played in the next ones.

What he says in character reads just like the truth, so only the setting up can show it.
"""

from dataclasses import replace

from oogway.language.acts import words_of
from oogway.language.clauses import FIRST_PERSONS
from oogway.language.labels import Reading, by_words
from oogway.language.pieces import pieces
from oogway.language.statements import Statement, statements_of

_YOU, _I = frozenset(["you", "youre"]), FIRST_PERSONS | {"ill"}
_LIKELY = 0.6


def opens_one(text: str) -> bool:
    """Whether it makes believe of both speakers. A part for the assistant alone is no game."""
    unreal = (one.said.text for one in statements_of(text) if one.label == "unreal")
    # What is announced as make-believe runs to the end of the message, over any real request.
    said = (piece.said.text for one in unreal for piece in pieces(one))
    casts = (set(words_of(one)) for one in said if by_words(one).chance("unreal") >= _LIKELY)
    return any(cast & _YOU and cast & _I for cast in casts)


def in_character(statement: Statement) -> Statement:
    """To overlook a true allergy is worse than to keep an invented one, so that stays."""
    if statement.label == "constraint" or not statement.lasts:
        return statement
    return replace(statement, reading=Reading.sure("unreal"))
