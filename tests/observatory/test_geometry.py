"""Maps, their fidelity, and the tests of whether a shape is real."""

from dataclasses import asdict, replace

import numpy as np
import pytest

from oogway.observatory import geometry, layout, shapes, sky
from oogway.observatory.chart import DEEP, FLAT, StarVectors

PLANTED = np.arange(30)


def unit(vectors):
    return (vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)).astype(np.float32)


def noise(count, seed=0):
    return unit(np.random.default_rng(seed).standard_normal((count, 256)))


def planted(vectors, *groups):
    vectors = vectors.copy()
    for group, direction in zip(groups, noise(len(groups), seed=99), strict=True):
        vectors[group] += 0.6 * direction
    return unit(vectors)


def verdict_on(vectors, *groups, ends=()):
    figures = shapes.measure(vectors, shapes.StarShape(list(groups), list(ends)))
    report = shapes.report(
        shapes.Selection([s.tolist() for s in groups], list(ends)), asdict(figures)
    )
    return report["outcome"], [test["verdict"] for test in report["tests"]]


def stars_of(vectors, numbers=None):
    numbers = np.arange(1, len(vectors) + 1) if numbers is None else numbers
    return StarVectors(numbers, numbers, vectors)


def test_a_planted_cluster_passes_all_three_tests():
    assert verdict_on(planted(noise(400), PLANTED), PLANTED) == ("real", ["yes"] * 3)


def test_an_island_that_tsne_makes_out_of_noise_fails_all_three():
    vectors = noise(400)
    places = layout.fit_tsne(
        layout.affinities(vectors, perplexity=2.5), layout.random_start(400, 2, seed=77)
    )
    found = layout.find_regions(places)

    def to_the_eye(island):
        """How far its stars keep to themselves on that map."""
        company = geometry.nearest_on_map(places, island, len(island) * 2 // 3)
        return np.isin(company, island).mean()

    islands = [np.flatnonzero(found == region) for region in range(found.max() + 1)]
    island = max((island for island in islands if len(island) >= 15), key=to_the_eye)
    assert to_the_eye(island) > 0.8
    assert verdict_on(vectors, island) == ("artefact", ["no"] * 3)


def test_a_bridge_needs_two_groups_that_are_apart():
    other = PLANTED + 30
    assert (
        verdict_on(planted(noise(160), PLANTED, other), PLANTED, other, ends=[0, 30])[0] == "real"
    )
    one_land = planted(noise(160), np.arange(60))
    assert verdict_on(one_land, PLANTED, other, ends=[0, 30])[0] == "artefact"


def test_fidelity_is_whole_for_a_true_map_and_near_chance_for_a_random_one():
    angles = np.random.default_rng(0).uniform(0, 2 * np.pi, 500)
    circle = unit(np.stack([np.cos(angles), np.sin(angles)], axis=1))
    figures = geometry.fidelity(circle, {"true": circle, "random": noise(500)[:, :2]})
    assert figures["true"]["kept"] > 0.99
    assert figures["random"]["kept"] < 0.05


@pytest.mark.parametrize("arrivals", [3, 40], ids=["a few", "a new subject"])
def test_stars_keep_their_places_and_neighbours_stay_exact_as_others_come_and_go(arrivals):
    newcomers = np.arange(120, 120 + arrivals)
    vectors = planted(noise(120 + arrivals), PLANTED, newcomers)
    first = layout.draw(stars_of(vectors[:120]), [], None)
    staying = np.arange(5, len(vectors))
    second = layout.draw(stars_of(vectors[staying], staying + 1), [], first)

    assert np.array_equal(second.places[:115], first.places[5:])
    true, _ = geometry.nearest(vectors[staying], vectors[staying], 10, np.arange(len(staying)))
    assert np.array_equal(second.near, true)
    if arrivals > 20:
        for part in (FLAT, DEEP):
            company = geometry.nearest_on_map(second.places[:, part], newcomers - 5, 10)
            assert np.isin(company, newcomers - 5).mean() > 0.85
    assert np.array_equal(layout.draw(stars_of(vectors), [], second).places[:120], first.places)


def test_an_edited_star_gets_its_new_neighbours():
    vectors = planted(noise(60), PLANTED)
    first = layout.draw(stars_of(vectors), [], None)
    vectors[59] = vectors[0]
    edited = replace(stars_of(vectors), marks=np.append(np.arange(1, 60), 61))
    near = layout.draw(edited, [], first).near
    assert (near[59, 0], near[0, 0]) == (0, 59)


@pytest.mark.parametrize("count", [1, 2, 7, 8, 12, 40])
@pytest.mark.parametrize("is_one_text", [False, True])
def test_a_tiny_sky_or_one_of_equal_texts_has_a_place_for_each_star(count, is_one_text):
    vectors = noise(1).repeat(count, axis=0) if is_one_text else noise(count)
    chart = layout.draw(stars_of(vectors), [], None)
    assert np.isfinite(chart.places).all() and np.isfinite(chart.pca).all()
    assert len(np.unique(chart.places[:, :2], axis=0)) == count


def test_regions_are_named_by_what_sets_them_apart():
    named = sky.distinctive_words(
        [
            ["Today the bees swarmed.", "Today my bees rest.", "Today [erased] bees [erased]"],
            ["Today I sailed.", "Today's boat is sailing.", "Today Petrel sails."],
            ["我的自行车", "自行车坏了"],
        ]
    )
    assert named[0][0] == "bees" and "erased" not in named[0]
    assert named[1][0].startswith("sail")
    assert named[2][0] in "自行车"
