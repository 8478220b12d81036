"""The runtime: the long-lived parts that a turn needs. They hold only disposable caches."""

import math
import time
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from oogway.chat.activity import Activity
from oogway.domain.archive import Chat
from oogway.domain.errors import UnavailableError
from oogway.inference.embedder import Embedder
from oogway.inference.model_facts import DEFAULT_WINDOW, full_name, named_as_cloud
from oogway.inference.ollama import Ollama
from oogway.language.secrets import Known
from oogway.language.text import one_line
from oogway.observatory.observatory import Observatory
from oogway.recall.pipeline import Recall
from oogway.reference.search import Reference
from oogway.store import jobs
from oogway.store.database import Database
from oogway.store.portraits import Kept
from oogway.transfer.nightly_backups import NightlyBackups
from oogway.writeback import embedding

# A model outside Ollama reports an overflow itself, so its chat is not trimmed on a guess.
UNKNOWN_WINDOW = 128_000
# A part that is being started again should be back well within this.
LASTING_SECONDS = 60
BETWEEN_LOOKS = 10
# A job's fourth failure comes within a minute, and its twelfth after some days. One text that can
# never be read should not be mentioned under every answer for ever.
_ATTEMPTS = (4, 12)

_ProblemSource = Callable[[], Iterable[str | None]]


class Monitor:
    """Collects problems from the service's parts, and tells the owner of one that lasts."""

    def __init__(self) -> None:
        self._sources: list[_ProblemSource] = []
        self._since: dict[str, float] = {}
        self._with_failures: set[str] = set()
        self._reembedding: dict[str, float] = {}
        self._next_look = 0.0

    def add(self, source: _ProblemSource) -> None:
        self._sources.append(source)

    def problems(self) -> list[str]:
        return list(dict.fromkeys(filter(None, (p for source in self._sources for p in source()))))

    def look(self, database: Database) -> int:
        """Renew what is known. It is a step of the worker, so that no turn pays for it."""
        if (now := time.monotonic()) >= self._next_look:
            self._next_look = now + BETWEEN_LOOKS
            self._since = {name: self._since.get(name, now) for name in self._headlines()}
            with database.transaction() as connection:
                self._with_failures = jobs.owners_with_failures(connection, *_ATTEMPTS)
                owners = jobs.owners_being_reembedded(connection)
            self._reembedding = {owner: self._reembedding.get(owner, now) for owner in owners}
        return 0

    def notices(self, owner: str) -> list[str]:
        before = time.monotonic() - LASTING_SECONDS
        old = [name for name, since in self._since.items() if since <= before]
        lasting = [name for name in old if name in self._headlines()]
        if owner in self._with_failures:
            lasting.append("Some background work keeps failing")
        if self._reembedding.get(owner, math.inf) <= before:
            lasting.append("The past is being embedded anew, so some is found only by its words")
        return [f"{lasting[0]}: type /health"] if lasting else []

    def _headlines(self) -> list[str]:
        return [headline(problem) for problem in self.problems()]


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
    # By owner and chat, the latest portraits of chats that are not saved.
    unsaved_portraits: deque[tuple[str, str, Kept]] = field(
        default_factory=lambda: deque(maxlen=64)
    )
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


def headline(problem: str) -> str:
    """A problem's first sentence, which stays the same while it lasts."""
    return one_line(problem.partition(". ")[0], 100)
