"""Whether plugin and service fit. Each sends its number, and the newer one tells the owner."""

from typing import Annotated

from fastapi import Header

# Raise it, here and in functions/src/client.py, when one side needs a change in the other.
PROTOCOL = 3
HEADER = ("Oogway-Protocol", str(PROTOCOL))
OLD_PLUGIN = (
    "The plugin is older than Oogway's service. Run `oogway install` again, or restart `oogway up`."
)

CallersProtocol = Annotated[int | None, Header(alias=HEADER[0], include_in_schema=False)]


def misfit(protocol: int | None) -> list[str]:
    """The notice for a plugin that is too old. A script sends no number, and gets none."""
    return [OLD_PLUGIN] if protocol is not None and protocol < PROTOCOL else []
