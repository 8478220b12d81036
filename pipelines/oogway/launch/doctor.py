"""The doctor's checks: each examines one part and names the remedy. None changes anything."""

import shutil
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import httpx

from oogway.domain.errors import OogwayError, SetupError
from oogway.domain.vectors import Space
from oogway.inference.embedder import Embedder, wrong_size
from oogway.inference.ollama import Ollama
from oogway.language.text import counted
from oogway.launch import conda, models, plugin, postgres, stack, webui
from oogway.launch.folders import choices_of, log_file
from oogway.launch.processes import LOOPBACK, answers
from oogway.launch.settings import Settings
from oogway.launch.webui_api import WebUI
from oogway.reference import attachment
from oogway.store import library, snapshots, vectors
from oogway.writeback.embedding import expected_size

_START = "Start Oogway with `oogway up`, or with `oogway serve` for your own Open WebUI."


@dataclass(frozen=True)
class Diagnosis:
    """The result of one part's check."""

    part: str
    healthy: bool
    detail: str


def examine(settings: Settings) -> Iterator[Diagnosis]:
    checks: dict[str, Callable[[Settings], str]] = {
        "Disk": _disk,
        "Database": _database,
        "Ollama": _ollama,
        "Chat model": _chat_model,
        "Embedder": _embedder,
        "Reference": _reference,
        "Service": _service,
        "Open WebUI": _webui,
    }
    for part, check in checks.items():
        try:
            yield Diagnosis(part, True, check(settings))
        except OogwayError as error:
            # The usual advice is of no use to someone who is following it.
            detail = str(error).replace(", or run `oogway doctor`", "")
            yield Diagnosis(part, False, detail.replace(" Run `oogway doctor`.", ""))


def _disk(settings: Settings) -> str:
    if problem := stack.disk_problem(settings):
        raise SetupError(problem)
    return f"{shutil.disk_usage(settings.home).free / 10**9:.1f} GB free in {settings.home}"


def _database(settings: Settings) -> str:
    exists = postgres.data_folder(settings).exists()
    if not (
        settings.database_url or (exists and conda.is_provided(settings.cache, postgres.PROGRAM))
    ):
        raise SetupError(f"Not set up. {_START}")
    private = postgres.server(settings)
    if stack.is_serving(settings) and not (settings.database_url or private.is_running()):
        raise SetupError(
            f"PostgreSQL has stopped, and is being started again. {private.log_tail()}"
        )
    with stack.database(settings) as database, database.transaction() as connection:
        facts = snapshots.measure(connection)
    counts, versions = facts["counts"], facts["versions"]
    return (
        f"PostgreSQL {versions['postgresql']} with pgvector {versions['pgvector']}: "
        f"{counted(counts['turns'], 'turn')}, {counted(counts['memories'], 'memory', 'memories')}"
    )


def _ollama_client(settings: Settings) -> Ollama:
    private = models.ollama_server(settings)
    url = models.existing_ollama_url(settings)
    if not (url or private.is_running()):
        raise SetupError(f"Ollama is not running. {_START}")
    return Ollama(url or f"http://{LOOPBACK}:{private.port}")


def _ollama(settings: Settings) -> str:
    with _ollama_client(settings) as client:
        return f"Ollama {client.version()} at {client.url}"


def _chat_model(settings: Settings) -> str:
    name = models.name_in_use(settings, "chat")
    with _ollama_client(settings) as client:
        if client.find(name) is None:
            raise SetupError(f"Ollama lacks {name}. Restart Oogway to fetch it.")
    return models.advice(settings, "chat") or name


def _embedder(settings: Settings) -> str:
    name = models.name_in_use(settings, "embed")
    with _ollama_client(settings) as client:
        vector = Embedder(client, name).question("Does the embedder work?")
        facts = client.facts(name)
    if vector is None:
        raise SetupError(f"{name} gives meaningless vectors. Set OOGWAY_EMBED_MODEL to another.")
    size, held = len(vector.values), _sizes_held(settings, vector.space)
    if (expected := expected_size(held, size, facts.dimensions if facts else None)) != size:
        raise SetupError(wrong_size(vector.space.model, size, expected))
    if others := held.total() - held[size]:
        raise SetupError(
            f"The store holds {counted(others, 'vector')} of the wrong size. "
            "Start or restart Oogway, and it makes them anew."
        )
    return models.advice(settings, "embed") or f"{name}, {size} dimensions"


def _sizes_held(settings: Settings, space: Space) -> Counter[int]:
    try:
        _database(settings)
    except OogwayError:
        return Counter()
    with stack.database(settings) as database, database.transaction() as connection:
        space_id = vectors.space_id_of(connection, space)
        return vectors.vector_sizes(connection, space_id) if space_id else Counter()


def _reference(settings: Settings) -> str:
    try:
        _database(settings)
    except OogwayError:
        return "Not checked, for want of the database"
    with stack.database(settings) as database, database.transaction() as connection:
        documents, libraries = (
            library.documents(connection),
            library.attached_libraries(connection),
        )
    if unfinished := [document.path for document in documents if not document.is_whole]:
        raise SetupError(f"{unfinished[0]} was read in only in part. Add it again.")
    parts = [counted(len(documents), "document")]
    for one in libraries:
        try:
            with _ollama_client(settings) as client:
                seconds = attachment.time_search(client, one, "Does the library answer?")
        except OogwayError as error:
            again = "If it has moved or changed, attach it again."
            raise SetupError(f"The library {one.name}: {error} {again}") from error
        if seconds is None:
            raise SetupError(f"The library {one.name} is too slow. {attachment.MORE_TIME}")
        parts.append(f"the library {one.name} answers in {seconds * 1000:,.0f} ms")
    return "; ".join(parts)


def _service(settings: Settings) -> str:
    if problems := service_problems(settings):
        raise SetupError(" ".join(problems))
    return f"{stack.url_of(*stack.service_address(settings))}; `oogway status` tells what waits"


def service_problems(settings: Settings) -> list[str]:
    """The problems that the service reports, or why it cannot be asked."""
    if not stack.is_serving(settings):
        return [f"The service is not running. {_START}"]
    url = stack.url_of(*stack.service_address(settings))
    headers = {"Authorization": f"Bearer {stack.token_of(settings)}"}
    try:
        status = httpx.get(f"{url}/v1/status", headers=headers, timeout=10, trust_env=False).json()
    except (httpx.HTTPError, ValueError):
        log = log_file(settings, "service")
        return [f"The service does not answer at {url}. If it is not just starting, see {log}."]
    return [f"{status['detail']} Restart Oogway."] if "detail" in status else status["problems"]


def _webui(settings: Settings) -> str:
    private, own = webui.server(settings), choices_of(settings).read().get("own_webui", "")
    if not (private.is_running() or own):
        raise SetupError("Not running. Run `oogway up`, or `oogway install --webui URL` for yours.")
    client = WebUI(f"http://{LOOPBACK}:{private.port}" if private.is_running() else own)
    if not answers(f"{client.url}/health"):
        raise SetupError(f"No answer at {client.url}. Start it, or wait until it has started.")
    if private.is_running():
        webui.sign_in(settings, client)
    elif settings.webui_key:
        client.key = settings.webui_key
    else:
        return f"{client.url} answers. To check the plugin too, set OOGWAY_WEBUI_KEY."
    remedy = "Restart `oogway up`" if private.is_running() else "Run `oogway install` again"
    if outdated := plugin.outdated(client):
        raise SetupError(f"Missing, off or outdated: {', '.join(outdated)}. {remedy}.")
    if reason := plugin.unreachable(client):
        raise SetupError(f"From inside Open WebUI: {reason} {remedy}.")
    return f"{client.url}, with a plugin that reaches the service"
