"""The private Open WebUI: its program, its first account, and its connection to Ollama.

It has a Python environment of its own, so that its pins do not bind ours.
"""

import json
import os
import re
import secrets
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from importlib.metadata import requires
from pathlib import Path

from uv import find_uv_bin

from oogway.domain.archive import Owner
from oogway.domain.errors import SetupError, UnauthenticatedError
from oogway.launch import conda, terminal
from oogway.launch.folders import (
    choices_of,
    keep_private,
    locked,
    log_file,
    secrets_of,
    write_private,
)
from oogway.launch.plugin import NUM_CTX
from oogway.launch.processes import LOOPBACK, Server, Supervised, answers, last_lines
from oogway.launch.settings import Settings
from oogway.launch.webui_api import WebUI

# Gigabytes that are not needed when Open WebUI embeds through Ollama.
_LEFT_OUT = ("torch", "sentence-transformers", "accelerate")
_NEWEST_PYTHON = (3, 12)
# Open WebUI stores most of these at its first start. After that, its admin page decides.
_FIRST_SETTINGS = {
    "OFFLINE_MODE": "true",
    "ENABLE_OPENAI_API": "false",
    "ENABLE_VERSION_UPDATE_CHECK": "false",
    "ENABLE_COMMUNITY_SHARING": "false",
    "ANONYMIZED_TELEMETRY": "false",
    "ENABLE_API_KEYS": "true",
    # Every account in the household may use every local model.
    "BYPASS_MODEL_ACCESS_CONTROL": "true",
    "DEFAULT_MODELS": "oogway",
    # Built-in tools make a small model fail, and another window would reload it.
    "DEFAULT_MODEL_METADATA": json.dumps({"capabilities": {"builtin_tools": False}}),
    "DEFAULT_MODEL_PARAMS": json.dumps({"num_ctx": NUM_CTX}),
    "RAG_EMBEDDING_ENGINE": "ollama",
    # Each of these is a request to the chat model, which evicts the chat from Ollama's cache.
    "ENABLE_TITLE_GENERATION": "false",
    "ENABLE_TAGS_GENERATION": "false",
    "ENABLE_FOLLOW_UP_GENERATION": "false",
    "ENABLE_AUTOCOMPLETE_GENERATION": "false",
    "ENABLE_RETRIEVAL_QUERY_GENERATION": "false",
}
# Other variables, such as another program's DATABASE_URL, would configure Open WebUI by accident.
_INHERITED = ("PATH", "HOME", "LANG", "TZ", "TMPDIR", "SSL_CERT_FILE", "SSL_CERT_DIR")

_EMAIL = "owner@oogway.local"


@dataclass(frozen=True)
class Login:
    """The admin's login, as `oogway up` prints it."""

    email: str
    # Both are None once the owner has chosen another password.
    password: str | None = None
    account: Owner | None = None


@contextmanager
def running(settings: Settings, port: int, ollama_url: str, embed_model: str) -> Iterator[str]:
    """Run it, and give its address."""
    (webui, start), url = part(settings, port, ollama_url, embed_model), f"http://{LOOPBACK}:{port}"
    with webui.in_use(start):
        with terminal.progress("Starting Open WebUI"):
            webui.wait_until(lambda: answers(f"{url}/health"), 600)
        yield url


def part(settings: Settings, port: int, ollama_url: str, embed_model: str) -> Supervised:
    python, webui, url = provide(settings.cache), server(settings), f"http://{LOOPBACK}:{port}"
    data = data_folder(settings)
    data.mkdir(mode=0o700, exist_ok=True)
    (data / "static").mkdir(exist_ok=True)
    environment = {name: os.environ[name] for name in _INHERITED if name in os.environ}
    environment |= _FIRST_SETTINGS | {
        "DATA_DIR": str(data),
        "STATIC_DIR": str(data / "static"),
        "WEBUI_SECRET_KEY": secrets_of(settings).get_or_make("webui_secret", secrets.token_hex),
        "CORS_ALLOW_ORIGIN": f"{url};http://localhost:{port}",
        "OLLAMA_BASE_URL": ollama_url,
        "RAG_EMBEDDING_MODEL": embed_model,
    }
    command = [str(python), "-c", "from open_webui import app; app()", "serve"]
    command += ["--host", LOOPBACK, "--port", str(port)]
    # Its database holds the chats, and the plugin's token.
    keep_private(*data.glob("webui.db*"))
    return Supervised(webui, lambda: webui.spawn(command, port, env=environment, umask=0o077))


def server(settings: Settings) -> Server:
    return Server(
        "Open WebUI", settings.home, data_folder(settings), log_file(settings, "open-webui")
    )


def data_folder(settings: Settings) -> Path:
    return settings.home / "open-webui"


def provide(cache: Path) -> Path:
    """Install Open WebUI if need be, and return its Python."""
    pin = next(r.partition(";")[0].strip() for r in requires("oogway") or [] if "open-webui" in r)
    folder = cache / pin.replace("==", "-")
    python, complete = folder / "bin" / "python", folder / ".complete"
    with locked(cache / "open-webui.fetch"):
        if complete.exists() and python.exists():
            return python
        base = Path(sys.executable).resolve()
        if sys.version_info[:2] > _NEWEST_PYTHON:
            base = conda.provide(cache, "python-3.12", ["python 3.12.*"]) / "python"
        with terminal.progress("Installing Open WebUI (1.5 GB)"):
            _uv(cache, "venv", "--clear", "--python", base, folder)
            (folder / "left-out.txt").write_text("\n".join(_LEFT_OUT))
            install = ("pip", "install", "--python", python, "--excludes", "left-out.txt", pin)
            _uv(folder, *install)
        complete.touch()
    return python


def sign_in(settings: Settings, webui: WebUI) -> Login:
    """Create the admin if there is none. An API key keeps working after a change of password."""
    kept = secrets_of(settings)
    email, password = first_login(settings)
    if webui.get("/api/config").get("onboarding"):
        form = {"name": "Owner", "email": email, "password": password}
        webui.key = webui.post("/api/v1/auths/signup", form)["token"]
        # Otherwise the first thing that the owner sees is Open WebUI's list of changes.
        webui.post("/api/v1/users/user/settings/update", {"ui": {"showChangelog": False}})
    try:
        account = webui.sign_in(email, password)
    except UnauthenticatedError:
        webui.key = settings.webui_key or kept.read().get("webui_key", "")
        webui.require_admin()
        return Login(email)
    kept.update(admin_email=email)
    if "webui_key" not in kept.read():
        with suppress(SetupError, UnauthenticatedError):  # the admin may have turned keys off
            kept.update(webui_key=webui.post("/api/v1/auths/api_key")["api_key"])
    return Login(email, password, account)


def first_login(settings: Settings) -> tuple[str, str]:
    """The admin's email and password: those of the settings, else the kept ones."""
    kept = secrets_of(settings)
    email = settings.admin_email or kept.read().get("admin_email") or _EMAIL
    return email, settings.admin_password or kept.get_or_make("admin_password", _new_password)


def last_login(settings: Settings, url: str) -> Login | None:
    with suppress(SetupError, UnauthenticatedError):
        return sign_in(settings, WebUI(url))
    return None


def follow_ollama(settings: Settings, webui: WebUI, url: str, embed_model: str) -> None:
    """Open WebUI remembers where Ollama was. When that changes, replace only what Oogway set."""
    choices = choices_of(settings)
    old_url, old_model = choices.read().get("webui_ollama", (url, embed_model))
    if (old_url, old_model) != (url, embed_model):
        connections = webui.get("/ollama/config")
        urls = [url if known == old_url else known for known in connections["OLLAMA_BASE_URLS"]]
        webui.post("/ollama/config/update", connections | {"OLLAMA_BASE_URLS": urls})
        embedding = webui.get("/api/v1/retrieval/embedding")
        if embedding["ollama_config"]["url"] == old_url:
            embedding["ollama_config"]["url"] = url
        if embedding["RAG_EMBEDDING_MODEL"] == old_model:
            embedding["RAG_EMBEDDING_MODEL"] = embed_model
        webui.post("/api/v1/retrieval/embedding/update", embedding)
    choices.update(webui_ollama=(url, embed_model))


def hand_out_secrets(settings: Settings, for_postgres: Path, for_webui: Path) -> None:
    """Put the passwords of the stack in compose.yaml where each container reads its own."""
    # One from .env is not kept. PostgreSQL takes only the first, so a later one must be undoable.
    password = os.environ.get("OOGWAY_DATABASE_PASSWORD") or secrets_of(settings).get_or_make(
        "database_password", secrets.token_hex
    )
    write_private(for_postgres, password)
    write_private(
        settings.home / "pgpass", "*:*:*:oogway:" + re.sub(r"[:\\]", r"\\\g<0>", password)
    )
    write_private(for_webui, first_login(settings)[1])


def _uv(folder: Path, *arguments: str | Path) -> None:
    command = [find_uv_bin(), *arguments]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if done.returncode != 0:
        raise SetupError(
            f"Could not install Open WebUI:\n{last_lines(done.stderr)}\n"
            "Check the network and the free disk space, then try again."
        )


def _new_password() -> str:
    letters = "abcdefghjkmnpqrstuvwxyz23456789"  # without those that look alike
    return "-".join("".join(secrets.choice(letters) for _ in range(5)) for _ in range(3))
