"""Screen readers, the keyboard, phones and paper."""

import pytest

from tests.browser.driver import ROOT, VIEWS

AXE = ROOT / "node_modules/axe-core/axe.min.js"


def screens(app):
    """Every kind of screen, with all that folds opened."""
    app.choose((ROOT / "tests/read/inputs/empty_case.csv").read_bytes())
    app.choose((ROOT / "tests/read/inputs/age_column.csv").read_bytes())
    app.unfold()
    yield "questions"
    app.example("life-events")
    app.view("matrix")
    app.click('.matrix [data-look*="[0,1]"]')
    for view in VIEWS:
        app.view(view)
        app.unfold()
        yield view
    app.click("#clear")
    yield "start"


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_no_violation(app, scheme):
    app.page.emulate_media(color_scheme=scheme)
    app.page.evaluate(AXE.read_text("utf-8"))
    found = "axe.run().then(({ violations }) => violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`))"
    assert {screen: faults for screen in screens(app) if (faults := app.page.evaluate(found))} == {}


def test_nothing_is_wider_than_a_phone(app):
    app.page.set_viewport_size({"width": 340, "height": 700})
    assert [screen for screen in screens(app) if app.page.evaluate("document.documentElement.scrollWidth") > 340] == []


def test_a_study_by_keyboard_alone(app):
    keyboard = app.page.keyboard

    def tab_to(selector):
        for _ in range(120):
            keyboard.press("Tab")
            if app.page.evaluate("(selector) => document.activeElement.matches(selector)", selector):
                return
        pytest.fail(f"Tab never reaches {selector}")

    def use(selector, *keys, text=""):
        tab_to(selector)
        keyboard.type(text)
        for key in keys:
            keyboard.press(key)
        app.settle()

    use("[data-example=rated]", "Enter")
    use("#set-n", "Enter", text="6")
    assert app.page.evaluate("document.activeElement.id") == "set-n"
    use("#part-overall", "ArrowRight")
    use("#tab-pair", "Enter")
    use("#case-2", "Enter", text="Person B")
    assert app.texts("#panel-pair dd") == ["0", "4", "3", "6"]
    assert "Score MF similarity: 0.306" in app.text("#panel-pair")
    use("#tab-report", "Space")
    with app.page.expect_download() as download:
        use('[data-download="report.docx"]', "Enter")
    assert download.value.suggested_filename == "report.docx"


def test_print_shows_the_whole_tree_and_no_controls(app):
    app.example("life-events")
    app.page.press("#tree", "+")
    app.page.emulate_media(media="print")
    assert not app.page.locator("button:visible").count()
    assert app.page.eval_on_selector("#tree", "frame => frame.scrollWidth <= frame.clientWidth")
