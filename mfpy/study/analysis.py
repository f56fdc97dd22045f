"""One study: some data and its settings, with every result computed on demand and kept."""

from copy import copy
from functools import partial
from typing import Any, Self

import numpy as np

from mfpy import measures, scaling, trees
from mfpy.clustering import Clustering, Structure, check_structure, linkage, mean_silhouettes
from mfpy.core.arrays import Indices
from mfpy.core.attributes import Attributes
from mfpy.core.errors import Choice, InputError, Misfit, Notice, Question
from mfpy.core.progress import Progress
from mfpy.core.proximity import Proximity
from mfpy.core.table import Table
from mfpy.measures import MEASURES, PARTS, MetricFrequency
from mfpy.study import per_item
from mfpy.study.cache import step
from mfpy.study.dataset import Dataset
from mfpy.study.options import PER_ITEM
from mfpy.study.settings import Settings


@step("Checking the scores")
def _check_mf(_: Progress, table: Table, options: dict[str, Any]) -> MetricFrequency:
    return measures.metric_frequency(table, options["n"], options["scale_max"])


@step("Comparing every pair")
def _measure(progress: Progress, table: Table, measure: str, options: dict[str, Any]) -> Proximity:
    return measures.pairwise(table, measure, **options, progress=progress)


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


@step("Clustering")
def _link(progress: Progress, proximity: Proximity, method: str) -> Clustering:
    return linkage(proximity, method, progress=progress)


@step("Measuring silhouettes")
def _silhouettes(_: Progress, proximity: Proximity, clustering: Clustering, most: int) -> dict[int, float]:
    return mean_silhouettes(proximity, clustering, most)


@step("Comparing with chance")
def _judge(
    progress: Progress, proximity: Proximity, method: str, table: Table | None, measure: str, options: dict[str, Any]
) -> Structure:
    again = partial(measures.pairwise, measure=measure, **options) if table else None
    return check_structure(proximity, method, table, again, progress)


class Analysis(Dataset):
    """A whole study, as the page and the command do it. Each result is computed when it is first asked for.

    Parameters
    ----------
    source : Table, Proximity, DataFrame, path or bytes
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
    def _measuring(self) -> tuple[str, dict[str, Any]]:
        """The measure and its options, with MF's defaults worked out: confirming one then changes no result."""
        measure = self.settings.measuring.measure
        if self.uses_mf:
            return measure, {"part": self.settings.measuring.part, "n": self.mf.n, "scale_max": self.mf.scale_max}
        return measure, self.options(measure)

    @property
    def proximity(self) -> Proximity:
        """The matrix behind every view."""
        return data if isinstance(data := self.data, Proximity) else self.cache.run(_measure, data, *self._measuring)

    @property
    def compared(self) -> Table:
        """The rows and columns of `table` that are behind the matrix: a measure may leave some out."""
        return self.cache.run(_narrow, self.table, self.proximity, self._measuring[1].get("blanks") == "items")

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

    @property
    def clustering(self) -> Clustering:
        return self.cache.run(_link, self.proximity, self.settings.grouping.linkage)

    @property
    def silhouettes(self) -> dict[int, float]:
        """The mean silhouette width for each number of clusters."""
        most = max(10, self.settings.grouping.clusters or 0)
        return self.cache.run(_silhouettes, self.proximity, self.clustering, most)

    @property
    def k(self) -> int:
        """The number of clusters."""
        self.check()
        return self.settings.grouping.clusters or max(widths := self.silhouettes, key=widths.__getitem__, default=2)

    @property
    def membership(self) -> Indices:
        return self.clustering.cut(self.k)

    @property
    def structure(self) -> Structure:
        """Whether there are clear clusters at all."""
        table, measure = (self.table if self.has_items else None), self.settings.measuring.measure
        options = self.options(measure) if table else {}
        return self.cache.run(_judge, self.proximity, self.settings.grouping.linkage, table, measure, options)
