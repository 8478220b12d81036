"""The survey as Markdown. It holds names and figures: no row, address, user or password."""

import re
from collections.abc import Iterator
from datetime import datetime

from psycopg.rows import DictRow

from oogway import __version__
from oogway.reference.inspection import advice
from oogway.reference.inspection.survey import Figure, Gap, Relation, Survey
from oogway.reference.inspection.wording import (
    amount,
    code,
    listed,
    masked,
    share,
    size,
    table,
    weight,
)

_KINDS = {"r": "table", "p": "partitioned table", "m": "materialised view", "f": "foreign table"}
_UP_TO_THE_METHOD = re.compile(r'^(?:"[^"]*"|[^"])*? USING ')
_HOW = (
    "It was read in one read-only transaction, which was rolled back. Rows are counted only in "
    "tables under 1 GB; every other figure of rows is labelled as an estimate. The report holds no "
    "row content, credential, comment, or body of a view or function. Constants are masked."
)
# Which statement of the catalogue a section is made from, where its title does not say.
_MADE_FROM = {
    "Tables": "relations",
    "Views": "relations",
    "Vector columns": "columns",
    "Duplicate indexes": "indexes",
}


def write(survey: Survey, now: datetime) -> str:
    server = next(iter(survey.rows["server"]), None)
    parts = [
        f"# PostgreSQL database {code(server['database']) if server else ''}",
        f"Inspected on {now:%Y-%m-%d at %H:%M} UTC by Oogway {__version__}. {_HOW}",
    ]
    if survey.gaps:
        parts += ["## Could not be read", listed(map(_gap, survey.gaps))]
    for title, body in _sections(survey, server):
        is_unread = _MADE_FROM.get(title, title.lower()) in survey.unread
        parts += [f"## {title}", "Could not be read." if is_unread else body]
    return "\n\n".join(parts)


def _sections(survey: Survey, server: DictRow | None) -> Iterator[tuple[str, str]]:
    rows = survey.rows
    stored = [relation for relation in survey.relations if relation.facts["kind"] != "v"]
    yield "Server", _server(server) if server else ""
    yield "Advice", f"None of it was applied.\n\n{listed(advice.of(survey))}"
    settings = ((code(row["name"]), row["value"]) for row in rows["settings"])
    yield "Settings", table(["Setting", "Value"], settings)
    extensions = (map(code, (r["name"], r["version"], r["schema"])) for r in rows["extensions"])
    yield "Extensions", table(["Extension", "Version", "Schema"], extensions)
    yield "Schemas", listed(code(row["name"]) + _if_closed(row) for row in rows["schemas"])
    headings = ["Table", "Kind", "Rows", "Dead rows", "Size", "Of which indexes"]
    yield "Tables", table(headings, map(_summary, stored))
    headings = ["Column", "Dimensions", "Without a vector", "Indexes and operator classes"]
    yield "Vector columns", table(headings, (r for t in stored for r in _vectors(survey, t)))
    yield "Duplicate indexes", listed(map(_duplicates, survey.duplicate_indexes()))
    details = (_details(survey, relation) for relation in stored)
    yield "Columns, keys and indexes", "\n\n".join(filter(None, details)) or "None."
    views = (relation for relation in survey.relations if relation.facts["kind"] in "vm")
    yield "Views", listed(_view(survey, view) for view in views)
    headings = ["Sequence", "Type", "Step", "Numbers"]
    yield "Sequences", table(headings, map(_sequence, rows["sequences"]))
    enums = (f"{code(r['name'])}: {', '.join(map(code, r['labels']))}" for r in rows["enums"])
    yield "Enums", listed(enums)
    triggers = (_trigger(t, row) for t in survey.relations for row in survey.of(t, "triggers"))
    yield "Triggers", listed(triggers)
    yield "Functions", listed(map(_function, rows["functions"]))


def _gap(gap: Gap) -> str:
    return (
        f"{gap.what} {code(gap.table)}: {gap.reason}."
        if gap.table
        else f"{gap.what}: {gap.reason}."
    )


def _server(server: DictRow) -> str:
    return listed(
        [
            f"PostgreSQL {server['version']}" + (", a read replica" * server["is_replica"]),
            f"Size: {size(server['bytes'])}",
            f"Encoding {server['encoding']}, collation {code(server['collation'])}",
            f"Read by a role that is {'a' if server['is_superuser'] else 'no'} superuser",
        ]
    )


def _if_closed(facts: DictRow) -> str:
    return "" if facts["is_readable"] else " (closed to this role)"


def _summary(relation: Relation) -> list[str]:
    kind = "partition" if relation.facts["parent"] else _KINDS[relation.facts["kind"]]
    dead = sum(leaf.facts["dead_rows"] for leaf in relation.leaves())
    return [
        code(relation.name),
        kind + _if_closed(relation.facts),
        amount(relation.rows),
        amount(Figure(dead, False)) if dead else "",
        weight(relation.size),
        weight(relation.size_of_indexes),
    ]


def _vectors(survey: Survey, relation: Relation) -> Iterator[list[str]]:
    for column in survey.vector_columns(relation):
        indexes = [
            f"{code(index['name'])}: {index['method']}, {code(index['operator_class'])}"
            + ("" if index["is_valid"] else ", invalid")
            for index in survey.vector_indexes(relation, column)
        ]
        nulls = relation.nulls.get(column["name"], Figure(None, False))
        yield [
            code(f"{relation.name}.{column['name']}"),
            str(column["dimensions"] or "any"),
            share(nulls, relation.rows),
            "unknown" if "indexes" in survey.unread else "; ".join(indexes) or "none",
        ]


def _duplicates(group: list[DictRow]) -> str:
    return " = ".join(f"{code(index['name'])} ({size(index['bytes'])})" for index in group)


def _details(survey: Survey, relation: Relation) -> str:
    """Of a partition, only what it does not have from its table."""
    indexes = [index for index in survey.of(relation, "indexes") if not index["is_part"]]
    lines = [_index(index) for index in indexes]
    if relation.facts["parent"]:
        return f"### {code(relation.name)}\n\n{listed(lines)}" if lines else ""
    defaults = {row["name"]: row["definition"] for row in survey.of(relation, "defaults")}
    columns = [_column(row, defaults.get(row["name"])) for row in survey.of(relation, "columns")]
    keys = [
        f"Constraint {code(key['name'])}: {code(masked(key['definition']))}"
        for key in survey.of(relation, "keys")
    ]
    parts = [f"### {code(relation.name)}", table(["Column", "Type", "Null", "Default"], columns)]
    return "\n\n".join([*parts, listed([*keys, *lines])] if keys or lines else parts)


def _column(column: DictRow, default: str | None) -> list[str]:
    source = "identity" if column["is_identity"] else code(masked(default)) if default else ""
    return [
        code(column["name"]),
        code(column["type"]),
        "no" if column["is_required"] else "yes",
        f"generated as {source}" if column["is_generated"] else source,
    ]


def _index(index: DictRow) -> str:
    # Its options are numbers in quotes, and would be masked.
    how = _UP_TO_THE_METHOD.sub("", masked(index["definition"]))
    for option in index["options"] or []:
        how = how.replace(f"{option.partition('=')[0]}='…'", option)
    kind = "Unique index" if index["is_unique"] else "Index"
    state = "" if index["is_valid"] else ", invalid"
    return f"{kind} {code(index['name'])}: {code(how)}, {size(index['bytes'])}{state}"


def _view(survey: Survey, view: Relation) -> str:
    columns = ", ".join(f"{row['name']} {row['type']}" for row in survey.of(view, "columns"))
    reads = ", ".join(map(code, view.facts["reads"])) or "no table"
    return f"{code(view.name)} reads {reads}, and has {code(columns)}"


def _sequence(row: DictRow) -> list[str]:
    return [
        code(row["name"]),
        row["type"],
        row["step"],
        code(row["numbers"]) if row["numbers"] else "",
    ]


def _trigger(relation: Relation, row: DictRow) -> str:
    calls = f"{row['event']} calls {code(row['function'])}{'' if row['is_on'] else ' (disabled)'}"
    return f"{code(row['name'])} on {code(relation.name)}: {calls}"


def _function(row: DictRow) -> str:
    rights = ", with its owner's rights" if row["runs_as_owner"] else ""
    return f"{code(row['name'])} returns {code(row['returns'])}, in {code(row['language'])}{rights}"
