"""Similarities that ask only which items were raised."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from mfpy.core.arrays import Floats
from mfpy.core.progress import Progress
from mfpy.measures.cells import Cells
from mfpy.measures.overlap import shared_totals
from mfpy.measures.tiles import store
from mfpy.measures.totals import Numbers


def jaccard(scores: Floats, progress: Progress) -> Floats:
    """j / (j + f + m), and 1 for two empty cases"""
    return _from_counts(scores, progress, lambda j, unshared: 1 - unshared / np.maximum(j + unshared, 1))


def matching(scores: Floats, progress: Progress) -> Floats:
    """1 − (f + m) / items"""
    return _from_counts(scores, progress, lambda j, unshared: 1 - unshared / float(scores.shape[1]))


def _from_counts(scores: Floats, progress: Progress, formula: Callable[[Numbers, Numbers], Floats]) -> Floats:
    """`formula(j, f + m)` for each pair."""
    cells = Cells.of(scores > 0)
    kind = np.min_scalar_type(2 * int(cells.counts.max()))
    counts = cells.counts.astype(kind)
    square = np.empty((len(scores), len(scores)))
    for rows, columns, j in shared_totals(replace(cells, values=cells.values.astype(kind)), np.minimum, progress):
        store(square, rows, columns, formula(j, counts[rows, None] + counts[columns] - j - j))
    return square
