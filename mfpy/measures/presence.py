"""Similarities that ask only which items were raised."""

from collections.abc import Callable

import numpy as np

from mfpy.core.arrays import Floats
from mfpy.core.progress import Progress
from mfpy.measures.overlap import Whole, narrowest_type, shared_minima
from mfpy.measures.sparse import Cells, mirror


def jaccard(scores: Floats, progress: Progress) -> Floats:
    """j / (j + f + m), and 1 for two empty cases"""
    return _from_counts(scores, progress, lambda j, unshared: 1 - unshared / np.maximum(j + unshared, 1))


def matching(scores: Floats, progress: Progress) -> Floats:
    """1 − (f + m) / items"""
    return _from_counts(scores, progress, lambda j, unshared: 1 - unshared / float(scores.shape[1]))


def _from_counts(scores: Floats, progress: Progress, formula: Callable[[Whole, Whole], Floats]) -> Floats:
    """`formula(j, f + m)` for each pair."""
    cells = Cells.of(scores > 0)
    kind = narrowest_type(2 * int(cells.counts.max()))
    counts = cells.counts.astype(kind)
    square = np.empty((len(scores), len(scores)))
    for rows, columns, j in shared_minima(cells, np.ones(len(cells.items), kind), progress):
        square[rows, columns] = formula(j, counts[rows, None] + counts[columns] - j - j)
    return mirror(square)
