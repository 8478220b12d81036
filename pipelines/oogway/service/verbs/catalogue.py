"""The verbs by name. Names and arguments are a contract: add freely, rename nothing."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from oogway.domain.access import Grant, Scope
from oogway.domain.errors import ForbiddenError, InvalidInputError, NotFoundError
from oogway.language.text import one_line, storable
from oogway.service.verbs import lookups, proposals
from oogway.service.verbs.call import Arguments, Caller

_MOST_FAULTS = 5


@dataclass(frozen=True)
class Verb:
    arguments: type[Arguments]
    run: Callable[[Caller, Any], str]
    writes: bool = False

    @property
    def description(self) -> str:
        return self.arguments.__doc__ or ""

    def is_open_to(self, grant: Grant) -> bool:
        return not (self.writes and grant.scope == Scope.READ)


VERBS = {
    "search_by_meaning": Verb(lookups.ByMeaning, lookups.by_meaning),
    "search_by_words": Verb(lookups.ByWords, lookups.by_words),
    "search_by_date": Verb(lookups.ByDate, lookups.by_date),
    "read_history": Verb(lookups.History, lookups.read_history),
    "follow_links": Verb(lookups.Links, lookups.follow_links),
    "list_vocabulary": Verb(lookups.Vocabulary, lookups.list_vocabulary),
    "read_reflections": Verb(lookups.Reflections, lookups.read_reflections),
    "write_reflection": Verb(proposals.NewReflection, proposals.write_reflection, writes=True),
    "propose_memory": Verb(proposals.NewMemory, proposals.propose_memory, writes=True),
    "propose_revision": Verb(proposals.Revision, proposals.propose_revision, writes=True),
    "propose_link": Verb(proposals.NewLink, proposals.propose_link, writes=True),
}


def call(caller: Caller, name: str, arguments: Mapping[str, Any]) -> str:
    """The result, or a refusal raised as an error. Both are worded for the model."""
    caller.grant.require(Scope.READ, caller.owner)
    verb = VERBS.get(name)
    if verb is None:
        raise NotFoundError(
            "There is no such tool, and only the user can accept, settle, retire or erase. "
            f"Use one of these: {', '.join(VERBS)}."
        )
    if not verb.is_open_to(caller.grant):
        raise ForbiddenError(
            "Nothing was written, because this connection is read-only. Tell the user what you "
            "would have kept, so that they can save it themselves."
        )
    return verb.run(caller, _checked(name, verb, arguments))


def _checked(name: str, verb: Verb, arguments: Mapping[str, Any]) -> Arguments:
    try:
        return verb.arguments.model_validate(dict(arguments))
    except ValidationError as error:
        faults = [
            f"{one_line(storable(''.join(map(str, fault['loc']))), 40)}: {fault['msg']}."
            for fault in error.errors()[:_MOST_FAULTS]
        ]
        usage = f"{name}({', '.join(verb.arguments.model_fields)})"
        raise InvalidInputError(f"{' '.join(faults)} Mend that, and call {usage} again.") from None
