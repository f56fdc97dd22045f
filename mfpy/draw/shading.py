"""A proximity matrix as a picture, small at any size."""

from base64 import b64encode
from collections.abc import Sequence
from xml.etree.ElementTree import Element

import numpy as np

from mfpy.core.arrays import Floats, Indices
from mfpy.core.markup import tag
from mfpy.core.proximity import Proximity
from mfpy.draw.axes import AXIS_HEIGHT, Scale, horizontal_axis
from mfpy.draw.figure import LINE, MARGIN, Figure, figure, text, text_width, widest
from mfpy.draw.png import palette_png

SIZE = 500
MOST_NAMES = 50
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


def _image(shades: Floats, x: float, y: float, width: float, height: float) -> Element:
    """Shades from 0 to 1 as a picture. Its pixels are repeated, because many viewers blur what they enlarge."""
    pixels = np.rint(shades * (len(PALETTE) - 1)).astype(np.uint8)
    pixels = pixels.repeat(max(1, int(2 * height) // len(pixels)) if len(pixels) <= SIZE / 2 else 1, axis=0)
    pixels = pixels.repeat(max(1, int(2 * width) // shades.shape[1]) if shades.shape[1] <= SIZE / 2 else 1, axis=1)
    source = "data:image/png;base64," + b64encode(palette_png(pixels, PALETTE)).decode()
    return tag("image", x=x, y=y, width=width, height=height, preserveAspectRatio="none", xlink__href=source)


def heat_map(proximity: Proximity, order: Sequence[int] | Indices | None = None) -> Figure:
    """Every pair as a square, darker where the two are more alike. `order` is a tree's or a clustering's."""
    n = len(proximity)
    cases = np.arange(n) if order is None else np.asarray(order)
    means = block_means(proximity.values, cases, min(n, SIZE))
    span = Scale.covering(float(np.nanmin(means)), float(np.nanmax(means)), 0, 1)
    shades, ramp = (means - span.low) / (span.high - span.low), np.linspace(0, 1, len(PALETTE))[None]
    if proximity.kind == "dissimilarity":
        shades, ramp = 1 - shades, 1 - ramp
    names = [proximity.labels[case] for case in cases] if n <= MOST_NAMES else []
    cell = max(LINE, min(60, SIZE / n)) if names else SIZE / n
    corner = MARGIN + widest(names) + 6
    centres = corner + cell * (np.arange(n) + 0.5)
    edge = corner + cell * n
    left = max(corner, MARGIN + span.overhang)
    scale = Scale(span.low, span.high, left, left + max(300, text_width(proximity.name)))
    labels = proximity.labels
    return figure(
        "Heat map",
        f"{proximity.name} of {labels.counted}. Dark blocks on the diagonal are groups of alike {labels.noun}s.",
        max(edge, scale.end + scale.overhang) + MARGIN,
        edge + 28 + AXIS_HEIGHT + MARGIN,
        tag("g", _image(np.nan_to_num(shades, nan=1).clip(0, 1), corner, corner, cell * n, cell * n), class_="cells"),
        (text(name, corner - 6, centres[rank], "end", data_case=cases[rank]) for rank, name in enumerate(names)),
        (text(name, centres[rank], corner - 6, turn=-90, data_case=cases[rank]) for rank, name in enumerate(names)),
        _image(ramp, scale.start, edge + 16, scale.end - scale.start, 12),
        horizontal_axis(scale, edge + 28, proximity.name),
        anchors=[(centre, centre) for centre in centres[np.argsort(cases)].tolist()],
    )
