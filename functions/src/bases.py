"""The base model: the one that the pipe thinks with."""

from typing import Any

from open_webui.utils.models import get_filtered_models

from functions.src.client import Json
from functions.src.facts import runs_locally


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
