"""A real Open WebUI that already runs, with the plugin put in by `oogway install`."""

import os
import uuid
from contextlib import contextmanager
from dataclasses import dataclass

import pytest

from oogway.launch import folders, plugin, postgres, webui
from oogway.launch.processes import free_port
from oogway.launch.settings import Settings
from oogway.launch.webui_api import WebUI
from tests.support.api import Api
from tests.support.command import CACHE, Oogway, Running
from tests.support.page import Tab, chromium
from tests.support.standin import CHAT, EMBEDDER, StandIn
from tests.support.tools import Tables, scratch_home

PASSWORD = "a-password-for-tests"
FILTERED = "filtered"


@dataclass
class World:
    oogway: Oogway
    admin: WebUI
    ollama: StandIn
    tables: Tables
    port: int
    settings: Settings
    service: Running | None = None

    def serve(self):
        if self.service is None or self.service.process.poll() is not None:
            self.service = self.oogway.start("serve", "--port", self.port).ready()

    def api(self, tab):
        return Api(f"http://127.0.0.1:{self.port}", owner=tab.owner)

    def waiting(self):
        return list((self.settings.home / "open-webui" / "oogway" / "outbox").glob("*"))

    @contextmanager
    def switched_off(self, function_id):
        self.admin.post(f"/api/v1/functions/id/{function_id}/toggle")
        try:
            yield
        finally:
            self.admin.post(f"/api/v1/functions/id/{function_id}/toggle")

    @contextmanager
    def generating(self, *names):
        """Turns some of Open WebUI's background tasks on."""
        tasks = self.admin.get("/api/v1/tasks/config")
        on = {f"ENABLE_{name}_GENERATION": True for name in names}
        self.admin.post("/api/v1/tasks/config/update", tasks | on)
        try:
            yield
        finally:
            self.admin.post("/api/v1/tasks/config/update", tasks)

    def add_model(self, id, base, **meta):
        row = {"id": id, "name": id, "base_model_id": base, "params": {"system": "Be brief."}}
        self.admin.post("/api/v1/models/create", row | {"meta": meta})
        self.admin.get("/api/models?refresh=true")


@pytest.fixture(scope="package")
def chosen_webui():
    """TEST_WEBUI=0.11.4 runs these tests on that Open WebUI, in place of the pinned one."""
    with pytest.MonkeyPatch.context() as patch:
        if version := os.environ.get("TEST_WEBUI"):
            patch.setattr(webui, "requires", lambda _: [f"open-webui=={version}"])
        yield


@pytest.fixture(scope="package")
def running_world(chosen_webui):
    ollama = StandIn()
    with scratch_home() as home:
        settings = Settings(home=home, cache=CACHE, database_url=None)
        folders.prepare_folders(settings)
        with (
            postgres.running(settings) as database_url,
            webui.running(settings, free_port(), ollama.url, EMBEDDER) as url,
        ):
            admin = WebUI(url)
            account = {"name": "Admin", "email": "admin@example.org", "password": PASSWORD}
            admin.key = admin.post("/api/v1/auths/signup", account)["token"]
            key = admin.post("/api/v1/auths/api_key")["api_key"]
            oogway = Oogway(home, ollama_url=ollama.url, chat_model=CHAT, webui_key=key)
            world = World(oogway, admin, ollama, Tables(database_url), free_port(), settings)
            try:
                world.serve()
                oogway.run("install", "--webui", url)
                world.add_model(
                    FILTERED,
                    CHAT,
                    filterIds=[plugin.FILTER, plugin.SWITCH],
                    capabilities={"builtin_tools": False},
                )
                yield world
            finally:
                if world.service:
                    world.service.stop()
                ollama.close()


@pytest.fixture
def world(running_world):
    running_world.ollama.reset()
    running_world.serve()
    return running_world


@pytest.fixture(scope="package")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def account(world):
    """A new user, and so an empty memory, for each test."""
    form = {"name": "Ada", "email": f"{uuid.uuid4().hex}@example.org", "password": PASSWORD}
    return world.admin.post("/api/v1/auths/add", form | {"role": "user"})


@pytest.fixture(scope="package")
def only_tab(running_world, browser):
    return Tab(browser, running_world.admin.url, "admin@example.org", PASSWORD)


@pytest.fixture
def tab(only_tab, account, request):
    only_tab.hand_over(account["token"])
    yield only_tab
    only_tab.shoot(request.node.name)


@pytest.fixture(params=["oogway", FILTERED], ids=["pipe", "filter"])
def model(request):
    return request.param
