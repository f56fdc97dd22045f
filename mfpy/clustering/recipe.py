"""How a matrix's cases are clustered, in a form that can be applied again to a sample or a shuffle of them."""

from dataclasses import dataclass, replace

import numpy as np

from mfpy.clustering.source import Source, rows_of
from mfpy.core.arrays import Flags, Floats, Indices, read_only, row_blocks
from mfpy.core.errors import InputError
from mfpy.core.proximity import ROUNDING, Proximity


@dataclass(frozen=True, eq=False)
class Recipe:
    """The linkage, and whether its cut is `refined`. For each case, `aside` says whether it is set aside as empty, and
    `length_terms` is as from `Source.length_terms`. The plain cut has neither."""

    linkage: str
    refined: bool
    aside: Flags
    length_terms: Floats

    @classmethod
    def of(cls, proximity: Proximity, source: Source | None, linkage: str, refined: bool) -> "Recipe":
        aside, terms = np.zeros(len(proximity), bool), np.zeros(len(proximity))
        if source and refined:
            rows = rows_of(source.table, proximity.labels)
            terms, scores = source.length_terms()[rows], source.table.scores
            # A row of zeros means "raised nothing" only where 0 is the least score, and the measure sees nothing else.
            empty = np.count_nonzero(scores, axis=1)[rows] == 0
            if scores.min(initial=0) == 0 and np.count_nonzero(~empty) > 1 and _are_alike(proximity, empty):
                aside = empty
        return cls(linkage, refined, read_only(aside), read_only(terms))

    @property
    def lengths_removed(self) -> bool:
        """Whether what list lengths alone add to MF was taken out."""
        return bool(np.ptp(self.length_terms[~self.aside]) > 0)

    def select(self, cases: Indices) -> "Recipe":
        """The recipe for the cases at these positions."""
        return replace(self, aside=self.aside[cases], length_terms=self.length_terms[cases])

    def arrange(self, proximity: Proximity) -> Proximity:
        """The matrix as it is clustered: in canonical order if refined, and otherwise by row, as in SPSS."""
        if len(proximity) != len(self.aside):
            noun = proximity.labels.noun
            raise InputError(f"The matrix and the clusters have different {noun}s. Use the matrix that was clustered.")
        return proximity.canonical(self.refined)

    def kept(self, proximity: Proximity) -> Indices:
        """The positions of the cases that are not set aside, in the matrix's `order`."""
        return proximity.order[~self.aside[proximity.order]]

    def square(self, proximity: Proximity) -> Floats:
        """The dissimilarities between the `kept` cases, with the largest in the matrix as their unit:

        d′ = max(0, d − |difference of length terms|)
        """
        cases = self.kept(proximity)
        square, terms = proximity.dissimilarities(cases), self.length_terms[cases]
        if terms.any():
            for rows in row_blocks(*square.shape):
                np.maximum(square[rows] - np.abs(terms[rows, None] - terms), 0, out=square[rows])
        square /= proximity.dissimilarity_range()[1] or 1
        return square


def _are_alike(proximity: Proximity, marked: Flags) -> bool:
    """Whether there are marked cases, and the matrix has them as alike as a case is to itself."""
    values = proximity.values[marked.argmax(), marked]
    return bool(len(values) and np.ptp(values) <= ROUNDING * np.abs(values).max())
