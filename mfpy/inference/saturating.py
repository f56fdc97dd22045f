"""Whether new items were still appearing."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from mfpy.core.arrays import Floats, Indices
from mfpy.core.display import Column, Shown, columns_of
from mfpy.core.errors import InputError
from mfpy.core.resampling import by_first_case, unit_numbers
from mfpy.core.sampling import Chance
from mfpy.core.table import Table
from mfpy.inference.estimates import LEVEL, Estimate, share, sum_by
from mfpy.inference.items import table_order

ORDERS = 200
"""How many random orders give the band about the saturation curve."""


@dataclass(frozen=True)
class Saturation(Shown):
    """How the number of different items grows with the number of people or families (`units`).

    Attributes
    ----------
    curve : tuple of Estimate
        `curve[m − 1]` is how many different items m units hold on average, with the range of 95% of random orders.
    cases, units, items : int
        How many there are in all.
    new_items : float
        What the last unit adds on average.
    unseen : Estimate
        The share of mentions whose item no other unit raised. It estimates the chance that a newcomer's item is new.

    Examples
    --------
    >>> found = mfpy.inference.saturation(table)
    >>> found.new_items, found.unseen.value
    (2.0, 0.75)
    """

    curve: tuple[Estimate, ...]
    cases: int
    units: int
    items: int
    new_items: float
    unseen: Estimate

    def _columns(self) -> list[Column]:
        return [("units", range(1, self.units + 1)), *columns_of(self.curve, "items")]


def saturation(table: Table, units: ArrayLike | None = None) -> Saturation:
    """Were new items still appearing? The number of different items as lists are added, averaged over all their orders.

    Parameters
    ----------
    table : Table
    units : list, optional
        Which cases belong to one person or family, as from `table.attributes.units()`.

    Returns
    -------
    Saturation

    Raises
    ------
    InputError
        If no item was raised, or there is only one unit.

    Examples
    --------
    >>> [round(point.value, 2) for point in mfpy.inference.saturation(table).curve]
    [2.67, 5.0, 7.0]
    """
    order = table_order(table)
    numbers = by_first_case(unit_numbers(units, len(order))[order])
    count = int(numbers.max()) + 1
    cases, items = np.nonzero(table.raised[order])
    if count < 2 or not len(items):
        raise InputError("A saturation curve needs raised items, and lists from at least two independent sources.")
    items, holders = np.divmod(np.unique(items * count + numbers[cases]), count)
    _, starts, spread = np.unique(items, return_index=True, return_counts=True)
    chance = Chance()
    firsts = (np.minimum.reduceat(chance.permutation(count)[holders], starts) for _ in range(ORDERS))
    curves = np.array([np.cumsum(sum_by(first, None, count)) for first in firsts])
    low, high = np.quantile(curves, [(1 - LEVEL) / 2, (1 + LEVEL) / 2], axis=0).tolist()
    unique = sum_by(holders[starts[spread == 1]], None, count)
    curve = tuple(map(Estimate, _rarefy(spread, count).tolist(), low, high))
    unseen = share(unique, sum_by(holders, None, count))
    return Saturation(curve, len(order), count, len(starts), float(unique.mean()), unseen)


def _rarefy(spread: Indices, count: int) -> Floats:
    """S(m) = Σ over items of 1 − C(count − k, m) / C(count, m), for an item that k units raised."""
    left, curve = count - np.arange(count), np.zeros(count)
    for holders, items in zip(*np.unique(spread, return_counts=True), strict=True):
        curve += items * (1 - np.cumprod(np.maximum(0, 1 - holders / left)))
    return curve
