import signal

import psycopg
import pytest

from oogway.domain.errors import SetupError
from oogway.launch import folders, postgres
from oogway.launch.processes import free_port
from oogway.launch.settings import Settings
from oogway.store.database import Database
from tests.support.api import Api
from tests.support.command import CACHE
from tests.support.standin import vector_of
from tests.support.tools import eventually


def times_embedded(ollama, text):
    return sum(body["input"].count(f"passage: {text}") for body in ollama.sent("/api/embed"))


def test_an_outage_of_ollama_is_shown_and_every_job_then_runs_once(oogway, ollama, tables):
    said = [f"Plot {n} has leeks." for n in range(11)]
    port = free_port()
    api = Api(f"http://127.0.0.1:{port}")
    with oogway.running("serve", "--port", port) as service:
        ollama.down = True
        api.say(*said)
        assert "Ollama does not answer" in eventually(lambda: api.get("status")["problems"])[0]
        context = api.ask("What has my plot 7?")
        assert said[7] in [source["text"] for source in context["sources"]]
        assert "by words only" in context["notices"][-1]
        service.stop(signal.SIGKILL)
    with oogway.running("serve", "--port", port):
        assert api.get("status")["pending"] == {"embed": 11, "read": 11, "distil": 11, "cue": 0}
        ollama.down = False
        api.embedded()
        assert api.get("status")["problems"] == []
    assert [times_embedded(ollama, text) for text in said] == [1] * 11
    assert tables.column("SELECT count(*) FROM vectors") == [11]


@pytest.mark.parametrize("fault", ["refused", "zero vector"])
def test_one_bad_text_does_not_cost_the_others_their_vectors(api, ollama, tables, fault):
    if fault == "refused":
        ollama.refusal = lambda text: "unsupported value: NaN" if "cursed" in text else None
    else:
        ollama.vector_of = lambda text: [0.0] * 256 if "cursed" in text else vector_of(text)
    api.say("A plain kettle.", "A cursed teapot.", "A plain saucer.")
    api.embedded()
    assert tables.column("SELECT count(*) FROM vectors") == [2]
    assert api.found("teapot")[0] == "A cursed teapot."
    assert "1 passage could not be embedded" in api.get("status")["problems"][0]
    ollama.reset()
    eventually(lambda: not api.get("status")["problems"])
    assert tables.column("SELECT count(*) FROM vectors") == [3]


def test_an_ollama_that_refuses_everything_is_an_outage_and_not_a_bad_text(api, ollama, tables):
    api.found("warm up")
    ollama.refusal = lambda text: "out of memory"
    api.say("A plain kettle.")
    assert "out of memory" in eventually(lambda: api.get("status")["problems"])[0]
    assert tables.column("SELECT attempts FROM jobs WHERE kind = 'embed'") == [0]


def test_a_text_with_too_many_tokens_is_embedded_in_halves(api, ollama, tables):
    ollama.refusal = lambda text: "input length exceeds the context" if len(text) > 200 else None
    api.say("Filler words here. " * 30 + "The bike is green.")
    api.embedded()
    assert tables.column("SELECT count(*) FROM vectors") == [1]
    assert all(body["truncate"] is False for body in ollama.sent("/api/embed"))


def test_spaces_never_mix_when_the_embedder_changes(start_service, ollama, tables):
    with start_service() as api:
        api.say("The bike is green.")
        api.embedded()
    ollama.digest, ollama.vector_of = "2" * 64, lambda text: vector_of(text) * 2
    with start_service() as api:
        assert api.found("green") == ["The bike is green."]
        eventually(lambda: api.given("My bicycle?"))
    assert tables.column("SELECT vector_dims(embedding) FROM vectors ORDER BY 1") == [256, 512]


def test_an_embedder_without_meaning_is_not_trusted(start_service, ollama):
    ollama.vector_of = lambda text: [1.0, 1.0]
    with start_service() as api:
        api.say("The bike is green.", "The kettle is broken.")
        api.embedded()
        assert api.given("Is my bike green?") == ["The bike is green."]


def test_while_the_database_is_down_nothing_is_called_saved_or_not_found(home, start_service):
    settings = Settings(home=home, cache=CACHE, database_url=None)
    folders.prepare_folders(settings)
    with postgres.running(settings) as url, start_service(url) as api:
        api.say("The bike is green.")
        postgres.server(settings).stop()
        assert api.http.get("/health").status_code == 503
        for response in (api.send("search", query="bike"), api.send("memories", text="I row.")):
            assert response.status_code == 503
            assert "oogway doctor" in response.json()["detail"]
        with postgres.running(settings):
            eventually(lambda: api.http.get("/health").is_success)
            assert api.found("bike") == ["The bike is green."]


def test_a_database_from_a_newer_release_is_refused(database_url, tables):
    with Database(database_url):
        tables.rows("INSERT INTO migrations (version) VALUES (999)")
    with pytest.raises(SetupError, match="newer Oogway"):
        Database(database_url)


def test_oogway_keeps_to_its_own_schema_and_needs_no_superuser(api, tables):
    outside = "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"
    assert tables.column(outside) == []
    assert tables.column("SELECT rolsuper FROM pg_roles WHERE rolname = current_user") == [False]


def test_the_private_database_admits_nobody_without_its_password(cluster_url):
    with pytest.raises(psycopg.OperationalError, match="password authentication failed"):
        psycopg.connect(cluster_url, password="guess")
    with pytest.raises(psycopg.OperationalError, match="pg_hba"):
        psycopg.connect(cluster_url, user="postgres")
