"""The demo's invented history, and its loading, which goes on after an interruption."""

import tomllib
import uuid
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import partial
from importlib import resources
from typing import Any

from oogway.chat.runtime import Runtime
from oogway.context import prompt
from oogway.domain.archive import Chat
from oogway.domain.edges import Edge, Node
from oogway.domain.errors import UnavailableError
from oogway.domain.items import Scored
from oogway.domain.memory import Memory
from oogway.language.message import Message
from oogway.observatory import stars
from oogway.recall.pipeline import InPrompt
from oogway.review import edges, revision, undo
from oogway.review.decisions import Decision
from oogway.store import jobs, memories, owners, trails
from oogway.store.database import Connection, Database
from oogway.store.search import Within
from oogway.writeback import scripted_chat
from oogway.writeback.embedding import EmbeddingWork

OWNER = "noor"

_FILES = resources.files(__package__)
# Of so many chats, one has its opening put to Oogway's real recall.
_ASKED_ONE_IN = 3
_TOKENS_OF_NOTES = 600
_MODEL = "invented"

Script = dict[str, Any]


def is_loaded(database: Database) -> bool:
    with database.snapshot() as connection:
        return stars.watermarks(connection, OWNER).trails > 0


def load(runtime: Runtime, report: Callable[[float, float], None]) -> None:
    scripts = _scripts()
    with runtime.database.transaction() as connection:
        owners.lock(connection, OWNER)
        if not memories.latest(connection, OWNER):
            _archive(connection, scripts)
        total = jobs.backlog(connection, *jobs.EMBEDDING).waiting
    work, done = EmbeddingWork(runtime.database, runtime.embedder), 0
    while made := work.step():
        report(done := done + made, total)
    asked = [(script, _recall(runtime, script)) for script in scripts[::_ASKED_ONE_IN]]
    with runtime.database.transaction() as connection:
        for script, given in asked:
            _leave_trail(connection, script, given)


def _scripts() -> list[Script]:
    found = [
        script | {"id": f"{file.name.removesuffix('.toml')}-{number}"}
        for file in (_FILES / "history").iterdir()
        for number, script in enumerate(tomllib.loads(file.read_text(encoding="utf-8"))["chat"])
    ]
    return sorted(found, key=lambda script: (script["at"], script["id"]))


def _archive(connection: Connection, scripts: list[Script]) -> None:
    beliefs: dict[str, Memory] = {}
    afterwards = tomllib.loads((_FILES / "afterwards.toml").read_text(encoding="utf-8"))
    events = [
        (
            s["at"],
            partial(scripted_chat.archive, connection, Chat(OWNER, s["id"], "browser"), s, beliefs),
        )
        for s in scripts
    ]
    events += _decisions(connection, afterwards, scripts, beliefs)
    for _, happen in sorted(events, key=lambda event: event[0]):
        happen()
    for name in afterwards["things"]:
        edges.thing(Decision(connection, OWNER, "chat"), name)


def _decisions(
    connection: Connection, afterwards: Script, scripts: list[Script], beliefs: dict[str, Memory]
) -> Iterator[tuple[datetime, partial[None]]]:
    said = {belief["name"]: s["at"] for s in scripts for belief in s.get("memory", ())}

    def link(at: datetime, is_proposed: bool, source: str, relation: Any, target: str) -> None:
        edge = Edge(
            Node("memory", beliefs[source].id), relation, Node("memory", beliefs[target].id)
        )
        if is_proposed:
            guess = replace(edge, confidence=0.5)
            edges.propose(Decision(connection, OWNER, "tool", "model", at=at), guess, "", _MODEL)
        else:
            edges.assert_edge(Decision(connection, OWNER, "chat", at=at), edge)

    for name in ("links", "proposed_links"):
        for source, relation, target in afterwards[name]:
            at = max(said[source], said[target]) + timedelta(1)
            yield at, partial(link, at, name != "links", source, relation, target)
    for script in afterwards["decision"]:
        yield script["at"], partial(_decide, connection, script, beliefs)


def _decide(connection: Connection, script: Script, beliefs: dict[str, Memory]) -> None:
    decision, reason = Decision(connection, OWNER, "chat", at=script["at"]), script["reason"]
    memory = memories.versions(connection, OWNER, beliefs[script["memory"]].id)[-1]
    if slip := script.get("corrected_by_mistake"):
        revision.correct(decision, memory, revision.Change(slip, reason))
        soon = decision.at + timedelta(minutes=2)
        undo.undo(Decision(connection, OWNER, "chat", at=soon), decision.id)
    elif heir := script.get("superseded_by"):
        revision.supersede(decision, memory, beliefs[heir], reason)
    else:
        (revision.settle if script.get("settled") else revision.retire)(decision, memory, reason)


def _recall(runtime: Runtime, script: Script) -> list[Scored]:
    text, then = script["turns"][0], script["at"] - timedelta(seconds=1)
    message, in_prompt = Message(text), InPrompt(current=[text])
    recalled = runtime.recall.for_message(message, Within(OWNER, then), in_prompt, then, UTC)
    if recalled.vectors.failed:
        raise UnavailableError(
            "The embedder does not answer. Run `oogway doctor`, then this again."
        )
    return prompt.take(recalled.groups, _TOKENS_OF_NOTES, UTC)[0]


def _leave_trail(connection: Connection, script: Script, given: list[Scored]) -> None:
    trail = trails.Trail(
        OWNER,
        str(uuid.uuid4()),
        script["id"],
        user_message_id="0",
        answer_id="1",
        query=script["turns"][0],
        model=_MODEL,
        identity_version=None,
        reference_on=False,
        by_words_only=False,
        shown=[],
        num_ctx=None,
    )
    trails.add(connection, trail, list(enumerate(given, 1)), at=script["at"])
