"""Prints the service's verbs as methods, since Open WebUI reads a tool from its signature."""

import textwrap
from typing import get_args

from pydantic.fields import FieldInfo

from oogway.service.verbs.catalogue import VERBS, Verb

# Open WebUI fills in these three, and drops them from what a model passes.
_GIVEN = ("__user__", "__metadata__", "__request__")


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
    print(_tools_class())
