"""Sheets as one Excel workbook."""

import io
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, islice
from typing import Any

from mfpy.core.errors import LimitError
from mfpy.export.sheet import Sheet

XLSX_LIMIT = 1_500
MOST_COLUMNS = 16_384
SAMPLED_CELLS = 100_000
"""Widths and formats follow from this many cells, so that a matrix is never held whole."""
WIDEST = 70
_HEADING = {"bold": True, "bottom": 1, "text_wrap": True, "valign": "bottom"}
_FORMATS: dict[str, dict[str, object]] = {
    "text heading": _HEADING | {"align": "left"},
    "number heading": _HEADING | {"align": "right"},
    "text": {},
    "long text": {"text_wrap": True},
    "count": {"num_format": "0"},
    "figure": {"num_format": "0.000"},
}


def write_xlsx(sheets: Iterable[Sheet]) -> bytes:
    """One worksheet each, at full precision. Text is written as text, so none of it can be a formula or a link."""
    import xlsxwriter  # late, for a quick start

    output = io.BytesIO()
    with xlsxwriter.Workbook(output, {"constant_memory": True}) as workbook:
        formats = {name: workbook.add_format(look) for name, look in _FORMATS.items()}
        for sheet in sheets:
            if len(sheet.header) > MOST_COLUMNS:
                raise LimitError(f"Excel holds at most {MOST_COLUMNS:,} columns. Use CSV, which holds any number.")
            _fill(workbook.add_worksheet(sheet.title), sheet, formats)
    return output.getvalue()


def _fill(worksheet: Any, sheet: Sheet, formats: Mapping[str, Any]) -> None:
    """Counts are whole. A sheet's other figures all have three decimals, unless every one of them is whole."""
    rows = iter(sheet.rows)
    sample = list(islice(rows, 1 + SAMPLED_CELLS // len(sheet.header)))
    fractions = any(isinstance(cell, float) and cell % 1 for cells in sample for cell in cells)
    worksheet.freeze_panes(1, min(1, len(sheet.header) - 1))
    for column, name in enumerate(sheet.header):
        texts = [cell for cells in sample if isinstance(cell := cells[column], str)]
        worksheet.set_column(column, column, _width(name, texts))
        worksheet.write_string(0, column, name, formats["text heading" if texts else "number heading"])
    row = 0
    for row, cells in enumerate(chain(sample, rows), 1):
        for column, cell in enumerate(cells):
            if isinstance(cell, str):
                worksheet.write_string(row, column, cell, formats["long text" if len(cell) > WIDEST else "text"])
            elif cell is not None:
                decimals = isinstance(cell, float) and (fractions or cell % 1)
                worksheet.write_number(row, column, cell, formats["figure" if decimals else "count"])
    if sheet.note:
        worksheet.write_string(row + 2, 0, sheet.note)


def _width(heading: str, texts: Sequence[str]) -> float:
    """Room for the cells, and for the heading in about three lines."""
    letters = max(7, len(heading) // 3, *map(len, heading.split()), *map(len, texts))
    return 1.1 * min(letters, WIDEST) + 3
