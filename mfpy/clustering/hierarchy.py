"""The result of hierarchical clustering."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from mfpy.core.arrays import Floats, Indices, row_blocks
from mfpy.core.display import Shown
from mfpy.core.errors import InputError, Notice
from mfpy.core.labels import Labels
from mfpy.core.proximity import ROUNDING, Proximity


class Merge(NamedTuple):
    """One stage of a dendrogram. Cases are nodes 0 to n − 1, and stage s (from 0) makes node n + s, as in SciPy.

    Attributes
    ----------
    left, right : int
        The nodes that are joined. `left` is drawn first.
    height, size
        The dissimilarity at which they join, and how many cases they hold.
    first_cases : (int, int)
        The positions of their first cases, the earlier first.

    Examples
    --------
    >>> clustering = mfpy.linkage(mfpy.pairwise(table))
    >>> clustering.merges[0].first_cases
    (0, 2)
    """

    left: int
    right: int
    height: float
    size: int
    first_cases: tuple[int, int]


@dataclass(frozen=True, eq=False, repr=False)
class Clustering(Shown, table=["merges"]):
    """A dendrogram, from `linkage`.

    Attributes
    ----------
    merges : tuple of Merge
        The n − 1 stages, in order: the agglomeration schedule.
    ties : int
        How many of them were chosen among equally close pairs.
    notices : tuple of Notice

    Examples
    --------
    >>> clustering = mfpy.linkage(mfpy.pairwise(table))
    >>> clustering.to_scipy().round(3).tolist()
    [[0.0, 2.0, 0.574, 2.0], [1.0, 3.0, 0.64, 3.0]]
    """

    labels: Labels
    method: str
    merges: tuple[Merge, ...]
    ties: int
    notices: tuple[Notice, ...]

    def __repr__(self) -> str:
        return f"Clustering({self.method}, {self.labels.counted})"

    @cached_property
    def order(self) -> tuple[int, ...]:
        """The cases' positions, in the order of the dendrogram's leaves."""
        return tuple(np.argsort([run.start for run in self._runs[: len(self.labels)]]).tolist())

    @cached_property
    def _runs(self) -> list[slice]:
        """Which stretch of `order` lies under each node."""
        count = len(self.labels)
        runs = [slice(0, count)] * (2 * count - 1)
        for stage, merge in reversed(list(enumerate(self.merges))):
            whole = runs[count + stage]
            middle = whole.start + (1 if merge.left < count else self.merges[merge.left - count].size)
            runs[merge.left], runs[merge.right] = slice(whole.start, middle), slice(middle, whole.stop)
        return runs

    def to_scipy(self) -> Floats:
        """The linkage matrix that `scipy.cluster.hierarchy` takes."""
        return np.array([(*sorted(merge[:2]), merge.height, merge.size) for merge in self.merges], dtype=np.float64)

    def cut(self, k: int) -> Indices:
        """Each case's cluster after undoing the last k − 1 merges. Clusters are numbered from 1 by their first case."""
        count = len(self.labels)
        if isinstance(k, bool) or not isinstance(k, int | np.integer) or not 1 <= k <= count:
            raise InputError(f"The number of clusters cannot be {k!r}. Give a whole number from 1 to {count:,}.")
        firsts = list(range(count))
        for merge in reversed(self.merges[: count - k]):
            firsts[merge.first_cases[1]] = firsts[merge.first_cases[0]]
        numbers = np.cumsum(np.arange(count) == firsts, dtype=np.intp)
        return numbers[firsts]

    def cophenetic_correlation(self, proximity: Proximity) -> float | None:
        """Pearson's correlation between the pairs' dissimilarities and the heights at which they join. `None` if either
        is the same for all pairs."""
        self.check_cases(proximity)
        summary, order = proximity.summary(), np.array(self.order)
        heights = np.array([merge.height for merge in self.merges])
        least, largest = proximity.dissimilarity_range()
        if not summary.sd or largest - least <= ROUNDING * largest or np.ptp(heights) <= ROUNDING * heights.max():
            return None
        # All pairs that a merge joins share its height, so their number and their total deviation are enough.
        pairs, deviations = np.zeros((2, len(heights)))
        for stage, merge in enumerate(self.merges):
            few, many = sorted((order[self._runs[merge.left]], order[self._runs[merge.right]]), key=len)
            pairs[stage] = len(few) * len(many)
            for rows in row_blocks(len(few), len(many)):
                deviations[stage] += (proximity.values[few[rows, None], many] - summary.mean).sum()
        heights -= (heights * pairs).sum() / summary.pairs
        r = (heights * deviations).sum() / math.sqrt((heights**2 * pairs).sum() * (summary.pairs - 1)) / summary.sd
        return max(-1.0, min(1.0, float(-r if proximity.kind == "similarity" else r)))

    def check_cases(self, proximity: Proximity) -> None:
        """Refuse a matrix of other cases than those clustered."""
        if proximity.labels != self.labels:
            noun = self.labels.noun
            raise InputError(
                f"The matrix and the clustering have different {noun}s. Use the matrix that was clustered."
            )
