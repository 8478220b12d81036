"""The starter set of probes, with the invented history that it asks about.

It is installed in a store of its own, and never in the owner's.
"""

import tomllib
from datetime import UTC, datetime
from importlib import resources
from pathlib import Path

from oogway.domain.archive import Chat
from oogway.domain.memory import Memory
from oogway.growth.probes import sets
from oogway.reference.documents import ingest
from oogway.store import library, owners
from oogway.store.database import Database
from oogway.writeback import scripted_chat

OWNER = "starter"
# The day on which the probes are asked, so that every run gets the same prompts.
TODAY = datetime(2025, 7, 7, 12, tzinfo=UTC)

_DATA = resources.files(__package__) / "starter_data"


def install(database: Database, folder: Path) -> None:
    """Add whatever the store lacks of it. The documents are copied into the folder."""
    with database.transaction() as connection:
        owners.lock(connection, OWNER)
        if not sets.frozen(connection, OWNER):
            beliefs: dict[str, Memory] = {}
            for script in tomllib.loads(_text("history.toml"))["chat"]:
                chat = Chat(OWNER, f"{script['at']:%Y-%m-%d}", "browser")
                scripted_chat.archive(connection, chat, script, beliefs)
            sets.replace_draft(connection, OWNER, sets.from_toml(_text("probes.toml")))
            sets.freeze(connection, OWNER)
    folder.mkdir(exist_ok=True)
    with database.apart() as connection:
        library.lock(connection, wait=True)
        for name in sorted(file.name for file in _DATA.iterdir() if file.name.endswith(".md")):
            if not library.digest_of(connection, ingest.name_of(folder / name)):
                (folder / name).write_text(_text(name), encoding="utf-8")
                ingest.add_file(connection, folder / name, ingest.Wanted(), lambda _: None)


def _text(name: str) -> str:
    return (_DATA / name).read_text(encoding="utf-8")
