"""How often each item was raised, how salient it was, and whether new items were still appearing."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from mfpy.core.arrays import Floats, Indices
from mfpy.core.display import Column, Shown, columns_of
from mfpy.core.errors import InputError
from mfpy.core.progress import Progress, no_progress, span
from mfpy.core.resampling import by_first_case, unit_numbers
from mfpy.core.sampling import Chance
from mfpy.core.table import Table
from mfpy.core.text import natural_key
from mfpy.inference.estimates import LEVEL, Estimate, Mean, share, sum_by
from mfpy.inference.grouping import as_attribute, content_order

ORDERS = 200
"""How many random orders give the band about the saturation curve."""


class ItemCount(NamedTuple):
    """How many cases raised an item, their share, and their mean score (`None` if there are none)."""

    item: str
    cases: int
    share: Estimate
    score: Estimate | None


@dataclass(frozen=True)
class Frequencies(Shown, table=["items"]):
    """How often each item was raised, among all cases or in one group.

    Attributes
    ----------
    group : str or None
    cases, units : int
        How many cases there are, and how many independent people or families.
    items : tuple
        For each `item`: the `cases` that raised it, their `share`, and their mean `score`, both with 95% intervals.

    Examples
    --------
    >>> first = mfpy.inference.item_frequencies(table).items[0]
    >>> first.item, first.cases, first.score.value
    ('Green', 2, 7.0)
    """

    group: str | None
    cases: int
    units: int
    items: tuple[ItemCount, ...]


class Salience(NamedTuple):
    """How readily one item came to mind, as `salience` gives it.

    Attributes
    ----------
    item : str
    cases : int
        How many lists have it.
    mean_place : float
        Its mean place in those lists, from 1.
    smith : Estimate
    sutrop : float
        Both are 1 for an item that opens every list.

    Examples
    --------
    >>> ordered = mfpy.read_table(b"id,item\\nA,Sleep\\nA,Work\\nB,Sleep\\nC,Work\\nC,Sleep", layout="long")
    >>> mfpy.inference.salience(ordered)[1][:3]
    ('Work', 2, 1.5)
    """

    item: str
    cases: int
    mean_place: float
    smith: Estimate
    sutrop: float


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


def table_order(table: Table) -> Indices:
    """The cases in their `content_order`."""
    ranks = np.argsort(np.argsort(np.array(table.items)))
    marks = (np.einsum("ij,j->i", cells, np.sqrt(ranks + 2.0)) for cells in (table.raised, table.scores))
    return content_order(table.cases, list(marks))


def item_frequencies(table: Table, units: ArrayLike | None = None, *, progress: Progress = no_progress) -> Frequencies:
    """How often each item was raised and its mean score, the most frequent first.

    Parameters
    ----------
    table : Table
    units : list, optional
        Which cases belong to one person or family, as from `table.attributes.units()`.
        They widen the intervals by as much as they are alike.
    progress : callable, optional
        Called with the share that is done.

    Returns
    -------
    Frequencies

    Examples
    --------
    >>> [(item.item, item.cases) for item in mfpy.inference.item_frequencies(table).items[:2]]
    [('Green', 2), ('Blue', 1)]
    """
    return _count_items(table, None, np.arange(len(table.cases)), unit_numbers(units, len(table.cases)), progress)


def frequencies_by_group(
    table: Table, values: Iterable[object], units: ArrayLike | None = None, *, progress: Progress = no_progress
) -> tuple[Frequencies, ...]:
    """`item_frequencies` for each value of an attribute, with the items in one order.

    Parameters
    ----------
    table : Table
    values : list
        Each case's group. Blanks are left out.
    units : list, optional
        Which cases belong to one person or family, as from `table.attributes.units()`.
    progress : callable, optional
        Called with the share that is done.

    Returns
    -------
    tuple of Frequencies

    Examples
    --------
    >>> groups = mfpy.inference.frequencies_by_group(table, ["F", "M", "F"])
    >>> [(own.group, own.items[0].item, own.items[0].cases) for own in groups]
    [('F', 'Green', 2), ('M', 'Green', 0)]
    """
    attribute, numbers = as_attribute(values, table.cases), unit_numbers(units, len(table.cases))
    if not (count := len(attribute.levels)):
        raise InputError("The attribute is blank for every case. Choose another.")
    steps = (span(progress, code / count, (code + 1) / count) for code in range(count))
    return tuple(
        _count_items(table, level, np.flatnonzero(attribute.codes == code), numbers, step)
        for code, (level, step) in enumerate(zip(attribute.levels, steps, strict=True))
    )


def _count_items(table: Table, group: str | None, cases: Indices, numbers: Indices, progress: Progress) -> Frequencies:
    table.check_items("Counting items")
    units, totals, items = by_first_case(numbers[cases]), table.raised.sum(axis=0).tolist(), []
    sizes = sum_by(units)
    scale = float(table.scores.min(where=table.raised, initial=np.inf)), float(table.scores.max())
    for item in sorted(range(len(totals)), key=lambda item: (-totals[item], natural_key(table.items[item]))):
        scores = table.scores[cases, item]
        raisers, given = units[scores > 0], scores[scores > 0]
        score = Mean.of(given, raisers).estimate.clipped(*scale) if len(given) else None
        items.append(ItemCount(table.items[item], len(given), share(sum_by(raisers, None, len(sizes)), sizes), score))
        progress(len(items) / len(totals))
    return Frequencies(group, len(cases), len(sizes), tuple(items))


def salience(table: Table, units: ArrayLike | None = None) -> tuple[Salience, ...]:
    """Which items came to mind both often and early: Smith's and Sutrop's salience.

    Smith's is the mean over all lists of (L − place + 1) / L, for a list of L items, and 0 where the item is absent.
    Sutrop's is the share of lists that have the item, divided by its mean place.

    Parameters
    ----------
    table : Table
        Read from lists, so that it knows their order.
    units : list, optional
        Which cases belong to one person or family, as from `table.attributes.units()`.

    Returns
    -------
    tuple of Salience
        One for each item that was raised, by falling Smith's salience.

    Raises
    ------
    InputError
        If the table does not know the order of its lists.

    Examples
    --------
    >>> ordered = mfpy.read_table(b"id,item\\nA,Sleep\\nA,Work\\nB,Sleep\\nC,Work\\nC,Sleep", layout="long")
    >>> [(found.item, round(found.smith.value, 2)) for found in mfpy.inference.salience(ordered)]
    [('Sleep', 0.83), ('Work', 0.5)]
    """
    if table.places is None:
        raise InputError("Salience needs the order in which items were named. Open a file that lists them in order.")
    numbers = unit_numbers(units, len(table.cases))
    sizes, lengths = sum_by(numbers), table.raised.sum(axis=1)
    cases, items = np.nonzero(table.raised)
    # Merged and dropped items leave gaps among the places, so each list is counted afresh.
    items = items[np.lexsort([np.array(table.items)[items], table.places[cases, items], cases])]
    places = np.arange(len(cases)) - (np.cumsum(lengths) - lengths)[cases] + 1
    weights, found = (lengths[cases] - places + 1) / lengths[cases], []
    order = np.argsort(items, kind="stable")
    for own in np.split(order, np.flatnonzero(np.diff(items[order])) + 1) if len(order) else ():
        smith = Mean.of_totals(sum_by(numbers[cases[own]], weights[own], len(sizes)), sizes).estimate.clipped(0, 1)
        place = float(places[own].mean())
        found.append(Salience(table.items[items[own[0]]], len(own), place, smith, len(own) / len(lengths) / place))
    return tuple(sorted(found, key=lambda entry: (-round(entry.smith.value, 12), natural_key(entry.item))))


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
