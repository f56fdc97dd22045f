"""What `Settings` and `Analysis` take, and what they say of it."""

import re

import numpy as np
import pandas
import pytest

import mfpy
from mfpy import Analysis, Files, Settings
from mfpy.study.sections import Contents
from tests.app.user import User
from tests.samples import as_csv, content, csv_rows, scores, unpacked
from web.app.views import VIEWS

SCORES = scores(9, 6, raised=(2, 4))
GRADES = ["low", "high", "mid"] * 3
TABLE = mfpy.Table(SCORES, [f"P{number}" for number in range(9)], list("abcdef"), {"Grade": GRADES})


@pytest.mark.parametrize("coded", [False, True])
@pytest.mark.parametrize(
    ("measure", "options"),
    [
        ("mf", {"n": np.int64(8), "scale_max": np.float32(7.5)}),
        ("mf", {"n": 8.0, "scale_max": {"b": np.int8(9)}}),
        ("mf", {"scale_max": np.arange(7, 13)}),
        ("minkowski", {"p": np.float64(3), "weights": np.linspace(0, 2, 6)}),
        ("gower", {"types": {"Grade": "ordinal"}, "levels": {"Grade": ["low", "mid", "high"]}, "weights": {"a": 2}}),
        ("gower", {"types": ["ordinal"] * 6, "levels": [8, None, list(range(8)), 9, None, None]}),
    ],
    ids=str,
)
def test_settings_take_what_the_functions_take(measure, options, coded):
    settings = Settings(measure=measure, **options, code_items=coded)
    assert Settings.from_json(settings.to_json()) == settings
    assert hash(settings) == hash(settings.changed())
    first = Analysis(TABLE, settings)
    for analysis in (first, Analysis(TABLE, Settings.from_json(content(first, "settings.json")))):
        assert analysis.proximity.values == pytest.approx(mfpy.pairwise(TABLE, measure, **options).values)


def test_a_table_and_a_matrix_can_be_prepared_like_a_file():
    matrix = mfpy.pairwise(TABLE, "cityblock")
    for source, settings in ((TABLE, Settings(measure="cityblock")), (matrix, Settings())):
        analysis = Analysis(source, settings.changed(exclude=["P3"]))
        assert (analysis.proximity.values == matrix.select(analysis.proximity.labels).values).all()
        assert len(analysis.membership) == 8
        assert "/report.docx/word/document.xml" in unpacked("", content(analysis, "all.zip"))
    with pytest.raises(mfpy.InputError, match="reading a file"):
        Analysis(TABLE, Settings(missing=[7])).check()


def test_a_data_frame_reads_like_its_file():
    frame = pandas.DataFrame(TABLE.with_blanks(), list(TABLE.cases), list(TABLE.items)).assign(Grade=GRADES)
    for table in (mfpy.read_table(frame), Analysis(frame).table):
        assert (table.cases, table.scores.tolist()) == (TABLE.cases, SCORES.tolist())
        assert table.attributes == TABLE.attributes


def test_merging_and_leaving_out_never_read_the_file_again():
    stages = []
    analysis = Analysis(as_csv(SCORES), progress=lambda stage, share: stages.append(stage))
    analysis.check()
    assert "Reading the file" in stages
    stages.clear()
    analysis.under(Settings(recode={"Q1": "Q2"}, repeats="mean", exclude=["P2"], exclude_empty=True)).check()
    assert "Reading the file" not in stages


@pytest.mark.parametrize(
    ("settings", "true", "false"),
    [
        ({}, "5 cases over 4 items. No case was left out", "left out 1"),
        ({"skip_rows": [3]}, "4 cases over 4 items. We left out 1 row", "No case"),
        ({"measure": "cityblock", "blanks": "items"}, "5 cases over 3 items", "over 4"),
        ({"measure": "cityblock", "blanks": "cases"}, "Of the 5 cases read, we left out 1", "No case"),
        ({"compare": "items", "measure": "cityblock", "blanks": "items"}, "4 items over 4 cases. Of the 5", "No case"),
        ({"measure": "gower", "types": {"Town": "nominal"}}, "over 4 items and 1 attribute", "Town"),
    ],
)
def test_the_methods_paragraph_counts_what_was_used(settings, true, false):
    source = b"id,Town,a,b,c,d\nA,Faro,1,2,0,4\nB,Faro,2,,1,1\nC,Porto,0,1,3,1\nD,Porto,4,1,0,0\nE,Braga,1,0,2,5\n"
    methods = Contents(Analysis(source, Settings(**settings))).methods()
    assert true in methods
    assert false not in methods


def test_more_clusters_than_cases_are_never_stated():
    with pytest.raises(mfpy.InputError, match="9 cases cannot be cut into 10"):
        Contents(Analysis(TABLE, Settings(clusters=10))).methods()


@pytest.mark.parametrize("measure", ["mf", "euclidean", "cosine"])
def test_items_are_never_called_cases(measure):
    table = scores(23, 17, raised=(3, 6))
    table[:, 4] = 0
    settings = {"compare": "items", "measure": measure, "undefined": "omit", "scale_max": 7, "standardise": "z"}
    analysis, user = Analysis(as_csv(table), Settings(**settings)), User(as_csv(table))
    user.edit("patch", settings)
    texts = [data.decode(errors="replace") for name, data in unpacked("", content(analysis, "all.zip")).items()]
    texts += [" ".join(user.page(view).itertext()) for view in VIEWS if view != "data"]
    wrong = r"\b(1|16|17) cases?\b|\b23 items|two cases|pairs? of cases|[Nn]earest cases|distinct cases|first case"
    assert {match[0] for text in texts for match in re.finditer(wrong, text)} == set()
    for name in (name for name in Files(analysis).names() if name.endswith(".csv")):
        header, *rows = csv_rows(content(analysis, name))
        assert not (rows and rows[0][0].startswith("Q") and header[0].lower() == "case"), name
