"""The runtime: the long-lived parts that a turn needs. They hold only disposable caches."""

from collections import deque
from dataclasses import dataclass, field

from oogway.chat.activity import Activity
from oogway.chat.monitor import Monitor
from oogway.domain.archive import Chat
from oogway.domain.errors import UnavailableError
from oogway.inference.embedder import Embedder
from oogway.inference.model_facts import DEFAULT_WINDOW, full_name, named_as_cloud
from oogway.inference.ollama import Ollama
from oogway.language.secrets import Known
from oogway.observatory.observatory import Observatory
from oogway.recall.pipeline import Recall
from oogway.reference.search import Reference
from oogway.store.database import Database
from oogway.transfer.nightly_backups import NightlyBackups
from oogway.writeback import embedding

# A model outside Ollama reports an overflow itself, so its chat is not trimmed on a guess.
UNKNOWN_WINDOW = 128_000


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
    """The database, the models and the two searches of one process."""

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
    monitor: Monitor = field(default_factory=Monitor)
    secrets: RecentSecrets = field(default_factory=RecentSecrets)
    recall: Recall = field(init=False)
    reference: Reference = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "recall", Recall(self.database, self.embedder))
        object.__setattr__(self, "reference", Reference(self.database, self.ollama))
        embedding.guard_vector_size(self.database, self.embedder)

    def purge_charts(self) -> None:
        """Delete the observatory's charts that were drawn before an erasure."""
        if self.observatory and not self.observatory.cache.is_empty():
            with self.database.snapshot() as connection:
                self.observatory.cache.sweep(connection)


@dataclass(frozen=True)
class ChatModel:
    """The model that answers: whether it is local, and how many tokens it can read."""

    is_local: bool
    window: int


def describe_model(
    runtime: Runtime, model: str, said_local: bool | None, num_ctx: int | None
) -> ChatModel:
    """Describe a model. It is local only if someone vouches for that and nobody denies it."""
    is_ours = full_name(model) == full_name(runtime.chat_model)
    try:
        facts = runtime.ollama.facts(model)
    except UnavailableError:
        facts = None
    vouched = said_local if said_local is not None else facts is not None or is_ours
    is_local = vouched and not named_as_cloud(model) and not (facts and facts.remote)
    if facts is None or not is_local:
        return ChatModel(is_local, num_ctx or (DEFAULT_WINDOW if is_ours else UNKNOWN_WINDOW))
    window = num_ctx or facts.default_window or DEFAULT_WINDOW
    return ChatModel(is_local, min(window, facts.trained_window or window))
