"""Where a matrix comes from, so that it can be made again from a shuffle or a part of the table."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from mfpy.core.arrays import Floats
from mfpy.core.canonical import canonical_table
from mfpy.core.errors import InputError, check_choice
from mfpy.core.labels import Labels
from mfpy.core.progress import Progress, no_progress
from mfpy.core.proximity import Proximity
from mfpy.core.table import Table
from mfpy.measures import MEASURES, metric_frequency, pairwise
from mfpy.measures.options import by_item

_LENGTH_WEIGHTS = {"overall": 0.25, "frequency": 0.5, "score": 0.0}
"""The weight of |√(k_a/N) − √(k_b/N)| in each part of MF, for two lists that share nothing."""


@dataclass(frozen=True, eq=False)
class Source:
    """A table with the measure that compares its rows.

    Parameters
    ----------
    table
        The whole table, with any cases that the measure leaves out.
    measure, options
        As `pairwise` takes them.

    Examples
    --------
    >>> mfpy.clustering.Source(table, "mf", {"n": 5}).matrix()
    Proximity(Overall MF similarity, 3 cases)
    """

    table: Table
    measure: str = "mf"
    options: Mapping[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        check_choice("The measure", self.measure, tuple(MEASURES))

    def matrix(self, progress: Progress = no_progress) -> Proximity:
        """The table's matrix, `canonical()`, and the same to the last digit in any order of rows and columns."""
        if self.measure == "mf":  # Its sums are of whole numbers, so their order cannot round them.
            return pairwise(self.table, **self.options, progress=progress).canonical()
        measured = pairwise(canonical_table(self.table), self.measure, **self._by_name, progress=progress)
        kept = set(measured.labels)
        return measured.select(case for case in self.table.cases if case in kept).canonical()

    def compare(self, part: Table) -> Proximity:
        """The matrix of a shuffle or a part of the table, under the whole table's N and top of the scale. Cases for
        which the measure is undefined there are left out."""
        gone = set(self.table.items) - set(part.items)
        options: dict[str, Any] = {
            name: {item: entry for item, entry in value.items() if item not in gone}
            if isinstance(value, Mapping)
            else value
            for name, value in self._by_name.items()
        }
        if "undefined" in MEASURES[self.measure].options:
            options["undefined"] = "omit"
        return pairwise(part, self.measure, **options)

    def length_terms(self) -> Floats:
        """For each row, a number whose difference between two cases is what their lists' lengths alone add to MF's
        dissimilarity. It is 0 for any other measure."""
        if self.measure != "mf":
            return np.zeros(len(self.table.cases))
        shares = np.count_nonzero(self.table.raised, axis=1) / self._by_name["n"]
        terms: Floats = _LENGTH_WEIGHTS[self.options.get("part") or "overall"] * np.sqrt(shares)
        return terms

    @cached_property
    def _by_name(self) -> dict[str, Any]:
        """The options, with MF's defaults filled in and with lists for the items turned into mappings."""
        options = dict(self.options)
        if self.measure == "mf":
            mf = metric_frequency(self.table, options.get("n"), options.get("scale_max"))
            options |= {"n": mf.n, "scale_max": mf.scale_max}
        listed = {name for name, value in options.items() if isinstance(value, list | tuple | np.ndarray)}
        return options | {name: by_item(f'The option "{name}"', options[name], self.table.items) for name in listed}


def rows_of(table: Table, labels: Labels) -> list[int]:
    """Where a matrix's cases are in its table."""
    rows = {case: row for row, case in enumerate(table.cases)}
    if not rows.keys() >= set(labels):
        raise InputError(f"The matrix has {labels.noun}s that the table lacks. Give the table that it was made from.")
    return [rows[case] for case in labels]
