"""Identical cases. Once they sit together, the search moves them as one and spends its work elsewhere."""

import numpy as np

from mfpy.core.arrays import Floats, Indices, row_blocks
from mfpy.core.sampling import Chance
from mfpy.trees.topology import Topology


def first_twins(dissimilarities: Floats) -> Indices:
    """For each case i, the first case j with d(i, k) = d(j, k) for every other k. That may be i itself.

    With random weights r and h(i) = Σ_k r(k) d(i, k), twins have h(i) − h(j) = (r(j) − r(i)) d(i, j).
    """
    count, chance = len(dissimilarities), Chance()
    r = np.array([chance.uniform() for _ in range(count)])
    h = np.einsum("ij,j->i", dissimilarities, r)
    twins = np.empty(count, dtype=np.intp)
    for rows in row_blocks(count, count):
        differences = (r[rows, None] - r) * dissimilarities[rows] + (h[rows, None] - h)
        twins[rows] = (np.abs(differences) < 1e-10).argmax(axis=1)
    return twins


def movable(topology: Topology, twins: Indices) -> Indices:
    """The nodes, without the root and without the parts of any subtree that holds only twins."""
    groups = twins[topology.order]
    changes = (groups != np.roll(groups, 1)).cumsum()
    mixed = changes[topology.stops - 1] != changes[topology.starts]
    mixed[0] = True
    return 1 + np.flatnonzero(mixed[topology.parents[1:]])
