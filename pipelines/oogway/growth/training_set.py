"""A data set for LoRA, of the useful passages that a model could not do without.

It is made from the passages alone. The owner's questions, and the answers that they got, can hold
facts of their life, and what is trained into a model can be neither corrected nor erased.
"""

import json
import tempfile
from collections import Counter
from pathlib import Path

from oogway.context import provenance
from oogway.domain.errors import InvalidInputError, NotFoundError
from oogway.domain.items import Item
from oogway.growth import scaffolds
from oogway.language.secrets import redact
from oogway.language.text import counted, one_line
from oogway.store.database import Connection

_DATA, _README = "train.jsonl", "README.md"
_TITLE = "# Reference passages to train on\n"
_OPENING_WORDS = 6
_ABOUT = """
`{data}` has the reference passages that helped in at least {helps} answers, and without which a
model did not answer as well:

{models}

Each line is one example in the chat format: `messages`, with a request for the passage and then the
passage. Oogway trains nothing itself. Give the file to a program that trains a LoRA adapter, load
the result into Ollama, chat with it once, and run `oogway scaffolds test` to see what it knows.

None of your questions, answers or memories is in it. The passages are quoted from your reference
documents, so read them, and mind their licence, before you share the file or a model trained on it.
"""


def export(connection: Connection, owner: str, folder: Path) -> int:
    """Write the data set into the folder, and return how many passages it has."""
    _require_free(folder)
    examples, models = [], Counter[str]()
    for passage in scaffolds.useful_passages(connection, owner):
        if failed := [result.model for result in passage.results if result.verdict == "needed"]:
            examples.append(_example(passage.item))
            models.update(failed)
    if not examples:
        raise NotFoundError(
            "No useful passage has failed a test, so there is nothing to train on. "
            "See `oogway scaffolds list`."
        )
    listed = "\n".join(f"- `{name}`: {counted(n, 'passage')}" for name, n in models.most_common())
    texts = {
        _README: _TITLE + _ABOUT.format(data=_DATA, helps=scaffolds.LEAST_HELPS, models=listed),
        _DATA: "".join(f"{json.dumps(example)}\n" for example in examples),
    }
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    # Written aside, so that a full disk or Ctrl-C leaves an earlier set whole.
    with tempfile.TemporaryDirectory(prefix=".unfinished-", dir=folder) as scratch:
        for name, text in texts.items():
            draft = Path(scratch, name)
            draft.write_text(text, encoding="utf-8")
            draft.chmod(0o600)
            draft.replace(folder / name)
    return len(examples)


def _example(passage: Item) -> dict[str, object]:
    text = redact(passage.text).text
    opening = one_line(" ".join(text.split()[:_OPENING_WORDS]), 60)
    document = one_line(redact(provenance.document(passage)).text, 200)
    request = f"What does “{document}” say in the passage that begins “{opening}”?"
    turns = (("user", request), ("assistant", text))
    return {"messages": [{"role": role, "content": content} for role, content in turns]}


def _require_free(folder: Path) -> None:
    """Training programs read whole folders, so nothing else may lie beside the data."""
    if folder.exists() and not folder.is_dir():
        raise InvalidInputError(f"--out: {folder} is a file. Name a folder.")
    names = {path.name for path in folder.glob("[!.]*")}
    readme = folder / _README
    is_ours = readme.is_file() and readme.read_bytes().startswith(_TITLE.encode())
    if names and not (is_ours and names <= {_DATA, _README}):
        raise InvalidInputError(
            f"--out: {folder} holds other files than a set for training. Name a new folder."
        )
