"""Prints, as source code, what the plugin takes from the service's declarations.

`tools` gives the verbs as methods, since Open WebUI reads a tool from its signature. `policies`
gives what the plugin must know of the chat commands.
"""

import inspect
import sys
import textwrap
from dataclasses import fields
from typing import get_args

from pydantic.fields import FieldInfo

from oogway.chat.commands.catalogue import BY_NAME
from oogway.chat.commands.command import PluginPolicy
from oogway.service.verbs.catalogue import VERBS, Verb

# Open WebUI fills in these three, and drops them from what a model passes.
_GIVEN = ("__user__", "__metadata__", "__request__")


def _policies() -> str:
    """Without the commands that have the default, so that adding one of those needs no build."""
    entries = [
        f"{name!r}: PluginPolicy({_unusual(command.plugin)}),"
        for name, command in sorted(BY_NAME.items())
        if command.plugin != PluginPolicy()
    ]
    parts = [
        '"""The policies of the chat commands. Built from their declarations: do not edit."""',
        "from dataclasses import dataclass",
        inspect.getsource(PluginPolicy),
        f"POLICIES = {{{' '.join(entries)}}}",
    ]
    return "\n\n".join(parts)


def _unusual(policy: PluginPolicy) -> str:
    values = ((field, getattr(policy, field.name)) for field in fields(policy))
    return ", ".join(f"{field.name}={value!r}" for field, value in values if value != field.default)


def _tools_class() -> str:
    methods = "\n\n".join(_method(name, verb) for name, verb in VERBS.items())
    return f"class Tools(Toolkit):\n{textwrap.indent(methods, '    ')}"


def _method(name: str, verb: Verb) -> str:
    fields = verb.arguments.model_fields
    parameters = [*map(_parameter, fields, fields.values()), *(f"{g}: Any = None" for g in _GIVEN)]
    notes = [f":param {key}: {field.description}" for key, field in fields.items()]
    arguments = ", ".join(f"{key!r}: {key}" for key in fields)
    body = [
        *('"""', verb.description, *notes, '"""'),
        f"return await self._call({name!r}, {{{arguments}}}, {', '.join(_GIVEN)})",
    ]
    head = f"async def {name}(self, {', '.join(parameters)}) -> str:"
    return "\n    ".join([head, *body])


def _parameter(name: str, field: FieldInfo) -> str:
    choices = list(get_args(field.annotation))
    annotation = f"Literal{choices}" if choices else "str"
    return f"{name}: {annotation}" + ("" if field.is_required() else f" = {field.default!r}")


if __name__ == "__main__":
    print({"tools": _tools_class, "policies": _policies}[sys.argv[1]]())
