"""Dendrograms as SVG."""

from collections.abc import Sequence
from dataclasses import replace
from xml.etree.ElementTree import Element

from mfpy.clustering import LINKAGES, Clustering
from mfpy.core.arrays import Flags
from mfpy.core.errors import counted
from mfpy.draw.axes import AXIS_HEIGHT, Scale, horizontal_axis
from mfpy.draw.branches import Drawing
from mfpy.draw.figure import (
    HIGHLIGHT,
    LINE,
    MARGIN,
    Figure,
    Point,
    figure,
    segment,
    stroke,
)
from mfpy.draw.fitting import fit_rows, unnamed
from mfpy.draw.groups import Groups, check_one_each, with_sign
from mfpy.draw.layouts import Shape
from mfpy.draw.names import with_notes
from mfpy.draw.strips import with_keys


def dendrogram(
    clustering: Clustering,
    k: int | None = None,
    *,
    names: bool = True,
    groups: Groups | None = None,
    moved: Flags | None = None,
) -> Figure:
    """The merges against their heights.

    Parameters
    ----------
    clustering
        From `linkage`, or the `hierarchy` of `find_clusters`.
    k
        Draws the cut into this many clusters.
    names
        Without them, it fits a page at any size.
    groups
        What colours the cases, such as `Groups.of_clusters(partition.membership, names)`. By default it is the cut.
    moved
        For each case, whether to mark it as moved by refining.
    """
    if groups:
        groups.check_fits(clustering.labels)
    elif k:
        groups = Groups.of_clusters(clustering.cut(k))
    if moved is not None:
        check_one_each("mark", len(moved), clustering.labels)
    leaves = len(clustering.labels)
    heights = [0.0] * leaves + [merge.height for merge in clustering.merges]
    span = Scale.covering(0, max(heights), 0, 1)
    children = [()] * leaves + [(merge.left, merge.right) for merge in clustering.merges]
    shape = Shape(children, [int(leaf) for leaf in clustering.order], [span.high - height for height in heights])
    strips = [groups] if groups and not names else []
    labels, placed = fit_rows(shape, clustering.labels if names else (), 16 + span.overhang + 12 * len(strips))
    placed.nodes.append((-span.overhang, 0))  # keeps room for the axis, left of the root
    if strips and moved is not None:  # keeps room for the marks, before the strip
        placed = replace(placed, starts=[(x + 6, y) for x, y in placed.starts])
    drawing = Drawing(shape, placed, labels, MARGIN + AXIS_HEIGHT, strips=strips)
    scale = Scale(0, span.high, drawing.leaves[0][0], drawing.origin[0])
    cut = None
    # With inversions no single height parts the merges that are kept from those that are undone.
    if k and 1 < k <= leaves and (kept := max(heights[: -k + 1])) < (undone := min(heights[-k + 1 :])):
        x = scale((kept + undone) / 2)
        cut = stroke(segment((x, MARGIN + AXIS_HEIGHT), (x, drawing.bottom)), HIGHLIGHT, stroke_dasharray="5 4")
    marked = [] if moved is None else [point for point, flag in zip(drawing.leaves, moved, strict=True) if flag]
    title = f"Height of merge: {LINKAGES[clustering.method].title.lower()}"
    drawn = figure(
        "Dendrogram",
        f"{clustering.labels.counted}. The further left two branches join, the less alike they are.",
        drawing.right + MARGIN,
        drawing.bottom + 6 + MARGIN,
        horizontal_axis(scale, MARGIN + AXIS_HEIGHT, title, side=-1),
        cut,
        drawing.elements(groups),
        _marks(marked, names) if marked else None,
        anchors=drawing.leaves,
    )
    drawn = with_keys(drawn, groups)
    if marked:
        meaning = f"Moved by refining from the linkage's cut: {counted(len(marked), clustering.labels.noun)}"
        drawn = with_sign(drawn, _marks([(7, LINE / 2)], names), meaning)
    return with_notes(drawn, None if names else unnamed(clustering.labels))


def _marks(points: Sequence[Point], roomy: bool) -> Element:
    """A ring around each point or, where rings would overlap, a dash beside it."""
    shape = "m-7 0a7 7 0 1 0 14 0a7 7 0 1 0 -14 0z" if roomy else "m4 0h8"
    return stroke("".join(f"M{x:.1f} {y:.1f}{shape}" for x, y in points), width=1 if roomy else 0.6, class_="moved")
