"""The plugin in an Open WebUI: installing, checking and removing its functions, tools and model.

Nothing else there is touched, but for what points to the plugin when it is removed.
"""

import re
import time
from pathlib import Path
from typing import Any

import oogway
from oogway.domain.errors import SetupError
from oogway.launch.webui_api import WebUI
from oogway.store.owners import tools_token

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

_ID_LISTS = ("filterIds", "defaultFilterIds", "actionIds", "toolIds")
# Several of the plugin's attempts to empty its outbox.
_PATIENCE_SECONDS = 15


def install(
    webui: WebUI, service_url: str, token: str, base_model: str | None, *, insist: bool
) -> None:
    """Install or update it all. The admin's own base model stays, unless `insist` is set."""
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


def remove(webui: WebUI) -> list[str]:
    """Take the plugin out. Returns a line for each thing that changed."""
    done = [*_leave_defaults(webui), *_leave_models(webui)]
    for kind, ours in (("functions", FUNCTIONS), ("tools", (TOOLS,))):
        present = [entry["id"] for entry in webui.get(f"/api/v1/{kind}/") if entry["id"] in ours]
        for id in present:
            _require(webui.delete(f"/api/v1/{kind}/id/{id}/delete"), id)
        done += [f"Removed the {kind} {', '.join(present)}."] if present else []
    webui.get("/api/models?refresh=true")
    return done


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
    said = _ask_pipe(webui, "service")
    return None if said == "reachable" else said


def version_warning(webui_version: str) -> str | None:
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


def outbox_size(webui: WebUI) -> int | None:
    """How much the service has yet to get. None if the pipe is off, missing or too old to say."""
    try:
        said = _ask_pipe(webui, "outbox")
    except SetupError:
        return None
    return int(said) if said.isdigit() else None


def drain_outbox(webui: WebUI) -> int | None:
    """Wait for as long as the outbox shrinks. Gives what is left."""
    left, since = outbox_size(webui), time.monotonic()
    while left and time.monotonic() - since < _PATIENCE_SECONDS:
        time.sleep(0.5)
        before, left = left, outbox_size(webui)
        if left and left < before:
            since = time.monotonic()
    return left


def presets(webui: WebUI) -> list[str]:
    """The owner's own models over Oogway's. They are left, though they cannot answer without it."""
    return [row["name"] for row in webui.get("/api/v1/models/all") if row["base_model_id"] == PIPE]


def source_of(function_id: str) -> str:
    package = Path(oogway.__file__).parent
    # A wheel has the functions inside the package, and a checkout at its top.
    name = "tools" if function_id == TOOLS else "functions"
    folder = package / name if (package / name).is_dir() else package.parents[1] / name
    return (folder / f"{function_id}.py").read_text(encoding="utf-8")


def _ask_pipe(webui: WebUI, about: str) -> str:
    request = {"model": PIPE, "oogway_check": about, "messages": [{"role": "user", "content": "."}]}
    answer = webui.post("/api/chat/completions", request)
    return str(answer["choices"][0]["message"]["content"] if "choices" in answer else answer)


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
    """Install the tools, but on no model: one without tool support would fail on them."""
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


def _leave_defaults(webui: WebUI) -> list[str]:
    old = webui.get("/api/v1/configs/models")
    new = dict(old)
    for name in ("DEFAULT_MODELS", "DEFAULT_PINNED_MODELS"):
        if PIPE in (ids := [id.strip() for id in (old[name] or "").split(",")]):
            new[name] = ",".join(id for id in ids if id != PIPE)
    if old["MODEL_ORDER_LIST"]:
        new["MODEL_ORDER_LIST"] = [id for id in old["MODEL_ORDER_LIST"] if id != PIPE]
    if old.get("DEFAULT_MODEL_METADATA"):
        new["DEFAULT_MODEL_METADATA"] = _without_ours(old["DEFAULT_MODEL_METADATA"])
    if new == old:
        return []
    webui.post("/api/v1/configs/models", new)
    return ["Took Oogway out of the defaults for models."]


def _leave_models(webui: WebUI) -> list[str]:
    done = []
    for row in webui.get("/api/v1/models/all"):
        if row["id"] == PIPE:
            _require(webui.post("/api/v1/models/model/delete", {"id": PIPE}), "the model")
            done.append(f"Removed the model “{row['name']}”.")
        elif (meta := _without_ours(row["meta"])) != row["meta"]:
            _require(webui.post("/api/v1/models/model/update", row | {"meta": meta}), row["name"])
            done.append(f"Took Oogway off the model “{row['name']}”.")
    return done


def _without_ours(meta: dict[str, Any]) -> dict[str, Any]:
    return meta | {
        name: [id for id in meta[name] if id not in (*FUNCTIONS, TOOLS)]
        for name in _ID_LISTS
        if meta.get(name)
    }


def _require(answer: object, what: str) -> None:
    """Open WebUI reports a failure of its database as a success that says false."""
    if not answer:
        raise SetupError(f"Open WebUI could not change {what}. See its log, and try again.")
