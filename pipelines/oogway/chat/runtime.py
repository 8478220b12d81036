"""The parts that a turn needs. They hold no state but disposable caches."""

from collections import deque
from dataclasses import dataclass, field

from oogway.chat.activity import Activity
from oogway.chat.watch import Watch
from oogway.domain.archive import Chat
from oogway.inference.embedder import Embedder
from oogway.inference.ollama import Ollama
from oogway.language.secrets import Known
from oogway.observatory.observatory import Observatory
from oogway.recall.pipeline import Recall
from oogway.reference.search import Reference
from oogway.store.database import Database
from oogway.transfer.nightly_backups import NightlyBackups
from oogway.writeback import embedding


class RecentSecrets:
    """The secrets in the latest prompts, to be found again in their answers. Never stored."""

    def __init__(self) -> None:
        self._entries: deque[tuple[str, str, Known]] = deque(maxlen=256)

    def note(self, chat: Chat, secrets: Known) -> None:
        if secrets:
            self._entries.append((chat.owner, chat.id, secrets))

    def of(self, chat: Chat) -> Known:
        fitting = [known for *key, known in self._entries.copy() if key == [chat.owner, chat.id]]
        return {value: kind for known in fitting for value, kind in known.items()}


@dataclass(frozen=True)
class Runtime:
    database: Database
    ollama: Ollama
    embedder: Embedder
    chat_model: str
    # None means the model that was last chatted with, and "none" that nothing is distilled.
    distil_model: str | None = None
    activity: Activity = field(default_factory=Activity)
    # Only a service has these two.
    observatory: Observatory | None = None
    backups: NightlyBackups | None = None
    watch: Watch = field(default_factory=Watch)
    secrets: RecentSecrets = field(default_factory=RecentSecrets)
    recall: Recall = field(init=False)
    reference: Reference = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "recall", Recall(self.database, self.embedder))
        object.__setattr__(self, "reference", Reference(self.database, self.ollama))
        embedding.guard_vector_size(self.database, self.embedder)

    def purge_charts(self) -> None:
        """Those of the observatory that were drawn before an erasure."""
        if self.observatory and not self.observatory.cache.is_empty():
            with self.database.snapshot() as connection:
                self.observatory.cache.sweep(connection)
