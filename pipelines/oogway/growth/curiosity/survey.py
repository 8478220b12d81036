"""The first half of a pass: what there is to think about. It writes nothing and asks no model."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime

from oogway.domain.errors import TextRefusedError, UnavailableError
from oogway.growth.curiosity import gathering, placing, tables
from oogway.growth.curiosity.placing import Placing
from oogway.growth.curiosity.thinking import consolidating, reopening, routes
from oogway.growth.curiosity.thinking.bridges import Bridges
from oogway.growth.curiosity.thinking.material import Candidate, Material
from oogway.inference.embedder import Embedder
from oogway.store import curiosity_sampling, edges, owners
from oogway.store.database import Database


@dataclass(frozen=True)
class Survey:
    material: Material
    returning: list[Candidate]
    drawn: list[Candidate]
    untidy: list[Candidate]
    # Why the notes were compared by their words alone, if so.
    by_words_only: str | None


def take(
    database: Database, embedder: Embedder, owner: str, seed: int, cancelled: Callable[[], bool]
) -> Survey:
    problem = None
    try:
        place = Placing.by(embedder, cancelled)
    except (UnavailableError, TextRefusedError) as error:
        place, problem = None, str(error)
    material = _material(database, place, owner, seed)
    if not material.notes:
        return Survey(material, [], [], [], problem)
    bridges = Bridges(material)
    return Survey(
        material,
        list(reopening.candidates(material)),
        routes.draw(material, bridges),
        consolidating.candidates(material, bridges),
        problem,
    )


def _material(database: Database, place: Placing | None, owner: str, seed: int) -> Material:
    with database.reading() as connection:
        near = place.near_the_newest(connection, owner) if place else []
    with database.snapshot() as connection:
        earlier = gathering.earlier(connection, owner)
        found = gathering.notes(connection, owner, seed, earlier, near)
        ids = [one.passage for one in found if one.passage]
        stored = (
            curiosity_sampling.vectors(connection, owner, place.gauge.space, ids) if place else {}
        )
        graph = (
            tuple(edges.every(connection, owner)),
            tuple(edges.things(connection, owner).items()),
        )
        seen = tables.seen(connection, owner)
        zone = owners.zone(connection, owner)
    closeness = place.closeness(found, stored) if place and found else placing.unknown(len(found))
    closeness.flags.writeable = False
    return Material(
        tuple(one.note for one in found),
        closeness,
        *graph,
        tuple(earlier),
        frozenset(key for key, outcome in seen.items() if outcome != "failed"),
        seed,
        datetime.now(UTC),
        zone,
    )
