"""The order of rows and columns changes nothing, and names change nothing but which of two equals is which."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from mfpy import Table, additive_tree, draw, linkage, mds, metric_frequency, pairwise
from mfpy.clustering import (
    Source,
    cluster_stability,
    find_clusters,
    judge_clusters,
    linkage_agreement,
    marking_items,
)
from mfpy.clustering.baseline import Effort
from mfpy.core.canonical import canonical_table
from mfpy.core.resampling import by_first_case
from mfpy.inference import sensitivity
from mfpy.measures import check_metric, rank_correlation
from mfpy.trees import branch_support
from tests.studies import tied_scores


def reordered(table, random):
    return table.select(random.permutation(len(table.cases)).tolist(), random.permutation(len(table.items)).tolist())


def results(source):
    """All that a study shows, with the cases in the order of their labels."""
    proximity = source.matrix()
    rows, clusters = np.argsort(proximity.labels), find_clusters(proximity, source)
    best, tree, mapped = clusters.partitions[4], additive_tree(proximity), mds(proximity)
    stability, other = cluster_stability(best, proximity), pairwise(source.table, "jaccard")
    numbers = list(dict.fromkeys(best.membership[rows] - 1))
    return {
        "clusters": [by_first_case(found.membership[rows]).tolist() for found in clusters.partitions.values()],
        "cases": repr([values[rows].tolist() for values in (best.widths, best.moved, stability.stays)]),
        "each cluster": [(proximity.labels[best.typical[c]], stability.jaccard[c]) for c in numbers],
        "verdict": (clusters.silhouettes, judge_clusters(best, proximity, source), judge_clusters(best, proximity)),
        "linkages": (linkage_agreement(best, proximity), proximity.labels.select(clusters.hierarchy.order)),
        "tree": (tree.newick(), tree.fit, tree.case_errors[rows].tolist()),
        "map": (mapped.coordinates[rows].tolist(), mapped.stress),
        "checks": (check_metric(proximity), rank_correlation(proximity, other)),
        "plots": [
            figure.svg
            for figure in (
                draw.tree_fit(tree, proximity),
                draw.shepard(mapped, proximity),
                draw.two_measures(proximity, other),
            )
        ],
    }


@pytest.fixture
def small_samples(monkeypatch):
    for limit, value in {
        "measures.checks.MOST_CASES": 20,
        "measures.checks.MOST_PAIRS": 100,
        "draw.plots.MOST_POINTS": 100,
        "inference.sensitivity.MOST_CASES": 20,
        "clustering.refining.MOST_CASES": 25,
        "clustering.structure.QUICK": Effort(20, 1000, 3),
        "clustering.structure.THOROUGH": Effort(25, 1000, 3),
        "clustering.baseline.MOST_DRAWS": 4,
        "clustering.stability.MOST_CASES": 18,
        "clustering.stability.RESAMPLES": 4,
        "trees.support.RESAMPLES": 6,
    }.items():
        monkeypatch.setattr(f"mfpy.{limit}", value)


@pytest.mark.usefixtures("small_samples")
@pytest.mark.parametrize(
    ("measure", "options"),
    [
        ("mf", {}),
        ("jaccard", {}),
        ("euclidean", {"standardise": "z"}),
        ("pearson", {"undefined": "omit"}),
        ("gower", {}),
    ],
)
def test_every_result_is_the_same_to_the_last_digit(measure, options):
    random = np.random.default_rng(len(measure))
    table = Table(tied_scores(random) * 0.7)
    first, second = (results(Source(given, measure, options)) for given in (table, reordered(table, random)))
    for name in first:
        assert first[name] == second[name], name


@pytest.mark.usefixtures("small_samples")
def test_support_markers_and_sensitivity_too():
    def more(table):
        source = Source(table)
        proximity = source.matrix()
        support = branch_support(additive_tree(proximity), table, source.compare)
        markers = marking_items(table, find_clusters(proximity, source, k=3).best.membership)
        steps = sensitivity.sensitivity(metric_frequency(table), "within", 3, refine=True).steps
        return support.shares, sorted([marker.item for marker in own.higher] for own in markers), steps

    table = Table(tied_scores(random := np.random.default_rng(0)))
    first, second = more(table), more(reordered(table, random))
    assert_array_equal(first[0], second[0])
    assert first[1] == second[1]
    assert_allclose(first[2], second[2])


def test_the_numbers_in_canonical_order_do_not_depend_on_names():
    ring = np.eye(12) + np.roll(np.eye(12), 1, axis=1)
    for seed in range(30):
        random = np.random.default_rng(seed)
        scores = (tied_scores(random), ring, np.kron(np.eye(3), ring[:3, :4]), random.random((14, 4)) < 0.4)[seed % 4]
        tables = Table(scores), Table(reordered(Table(scores), random).scores)
        assert_array_equal(*(canonical_table(table).scores for table in tables))
        matrices = [pairwise(table).canonical() for table in tables]
        assert_array_equal(*(matrix.dissimilarities(matrix.order) for matrix in matrices))


def test_rounding_in_a_ready_matrix_does_not_change_the_order():
    table = Table(tied_scores(random := np.random.default_rng(1)) * 0.1)
    first, second = (
        pairwise(given, "euclidean", standardise="z").canonical() for given in (table, reordered(table, random))
    )
    assert first.labels.select(first.order) == second.labels.select(second.order)


def test_results_come_back_by_row_and_the_matrix_is_not_copied():
    plain = pairwise(Table(np.random.default_rng(2).normal(size=(15, 3))), "euclidean")
    free = plain.canonical()
    assert free.values is plain.values and free.order.tolist() != plain.order.tolist() == list(range(15))
    for k in range(1, 16):
        assert_array_equal(linkage(free).cut(k), linkage(plain).cut(k))
    assert linkage(free).cophenetic_correlation(free) == pytest.approx(linkage(plain).cophenetic_correlation(plain))
    trees, maps = (
        [method(matrix, name) for matrix in (free, plain)]
        for method, name in ((additive_tree, "nj"), (mds, "classical"))
    )
    assert_allclose(*(tree.paths() for tree in trees))
    assert_allclose(*(tree.case_errors for tree in trees))
    assert_allclose(*(mapped.coordinates for mapped in maps), atol=1e-6)
    assert maps[0].stress == pytest.approx(maps[1].stress)
    mapped = mds(free)
    _, distances, disparities = mapped.shepard(free, *np.triu_indices(15, 1))
    assert np.sqrt(((distances - disparities) ** 2).sum() / (distances**2).sum()) == pytest.approx(mapped.stress)
