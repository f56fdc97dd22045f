"""Settings, codes and the files of a whole study."""

import io
import re

import docx
import numpy as np
import openpyxl
import pytest
from sklearn.metrics import adjusted_rand_score

import mfpy
from mfpy import Analysis, Settings
from mfpy.clustering.membership import adjusted_rand
from tests.samples import PAPER, as_csv, content, csv_rows, scores, unpacked
from web.app.examples import example

NAMES = [f"Secret{letter}" for letter in "ABCDEFGHIJKL"]
ITEMS = [f"Hidden{letter}" for letter in "ABCDEFGHIJKLMN"]
TABLE = scores(12, 14, raised=(3, 6))
TABLE[3] = 0
STUDY = b"Study of SecretA\n" + as_csv(
    TABLE, NAMES, ITEMS, Mail=[f"private{number}@example.org" for number in range(12)], Sex=list("FM" * 6)
)
CHOICES = Settings(
    exclude=["SecretB"],
    exclude_where=[("Mail", "private5@example.org")],
    recode=[("HiddenA", "HiddenNew"), ("HiddenB", "HiddenNew")],
    repeats="mean",
    item_tops=[("HiddenNew", 9), ("HiddenD", 8)],
    n=9,
    clusters=3,
    colour_by="Mail",
    export_attributes=["Sex"],
)


def files_holding(word, analysis):
    return [name for name, data in unpacked("", content(analysis, "all.zip")).items() if word.lower() in data.lower()]


def test_codes_leave_no_name_in_any_file():
    assert files_holding(b"Secret", Analysis(STUDY, CHOICES))
    coded = Analysis(STUDY, CHOICES.changed(code_cases=True, code_items=True))
    for word in (b"Secret", b"Hidden", b"private"):
        assert not files_holding(word, coded)
    key = {code: name for code, name, _ in csv_rows(content(coded, "key.csv"))}
    assert sorted(key[code] for code in coded.proximity.labels) == list(Analysis(STUDY, CHOICES).proximity.labels)
    assert "HiddenNew" in [key[code] for code in coded.table.items]


def test_a_person_in_a_column_heading_is_coded_too():
    source = b"SecretA,SecretB,SecretC\nItem,Item,Item\nGreen,Brown,Green\nBlue,Orange,\n"
    assert not files_holding(b"Secret", Analysis(source, Settings(code_cases=True, ignore=[])))


def test_attributes_are_exported_only_when_ticked():
    settings = CHOICES.changed(exclude_where=[])
    assert not files_holding(b"private", Analysis(STUDY, settings))
    assert "/tree.svg" in files_holding(b"private", Analysis(STUDY, settings.changed(export_attributes=["Mail"])))
    assert csv_rows(content(Analysis(STUDY, settings), "membership.csv"))[0] == ["Case", "Cluster", "Silhouette", "Sex"]


@pytest.mark.parametrize("changes", [{}, {"code_cases": True}, {"code_cases": True, "code_items": True}])
@pytest.mark.parametrize("measure", [{}, {"measure": "minkowski", "p": 3, "weights": [("HiddenC", 2.5)]}])
def test_saved_settings_repeat_the_analysis(changes, measure):
    first = Analysis(STUDY, CHOICES.changed(**changes, **measure))
    again = Analysis(STUDY, Settings.from_json(content(first, "settings.json")))
    for name in (f"{first.matrix_name}.csv", "tree.nwk", "membership.csv", "profiles.csv", "settings.json"):
        assert content(again, name) == content(first, name)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[1", "not a settings file"),
        ('{"format": "mf-calculator-settings", "version": 3, "settings": {}}', "version 3"),
        ('{"format": "mf-calculator-settings", "version": 1, "settings": {"nn": 1}}', "nn"),
        ('{"format": "mf-calculator-settings", "version": 1, "settings": {"n": "five"}}', "whole number"),
        ('{"format": "mf-calculator-settings", "version": 1, "settings": {"linkage": "x"}}', "within"),
    ],
)
def test_bad_settings_are_refused(text, message):
    with pytest.raises(mfpy.InputError, match=message):
        Settings.from_json(text)


def test_kept_results_never_outlive_their_settings():
    changes = [
        {"n": 12},
        {"part": "score"},
        {"scale_max": 10},
        {"code_cases": True},
        {"linkage": "ward", "clusters": 4},
        {"measure": "cityblock"},
        {"weights": [("HiddenA", 5)]},
        {"exclude": ["SecretC"], "tree_method": "nj"},
        {"measure": "cosine", "undefined": "omit", "code_items": True},
        {"compare": "items", "weights": [], "measure": "mf", "n": None},
    ]
    analysis = Analysis(STUDY)
    for change in changes:
        analysis = analysis.under(analysis.settings.changed(**change))
        for name in ("summary.csv", "tree.nwk", "profiles.csv", "coordinates.csv", "silhouettes.csv"):
            assert content(analysis, name) == content(Analysis(STUDY, analysis.settings), name)


def test_confirming_the_top_does_not_fit_the_tree_again():
    stages = []
    analysis = Analysis(PAPER, progress=lambda stage, share: stages.append(stage))
    tree = analysis.tree
    assert "Fitting the tree" in stages
    assert not any("Clustering" in stage or "map" in stage for stage in stages)
    assert analysis.under(Settings(scale_max=7)).tree is tree


def test_the_table_as_analysed_reads_back():
    analysis = Analysis(STUDY, CHOICES)
    table = mfpy.read_table(content(analysis, "table.csv"))
    assert (table.cases, table.items) == (analysis.table.cases, analysis.table.items)
    assert np.array_equal(table.scores, analysis.table.scores)


def test_negative_scores_lead_to_another_measure():
    source = as_csv(np.random.default_rng(0).integers(-3, 4, (10, 6)))
    with pytest.raises(mfpy.Question) as asked:
        content(Analysis(source), "summary.csv")
    assert Analysis(source, Settings(**asked.value.choices[0].options)).proximity.kind == "dissimilarity"


def test_the_report_gives_what_the_papers_study_reports():
    analysis = Analysis(*example("life-events"))
    report = docx.Document(io.BytesIO(content(analysis, "report.docx")))
    text = " ".join(paragraph.text for paragraph in report.paragraphs)
    for words in ("N = 25", "at 5 (given)", "within groups", mfpy.__version__, "Sales, C. M. D.", "No case was left"):
        assert words in text
    assert len(report.inline_shapes) == 8
    tables = {
        tuple(c.text for c in t.rows[0].cells)[:3]: [[c.text for c in r.cells] for r in t.rows] for t in report.tables
    }
    lengths = (analysis.table.scores > 0).sum(axis=1)
    groups = [lengths[analysis.membership == number] for number in (1, 2)]
    pooled = np.sqrt(sum((len(group) - 1) * group.var(ddof=1) for group in groups) / 98)
    expected = [
        1,
        len(groups[0]),
        groups[0].mean(),
        groups[0].std(ddof=1),
        (groups[0].mean() - groups[1].mean()) / pooled,
    ]
    written = tables["Cluster", "Cases", "Mean items raised"][1][:5]
    assert [float(cell.replace("−", "-")) for cell in written] == pytest.approx(expected, abs=6e-4)
    assert len(tables["Item", "η²", "Cluster 1"]) == 1 + 25


def test_the_workbook_holds_every_table():
    analysis = Analysis(STUDY, CHOICES)
    workbook = openpyxl.load_workbook(io.BytesIO(content(analysis, "tables.xlsx")))
    assert {"Method", "Summary", "Table", "Schedule", "Profiles", "Crosstab 2", "Score"} <= set(workbook.sheetnames)
    assert workbook["Frequency"]["C2"].value == pytest.approx(analysis.mf.frequency.values[0, 1])


DEGENERATE = {
    "two cases": (as_csv([[1, 2, 0], [0, 2, 3]]), {}),
    "identical cases": (as_csv([[1, 2, 0]] * 5), {}),
    "all distances 0": (as_csv([[1, 2, 0]] * 5), {"measure": "euclidean"}),
    "one item": (as_csv([[1], [2], [4], [4]]), {}),
    "huge numbers": (as_csv(scores(8, 9) * 1e9), {"measure": "sqeuclidean", "missing": []}),
    "categories alone": (
        b"id,colour,size\na,red,big\nb,red,small\nc,blue,big\nd,green,big\n",
        {"layout": "table", "measure": "gower", "types": [("colour", "nominal"), ("size", "nominal")]},
    ),
    "ready matrix": (b"x,A,B,C\nA,0,1,2\nB,1,0,2\nC,2,2,0\n", {"layout": "matrix", "code_cases": True}),
    **{name: (STUDY, {"measure": name, "undefined": "omit"}) for name in mfpy.MEASURES},
}


@pytest.mark.parametrize("name", DEGENERATE)
def test_every_file_is_written_and_holds_no_nan(name):
    source, settings = DEGENERATE[name]
    files = unpacked("", content(Analysis(source, Settings(**settings)), "all.zip"))
    assert {"/tree.svg", "/map.svg", "/report.docx/word/document.xml", "/clusters.sps"} <= files.keys()
    for path, data in files.items():
        assert not re.search(rb"[ ,>\"ML](nan|inf)\b", data), path


def test_adjusted_rand_is_scikit_learns():
    random = np.random.default_rng(0)
    for _ in range(50):
        first, second = random.integers(1, random.integers(2, 5), (2, 12))
        assert adjusted_rand(first, second) == pytest.approx(adjusted_rand_score(first, second))
