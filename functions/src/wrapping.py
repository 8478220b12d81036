"""A step around one of Open WebUI's own functions, for the few places that run no filter."""

from collections.abc import Awaitable, Callable
from types import ModuleType
from typing import Any

from open_webui.models.functions import Functions

from functions.src.facts import PIPE_ID

Step = Callable[..., Awaitable[Any]]


def wrap(module: ModuleType, name: str, around: Step) -> None:
    """`around` gets the original first. Wrapping again replaces it, so an update takes effect."""
    present = getattr(module, name)
    original = getattr(present, "oogway_original", present)

    async def wrapped(*arguments: Any, **named: Any) -> Any:
        # It stays until Open WebUI stops, and so may outlive an uninstall.
        if await Functions.get_function_by_id(PIPE_ID) is None:
            return await original(*arguments, **named)
        return await around(original, *arguments, **named)

    vars(wrapped)["oogway_original"] = original
    setattr(module, name, wrapped)
