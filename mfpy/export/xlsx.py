"""Sheets as one Excel workbook."""

import io
from collections.abc import Iterable

from mfpy.errors import InputError
from mfpy.export.sheet import Sheet

XLSX_LIMIT = 1_500
MOST_COLUMNS = 16_384


def write_xlsx(sheets: Iterable[Sheet]) -> bytes:
    """One worksheet each, at full precision. Text is written as text, so none of it can be a formula or a link."""
    import xlsxwriter  # late, for a quick start

    output = io.BytesIO()
    with xlsxwriter.Workbook(output, {"constant_memory": True}) as workbook:
        bold = workbook.add_format({"bold": True, "bottom": 1, "text_wrap": True, "valign": "top"})
        wrapped = workbook.add_format({"text_wrap": True, "valign": "top"})
        figure = workbook.add_format({"num_format": "0.000"})
        for sheet in sheets:
            if len(sheet.header) > MOST_COLUMNS:
                raise InputError(f"Excel holds at most {MOST_COLUMNS:,} columns. Use CSV, which holds any number.")
            worksheet = workbook.add_worksheet(sheet.title[:31])
            worksheet.freeze_panes(1, min(1, len(sheet.header) - 1))
            prose = len(sheet.header) == 1
            widths = [min(max(len(name), 7), 16) for name in sheet.header]
            for column, name in enumerate(sheet.header):
                worksheet.write_string(0, column, name, bold)
            row = 0
            for row, cells in enumerate(sheet.rows, 1):
                for column, cell in enumerate(cells):
                    if isinstance(cell, str):
                        worksheet.write_string(row, column, cell, wrapped if prose else None)
                        widths[column] = max(widths[column], min(len(cell), 80 if prose else 50))
                    elif cell is not None:
                        worksheet.write_number(row, column, cell, figure if isinstance(cell, float) else None)
            if sheet.note:
                worksheet.write_string(row + 2, 0, sheet.note)
            for column, width in enumerate(widths):
                worksheet.set_column(column, column, width + 2)
    return output.getvalue()
