"""Invented chats in the shapes that other programs export. Speakers take turns, owner first."""

import json
import zipfile
from datetime import UTC, datetime, timedelta

BEGUN = datetime(2021, 3, 1, 10, tzinfo=UTC)


def at(minute):
    return BEGUN + timedelta(minutes=minute)


def node(parent, role, text, minute=0, **more):
    """One of ChatGPT's."""
    message = {
        "author": {"role": role},
        "create_time": at(minute).timestamp(),
        "content": {"content_type": "text", "parts": [text]},
        "metadata": {"model_slug": "gpt-4o"},
    }
    return {"parent": parent, "message": message | more}


def chatgpt(id, *texts, nodes=(), **more):
    mapping = {"root": {"parent": None, "message": None}}
    for n, role, text in _in_turn(texts):
        mapping[f"m{n}"] = node(f"m{n - 1}" if n else "root", role, text, n)
    head = {"title": f"Chat {id}", "create_time": BEGUN.timestamp()}
    return head | {"mapping": mapping | dict(nodes), "conversation_id": id} | more


def claude_message(id, sender, text, minute=0, **more):
    time = at(minute).isoformat().replace("+00:00", "Z")
    return {"uuid": id, "sender": sender, "text": text, "created_at": time} | more


def claude(id, *messages, **more):
    return {"uuid": id, "name": f"Chat {id}", "chat_messages": messages} | more


def webui_message(parent, role, text, minute=0, **more):
    message = {"parentId": parent, "role": role, "content": text, "childrenIds": []}
    model = {"model": "llama3:8b"} if role == "assistant" else {}
    return message | {"timestamp": int(at(minute).timestamp())} | model | more


def webui(id, *texts, messages=(), current=None, title="A chat", **more):
    tree = {
        f"m{n}": webui_message(f"m{n - 1}" if n else None, role, text, n)
        for n, role, text in _in_turn(texts)
    } | dict(messages)
    tree = {key: message | {"id": key} for key, message in tree.items()}
    history = {"messages": tree, "currentId": current or list(tree)[-1]}
    chat = {"title": title, "models": ["llama3:8b"], "history": history, "messages": []}
    return {"id": id, "user_id": "ada", "title": title, "chat": chat} | more


def as_json(*records):
    return json.dumps(records, ensure_ascii=False, indent=1)


def zipped(file, members):
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file


def _in_turn(texts):
    return [(n, "assistant" if n % 2 else "user", text) for n, text in enumerate(texts)]
