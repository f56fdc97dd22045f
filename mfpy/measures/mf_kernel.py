"""The MF equations, and their evaluation for all pairs."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mfpy.core.arrays import Floats, Indices
from mfpy.core.progress import Progress
from mfpy.measures.overlap import Whole, narrowest_type, shared_minima
from mfpy.measures.sparse import Cells, mirror


def frequency_similarity(j: NDArray[Any] | int, f: NDArray[Any] | int, m: NDArray[Any] | int, n: int) -> Floats:
    """frequency = (√(j/N) + 1 − |√(f/N) − √(m/N)|) / 2"""
    result: Floats = (np.sqrt(j / float(n)) + 1 - np.abs(np.sqrt(f / float(n)) - np.sqrt(m / float(n)))) / 2
    return result


def mf_squares(cells: Cells, tops: Floats, n: int, parts: Sequence[str], progress: Progress) -> list[Floats]:
    """One square array for each of `parts`, in one pass.

    Σ|a − b| = Σa + Σb − 2 Σ min(a, b), and both min(a, b) and j involve shared items only. A raised cell is coded as
    its score in whole units with a 1 in a higher bit, so one sum of minima holds j above that bit and Σ min below it.
    """
    units, top = _whole_units(cells, tops)
    totals = np.zeros(cells.shape[0], np.int64)
    np.add.at(totals, cells.cases, units)
    shift = int(totals.max()).bit_length()
    kind = narrowest_type((2 * int(cells.counts.max()) << shift) | ((1 << shift) - 1))
    codes, totals, counts = (units + (1 << shift)).astype(kind), totals.astype(kind), cells.counts.astype(kind)
    frequencies = _frequencies(cells.counts, n)

    squares = {part: np.empty((len(counts), len(counts))) for part in parts}
    for rows, columns, sums in shared_minima(cells, codes, progress):
        j = sums >> shift
        block = {}
        if "overall" in parts or "score" in parts:
            # score = 1 − Σ|a − b| / (top (j + f + m)), which is 1 for two empty cases
            sums &= (1 << shift) - 1
            differences = totals[rows, None] + totals[columns] - sums - sums
            either = counts[rows, None] + counts[columns] - j
            either[np.ix_(counts[rows] == 0, counts[columns] == 0)] = 1
            block["score"] = 1 - differences / (either * top)
        if "overall" in parts or "frequency" in parts:
            block["frequency"] = frequencies(rows, columns, j)
        if "overall" in parts:
            block["overall"] = (block["score"] + block["frequency"]) * 0.5
        for part, square in squares.items():
            square[rows, columns] = block[part]
    return [mirror(square) for square in squares.values()]


def _whole_units(cells: Cells, tops: Floats) -> tuple[NDArray[np.int64], float]:
    """The scores as whole numbers of some unit, and the top of the scale in that unit. Sums of whole numbers are exact,
    so identical cases score exactly 1. Decimals get all the bits that the sums leave free."""
    finest = 2.0 ** (62 - 2 * int(cells.counts.max()).bit_length())
    values, top = cells.values, float(tops[0])
    if top > finest or (tops != top).any() or (values != np.rint(values)).any():
        values, top = np.rint(values / tops[cells.items] * finest), finest
    return values.astype(np.int64), top


def _frequencies(counts: Indices, n: int) -> Callable[[slice, slice, Whole], Floats]:
    """The frequency part of a block, given its j. It depends on j and the two list lengths alone, so it is looked up
    whenever there are fewer such combinations than pairs."""
    lengths = np.flatnonzero(np.bincount(counts))
    depth = int(lengths[-1]) + 1
    if len(lengths) ** 2 * depth > min(len(counts) ** 2 // 2, 1 << 20):
        return lambda rows, columns, j: frequency_similarity(j, counts[rows, None] - j, counts[columns] - j, n)
    shared = np.arange(depth)
    alone = np.maximum(lengths[:, None] - shared, 0)
    known = frequency_similarity(shared, alone[:, None], alone, n).ravel()
    second = np.searchsorted(lengths, counts) * depth
    first = second * len(lengths)
    # Every index is in range; clipping is merely quicker than checking.
    return lambda rows, columns, j: known.take(first[rows, None] + second[columns] + j, mode="clip")
