"""Names that may be whole sentences, made to fit a figure."""

from collections.abc import Iterable
from xml.etree.ElementTree import Element

from mfpy.core.labels import distinct
from mfpy.core.markup import tag
from mfpy.draw.figure import FONT_SIZE, Figure, text, text_width

NAME_WIDTH = 330
KEY_WIDTH = 260
LEADING = FONT_SIZE + 2
"""From one line of a name to the next."""


def _fitting(words: str, width: float) -> int:
    """How many letters fit."""
    used = 0.0
    for count, letter in enumerate(words):
        if (used := used + text_width(letter)) > width:
            return max(1, count)
    return len(words)


def shorten(name: str, width: float) -> str:
    """One line, cut with an ellipsis if need be."""
    return name if text_width(name) <= width else name[: _fitting(name, width - text_width("…"))].rstrip() + "…"


def shorten_all(names: Iterable[str], width: float = KEY_WIDTH) -> tuple[str, ...]:
    """One line each. Names that would be cut to the same are numbered."""
    return distinct(shorten(name, width) for name in names)


def wrap(name: str, width: float = NAME_WIDTH, most: int = 3) -> list[str]:
    """At most `most` lines, broken at spaces where there are any."""
    lines, rest = list[str](), name
    while len(lines) < most - 1 and (end := _fitting(rest, width)) < len(rest):
        end = space if (space := rest.rfind(" ", 0, end + 1)) > 0 else end
        lines.append(rest[:end])
        rest = rest[end:].lstrip()
    return [*lines, shorten(rest, width)]


def name_block(name: str, lines: list[str], x: float, y: float, anchor: str = "end") -> Element:
    """A name's lines with their middle at height `y`. A name that was cut shows whole under the pointer."""
    top = y - LEADING * (len(lines) - 1) / 2
    rows = (text(line, x, top + LEADING * row, anchor) for row, line in enumerate(lines))
    return tag("g", tag("title", name) if lines[-1].endswith("…") else None, rows)


def with_notes(drawn: Figure, *notes: str | None) -> Figure:
    """The figure with sentences below it, broken to its width."""
    return drawn.captioned(*(line for note in notes if note for line in wrap(note, max(480, drawn.width - 24), 9)))


def only_some(shown: int, count: int, sentence: str) -> str | None:
    """The sentence, with its `{shown}` and `{count}`, if a figure has left anything out."""
    return sentence.format(shown=f"{shown:,}", count=f"{count:,}") if shown < count else None
