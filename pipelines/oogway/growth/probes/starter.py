"""The starter set, with the invented history that it asks about. Never for the owner's store."""

import tomllib
from datetime import UTC, datetime, timedelta
from importlib import resources
from pathlib import Path
from typing import Any

from oogway.domain.archive import Chat, Turn
from oogway.domain.memory import Evidence, Memory
from oogway.growth.probes import files, sets
from oogway.reference import ingest
from oogway.review import memories, revision
from oogway.review.decisions import Decision
from oogway.store import library, owners
from oogway.store.database import Connection, Database
from oogway.writeback.archive import Archive

OWNER = "starter"
# The day on which the probes are asked, so that every run gets the same prompts.
TODAY = datetime(2025, 7, 7, 12, tzinfo=UTC)

_DATA = resources.files(__package__) / "starter_data"


def install(database: Database, folder: Path) -> None:
    """Whatever is there already stays as it is. The documents are copied into the folder."""
    with database.transaction() as connection:
        owners.lock(connection, OWNER)
        if not sets.frozen(connection, OWNER):
            beliefs: dict[str, Memory] = {}
            for chat in tomllib.loads(_text("history.toml"))["chat"]:
                _live(connection, chat, beliefs)
            sets.replace_draft(connection, OWNER, files.read(_text("probes.toml")))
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


def _live(connection: Connection, chat: dict[str, Any], beliefs: dict[str, Memory]) -> None:
    """Archive one chat, and make the decisions that its owner made in it."""
    began: datetime = chat["at"]
    turns = [
        Turn(
            str(place),
            "assistant" if place % 2 else "user",
            text,
            began + timedelta(minutes=place),
            follows_previous=True,
        )
        for place, text in enumerate(chat["turns"])
    ]
    said = Archive(connection, Chat(OWNER, f"{began:%Y-%m-%d}", "browser")).add(turns)
    for belief in chat.get("memory", ()):
        text = belief["text"]
        turn = next(entry.turn for entry in said if text in entry.turn.text)
        quote = turn.span(turn.text.index(text), text)
        decision = Decision(connection, OWNER, "chat", at=turn.at)
        beliefs[belief["name"]] = _believe(decision, belief, quote, beliefs)


def _believe(
    decision: Decision, belief: dict[str, Any], quote: Evidence, beliefs: dict[str, Memory]
) -> Memory:
    if "replaces" in belief:
        change = revision.Change(quote.text, belief["reason"], "replaces", [quote])
        return revision.correct(decision, beliefs[belief["replaces"]], change)
    kind, status = belief["kind"], belief.get("status", "durable")
    memory = memories.remember(decision, quote.text, kind=kind, status=status, said=quote)
    if "disputes" in belief:
        return revision.dispute(decision, beliefs[belief["disputes"]], memory, [quote])
    return memory
