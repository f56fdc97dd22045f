"""Are these clusters distinct groups? Any data can be cut into clusters, so they are set against chance, and checked
for gaps."""

from dataclasses import dataclass
from typing import ClassVar, Literal

import numpy as np

from mfpy.clustering.baseline import QUICK, THOROUGH, Baseline, Compare, Origin, Reference
from mfpy.clustering.gaps import least_gap
from mfpy.clustering.partitions import Partition, find_clusters
from mfpy.clustering.source import Source
from mfpy.clustering.statements import state
from mfpy.core.display import Shown
from mfpy.core.errors import InputError
from mfpy.core.progress import Progress, no_progress, span
from mfpy.core.proximity import ROUNDING, Proximity
from mfpy.core.resampling import by_first_case
from mfpy.core.table import Table

Finding = Literal["distinct", "pattern", "chance"]

FAINT, MARGIN = 0.08, 1.5
"""A silhouette under the first must be the second times chance's, for distinct groups. Short lists from many items can
be sorted by their one common item, which makes gaps though hardly anything else goes with it."""


@dataclass(frozen=True, repr=False)
class Structure(Shown):
    """The verdict on one partition.

    Attributes
    ----------
    finding
        `distinct`: the silhouette beats chance, and there are gaps. `pattern`: it beats chance, but without gaps
        or only faintly. `chance`: it does not beat chance, or there is too little to judge.
    k, silhouette
        The partition's own.
    chance, reference
        The silhouette that data without clusters reaches, and what that data was. `None` if nothing was judged.
    gap
        How far the two least separate clusters stand apart, where above 1 is a gap. `None` if no two are large enough.
    cases, drawn
        How many cases were judged (all but the empty ones), and how many of them each draw of chance had.
    noun
        Whether they are cases or items.

    Examples
    --------
    >>> mfpy.clustering.check_structure(mfpy.pairwise(table)).statement
    'With so few cases, clusters cannot be told from chance.'
    """

    FEWEST_CASES: ClassVar[int] = 6

    finding: Finding
    k: int
    silhouette: float
    chance: float | None
    reference: Reference | None
    gap: float | None
    cases: int
    drawn: int
    noun: str

    @property
    def clear(self) -> bool:
        """Whether the clusters are distinct groups."""
        return self.finding == "distinct"

    @property
    def sampled(self) -> bool:
        """Whether chance was measured on samples of the cases."""
        return self.drawn < self.cases

    @property
    def statement(self) -> str:
        """The verdict in whole sentences."""
        return state(self)

    def __repr__(self) -> str:
        chance = "" if self.chance is None else f", chance {self.chance:.2f}"
        return f"Structure({self.finding}, silhouette {self.silhouette:.2f} at k={self.k}{chance})"


def judge_clusters(
    partition: Partition, proximity: Proximity, source: Source | None = None, *, progress: Progress = no_progress
) -> Structure:
    """Whether a partition shows distinct groups, a pattern without gaps, or nothing beyond chance.

    Parameters
    ----------
    partition
        From `find_clusters`, refined or plain.
    proximity, source
        What it was found from. With a `source`, chance is shuffles of the table. For a matrix alone it is one
        bell-shaped cloud with the same spread.
    progress : callable, optional
        Called with the share of the work that is done.

    Returns
    -------
    Structure

    Examples
    --------
    >>> lists = mfpy.Table([[5, 4, 0, 0], [4, 4, 0, 0], [5, 3, 0, 0], [0, 0, 2, 5], [0, 0, 3, 5], [0, 0, 3, 4]] * 3)
    >>> source = mfpy.clustering.Source(lists)
    >>> matrix = source.matrix()
    >>> partition = mfpy.clustering.find_clusters(matrix, source, k=2).best
    >>> mfpy.clustering.judge_clusters(partition, matrix, source).finding
    'distinct'
    """
    return _judge(partition, proximity, (source.table, source.compare) if source else None, progress)


def check_structure(
    proximity: Proximity,
    method: str = "within",
    table: Table | None = None,
    measure: Compare | None = None,
    progress: Progress = no_progress,
) -> Structure:
    """Find a dendrogram's best plain cut, and judge it, in one call.

    That is the cut with the widest silhouette among those that have gaps, or among all if none has.

    Parameters
    ----------
    proximity : Proximity
    method : str
        One of `LINKAGES`.
    table, measure : optional
        The table behind the matrix, and the function that made the matrix from it. Give both or neither.
    progress : callable, optional
        Called with the share of the work that is done.

    Returns
    -------
    Structure

    Examples
    --------
    >>> lists = mfpy.Table([[5, 4, 0, 0], [4, 4, 0, 0], [5, 3, 0, 0], [0, 0, 2, 5], [0, 0, 3, 5], [0, 0, 3, 4]] * 3)
    >>> mfpy.clustering.check_structure(mfpy.pairwise(lists), "within", lists, mfpy.pairwise).clear
    True
    """
    if (table is None) != (measure is None):
        raise InputError("Give the table together with its measure, or give neither.")
    cuts = find_clusters(proximity, method=method, refine=False, progress=span(progress, 0, 0.3)).partitions.values()
    best = max(cuts, key=lambda cut: ((_gap(cut, proximity.canonical(False)) or 0) > 1, cut.silhouette))
    return _judge(best, proximity, (table, measure) if table and measure else None, span(progress, 0.3, 1))


def _judge(partition: Partition, proximity: Proximity, origin: Origin | None, progress: Progress) -> Structure:
    recipe, proximity = partition.recipe, partition.recipe.arrange(proximity)
    cases = recipe.kept(proximity)
    count = len(np.unique(partition.membership[cases]))
    own, noun = (partition.k, partition.silhouette), proximity.labels.noun
    if len(cases) < Structure.FEWEST_CASES or count < 2:
        return Structure("chance", *own, None, None, None, len(cases), len(cases), noun)
    baseline = Baseline(recipe, proximity, origin, count)
    chance = baseline.measure(QUICK, span(progress, 0, 0.5))
    # A small sample fits its own noise, which sets the bar too high for a faint pattern among many cases.
    if partition.silhouette <= chance.silhouette and chance.cases < len(cases):
        chance = baseline.measure(THOROUGH, span(progress, 0.5, 1))
    finding: Finding = "chance"
    gap = _gap(partition, proximity)
    if partition.silhouette > chance.silhouette + ROUNDING:
        is_faint = partition.silhouette < min(FAINT, MARGIN * chance.silhouette)
        finding = "distinct" if (gap or 0) > 1 and not is_faint else "pattern"
    progress(1)
    return Structure(finding, *own, chance.silhouette, chance.reference, gap, len(cases), chance.cases, noun)


def _gap(partition: Partition, proximity: Proximity) -> float | None:
    square, cases = partition.recipe.square(proximity), partition.recipe.kept(proximity)
    return least_gap(np.square(square, out=square), by_first_case(partition.membership[cases]))
