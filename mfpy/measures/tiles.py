"""A symmetric square is filled in tiles that fit the processor's cache. Each is worked out once and stored twice."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mfpy.core.arrays import Floats
from mfpy.core.progress import Progress

Tile = tuple[slice, slice, NDArray[Any]]
"""Rows, columns, and a value for each of their pairs."""

HEIGHT, WIDTH = 128, 1272
"""Not a power of two across, or the cells of a column would compete for one place in the cache."""
_BELOW = np.tri(HEIGHT, k=-1, dtype=bool)


def bands(count: int, progress: Progress, lower: bool = False) -> Iterator[tuple[slice, list[slice]]]:
    """Runs of rows from the last to the first, each with the runs of columns that cover its part of the upper triangle,
    or of the `lower`. Both include the diagonal."""
    for top in reversed(range(0, count, HEIGHT)):
        bottom = min(count, top + HEIGHT)
        first, last = (0, bottom) if lower else (top, count)
        yield slice(top, bottom), [slice(left, min(last, left + WIDTH)) for left in range(first, last, WIDTH)]
        progress(1 - (top / count) ** 2 if lower else (1 - top / count) ** 2)


def store(square: Floats, rows: slice, columns: slice, tile: Floats) -> None:
    """Put a tile of the upper triangle in its place and in its mirror image's. The tile may be changed."""
    if rows.start == columns.start:
        height = len(tile)
        np.copyto(tile[:, :height], tile[:, :height].T, where=_BELOW[:height, :height])
    square[rows, columns] = tile
    square[columns, rows] = tile.T
