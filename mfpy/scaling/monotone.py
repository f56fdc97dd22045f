"""Disparities for non-metric scaling: the numbers closest to the distances that keep the dissimilarities' order."""

import math

import numpy as np

from mfpy.core.arrays import Floats, Indices
from mfpy.core.proximity import ROUNDING
from mfpy.measures.ranks import tie_groups
from mfpy.scaling.smacof import sum_of_squares

_BINS = 1024
_ROUGH_PAIRS = 5_000
_ROUGH_STRESS = 0.003


def isotonic(totals: Floats, weights: Floats) -> Floats:
    """The non-decreasing sequence closest to totals / weights, in weighted least squares."""
    count = len(totals)
    starts: Indices = np.arange(count)
    # Pool all falling runs at once, for as long as that pays.
    while True:
        means = totals / weights
        heads = np.flatnonzero(np.concatenate([[True], means[1:] >= means[:-1]]))
        if len(heads) > 0.95 * len(means):
            break
        totals, weights, starts = np.add.reduceat(totals, heads), np.add.reduceat(weights, heads), starts[heads]
    if len(heads) < len(means):
        blocks = [(-np.inf, 0.0, 0.0, 0)]
        for mean, total, weight, start in zip(
            *(array.tolist() for array in (means, totals, weights, starts)), strict=True
        ):
            while blocks[-1][0] > mean:
                _, earlier_total, earlier_weight, start = blocks.pop()
                total += earlier_total
                weight += earlier_weight
                mean = total / weight
            blocks.append((mean, total, weight, start))
        means, starts = np.array([block[0] for block in blocks[1:]]), np.array([block[3] for block in blocks[1:]])
    return np.repeat(means, np.diff(starts, append=count))


class Monotone:
    """Kruskal's monotone regression, with tied dissimilarities free to differ (the primary approach)."""

    def __init__(self, dissimilarities: Floats) -> None:
        self.groups = tie_groups(dissimilarities, ROUNDING)
        self.sizes = np.bincount(self.groups)
        self.size, self.roughly = sum_of_squares(dissimilarities), len(dissimilarities) > _ROUGH_PAIRS
        # For `rough`: small groups that are close in both rank and value share a bin, and a large one has its own bins.
        levels = np.zeros(len(self.sizes))
        levels[self.groups] = dissimilarities / dissimilarities.max()
        shares = self.sizes / len(self.groups)
        places = ((np.cumsum(shares) - shares + levels) * _BINS).astype(np.intp)
        split = np.where(shares * _BINS >= 2, 2 * _BINS * shares, 0).astype(np.intp)
        self.first_bins = (places + np.cumsum(split + (split > 0)) - split)[self.groups]
        self.bin_counts = split.astype(np.float64)[self.groups] if split.any() else None

    def normalised(self, distances: Floats) -> Floats:
        """Disparities for one step, scaled to the dissimilarities so that the map cannot shrink to a point. Those of a
        large map are rough, until the stress is so low that this would matter."""
        if self.roughly:
            disparities = self.rough(distances)
            self.roughly = sum_of_squares(disparities) < (1 - _ROUGH_STRESS**2) * sum_of_squares(distances)
        if not self.roughly:
            disparities = self.exact(distances)
        return disparities * math.sqrt(self.size / sum_of_squares(disparities))

    def exact(self, distances: Floats) -> Floats:
        """Order the pairs by dissimilarity and tied ones by distance, then pool the distances that are out of order."""
        order = np.argsort(self.groups + distances / (2 * distances.max()))
        disparities = np.empty(len(order))
        disparities[order] = isotonic(distances[order], np.ones(len(order)))
        return disparities

    def rough(self, distances: Floats) -> Floats:
        """The same without a sort: pairs of nearly the same dissimilarity, or tied pairs of nearly the same distance,
        are given one disparity. That hardly changes the stress, unless it is close to 0."""
        bins = self.first_bins
        if self.bin_counts is not None:
            bins = bins + (distances * self.bin_counts * (0.999 / distances.max())).astype(np.intp)
        sizes = np.bincount(bins)
        used = np.flatnonzero(sizes)
        totals, fitted = np.bincount(bins, distances).astype(np.float64), np.zeros(len(sizes))
        fitted[used] = isotonic(totals[used], sizes[used].astype(np.float64))
        disparities: Floats = fitted.take(bins, mode="clip")
        return disparities
