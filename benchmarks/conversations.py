"""Labelled conversations: one folder for each data set, and in it one JSON file for each.

A file has `turns` (id, chat, role, speaker, at, text) and `questions` (text, category, and the
turn ids `evidence`, `stale` and `current`).
"""

import argparse
import json
from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from harness import Client


@dataclass(frozen=True)
class Question:
    text: str
    category: str
    evidence: frozenset[str]
    stale: frozenset[str]
    current: frozenset[str]


@dataclass(frozen=True)
class Conversation:
    data_set: str
    name: str
    # Ids and chats start with the name, so that conversations can share a store.
    turns: list[dict[str, Any]]
    questions: list[Question]

    @property
    def now(self) -> datetime:
        """The questions are asked on the day after the last turn."""
        return max(datetime.fromisoformat(turn["at"]) for turn in self.turns) + timedelta(1)

    def archive(self, client: Client, owner: str) -> None:
        chats = defaultdict(list)
        for turn in self.turns:
            chats[turn["chat"]].append({k: v for k, v in turn.items() if k != "chat"})
        for chat_id, turns in chats.items():
            client.archive(owner, chat_id, turns)


def arguments(
    description: str | None, *, data_is_optional: bool = False
) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument(
        "data",
        type=Path,
        nargs="?" if data_is_optional else None,
        help="the folder that holds the data sets' folders",
    )
    parser.add_argument("--buried", action="store_true", help="put all conversations in one store")
    parser.add_argument("--home", type=Path, help="keep the store here, to load it only once")
    return parser


def read(folder: Path) -> list[Conversation]:
    files = sorted(folder.glob("*/*.json")) or sorted(folder.glob("*.json"))
    if not files:
        raise SystemExit(f"{folder} holds no conversations. Name the folder of the data sets.")
    return [_conversation(file) for file in files]


def load(client: Client, conversations: list[Conversation], *, buried: bool) -> list[str]:
    """Returns the owner of each."""
    owners = ["everyone" if buried else conversation.name for conversation in conversations]
    for owner, conversation in zip(owners, conversations, strict=True):
        conversation.archive(client, owner)
    client.wait_for_vectors()
    return owners


def _conversation(file: Path) -> Conversation:
    name = file.stem
    try:
        held = json.loads(file.read_bytes())
        turns = [
            {key: f"{name}/{turn[key]}" for key in ("id", "chat")}
            | {key: turn[key] or "" for key in ("role", "at", "text")}
            | {"speaker": turn.get("speaker")}
            for turn in held["turns"]
        ]
        questions = [
            Question(
                q["text"],
                q["category"],
                *(
                    frozenset(f"{name}/{id}" for id in q.get(key) or ())
                    for key in ("evidence", "stale", "current")
                ),
            )
            for q in held["questions"]
        ]
    except (ValueError, KeyError, TypeError) as error:
        raise SystemExit(
            f"{file} is not a conversation as {__file__} describes: {error!r}"
        ) from None
    return Conversation(file.parent.name, name, turns, questions)
