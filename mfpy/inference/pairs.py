"""One row for each pair of cases, for mixed models elsewhere."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from mfpy.core.arrays import Floats, Indices, read_only
from mfpy.core.attributes import Attributes
from mfpy.core.display import Column, Shown
from mfpy.core.errors import LimitError, counted
from mfpy.core.labels import Labels
from mfpy.core.resampling import by_first_case, unit_numbers
from mfpy.core.text import natural_key
from mfpy.inference.ties import count_pairs, pairs_within
from mfpy.measures import PARTS, MetricFrequency

MOST_PAIRS = 1_000_000
"""About as many rows as a spreadsheet holds."""


@dataclass(frozen=True, eq=False, repr=False)
class PairTable(Shown):
    """One row for each pair of cases, from `pair_table`. `header` and `rows()` give it whole, as does `to_frame()`.

    Attributes
    ----------
    cases : Labels
    attributes : Attributes
    first, second : ndarray
        Each pair's positions among `cases`.
    values : ndarray
        A column for each of MF's three parts.

    Examples
    --------
    >>> mfpy.inference.pair_table(mfpy.metric_frequency(table)).header
    ('Case 1', 'Case 2', 'Overall MF', 'Score MF', 'Frequency MF')
    """

    cases: Labels
    attributes: Attributes
    first: Indices
    second: Indices
    values: Floats

    def __len__(self) -> int:
        return len(self.first)

    def __repr__(self) -> str:
        return f"PairTable({counted(len(self), 'pair')})"

    def _columns(self) -> Iterable[Column]:
        return zip(self.header, zip(*self.rows(), strict=True), strict=False)

    @property
    def header(self) -> tuple[str, ...]:
        described = (f"{name} {side}" for name in (self.cases.noun.capitalize(), *self.attributes) for side in (1, 2))
        return (*described, *(f"{part.title()} MF" for part in PARTS))

    def rows(self) -> Iterator[tuple[str | float, ...]]:
        """The rows under `header`, one at a time."""
        columns = (self.cases, *self.attributes.values())
        for first, second, values in zip(self.first, self.second, self.values, strict=True):
            yield (*(column[case] for column in columns for case in (first, second)), *values.tolist())


def pair_table(mf: MetricFrequency, within: ArrayLike | None = None) -> PairTable:
    """List each pair once, with both cases' attributes and the three MF values, for a mixed model elsewhere.

    Parameters
    ----------
    mf : MetricFrequency
        From `metric_frequency`.
    within : array_like, optional
        Units, as from `table.attributes.units()`, to keep only the pairs inside a family or a person.

    Returns
    -------
    PairTable
        In the natural order of the cases' names.

    Raises
    ------
    LimitError
        Past a million pairs.

    Examples
    --------
    >>> mfpy.inference.pair_table(mfpy.metric_frequency(table))
    PairTable(3 pairs)
    """
    cases = mf.table.cases
    order = np.array(sorted(range(len(cases)), key=lambda case: natural_key(cases[case])))
    groups = np.zeros_like(order) if within is None else by_first_case(unit_numbers(within, len(cases))[order])
    if (count := count_pairs(groups)) > MOST_PAIRS:
        raise LimitError(
            f"There are {count:,} pairs, and the table of pairs holds at most {MOST_PAIRS:,}. "
            "Keep only the pairs inside families or people, or analyse a part of the data."
        )
    first, second = (read_only(order[side]) for side in pairs_within(groups))
    values = np.column_stack([mf.matrix(part).values[first, second] for part in PARTS])
    return PairTable(cases, mf.table.attributes, first, second, read_only(values))
