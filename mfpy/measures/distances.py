"""Euclidean, city-block, Chebyshev and Minkowski distances."""

from collections.abc import Callable

import numpy as np

from mfpy.arrays import Floats
from mfpy.errors import Progress, span
from mfpy.measures.sparse import Cells, case_pieces, mirror

Term = Callable[[Floats, int, slice], Floats]
"""What differences (items × other cases) add to the totals of a case and those others. It may overwrite them."""

_PLAIN_POWERS = 6
"""Up to this p, no power of a difference between 1e-50 and 1e50 overflows or vanishes."""


def difference_totals(
    scores: Floats, factors: Floats | None, term: Term, progress: Progress, combine: np.ufunc = np.add
) -> Floats:
    """Σ term((a − b) × factor) over the items, for each pair; or the largest term, if `combine` is `np.maximum`.

    The items that are not 0 in the earlier case fill the upper triangle, and those that are not 0 in the later case
    alone fill the lower. Nothing is subtracted from a total, so values near 1e8 that differ by 1 lose no precision.
    """
    cells = Cells.of(scores)
    by_item = cells.columns(cells.values)
    absent = by_item == 0
    sometimes_absent = absent.any(axis=1)[cells.items]
    own = cells.values[:, None]
    scales = None if factors is None else factors[cells.items, None]
    alone = own.copy() if scales is None else own * scales
    square = np.zeros((len(scores), len(scores)))
    for case, run in case_pieces(cells, progress):
        items, earlier, later = cells.items[run], slice(case), slice(case + 1, None)
        differences = by_item[items, later]
        differences -= own[run]
        if scales is not None:
            differences *= scales[run]
        totals = square[case, later]
        combine(totals, combine.reduce(term(differences, case, later)), out=totals)
        if sometimes_absent[run].any():
            totals = square[case, earlier]
            combine(totals, combine.reduce(term(alone[run], case, earlier) * absent[items, earlier]), out=totals)
    return mirror(square, combine)


def sqeuclidean(scores: Floats, progress: Progress, spreads: Floats | None, weights: Floats | None) -> Floats:
    """Σ w (a − b)²"""
    return difference_totals(scores, _factors(spreads, weights, 2), lambda d, *_: np.square(d, out=d), progress)


def euclidean(scores: Floats, progress: Progress, spreads: Floats | None, weights: Floats | None) -> Floats:
    """√(Σ w (a − b)²)"""
    square = sqeuclidean(scores, progress, spreads, weights)
    return np.sqrt(square, out=square)


def cityblock(scores: Floats, progress: Progress, spreads: Floats | None, weights: Floats | None) -> Floats:
    """Σ w |a − b|"""
    return difference_totals(scores, _factors(spreads, weights, 1), _absolute, progress)


def chebyshev(scores: Floats, progress: Progress, spreads: Floats | None, weights: Floats | None) -> Floats:
    """max |a − b| over the items whose weight is above 0"""
    factors = _factors(spreads, None if weights is None else np.sign(weights), 1)
    return difference_totals(scores, factors, _absolute, progress, np.maximum)


def minkowski(scores: Floats, progress: Progress, spreads: Floats | None, weights: Floats | None, p: float) -> Floats:
    """(Σ w |a − b|^p)^(1/p)"""
    if p in (1, 2):
        return (cityblock if p == 1 else euclidean)(scores, progress, spreads, weights)
    factors = _factors(spreads, weights, p)
    if p <= _PLAIN_POWERS:
        square = difference_totals(scores, factors, lambda d, *_: _power(np.abs(d, out=d), p), progress)
        return np.power(square, 1 / p, out=square)

    # c (Σ (|a − b| / c)^p)^(1/p), where c is the pair's largest difference, so that no power overflows
    largest = difference_totals(scores, factors, _absolute, span(progress, 0, 0.2), np.maximum)

    def relative(differences: Floats, case: int, others: slice) -> Floats:
        unit = np.maximum(largest[case, others], 1e-200)
        return _power(np.minimum(np.abs(differences) / unit, 1), p)

    square = difference_totals(scores, factors, relative, span(progress, 0.2, 1))
    return np.multiply(np.power(square, 1 / p, out=square), largest, out=square)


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


def _absolute(differences: Floats, case: int, others: slice) -> Floats:
    return np.abs(differences, out=differences)


def _power(values: Floats, p: float) -> Floats:
    return np.power(values, p, out=values)
