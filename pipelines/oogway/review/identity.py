"""The versioned text that opens every prompt."""

from datetime import UTC, datetime

from oogway.domain.errors import InvalidInputError
from oogway.domain.memory import Version
from oogway.domain.redaction import redact
from oogway.domain.text import storable
from oogway.store import identities, ledger, owners
from oogway.store.database import Connection
from oogway.store.ledger import Entry, Process

# The identity's budget: about an eighth of the smallest usual window.
MOST_CHARACTERS = 2000

DEFAULT = Version(
    number=0,
    text=(
        "You are Oogway, a calm and friendly companion. You remember your earlier chats with the "
        'user, and you speak to the user as "you". Answer plainly. Never invent a memory.'
    ),
    at=datetime.fromtimestamp(0, UTC),
    reason="The default.",
)


def current(connection: Connection, owner: str) -> Version:
    return identities.latest(connection, owner) or DEFAULT


def revise(connection: Connection, owner: str, text: str, reason: str, process: Process) -> Version:
    """Add a version, unless the text is the current one."""
    text = redact(storable(text).strip()).text
    if not text:
        raise InvalidInputError("The identity cannot be empty. To start over, use `reset`.")
    if len(text) > MOST_CHARACTERS:
        raise InvalidInputError(
            f"The identity has {len(text):,} characters, and opens every prompt. "
            f"Shorten it to {MOST_CHARACTERS:,}; the rest can be memories."
        )
    owners.lock(connection, owner)
    before = current(connection, owner)
    if text == before.text:
        return before
    version = Version(before.number + 1, text, datetime.now(UTC), storable(reason))
    identities.add(connection, owner, version)
    ledger.append(
        connection,
        Entry(owner, version.at, "revise", "identity", "identity", version.number, process),
    )
    return version
