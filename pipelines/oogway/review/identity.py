"""The identity: the versioned text that opens every prompt."""

from datetime import UTC, datetime

from oogway.domain.errors import InvalidInputError
from oogway.domain.memory import Version
from oogway.language.phrases import ERASED
from oogway.review.decisions import Decision
from oogway.store.database import Connection
from oogway.store.records import Erase, Export, LedgerKey, RecordKind, Table

KIND = RecordKind(
    "identity",
    (
        Table(
            "identity_versions",
            scrubbed=("text", "reason"),
            erase=(Erase("owner"),),
            export=Export("version"),
            entry=LedgerKey("identity", has_version=True),
        ),
    ),
)
_VERSIONS = "SELECT version AS number, text, at, reason FROM identity_versions WHERE owner = %s"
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


def current(connection: Connection, owner: str, as_of: datetime | None = None) -> Version:
    if as_of:
        return [version for version in history(connection, owner) if version.at <= as_of][-1]
    return _latest_version(connection, owner) or DEFAULT


def history(connection: Connection, owner: str) -> list[Version]:
    return [DEFAULT, *_stored_versions(connection, owner)]


def revise(decision: Decision, text: str, reason: str, action: str = "revise") -> Version:
    """Add a version, unless the text is the current one."""
    text = decision.remark(text)
    if not text:
        raise InvalidInputError("The identity cannot be empty. To start over, use `reset`.")
    if len(text) > MOST_CHARACTERS:
        raise InvalidInputError(
            f"The identity has {len(text):,} characters, and opens every prompt. "
            f"Shorten it to {MOST_CHARACTERS:,}; the rest can be memories."
        )
    before = current(decision.connection, decision.owner)
    if text == before.text:
        return before
    entry = decision.record(action, "identity", "identity", {})
    version = Version(entry.version, text, decision.at, decision.remark(reason))
    _add_version(decision.connection, decision.owner, version)
    return version


def erase_line(connection: Connection, owner: str, line: str) -> None:
    connection.execute(
        "UPDATE identity_versions SET text = replace(text, %s, %s) WHERE owner = %s",
        [line, ERASED, owner],
    )


def _add_version(connection: Connection, owner: str, version: Version) -> None:
    connection.execute(
        """INSERT INTO identity_versions (owner, version, text, reason, at)
           VALUES (%(owner)s, %(number)s, %(text)s, %(reason)s, %(at)s)""",
        vars(version) | {"owner": owner},
    )


def _latest_version(connection: Connection, owner: str) -> Version | None:
    row = connection.execute(f"{_VERSIONS} ORDER BY version DESC LIMIT 1", [owner]).fetchone()
    return Version(**row) if row else None


def _stored_versions(connection: Connection, owner: str) -> list[Version]:
    return [Version(**row) for row in connection.execute(f"{_VERSIONS} ORDER BY version", [owner])]
