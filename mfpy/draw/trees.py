"""Additive trees as SVG."""

from collections.abc import Sequence

from mfpy.core.errors import InputError, check_choice
from mfpy.draw.axes import with_scale_bar
from mfpy.draw.branches import FAINT
from mfpy.draw.figure import HIGHLIGHT, LINE, MARGIN, Figure, figure, stroke
from mfpy.draw.fitting import fit_page, fit_screen
from mfpy.draw.groups import Groups, with_sign
from mfpy.draw.layouts import LAYOUTS, Shape
from mfpy.draw.names import shorten_all, unnamed, with_notes
from mfpy.draw.strips import check_strips, with_keys
from mfpy.trees import Fit, Support, Tree


def fit_text(fit: Fit) -> str:
    """Say in one line how well a tree fits.

    Parameters
    ----------
    fit : Fit
        A tree's `fit`.

    Returns
    -------
    str

    Examples
    --------
    >>> overall = mfpy.metric_frequency(table).overall
    >>> mfpy.draw.fit_text(mfpy.additive_tree(overall).fit)
    'r² = 1.000, stress = 0.000'
    """
    r_squared = "r² undefined (all pairs are equal)" if fit.r_squared is None else f"r² = {fit.r_squared:.3f}"
    constant = f", constant added = {fit.constant:.3g}" if fit.constant else ""
    return f"{r_squared}, stress = {fit.stress:.3f}{constant}"


def tree_path(tree: Tree, layout: str, pair: tuple[int, int]) -> str:
    """Trace the way between two leaves, for the web page to light up. For a file, give `tree` a `pair`.

    Parameters
    ----------
    tree : Tree
    layout : {"rectangular", "circular", "unrooted"}
    pair : (int, int)
        Two cases, by position.

    Returns
    -------
    str
        SVG path data that fits `tree(..., zoomable=True)`, with the root at (0, 0).

    Examples
    --------
    >>> overall = mfpy.metric_frequency(table).overall
    >>> mfpy.draw.tree_path(mfpy.additive_tree(overall), "unrooted", (0, 2)).count("M")  # one for each branch
    2
    """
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
    """Draw an additive tree, with a scale bar and its fit.

    Parameters
    ----------
    tree : Tree
        From `additive_tree`.
    layout : {"rectangular", "circular", "unrooted"}
    groups : Groups, optional
        What colours the leaves. It is also the first strip.
    pair : (int, int), optional
        Lights up the path between two cases, given by position.
    names : bool
        Without them, it fits a page at any size.
    support : Support, optional
        From `mfpy.trees.branch_support`. With it, weak branches are faint.
    strips : sequence of Groups
        More values for each case, drawn as strips or rings beyond the leaves.
    zoomable : bool
        For the web page, which fits it to the screen and writes the names. It is of no use elsewhere.

    Returns
    -------
    Figure

    Raises
    ------
    InputError
        If the layout is unknown, or the groups, strips or support were made for other cases.

    Examples
    --------
    >>> overall = mfpy.metric_frequency(table).overall
    >>> sex = mfpy.draw.Groups("Sex", ["F", "M", "F"])
    >>> figure = mfpy.draw.tree(mfpy.additive_tree(overall), "unrooted", sex, pair=(0, 2))
    >>> "The path from Person A to Person C" in figure.svg
    True
    """
    check_choice("The layout", layout, list(LAYOUTS))
    every = check_strips(groups, strips, tree.labels)
    if layout == "unrooted" and not strips:
        every = []  # a patch beside each symbol would only repeat it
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
