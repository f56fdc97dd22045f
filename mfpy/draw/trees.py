"""Additive trees and dendrograms as SVG."""

from collections.abc import Iterable, Sequence
from math import cos, degrees, hypot, sin
from xml.etree.ElementTree import Element

from mfpy.clustering import LINKAGES, Clustering
from mfpy.core.errors import check_choice, counted
from mfpy.core.markup import tag
from mfpy.draw import layouts
from mfpy.draw.axes import AXIS_HEIGHT, Scale, horizontal_axis, round_step
from mfpy.draw.figure import (
    HIGHLIGHT,
    LINE,
    MARGIN,
    MUTED,
    Figure,
    Point,
    figure,
    segment,
    stroke,
    text,
    text_width,
)
from mfpy.draw.groups import Groups, colour, group_markers, keyed
from mfpy.draw.layouts import LAYOUTS, Layout, Shape
from mfpy.trees import Fit, Tree

GAP = 9
"""From a leaf to its label, with room for a group's symbol."""


class _Drawing:
    """A layout moved onto the figure, so that its branches and labels start at the margin."""

    def __init__(self, shape: Shape, layout: Layout, labels: Sequence[str], top: float, arcs: bool = False) -> None:
        self.layout, self.labels, self.arcs, self.parents = layout, labels, arcs, shape.parents()
        extent = layout.nodes + layout.starts
        for label, (x, y), direction in zip(labels, layout.starts, layout.directions, strict=False):
            width = text_width(label)
            extent.append((x + width * cos(direction), y + width * sin(direction)))
        if arcs:
            radius = hypot(*layout.starts[0])
            extent += [(-radius, -radius), (radius, radius)]
        xs, ys = zip(*extent, strict=True)
        self.origin = MARGIN + LINE / 2 - min(xs), top + LINE / 2 - min(ys)
        self.right, self.bottom = self.move((max(xs) + LINE / 2, max(ys) + LINE / 2))
        self.leaves = [self.move(point) for point in layout.nodes[: len(layout.starts)]]

    def move(self, point: Point) -> Point:
        return point[0] + self.origin[0], point[1] + self.origin[1]

    def branches(self, nodes: Iterable[int] | None = None) -> str:
        """Path data from each node's parent to the node."""
        parts = []
        for node in range(len(self.parents) - 1) if nodes is None else nodes:
            parent, corner = self.layout.nodes[self.parents[node]], self.layout.corners[node]
            turn = "L"
            if self.arcs:
                radius, clockwise = hypot(*corner), parent[0] * corner[1] > parent[1] * corner[0]
                turn = f"A{radius:.2f} {radius:.2f} 0 0 {clockwise:d} "
            points = (self.move(point) for point in (parent, corner, self.layout.nodes[node]))
            start, middle, end = (f"{x:.2f} {y:.2f}" for x, y in points)
            parts.append(f"M{start}{'' if middle == start else turn + middle}L{end}")
        return "".join(parts)

    def path(self, first: int, second: int) -> str:
        """Path data for the way between two leaves."""
        nodes = []
        while first != second:
            first, second = sorted((first, second))
            nodes.append(first)
            first = self.parents[first]
        return self.branches(nodes)

    def elements(self, groups: Groups | None) -> list[Element | None]:
        """Branches, symbols, labels, and dotted lines to the labels that stand off."""
        leaders, labels = [], []
        for case, label in enumerate(self.labels):
            (x, y), direction, leaf = (
                self.move(self.layout.starts[case]),
                self.layout.directions[case],
                self.leaves[case],
            )
            if hypot(x - leaf[0], y - leaf[1]) > 1.5 * GAP:
                leaders.append(segment(leaf, (x - 3 * cos(direction), y - 3 * sin(direction))))
            anchor, turn = ("start", 0) if cos(direction) >= 0 else ("end", 180)
            labels.append(text(label, x, y, anchor, degrees(direction) + turn, data_case=case))
        leaves = range(len(self.leaves))
        # Without names the leaves lie so close that black branches would merge into a blot.
        crowded = not self.labels
        branches = self.branches(range(len(leaves), len(self.parents) - 1) if crowded else None)
        # Thousands of long dotted lines are slow to draw.
        faint = {"stroke_dasharray": "1 3"} if len(leaves) <= 600 else {"stroke_opacity": "0.25"}
        twigs = [(colour(level), cases) for level, cases in enumerate(groups.members().values())] if groups else []
        return [
            stroke("".join(leaders), MUTED, 0.8, **faint) if leaders else None,
            stroke(self.branches(leaves), MUTED, 0.3) if crowded and not groups else None,
            stroke(branches, width=0.6 if crowded else 1.1, stroke_linecap="round", class_="branches"),
            *(stroke(self.branches(cases), ink, 0.4 if crowded else 1.6, class_="twigs") for ink, cases in twigs),
            group_markers(self.leaves, groups, 2 if crowded else 4) if groups else None,
            tag("g", labels, class_="labels"),
        ]

    def anchors(self) -> list[Point]:
        """For each case, the point just before its label."""
        places = zip(self.layout.starts, self.layout.directions, strict=True)
        return [self.move((x - GAP * cos(direction), y - GAP * sin(direction))) for (x, y), direction in places]


def _tree_drawing(tree: Tree, layout: str, names: bool) -> _Drawing:
    check_choice("The layout", layout, list(LAYOUTS))
    depths, parents, lengths = [0.0] * len(tree.parents), tree.parents.tolist(), tree.lengths.tolist()
    for node in reversed(range(len(depths) - 1)):
        depths[node] = depths[parents[node]] + lengths[node]
    shape = Shape(tree.children, [int(leaf) for leaf in tree.order], depths)
    place = {"rectangular": layouts.rectangular, "circular": layouts.circular, "unrooted": layouts.unrooted}[layout]
    placed = place(shape, GAP, LINE if names else 0)
    return _Drawing(shape, placed, tree.labels if names else (), MARGIN, arcs=layout == "circular")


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
) -> Figure:
    """The tree with a scale bar and its fit. `pair` lights up the path between two cases, given by position.
    Without `names` it fits a page at any size."""
    drawing = _tree_drawing(tree, layout, names)
    drawn = figure(
        "Additive tree",
        f"{counted(len(tree.labels), 'case')}. The shorter the path between two, the more alike. {fit_text(tree.fit)}.",
        drawing.right + MARGIN,
        drawing.bottom + 6 + MARGIN,
        stroke(drawing.path(*pair), HIGHLIGHT, 5, class_="highlight") if pair else None,
        drawing.elements(groups),
        anchors=drawing.anchors(),
    )
    pixels_per_unit = drawing.layout.pixels_per_unit / drawn.footer_scale
    unit = round_step(50 / pixels_per_unit)
    scale, end = f"{unit:g} dissimilarity", unit * pixels_per_unit
    bar = tag("g", stroke(f"M0 5v8m0 -4H{end:.2f}m0 -4v8", class_="scale-bar"), text(scale, end + 8, LINE / 2))
    return keyed(drawn, groups).with_footer(bar, end + 8 + text_width(scale), LINE).captioned(fit_text(tree.fit))


def dendrogram(clustering: Clustering, k: int | None = None, *, names: bool = True) -> Figure:
    """The merges against their heights, with the cut into `k` clusters. Without `names` it fits a page at any size."""
    leaves = len(clustering.labels)
    heights = [0.0] * leaves + [merge.height for merge in clustering.merges]
    span = Scale.covering(0, max(heights), 0, 1)
    children = [()] * leaves + [(merge.left, merge.right) for merge in clustering.merges]
    shape = Shape(children, [int(leaf) for leaf in clustering.order], [span.high - height for height in heights])
    placed = layouts.rectangular(shape, GAP, LINE if names else 0)
    placed.nodes.append((-span.overhang, 0))  # keeps room for the axis, left of the root
    drawing = _Drawing(shape, placed, clustering.labels if names else (), MARGIN + AXIS_HEIGHT)
    scale = Scale(0, span.high, drawing.leaves[0][0], drawing.origin[0])
    groups = cut = None
    if k:
        groups = Groups.of_clusters(clustering.cut(k))
        # With inversions no single height parts the merges that are kept from those that are undone.
        if k > 1 and (kept := max(heights[: -k + 1])) < (undone := min(heights[-k + 1 :])):
            x = scale((kept + undone) / 2)
            cut = stroke(segment((x, MARGIN + AXIS_HEIGHT), (x, drawing.bottom)), HIGHLIGHT, stroke_dasharray="5 4")
    title = f"Height of merge: {LINKAGES[clustering.method].title.lower()}"
    drawn = figure(
        "Dendrogram",
        f"{counted(leaves, 'case')}. The further left two branches join, the less alike they are.",
        drawing.right + MARGIN,
        drawing.bottom + 6 + MARGIN,
        horizontal_axis(scale, MARGIN + AXIS_HEIGHT, title, side=-1),
        cut,
        drawing.elements(groups),
        anchors=drawing.anchors(),
    )
    return keyed(drawn, groups)
