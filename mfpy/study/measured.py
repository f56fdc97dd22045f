"""A study's matrix: the measure, its options, and the table behind it."""

from functools import partial
from typing import Any

import numpy as np

from mfpy import measures
from mfpy.clustering import Source
from mfpy.core.errors import Choice, InputError, Misfit, Question
from mfpy.core.progress import Progress
from mfpy.core.proximity import Proximity
from mfpy.core.table import Table
from mfpy.measures import MEASURES, PARTS, MetricFrequency
from mfpy.study import per_item
from mfpy.study.cache import step
from mfpy.study.dataset import Dataset
from mfpy.study.options import PER_ITEM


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


class Measured(Dataset):
    """Some data, with every pair compared."""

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

    @property
    def real_labels(self) -> list[str]:
        """The real names of the matrix's rows."""
        names = {code: name for name, code in (self.codes.cases if self.noun == "case" else self.codes.items).items()}
        return [names.get(label, label) for label in self.proximity.labels]
