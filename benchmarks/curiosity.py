"""How many planted connections and contradictions curiosity finds, against chance.

Runs on the Ollama, the embedder and the chat model in your settings, in a store of its own.
"""

import argparse
import random
import time
import tomllib
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from math import comb
from pathlib import Path

from harness import Client, service
from oogway.chat.runtime import Runtime
from oogway.growth.curiosity import passes, shortlist
from oogway.launch import models, settings
from oogway.review import proposals

PARTS = ("tuning", "held_out")
_DAYS = 365

Pair = frozenset[str]


@dataclass(frozen=True)
class History:
    planted: dict[str, list[list[str]]]
    filler: list[str]

    @property
    def texts(self) -> list[str]:
        return [t for pairs in self.planted.values() for pair in pairs for t in pair] + self.filler


def load(part: str) -> History:
    file = Path(__file__).with_name(f"curiosity_{part}.toml")
    cases = tomllib.loads(file.read_text(encoding="utf-8"))
    return History(
        {kind: cases[kind] for kind in ("connections", "contradictions")}, cases["filler"]
    )


def archive(client: Client, owner: str, texts: list[str]) -> None:
    """Each in a chat of its own, on a day drawn by chance, so that time gives nothing away."""
    dice, start = random.Random(0), datetime(2024, 1, 1, tzinfo=UTC)
    for number, text in enumerate(texts):
        at = start + timedelta(days=dice.uniform(0, _DAYS))
        turn = {"id": "1", "role": "user", "text": text, "at": at.isoformat()}
        client.archive(owner, str(number), [turn])
    client.wait_for_vectors()


def compare(what: str, found: set[Pair], history: History) -> None:
    """Chance is as many pairs, drawn at random from all."""
    share = len(found) / comb(len(history.texts), 2)
    print(f"{what}: {len(found)} pairs")
    for kind, pairs in history.planted.items():
        hits = sum(frozenset(pair) in found for pair in pairs)
        print(f"  {kind}: {hits} of {len(pairs)}; by chance {share * len(pairs):.2f}")


def nights(runtime: Runtime, model: str, owner: str, most: int) -> tuple[set[Pair], set[Pair]]:
    """Until a pass has nothing left to examine. Gives the candidates and the proposals."""
    drawn, proposed = set[Pair](), set[Pair]()
    parts = (runtime.database, runtime.ollama, runtime.embedder)
    for night in range(1, most + 1):
        began = time.monotonic()
        report = passes.run(*parts, (model, model), owner, bool)
        drawn |= {frozenset(note.text for note in one.notes) for one in report.shortlist.pairs}
        print(f"pass {night}: examined {report.examined} in {time.monotonic() - began:.0f} s")
        for proposal in report.proposals:
            with runtime.database.transaction() as connection:
                cited = [
                    source.text for source in proposals.sources_of(connection, owner, proposal)
                ]
            proposed.add(frozenset(cited))
            print(f"  {proposal.text}\n    from {cited}", flush=True)
        if not report.examined:
            break
    return drawn, proposed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--part", choices=PARTS, default="held_out")
    parser.add_argument("--passes", type=int, default=5, help="at most; 0 asks no chat model")
    given = parser.parse_args()
    history, own = load(given.part), settings.load()
    if own.distil_model not in (None, "none"):
        own = own.model_copy(update={"chat_model": own.distil_model})
    with service() as (client, runtime):
        archive(client, "planted", history.texts)
        archive(client, "nothing", history.filler)
        first = shortlist.make(runtime.database, runtime.embedder, "planted", 0, bool).pairs
        for what, some in (("first candidates", first), ("firm", [c for c in first if c.is_firm])):
            compare(what, {frozenset(note.text for note in c.notes) for c in some}, history)
        if given.passes:
            model = models.provide(own, runtime.ollama, "chat")
            print(f"{model} on Ollama {runtime.ollama.version()}, {given.part}")
            drawn, proposed = nights(runtime, model, "planted", given.passes)
            compare("all candidates", drawn, history)
            compare("proposals", proposed, history)
            _, proposed = nights(runtime, model, "nothing", given.passes)
            print(f"proposals from the filler alone: {len(proposed)}")


if __name__ == "__main__":
    main()
