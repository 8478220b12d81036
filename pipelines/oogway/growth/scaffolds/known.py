"""Before an answer: which of the passages that were found the model has no need to be shown."""

from dataclasses import replace

from oogway.domain.errors import UnavailableError
from oogway.domain.items import Scored
from oogway.inference.ollama import Ollama, full_name
from oogway.store import scaffolds
from oogway.store.database import Database


def set_apart(
    database: Database, ollama: Ollama, owner: str, model: str, passages: list[Scored]
) -> tuple[list[Scored], list[Scored]]:
    """Those that must go into the prompt, and the internalised ones, flagged as such."""
    keys = [scaffolds.key_of(passage.item.text) for passage in passages]
    if not keys:
        return [], []
    try:
        with database.consulting() as connection:
            digests = scaffolds.internalised(connection, owner, full_name(model), keys)
        installed = ollama.find(model) if digests else None
    except UnavailableError:
        # In doubt, the model gets the text.
        installed = None
    needed, known = [], []
    for key, passage in zip(keys, passages, strict=True):
        if installed and digests.get(key) == installed.digest:
            known.append(replace(passage, item=replace(passage.item, flag="internalised")))
        else:
            needed.append(passage)
    return needed, known
