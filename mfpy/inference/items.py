"""How often each item was raised, how salient it was, and whether new items were still appearing."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from mfpy.core.arrays import Floats, Indices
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
class Frequencies:
    """The items of one `group`, or of all cases if that is `None`."""

    group: str | None
    cases: int
    units: int
    items: tuple[ItemCount, ...]


class Salience(NamedTuple):
    """An item's mean place in the lists of the `cases` that have it, and its salience over all lists."""

    item: str
    cases: int
    mean_place: float
    smith: Estimate
    sutrop: float


@dataclass(frozen=True)
class Saturation:
    """`curve[m − 1]` is how many different items m units hold on average, with the range of 95% of random orders.

    `new_items` is what the last unit adds on average. `unseen` is the share of mentions whose item no other unit
    raised, which estimates the chance that a newcomer's item is new (Good and Turing).
    """

    curve: tuple[Estimate, ...]
    cases: int
    units: int
    items: int
    new_items: float
    unseen: Estimate


def table_order(table: Table) -> Indices:
    """The cases in their `content_order`."""
    ranks = np.argsort(np.argsort(np.array(table.items)))
    marks = (np.einsum("ij,j->i", cells, np.sqrt(ranks + 2.0)) for cells in (table.raised, table.scores))
    return content_order(table.cases, list(marks))


def item_frequencies(table: Table, units: ArrayLike | None = None, *, progress: Progress = no_progress) -> Frequencies:
    """How often each item was raised and its mean score, the most frequent first.

    Parameters
    ----------
    units
        Which cases belong to one person or family. They widen the intervals by as much as they are alike.
    """
    return _count_items(table, None, np.arange(len(table.cases)), unit_numbers(units, len(table.cases)), progress)


def frequencies_by_group(
    table: Table, values: Iterable[object], units: ArrayLike | None = None, *, progress: Progress = no_progress
) -> tuple[Frequencies, ...]:
    """`item_frequencies` for each value of an attribute, with the items in one order. Blanks are left out."""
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
    """Smith's and Sutrop's salience of each item that was raised, by falling Smith's.

    Smith's is the mean over all lists of (L − place + 1) / L, for a list of L items, and 0 where the item is absent.
    Sutrop's is the share of lists that have the item, divided by its mean place.

    Raises
    ------
    InputError
        If the table does not know the order of its lists.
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
    """How the number of different items grows with the number of units, exactly and over all their orders.

    Raises
    ------
    InputError
        If no item was raised, or there is only one unit.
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
