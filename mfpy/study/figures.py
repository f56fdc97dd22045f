"""An analysis's results as figures, each with a line that says what it was computed from."""

from collections.abc import Callable

from mfpy import draw
from mfpy.draw import Figure, Groups
from mfpy.study.analysis import Analysis
from mfpy.study.wording import basis

ROWS_A_PAGE = 50
"""Up to this many cases, a figure with one row for each fits a screen or a page."""
RING_A_PAGE = 130


def groups(analysis: Analysis, private: bool = False) -> Groups | None:
    """What the tree and the map are coloured by. Only a `private` figure shows an attribute that is not exported."""
    settings = analysis.settings
    if settings.colour_clusters:
        return Groups.of_clusters(analysis.membership)
    attributes = analysis.attributes if private else analysis.exported_attributes
    return Groups(settings.colour_by, attributes[settings.colour_by]) if settings.colour_by in attributes else None


def tree_layout(analysis: Analysis) -> str:
    return analysis.settings.tree_layout or ("rectangular" if len(analysis.proximity) <= ROWS_A_PAGE else "circular")


def tree(analysis: Analysis, private: bool = False, pair: tuple[int, int] | None = None) -> Figure:
    return draw.tree(analysis.tree, tree_layout(analysis), groups(analysis, private), pair=pair)


def tree_overview(analysis: Analysis) -> Figure:
    """The tree on one page: with names only where they would be legible."""
    layout, cases = tree_layout(analysis), len(analysis.proximity)
    names = cases <= (ROWS_A_PAGE if layout == "rectangular" else RING_A_PAGE)
    drawn = draw.tree(analysis.tree, layout, groups(analysis), names=names)
    return drawn if names else drawn.captioned("The names of the cases are left out, to fit the page.")


def dendrogram_overview(analysis: Analysis) -> Figure:
    return draw.dendrogram(analysis.clustering, analysis.k, names=len(analysis.proximity) <= ROWS_A_PAGE)


def scaling_map(analysis: Analysis, private: bool = False) -> Figure:
    return draw.scaling_map(analysis.map, groups(analysis, private))


def heat_map(analysis: Analysis) -> Figure:
    by_tree = analysis.settings.heat_order == "tree"
    return draw.heat_map(analysis.proximity, analysis.tree.order if by_tree else analysis.clustering.order)


def growing_n(analysis: Analysis) -> Figure:
    steps = analysis.sensitivity.steps
    series = {"Mean overall MF": [step.mean for step in steps]}
    if len(correlations := [s.rank_correlation for s in steps if s.rank_correlation is not None]) == len(steps):
        series["Order of pairs"] = correlations
    series["Same clusters"] = [step.cluster_agreement for step in steps]
    return draw.curves("As N grows", [step.n for step in steps], series, ("N", "Mean or agreement"))


FIGURES: dict[str, Callable[..., Figure]] = {
    "tree": tree,
    "tree-overview": tree_overview,
    "tree-fit": lambda analysis: draw.tree_fit(analysis.tree, analysis.proximity),
    "dendrogram": lambda analysis: draw.dendrogram(analysis.clustering, analysis.k),
    "dendrogram-overview": dendrogram_overview,
    "profiles": lambda analysis: draw.profile_chart(analysis.profile),
    "map": scaling_map,
    "shepard": lambda analysis: draw.shepard(analysis.map, analysis.proximity),
    "heat-map": heat_map,
    "histogram": lambda analysis: draw.histogram(analysis.proximity),
    "two-measures": lambda analysis: draw.two_measures(analysis.proximity, analysis.second_proximity),
    "growing-n": growing_n,
}


def figure(analysis: Analysis, name: str, **options: object) -> Figure:
    """One of `FIGURES`."""
    return FIGURES[name](analysis, **options).captioned(basis(analysis))
