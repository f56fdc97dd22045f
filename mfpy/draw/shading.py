"""A proximity matrix as a picture, small at any size."""

from base64 import b64encode
from collections.abc import Sequence
from math import pi
from xml.etree.ElementTree import Element

import numpy as np

from mfpy.core.arrays import Floats, Indices
from mfpy.core.markup import tag
from mfpy.core.proximity import Proximity
from mfpy.draw.axes import Scale
from mfpy.draw.figure import MARGIN, PAGE_WIDTH, Figure, figure, text, widest
from mfpy.draw.groups import Groups
from mfpy.draw.names import line_height, shorten_all, unnamed, with_notes
from mfpy.draw.png import palette_png
from mfpy.draw.strips import BAND, bands, check_strips, with_keys, with_ramp
from mfpy.draw.zooming import names_on_zoom, zoomable_figure

SIZE = 500
MOST_NAMES = 50
LARGEST = 610
NAME_WIDTH, LEAST_NAME_WIDTH = 200, 90
# Lightness falls steadily, so the picture also reads in greyscale.
_STOPS = np.array([(250, 250, 244), (178, 214, 214), (78, 152, 188), (31, 84, 146), (14, 28, 72)])
PALETTE = np.column_stack([np.interp(np.linspace(0, 4, 64), range(5), band) for band in _STOPS.T]).astype(np.uint8)


def block_means(values: Floats, order: Indices, size: int) -> Floats:
    """The reordered matrix shrunk to `size` × `size`. The diagonal, which compares no two cases, is left out."""
    starts = np.arange(size) * len(order) // size
    sizes = np.diff(starts, append=len(order))
    blocks = np.split(order, starts[1:])
    sums = np.array([np.add.reduceat(values[cases].sum(axis=0)[order], starts) for cases in blocks])
    sums -= np.diag(np.add.reduceat(values.diagonal()[order], starts))
    counts = np.outer(sizes, sizes) - np.diag(sizes)
    return np.where(counts > 0, sums / np.maximum(counts, 1), np.nan)


def shade_image(shades: Floats, x: float, y: float, width: float, height: float) -> Element:
    """Shades from 0 to 1 as a picture. Its pixels are repeated, because many viewers blur what they enlarge."""
    pixels = np.rint(shades * (len(PALETTE) - 1)).astype(np.uint8)
    pixels = pixels.repeat(max(1, int(2 * height) // len(pixels)) if len(pixels) <= SIZE / 2 else 1, axis=0)
    pixels = pixels.repeat(max(1, int(2 * width) // shades.shape[1]) if shades.shape[1] <= SIZE / 2 else 1, axis=1)
    source = "data:image/png;base64," + b64encode(palette_png(pixels, PALETTE)).decode()
    place = {"x": x, "y": y, "width": width, "height": height}
    return tag("image", **place, preserveAspectRatio="none", image_rendering="pixelated", xlink__href=source)


def _fit_names(labels: Sequence[str], size: float) -> tuple[Sequence[str], float, float]:
    """The names, the room before the strips, and the side of a cell, for a square of this size at most."""
    n = len(labels)
    spare = min(NAME_WIDTH, size - 6 - n * line_height(labels))
    if n > MOST_NAMES or spare < min(LEAST_NAME_WIDTH, widest(labels)):
        return (), MARGIN, min(size, LARGEST) / n
    names = shorten_all(labels, spare)
    return names, MARGIN + widest(names) + 6, min(60, (size - 6 - widest(names)) / n)


def heat_map(
    proximity: Proximity,
    order: Sequence[int] | Indices | None = None,
    *,
    strips: Sequence[Groups] = (),
    zoomable: bool = False,
) -> Figure:
    """Draw every pair as a square, darker where the two are more alike.

    Parameters
    ----------
    proximity : Proximity
    order : sequence of int, optional
        The `order` of a tree or a clustering, which brings groups together.
    strips : sequence of Groups
        Values for each case, drawn along the top and the left.
    zoomable : bool
        For the web page, which fits it to the screen and writes the names. It is of no use elsewhere.

    Returns
    -------
    Figure

    Raises
    ------
    InputError
        If a strip does not have one value for each case.

    Examples
    --------
    >>> overall = mfpy.metric_frequency(table).overall
    >>> mfpy.draw.heat_map(overall, mfpy.linkage(overall).order).title
    'Heat map'
    """
    n, labels = len(proximity), proximity.labels
    depth = BAND * len(check_strips(None, strips, labels))
    cases = np.arange(n) if order is None else np.asarray(order)
    means = block_means(proximity.values, cases, min(n, 2 * SIZE if zoomable else SIZE))
    span = Scale.covering(float(np.nanmin(means)), float(np.nanmax(means)), 0, 1)
    shades, ramp = (means - span.low) / (span.high - span.low), PALETTE
    if proximity.kind == "dissimilarity":
        shades, ramp = 1 - shades, ramp[::-1]
    names: Sequence[str]
    if zoomable:
        names, room, cell = labels, 0.0, min(60, SIZE / n)
    else:
        names, room, cell = _fit_names(labels, PAGE_WIDTH - 2 * MARGIN - 1 - depth)
    corner = room + depth
    side, centres = cell * n, (corner + cell * (np.argsort(cases) + 0.5)).tolist()
    reading = f"{proximity.name} of {labels.counted}. Dark blocks on the diagonal are groups of alike {labels.noun}s."
    anchors, end = [(centre, centre) for centre in centres], corner + side
    content = (
        tag("g", shade_image(np.nan_to_num(shades, nan=1).clip(0, 1), corner, corner, side, side), class_="cells"),
        bands(strips, [(corner - 2, centre) for centre in centres], [pi] * n, cell),
        bands(strips, [(centre, corner - 2) for centre in centres], [-pi / 2] * n, cell),
    )
    if zoomable:
        drawn = zoomable_figure("Heat map", reading, (end, end), content, names_on_zoom(names, "edges", cell), anchors)
    else:
        written = _labels(names, centres, corner - depth - 5)
        drawn = figure("Heat map", reading, end + MARGIN, end + 8 + MARGIN, content, written, anchors=anchors)
    return with_notes(
        with_keys(with_ramp(drawn, proximity.name, ramp, span.low, span.high), None, strips),
        None if names else unnamed(labels),
        f"Each square is the mean over a few neighbouring {labels.noun}s." if len(means) < n else None,
    )


def _labels(names: Sequence[str], centres: Sequence[float], start: float) -> Element:
    places = list(enumerate(zip(names, centres, strict=False)))
    return tag(
        "g",
        (text(name, start, centre, "end", data_case=case) for case, (name, centre) in places),
        (text(name, centre, start, turn=-90, data_case=case) for case, (name, centre) in places),
    )
