"""The grid that every source becomes: its cells, and what the format declares about them."""

from array import array
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from mfpy.core.arrays import Indices
from mfpy.core.errors import InputError, Notice
from mfpy.core.table import MAX_CELLS, MAX_ITEMS
from mfpy.read.formats.cells import EMPTY, Coder, Codes, Lexicon

# The grid also holds headers, labels and attributes, and a list may give each item a column of scores.
MAX_GRID_CELLS = MAX_CELLS + 1_000_000
MAX_GRID_COLUMNS = 2 * MAX_ITEMS

Level = Literal["nominal", "ordinal", "scale"]


@dataclass(frozen=True)
class Merge:
    """Cells shown as one. The top left one holds the text. The others are empty, or keep what they held before."""

    rows: range
    """Numbers in the file, as in `Grid.rows`. Those of empty rows may be among them."""
    columns: range
    """Columns of `Grid.codes`, from 0."""


@dataclass(frozen=True)
class Variable:
    """What an SPSS file declares about a column. Values are written as `Lexicon.text` gives them: `1`, `2.5`, `f`."""

    name: str
    label: str = ""
    value_labels: Mapping[str, str] = field(default_factory=dict)
    """The label of each value that has one, in the file's order."""
    missing: tuple[str, ...] = ()
    """The values declared missing. Their cells are already empty."""
    missing_range: tuple[float, float] | None = None
    """The lowest and highest of a range declared missing, perhaps infinite. Its cells are already empty."""
    level: Level | None = None
    """Programs fill this in unasked, so it is weak evidence."""


@dataclass(frozen=True)
class Grid:
    """The rows that hold anything. Hidden cells are among them, and merged cells are not filled in.

    A sheet with a formula that was never calculated is refused, so no grid holds one.
    """

    codes: Codes
    """Rows × columns, each a code of the `lexicon`. Empty columns at the left of a sheet are not among them."""
    rows: Indices
    """Each row's number in the file, from 1."""
    lengths: Indices
    """Each row's count of cells as written."""
    lexicon: Lexicon
    point_is_decimal: bool
    """Whether the source itself says that 1.234 has decimals."""
    sheets: tuple[str, ...] = ()
    """Every worksheet of a workbook, hidden and empty ones too."""
    sheet: str | None = None
    encoding: str | None = None
    notices: tuple[Notice, ...] = ()
    hidden_rows: tuple[int, ...] = ()
    """Those of `rows` that are hidden or filtered out, by their number in the file."""
    hidden_columns: tuple[int, ...] = ()
    """The columns of `codes`, from 0, that are hidden and hold anything."""
    merged: tuple[Merge, ...] = ()
    """The merged ranges whose top left cell holds anything, cut to the extent of the grid."""
    variables: tuple[Variable, ...] = ()
    """For SPSS, one for each column. Row 1 then holds their names, and the cells hold values, not value labels."""


def check_extent(rows: int, columns: int) -> None:
    """Refuse a rectangle that is too large, however little it holds."""
    if columns > MAX_GRID_COLUMNS:
        raise InputError(
            f"There are {columns:,} columns, and the limit is {MAX_ITEMS:,} items. Analyse a part of them."
        )
    if rows * max(columns, 1) > MAX_GRID_CELLS:
        raise InputError(
            f"The data reaches row {rows:,} and column {columns:,}, and the limit is {MAX_CELLS:,} cells. "
            "Delete any stray cells far from the table, or analyse a part of the data."
        )


def make_grid(rows: Iterable[Sequence[str]], point_is_decimal: bool) -> Grid:
    """The grid of these rows of texts."""
    flat, lengths, coder = bytearray(), array("i"), Coder()
    width, most_rows = 0, MAX_GRID_CELLS // 2
    for row in rows:
        lengths.append(len(row))
        if len(row) > width or len(lengths) > most_rows:
            width = max(width, len(row), 2)
            check_extent(len(lengths), width)
            most_rows = MAX_GRID_CELLS // width
        flat += coder.encode(row)
    written = np.array(lengths, np.intp)
    square = np.zeros((len(written), width), np.int32)
    square[np.arange(width) < written[:, None]] = np.frombuffer(flat, np.int32)
    del flat
    return coded_grid(square, written, coder.finish(), point_is_decimal)


def coded_grid(square: Codes, lengths: Indices, lexicon: Lexicon, point_is_decimal: bool) -> Grid:
    """The grid of a rectangle of codes, which it changes."""
    filled = (lexicon.kinds != EMPTY)[square]
    square *= filled
    used = np.flatnonzero(filled.any(axis=1))
    if not len(used):
        raise InputError("There is no data: every cell is empty. Choose a file with a row for each case.")
    return Grid(square[used], used + 1, lengths[used], lexicon, point_is_decimal)
