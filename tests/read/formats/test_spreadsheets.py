"""One simulated sheet, as spreadsheet programs copy and save it.

The files in libreoffice/ and the clipboard text of that name came from LibreOffice 7.4. The other two texts are written
by those programs' rules: only a cell with a line break is quoted, Excel ends every row with CR LF, and Google Sheets
leaves the last row open.
"""

from pathlib import Path

import pytest

from mfpy import read_table

HEADER = 'Patient\t"Can\'t sleep,\nwake early"\t"Stuck" at work\tDebt > 5" pile'
ROWS = ["Zoë\t4.5\t\t2", "D'Ávila\t1\t7\t", "王小明\t\t3\t6", "007\t2\t\t"]
CLIPBOARDS = {
    "Excel": "\r\n".join([HEADER, *ROWS, ""]),
    "Excel with decimal commas": "\r\n".join([HEADER, *ROWS, ""]).replace("4.5", "4,5"),
    "LibreOffice": "\n".join([HEADER.replace('"Can\'t sleep,\nwake early"', "Can't sleep, wake early"), *ROWS, ""]),
    "Google Sheets": "\n".join([HEADER, *ROWS]),
}
CASES = ("Zoë", "D'Ávila", "王小明", "007")
ITEMS = ("Can't sleep, wake early", '"Stuck" at work', 'Debt > 5" pile')
SCORES = [[4.5, 0, 2], [1, 7, 0], [0, 3, 6], [2, 0, 0]]


def said(source):
    table = read_table(source)
    return table.cases, table.items, table.scores.tolist()


@pytest.mark.parametrize("program", CLIPBOARDS)
def test_copied_cells(program):
    assert said(CLIPBOARDS[program].encode()) == (CASES, ITEMS, SCORES)


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods", "csv"])
def test_saved_by_libreoffice_with_a_merged_title_and_formulas(kind):
    assert said(Path(__file__).with_name("libreoffice") / f"saved.{kind}") == (CASES, ITEMS, SCORES)
