"""Sheets as one Excel workbook."""

import io
from collections.abc import Iterable
from itertools import chain

from mfpy.core.errors import LimitError
from mfpy.export.sheet import Sheet

XLSX_LIMIT = 1_500
MOST_COLUMNS = 16_384


def write_xlsx(sheets: Iterable[Sheet]) -> bytes:
    """One worksheet each, at full precision. Text is written as text, so none of it can be a formula or a link."""
    import xlsxwriter  # late, for a quick start

    output = io.BytesIO()
    with xlsxwriter.Workbook(output, {"constant_memory": True}) as workbook:
        headings = {side: workbook.add_format({"bold": True, "bottom": 1, "align": side}) for side in ("left", "right")}
        figure = workbook.add_format({"num_format": "0.000"})
        for sheet in sheets:
            if len(sheet.header) > MOST_COLUMNS:
                raise LimitError(f"Excel holds at most {MOST_COLUMNS:,} columns. Use CSV, which holds any number.")
            worksheet = workbook.add_worksheet(sheet.title)
            worksheet.freeze_panes(1, min(1, len(sheet.header) - 1))
            rows = iter(sheet.rows)
            first = next(rows, [""] * len(sheet.header))
            for column, (name, cell) in enumerate(zip(sheet.header, first, strict=True)):
                worksheet.write_string(0, column, name, headings["left" if isinstance(cell, str) else "right"])
            letters = [max(len(name), 6) for name in sheet.header]
            for row, cells in enumerate(chain([first], rows, [[], [sheet.note or None]]), 1):
                for column, cell in enumerate(cells):
                    if isinstance(cell, str):
                        worksheet.write_string(row, column, cell)
                        letters[column] = max(letters[column], len(cell) * (len(cells) == len(letters)))
                    elif cell is not None:
                        worksheet.write_number(row, column, cell, figure if cell % 1 else None)
            for column, count in enumerate(letters):
                worksheet.set_column(column, column, 1.1 * min(count, 70) + 3)
    return output.getvalue()
