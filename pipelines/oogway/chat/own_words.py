"""What the owner pasted, quoted or asked for can be forgotten, but never becomes a belief."""

from oogway.domain.memory import Memory
from oogway.review.revision import Target
from oogway.review.targets import Found
from oogway.store import turns
from oogway.store.database import Connection
from oogway.writeback.distil.borrowed import BLANK, blanked
from oogway.writeback.distil.statements import is_request


def among(connection: Connection, owner: str, targets: list[Target]) -> list[Target]:
    def is_own(target: Target) -> bool:
        if isinstance(target, Memory):
            return True
        own = blanked(turns.get(connection, owner, target.turn).text)[target.start : target.end]
        return BLANK not in own and not is_request(target.text)

    return list(filter(is_own, targets))


def only(connection: Connection, owner: str, found: Found) -> Found:
    return Found(among(connection, owner, found.fitting), among(connection, owner, found.near))
