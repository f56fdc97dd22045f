"""The clusters: how many, who is in them, and what tells them apart."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

import numpy as np

from mfpy import draw, export
from mfpy.clustering import LINKAGES, Clustering, Profile, crosstab, profile, silhouettes
from mfpy.core.arrays import Indices
from mfpy.core.progress import Progress
from mfpy.core.proximity import Proximity
from mfpy.core.table import Table
from mfpy.draw.profiles import MOST_ITEMS
from mfpy.export.sheet import Cell, Sheet, shown
from mfpy.study.cache import step
from mfpy.study.sections.section import ROWS_A_PAGE, Block, Picture, Section, Writer, basis
from mfpy.version import SOFTWARE


@step("Checking the dendrogram")
def _cophenetic(_: Progress, clustering: Clustering, proximity: Proximity) -> float | None:
    return clustering.cophenetic_correlation(proximity)


@step("Describing the clusters")
def _describe(_: Progress, table: Table, membership: Indices) -> Profile:
    return profile(table, membership)


class Clusters(Section):
    title = "Clusters"

    def tables(self) -> dict[str, Callable[[], Sheet]]:
        tables = {"schedule": self.schedule, "silhouettes": self.widths, "membership": self.members}
        tables |= {"clusters": self.sizes} | ({"profiles": self.profiles} if self.analysis.has_items else {})
        return tables | {self.crosstab_name(name): partial(self.crosstab, name) for name in self.analysis.attributes}

    def pictures(self) -> list[Picture]:
        joins = f"The further left two branches join, the less alike their {self.noun}s are."
        pictures = [
            Picture("dendrogram", joins, partial(self._dendrogram, True)),
            Picture(
                "dendrogram-overview", joins, partial(self._dendrogram, len(self.analysis.proximity) <= ROWS_A_PAGE)
            ),
        ]
        if self.analysis.has_items:
            shares = f"The share of each cluster with a score for each {self.column_noun}. The most telling come first."
            pictures.append(Picture("profiles", shares, lambda: draw.profile_chart(self.profile)))
        return pictures

    def files(self) -> dict[str, Writer]:
        return {"clusters.sps": self._spss}

    def _dendrogram(self, names: bool) -> draw.Figure:
        return draw.dendrogram(self.analysis.clustering, self.analysis.k, names=names)

    def _spss(self) -> Iterable[bytes]:
        analysis, notes = self.analysis, (SOFTWARE, basis(self.analysis))
        return export.write_spss(analysis.proximity, self.settings.grouping.linkage, analysis.k, notes)

    @property
    def profile(self) -> Profile:
        return self.analysis.cache.run(_describe, self.analysis.compared, self.analysis.membership)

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
        proximity, clusters, attributes = self.analysis.proximity, self.analysis.membership, self.analysis.attributes
        columns = proximity.labels, clusters.tolist(), silhouettes(proximity, clusters).tolist(), *attributes.values()
        header = [self.noun.capitalize(), "Cluster", "Silhouette", *attributes]
        return Sheet("Cluster membership", header, zip(*columns, strict=True))

    def sizes(self) -> Sheet:
        header = ["Cluster", f"{self.noun.capitalize()}s"]
        if not self.analysis.has_items:
            return Sheet("Clusters", header, enumerate(np.bincount(self.analysis.membership)[1:].tolist(), 1))
        p, counted = self.profile, "items raised" if self.noun == "case" else "cases raising"
        rows = zip(range(1, len(p.sizes) + 1), p.sizes, p.raised_mean, p.raised_sd, p.raised_d, strict=True)
        note = f"d is Cohen's d for the number of {counted}, the cluster against the rest."
        return Sheet("Clusters", [*header, f"Mean {counted}", "SD", "d"], rows, note)

    def profiles(self) -> Sheet:
        rows: Iterator[list[Cell]] = (
            [item.item, number, *cluster]
            for item in self.profile.items
            for number, cluster in enumerate(item.clusters, 1)
        )
        header = ["Cluster", "Share raised", "Mean", "SD", "d", "Raisers' mean", "Raisers' SD", "Raisers' d"]
        note = (
            f"The {self.column_noun}s that best tell the clusters apart come first. Mean and SD are over all members, "
            "then over those with a score. d is Cohen's d, the cluster against the rest. A dash is undefined."
        )
        return Sheet("Cluster profiles", [self.column_noun.capitalize(), *header], rows, note)

    def crosstab_name(self, attribute: str) -> str:
        return f"crosstab-{list(self.analysis.table.attributes).index(attribute) + 1}"

    def crosstab(self, attribute: str) -> Sheet:
        found = crosstab(self.analysis.membership, self.analysis.attributes[attribute])
        rows = [[level or "(blank)", *map(int, row)] for level, *row in zip(found.levels, *found.counts, strict=True)]
        return Sheet(
            f"Clusters by {attribute}", [attribute, *(f"Cluster {k + 1}" for k in range(self.analysis.k))], rows
        )

    def remarks(self) -> str:
        """How well the dendrogram keeps the pairs."""
        clustering = self.analysis.clustering
        r = self.analysis.cache.run(_cophenetic, clustering, self.analysis.proximity)
        text = f"The cophenetic correlation is {shown(r)}; 1 would mean that the dendrogram keeps every pair."
        text = "The cophenetic correlation is undefined, because the pairs do not differ." if r is None else text
        return " ".join([text, *map(str, clustering.notices)])

    def methods(self) -> Iterator[str]:
        grouping = self.settings.grouping
        linkage = LINKAGES[grouping.linkage].title
        choice = "chosen by the authors" if grouping.clusters else "the number with the largest mean silhouette width"
        yield (
            f"Hierarchical clustering used {linkage if grouping.linkage == 'ward' else linkage.lower()}, "
            f"cut into {self.analysis.k} clusters ({choice})."
        )

    def report(self) -> Iterator[Block]:
        analysis = self.analysis
        yield f"{analysis.structure.statement} {self.remarks()}"
        yield self.picture("dendrogram-overview")
        if analysis.silhouettes:
            yield self.widths()
        yield self.sizes()
        if analysis.has_items:
            yield from (self.picture("profiles"), self.profiles().first(MOST_ITEMS * analysis.k))
        yield from (self.crosstab(name).first(30) for name in analysis.attributes)
