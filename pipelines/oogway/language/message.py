"""A message, together with everything that its wording alone tells.

It is made once in a turn and handed on. Each reading is made when first wanted, and then kept.
"""

from dataclasses import dataclass
from functools import cached_property

from oogway.language import questions, retrieval
from oogway.language.acts import Acts, acts_of
from oogway.language.sentences import Sentence, sentences
from oogway.language.terms import content_terms


@dataclass(frozen=True)
class Message:
    """What someone typed, with its secrets already redacted."""

    text: str

    @cached_property
    def gist(self) -> str:
        """All of a short message, or the start and the end of a long one."""
        return retrieval.gist(self.text)

    @cached_property
    def sentences(self) -> tuple[Sentence, ...]:
        return tuple(sentences(self.text))

    @cached_property
    def terms(self) -> tuple[str, ...]:
        """The distinct terms that say what its gist is about."""
        return tuple(content_terms(self.gist))

    @cached_property
    def acts(self) -> Acts:
        return acts_of(self.gist)

    @cached_property
    def asks(self) -> bool:
        """It holds a question, or a request to be told something."""
        return questions.asks(self.gist)
