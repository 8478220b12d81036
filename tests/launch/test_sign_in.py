"""What a newcomer is told after a slip with their own Open WebUI."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

KEY = "sk-of-an-account-without-chats"


class EmptyWebUI(BaseHTTPRequestHandler):
    """Answers as Open WebUI 0.12.4 does."""

    def log_message(self, *_):
        pass

    def do_GET(self):
        if not self.path.startswith("/api/"):
            status, body = 200, "<!doctype html>"
        elif self.path == "/api/version":
            status, body = 200, json.dumps({"version": "0.12.4"})
        elif self.headers["Authorization"] != f"Bearer {KEY}":
            status, body = 401, json.dumps({"detail": "401 Unauthorized"})
        else:
            status, body = 200, "[]"
        self.send_response(status)
        self.end_headers()
        self.wfile.write(body.encode())


@pytest.fixture
def webui():
    with ThreadingHTTPServer(("127.0.0.1", 0), EmptyWebUI) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.mark.parametrize("command", ["install", "import"])
def test_a_name_in_place_of_an_email_or_a_chats_address_is_explained(oogway, webui, command):
    said = oogway.run(command, "--webui", webui, stdin="Sam\n", expect=1)
    assert "401 Unauthorized. Sign in with" in said
    assert "its first page" in oogway.run(command, "--webui", f"{webui}/c/123", expect=1)


def test_an_account_without_chats_gets_no_advice_on_files(api, oogway, webui):
    oogway.set(webui_key=KEY)
    assert "your own Open WebUI" in oogway.run("import", "--webui", webui, expect=1)
    api.say("Hello.")
    assert "sign in with the one" in oogway.run("import", "--webui", webui, expect=1)
