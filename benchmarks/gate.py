"""How often recall speaks when it should, and is silent when it should.

Starts a service of its own on an empty store, with the Ollama and the embedder in your settings.
"""

import tempfile
import time
import tomllib
from pathlib import Path
from typing import Any

import httpx

from oogway.launch import files, models, settings, stack
from oogway.launch.processes import LOOPBACK, free_port


def measure(http: httpx.Client, cases: dict[str, Any]) -> None:
    def post(route: str, **body: object) -> Any:
        return http.post(f"/v1/{route}", json={"owner": "o"} | body).raise_for_status().json()

    def given(question: str) -> list[str]:
        context = post("context", chat_id="new", messages=[{"role": "user", "content": question}])
        return [source["text"] for source in context["sources"]]

    for number, (said, _) in enumerate(cases["answerable"]):
        post("turns", chat_id=str(number), turns=[{"id": "1", "role": "user", "text": said}])
    while (status := http.get("/v1/status").json())["pending"]["embed"]:
        if status["problems"]:
            raise SystemExit(status["problems"][0])
        time.sleep(0.2)

    answers = [(said, given(question)) for said, question in cases["answerable"]]
    right = sum(said in items for said, items in answers)
    extra = sum(len(items) for _, items in answers) - right
    print(f"answerable: {right} of {len(answers)} got their statement, with {extra} other items")
    for kind in ("generic", "untold"):
        silent = sum(not given(question) for question in cases[kind])
        print(f"{kind}: {silent} of {len(cases[kind])} got nothing")


def main() -> None:
    cases = tomllib.loads(Path(__file__).with_name("gate_cases.toml").read_text(encoding="utf-8"))
    own = settings.load()
    with tempfile.TemporaryDirectory() as home:
        in_use = {f"{use}_model": models.name_in_use(own, use) for use in ("chat", "embed")}
        alone = {"home": Path(home), "database_url": None, "distil_model": "none"}
        apart = own.model_copy(update=alone | in_use)
        files.prepare_folders(apart)
        with stack.service(apart, LOOPBACK, free_port(), fetch=False) as service:
            print(f"embedder: {service.runtime.embedder.model}")
            headers = {"Authorization": f"Bearer {service.token}"}
            measure(httpx.Client(base_url=service.url, headers=headers, timeout=60), cases)


if __name__ == "__main__":
    main()
