"""The sky as the memory changes under it."""

import errno
import json

from oogway.launch.processes import free_port
from tests.support.api import Api
from tests.support.sky import KEEL, Sky, link_in, talk
from tests.support.standin import CHAT, EMBEDDER
from tests.support.tools import eventually

SECRET = "quillwort-77"


def everything(sky):
    told = [sky.get(route) for route in ("sky", "regions", "graph", "activity")]
    return json.dumps([told, [sky.get("star", number=number) for number in sky.places()]])


def test_old_stars_stay_put_and_a_hidden_chat_leaves_and_comes_back_to_its_place(sky):
    talk(sky.api, 2022)
    talk(sky.api, 2023)
    first = sky.drawn().places()
    sky.api.command("/private", "boat")
    # Before the map is drawn again.
    assert (len(sky.places()), sky.found("boat")) == (24, [])
    assert "boat" not in everything(sky)

    talk(sky.api, 2022, count=3)
    assert len(sky.drawn().places()) == 27
    sky.api.command("/undo", "boat")
    last = sky.drawn().places()
    assert len(last) == 51 and {number: last[number] for number in first} == first


def test_erasure_purges_the_cache_and_every_view(sky, tmp_path):
    api = sky.api
    talk(api, 2022, count=8)
    api.say(*(f"The gate code is {SECRET}, {word}." for word in ("mind", "yes", "still")))
    memory = api.remember(f"{SECRET} opens the gate.")
    api.type(f"Does {SECRET} open the gate?")
    api.answer("It does [1].")
    sky.drawn()
    assert SECRET in everything(sky)
    (cached,) = (tmp_path / "observatory").iterdir()
    assert SECRET.encode() not in cached.read_bytes()

    number = sky.get("star", memory=memory["id"])["number"]
    api.confirmed("/erase memory opens the gate")
    assert not cached.exists() and sky.send("star", number=number).status_code == 404
    assert number not in sky.drawn().places()

    api.post("erase", text=SECRET, confirm=True)
    assert list((tmp_path / "observatory").iterdir()) == []
    assert sky.found(SECRET) == [] and "quillwort" not in everything(sky.drawn())


def test_documents_and_commands_are_not_stars_and_a_broken_cache_is_drawn_again(
    sky, oogway, tmp_path
):
    (tmp_path / "manual.md").write_text("The keel is bolted to the hull.")
    oogway.set(embed_model=EMBEDDER)
    oogway.run("reference", "add", tmp_path / "manual.md")
    sky.api.command("/help")
    assert sky.api.type("Is the keel bolted to the hull?", reference=True)["sources"]
    (number,) = sky.drawn().places()
    assert sky.found("bolted") == [number] and sky.get("activity")["uses"] == {}

    (cached,) = (tmp_path / "observatory").iterdir()
    cached.unlink()
    cached.write_bytes(b"PK half a file")
    assert list(sky.drawn().places()) == [number]


def test_a_map_that_cannot_be_kept_is_said_so_and_chat_goes_on(sky, tmp_path):
    (tmp_path / "observatory").touch()
    sky.api.remember(KEEL)
    assert sky.api.given("Has my boat a plank keel?") == [KEEL]
    assert "Check the disk" in eventually(lambda: sky.get("pulse")["problem"])
    assert sky.api.given("Has my boat a plank keel?") == [KEEL]


def test_a_large_sky_shows_a_sample_before_any_process_has_run(sky, monkeypatch):
    def refuse(order):
        raise OSError(errno.ENOMEM, "Cannot allocate memory")

    monkeypatch.setattr("oogway.observatory.observatory._STARS_OF_A_PREVIEW", 20)
    monkeypatch.setattr("oogway.observatory.observatory._AFTER_FAILURE_SECONDS", 0)
    talk(sky.api, 2022, count=60)
    sky.api.embedded()
    with monkeypatch.context() as patch:
        patch.setattr("oogway.observatory.computation.start", refuse)
        assert "Cannot allocate memory" in eventually(lambda: sky.get("pulse")["problem"])
        assert sky.get("sky")["sketch"] and 0 < len(sky.places()) < 60

    eventually(lambda: not sky.get("pulse")["drawing"], seconds=300)
    assert not sky.get("sky")["sketch"] and len(sky.places()) == 60


def test_the_command_opens_a_sky_of_its_own_or_that_of_the_running_service(oogway, api):
    api.remember(KEEL)
    alone = oogway.start("observatory", "--no-browser")
    try:
        eventually(lambda: "Ctrl-C" in alone.output)
        sky = Sky(Api(link_in(alone.output).partition("/observatory")[0]))
        assert sky.star("keel")["text"] == KEEL
        assert sky.api.send("memories", text="No.").status_code == 404
    finally:
        alone.stop()
    oogway.set(chat_model=CHAT, public_url="https://home.example/oogway")
    with oogway.running("serve", "--port", free_port()):
        assert "https://home.example/oogway/observatory#owner=ada&pass=" in oogway.run(
            "observatory"
        )


def test_the_demo_lives_its_history_apart_from_the_owners(oogway, tables):
    tables.rows("DROP SCHEMA oogway CASCADE")
    oogway.set(embed_model=EMBEDDER)
    demo = oogway.start("demo", "--no-browser")
    try:
        eventually(lambda: "Ctrl-C" in demo.output or demo.process.poll(), seconds=600)
        address, _, fragment = link_in(demo.output).partition("/observatory#")
        sky = Sky(Api(address), "noor")
        assert "owner=noor" in fragment and len(sky.star("hives")["versions"]) > 1
        assert sky.get("activity")["answers"]
    finally:
        demo.stop()
    assert tables.column("SELECT count(*) FROM pg_tables WHERE schemaname = 'oogway'") == [0]
