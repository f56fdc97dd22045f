"""The best place in the whole tree for each subtree, in O(n²) for them all.

Take a subtree S of k cases, the M cases j outside it, and a point p of the tree. Let h_j be the depth at which the ways
from the root to p and to j part, and

    y_j = (depth(j) − the mean of d(i, j) over i in S) / 2

With S hung from p and the other lengths kept, the squared error is 4 k Σ (y_j − h_j − c)², plus terms that do not
depend on p. The best c, the mean of y − h, sets the length of the branch above S. Moving p down by x, along a branch
with w of the M cases below it, adds x to their h, which lowers the sum by

    x (2 g − q x)        g = Σ (y_j − h_j − c) over those w        q = w (1 − w / M)

So one pass from the root scores every point.
"""

from itertools import pairwise

import numpy as np

from mfpy.core.arrays import Floats, Indices, row_blocks
from mfpy.core.progress import Progress, no_progress
from mfpy.trees.sums import SubtreeSums


def best_regrafts(
    sums: SubtreeSums, lengths: Floats, subtrees: Indices, progress: Progress = no_progress
) -> tuple[Indices, Indices, Floats]:
    """These subtrees (given in preorder), the branch where each fits best, and the fall in squared error.

    The subtree's own branch is free, before and after. While that stays positive, fitting all lengths again can only
    add to the fall.
    """
    placer = _Placer(sums, lengths)
    targets, gains = np.empty_like(subtrees), np.empty(len(subtrees))
    for block in row_blocks(len(subtrees), len(lengths), max(1 << 16, 64 * len(lengths))):
        targets[block], gains[block] = placer.place(subtrees[block])
        progress(block.stop / len(subtrees))
    return subtrees, targets, gains


class _Placer:
    """Tables have a column for each subtree and a row for each branch. The inner branches come first, level by level
    so that a pass over the tree takes a level at a time, and then the leaves, in the order of the cases."""

    def __init__(self, sums: SubtreeSums, lengths: Floats) -> None:
        self.sums = sums
        self.topology = topology = sums.topology
        levels = topology.sum_above(np.ones(len(lengths)))[topology.inner].astype(np.intp)
        inner = topology.inner[levels.argsort(kind="stable")]
        self.nodes = np.concatenate([inner, topology.leaves])
        self.rows = np.empty_like(self.nodes)
        self.rows[self.nodes] = topology.nodes
        self.parents = self.rows[topology.parents[self.nodes]]
        left, right = self.rows[inner + 1], self.rows[topology.siblings[inner + 1]]
        steps = [slice(*bounds) for bounds in pairwise(np.bincount(levels).cumsum().tolist())]
        self.upward = [(rows, left[rows], right[rows]) for rows in reversed(steps)]
        self.downward = [(rows, self.parents[rows]) for rows in steps[1:]]

        self.half_depths = topology.sum_above(lengths)[topology.leaves] / 2
        self.starts, self.stops = topology.starts[inner, None], topology.stops[inner, None]
        self.sizes = topology.sizes[inner, None].astype(np.float64)
        self.lengths = lengths[inner, None]

    def place(self, subtrees: Indices) -> tuple[Indices, Floats]:
        """The best branch for each of these subtrees, and the gain."""
        k = self.topology.sizes[subtrees].astype(np.float64)
        others = len(self.topology.order) - k
        inner, leaves = slice(len(self.sizes)), slice(len(self.sizes), None)
        w, g, members = self._outside(subtrees, k)

        # h + c of the cases below each branch, with p at its foot, and from that g with p at its top.
        shares = 1 - w / others
        fitted = shares * self.lengths
        curves = w * fitted
        fitted[0] = g[0] / others
        self._add_down(fitted)
        g[inner] -= w * fitted.take(self.parents[inner], axis=0)
        g[leaves] -= fitted.take(self.parents[leaves], axis=0)
        g[members] = 0

        twice = 2 * g[inner]
        at_foot = (twice - curves) * self.lengths
        self._add_down(at_foot)
        scores = at_foot.take(self.parents, axis=0)
        columns = np.arange(len(subtrees))
        now = scores[self.rows[subtrees], columns]

        # The best x is g / q, kept on the branch. A leaf's branch is free to grow, and has w = 1.
        np.maximum(g, 0, out=g)
        q = w * shares
        x = np.minimum(g[inner] / (q + 1e-100), self.lengths)
        scores[inner] += x * (twice - q * x)
        scores[leaves] += np.square(g[leaves]) * (others / np.maximum(others - 1, 1))
        scores[0] = -np.inf
        best = scores.argmax(axis=0)
        return self.nodes[best], 4 * k * (scores[best, columns] - now)

    def _outside(self, subtrees: Indices, k: Floats) -> tuple[Floats, Floats, tuple[Indices, Indices]]:
        """w for the inner branches, Σ y over those w for all branches, and the cells of each subtree's own leaves."""
        topology = self.topology
        y = self.sums.rows(subtrees)
        y *= (-0.5 / k)[:, None]
        y += self.half_depths
        totals = np.empty((len(self.nodes), len(subtrees)))
        totals[len(self.sizes) :] = y.T
        members = (len(self.sizes) + topology.cases_below(subtrees), np.arange(len(k)).repeat(topology.sizes[subtrees]))
        totals[members] = 0
        for rows, left, right in self.upward:
            np.add(totals.take(left, 0), totals.take(right, 0), totals[rows])

        # The subtrees are neighbours in preorder, so few branches share any case with them.
        starts, stops = topology.starts[subtrees], topology.stops[subtrees]
        near = np.flatnonzero((self.starts < stops.max()) & (self.stops > starts[0]))
        w = np.empty((len(self.sizes), len(subtrees)))
        w[:] = self.sizes
        w[near] -= np.maximum(np.minimum(self.stops[near], stops) - np.maximum(self.starts[near], starts), 0)
        return w, totals, members

    def _add_down(self, table: Floats) -> None:
        """Add to each row those of its ancestors."""
        for rows, parents in self.downward:
            level = table[rows]
            level += table.take(parents, 0)
