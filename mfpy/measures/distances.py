"""Euclidean, city-block, Chebyshev and Minkowski distances."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from mfpy.core.arrays import Floats, Indices, row_blocks
from mfpy.core.progress import Progress, span
from mfpy.measures.cells import Cells
from mfpy.measures.products import is_dense, products
from mfpy.measures.tiles import Tile, store
from mfpy.measures.totals import Combine, pair_totals

_PLAIN_POWERS = 6
"""Up to this p, no power of a difference between 1e-50 and 1e50 overflows or vanishes."""
_MANY_CASES, _MANY_ITEMS = 200, 16
"""In a smaller table, a sum of squares gains little from being made of products."""
_CLOSE = 8
"""A squared distance is close if Σ a² + Σ b² is over this many times as large, so that it would lose three bits."""


@dataclass(frozen=True)
class _Norm:
    """(Σ x^p)^(1/p), in units of the largest x, so that no power overflows."""

    p: float

    def reduce(self, sizes: Floats) -> Floats:
        largest: Floats = sizes.max(axis=0)
        shares: Floats = ((sizes / np.maximum(largest, 1e-300)) ** self.p).sum(axis=0)
        return largest * shares ** (1 / self.p)

    def __call__(self, first: Floats, second: Floats, out: Floats) -> None:
        out[:] = self.reduce(np.stack([first, second]))


def _totals(
    scores: Floats,
    factors: Floats | None,
    progress: Progress,
    p: float = 1,
    combine: Combine = np.add,
    root: float = 1,
) -> Floats:
    """A `root` of the total of |(a − b) × factor|^p, for each pair."""
    cells, square = Cells.of(scores), np.empty((len(scores), len(scores)))
    is_large = len(scores) >= _MANY_CASES and scores.shape[1] >= _MANY_ITEMS
    if p == 2 and is_large and is_dense(scores) and cells.levels is None:
        tiles = _by_products(scores, factors, progress)
    else:
        tiles = _by_differences(cells, factors, p, combine, square, progress)
    for rows, columns, tile in tiles:
        if root != 1:
            tile **= 1 / root
        store(square, rows, columns, tile)
    return square


def _by_differences(
    cells: Cells, factors: Floats | None, p: float, combine: Combine, room: Floats, progress: Progress
) -> Iterator[Tile]:
    """One part of a total comes from the items that are not 0 in the earlier case. The other comes from those that are
    not 0 in the later case alone, and waits in `room`. Nothing is subtracted from a total, so values near 1e8 that
    differ by 1 lose no precision."""

    def power(differences: Floats, items: Indices) -> Floats:
        if factors is not None:
            differences *= factors[items]
        if p != 2:
            np.abs(differences, out=differences)
        if p != 1:
            differences **= p
        return differences

    def difference(theirs: Floats, own: Floats, items: Indices) -> Floats:
        return power(np.subtract(theirs, own, out=theirs), items)

    def absence(theirs: Floats, own: Floats, items: Indices) -> Floats:
        np.multiply(theirs == 0, power(own.copy(), items), out=theirs)
        return theirs

    if any_absent := len(cells.values) < math.prod(cells.shape):
        for rows, columns, totals in pair_totals(cells, absence, span(progress, 0, 0.5), combine, lower=True):
            room[columns, rows] = totals.T
    for rows, columns, totals in pair_totals(cells, difference, span(progress, 0.5 * any_absent, 1), combine):
        tile = totals.astype(np.float64, copy=False)
        if any_absent:
            combine(tile, room[rows, columns], out=tile)
        yield rows, columns, tile


def _by_products(scores: Floats, factors: Floats | None, progress: Progress) -> Iterator[Tile]:
    """Σ (a − b)² = Σ a² + Σ b² − 2 Σ ab, about the items' medians, so that whole numbers stay exact.

    It takes a third of the time, but can round equal differences unequally, so it is not for rating scales. Close pairs
    are done again from their differences.
    """
    scale = 1 if factors is None else factors
    points = (scores - np.partition(scores, len(scores) // 2, axis=0)[len(scores) // 2]) * scale
    squares = np.square(points).sum(axis=1)
    for rows, columns, shared in products(points, progress):
        both = squares[rows, None] + squares[columns]
        tile = both - 2 * shared
        close = np.flatnonzero(_CLOSE * tile < both)
        for block in row_blocks(len(close), scores.shape[1]):
            first, second = np.divmod(close[block], tile.shape[1])
            differences = (scores[rows][first] - scores[columns][second]) * scale
            tile[first, second] = np.square(differences).sum(axis=1)
        yield rows, columns, tile


def sqeuclidean(scores: Floats, progress: Progress, spreads: Floats | None, weights: Floats | None) -> Floats:
    """Σ w (a − b)²"""
    return _totals(scores, _factors(spreads, weights, 2), progress, 2)


def euclidean(scores: Floats, progress: Progress, spreads: Floats | None, weights: Floats | None) -> Floats:
    """√(Σ w (a − b)²)"""
    return minkowski(scores, progress, spreads, weights, 2)


def cityblock(scores: Floats, progress: Progress, spreads: Floats | None, weights: Floats | None) -> Floats:
    """Σ w |a − b|"""
    return minkowski(scores, progress, spreads, weights, 1)


def chebyshev(scores: Floats, progress: Progress, spreads: Floats | None, weights: Floats | None) -> Floats:
    """max |a − b| over the items whose weight is above 0"""
    factors = _factors(spreads, None if weights is None else np.sign(weights), 1)
    return _totals(scores, factors, progress, combine=np.maximum)


def minkowski(scores: Floats, progress: Progress, spreads: Floats | None, weights: Floats | None, p: float) -> Floats:
    """(Σ w |a − b|^p)^(1/p)"""
    factors = _factors(spreads, weights, p)
    if p <= _PLAIN_POWERS:
        return _totals(scores, factors, progress, p, root=p)
    return _totals(scores, factors, progress, combine=_Norm(p))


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
