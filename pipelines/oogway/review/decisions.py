"""The decision, which is the one way into the ledger."""

import uuid
from dataclasses import astuple, dataclass, field
from datetime import UTC, datetime
from typing import Any

from oogway.domain.archive import TurnVersion
from oogway.domain.errors import InvalidInputError
from oogway.language.phrases import ERASED
from oogway.language.secrets import redact
from oogway.language.text import storable
from oogway.store import ledger, owners, tombstones
from oogway.store.database import Connection
from oogway.store.ledger import Actor, Entry, Process, SubjectType


def id_for(message: TurnVersion) -> str:
    """The same message always makes the same decision, so it is never made twice."""
    return str(uuid.uuid5(uuid.NAMESPACE_OID, repr(astuple(message))))


@dataclass(frozen=True)
class Decision:
    """Entries that are made together and undone together. Holds the owner's lock."""

    connection: Connection
    owner: str
    process: Process
    actor: Actor = "owner"
    id: str = field(default_factory=lambda: str(uuid.uuid4()))
    at: datetime = field(default_factory=lambda: datetime.now(UTC))
    undoes: str | None = None

    def __post_init__(self) -> None:
        owners.lock(self.connection, self.owner)

    def record(self, action: str, type: SubjectType, id: str, facts: dict[str, Any]) -> Entry:
        """`facts` are the subject's whole state from now on: ids, numbers and fixed words."""
        who = (self.process, self.actor)
        entry = Entry(self.owner, self.at, action, type, id, *who, facts, self.id, self.undoes)
        entry = ledger.append(self.connection, entry)
        ledger.update_state(self.connection, entry)
        return entry

    def statement(self, text: str, *earlier: str) -> str:
        """A text that is about to be believed or proposed, made safe to store.

        It may keep the gaps that an erasure left in the stored texts that it is made from.
        """
        clean = self.remark(text)
        if not clean:
            raise InvalidInputError("text: must not be empty. Say what to keep.")
        if clean.count(ERASED) > max((one.count(ERASED) for one in earlier), default=0):
            raise InvalidInputError(
                "text: holds words that were erased, so it was not kept. To let them be saved "
                "again, type `/allow` and those words in a chat."
            )
        return clean

    def remark(self, text: str) -> str:
        """Any other text, such as a reason, without secrets and erased phrases."""
        eraser = tombstones.eraser(self.connection, self.owner)
        return eraser.scrub(redact(storable(text).strip()).text)
