"""Scaffolds: tests of whether a model still needs a reference passage that has often helped.

The owner's own questions are asked with and without the passage. Only the verdict is stored, with
none of the owner's words, and `oogway.reference.known_passages` reads it during a turn.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime

from oogway.context import prompt
from oogway.domain.errors import BadReplyError
from oogway.domain.items import Item, Source
from oogway.growth import scaffold_verdicts
from oogway.growth.scaffold_verdicts import Verdict
from oogway.inference.generation import Generator
from oogway.inference.model_facts import Installed, full_name
from oogway.inference.ollama import Ollama
from oogway.language import markers
from oogway.language.phrases import ERASED
from oogway.language.terms import content_terms
from oogway.reference.known_passages import COMPLAINTS, IS_DUE, key_of, verdict_id
from oogway.review import identity
from oogway.store import erasure, owners, trails
from oogway.store.chats import HIDDEN
from oogway.store.database import Connection, Database
from oogway.store.records import Export, Loss, RecordKind, Share, Table

# An answer that pleased, and was not taken back, with each passage that has a share in that.
_HELPS = """
    SELECT i.passage, i.trail_id FROM credits c
    JOIN trail_items i ON (i.owner, i.trail_id, i.marker) = (c.owner, c.trail_id, c.marker)
    WHERE c.owner = %(owner)s AND c.kind = 'up' AND c.type = 'reference' AND i.passage IS NOT NULL
      AND NOT EXISTS (SELECT FROM outcomes
                      WHERE (owner, trail_id) = (c.owner, c.trail_id) AND kind <> 'up')"""
_CHUNKS = """
    SELECT 'reference' AS type, c.id::text, text, start, path, heading, page, line, collection,
           added_at AS at
    FROM reference_chunks c JOIN reference_documents d ON d.id = c.document_id"""
_GIVEN = "owner = %(owner)s AND passage = ANY (%(keys)s)"
# Where the words of a passage are looked for, the cheapest place first.
_PLACES = (
    f"""{_CHUNKS} WHERE c.id IN (SELECT substring(item_id FROM '^[0-9]{{1,18}}$')::bigint
                                 FROM trail_items WHERE {_GIVEN})""",
    f"""SELECT DISTINCT ON (passage) type, item_id AS id, text, start, path, heading, page,
               library, chunk, at
        FROM trail_items JOIN reference_excerpts USING (owner, trail_id, marker)
        WHERE {_GIVEN} AND library IN (SELECT name FROM reference_libraries)
        ORDER BY passage, kept_at DESC""",
    f"{_CHUNKS} WHERE passage_key(text) = ANY (%(keys)s)",
)


LEAST_HELPS = 10

_MOST_QUESTIONS = 3
_SEED = 1

# Otherwise an answer is cut off before it comes to the point.
_BRIEFLY = "Answer in one or two sentences."


@dataclass(frozen=True)
class ScaffoldTest:
    """The verdict of one passage's latest test on one model."""

    passage: str
    model: str
    digest: str
    verdict: Verdict
    tested_at: datetime
    # It is too old, or an answer that relied on it has displeased since.
    is_due: bool = False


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
    helped = _helps(connection, owner, LEAST_HELPS)
    items = _passages(connection, owner, helped)
    results = _results(connection, owner)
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
        used = _models_used(connection, owner)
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
            questions = _distinct(_questions(connection, owner, passage.key))
            chatted = trails.newest(connection, name)
        num_ctx = chatted.num_ctx if chatted else None
        verdict = _test(
            Generator(ollama, model.name, num_ctx, cancelled=cancelled), passage, questions
        )
        with database.transaction() as connection:
            owners.lock(connection, owner)
            _record(
                connection, owner, ScaffoldTest(passage.key, name, model.digest, verdict, began)
            )
        yield passage, verdict


def run_nightly(
    database: Database, ollama: Ollama, owner: str, cancelled: Callable[[], bool]
) -> None:
    """The nightly task: a pass, for an owner who has asked for it."""
    with database.transaction() as connection:
        if not has_opted_in(connection, owner):
            return
    if model := model_of(database, ollama, owner):
        list(run(database, ollama, owner, model, due(database, owner, model), cancelled))


def opt(connection: Connection, owner: str, *, nightly: bool) -> None:
    connection.execute("UPDATE owners SET tests_scaffolds = %s WHERE id = %s", [nightly, owner])


def has_opted_in(connection: Connection, owner: str) -> bool:
    query = "SELECT FROM owners WHERE id = %s AND tests_scaffolds"
    return connection.execute(query, [owner]).rowcount > 0


def _test(generator: Generator, passage: UsefulPassage, questions: list[str]) -> Verdict:
    found: list[Verdict] = []
    for question in questions:
        helped, alone = _ask(generator, question, passage.item), _ask(generator, question, None)
        found.append(scaffold_verdicts.judge(passage.item.text, question, helped, alone))
        if found[-1] == "needed":
            break
    return scaffold_verdicts.overall(found)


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


def _helps(connection: Connection, owner: str, least: int) -> dict[str, int]:
    """The number of answers in which each passage has helped, the most helpful first."""
    rows = connection.execute(
        f"""SELECT passage, count(DISTINCT trail_id) AS helps FROM ({_HELPS}) h GROUP BY passage
            HAVING count(DISTINCT trail_id) >= %(least)s ORDER BY helps DESC, passage""",
        {"owner": owner, "least": least},
    )
    return {row["passage"]: row["helps"] for row in rows}


def _passages(connection: Connection, owner: str, keys: Collection[str]) -> dict[str, Item]:
    """The passages with these keys whose exact text can still be had."""
    found: dict[str, Item] = {}
    for query in _PLACES:
        if missing := [key for key in keys if key not in found]:
            rows = connection.execute(query, {"owner": owner, "keys": missing})
            found |= {key: Item(**row) for row in rows if (key := key_of(row["text"])) in missing}
    return found


def _questions(connection: Connection, owner: str, key: str) -> list[str]:
    """The questions that went badly without the passage, then those it helped; newest first."""
    rows = connection.execute(
        f"""SELECT t.query FROM (
                SELECT passage, trail_id, true AS went_badly FROM ({COMPLAINTS}) c
                UNION ALL SELECT passage, trail_id, false FROM ({_HELPS}) h) used
            JOIN trails t ON (t.owner, t.id) = (%(owner)s, used.trail_id)
            WHERE used.passage = %(key)s AND t.query <> '' AND strpos(t.query, %(erased)s) = 0
              AND t.chat_id NOT IN ({HIDDEN})
            ORDER BY went_badly DESC, t.at DESC""",
        {"owner": owner, "key": key, "erased": ERASED},
    )
    return [row["query"] for row in rows]


def _models_used(connection: Connection, owner: str) -> list[str]:
    """The models that the owner has chatted with, the latest first."""
    query = "SELECT model FROM trails WHERE owner = %s GROUP BY model ORDER BY max(at) DESC"
    return [row["model"] for row in connection.execute(query, [owner])]


def _results(connection: Connection, owner: str) -> list[ScaffoldTest]:
    rows = connection.execute(
        f"""SELECT passage, model, digest, verdict, tested_at, {IS_DUE} AS is_due
            FROM scaffold_tests s WHERE owner = %(owner)s ORDER BY id""",
        {"owner": owner},
    )
    return [ScaffoldTest(**row) for row in rows]


def _record(connection: Connection, owner: str, result: ScaffoldTest) -> None:
    """Store a verdict, unless the passage's trails were erased while the model was at work."""
    connection.execute(
        """INSERT INTO scaffold_tests (owner, id, passage, model, digest, verdict, tested_at)
           SELECT %(owner)s, %(id)s, %(passage)s, %(model)s, %(digest)s, %(verdict)s, %(tested_at)s
           WHERE EXISTS (SELECT FROM trail_items WHERE (owner, passage) = (%(owner)s, %(passage)s))
           ON CONFLICT (owner, id) DO UPDATE
           SET digest = excluded.digest, verdict = excluded.verdict,
               tested_at = excluded.tested_at""",
        vars(result) | {"owner": owner, "id": verdict_id(result.passage, result.model)},
    )


def _erase(connection: Connection, owner: str, loss: Loss) -> Share:
    """The tests that go. Each shows that a passage was asked about, so it goes with its trails."""
    rows = connection.execute(
        """SELECT id FROM scaffold_tests s WHERE owner = %s AND (%s OR NOT EXISTS (
               SELECT FROM trail_items i JOIN trails t ON (t.owner, t.id) = (i.owner, i.trail_id)
               WHERE (i.owner, i.passage) = (s.owner, s.passage) AND t.chat_id <> ALL (%s)))""",
        [owner, loss.everything, list(loss.chats)],
    )
    doomed = [row["id"] for row in rows]

    def take() -> None:
        erasure.delete_rows(connection, owner, "scaffold_tests", doomed)
        if loss.everything:
            opt(connection, owner, nightly=False)

    return Share(Counter({"test of a passage": len(doomed)}), take)


KIND = RecordKind(
    "scaffolds",
    (Table("scaffold_tests", labels=("passage", "model", "digest", "verdict"), export=Export()),),
    erase=_erase,
)
