"""The cells of a table that a measure has to visit. In lists, those are few."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mfpy.core.arrays import Flags, Indices


@dataclass(frozen=True, eq=False)
class Cells:
    """Where some of a table's cells are, case by case, their values, and how many each case has."""

    shape: tuple[int, int]
    cases: Indices
    items: Indices
    values: NDArray[Any]
    counts: Indices

    @classmethod
    def of(cls, scores: NDArray[Any], chosen: Flags | None = None) -> "Cells":
        """The `chosen` cells, or those that are not 0."""
        positions = np.flatnonzero(scores != 0 if chosen is None else chosen)
        count, width = scores.shape
        counts = np.diff(np.searchsorted(positions, np.arange(count + 1) * width))
        cases = np.arange(count).repeat(counts)
        return cls((count, width), cases, positions - cases * width, scores.ravel()[positions], counts)

    @cached_property
    def starts(self) -> Indices:
        """Where each case's cells begin."""
        starts: Indices = self.counts.cumsum(dtype=np.intp) - self.counts
        return starts

    @cached_property
    def levels(self) -> NDArray[Any] | None:
        """The values that occur, if they are few, as on a rating scale: no more than there are cases."""
        for some in (self.values[: 2 * self.shape[0]], self.values):  # The first few usually tell.
            if not 0 < len(levels := np.unique(some)) <= self.shape[0]:
                return None
        return levels
