"""The branches and labels of any tree, placed on a figure."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from math import cos, degrees, hypot
from xml.etree.ElementTree import Element

import numpy as np
from numpy.typing import ArrayLike

from mfpy.core.arrays import Floats
from mfpy.core.markup import Content, tag
from mfpy.draw.figure import LINE, MARGIN, MUTED, Figure, Point, segment, stroke, text, widest
from mfpy.draw.groups import Groups
from mfpy.draw.layouts import Layout, Shape
from mfpy.draw.names import line_height
from mfpy.draw.strips import BAND, bands, inks, symbols
from mfpy.draw.zooming import Kind, names_on_zoom, zoomable_figure

GAP = 9
"""From a leaf to its label, with room for a group's symbol."""
CROWD = 150
FAINT, TWIGS = "#b4bac0", "#56606a"


def _points(places: Floats) -> list[Point]:
    return [(x, y) for x, y in places.tolist()]


class Drawing:
    """A layout moved onto the figure, so that its branches, strips and labels start at the `corner`.

    `labels` holds each leaf's lines. One that `zooms` has neither labels nor margins, since the page adds those.
    """

    def __init__(
        self,
        shape: Shape,
        layout: Layout,
        labels: Sequence[Sequence[str]] = (),
        strips: Sequence[Groups] = (),
        corner: Point = (MARGIN, MARGIN),
        zooms: bool = False,
    ) -> None:
        self.layout, self.labels, self.strips, self.zooms, self.parents = layout, labels, strips, zooms, shape.parents()
        self.leading = line_height(line for lines in labels for line in lines)
        depth = BAND * len(strips) + 2 * bool(strips)
        ends = self._beyond(depth + np.array([widest(lines) for lines in labels] or [0]))
        extent = np.vstack([layout.nodes, layout.starts, ends])
        if layout.ring:
            extent = np.vstack([extent, (layout.ring + depth) * np.array([(-1, -1), (1, 1)])])
        row = 0 if layout.ring or not (zooms or strips) else layout.pitch
        across = 0 if zooms else LINE / 2
        down = row / 2 if zooms else max(row, LINE, self.leading * max(map(len, labels), default=0)) / 2
        left, top = (0, 0) if zooms else corner
        self.origin: Point = _points(np.array([(left + across, top + down)]) - extent.min(axis=0))[0]
        self.right, self.bottom = self._move([extent.max(axis=0) + np.array([across, down])])[0]
        self.leaves, self.starts = self._move(layout.nodes[: len(layout.starts)]), self._move(self._beyond(depth))

    def _beyond(self, distances: Floats | float) -> Floats:
        """The points this far along the labels."""
        ways = np.array([np.cos(self.layout.directions), np.sin(self.layout.directions)])
        points: Floats = self.layout.starts + (distances * ways).T
        return points

    def _move(self, points: ArrayLike) -> list[Point]:
        return _points(np.add(points, self.origin))

    @cached_property
    def _branches(self) -> list[str]:
        """Path data from each node's parent to the node."""
        layout, found = self.layout, []
        nodes, corners = ([f"{x:.2f} {y:.2f}" for x, y in self._move(at)] for at in (layout.nodes, layout.corners))
        for node, parent, corner, (x, y) in zip(nodes, self.parents, corners, layout.corners, strict=True):
            turn = "" if corner == nodes[parent] else f"L{corner}"
            if turn and layout.ring:
                radius, (from_x, from_y) = f"{hypot(x, y):.2f}", layout.nodes[parent]
                turn = f"A{radius} {radius} 0 0 {from_x * y > from_y * x:d} {corner}"
            found.append(f"M{nodes[parent]}{turn}L{node}")
        return found

    def branches(self, nodes: Iterable[int]) -> str:
        """Path data for the branches that lead to these nodes."""
        return "".join(map(self._branches.__getitem__, nodes))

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
        layout, count, starts = self.layout, len(self.leaves), self._move(self.layout.starts)
        # Without names the leaves lie so close that black branches would merge into a blot.
        crowded = count > CROWD and not self.labels
        branches = self.branches(sorted(set(range(count if crowded else 0, len(self.parents) - 1)) - set(weak)))
        twigs = inks(groups) if groups else [(TWIGS, list(range(count)))] * crowded
        thin = round(min(0.7, max(0.3, CROWD / count)), 2)
        return [
            self._leaders(starts) if self.labels or self.strips or self.zooms else None,
            stroke(self.branches(weak), FAINT, 0.6 if crowded else 1.1, class_="weak") if weak else None,
            stroke(branches, width=0.7 if crowded else 1.1, stroke_linecap="round", class_="branches"),
            *(stroke(self.branches(cases), ink, thin if crowded else 1.6, class_="twigs") for ink, cases in twigs),
            symbols(self.leaves, groups, 1.6 if crowded else 4 if count <= 40 else 3) if groups else None,
            bands(self.strips, starts, layout.directions, layout.pitch, layout.ring),
            tag("g", self._labels(), class_="labels") if self.labels else None,
        ]

    def as_zoomable(self, title: str, description: str, names: Sequence[str], *content: Content) -> Figure:
        """The figure for the page, which writes the `names`."""
        layout = self.layout
        kind: Kind = "ring" if layout.ring else "rows" if layout.pitch else "leaves"
        pitch = layout.pitch * (self.right / 2 / layout.ring if layout.ring else 1)  # names start beyond the rings
        written = names_on_zoom(names, kind, pitch, self.starts if pitch else (), layout.directions, self.origin)
        return zoomable_figure(title, description, (self.right, self.bottom), content, written, self.leaves)

    def _leaders(self, starts: Sequence[Point]) -> Element | None:
        """Lines from the leaves to the labels and strips that stand off."""
        lines = [
            segment(leaf, end)
            for leaf, (x, y), end in zip(self.leaves, starts, self._move(self._beyond(-3)), strict=True)
            if hypot(x - leaf[0], y - leaf[1]) > 1.5 * GAP
        ]
        # Many long dotted lines are slow to draw.
        faint = {"stroke_dasharray": "1 3"} if len(starts) <= CROWD else {"stroke_opacity": "0.25"}
        width = min(0.8, self.layout.pitch / 8) if self.layout.pitch else 0.8
        return stroke("".join(lines), MUTED, round(width, 2), class_="leaders", **faint) if lines else None

    def _labels(self) -> Iterator[Element]:
        for case, (lines, (x, y), direction) in enumerate(
            zip(self.labels, self.starts, self.layout.directions, strict=True)
        ):
            anchor, turn = ("start", 0) if cos(direction) >= 0 else ("end", 180)
            for row, line in enumerate(lines):
                down = self.leading * (row - (len(lines) - 1) / 2)
                yield text(line, x, y + down, anchor, degrees(direction) + turn, data_case=case)
