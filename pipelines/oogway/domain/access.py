"""Scopes and grants: what a token allows."""

from dataclasses import dataclass
from enum import StrEnum

from oogway.domain.errors import ForbiddenError


class Scope(StrEnum):
    """What a token may do, from least to most. Each allows all that the ones before it do."""

    READ = "read-only"
    PROPOSE = "propose-only"
    FULL = "full"


@dataclass(frozen=True)
class Grant:
    """A token's scope, and the one owner that it is bound to, if any."""

    scope: Scope
    owner: str | None = None

    def require(self, scope: Scope, owner: str) -> None:
        order = list(Scope)
        if order.index(self.scope) < order.index(scope):
            raise ForbiddenError(f"This token is {self.scope}. Use one with the scope {scope}.")
        if self.owner not in (None, owner):
            raise ForbiddenError("owner: this token is bound to another owner. Use that owner.")
