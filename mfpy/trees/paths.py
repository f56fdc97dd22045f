"""Lengths of the paths between leaves, for any pairs, from a table of n log n numbers."""

from collections.abc import Iterator

import numpy as np

from mfpy.core.arrays import Floats, Indices
from mfpy.trees.arrange import Children


class Paths:
    """path(i, j) = depth(i) + depth(j) − 2 · depth(fork), and the fork of two leaves is the highest of the forks of
    the neighbours between them. Row k of the table holds the least depth over each run of 2^k such forks."""

    def __init__(self, children: Children, lengths: Floats, constant: float) -> None:
        depths, order, forks = lengths.tolist(), [], []
        pending = [(len(children) - 1, 0.0)]
        while pending:
            node, fork = pending.pop()
            for place, child in reversed(list(enumerate(children[node]))):
                depths[child] += depths[node]
                pending.append((child, depths[node] if place else fork))
            if not children[node]:
                order.append(node)
                forks.append(fork)

        count = len(order)
        self.order: Indices = np.array(order, dtype=np.intp)
        self.places = self.order.argsort()
        self.depths = np.array(depths[:count]) - constant / 2
        self.table = np.zeros((count.bit_length(), count))
        self.table[0, :-1] = forks[1:]
        for k in range(1, len(self.table)):
            half = 1 << (k - 1)
            np.minimum(self.table[k - 1, :-half], self.table[k - 1, half:], out=self.table[k, :-half])
        # By the length of a run: where its row starts in the flat table, for the run's first and last 2^k forks.
        powers = np.frexp(np.maximum(np.arange(count), 1))[1].astype(np.intp) - 1
        self.heads = powers * count
        self.tails = self.heads - (1 << powers)

    def between(self, first: Indices, second: Indices) -> Floats:
        low, high = self.places[first], self.places[second]
        low, high = np.minimum(low, high), np.maximum(low, high)
        runs = high - low
        forks = np.minimum(self.table.take(self.heads.take(runs) + low), self.table.take(self.tails.take(runs) + high))
        return np.where(runs, self.depths[first] + self.depths[second] - 2 * forks, 0.0)

    def sweep(self) -> Iterator[tuple[int, Floats]]:
        """Every pair once, and quickly: each place in `order`, with the paths from its leaf to those after it."""
        depths, forks = self.depths[self.order], 2 * self.table[0, :-1]
        for place in reversed(range(len(forks))):
            onward = forks[place:]
            np.minimum(onward, onward[0], out=onward)
            yield place, depths[place] + depths[place + 1 :] - onward
