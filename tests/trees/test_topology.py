import numpy as np
import pytest

from mfpy.trees.sums import SubtreeSums
from mfpy.trees.topology import Draft, Topology
from tests.trees.samples import design, pairs, random_topology, sample, splits, topology_members


def clusters(topology):
    return {tuple(np.flatnonzero(row)) for row in topology_members(topology)}


def test_merges_become_subtrees():
    topology = Topology.from_merges([(0, 3), (1, 2), (4, 5)])
    assert clusters(topology) == {(0,), (1,), (2,), (3,), (0, 3), (1, 2), (0, 1, 2, 3)}


@pytest.mark.parametrize("count", [2, 3, 17])
def test_sums_over_the_tree(count):
    topology = random_topology(count)
    below = topology_members(topology)
    holds = (below[:, None] >= below).all(axis=2)
    values = np.random.default_rng(0).random(len(below))
    assert topology.sum_below(values) == pytest.approx(holds @ values)
    assert topology.sum_above(values) == pytest.approx(values @ holds)


def test_any_branch_can_take_the_root():
    topology = random_topology(12)
    below = topology_members(topology)
    for branch in range(1, len(below)):
        rerooted = topology_members(topology.rooted_on(branch))
        assert splits(rerooted) == splits(below)
        assert len(set(rerooted[1] == below[branch])) == 1


def test_a_ladder_is_rooted_in_its_middle():
    ladder = Topology.from_merges([(0, 1), *((38 + case, case) for case in range(2, 40))])
    assert ladder.sizes[1] == 20
    assert splits(topology_members(ladder)) == {frozenset(range(case, 40)) for case in range(2, 39)}


def test_a_regraft_makes_the_subtree_the_sibling_of_its_target():
    topology = random_topology(8)
    below = topology_members(topology)
    for subtree in range(1, len(below)):
        for target in range(1, len(below)):
            draft = Draft(topology)
            draft.regraft(subtree, target)
            found = clusters(draft.finish())
            if (below[target] <= below[subtree]).all():
                assert found == clusters(topology)
            else:
                expected = [below[subtree], below[target] & ~below[subtree], below[target] | below[subtree]]
                assert {tuple(np.flatnonzero(row)) for row in expected} <= found


@pytest.mark.parametrize("count", [2, 3, 20])
def test_subtree_sums(count):
    matrix, topology = sample("uniform", count), random_topology(count)
    below = topology_members(topology)
    sums = SubtreeSums(matrix, topology, matrix.copy())
    first, second = np.indices((len(below),) * 2).reshape(2, -1)
    assert sums.rows(topology.nodes) == pytest.approx(below @ matrix)
    assert sums.between(first, second) == pytest.approx((below @ matrix @ below.T).ravel())
    assert sums.across == pytest.approx(pairs(matrix) @ design(below))
