"""Excel and OpenDocument workbooks."""

import datetime
import io
from collections.abc import Iterator
from typing import TYPE_CHECKING

from mfpy.core.errors import Choice, InputError, Question, quoted
from mfpy.core.labels import Finder
from mfpy.core.progress import Progress
from mfpy.read.bounds import check_workbook
from mfpy.read.cells import Grid, check_extent, make_grid
from mfpy.read.draft import Draft

if TYPE_CHECKING:
    from python_calamine import CalamineSheet, CalamineWorkbook


def workbook_grid(data: bytes, draft: Draft, progress: Progress) -> Grid:
    from python_calamine import CalamineWorkbook, PasswordError

    try:
        check_workbook(data)
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as workbook:
            return make_grid(_rows(_sheet(workbook, draft), progress), point_is_decimal=True)
    except PasswordError:
        raise InputError("The workbook has a password. Save a copy without one, and open that.") from None
    except InputError:
        raise
    except BaseException as error:
        # Damage shows as any error of the zip, XML or workbook libraries, or as a panic, which is no `Exception`.
        if not isinstance(error, Exception) and type(error).__name__ != "PanicException":
            raise
        raise InputError(
            "The file is a damaged workbook, or another kind of document. "
            "Open it in a spreadsheet program, and save it as .xlsx or CSV."
        ) from None


def _sheet(workbook: "CalamineWorkbook", draft: Draft) -> "CalamineSheet":
    """The sheet that the user chose, or the only visible one that holds a table."""
    from python_calamine import SheetTypeEnum, SheetVisibleEnum

    def load(name: str) -> "CalamineSheet":
        return workbook.get_sheet_by_name(name, load_merged_cells=False)

    sheets = [sheet for sheet in workbook.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    draft.sheets = tuple(sheet.name for sheet in sheets)
    chosen = draft.options.sheet
    if chosen is not None and (index := Finder(draft.sheets, "sheet").get(chosen)) is not None:
        draft.sheet = draft.sheets[index]
        return load(draft.sheet)
    ranks, best = {}, None
    for sheet in sheets:
        if (cells := load(sheet.name)).height:
            ranks[sheet.name] = rank = (sheet.visible == SheetVisibleEnum.Visible, min(cells.height, cells.width) > 1)
            best = cells if rank == max(ranks.values()) else best
    if best is None:
        raise InputError("There is no data: every sheet is empty. Choose a file with a row for each case.")
    if chosen is not None or list(ranks.values()).count(ranks[best.name]) > 1:
        fault = "" if chosen is None else f"There is no sheet {chosen!r}. "
        raise Question(
            f"{fault}The workbook has data in {quoted(ranks)}. Which sheet should be read?",
            [Choice(name, {"sheet": name}) for name in ranks],
        )
    if others := [name for name in ranks if name != best.name]:
        draft.note("Sheets that are hidden or hold no table were not read", quotes=others)
    draft.sheet = best.name
    return best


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
        return repr(cell).removesuffix(".0")
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, str | int | datetime.date | datetime.time | datetime.timedelta):
        return str(cell)
    return str(getattr(cell, "value", "#ERROR!"))
