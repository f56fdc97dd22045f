"""One study: some data and its settings, with every result computed on demand and kept."""

from mfpy import scaling, trees
from mfpy.clustering import Clustering, Clusters, Partition, Source, Structure, find_clusters, judge_clusters
from mfpy.core.arrays import Indices
from mfpy.core.errors import Misfit
from mfpy.core.labels import Finder, Reference
from mfpy.core.progress import Progress
from mfpy.core.proximity import Proximity
from mfpy.study.cache import step
from mfpy.study.questions.families import AskedFamilies
from mfpy.study.questions.lists import AskedLists
from mfpy.trees.support import MAX_SUPPORT_CASES

LONG_SEARCH = 1_000
"""Past this many cases, the search for the best tree takes seconds."""


@step("Joining neighbours")
def _join(progress: Progress, proximity: Proximity) -> trees.Tree:
    return trees.additive_tree(proximity, "nj", progress=progress)


@step("Fitting the tree")
def _fit_tree(progress: Progress, proximity: Proximity, method: str, joined: trees.Tree | None) -> trees.Tree:
    return trees.additive_tree(proximity, method, joined=joined, progress=progress)


@step("Drawing the map")
def _fit_map(progress: Progress, proximity: Proximity, method: str) -> scaling.Map:
    return scaling.mds(proximity, method, progress=progress)


@step("Clustering", kept=3)
def _cluster(
    progress: Progress, proximity: Proximity, origin: Source | None, method: str, refine: bool, k: int | None
) -> Clusters:
    return find_clusters(proximity, origin, method=method, refine=refine, k=k, progress=progress)


@step("Comparing with chance")
def _judge(progress: Progress, partition: Partition, proximity: Proximity, origin: Source | None) -> Structure:
    return judge_clusters(partition, proximity, origin, progress=progress)


class Analysis(AskedFamilies, AskedLists):
    """A whole study, as the page and the command do it. Each result is computed when it is first asked for, and kept.

    Parameters
    ----------
    source : Table, Proximity, DataFrame, path or bytes, or a list of files
        The data, or a saved study.
    settings : Settings, optional
        By default, those of the saved study, or none.
    progress : callable, optional
        Called with the name of a stage and the share of it that is done.

    Attributes
    ----------
    table, proximity, mf
        The scores, the matrix behind every result, and MF with its three parts.
    tree, map
        The additive tree, and the cases as points.
    membership, partition, clustering, structure
        Each case's cluster, the clusters in full, the dendrogram, and whether the clusters are distinct groups.
    group_test, telling_items
        Whether the groups of an attribute differ, and in which items.
    family_agreement, family_change, personal_change
        How far the members of families agree, and how they change.
    item_counts, salience, saturation
        How often each item is raised, how early, and whether new items still appear.
    matches, outlook
        The cases most like one list, and how they fared.
    shared : Analysis
        The same study with only what may be shown to others. `Files` makes its downloads from this.

    Raises
    ------
    InputError
        From a result or from `check`, if the data or the settings do not allow it. A `Question` comes with choices.

    Examples
    --------
    >>> analysis = mfpy.Analysis(table, mfpy.Settings(n=5, scale_max=7))
    >>> round(analysis.proximity.summary().mean, 3)
    0.367
    >>> analysis.membership.tolist()
    [1, 2, 1]
    >>> analysis.under(mfpy.Settings(measure="jaccard")).proximity
    Proximity(Jaccard similarity, 3 cases)
    """

    def __repr__(self) -> str:
        return f"Analysis({self.settings!r})"

    def check(self) -> None:
        """Raise whatever stands between the data and its results."""
        self._check_sizes()
        self._check_groups()
        self._check_families()

    def _check_sizes(self) -> None:
        labels, clusters = self.proximity.labels, self.settings.grouping.clusters
        if clusters and clusters > len(labels):
            fault = f"{labels.counted.capitalize()} cannot be cut into {clusters} clusters."
            raise Misfit(fault, f"Choose at most {len(labels)}.", "clusters")
        if self.settings.drawing.branch_support and not self.can_resample_items:
            fault = (
                f"Branch support needs at most {MAX_SUPPORT_CASES} {labels.noun}s, with 3 or more columns of scores."
            )
            raise Misfit(fault, "Switch it off.", "branch_support")

    @property
    def can_resample_items(self) -> bool:
        return self.has_items and len(self.table.items) > 2 and len(self.proximity) <= MAX_SUPPORT_CASES

    @property
    def tree(self) -> trees.Tree:
        """The additive tree, by the chosen method."""
        method = self.settings.fitting.tree_method
        if method == "nj":
            return self.joined_tree
        return self.cache.run(_fit_tree, self.proximity, method, self.joined_tree if self._searches_long else None)

    @property
    def joined_tree(self) -> trees.Tree:
        """The neighbour-joining tree, from which the search for the best one starts."""
        return self.cache.run(_join, self.proximity)

    @property
    def tree_is_far_off(self) -> bool:
        """Whether `tree` still needs a long search, so that `joined_tree` is worth showing meanwhile."""
        return self._searches_long and not self.cache.holds(_fit_tree, self.proximity, "best")

    @property
    def _searches_long(self) -> bool:
        return self.settings.fitting.tree_method == "best" and len(self.proximity) > LONG_SEARCH

    @property
    def map_method(self) -> str:
        within_limit = len(self.proximity) <= scaling.SMACOF_LIMIT
        return self.settings.fitting.map_method or ("nonmetric" if within_limit else "classical")

    @property
    def map(self) -> scaling.Map:
        return self.cache.run(_fit_map, self.proximity, self.map_method)

    def _clusters(self, k: int | None = None) -> Clusters:
        grouping, origin = self.settings.grouping, self.origin if self.has_items else None
        return self.cache.run(_cluster, self.proximity, origin, grouping.linkage, grouping.refine, k)

    @property
    def clustering(self) -> Clustering:
        """The linkage's merges."""
        return self._clusters().hierarchy

    @property
    def partition(self) -> Partition:
        """The clusters on show."""
        self._check_sizes()
        usual, k = self._clusters(), self.settings.grouping.clusters
        return usual.best if k is None else usual.partitions.get(k) or self._clusters(k).best

    @property
    def silhouettes(self) -> dict[int, float]:
        """The mean silhouette width for each usual number of clusters, and for the chosen one."""
        return self._clusters().silhouettes | {self.k: self.partition.silhouette}

    @property
    def k(self) -> int:
        """The number of clusters."""
        return self.partition.k

    @property
    def membership(self) -> Indices:
        """Each case's cluster, from 1."""
        return self.partition.membership

    def cluster_of(self, reference: Reference) -> int | None:
        """The cluster that has this number, or that holds the case of this real name."""
        if isinstance(reference, int):
            return reference if 1 <= reference <= self.k else None
        row = Finder(self.real_labels, self.noun).get(reference)
        return None if row is None else int(self.membership[row])

    @property
    def cluster_names(self) -> dict[int, str]:
        """What the user calls some clusters, by their numbers. Named clusters that are now one have all their names."""
        names: dict[int, list[str]] = {}
        for reference, name in self.settings.grouping.cluster_names:
            if number := self.cluster_of(reference):
                names.setdefault(number, []).append(name)
        return {number: " + ".join(given) for number, given in names.items()}

    @property
    def structure(self) -> Structure:
        """Whether the clusters on show are distinct groups."""
        return self.cache.run(_judge, self.partition, self.proximity, self.origin if self.has_items else None)
