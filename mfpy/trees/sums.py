"""Sums of dissimilarities between subtrees, which is all that least squares needs to know of the data."""

import numpy as np

from mfpy.arrays import Floats, Indices, row_blocks
from mfpy.trees.topology import Topology


class SubtreeSums:
    """In the order of the leaves, the pairs between two subtrees are a rectangle of the matrix. After O(n²) work on
    running sums over rows and columns, any rectangle takes four look-ups."""

    def __init__(self, dissimilarities: Floats, topology: Topology) -> None:
        self.topology = topology
        order, count = topology.order, len(dissimilarities)
        self.running = np.zeros((count + 1, count + 1))
        for rows in row_blocks(count, count):
            block = self.running[rows.start : rows.stop + 1, 1:]
            dissimilarities[order[rows]].take(order, axis=1).cumsum(axis=1, out=block[1:])
            block.cumsum(axis=0, out=block)

    def between(self, first: Indices, second: Indices) -> Floats:
        """Σ d(i, j) over i below `first[k]` and j below `second[k]`, for each k."""
        starts, stops, running = self.topology.starts, self.topology.stops, self.running
        top, bottom, left, right = starts[first], stops[first], starts[second], stops[second]
        return (running[bottom, right] - running[top, right]) - (running[bottom, left] - running[top, left])

    def across(self) -> Floats:
        """For each branch, the sum over the pairs whose path takes it."""
        nodes, totals = self.topology.nodes, self.running[-1]
        sums: Floats = totals[self.topology.stops] - totals[self.topology.starts] - self.between(nodes, nodes)
        sums[0] = 0
        return sums
