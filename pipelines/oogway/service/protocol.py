"""Whether plugin and service fit. Each sends its number, and the newer one tells the owner."""

from typing import Annotated

from fastapi import Header

from oogway.service.requests import ContextIn

# Raise it, here and in functions/src/client.py, when one side needs a change in the other.
PROTOCOL = 3
HEADER = ("Oogway-Protocol", str(PROTOCOL))
OLD_PLUGIN = (
    "The plugin is older than Oogway's service. Run `oogway install` again, or restart `oogway up`."
)
# Plugins of protocol 1 send no number, and nor do scripts. But only a plugin sends all of these.
_PLUGIN_FIELDS = {"owner_email", "user_text", "shown", "reserved_tokens", "allow_cloud"}

CallersProtocol = Annotated[int | None, Header(alias=HEADER[0], include_in_schema=False)]


def misfit(protocol: int | None, body: ContextIn) -> list[str]:
    if protocol is None and body.model_fields_set >= _PLUGIN_FIELDS:
        protocol = 1
    return [OLD_PLUGIN] if protocol is not None and protocol < PROTOCOL else []
