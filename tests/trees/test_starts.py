"""ADDTREE and neighbour joining."""

import numpy as np
import pytest

from mfpy.core.errors import InputError
from mfpy.trees.addtree import MAX_ADDTREE_CASES, addtree
from mfpy.trees.joining import neighbour_joining
from mfpy.trees.topology import Topology
from tests.trees.samples import KINDS, literal_addtree, sample, splits, topology_members, tree_of


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("count", [4, 5, 9, 16])
def test_addtree_agrees_with_counting_every_quartet(kind, count):
    for seed in range(3):
        matrix = sample(kind, count, seed)
        assert splits(topology_members(Topology.from_merges(addtree(matrix)))) == literal_addtree(matrix)


def test_addtree_refuses_too_many_cases_and_names_the_other_methods():
    assert MAX_ADDTREE_CASES >= 100
    with pytest.raises(InputError, match=rf'at most {MAX_ADDTREE_CASES} cases.*"best".*"nj"'):
        tree_of(sample("uniform", MAX_ADDTREE_CASES + 1), "addtree")


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("count", [4, 5, 12, 150])
def test_each_join_has_the_least_criterion_in_the_whole_matrix(kind, count):
    """Ties may go either way, so the joins are followed and checked, not predicted."""
    d = sample(kind, count)
    merges = neighbour_joining(d, d.copy())
    nodes = list(range(count))
    for step, merge in enumerate(merges[: count - 3]):
        i, j = map(nodes.index, merge)
        u = d.sum(axis=1) / (len(d) - 2)
        q = d - u[:, None] - u + np.diag(np.full(len(d), np.inf))
        assert q[i, j] <= q.min() + 1e-11
        d[i] = d[:, i] = (d[i] + d[j] - d[i, j]) / 2
        d = np.delete(np.delete(d, j, axis=0), j, axis=1)
        nodes[i] = count + step
        del nodes[j]


@pytest.mark.parametrize("kind", ["uniform", "points", "noisy tree"])
def test_neighbour_joining_agrees_with_scikit_bio(kind):
    pytest.importorskip("skbio")
    from tests.trees.peer import peer_tree

    matrix = sample(kind, 120)
    peer = peer_tree(matrix)
    below = [np.isin(np.arange(120), [int(tip.name) for tip in node.tips()]) for node in peer.non_tips()]
    assert splits(topology_members(Topology.from_merges(neighbour_joining(matrix, matrix.copy())))) == splits(below)


def test_the_peer_finds_the_same_lengths_where_no_leaf_is_negative():
    pytest.importorskip("skbio")
    from tests.trees.peer import peer_tree

    matrix = sample("noisy tree", 40)
    ours = tree_of(matrix, "nj")
    assert ours.fit.constant == 0
    assert peer_tree(matrix).cophenet().filter([str(case) for case in range(40)]).data == pytest.approx(ours.paths())
