"""What each cluster is like: its size, its most typical case, and the items that mark it out."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from mfpy import draw
from mfpy.clustering import Marker, Markers, Profile, marking_items, profile
from mfpy.core.arrays import Indices
from mfpy.core.errors import counted
from mfpy.core.progress import Progress
from mfpy.core.table import Table
from mfpy.export.sheet import Cell, Sheet
from mfpy.study.cache import step
from mfpy.study.sections.clusters import OnClusters
from mfpy.study.sections.section import Block, Picture

ITEMS_A_PAGE = 30
FIGURES = {
    "share": "share raised",
    "mean": "mean",
    "sd": "SD",
    "d": "d",
    "raisers_mean": "raisers' mean",
    "raisers_sd": "raisers' SD",
    "raisers_d": "raisers' d",
}
"""What the profile table can give for each cluster."""
CLUSTERS_WITH_D, CLUSTERS_A_PAGE = 4, 10
"""The most clusters whose profiles fit a page's width, with and without their d."""


@step("Describing the clusters")
def _describe(_: Progress, table: Table, membership: Indices) -> Profile:
    return profile(table, membership)


@step("Describing the clusters")
def _mark(_: Progress, table: Table, membership: Indices) -> tuple[Markers, ...]:
    return marking_items(table, membership)


@dataclass(frozen=True)
class Card:
    """One cluster at a glance."""

    number: int
    name: str
    size: int
    typical: str
    markers: Markers


class Profiles(OnClusters):
    title = "Cluster profiles"

    def tables(self) -> dict[str, Callable[[], Sheet]]:
        return {"clusters": self.overview} | ({"profiles": self.by_item} if self.analysis.has_items else {})

    def pictures(self) -> list[Picture]:
        def chart() -> draw.Figure:
            return draw.profile_chart(self.profile, self.analysis.cluster_names)

        shares = f"The share of each cluster with a score for each {self.column_noun}. The most telling come first."
        return [Picture("profiles", shares, chart)] if self.analysis.has_items else []

    @property
    def profile(self) -> Profile:
        return self.analysis.cache.run(_describe, self.analysis.compared, self.analysis.membership)

    def cards(self) -> list[Card]:
        analysis, partition = self.analysis, self.analysis.partition
        markers = (Markers((), ()),) * partition.k
        if analysis.has_items:
            markers = analysis.cache.run(_mark, analysis.compared, partition.membership)
        typical = analysis.proximity.labels.select(partition.typical)
        facts = zip(self.cluster_names(), partition.sizes, typical, markers, strict=True)
        return [Card(number, *own) for number, own in enumerate(facts, 1)]

    def overview(self, markers: bool = True) -> Sheet:
        """The cards as a table, with the lengths of each cluster's lists."""
        cards = self.cards()
        columns: dict[str, Sequence[Cell]] = {
            "Cluster": [card.name for card in cards],
            f"{self.noun.capitalize()}s": [card.size for card in cards],
        }
        raised, note = "items raised" if self.noun == "case" else "cases raising", ""
        if self.analysis.has_items:
            columns |= {f"Mean {raised}": self.profile.raised_mean, "SD": self.profile.raised_sd}
            columns |= {"d": self.profile.raised_d}
            note = f"d is Cohen's d for the number of {raised}, the cluster against the rest."
        columns["Most typical"] = [card.typical for card in cards]
        if markers and self.analysis.has_items:
            columns["Higher on"] = [_names(card.markers.higher) for card in cards]
        return Sheet("Clusters", list(columns), zip(*columns.values(), strict=True), note)

    def by_item(self, figures: Sequence[str] = tuple(FIGURES)) -> Sheet:
        """One row for each item, with some of `FIGURES` for each cluster."""
        header = [f"{name}: {FIGURES[figure]}" for name in self.cluster_titles() for figure in figures]
        rows: Iterator[list[Cell]] = (
            [item.item, item.separation, *(getattr(cluster, figure) for cluster in item.clusters for figure in figures)]
            for item in self.profile.items
        )
        note = (
            f"η² is the share of the {self.column_noun}'s variance that lies between the clusters. Raisers are the "
            "members with a score. d is Cohen's d, the cluster against the rest. A dash is undefined. There are no "
            "p-values, because these scores formed the clusters."
        )
        return Sheet("Cluster profiles", [self.column_noun.capitalize(), "η²", *header], rows, note)

    def report(self) -> Iterator[Block]:
        """Clusters that chance could give are only listed: a profile would lend them meaning."""
        analysis, sizes = self.analysis, self.analysis.partition.sizes
        largest = counted(max(sizes), self.noun)
        opening = f"Of the {analysis.k} clusters, the smallest holds {min(sizes):,} and the largest {largest}."
        opening = f"Each of the {analysis.k} clusters holds {largest}." if min(sizes) == max(sizes) else opening
        if analysis.structure.finding == "chance":
            yield f"{opening} They cannot be told from chance, so they are not profiled here."
            yield self.overview(markers=False)
        elif not analysis.has_items or analysis.k > CLUSTERS_A_PAGE:
            yield from (opening, self.overview())
        else:
            yield f"{opening} They differ most on “{self.profile.items[0].item}”."
            yield from (self.overview(), self.picture("profiles"), self._for_a_page())

    def _for_a_page(self) -> Sheet:
        with_d = self.analysis.k <= CLUSTERS_WITH_D
        sheet = self.by_item(["share", "d"] if with_d else ["share"])
        header = [heading for name in self.cluster_titles() for heading in [name, "d"][: 1 + with_d]]
        note = (
            f"Under each cluster is the share of its {self.noun}s with a score. "
            + "d is Cohen's d, that cluster against the rest. " * with_d
            + f"η² is the share of the {self.column_noun}'s variance that lies between the clusters. There are no "
            "p-values, because these scores formed the clusters."
        )
        return replace(sheet, header=[*sheet.header[:2], *header], note=note).first(ITEMS_A_PAGE)


def _names(markers: Sequence[Marker]) -> str:
    return "; ".join(marker.item for marker in markers)
