"""The report of an inspection, as Markdown, with advice of which Oogway applies none.

It holds names and figures: no row, address, user or password.
"""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime

from psycopg.rows import DictRow

from oogway import __version__
from oogway.language.text import one_line
from oogway.reference.inspection import LARGEST_COUNTED, Figure, Gap, Relation, Survey

# A name in double quotes, a sequence, a text, or a number that is long enough to tell something.
_CONSTANT = re.compile(
    r"""("(?:[^"]|"")*"|nextval\('(?:[^']|'')*'::regclass)|('(?:[^']|'')*')|\b\d{5,}\b"""
)
_UNITS = ("bytes", "kB", "MB", "GB", "TB")

# Below these, nothing is worth a hobbyist's evening.
_MANY_ROWS = 10_000
_MUCH_DEAD = 0.05
_SMALL_SETTING = 2**30
# The first with searches that go on past dead or filtered rows.
_GOOD_PGVECTOR = (0, 8)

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
        f"# PostgreSQL database {_code(server['database']) if server else ''}",
        f"Inspected on {now:%Y-%m-%d at %H:%M} UTC by Oogway {__version__}. {_HOW}",
    ]
    if survey.gaps:
        parts += ["## Could not be read", _listed(map(_gap, survey.gaps))]
    for title, body in _sections(survey, server):
        is_unread = _MADE_FROM.get(title, title.lower()) in survey.unread
        parts += [f"## {title}", "Could not be read." if is_unread else body]
    return "\n\n".join(parts)


def _sections(survey: Survey, server: DictRow | None) -> Iterator[tuple[str, str]]:
    rows = survey.rows
    stored = [relation for relation in survey.relations if relation.facts["kind"] != "v"]
    yield "Server", _server(server) if server else ""
    yield "Advice", f"None of it was applied.\n\n{_listed(_advice(survey))}"
    settings = ((_code(row["name"]), row["value"]) for row in rows["settings"])
    yield "Settings", _table(["Setting", "Value"], settings)
    extensions = (map(_code, (r["name"], r["version"], r["schema"])) for r in rows["extensions"])
    yield "Extensions", _table(["Extension", "Version", "Schema"], extensions)
    yield "Schemas", _listed(_code(row["name"]) + _if_closed(row) for row in rows["schemas"])
    headings = ["Table", "Kind", "Rows", "Dead rows", "Size", "Of which indexes"]
    yield "Tables", _table(headings, map(_summary, stored))
    headings = ["Column", "Dimensions", "Without a vector", "Indexes and operator classes"]
    yield "Vector columns", _table(headings, (r for t in stored for r in _vectors(survey, t)))
    yield "Duplicate indexes", _listed(map(_duplicates, survey.duplicate_indexes()))
    details = (_details(survey, relation) for relation in stored)
    yield "Columns, keys and indexes", "\n\n".join(filter(None, details)) or "None."
    views = (relation for relation in survey.relations if relation.facts["kind"] in "vm")
    yield "Views", _listed(_view(survey, view) for view in views)
    headings = ["Sequence", "Type", "Step", "Numbers"]
    yield "Sequences", _table(headings, map(_sequence, rows["sequences"]))
    enums = (f"{_code(r['name'])}: {', '.join(map(_code, r['labels']))}" for r in rows["enums"])
    yield "Enums", _listed(enums)
    triggers = (_trigger(t, row) for t in survey.relations for row in survey.of(t, "triggers"))
    yield "Triggers", _listed(triggers)
    yield "Functions", _listed(map(_function, rows["functions"]))


def _gap(gap: Gap) -> str:
    return (
        f"{gap.what} {_code(gap.table)}: {gap.reason}."
        if gap.table
        else f"{gap.what}: {gap.reason}."
    )


def _server(server: DictRow) -> str:
    return _listed(
        [
            f"PostgreSQL {server['version']}" + (", a read replica" * server["is_replica"]),
            f"Size: {_size(server['bytes'])}",
            f"Encoding {server['encoding']}, collation {_code(server['collation'])}",
            f"Read by a role that is {'a' if server['is_superuser'] else 'no'} superuser",
        ]
    )


def _if_closed(facts: DictRow) -> str:
    return "" if facts["is_readable"] else " (closed to this role)"


def _summary(relation: Relation) -> list[str]:
    kind = "partition" if relation.facts["parent"] else _KINDS[relation.facts["kind"]]
    dead = sum(leaf.facts["dead_rows"] for leaf in relation.leaves())
    return [
        _code(relation.name),
        kind + _if_closed(relation.facts),
        _amount(relation.rows),
        _amount(Figure(dead, False)) if dead else "",
        _weight(relation.size),
        _weight(relation.size_of_indexes),
    ]


def _vectors(survey: Survey, relation: Relation) -> Iterator[list[str]]:
    for column in survey.vector_columns(relation):
        indexes = [
            f"{_code(index['name'])}: {index['method']}, {_code(index['operator_class'])}"
            + ("" if index["is_valid"] else ", invalid")
            for index in survey.vector_indexes(relation, column)
        ]
        nulls = relation.nulls.get(column["name"], Figure(None, False))
        yield [
            _code(f"{relation.name}.{column['name']}"),
            str(column["dimensions"] or "any"),
            _share(nulls, relation.rows),
            "unknown" if "indexes" in survey.unread else "; ".join(indexes) or "none",
        ]


def _duplicates(group: list[DictRow]) -> str:
    return " = ".join(f"{_code(index['name'])} ({_size(index['bytes'])})" for index in group)


def _details(survey: Survey, relation: Relation) -> str:
    """A table's columns, keys and indexes. For a partition, only those of its own."""
    indexes = [index for index in survey.of(relation, "indexes") if not index["is_part"]]
    lines = [_index(index) for index in indexes]
    if relation.facts["parent"]:
        return f"### {_code(relation.name)}\n\n{_listed(lines)}" if lines else ""
    defaults = {row["name"]: row["definition"] for row in survey.of(relation, "defaults")}
    columns = [_column(row, defaults.get(row["name"])) for row in survey.of(relation, "columns")]
    keys = [
        f"Constraint {_code(key['name'])}: {_code(_masked(key['definition']))}"
        for key in survey.of(relation, "keys")
    ]
    parts = [f"### {_code(relation.name)}", _table(["Column", "Type", "Null", "Default"], columns)]
    return "\n\n".join([*parts, _listed([*keys, *lines])] if keys or lines else parts)


def _column(column: DictRow, default: str | None) -> list[str]:
    source = "identity" if column["is_identity"] else _code(_masked(default)) if default else ""
    return [
        _code(column["name"]),
        _code(column["type"]),
        "no" if column["is_required"] else "yes",
        f"generated as {source}" if column["is_generated"] else source,
    ]


def _index(index: DictRow) -> str:
    # Its options are numbers in quotes, and would be masked.
    how = _UP_TO_THE_METHOD.sub("", _masked(index["definition"]))
    for option in index["options"] or []:
        how = how.replace(f"{option.partition('=')[0]}='…'", option)
    kind = "Unique index" if index["is_unique"] else "Index"
    state = "" if index["is_valid"] else ", invalid"
    return f"{kind} {_code(index['name'])}: {_code(how)}, {_size(index['bytes'])}{state}"


def _view(survey: Survey, view: Relation) -> str:
    columns = ", ".join(f"{row['name']} {row['type']}" for row in survey.of(view, "columns"))
    reads = ", ".join(map(_code, view.facts["reads"])) or "no table"
    return f"{_code(view.name)} reads {reads}, and has {_code(columns)}"


def _sequence(row: DictRow) -> list[str]:
    return [
        _code(row["name"]),
        row["type"],
        row["step"],
        _code(row["numbers"]) if row["numbers"] else "",
    ]


def _trigger(relation: Relation, row: DictRow) -> str:
    calls = f"{row['event']} calls {_code(row['function'])}{'' if row['is_on'] else ' (disabled)'}"
    return f"{_code(row['name'])} on {_code(relation.name)}: {calls}"


def _function(row: DictRow) -> str:
    rights = ", with its owner's rights" if row["runs_as_owner"] else ""
    return (
        f"{_code(row['name'])} returns {_code(row['returns'])}, in {_code(row['language'])}{rights}"
    )


def _advice(survey: Survey) -> Iterator[str]:
    yield from _advice_on_duplicates(survey)
    yield from _advice_on_indexes(survey)
    for table in survey.relations:
        if table.facts["kind"] in "rm":
            yield from _advice_on_upkeep(table)
        if table.facts["kind"] in "rmp" and not table.facts["parent"]:
            yield from _advice_on_vectors(survey, table)
        if any("DELETE" in t["event"] and t["is_on"] for t in survey.of(table, "triggers")):
            yield (
                f"Deleting from {_code(table.name)} fires a trigger, which may delete more. "
                "Read its function before you delete anything."
            )
    yield from _advice_on_memory(survey)
    yield from _advice_on_pgvector(survey)


def _advice_on_duplicates(survey: Survey) -> Iterator[str]:
    for kept, *copies in survey.duplicate_indexes():
        for copy in copies:
            # PostgreSQL cannot drop a partitioned index concurrently.
            drop = "DROP INDEX" if " ON ONLY " in copy["definition"] else "DROP INDEX CONCURRENTLY"
            how = _code(f"{drop} {copy['name']};")
            if copy["serves_a_key"] or copy["is_part"]:
                how = "Dropping the constraint or index that it belongs to"
            yield (
                f"{_code(copy['name'])} duplicates {_code(kept['name'])}. "
                f"{how} would free {_size(copy['bytes'])}."
            )


def _advice_on_indexes(survey: Survey) -> Iterator[str]:
    for index in survey.rows["indexes"]:
        name = _code(index["name"])
        if not index["is_valid"]:
            yield f"{name} is invalid, as after a build that was cut off. Rebuild it or drop it."
        elif index["bytes"] >= LARGEST_COUNTED and not (index["scans"] or index["is_unique"]):
            yield (
                f"{name} takes {_size(index['bytes'])}, and this server has no record of a search "
                "that used it. Keep it if you mean to search that way, or a replica does."
            )


def _advice_on_upkeep(table: Relation) -> Iterator[str]:
    rows, dead = table.rows.value, table.facts["dead_rows"]
    if dead >= _MANY_ROWS and dead > _MUCH_DEAD * (rows or 0):
        yield (
            f"{_code(table.name)} has an estimated {dead:,} dead rows. "
            f"{_code(f'VACUUM {table.name};')} makes their room usable again. With a large HNSW "
            "index it can take days."
        )
    is_large = (rows or 0) >= _MANY_ROWS or (table.size.value or 0) >= LARGEST_COUNTED
    if is_large and table.facts["planned_rows"] is None:
        yield (
            f"{_code(table.name)} was never analysed, so plans for it are guesses. "
            f"{_code(f'ANALYZE {table.name};')} reads a sample and changes no row."
        )


def _advice_on_vectors(survey: Survey, table: Relation) -> Iterator[str]:
    if table.rows.value == 0 or "indexes" in survey.unread:
        return
    for column in survey.vector_columns(table):
        if not any(index["is_valid"] for index in survey.vector_indexes(table, column)):
            yield (
                f"{_code(f'{table.name}.' + column['name'])} has no vector index, so each search "
                "reads the whole table. `oogway reference attach` needs one."
            )


def _advice_on_memory(survey: Survey) -> Iterator[str]:
    sizes = [index["bytes"] for index in survey.rows["indexes"] if index["method"] == "hnsw"]
    largest = max(sizes, default=0)
    effects = {
        "shared_buffers": "Searches read much of it from disk. A quarter of the RAM is usual.",
        "maintenance_work_mem": "Raise it before you build such an index again, or that is slow.",
    }
    for setting in survey.rows["settings"]:
        if setting["name"] in effects and setting["bytes"] < min(largest, _SMALL_SETTING):
            yield (
                f"{_code(setting['name'])} is {_size(setting['bytes'])}, beside an HNSW index of "
                f"{_size(largest)}. {effects[setting['name']]}"
            )


def _advice_on_pgvector(survey: Survey) -> Iterator[str]:
    for extension in (row for row in survey.rows["extensions"] if row["name"] == "vector"):
        if tuple(map(int, re.findall(r"\d+", extension["version"]))) < _GOOD_PGVECTOR:
            yield (
                f"pgvector is at {_code(extension['version'])}. From 0.8 on, a search can go on "
                "past dead or filtered rows. Oogway works with either, so there is no hurry."
            )


def _size(count: float) -> str:
    """A number of bytes in steps of 1,024, as PostgreSQL shows it."""
    power = min(max(int(count).bit_length() - 1, 0) // 10, len(_UNITS) - 1)
    value = count / 1024**power
    return f"{value:,.{1 if power and value < 10 else 0}f} {_UNITS[power]}"


def _amount(figure: Figure) -> str:
    return "unknown" if figure.value is None else _labelled(f"{figure.value:,.0f}", figure.is_exact)


def _weight(figure: Figure) -> str:
    return "unknown" if figure.value is None else _labelled(_size(figure.value), figure.is_exact)


def _share(part: Figure, whole: Figure) -> str:
    if whole.value == 0:
        return _labelled("no rows", whole.is_exact)
    if part.value is None or whole.value is None:
        return "unknown"
    return _labelled(f"{part.value / whole.value:.1%}", part.is_exact)


def _masked(definition: str) -> str:
    """A definition without its constants, which can be a password or a row's content."""
    return _CONSTANT.sub(lambda found: found[1] or ("'…'" if found[2] else "…"), definition)


def _code(text: str) -> str:
    """Text as inline code, which shows as it is and fetches nothing wherever it is pasted."""
    line = one_line(text, 2000)
    fence = "`" * (1 + max(map(len, re.findall("`+", line)), default=0))
    return f"`{line}`" if len(fence) == 1 else f"{fence} {line} {fence}"


def _table(headings: list[str], rows: Iterable[Iterable[object]]) -> str:
    lines = [[str(cell).replace("|", r"\|") for cell in row] for row in rows]
    if not lines:
        return "None."
    ruled = [headings, ["---"] * len(headings), *lines]
    return "\n".join(f"| {' | '.join(line)} |" for line in ruled)


def _listed(lines: Iterable[str]) -> str:
    return "\n".join(f"- {line}" for line in lines) or "None."


def _labelled(text: str, is_exact: bool) -> str:
    return text if is_exact else f"{text} (estimate)"
