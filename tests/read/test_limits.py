"""Past a limit there is a refusal, and it comes before the memory is spent."""

import struct
import tracemalloc

import pytest

import mfpy
from mfpy.core.errors import InputError
from mfpy.read import MAX_BYTES, read, read_table
from tests.read.writers import as_xls, as_xlsx, ods_cell, ods_of, unzipped, zipped

ROWS = [["id", "u", "v"], ["A", 1, 2], ["B", 3, 4]]
SHEET = "xl/worksheets/sheet1.xml"


def xlsx_with(rows):
    parts = unzipped(as_xlsx(ROWS))
    return zipped(parts | {SHEET: parts[SHEET].replace(b"</sheetData>", rows + b"</sheetData>")})


def ods_repeating(rows, cell):
    return ods_of(f'<table:table-row table:number-rows-repeated="{rows}">{cell}</table:table-row>')


def xls_with_column(column):
    """A cell is a record: its type and size, then its row and column."""
    data = as_xls([*ROWS, *[[]] * 96, [0.123456789]])
    return data.replace(struct.pack("<4H", 0x203, 14, 99, 0), struct.pack("<4H", 0x203, 14, 65_000, column))


HUGE = {
    "zip bomb": lambda: xlsx_with(b" " * 40_000_000),
    "far cell": lambda: xlsx_with(b'<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'),
    "far cell, written otherwise": lambda: xlsx_with(b"<row><x:c t='n' r = 'xfd1048576'><x:v>1</x:v></x:c></row>"),
    "far cell, within the limit on cells": lambda: xlsx_with(b'<row r="900000"><c r="Z900000"><v>1</v></c></row>'),
    "far cell in .xls": lambda: xls_with_column(255),
    "far row": lambda: xlsx_with(b'<row r="900000000"><c><v>1</v></c></row>'),
    "repeated cells": lambda: ods_repeating(1_000_000, ods_cell(1, 'table:number-columns-repeated="1000"')),
    "repeated text": lambda: ods_repeating(1_000_000, ods_cell("long " * 1000)),
    "repeated spaces": lambda: ods_repeating(1, ods_cell("a").replace(">a<", '><text:s text:c="2000000000"/><')),
}


@pytest.mark.parametrize("kind", HUGE)
def test_a_small_workbook_that_would_be_huge_never_reaches_the_library(kind, monkeypatch):
    data = HUGE[kind]()
    assert len(data) < 100_000
    monkeypatch.setattr("python_calamine.CalamineWorkbook", None)
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match="limit"):
            read(data)
        assert tracemalloc.get_traced_memory()[1] < 10_000_000
    finally:
        tracemalloc.stop()


def test_an_xls_cell_outside_the_sheet_is_damage():
    with pytest.raises(InputError, match="damaged"):
        read(xls_with_column(65_000))


def test_formatting_far_from_the_table_is_harmless():
    assert read_table(xlsx_with(b'<row r="1048576"><c r="XFD1048576" s="0"/></row>')).cases == ("A", "B")


def test_a_formula_without_its_value_is_not_a_blank():
    with pytest.raises(InputError, match="B4"):
        read(xlsx_with(b'<row r="4"><c r="B4"><f>B2+1</f><v></v></c></row>'))


def table(cases, items):
    header = "id" + "".join(f",i{item}" for item in range(items))
    return "\n".join([header, *(f"P{case}" + ",1" * items for case in range(cases))]).encode()


def test_the_limit_on_cases_is_exact():
    assert len(read_table(table(5_000, 2)).cases) == 5_000
    with pytest.raises(InputError, match="5,001 cases"):
        read(table(5_001, 2))


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: table(2, 20_001), "20,001 items"),
        (lambda: table(2, 50_000), "20,000 items"),
        (lambda: b"id,item\n" + b"".join(b"P%d,w%d\n" % (n % 5_000, n) for n in range(10_000)), "25,000,000"),
        (lambda: b"," * 30_000 + b"\n1,1" * 1_000, "25,000,000"),
        (lambda: bytes(MAX_BYTES + 1), "100 MB"),
    ],
)
def test_other_limits(make, message):
    with pytest.raises(InputError, match=message):
        read_table(make())


@pytest.mark.parametrize("ending", [b"\n", b"\r"])
@pytest.mark.parametrize("row", [b"P%d,1,2", b"P%d,Sleep,3"], ids=["table", "list"])
def test_a_very_long_file_is_refused_by_its_first_rows(row, ending, monkeypatch):
    monkeypatch.setattr("mfpy.read.formats.text._HEAD_LINES", 30_000)
    with pytest.raises(InputError, match=r"The first 29,999 rows .* 29,998 cases, and the limit"):
        read_table(ending.join([b"id,item,score", *(row % number for number in range(70_000))]))


def test_a_matrix_on_very_many_lines_is_no_table_with_too_many_cases(monkeypatch):
    monkeypatch.setattr("mfpy.read.formats.text._HEAD_LINES", 6_000)
    matrix = mfpy.pairwise(mfpy.Table([[case] for case in range(120)], [f"C{at}" for at in range(120)]), "euclidean")
    wrapped = (
        name + "".join(f"\n {value:g}" for value in row) for name, row in zip(matrix.labels, matrix.values, strict=True)
    )
    for data in (
        "\n".join(["120", *wrapped]).encode(),
        b"".join(mfpy.export.write_xml(matrix)).replace(b"><", b">\n<"),
    ):
        assert (mfpy.read_matrix(data).values == matrix.values).all()


def test_a_very_long_list_within_the_limits_is_read_whole(monkeypatch):
    monkeypatch.setattr("mfpy.read.formats.text._HEAD_LINES", 6_000)
    rows = (b"P%d,w%d,%d" % (case, item, (case + item) % 7 + 1) for case in range(700) for item in range(20))
    assert read_table(b"\n".join([b"id,item,score", *rows])).raised.sum() == 14_000
