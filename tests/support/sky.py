"""The observatory's routes as its page reads them, and a small sky of three subjects."""

import base64
import random
import re
from datetime import UTC, datetime, timedelta

import numpy as np

from oogway.domain.edges import Edge, Node
from oogway.observatory import observatory
from oogway.review import edges
from oogway.review.decisions import Decision
from oogway.store.database import Database
from tests.support.api import TOKEN
from tests.support.tools import eventually

# Each subject is talked about in one year. Its first word is in all of its messages.
SUBJECTS = {
    2022: "bees hive queen honey swarm frames pollen comb smoker nectar",
    2023: "boat hull keel sail mast rudder anchor plank varnish mooring",
    2024: "bread dough oven flour crust starter loaf yeast crumb knead",
}
MESSAGES_OF_A_SUBJECT = 24
HIVES, MORE_HIVES = "My bees have two hive frames.", "My bees have nine hive frames."
KEEL, OVEN = "My boat has a plank keel and hull.", "My bread likes a hot oven and flour."
MARKUP = (
    '<img src="/trap" onerror="document.title=1"><script>document.title=1</script>'
    "</blockquote> [zebra](/trap) ![](/trap) &amp; {{7*7}}"
)


class Sky:
    def __init__(self, api, owner="ada"):
        self.api, self.owner = api, owner

    @property
    def link(self):
        credential = observatory.Signer(TOKEN, self.owner).issue(observatory.PassKind.LINK)
        return f"{self.api.url}/observatory#owner={self.owner}&pass={credential}"

    def send(self, route, bearer=TOKEN, **query):
        return self.api.http.get(
            f"/observatory/{route}",
            params={"owner": self.owner} | query,
            headers={"Authorization": f"Bearer {bearer}"},
        )

    def get(self, route, **query):
        response = self.send(route, **query)
        assert response.is_success, response.text
        return response.json()

    def drawn(self):
        def is_done():
            pulse = self.get("pulse")
            assert not pulse["problem"]
            return not pulse["drawing"]

        self.api.embedded()
        eventually(is_done, seconds=300)
        return self

    def places(self):
        """By the number of each star."""
        columns = {
            name: np.frombuffer(base64.b64decode(column["base64"]), "<" + column["type"])
            for name, column in self.get("sky")["columns"].items()
        }
        numbers = np.cumsum(columns["number"]).astype(int).tolist()
        return dict(zip(numbers, columns["place"].reshape(-1, 5).tolist(), strict=True))

    def found(self, query):
        return self.get("search", query=query)["stars"]

    def star(self, query):
        return self.get("star", number=self.found(query)[0])


def link_in(text):
    return re.search(r"http://\S+/observatory#[^\s)]+", text)[0]


def talk(api, year, count=MESSAGES_OF_A_SUBJECT):
    dice, (name, *words) = random.Random(year + count), SUBJECTS[year].split()
    turns = [
        {
            "id": f"{count}-{number}",
            "role": "assistant" if number % 2 else "user",
            "text": " ".join([name, *dice.sample(words, 5)]),
            "at": (datetime(year, 3, 1, tzinfo=UTC) + timedelta(number)).isoformat(),
        }
        for number in range(count)
    ]
    api.post("turns", chat_id=name, turns=turns)


def fill(api, database_url):
    """With a revised memory, an asserted bridge, a proposed one, markup, and one answer."""
    for year in SUBJECTS:
        talk(api, year)
    hives, keel, oven = (
        {"type": "memory", "id": api.remember(t)["id"]} for t in (HIVES, KEEL, OVEN)
    )
    api.post(f"memories/{hives['id']}/revisions", text="My bees have 90 frames.", reason="A slip.")
    api.post("undo")
    api.post(f"memories/{hives['id']}/revisions", text=MORE_HIVES, reason="They swarmed.")
    api.post("edges", source=hives, relation="evokes", target=keel)
    with Database(database_url) as database, database.transaction() as connection:
        guess = Edge(Node(**keel), "entails", Node(**oven), confidence=0.6)
        edges.propose(Decision(connection, "ada", "tool", "model"), guess, "", "small")
    api.remember(MARKUP)
    api.type("Has my boat a plank keel and hull?", chat_id="asking")
    api.answer("Your boat has a keel and a hull [1].", chat_id="asking")
