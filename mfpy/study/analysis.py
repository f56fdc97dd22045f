"""One study: some data and its settings, with every result computed on demand and kept."""

from copy import copy
from functools import partial
from typing import Any, Self

import numpy as np

from mfpy import measures, scaling, trees
from mfpy.clustering import Clustering, Clusters, Partition, Source, Structure, find_clusters, judge_clusters
from mfpy.core.arrays import Indices
from mfpy.core.attributes import Attributes
from mfpy.core.errors import Choice, InputError, Misfit, Notice, Question
from mfpy.core.labels import Finder, Reference
from mfpy.core.progress import Progress
from mfpy.core.proximity import Proximity
from mfpy.core.table import Table
from mfpy.measures import MEASURES, PARTS, MetricFrequency
from mfpy.study import per_item
from mfpy.study.cache import step
from mfpy.study.dataset import Dataset
from mfpy.study.options import PER_ITEM
from mfpy.study.settings import Settings
from mfpy.trees.support import MAX_SUPPORT_CASES


@step("Checking the scores")
def _check_mf(_: Progress, table: Table, options: dict[str, Any]) -> MetricFrequency:
    return measures.metric_frequency(table, options["n"], options["scale_max"])


@step("Checking the scores")
def _choose(_: Progress, table: Table, measure: str, options: dict[str, Any]) -> Source:
    return Source(table, measure, options)


@step("Comparing every pair")
def _measure(progress: Progress, origin: Source | Proximity, file_order: bool) -> Proximity:
    if isinstance(origin, Proximity):
        return origin.canonical(not file_order)
    if file_order:
        return measures.pairwise(origin.table, origin.measure, **origin.options, progress=progress)
    return origin.matrix(progress)


@step("Preparing the table")
def _narrow(_: Progress, table: Table, proximity: Proximity, whole_columns: bool) -> Table:
    kept = set(proximity.labels)
    rows = [row for row, case in enumerate(table.cases) if case in kept]
    columns = np.flatnonzero(~(table.blank.any(axis=0) & whole_columns)).tolist()
    return table if (len(rows), len(columns)) == table.scores.shape else table.select(rows, columns)


@step("Fitting the tree")
def _fit_tree(progress: Progress, proximity: Proximity, method: str) -> trees.Tree:
    return trees.additive_tree(proximity, method, progress=progress)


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


class Analysis(Dataset):
    """A whole study, as the page and the command do it. Each result is computed when it is first asked for.

    Parameters
    ----------
    source : Table, Proximity, DataFrame, path or bytes, or a list of files
        The data, or a saved study.
    settings : Settings, optional
        By default, those of the saved study, or none.
    progress : callable, optional
        Called with the name of a stage and the share of it that is done.
    """

    is_shared = False

    def __repr__(self) -> str:
        return f"Analysis({self.settings!r})"

    def check(self) -> None:
        """Raise whatever stands between the data and its results."""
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
    def real_labels(self) -> list[str]:
        """The real names of the matrix's rows."""
        names = {code: name for name, code in (self.codes.cases if self.noun == "case" else self.codes.items).items()}
        return [names.get(label, label) for label in self.proximity.labels]

    # The gate. All that a shareable file says of the data, beyond its labels and numbers, comes through here.

    @property
    def shared(self) -> Self:
        """This analysis as a shareable file may see it."""
        other = copy(self)
        other.is_shared = True
        return other

    @property
    def attributes(self) -> Attributes:
        """What describes the rows of the matrix, in codes where it names people. Shared, only what is ticked."""
        ticked, codes = self.settings.sharing.export_attributes, self.codes
        columns = self.compared.attributes.items() if self.has_table else ()
        return Attributes({n: codes.attribute(n, column) for n, column in columns if n in ticked or not self.is_shared})

    def attribute_number(self, name: str) -> int:
        """An attribute's place among them all, from 1."""
        return list(self.table.attributes).index(name) + 1

    @property
    def notices(self) -> tuple[Notice, ...]:
        """All that was skipped, left out or assumed on the way to the matrix."""
        found = [*self.data.notices, *(self.mf if self.uses_mf else self.proximity).notices]
        if self.noun == "item" and any(getattr(self.settings, name) for name in PER_ITEM):
            found.append(Notice("The settings of single items apply only when cases are compared, and were not used"))
        return tuple(dict.fromkeys(map(self.allowed, found)))

    def allowed(self, notice: Notice) -> Notice:
        """The notice with only those words from the data that may be shown."""
        sharing = self.settings.sharing
        if not (self.is_shared or sharing.coded):
            return notice
        known = {*self.table.cases, *self.table.items} if self.has_table else set()
        items = tuple(name for name in notice.items if name in known)
        attributes = tuple(name for name in notice.attributes if name in sharing.export_attributes)
        return Notice(notice.text, notice.cases, items, attributes, () if sharing.coded else notice.words)

    def shareable_settings(self) -> Settings:
        """Settings that repeat this analysis, and hold no name that is replaced with a code."""
        if not self.settings.sharing.coded:
            return self.settings
        # Positions would mean other items in a list whose rows are in another order.
        return self.under(self.settings.changed(**{n: per_item.by_name(self, n) for n in PER_ITEM})).sealed_settings()

    # The matrix

    @property
    def uses_mf(self) -> bool:
        return self.has_table and self.settings.measuring.measure == "mf"

    def options(self, measure: str) -> dict[str, Any]:
        """The settings that a measure takes, as `pairwise` takes them."""
        options = {name: getattr(self.settings, name) for name in MEASURES[measure].options}
        options |= {name: per_item.in_table(self, name, measure) or None for name in PER_ITEM if name in options}
        if "scale_max" in options and (tops := per_item.in_table(self, "item_tops", measure)):
            options["scale_max"] = dict.fromkeys(self.table.items, options["scale_max"]) | tops
        return options

    @property
    def mf(self) -> MetricFrequency:
        """MF under these settings, whichever measure is chosen."""
        table, options = self.table, self.options("mf")
        try:
            return self.cache.run(_check_mf, table, options | {"part": None})
        except Misfit as misfit:
            tops = per_item.by_name(self, "item_tops") if self.settings.measuring.compare == "cases" else {}
            own = [entry for entry in tops.items() if self.codes.items.get(entry[0], entry[0]) == misfit.entry]
            raise Misfit(misfit.fault, misfit.advice, "item_tops", own[0]) if own else misfit from None
        except InputError as error:
            if not table.items:
                nominal = {"measure": "gower", "types": [(name, "nominal") for name in table.attributes]}
                raise Question(str(error), [Choice("Compare them as categories", nominal)]) from None
            if table.scores.min() >= 0:
                raise
            others = (Choice(f"Use {MEASURES[n].title}", {"measure": n}) for n in ("euclidean", "pearson", "gower"))
            raise Question(str(error), list(others)) from None

    @property
    def origin(self) -> Source | None:
        """The table with its measure, unless the matrix came ready."""
        if not self.has_table:
            return None
        measure = self.settings.measuring.measure
        # With MF's defaults worked out, confirming one changes no result.
        options = self.options(measure) | ({"n": self.mf.n, "scale_max": self.mf.scale_max} if self.uses_mf else {})
        return self.cache.run(_choose, self.table, measure, options)

    @property
    def proximity(self) -> Proximity:
        """The matrix behind every view."""
        origin = data if isinstance(data := self.data, Proximity) else self.origin
        assert origin
        return self.cache.run(_measure, origin, self.settings.measuring.file_order)

    @property
    def compared(self) -> Table:
        """The rows and columns of `table` that are behind the matrix: a measure may leave some out."""
        blanks = self.options(self.settings.measuring.measure).get("blanks")
        return self.cache.run(_narrow, self.table, self.proximity, blanks == "items")

    @property
    def units(self) -> Indices | None:
        """Which rows of the matrix belong together, for every test and resampling."""
        return self.compared.attributes.units() if self.has_table else None

    @property
    def persons(self) -> Indices | None:
        """Which rows of the matrix are one person's."""
        return self.compared.attributes.units(["person"]) if self.has_table else None

    @property
    def noun(self) -> str:
        """What is compared: `case` or `item`."""
        return self.proximity.labels.noun

    @property
    def matrix_names(self) -> tuple[str, ...]:
        """MF has three matrices, and any other measure one."""
        return PARTS if self.uses_mf else (self.settings.measuring.measure if self.has_table else "matrix",)

    @property
    def matrix_name(self) -> str:
        return self.settings.measuring.part if self.uses_mf else self.matrix_names[0]

    def matrix(self, name: str) -> Proximity:
        """One of `matrix_names`. Only the one in use is kept."""
        if name == self.matrix_name:
            return self.proximity
        return self.mf.matrix(name, partial(self.cache.progress, _measure.caption))

    # What is built on the matrix

    @property
    def tree(self) -> trees.Tree:
        return self.cache.run(_fit_tree, self.proximity, self.settings.fitting.tree_method)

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
        self.check()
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
