"""A client for Open WebUI's own API."""

import json
from typing import IO, Any

import httpx

from oogway.domain.archive import Owner
from oogway.domain.errors import SetupError, UnauthenticatedError


class WebUI:
    """One Open WebUI, and the key with which it is called."""

    def __init__(self, url: str, key: str = "") -> None:
        self.url = url
        self.key = key

    def get(self, path: str) -> Any:
        return self._call("GET", path, None)

    def post(self, path: str, body: object = None) -> Any:
        return self._call("POST", path, body)

    def delete(self, path: str) -> Any:
        return self._call("DELETE", path, None)

    def version(self) -> str:
        """It needs no key, so it also shows early whether the address is right."""
        return str(self.get("/api/version").get("version"))

    def sign_in(self, email: str, password: str) -> Owner:
        try:
            session = self.post("/api/v1/auths/signin", {"email": email, "password": password})
        except SetupError as error:
            raise UnauthenticatedError(f"Could not sign in as {email}. {error}") from error
        if not session.get("token"):
            raise UnauthenticatedError(
                f"{email} needs a second step to sign in. Set OOGWAY_WEBUI_KEY to its API key."
            )
        self.key = session["token"]
        return Owner(session["id"], session["email"], session["name"])

    def require_admin(self) -> None:
        # The route that describes an account would not do: it refuses API keys.
        self.get("/api/v1/functions/list")

    def download(self, path: str, into: IO[bytes]) -> str | None:
        """Save an answer of any size to a file. Returns why Open WebUI refused, if it did."""
        try:
            with httpx.stream("GET", self.url + path, **self._options()) as response:
                if not response.is_success:
                    return _sentence(json.loads(response.read()).get("detail"))
                into.writelines(response.iter_bytes())
        except (httpx.HTTPError, ValueError) as error:
            raise SetupError(
                f"The answer from {self.url} broke off. Check that it runs, and try again."
            ) from error
        return None

    def _options(self) -> dict[str, Any]:
        if not self.key.isascii():
            raise UnauthenticatedError("That is neither an email nor an API key. Try again.")
        headers = {"Authorization": f"Bearer {self.key}"} if self.key else {}
        return {"headers": headers, "timeout": 120, "trust_env": False}

    def _call(self, method: str, path: str, body: object) -> Any:
        try:
            response = httpx.request(method, self.url + path, json=body, **self._options())
            if response.status_code == 404:
                response.raise_for_status()
            answer = response.json()
        except (httpx.HTTPError, httpx.InvalidURL, ValueError) as error:
            raise SetupError(
                f"No Open WebUI answers at {self.url}. Start it, or give the address of its "
                "first page, such as http://localhost:3000."
            ) from error
        if response.is_success:
            return answer
        reason = answer.get("detail") if isinstance(answer, dict) else response.status_code
        if response.status_code in (401, 403):
            raise UnauthenticatedError(
                f"Open WebUI does not take this for an admin: {_sentence(reason)} Sign in with an "
                "admin's email, or set OOGWAY_WEBUI_KEY to an admin's API key (Settings > Account)."
            )
        raise SetupError(f"Open WebUI refused {path}: {reason}")


def _sentence(reason: object) -> str:
    return f"{str(reason).rstrip('.')}."
