"""Reads the JSON Lines that `oogway export` writes, and refuses a file that is not whole."""

from collections.abc import Iterator
from itertools import groupby, islice

from oogway.domain.errors import InvalidInputError
from oogway.language import decoding
from oogway.language.files import Report
from oogway.store import portable, schema
from oogway.store.portable import Row
from oogway.transfer.exporting import END
from oogway.transfer.formats.json_stream import Damage, JsonStream
from oogway.transfer.sources import Source

_BATCH = 1000


def header_of(source: Source) -> Row:
    header = next(_rows(source, lambda *_: None))
    if not (isinstance(header.get("format"), int) and isinstance(header.get("id"), str)):
        raise InvalidInputError("its first line is damaged")
    if header["format"] > schema.current_format():
        raise InvalidInputError("a newer Oogway wrote it. Update Oogway")
    return header


def batches(source: Source, report: Report) -> Iterator[tuple[str, list[Row]]]:
    """Each with its table. The ledger comes in one."""
    seen, expected = 0, None
    for table, rows in groupby(_rows(source, report), key=lambda row: row.pop("record", None)):
        while batch := list(islice(rows, None if table == "ledger" else _BATCH)):
            if table == END:
                expected = batch[0].get("records")
            elif table in (*portable.TABLES, *portable.DERIVED):
                seen += len(batch)
            if table in portable.TABLES:
                yield table, batch
    if seen != expected:
        raise InvalidInputError("some of its lines are missing")


def _rows(source: Source, report: Report) -> Iterator[Row]:
    with source.open() as file:
        for record in JsonStream(decoding.stream(file)):
            if isinstance(record, Damage):
                raise InvalidInputError(f"line {record.line} is damaged or cut off")
            report(file.tell(), source.size)
            yield record.value
