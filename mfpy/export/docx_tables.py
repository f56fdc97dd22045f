"""Fitting a table to the width of a Word page. Lengths are in twips."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from mfpy.draw.figure import FONT_SIZE, text_width
from mfpy.export.docx_parts import CELL_MARGIN, CELL_POINTS, TEXT_WIDTH

LONGEST_WORD = 1_500
"""A word that is wider may be broken."""
LEAST_PROSE, FAIR_PROSE, AMPLE_PROSE = 1_000, 1_700, 5_000
_FIGURES = re.compile(r"(?:[\d\W]|e[+−]|to){0,24}")
"""Such as `−0.512`, `12 (40%)` and `0.1 to 0.3`."""


@dataclass(frozen=True)
class Column:
    """A heading and its cells. At its `least` width all that can wrap does, at its `fair` width only prose does, and
    it has no use for more than its `ample` width."""

    texts: Sequence[str]
    numeric: bool
    least: int
    fair: int
    ample: int


def _width(text: str) -> int:
    # `text_width` allows for fonts that are wider than Arial.
    return round(text_width(text) / FONT_SIZE * CELL_POINTS * 20 * 0.9) + 2 * CELL_MARGIN


@lru_cache(4_096)
def _measure(text: str) -> tuple[int, int, bool]:
    """The width of the text, that of its longest word, and whether it is prose."""
    return _width(text), min(LONGEST_WORD, max(map(_width, text.split() or "–"))), not _FIGURES.fullmatch(text)


def _column(texts: Sequence[str], first: bool) -> Column:
    heading, heading_word, _ = _measure(texts[0])
    line, word, prose = map(max, zip(*map(_measure, {"", *texts[1:]}), strict=True))
    numeric = not (first or prose)
    least = max(word, heading_word, 0 if numeric else min(line, LEAST_PROSE))
    fair = max(least, line if numeric else min(line, FAIR_PROSE))
    ample = max(fair, min(line, AMPLE_PROSE), min(heading, FAIR_PROSE)) + 3 * CELL_MARGIN
    return Column(texts, numeric, least, fair, ample)


def _columns(lines: Iterable[Sequence[str]]) -> list[Column]:
    return [_column(texts, first=not at) for at, texts in enumerate(lines)]


def arrange(rows: Sequence[Sequence[str]]) -> Iterator[list[Column]]:
    """The table in one piece, turned if only that fits. One that is too wide both ways, as a matrix is, comes in
    blocks that each repeat the first column. The first row holds the headings."""
    columns = _columns(zip(*rows, strict=True))
    ways = [columns, _columns(rows)] if len(rows) < len(columns) else [columns]
    if whole := next((way for way in ways if sum(column.least for column in way) <= TEXT_WIDTH), None):
        yield whole
        return
    block = columns[:2]
    for column in columns[2:]:
        if sum(own.fair for own in (*block, column)) > TEXT_WIDTH:
            yield block
            block = columns[:1]
        block.append(column)
    yield block


def widths(columns: Sequence[Column]) -> list[int]:
    """The columns grow from their least widths to their fair ones, and on to their ample ones, as far as the page
    lets them."""
    given = [column.least for column in columns]
    for goals in ([column.fair for column in columns], [column.ample for column in columns]):
        share = min(1, (TEXT_WIDTH - sum(given)) / max(1, sum(goals) - sum(given)))
        given = [width + int((goal - width) * share) for width, goal in zip(given, goals, strict=True)]
    return given
