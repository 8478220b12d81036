"""How much of the evidence for a question /v1/search finds, beside three baselines."""

import math
from collections import Counter, defaultdict
from statistics import fmean

import conversations
import harness
from baselines import Baselines
from conversations import Conversation, Question

_SHARED_OWNER = "everyone"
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
    parser = conversations.arguments(__doc__)
    parser.add_argument("--buried", action="store_true", help="put all conversations in one store")
    given = parser.parse_args()
    talks, tally = conversations.read(given.data), Tally()
    with harness.service(given.home) as (client, runtime):
        if given.buried:
            for talk in talks:
                talk.archive(client, _SHARED_OWNER)
            client.wait_for_vectors()
            turns = [turn for talk in talks for turn in talk.turns]
            peers = Baselines(turns, runtime.embedder)
            for talk in talks:
                ask(client, _SHARED_OWNER, talk, peers, tally)
            tally.show(f"In one store of {len(turns):,} turns")
        else:
            conversations.load(client, talks)
            for talk in talks:
                ask(client, talk.name, talk, Baselines(talk.turns, runtime.embedder), tally)
            tally.show("In a store for each conversation")


if __name__ == "__main__":
    main()
