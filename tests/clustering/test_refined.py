"""Refined clusters and the plain cut, against literal formulas, scikit-learn and studies whose truth is known."""

from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from mfpy import InputError, Proximity, Table, linkage, metric_frequency, pairwise
from mfpy.clustering import LINKAGES, Source, adjusted_rand, find_clusters, mean_silhouettes, silhouettes
from mfpy.clustering.membership import moved_cases
from mfpy.inference.sensitivity import sensitivity
from tests.studies import GROUPS, lists, tied_scores


def found(scores, measure="mf", options=None, **choices):
    source = Source(Table(scores), measure, options or {})
    return find_clusters(source.matrix(), source, **choices)


def spread(square, clusters):
    return sum(square[np.ix_(clusters == c, clusters == c)].sum() / (clusters == c).sum() for c in set(clusters))


def corrected(scores, part, weight, n):
    roots = np.sqrt((scores > 0).sum(axis=1) / n)
    square = pairwise(Table(scores), part=part, n=n).dissimilarities()
    return np.maximum(square - weight * np.abs(roots[:, None] - roots), 0)


def test_true_groups_are_found():
    studies = [make(np.random.default_rng(5)) for make in GROUPS.values()]
    assert np.mean([adjusted_rand(found(scores).best.membership, truth) for scores, truth in studies]) > 0.88


@pytest.mark.parametrize(("part", "weight"), [("overall", 0.25), ("frequency", 0.5), ("score", 0)])
def test_no_single_move_helps_and_the_figures_are_of_the_same_dissimilarities(part, weight):
    scores = lists(np.random.default_rng(1), 30, 3, 0.5)[0]
    square = corrected(scores, part, weight, 14)
    for k in (2, 5):
        partition = found(scores, "mf", {"part": part, "n": 14}, k=k).best
        clusters = partition.membership
        assert partition.recipe.lengths_removed == bool(weight)
        assert list(dict.fromkeys(clusters)) == list(range(1, k + 1))
        for case, other in product(range(30), range(1, k + 1)):
            changed = np.where(np.arange(30) == case, other, clusters)
            assert len(set(changed)) < k or spread(square, changed) > spread(square, clusters) - 1e-9
        assert_allclose(partition.widths, silhouettes(Proximity(square, kind="dissimilarity"), clusters), atol=1e-12)
        assert partition.silhouette == pytest.approx(partition.widths.mean())
        for number, case in enumerate(partition.typical, 1):
            sums = square[:, clusters == number].sum(axis=1)
            assert clusters[case] == number and sums[case] == pytest.approx(sums[clusters == number].min())


def test_small_matrices_reach_the_least_spread_of_all_partitions():
    for seed in range(6):
        proximity = pairwise(Table(np.random.default_rng(seed).normal(size=(8, 3))), "euclidean")
        splits = (np.array((0, *rest)) for rest in product((0, 1), repeat=7) if any(rest))
        least = min(spread(proximity.values, split) for split in splits)
        assert spread(proximity.values, find_clusters(proximity, k=2).best.membership) == pytest.approx(least)


@pytest.mark.parametrize("method", LINKAGES)
def test_the_plain_cut_is_the_linkages_own_in_the_order_of_the_rows(method):
    scores = tied_scores(np.random.default_rng(2))
    clusters, proximity = found(scores, method=method, refine=False), pairwise(Table(scores))
    hierarchy = linkage(proximity, method)
    assert clusters.hierarchy.merges == hierarchy.merges
    assert clusters.silhouettes == pytest.approx(mean_silhouettes(proximity, hierarchy))
    for k, partition in clusters.partitions.items():
        assert_array_equal(partition.membership, hierarchy.cut(k))
        assert not partition.moved.any() and partition.empty_cluster is None


@pytest.mark.parametrize("measure", ["mf", "jaccard", "euclidean", "covariance"])
def test_identical_cases_stay_together_and_empty_ones_apart(measure):
    for seed in range(3):
        scores = tied_scores(np.random.default_rng(seed))
        kinds, empty = np.unique(scores, axis=0, return_inverse=True)[1].ravel(), ~scores.any(axis=1)
        for k, partition in found(scores, measure).partitions.items():
            assert partition.k == k and len(set(zip(kinds, partition.membership, strict=True))) == kinds.max() + 1
            assert_array_equal(partition.membership == partition.empty_cluster, empty)
            assert_array_equal(np.isnan(partition.widths), empty)


def test_zeros_among_negative_scores_are_not_empty():
    assert found([[0, 0], [0.1, 0], [-0.1, 0], [5, 5], [5, 6], [6, 5]], "euclidean").best.sizes == (3, 3)


def test_any_k_on_request_and_past_the_sample_of_starts():
    scores, truth = lists(np.random.default_rng(3), 360, 3, 0.9)
    usual = found(scores)
    assert adjusted_rand(usual.best.membership, truth) > 0.95
    assert_array_equal(found(scores, k=7).best.membership, usual.partitions[7].membership)
    assert len(found(scores, k=50).best.sizes) == 50
    for k in (1, 51, 2.5):
        with pytest.raises(InputError, match="number of clusters"):
            found(scores, k=k)


@pytest.mark.parametrize(
    "scores", [[[1], [2]], [[1], [0]], [[1], [1], [1]], [[1], [0], [0], [2]], [[1], [0], [1], [1]]]
)
def test_the_smallest_tables_give_every_k(scores):
    assert found(scores).best.k >= 2
    for k in range(2, len(scores) + 1):
        assert found(scores, k=k).best.k == k


def test_moved_cases():
    assert moved_cases(np.array([1, 1, 1, 2, 2, 2, 3]), np.array([9, 9, 4, 4, 4, 4, 7])).nonzero()[0].tolist() == [2]
    clusters = found(GROUPS["three of 33, moderate"](np.random.default_rng(0))[0], k=3)
    cut, partition = clusters.hierarchy.cut(3), clusters.best
    assert 0 < partition.moved.sum() < 50
    assert adjusted_rand(cut[~partition.moved], partition.membership[~partition.moved]) == 1


def test_adjusted_rand_matches_scikit_learn():
    metrics = pytest.importorskip("sklearn.metrics")
    for first, second in np.random.default_rng(0).integers(0, 4, (10, 2, 15)):
        assert adjusted_rand(first, second) == pytest.approx(metrics.adjusted_rand_score(first, second))


@pytest.mark.parametrize(("part", "refine"), [("overall", False), ("frequency", True), ("score", True)])
def test_sensitivity_follows_the_part_and_the_way_of_clustering(part, refine):
    stats = pytest.importorskip("scipy.stats")
    scores = lists(np.random.default_rng(4), 30, 3, 0.4)[0]
    steps = sensitivity(metric_frequency(Table(scores), 12), "between", 3, part=part, refine=refine).steps
    assert [step.n for step in steps] == [10, 12, 15, 20, 30, 50, 100]

    def pairs(n):
        return pairwise(Table(scores), part=part, n=n).values[np.triu_indices(30, 1)]

    def clusters(n):
        return found(scores, "mf", {"part": part, "n": n}, method="between", refine=refine, k=3).best.membership

    for step in steps:
        assert step.mean == pytest.approx(pairs(step.n).mean())
        assert step.rank_correlation == pytest.approx(stats.spearmanr(pairs(12).round(12), pairs(step.n).round(12))[0])
        assert step.cluster_agreement == adjusted_rand(clusters(12), clusters(step.n))
    assert (len({step[1:] for step in steps}) == 1) == (part == "score")
