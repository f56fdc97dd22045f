"""Excel and OpenDocument workbooks."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

from mfpy.core.errors import Choice, InputError, Notice, quoted
from mfpy.core.labels import Finder
from mfpy.core.progress import Progress
from mfpy.read.formats.bounds import PASSWORD, WORD, Marks, check_unpacked
from mfpy.read.formats.grid import Grid
from mfpy.read.formats.ods import survey_ods
from mfpy.read.formats.options import DecodeOptions, DecodeQuestion
from mfpy.read.formats.sheet import sheet_grid
from mfpy.read.formats.xls import survey_xls
from mfpy.read.formats.xlsx import survey_xlsx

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
    with _opened(data) as (workbook, _):
        return _likeliest(_ranks(workbook)[0])


def workbook_grid(data: bytes, options: DecodeOptions, progress: Progress) -> Grid:
    with _opened(data) as (workbook, marks):
        sheets = tuple(_visibility(workbook))
        sheet, notices = _choose(workbook, sheets, options.sheet)
        try:
            grid = sheet_grid(sheet, marks.get(sheet.name, Marks()), progress)
        except InputError as error:
            if others := [Choice(f'Read the sheet "{name}"', {"sheet": name}) for name in sheets if name != sheet.name]:
                raise DecodeQuestion(str(error), others, sheets, sheet.name) from None
            raise
        return replace(grid, sheets=sheets, sheet=sheet.name, notices=notices + grid.notices)


@contextmanager
def _opened(data: bytes) -> Iterator[tuple["CalamineWorkbook", dict[str, Marks]]]:
    from python_calamine import CalamineWorkbook, PasswordError

    try:
        marks = _survey_archive(data) if data.startswith(b"PK") else survey_xls(data)
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as workbook:
            yield workbook, dict(zip(workbook.sheet_names, marks, strict=False))
    except PasswordError:
        raise InputError(PASSWORD) from None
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


def _survey_archive(data: bytes) -> list[Marks]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        check_unpacked(sum(part.file_size for part in archive.infolist()), len(data))
        names = archive.namelist()
        if "xl/workbook.xml" in names and "content.xml" not in names:
            return survey_xlsx(archive)
        if ("content.xml" in names or "encrypted-package" in names) and "xl/workbook.xml" not in names:
            return survey_ods(archive, len(data))
    if "word/document.xml" in names:
        raise InputError(WORD)
    raise InputError("This is an archive or a kind of workbook that cannot be read. Save it as .xlsx or CSV.")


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
