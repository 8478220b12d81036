"""The versions of each owner's identity text."""

from oogway.domain.memory import Version
from oogway.store.database import Connection

_VERSIONS = "SELECT version AS number, text, at, reason FROM identity_versions WHERE owner = %s"


def add(connection: Connection, owner: str, version: Version) -> None:
    connection.execute(
        """INSERT INTO identity_versions (owner, version, text, reason, at)
           VALUES (%(owner)s, %(number)s, %(text)s, %(reason)s, %(at)s)""",
        vars(version) | {"owner": owner},
    )


def latest(connection: Connection, owner: str) -> Version | None:
    row = connection.execute(f"{_VERSIONS} ORDER BY version DESC LIMIT 1", [owner]).fetchone()
    return Version(**row) if row else None


def history(connection: Connection, owner: str) -> list[Version]:
    return [Version(**row) for row in connection.execute(f"{_VERSIONS} ORDER BY version", [owner])]
