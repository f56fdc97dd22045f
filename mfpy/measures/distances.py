"""Euclidean, city-block, Chebyshev and Minkowski distances."""

import numpy as np

from mfpy.core.arrays import Flags, Floats
from mfpy.core.progress import Progress, span
from mfpy.measures.sparse import Cells, case_pieces, mirror

_PLAIN_POWERS = 6
"""Up to this p, no power of a difference between 1e-50 and 1e50 overflows or vanishes."""
_LEADING = 8


class _Powers:
    """Σ |d|^p over a case's items, for each of some other cases."""

    combine: np.ufunc = np.add

    def __init__(self, p: float) -> None:
        self.p = p

    def of_differences(self, differences: Floats, case: int, others: slice) -> Floats:
        """The totals of items × others, which may be overwritten."""
        if self.p != 2:
            np.abs(differences, out=differences)
        if self.p not in (1, 2):
            differences **= self.p
        totals: Floats = np.einsum("ij,ij->j", differences, differences) if self.p == 2 else differences.sum(axis=0)
        return totals

    def of_absences(self, own: Floats, absent: Flags, case: int, others: slice) -> Floats:
        """The totals of a case's own sizes, over the items that each of the others lacks."""
        totals: Floats = np.einsum("i,ij->j", own**self.p, absent)
        return totals


class _RelativePowers(_Powers):
    """Σ (|d| / c)^p, where c is the pair's largest difference, so that no power overflows."""

    def __init__(self, p: float, largest: Floats) -> None:
        self.p, self.largest = p, largest

    def of_differences(self, differences: Floats, case: int, others: slice) -> Floats:
        return super().of_differences(differences / np.maximum(self.largest[case, others], 1e-300), case, others)

    def of_absences(self, own: Floats, absent: Flags, case: int, others: slice) -> Floats:
        return self.of_differences(own[:, None] * absent, case, others)


class _Largest(_Powers):
    """max |d|"""

    combine = np.maximum

    def of_differences(self, differences: Floats, case: int, others: slice) -> Floats:
        totals: Floats = np.abs(differences, out=differences).max(axis=0)
        return totals

    def of_absences(self, own: Floats, absent: Flags, case: int, others: slice) -> Floats:
        # In a sparse table, everyone lacks one of the case's few largest items, and the rest cannot matter.
        items = np.argsort(-own)[:_LEADING]
        totals: Floats = (own[items, None] * absent[items]).max(axis=0)
        return totals if len(own) <= _LEADING or totals.all() else (own[:, None] * absent).max(axis=0)


def _totals(scores: Floats, factors: Floats | None, total: _Powers, progress: Progress) -> Floats:
    """The total of the differences (a − b) × factor, for each pair.

    The items that are not 0 in the earlier case fill the upper triangle, and those that are not 0 in the later case
    alone fill the lower. Nothing is subtracted from a total, so values near 1e8 that differ by 1 lose no precision.
    """
    cells = Cells.of(scores)
    by_item = cells.columns(cells.values)
    absent = by_item == 0
    any_absent = absent.any()
    sizes = np.abs(cells.values) * (1 if factors is None else factors[cells.items])
    square = np.zeros((len(scores), len(scores)))
    for case, run in case_pieces(cells, progress):
        items, earlier, later = cells.items[run], slice(case), slice(case + 1, None)
        differences = by_item[items, later]
        differences -= cells.values[run, None]
        if factors is not None:
            differences *= factors[items, None]
        upper, lower = square[case, later], square[case, earlier]
        total.combine(upper, total.of_differences(differences, case, later), out=upper)
        if any_absent:
            total.combine(lower, total.of_absences(sizes[run], absent[items, earlier], case, earlier), out=lower)
    return mirror(square, total.combine)


def sqeuclidean(scores: Floats, progress: Progress, spreads: Floats | None, weights: Floats | None) -> Floats:
    """Σ w (a − b)²"""
    return _totals(scores, _factors(spreads, weights, 2), _Powers(2), progress)


def euclidean(scores: Floats, progress: Progress, spreads: Floats | None, weights: Floats | None) -> Floats:
    """√(Σ w (a − b)²)"""
    return minkowski(scores, progress, spreads, weights, 2)


def cityblock(scores: Floats, progress: Progress, spreads: Floats | None, weights: Floats | None) -> Floats:
    """Σ w |a − b|"""
    return minkowski(scores, progress, spreads, weights, 1)


def chebyshev(scores: Floats, progress: Progress, spreads: Floats | None, weights: Floats | None) -> Floats:
    """max |a − b| over the items whose weight is above 0"""
    factors = _factors(spreads, None if weights is None else np.sign(weights), 1)
    return _totals(scores, factors, _Largest(np.inf), progress)


def minkowski(scores: Floats, progress: Progress, spreads: Floats | None, weights: Floats | None, p: float) -> Floats:
    """(Σ w |a − b|^p)^(1/p)"""
    factors = _factors(spreads, weights, p)
    if p <= _PLAIN_POWERS:
        square = _totals(scores, factors, _Powers(p), progress)
        if p > 1:
            square **= 1 / p
        return square
    largest = _totals(scores, factors, _Largest(np.inf), span(progress, 0, 0.2))
    square = _totals(scores, factors, _RelativePowers(p, largest), span(progress, 0.2, 1))
    square **= 1 / p
    square *= largest
    return square


def item_spreads(scores: Floats, standardise: str) -> Floats:
    """Each item's sample SD (`"z"`) or range. Centring is left out, since it changes no difference."""
    ranges: Floats = np.ptp(scores, axis=0)
    # Rounding can leave a constant item a tiny SD.
    return np.where(ranges > 0, scores.std(axis=0, ddof=1), 0) if standardise == "z" else ranges


def reciprocals(spreads: Floats) -> Floats:
    """1 / spread, and 0 for a constant item, which so contributes nothing."""
    return 1 / np.where(spreads > 0, spreads, np.inf)


def _factors(spreads: Floats | None, weights: Floats | None, p: float) -> Floats | None:
    """w |d / spread|^p = |d × factor|^p"""
    if spreads is None:
        return None if weights is None else weights ** (1 / p)
    return reciprocals(spreads) * (1 if weights is None else weights ** (1 / p))
