"""Which web pages can reach the service: by the headers that a browser sends, and in Chromium."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from fastapi.testclient import TestClient
from playwright.sync_api import expect

from oogway.observatory.observatory import Observatory
from oogway.service.app import observatory_app
from tests.support.api import TOKEN
from tests.support.page import chromium
from tests.support.sky import Sky

BROWSER = {"User-Agent": "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0"}
SAME = {"Sec-Fetch-Site": "same-origin"}
LINK = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
# Chromium looks none of these up: it is told that they are this machine.
NAMES = "--host-resolver-rules=MAP rebound.example 127.0.0.1, MAP shed.lan 127.0.0.1"
FETCH = """([url, options]) => fetch(url, options).then(
    async (response) => [response.status, await response.text()], () => "blocked")"""


def test_only_programs_and_the_services_own_pages_are_answered(tmp_path):
    app = observatory_app(Observatory(None, tmp_path, "http://home.example:8080/oogway", TOKEN))

    def status(host, headers, path="/observatory"):
        return TestClient(app).get(path, headers={"Host": host} | headers).status_code

    for host in ("oogway:8765", "host.docker.internal:8765", "any.example"):
        for program in ({}, {"Sec-Fetch-Mode": "cors"}, {"User-Agent": "Mozilla/5.0 PowerShell/7"}):
            assert status(host, program) == 200
    for host in (
        *("127.0.0.1:8765", "[::1]:8765", "192.168.1.9", "localhost:8765", "shed:8765"),
        *("Shed.local:8765", "shed.fritz.box", "host.docker.internal", "home.example"),
    ):
        for own in ({}, SAME, LINK, {"Origin": f"http://{host}"}):
            assert status(host, BROWSER | own) == 200, (host, own)
        for foreign in (
            *({"Origin": origin} for origin in ("http://localhost:3000", "null", "http://[")),
            *({"Sec-Fetch-Site": site} for site in ("cross-site", "same-site")),
            LINK | {"Sec-Fetch-Dest": "iframe"},
        ):
            assert status(host, BROWSER | foreign) == 403, (host, foreign)
        assert status(host, BROWSER | LINK, "/openapi.json") == 403
    # A proxy may put the service's own address in place of the public one.
    assert status("oogway:8765", BROWSER | {"Origin": "http://home.example:8080"}) == 200
    for host in ("rebound.example:8765", "localhost.rebound.example", "127.0.0.1.rebound.example"):
        for seemingly_own in ({}, SAME, {"Origin": f"http://{host}"}):
            assert status(host, BROWSER | seemingly_own) == 403, host


@pytest.fixture
def elsewhere():
    class Blank(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(b"<a>Look</a><iframe></iframe>")

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Blank) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.mark.xdist_group("sky")
def test_in_chromium_a_foreign_page_gets_nothing_but_its_link_opens(api, tables, elsewhere):
    body = '{"owner": "ada", "text": "I row."}'
    headers = {"Authorization": f"Bearer {TOKEN}", "Content-Type": "application/json"}
    writing = {"method": "POST", "body": body, "headers": headers}
    with chromium(NAMES) as browser:
        page = browser.new_page()
        page.add_init_script("HTMLCanvasElement.prototype.getContext = () => null")
        for name in ("127.0.0.1", "shed.lan"):
            service = api.url.replace("127.0.0.1", name)
            page.goto(elsewhere.replace("127.0.0.1", name))
            for path, options in (
                ("/v1/memories", writing),
                ("/v1/memories", {"method": "POST", "body": body, "mode": "no-cors"}),
                ("/health", {}),
                ("/health", {"mode": "no-cors"}),
            ):
                assert page.evaluate(FETCH, [service + path, options]) == "blocked", path

            # A form needs nobody's leave, and shows what the service said.
            page.set_content(f'<form method="post" action="{service}/v1/memories"><button>')
            page.locator("button").click()
            expect(page.locator("body")).to_contain_text("a web page from another address")

            page.goto(elsewhere.replace("127.0.0.1", name))
            link = Sky(api).link.replace("127.0.0.1", name)
            page.locator("a").evaluate("(a, link) => a.href = link", link)
            with page.expect_response("**/observatory/pulse*") as pulse:
                page.locator("a").click()
            assert pulse.value.status == 200

        # As after rebinding: to the browser, the page and the service are one origin.
        assert page.goto(f"{api.url.replace('127.0.0.1', 'rebound.example')}/health").status == 403
        for path, options in (("/health", {}), ("/v1/memories", writing)):
            status, said = page.evaluate(FETCH, [path, options])
            assert (status, "OOGWAY_PUBLIC_URL" in said) == (403, True)
    assert tables.column("SELECT id FROM memories") == []
