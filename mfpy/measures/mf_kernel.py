"""The MF equations, and their evaluation for all pairs."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from mfpy.core.arrays import Floats, Indices
from mfpy.core.progress import Progress
from mfpy.measures.cells import Cells
from mfpy.measures.overlap import shared_totals
from mfpy.measures.tiles import store
from mfpy.measures.totals import Numbers


def frequency_similarity(j: Numbers | int, f: Numbers | int, m: Numbers | int, n: int) -> Floats:
    """frequency = (√(j/N) + 1 − |√(f/N) − √(m/N)|) / 2"""
    result: Floats = (np.sqrt(j / float(n)) + 1 - np.abs(np.sqrt(f / float(n)) - np.sqrt(m / float(n)))) / 2
    return result


def mf_squares(cells: Cells, tops: Floats, n: int, parts: Sequence[str], progress: Progress) -> list[Floats]:
    """One square array for each of `parts`, in one pass.

        Σ|a − b| = Σa + Σb − 2 Σ min(a, b)        j + f + m = (j + f) + (j + m) − j

    Both min(a, b) and j involve shared items only. A raised cell is coded as twice its score in whole units, with a 1
    in a higher bit. So one sum of minima, taken from the two cases' own figures, leaves j + f + m from that bit up and
    Σ|a − b| below it.
    """
    units, top = _whole_units(cells, tops)
    totals = np.zeros(cells.shape[0], np.int64)
    np.add.at(totals, cells.cases, units)
    shift = int(2 * totals.max()).bit_length()
    low = (1 << shift) - 1
    kind = np.min_scalar_type(2 * int(cells.counts.max()) << shift | low)
    codes, own = (2 * units + (1 << shift)).astype(kind), (cells.counts.astype(kind) << shift) + totals.astype(kind)
    frequencies, any_empty = _frequencies(cells.counts, n), not cells.counts.all()

    squares = {part: np.empty((len(own), len(own))) for part in parts}
    for rows, columns, shared in shared_totals(replace(cells, values=codes), np.minimum, progress):
        both = own[rows, None] + own[columns]
        both -= shared
        either = both >> shift
        tiles = {}
        if "overall" in parts or "score" in parts:
            # score = 1 − Σ|a − b| / (top (j + f + m)), which is 1 for two empty cases
            score = (np.maximum(either, 1) if any_empty else either) * top
            np.divide(both & low, score, out=score)
            tiles["score"] = np.subtract(1, score, out=score)
        if "overall" in parts or "frequency" in parts:
            tiles["frequency"] = frequencies(rows, columns, either.astype(np.intp))
        if "overall" in parts:
            tiles["overall"] = tiles["score"] + tiles["frequency"]
            tiles["overall"] *= 0.5
        for part, square in squares.items():
            store(square, rows, columns, tiles[part])
    return list(squares.values())


def _whole_units(cells: Cells, tops: Floats) -> tuple[NDArray[np.int64], float]:
    """The scores as whole numbers of some unit, and the top of the scale in that unit. Sums of whole numbers are exact,
    so identical cases score exactly 1. Decimals get all the bits that the sums leave free."""
    finest = 2.0 ** (62 - 2 * int(cells.counts.max()).bit_length())
    values, top = cells.values, float(tops[0])
    if top > finest or (tops != top).any() or (values != np.rint(values)).any():
        values, top = np.rint(values / tops[cells.items] * finest), finest
    return values.astype(np.int64), top


def _frequencies(counts: Indices, n: int) -> Callable[[slice, slice, Indices], Floats]:
    """The frequency part of a tile, given its j + f + m. It depends on that and the two list lengths alone, so it is
    looked up whenever there are fewer such combinations than pairs."""

    def compute(first: Indices, second: Indices, j: Indices) -> Floats:
        return frequency_similarity(j, np.maximum(first - j, 0), np.maximum(second - j, 0), n)

    lengths = np.flatnonzero(np.bincount(counts))
    depth = int(lengths[-1]) + 1
    if len(lengths) ** 2 * depth > min(len(counts) ** 2 // 2, 1 << 20):
        return lambda rows, columns, either: compute(a := counts[rows, None], b := counts[columns], a + b - either)
    known = compute(lengths[:, None, None], lengths[:, None], np.arange(depth)).ravel()
    starts = np.searchsorted(lengths, counts) * depth
    first, second = starts * len(lengths) + counts, starts + counts
    # Every index is in range; clipping is merely quicker than checking.
    return lambda rows, columns, either: known.take(first[rows, None] + second[columns] - either, mode="clip")
