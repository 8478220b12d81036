"""What the owner pasted, quoted or asked for can be forgotten, but never becomes a belief."""

from oogway.domain.memory import Memory
from oogway.language.acts import only_asks
from oogway.language.questions import is_request
from oogway.language.speakers import BLANK, own_text
from oogway.review.revision import Target
from oogway.review.targets import Found
from oogway.store import turns
from oogway.store.database import Connection


def among(connection: Connection, owner: str, targets: list[Target]) -> list[Target]:
    def is_own(target: Target) -> bool:
        if isinstance(target, Memory):
            return True
        own = own_text(turns.get(connection, owner, target.turn).text)[target.start : target.end]
        return BLANK not in own and not (is_request(target.text) or _asks(target))

    return list(filter(is_own, targets))


def only(connection: Connection, owner: str, found: Found) -> Found:
    fitting, near = (among(connection, owner, some) for some in (found.fitting, found.near))
    return Found(fitting, near, found.agreeing)


def told(found: Found) -> Found:
    """A dictated question has no mark. It is meant only if nothing else can be."""
    return Found([t for t in found.fitting if not _asks(t)] or found.fitting, found.near)


def _asks(target: Target) -> bool:
    return not isinstance(target, Memory) and only_asks(target.text)
