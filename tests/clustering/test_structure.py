from dataclasses import replace
from functools import partial

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from mfpy.clustering import Source, check_structure, find_clusters, judge_clusters, linkage, mean_silhouettes
from mfpy.clustering.baseline import Reach
from mfpy.clustering.chance import shuffled_table
from mfpy.clustering.gaps import least_gap
from mfpy.core.errors import InputError
from mfpy.core.proximity import Proximity
from mfpy.core.sampling import Chance
from mfpy.core.table import Table
from mfpy.measures import pairwise
from tests.measures.tables import random_lists, random_scores
from tests.studies import NO_GROUPS


def judged(scores, measure="mf", method="within", **options):
    table, compute = Table(scores), partial(pairwise, measure=measure, **options)
    return check_structure(compute(table), method, table, compute)


def disjoint_groups(random, each=30):
    first = np.arange(40) < 20
    return np.vstack([random_lists(random, items * 1.0, random.integers(4, 9, each)) for items in (first, ~first)])


STRUCTURELESS = {
    "equal items": lambda random: random_lists(random, np.ones(25), random.integers(7, 11, 40)),
    "unequal items and lists": lambda random: random_lists(
        random, np.arange(1, 61) ** -1.3, random.integers(1, 20, 40)
    ),
    "short and empty lists": lambda random: random_lists(random, np.arange(1, 31) ** -1.5, random.integers(0, 4, 40)),
    "a gradient": lambda random: np.rint(4 + random.normal(size=(40, 1)) + random.normal(size=(40, 12))).clip(1, 7),
}


def verdict(scores, **choices):
    source = Source(Table(scores))
    proximity = source.matrix()
    partition = find_clusters(proximity, source, **choices).best
    structure = judge_clusters(partition, proximity, source)
    assert (structure.k, structure.silhouette) == (partition.k, partition.silhouette)
    return structure


@pytest.mark.parametrize("method", ["within", "ward"])
def test_groups_that_share_no_item_are_clear_below_the_usual_threshold(method):
    scores = disjoint_groups(np.random.default_rng(0))
    structure, proximity = judged(scores, method=method), pairwise(Table(scores))
    assert (structure.clear, structure.k, structure.sampled) == (True, 2, False)
    assert structure.chance < structure.silhouette < 0.25
    assert structure.silhouette == pytest.approx(mean_silhouettes(proximity, linkage(proximity, method))[2])


def test_the_verdict_is_about_the_clusters_on_show():
    scores = disjoint_groups(np.random.default_rng(0))
    assert verdict(scores).statement.startswith("The 2 clusters are distinct groups")
    assert not verdict(scores, k=6).clear and not verdict(scores, k=6, refine=False).clear


def test_a_gradient_is_a_pattern_and_noise_is_nothing():
    random = np.random.default_rng(0)
    assert verdict(NO_GROUPS["skewed gradient, 1 to 5"](random)).finding == "pattern"
    assert verdict(NO_GROUPS["short unrated lists"](random)).finding == "chance"


@pytest.mark.parametrize(
    ("silhouette", "chance", "words"),
    [(0.06, 0.05, "only a little more pattern"), (0.06, 0.03, "are distinct"), (0.13, 0.11, "are distinct")],
)
def test_a_faint_silhouette_must_beat_chance_by_far(silhouette, chance, words, monkeypatch):
    monkeypatch.setattr("mfpy.clustering.baseline.Baseline.measure", lambda *_: Reach(chance, "shuffles", 60))
    source = Source(Table(disjoint_groups(np.random.default_rng(0))))
    partition = replace(find_clusters(source.matrix(), source, k=2).best, silhouette=silhouette)
    structure = judge_clusters(partition, source.matrix(), source)
    assert words in structure.statement
    assert structure.clear == ("distinct" in words)


def test_empty_cases_are_no_evidence():
    scores = np.vstack([STRUCTURELESS["equal items"](np.random.default_rng(0)), np.zeros((15, 25))])
    assert not verdict(scores).clear and "only part the empty cases" in verdict(scores, k=2).statement


def test_false_alarms_are_rare():
    assert (
        sum(verdict(make(np.random.default_rng(seed))).clear for make in STRUCTURELESS.values() for seed in range(2))
        <= 1
    )


def test_the_gap_is_the_separation_along_the_line_through_the_centres():
    points, halves = np.linspace(0, 1, 400), np.arange(400) // 200
    needed = 12**0.5 + 5 / 20
    assert least_gap((points[:, None] - points) ** 2, halves) == pytest.approx(12**0.5 / needed, rel=0.01)
    points += halves / 2
    assert least_gap((points[:, None] - points) ** 2, halves) == pytest.approx(2 * 12**0.5 / needed, rel=0.01)
    assert least_gap((points[:, None] - points) ** 2, np.arange(400) // 390) is None


@pytest.mark.parametrize("measure", ["euclidean", "sqeuclidean"])
def test_a_matrix_alone(measure):
    def clear(points):
        return check_structure(pairwise(Table(points), measure)).clear

    random = np.random.default_rng(0)
    assert clear(random.normal(size=(45, 2)) + np.repeat([[0, 0], [8, 0], [4, 7]], 15, axis=0))
    assert not any(clear(draw(size=(45, axes))) for draw in (random.normal, random.uniform) for axes in (1, 2, 20))


def test_a_matrix_alone_does_not_mistake_skew_or_unequal_lists_for_clusters():
    randoms = [np.random.default_rng(seed) for seed in range(4)]
    skewed = [pairwise(Table(random.exponential(size=(60, 5))), "euclidean") for random in randoms]
    lists = [pairwise(Table(STRUCTURELESS["unequal items and lists"](random))) for random in randoms]
    assert sum(check_structure(proximity, "between").clear for proximity in skewed + lists) <= 1


def test_a_large_table_is_sampled():
    structure = judged(disjoint_groups(np.random.default_rng(1), 200))
    assert (structure.clear, structure.sampled) == (True, True)
    assert "200 of the 400" in structure.statement


def test_a_large_table_that_fails_on_small_samples_is_tried_on_larger_ones():
    structure = verdict(random_lists(np.random.default_rng(0), np.ones(25), [5] * 230), k=3)
    assert (structure.finding, structure.drawn, structure.sampled) == ("chance", 230, False)


def test_cases_that_the_measure_left_out_stay_out():
    scores = np.vstack([np.zeros((3, 40)), disjoint_groups(np.random.default_rng(2))])
    assert judged(scores, "cosine", undefined="omit").clear


@pytest.mark.parametrize("values", [np.ones((4, 4)), np.ones((30, 30)), np.full((30, 30), 0.3)])
def test_nothing_to_judge(values):
    structure = check_structure(Proximity(values, kind="similarity"))
    assert structure.finding == "chance" and structure.statement


def test_the_table_must_be_the_matrixs_own():
    table = Table(random_scores(0, 20, 9))
    with pytest.raises(InputError, match="together"):
        check_structure(pairwise(table), "within", table)
    with pytest.raises(InputError, match="lacks"):
        check_structure(pairwise(table), "within", table.select(range(10)), pairwise)


def test_shuffles_keep_list_lengths_and_each_items_scores_and_lose_the_rest():
    scores = disjoint_groups(np.random.default_rng(3))[1:]
    scores[(scores == 0) & (random_scores(0, 59, 40) > 0)] = np.nan
    table = Table(scores, attributes={"group": "a" * 29 + "b" * 30})
    for shuffled in (shuffled_table(table, Chance(seed)) for seed in range(3)):
        assert_array_equal(shuffled.raised.sum(axis=1), table.raised.sum(axis=1))
        assert_array_equal(np.sort(shuffled.with_blanks(), axis=0), np.sort(scores, axis=0))
        assert (
            sorted(shuffled.attributes["group"])
            == list(table.attributes["group"])
            != list(shuffled.attributes["group"])
        )
        assert 0.35 < shuffled.raised[:29, 20:].sum() / shuffled.raised[:29].sum() < 0.65
