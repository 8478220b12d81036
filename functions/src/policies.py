"""The policies of the chat commands. Built from their declarations: do not edit."""

from dataclasses import dataclass


@dataclass(frozen=True)
class PluginPolicy:
    """What the plugin must know of a command, also while the service is down.

    functions/build.py copies this class, and every policy but the default, into the plugin.
    """

    # Its reply may quote memory, and so is kept from cloud models.
    shows_memory: bool = True
    # If the service missed it, it is run when the service is back.
    runs_late: bool = False
    # It may take minutes.
    is_slow: bool = False
    # What the plugin replies while the service is down. A model would claim to have obeyed.
    when_down: str | None = None
    # It makes the chat private, unless its argument matches this pattern.
    private_unless: str | None = None
    # It erases if its argument matches this pattern, and the plugin then erases Open WebUI's copy.
    erases_if: str | None = None


POLICIES = {
    "erase": PluginPolicy(
        is_slow=True, when_down="Nothing was erased.", erases_if="(?:confirm|yes)[.!]?"
    ),
    "help": PluginPolicy(shows_memory=False),
    "model": PluginPolicy(shows_memory=False),
    "models": PluginPolicy(shows_memory=False),
    "observatory": PluginPolicy(shows_memory=False),
    "private": PluginPolicy(when_down="", private_unless="off[.!]*"),
    "reference": PluginPolicy(shows_memory=False),
    "remember": PluginPolicy(runs_late=True),
}
