"""Numbers and columns that stand apart from the rest, and so may not be scores."""

from collections.abc import Iterable

import numpy as np

from mfpy.arrays import Floats, Indices

_CODES = np.array(
    [int(digit * length) for digit in "123456789" for length in range(2, 7)]
    + [10**length - less for length in range(2, 7) for less in (2, 3, 4)]
)
_COMMON_SCALE = 10
"""Ratings up to this are never far from the others."""
_RARE = 0.05


def is_code(numbers: Floats) -> np.ndarray:
    """77, 99, 998 and the like."""
    return np.isin(np.abs(numbers), _CODES)


def suspect_numbers(values: Floats, counts: Indices, codes_only: bool = False) -> list[float]:
    """Among sorted distinct `values`, each used `counts` times, those that look like missing codes or slips."""
    found = _suspect_negatives(values)
    rest = ~np.isin(values, found) & (values > 0)
    floor = float(np.abs(values[(values < 0) & ~np.isin(values, found)]).max(initial=0))
    values, counts = values[rest], counts[rest]
    # Peel from the top, so that 99 does not hide 9.
    while (cut := _gap(np.maximum(values, floor), counts, codes_only)) is not None:
        found += values[cut:].tolist()
        values, counts = values[:cut], counts[:cut]
    return sorted(found)


def _gap(values: Floats, counts: Indices, codes_only: bool) -> int | None:
    """The index from which the largest values stand apart."""
    rare = max(1, _RARE * counts.sum())
    for cut in range(len(values) - 1, max(0, len(values) - 12), -1):
        below, above = values[cut - 1], values[cut:]
        code = above[0] >= 1.5 * below and is_code(above).all()
        nine = above.tolist() == [9] and below <= 7
        eight = above.tolist() == [8, 9] and below <= 5
        slip = above[0] > _COMMON_SCALE and above[0] >= 2 * below and counts[cut:].sum() <= rare
        if code or (not codes_only and (nine or eight or slip)):
            return cut
    return None


def _suspect_negatives(values: Floats) -> list[float]:
    negative = values[values < 0]
    if not len(negative):
        return []
    whole = (negative % 1 == 0).all()
    runs_through_zero = whole and -negative[0] == len(negative) and values[-1] <= len(negative) + 1
    if whole and len(negative) <= 3 and not runs_through_zero:
        codes = is_code(negative) | (negative >= -9)
        if codes.all():
            return list(negative.tolist())
    # On a scale with real negatives, a code lies far below them.
    codes = is_code(negative) | (negative == -9)
    return list(negative[codes & (-negative >= 1.5 * np.abs(negative[~codes]).max(initial=0))].tolist())


def off_scale(columns: Iterable[Floats]) -> list[int]:
    """The columns that are mostly filled, and whose usual value is far above the usual column's largest."""
    tops, usual = np.array([_top_and_usual(column) for column in columns]).T
    if not tops.any():
        return []
    scale = np.sort(tops[tops > 0])[(np.count_nonzero(tops) - 1) // 2]
    return list(np.flatnonzero(usual > 2 * scale).tolist())


def _top_and_usual(column: Floats) -> tuple[float, float]:
    sizes = np.abs(column)
    sizes = sizes[sizes > 0]
    if sizes.max(initial=0) > _COMMON_SCALE:
        sizes = sizes[~is_code(sizes)]
    top = float(sizes.max(initial=0))
    # Within the common scale, only a column that every case of many has filled stands out.
    if len(sizes) < max(2, len(column) / 2) or not (top > _COMMON_SCALE or len(sizes) == len(column) >= 8):
        return top, 0
    middle = (len(sizes) - 1) // 2
    return top, float(np.partition(sizes, middle)[middle])
