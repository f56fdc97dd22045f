import numpy as np
import pytest

from mfpy.trees import METHODS
from mfpy.trees.lengths import least_squares_lengths
from mfpy.trees.sums import SubtreeSums
from mfpy.trees.topology import Topology
from tests.trees.samples import (
    KINDS,
    design,
    pairs,
    paths_of,
    random_topology,
    sample,
    splits,
    topology_members,
    tree_members,
    tree_of,
)


def fitted_lengths(matrix, topology):
    return least_squares_lengths(topology, SubtreeSums(matrix, topology, matrix.copy()).across)


def assert_optimal(matrix, topology):
    """The Karush–Kuhn–Tucker conditions, which only the optimum meets."""
    lengths = fitted_lengths(matrix, topology)
    paths = design(topology_members(topology))
    pull = (pairs(matrix) - paths @ lengths) @ paths
    assert (lengths[topology.inner] >= 0).all()
    assert pull.max() < 1e-8
    assert np.abs(pull[topology.is_leaf | (lengths > 0)]).max() < 1e-8


def optimum_by_scipy(matrix, below):
    optimize = pytest.importorskip("scipy.optimize")
    cases = np.arange(len(matrix))
    inner = [np.isin(cases, list(split)) for split in splits(below)]
    branches = np.array([*np.eye(len(cases), dtype=bool), *inner])
    lowest = [-np.inf] * len(cases) + [0] * len(inner)
    result = optimize.lsq_linear(design(branches), pairs(matrix), (lowest, np.inf), method="bvls", tol=1e-14)
    return paths_of(branches, result.x)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("count", [2, 3, 4, 5, 6, 8, 13, 40])
def test_lengths_are_optimal_on_any_topology(kind, count):
    for seed in range(8):
        assert_optimal(sample(kind, count, seed), random_topology(count, seed + 1))


@pytest.mark.parametrize("kind", KINDS)
def test_the_fallback_of_one_branch_at_a_time_is_optimal_too(kind, monkeypatch):
    monkeypatch.setattr("mfpy.trees.lengths.PATIENCE", 0)
    assert_optimal(sample(kind, 40), random_topology(40, seed=1))


def test_branches_that_halve_the_cases_wherever_the_root_is():
    balanced = Topology.from_merges([(node, node + 1) for node in range(0, 14, 2)])
    matrix = sample("uniform", 8) + paths_of(topology_members(balanced), np.ones(15))
    for branch in range(1, 15):
        assert_optimal(matrix, balanced.rooted_on(branch))


@pytest.mark.parametrize("kind", KINDS)
def test_lengths_agree_with_scipy(kind):
    matrix, topology = sample(kind, 30), random_topology(30, seed=1)
    below = topology_members(topology)
    lengths = fitted_lengths(matrix, topology)
    assert (lengths[topology.inner] == 0).sum() > 5, "the bounds must matter for this test to mean anything"
    assert paths_of(below, lengths) == pytest.approx(optimum_by_scipy(matrix, below), abs=1e-9)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("method", METHODS)
def test_finished_trees_agree_with_scipy(kind, method):
    matrix = sample(kind, 24)
    tree = tree_of(matrix, method)
    assert tree.paths() == pytest.approx(optimum_by_scipy(matrix, tree_members(tree)), abs=1e-9)
