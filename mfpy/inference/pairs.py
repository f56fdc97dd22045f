"""One row for each pair of cases, for mixed models elsewhere."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from mfpy.core.arrays import Floats, Indices, read_only
from mfpy.core.attributes import Attributes
from mfpy.core.errors import LimitError
from mfpy.core.labels import Labels
from mfpy.core.resampling import by_first_case, unit_numbers
from mfpy.core.text import natural_key
from mfpy.inference.ties import count_pairs, pairs_within
from mfpy.measures import PARTS, MetricFrequency

MOST_PAIRS = 1_000_000
"""About as many rows as a spreadsheet holds."""


@dataclass(frozen=True, eq=False, repr=False)
class PairTable:
    """`first` and `second` are positions among `cases`. `values` has a column for each of MF's `PARTS`."""

    cases: Labels
    attributes: Attributes
    first: Indices
    second: Indices
    values: Floats

    def __len__(self) -> int:
        return len(self.first)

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
    """Each pair once, with both cases' attributes and the three MF values, in the natural order of the cases' names.

    Parameters
    ----------
    within
        Units, as from `table.attributes.units()`, to keep only the pairs inside a family or a person.

    Raises
    ------
    LimitError
        Past a million pairs.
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
