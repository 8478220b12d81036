"""The search of statements, which finds what bears on a message that does not ask for it.

It runs apart from the search of passages, so that a taste does not compete with all the chatter.
It goes by subject and not by manner, and so also shows which of those passages are padding.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from oogway.domain.items import Item, Scored
from oogway.language import usage
from oogway.language.acts import only_asks
from oogway.language.labels import ASKING, TELLING, Label, Reading
from oogway.language.query import Query
from oogway.language.similarity import subject
from oogway.language.statements import Statement
from oogway.recall.query_vectors import QueryVectors
from oogway.store import statements
from oogway.store.database import Database
from oogway.store.search import Within
from oogway.store.statements import StoredStatement

# So many statements of a message are searched for, from its end, and so many are found for each.
MOST_SUBJECTS, _LOOKED_AT = 4, 40
# The mean of a few statements is their subject, and not yet his manner. At so many it counts half.
_HALF_KNOWN = 30
# Taken off the nearness of a statement that surely does not last.
_FOR_PASSING = 0.15
# Added for a rare word that only this statement shares with the message.
_FOR_A_WORD, _MOST_WORDS = 0.15, 1.5
# The score that a statement needs and how many are given: for advice, for a remark of his, and for
# a question about his life, which the search of passages answers first.
_FOR_ADVICE, _FOR_A_REMARK, _FOR_A_QUESTION = (0.09, 5), (0.17, 3), (0.18, 2)
_IF_IMPERSONAL, _BY_CHANCE, _NOISE = 0.4, 0.8, 20
_MOST_BEHIND, _MOST_IN_ALL = 0.25, 7
_IMPERSONAL: tuple[Label, ...] = ("general", "chatter", "unreal", "profile", "resume")
# A passage is on the subject if one of its statements is this near, or it has half of the words.
_ON_THE_SUBJECT, _NOT_OFF_IT, _HALF = 0.25, 0.08, 0.5
# For a question about his life, so many of the best passages stay whatever their subject.
_TRUSTED = 2
_MOST_AS_BACKGROUND = 4


@dataclass(frozen=True)
class _Probe:
    """A subject to search by, with the mean of the owner's own taken off both sides."""

    reader_id: str
    vector: list[float]
    offset: float


class StatementSearch:
    """The searches of statements for one message."""

    def __init__(self, database: Database, vectors: QueryVectors) -> None:
        self._database, self._vectors = database, vectors
        self._probes: dict[str, _Probe | None] = {}
        self._manner: list[float] = []

    def unasked(
        self,
        queries: Sequence[Query],
        within: Within,
        in_chat: Callable[[str], bool],
        portrait: Sequence[Item],
    ) -> list[Scored]:
        """The statements that bear on the message, though it may not name them."""
        found, looks_back = [], any(query.stance == "recollecting" for query in queries)
        for query in queries:
            # This search knows neither speakers nor times.
            if query.speakers or (query.when.window and looks_back):
                continue
            for said in query.statements[-MOST_SUBJECTS:]:
                wants = _wants(said.reading)
                if max(wants.values()) > said.reading.chance(*_IMPERSONAL):
                    bar, most = max(wants, key=wants.__getitem__)
                    bar += _IF_IMPERSONAL * said.reading.chance(*_IMPERSONAL)
                    # A small model answers a question far better from a note just before it.
                    hidden = () if said.label == "recollect" else portrait
                    fitting = _fitting(self._near(query, said, within), bar, hidden)
                    found += [s for s in fitting if not in_chat(s.item.text)][:most]
        return _best_of(found)[:_MOST_IN_ALL]

    def without_padding(
        self, query: Query, owner: str, chosen: list[Scored], *, is_asked_for: bool
    ) -> list[Scored]:
        """Drop the passages that are like the message only in manner, as all dictation is."""
        if query.names_only_a_time or query.wants_what_was_answered or not chosen:
            return chosen
        probes = self._probes_for(owner, query, query.statements[-MOST_SUBJECTS:], whole=True)
        items, nearness = [scored.item for scored in chosen], dict[int, float]()
        with self._database.reading() as connection:
            for probe in probes:
                of = statements.nearness_of(connection, owner, items, probe.reader_id, probe.vector)
                for place, near in of.items():
                    nearness[place] = max(nearness.get(place, -1), near - probe.offset)

        def stays(place: int, scored: Scored) -> bool:
            by_words = (scored.features[n] for n in ("coverage", "exact", "fit_of_its_question"))
            if max(by_words) >= _HALF:
                return True
            if place not in nearness:
                return is_asked_for or not (probes and scored.item.role == "assistant")
            if is_asked_for:
                return place < _TRUSTED or nearness[place] >= _NOT_OFF_IT
            return nearness[place] >= _ON_THE_SUBJECT

        kept = [scored for place, scored in enumerate(chosen) if stays(place, scored)]
        return kept if is_asked_for else kept[:_MOST_AS_BACKGROUND]

    def _near(self, query: Query, said: Statement, within: Within) -> list[Scored]:
        probes = self._probes_for(within.owner, query, [said], whole=said.label in ASKING)
        with self._database.reading() as connection:
            found = [
                (one, one.nearness - probe.offset)
                for probe in probes
                for one in statements.nearest(
                    connection, within, probe.reader_id, probe.vector, _LOOKED_AT
                )
            ]
        found = [pair for pair in found if _adds_to(query, pair[0])]
        asked = subject(said.said.text)
        shared = {s.id: asked & subject(" ".join([s.item.text, *(s.cues or ())])) for s, _ in found}
        holders = Counter(term for terms in shared.values() for term in terms)
        scored = []
        for one, near in found:
            words = sum(usage.weight_of([t]) / holders[t] ** 0.5 for t in shared[one.id])
            score = near + _FOR_A_WORD * min(words, _MOST_WORDS) - _FOR_PASSING * (1 - one.lasting)
            features = {"nearness": round(near, 4), "lasting": round(one.lasting, 4)}
            features["is_a_limit"] = float(one.label == "constraint")
            scored.append(Scored(one.item, score, features))
        return _best_of(scored)

    def _probes_for(
        self, owner: str, query: Query, said: Sequence[Statement], *, whole: bool
    ) -> list[_Probe]:
        """A request may name its subject only in the sentence, or the message, before it."""
        texts = [] if query.background else [one.core.text for one in said]
        texts += [query.to_embed] if query.background or whole else []
        for text in set(texts) - self._probes.keys():
            self._probes[text] = self._probe(owner, text)
        return [probe for text in dict.fromkeys(texts) if (probe := self._probes[text])]

    def _probe(self, owner: str, text: str) -> _Probe | None:
        if not (read := self._vectors.subject(text)):
            return None
        reader_id, values = read
        if not self._manner:
            with self._database.reading() as connection:
                mean, count = statements.mean_subject(connection, owner, reader_id)
            if mean is None:
                return None
            self._manner = (mean.to_numpy() * count / (count + _HALF_KNOWN)).tolist()
        vector = np.subtract(values, self._manner)
        return _Probe(reader_id, vector.tolist(), float((vector * self._manner).sum()))


def beside_memories(found: list[Scored], others: Iterable[Item]) -> list[Scored]:
    """Leave out a statement that only says what a memory does, so that the two take one place."""
    held = [i for i in [*others, *(s.item for s in found)] if i.type == "memory"]

    def is_spare(item: Item) -> bool:
        said = subject(item.text)
        alike = (subject(memory.text) for memory in held if memory.chat_id == item.chat_id)
        return item.type == "turn" and any(of <= said and len(said - of) <= 1 for of in alike)

    return [scored for scored in found if not is_spare(scored.item)]


def _adds_to(query: Query, found: StoredStatement) -> bool:
    """An earlier question that was taken for a remark does not, nor the same remark made before."""
    text = found.item.text
    is_a_repeat = subject(text) <= subject(query.whole)
    return found.lasting >= _HALF or not (is_a_repeat or only_asks(text))


def _fitting(near: list[Scored], bar: float, hidden: Sequence[Item]) -> list[Scored]:
    # The more statements there are, the nearer the best of them are by chance.
    bar += sum(_BY_CHANCE * max(s.score, 0) for s in near[_NOISE : _NOISE + 1])
    near = [s for s in near if s.score >= bar]
    # A small model overlooks a limit in the portrait, so the one that fits best is repeated.
    lasting = [s for s in near if s.features["lasting"] >= _HALF]
    limits = [s for s in lasting[:1] if s.features["is_a_limit"]]
    # If what fits best is in the prompt already, the rest is no better for that.
    close = (s for s in near if s.score >= near[0].score - _MOST_BEHIND and s not in limits)
    return [*limits, *(s for s in close if not any(map(s.item.overlaps, hidden)))]


def _wants(reading: Reading) -> dict[tuple[float, int], float]:
    return {
        _FOR_ADVICE: reading.chance("advice"),
        _FOR_A_REMARK: reading.chance(*TELLING, "private"),
        _FOR_A_QUESTION: reading.chance("recollect"),
    }


def _best_of(found: Iterable[Scored]) -> list[Scored]:
    """Each statement once, the best first."""
    best = {s.item.key: s for s in sorted(found, key=lambda s: s.score)}
    return sorted(best.values(), key=lambda s: -s.score)
