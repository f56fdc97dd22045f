"""Seeded permutations and resamples that keep together the cases that belong together.

`units` is `Attributes.units()`: one number for each case, or `None` where every case stands alone. The draws follow the
order of the cases, never the numbers that the units happen to have.
"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mfpy.core.arrays import Floats, Indices, row_blocks
from mfpy.core.errors import InputError, counted
from mfpy.core.sampling import Chance

PERMUTATIONS = 999


def by_first_case(groups: ArrayLike) -> Indices:
    """The same grouping, numbered from 0 in the order in which the groups first appear."""
    _, firsts, inverse = np.unique(np.asarray(groups), return_index=True, return_inverse=True)
    return np.argsort(np.argsort(firsts))[inverse]


def unit_numbers(units: ArrayLike | None, cases: int) -> Indices:
    """Each case's unit, from 0 by first case. Without `units`, each case is one."""
    if units is None:
        return np.arange(cases)
    if np.shape(units) != (cases,):
        raise InputError(f"The units must be one number for each of the {counted(cases, 'case')}.")
    return by_first_case(units)


def is_constant_within(values: NDArray[Any], units: Indices) -> bool:
    """Whether all the cases of a unit have one value. `units` is from `unit_numbers`."""
    return bool((values[_first_cases(units)][units] == values).all())


def permutations(
    values: ArrayLike, units: ArrayLike | None = None, persons: ArrayLike | None = None, count: int = PERMUTATIONS
) -> Indices:
    """Rearrangements of an attribute that are as likely as the real one if it has no bearing on the cases.

    Parameters
    ----------
    values
        The attribute, one value for each case, without blanks.
    units
        An attribute of the unit is permuted among whole units, and one that varies inside units inside them.
    persons
        Whose list each case is, where units hold several people with several lists each. An attribute of the person is
        then permuted among the people of a unit, and one that varies inside people inside them.
    count
        How many rearrangements.

    Returns
    -------
    ndarray
        `count` × cases positions, so that `values[result]` holds one rearrangement in each row. Where whole units of
        unequal size trade values, the number of cases with each value differs from row to row.
    """
    given = np.asarray(values)
    cases = len(given)
    whole = unit_numbers(persons if units is None else units, cases)
    people = by_first_case(whole * cases + unit_numbers(persons, cases))
    # The largest blocks that have one value each trade it, inside the blocks of the next size.
    strata, blocks = np.zeros(cases, np.intp), whole
    for finer in (people, np.arange(cases)):
        if not is_constant_within(given, blocks):
            strata, blocks = blocks, finer
    firsts = _first_cases(blocks)
    result, chance = np.empty((count, cases), np.intp), Chance()
    for rows in row_blocks(count, cases):
        result[rows] = firsts.take(_shuffle_within(strata[firsts], rows.stop - rows.start, chance)).take(blocks, axis=1)
    return result


def p_value(observed: float, permuted: Floats) -> float:
    """(1 + permutations at least as large) / (1 + permutations). What differs by rounding alone is as large."""
    return (1 + int(np.count_nonzero(permuted >= observed - 1e-9 * abs(observed)))) / (1 + len(permuted))


def bootstrap_weights(cases: int, units: ArrayLike | None = None, count: int = PERMUTATIONS) -> Floats:
    """`count` × cases: how often each case comes up when whole units are drawn with replacement."""
    numbers = unit_numbers(units, cases)
    total = int(numbers.max()) + 1
    drawn = (Chance().uniforms(count * total) * total).astype(np.intp).reshape(count, total)
    drawn += total * np.arange(count)[:, None]
    return np.bincount(drawn.ravel(), minlength=count * total).reshape(count, total).astype(np.float64)[:, numbers]


def _first_cases(numbers: Indices) -> Indices:
    return np.unique(numbers, return_index=True)[1]


def _shuffle_within(strata: Indices, count: int, chance: Chance) -> Indices:
    """`count` permutations that keep each position in its stratum. A key holds the stratum, 32 random bits and the
    position, so that no two are equal and the quickest sort will do."""
    size, bits = len(strata), len(strata).bit_length()
    keys = (chance.uniforms(count * size) * 2.0**32).astype(np.int64).reshape(count, size) << bits
    keys |= (strata.astype(np.int64) << (32 + bits)) | np.arange(size)
    keys.sort(axis=1)
    places = np.argsort(np.argsort(strata, kind="stable"))
    shuffled: Indices = (keys & ((1 << bits) - 1)).astype(np.intp).take(places, axis=1)
    return shuffled
