"""How soon a large sky is seen, how much is sent for it, and what drawing it costs a chat.

It runs `oogway serve` on the invented archive of speed.py, and opens the page in Chromium.
"""

import argparse
import random
import shutil
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import psutil
from playwright.sync_api import Browser, sync_playwright

import speed
import synthetic
from harness import Client, home_or_scratch, settings_for
from oogway.launch import stack
from oogway.launch.settings import Settings
from oogway.observatory.chart import ChartCache
from speed import OWNER

_OPENINGS, _QUIET_TURNS = 5, 300
# Between one turn and the next. Without it, the chat would leave the drawing no time.
_PAUSE_SECONDS = 0.2
_PULSE_SECONDS = 2
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
# The canvas is marked when stars have been painted. Reading a pixel waits until they really are.
_FIRST_PICTURE = """window.firstPicture = new Promise((done) => {
    new MutationObserver(([{ target }], observer) => {
        observer.disconnect();
        const gl = target.getContext("webgl2");
        gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
        done(performance.now() / 1000);
    }).observe(document, { subtree: true, attributeFilter: ["aria-busy"] });
})"""
_TRANSFERRED = "performance.getEntries().reduce((sum, one) => sum + (one.transferSize ?? 0), 0)"


@dataclass(frozen=True)
class Opening:
    seconds: float
    megabytes: float
    with_layers: float
    count: str


class Watcher:
    def __init__(self, client: Client, browser: Browser, owner: str = OWNER) -> None:
        self.client, self.browser, self.owner = client, browser, owner

    def get(self, route: str, **query: Any) -> Any:
        response = self.client.http.get(
            f"/observatory/{route}", params={"owner": self.owner} | query
        )
        return response.raise_for_status().json()

    def is_drawing(self) -> bool:
        pulse = self.get("pulse")
        if pulse["problem"]:
            raise SystemExit(pulse["problem"])
        return bool(pulse["drawing"])

    def wait(self) -> float:
        started = time.perf_counter()
        while self.is_drawing():
            time.sleep(0.5)
        return time.perf_counter() - started

    def open(self, *, layers: bool = False) -> Opening:
        """In a browser that has nothing cached."""
        signed = self.client.http.get("/v1/sign-in", params={"owner": self.owner}).json()
        fragment = signed["link"].partition("#")[2]
        with self.browser.new_context(viewport={"width": 1440, "height": 900}) as context:
            page = context.new_page()
            page.add_init_script(_FIRST_PICTURE)
            page.goto(f"{self.client.http.base_url.join('/observatory')}#{fragment}")
            seconds = page.evaluate("window.firstPicture")
            page.wait_for_load_state("networkidle")
            count, plain = page.inner_text("#count"), page.evaluate(_TRANSFERRED)
            for layer in ("graph", "vector", "activity") if layers else ():
                page.check(f"[data-set={layer}]")
                page.wait_for_selector(f"#{layer}-key > *", timeout=120_000)
            return Opening(seconds, plain / 1e6, page.evaluate(_TRANSFERRED) / 1e6, count)


def chat(client: Client, chats: int, goes_on: Callable[[int], bool]) -> list[float]:
    times: list[float] = []
    dice = random.Random(0)
    while goes_on(len(times)):
        (question,) = speed.messages(dice, chats)["a question"]
        started = time.perf_counter()
        made = client.context(OWNER, question)
        times.append((time.perf_counter() - started) * 1000 - made["timings"]["embed_ms"])
        time.sleep(_PAUSE_SECONDS)
    return times


def while_drawn(watcher: Watcher, service: psutil.Process, chats: int) -> list[float]:
    """It asks for the pulse as an open page does."""
    started, most = time.perf_counter(), 0

    def goes_on(turns: int) -> bool:
        nonlocal most
        try:
            most = max([most, *(child.memory_info().rss for child in service.children())])
        except psutil.NoSuchProcess:
            return True
        return bool(turns % round(_PULSE_SECONDS / _PAUSE_SECONDS)) or watcher.is_drawing()

    times = chat(watcher.client, chats, goes_on)
    print(f"the full map: {time.perf_counter() - started:.0f} s, {most / 1e6:.0f} MB")
    return times


def tell(what: str, openings: list[Opening], bare: float) -> None:
    seconds = [opening.seconds for opening in openings]
    print(
        f"first picture, {what}: median {np.median(seconds):.2f} s, slowest {max(seconds):.2f} s, "
        f"{np.median(seconds) / bare:.1f} times that of one star; "
        f"{max(opening.megabytes for opening in openings):.2f} MB; {openings[0].count}",
        flush=True,
    )


def never_drawn(own: Settings, url: str, browser: Browser) -> Opening:
    """Of a service that has only just started."""
    ChartCache(own.home).clear(OWNER)
    with speed.serving(own, url) as (client, _):
        return Watcher(client, browser).open()


def measure(watcher: Watcher, service: psutil.Process, chats: int, first: list[Opening]) -> None:
    client, lone = watcher.client, Watcher(watcher.client, watcher.browser, "one star")
    client.archive(lone.owner, "0", synthetic.chat(0)[:1])
    client.wait_for_vectors()
    lone.wait()
    bare = float(np.median([lone.open().seconds for _ in range(_OPENINGS)]))
    print(f"first picture, of one star: median {bare:.2f} s")

    chat(client, chats, lambda turns: turns < _QUIET_TURNS // 5)
    quiet = chat(client, chats, lambda turns: turns < _QUIET_TURNS)
    tell("never drawn before", first, bare)
    busy = while_drawn(watcher, service, chats)
    quiet += chat(client, chats, lambda turns: turns < _QUIET_TURNS)
    for share in (50, 95):
        during, otherwise = np.percentile(busy, share), np.percentile(quiet, share)
        print(
            f"/v1/context p{share}: {during:.1f} ms while drawing ({len(busy)} turns), "
            f"{otherwise:.1f} ms before and after, ratio {during / otherwise:.2f}"
        )

    tell("drawn", [watcher.open() for _ in range(_OPENINGS)], bare)
    print(f"with all three layers: {watcher.open(layers=True).with_layers:.2f} MB")
    print("fidelity:", watcher.get("sky")["fidelity"])
    started = time.perf_counter()
    watcher.get("trial", star=watcher.get("regions")["regions"][0]["star"])
    print(f"testing the largest region: {time.perf_counter() - started:.0f} s")
    client.archive(OWNER, "new", [{"id": str(time.time()), "role": "user", "text": "A new star."}])
    client.wait_for_vectors()
    print(f"placing a new star: {watcher.wait():.0f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stars", type=int, nargs="?", default=100_000)
    parser.add_argument("--home", type=Path, help="keep the store here, to load it only once")
    parser.add_argument("--browser", default=shutil.which("chromium"), help="Chromium's path")
    given = parser.parse_args()
    chats = given.stars // synthetic.TURNS_OF_A_CHAT
    with home_or_scratch(given.home) as folder, synthetic.ollama() as url:
        for home in (folder, folder / str(given.stars)):
            own = settings_for(home)
        with (
            stack.database(own) as database,
            database.apart() as connection,
            sync_playwright() as playwright,
        ):
            with speed.serving(own, url) as (client, _):
                speed.grow(client, connection, chats)
            browser = playwright.chromium.launch(executable_path=given.browser, args=_QUIET)
            first = [never_drawn(own, url, browser) for _ in range(_OPENINGS)]
            ChartCache(own.home).clear(OWNER)
            with speed.serving(own, url) as (client, service):
                measure(Watcher(client, browser), service, chats, first)


if __name__ == "__main__":
    main()
