"""A store, an export and a backup of each format, as the code of the time wrote them, open."""

import hashlib
import json

import pytest

from oogway.store import schema, statements
from oogway.store.database import Database
from tests.formats import life
from tests.formats.make import STORES
from tests.support import stores
from tests.support.standin import fitted_reader
from tests.support.tools import ROOT, eventually

# They came in one commit with format 9.
NEVER_ALONE = (6, 7, 8)
FORMATS = sorted(int(file.stem) for file in STORES.glob("*.sql"))
# Those with an export and a backup: the first that had them, and each that was released since.
WITH_FILES = sorted({4, 9, 10, *(int(file.name.split("-")[0]) for file in STORES.glob("*.zip"))})
ADA = ("--owner", "ada")


def test_every_format_has_a_store():
    wanted = [n for n in range(1, schema.current_format() + 1) if n not in NEVER_ALONE]
    assert wanted == FORMATS, "CONTRIBUTING.md says how to add a format's store"


def test_no_released_migration_was_edited():
    files = sorted((ROOT / "pipelines/oogway/store/migrations").iterdir())
    found = [f"{hashlib.sha256(file.read_bytes()).hexdigest()}  {file.name}" for file in files]
    released = (STORES.parent / "migrations.sha256").read_text().splitlines()
    assert found == released, "add a migration and its line, and change none of the others"


def contents(tables, columns):
    """Of each table, its rows in these columns."""
    parts = (
        f"SELECT '{table}' AS name, ARRAY(SELECT ROW({names})::text FROM {table}) AS rows"
        for table, names in columns.items()
    )
    return {row["name"]: sorted(row["rows"]) for row in tables.rows(" UNION ALL ".join(parts))}


def columns_of_each(tables):
    rows = tables.rows(
        """SELECT relname, string_agg(quote_ident(attname), ', ') AS names
           FROM pg_class c JOIN pg_attribute ON attrelid = c.oid AND attnum > 0 AND NOT attisdropped
           WHERE relnamespace = 'oogway'::regnamespace AND relkind = 'r' AND relname <> 'migrations'
           GROUP BY relname"""
    )
    return {row["relname"]: row["names"] for row in rows}


@pytest.mark.parametrize("number", FORMATS)
def test_a_store_opens_with_everything_in_it(number, cli, start_service, ollama):
    stores.load(cli.tables, number, STORES / f"{number}.sql")
    columns = columns_of_each(cli.tables)
    before = contents(cli.tables, columns)
    assert [table for table, rows in before.items() if not rows] == []
    with Database(cli.url):
        after = contents(cli.tables, columns)
    after["jobs"] = [
        job for job in after["jobs"] if job in before["jobs"] or "read_past" not in job
    ]
    assert after == before
    cli.run("verify")
    if number >= 5:
        assert "coasts" in cli.run("reference", "list")
        # Its server is long gone.
        cli.run("reference", "detach", "coasts")

    with Database(cli.url) as database, database.transaction() as connection:
        # Only to save time. The oldest store has it fitted by the service.
        if number > 1:
            statements.keep_reader(connection, fitted_reader())
    with start_service() as api:
        assert_talk_is_recalled(api, cli, number)
        assert_bob_is_apart(api)
        assert_the_library_is_searched(api)
        if number >= 2:
            assert_beliefs_have_their_history(api, cli)
        if number >= 4:
            assert api.given("How hot did I fire the kiln?")[0] == life.KILN
            assert "conversations.json" in "".join(cli.run("imports", "list", *ADA).split())
        if number >= 9:
            assert life.IDEA in [proposal["text"] for proposal in api.get("proposals")["items"]]
            assert "Do I keep bees?" in cli.run("probes", "answers", *ADA)

        # The job that was waiting is done, and no stored vector is made again.
        eventually(lambda: not any(api.get("status")["pending"].values()))
        known = {item["text"] for item in api.get("portrait")["items"]}
        assert {life.BEES, life.METRIC} <= known
        assert life.BIKE in cli.tables.column("SELECT text FROM statements")
        embedded = json.dumps(ollama.sent("/api/embed"))
        assert f"passage: {life.UNEMBEDDED}" in embedded
        assert f"passage: {life.BEES}" not in embedded
        assert "frost" not in embedded
        assert "Corrected" in api.command("/correct metric -> imperial", "later")
        assert "Retired" in api.command("/forget bees", "later")
        api.command("/undo", "later")
        assert life.BEES in api.memories()
        assert api.get("status")["problems"] == []
        ollama.down = True
        given = api.given("And the café guide?", reference=True)
        assert "# Pump manual\n\nA café guide." in given
    assert "general" in cli.run("reference", "list")
    cli.run("reference", "remove", "/home/ada")
    assert cli.tables.column("SELECT term FROM reference_terms") == []
    assert_a_word_is_erased(cli)


@pytest.mark.parametrize("number", WITH_FILES)
@pytest.mark.parametrize(
    ("command", "file"), [("import", "export.jsonl"), ("restore", "backup.zip")]
)
def test_an_export_and_a_backup_open_whole(number, command, file, cli, start_service):
    cli.run(command, STORES / f"{number}-{file}", "--yes")
    with start_service() as api:
        assert_talk_is_recalled(api, cli, number)
        assert_beliefs_have_their_history(api, cli)
        assert api.given("How hot did I fire the kiln?")[0] == life.KILN
        if command == "restore":
            assert_bob_is_apart(api)
        if number >= 9:
            assert life.IDEA in [proposal["text"] for proposal in api.get("proposals")["items"]]
            assert "Do I keep bees?" in cli.run("probes", "answers", *ADA)
    assert_a_word_is_erased(cli)


def assert_a_word_is_erased(cli):
    assert "cellar" in cli.tables.column("SELECT term FROM postings")
    cli.run("erase", "cellar", "--yes", *ADA)
    assert cli.tables.holding("cellar") == []
    cli.run("verify")


def assert_talk_is_recalled(api, cli, number):
    pump = life.PUMP if number >= 2 else life.OLD_PUMP
    memories = {pump, life.BEES, life.METRIC, *[life.PEN] * (number >= 2)}
    assert set(api.memories()) == memories
    context = api.ask("Do I keep bees?")
    assert context["messages"][0]["content"].startswith(life.IDENTITY)
    assert life.BEES in [source["text"] for source in context["sources"]]
    assert "You said on 1 Feb 2026" in api.command("/why", "asking")
    # By meaning alone, and so through a vector.
    assert api.found("bicycle")[0] == life.BIKE
    assert api.found("自行车")[0] == life.CHINESE
    # Search leaves out an answer to a question about her life, but the index has its last wording.
    answers = "SELECT text FROM passages WHERE chat_id = 'asking' AND by_assistant"
    assert cli.tables.column(answers) == ["You do [1]. Mind the stings."]


def assert_bob_is_apart(api):
    assert api.found("boat", owner="bob") == [life.BOAT]
    assert life.BOAT not in api.found("boat")


def assert_the_library_is_searched(api):
    sources = api.ask("When do I drain the impeller?", reference=True)["sources"]
    assert [s["heading"] for s in sources if s["type"] == "reference"] == ["Winter"]


def assert_beliefs_have_their_history(api, cli):
    memories = {memory["text"]: memory for memory in api.get("memories", all=True)["items"]}
    versions = api.get(f"memories/{memories[life.PUMP]['id']}")["versions"]
    assert [version["text"] for version in versions] == [life.OLD_PUMP, life.PUMP]
    assert "I read the label" in cli.run("history", "pump", *ADA)
    assert memories[life.OBOE]["status"] == "retired"
    assert life.PEN in api.given("Do I keep bees?")
    assert life.CANOE in [proposal["text"] for proposal in api.get("proposals", all=True)["items"]]
    assert "short answers" in api.post("tools/read_reflections", arguments={})["text"]
    assert life.PARTY in set(cli.said()) - set(api.found("surprise party"))
    api.say(f"It is {life.ERASED}.")
    assert cli.said()[-1] == "It is [erased]."
