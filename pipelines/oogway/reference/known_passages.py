"""The reference passages that a model knows already, and so need no room in its prompt.

The scaffold tests store a verdict for each passage and model. A turn only reads those verdicts.
"""

import hashlib
from dataclasses import replace

from oogway.domain.errors import UnavailableError
from oogway.domain.items import Scored
from oogway.inference.model_facts import full_name
from oogway.inference.ollama import Ollama
from oogway.store.database import Connection, Database

DAYS_VALID = 30
# An answer that had to do without a passage, and displeased.
COMPLAINTS = """
    SELECT i.passage, i.trail_id, o.at FROM trail_items i JOIN outcomes o USING (owner, trail_id)
    WHERE owner = %(owner)s AND i.flag = 'internalised' AND o.kind <> 'up'"""
# The verdict `s` is too old, or an answer that relied on it has displeased since.
IS_DUE = f"""(s.tested_at < now() - interval '{DAYS_VALID} days' OR EXISTS (
    SELECT FROM ({COMPLAINTS}) c WHERE c.passage = s.passage AND c.at >= s.tested_at))"""


def set_apart(
    database: Database, ollama: Ollama, owner: str, model: str, passages: list[Scored]
) -> tuple[list[Scored], list[Scored]]:
    """The passages that must go into the prompt, and the known ones, flagged as internalised."""
    keys = [key_of(passage.item.text) for passage in passages]
    if not keys:
        return [], []
    try:
        with database.consulting() as connection:
            digests = _trusted_digests(connection, owner, full_name(model), keys)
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


def key_of(text: str) -> str:
    """The key of a passage, as the database's `passage_key` makes it."""
    return hashlib.sha256(text.encode()).hexdigest()


def _trusted_digests(
    connection: Connection, owner: str, model: str, keys: list[str]
) -> dict[str, str]:
    """For each passage with a valid pass, the digest that the model had at the test."""
    rows = connection.execute(
        f"""SELECT passage, digest FROM scaffold_tests s
            WHERE owner = %(owner)s AND id = ANY (%(ids)s) AND verdict = 'internalised'
              AND NOT {IS_DUE}""",
        {"owner": owner, "ids": [verdict_id(key, model) for key in keys]},
    )
    return {row["passage"]: row["digest"] for row in rows}


def verdict_id(key: str, model: str) -> str:
    return f"{key} {model.lower()}"
