"""Additive trees as SVG."""

from collections.abc import Sequence

from mfpy.core.errors import InputError, check_choice
from mfpy.draw.axes import with_scale_bar
from mfpy.draw.branches import FAINT
from mfpy.draw.figure import HIGHLIGHT, LINE, MARGIN, Figure, figure, stroke
from mfpy.draw.fitting import fit_page, fit_screen, unnamed
from mfpy.draw.groups import Groups, with_sign
from mfpy.draw.layouts import LAYOUTS, Shape
from mfpy.draw.names import shorten_all, with_notes
from mfpy.draw.strips import check_strips, with_keys
from mfpy.trees import Fit, Support, Tree


def fit_text(fit: Fit) -> str:
    """The fit of a tree, in one line."""
    r_squared = "r² undefined (all pairs are equal)" if fit.r_squared is None else f"r² = {fit.r_squared:.3f}"
    constant = f", constant added = {fit.constant:.3g}" if fit.constant else ""
    return f"{r_squared}, stress = {fit.stress:.3f}{constant}"


def tree_path(tree: Tree, layout: str, pair: tuple[int, int]) -> str:
    """SVG path data that traces the way between two leaves on `tree(..., zoomable=True)`, with the root at (0, 0)."""
    check_choice("The layout", layout, list(LAYOUTS))
    drawing = fit_screen(Shape.of_tree(tree), layout)
    drawing.origin = 0, 0
    return drawing.path(*pair)


def tree(
    tree: Tree,
    layout: str = "rectangular",
    groups: Groups | None = None,
    *,
    pair: tuple[int, int] | None = None,
    names: bool = True,
    support: Support | None = None,
    strips: Sequence[Groups] = (),
    zoomable: bool = False,
) -> Figure:
    """The tree with a scale bar and its fit.

    Parameters
    ----------
    tree, layout
        The layout is one of `LAYOUTS`.
    groups
        What colours the leaves. It is also the first strip.
    pair
        Lights up the path between two cases, given by position.
    names
        Without them, it fits a page at any size.
    support
        With it, weak branches are faint.
    strips
        More values for each case, drawn as strips or rings beyond the leaves.
    zoomable
        For the page: it fits a screen, and leaves the names for the page to write.
    """
    check_choice("The layout", layout, list(LAYOUTS))
    every = check_strips(groups, strips, tree.labels)
    if support and len(support.shares) != len(tree.children):
        raise InputError("The support is that of another tree. Compute it for this one.")
    shape, shown = Shape.of_tree(tree), tree.labels if names else ()
    drawing = fit_screen(shape, layout, every) if zoomable else fit_page(shape, layout, shown, every)
    reading = f"{tree.labels.counted}. The shorter the path between two, the more alike. {fit_text(tree.fit)}."
    lit = stroke(drawing.path(*pair), HIGHLIGHT, 5, class_="highlight") if pair else None
    content = lit, drawing.elements(groups, support.weak if support else ())
    if zoomable:
        drawn = drawing.as_zoomable("Additive tree", reading, tree.labels, content)
    else:
        size = drawing.right + MARGIN, drawing.bottom + 6 + MARGIN
        drawn = figure("Additive tree", reading, *size, content, anchors=drawing.leaves)
    drawn = with_keys(drawn, groups, strips, "Ring" if layout == "circular" else "Strip")
    if pair:
        first, second = shorten_all(tree.labels.select(pair))
        drawn = with_sign(drawn, stroke(f"M0 {LINE / 2}h20", HIGHLIGHT, 5), f"The path from {first} to {second}")
    if support:
        meaning = f"Weak branch: found in under half of {support.resamples} resamples"
        drawn = with_sign(drawn, stroke(f"M0 {LINE / 2}h20", FAINT, 1.1), meaning)
    drawn = with_scale_bar(drawn, drawing.layout.pixels_per_unit).captioned(fit_text(tree.fit))
    return with_notes(drawn, None if names or zoomable else unnamed(tree.labels))
