"""What the owner of a database might do, each with its reason. Oogway does none of it."""

import re
from collections.abc import Iterator

from oogway.reference.inspection.statements import LARGEST_COUNTED
from oogway.reference.inspection.survey import Relation, Survey
from oogway.reference.inspection.wording import code, size

# Below these, nothing is worth a hobbyist's evening.
_MANY_ROWS = 10_000
_MUCH_DEAD = 0.05
_SMALL_SETTING = 2**30
# The first with searches that go on past dead or filtered rows.
_GOOD_PGVECTOR = (0, 8)


def of(survey: Survey) -> Iterator[str]:
    yield from _duplicates(survey)
    yield from _indexes(survey)
    for table in survey.relations:
        if table.facts["kind"] in "rm":
            yield from _upkeep(table)
        if table.facts["kind"] in "rmp" and not table.facts["parent"]:
            yield from _vectors(survey, table)
        if any("DELETE" in t["event"] and t["is_on"] for t in survey.of(table, "triggers")):
            yield (
                f"Deleting from {code(table.name)} fires a trigger, which may delete more. "
                "Read its function before you delete anything."
            )
    yield from _memory(survey)
    yield from _pgvector(survey)


def _duplicates(survey: Survey) -> Iterator[str]:
    for kept, *copies in survey.duplicate_indexes():
        for copy in copies:
            # PostgreSQL cannot drop a partitioned index concurrently.
            drop = "DROP INDEX" if " ON ONLY " in copy["definition"] else "DROP INDEX CONCURRENTLY"
            how = code(f"{drop} {copy['name']};")
            if copy["serves_a_key"] or copy["is_part"]:
                how = "Dropping the constraint or index that it belongs to"
            yield (
                f"{code(copy['name'])} duplicates {code(kept['name'])}. "
                f"{how} would free {size(copy['bytes'])}."
            )


def _indexes(survey: Survey) -> Iterator[str]:
    for index in survey.rows["indexes"]:
        name = code(index["name"])
        if not index["is_valid"]:
            yield f"{name} is invalid, as after a build that was cut off. Rebuild it or drop it."
        elif index["bytes"] >= LARGEST_COUNTED and not (index["scans"] or index["is_unique"]):
            yield (
                f"{name} takes {size(index['bytes'])}, and this server has no record of a search "
                "that used it. Keep it if you mean to search that way, or a replica does."
            )


def _upkeep(table: Relation) -> Iterator[str]:
    rows, dead = table.rows.value, table.facts["dead_rows"]
    if dead >= _MANY_ROWS and dead > _MUCH_DEAD * (rows or 0):
        yield (
            f"{code(table.name)} has an estimated {dead:,} dead rows. "
            f"{code(f'VACUUM {table.name};')} makes their room usable again. With a large HNSW "
            "index it can take days."
        )
    is_large = (rows or 0) >= _MANY_ROWS or (table.size.value or 0) >= LARGEST_COUNTED
    if is_large and table.facts["planned_rows"] is None:
        yield (
            f"{code(table.name)} was never analysed, so plans for it are guesses. "
            f"{code(f'ANALYZE {table.name};')} reads a sample and changes no row."
        )


def _vectors(survey: Survey, table: Relation) -> Iterator[str]:
    if table.rows.value == 0 or "indexes" in survey.unread:
        return
    for column in survey.vector_columns(table):
        if not any(index["is_valid"] for index in survey.vector_indexes(table, column)):
            yield (
                f"{code(f'{table.name}.' + column['name'])} has no vector index, so each search "
                "reads the whole table. `oogway reference attach` needs one."
            )


def _memory(survey: Survey) -> Iterator[str]:
    graphs = [index["bytes"] for index in survey.rows["indexes"] if index["method"] == "hnsw"]
    largest = max(graphs, default=0)
    effects = {
        "shared_buffers": "Searches read much of it from disk. A quarter of the RAM is usual.",
        "maintenance_work_mem": "Raise it before you build such an index again, or that is slow.",
    }
    for setting in survey.rows["settings"]:
        if setting["name"] in effects and setting["bytes"] < min(largest, _SMALL_SETTING):
            yield (
                f"{code(setting['name'])} is {size(setting['bytes'])}, beside an HNSW index of "
                f"{size(largest)}. {effects[setting['name']]}"
            )


def _pgvector(survey: Survey) -> Iterator[str]:
    for extension in (row for row in survey.rows["extensions"] if row["name"] == "vector"):
        if tuple(map(int, re.findall(r"\d+", extension["version"]))) < _GOOD_PGVECTOR:
            yield (
                f"pgvector is at {code(extension['version'])}. From 0.8 on, a search can go on "
                "past dead or filtered rows. Oogway works with either, so there is no hurry."
            )
