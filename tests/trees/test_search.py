import numpy as np
import pytest

from mfpy.trees import search
from mfpy.trees.joining import neighbour_joining
from mfpy.trees.lengths import least_squares_lengths
from mfpy.trees.regrafts import best_regrafts
from mfpy.trees.sums import SubtreeSums
from mfpy.trees.swaps import best_swaps
from mfpy.trees.topology import Draft, Topology
from tests.trees.samples import (
    KINDS,
    design,
    pairs,
    paths_of,
    random_topology,
    sample,
    splits,
    squared_error,
    topology_members,
    tree_of,
)


def fitted(matrix, topology):
    sums = SubtreeSums(matrix, topology, matrix.copy())
    return sums, least_squares_lengths(topology, sums.across)


def moved(topology, subtree, target):
    draft = Draft(topology)
    draft.regraft(subtree, target)
    return draft.finish()


def literal_regraft_gains(matrix, topology, lengths, subtree):
    """For each branch, the fall in error with the subtree hung from its best point, by a regression for each."""
    below = topology_members(topology)
    inside, paths = below[subtree], paths_of(below, lengths)
    now = (matrix - paths)[inside][:, ~inside].var() * inside.sum() * (~inside).sum()
    depths = lengths @ below
    gains = np.zeros(len(below))
    for target in range(1, len(below)):
        ancestors = (below > below[target]).any(axis=1) & (below >= below[target]).all(axis=1)
        to_top = lengths @ (below != ancestors[:, None])
        errors = (matrix - depths[:, None] - to_top)[inside][:, ~inside]
        errors -= errors.mean()
        signs = np.where(below[target], -1.0, 1.0)[~inside]
        signs -= signs.mean()
        x = errors.mean(axis=0) @ signs / (signs @ signs) if signs.any() else 0
        x = np.clip(x, 0, np.inf if topology.is_leaf[target] else lengths[target])
        if (below[target] & ~inside).any():
            gains[target] = now - ((errors - x * signs) ** 2).sum()
    return gains


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("count", [4, 7, 20, 150])
def test_regrafts_agree_with_trying_every_branch(kind, count):
    matrix, topology = sample(kind, count), random_topology(count, seed=1)
    sums, lengths = fitted(matrix, topology)
    found = list(zip(*best_regrafts(sums, lengths, topology.nodes[1:]), strict=True))
    for subtree, target, gain in found[:: 1 if count < 100 else 73]:
        expected = literal_regraft_gains(matrix, topology, lengths, subtree)
        assert gain == pytest.approx(expected.max(), abs=1e-8)
        assert gain == pytest.approx(expected[target], abs=1e-8)


@pytest.mark.parametrize("seed", range(6))
def test_swaps_gain_what_a_new_regression_gains(seed):
    def regression(topology, before):
        """The error with free lengths, but for the branch that `before` lacks, which may not be negative."""
        below = topology_members(topology)
        (new,) = splits(below) - splits(topology_members(before))
        fits = []
        for inner in (splits(below) - {new}, [*splits(below) - {new}, new]):
            branches = np.array([*np.eye(10, dtype=bool), *(np.isin(np.arange(10), list(split)) for split in inner)])
            lengths = np.linalg.lstsq(design(branches), pairs(matrix))[0]
            fits.append(squared_error(matrix, branches, lengths))
        return fits[1] if lengths[-1] > 0 else fits[0]

    matrix, topology = sample("points", 10, seed), random_topology(10, seed)
    swaps = list(zip(*best_swaps(SubtreeSums(matrix, topology, matrix.copy())), strict=True))
    assert len(swaps) >= 7
    for subtree, target, gain in swaps:
        chosen, other = moved(topology, subtree, target), moved(topology, topology.siblings[subtree], target)
        assert gain == pytest.approx(regression(topology, chosen) - regression(chosen, topology), abs=1e-9)
        assert regression(chosen, topology) <= regression(other, topology) + 1e-9


def all_topologies(count):
    """Every unrooted binary tree, by putting each further case on each branch."""
    trees = [[(0, count), (1, count), (2, count)]]
    for case in range(3, count):
        joint = count + case - 2
        trees = [
            [*(other for other in tree if other != (a, b)), (a, joint), (joint, b), (case, joint)]
            for tree in trees
            for a, b in tree
        ]
    for tree in trees:
        children = [[child for child, parent in tree if parent == node] for node in range(2 * count - 2)]
        children.append([children[count].pop(), count])
        yield Topology(children, 2 * count - 2, range(count))


@pytest.mark.parametrize("kind", KINDS)
def test_best_is_the_best_of_all_trees_on_seven_cases(kind):
    matrix = sample(kind, 7, seed=3)
    errors = [squared_error(matrix, topology_members(t), fitted(matrix, t)[1]) for t in all_topologies(7)]
    assert len(errors) == 945
    assert tree_of(matrix).fit.sse == pytest.approx(min(errors))


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("count", [4, 5, 12, 30, 200])
def test_best_is_never_worse_than_the_other_methods(kind, count):
    matrix = sample(kind, count)
    others = [tree_of(matrix, method).fit.sse for method in (["nj", "addtree"] if count <= 100 else ["nj"])]
    assert tree_of(matrix).fit.sse <= min(others) * (1 + 1e-12) + 1e-24


def test_no_single_move_with_all_lengths_fitted_again_beats_best():
    matrix = sample("points", 14)
    topology = search.best_topology(matrix, matrix.copy())
    errors = [
        squared_error(matrix, topology_members(other), fitted(matrix, other)[1])
        for other in (moved(topology, a, b) for a in range(1, 27) for b in range(1, 27))
    ]
    assert tree_of(matrix).fit.sse == pytest.approx(min(errors))


def test_shaking_finds_trees_that_descent_alone_does_not():
    gains = []
    for seed in range(4):
        matrix = sample("uniform", 25, seed)
        start = Topology.from_merges(neighbour_joining(matrix, matrix.copy()))
        descent = search._Search(matrix, matrix.copy(), start, lambda share: None)
        descent.descend(start)
        gains.append(descent.least_error - tree_of(matrix).fit.sse)
    assert min(gains) > -1e-9
    assert sum(gain > 1e-3 for gain in gains) >= 2


def test_large_trees_are_searched_too():
    matrix = sample("points", 700)
    assert tree_of(matrix).fit.sse < 0.95 * tree_of(matrix, "nj").fit.sse


def test_the_same_input_gives_the_same_tree():
    matrix = sample("ties", 40)
    assert tree_of(matrix).newick() == tree_of(matrix).newick()
