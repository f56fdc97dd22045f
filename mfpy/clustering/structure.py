"""Are there clusters at all? Any data can be cut into clusters, so the cuts are compared with what chance gives."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from random import Random

import numpy as np

from mfpy.arrays import Floats
from mfpy.clustering.agglomeration import linkage
from mfpy.clustering.chance import even_clouds, shuffled_tables
from mfpy.clustering.linkages import LINKAGES
from mfpy.clustering.silhouettes import widths_by_cut
from mfpy.errors import InputError, Progress, check_choice, no_progress, span
from mfpy.proximity import Proximity, sample_cases
from mfpy.table import Table

FEWEST_CASES = 6
MOST_CASES = 200
MOST_CLUSTERS = 10
DRAWS = 19
MARGIN = 0.01

_MOST_SCORES = 20_000


@dataclass(frozen=True, repr=False)
class Structure:
    """`silhouette` is the mean width at `k` clusters, the cut that stands out most, and `chance` is what data without
    clusters reaches there. All three are `None` where there is no cut to judge."""

    clear: bool
    k: int | None
    silhouette: float | None
    chance: float | None
    sampled: bool
    statement: str

    def __repr__(self) -> str:
        figures = (
            "" if self.k is None else f", silhouette {self.silhouette:.2f} at k={self.k}, chance {self.chance:.2f}"
        )
        return f"Structure({'clear' if self.clear else 'not clear'}{figures})"


def check_structure(
    proximity: Proximity,
    method: str = "within",
    table: Table | None = None,
    measure: Callable[[Table], Proximity] | None = None,
    progress: Progress = no_progress,
) -> Structure:
    """Whether the clusters are clearer than those of seeded data that has none.

    Every matrix is compared with even clouds of the same spread. Given its `table` and the `measure` that made it, it
    is compared with shuffles of the table too, and must beat both. A large matrix is judged on a seeded sample.
    """
    check_choice("The linkage", method, tuple(LINKAGES))
    if (table is None) != (measure is None):
        raise InputError("Give the table together with its measure, or give neither.")
    if len(proximity) < FEWEST_CASES:
        statement = f"With fewer than {FEWEST_CASES} cases, clusters cannot be told from chance."
        return Structure(False, None, None, None, False, statement)
    most = MOST_CASES
    if table is not None:
        most = min(most, max(40, _MOST_SCORES * len(table.cases) // max(1, int(np.count_nonzero(table.scores)))))
    sample = proximity.select(proximity.labels[case] for case in sample_cases(len(proximity), most))
    sampled = sample is not proximity
    note = f" This was judged on a sample of {len(sample)} of the {len(proximity):,} cases." if sampled else ""
    own = _mean_widths(sample, method)
    cuts = ~np.isnan(own)
    if not cuts.any():
        statement = "There are no clear clusters: this linkage only splits a few cases off from one large group."
        return Structure(False, None, None, None, sampled, statement + note)

    cloud = _chance(own, even_clouds(sample, Random(0)), method, span(progress, 0, 0.4))
    chance, reference = cloud, "one even cloud of cases with the same spread reaches"
    if table is not None and measure is not None:
        shuffled = _chance(own, _shuffles(table, measure, sample), method, span(progress, 0.4, 1))
        chance = np.maximum(cloud, shuffled)
    best = int(np.nanargmax(own - chance))
    if chance[best] > cloud[best]:
        reference = "shuffles of the table that keep each case's number of items and each item's scores reach"
    clear = bool(own[best] > chance[best] + MARGIN)
    figures = f"the mean silhouette width is {own[best]:.2f}, and {reference} {chance[best]:.2f}."
    if clear:
        statement = f"The clusters are clearer than chance. With {best + 2} clusters {figures}"
    else:
        statement = (
            f"There are no clear clusters. With {best + 2} clusters, the cut that does best against chance, {figures} "
            "A cut can still describe the cases, but it is no evidence of distinct types."
        )
    progress(1)
    return Structure(clear, best + 2, float(own[best]), float(chance[best]), sampled, statement + note)


def _mean_widths(proximity: Proximity, method: str) -> Floats:
    """The mean silhouette width for k = 2, 3, …; NaN for a cut that only splits off a few outliers."""
    most = min(MOST_CLUSTERS, len(proximity) // 3)
    means = np.full(MOST_CLUSTERS - 1, np.nan)
    for k, (widths, clusters) in widths_by_cut(proximity, linkage(proximity, method), most).items():
        if np.sort(np.bincount(clusters))[-2] >= max(2, 0.05 * len(clusters)):
            means[k - 2] = widths.mean()
    return means


def _chance(own: Floats, draws: Iterator[Proximity], method: str, progress: Progress) -> Floats:
    """For each k, the usual width plus the most by which any draw exceeds the usual width at any k. Data without
    clusters is one more such draw, so it tops them all once in `DRAWS` + 1 times, although nine cuts are tried."""
    rows = [own]
    for draw in islice(draws, DRAWS):
        rows.append(_mean_widths(draw, method))
        progress(len(rows) / (DRAWS + 1))
    widths = np.maximum(np.nan_to_num(rows), 0)
    usual: Floats = widths.mean(axis=0)
    return usual + float((widths[1:] - usual).max()) if len(rows) > 1 else np.zeros(len(own))


def _shuffles(table: Table, measure: Callable[[Table], Proximity], sample: Proximity) -> Iterator[Proximity]:
    rows = {case: row for row, case in enumerate(table.cases)}
    if not rows.keys() >= set(sample.labels):
        raise InputError("The matrix has cases that the table lacks. Give the table that the matrix was made from.")
    for shuffled in islice(shuffled_tables(table.select([rows[case] for case in sample.labels]), Random(0)), 2 * DRAWS):
        with suppress(InputError):  # A shuffle can make a case for which the measure is undefined.
            yield measure(shuffled)
