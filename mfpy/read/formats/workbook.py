"""Excel and OpenDocument workbooks."""

import datetime
import io
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

from mfpy.core.errors import Choice, InputError, Notice, quoted
from mfpy.core.labels import Finder
from mfpy.core.progress import Progress
from mfpy.read.formats.bounds import check_workbook
from mfpy.read.formats.grid import Grid, check_extent, make_grid
from mfpy.read.formats.options import DecodeOptions, DecodeQuestion

if TYPE_CHECKING:
    from python_calamine import CalamineSheet, CalamineWorkbook


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def table_sheets(data: bytes) -> tuple[str, ...]:
    """The sheets that hold a table, in order: the visible ones of at least 2 × 2 cells, or else the next best.

    Give each to `decode` as the option `sheet`. A file that is no workbook has none.
    """
    if not is_workbook(data):
        return ()
    with _opened(data) as workbook:
        return _likeliest(_ranks(workbook)[0])


def workbook_grid(data: bytes, options: DecodeOptions, progress: Progress) -> Grid:
    with _opened(data) as workbook:
        sheets = tuple(_visibility(workbook))
        sheet, notices = _choose(workbook, sheets, options.sheet)
        try:
            grid = make_grid(_rows(sheet, progress), point_is_decimal=True)
        except InputError as error:
            if others := [Choice(f'Read the sheet "{name}"', {"sheet": name}) for name in sheets if name != sheet.name]:
                raise DecodeQuestion(str(error), others, sheets, sheet.name) from None
            raise
        return replace(grid, sheets=sheets, sheet=sheet.name, notices=notices)


@contextmanager
def _opened(data: bytes) -> Iterator["CalamineWorkbook"]:
    from python_calamine import CalamineWorkbook, PasswordError

    try:
        check_workbook(data)
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as workbook:
            yield workbook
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


def _visibility(workbook: "CalamineWorkbook") -> dict[str, bool]:
    """Whether each worksheet is visible."""
    from python_calamine import SheetTypeEnum, SheetVisibleEnum

    sheets = (sheet for sheet in workbook.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet)
    return {sheet.name: sheet.visible == SheetVisibleEnum.Visible for sheet in sheets}


def _load(workbook: "CalamineWorkbook", name: str) -> "CalamineSheet":
    return workbook.get_sheet_by_name(name, load_merged_cells=False)


def _ranks(workbook: "CalamineWorkbook") -> tuple[dict[str, tuple[bool, bool]], "CalamineSheet"]:
    """For each sheet with data, whether it is visible and whether it is a table. Only the best stays loaded."""
    ranks, best = {}, None
    for name, visible in _visibility(workbook).items():
        if (cells := _load(workbook, name)).height:
            ranks[name] = rank = (visible, min(cells.height, cells.width) > 1)
            best = cells if rank == max(ranks.values()) else best
    if best is None:
        raise InputError("There is no data: every sheet is empty. Choose a file with a row for each case.")
    return ranks, best


def _likeliest(ranks: dict[str, tuple[bool, bool]]) -> tuple[str, ...]:
    top = max(ranks.values())
    return tuple(name for name, rank in ranks.items() if rank == top)


def _choose(
    workbook: "CalamineWorkbook", sheets: tuple[str, ...], chosen: str | int | None
) -> tuple["CalamineSheet", tuple[Notice, ...]]:
    """The sheet that the user chose, or the only visible one that holds a table."""
    if chosen is not None and (index := Finder(sheets, "sheet").get(chosen)) is not None:
        return _load(workbook, sheets[index]), ()
    ranks, best = _ranks(workbook)
    if chosen is not None or len(_likeliest(ranks)) > 1:
        fault = "" if chosen is None else f"There is no sheet {chosen!r}. "
        text = f"{fault}The workbook has data in {quoted(ranks)}. Which sheet should be read?"
        raise DecodeQuestion(text, [Choice(name, {"sheet": name}) for name in ranks], sheets)
    others = tuple(name for name in ranks if name != best.name)
    return best, (Notice("Sheets that are hidden or hold no table were not read", quotes=others),) if others else ()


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
