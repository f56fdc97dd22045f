"""The clusters: how many there are, who is in them, and how far to trust them."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from math import isnan

from mfpy import draw, export
from mfpy.clustering import LINKAGES, Clustering, Partition, Stability, cluster_stability, linkage_agreement
from mfpy.core.arrays import Indices
from mfpy.core.errors import counted
from mfpy.core.progress import Progress
from mfpy.core.proximity import Proximity
from mfpy.export.sheet import Cell, Sheet, shown
from mfpy.study.cache import step
from mfpy.study.citation import K_GROUPS, STABILITY
from mfpy.study.sections.section import ROWS_A_PAGE, Block, Picture, Section, Writer, basis
from mfpy.version import SOFTWARE


@step("Checking the dendrogram")
def _cophenetic(_: Progress, clustering: Clustering, proximity: Proximity) -> float | None:
    return clustering.cophenetic_correlation(proximity)


@step("Clustering resamples")
def _resample(progress: Progress, partition: Partition, proximity: Proximity, units: Indices | None) -> Stability:
    return cluster_stability(partition, proximity, units, progress=progress)


@step("Trying the other linkages")
def _other_linkages(progress: Progress, partition: Partition, proximity: Proximity) -> dict[str, float]:
    return linkage_agreement(partition, proximity, progress=progress)


class Clusters(Section):
    title = "Clusters"

    def tables(self) -> dict[str, Callable[[], Sheet]]:
        return {
            "schedule": self.schedule,
            "silhouettes": self.widths,
            "membership": self.members,
            "stability": self.overlaps,
            "stays": self.stays,
            "linkages": self.linkages,
        }

    def pictures(self) -> list[Picture]:
        joins = f"The further left two branches join, the less alike their {self.noun}s are."
        fits_a_page = len(self.analysis.proximity) <= ROWS_A_PAGE
        return [
            Picture("dendrogram", joins, partial(self._dendrogram, True)),
            Picture("dendrogram-overview", joins, partial(self._dendrogram, fits_a_page)),
        ]

    def files(self) -> dict[str, Writer]:
        return {"clusters.sps": self._spss}

    def _dendrogram(self, names: bool) -> draw.Figure:
        analysis = self.analysis
        moved = analysis.partition.moved if analysis.partition.moved.any() else None
        return draw.dendrogram(
            analysis.clustering,
            analysis.k,
            names=names,
            groups=self.by_cluster(),
            moved=moved,
            zoomable=self.on_screen,
        )

    def _spss(self) -> Iterable[bytes]:
        analysis, notes = self.analysis, [SOFTWARE, basis(self.analysis)]
        if self.settings.grouping.refine:
            notes.append("SPSS gives the plain cut of the dendrogram. The refined clusters are in membership.csv")
        return export.write_spss(analysis.proximity, self.settings.grouping.linkage, analysis.k, notes)

    def schedule(self) -> Sheet:
        clustering = self.analysis.clustering
        rows: list[list[Cell]] = [
            [stage, *(clustering.labels[case] for case in merge.first_cases), merge.height, merge.size]
            for stage, merge in enumerate(clustering.merges, 1)
        ]
        header = ["Stage", "First cluster", "Second cluster", "Height", "Size"]
        return Sheet("Agglomeration schedule", header, rows, f"A cluster is named by its first {self.noun}.")

    def widths(self) -> Sheet:
        return Sheet("Silhouettes", ["Clusters", "Mean silhouette width"], list(self.analysis.silhouettes.items()))

    def members(self) -> Sheet:
        columns = {"Silhouette": _figures(self.analysis.partition.widths.tolist())}
        return self._by_case("Cluster membership", [*columns.items(), *self.analysis.attributes.items()])

    def stays(self) -> Sheet:
        moved = ["yes" if case else "no" for case in self.analysis.partition.moved]
        columns = [("Stays with its cluster", _figures(self.stability.stays.tolist())), ("Moved by refining", moved)]
        note = f"The share of the resamples in which the {self.noun} was clustered with its own cluster's likeness."
        return self._by_case(f"Stability of each {self.noun}", columns[: 1 + self.settings.grouping.refine], note)

    def _by_case(self, title: str, columns: list[tuple[str, Iterable[Cell]]], note: str = "") -> Sheet:
        numbers, names = self.analysis.membership.tolist(), self.analysis.cluster_names
        first: dict[str, Iterable[Cell]] = {self.noun.capitalize(): self.analysis.proximity.labels, "Cluster": numbers}
        if names:
            first["Cluster name"] = [names.get(number, "") for number in numbers]
        header, cells = zip(*first.items(), *columns, strict=True)
        return Sheet(title, header, zip(*cells, strict=True), note)

    @property
    def stability(self) -> Stability:
        return self.analysis.cache.run(_resample, self.analysis.partition, self.analysis.proximity, self.analysis.units)

    def overlaps(self) -> Sheet:
        found = self.stability
        rows = zip(self.cluster_names(), self.analysis.partition.sizes, found.jaccard, found.words, strict=True)
        note = (
            f"Each cluster's mean Jaccard overlap with its best match, over {counted(found.resamples, 'resample')}"
            f"{' cut down to a sample' if found.sampled else ''}. At 1, it always comes back whole."
        )
        return Sheet("Stability", ["Cluster", f"{self.noun.capitalize()}s", "Jaccard overlap", "It is"], rows, note)

    def linkages(self) -> Sheet:
        found = self.analysis.cache.run(_other_linkages, self.analysis.partition, self.analysis.proximity)
        rows: list[list[Cell]] = [[LINKAGES[method].title, agreement] for method, agreement in found.items()]
        note = (
            "The adjusted Rand index of each linkage's plain cut with these clusters: 1 is the same, and 0 is chance."
        )
        return Sheet("Agreement of the linkages", ["Linkage", "Agreement"], rows, note)

    def remarks(self) -> str:
        """How well the dendrogram keeps the pairs."""
        clustering = self.analysis.clustering
        r = self.analysis.cache.run(_cophenetic, clustering, self.analysis.proximity)
        text = f"The cophenetic correlation is {shown(r)}; 1 would mean that the dendrogram keeps every pair."
        text = "The cophenetic correlation is undefined, because the pairs do not differ." if r is None else text
        return " ".join([text, *map(str, clustering.notices)])

    def recipe(self) -> Iterator[str]:
        """How the clusters were made. The sections that build on them say this too, and it is told once."""
        grouping, partition, noun = self.settings.grouping, self.analysis.partition, self.noun
        linkage = LINKAGES[grouping.linkage].title
        choice = "chosen by the authors" if grouping.clusters else "the number with the largest mean silhouette width"
        yield (
            f"Hierarchical clustering used {linkage if grouping.linkage == 'ward' else linkage.lower()}, "
            f"cut into {partition.k} clusters ({choice})."
        )
        if grouping.refine:
            moved = counted(int(partition.moved.sum()), noun) if partition.moved.any() else "none"
            yield (
                f"The cut was refined by moving single {noun}s, from it and from seeded starts, until no move made the "
                f"clusters tighter (k-groups; Li & Rizzo, 2017), which moved {moved}."
            )
        if partition.recipe.lengths_removed:
            yield "Refining and silhouettes left out the dissimilarity that the lengths of two lists add by themselves."
        if number := partition.empty_cluster:
            yield f"One of the clusters holds the {counted(partition.sizes[number - 1], noun)} without any score."

    def methods(self) -> Iterator[str]:
        yield from self.recipe()
        yield "Stability was judged by clustering resamples again (Hennig, 2007)."

    def references(self) -> Iterable[str]:
        return [STABILITY, K_GROUPS] if self.settings.grouping.refine else [STABILITY]

    def report(self) -> Iterator[Block]:
        yield f"{self.analysis.structure.statement} {self.remarks()}"
        yield from (self.picture("dendrogram-overview"), self.overlaps(), self.widths())
        if self.analysis.structure.finding != "chance":
            sheet = self.linkages()
            yield replace(sheet, rows=[[name, round(float(index or 0), 3)] for name, index in sheet.rows])


class OnClusters(Section):
    """A section that rests on the clusters, and so needs their method even in a report without them."""

    def methods(self) -> Iterator[str]:
        return Clusters(self.analysis).recipe()

    def references(self) -> Iterable[str]:
        return [K_GROUPS]


def _figures(numbers: list[float]) -> Iterable[Cell]:
    return [None if isnan(number) else number for number in numbers]
