from playwright.sync_api import expect

from oogway.launch import plugin
from oogway.launch.processes import free_port
from oogway.service.schemas import PROTOCOL
from tests.browser.conftest import FILTERED, PASSWORD
from tests.support.command import Oogway
from tests.support.standin import CHAT


def everything(admin):
    routes = ("configs/export", "models/all", "functions/export", "tools/export")
    return [admin.get(f"/api/v1/{route}") for route in routes]


def settled(rows):
    """Open WebUI lists them by when they were updated."""
    return {row["id"]: {k: v for k, v in row.items() if k != "updated_at"} for row in rows}


def test_installing_again_changes_nothing_and_only_advises(world):
    tasks = world.admin.get("/api/v1/tasks/config")
    world.admin.post("/api/v1/tasks/config/update", tasks | {"ENABLE_TAGS_GENERATION": True})
    try:
        config, *before = everything(world.admin)
        output = world.oogway.run("install", "--webui", world.admin.url.removeprefix("http://"))
        config_after, *after = everything(world.admin)
    finally:
        world.admin.post("/api/v1/tasks/config/update", tasks)
    assert "Advice: Open WebUI's tags generation" in output
    assert config_after == config
    assert list(map(settled, after)) == list(map(settled, before))


def test_install_asks_for_an_admin_and_works_while_the_service_is_stopped(world, account):
    asking = Oogway(world.oogway.home, ollama_url=world.ollama.url)
    install = ("install", "--webui", world.admin.url)
    assert "OOGWAY_WEBUI_KEY" in asking.run(*install, expect=1)
    for key in ("sk-wrong", account["token"]):
        assert "Sign in with an admin's email" in asking.run(*install, stdin=f"{key}\n", expect=1)
    world.service.stop()
    assert "Now run `oogway serve`" in asking.run(
        *install, stdin=f"admin@example.org\n{PASSWORD}\n"
    )


def test_doctor_finds_a_broken_plugin_and_install_mends_it(world):
    install = ("install", "--webui", world.admin.url)
    assert "PROBLEM" not in world.oogway.run("doctor")
    nowhere = f"http://127.0.0.1:{free_port()}"
    assert "Docker" in world.oogway.run(*install, "--service-url", nowhere, expect=1)
    assert f"does not answer at {nowhere}" in world.oogway.run("doctor", expect=1)
    world.admin.post(f"/api/v1/functions/id/{plugin.LISTENER}/toggle")
    assert f"outdated: {plugin.LISTENER}" in world.oogway.run("doctor", expect=1)
    world.oogway.run(*install)
    assert "PROBLEM" not in world.oogway.run("doctor")


def test_the_status_line_says_which_side_is_older_and_memory_goes_on(world, tab):
    route = f"/api/v1/functions/id/{plugin.FILTER}"
    form = world.admin.get(route)

    def pretend(protocol):
        source = form["content"].replace(f"PROTOCOL = {PROTOCOL}", f"PROTOCOL = {protocol}")
        world.admin.post(f"{route}/update", form | {"content": source})

    try:
        pretend(PROTOCOL - 1)
        tab.new_chat(FILTERED)
        expect(tab.say("My canoe is green.")).to_contain_text("The plugin is older")
        pretend(PROTOCOL + 1)
        tab.new_chat(FILTERED)
        expect(tab.say("Is my canoe green?")).to_contain_text("service is older than the plugin")
        expect(tab.answer).to_contain_text("I recall: My canoe is green.")
    finally:
        pretend(PROTOCOL)


def test_uninstall_saves_what_waits_leaves_no_trace_and_install_brings_it_back(world, tab):
    admin, defaults = world.admin, "/api/v1/configs/models"
    world.add_model("mixed", CHAT, filterIds=["another", plugin.FILTER], toolIds=[plugin.TOOLS])
    before = admin.get(defaults), admin.get(f"/api/v1/models/model?id={FILTERED}")
    admin.post(defaults, before[0] | {"DEFAULT_MODELS": f"oogway,{CHAT}"})
    world.service.stop()
    tab.new_chat()
    expect(tab.say("My canoe is green.")).to_contain_text("will be saved later")
    try:
        assert "Not saved yet" not in world.oogway.run("uninstall")
        assert world.tables.texts(tab.chat_id) == ["My canoe is green.", "Noted."]
        _, models, functions, tools = everything(admin)
        assert [row for row in [*functions, *tools] if "oogway" in row["id"]] == []
        assert "oogway" not in str([(row["id"], row["meta"]) for row in models])
        assert admin.get("/api/v1/models/model?id=mixed")["meta"]["filterIds"] == ["another"]
        assert admin.get(f"/api/v1/models/model?id={FILTERED}")["params"] == before[1]["params"]
        assert admin.get(defaults)["DEFAULT_MODELS"] == CHAT
        assert plugin.remove(admin) == []
    finally:
        world.serve()
        world.oogway.run("install", "--webui", admin.url)
        admin.post(defaults, before[0])
        admin.post("/api/v1/models/model/update", before[1])
        admin.post("/api/v1/models/model/delete", {"id": "mixed"})
        admin.get("/api/models?refresh=true")
    tab.new_chat()
    expect(tab.say("Is my canoe green?")).to_contain_text("I recall: My canoe is green.")
