"""The branches and labels of any tree, placed on a figure."""

from collections.abc import Iterable, Sequence
from math import cos, degrees, hypot, sin
from xml.etree.ElementTree import Element

from mfpy.core.markup import tag
from mfpy.draw.figure import (
    LINE,
    MARGIN,
    MUTED,
    Point,
    segment,
    stroke,
    text,
    text_width,
)
from mfpy.draw.groups import Groups, colour, group_markers
from mfpy.draw.layouts import Layout, Shape

GAP = 9
"""From a leaf to its label, with room for a group's symbol."""
FAINT = "#b4bac0"


class Drawing:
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

    def elements(self, groups: Groups | None, weak: Sequence[int] = ()) -> list[Element | None]:
        """Branches, symbols, labels, and dotted lines to the labels that stand off. `weak` branches are faint."""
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
        branches = self.branches(sorted(set(range(len(leaves) if crowded else 0, len(self.parents) - 1)) - set(weak)))
        # Thousands of long dotted lines are slow to draw.
        faint = {"stroke_dasharray": "1 3"} if len(leaves) <= 600 else {"stroke_opacity": "0.25"}
        twigs = [(colour(level), cases) for level, cases in enumerate(groups.members().values())] if groups else []
        return [
            stroke("".join(leaders), MUTED, 0.8, **faint) if leaders else None,
            stroke(self.branches(leaves), MUTED, 0.3) if crowded and not groups else None,
            stroke(self.branches(weak), FAINT, 0.6 if crowded else 1.1, class_="weak") if weak else None,
            stroke(branches, width=0.6 if crowded else 1.1, stroke_linecap="round", class_="branches"),
            *(stroke(self.branches(cases), ink, 0.4 if crowded else 1.6, class_="twigs") for ink, cases in twigs),
            group_markers(self.leaves, groups, 2 if crowded else 4) if groups else None,
            tag("g", labels, class_="labels"),
        ]

    def anchors(self) -> list[Point]:
        """For each case, the point just before its label."""
        places = zip(self.layout.starts, self.layout.directions, strict=True)
        return [self.move((x - GAP * cos(direction), y - GAP * sin(direction))) for (x, y), direction in places]
