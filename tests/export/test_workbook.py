"""The workbook, read back by openpyxl, calamine and LibreOffice."""

import io
import subprocess

import numpy as np
import openpyxl
import pytest
from openpyxl.utils.escape import unescape
from python_calamine import CalamineWorkbook

import mfpy
from mfpy.export import Sheet, matrix_sheet, write_xlsx
from tests.programs import find
from tests.samples import AWKWARD, csv_rows, scores

LIBREOFFICE = ("soffice", "libreoffice")
PRINTABLE = [*AWKWARD, "http://example.org", "{=1+1}", "007", "<r>rich</r>", " a  b ", "two\nlines", "😀", "#N/A"]
PRINTABLE += ["_x0041_", "_x0041_x0042_", "_x41_"]
CONTROLS = ["bell\x07", "_x0041\x01", "a\x1fb"]
NUMBERS = [0.1 + 0.2, -1 / 3, 1e-300, 1e22, 7.0, 12]


def sheet_of(texts):
    rows = [[text, None, NUMBERS[at % len(NUMBERS)]] for at, text in enumerate(texts)]
    return Sheet("Texts", ["=A1", "Blank", "Number"], rows)


def opened(*sheets):
    return openpyxl.load_workbook(io.BytesIO(write_xlsx(sheets)))


def test_openpyxl_finds_text_as_text_and_every_digit():
    sheet = sheet_of(PRINTABLE)
    read = opened(sheet).active
    assert list(map(list, read.values)) == [sheet.header, *sheet.rows]
    assert {(cell.data_type, cell.hyperlink) for cell in read["A"]} == {("s", None)}


def test_control_characters_take_excels_escapes():
    read = opened(sheet_of(["bell\x07", "a\r\nb", "\x00\uffff"])).active
    assert [unescape(cell.value) for cell in read["A"][1:]] == ["bell\x07", "a\r\nb", "\x00\uffff"]


def test_calamine_reads_the_same():
    sheet = sheet_of(PRINTABLE + CONTROLS)
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(write_xlsx([sheet])))
    read = workbook.get_sheet_by_name("Texts", load_merged_cells=False).to_python()
    assert read == [sheet.header, *([text, "", number] for text, _, number in sheet.rows)]


@pytest.mark.skipif(not find(LIBREOFFICE), reason="LibreOffice is not installed")
def test_libreoffice_shows_the_same(tmp_path):
    sheet = sheet_of(PRINTABLE + CONTROLS)
    (tmp_path / "book.xlsx").write_bytes(write_xlsx([sheet]))
    profile, as_shown = (
        f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}",
        "csv:Text - txt - csv (StarCalc):44,34,76",
    )
    command = [find(LIBREOFFICE), profile, "--headless", "--convert-to", as_shown, "book.xlsx"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    header, *rows = csv_rows((tmp_path / "book.csv").read_bytes())
    assert [header, *(row[:2] for row in rows)] == [sheet.header, *([text, ""] for text, *_ in sheet.rows)]
    assert [rows[at][2] for at in (0, 1, 4, 5)] == ["0.300", "-0.333", "7.000", "12"]


def test_a_matrix_keeps_every_digit():
    matrix = mfpy.pairwise(mfpy.Table(scores(40, 20)), "pearson")
    read = opened(matrix_sheet(matrix)).active
    header, *rows = read.values
    assert header[1:] == tuple(row[0] for row in rows) == matrix.labels
    assert np.array_equal([row[1:] for row in rows], matrix.values)
    assert {cell.number_format for row in read["B2:AO41"] for cell in row} == {"0.000"}
    assert read.freeze_panes == "B2"


def test_a_worksheet_has_one_format_for_its_figures_and_wraps_its_headings():
    header = ["Item", "Raised by", "The share of the cluster that raised it"]
    shares = Sheet("Shares", header, iter([["a", 3, 1.0], ["b", 0, 0.0], ["c", 1, 1 / 3]]))
    workbook = opened(shares, Sheet("Scores", ["Case", "a"], [["A", 7.0], ["B", 0.0]]))
    columns = workbook["Shares"]["B"], workbook["Shares"]["C"], workbook["Scores"]["B"]
    assert [{cell.number_format for cell in column[1:]} for column in columns] == [{"0"}, {"0.000"}, {"0"}]
    assert all(cell.alignment.wrap_text and cell.font.bold for cell in workbook["Shares"][1])
    assert workbook["Shares"].column_dimensions["C"].width < len(header[2]) / 2


def test_a_row_is_as_tall_as_its_wrapped_text():
    read = opened(Sheet("Texts", ["Text", "Mean absolute deviation"], [["short", 1], ["word " * 55, 2]])).active
    assert [read.row_dimensions[row].height for row in (1, 2, 3)] == [45, None, 60]
    assert read["A3"].alignment.wrap_text


def test_what_excel_cannot_hold_is_changed():
    titles = ["A/B: [c]?", "x" * 40, "X" * 40, "'", "Empty"]
    odd = Sheet("Odd", ["a", "b", "c"], [[np.nan, -np.inf, "x" * 40_000]], "A note")
    workbook = opened(odd, *(Sheet(title, ["a"], []) for title in titles))
    assert workbook.sheetnames == ["Odd", "A B c", "x" * 31, "X" * 27 + " (2)", "Sheet", "Empty"]
    assert list(workbook["Odd"].values)[1::2] == [(None, "-inf", "x" * 32_767), ("A note", None, None)]


@pytest.mark.parametrize(("sheets", "words"), [([], "at least one"), ([Sheet("Wide", ["a"] * 16_385, [])], "Use CSV")])
def test_a_workbook_that_excel_would_not_open_is_refused(sheets, words):
    with pytest.raises(mfpy.InputError, match=words):
        write_xlsx(sheets)
