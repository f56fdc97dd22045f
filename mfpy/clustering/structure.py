"""Are these clusters distinct groups? Any data can be cut into clusters, so they are set against chance, and checked
for gaps."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import ClassVar, Literal

import numpy as np

from mfpy.clustering.chance import clouds, shuffled_table
from mfpy.clustering.gaps import least_gap
from mfpy.clustering.partitions import Partition, cluster_again, find_clusters
from mfpy.clustering.source import Source, rows_of
from mfpy.clustering.statements import state
from mfpy.core.arrays import Indices
from mfpy.core.canonical import canonical_table
from mfpy.core.errors import InputError
from mfpy.core.progress import Progress, no_progress, span
from mfpy.core.proximity import ROUNDING, Proximity
from mfpy.core.resampling import by_first_case
from mfpy.core.sampling import Chance
from mfpy.core.table import Table

Finding = Literal["distinct", "pattern", "chance"]
Reference = Literal["shuffles", "cloud"]
Compare = Callable[[Table], Proximity]

MOST_CASES = 200
FEWEST_DRAWS, MOST_DRAWS = 12, 30
"""Few cases get more draws: they are quick, and their silhouettes vary more."""
DEVIATIONS = 3
"""Chance reaches the draws' mean silhouette plus this many of their SDs."""

_MOST_SCORES = 10_000


@dataclass(frozen=True, repr=False)
class Structure:
    """The verdict on one partition.

    Attributes
    ----------
    finding
        `distinct`: the silhouette beats chance, and there are gaps. `pattern`: it beats chance, without gaps.
        `chance`: it does not beat chance, or there is too little to judge.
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
    """
    return _judge(partition, proximity, (source.table, source.compare) if source else None, progress)


def check_structure(
    proximity: Proximity,
    method: str = "within",
    table: Table | None = None,
    measure: Compare | None = None,
    progress: Progress = no_progress,
) -> Structure:
    """The verdict on the linkage's best plain cut: the one with the widest silhouette among those that have gaps, or
    among all if none has. `measure` is the function that made the matrix from the `table`."""
    if (table is None) != (measure is None):
        raise InputError("Give the table together with its measure, or give neither.")
    cuts = find_clusters(proximity, method=method, refine=False, progress=span(progress, 0, 0.3)).partitions.values()
    best = max(cuts, key=lambda cut: ((_gap(cut, proximity.canonical(False)) or 0) > 1, cut.silhouette))
    return _judge(best, proximity, (table, measure) if table and measure else None, span(progress, 0.3, 1))


def _judge(
    partition: Partition, proximity: Proximity, origin: tuple[Table, Compare] | None, progress: Progress
) -> Structure:
    proximity = partition.recipe.arrange(proximity)
    cases = partition.recipe.kept(proximity)
    count = len(np.unique(partition.membership[cases]))
    own, noun = (partition.k, partition.silhouette), proximity.labels.noun
    if len(cases) < Structure.FEWEST_CASES or count < 2:
        return Structure("chance", *own, None, None, None, len(cases), len(cases), noun)

    wanted = min(max(FEWEST_DRAWS, 100 * FEWEST_DRAWS // len(cases)), MOST_DRAWS)

    def silhouettes(draws: Iterable[Proximity]) -> Iterator[float]:
        for done, draw in enumerate(islice(draws, wanted), 1):
            yield cluster_again(partition.recipe, draw, proximity.positions(draw.labels), count).silhouette
            progress(done / wanted)

    reference: Reference = "shuffles"
    widths, size = [], min(len(cases), MOST_CASES)
    if origin:
        table = canonical_table(origin[0].select(rows_of(origin[0], proximity.labels.select(cases))))
        # Few enough scores to shuffle many times over, but enough cases for the clusters.
        size = min(size, max(60, 4 * count, _MOST_SCORES * len(cases) // max(1, int(np.count_nonzero(table.scores)))))
        widths = list(silhouettes(_shuffles(table, origin[1], size)))
    if len(widths) < wanted:
        reference, widths = "cloud", list(silhouettes(clouds(_sample(proximity, cases, size))))
    chance, gap = float(np.mean(widths) + DEVIATIONS * np.std(widths, ddof=1)), _gap(partition, proximity)
    finding: Finding = "chance"
    if partition.silhouette > max(0, chance) + ROUNDING:
        finding = "distinct" if (gap or 0) > 1 else "pattern"
    return Structure(finding, *own, min(chance, 1), reference, gap, len(cases), size, noun)


def _gap(partition: Partition, proximity: Proximity) -> float | None:
    square, cases = partition.recipe.square(proximity), partition.recipe.kept(proximity)
    return least_gap(np.square(square, out=square), by_first_case(partition.membership[cases]))


def _sample(proximity: Proximity, cases: Indices, size: int) -> Proximity:
    return proximity.select(proximity.labels.select(cases[Chance().permutation(len(cases))[:size]]))


def _shuffles(table: Table, compare: Compare, size: int) -> Iterator[Proximity]:
    """Each shuffle is of a new sample, so that one odd sample cannot set the bar too low."""
    chance = Chance()
    for _ in range(2 * MOST_DRAWS):
        with suppress(InputError):  # A shuffle can make a case for which the measure is undefined.
            yield compare(shuffled_table(table.select(chance.permutation(len(table.cases))[:size].tolist()), chance))
