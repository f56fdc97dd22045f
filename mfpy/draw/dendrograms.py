"""Dendrograms as SVG."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element

from mfpy.clustering import LINKAGES, Clustering
from mfpy.core.arrays import Flags
from mfpy.core.errors import counted
from mfpy.core.markup import tag
from mfpy.draw.axes import AXIS_HEIGHT, Scale, horizontal_axis, with_scale_bar
from mfpy.draw.branches import Drawing
from mfpy.draw.figure import HIGHLIGHT, LINE, MARGIN, Figure, Point, figure, segment, stroke
from mfpy.draw.fitting import fit_rows, fit_screen
from mfpy.draw.groups import Groups, check_one_each, with_sign
from mfpy.draw.layouts import Shape
from mfpy.draw.names import unnamed, with_notes
from mfpy.draw.strips import with_keys

ROOMY = 30
"""Up to this many rows on a screen have room for rings."""


def dendrogram(
    clustering: Clustering,
    k: int | None = None,
    *,
    names: bool = True,
    groups: Groups | None = None,
    moved: Flags | None = None,
    zoomable: bool = False,
) -> Figure:
    """Draw the merges of a clustering against their heights.

    Parameters
    ----------
    clustering : Clustering
        From `linkage`, or the `hierarchy` of `find_clusters`.
    k : int, optional
        Draws the cut into this many clusters.
    names : bool
        Without them, it fits a page at any size.
    groups : Groups, optional
        What colours the cases, such as `Groups.of_clusters(partition.membership, names)`. By default it is the cut.
    moved : array of bool, optional
        For each case, whether to mark it as moved by refining.
    zoomable : bool
        For the web page, which fits it to the screen and writes the names. It is of no use elsewhere.

    Returns
    -------
    Figure

    Raises
    ------
    InputError
        If `groups` or `moved` do not have one value for each case.

    Examples
    --------
    >>> overall = mfpy.metric_frequency(table).overall
    >>> "The cut into 2 clusters" in mfpy.draw.dendrogram(mfpy.linkage(overall), 2).svg
    True
    """
    if groups:
        groups.check_fits(clustering.labels)
    elif k:
        groups = Groups.of_clusters(clustering.cut(k))
    if moved is not None:
        check_one_each("mark", len(moved), clustering.labels)
    labels, linkage = clustering.labels, LINKAGES[clustering.method].title.lower()
    heights = [0.0] * len(labels) + [merge.height for merge in clustering.merges]
    span = Scale.covering(0, max(heights), 0, 1)
    deepest = max(heights) or 1 if zoomable else span.high
    children = [()] * len(labels) + [(merge.left, merge.right) for merge in clustering.merges]
    shape = Shape(children, clustering.order, [deepest - height for height in heights])
    roomy = len(labels) <= ROOMY if zoomable else names
    strips = [groups] if groups and not roomy else []
    if zoomable:
        drawing = fit_screen(shape, "rectangular", strips)
    else:
        drawing = _fit_page(shape, labels if names else (), strips, span.overhang)
    scale = Scale(0, deepest, drawing.leaves[0][0], drawing.origin[0])
    cut = _cut_height(heights[len(labels) - 1 :], k)
    top = 0 if zoomable else MARGIN + AXIS_HEIGHT
    marked = [] if moved is None else [point for point, flag in zip(drawing.leaves, moved, strict=True) if flag]
    content = (
        _dashes(segment((scale(cut), top), (scale(cut), drawing.bottom))) if cut else None,
        drawing.elements(groups),
        _marks(marked, roomy) if marked else None,
    )
    reading = f"{labels.counted}. The further left two branches join, the less alike they are."
    if zoomable:
        drawn = drawing.as_zoomable("Dendrogram", reading, labels, content)
        drawn = with_scale_bar(drawn, drawing.layout.pixels_per_unit, "in height").captioned(f"By {linkage}")
    else:
        axis = horizontal_axis(scale, top, f"Height of merge: {linkage}", side=-1)
        size = drawing.right + MARGIN, drawing.bottom + 6 + MARGIN
        drawn = figure("Dendrogram", reading, *size, axis, content, anchors=drawing.leaves)
    drawn = with_keys(drawn, groups)
    if cut:
        drawn = with_sign(drawn, _dashes(f"M0 {LINE / 2}h20"), f"The cut into {k} clusters")
    if marked:
        meaning = f"Moved by refining from the linkage's cut: {counted(len(marked), labels.noun)}"
        drawn = with_sign(drawn, _marks([(7, LINE / 2)], roomy), meaning)
    return with_notes(drawn, None if names or zoomable else unnamed(labels))


def _fit_page(shape: Shape, names: Sequence[str], strips: Sequence[Groups], overhang: float) -> Drawing:
    """With room for the axis, above and left of the root."""
    lines, placed = fit_rows(shape, names, 16 + overhang + 12 * len(strips))
    left = MARGIN + overhang + min(x for x, _ in placed.nodes)
    return Drawing(shape, placed, lines, strips, (left, MARGIN + AXIS_HEIGHT))


def _cut_height(heights: Sequence[float], k: int | None) -> float | None:
    """Between the merges that are kept and those that are undone. With inversions, no single height parts them."""
    if not k or not 1 < k <= len(heights):
        return None
    kept, undone = max(heights[: -k + 1]), min(heights[-k + 1 :])
    return (kept + undone) / 2 if kept < undone else None


def _dashes(path: str) -> Element:
    return stroke(path, HIGHLIGHT, stroke_dasharray="5 4")


def _marks(points: Sequence[Point], roomy: bool) -> Element:
    """A ring around each point or, where rings would overlap, a dash beside it."""
    shape = "m-7 0a7 7 0 1 0 14 0a7 7 0 1 0 -14 0z" if roomy else "m3 0h5"
    path = "".join(f"M{x:.2f} {y:.2f}{shape}" for x, y in points)
    return tag("g", stroke(path, class_="moved"), class_="symbols")
