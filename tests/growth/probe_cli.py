"""A small past with frozen probes on it, for the tests of probes and of the report."""

from datetime import UTC, datetime

from oogway.domain.archive import Chat, Turn
from oogway.inference.embedder import Embedder
from oogway.inference.ollama import Ollama
from oogway.writeback.archive import Archive
from oogway.writeback.embedding import EmbeddingWork
from tests.support.cli import Cli
from tests.support.standin import CHAT, EMBEDDER

KILN = "My kiln is called Brunhilde. The neighbours lent me a ladder."
GLAZE = "I chose the celadon glaze for the teapots, because it hides fingerprints."
PROBES = """
[[probe]]
ability = "identity"
question = "What is my kiln called?"
right_answer = "Brunhilde."
evidence = ["kiln is called Brunhilde"]

[[probe]]
ability = "decision"
question = "Which glaze did I choose for the teapots?"
right_answer = "Celadon."
evidence = ["chose the celadon glaze"]

[[probe]]
ability = "ignorance"
question = "What is my uncle's favourite opera?"
right_answer = "It says that it does not know."
"""
OWN_TABLES = ("probe_sets", "probes", "probe_runs", "probe_answers", "probe_scores")


class ProbeCli(Cli):
    def __init__(self, home, database, database_url, ollama):
        super().__init__(home, database_url, ollama.url, chat_model=CHAT, embed_model=EMBEDDER)
        self.database, self._ollama = database, ollama

    def say(self, chat_id, text, owner="ada", at=datetime(2025, 3, 1, tzinfo=UTC)):
        with self.database.transaction() as connection:
            Archive(connection, Chat(owner, chat_id)).add([Turn("1", "user", text, at)])
        with Ollama(self._ollama.url) as client:
            work = EmbeddingWork(self.database, Embedder(client, EMBEDDER))
            while work.step():
                pass

    def file(self, text):
        path = self.home / "probes.toml"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    def freeze(self, text=PROBES):
        self.run("probes", "load", self.file(text), "--yes")
        return self.run("probes", "freeze")

    def answers(self, condition="true"):
        return self.tables.rows(
            f"""SELECT a.*, number FROM probe_answers a JOIN probes p ON p.id = probe_id
                WHERE {condition} ORDER BY at"""
        )
