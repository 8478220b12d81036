"""Probes as a TOML file that the owner can edit."""

import json
import re
import tomllib
from collections.abc import Sequence

from oogway.domain.errors import InvalidInputError
from oogway.domain.probes import ABILITIES, Expected, Probe
from oogway.growth.probes.examples import EXAMPLES, HINTS
from oogway.language.text import one_line

_FIELDS = ("ability", "question", "right_answer", "evidence")
_HEAD = """\
# Probes for Oogway. Edit this file, then run: oogway probes load FILE
# Each begins with [[probe]]. Its evidence is a few words in a row, just as you once said them.
# The abilities:
"""
_EXAMPLES_HEAD = "# Examples. Take the # from their lines, and put in your own words."
_CURLY_VALUE = re.compile(r"^[^#\"\n]*=\s*\[?\s*[“”„‘’]", re.MULTILINE)


def written(probes: Sequence[Probe]) -> str:
    """Without probes, it has examples, as comments so that none is loaded by mistake."""
    head = _HEAD + "\n".join(f"#   {ability:<14}{hint}" for ability, hint in HINTS.items())
    examples = [_EXAMPLES_HEAD, *(re.sub("(?m)^", "# ", _block(probe)) for probe in EXAMPLES)]
    return "\n\n".join([head, *(map(_block, probes) if probes else examples)]) + "\n"


def read(text: str) -> list[Probe]:
    try:
        content = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        remedy = (
            'Type straight quotes (") in place of curly ones.'
            if _CURLY_VALUE.search(text)
            else 'Each probe begins with [[probe]], and its lines look like: question = "Why?"'
        )
        raise InvalidInputError(f"{one_line(str(error), 200)}. {remedy}") from error
    tables = content.pop("probe", [])
    if content or not isinstance(tables, list) or not all(isinstance(t, dict) for t in tables):
        raise InvalidInputError("Each probe must begin with a line that says just [[probe]].")
    if not tables:
        raise InvalidInputError("It has no probes. A line that begins with # is not read.")
    return [_probe(table, f"Probe {number}") for number, table in enumerate(tables, start=1)]


def _probe(table: dict[str, object], name: str) -> Probe:
    fields = {key.lower(): value for key, value in table.items()}
    if unknown := [key for key in fields if key not in _FIELDS]:
        raise InvalidInputError(
            f"{name} has a line for “{one_line(unknown[0], 40)}”. Use only {', '.join(_FIELDS)}."
        )

    def text(field: str, value: object) -> str:
        if not isinstance(value, str):
            raise InvalidInputError(f'{name} needs a line with quotes like: {field} = "..."')
        return value

    wanted, question, right_answer = (text(field, fields.get(field)) for field in _FIELDS[:3])
    named = (a for a, title in ABILITIES.items() if wanted.strip().lower() in (a, title.lower()))
    if (ability := next(named, None)) is None:
        raise InvalidInputError(
            f"{name} has the ability “{one_line(wanted, 40)}”. Use one of {', '.join(ABILITIES)}."
        )
    given = fields.get("evidence", [])
    pieces = [text("evidence", one) for one in (given if isinstance(given, list) else [given])]
    return Probe(ability, question, right_answer, tuple(Expected(p) for p in pieces if p.strip()))


def _block(probe: Probe) -> str:
    values = (probe.ability, probe.question, probe.right_answer, [e.words for e in probe.evidence])
    # For text on one line, JSON's strings and lists are TOML's too.
    lines = (
        f"{field} = {json.dumps(value, ensure_ascii=False)}"
        for field, value in zip(_FIELDS, values, strict=True)
    )
    return "\n".join(["[[probe]]", *lines])
