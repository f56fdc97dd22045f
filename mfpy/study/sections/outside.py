"""Do the clusters differ in an attribute, such as age or an outcome?"""

from collections.abc import Callable, Iterator
from functools import partial

from mfpy import draw
from mfpy.clustering import CategoryByCluster, NumberByCluster, category_by_cluster, number_by_cluster
from mfpy.core.arrays import Indices
from mfpy.core.attributes import Attribute
from mfpy.core.errors import counted
from mfpy.core.progress import Progress
from mfpy.export.sheet import Cell, Sheet, p_text, shown
from mfpy.study.cache import step
from mfpy.study.sections.clusters import OnClusters
from mfpy.study.sections.data import MOST_LEVELS
from mfpy.study.sections.section import Block, Picture

Compared = NumberByCluster | CategoryByCluster
_PERMUTED = {
    "cases": "",
    "units": " Cases that belong together were permuted together.",
    "within units": " Values were permuted only among cases that belong together.",
}


@step("Testing the attribute", kept=20)
def _compare(
    _: Progress, membership: Indices, values: Attribute, kind: str, units: Indices | None, persons: Indices | None
) -> Compared:
    return (number_by_cluster if kind == "number" else category_by_cluster)(membership, values, units, persons)


class Outside(OnClusters):
    title = "Clusters by attribute"

    @property
    def applies(self) -> bool:
        return bool(self.names)

    @property
    def names(self) -> list[str]:
        """The attributes that have any value."""
        return [name for name, values in self.analysis.attributes.items() if values.levels]

    def file_name(self, attribute: str) -> str:
        """Its table and its figure go by its number, which tells nothing of it."""
        return f"crosstab-{self.analysis.attribute_number(attribute)}"

    def tables(self) -> dict[str, Callable[[], Sheet]]:
        return {self.file_name(name): partial(self.table, name) for name in self.names} | {"outside": self.tests}

    def pictures(self) -> list[Picture]:
        caption = "Each dot is a case. Under the dots is the cluster's mean, with its 95% interval."
        numbers = (name for name in self.names if self.analysis.attributes[name].kind == "number")
        return [Picture(self.file_name(name), caption, partial(self._dots, name)) for name in numbers]

    def compared(self, name: str) -> Compared:
        analysis, values = self.analysis, self.analysis.attributes[name]
        return analysis.cache.run(_compare, analysis.membership, values, values.kind, analysis.units, analysis.persons)

    def _dots(self, name: str) -> draw.Figure:
        analysis, found = self.analysis, self.compared(name)
        assert isinstance(found, NumberByCluster)
        return draw.dot_plot(found, analysis.membership, analysis.attributes[name], name, analysis.cluster_names)

    def table(self, name: str) -> Sheet:
        found, title = self.compared(name), f"Clusters by {name}"
        if isinstance(found, NumberByCluster):
            means = zip(self.cluster_names(), found.clusters, strict=True)
            rows = [[cluster, *own[:3], *(own.interval or (None, None))] for cluster, own in means]
            return Sheet(title, ["Cluster", "Cases", "Mean", "SD", "95% from", "to"], rows)
        counts = found.counts.T.tolist()
        shares = [[share if share == share else None for share in level] for level in found.percentages.T.tolist()]
        header = [name, *self.cluster_titles(), *(f"{cluster} (%)" for cluster in self.cluster_titles())]
        return Sheet(title, header, [[level, *n, *p] for level, n, p in zip(found.levels, counts, shares, strict=True)])

    def _why_untested(self, name: str) -> str | None:
        if name in (self.analysis.options(self.settings.measuring.measure).get("types") or ()):
            return "helped to form the clusters"
        # Permuting whole families only swaps their names, so p would always be 1.
        is_unit = self.analysis.table.attributes[name].part in ("group", "person")
        return "says which cases belong together" if is_unit else None

    def _test(self, name: str) -> tuple[str, float | None, float | None]:
        """The effect's name and size, and its p if a test has any meaning."""
        found = self.compared(name)
        p = None if self._why_untested(name) else found.p
        return (
            ("η²", found.eta_squared, p) if isinstance(found, NumberByCluster) else ("Cramér's V", found.cramers_v, p)
        )

    def tests(self) -> Sheet:
        rows: list[list[Cell]] = [[name, *self._test(name), self.compared(name).blanks] for name in self.names]
        header = ["Attribute", "Effect", "Size", "p", "Blanks left out"]
        return Sheet("Tests of the attributes", header, rows, "Each p is from 999 permutations, and is not corrected.")

    def finding(self, name: str) -> str:
        found, (effect, size, p) = self.compared(name), self._test(name)
        blanks = f" We left out {counted(found.blanks, 'case')} with a blank." if found.blanks else ""
        if size is None:
            return f"{name} varies too little to compare the clusters by it.{blanks}"
        if p is None:
            return f"{name} {self._why_untested(name)}, so it is not tested ({effect} = {shown(size)}).{blanks}"
        verdict = "The clusters differ" if p <= 0.05 else "There is no clear sign that the clusters differ"
        figures = f"{effect} = {shown(size)}, {p_text(p)}, from 999 permutations"
        return f"{verdict} in {name} ({figures}).{_PERMUTED[found.permuted]}{blanks}"

    def methods(self) -> Iterator[str]:
        yield from super().methods()
        yield "The clusters were compared on each attribute by permutation tests, which were not corrected."

    def report(self) -> Iterator[Block]:
        """A number is plotted only where the clusters differ in it, since each plot takes up to a page."""
        for name in self.names:
            yield self.finding(name)
            if isinstance(found := self.compared(name), NumberByCluster):
                yield from [self.picture(self.file_name(name))] if (found.p or 1) <= 0.05 else []
                yield self.table(name)
            elif len(found.levels) <= MOST_LEVELS:
                yield self._counts(name, found)

    def _counts(self, name: str, found: CategoryByCluster) -> Sheet:
        """Each count beside its percentage, which halves the columns."""
        rows = [
            [cluster, *(f"{n:,} ({n / sum(counts):.0%})" if sum(counts) else None for n in counts)]
            for cluster, counts in zip(self.cluster_names(), found.counts.tolist(), strict=True)
        ]
        return Sheet(f"Clusters by {name}", ["Cluster", *found.levels], rows, "Cases, and their share of the cluster.")
