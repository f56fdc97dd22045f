"""Which items come to mind both often and early."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from mfpy.core.errors import InputError
from mfpy.core.resampling import unit_numbers
from mfpy.core.table import Table
from mfpy.core.text import natural_key
from mfpy.inference.estimates import Estimate, Mean, sum_by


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
