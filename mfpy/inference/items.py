"""How often each item was raised, and its mean score."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from mfpy.core.arrays import Indices
from mfpy.core.display import Shown
from mfpy.core.errors import InputError
from mfpy.core.progress import Progress, no_progress, span
from mfpy.core.resampling import by_first_case, unit_numbers
from mfpy.core.table import Table
from mfpy.core.text import natural_key
from mfpy.inference.estimates import Estimate, Mean, share, sum_by
from mfpy.inference.grouping import as_attribute, content_order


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
