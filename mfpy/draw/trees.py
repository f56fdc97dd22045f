"""Additive trees as SVG."""

from mfpy.core.errors import InputError, check_choice
from mfpy.core.markup import tag
from mfpy.draw import layouts
from mfpy.draw.axes import round_step
from mfpy.draw.branches import FAINT, GAP, Drawing
from mfpy.draw.figure import (
    HIGHLIGHT,
    LINE,
    MARGIN,
    Figure,
    figure,
    stroke,
    text,
    text_width,
)
from mfpy.draw.groups import Groups, keyed, with_sign
from mfpy.draw.layouts import LAYOUTS, Shape
from mfpy.trees import Fit, Support, Tree


def _tree_drawing(tree: Tree, layout: str, names: bool) -> Drawing:
    check_choice("The layout", layout, list(LAYOUTS))
    depths, parents, lengths = [0.0] * len(tree.parents), tree.parents.tolist(), tree.lengths.tolist()
    for node in reversed(range(len(depths) - 1)):
        depths[node] = depths[parents[node]] + lengths[node]
    shape = Shape(tree.children, [int(leaf) for leaf in tree.order], depths)
    place = {"rectangular": layouts.rectangular, "circular": layouts.circular, "unrooted": layouts.unrooted}[layout]
    placed = place(shape, GAP, LINE if names else 0)
    return Drawing(shape, placed, tree.labels if names else (), MARGIN, arcs=layout == "circular")


def fit_text(fit: Fit) -> str:
    """The fit of a tree, in one line."""
    r_squared = "r² undefined (all pairs are equal)" if fit.r_squared is None else f"r² = {fit.r_squared:.3f}"
    constant = f", constant added = {fit.constant:.3g}" if fit.constant else ""
    return f"{r_squared}, stress = {fit.stress:.3f}{constant}"


def tree_path(tree: Tree, layout: str, pair: tuple[int, int]) -> str:
    """SVG path data that traces the way between two leaves on `tree(...)`."""
    return _tree_drawing(tree, layout, names=True).path(*pair)


def tree(
    tree: Tree,
    layout: str = "rectangular",
    groups: Groups | None = None,
    *,
    pair: tuple[int, int] | None = None,
    names: bool = True,
    support: Support | None = None,
) -> Figure:
    """The tree with a scale bar and its fit. `pair` lights up the path between two cases, given by position.
    Without `names` it fits a page at any size. With `support`, weak branches are faint."""
    if groups:
        groups.check_fits(tree.labels)
    if support and len(support.shares) != len(tree.children):
        raise InputError("The support is that of another tree. Compute it for this one.")
    drawing = _tree_drawing(tree, layout, names)
    drawn = figure(
        "Additive tree",
        f"{tree.labels.counted}. The shorter the path between two, the more alike. {fit_text(tree.fit)}.",
        drawing.right + MARGIN,
        drawing.bottom + 6 + MARGIN,
        stroke(drawing.path(*pair), HIGHLIGHT, 5, class_="highlight") if pair else None,
        drawing.elements(groups, support.weak if support else ()),
        anchors=drawing.anchors(),
    )
    pixels_per_unit = drawing.layout.pixels_per_unit / drawn.footer_scale
    unit = round_step(50 / pixels_per_unit)
    scale, end = f"{unit:g} dissimilarity", unit * pixels_per_unit
    bar = tag("g", stroke(f"M0 5v8m0 -4H{end:.2f}m0 -4v8", class_="scale-bar"), text(scale, end + 8, LINE / 2))
    drawn = keyed(drawn, groups)
    if support:
        meaning = f"Weak branch: found in under half of {support.resamples} resamples"
        drawn = with_sign(drawn, stroke(f"M0 {LINE / 2}h20", FAINT, 1.1), meaning)
    return drawn.with_footer(bar, end + 8 + text_width(scale), LINE).captioned(fit_text(tree.fit))
