"""Figures as PNG outside a browser, drawn by resvg in the machine's own fonts."""

import sys
from dataclasses import replace
from functools import cache
from math import ceil, sqrt

from mfpy.core.errors import LimitError
from mfpy.core.markup import render, tag
from mfpy.draw.figure import PAGE_HEIGHT, PAGE_WIDTH, Figure

DOTS_PER_INCH = 300
PRINT_ZOOM = DOTS_PER_INCH / 96
LONGEST_SIDE = 32_000
MOST_PIXELS = 50e6
FONTS = ("Arial", "Liberation Sans", "Helvetica", "DejaVu Sans", "Noto Sans", "FreeSans")


def _draw(svg: str, font: str, zoom: float = 1) -> bytes:
    import resvg_py  # late, because Pyodide has none: there, the browser draws

    # The only images are the squares of heat maps, which must not be blurred.
    return resvg_py.svg_to_bytes(
        svg, zoom=zoom, sans_serif_family=font, serif_family=font, image_rendering="optimize_speed"
    )


@cache
def installed_font() -> str | None:
    """The first of `FONTS` that leaves a mark. Without one, resvg would leave out all text and not say so."""

    def sample(words: str, font: str) -> bytes:
        text = tag("text", words, y=16, font_family="sans-serif")
        return _draw(render(tag("svg", text, xmlns="http://www.w3.org/2000/svg", width=20, height=20)), font)

    fonts = () if sys.platform == "emscripten" else FONTS
    return next((font for font in fonts if sample("A", font) != sample("", font)), None)


def for_screens(figure: Figure) -> Figure:
    """The figure, shrunk so that its PNG has the pixels of one printed page at most, and those of a screen at least."""
    scale = min(1, max(1 / PRINT_ZOOM, sqrt(PAGE_WIDTH * PAGE_HEIGHT / figure.width / figure.height)))
    content = tag("g", figure.content, transform=f"scale({scale:.6g})")
    return replace(figure, width=ceil(figure.width * scale), height=ceil(figure.height * scale), content=content)


def write_png(figure: Figure) -> bytes:
    """The figure at 300 dpi, or smaller where a browser would shrink it too."""
    if (font := installed_font()) is None:
        raise LimitError("A PNG needs a font such as Arial, Liberation Sans or DejaVu Sans. Install one, or use SVG.")
    width, height = figure.width, figure.height
    zoom = min(PRINT_ZOOM, LONGEST_SIDE / max(width, height), sqrt(MOST_PIXELS / width / height))
    return _draw(figure.svg, font, zoom)
