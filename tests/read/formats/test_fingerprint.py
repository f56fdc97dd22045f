"""The fingerprint keys saved settings, so it must never change for the same cells."""

import pytest

from mfpy.read import fingerprint
from tests.read.writers import as_xls, as_xlsx

ROWS = [["id", "Sleep", "Work"], ["Zoë", 1.5, 0], ["Ana", 3, None]]
TEXT = "id,Sleep,Work\nZoë,1.5,0\nAna,3,\n"


def test_the_value_is_pinned():
    assert fingerprint(TEXT.encode()).hex() == "77434dde583a35aa9be3cdaf551676b13e5fa2668c8e857dd9b9aa46fcd2c792"


@pytest.mark.parametrize(
    "same",
    [
        as_xlsx(ROWS),
        as_xls([[None, *row] for row in ROWS]),
        ";id;Sleep;Work;\r\n\r\n; Ana ;3,0;;\r\n;Zoë;1,50;-0;\r\n".encode("utf-16"),
    ],
    ids=["xlsx", "xls", "csv"],
)
def test_neither_the_format_nor_the_order_of_rows_counts(same):
    assert fingerprint(same) == fingerprint(TEXT.encode())


def test_every_cell_and_its_place_count():
    changes = [("Ana", "Anb"), ("Ana", "ana"), ("3,", ",3"), ("3,", "3,0"), ("1.5", "1.5%"), ("1.5,0", "0,1.5")]
    texts = [TEXT, TEXT + "Ana,3,\n", *(TEXT.replace(*change) for change in changes)]
    assert len({fingerprint(text.encode()) for text in texts}) == len(texts)
