"""Would the same clusters come out of other cases, or of another linkage?"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from mfpy.clustering.agglomeration import linkage
from mfpy.clustering.linkages import LINKAGES
from mfpy.clustering.membership import adjusted_rand, overlaps
from mfpy.clustering.partitions import Partition, cluster_again
from mfpy.core.arrays import Floats, read_only
from mfpy.core.progress import Progress, no_progress, span
from mfpy.core.proximity import Proximity
from mfpy.core.resampling import bootstrap_weights, unit_numbers
from mfpy.core.sampling import Chance

RESAMPLES = 50
MOST_CASES = 1_000
GRADES = {"highly stable": 0.85, "stable": 0.75, "doubtful": 0.6, "unstable": 0.0}
"""The least mean Jaccard overlap for each word."""


@dataclass(frozen=True, eq=False, repr=False)
class Stability:
    """How the clusters fare when the cases are drawn again.

    Attributes
    ----------
    jaccard
        For each cluster, its mean overlap with its best match; `None` if it was in no resample that could be clustered.
    stays
        For each case, the share of its resamples in which it was in that best match; NaN if it was in none.
    resamples, sampled
        How many resamples were clustered, and whether any was cut down to `MOST_CASES`.

    Examples
    --------
    >>> lists = mfpy.Table([[5, 4, 0, 0], [4, 4, 0, 0], [5, 3, 0, 0], [0, 0, 2, 5], [0, 0, 3, 5], [0, 0, 3, 4]] * 3)
    >>> source = mfpy.clustering.Source(lists)
    >>> matrix = source.matrix()
    >>> partition = mfpy.clustering.find_clusters(matrix, source, k=2).best
    >>> mfpy.clustering.cluster_stability(partition, matrix).jaccard
    (1.0, 1.0)
    """

    jaccard: tuple[float | None, ...]
    stays: Floats
    resamples: int
    sampled: bool

    @property
    def words(self) -> tuple[str | None, ...]:
        """One of `GRADES` for each cluster. It goes by two decimals, as the overlap is shown."""
        return tuple(
            None if overlap is None else next(word for word, least in GRADES.items() if round(overlap, 2) >= least)
            for overlap in self.jaccard
        )

    def __repr__(self) -> str:
        return f"Stability({', '.join(map(str, self.words))})"


def cluster_stability(
    partition: Partition, proximity: Proximity, units: ArrayLike | None = None, *, progress: Progress = no_progress
) -> Stability:
    """Find out whether the same clusters would come out of another sample.

    Fifty seeded resamples are clustered in the same way, and each cluster is set beside its best match (Hennig 2007).

    Parameters
    ----------
    partition, proximity
        From `find_clusters`, with the matrix that it was found from.
    units : array_like, optional
        Which cases belong together, as from `table.attributes.units()`. They are drawn together.
    progress : callable, optional
        Called with the share of the work that is done.

    Returns
    -------
    Stability

    Examples
    --------
    >>> lists = mfpy.Table([[5, 4, 0, 0], [4, 4, 0, 0], [5, 3, 0, 0], [0, 0, 2, 5], [0, 0, 3, 5], [0, 0, 3, 4]] * 3)
    >>> source = mfpy.clustering.Source(lists)
    >>> matrix = source.matrix()
    >>> partition = mfpy.clustering.find_clusters(matrix, source, k=2).best
    >>> mfpy.clustering.cluster_stability(partition, matrix).words
    ('highly stable', 'highly stable')
    """
    recipe, own = partition.recipe, partition.membership - 1
    proximity, chance = recipe.arrange(proximity), Chance(1)
    order = proximity.order
    draws = bootstrap_weights(len(own), unit_numbers(units, len(own))[order], RESAMPLES) > 0
    jaccard, seen = np.zeros((2, partition.k))
    stays, drawn = np.zeros((2, len(own)))
    resamples = 0
    for done, draw in enumerate(draws):
        progress(done / RESAMPLES)
        cases = order[draw]
        cases = cases[np.sort(chance.permutation(len(cases))[:MOST_CASES])]
        if np.count_nonzero(~recipe.aside[cases]) < 2:
            continue
        # A resample without the empty cases has no place for their cluster.
        k = partition.k - int(recipe.aside.any() and not recipe.aside[cases].any())
        again = cluster_again(recipe, proximity.select(proximity.labels.select(cases)), cases, k).membership - 1
        present, before = np.unique(own[cases], return_inverse=True)
        shared = overlaps(before, again)
        likeness = shared / (shared.sum(axis=1, keepdims=True) + shared.sum(axis=0) - shared)
        jaccard[present] += likeness.max(axis=1)
        stays[cases] += likeness.argmax(axis=1)[before] == again
        seen[present] += 1
        drawn[cases] += 1
        resamples += 1
    progress(1)
    means = tuple(
        total / count if count else None for total, count in zip(jaccard.tolist(), seen.tolist(), strict=True)
    )
    shares = read_only(stays / np.where(drawn > 0, drawn, np.nan))
    return Stability(means, shares, resamples, bool(draws.sum(axis=1).max() > MOST_CASES))


def linkage_agreement(
    partition: Partition, proximity: Proximity, *, progress: Progress = no_progress
) -> dict[str, float]:
    """Find out how much the choice of linkage matters.

    Parameters
    ----------
    partition, proximity
        From `find_clusters`, with the matrix that it was found from.
    progress : callable, optional
        Called with the share of the work that is done.

    Returns
    -------
    dict
        For each of `LINKAGES`, the adjusted Rand index between the partition and its plain cut into as many clusters.

    Examples
    --------
    >>> lists = mfpy.Table([[5, 4, 0, 0], [4, 4, 0, 0], [5, 3, 0, 0], [0, 0, 2, 5], [0, 0, 3, 5], [0, 0, 3, 4]] * 3)
    >>> source = mfpy.clustering.Source(lists)
    >>> matrix = source.matrix()
    >>> partition = mfpy.clustering.find_clusters(matrix, source, k=2).best
    >>> mfpy.clustering.linkage_agreement(partition, matrix)["ward"]
    1.0
    """
    proximity, agreement = partition.recipe.arrange(proximity), {}
    for done, method in enumerate(LINKAGES):
        step = span(progress, done / len(LINKAGES), (done + 1) / len(LINKAGES))
        cut = linkage(proximity, method, progress=step).cut(partition.k)
        agreement[method] = adjusted_rand(partition.membership, cut)
    return agreement
