"""Figures for the page, which fits them to any screen and writes their names wherever zooming has made room."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil, sqrt
from typing import Literal
from xml.etree.ElementTree import Element

import numpy as np

from mfpy.core.markup import Content, tag
from mfpy.draw.figure import LINE, Figure, Point, round_points, text, widest
from mfpy.draw.names import LEADING, line_height, wrap_all

KEY_COLUMN = 230
LEAST_PITCH = 10.4
"""The distance between rows, in pixels of the screen, at which the letters of 11 px type stop touching."""
WORDINGS = (360, 2), (360, 1), (240, 1), (150, 2), (150, 1)
"""The widths and the numbers of lines from which the page chooses, the fullest first."""
FEW_NAMES = 100

Kind = Literal["rows", "ring", "edges", "points", "leaves"]
"""Names stand in `rows`, in a `ring`, along the `edges` of a square, or beside scattered `points` or `leaves`."""


@dataclass(frozen=True, eq=False, repr=False)
class Zoomable(Figure):
    """A drawing with no text in it. Its key is apart, so that it stays in sight and keeps its size."""

    key: tuple[Element, ...] = ()
    key_height: int = 0

    @property
    def footer_width(self) -> float:
        return KEY_COLUMN

    @property
    def caption_width(self) -> float:
        return KEY_COLUMN

    def with_footer(self, footer: Element, width: float, height: float) -> Figure:
        placed = tag("g", footer, transform=f"translate(0 {self.key_height})")
        return replace(self, key=(*self.key, placed), key_height=self.key_height + ceil(height) + 6)

    def parts(self) -> Content:
        hint = text("Zoom in to see the names.", 0, self.key_height + LINE / 2, class_="unnamed", font_style="italic")
        key = tag("g", self.key, hint, class_="key", data_width=KEY_COLUMN, data_height=self.key_height + LINE)
        return self.content, key


def zoomable_figure(
    title: str, description: str, size: Point, drawing: Content, names: Element, anchors: Sequence[Point]
) -> Figure:
    """A figure of a drawing and its `names_on_zoom`."""
    content = tag("g", tag("g", drawing, class_="drawing"), names)
    return Zoomable(title, description, ceil(size[0]), ceil(size[1]), content, round_points(anchors), 1)


def names_on_zoom(
    names: Sequence[str],
    kind: Kind,
    pitch: float = 0,
    starts: Sequence[Point] = (),
    directions: Sequence[float] = (),
    origin: Point = (0, 0),
) -> Element:
    """The group that the page fills, as `Scene` in `web/js/figure-names.js` reads it. The names' `starts` are `pitch`
    apart, and they run in their `directions`, in radians. `origin` is a tree's root."""
    scene = {
        "kind": kind,
        "pitch": pitch or 75 / sqrt(len(names)),  # scattered names have about this much room each
        "least": LEAST_PITCH * line_height(names) / LEADING,
        "origin": origin,
        "starts": round_points(starts),
        "directions": np.degrees(directions).round(3).tolist(),
        "wordings": _wordings(names),
    }
    return tag("g", class_="labels", data_scene=json.dumps(scene, separators=(",", ":")))


def _wordings(names: Sequence[str]) -> list[list[list[str]]]:
    """The different ways to write the names. Each has the lines of every name."""
    whole, tried = widest(names), WORDINGS if len(names) <= FEW_NAMES else WORDINGS[1::3]
    sizes = dict.fromkeys((width, lines) if width < whole else (whole, 1) for width, lines in tried)
    return [wrap_all(names, width, lines) for width, lines in sizes]
