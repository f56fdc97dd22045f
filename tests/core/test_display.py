"""Results in a notebook and as DataFrames, read back with an HTML parser and with pandas."""

import sys

import numpy as np
import pytest
from lxml import etree, html

import mfpy
from mfpy import Tables
from mfpy.study.settings import OPTIONS
from tests.samples import csv_rows, scores
from web.app.examples import example

HOSTILE = "<img src=x onerror=alert(1)>"
CLINIC = mfpy.Analysis(*example("clinic"))
STUDY = CLINIC.under(CLINIC.settings.changed(case_to_match="Simulated 3", export_attributes=["Improvement"]))


def cells(result):
    return [[cell.text_content() for cell in row] for row in html.fromstring(result._repr_html_()).iter("tr")]


def test_a_table_shows_its_attributes_and_blanks_and_its_texts_stay_text():
    table = mfpy.Table([[3, None], [0.5, 1]], [HOSTILE, "B"], ["Sleep", "x" * 500], {"Sex": ["F", None]})
    assert cells(table) == [["Case", "Sex", "Sleep", "x" * 79 + "…"], [HOSTILE, "F", "3", ""], ["B", "", "0.5", "1"]]
    assert "<img" not in table._repr_html_()


def test_a_large_matrix_shows_its_start_and_its_size():
    matrix = mfpy.metric_frequency(mfpy.Table(scores(300, 9))).overall
    assert np.shape(cells(matrix)) == (26, 14) and "The start of 300 rows × 300 columns" in matrix._repr_html_()
    assert float(cells(matrix)[1][2]) == pytest.approx(matrix.values[0, 1], rel=1e-5)


def test_frames_read_back_the_same_and_are_free_to_change():
    table = mfpy.Table([[3, None], [1, 5], [2, 2]], "ABC", ["Sleep", "Work"], {"Age": [30, 41, 52]})
    again = mfpy.read_table(frame := table.to_frame(), attributes=["Age"])
    assert frame["Age"].mean() == 41 and (again.cases, again.items) == (table.cases, table.items)
    np.testing.assert_array_equal(again.with_blanks(), table.with_blanks())
    matrix = mfpy.metric_frequency(table).overall
    again = mfpy.read_matrix(frame := matrix.to_frame())
    assert again.kind == "similarity" and again.values == pytest.approx(matrix.values)
    frame.iloc[0, 1] = 9
    assert matrix.values[0, 1] < 1


def test_records_become_columns():
    first, frame = STUDY.item_counts.items[0], STUDY.item_counts.to_frame()
    assert list(frame) == ["item", "cases", "share", "share_low", "share_high", "score", "score_low", "score_high"]
    assert frame.iloc[0].tolist() == [first.item, first.cases, *first.share, *first.score]
    assert STUDY.matches.to_frame()["similarity"].tolist() == list(STUDY.matches.similarities)
    assert STUDY.outlook.to_frame()[["expected", "verdict"]].values.tolist() == [
        [STUDY.outlook.expected[0].value, "better"]
    ]
    assert STUDY.saturation.to_frame().iloc[-1].tolist() == [160, 20, 20, 20]
    assert len(STUDY.codebook.to_frame()) == 60 and mfpy.coding.Codebook().to_frame().empty
    assert dict(cells(STUDY.proximity.summary()))["pairs"] == str(160 * 159 // 2)


def test_a_tree_shows_as_a_figure_and_a_table_does_not():
    tree = mfpy.additive_tree(mfpy.Proximity(1 - np.eye(3), [HOSTILE, "B", "C"], kind="dissimilarity"))
    assert tree._repr_html_() is None and HOSTILE in etree.fromstring(tree._repr_svg_()).itertext()
    assert STUDY.table._repr_svg_() is None


def test_a_studys_tables_are_its_files_and_can_be_shown_twice():
    table = Tables(STUDY.shared)["match"]
    header, *rows = csv_rows(b"".join(mfpy.Files(STUDY).write("match.csv")))
    assert cells(table) == cells(table) and cells(table)[0] == header == list(table.to_frame())
    assert table.to_frame()["Overall MF"].tolist() == [float(row[2]) for row in rows]
    assert "Sex" in Tables(STUDY)["match"].header and "Sex" not in header
    with pytest.raises(KeyError, match="saturation"):
        Tables(STUDY)["nothing"]


def test_only_frames_need_pandas(monkeypatch):
    monkeypatch.setitem(sys.modules, "pandas", None)
    assert len(cells(STUDY.table)) == 26
    with pytest.raises(ImportError, match="pip install pandas"):
        STUDY.table.to_frame()


def test_help_lists_every_setting_that_has_a_flag():
    flagged = [name for name, option in OPTIONS.items() if option.metadata["help"]]
    assert len(flagged) > 70 and [name for name in flagged if f"\n{name} : " not in mfpy.Settings.__doc__] == []
