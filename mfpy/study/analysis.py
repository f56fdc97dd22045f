"""One study: a file and its settings, with every result computed on demand and kept."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

from mfpy import measures, scaling, trees
from mfpy.clustering import Clustering, Profile, Structure, check_structure, linkage, mean_silhouettes, profile
from mfpy.core.arrays import Indices
from mfpy.core.errors import Choice, InputError, Notice, Question
from mfpy.core.proximity import Proximity, Summary
from mfpy.core.table import Table
from mfpy.inference.sensitivity import Sensitivity, sensitivity
from mfpy.measures import MEASURES, PARTS, MetricFrequency
from mfpy.study.dataset import PER_ITEM, Dataset


class Analysis(Dataset):
    """All that follows from the data."""

    def __repr__(self) -> str:
        return f"Analysis({self.settings.measure})"

    # The matrix

    @property
    def uses_mf(self) -> bool:
        return self.has_table and self.settings.measure == "mf"

    def _per_item(self, pairs: Sequence[tuple[str | int, Any]]) -> dict[str, Any] | None:
        """A per-item setting, by the names in `table`."""
        if pairs and self.settings.compare == "items":
            raise InputError("Tops, weights and types of single items apply only when cases are compared. Clear them.")
        by_position = dict(enumerate(self.table.items, 1))
        names = (
            by_position.get(at, f"at {at}") if isinstance(at, int) else self.codes.items.get(at, at) for at, _ in pairs
        )
        return dict(zip(names, (value for _, value in pairs), strict=True)) or None

    def _options(self, measure: str) -> dict[str, Any]:
        """The settings that a measure takes."""
        options = {name: getattr(self.settings, name) for name in MEASURES[measure].options}
        options |= {name: self._per_item(options[name]) for name in PER_ITEM if name in options}
        if "scale_max" in options and (tops := self._per_item(self.settings.item_tops)):
            options["scale_max"] = dict.fromkeys(self.table.items, self.settings.scale_max) | tops
        return options

    @property
    def mf(self) -> MetricFrequency:
        """MF under these settings, whichever measure is chosen."""
        options = self._options("mf")
        del options["part"]
        try:
            return self._keep(
                "Checking the scores",
                (self._table_key, options),
                lambda _: measures.metric_frequency(self.table, **options),
            )
        except InputError as error:
            if not self.has_items:
                nominal = {"measure": "gower", "types": [(name, "nominal") for name in self.table.attributes]}
                raise Question(str(error), [Choice("Compare them as categories", nominal)], self.reading) from None
            if self.table.scores.min() >= 0:
                raise
            others = [
                Choice(f"Use {MEASURES[name].title}", {"measure": name}) for name in ("euclidean", "pearson", "gower")
            ]
            raise Question(str(error), others, self.reading) from None

    @cached_property
    def _numbers_key(self) -> object:
        """All that the matrix's numbers depend on. Confirming a default, or coding names, changes none of them."""
        settings = self.settings
        if self.uses_mf:
            return self._scores_key, settings.part, self.mf.n, self.mf.scale_max
        return (
            self._scores_key,
            settings.measure,
            [getattr(settings, name) for name in MEASURES[settings.measure].options],
        )

    def _measured(self, stage: str, measure: str) -> Proximity:
        options = self._options(measure)
        key = self._table_key, measure, options
        return self._keep(stage, key, lambda step: measures.pairwise(self.table, measure, **options, progress=step))

    @property
    def proximity(self) -> Proximity:
        """The matrix behind every view."""
        if isinstance(data := self._data, Proximity):
            return data
        if self.uses_mf:
            _ = self.mf  # asks what to do about negative scores
        return self._measured("Comparing every pair", self.settings.measure)

    @property
    def matrix_names(self) -> tuple[str, ...]:
        """MF has three matrices, and any other measure one."""
        return PARTS if self.uses_mf else (self.settings.measure if self.has_table else "matrix",)

    @property
    def matrix_name(self) -> str:
        return self.settings.part if self.uses_mf else self.matrix_names[0]

    def matrix(self, name: str) -> Proximity:
        """One of `matrix_names`. Only the one in use is kept."""
        if name == self.matrix_name:
            return self.proximity
        return self.mf.matrix(name, partial(self.progress, "Comparing every pair"))

    def summary(self, name: str) -> Summary:
        """The statistics of one of `matrix_names`."""
        return self._keep(f"Summarising the {name} matrix", self._numbers_key, lambda _: self.matrix(name).summary())

    @property
    def notices(self) -> tuple[Notice, ...]:
        """All that was skipped, left out or assumed on the way to the matrix."""
        return tuple(dict.fromkeys([*self._data.notices, *self.proximity.notices]))

    @property
    def compared(self) -> Table:
        """The rows of `table` that are in the matrix: a measure may leave some out."""
        table, labels = self.table, self.proximity.labels
        if labels == table.cases:
            return table
        kept = set(labels)
        return table.select([row for row, case in enumerate(table.cases) if case in kept])

    @property
    def attributes(self) -> dict[str, tuple[str, ...]]:
        """What describes the cases in the matrix."""
        return dict(self.compared.attributes) if self.has_table else {}

    @property
    def exported_attributes(self) -> dict[str, tuple[str, ...]]:
        return {name: values for name, values in self.attributes.items() if name in self.settings.export_attributes}

    # What is built on the matrix

    def _built(self, stage: str, method: str, build: Callable[..., Any]) -> Any:
        proximity = self.proximity
        result = self._keep(stage, (self._numbers_key, method), lambda step: build(proximity, method, progress=step))
        return result if result.labels == proximity.labels else replace(result, labels=proximity.labels)

    @property
    def tree(self) -> trees.Tree:
        tree: trees.Tree = self._built("Fitting the tree", self.settings.tree_method, trees.additive_tree)
        return tree

    @property
    def clustering(self) -> Clustering:
        clusters: Clustering = self._built("Clustering", self.settings.linkage, linkage)
        return clusters

    @property
    def map_method(self) -> str:
        return self.settings.map_method or ("nonmetric" if len(self.proximity) <= scaling.SMACOF_LIMIT else "classical")

    @property
    def map(self) -> scaling.Map:
        mapped: scaling.Map = self._built("Drawing the map", self.map_method, scaling.mds)
        return mapped

    @property
    def _clusters_key(self) -> object:
        return self._numbers_key, self.settings.linkage

    @property
    def silhouettes(self) -> dict[int, float]:
        """The mean silhouette width for each number of clusters."""
        most = max(10, self.settings.clusters or 0)
        compute = partial(mean_silhouettes, self.proximity, self.clustering, most)
        return self._keep("Measuring silhouettes", (self._clusters_key, most), lambda _: compute())

    @property
    def k(self) -> int:
        """The number of clusters."""
        return self.settings.clusters or max(widths := self.silhouettes, key=widths.__getitem__, default=2)

    @property
    def membership(self) -> Indices:
        return self.clustering.cut(self.k)

    @property
    def cophenetic_correlation(self) -> float | None:
        compute = partial(self.clustering.cophenetic_correlation, self.proximity)
        return self._keep("Checking the dendrogram", self._clusters_key, lambda _: compute())

    @property
    def structure(self) -> Structure:
        """Whether there are clear clusters at all."""
        table = measure = None
        if self.has_items:
            name = self.settings.measure
            table, measure = self.compared, partial(measures.pairwise, measure=name, **self._options(name))
        compute = partial(check_structure, self.proximity, self.settings.linkage, table, measure)
        return self._keep("Comparing with chance", self._clusters_key, lambda step: compute(progress=step))

    @property
    def profile(self) -> Profile:
        if not self.has_items:
            raise InputError("Cluster profiles need items, and this data has none.")
        key = self._clusters_key, self._table_key, self.k
        return self._keep("Describing the clusters", key, lambda _: profile(self.compared, self.membership))

    # Help in choosing

    @property
    def second_measure(self) -> str:
        return self.settings.second_measure or ("jaccard" if self.settings.measure == "mf" else "mf")

    @property
    def second_proximity(self) -> Proximity:
        return self._measured("Computing the second measure", self.second_measure)

    @property
    def metric_check(self) -> measures.MetricCheck:
        key = self._numbers_key, self._table_key
        return self._keep("Checking triangles", key, partial(measures.check_metric, self.proximity))

    @property
    def sensitivity(self) -> Sensitivity:
        compute = partial(sensitivity, self.mf, self.settings.linkage, self.k)
        return self._keep("Trying larger N", (self._clusters_key, self.k), compute)
