"""The evaluation of scaffolds: the owner's own questions, asked with and without each passage.

Only reference passages are tested, and never anything remembered.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime

from oogway.context import prompt
from oogway.domain.errors import BadReplyError
from oogway.domain.items import Item, Source
from oogway.growth.scaffolds import tables, verdicts
from oogway.growth.scaffolds.tables import ScaffoldTest, Verdict
from oogway.inference.generation import Generator
from oogway.inference.model_facts import Installed, full_name
from oogway.inference.ollama import Ollama
from oogway.language import markers
from oogway.language.terms import content_terms
from oogway.review import identity
from oogway.store import owners, trails
from oogway.store.database import Connection, Database

LEAST_HELPS = 10

_MOST_QUESTIONS = 3
_SEED = 1

# Otherwise an answer is cut off before it comes to the point.
_BRIEFLY = "Answer in one or two sentences."


@dataclass(frozen=True)
class UsefulPassage:
    """A reference passage that has helped often enough to earn a test."""

    key: str
    item: Item
    helps: int
    # One for each model that it was tested on.
    results: list[ScaffoldTest]


def useful_passages(connection: Connection, owner: str) -> list[UsefulPassage]:
    """The useful passages whose text can still be had, the most helpful first."""
    helped = tables.helped(connection, owner, LEAST_HELPS)
    items = tables.passages(connection, owner, helped)
    results = tables.results(connection, owner)
    return [
        UsefulPassage(
            key, items[key], helps, [result for result in results if result.passage == key]
        )
        for key, helps in helped.items()
        if key in items
    ]


def model_of(database: Database, ollama: Ollama, owner: str) -> Installed | None:
    """The local model that the owner last chatted with."""
    with database.transaction() as connection:
        used = tables.models_used(connection, owner)
    return next((model for model in map(ollama.find, used) if model and not model.remote), None)


def due(database: Database, owner: str, model: Installed) -> list[UsefulPassage]:
    """The useful passages that have no valid test on this model."""
    tested = (full_name(model.name), model.digest)
    with database.transaction() as connection:
        return [
            passage
            for passage in useful_passages(connection, owner)
            if not any((r.model, r.digest) == tested and not r.is_due for r in passage.results)
        ]


def run(
    database: Database,
    ollama: Ollama,
    owner: str,
    model: Installed,
    passages: list[UsefulPassage],
    cancelled: Callable[[], bool],
) -> Iterator[tuple[UsefulPassage, Verdict]]:
    """Test the passages. Each verdict is stored at once, so a pass that is cut off goes on."""
    name = full_name(model.name)
    for passage in passages:
        # A thumb that comes while the model is at work is not answered by this test.
        began = datetime.now(UTC)
        with database.transaction() as connection:
            questions = _distinct(tables.questions(connection, owner, passage.key))
            chatted = trails.newest(connection, name)
        num_ctx = chatted.num_ctx if chatted else None
        verdict = _test(
            Generator(ollama, model.name, num_ctx, cancelled=cancelled), passage, questions
        )
        with database.transaction() as connection:
            owners.lock(connection, owner)
            tables.record(
                connection, owner, ScaffoldTest(passage.key, name, model.digest, verdict, began)
            )
        yield passage, verdict


def run_nightly(
    database: Database, ollama: Ollama, owner: str, cancelled: Callable[[], bool]
) -> None:
    """The nightly task: a pass, for an owner who has asked for it."""
    with database.transaction() as connection:
        if not tables.has_opted_in(connection, owner):
            return
    if model := model_of(database, ollama, owner):
        list(run(database, ollama, owner, model, due(database, owner, model), cancelled))


def _test(generator: Generator, passage: UsefulPassage, questions: list[str]) -> Verdict:
    found: list[Verdict] = []
    for question in questions:
        helped, alone = _ask(generator, question, passage.item), _ask(generator, question, None)
        found.append(verdicts.judge(passage.item.text, question, helped, alone))
        if found[-1] == "needed":
            break
    return verdicts.overall(found)


def _distinct(questions: list[str]) -> list[str]:
    by_words: dict[frozenset[str], str] = {}
    for question in questions:
        by_words.setdefault(frozenset(content_terms(question)), question)
    return [question for words, question in by_words.items() if words][:_MOST_QUESTIONS]


def _ask(generator: Generator, question: str, passage: Item | None) -> str:
    """Put the question as a new chat would, with one passage or none, and with no memory."""
    notes = prompt.notes([Source(passage, 1)] if passage else [], [], datetime.now(UTC), UTC)
    opening = f"{prompt.opening(identity.DEFAULT.text)} {_BRIEFLY}"
    text = generator.reply(
        prompt.inject([{"role": "user", "content": question}], opening, notes), _SEED
    )
    if not text:
        raise BadReplyError(
            f"{generator.model} gave only empty answers. "
            "Chat with another model, and run `oogway scaffolds test` again."
        )
    return markers.without_markers(text)
