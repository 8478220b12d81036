"""What recall must leave out because the model has it already, or should not see it."""

import hashlib
from collections import defaultdict

from oogway.context.citations import without_markers
from oogway.context.messages import ChatMessage, last_from_user, text_of
from oogway.language.secrets import Known, redact
from oogway.store.chats import Node


class InPrompt:
    def __init__(self, messages: list[ChatMessage], secrets: Known) -> None:
        # Compared as stored, that is, without secrets.
        self.texts = [redact(text_of(message), secrets).text for message in messages]
        said = zip(messages[: last_from_user(messages)], self.texts, strict=False)
        # The chat before its last message, as (role, text).
        self.earlier = [(message["role"], text) for message, text in said]

    def has(self, passage: str) -> bool:
        # An earlier answer stands in the prompt without its markers.
        forms = {passage, without_markers(passage)}
        return any(form in text for form in forms for text in self.texts)

    def turns_to_skip(self, tree: list[Node], user_message_id: str | None) -> list[str]:
        """Of this chat: what the prompt holds, abandoned branches, and answers being redone."""
        held = {hashlib.md5(t.encode(), usedforsecurity=False).hexdigest() for t in self.texts}
        skipped = {node.id for node in tree if node.text_md5 in held or not node.on_branch}
        children = defaultdict(list)
        for node in tree:
            children[node.parent_id].append(node.id)
        waiting = [user_message_id] if user_message_id else []
        while waiting:
            skipped.add(turn_id := waiting.pop())
            waiting += children.pop(turn_id, [])
        return list(skipped)
