"""Where a tree's nodes, branches and labels go, in pixels. Branches are to scale and labels cannot overlap."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from math import cos, pi, sin, tan

from mfpy.draw.figure import LINE, Point
from mfpy.trees import Tree

LAYOUTS = {"rectangular": "Rectangular", "circular": "Circular", "unrooted": "Unrooted"}

TREE_WIDTH = 520
TREE_RADIUS = 230


@dataclass(frozen=True)
class Layout:
    """Each node's point; the corner where its branch leaves the parent's bar or arc; and for each leaf, the point
    where its label starts and the direction, in radians, in which that runs. `pitch` is from one start to the next,
    where they stand in a row or in a `ring` of that radius."""

    nodes: list[Point]
    corners: list[Point]
    starts: list[Point]
    directions: list[float]
    pixels_per_unit: float
    pitch: float = 0
    ring: float = 0


@dataclass(frozen=True)
class Shape:
    """A rooted tree whose leaves are 0 to n − 1 and whose parents follow their children."""

    children: Sequence[Sequence[int]]
    order: Sequence[int]
    depths: Sequence[float]

    @classmethod
    def of_tree(cls, tree: Tree) -> "Shape":
        """An additive tree, with each node as deep as its path from the root is long."""
        depths, parents, lengths = [0.0] * len(tree.parents), tree.parents.tolist(), tree.lengths.tolist()
        for node in reversed(range(len(depths) - 1)):
            depths[node] = depths[parents[node]] + lengths[node]
        return cls(tree.children, tree.order.tolist(), depths)

    def parents(self) -> list[int]:
        """Each node's parent. The root is its own."""
        parents = list(range(len(self.children)))
        for node, children in enumerate(self.children):
            for child in children:
                parents[child] = node
        return parents

    def fold(self, join: Callable[[float, float], float]) -> list[float]:
        """For a leaf its rank in the order; for any other node, `join` of its first and last child's values."""
        values = [0.0] * len(self.children)
        for rank, leaf in enumerate(self.order):
            values[leaf] = rank
        for node in range(len(self.order), len(values)):
            values[node] = join(values[self.children[node][0]], values[self.children[node][-1]])
        return values

    def rows(self) -> list[float]:
        """Each node midway between its outer children."""
        return self.fold(lambda first, last: (first + last) / 2)

    def scale(self, pixels: float) -> float:
        """The pixels per unit that put the deepest leaf this far from the root."""
        return pixels / (max(self.depths) or 1)


def _step(point: Point, direction: float, distance: float) -> Point:
    return point[0] + distance * cos(direction), point[1] + distance * sin(direction)


def _clear_radius(leaves: int, line: float) -> float:
    """How far from their common centre evenly spread labels stop touching."""
    return line / 2 / tan(pi / max(3, leaves))


def rectangular(shape: Shape, gap: float, line: float = LINE, size: float = TREE_WIDTH) -> Layout:
    """One row for each leaf, at least `line` apart. The deepest leaf is `size` from the root."""
    leaves, scale = len(shape.order), shape.scale(size)
    pitch = max(line, min(36, 360 / leaves))
    nodes = [(depth * scale, row * pitch) for depth, row in zip(shape.depths, shape.rows(), strict=True)]
    corners = [(nodes[parent][0], y) for parent, (_, y) in zip(shape.parents(), nodes, strict=True)]
    return Layout(nodes, corners, [(x + gap, y) for x, y in nodes[:leaves]], [0.0] * leaves, scale, pitch)


def align(layout: Layout) -> Layout:
    """A rectangular layout with its labels in one column."""
    column = max(x for x, _ in layout.starts)
    return replace(layout, starts=[(column, y) for _, y in layout.starts])


def circular(shape: Shape, gap: float, line: float = LINE, size: float = TREE_RADIUS) -> Layout:
    """The root at (0, 0), and the labels on a ring."""
    leaves = len(shape.order)
    radius = max(size, _clear_radius(leaves, line))
    scale = shape.scale(radius)
    angles = [2 * pi * (row + 0.5) / leaves - pi / 2 for row in shape.rows()]
    nodes = [_step((0, 0), angle, depth * scale) for angle, depth in zip(angles, shape.depths, strict=True)]
    corners = [_step((0, 0), angles[node], shape.depths[parent] * scale) for node, parent in enumerate(shape.parents())]
    starts = [_step((0, 0), angle, radius + gap) for angle in angles[:leaves]]
    return Layout(nodes, corners, starts, angles[:leaves], scale, 2 * pi * (radius + gap) / leaves, radius + gap)


def unrooted(shape: Shape, gap: float, line: float = LINE, size: float = TREE_RADIUS) -> Layout:
    """Felsenstein's equal angles. Rays between neighbouring leaves cut the plane into one wedge for each leaf, and
    each label moves outwards until its wedge is wide enough."""
    leaves, parents = len(shape.order), shape.parents()
    half = pi / leaves
    scale = shape.scale(max(size, 1.2 * _clear_radius(leaves, line)))
    firsts, lasts = shape.fold(min), shape.fold(max)
    angles = [(first + last + 1) * half - pi / 2 for first, last in zip(firsts, lasts, strict=True)]
    nodes: list[Point] = [(0, 0)] * len(parents)
    for node in reversed(range(len(parents) - 1)):
        parent = parents[node]
        nodes[node] = _step(nodes[parent], angles[node], (shape.depths[node] - shape.depths[parent]) * scale)

    apexes = _apexes(shape, [2 * (last - first + 1) > leaves for first, last in zip(firsts, lasts, strict=True)], lasts)
    starts = []
    for leaf in range(leaves):
        rank, push = int(firsts[leaf]), gap
        for side, apex in ((-1, apexes[rank - 1]), (1, apexes[rank])):
            ray = angles[leaf] + side * half
            x, y = nodes[leaf][0] - nodes[apex][0], nodes[leaf][1] - nodes[apex][1]
            clearance = side * (x * sin(ray) - y * cos(ray))
            push = max(push, (line / 2 * cos(half) - clearance) / sin(half))
        starts.append(_step(nodes[leaf], angles[leaf], push))
    return Layout(nodes, [nodes[parent] for parent in parents], starts, angles[:leaves], scale)


def _apexes(shape: Shape, heavy: Sequence[bool], lasts: Sequence[float]) -> list[int]:
    """For each leaf in order, the node where it parts from the next leaf, as seen from the tree's centre: the lowest
    of the `heavy` nodes, which hold more than half of the leaves."""
    parents, leaves = shape.parents(), len(shape.order)
    lowest_heavy = list(range(len(parents)))
    apexes = [len(parents) - 1] * leaves
    for node in reversed(range(len(parents))):
        if not heavy[node]:
            lowest_heavy[node] = lowest_heavy[parents[node]]
        for child in shape.children[node][:-1]:
            apexes[int(lasts[child])] = node
    return [
        min(lowest_heavy[leaf], lowest_heavy[shape.order[(rank + 1) % leaves]]) if heavy[apex] else apex
        for rank, (leaf, apex) in enumerate(zip(shape.order, apexes, strict=True))
    ]
