"""The pass: asks the owner's own questions with and without each passage that is due."""

from collections.abc import Callable, Iterator
from datetime import UTC, datetime

from oogway.growth.answering import Answerer
from oogway.growth.scaffolds import judging, tables, useful
from oogway.growth.scaffolds.asking import ask
from oogway.growth.scaffolds.tables import ScaffoldTest, Verdict
from oogway.growth.scaffolds.useful import Useful
from oogway.inference.model_facts import Installed, full_name
from oogway.inference.ollama import Ollama
from oogway.language.terms import content_terms
from oogway.store import owners, trails
from oogway.store.database import Database

_MOST_QUESTIONS = 3


def model_of(database: Database, ollama: Ollama, owner: str) -> Installed | None:
    """The local model that the owner last chatted with."""
    with database.transaction() as connection:
        used = tables.models_used(connection, owner)
    return next((model for model in map(ollama.find, used) if model and not model.remote), None)


def due(database: Database, owner: str, model: Installed) -> list[Useful]:
    tested = (full_name(model.name), model.digest)
    with database.transaction() as connection:
        return [
            passage
            for passage in useful.every(connection, owner)
            if not any((r.model, r.digest) == tested and not r.is_due for r in passage.results)
        ]


def run(
    database: Database,
    ollama: Ollama,
    owner: str,
    model: Installed,
    passages: list[Useful],
    cancelled: Callable[[], bool],
) -> Iterator[tuple[Useful, Verdict]]:
    """Each verdict is stored as it is reached, so a pass that is cut off goes on from there."""
    name = full_name(model.name)
    for passage in passages:
        # A thumb that comes while the model is at work is not answered by this test.
        began = datetime.now(UTC)
        with database.transaction() as connection:
            questions = _distinct(tables.questions(connection, owner, passage.key))
            chatted = trails.newest(connection, name)
        num_ctx = chatted.num_ctx if chatted else None
        verdict = _test(
            Answerer(ollama, model.name, num_ctx, cancelled=cancelled), passage, questions
        )
        with database.transaction() as connection:
            owners.lock(connection, owner)
            tables.record(
                connection, owner, ScaffoldTest(passage.key, name, model.digest, verdict, began)
            )
        yield passage, verdict


def _test(answerer: Answerer, passage: Useful, questions: list[str]) -> Verdict:
    verdicts: list[Verdict] = []
    for question in questions:
        helped, alone = ask(answerer, question, passage.item), ask(answerer, question, None)
        verdicts.append(judging.judge(passage.item.text, question, helped, alone))
        if verdicts[-1] == "needed":
            break
    return judging.overall(verdicts)


def _distinct(questions: list[str]) -> list[str]:
    by_words: dict[frozenset[str], str] = {}
    for question in questions:
        by_words.setdefault(frozenset(content_terms(question)), question)
    return [question for words, question in by_words.items() if words][:_MOST_QUESTIONS]
