"""What the kernels share. Each fills one triangle, visits only a case's non-zero cells, and then mirrors."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mfpy.core.arrays import Floats, Indices
from mfpy.core.progress import Progress

WORD = 8
"""Bytes in the widest whole number."""

_BLOCK_CELLS = 1 << 15
_TILE = 128


@dataclass(frozen=True, eq=False)
class Cells:
    """Where a table's non-zero cells are, case by case, and their values."""

    shape: tuple[int, int]
    cases: Indices
    items: Indices
    values: Floats
    counts: Indices

    @classmethod
    def of(cls, scores: NDArray[Any]) -> "Cells":
        positions = np.flatnonzero(scores != 0)
        cases, items = np.divmod(positions, scores.shape[1])
        values = scores.take(positions).astype(np.float64, copy=False)
        return cls((len(scores), scores.shape[1]), cases, items, values, np.bincount(cases, minlength=len(scores)))

    def totals(self, values: NDArray[Any]) -> Floats:
        """Each case's sum of `values`, which has one entry for each cell."""
        return np.bincount(self.cases, values, self.shape[0]).astype(np.float64, copy=False)

    def columns(self, values: NDArray[Any], padding: int = 0) -> NDArray[Any]:
        """`values` laid out as items × cases, so that gathering an item copies one run of memory."""
        columns = np.zeros((self.shape[1], self.shape[0] + padding), values.dtype)
        columns[self.items, self.cases] = values
        return columns

    def runs(self) -> list[slice]:
        """Which cells belong to each case."""
        ends = np.cumsum(self.counts).tolist()
        return [slice(start, stop) for start, stop in zip([0, *ends], ends, strict=False)]


def upper_blocks(count: int, progress: Progress) -> Iterator[tuple[slice, slice]]:
    """Rows and columns of cache-sized blocks that cover the upper triangle, diagonal included. Each starts at
    a multiple of `WORD`."""
    start = 0
    while start < count:
        stop = min(count, start + WORD * min(WORD, 1 + _BLOCK_CELLS // (WORD * (count - start))))
        yield slice(start, stop), slice(start, count)
        progress(1 - (1 - stop / count) ** 2)
        start = stop


def mirror(square: Floats, combine: np.ufunc | None = None) -> Floats:
    """Make a square symmetric in place: copy the upper triangle, or `combine` it with the lower one."""
    below = np.tri(_TILE, k=-1, dtype=bool)
    for top in range(0, len(square), _TILE):
        for left in range(top, len(square), _TILE):
            upper = square[top : top + _TILE, left : left + _TILE]
            lower = square[left : left + _TILE, top : top + _TILE]
            if combine is not None:
                upper[...] = combine(upper, lower.T)
            if left == top:
                np.copyto(lower, upper.T, where=below[: len(upper), : len(upper)])
            else:
                lower[...] = upper.T.copy()
    return square


def case_pieces(cells: Cells, progress: Progress) -> Iterator[tuple[int, slice]]:
    """Each case with its cells. A long list comes in pieces, so that a piece × all cases stays in the cache."""
    count = cells.shape[0]
    step = max(16, 4 * _BLOCK_CELLS // count)
    for case, run in enumerate(cells.runs()):
        for start in range(run.start, run.stop, step):
            yield case, slice(start, min(run.stop, start + step))
        if case % 32 == 0:
            progress(case / count)
    progress(1)
