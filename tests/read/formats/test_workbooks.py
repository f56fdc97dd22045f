"""What a workbook declares besides its values."""

import io
import struct

import openpyxl
import pytest
import xlsxwriter
import xlwt

from mfpy.core.errors import InputError
from mfpy.read.formats import DecodeQuestion, Merge, table_sheets
from tests.read.formats.cells import cells_of, count_survivors, grid_of
from tests.read.writers import as_ods, as_xls, as_xlsx, ods_cell, ods_of, unzipped, zipped

ROWS = [["id", "group", "u", "v"], ["A", "x", 1, 2], ["B", None, 3, 4], ["C", "y", 5, 6]]
# Each writer puts ROWS at C2 of a second sheet, hides rows 4 and 9 and columns A and E, and merges D3:D4 and H8:I9.


def marked_xlsx():
    book = openpyxl.Workbook()
    book.active.row_dimensions[2].hidden = True
    sheet = book.create_sheet("Data")
    for row in [[], *([None, None, *row] for row in ROWS)]:
        sheet.append(row)
    for line in (*(sheet.row_dimensions[row] for row in (4, 9)), *(sheet.column_dimensions[name] for name in "AE")):
        line.hidden = True
    sheet.merge_cells("D3:D4")
    sheet.merge_cells("H8:I9")
    book.save(file := io.BytesIO())
    return file.getvalue()


def marked_xls():
    book = xlwt.Workbook()
    book.add_sheet("Empty").row(1).hidden = True
    sheet = book.add_sheet("Data", cell_overwrite_ok=True)
    for number, row in enumerate(ROWS, 1):
        for place, cell in enumerate(row, 2):
            sheet.write(number, place, cell)
    for line in (sheet.row(3), sheet.row(8), sheet.col(0), sheet.col(4)):
        line.hidden = True
    sheet.merge(2, 3, 3, 3)
    sheet.merge(7, 8, 7, 8)
    book.save(file := io.BytesIO())
    return file.getvalue()


def marked_ods():
    hidden, shown = '<table:table-column table:visibility="collapse"/>', 'table:number-columns-repeated="3"'
    body = f'</table:table><table:table table:name="Second">{hidden}<table:table-column {shown}/>{hidden}'
    for number, row in enumerate([[], *ROWS, [], [], [], []], 1):
        cells = [ods_cell(cell, 'table:number-rows-spanned="2"' * (cell == "x")) for cell in [None, None, *row]]
        visibility = "filter" if number in (4, 9) else "visible"
        body += f'<table:table-row table:visibility="{visibility}">{"".join(cells)}</table:table-row>'
    return ods_of(body)


@pytest.mark.parametrize("write", [marked_xlsx, marked_xls, marked_ods])
def test_hidden_and_merged_cells(write):
    assert cells_of(write()) == [["" if cell is None else str(cell) for cell in row] for row in ROWS]
    grid = grid_of(write())
    assert (grid.rows.tolist(), grid.hidden_rows, grid.hidden_columns) == ([2, 3, 4, 5], (4,), (2,))
    assert grid.merged == (Merge(range(3, 5), range(1, 2)),)


@pytest.mark.parametrize("write", [as_xlsx, as_xls, as_ods])
def test_a_plain_workbook_declares_nothing(write):
    grid = grid_of(write(ROWS))
    assert grid.hidden_rows == grid.hidden_columns == grid.merged == grid.notices == grid.variables == ()


def written(fill):
    with xlsxwriter.Workbook(file := io.BytesIO(), {"in_memory": True}) as book:
        fill(book)
    return file.getvalue()


def test_marks_are_found_throughout_a_long_sheet():
    def fill(book):
        sheet = book.add_worksheet()
        for row in range(0, 24_000, 2):
            sheet.merge_range(row, 0, row + 1, 0, row, None)
            sheet.write(row + 1, 1, 1)
            sheet.set_row(row + 1, options={"hidden": True})

    grid = grid_of(written(fill))
    assert grid.hidden_rows == tuple(range(2, 24_001, 2))
    assert [merge.rows for merge in grid.merged] == [range(row, row + 2) for row in range(1, 24_000, 2)]


def with_formulas(*values):
    def fill(book):
        for name in ("Data", "Sums"):
            sheet = book.add_worksheet(name)
            for number, row in enumerate(ROWS):
                sheet.write_row(number, 0, row)
        for number, value in enumerate(values, 1):
            sheet.write_formula(number, 2, "=1+2", None, value)

    return written(fill)


@pytest.mark.parametrize("values", [(0,), (0, 0, 0), ("", 3)])
def test_an_uncalculated_formula_blocks_only_its_own_sheet(values):
    data = with_formulas(*values)
    assert grid_of(data, sheet="Data").notices == ()
    with pytest.raises(DecodeQuestion, match="C2 has a formula") as raised:
        grid_of(data, sheet="Sums")
    assert (raised.value.sheets, raised.value.sheet) == (("Data", "Sums"), "Sums")
    assert [choice.options for choice in raised.value.choices] == [{"sheet": "Data"}]


def test_formulas_that_were_calculated_to_0():
    parts = unzipped(with_formulas(0, 0))
    saved = zipped(parts | {"xl/workbook.xml": parts["xl/workbook.xml"].replace(b' fullCalcOnLoad="1"', b"")})
    assert [row[2] for row in cells_of(saved, sheet=2)] == ["u", "0", "0", "5"]
    assert grid_of(saved, sheet=2).notices == grid_of(with_formulas(3, 4), sheet=2).notices == ()
    assert "formulas" in grid_of(with_formulas(3, 0), sheet=2).notices[0].text


def test_a_shared_formula_without_its_value():
    parts, sheet = unzipped(as_xlsx(ROWS)), "xl/worksheets/sheet1.xml"
    with pytest.raises(InputError, match="D4 has a formula"):
        grid_of(zipped(parts | {sheet: parts[sheet].replace(b'D4"><v>6</v>', b'D4"><f t="shared" si="0"/>')}))


def test_uncalculated_formulas_in_other_formats():
    with pytest.raises(InputError, match="AB1 has a formula"):
        grid_of(as_xls([[*range(27), xlwt.Formula("1+2")], [1, 2]]))

    def ods(inside):
        formula = f'<table:table-cell table:formula="of:=1+2">{inside}</table:table-cell>'
        return ods_of(f"<table:table-row>{ods_cell('a')}{formula}{ods_cell('b')}</table:table-row>")

    with pytest.raises(InputError, match="B1 has a formula"):
        grid_of(ods(""))
    assert cells_of(ods("<text:p/>")) == [["a", "", "b"]]


def renamed_stream(name):
    """A compound file with one stream of this name."""
    old, new = (text.encode("utf-16-le").ljust(64, b"\0") for text in ("Workbook", name))
    return as_xls(ROWS).replace(old, new)


LOCKED = {
    "xlsx": lambda: renamed_stream("EncryptedPackage"),
    "xls": lambda: as_xls(ROWS).replace(struct.pack("<3H", 0xE1, 2, 1200), struct.pack("<3H", 0x2F, 2, 1)),
    "ods": lambda: zipped({"content.xml": b"\x8f\1", "META-INF/manifest.xml": "<manifest:encryption-data/>"}),
    "whole ods": lambda: zipped({"encrypted-package": b"\x8f", "META-INF/manifest.xml": "<m:encryption-data/>"}),
}


@pytest.mark.parametrize("kind", LOCKED)
def test_a_password_is_named(kind):
    with pytest.raises(InputError, match="has a password"):
        grid_of(LOCKED[kind]())


def test_an_old_word_document_is_named():
    with pytest.raises(InputError, match="Word document"):
        grid_of(renamed_stream("WordDocument"))


def test_the_sheets_that_hold_tables():
    data = as_xlsx(ROWS, Notes=[["Read me"]], Empty=[], Later=ROWS)
    assert table_sheets(data) == ("Data", "Later")
    assert table_sheets(b"id,u\nA,1") == ()
    with pytest.raises(DecodeQuestion) as raised:
        grid_of(data)
    assert raised.value.sheets == ("Data", "Notes", "Empty", "Later")


@pytest.mark.parametrize("write", [marked_xlsx, marked_xls, marked_ods])
def test_damage_gives_a_result_or_a_refusal(write):
    assert count_survivors(write(), 200) < 200
