"""Numbers, columns and listed items that stand apart from the rest."""

import numpy as np

from mfpy.core.arrays import Floats, Indices
from mfpy.read.formats.cells import understood
from mfpy.read.guess import words

_REPEATED_DIGITS = [int(digit * length) for digit in "123456789" for length in range(2, 7)]
_CODES = np.sort(_REPEATED_DIGITS + [10**length - less for length in range(2, 7) for less in (2, 3, 4)])
COMMON_SCALE = 10
"""Ratings up to this are never far from the others."""
_RARE = 0.05


def is_code(numbers: Floats) -> np.ndarray:
    """77, 99, 998 and the like."""
    return np.asarray(_CODES.take(np.searchsorted(_CODES, np.abs(numbers)), mode="clip") == np.abs(numbers))


def suspect_numbers(numbers: Floats, uses: Indices, codes_only: bool = False) -> list[float]:
    """Among `numbers`, each in `uses` cells, those that look like missing codes or typing slips."""
    values = np.unique(numbers)
    found = _suspect_negatives(values)
    values = values[~np.isin(values, found)]
    # Where there are real negatives, a number must stand apart from their size too.
    floor = -values.min(initial=0)
    values = values[values > 0]
    sizes, end = np.maximum(values, floor), len(values)
    share = _RARE * uses[numbers > 0].sum()
    # Peel from the top, so that 99 does not hide 9.
    for cut in (np.flatnonzero((sizes[1:] >= 1.25 * sizes[:-1]) & (sizes[1:] >= 8)) + 1)[::-1].tolist():
        below, above = sizes[cut - 1], values[cut:end]
        cells = uses[(numbers >= above[0]) & (numbers <= above[-1])].sum()
        # Among a handful of scores, a lone high one is no surprise if it fits the same scale, to 10 or to 100.
        rare = cells <= share or (cells == 1 and above[0] > (COMMON_SCALE if below <= COMMON_SCALE else 100))
        codes = above[0] >= 1.5 * below and is_code(above).all()
        if codes or (not codes_only and _stand_apart(below, above, rare)):
            end = cut
    return sorted(found + values[end:].tolist())


def _stand_apart(below: float, above: Floats, rare: bool) -> bool:
    if above[0] < COMMON_SCALE:
        return (above.tolist() == [9] and below <= 7) or (above.tolist() == [8, 9] and below <= 5)
    factor = 1.5 if below <= COMMON_SCALE < above[0] else 2
    return bool((rare and above[0] >= factor * below) or (len(above) <= 3 and above[0] >= 10 * below))


def _suspect_negatives(values: Floats) -> list[float]:
    negative = values[values < 0]
    codes = is_code(negative) | (negative == -9)
    if 0 < len(negative) <= 3 and (codes | np.isin(negative, range(-9, 0))).all():
        runs_through_zero = -negative[0] == len(negative) and values[-1] <= len(negative) + 1
        return [] if runs_through_zero else list(negative.tolist())
    # On a scale with real negatives, a code lies far below them.
    return list(negative[codes & (-negative >= 1.5 * np.abs(negative[~codes]).max(initial=0))].tolist())


def off_scale(tallies: list[tuple[Floats, Indices]], rows: int) -> list[int]:
    """The columns that are mostly filled, and whose usual value is far above the scale of the others.

    A column's tally has its distinct numbers other than 0, and how often each comes.
    """
    tops, usual, complete = np.array([_sizes(*tally, rows) for tally in tallies]).reshape(-1, 3).T
    if not tops.any():
        return []
    scale = np.sort(tops[tops > 0])[(np.count_nonzero(tops) - 1) // 2]
    # Ratings set the scale even where they are fewer than the columns of ages, weights and the like.
    if (ratings := (usual > 0) & (tops <= COMMON_SCALE)).any():
        scale = min(scale, tops[ratings].max())
    # Within the common scale, only a column that every case of many has filled stands out.
    return list(np.flatnonzero((usual > 2 * scale) & ((tops > COMMON_SCALE) | (complete > 0))).tolist())


def _sizes(values: Floats, uses: Indices, rows: int) -> tuple[float, float, bool]:
    """The largest size, codes apart; the usual size, if half the cases have one; and whether all of many have."""
    if len(values) and not 0 < values[0] <= values[-1] <= COMMON_SCALE:
        order = np.argsort(np.abs(values))
        real = order[~is_code(values[order])]
        values, uses = np.abs(values[real]), uses[real]
    count = int(uses.sum())
    usual = values[np.searchsorted(uses.cumsum(), (count + 1) // 2)] if count >= max(2, rows / 2) else 0
    return values[-1] if count else 0, usual, count == rows >= 8


def unsure_items(names: list[str]) -> tuple[int, ...]:
    """A total, `none`, or a 0 or 99 that fills a gap among words."""
    numbers = np.array([understood(name)[1] for name in names])
    fillers = (is_code(numbers) | (numbers <= 0)) & (np.isnan(numbers).mean() > 0.5)
    return tuple(at for at, name in enumerate(names) if fillers[at] or words.NO_ITEM.match(words.terms(name)))
