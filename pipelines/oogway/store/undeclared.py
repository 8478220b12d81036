"""The declarations that have yet to move to the modules that hold their SQL."""

from oogway.language.phrases import ERASED
from oogway.store.records import (
    Erase,
    RecordKind,
    Table,
)

IMPORTS = RecordKind(
    "imports",
    (
        Table(
            "imports",
            scrubbed=("name",),
            labels=("state",),
            erase=(Erase("owner", blank=f"name = '{ERASED}'"),),
            export=None,
        ),
    ),
)
