"""Several small trees side by side, on one scale."""

from collections.abc import Mapping
from itertools import repeat
from math import ceil
from xml.etree.ElementTree import Element

from mfpy.core.errors import InputError
from mfpy.core.markup import tag
from mfpy.draw.axes import with_scale_bar
from mfpy.draw.figure import LINE, MARGIN, PAGE_WIDTH, Figure, Point, figure, stroke, text, widest
from mfpy.draw.layouts import Shape
from mfpy.draw.names import only_some, shorten, shorten_all, with_notes
from mfpy.trees import Tree

DEPTH = 110
"""The pixels from a root to the deepest leaf of all the trees."""
NAME_WIDTH = 150
MOST_TREES = 24
PITCH = LINE + 4


def _panel(title: str, shape: Shape, names: tuple[str, ...], corner: Point, pixels: float) -> Element:
    x, y = corner
    nodes = [
        (x + depth * pixels, y + PITCH * (row + 1.5)) for depth, row in zip(shape.depths, shape.rows(), strict=True)
    ]
    ends = ((nodes[parent], node) for parent, node in zip(shape.parents()[:-1], nodes, strict=False))
    branches = "".join(f"M{start[0]:.2f} {start[1]:.2f}V{end[1]:.2f}H{end[0]:.2f}" for start, end in ends)
    return tag(
        "g",
        text(title, x, y + LINE / 2, font_weight="bold"),
        stroke(branches, width=1.2, stroke_linecap="round", class_="branches"),
        (text(name, node[0] + 6, node[1]) for name, node in zip(names, nodes, strict=False)),
    )


def small_trees(trees: Mapping[str, Tree]) -> Figure:
    """A tree under each title, such as `Portrait.trees`. A branch of one length means the same in all of them.

    Parameters
    ----------
    trees : mapping of str to Tree

    Returns
    -------
    Figure

    Examples
    --------
    >>> from mfpy.study import simulated
    >>> study = mfpy.Analysis(simulated.families())
    >>> mfpy.draw.small_trees(study.portrait.trees).title
    'Trees on one scale'
    """
    if not trees:
        raise InputError("A tree needs at least two lists, and no occasion has that many.")
    shown = list(trees.items())[:MOST_TREES]
    shapes = [Shape.of_tree(tree) for _, tree in shown]
    names = [shorten_all(tree.labels, NAME_WIDTH) for _, tree in shown]
    pixels = DEPTH / (max(max(shape.depths) for shape in shapes) or 1)
    width, height = DEPTH + 24 + max(map(widest, names)), PITCH * (max(map(len, names)) + 1.6)
    across = min(len(shown), int((PAGE_WIDTH - 2 * MARGIN) // width))
    corners = [(MARGIN + width * (at % across), MARGIN + height * (at // across)) for at in range(len(shown))]
    titles = [shorten(title, (width - 10) / 1.1) for title, _ in shown]
    drawn = figure(
        "Trees on one scale",
        "The shorter the path between two, the more alike. All the trees share one scale.",
        width * across + 2 * MARGIN,
        height * ceil(len(shown) / across) + 2 * MARGIN,
        map(_panel, titles, shapes, names, corners, repeat(pixels)),
    )
    return with_notes(
        with_scale_bar(drawn, pixels),
        "All the trees share this scale." if len(shown) > 1 else None,
        "A constant was added to the paths of some trees, so that no branch is negative."
        if any(tree.fit.constant for _, tree in shown)
        else None,
        only_some(len(shown), len(trees), "Only the first {shown} of {count} trees are shown."),
    )
