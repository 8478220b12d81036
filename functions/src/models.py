"""Open WebUI's models: which run locally, and which one the pipe thinks with."""

from typing import Any

from open_webui.models.config import Config
from open_webui.utils.models import get_filtered_models

from functions.src.client import Json
from functions.src.hosts import is_own_address

# Where Open WebUI keeps the addresses of its connections, and the options of each.
_OLLAMA_SETTINGS = ("ollama.base_urls", "ollama.api_configs")
_OPENAI_SETTINGS = ("openai.api_base_urls", "openai.api_configs")


def underlying_id(model: Json) -> str:
    """The id of the model that answers, since a workspace model is a preset over another."""
    return str((model.get("info") or {}).get("base_model_id") or model["id"])


async def model_facts(model: Json, request: Any) -> Json:
    return {"model": underlying_id(model), "model_is_local": await runs_locally(model, request)}


async def runs_locally(model: Json, request: Any) -> bool:
    """Open WebUI marks any Ollama connection as local, so the address has to agree."""
    name, state = underlying_id(model), request.app.state
    # The browser itself calls a direct connection, whose model may bear a local one's name.
    is_direct = getattr(request.state, "direct", False) and request.state.model["id"] == name
    base = state.MODELS.get(name) or {}
    if is_direct or base.get("connection_type") != "local" or name.endswith((":cloud", "-cloud")):
        return False
    if served := base.get("ollama"):
        # Each request goes to any one of the connections that have a model of this name.
        numbers = [*served["urls"], *(state.OLLAMA_MODELS.get(name) or {}).get("urls", [])]
        return not served.get("remote_host") and await _are_own(_OLLAMA_SETTINGS, numbers)
    return "urlIdx" in base and await _are_own(_OPENAI_SETTINGS, [base["urlIdx"]])


async def usable_models(request: Any, user: Any) -> dict[str, Json]:
    models = [
        model
        for model in request.app.state.MODELS.values()
        if not (model.get("pipe") or model.get("arena") or _only_embeds(model))
    ]
    return {model["id"]: model for model in await get_filtered_models(models, user)}


async def choose_base(
    request: Any, models: dict[str, Json], *preferred: str
) -> tuple[Json | None, list[str]]:
    """The first preferred model that exists, else a local one. Never a cloud model unasked."""
    wanted = [name for name in preferred if name]
    spare = [name for name, model in models.items() if model.get("owned_by") == "ollama"]
    for position, name in enumerate([*wanted, *spare]):
        model = models.get(name) or models.get(f"{name}:latest")
        if model and (position < len(wanted) or await runs_locally(model, request)):
            missing = position > 0 and wanted
            return model, [f"{wanted[0]} is not available, so {name} answers"] if missing else []
    return None, []


def _only_embeds(model: Json) -> bool:
    family = ((model.get("ollama") or {}).get("details") or {}).get("family") or ""
    return "bert" in family or "embed" in model["id"].lower()


async def _are_own(settings: tuple[str, str], numbers: list[int]) -> bool:
    stored = await Config.get_many(*settings)
    urls, options = stored.get(settings[0]) or [], stored.get(settings[1]) or {}
    return all(
        number < len(urls)
        and is_own_address(urls[number])
        and (options.get(str(number)) or {}).get("connection_type") != "external"
        for number in numbers
    )
