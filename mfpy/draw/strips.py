"""Values of the cases as colours: symbols, strips and rings, and their keys. Numbers get a gradient."""

from collections.abc import Iterator, Sequence
from math import cos, sin
from xml.etree.ElementTree import Element

import numpy as np
from numpy.typing import NDArray

from mfpy.core.labels import Labels
from mfpy.core.markup import tag
from mfpy.draw.figure import LINE, Figure, Point, box, segment, stroke, text, text_width
from mfpy.draw.groups import MOST_LEVELS, Groups, colour, key_title, markers, with_key

BAND = 10
"""From one strip to the next."""
STRIP_LEVELS = 8
"""A strip has no shapes to tell its levels apart, so it pools more of them."""
RAMP_WIDTH = 96
NO_VALUE = "#c9cdd1"
# Lightness falls steadily, and both ends stand out from light and dark paper.
_STOPS = np.array([(246, 208, 90), (238, 138, 74), (200, 72, 104), (106, 52, 150)])
GRADIENT = np.column_stack([np.interp(np.linspace(0, 3, 24), range(4), band) for band in _STOPS.T]).astype(np.uint8)

Inks = list[tuple[str, list[int]]]
"""Colours, each with its cases."""


def as_hex(rgb: NDArray[np.uint8]) -> str:
    return f"#{rgb.tobytes().hex()}"


def check_strips(groups: Groups | None, strips: Sequence[Groups], labels: Labels) -> list[Groups]:
    """The groups and then the strips, refused if they were made for other cases."""
    every = [groups, *strips] if groups else list(strips)
    for strip in every:
        strip.check_fits(labels)
    return every


def inks(groups: Groups, first: int = 0) -> Inks:
    """The colours of the levels, from the `first` in the palette, or of the numbers."""
    if (numbers := groups.numbers) is None:
        levels = enumerate(_members(groups, first).items())
        return [(colour(first + place) if level else NO_VALUE, cases) for place, (level, cases) in levels]
    low, high = np.nanmin(numbers), np.nanmax(numbers)
    steps = np.rint((numbers - low) / (high - low or 1) * (len(GRADIENT) - 1))
    found = [(NO_VALUE, np.isnan(steps)), *((as_hex(rgb), steps == step) for step, rgb in enumerate(GRADIENT))]
    return [(ink, np.flatnonzero(cases).tolist()) for ink, cases in found if cases.any()]


def _members(groups: Groups, first: int) -> dict[str, list[int]]:
    return groups.members(STRIP_LEVELS if first else MOST_LEVELS)


def _firsts(strips: Sequence[Groups]) -> Iterator[int]:
    """Where each strip starts in the palette, so that neighbours do not share colours."""
    first = 0
    for strip in strips:
        yield first
        first += len(_members(strip, first)) if strip.numbers is None else 0


def symbols(points: Sequence[Point], groups: Groups | None, radius: float) -> Element:
    """Each case's symbol at its point."""
    shaped = groups is not None and groups.numbers is None
    found = inks(groups) if groups else [(colour(0), list(range(len(points))))]
    parts = (markers((points[c] for c in cases), at * shaped, radius, ink) for at, (ink, cases) in enumerate(found))
    return tag("g", parts, class_="symbols")


def bands(
    strips: Sequence[Groups], starts: Sequence[Point], directions: Sequence[float], pitch: float, ring: float = 0
) -> Element:
    """A patch for each case in each strip, going out from its start. The starts are `pitch` apart, if they stand in a
    row or in a `ring` of that radius."""

    def patch(case: int, near: float) -> str:
        (x, y), across, down = starts[case], cos(directions[case]), sin(directions[case])
        start, end = ((x + far * across, y + far * down) for far in (near, near + BAND - 1.5))
        return segment(start, end)

    parts = []
    for at, (strip, first) in enumerate(zip(strips, _firsts(strips), strict=True)):
        width = pitch * (1 + (at + 1) * BAND / ring if ring else 1) or (5 if len(starts) <= 150 else 2)
        width = round(min(width, 30) if ring else width, 3)
        paths = (stroke("".join(patch(c, at * BAND) for c in cases), ink, width) for ink, cases in inks(strip, first))
        parts.append(tag("g", paths, class_="strip"))
    return tag("g", parts)


def with_keys(drawn: Figure, groups: Groups | None, strips: Sequence[Groups] = (), noun: str = "Strip") -> Figure:
    """The figure with a key to its symbols and to each strip. Several are numbered from the inside."""
    every = [groups, *strips] if groups else strips
    for at, (strip, first) in enumerate(zip(every, _firsts(every), strict=True)):
        title = f"{noun} {at + 1}: {strip.title}" if len(every) > 1 else strip.title
        if (numbers := strip.numbers) is not None:
            blank = strip.blank if np.isnan(numbers).any() else ""
            drawn = with_ramp(drawn, title, GRADIENT, float(np.nanmin(numbers)), float(np.nanmax(numbers)), blank)
            continue
        names = (level or strip.blank for level in _members(strip, first))
        drawn = with_key(drawn, title, names, [ink for ink, _ in inks(strip, first)], shaped=strip is groups)
    return drawn


def with_ramp(drawn: Figure, title: str, ramp: NDArray[np.uint8], low: float, high: float, blank: str = "") -> Figure:
    """The figure with a key to a gradient, whose colours are rows of RGB. `blank` is what grey means."""
    least, most = (f"{value:,.6g}".replace("-", "−") for value in (low, high))
    needed = text_width(least) + RAMP_WIDTH + text_width(most) + 10
    parts, right, (x, y) = key_title(title, drawn.footer_width, needed)
    start, step = x + text_width(least) + 5, RAMP_WIDTH / len(ramp)
    parts += [text(least, start - 5, y, "end"), text(most, start + RAMP_WIDTH + 5, y)]
    # Each patch reaches to the end, so that no seam shows between two.
    parts += [box(start + at * step, y - 5, RAMP_WIDTH - at * step, 10, as_hex(rgb)) for at, rgb in enumerate(ramp)]
    drawn = drawn.with_footer(tag("g", parts, class_="legend"), max(right, x + needed), y + LINE / 2)
    return with_key(drawn, "", [blank], [NO_VALUE], shaped=False) if blank else drawn
