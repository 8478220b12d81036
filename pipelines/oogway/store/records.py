"""The declaration of a kind of record, and the one list of all kinds.

A kind is declared once, in the module that holds its SQL. Erasure, export, the merge of an export,
backup, restore and the search index go by the declarations, and keep no list of tables themselves.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass, field
from functools import cache
from pkgutil import resolve_name
from typing import Any, Literal, NamedTuple

from oogway.domain.archive import Turn
from oogway.domain.edges import Node
from oogway.language.phrases import Eraser
from oogway.store.database import Connection

# Every kind, after those that its foreign keys point to. They are named and not imported, since
# some live in higher layers, and an erasure must reach them whatever else has been imported.
DECLARED = (
    "oogway.store.owners:KIND",
    "oogway.store.tombstones:KIND",
    "oogway.store.snapshots:KIND",
    # Before the ledger, whose merge needs to know which things are here under another id.
    "oogway.store.edges:KIND",
    "oogway.store.ledger:KIND",
    "oogway.store.chats:KIND",
    "oogway.store.turns:KIND",
    "oogway.store.memories:KIND",
    "oogway.review.identity:KIND",
    "oogway.store.proposals:KIND",
    "oogway.review.reflections:KIND",
    "oogway.store.index:KIND",
    "oogway.store.statements:KIND",
    "oogway.store.portraits:KIND",
    "oogway.store.jobs:KIND",
    "oogway.store.imports:KIND",
    "oogway.store.trails:KIND",
    "oogway.store.outcomes:KIND",
    "oogway.store.vectors:KIND",
    "oogway.store.library:DOCUMENTS_KIND",
    "oogway.store.library:ATTACHED_KIND",
    "oogway.growth.router_calibration:KIND",
    "oogway.growth.nightly:KIND",
    "oogway.growth.curiosity.tables:KIND",
    "oogway.growth.scaffolds:KIND",
    "oogway.growth.probes.tables:KIND",
)

Row = dict[str, Any]
# What is erased. `turn` is a turn that loses words and stays; `anything` is every erasure.
Erased = Literal["owner", "chat", "turn", "memory", "proposal", "reflection", "thing", "anything"]

# A condition for `Export.needs`: the row's chat was not erased in this store.
CHAT_IS_NOT_ERASED = """NOT EXISTS (SELECT FROM chat_states
    WHERE (owner, id, presence) = (%(owner)s, r.chat_id, 'erased'))"""
# Another: this store has the version of the turn that the row points into.
TURN_IS_HERE = """EXISTS (SELECT FROM turn_versions
    WHERE (owner, chat_id, turn_id, version) = (%(owner)s, r.chat_id, r.turn_id, r.turn_version))"""


class Erase(NamedTuple):
    """A rule: when `what` is erased, the rows whose column `key` names it are deleted.

    Without a key, it is all of the owner's rows. A turn is named by `key` and by `chat_id`.
    """

    what: Erased
    key: str = ""
    # A further condition, in SQL.
    where: str = "true"
    # An assignment in SQL, such as "title = NULL", for rows that are emptied and not deleted.
    blank: str = ""


@dataclass(frozen=True)
class Loss:
    """What an erasure is about to take, for a kind whose erasure no `Erase` rule can express."""

    # The turns and memories that go or lose words.
    nodes: set[Node]
    chats: set[str]
    identities: set[int]
    erasers: list[Eraser]
    # The wordings that a turn or a memory will have afterwards.
    texts_left: Callable[[Node], list[str]]
    everything: bool


class Share(NamedTuple):
    """What such a kind loses. A preview shows the counts; nothing is written until `take`."""

    counts: Counter[str]
    take: Callable[[], None]


@dataclass(frozen=True)
class Merge:
    """The circumstances in which an export's rows arrive in a store."""

    import_id: int
    is_same_owner: bool
    # Whether erased phrases are hashed with the same key on both sides.
    has_same_key: bool
    # By table, the ids of the rows that the merge has added so far.
    added: dict[str, set[object]] = field(default_factory=lambda: defaultdict(set))


@dataclass(frozen=True)
class Export:
    """How a table is exported, and merged into another store. A row that is there already stays.

    Rows are read by the names of their columns, so a new column needs a default.
    """

    order: str = "id"
    # What the store must hold to take the row `r`, in SQL.
    needs: str = "true"
    # Columns that mean something only in the store that holds them, and are left out.
    local: tuple[str, ...] = ()
    # Gives an arriving row as it is to be stored, or None to leave it out.
    adapt: Callable[[Row, Merge], Row | None] = lambda row, _: row


@dataclass(frozen=True)
class Backup:
    """How a table is backed up and restored."""

    # In SQL: the rows that a restore replaces, if not all; and those that a backup holds.
    replaces: str = ""
    holds: str = "true"
    # A column that is numbered anew by a restore.
    left_out: str = ""
    # Its rows are vectors of passages, and go into one file for each space.
    by_space: bool = False
    # Triggers or background work fill it again, so a restore only empties it.
    is_remade: bool = False
    # A trigger that would refuse the emptying.
    guard: str = ""


class LedgerKey(NamedTuple):
    """Ties a table's rows to the ledger's entries: a row is merged only if its entry is."""

    type: str
    # The column with the subject's id. Without one, the type's name is the id.
    id: str = ""
    # Whether a column `version` names the entry. Otherwise it is the subject's first.
    has_version: bool = False


class Spans(NamedTuple):
    """Where `span_start` and `span_end` point. They are moved when words are cut from that turn."""

    # Both in SQL. The chat is in `chat_id`.
    turn: str = "turn_id"
    version: str = "turn_version"


@dataclass(frozen=True)
class Recallable:
    """Makes each row's span of a turn a passage of the search index, found by its keys too.

    The table has the columns `chat_id`, `turn_id`, `turn_version`, `span_start` and `span_end`.
    What is recalled is the span's own words, so hiding, correcting and citing need nothing more.
    """

    # The columns whose words find the span. They are never shown.
    keys: tuple[str, ...] = ()
    # Gives the rows of a turn that has none, without the columns that name the owner and the turn.
    # It runs when a turn is saved, imported or cut, and in a rebuild, which first drops all rows.
    derive: Callable[[Turn], Iterable[Row]] | None = None


@dataclass(frozen=True)
class Table:
    """One table of a kind, and what each job does with it.

    Every column of text or JSON is in one of the three lists, but for ids: `id`, `*_id` and the
    owner's column.
    """

    name: str
    _: KW_ONLY
    # Text from which an erased phrase is cut where it stands. An array loses whole entries.
    scrubbed: tuple[str, ...] = ()
    # Other text with the owner's words. It goes with its row, or by the kind's own erasure.
    texts: tuple[str, ...] = ()
    # Text that no erased phrase is looked for in: fixed words, names of models, shared documents.
    labels: tuple[str, ...] = ()
    erase: tuple[Erase, ...] = ()
    # None leaves the table out of that job.
    export: Export | None
    backup: Backup | None = field(default_factory=Backup)
    # The column that names the owner. None for a table that all owners share.
    owner: str | None = "owner"
    entry: LedgerKey | None = None
    # The type of subject whose latest entries in the ledger its rows are. They are never merged.
    state_of: str = ""
    spans: Spans | None = None
    recall: Recallable | None = None

    @property
    def rules(self) -> tuple[Erase, ...]:
        """A recallable row may put its turn in other words, so it goes if that loses any."""
        implied = (Erase("chat", "chat_id"), Erase("turn", "turn_id")) if self.recall else ()
        return (*self.erase, *implied)


@dataclass(frozen=True)
class RecordKind:
    """A kind of record: its tables, each after those that it points to."""

    name: str
    tables: tuple[Table, ...]
    # Called for every erasure, also for a preview, with the connection and the owner.
    erase: Callable[[Connection, str, Loss], Share] | None = None


@cache
def kinds() -> tuple[RecordKind, ...]:
    return tuple(map(resolve_name, DECLARED))


def tables() -> list[Table]:
    """Every declared table, in an order in which they can be filled."""
    return [table for kind in kinds() for table in kind.tables]
