"""The search for the partition with the least spread, from a linkage's cut and from seeded starts."""

from bisect import bisect_left

import numpy as np

from mfpy.clustering.hierarchy import Clustering
from mfpy.clustering.moves import Fitted, descend
from mfpy.core.arrays import Floats, Indices
from mfpy.core.proximity import ROUNDING
from mfpy.core.resampling import by_first_case
from mfpy.core.sampling import Chance, sample_cases
from mfpy.trees.twins import first_twins

STARTS = 6
MOST_CASES = 300
"""The seeded starts are tried on this many cases, and only the best is carried over to the rest."""


def identical_cases(square: Floats, to_self: Floats) -> Indices:
    """For each case, the first that is identical to it: as far as it is from every other case, and no further from it
    than its nearest is, or than it is from itself by the measure (`to_self`)."""
    twins = first_twins(square)
    later = np.flatnonzero(twins != np.arange(len(twins)))
    limits = to_self.copy()
    for first in np.unique(twins[later]).tolist():
        limits[first] = max(limits[first], np.delete(square[first], first).min())
    apart = later[square[later, twins[later]] > limits[twins[later]] + ROUNDING]
    twins[apart] = apart
    return twins


class Refiner:
    """Refines the cuts of `hierarchy` for its `cases`, whose dissimilarities are `square`."""

    def __init__(self, square: Floats, twins: Indices, hierarchy: Clustering, cases: Indices) -> None:
        self.square, self.twins, self.hierarchy, self.cases = square, twins, hierarchy, cases
        self.sample = sample_cases(len(square), MOST_CASES)
        self.sample_square = square[np.ix_(self.sample, self.sample)]
        _, firsts, kinds = np.unique(twins[self.sample], return_index=True, return_inverse=True)
        self.sample_twins, self.sample_kinds = firsts[kinds], len(firsts)

    def refine(self, count: int) -> Fitted:
        """The best partition found into `count` clusters. There must be that many different cases."""
        starts = [self._cut(count)]
        if 1 < count <= self.sample_kinds:
            starts.append(self._best_seeded(count))
        return _least([descend(self.square, self.twins, start) for start in starts])

    def _cut(self, count: int) -> Indices:
        """The highest cut that leaves these cases in `count` clusters, with twins together."""

        def cut(k: int) -> Indices:
            return by_first_case(self.hierarchy.cut(k)[self.cases][self.twins])

        if (start := cut(count)).max() + 1 == count:
            return start
        most = len(self.hierarchy.labels)
        return cut(bisect_left(range(most + 1), count - 1, lo=count, key=lambda k: cut(k).max()))

    def _best_seeded(self, count: int) -> Indices:
        chance, square, twins = Chance(count), self.sample_square, self.sample_twins
        best = _least([descend(square, twins, _seeded(square, twins, count, chance)) for _ in range(STARTS)]).clusters
        # Each other case joins the cluster whose centre is nearest.
        members = [self.sample[best == cluster] for cluster in range(count)]
        means = np.array([self.square[cases].mean(axis=0) for cases in members])
        spreads = np.array([row[cases].mean() for row, cases in zip(means, members, strict=True)])
        clusters: Indices = (means - spreads[:, None] / 2).argmin(axis=0)
        clusters[self.twins[self.sample]] = best
        return clusters[self.twins]


def _seeded(square: Floats, twins: Indices, count: int, chance: Chance) -> Indices:
    """Clusters around `count` different cases, each drawn with a chance that grows with its squared dissimilarity from
    those drawn before (as in k-means++)."""
    nearest, clusters = np.full(len(square), 2.0), np.zeros(len(square), np.intp)
    free = np.ones(len(square), bool)
    for cluster in range(count):
        odds = np.cumsum(free * (np.square(nearest) + ROUNDING))
        seed = int(np.searchsorted(odds, chance.uniform() * odds[-1], side="right"))
        taken = twins == twins[seed]
        clusters[taken | (free & (square[seed] < nearest))] = cluster
        nearest, free = np.minimum(nearest, square[seed]), free & ~taken
    return clusters[twins]


def _least(fits: list[Fitted]) -> Fitted:
    """The first whose spread is the least, up to rounding."""
    least = min(fit.spread for fit in fits)
    return next(fit for fit in fits if fit.spread <= least + ROUNDING * abs(least))
