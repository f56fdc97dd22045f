"""The map of a scaling, with its names where they have room."""

from collections.abc import Sequence
from math import ceil
from xml.etree.ElementTree import Element

import numpy as np

from mfpy.core.arrays import Flags, Floats
from mfpy.core.markup import tag
from mfpy.draw.axes import Frame, Scale, with_scale_bar
from mfpy.draw.figure import LINE, Figure, Point, figure, text, text_width
from mfpy.draw.groups import RADIUS, Groups
from mfpy.draw.names import only_some, shorten_all, with_notes
from mfpy.draw.strips import symbols, with_keys
from mfpy.draw.zooming import names_on_zoom, zoomable_figure
from mfpy.scaling import METHODS, Map

SIZE = 560
NAME_WIDTH = 190


def scaling_map(mapped: Map, groups: Groups | None = None, *, zoomable: bool = False) -> Figure:
    """Draw a map's first two dimensions on equal scales, with each name that has room.

    Parameters
    ----------
    mapped : Map
        From `mds`.
    groups : Groups, optional
        What colours the points.
    zoomable : bool
        For the web page, which fits it to the screen and writes the names. It is of no use elsewhere.

    Returns
    -------
    Figure

    Raises
    ------
    InputError
        If `groups` do not have one value for each case.

    Examples
    --------
    >>> overall = mfpy.metric_frequency(table).overall
    >>> mfpy.draw.scaling_map(mfpy.mds(overall)).description
    '3 cases. The closer two are, the more alike. ...'
    """
    if groups:
        groups.check_fits(mapped.labels)
    coordinates = np.zeros((len(mapped.labels), 2))
    coordinates[:, : mapped.coordinates.shape[1]] = mapped.coordinates[:, :2]
    note = f"{METHODS[mapped.method]}, stress = {mapped.stress:.3f}"
    reading = f"{mapped.labels.counted}. The closer two are, the more alike. {note}."
    x, y = _scales(coordinates, 0.06 if zoomable else 0.2)
    frame = Frame(x, Scale(y.low, y.high, y.end, 0)) if zoomable else Frame.of(x, y)
    points = [frame.place(*point) for point in coordinates.tolist()]
    radius = RADIUS if len(points) <= 200 else 2.5 if len(points) <= 1000 else 1.6
    dots = symbols(points, groups, radius)
    dots.set("fill-opacity", "0.85")
    if zoomable:
        drawn = zoomable_figure("Map", reading, (x.end, y.end), dots, names_on_zoom(mapped.labels, "points"), points)
        return with_scale_bar(with_keys(drawn, groups), x(1) - x(0), "on the map").captioned(note)
    labels = _point_labels(shorten_all(mapped.labels, NAME_WIDTH), points, frame)
    content = frame.axes("Dimension 1", "Dimension 2"), dots, tag("g", labels, class_="labels")
    drawn = figure("Map", reading, frame.width, frame.height, content, anchors=points)
    some = only_some(len(labels), len(points), "Only {shown} of the {count} names have room.")
    return with_notes(with_keys(drawn, groups).captioned(note), some)


def _scales(coordinates: Floats, border: float) -> list[Scale]:
    """Equal scales for both dimensions, with this share of the longer one to spare."""
    ranges = np.ptp(coordinates, axis=0)
    longest = float(ranges.max()) or 1
    centres, spans = coordinates.min(axis=0) + ranges / 2, np.maximum(ranges, 0.3 * longest) + border * longest
    sides = zip(centres.tolist(), spans.tolist(), (SIZE * spans / spans.max()).tolist(), strict=True)
    return [Scale(centre - span / 2, centre + span / 2, 0, pixels) for centre, span, pixels in sides]


def _point_labels(labels: Sequence[str], points: Sequence[Point], frame: Frame) -> list[Element]:
    """Labels beside their points, leaving out any that would cover a point or another label."""
    taken = np.ones((ceil(frame.height), ceil(frame.width)), bool)
    taken[ceil(frame.y.end) : int(frame.y.start), ceil(frame.x.start) : -1] = False

    def pixels(left: float, top: float, width: float, height: float) -> Flags:
        return taken[max(0, int(top)) : ceil(top + height), max(0, int(left)) : ceil(left + width)]

    for x, y in points:
        pixels(x - RADIUS, y - RADIUS, 2 * RADIUS, 2 * RADIUS).fill(True)
    placed = []
    for case, (label, (x, y)) in enumerate(zip(labels, points, strict=True)):
        width = text_width(label)
        for anchor, behind, dx, dy in (
            ("start", 0, 7, 0),
            ("end", 1, -7, 0),
            ("middle", 0.5, 0, -15),
            ("middle", 0.5, 0, 15),
        ):
            room = pixels(x + dx - behind * width, y + dy - LINE / 2, width, LINE)
            if not room.any():
                room.fill(True)
                placed.append(text(label, x + dx, y + dy, anchor, data_case=case))
                break
    return placed
