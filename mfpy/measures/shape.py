"""Similarities of the shape of two profiles: cosine, covariance and the correlations."""

from collections.abc import Iterator

import numpy as np

from mfpy.core.arrays import Flags, Floats, row_blocks
from mfpy.core.errors import InputError
from mfpy.core.progress import Progress
from mfpy.measures.cells import Cells
from mfpy.measures.products import products
from mfpy.measures.ranks import mean_ranks, tie_groups
from mfpy.measures.tiles import Tile, store


def cosine(scores: Floats, progress: Progress) -> Floats:
    """Σ ab / √(Σ a² Σ b²)"""
    return _normalise(products(scores, progress), len(scores))


def covariance(scores: Floats, progress: Progress) -> Floats:
    """Σ (a − ā)(b − b̄) / (items − 1)"""
    if scores.shape[1] < 2:
        raise InputError("Covariance needs at least two items. Choose another measure.")
    square = np.empty((len(scores), len(scores)))
    for rows, columns, sums in _centred_products(scores, progress):
        store(square, rows, columns, sums / (scores.shape[1] - 1))
    return square


def pearson(scores: Floats, progress: Progress) -> Floats:
    """The cosine of a − ā and b − b̄."""
    return _normalise(_centred_products(scores, progress), len(scores))


def spearman(scores: Floats, progress: Progress) -> Floats:
    """Pearson's correlation of the ranks within each case."""
    # Ranks are counted from that of the zeros, so a sparse table stays sparse and only its other cells are sorted.
    ranks = np.zeros(scores.shape)
    for rows in row_blocks(*scores.shape):
        if len((cells := Cells.of(scores[rows])).values):
            cases, values = cells.cases, cells.values
            within = mean_ranks(cases * float(len(values)) + tie_groups(values)) - cells.starts[cases]
            negatives, zeros = np.bincount(cases, values < 0)[cases], scores.shape[1] - cells.counts[cases]
            ranks[rows][cases, cells.items] = within - negatives - 0.5 + np.sign(values) * zeros / 2
    return pearson(ranks, progress)


def empty(scores: Floats) -> Flags:
    """The cases that have no cosine."""
    return np.asarray(~scores.any(axis=1))


def constant(scores: Floats) -> Flags:
    """The cases that have no correlation."""
    return np.asarray((scores == scores[:, :1]).all(axis=1))


def _centred_products(scores: Floats, progress: Progress) -> Iterator[Tile]:
    """Σ (a − ā)(b − b̄) = Σ ab − Σa Σb / items

    The subtraction is safe once each case is shifted by its median, which is within one SD of its mean. The median of
    a sparse case is 0, so it stays sparse.
    """
    items = scores.shape[1]
    if (dense := 2 * (scores != 0).sum(axis=1) >= items).any():
        medians = np.zeros((len(scores), 1))
        medians[dense, 0] = np.partition(scores[dense], items // 2, axis=1)[:, items // 2]
        scores = scores - medians
    totals = scores.sum(axis=1)
    for rows, columns, sums in products(scores, progress):
        yield rows, columns, sums - totals[rows, None] * totals[columns] / items


def _normalise(tiles: Iterator[Tile], count: int) -> Floats:
    """Σ ab / √(Σ a² Σ b²). A case's tile on the diagonal comes before any other that needs its Σ a²."""
    square, squares = np.empty((count, count)), np.empty(count)
    for rows, columns, sums in tiles:
        if rows.start == columns.start:
            squares[rows] = sums.diagonal()
        # One root of the product, so that identical cases give exactly 1.
        tile = sums / np.sqrt(squares[rows, None] * squares[columns])
        store(square, rows, columns, np.clip(tile, -1, 1, out=tile))
    return square
