"""What the worker calls each night."""

from collections.abc import Callable

from oogway.growth.curiosity import passes
from oogway.inference.embedder import Embedder
from oogway.inference.ollama import Ollama
from oogway.store.database import Database
from oogway.writeback.distil.model_choice import OFF, Models


def run(
    database: Database,
    ollama: Ollama,
    embedder: Embedder,
    models: Models,
    owner: str,
    cancelled: Callable[[], bool],
) -> None:
    """Curiosity, then consolidation. Called again after an error, it goes on where it stopped."""
    if models[0] != OFF:
        passes.run(database, ollama, embedder, models, owner, cancelled)
