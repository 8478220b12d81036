"""Settings, from OOGWAY_* environment variables and from settings.env in the home folder."""

import io
import os
import re
from pathlib import Path
from typing import Annotated

from dotenv import dotenv_values
from pydantic import AfterValidator, Field, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from oogway.domain.errors import InvalidInputError, SetupError
from oogway.language.decoding import decode
from oogway.launch import terminal

SETTINGS_FILE = "settings.env"
_PREFIX = "OOGWAY_"


def is_root() -> bool:
    return os.geteuid() == 0


def web_address(address: str) -> str:
    """Accepts an address as people type it, with or without http://."""
    url = address.strip() if "://" in address else f"http://{address.strip()}"
    if not re.fullmatch(r"https?://(?:[\w.-]+|\[[\da-fA-F:]+\])(?::\d{1,5})?(?:/\S*)?", url):
        raise ValueError(f"“{address}” is not an address like http://localhost:8080")
    return url.rstrip("/")


def _header_safe(token: str) -> str:
    if not re.fullmatch(r"[!-~]+", token):
        raise ValueError("use only ASCII letters, digits and punctuation, without spaces")
    return token


def _folder(for_root: str, variable: str, for_others: str) -> Path:
    # PostgreSQL will not run as root, and its own user cannot reach into root's home.
    if is_root():
        return Path(for_root)
    return Path(os.environ.get(variable) or Path.home() / for_others) / "oogway"


Folder = Annotated[Path, AfterValidator(lambda path: path.expanduser().resolve())]
Token = Annotated[str, AfterValidator(_header_safe)]


class Settings(BaseSettings):
    """Everything that the owner can set."""

    model_config = SettingsConfigDict(env_prefix=_PREFIX, env_ignore_empty=True)

    home: Folder = Field(
        default_factory=lambda: _folder("/var/lib/oogway", "XDG_DATA_HOME", ".local/share")
    )
    cache: Folder = Field(
        default_factory=lambda: _folder("/var/cache/oogway", "XDG_CACHE_HOME", ".cache")
    )
    database_url: str | None = None
    ollama_url: Annotated[str, AfterValidator(web_address)] | None = None
    public_url: Annotated[str, AfterValidator(web_address)] | None = None
    chat_model: str | None = None
    embed_model: str | None = None
    distil_model: str | None = None
    token: Token | None = None
    webui_key: Token | None = None
    admin_email: str | None = None
    admin_password: str | None = None


def load() -> Settings:
    """A variable in the environment wins over the same one in the file."""
    try:
        from_file = _read(Settings().home / SETTINGS_FILE)
        unset = {k: v for k, v in from_file.items() if not os.environ.get(_PREFIX + k.upper())}
        return Settings(**unset)  # type: ignore[arg-type]
    except ValidationError as error:
        fault = error.errors()[0]
        reason = fault["msg"].removeprefix("Value error, ")
        raise SetupError(f"{_PREFIX}{str(fault['loc'][0]).upper()}: {reason}.") from error


def _read(file: Path) -> dict[str, str]:
    try:
        text = decode(file.read_bytes(), lambda note: terminal.warn(f"In {file}: {note}."))
        lines = dotenv_values(stream=io.StringIO(text), interpolate=False)
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except InvalidInputError as error:
        raise SetupError(f"Cannot read {file}: {error}.") from error
    known = {_PREFIX + name.upper(): name for name in Settings.model_fields if name != "home"}
    for name, value in lines.items():
        if name.upper() not in known or value is None:
            raise SetupError(
                f"{file} has a line “{name}”. Each line must be NAME=value, with one of these "
                f"names: {', '.join(known)}."
            )
    return {known[name.upper()]: value for name, value in lines.items() if value}
