"""Sheets as one Excel workbook."""

import re
import textwrap
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, count
from math import isfinite, isnan

from mfpy.core.errors import InputError, LimitError
from mfpy.core.markup import legal
from mfpy.export import xlsx_parts as parts
from mfpy.export.archive import write_zip
from mfpy.export.numbers import exact
from mfpy.export.office import Part, index_parts, long_part, part
from mfpy.export.sheet import Cell, NumberRows, Sheet
from mfpy.export.xlsx_parts import STYLES

XLSX_LIMIT = 1_500
MOST_ROWS, MOST_COLUMNS = 1_048_576, 16_384
LONGEST_TITLE = 31
WIDEST, TALLEST = 70, 409
"""A column in letters, and a row in points."""


def write_xlsx(sheets: Iterable[Sheet]) -> bytes:
    """Write tables as an Excel workbook, with a worksheet for each.

    Numbers keep their full precision, and show three decimals unless all of a sheet's are whole. Text is written as
    text, so none of it can be a formula or a link.

    Parameters
    ----------
    sheets : iterable of Sheet
        Each title becomes a worksheet's name, changed as far as Excel demands.

    Returns
    -------
    bytes
        The .xlsx file.

    Raises
    ------
    InputError
        If there is no sheet, or one has more rows or columns than Excel holds.

    Examples
    --------
    >>> from pathlib import Path
    >>> sheet = mfpy.export.matrix_sheet(mfpy.metric_frequency(table).overall)
    >>> _ = Path("overall.xlsx").write_bytes(mfpy.export.write_xlsx([sheet]))
    >>> list(mfpy.read_matrix("overall.xlsx").labels)
    ['Person A', 'Person B', 'Person C']
    """
    return b"".join(write_zip(_Workbook().parts(sheets)))


class _Workbook:
    """Cells are written without their addresses, which the format allows. Equal cells then have equal XML."""

    def __init__(self) -> None:
        self._texts: dict[str, int] = {}

    def parts(self, sheets: Iterable[Sheet]) -> Iterator[Part]:
        titles: dict[str, str] = {}
        for number, sheet in enumerate(sheets, 1):
            path = f"worksheets/sheet{number}.xml"
            titles[path] = _title(sheet.title, titles.values())
            yield self._worksheet(f"xl/{path}", sheet)
        if not titles:
            raise InputError("A workbook needs at least one table.")
        others = dict.fromkeys(titles, "worksheet") | {f"{kind}.xml": kind for kind in ("styles", "sharedStrings")}
        yield from index_parts("spreadsheetml", "xl/workbook.xml", "sheet", others)
        yield part("xl/workbook.xml", parts.workbook(titles))
        yield part("xl/styles.xml", parts.styles())
        yield part("xl/sharedStrings.xml", parts.shared_strings(self._texts))

    def _worksheet(self, path: str, sheet: Sheet) -> Part:
        rows: Sequence[Sequence[Cell]]
        if isinstance(sheet.rows, NumberRows):
            rows = [[label] for label in sheet.rows.labels]  # only texts bear on the layout
            fractions = any((row % 1).any() for row in sheet.rows.values)
        else:
            sheet = replace(sheet, rows=(rows := list(sheet.rows)))
            fractions = any(isinstance(cell, float) and cell % 1 > 0 for row in rows for cell in row)
        if len(rows) + 3 > MOST_ROWS or len(sheet.header) > MOST_COLUMNS:
            limits = f"{MOST_ROWS:,} rows and {MOST_COLUMNS:,} columns"
            raise LimitError(f"Excel holds at most {limits}. Use CSV, which holds any number.")
        words = [[cell for cell in column if isinstance(cell, str)] for column in zip(*rows, strict=True)]
        words += [[]] * (len(sheet.header) - len(words))
        letters = list(map(_count_letters, sheet.header, words))
        headings = map(self._text, sheet.header, ("text heading" if own else "number heading" for own in words))
        lines = (_count_lines(row, letters) for row in (sheet.header, *rows))
        body = map(_row, count(1), chain([headings], sheet.texts(partial(self._cell, fractions))), lines)
        note = [_row(len(rows) + 3, [self._text(sheet.note, "text")], 1)] if sheet.note else []
        return long_part(path, parts.worksheet([1.1 * own + 3 for own in letters]), chain(body, note))

    def _cell(self, fractions: bool, cell: Cell) -> str:
        if isinstance(cell, str):
            return self._text(cell, "long text" if len(cell) > WIDEST else "text") if cell else "<c/>"
        if cell is None or isnan(cell):
            return "<c/>"
        if not isfinite(cell):
            return self._text(str(cell), "text")
        style = STYLES["figure" if fractions and isinstance(cell, float) else "count"]
        return f'<c s="{style}"><v>{exact(cell)}</v></c>'

    def _text(self, text: str, style: str) -> str:
        return f'<c s="{STYLES[style]}" t="s"><v>{self._texts.setdefault(text, len(self._texts))}</v></c>'


def _row(number: int, cells: Iterable[str], lines: int) -> str:
    """Not every program makes room for text that wraps, so such a row states its height."""
    height = f' ht="{min(TALLEST, lines * parts.LINE_POINTS)}"' if lines > 1 else ""
    return f'<row r="{number}"{height}>{"".join(cells)}</row>'


def _title(wanted: str, taken: Collection[str]) -> str:
    """A name that Excel accepts: short, without some signs, and unlike the others even in capitals."""
    plain, lower = re.sub(r"[\[\]:*?/\\'\s]+", " ", legal(wanted)).strip() or "Sheet", set(map(str.lower, taken))
    endings = (f" ({copy})" if copy > 1 else "" for copy in count(1))
    titles = (plain[: LONGEST_TITLE - len(ending)] + ending for ending in endings)
    return next(title for title in titles if title.lower() not in lower)


def _count_letters(heading: str, texts: Sequence[str]) -> int:
    """A column's width: room for its cells, and for its heading in about three lines."""
    return min(WIDEST, max(9, len(heading) // 3, *map(len, heading.split()), *map(len, texts)))


def _count_lines(row: Sequence[Cell], letters: Sequence[int]) -> int:
    texts = ((cell, room) for cell, room in zip(row, letters, strict=False) if isinstance(cell, str))
    return max((len(textwrap.wrap(text, room)) for text, room in texts if len(text) > room), default=1)
