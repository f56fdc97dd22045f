"""One topic of a study, and all that it gives to the page, the files, the workbook and the report."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from mfpy.draw import Figure, Groups
from mfpy.draw.groups import cluster_names
from mfpy.export.sheet import Sheet
from mfpy.study.analysis import Analysis

ROWS_A_PAGE = 50
"""Up to this many cases, a figure with one row for each fits a page."""
MOST_STRIPS = 5

Writer = Callable[[], Iterable[bytes]]


@dataclass(frozen=True)
class Picture:
    """A figure that is drawn when it is needed. `caption` says how to read it."""

    name: str
    caption: str
    draw: Callable[[], Figure]
    uses_matrix: bool = True


Block = str | Sheet | Picture
"""A paragraph, a table or a figure of the report."""


class Section:
    """A topic overrides what it has. Tables, figures and files go by their names as downloads, and are made lazily.

    `pair` is the two cases that are picked in the page, if any.
    """

    title = ""

    def __init__(self, analysis: Analysis, pair: tuple[int, int] | None = None) -> None:
        self.analysis, self.settings, self.pair = analysis, analysis.settings, pair

    @property
    def applies(self) -> bool:
        return True

    def tables(self) -> dict[str, Callable[[], Sheet]]:
        return {}

    def pictures(self) -> list[Picture]:
        return []

    def files(self) -> dict[str, Writer]:
        """Those in formats of their own."""
        return {}

    def methods(self) -> Iterable[str]:
        """Its sentences in the methods paragraph."""
        return ()

    def references(self) -> Iterable[str]:
        """The works that those sentences cite."""
        return ()

    def report(self) -> Iterable[Block]:
        return ()

    # For the topics' own use

    @property
    def noun(self) -> str:
        """What is compared: `case` or `item`."""
        return self.analysis.noun

    @property
    def column_noun(self) -> str:
        return "item" if self.noun == "case" else "case"

    def picture(self, name: str) -> Picture:
        return next(picture for picture in self.pictures() if picture.name == name)

    def cluster_names(self) -> tuple[str, ...]:
        """Each cluster's name, or its number."""
        return cluster_names(range(1, self.analysis.k + 1), self.analysis.cluster_names)

    def cluster_titles(self) -> list[str]:
        """Each cluster's name, or `Cluster 2`."""
        named = self.analysis.cluster_names
        return [name if at in named else f"Cluster {name}" for at, name in enumerate(self.cluster_names(), 1)]

    def by_cluster(self) -> Groups:
        return Groups.of_clusters(self.analysis.membership, self.analysis.cluster_names)

    def colours(self) -> Groups | None:
        """What a figure's cases are coloured by."""
        drawing, attributes = self.settings.drawing, self.analysis.attributes
        if drawing.colour_clusters:
            return self.by_cluster()
        return next((Groups(name, values) for name, values in attributes.items() if name == drawing.colour_by), None)

    def strips(self) -> list[Groups]:
        """What is drawn beside the cases, after `colours`. Only what the analysis may show is ever found."""
        analysis, drawing = self.analysis, self.settings.drawing
        attributes, coloured = analysis.attributes, None if drawing.colour_clusters else drawing.colour_by
        strips = [self.by_cluster()] if drawing.strip_clusters and not drawing.colour_clusters else []
        strips += [Groups(n, attributes[n]) for n in drawing.strip_attributes if n in attributes and n != coloured]
        if drawing.strip_items and analysis.has_items:
            table = analysis.compared
            chosen = (table.items.index(item) for item in drawing.strip_items if item in table.items)
            strips += [Groups.of_scores(table.items[at], table.scores[:, at].tolist()) for at in chosen]
        return strips[:MOST_STRIPS]

    @property
    def on_screen(self) -> bool:
        """Whether figures are for the page, where they can be zoomed. Files are made from the shared analysis."""
        return not self.analysis.is_shared


def top_of_scale(analysis: Analysis) -> str:
    """`7 (given)`."""
    mf = analysis.mf
    top = "by item" if isinstance(mf.scale_max, tuple) else f"{mf.scale_max:g}"
    return f"{top} ({'given' if mf.scale_max_given else 'inferred'})"


def basis(analysis: Analysis, name: str | None = None) -> str:
    """What the matrix is, or the matrix of this name, in one line. It holds no words from the data."""
    if not analysis.has_table:
        return f"From a ready {analysis.proximity.kind} matrix"
    name = name or analysis.proximity.name
    if analysis.uses_mf:
        return f"{name}, N = {analysis.mf.n}, top of scale {top_of_scale(analysis)}"
    options = analysis.options(analysis.settings.measuring.measure)
    spread = "SD" if options.get("standardise") == "z" else "range"
    extras = {
        "standardise": f"on {analysis.table.items.noun}s standardised by their {spread}",
        "weights": "with item weights",
        "types": "with stated column types",
    }
    return ", ".join([name, *(text for option, text in extras.items() if options.get(option))])
