"""One sheet of a workbook as a grid, with its hidden and merged cells."""

import datetime
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from mfpy.core.arrays import Indices
from mfpy.core.errors import InputError, Notice
from mfpy.core.progress import Progress
from mfpy.read.formats.bounds import Marks
from mfpy.read.formats.cells import number_text
from mfpy.read.formats.grid import Grid, Merge, check_extent, make_grid

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

_UNSURE = Notice(
    "The workbook was written by a program that may not calculate formulas, and some of them have no value but 0. "
    "If that is not their result, recalculate the workbook in a spreadsheet program and save it again"
)


def sheet_grid(sheet: "CalamineSheet", marks: Marks, progress: Progress) -> Grid:
    if cell := marks.valueless or (None if marks.calculated else marks.placeholder):
        raise InputError(
            f"Cell {cell} has a formula that was never calculated. "
            "Open the workbook in a spreadsheet program, recalculate it, and save it again."
        )
    grid = make_grid(_rows(sheet, progress), point_is_decimal=True)
    left = sheet.start[1] if sheet.start else 0
    columns = np.flatnonzero(grid.codes.any(axis=0)) if marks.hidden_columns else np.zeros(0, np.intp)
    return replace(
        grid,
        hidden_rows=_within(grid.rows, marks.hidden_rows),
        hidden_columns=tuple(column - left for column in _within(columns + left, marks.hidden_columns)),
        merged=tuple(_merge(grid, marks.merged, left)),
        notices=(_UNSURE,) if marks.placeholder else (),
    )


def _within(numbers: Indices, spans: list[range]) -> tuple[int, ...]:
    """Those of some sorted numbers that lie in any span."""
    starts, stops = np.sort(np.array([(span.start, span.stop) for span in spans if span], float).reshape(-1, 2).T)
    return tuple(numbers[starts.searchsorted(numbers, "right") > stops.searchsorted(numbers, "right")].tolist())


def _merge(grid: Grid, ranges: list[tuple[range, range]], left: int) -> Iterator[Merge]:
    places = {row: place for place, row in enumerate(grid.rows.tolist())} if ranges else {}
    bottom, width = int(grid.rows[-1]) + 1, grid.codes.shape[1]
    for rows, columns in ranges:
        first = columns.start - left
        if rows and columns and rows.start in places and 0 <= first < width and grid.codes[places[rows.start], first]:
            yield Merge(range(rows.start, min(rows.stop, bottom)), range(first, min(columns.stop - left, width)))


def _rows(sheet: "CalamineSheet", progress: Progress) -> Iterator[list[str]]:
    if sheet.end is None:
        return
    height = sheet.end[0] + 1
    check_extent(height, sheet.width)
    # Row by row, so that the cells are never all Python objects at once. Rows start from the top of the sheet.
    for number, row in enumerate(sheet.iter_rows(preserve_errors=True, empty_as_none=True)):
        if not number % 256:
            progress(number / height)
        yield ["" if cell is None else _text(cell) for cell in row]


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return number_text(cell)
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, str | int | datetime.date | datetime.time | datetime.timedelta):
        return str(cell)
    return str(getattr(cell, "value", "#ERROR!"))
