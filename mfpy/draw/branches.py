"""The branches and labels of any tree, placed on a figure."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import repeat
from math import cos, degrees, hypot, sin
from xml.etree.ElementTree import Element

from mfpy.core.markup import tag
from mfpy.draw.figure import LINE, MARGIN, MUTED, Point, segment, stroke, text, widest
from mfpy.draw.groups import Groups
from mfpy.draw.layouts import Layout, Shape
from mfpy.draw.names import line_height
from mfpy.draw.strips import BAND, bands, inks, symbols
from mfpy.draw.zooming import Name, names_on_zoom

GAP = 9
"""From a leaf to its label, with room for a group's symbol."""
FAN = 14
"""Names on a ring fan out, so their distance is measured this far along them."""
CROWD = 150
FAINT = "#b4bac0"


class Drawing:
    """A layout moved onto the figure, so that its branches, strips and labels start at the margin.

    `labels` holds each leaf's lines. With `room`, the page writes them as it zooms, and only that much is kept free.
    """

    def __init__(
        self,
        shape: Shape,
        layout: Layout,
        labels: Sequence[Sequence[str]],
        top: float,
        arcs: bool = False,
        strips: Sequence[Groups] = (),
        room: float | None = None,
    ) -> None:
        self.layout, self.labels, self.arcs, self.parents = layout, labels, arcs, shape.parents()
        self.strips, self.zooms = strips, room is not None
        self.leading = line_height(line for lines in labels for line in lines)
        depth = BAND * len(strips) + 2 * bool(strips)
        widths = map(widest, labels) if labels and room is None else repeat(room or 0)
        extent = layout.nodes + layout.starts + self._beyond(depth + width for width in widths)
        if arcs:
            radius = hypot(*layout.starts[0]) + depth
            extent += [(-radius, -radius), (radius, radius)]
        xs, ys = zip(*extent, strict=True)
        pad = 0 if arcs and self.zooms else max(LINE, self.leading * max(map(len, labels), default=0)) / 2
        self.origin = MARGIN + LINE / 2 - min(xs), top + pad - min(ys)
        self.right, self.bottom = self.move((max(xs) + LINE / 2, max(ys) + pad))
        self.leaves = [self.move(point) for point in layout.nodes[: len(layout.starts)]]
        self.starts = [self.move(point) for point in self._beyond(repeat(depth))]

    def _beyond(self, distances: Iterable[float]) -> list[Point]:
        places = zip(self.layout.starts, self.layout.directions, distances, strict=False)
        return [(x + far * cos(direction), y + far * sin(direction)) for (x, y), direction, far in places]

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
        """Branches, symbols, strips and labels. `weak` branches are faint."""
        leaves = range(len(self.leaves))
        # Without names the leaves lie so close that black branches would merge into a blot.
        crowded = len(leaves) > CROWD and (self.zooms or not self.labels)
        branches = self.branches(sorted(set(range(len(leaves) if crowded else 0, len(self.parents) - 1)) - set(weak)))
        twigs = inks(groups) if groups else []
        starts = [self.move(point) for point in self.layout.starts]
        return [
            self._leaders(starts),
            stroke(self.branches(leaves), MUTED, 0.5, class_="twigs") if crowded and not groups else None,
            stroke(self.branches(weak), FAINT, 0.6 if crowded else 1.1, class_="weak") if weak else None,
            stroke(branches, width=0.7 if crowded else 1.1, stroke_linecap="round", class_="branches"),
            *(stroke(self.branches(cases), ink, 0.6 if crowded else 1.6, class_="twigs") for ink, cases in twigs),
            symbols(self.leaves, groups, 1.6 if crowded else 4 if len(leaves) <= 40 else 3) if groups else None,
            bands(self.strips, starts, self.layout.directions, self.layout.pitch, self._ring()),
            self._names_on_zoom() if self.zooms else tag("g", self._labels(), class_="labels"),
        ]

    def _ring(self) -> float:
        return hypot(*self.layout.starts[0]) if self.arcs else 0

    def _leaders(self, starts: Sequence[Point]) -> Element | None:
        """Lines from the leaves to the labels and strips that stand off."""
        lines = [
            segment(leaf, (x - 3 * cos(direction), y - 3 * sin(direction)))
            for leaf, (x, y), direction in zip(self.leaves, starts, self.layout.directions, strict=True)
            if hypot(x - leaf[0], y - leaf[1]) > 1.5 * GAP
        ]
        # Many long dotted lines are slow to draw.
        faint = {"stroke_dasharray": "1 3"} if len(starts) <= CROWD else {"stroke_opacity": "0.25"}
        width = min(0.8, self.layout.pitch / 5) if self.layout.pitch else 0.8
        wanted = lines and (self.labels or self.strips)
        return stroke("".join(lines), MUTED, round(width, 2), class_="leaders", **faint) if wanted else None

    def _labels(self) -> Iterator[Element]:
        for case, (lines, (x, y), direction) in enumerate(
            zip(self.labels, self.starts, self.layout.directions, strict=False)
        ):
            anchor, turn = ("start", 0) if cos(direction) >= 0 else ("end", 180)
            for row, line in enumerate(lines):
                down = self.leading * (row - (len(lines) - 1) / 2)
                yield text(line, x, y + down, anchor, degrees(direction) + turn, data_case=case)

    def _names_on_zoom(self) -> Element:
        """Each name stands in its row or, when that is out of sight, at its leaf. Rings are tighter further in."""
        pitch, ring = self.layout.pitch, self._ring()
        rim = pitch * (1 + FAN / ring) if ring else pitch
        names = (
            Name(
                case,
                lines,
                degrees(direction),
                [(*start, rim, 0), (*leaf, pitch * (hypot(*node) / ring if ring else 1), GAP)],
            )
            for case, (lines, direction, start, leaf, node) in enumerate(
                zip(self.labels, self.layout.directions, self.starts, self.leaves, self.layout.nodes, strict=False)
            )
        )
        return names_on_zoom(names, "rows" if pitch else "leaves", self.origin)
