"""Names that may be whole sentences, made to fit a figure."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import takewhile
from xml.etree.ElementTree import Element

from mfpy.core.labels import Labels, distinct
from mfpy.core.markup import tag
from mfpy.draw.figure import FONT_SIZE, LINE, Figure, break_lines, count_fitting, text, text_width

NAME_WIDTH = 235
KEY_WIDTH = 260
LEADING = FONT_SIZE + 2
"""From one line of a name to the next."""
_TALL = re.compile("[^\x00-\u052f\u1e00-\u206f]")


def shorten(name: str, width: float) -> str:
    """One line, cut with an ellipsis if need be."""
    return name if text_width(name) <= width else name[: count_fitting(name, width - text_width("…"))].rstrip() + "…"


def shorten_all(names: Iterable[str], width: float = KEY_WIDTH) -> tuple[str, ...]:
    """One line each, and no two the same."""
    return distinct(lines[0] for lines in wrap_all(names, width, 1))


def wrap(name: str, width: float = NAME_WIDTH, most: int = 3) -> list[str]:
    """At most `most` lines, broken at spaces where there are any."""
    *lines, rest = break_lines(name, width, most)
    return [*lines, shorten(rest, width)]


def wrap_all(names: Iterable[str], width: float = NAME_WIDTH, most: int = 3) -> list[list[str]]:
    """Each name's lines. Names that would be cut to the same keep their ends or, failing that, what differs."""
    whole = [break_lines(name, width, most) for name in names]
    shown = [[*lines[:-1], shorten(lines[-1], width)] for lines in whole]
    tails: tuple[Callable[[str, int, float], str], ...] = _end, _difference
    for tail_of in tails:
        for places in _repeats(shown):
            rests = [whole[place][-1] for place in places]
            shared = sum(1 for _ in takewhile(lambda letters: len(set(letters)) == 1, zip(*rests, strict=False)))
            for place, rest in zip(places, rests, strict=True):
                if text_width(rest) > width:
                    tail = tail_of(rest, shared, 0.55 * width)
                    shown[place][-1] = shorten(rest, width - text_width(tail)) + tail
    return shown


def _repeats(shown: Sequence[Sequence[str]]) -> list[list[int]]:
    places: dict[tuple[str, ...], list[int]] = {}
    for place, lines in enumerate(shown):
        places.setdefault(tuple(lines), []).append(place)
    return [same for same in places.values() if len(same) > 1]


def _end(name: str, shared: int, width: float) -> str:
    """The last words that fit, or the last letters if whole words would lose what differs."""
    start = len(name) - count_fitting(name[::-1], width)
    return name[name.find(" ", start - 1, shared) + 1 or start :]


def _difference(name: str, shared: int, width: float) -> str:
    return shorten(name[name.rfind(" ", max(0, shared - 4), shared) + 1 or shared :], width)


def line_height(names: Iterable[str]) -> int:
    """The least distance between rows of names. Fonts for scripts other than Latin, Greek and Cyrillic are taller."""
    return LINE if _TALL.search("".join(names)) else LEADING


def count_lines(names: Sequence[str], height: float) -> int:
    """How many lines each name can have, from one to three, if their rows are to fit this height."""
    return min(3, max(1, int((height / max(1, len(names)) - 4) // line_height(names))))


def name_block(name: str, lines: list[str], x: float, y: float, anchor: str = "end") -> Element:
    """A name's lines with their middle at height `y`. A name that was cut shows whole under the pointer."""
    top = y - LEADING * (len(lines) - 1) / 2
    rows = (text(line, x, top + LEADING * row, anchor) for row, line in enumerate(lines))
    return tag("g", tag("title", name) if "…" in lines[-1] else None, rows)


def with_notes(drawn: Figure, *notes: str | None) -> Figure:
    """The figure with sentences below it, broken to its width."""
    return drawn.captioned(*(line for note in notes if note for line in break_lines(note, drawn.footer_width)))


def unnamed(labels: Labels) -> str:
    """The note under a figure that has no names."""
    return f"The names of the {labels.noun}s are left out, to fit the page."


def only_some(shown: int, count: int, sentence: str) -> str | None:
    """The sentence, with its `{shown}` and `{count}`, if a figure has left anything out."""
    return sentence.format(shown=f"{shown:,}", count=f"{count:,}") if shown < count else None
