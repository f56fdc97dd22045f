"""A finished figure, and the SVG parts that all figures share."""

import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import accumulate
from math import ceil
from xml.etree.ElementTree import Element

import numpy as np

from mfpy.core.markup import Content, Value, render, tag

Point = tuple[float, float]

FONT_SIZE = 12
LINE = 18
"""The room that one line of text takes, enough for Chinese fonts too."""
BOLD = 1.1
"""The width of bold text against plain."""
MARGIN = 12
PAGE_WIDTH, PAGE_HEIGHT = 776, 1000
"""The largest figure whose type is still 7 pt on 16 × 21 cm."""
ACCENT = "#1f6699"
MUTED = "#8a9199"
HIGHLIGHT = "#d55e00"

# Upper bounds, in pixels, that hold for Arial and for the wider fonts that stand in for it.
_WIDTHS = {
    letter: width
    for letters, width in (
        (" .,:;'|!/\\()[]-fijlrtIJ", 5),
        ('abcdeghknopqsuvxyz0123456789"*?_$−EFLPSTY', 8),
        ("ABCDGHKNOQRUVXZw&#+=<>", 10),
    )
    for letter in letters
}


@cache
def _letter_width(letter: str) -> int:
    bare = unicodedata.normalize("NFD", letter)[0]
    if unicodedata.combining(bare):
        return 0
    return _WIDTHS.get(bare, 17 if unicodedata.category(bare) == "So" else 13)


def text_width(text: str) -> float:
    """A safe estimate of the width in pixels, since the reader's font is not known."""
    return sum(map(_letter_width, text))


def widest(texts: Iterable[str]) -> float:
    """The width of the widest text."""
    return max(map(text_width, texts), default=0)


def count_fitting(words: str, width: float) -> int:
    """How many letters fit. One always does."""
    return bisect_right(list(accumulate(map(_letter_width, words))), width) or len(words[:1])


def break_lines(words: str, width: float, most: int = 99) -> list[str]:
    """Lines broken at spaces where there are any. The last of `most` lines holds all the rest."""
    lines, rest = list[str](), words
    while len(lines) < most - 1 and (end := count_fitting(rest, width)) < len(rest):
        end = space if (space := rest.rfind(" ", 0, end + 1)) > 0 else end
        lines.append(rest[:end])
        rest = rest[end:].lstrip()
    return [*lines, rest]


def text(words: str, x: float, y: float, anchor: str = "start", turn: float = 0, **attributes: Value) -> Element:
    """One line with its middle at height `y`, turned clockwise by `turn` degrees about (x, y)."""
    return tag(
        "text",
        words,
        x=round(x, 1),
        y=round(y + 0.35 * FONT_SIZE, 1),
        text_anchor=None if anchor == "start" else anchor,
        transform=f"rotate({turn:.3f} {x:.1f} {y:.1f})" if turn else None,
        **attributes,
    )


def stroke(path: str, colour: str = "currentColor", width: float = 1, **attributes: Value) -> Element:
    """An unfilled path."""
    return tag("path", d=path, fill="none", stroke=colour, stroke_width=width, **attributes)


def box(x: float, y: float, width: float, height: float, fill: str, **attributes: Value) -> Element:
    """A filled rectangle."""
    size = {"x": round(x, 1), "y": round(y, 1), "width": round(width, 1), "height": round(height, 1)}
    return tag("rect", fill=fill, **size, **attributes)


def segment(start: Point, end: Point) -> str:
    """Path data for a straight line."""
    return f"M{start[0]:.2f} {start[1]:.2f}L{end[0]:.2f} {end[1]:.2f}"


@dataclass(frozen=True, eq=False, repr=False)
class Figure:
    """A finished figure. It shows in a notebook, and its `svg` can be saved as a file.

    Attributes
    ----------
    title, description : str
        What a screen reader says of it.
    width, height : int
        In pixels. Its type is 12 pixels high.
    anchors : tuple of (float, float)
        Each case's place in it, where it shows cases.
    svg : str
    fits_page : bool
        Whether its type is at least 7 pt on 16 × 21 cm.

    Examples
    --------
    >>> from pathlib import Path
    >>> figure = mfpy.draw.histogram(mfpy.metric_frequency(table).overall).captioned("The paper's Table 1")
    >>> figure.fits_page
    True
    >>> Path("histogram.svg").write_text(figure.svg, encoding="utf-8") > 0
    True
    """

    title: str
    description: str
    width: int
    height: int
    content: Element
    anchors: tuple[Point, ...]
    footer_scale: float

    def __repr__(self) -> str:
        return f"Figure({self.title!r}, {self.width} × {self.height})"

    def _repr_svg_(self) -> str:
        return self.svg

    @cached_property
    def svg(self) -> str:
        """Self-contained SVG. It uses attributes and no style sheet, which the page's security policy would block."""
        svg = tag(
            "svg",
            self.parts(),
            xmlns="http://www.w3.org/2000/svg",
            xmlns__xlink="http://www.w3.org/1999/xlink",
            width=self.width,
            height=self.height,
            viewBox=f"0 0 {self.width} {self.height}",
            role="img",
            aria_label=f"{self.title}. {self.description}",
            font_family="Arial, Helvetica, 'Liberation Sans', sans-serif",
            font_size=FONT_SIZE,
            text_rendering="geometricPrecision",
            color="#1c2126",
            fill="currentColor",
        )
        return render(svg)

    def parts(self) -> Content:
        """What the SVG holds."""
        return box(0, 0, self.width, self.height, "#fff", class_="paper"), self.content

    @property
    def fits_page(self) -> bool:
        """Whether its type is at least 7 pt on a page, with room left for a caption."""
        return self.width <= PAGE_WIDTH and self.height + 2 * LINE <= PAGE_HEIGHT

    @property
    def footer_width(self) -> float:
        """The room for one line of the key."""
        return max(520, (self.width - 2 * MARGIN) / self.footer_scale)

    @property
    def caption_width(self) -> float:
        """The room for one line of a caption, which may widen a narrow figure to a page."""
        return max(self.footer_width, (PAGE_WIDTH - 2 * MARGIN) / self.footer_scale)

    def captioned(self, *sentences: str) -> "Figure":
        """The figure with lines of text below it. Those too long for a page are broken."""
        lines = [line for sentence in sentences for line in break_lines(sentence, self.caption_width)]
        rows = (text(line, 0, LINE * (row + 0.5)) for row, line in enumerate(lines))
        return self.with_footer(tag("g", rows), widest(lines), LINE * len(lines)) if lines else self

    def with_footer(self, footer: Element, width: float, height: float) -> "Figure":
        """The figure with something below it, drawn from (0, 0) and enlarged by `footer_scale`."""
        place = f"translate({MARGIN} {self.height - MARGIN}) scale({self.footer_scale:g})"
        return replace(
            self,
            width=max(self.width, ceil(width * self.footer_scale) + 2 * MARGIN),
            height=self.height + ceil(height * self.footer_scale),
            content=tag("g", self.content, tag("g", footer, transform=place)),
        )


def round_points(points: Sequence[Point]) -> tuple[Point, ...]:
    """Points to the hundredth of a pixel, as paths have them."""
    return tuple((x, y) for x, y in np.round(points, 2).tolist())


def figure(
    title: str, description: str, width: float, height: float, *content: Content, anchors: Sequence[Point] = ()
) -> Figure:
    """A figure of these parts."""
    # A large figure is first seen shrunk, and its key and scale must still be legible then.
    footer_scale = max(1, round(min(width, height) / 800, 1))
    return Figure(
        title, description, ceil(width), ceil(height), tag("g", *content), round_points(anchors), footer_scale
    )
