"""PERMANOVA and the test of spread, on a square of squared dissimilarities with a zero diagonal."""

import numpy as np

from mfpy.core.arrays import Floats, Indices, row_blocks
from mfpy.core.progress import Progress
from mfpy.core.proximity import ROUNDING
from mfpy.core.resampling import p_value
from mfpy.inference.estimates import sum_by

_RUN = 8
"""The sums of every subset of this many rows are tabulated."""
_STRIP = 64
"""Columns taken at a time, so that tables and sums stay in the processor's cache."""
_MOST_TABULATED_GROUPS = 12


def f_ratio(explained: float, total: float, count: int, freedom: int) -> float:
    """F = (SS_explained / freedom) / (SS_residual / (count − freedom − 1))"""
    residual = total - explained
    if abs(residual) <= ROUNDING * total:
        return np.inf if total else 0.0
    return explained / freedom / (residual / (count - freedom - 1))


def within_squares(squares: Floats, codes: Indices) -> float:
    """SS_within = Σ over groups of (Σ d² over its pairs) / its size"""
    groups = (np.flatnonzero(codes == code) for code in range(codes.max() + 1))
    return sum(float(squares.take(rows[:, None] * len(codes) + rows).sum()) / (2 * len(rows)) for rows in groups)


def explained_by_numbers(squares: Floats, centred: Floats) -> Floats:
    """SS_explained = −x′D²x / (2 x′x), for each row x of numbers that sum to 0."""
    forms = np.zeros(len(centred))
    for start in range(0, len(squares), _STRIP):
        rows = slice(start, start + _STRIP)
        upper = np.triu(squares[rows, start:], 1)
        # Without BLAS, as in the browser, einsum is twice as quick as a matrix product.
        forms += (np.einsum("pk,jk->pj", centred[:, start:], upper) * centred[:, rows]).sum(axis=1)
    explained: Floats = -forms / (centred**2).sum(axis=1)
    return explained


def groups_p(squares: Floats, draws: Indices, progress: Progress) -> float:
    """The share of `draws` whose groups are at least as tight as those of its first row, and so have as large an F.

    Quick sums of rounded squares settle nearly every draw. Those that rounding could have swayed are summed exactly.
    """
    observed, within = within_squares(squares, draws[0]), np.zeros(len(draws))
    doubtful = np.arange(len(draws))
    if draws[0].max() < _MOST_TABULATED_GROUPS:
        step = (float(squares.max()) or 1) * len(squares) / 2.0**31
        within = step * _whole_within(_round(squares, step), draws, progress)
        doubtful = np.flatnonzero(np.abs(within - observed) <= step * len(squares) / 4 + 1e-9 * observed)
    for draw in doubtful.tolist():
        within[draw] = within_squares(squares, draws[draw])
        if len(doubtful) == len(draws):
            progress(draw / len(draws))
    return p_value(-observed, -within[1:])


def _round(squares: Floats, step: float) -> np.ndarray:
    """The upper triangle in whole steps, with zeros to fill the last strip."""
    size = len(squares)
    whole = np.zeros((size + -size % _STRIP,) * 2, np.uint32)
    for rows in row_blocks(size, size):
        whole[rows, :size] = np.triu(np.rint(squares[rows] / step), rows.start)
    return whole


def _whole_within(whole: np.ndarray, draws: Indices, progress: Progress) -> Floats:
    """SS_within for each draw, from whole numbers whose columns sum within 32 bits.

    A group's members among 8 rows are one byte, which looks up the sum of those rows (the method of four Russians).
    The last group takes what the others leave. Two sums are added as one word, since the browser has no other SIMD.
    """
    size, sizes = draws.shape[1], sum_by(draws[0])
    codes = np.pad(draws.astype(np.uint8), ((0, 0), (0, -size % _STRIP)))
    members = codes == np.arange(len(sizes), dtype=np.uint8)[:, None, None]
    subsets = (
        np.packbits(members[:-1], axis=2, bitorder="little").reshape(-1, len(whole) // _RUN).T.astype(np.intp, "C")
    )
    sums = np.zeros((len(sizes), len(draws)))
    for start in range(0, size, _STRIP):
        columns, stop = slice(start, start + _STRIP), min(size, start + _STRIP)
        strip = np.ascontiguousarray(whole[: stop + -stop % _RUN, columns])
        found = _subset_sums(strip.view(np.uint64), subsets).view(np.uint32).reshape(-1, len(draws), _STRIP)
        rest = strip.sum(axis=0, dtype=np.uint32) - found.sum(axis=0, dtype=np.uint32)
        sums[:-1] += (found * members[:-1, :, columns]).sum(axis=2, dtype=np.uint64)
        sums[-1] += (rest * members[-1, :, columns]).sum(axis=1, dtype=np.uint64)
        progress((stop / size) ** 2)
    within: Floats = (sums / sizes[:, None]).sum(axis=0)
    return within


def _subset_sums(words: np.ndarray, subsets: Indices) -> np.ndarray:
    """For each column of `subsets`, the sum of the rows of `words` that its bytes mark."""
    runs = words.reshape(-1, _RUN, words.shape[1])
    total = np.zeros((subsets.shape[1], words.shape[1]), np.uint64)
    picked = np.empty_like(total)
    for batch in row_blocks(len(runs), words.shape[1] << _RUN):
        tables = np.zeros((batch.stop - batch.start, 1 << _RUN, words.shape[1]), np.uint64)
        for bit in range(_RUN):
            np.add(tables[:, : 1 << bit], runs[batch, bit, None], out=tables[:, 1 << bit : 2 << bit])
        for table, chosen in zip(tables, subsets[batch], strict=True):
            total += table.take(chosen, axis=0, out=picked, mode="clip")
    return total


def centroid_distances(squares: Floats, codes: Indices, unbiased: bool = False) -> Floats:
    """Each case's distance to its group's centroid: z² = mean d² to the group − half the mean d² within it.

    Each case pulls the centroid its way, so a small group looks tight, and its cases look alike in their distances.
    `unbiased` estimates the distance to the true centroid instead: z² = (Σ d² − Σ over pairs d² / (n − 1)) / (n − 2).
    A negative z², which a dissimilarity that is not Euclidean can give, counts as 0.
    """
    sizes, sums = sum_by(codes), np.einsum("ij,ij->i", squares, codes[:, None] == codes)
    shared = sum_by(codes, sums) / 2 / (sizes - unbiased)
    distances: Floats = np.sqrt(np.maximum(0, (sums - shared[codes]) / (sizes - 2 * unbiased)[codes]))
    return distances


def between_squares(values: Floats, draws: Indices) -> Floats:
    """The analysis of variance's SS_between of some values, for each row of codes."""
    centred, sizes = values - values.mean(), sum_by(draws[0])
    centred[np.abs(centred) <= ROUNDING * np.abs(values).max()] = 0
    sums = np.array([np.bincount(codes, centred) for codes in draws])
    between: Floats = (sums**2 / sizes).sum(axis=1)
    return between
