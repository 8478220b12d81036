"""What the page is told of the whole sky: stars, regions, links, search and activity.

Each view is read from the database when it is asked for. Unlike recall, none leaves a trail.
"""

import base64
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import chain
from typing import Any, get_args

import numpy as np
from numpy.typing import NDArray

from oogway.domain.archive import UNDATED, ImportedFrom, Origin
from oogway.domain.edges import Node
from oogway.domain.memory import Kind, Memory, Status
from oogway.domain.proposals import Mode, node_of
from oogway.language.phrases import ERASED, plain
from oogway.language.terms import content_terms, terms
from oogway.language.text import one_line
from oogway.observatory import stars
from oogway.observatory.chart import FLAT, FROM_PCA, Chart, rows_of
from oogway.observatory.geometry import Indices, sample_rows
from oogway.store import edges, evidence, ledger, memories, proposals
from oogway.store.database import Connection

_STARS_READ, _FEWEST_OF_A_REGION, _LENGTH_READ = 4000, 20, 400
_WORDS_OF_A_NAME = 3
_WORD = re.compile(r"[^\W\d_][^\W_]*(?:[\u0900-\u0dff][^\W_]*)*")
_NOT_SAID = re.compile(rf"{re.escape(ERASED)}|\[redacted[^\]]*\]|https?://\S+|['’]\w+", re.I)

_MOST_FOUND = 2000
_OPENING_LENGTH = 200

# What the codes in the columns stand for. A turn's kind is its role.
_LEGEND = {
    "kind": ["unknown", "user", "assistant", *get_args(Kind)],
    "status": ["unreviewed", "replaced", "withdrawn", *get_args(Status)],
    "mode": ["none", *get_args(Mode)],
    "source": ["memory", *get_args(Origin), *get_args(ImportedFrom)],
}
# A place is sent as a whole number of these.
_STEP = 0.01
_TENDRILS = 3

_ANSWERS = 8

_ENDED = "ended"


# Stars


def columns(connection: Connection, owner: str, chart: Chart, projection: str) -> dict[str, Any]:
    """Every star's place and traits, without text. Stars that have gone since are left out."""
    lives: dict[int, list[Memory]] = defaultdict(list)
    for version in memories.every_version(connection, owner):
        lives[-version.number].append(version)
    known = np.concatenate(
        [
            np.frombuffer(stars.turns(connection, owner, _LEGEND), stars.TURN_FIELDS),
            np.array(
                [(number, minute(life[0].at), 0, 0, 0, True) for number, life in lives.items()],
                stars.TURN_FIELDS,
            ),
        ]
    )
    known = known[np.argsort(known["number"])]
    rows = rows_of(known["number"], chart.numbers)
    shown, rows = known[rows >= 0], rows[rows >= 0]
    places = chart.pca[rows][:, FROM_PCA] if projection == "pca" else chart.places[rows]
    withdrawn = stars.withdrawals(connection, owner)
    return {
        "legend": _LEGEND,
        "undated": minute(UNDATED),
        "step": _STEP,
        "sketch": chart.is_sketch,
        "founders": chart.founders,
        "fidelity": chart.fidelity,
        "unplaced": len(known) - len(shown),
        "columns": {
            # As steps from one to the next, they compress to almost nothing.
            "number": _column(np.diff(shown["number"], prepend=0), "f8"),
            "born": _column(shown["born"], "i4"),
            "place": _column(np.clip(np.rint(places / _STEP), -32767, 32767), "i2"),
            "kind": _column(shown["role"], "u1"),
            "status": _column(~shown["on_branch"], "u1"),
            "mode": _column(shown["mode"], "u1"),
            "source": _column(shown["source"], "u1"),
            "region": _column(chart.regions[rows], "i2"),
            "density": _column(_density(chart)[rows], "u1"),
        },
        "lives": {
            number: [[minute(v.at), v.kind, v.status, round(v.importance, 2)] for v in life]
            for number, life in lives.items()
        },
        "withdrawn": {n: withdrawn[n] for n in shown["number"].tolist() if n in withdrawn},
    }


def tendrils(connection: Connection, owner: str, chart: Chart) -> dict[str, Any]:
    """Each star's few true nearest, as rows of the numbers that are sent with them."""
    rows = rows_of(_numbers_now(connection, owner), chart.numbers)
    rows = rows[rows >= 0]
    near = rows_of(chart.numbers[chart.near[rows, :_TENDRILS]].ravel(), chart.numbers[rows])
    return {
        "columns": {
            "number": _column(np.diff(chart.numbers[rows], prepend=0), "f8"),
            "near": _column(near, "i4"),
        }
    }


def activity(connection: Connection, owner: str, last_minute: int | None) -> dict[str, Any]:
    """What recent answers were given, and how often each star has been given."""
    until = None
    if last_minute is not None:
        until = datetime.fromtimestamp(0, UTC) + timedelta(minutes=last_minute + 1, microseconds=-1)
    return {
        "answers": [
            vars(answer) | {"at": minute(answer.at), "question": one_line(answer.question, 160)}
            for answer in stars.answers(connection, owner, until, _ANSWERS)
        ],
        "uses": stars.uses(connection, owner, until),
    }


def search(connection: Connection, owner: str, query: str) -> dict[str, Any]:
    """The stars that have all the query's words."""
    wanted = content_terms(query) or list(dict.fromkeys(terms(query)))
    found = stars.with_terms(connection, owner, wanted, _MOST_FOUND)
    return {"stars": found, "most": _MOST_FOUND}


def openings(connection: Connection, owner: str, numbers: Iterable[int]) -> dict[int, str]:
    """The first words of each star."""
    found = stars.openings(connection, owner, numbers, 2 * _OPENING_LENGTH)
    return {number: one_line(text, _OPENING_LENGTH) for number, text in found.items()}


def minute(at: datetime) -> int:
    """A time in minutes since 1970, since the slider compares 100,000 of them at each step."""
    return min(int(at.timestamp() // 60), 2**31 - 1)


def known_minute(at: datetime | None) -> int | None:
    """As `minute`, but None for an unknown time."""
    return None if at is None or at == UNDATED else minute(at)


def _column(values: NDArray[Any], type: str) -> dict[str, str]:
    """An array packed for the page, in little-endian bytes. `type` is NumPy's name for it."""
    return {"type": type, "base64": base64.b64encode(values.astype(f"<{type}").tobytes()).decode()}


def _numbers_now(connection: Connection, owner: str) -> Any:
    turns = np.frombuffer(stars.turns(connection, owner, _LEGEND), stars.TURN_FIELDS)["number"]
    kept = np.array([-memory.number for memory in memories.latest(connection, owner)], np.int64)
    return np.sort(np.concatenate([kept, turns]))


def _density(chart: Chart) -> Any:
    """How alike a star's true nearest are, as its rank among all stars, from 0 to 255."""
    if not chart.cosines.shape[1]:
        return np.full(len(chart.numbers), 128)
    closeness = chart.cosines.mean(axis=1)
    return np.searchsorted(np.sort(closeness), closeness) * 255 / (len(closeness) - 1)


# Regions


def region_names(connection: Connection, owner: str, chart: Chart) -> dict[str, Any]:
    """The words that name each region, with the star in its middle as a lasting id."""
    count = int(chart.regions.max(initial=-1)) + 1
    members = [np.flatnonzero(chart.regions == region) for region in range(count)]
    each = max(_STARS_READ // max(count, 1), _FEWEST_OF_A_REGION)
    samples = [chart.numbers[rows[sample_rows(len(rows), each)]].tolist() for rows in members]
    texts = stars.openings(connection, owner, chain(*samples), _LENGTH_READ)
    named = distinctive_words(
        [[texts[number] for number in sample if number in texts] for sample in samples]
    )
    return {
        "regions": [
            {"star": _middle(chart, rows), "words": words}
            for rows, words in zip(members, named, strict=True)
        ]
    }


def distinctive_words(regions: list[list[str]]) -> list[list[str]]:
    """For each region's texts, the words that are common there and rare in the others."""
    known: dict[str, list[str]] = {}
    spellings: dict[str, Counter[str]] = defaultdict(Counter)

    def terms_of(text: str) -> set[str]:
        found = set()
        for word in _WORD.findall(_NOT_SAID.sub(" ", text)):
            if word not in known:
                known[word] = content_terms(word) if len(word) > 2 or not word.isascii() else []
            for term in known[word]:
                # A run of unspaced script gives many terms, and each is its own spelling.
                spellings[term][word if len(known[word]) == 1 else term] += 1
                found.add(term)
        return found

    holders = [Counter(term for text in texts for term in terms_of(text)) for texts in regions]
    everywhere: Counter[str] = Counter()
    for held in holders:
        everywhere.update(held)
    total = sum(map(len, regions))

    def best_terms(held: Counter[str], size: int) -> list[str]:
        # One is added so that a lone region, whose words are all the words, is named too.
        scores = {
            term: times * math.log((times / size) / ((everywhere[term] - times + 1) / (total + 1)))
            for term, times in held.items()
            if times > 1
        }
        return sorted(scores, key=lambda term: (-scores[term], term))[:_WORDS_OF_A_NAME]

    return [
        [spellings[term].most_common(1)[0][0] for term in best_terms(held, len(texts))]
        for held, texts in zip(holders, regions, strict=True)
    ]


def _middle(chart: Chart, rows: Indices) -> int:
    places = chart.places[rows, FLAT]
    return int(chart.numbers[rows[np.square(places - places.mean(axis=0)).sum(axis=1).argmin()]])


# Links


@dataclass(frozen=True)
class Link:
    """A link between two stars or named things, with its history."""

    source: Node
    relation: str
    target: Node
    # From each time on: fact, promoted, proposed, or some way of having ended.
    states: list[tuple[datetime, str]]
    confidence: float = 1.0
    # The words of a connection that curiosity proposed.
    idea: str | None = None


def graph(connection: Connection, owner: str, chart: Chart) -> dict[str, Any]:
    """Every link for the page. An end is a star's number or, for a named thing, its name."""
    listed = links(connection, owner)
    numbers = stars.numbers(connection, owner, (n for k in listed for n in (k.source, k.target)))
    ends: dict[Node, int | str] = {**numbers, **edges.things(connection, owner)}
    rows = {number: chart.row_of(number) for number in numbers.values()}
    return {
        "links": [
            link_as_json(link) | {"source": ends[link.source], "target": ends[link.target]}
            for link in listed
            if link.source in ends and link.target in ends
        ],
        # For the page to measure its force layout as the maps are measured.
        "near": {
            n: chart.numbers[chart.near[row]].tolist() for n, row in rows.items() if row is not None
        },
    }


def links(connection: Connection, owner: str) -> list[Link]:
    lives: dict[str, list[Memory]] = defaultdict(list)
    for version in memories.every_version(connection, owner):
        if not version.undone:
            lives[version.id].append(version)
    return [
        *_asserted(connection, owner),
        *_from_curiosity(connection, owner),
        *_from_evidence(connection, owner, lives),
        *_from_memories(edges.things(connection, owner), lives),
    ]


def link_as_json(link: Link) -> dict[str, Any]:
    return {
        "relation": link.relation,
        "states": [[minute(at), state] for at, state in link.states],
        "confidence": round(link.confidence, 2),
        "idea": link.idea,
    }


def _asserted(connection: Connection, owner: str) -> Iterator[Link]:
    states = defaultdict(list)
    for entry in ledger.of_type(connection, owner, "edge"):
        states[entry.subject_id].append((entry.at, entry.facts.get("state", _ENDED)))
    for edge in edges.every(connection, owner):
        yield Link(edge.source, edge.relation, edge.target, states[edge.id], edge.confidence)


def _from_curiosity(connection: Connection, owner: str) -> Iterator[Link]:
    for idea in proposals.waiting(connection, owner):
        if idea.type == "connection" and idea.grounds:
            ends = [
                *(Node("memory", id) for id, _ in idea.grounds.memories),
                *(node_of(span) for span in idea.quotes),
            ]
            since = ledger.of_subject(connection, owner, "proposal", idea.id)[0].at
            for other in ends[1:]:
                yield Link(
                    ends[0], "connection", other, [(since, "proposed")], idea.confidence, idea.text
                )


def _from_evidence(
    connection: Connection, owner: str, lives: dict[str, list[Memory]]
) -> Iterator[Link]:
    for (id, role, ground), versions in evidence.grounds(connection, owner).items():
        resting = [version for version in lives.get(id, []) if version.version in versions]
        if not resting:
            continue
        memory, states = Node("memory", id), [(resting[0].at, "fact")]
        later = [version for version in lives[id] if version.version > resting[-1].version]
        if role == "suggests":
            yield Link(memory, "derives_from", ground, states)
        elif later:
            yield Link(ground, "supports", memory, [*states, (later[0].at, _ENDED)])
            yield Link(memory, "revises", ground, [(later[0].at, "fact")])
        else:
            yield Link(ground, "supports", memory, states)


def _from_memories(things: dict[Node, str], lives: dict[str, list[Memory]]) -> Iterator[Link]:
    names = {thing: f" {plain(name)} " for thing, name in things.items()}
    for id, life in lives.items():
        memory, words = Node("memory", id), [f" {plain(version.text)} " for version in life]
        for thing, name in names.items():
            if any(name in text for text in words):
                yield Link(
                    memory, "refers_to", thing, _while(life, [name in text for text in words])
                )
        for heir in dict.fromkeys(filter(None, (version.superseded_by for version in life))):
            held = [version.superseded_by == heir for version in life]
            yield Link(Node("memory", heir), "supersedes", memory, _while(life, held))


def _while(life: list[Memory], held: list[bool]) -> list[tuple[datetime, str]]:
    """The states of a fact that held in some of a memory's versions."""
    steps = zip(life, held, [False, *held], strict=False)
    return [(version.at, "fact" if now else _ENDED) for version, now, was in steps if now != was]
