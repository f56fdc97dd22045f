"""Fitting a table to the width of a Word page. Lengths are in twips."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from mfpy.draw.figure import FONT_SIZE, text_width
from mfpy.export.docx_parts import CELL_MARGIN, CELL_POINTS, TEXT_WIDTH

LONGEST_WORD = 1_500
"""A word that is wider may be broken."""
LONGEST_LINE = 5_000
NARROWEST_PROSE = 1_700
_FIGURES = re.compile(r"(?:[\d\W]|e[+−]|to){0,24}")
"""Such as `−0.512`, `12 (40%)` and `0.1 to 0.3`."""


@dataclass(frozen=True)
class Column:
    """A heading and its cells, with the width that they can wrap to and the width at which they need not."""

    texts: Sequence[str]
    numeric: bool
    least: int
    ample: int


@lru_cache(4_096)
def _width(text: str) -> int:
    return round(text_width(text) / FONT_SIZE * CELL_POINTS * 20 * 0.9) + 2 * CELL_MARGIN


def _column(texts: Sequence[str], first: bool) -> Column:
    heading, cells = texts[0], set(texts[1:])
    numeric = not first and all(map(_FIGURES.fullmatch, cells))
    line = max(map(_width, cells), default=0)
    words = heading.split() + [word for cell in cells for word in cell.split()]
    word = min(LONGEST_WORD, max(map(_width, words), default=_width("–")))
    least = max(word, line if numeric else min(line, NARROWEST_PROSE))
    return Column(texts, numeric, least, max(least, min(line, LONGEST_LINE), min(_width(heading), NARROWEST_PROSE)))


def _columns(lines: Sequence[Sequence[str]]) -> list[Column]:
    return [_column(texts, first=not at) for at, texts in enumerate(lines)]


def _fits(columns: Sequence[Column]) -> bool:
    return sum(column.least for column in columns) <= TEXT_WIDTH


def arrange(rows: Sequence[Sequence[str]]) -> Iterator[list[Column]]:
    """The table in one piece, turned if only that fits. One that is too wide both ways, as a matrix is, comes in
    blocks that each repeat the first column. The first row holds the headings."""
    columns = _columns(list(zip(*rows, strict=True)))
    if not _fits(columns) and len(rows) < len(columns) and _fits(turned := _columns(rows)):
        columns = turned
    block = columns[:2]
    for column in columns[2:]:
        if not _fits([*block, column]):
            yield block
            block = columns[:1]
        block.append(column)
    yield block


def widths(columns: Sequence[Column]) -> list[int]:
    """Each column's least width, and its share of what the page has to spare."""
    spare = TEXT_WIDTH - sum(column.least for column in columns)
    wants = [column.ample - column.least + 3 * CELL_MARGIN for column in columns]
    share = min(1, spare / sum(wants))
    return [column.least + int(want * share) for column, want in zip(columns, wants, strict=True)]
