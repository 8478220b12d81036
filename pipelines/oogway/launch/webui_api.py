"""A client for Open WebUI's own API."""

from typing import Any

import httpx

from oogway.domain.errors import SetupError, UnauthenticatedError


class WebUI:
    def __init__(self, url: str, key: str = "") -> None:
        self.url = url
        self.key = key

    def get(self, path: str) -> Any:
        return self._call("GET", path, None)

    def post(self, path: str, body: object = None) -> Any:
        return self._call("POST", path, body)

    def sign_in(self, email: str, password: str) -> None:
        try:
            session = self.post("/api/v1/auths/signin", {"email": email, "password": password})
        except SetupError as error:
            raise UnauthenticatedError(f"Could not sign in as {email}. {error}") from error
        self.key = session.get("token") or ""

    def admin(self) -> dict[str, Any]:
        """The account behind the key, which must be an admin's."""
        account: dict[str, Any] = self.get("/api/v1/auths/")
        if account.get("role") != "admin":
            raise UnauthenticatedError(
                f"{account.get('email')} is no admin of this Open WebUI. Use an admin's account."
            )
        return account

    def _call(self, method: str, path: str, body: object) -> Any:
        headers = {"Authorization": f"Bearer {self.key}"} if self.key else {}
        try:
            response = httpx.request(
                method, self.url + path, json=body, headers=headers, timeout=120, trust_env=False
            )
            answer = response.json()
        except (httpx.HTTPError, httpx.InvalidURL, ValueError) as error:
            raise SetupError(
                f"No Open WebUI answers at {self.url}. Start it, or give the address that you "
                "open in the browser."
            ) from error
        if response.is_success:
            return answer
        reason = answer.get("detail") if isinstance(answer, dict) else response.status_code
        if response.status_code in (401, 403):
            raise UnauthenticatedError(
                f"Open WebUI refused the key: {reason} Set OOGWAY_WEBUI_KEY to an admin's API key "
                "(Settings > Account), or unset it to be asked for a password."
            )
        raise SetupError(f"Open WebUI refused {path}: {reason}")
