"""Are there clusters at all? Any data can be cut into clusters, so the cuts are compared with what chance gives."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

import numpy as np

from mfpy.clustering.agglomeration import linkage
from mfpy.clustering.chance import clouds, shuffled_tables
from mfpy.clustering.linkages import LINKAGES
from mfpy.clustering.silhouettes import widths_by_cut
from mfpy.core.arrays import Floats
from mfpy.core.errors import InputError, check_choice
from mfpy.core.progress import Progress, no_progress, span
from mfpy.core.proximity import ROUNDING, Proximity
from mfpy.core.sampling import Chance, sample_cases
from mfpy.core.table import Table

FEWEST_CASES = 6
MOST_CASES = 200
MOST_CLUSTERS = 10
DRAWS = 19
MARGIN = 0.03
"""Clear clusters beat chance by this share of it."""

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
        figures = f", silhouette {self.silhouette:.2f} at k={self.k}, chance {self.chance:.2f}" if self.k else ""
        return f"Structure({'clear' if self.clear else 'not clear'}{figures})"


def check_structure(
    proximity: Proximity,
    method: str = "within",
    table: Table | None = None,
    measure: Callable[[Table], Proximity] | None = None,
    progress: Progress = no_progress,
) -> Structure:
    """Whether the clusters are clearer than those of seeded data that has none.

    Given the `table` and the `measure` that made the matrix, they must beat shuffles of the table, and also a
    bell-shaped cloud, since a mere gradient beats shuffles. A matrix alone must beat an even cloud, and show a gap.
    A large matrix is judged on a seeded sample.
    """
    check_choice("The linkage", method, tuple(LINKAGES))
    if (table is None) != (measure is None):
        raise InputError("Give the table together with its measure, or give neither.")
    if len(proximity) < FEWEST_CASES:
        statement = f"With fewer than {FEWEST_CASES} cases, clusters cannot be told from chance."
        return Structure(False, None, None, None, False, statement)
    sample = _sample(proximity, table)
    sampled = sample is not proximity
    note = f" This was judged on a sample of {len(sample)} of the {len(proximity):,} cases." if sampled else ""
    own = _mean_widths(sample, method)
    if not (own > ROUNDING).any():
        statement = "There are no clear clusters: no cut sets more than a few cases apart from the rest."
        return Structure(False, None, None, None, sampled, statement + note)

    shuffles = [] if table is None or measure is None else list(islice(_shuffles(table, measure, sample), DRAWS))
    references: dict[str, Iterable[Proximity]]
    if len(shuffles) == DRAWS:
        references = {
            "shuffling the table (each case keeps its number of items, and each item its scores)": shuffles,
            "one bell-shaped cloud of cases with the same spread": clouds(sample, Chance.normals),
        }
    else:
        if not _has_gap(sample, method, 2 + int(np.isfinite(own).argmax())):
            statement = "There are no clear clusters: the main groups run into each other without a gap."
            return Structure(False, None, None, None, sampled, statement + note)
        references = {"one even cloud of cases with the same spread": clouds(sample, Chance.uniforms)}
        note += " A matrix alone cannot show whether groups differ only in how many items their cases raised."
    share = 1 / len(references)
    chances = {
        name: _chance(own, draws, method, span(progress, step * share, (step + 1) * share))
        for step, (name, draws) in enumerate(references.items())
    }
    best = int(np.nanargmax(own - np.max(list(chances.values()), axis=0)))
    reference = max(chances, key=lambda name: chances[name][best])
    silhouette, chance, k = float(own[best]), float(chances[reference][best]), best + 2
    clear = silhouette > chance * (1 + MARGIN)
    return Structure(clear, k, silhouette, chance, sampled, _statement(clear, k, silhouette, reference, chance) + note)


def _statement(clear: bool, k: int, silhouette: float, reference: str, chance: float) -> str:
    figures = f"the mean silhouette width is {silhouette:.3f}, and {reference} gives up to {chance:.3f}."
    if clear:
        return f"The clusters are clearer than chance. With {k} clusters {figures}"
    return (
        f"There are no clear clusters. With {k} clusters, the cut that does best against chance, {figures} "
        "A cut can still describe the cases, but it is no evidence of distinct types."
    )


def _sample(proximity: Proximity, table: Table | None) -> Proximity:
    """Few enough cases, and few enough scores, to cluster many times over."""
    most = MOST_CASES
    if table is not None:
        most = min(most, max(40, _MOST_SCORES * len(table.cases) // max(1, int(np.count_nonzero(table.scores)))))
    return proximity.select(proximity.labels[case] for case in sample_cases(len(proximity), most))


def _mean_widths(proximity: Proximity, method: str) -> Floats:
    """The mean silhouette width for k = 2, 3, …; NaN for a cut that only splits off a few outliers."""
    most = min(MOST_CLUSTERS, len(proximity) // 3)
    means = np.full(MOST_CLUSTERS - 1, np.nan)
    for k, (widths, clusters) in widths_by_cut(proximity, linkage(proximity, method), most).items():
        if np.sort(np.bincount(clusters))[-2] >= max(2, 0.05 * len(clusters)):
            means[k - 2] = widths.mean()
    return means


def _has_gap(proximity: Proximity, method: str, k: int) -> bool:
    """Whether the cases thin out to half between the two largest of k clusters, along the line through their centres.
    A skewed cloud can beat an even one, but has no such gap."""
    membership = linkage(proximity, method).cut(k)
    first, second = (membership == number for number in np.argsort(-np.bincount(membership), kind="stable")[:2])
    squares = np.square(proximity.dissimilarities())
    along = squares[first].mean(axis=0) - squares[second].mean(axis=0)
    start, stop = along[first].mean(), along[second].mean()
    stations = start + (stop - start) * np.linspace(-0.5, 1.5, 41)
    near = (np.abs(along[first | second] - stations[:, None]) <= (stop - start) / 4).sum(axis=1)
    return bool((2 * near < np.minimum(np.maximum.accumulate(near), np.maximum.accumulate(near[::-1])[::-1])).any())


def _chance(own: Floats, draws: Iterable[Proximity], method: str, progress: Progress) -> Floats:
    """For each k, the usual width plus the most by which any draw exceeds the usual width at any k. Data without
    clusters is one more such draw, so it tops them all once in `DRAWS` + 1 times, although nine cuts are tried."""
    rows = [own]
    for draw in islice(draws, DRAWS):
        rows.append(_mean_widths(draw, method))
        progress(len(rows) / (DRAWS + 1))
    widths = np.array(rows)
    judged = widths[1:][~np.isnan(widths[1:])]
    widths[np.isnan(widths)] = judged.mean() if len(judged) else 0
    usual: Floats = widths.mean(axis=0)
    return usual + float((widths[1:] - usual).max())


def _shuffles(table: Table, measure: Callable[[Table], Proximity], sample: Proximity) -> Iterator[Proximity]:
    rows = {case: row for row, case in enumerate(table.cases)}
    if not rows.keys() >= set(sample.labels):
        raise InputError("The matrix has cases that the table lacks. Give the table that the matrix was made from.")
    for shuffled in islice(shuffled_tables(table.select([rows[case] for case in sample.labels])), 5 * DRAWS):
        with suppress(InputError):  # A shuffle can make a case for which the measure is undefined.
            yield measure(shuffled)
