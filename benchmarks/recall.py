"""How much of the evidence for a question /v1/search finds, beside three baselines."""

import math
from collections import Counter, defaultdict
from statistics import fmean

import conversations
import harness
from baselines import Baselines
from conversations import Conversation, Question
from oogway.language.text import counted

_RANKERS = ("Oogway", "BM25", "vectors", "fusion")


def scores(found: list[str], question: Question) -> tuple[float, float, float]:
    """Recall at 5 and at 10, and nDCG at 10."""
    hits, wanted = [id in question.evidence for id in found[:10]], len(question.evidence)
    gain = sum(hit / math.log2(place + 2) for place, hit in enumerate(hits))
    ideal = sum(1 / math.log2(place + 2) for place in range(min(wanted, 10)))
    return sum(hits[:5]) / wanted, sum(hits) / wanted, gain / ideal


class Tally:
    def __init__(self) -> None:
        # By data set and category, then by ranker.
        self._scores: dict[tuple[str, str], dict[str, list[tuple[float, ...]]]] = {}
        self._from_the_assistant: Counter[str] = Counter()

    def add(self, talk: Conversation, question: Question, found: dict[str, list[str]]) -> None:
        answers = question.evidence & {t["id"] for t in talk.turns if t["role"] == "assistant"}
        self._from_the_assistant["all"] += len(answers)
        for ranker, ids in found.items():
            self._from_the_assistant[ranker] += len(answers.intersection(ids))
            for category in ("", question.category):
                row = self._scores.setdefault((talk.data_set, category), defaultdict(list))
                row[ranker].append(scores(ids, question))

    def show(self, title: str) -> None:
        print(f"\n{title}: recall@5, recall@10 and nDCG@10, in percent")
        print(f"{'':27}{'n':>5}", *(f"{ranker:>17}" for ranker in _RANKERS))
        for (data_set, category), row in sorted(self._scores.items()):
            means = ([100 * fmean(one) for one in zip(*row[r], strict=True)] for r in _RANKERS)
            cells = (" ".join(f"{mean:5.1f}" for mean in cell) for cell in means)
            label = f"  {category}" if category else data_set
            print(f"{label:27}{len(row['Oogway']):5}", *cells, sep=" | ")
        counts = self._from_the_assistant
        found = ", ".join(f"{ranker} {counts[ranker]}" for ranker in _RANKERS)
        print(f"Of {counts['all']} evidence turns by the assistant, in the first ten: {found}")


def ask(
    client: harness.Client, owner: str, talk: Conversation, peers: Baselines, tally: Tally
) -> None:
    for question in talk.questions:
        body = client.post("search", owner, query=question.text, now=talk.now.isoformat())
        ours = {"Oogway": [item["id"] for item in body["items"]]}
        tally.add(talk, question, ours | peers.rankings(question.text, 10))


def main() -> None:
    given, tally = conversations.arguments(__doc__).parse_args(), Tally()
    talks = conversations.read(given.data)
    with harness.service(given.home) as (client, runtime):
        stores = defaultdict(list)
        for owner, talk in zip(
            conversations.load(client, talks, buried=given.buried), talks, strict=True
        ):
            stores[owner].append(talk)
        for owner, held in stores.items():
            peers = Baselines([turn for talk in held for turn in talk.turns], runtime.embedder)
            for talk in held:
                ask(client, owner, talk, peers, tally)
    turns = sum(len(talk.turns) for talk in talks)
    tally.show(f"{turns:,} turns in {counted(len(stores), 'store')}")


if __name__ == "__main__":
    main()
