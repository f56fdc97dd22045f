"""Sums of products, which the correlations and some distances are made of."""

from collections.abc import Iterator

import numpy as np

from mfpy.core.arrays import Floats
from mfpy.core.progress import Progress
from mfpy.measures.cells import Cells
from mfpy.measures.overlap import shared_totals
from mfpy.measures.tiles import Tile, bands


def is_dense(scores: Floats) -> bool:
    """Whether so many cells are filled that skipping the zeros does not pay."""
    return bool(np.count_nonzero(scores != 0) > 0.3 * scores.size)


def products(scores: Floats, progress: Progress) -> Iterator[Tile]:
    """Σ ab for each pair."""
    if not is_dense(scores):
        tiles = shared_totals(Cells.of(scores), np.multiply, progress)
        yield from ((rows, columns, totals.astype(np.float64, copy=False)) for rows, columns, totals in tiles)
        return
    # A matrix product rounds a pair by where it stands. This adds in the order of the items, given two columns or more.
    by_item = np.ascontiguousarray(np.concatenate([scores, scores[:1]]).T)
    for rows, strips in bands(len(scores), progress):
        for columns in strips:
            others = by_item[:, columns.start : columns.stop + 1]
            yield rows, columns, np.einsum("ik,kj->ij", scores[rows], others)[:, :-1]
