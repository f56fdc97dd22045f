import numpy as np
import pytest

from mfpy.trees.topology import Topology
from mfpy.trees.twins import first_twins, movable
from tests.trees.samples import KINDS, sample, symmetric, topology_members


@pytest.mark.parametrize("kind", KINDS)
def test_twins_agree_with_comparing_rows(kind):
    copies = np.random.default_rng(0).integers(0, 12, 30)
    d = symmetric(sample(kind, 12)[np.ix_(copies, copies)] + 0.25)
    expected = [next(j for j in range(30) if not np.delete(d[i] - d[j], [i, j]).any()) for i in range(30)]
    assert first_twins(d).tolist() == expected


def test_a_subtree_of_twins_moves_as_one():
    topology = Topology.from_merges([(0, 1), (6, 2), (3, 4), (8, 5), (7, 9)])
    below = topology_members(topology)[movable(topology, np.array([0, 0, 0, 0, 4, 5]))]
    assert {tuple(np.flatnonzero(row)) for row in below} == {(0, 1, 2), (3,), (4,), (5,), (3, 4), (3, 4, 5)}
