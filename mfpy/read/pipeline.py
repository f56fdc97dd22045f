"""The one path from a file to a table or a matrix."""

from dataclasses import fields
from typing import Any

import numpy as np

from mfpy.core.errors import Choice, InputError, Misfit, Question
from mfpy.core.mentions import Mentions, Square
from mfpy.core.progress import Progress, no_progress, span
from mfpy.core.proximity import Proximity
from mfpy.core.table import Table
from mfpy.read.draft import Draft
from mfpy.read.formats import DecodeQuestion, Source, decode, is_xml, load
from mfpy.read.frame import check_row_lengths, frame, without_skipped
from mfpy.read.layouts import recognise
from mfpy.read.lists import read_cell, read_columns, read_long, read_pairs
from mfpy.read.matrix import AS_MATRIX, check_not_matrix, grid_matrix, matrix_in
from mfpy.read.options import ReadOptions
from mfpy.read.prepare import Preparation, prepare
from mfpy.read.reading import Reading
from mfpy.read.roles import set_aside_bookkeeping, take_chosen
from mfpy.read.wide import read_wide

_READERS = {"table": read_wide, "long": read_long, "pairs": read_pairs, "columns": read_columns, "cell": read_cell}


def read(source: Source, options: ReadOptions | None = None, progress: Progress = no_progress) -> Reading:
    """Read a table in any layout, or a ready matrix. Raises a `Question` where the file could mean two things."""
    return _read(source, options or ReadOptions(), progress, matrices=True)


def read_table(source: Source, **options: Any) -> Table:
    """Read cases and their items from a path, bytes or a DataFrame, under `ReadOptions` and `Preparation`."""
    if options.get("layout") == "matrix":
        raise InputError("A ready matrix is not a table of cases × items. Read it with read_matrix.")
    table = _prepared(source, options, matrices=False)
    assert isinstance(table, Table)
    return table


def read_matrix(source: Source, **options: Any) -> Proximity:
    """Read a square or triangular matrix from a path, bytes or a DataFrame, under `ReadOptions` and `Preparation`."""
    if options.get("layout", "matrix") != "matrix":
        raise InputError("read_matrix reads only ready matrices. Read cases and their items with read_table.")
    matrix = _prepared(source, options | {"layout": "matrix"}, matrices=True)
    assert isinstance(matrix, Proximity)
    return matrix


def _prepared(source: Source, given: dict[str, Any], matrices: bool) -> Table | Proximity:
    reading, preparing = ([option.name for option in fields(group)] for group in (ReadOptions, Preparation))
    if unknown := [name for name in given if name not in reading + preparing]:
        raise InputError(f"There is no option {unknown[0]}. The options are: {', '.join(reading + preparing)}.")
    preparation = Preparation(**{name: given[name] for name in given if name in preparing})
    said = _read(source, ReadOptions(**{name: given[name] for name in given if name in reading}), no_progress, matrices)
    assert said.data
    return prepare(said.data, preparation)


def _read(source: Source, options: ReadOptions, progress: Progress, matrices: bool) -> Reading:
    draft = Draft(options, layout=options.layout)
    try:
        # Blanks are NaN, and a cell may hold any number, so the checks for totals and the like may overflow.
        with np.errstate(all="ignore"):
            data = _data(source, draft, span(progress, 0, 0.8), matrices)
    except Question as question:
        if isinstance(question, DecodeQuestion):
            draft.sheets, draft.sheet, draft.encoding = question.sheets, question.sheet, question.encoding
        question.reading = draft.reading()
        raise
    except Misfit:
        raise
    except InputError as error:
        if not draft.fields and not draft.cases and len(draft.sheets) < 2:
            raise
        # Another sheet, layout or role may get past this, so the user should see how the file was understood.
        others = [] if draft.fields or draft.cases else [name for name in draft.sheets if name != draft.sheet]
        choices = [Choice(f'Read the sheet "{name}"', {"sheet": name}) for name in others if draft.sheet]
        raise Question(str(error), choices, draft.reading()) from None
    progress(1)
    return draft.reading(data)


def _data(source: Source, draft: Draft, progress: Progress, matrices: bool) -> Mentions | Square:
    data = load(source)
    if is_xml(data) and (not matrices or draft.layout not in (None, "matrix")):
        raise Question("This XML can be read only as a ready matrix, with read_matrix.", [AS_MATRIX])
    grid = decode(data, draft.options, progress)
    del data
    draft.notices += grid.notices
    if isinstance(grid, Square):
        draft.layout, draft.cases = "matrix", grid.cases
        return grid
    draft.sheets, draft.sheet, draft.encoding = grid.sheets, grid.sheet, grid.encoding
    draft.point_is_decimal = grid.point_is_decimal
    grid = without_skipped(grid, draft)
    if shape := matrix_in(grid, draft, may_decide=matrices):
        draft.layout = "matrix"
        return grid_matrix(grid, shape, draft)
    frame(grid, draft)
    del grid
    if draft.layout is None:
        check_not_matrix(draft)
    take_chosen(draft)
    if draft.layout != "columns":
        set_aside_bookkeeping(draft)
    draft.layout = draft.layout or recognise(draft)
    if draft.layout not in ("pairs", "columns"):  # There, lists may be of any length.
        check_row_lengths(draft)
    return _READERS[draft.layout](draft)
