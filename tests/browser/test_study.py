"""The views beyond the first: preparing data, clusters, pairs, measures and settings."""

import io
import json

import numpy as np
import openpyxl
import pandas
import pytest
import xlwt
from scipy.spatial.distance import pdist

import mfpy
from tests.browser.driver import ROOT, VIEWS
from tests.samples import PAPER, as_csv, csv_rows, scores

INPUTS = ROOT / "tests/read/inputs"


def table_of(app):
    app.view("data")
    if app.page.locator("#confirm-top").count():
        app.click("#confirm-top")
    return csv_rows(app.download("table.csv"))


@pytest.mark.parametrize("name", ["workbook.xlsx", "excel_portugal.csv", "excel_unicode_text.txt", "list_pairs.csv"])
def test_files_read_as_the_library_reads_them(app, name):
    app.choose((INPUTS / name).read_bytes(), name)
    assert tuple(app.matrix("th")) == mfpy.read_table(INPUTS / name).cases


def test_a_question_is_answered_with_a_button(app):
    app.example("rated")
    app.choose((INPUTS / "code_99.csv").read_bytes())
    assert "99" in app.text("#problem-text")
    assert "Sono" in app.text("#preview")
    assert app.text("#source") == "Rated colours"
    app.click('#problem [data-edit*="missing"][data-edit*="99"]')
    assert app.page.is_hidden("#problem")
    assert table_of(app)[4] == ["Rui", "1", "", "0", "0"]


def test_roles_exclusions_and_single_tops(app):
    app.choose((INPUTS / "group_column.csv").read_bytes())
    app.view("data")
    app.select('[aria-label="Role of Sono"]', "Left out")
    app.unfold()
    app.click("#where-1 label:has-text('M')")
    app.type('[aria-label="Top of the scale of Trabalho"]', "10")
    assert table_of(app) == [
        ["case", "Ansiedade, medo", "Solidão", "Trabalho"],
        ["Inês", "6", "3", "0"],
        ["Zoë", "0", "0", "5"],
    ]
    app.view("overview")
    expected = mfpy.metric_frequency(mfpy.Table([[6, 3, 0], [0, 0, 5]]), scale_max=[6, 6, 10]).overall
    assert app.statistics()["Mean"] == f"{expected.values[0, 1]:.3f}"


def test_quick_ticks_all_count(app):
    app.choose(as_csv(scores(9, 12)))
    app.view("data")
    app.page.evaluate("[...document.querySelectorAll('#by-hand input')].slice(0, 3).forEach((tick) => tick.click())")
    app.settle()
    assert app.text("#size").startswith("6 cases")


def test_clusters_are_chosen_and_downloaded(app):
    app.example("life-events")
    app.view("clusters")
    assert "distinct groups" in app.text("#structure")
    app.click("#refine-false")
    app.select("#set-linkage", "Ward's method")
    app.press("3 clusters")
    rows = csv_rows(app.download("membership.csv"))[1:]
    app.view("overview")
    expected = mfpy.linkage(mfpy.read_matrix(app.download("overall.csv")), "ward").cut(3)
    assert [int(row[1]) for row in rows] == expected.tolist()


def test_a_pair_is_picked_in_any_view_and_explained(app):
    app.example("rated")
    app.view("matrix")
    app.click('.matrix [data-look*="[0,2]"]')
    app.view("overview")
    assert "similarity 0.436, dissimilarity 0.564, path in the tree 0.564" in app.text("#selection")
    app.view("map")
    for case in (0, 1):
        app.click(f'#map [data-case="{case}"]')
    app.press("Explain this pair")
    assert app.texts("#panel-pair dd") == ["0", "4", "3", "5"]
    assert app.texts("[aria-label='How MF adds up'] .number")[1:] == ["0.306", "0.440", "0.373"]
    assert "share no item" in app.text("#panel-pair")
    app.type("#case-2", "person c")
    assert app.texts("#panel-pair dd") == ["1", "3", "0", "5"]
    app.view("matrix")
    third = app.page.locator("#heat-map .cells").bounding_box()["width"] / 3
    app.click("#heat-map .cells", position={"x": 1.5 * third, "y": 0.5 * third})
    assert "Person A and Person C" in app.text("#selection")


def test_every_measure_is_in_the_menu_and_gives_its_numbers(app):
    table = scores(12, 14)
    app.choose(as_csv(table))
    app.unfold()
    for name, measure in mfpy.MEASURES.items():
        app.select("#set-measure", measure.title)
        assert (
            app.statistics()["Mean"].replace("−", "-") == f"{mfpy.pairwise(mfpy.Table(table), name).summary().mean:.3f}"
        )
    app.select("#set-measure", "Minkowski distance")
    app.type("#set-p", "3")
    app.select("#set-compare", "Items")
    assert app.statistics()["Mean"] == f"{pdist(table.T, 'minkowski', p=3).mean():.3f}"
    for view in VIEWS:
        app.view(view)
        assert not app.page.locator(".fault").count()


def test_an_undefined_measure_offers_to_leave_cases_out(app):
    app.choose(PAPER + b"Person D,0,0,0,0,0,0,0\n")
    app.unfold()
    app.select("#set-measure", "Cosine similarity")
    assert "Person D" in app.text("#problem-text")
    assert app.page.input_value("#set-measure") == '"mf"'
    app.click('#problem [data-edit*="omit"]')
    assert len(app.matrix("th")) == 3


def test_a_ready_matrix_serves_every_view(app):
    points = np.random.default_rng(0).random((8, 2))
    matrix = mfpy.pairwise(mfpy.Table(points, "ABCDEFGH"), "euclidean")
    app.choose(b"".join(mfpy.export.write_csv(mfpy.export.matrix_sheet(matrix))))
    assert app.text("#size") == "A dissimilarity matrix of 8 cases"
    for view in VIEWS:
        app.view(view)
        assert not app.page.locator(".fault").count()


def test_coded_settings_repeat_the_analysis(app):
    source = as_csv(scores(10, 12), [f"Secret{letter}" for letter in "ABCDEFGHIJ"])
    app.choose(source)
    app.type("#set-scale_max", "9")
    app.view("data")
    app.unfold()
    app.click("#by-hand label:has-text('SecretC')")
    app.view("report")
    app.click("#set-code_cases")
    settings, key = app.download("settings.json"), app.download("key.csv")
    assert json.loads(settings)["version"] == 2
    assert b"Secret" not in settings
    assert b",SecretD,case" in key
    app.view("overview")
    assert "Secret" not in app.text("#results")
    before = app.download("overall.csv")
    app.choose(source)
    app.choose(settings, field='aside [data-edit*="load_settings"]')
    assert app.download("overall.csv") == before


def test_categories_alone_are_compared_by_gower(app):
    app.choose(b"id,colour,size\na,red,big\nb,red,small\nc,blue,big\nd,green,big\n")
    app.click('#problem button[data-edit*="table"]')
    app.press("Compare them as categories")
    assert app.matrix()[:4] == ["1.000", "0.500", "0.500", "0.500"]
    for view in VIEWS:
        app.view(view)
        assert not app.page.locator(".fault").count()


def test_answers_in_words_get_their_scores_in_the_preview(app):
    app.choose(b"id,Sleep,Work\na,Hardly,Greatly\nb,Greatly,Hardly\nc,Hardly,Hardly\nd,,Greatly\n")
    app.type('#problem [data-edit*="score_word"][data-edit*="Hardly"]', "1")
    app.type('#problem [data-edit*="score_word"][data-edit*="Greatly"]', "2,5")
    if app.page.is_visible("#problem"):
        app.press("Read it this way")
    assert table_of(app)[1] == ["a", "1", "2.5"]


def test_a_sheet_is_chosen_and_changed(app):
    workbook = openpyxl.Workbook()
    for title, names in (("Intake", "AB"), ("Follow-up", "CDE")):
        sheet = workbook.create_sheet(title)
        for row in (["id", "sleep", "work"], *([name, at + 1, 2] for at, name in enumerate(names))):
            sheet.append(row)
    workbook.save(saved := io.BytesIO())
    app.choose(saved.getvalue())
    app.click('#problem button[data-edit*="Intake"]')
    assert app.text("#size").startswith("2 cases")
    app.view("data")
    app.select("#set-sheet", "Follow-up")
    assert app.text("#size").startswith("3 cases")


def test_encoding_missing_codes_and_shift_are_set_in_the_preview(app):
    app.choose("id;сон;страх\nАнна;0;2\nИван;3;\nОльга;4;1\n".encode("cp1251"))
    app.view("data")
    app.unfold()
    app.select("#set-encoding", "Cyrillic (Windows)")
    app.type('[data-edit*="missing"]', "4")
    app.click("#set-shift")
    assert table_of(app) == [["case", "сон", "страх"], ["Анна", "1", "3"], ["Иван", "4", ""], ["Ольга", "", "2"]]


def test_gower_takes_types_and_weights(app):
    app.choose(b"id,town,sleep,work\na,Faro,1,3\nb,Faro,2,1\nc,Porto,5,2\n")
    app.unfold()
    app.select("#set-measure", "Gower similarity")
    app.view("data")
    app.unfold()
    app.select('[aria-label="Type of town"]', "Nominal")
    app.select('[aria-label="Type of sleep"]', "Ordinal")
    app.type('[aria-label="Weight of town"]', "2")
    app.view("overview")
    assert app.matrix()[1] == f"{(2 * 1 + 0.5 + 0) / 4:.3f}"


@pytest.mark.parametrize("form", ["xls", "ods", "xml"])
def test_every_source_opens_on_the_slimmed_runtime(app, form):
    rows = csv_rows(PAPER)
    if form == "xml":
        content = b"".join(mfpy.export.write_xml(mfpy.metric_frequency(mfpy.read_table(PAPER)).overall))
    elif form == "ods":
        pandas.DataFrame(rows).to_excel(saved := io.BytesIO(), engine="odf", header=False, index=False)
        content = saved.getvalue()
    else:
        sheet = (workbook := xlwt.Workbook()).add_sheet("Colours")
        for (row, column), cell in np.ndenumerate(np.array(rows)):
            sheet.write(row, column, str(cell))
        workbook.save(saved := io.BytesIO())
        content = saved.getvalue()
    app.choose(content, f"colours.{form}")
    assert (app.text("#source"), app.matrix("th")) == (f"colours.{form}", [row[0] for row in rows[1:]])
