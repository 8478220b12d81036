"""Installs Oogway's functions, tools and model in an Open WebUI, and touches nothing else."""

import re
from pathlib import Path
from typing import Any

import oogway
from oogway.launch.webui_api import WebUI
from oogway.store.tokens import tools_token

PIPE, FILTER, SWITCH, LISTENER = "oogway", "oogway_memory", "oogway_reference", "oogway_events"
ACTION, GUARD = "oogway_review", "oogway_guard"
FUNCTIONS = (PIPE, FILTER, SWITCH, LISTENER, ACTION, GUARD)
TOOLS = "oogway_tools"
NUM_CTX = 8192
SUPPORTED = "0.11.4 to 0.12.x"

_OLDEST_WEBUI, _NEWEST_WEBUI = (0, 11, 4), (0, 12)
_EVERYONE = [{"principal_type": "user", "principal_id": "*", "permission": "read"}]
_BACKGROUND_TASKS = {
    "ENABLE_FOLLOW_UP_GENERATION": "follow-up",
    "ENABLE_TAGS_GENERATION": "tags",
    "ENABLE_TITLE_GENERATION": "title",
    "ENABLE_AUTOCOMPLETE_GENERATION": "autocomplete",
}


def source_of(function_id: str) -> str:
    package = Path(oogway.__file__).parent
    # A wheel has the functions inside the package, and a checkout at its top.
    name = "tools" if function_id == TOOLS else "functions"
    folder = package / name if (package / name).is_dir() else package.parents[1] / name
    return (folder / f"{function_id}.py").read_text(encoding="utf-8")


def install(
    webui: WebUI, service_url: str, token: str, base_model: str | None, *, insist: bool
) -> None:
    """Safe to repeat. The admin's own base model stays, unless `insist` is set."""
    for function_id in FUNCTIONS:
        _put_function(webui, function_id)
        if function_id in (SWITCH, GUARD):
            continue
        route = f"/api/v1/functions/id/{function_id}/valves"
        valves = (webui.get(route) or {}) | {"service_url": service_url, "token": token}
        if function_id == PIPE and base_model and (insist or not valves.get("base_model")):
            valves["base_model"] = base_model
        webui.post(f"{route}/update", valves)
    _put_tools(webui, service_url, tools_token(token))
    _put_model(webui)
    webui.get("/api/models?refresh=true")


def outdated(webui: WebUI) -> list[str]:
    """The functions and tools that are missing, switched off, or not those of this version."""
    active = {
        entry["id"]
        for entry in webui.get("/api/v1/functions/")
        if entry["is_active"] and (entry["is_global"] or entry["id"] != GUARD)
    }
    stale = [
        function_id
        for function_id in FUNCTIONS
        if function_id not in active
        or webui.get(f"/api/v1/functions/id/{function_id}")["content"] != source_of(function_id)
    ]
    return stale if _installed_tools(webui) == source_of(TOOLS) else [*stale, TOOLS]


def unreachable(webui: WebUI) -> str | None:
    """Why the service cannot be reached from inside Open WebUI, if it cannot."""
    said = ask_pipe(webui, "service")
    return None if said == "reachable" else said


def ask_pipe(webui: WebUI, about: str) -> str:
    request = {"model": PIPE, "oogway_check": about, "messages": [{"role": "user", "content": "."}]}
    answer = webui.post("/api/chat/completions", request)
    return str(answer["choices"][0]["message"]["content"] if "choices" in answer else answer)


def misfit(webui_version: str) -> str | None:
    """A warning, if the functions were not made for that Open WebUI."""
    found = tuple(int(number) for number in re.findall(r"\d+", webui_version)[:3])
    made_for = f"Oogway works with Open WebUI {SUPPORTED}, and this is {webui_version}."
    if found < _OLDEST_WEBUI:
        return f"{made_for} Update it. Before 0.11.2, only the model “Oogway” can recall."
    if found[:2] > _NEWEST_WEBUI:
        return f"{made_for} If something fails, look for a newer Oogway."
    return None


def advice(webui: WebUI) -> list[str]:
    tasks = webui.get("/api/v1/tasks/config")
    running = [name for setting, name in _BACKGROUND_TASKS.items() if tasks.get(setting)]
    # Open WebUI takes a pipe for an external model.
    if not running or tasks.get("TASK_MODEL_EXTERNAL"):
        return []
    return [
        f"Open WebUI's {', '.join(running)} generation runs on the chat model and empties its "
        "cache, which slows the next answer. In Admin Panel > Settings > Interface, turn these "
        "off, or choose a small local model as the External Task Model."
    ]


def _form(function_id: str) -> dict[str, Any]:
    source = source_of(function_id)
    header = dict(line.split(": ", 1) for line in source.split('"""')[1].strip().splitlines())
    return {
        "id": function_id,
        "name": header["title"],
        "content": source,
        "meta": {"description": header["description"]},
    }


def _put_function(webui: WebUI, function_id: str) -> None:
    form, route = _form(function_id), f"/api/v1/functions/id/{function_id}"
    if not any(entry["id"] == function_id for entry in webui.get("/api/v1/functions/")):
        webui.post("/api/v1/functions/create", form)
    elif webui.get(route)["content"] != form["content"]:
        webui.post(f"{route}/update", form)
    if not webui.get(route)["is_active"]:
        webui.post(f"{route}/toggle")
    if function_id == GUARD and not webui.get(route)["is_global"]:
        webui.post(f"{route}/toggle/global")


def _put_tools(webui: WebUI, service_url: str, token: str) -> None:
    """They are not attached to a model, since one without tool support would fail on them."""
    form, route = _form(TOOLS), f"/api/v1/tools/id/{TOOLS}"
    installed = _installed_tools(webui)
    if installed is None:
        webui.post("/api/v1/tools/create", form | {"access_grants": _EVERYONE})
    elif installed != form["content"]:
        webui.post(f"{route}/update", form)
    valves = (webui.get(f"{route}/valves") or {}) | {"service_url": service_url, "token": token}
    webui.post(f"{route}/valves/update", valves)


def _installed_tools(webui: WebUI) -> str | None:
    if not any(entry["id"] == TOOLS for entry in webui.get("/api/v1/tools/")):
        return None
    return str(webui.get(f"/api/v1/tools/id/{TOOLS}")["content"])


def _put_model(webui: WebUI) -> None:
    old = next((row for row in webui.get("/api/v1/models/base") if row["id"] == PIPE), None)
    row: dict[str, Any] = old or {
        "id": PIPE,
        "name": "Oogway",
        "base_model_id": None,
        "params": {},
        "meta": {"description": "Remembers your chats. Type /help to see how."},
        "access_grants": _EVERYONE,
    }
    meta = row["meta"]
    # Built-in memory would be a second store. Built-in tools take 28,000 characters a turn, and
    # fail on a model without tool support.
    off = {"memory": False, "builtin_tools": False}
    new = row | {
        "params": {"num_ctx": NUM_CTX} | row["params"],
        "meta": meta
        | {
            "filterIds": list(dict.fromkeys([*(meta.get("filterIds") or []), FILTER, SWITCH])),
            "actionIds": list(dict.fromkeys([*(meta.get("actionIds") or []), ACTION])),
            "capabilities": off | (meta.get("capabilities") or {}),
        },
    }
    if new != old:
        webui.post("/api/v1/models/model/update" if old else "/api/v1/models/create", new)
