"""Figures as PNG outside a browser, drawn by resvg in the machine's own fonts."""

import sys
from functools import cache
from math import sqrt

from mfpy.core.errors import LimitError
from mfpy.core.markup import render, tag
from mfpy.draw.figure import Figure

DOTS_PER_INCH = 300
LONGEST_SIDE = 32_000
MOST_PIXELS = 50e6
FONTS = ("Arial", "Liberation Sans", "Helvetica", "DejaVu Sans", "Noto Sans", "FreeSans")


def _draw(svg: str, font: str, zoom: float = 1) -> bytes:
    import resvg_py  # late, because Pyodide has none: there, the browser draws

    return resvg_py.svg_to_bytes(svg, zoom=zoom, sans_serif_family=font, serif_family=font)


@cache
def installed_font() -> str | None:
    """The first of `FONTS` that leaves a mark. Without one, resvg would leave out all text and not say so."""

    def sample(words: str, font: str) -> bytes:
        text = tag("text", words, y=16, font_family="sans-serif")
        return _draw(render(tag("svg", text, xmlns="http://www.w3.org/2000/svg", width=20, height=20)), font)

    fonts = () if sys.platform == "emscripten" else FONTS
    return next((font for font in fonts if sample("A", font) != sample("", font)), None)


def write_png(figure: Figure) -> bytes:
    """The figure at 300 dpi, or smaller where a browser would shrink it too."""
    if (font := installed_font()) is None:
        raise LimitError("A PNG needs a font such as Arial, Liberation Sans or DejaVu Sans. Install one, or use SVG.")
    width, height = figure.width, figure.height
    zoom = min(DOTS_PER_INCH / 96, LONGEST_SIDE / max(width, height), sqrt(MOST_PIXELS / width / height))
    return _draw(figure.svg, font, zoom)
