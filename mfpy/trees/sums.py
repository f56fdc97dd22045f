"""Sums of dissimilarities between subtrees, which is all that least squares needs to know of the data."""

import numpy as np

from mfpy.core.arrays import Floats, Indices
from mfpy.trees.topology import Topology


class SubtreeSums:
    """Each subtree has a row: the sum of the rows of its cases. The table of them is written into `room`.

    `across` holds, for each branch, the sum over the pairs whose path takes it.
    """

    def __init__(self, dissimilarities: Floats, topology: Topology, room: Floats) -> None:
        self.dissimilarities = dissimilarities
        self.topology = topology
        self.slots = topology.nodes - topology.starts  # an inner node's place among the inner nodes
        self.table = room
        waiting: list[Floats] = []
        for leaf, case, slot in zip(
            *(a[::-1].tolist() for a in (topology.is_leaf, topology.cases, self.slots)), strict=True
        ):
            waiting.append(dissimilarities[case] if leaf else np.add(waiting.pop(), waiting.pop(), self.table[slot]))

        # A pair is counted in the rows of both its cases, until the node where the two meet.
        changes = dissimilarities.sum(axis=1)[topology.cases]
        changes[topology.inner] = -2 * self.between(topology.left, topology.right)
        across = changes.tolist()
        for node, parent in zip(range(len(across) - 1, 0, -1), topology.parents[:0:-1].tolist(), strict=True):
            across[parent] += across[node]
        self.across: Floats = np.array([0, *across[1:]])

    def rows(self, nodes: Indices) -> Floats:
        """A new array with the rows of these subtrees."""
        rows = self.table.take(self.slots[nodes], axis=0, mode="clip")
        leaves = self.topology.is_leaf[nodes]
        rows[leaves] = self.dissimilarities[self.topology.cases[nodes[leaves]]]
        return rows

    def between(self, first: Indices, second: Indices) -> Floats:
        """Σ d(i, j) over i below `first[k]` and j below `second[k]`, for each k.

        The row of the larger subtree is read at the cases of the smaller, so all pairs of siblings take O(n log n).
        """
        topology = self.topology
        large = np.where(topology.sizes[first] > topology.sizes[second], first, second)
        small = first + second - large
        counts = topology.sizes[small]
        cells = (self.slots[large] * len(topology.order)).repeat(counts) + topology.cases_below(small)
        sums = np.add.reduceat(self.table.take(cells, mode="clip"), counts.cumsum(dtype=np.intp) - counts)
        return np.where(
            topology.is_leaf[large], self.dissimilarities[topology.cases[large], topology.cases[small]], sums
        )
