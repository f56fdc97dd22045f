"""Similarities of the shape of two profiles: cosine, covariance and the correlations."""

import numpy as np

from mfpy.core.arrays import Flags, Floats, row_blocks
from mfpy.core.errors import InputError
from mfpy.core.progress import Progress
from mfpy.measures.ranks import mean_ranks
from mfpy.measures.sparse import Cells, case_pieces, mirror


def cosine(scores: Floats, progress: Progress) -> Floats:
    """Σ ab / √(Σ a² Σ b²)"""
    return _normalised(_products(Cells.of(scores), progress))


def covariance(scores: Floats, progress: Progress) -> Floats:
    """Σ (a − ā)(b − b̄) / (items − 1)"""
    if scores.shape[1] < 2:
        raise InputError("Covariance needs at least two items. Choose another measure.")
    square = _centred_products(scores, progress)
    square /= scores.shape[1] - 1
    return square


def pearson(scores: Floats, progress: Progress) -> Floats:
    """The cosine of a − ā and b − b̄."""
    return _normalised(_centred_products(scores, progress))


def spearman(scores: Floats, progress: Progress) -> Floats:
    """Pearson's correlation of the ranks within each case."""
    ranks = np.zeros(scores.shape)
    for row, ranked in zip(scores, ranks, strict=True):
        # Ranks are counted from that of the zeros, so a sparse row stays sparse and only its other cells are sorted.
        items = np.flatnonzero(row != 0)
        values, zeros = row[items], len(row) - len(items)
        ranked[items] = mean_ranks(values) - np.count_nonzero(values < 0) - 0.5 + np.sign(values) * zeros / 2
    return pearson(ranks, progress)


def empty(scores: Floats) -> Flags:
    """The cases that have no cosine."""
    return np.asarray(~scores.any(axis=1))


def constant(scores: Floats) -> Flags:
    """The cases that have no correlation."""
    return np.asarray((scores == scores[:, :1]).all(axis=1))


def _products(cells: Cells, progress: Progress) -> Floats:
    """Σ ab for each pair."""
    by_item = cells.columns(cells.values)
    square = np.zeros((cells.shape[0], cells.shape[0]))
    for case, run in case_pieces(cells, progress):
        square[case, case:] += np.einsum("i,ij->j", cells.values[run], by_item[cells.items[run], case:])
    return mirror(square)


def _centred_products(scores: Floats, progress: Progress) -> Floats:
    """Σ (a − ā)(b − b̄) = Σ ab − Σa Σb / items

    The subtraction is safe once each case is shifted by its median, which is within one SD of its mean. The median of
    a sparse case is 0, so it stays sparse.
    """
    cells, items = Cells.of(scores), scores.shape[1]
    if (dense := 2 * cells.counts >= items).any():
        medians = np.zeros((len(scores), 1))
        medians[dense, 0] = np.partition(scores[dense], items // 2, axis=1)[:, items // 2]
        cells = Cells.of(scores - medians)
    square, totals = _products(cells, progress), cells.totals(cells.values)
    for rows in row_blocks(*square.shape):
        square[rows] -= totals[rows, None] * totals / items
    return square


def _normalised(products: Floats) -> Floats:
    squares = products.diagonal().copy()
    for rows in row_blocks(*products.shape):
        # One root of the product, so that identical cases give exactly 1.
        np.clip(products[rows] / np.sqrt(squares[rows, None] * squares), -1, 1, out=products[rows])
    return products
