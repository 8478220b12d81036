"""Updates: later statements that may change a recalled one, though nobody reviewed either.

It never judges either statement false. But a model is told to trust the later one, so the two must
be on one matter.
"""

from bisect import bisect_right
from dataclasses import dataclass, replace
from itertools import islice

from oogway.domain.items import Item, Scored
from oogway.language import changes
from oogway.language.acts import only_asks
from oogway.language.similarity import alike
from oogway.recall.ranking import Ranked, best_of_each
from oogway.store import candidates, search
from oogway.store.database import Connection
from oogway.store.search import Within

# Updates are looked for among so many of the ranking, and so many later passages for each claim.
_OF_THE_RANKING = 20
_LATER_OF_EACH = 3
_MOST_LOOKED_UP = 10
# A rival answer is at least this share as close to the question as the older one.
_RIVAL_MEANING = 0.65
# What each sign of an update counts for, beside shares of words that run from 0 to 1.
_SIGN = 0.6
# To score this far below the older one costs a sign.
_FAR_BEHIND = 8
_LEAST_RIVALRY = 0.9


@dataclass
class _Known:
    """The passages among which updates are looked for."""

    asked: frozenset[str]
    # Those that can update another, the latest first.
    others: list[Scored]
    # Terms of the chosen items that hardly any other passage has.
    rare: frozenset[str]

    def __post_init__(self) -> None:
        self._moments = [scored.item.moment for scored in reversed(self.others)]
        self._wordings: dict[str, list[Scored]] = {}

    def later_than(self, old: Scored) -> list[Scored]:
        """What the same speaker said in later turns."""
        item, count = old.item, len(self.others) - bisect_right(self._moments, old.item.moment)
        return [
            new
            for new in self.others[:count]
            if new.item.speaker == item.speaker
            and (new.item.id != item.id or new.item.chat_id != item.chat_id)
        ]

    def latest_wording(self, old: Scored) -> list[Scored]:
        if (key := old.item.key) not in self._wordings:
            claims = changes.assertions_in(old.item.text, self.asked)
            later = self.later_than(old) if claims else ()
            found = (new for new in later if changes.revalues(new.item.text, claims))
            self._wordings[key] = list(islice(found, 1))
        return self._wordings[key]


def groups(
    connection: Connection, within: Within, chosen: list[Scored], ranked: Ranked | None = None
) -> list[list[Scored]]:
    """Each item after its updates. Those also stand alone before it, in case only they fit."""
    if not chosen or within.as_of:
        return [[scored] for scored in chosen]
    known = _look_up(connection, within, chosen, ranked)
    found = [_updates_of(scored, known, is_best=scored is chosen[0]) for scored in chosen]
    marked = {
        new.item.key: replace(new, item=replace(new.item, flag="later"))
        for updates in found
        for new in updates
    }
    grouped = []
    for scored, updates in zip(chosen, found, strict=True):
        later = [marked[key] for key in dict.fromkeys(new.item.key for new in updates)]
        itself = marked.get(scored.item.key, scored)
        grouped += [later, [*later, itself]] if later else [[itself]]
    return grouped


def _look_up(
    connection: Connection, within: Within, chosen: list[Scored], ranked: Ranked | None
) -> _Known:
    asked = frozenset(ranked.query.terms if ranked else ())
    claims = [
        (place, scored.item.at, claim)
        for scored in chosen
        for place, claim in enumerate(changes.assertions_in(scored.item.text, asked))
    ]
    claims.sort(key=lambda claim: claim[0])
    wanted = [
        (at, sorted(terms))
        for _, at, claim in claims[:_MOST_LOOKED_UP]
        for terms in claim.searched_by
    ]
    questions = ranked.dropped if ranked else ()
    ids, rare = candidates.later_with(connection, within, wanted, _LATER_OF_EACH, questions)
    found = [Scored(item, score=0) for item in search.items(connection, within.owner, ids)]
    every = [*found, *(ranked.scored[:_OF_THE_RANKING] if ranked else ()), *chosen]
    others = [s for s in {s.item.key: s for s in every}.values() if _can_update(s.item)]
    return _Known(asked, sorted(others, key=lambda s: s.item.moment, reverse=True), rare)


def _updates_of(old: Scored, known: _Known, *, is_best: bool) -> list[Scored]:
    """The updates of one item. More is tried for the best, which a model answers from."""
    rivalry = [(_rivalry(new, old, known.asked), new) for new in known.later_than(old)]
    rivalry.sort(key=lambda pair: pair[0], reverse=True)
    strong = [rival for strength, rival in rivalry if strength >= _LEAST_RIVALRY]
    rivals = best_of_each(strong)[: 2 if is_best else 1]
    if is_best:
        rivals += _last_word_on_its_answer(old, known)
    # A rival may have been updated in turn.
    return [*(new for one in [old, *rivals] for new in known.latest_wording(one)), *rivals]


def _last_word_on_its_answer(old: Scored, known: _Known) -> list[Scored]:
    """For "My dentist is Dr Okafor", whatever was last said of the dentist or of Okafor."""
    answer = known.rare & changes.on_the_question(old.item.text, known.asked).about
    later = (
        new for new in known.later_than(old) if answer and not alike(new.item.text, old.item.text)
    )
    return list(islice((new for new in later if changes.speaks_of(new.item.text, answer)), 1))


def _rivalry(new: Scored, old: Scored, asked: frozenset[str]) -> float:
    """How much it looks like a later answer to the same question."""
    if not all("closeness" in ranked.features for ranked in (new, old)):
        return 0
    if new.features["closeness"] < _RIVAL_MEANING * old.features["closeness"]:
        return 0
    then, now = (changes.on_the_question(s.item.text, asked) for s in (old, new))
    if not ((shared := len(then.about & now.about)) and changes.are_on_one_matter(then, now)):
        return 0
    units = {u for u, values in now.amounts.items() if then.amounts.get(u, values) != values}
    if not (units or now.tells_a_change):
        return 0
    signs = (bool(units), bool(units & asked), now.tells_a_change)
    behind = min(max(old.score - new.score, 0) / _FAR_BEHIND, 1)
    as_good = min(new.features["coverage"] / (old.features["coverage"] or 1), 1)
    return _SIGN * (sum(signs) - behind) + shared / min(len(then.about), len(now.about)) + as_good


def _can_update(item: Item) -> bool:
    is_his = item.role != "assistant" and item.origin != "automation"
    return is_his and item.on_branch and not only_asks(item.text)
