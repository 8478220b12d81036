"""A scripted model for curiosity, and passes made inside the test's own process."""

import json

from oogway.growth.curiosity import passes
from oogway.inference.embedder import Embedder
from oogway.inference.ollama import Ollama
from oogway.store.database import Database
from tests.support.standin import CHAT, EMBEDDER

LEAVES = "My tomato leaves turn yellow whenever I water them from the barrel."
SALT = "The barrel once held road salt."
IDEA = "Salt from the barrel may be turning your tomato leaves yellow."


class CuriosityModel:
    """Sees no link and no state, until a test says otherwise."""

    def __init__(self, ollama):
        self.asked = []
        # With this it links whichever two notes share a word, as a small model does.
        self.says_yes = False
        self._links, self._current = [], []
        ollama.distiller.others.append(self._answer)

    def links(self, one, other, idea, **more):
        self._links.append((one, other, {"idea": idea} | more))

    def finds_current(self, *texts):
        self._current += texts

    def _answer(self, request):
        fields = request["format"]["properties"]
        if not {"idea", "current"} & fields.keys():
            return None
        numbers = {
            text: int(n) for n, text in json.loads(request["messages"][-1]["content"]).items()
        }
        self.asked.append(list(numbers))
        if "current" in fields:
            return {"current": [numbers[text] for text in self._current if text in numbers]}
        for one, other, answer in self._links:
            if one in numbers and other in numbers:
                return {"notes": [numbers[one], numbers[other]]} | answer
        if self.says_yes:
            return {"notes": [1, 2], "idea": f"Maybe {' because '.join(list(numbers)[:2])}"}
        return {"notes": []}


class CuriosityPasses:
    def __init__(self, database_url, ollama):
        self.model = CuriosityModel(ollama)
        self.database, self.ollama = Database(database_url), Ollama(ollama.url)
        self.parts = (self.database, self.ollama, Embedder(self.ollama, EMBEDDER), (None, CHAT))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with self.database, self.ollama:
            pass

    def run(self, owner="ada", cancelled=bool):
        return passes.run(*self.parts, owner, cancelled)

    def proposed(self, owner="ada"):
        return [proposal.text for proposal in self.run(owner).proposals]

    def read(self):
        return {note.text for note in self.run().shortlist.material.notes}
