"""What the plugin makes of a chat command by itself, which it must also while the service is down.

It knows no command by name, and goes by the policies that are built from their declarations.
"""

import re

from functions.src.policies import POLICIES, PluginPolicy

SLASH_COMMAND = re.compile(r"\s*/(?P<name>[A-Za-z]+)(?:[:\s]|\Z)")
_AGAIN = "Type it again once memory is back."


class Typed:
    """A message of the owner's, read as a command. Any word after a slash is taken for one."""

    def __init__(self, text: str) -> None:
        slash = SLASH_COMMAND.match(text)
        self._name = slash["name"].lower() if slash else ""
        self._argument = text[slash.end() :].strip() if slash else ""
        self.policy = POLICIES.get(self._name, PluginPolicy())

    @property
    def may_show_memory(self) -> bool:
        return bool(self._name) and self.policy.shows_memory

    @property
    def is_lost_if_missed(self) -> bool:
        """Whether it is a command that the service will not run later."""
        return bool(self._name) and not self.policy.runs_late

    @property
    def erases(self) -> bool:
        return self.policy.erases_if is not None and self._matches(self.policy.erases_if)

    @property
    def makes_private(self) -> bool | None:
        """False if it ends privacy, and None if it has nothing to do with that."""
        unless = self.policy.private_unless
        return None if unless is None else not self._matches(unless)

    def reply_while_down(self, *, may_have_run: bool) -> str | None:
        """None if the model is to answer."""
        if self.erases and may_have_run:
            return (
                "I lost touch with my memory while it was erasing, so I cannot tell whether it "
                f"finished. It erases all or nothing. Send the same `/{self._name}` again: the "
                "preview shows what is still there."
            )
        if self.policy.when_down is None:
            return None
        not_run = f"`/{self._name}` was not run, because my memory is unavailable."
        not_private = (
            "What you say here while it is down will not be saved, but the chat is "
            "**not private yet**."
        )
        said = [not_run, self.policy.when_down, not_private if self.makes_private else "", _AGAIN]
        return " ".join(filter(None, said))

    def _matches(self, pattern: str) -> bool:
        return re.fullmatch(pattern, self._argument, re.IGNORECASE) is not None
