"""Work is never lost: undo and redo, the browser's history, warnings, and the saved study."""

import json
import random
import re

import numpy as np
import pytest

from mfpy import Analysis
from mfpy.cli import main
from tests.browser.driver import PROBES, ROOT, VIEWS, App
from tests.read.writers import as_xlsx
from tests.samples import PAPER, as_csv, csv_rows, scores

QUESTION = (ROOT / "tests/read/inputs/code_99.csv").read_bytes()
TOWNS = ["Faro", "Porto", "Braga"] * 4
ROWS = csv_rows(as_csv(scores(12, 9, raised=(2, 5)), Town=TOWNS))
WORKBOOK = as_xlsx(ROWS, Later=[ROWS[0], *csv_rows(as_csv(scores(12, 9, 1, raised=(2, 6)), Town=TOWNS))[3:]])
CODING = ("code_many", "remove_category")
ON_SHOW = """() => {
  const form = document.querySelector("#problem:not([hidden])") ?? document.querySelector("#results");
  const values = [...form.elements].map((field) => (/checkbox|radio/.test(field.type) ? field.checked : field.value));
  return [form.textContent, values];
}"""


def test_undo_and_redo_by_buttons_and_keys(app):
    app.choose(PAPER)
    assert [app.page.get_attribute(button, "aria-disabled") for button in ("#undo", "#redo")] == ["true", "true"]
    app.type("#set-n", "5")
    app.type("#set-n", "6")
    for keys, n in (("z", "5"), ("z", "4"), ("z", "4"), ("y", "5"), ("Shift+z", "6"), ("y", "6")):
        app.page.keyboard.press(f"ControlOrMeta+{keys}")
        app.settle()
        assert app.page.input_value("#set-n") == n
    app.click("#undo")
    assert app.statistics()["Mean"] == "0.367"
    app.click("#part-score")
    assert app.page.get_attribute("#redo", "aria-disabled") == "true"


def test_each_of_several_quick_changes_is_undone_alone(app):
    app.choose(as_csv(scores(9, 12)))
    app.view("data")
    app.page.evaluate("[...document.querySelectorAll('#by-hand input')].slice(0, 3).forEach((tick) => tick.click())")
    app.settle()
    app.click("#undo")
    assert app.text("#size").startswith("7 cases")


def test_a_half_answered_file_outlasts_work_on_the_old_one(app):
    app.example("rated")
    app.choose(QUESTION)
    app.view("map")
    app.type("#set-n", "6")
    assert "99" in app.text("#problem-text")
    app.click('#problem button[data-edit*="missing"]')
    assert app.text("#source") == "study.csv"


def test_going_back_from_a_question_restores_the_results(app):
    app.choose(PAPER + b"Person D,0,0,0,0,0,0,0\n")
    app.unfold()
    before = app.page.evaluate(ON_SHOW)
    app.select("#set-measure", "Cosine similarity")
    assert app.page.get_attribute("#results", "inert") is not None
    app.click("#dismiss")
    assert app.page.evaluate(ON_SHOW) == before


def test_back_and_forward_move_between_views_and_hold_no_data(app):
    app.choose(as_csv(scores(5, 12), [f"Zq7Marker{number}" for number in range(5)]), "Zq7Marker.csv")
    address = app.page.url
    app.view("map")
    app.view("data")
    for move, view in ((app.page.go_back, "map"), (app.page.go_back, "overview"), (app.page.go_forward, "map")):
        move()
        app.page.wait_for_selector(f"#tab-{view}[aria-current]")
        app.settle()
        assert app.page.evaluate(f"{PROBES}.holding('Zq7Marker')") == []
    assert app.page.url == address


def test_unsaved_work_is_not_closed_without_a_warning(context, server):
    app = App(context.new_page(), server.url)
    app.choose(PAPER, "mine.csv")
    app.example("rated")
    assert app.warnings == []
    app.type("#set-n", "6")
    app.lets_go = False
    app.choose(PAPER)
    app.click("#clear")
    app.page.evaluate("setTimeout(() => location.reload())")
    app.page.wait_for_timeout(500)
    assert app.warnings == ["confirm", "confirm", "beforeunload"]
    assert (app.text("#source"), app.page.input_value("#set-n")) == ("Rated colours", "6")
    app.download("study.mfstudy")
    assert "real names" in app.text("#stage")
    app.choose(PAPER)
    assert (len(app.warnings), app.text("#source")) == (3, "study.csv")


def test_a_study_can_be_saved_while_a_question_is_open(app):
    app.choose(b"id,item,score\nA,cat,0\nA,dog,2\nB,cat,3\nB,cat,1\n")
    app.press("The scale starts at 0")
    question = app.text("#problem-text")
    saved = app.download("study.mfstudy")
    app.click("#clear")
    app.choose(saved, "study.mfstudy")
    assert app.text("#problem-text") == question


def edit_at_random(app, draw):
    """Use any control that edits, other than those that open a file. Give its edit."""
    app.unfold()
    form = "#problem" if app.page.is_visible("#problem") else "#results"
    usable = "[data-edit]:visible:not([type=file], [data-edit*=start_again])"
    kinds = {}
    for control in app.page.locator(f"{form} {usable}").all():
        kinds.setdefault(str(json.loads(control.get_attribute("data-edit"))[:2])[:30], []).append(control)
    control = draw.choice(draw.choice(list(kinds.values())))
    edit, kind = json.loads(control.get_attribute("data-edit")), control.evaluate("control => control.type")
    if kind == "select-one":
        control.select_option(index=draw.randrange(control.locator("option").count()))
    elif kind == "text":
        control.fill(draw.choice(["3", "8", "9", "Q1", "Q2", ""]))
        control.press("Enter")
    else:
        control.click()
    app.settle()
    return edit


def saved_study(app, folder):
    (path := folder / "study.mfstudy").write_bytes(app.download("study.mfstudy"))
    return Analysis(path).settings.given()


@pytest.mark.parametrize("seed", range(3))
def test_random_edits_lose_nothing_and_state_nothing_false(app, tmp_path, seed):
    draw, source = random.Random(seed), tmp_path / "study.xlsx"
    source.write_bytes(WORKBOOK)
    app.choose(WORKBOOK)
    app.click("#problem button[data-edit*=Data]")
    app.type("#set-n", "12")
    app.type("#set-scale_max", "9")
    app.view("coding")
    app.type("#category", "Renamed")
    for step in range(9):
        if not app.page.is_visible("#problem"):
            app.view(draw.choice(["data", "data", "report", *VIEWS]))
        work, before = saved_study(app, tmp_path), app.page.evaluate(ON_SHOW)
        edit = edit_at_random(app, draw)
        said, after, done = app.text("#said"), app.page.evaluate(ON_SHOW), saved_study(app, tmp_path)
        for name in ("n", "scale_max", "coded", "exclude", "clusters"):
            assert name not in work or name in done or name in json.dumps(edit) or said or edit[0] in CODING, (
                edit,
                name,
            )
        if done != work:
            app.click("#undo")
            assert (app.page.evaluate(ON_SHOW), saved_study(app, tmp_path)) == (before, work), edit
            app.click("#redo")
            assert app.page.evaluate(ON_SHOW) == after, edit
        if not app.page.is_visible("#problem"):
            check_against_the_command(app, source, tmp_path / str(step))


def check_against_the_command(app, source, folder):
    while app.page.locator("#questions").count():
        app.click("#questions button")
    app.view("report")
    methods = app.text("#panel-methods")
    (settings := folder.with_suffix(".json")).write_bytes(app.download("settings.json"))
    assert main([str(source), "--out", str(folder), "--settings", str(settings), "--also", "table.csv"]) == 0
    header, *rows = csv_rows((folder / "table.csv").read_bytes())
    columns = [name for name in header[1:] if not name.endswith("(attribute)")]
    assert re.match(rf"We compared {len(rows)} {header[0]}s over {len(columns)} ", methods)
    assert int(re.search(r"(\d+) clusters", methods)[1]) <= len(rows)
    app.view("matrix")
    name = app.page.get_attribute("#panel-matrix [data-download$='.xml']", "data-download").replace(".xml", ".csv")
    here, there = (np.array(csv_rows(data)[1:]) for data in (app.download(name), (folder / name).read_bytes()))
    assert here[:, 0].tolist() == there[:, 0].tolist()
    assert here[:, 1:].astype(float) == pytest.approx(there[:, 1:].astype(float))


def test_a_file_is_added_to_the_study_saved_with_it_and_undone(app):
    app.choose(b"id,Sleep,Work\nA,1,2\nB,3,0\n", "March.csv")
    app.type("#set-n", "3")
    app.view("data")
    app.choose(b"id,Sleep,Work,Debt,Pain\nC,1,2,4,1\nD,0,1,0,0\n", "April.csv", field="#add-file")
    if app.page.is_visible("#problem"):
        app.click("#problem button[data-edit*=cases]")
    assert (app.text("#source"), app.text("#size")) == ("March.csv and 1 more", "4 cases × 4 items")
    assert "N is back at its default" in app.text("#said")
    saved = app.download("study.mfstudy")
    while app.text("#size") != "2 cases × 2 items" or app.page.is_visible("#problem"):
        app.click("#undo")
    assert app.page.input_value("#set-n") == "3"
    app.choose(saved, "study.mfstudy")
    assert app.text("#size") == "4 cases × 4 items"
