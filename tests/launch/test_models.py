import pytest

from oogway.domain.errors import SetupError
from oogway.inference.ollama import Ollama
from oogway.launch import models
from oogway.launch.models import running_ollama
from oogway.launch.processes import free_port
from oogway.launch.settings import Settings
from tests.support.command import Oogway
from tests.support.standin import CHAT, CLOUD, EMBEDDER, OTHER


@pytest.fixture
def settings(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")  # no nvidia-smi, so the machine has no GPU
    return Settings(home=tmp_path, cache=tmp_path, chat_model=None, embed_model=None)


def provide(settings, ollama):
    with Ollama(ollama.url) as client:
        return [models.provide(settings, client, purpose) for purpose in ("chat", "embed")]


def test_models_that_are_there_are_used_and_the_choice_is_kept(settings, ollama):
    assert provide(settings, ollama) == [CHAT, EMBEDDER]
    ollama.models |= {"newer:3b": 2.5e9, "nomic-embed-text:latest": 3e8}
    assert provide(settings, ollama) == [CHAT, EMBEDDER]
    assert provide(settings.model_copy(update={"chat_model": OTHER}), ollama)[0] == OTHER
    assert ollama.sent("/api/pull") == []


def test_missing_models_are_pulled_and_a_cloud_model_is_never_chosen(settings, ollama):
    ollama.models, ollama.can_pull = {CLOUD: 300}, True
    assert provide(settings, ollama) == ["llama3.2:3b", "nomic-embed-text:latest"]


def test_without_the_registry_small_models_are_imported_and_explained(
    settings, ollama, monkeypatch
):
    ollama.models, imported = {}, []
    monkeypatch.setattr(
        models, "_import_from_hugging_face", lambda _, name, *__, **___: imported.append(name)
    )
    provide(settings, ollama)
    assert imported == ["hf:HuggingFaceTB/SmolLM2-1.7B-Instruct", "hf:intfloat/e5-small-v2"]
    line = f"OOGWAY_EMBED_MODEL=nomic-embed-text in {settings.home}/settings.env"
    assert line in models.advice(settings, "embed")


def test_a_named_model_that_cannot_be_had_is_not_replaced_by_another(settings, ollama):
    with pytest.raises(SetupError, match=r"could not get typo.*OOGWAY_CHAT_MODEL"):
        provide(settings.model_copy(update={"chat_model": "typo"}), ollama)


def test_a_running_ollama_comes_first(settings, ollama, monkeypatch):
    monkeypatch.setenv("OLLAMA_HOST", ollama.url.replace("http://127.0.0.1", "0.0.0.0"))
    with running_ollama(settings.model_copy(update={"ollama_url": None})) as client:
        assert client.url == ollama.url


def test_a_second_terminal_takes_the_models_that_the_running_service_was_given(
    oogway, database_url, ollama
):
    first = Oogway(oogway.home, database_url=database_url, ollama_url=ollama.url)
    first.set(chat_model=OTHER, embed_model=EMBEDDER)
    with first.running("serve", "--port", free_port()):
        found = oogway.run("doctor", expect=1)
        assert f"ok      Chat model  {OTHER}" in found
        assert f"ok      Embedder    {EMBEDDER}" in found
        oogway.set(chat_model=CHAT)
        assert f"Chat model  {CHAT}" in oogway.run("doctor", expect=1)
    assert EMBEDDER not in oogway.run("doctor", expect=1)
    (oogway.home / "choices.json").write_text("{")
    oogway.run("backup")
