"""The page in the hand: what shows first, controls that agree with their panels, the focus, and long work."""

import pytest

import mfpy
from tests.samples import PAPER, as_csv, scores
from web.app.examples import life_events

FOCUS = "[document.activeElement.id, Boolean(document.activeElement.closest('#results'))]"


def in_window(app, selector):
    box, window = app.page.locator(selector).first.bounding_box(), app.page.viewport_size
    return box["y"] >= 0 and box["y"] + box["height"] <= window["height"] and box["x"] + box["width"] <= window["width"]


@pytest.mark.parametrize("example", ["rated", "life-events", "families", "uncoded"])
def test_the_overview_needs_no_scrolling(app, example):
    app.page.set_viewport_size({"width": 1280, "height": 800})
    app.choose(as_csv(scores(60, 900, raised=(2, 3), top=1))) if example == "uncoded" else app.example(example)
    app.page.evaluate("scrollTo(0, 0)")
    assert app.page.is_visible("#finding .verdict") == (example == "uncoded")
    assert [part for part in ("#understood", "#statistics", "#tree", "#tree svg") if not in_window(app, part)] == []


def test_a_pairs_names_and_its_number_agree_after_every_change(app):
    source = (life_events() + "Simulated 0,F" + ",0" * 25 + "\n").encode()
    table = mfpy.read_table(source)

    def agree(table, n=None):
        names = [app.page.input_value(field) for field in ("#case-1", "#case-2")]
        expected = mfpy.metric_frequency(table, n).overall
        assert app.text("#panel-pair b") == f"{expected.values[tuple(map(expected.labels.index, names))]:.3f}"
        return names

    app.choose(source)
    app.view("pair")
    app.type("#case-1", "Simulated 42")
    app.type("#case-2", "ated 70")
    for field, text in (("#set-n", "3"), ("#set-n", "2.5"), ("#case-1", "Nobody"), ("#case-2", "70"), ("#case-2", "")):
        app.type(field, text)
        assert agree(table) == ["Simulated 42", "Simulated 70"]
        assert "option" not in app.text("#said")
    app.type("#set-n", "25.0")
    assert agree(table, 25) == ["Simulated 42", "Simulated 70"]
    app.unfold()
    app.select("#set-measure", "Cosine similarity")
    app.click("#dismiss")
    assert agree(table, 25) == ["Simulated 42", "Simulated 70"]
    app.click("#drop-empty")
    agree(table := table.select(range(100)), 25)
    app.select("#set-compare", "Items")
    agree(mfpy.Table(table.scores.T, table.items))
    app.click("#undo")
    agree(table, 25)


def test_typed_cells_are_read_and_cleared(app):
    app.page.fill("#paste", PAPER.decode())
    app.click("#read-typed")
    assert (app.text("#size"), app.page.input_value("#paste")) == ("3 cases × 7 items", "")
    app.page.fill("#paste", "Secret")
    app.click("#clear")
    assert app.page.input_value("#paste") == ""


def test_find_works_again_and_what_it_leads_to_is_in_the_window(app):
    app.page.set_viewport_size({"width": 1280, "height": 600})
    app.example("life-events")
    for _ in range(2):
        app.type("#find-tree", "Simulated 42")
        assert app.text("#selection b") == "Simulated 42"
        app.press("Clear the selection")
        assert app.page.evaluate(FOCUS) == ["find-tree", True]
    app.type("#find-tree", "Simulated 42")
    app.type("#find-tree", "Simulated 70")
    app.page.evaluate("scrollTo(0, 900)")
    app.press("Explain this pair")
    assert in_window(app, "#panel-pair .verdict")
    assert app.page.evaluate(FOCUS)[1]


def test_pointing_at_a_case_shows_its_list(app):
    app.example("rated")
    name = app.page.locator('#tree [data-case="1"]').first
    name.hover()
    name.hover(position={"x": 8, "y": 6})
    app.page.wait_for_selector("#tip")
    assert app.texts("#tip :is(b, td)") == ["Person B", "Brown", "6", "Orange", "6", "Yellow", "2"]
    app.click("#clear")
    assert "Person B" not in app.page.content()


def test_the_matrix_scrolls_while_a_tree_is_fitted_and_the_focus_outlasts_cancel(app):
    app.choose(PAPER)
    app.give(as_csv(scores(3000, 25)))
    app.page.wait_for_selector("#size:has-text('3,000')")
    app.page.click("#tab-matrix")
    app.page.select_option("#set-heat_order", '"tree"')
    app.page.wait_for_selector("#status:has-text('Fitting the tree')")
    app.page.wait_for_selector("#panel-matrix:not([aria-busy]) .matrix")
    app.page.eval_on_selector(".matrix", "frame => frame.scrollTo(1e6, 1e6)")
    app.page.wait_for_selector('.matrix [data-look*="[2999,2998]"]', state="attached")
    assert app.page.get_attribute("html", "data-state") == "busy"
    app.page.focus("#set-heat_order")
    app.click("#cancel")
    assert app.page.evaluate(FOCUS) == ["set-heat_order", True]


def test_on_a_phone_the_pair_fits_and_the_selection_leaves_legends_free(app):
    app.page.set_viewport_size({"width": 340, "height": 700})
    app.example("life-events")
    app.type("#find-tree", "Simulated 42")
    app.page.eval_on_selector("#tree", "frame => frame.scrollIntoView({block: 'end'})")
    bar, frame = (app.page.locator(part).bounding_box() for part in ("#selection", "#tree"))
    assert bar["y"] + bar["height"] < frame["y"] + frame["height"] / 2
    app.view("pair")
    overflows = "frames => frames.map((frame) => frame.scrollWidth > frame.clientWidth)"
    assert app.page.eval_on_selector_all("#panel-pair .table", overflows) == [False, False]
