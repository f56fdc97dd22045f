"""What each pair of cases has in common: the kernel under MF and the presence measures."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mfpy.errors import Progress
from mfpy.measures.sparse import Cells, upper_blocks

Whole = NDArray[np.integer[Any]]


def shared_minima(cells: Cells, codes: Whole, progress: Progress) -> Iterator[tuple[slice, slice, Whole]]:
    """Rows, columns and Σ min(a, b) for each block of the upper triangle. `codes` has a whole number for each cell,
    in a type that holds any case's sum. With codes of 1 the sum is the number of shared items."""
    by_item = cells.columns(codes)
    entries = [(cells.items[run], codes[run, None]) for run in cells.runs()]
    for rows, columns in upper_blocks(len(entries), progress):
        others = by_item[:, columns]
        block = np.empty((rows.stop - rows.start, others.shape[1]), codes.dtype)
        for sums, (items, own) in zip(block, entries[rows], strict=True):
            theirs = others[items]
            np.add.reduce(np.minimum(theirs, own, out=theirs), axis=0, out=sums)
        yield rows, columns, block


def narrowest_type(most: int) -> type[np.integer[Any]]:
    """The smallest type that holds 0 to `most`. Narrow sums are several times as quick."""
    return next(kind for kind in (np.uint8, np.uint16, np.int32, np.int64) if most <= np.iinfo(kind).max)
