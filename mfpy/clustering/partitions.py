"""The clusters that a study shows: refined, or the linkage's plain cut, for each number of clusters."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from mfpy.clustering.agglomeration import linkage
from mfpy.clustering.hierarchy import Clustering
from mfpy.clustering.membership import moved_cases
from mfpy.clustering.moves import cluster_totals
from mfpy.clustering.recipe import Recipe
from mfpy.clustering.refining import Refiner, identical_cases
from mfpy.clustering.silhouettes import silhouette_widths
from mfpy.clustering.source import Source
from mfpy.core.arrays import Flags, Floats, Indices, read_only
from mfpy.core.display import Shown
from mfpy.core.errors import InputError, check_count, counted
from mfpy.core.progress import Progress, no_progress, span
from mfpy.core.proximity import ROUNDING, Proximity
from mfpy.core.resampling import by_first_case

USUAL_COUNTS = range(2, 11)
MOST_CLUSTERS = 50


@dataclass(frozen=True, eq=False, repr=False)
class Partition(Shown, table=["membership", "widths", "moved"]):
    """The cases in `k` clusters. Every array is by row of the matrix.

    Attributes
    ----------
    membership
        Each case's cluster, numbered from 1 by first case.
    silhouette, widths
        The mean silhouette width, and each case's, on the dissimilarities that were clustered. Cases set aside as empty
        have NaN, and are not in the mean.
    moved
        Which cases refining took out of the cluster that the linkage's cut gave them.
    typical
        For each cluster, the position of the case that is least dissimilar to its other members.
    recipe
        How the clusters were found.

    Examples
    --------
    >>> partition = mfpy.clustering.find_clusters(mfpy.pairwise(table)).best
    >>> partition.membership.tolist(), partition.sizes
    ([1, 2, 1], (2, 1))
    """

    membership: Indices
    silhouette: float
    widths: Floats
    moved: Flags
    typical: tuple[int, ...]
    recipe: Recipe

    @property
    def k(self) -> int:
        """The number of clusters, with that of the empty cases."""
        return len(self.typical)

    @property
    def sizes(self) -> tuple[int, ...]:
        return tuple(np.bincount(self.membership)[1:].tolist())

    @property
    def empty_cluster(self) -> int | None:
        """The number of the cluster that holds the cases that raised nothing, and only them."""
        number = int(self.membership[self.recipe.aside.argmax()])
        return number if ((self.membership == number) == self.recipe.aside).all() else None

    def __repr__(self) -> str:
        return f"Partition({counted(self.k, 'cluster')}, silhouette {self.silhouette:.2f})"


@dataclass(frozen=True, eq=False, repr=False)
class Clusters:
    """The result of `find_clusters`: the linkage's `hierarchy`, and the `partitions` by their number of clusters.

    Examples
    --------
    >>> mfpy.clustering.find_clusters(mfpy.pairwise(table))
    Clusters(3 cases, best in 2)
    """

    hierarchy: Clustering
    partitions: Mapping[int, Partition]

    @property
    def silhouettes(self) -> dict[int, float]:
        """The mean silhouette width for each number of clusters."""
        return {k: partition.silhouette for k, partition in self.partitions.items()}

    @property
    def best(self) -> Partition:
        """The partition with the widest silhouette; among equals, that with the fewest clusters."""
        widest = max(self.silhouettes.values())
        return next(found for found in self.partitions.values() if found.silhouette >= widest - ROUNDING)

    def __repr__(self) -> str:
        return f"Clusters({self.hierarchy.labels.counted}, best in {self.best.k})"


def find_clusters(
    proximity: Proximity,
    source: Source | None = None,
    *,
    method: str = "within",
    refine: bool = True,
    k: int | None = None,
    progress: Progress = no_progress,
) -> Clusters:
    """Put the cases in 2 to 10 clusters, or in `k`.

    Parameters
    ----------
    proximity
        Any matrix whose dissimilarities are 0 or more.
    source
        The table and the measure behind it. Refining then sets empty cases aside as one cluster, and takes out of MF
        what the lengths of two lists alone add.
    method
        One of `LINKAGES`.
    refine
        Whether to move cases until no move makes the clusters tighter. Refined clusters do not depend on the order of
        the rows. The plain cut follows it, as in SPSS.
    k
        One number of clusters, up to 50. The partition is the same as it would be among the usual ones.
    progress : callable, optional
        Called with the share of the work that is done.

    Returns
    -------
    Clusters
        Without `k`, it stops before every case is alone, and before identical cases would have to part.

    Examples
    --------
    >>> lists = mfpy.Table([[5, 4, 0, 0], [4, 4, 0, 0], [5, 3, 0, 0], [0, 0, 2, 5], [0, 0, 3, 5], [0, 0, 3, 4]] * 3)
    >>> source = mfpy.clustering.Source(lists)
    >>> matrix = source.matrix()
    >>> partition = mfpy.clustering.find_clusters(matrix, source, k=2).best
    >>> partition.membership[:6].tolist()
    [1, 1, 1, 2, 2, 2]
    """
    if k is not None:
        check_count("The number of clusters", k, 2)
        if k > (most := min(MOST_CLUSTERS, len(proximity))):
            raise InputError(f"The number of clusters cannot be {k}. Give a whole number from 2 to {most}.")
    recipe = Recipe.of(proximity, source, method, refine)
    return follow(recipe, recipe.arrange(proximity), k, progress)


def follow(recipe: Recipe, proximity: Proximity, k: int | None, progress: Progress = no_progress) -> Clusters:
    """Cluster a matrix in its own `order`."""
    proximity.check_distances("A silhouette")
    hierarchy = linkage(proximity, recipe.linkage, progress=span(progress, 0, 0.4))
    cases, square = recipe.kept(proximity), recipe.square(proximity)
    extra, kinds = int(recipe.aside.any()), len(proximity)
    refiner = None
    if recipe.refined and len(cases):
        unit = proximity.dissimilarity_range()[1] or 1
        twins = identical_cases(square, proximity.as_dissimilarity(proximity.values[cases, cases]) / unit)
        refiner, kinds = Refiner(square, twins, hierarchy, cases), len(np.unique(twins)) + extra
    counts = [k] if k else [count for count in USUAL_COUNTS if count <= min(kinds, len(proximity) - 1)] or [2]
    partitions = {}
    for done, count in enumerate(counts, 1):
        cut = hierarchy.cut(count)
        groups = cut.copy()
        if refiner and count <= kinds:
            clusters, totals, *_ = refiner.refine(count - extra)
            groups[recipe.aside], groups[cases] = -1, clusters
        else:
            totals = cluster_totals(square, clusters := by_first_case(cut[cases]))
        partitions[count] = _described(recipe, proximity, groups, cut, clusters, totals)
        progress(0.4 + 0.6 * done / len(counts))
    return Clusters(hierarchy, partitions)


def _described(
    recipe: Recipe, proximity: Proximity, groups: Indices, cut: Indices, clusters: Indices, totals: Floats
) -> Partition:
    """The partition into `groups`. `clusters` and `totals` are those of the kept cases alone."""
    order, cases, membership = proximity.order, recipe.kept(proximity), by_first_case(groups) + 1
    widths, sums, moved = np.full(len(order), np.nan), np.zeros(len(order)), np.empty(len(order), bool)
    widths[cases], sums[cases] = silhouette_widths(totals, clusters), totals[clusters, np.arange(len(cases))]
    moved[order] = moved_cases(cut[order], groups[order])
    members = (order[membership[order] == number] for number in range(1, membership.max() + 1))
    typical = tuple(int(own[(sums[own] <= sums[own].min() + 1e-9).argmax()]) for own in members)
    mean = float(widths[cases].mean())
    return Partition(read_only(membership), mean, read_only(widths), read_only(moved), typical, recipe)


def cluster_again(recipe: Recipe, proximity: Proximity, cases: Iterable[int], k: int) -> Partition:
    """Cluster a matrix of some of the recipe's `cases`, in the order of its rows, into as near `k` as they allow."""
    return follow(recipe.select(np.fromiter(cases, np.intp)), proximity, min(k, len(proximity))).best
