"""Array types, and the few array habits that the whole package shares."""

from collections.abc import Iterator
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Flags = NDArray[np.bool_]

Array = TypeVar("Array", bound=NDArray[Any])

# Once glibc has freed a large block, it keeps such memory for reuse. Until then it hands each work array back to the
# system, and fetching them again can take longer than the arithmetic.
np.empty(30 << 20, np.uint8)


def read_only(array: Array) -> Array:
    """The same array, locked, so that results can share it safely."""
    array.flags.writeable = False
    return array


def row_blocks(rows: int, columns: int, cells: int = 1 << 16) -> Iterator[slice]:
    """Runs of rows with about `cells` cells each, so that temporaries stay in the processor's cache."""
    step = max(1, cells // max(1, columns))
    for start in range(0, rows, step):
        yield slice(start, min(rows, start + step))


def pair_values(square: Floats) -> Floats:
    """A new array with one value for each pair i < j, in SciPy's condensed order."""
    return np.concatenate([row[i + 1 :] for i, row in enumerate(square)])
