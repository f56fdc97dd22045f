from itertools import combinations

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from mfpy.clustering import LINKAGES, linkage
from mfpy.core.errors import InputError
from mfpy.core.proximity import Proximity
from mfpy.core.table import Table
from mfpy.measures import pairwise
from tests.measures.tables import random_scores

FIVE_POINTS = pairwise(Table([(0, 0), (1, 0), (3, 0), (0, 4.5), (7, 1)]), "cityblock")


def literal_linkage(d, method):
    """Each criterion from its definition, for every pair at every stage. Returns (q, p, height) for each, and the
    number of ties. A cluster is its cases' weights, which sum to 1."""

    def criterion(a, b):
        between, union = d[np.ix_(a > 0, b > 0)], a + b > 0
        if method == "within":
            return d[np.ix_(union, union)].sum() / (union.sum() * (union.sum() - 1))
        if method in ("between", "single", "complete"):
            return {"between": np.mean, "single": np.min, "complete": np.max}[method](between)
        factor = 2 * between.size / union.sum() if method == "ward" else 1
        return np.sqrt(factor * abs((a - b) @ d**2 @ (a - b)) / 2)

    clusters, stages, ties = dict(enumerate(np.eye(len(d)))), [], 0
    while len(clusters) > 1:
        values = {(p, q): criterion(clusters[q], clusters[p]) for q, p in combinations(sorted(clusters), 2)}
        least = min(values.values())
        # The root of a rounding error is near 1e-8.
        tied = [pair for pair, value in values.items() if value <= least + 1e-12 or value < 1e-7]
        p, q = max(tied)
        joined = clusters[q] + clusters.pop(p)
        clusters[q] = joined / 2 if method == "median" else (joined > 0) / (joined > 0).sum()
        stages.append((q, p, least))
        ties += len(tied) > 1
    return stages, ties


@pytest.mark.parametrize(
    ("method", "heights"), [("within", [1, 2, 3.916667, 5.4]), ("between", [1, 2.5, 5.833333, 7.625])]
)
def test_reference_heights(method, heights):
    assert [merge.height for merge in linkage(FIVE_POINTS, method).merges] == pytest.approx(heights, abs=1e-6)


@pytest.mark.parametrize(
    ("measure", "items", "filled", "top"),
    [
        ("mf", 5, 0.4, 2),
        ("jaccard", 40, 0.05, 1),
        ("cityblock", 3, 0.7, 2),
        ("chebyshev", 6, 0.5, 2),
        ("matching", 9, 0.3, 1),
    ],
)
@pytest.mark.parametrize("method", LINKAGES)
def test_ties_are_broken_by_the_rule(method, measure, items, filled, top):
    for seed in range(2):
        proximity = pairwise(Table(random_scores(seed, 22, items, filled, top=top)), measure)
        stages, ties = literal_linkage(proximity.dissimilarities(), method)
        clustering = linkage(proximity, method)
        assert_allclose([(*merge.first_cases, merge.height) for merge in clustering.merges], stages, atol=1e-7)
        assert clustering.ties == ties > 0
        assert "tie" in clustering.notices[0].text


@pytest.mark.parametrize("method", [method for method in LINKAGES if method != "within"])
def test_agrees_with_scipy(method):
    hierarchy = pytest.importorskip("scipy.cluster.hierarchy")
    proximity = pairwise(Table(random_scores(0, 150, 4, 1, decimal=True)), "euclidean")
    distances = proximity.values[np.triu_indices(150, 1)]
    expected = hierarchy.linkage(distances, "average" if method == "between" else method)
    clustering = linkage(proximity, method)
    assert_allclose(clustering.to_scipy(), expected, rtol=1e-12)
    assert clustering.cophenetic_correlation(proximity) == pytest.approx(hierarchy.cophenet(expected, distances)[0])
    assert clustering.ties == 0
    assert bool(clustering.notices) == (not hierarchy.is_monotonic(expected))


@pytest.mark.parametrize("unit", [1e-20, 1e9])
def test_the_unit_does_not_change_the_merges(unit):
    proximity = pairwise(Table(random_scores(1, 60, 6, top=3)))
    scaled = Proximity(proximity.dissimilarities() * unit, kind="dissimilarity")
    for method in LINKAGES:
        assert_array_equal(linkage(scaled, method).to_scipy()[:, :2], linkage(proximity, method).to_scipy()[:, :2])


@pytest.mark.parametrize("method", LINKAGES)
def test_cuts_order_and_cophenetic_correlation_follow_from_the_merges(method):
    proximity = pairwise(Table(random_scores(2, 30, 6)))
    clustering = linkage(proximity, method)
    nodes, heights = {case: [case] for case in range(30)}, np.zeros((30, 30))
    for node, merge in enumerate(clustering.merges, 30):
        left, right = nodes.pop(merge.left), nodes.pop(merge.right)
        heights[np.ix_(left, right)] = heights[np.ix_(right, left)] = merge.height
        nodes[node] = left + right
        assert (merge.first_cases, merge.size) == ((min(left), min(right)), len(left + right))
        membership = clustering.cut(len(nodes))
        for number, members in enumerate(sorted(nodes.values(), key=min), 1):
            assert (membership[members] == number).all()
    assert list(clustering.order) == nodes[58]
    pairs = np.triu_indices(30, 1)
    expected = np.corrcoef(heights[pairs], proximity.dissimilarities()[pairs])[0, 1]
    assert clustering.cophenetic_correlation(proximity) == pytest.approx(expected)


@pytest.mark.parametrize("n", [2, 3, 1_200])
def test_equal_dissimilarities_join_from_the_last_case_back(n):
    proximity = Proximity(np.full((n, n), 0.3), kind="similarity")
    clustering = linkage(proximity)
    assert [merge.first_cases for merge in clustering.merges] == [(p - 1, p) for p in range(n - 1, 0, -1)]
    assert (np.diff(clustering.to_scipy()[:, 2]) >= 0).all()
    assert clustering.order == tuple(range(n))
    assert clustering.cophenetic_correlation(proximity) is None


def test_bad_requests():
    for k in (0, 6, 2.5, "2", None):
        with pytest.raises(InputError, match="from 1 to 5"):
            linkage(FIVE_POINTS).cut(k)
    with pytest.raises(InputError, match="Choose one of"):
        linkage(FIVE_POINTS, "average")
    with pytest.raises(InputError, match="0 or more"):
        linkage(Proximity(-FIVE_POINTS.values, kind="dissimilarity"), "ward")
    with pytest.raises(InputError, match="different cases"):
        linkage(FIVE_POINTS).cophenetic_correlation(FIVE_POINTS.select("123"))
