"""What each pair of cases has in common: the kernel under MF and the presence measures."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mfpy.core.progress import Progress
from mfpy.measures.ranks import tie_groups
from mfpy.measures.sparse import WORD, Cells, upper_blocks

Whole = NDArray[np.integer[Any]]

_MOST_TABULATED = 1 << 24


def shared_minima(cells: Cells, codes: Whole, progress: Progress) -> Iterator[tuple[slice, slice, Whole]]:
    """Rows, columns and Σ min(a, b) for each block of the upper triangle. `codes` has a whole number for each cell,
    in a type that holds any case's sum. With codes of 1 the sum is the number of shared items."""
    count = cells.shape[0]
    source, picks = cells.columns(codes, padding=-count % WORD), cells.items
    # On a rating scale few combinations of item and score occur, so the minima of each are worked out once.
    tabulated = False
    if codes.itemsize < WORD and len(codes):
        kinds = tie_groups(cells.items * float(codes.max() + 1.0) + codes)
        examples = np.zeros(kinds.max() + 1, np.intp)
        examples[kinds] = np.arange(len(kinds))
        if tabulated := len(examples) <= min(len(codes) // 2, _MOST_TABULATED // count):
            source, picks = np.minimum(source[picks[examples]], codes[examples, None]), kinds
    entries = [(picks[run], codes[run, None]) for run in cells.runs()]
    for rows, columns in upper_blocks(count, progress):
        others = source[:, columns.start :]
        # No sum overflows, so several narrow ones can be added as one word. The browser has no other SIMD.
        block = np.empty((rows.stop - rows.start, others.shape[1]), codes.dtype)
        words = others.view(np.uint64)
        for sums, (picked, own) in zip(block.view(np.uint64), entries[rows], strict=True):
            if tabulated:
                np.add.reduce(words[picked], out=sums)
            else:
                theirs = others[picked]
                np.add.reduce(np.minimum(theirs, own, out=theirs).view(np.uint64), out=sums)
        yield rows, columns, np.ascontiguousarray(block[:, : count - columns.start])


def narrowest_type(most: int) -> type[np.integer[Any]]:
    """The smallest type that holds 0 to `most`. Narrow sums are several times as quick."""
    return next(kind for kind in (np.uint8, np.uint16, np.int32, np.int64) if most <= np.iinfo(kind).max)
