"""The built site reads each format. Its Python has 32-bit numbers and only a part of the standard library."""

import pandas as pd
import pyreadstat
import pytest

from tests.read.writers import as_ods, as_text, as_xls, as_xlsx


def study(name):
    return [["id", "Sleep", "Work"], [name, 3, 1], ["Rui", 2, 5.5], ["Eva", 4, 4], ["Leo", 1, 2]]


def shown(app, name):
    """Whether the tree has this case."""
    return name in app.text("#tree svg")


@pytest.mark.parametrize("write", [as_xls, as_xlsx, as_ods])
def test_workbooks(app, write):
    app.choose(write(study(name := f"Zoë {write.__name__}")))
    assert shown(app, name)


@pytest.mark.parametrize("compression", ["none", "row_compress", "compress"])
def test_spss(app, compression, tmp_path):
    header, *rows = study(name := f"Zoë {compression}")
    frame = pd.DataFrame([*rows, ["Mia", 99, 3]], columns=header)
    options = {} if compression == "none" else {compression: True}
    pyreadstat.write_sav(frame, tmp_path / "study.sav", missing_ranges={"Sleep": [99]}, **options)
    app.choose((tmp_path / "study.sav").read_bytes(), name="study.sav")
    assert shown(app, name)


def test_japanese_text_from_excel(app):
    app.choose(as_text(study("髙橋①、"), encoding="cp932"))
    app.press("Japanese (Windows)")
    assert shown(app, "髙橋①")
