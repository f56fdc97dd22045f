"""A new patient's list, typed into the page, and the items of the same study."""

from tests.browser.test_access import AXE

VIOLATIONS = "axe.run().then(({ violations }) => violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`))"


def test_match_and_items(app):
    app.example("clinic")
    app.page.evaluate(AXE.read_text("utf-8"))
    app.view("match")
    app.page.fill("#new-list", "I lie awake all night 6\nWorkload (5)")
    app.click("#match-now")
    assert app.page.input_value("#new-list") == "I lie awake all night: 6\nWorkload: 5"
    assert app.page.evaluate(VIOLATIONS) == []
    app.press("Poor sleep")
    app.select("#set-outcome", "Improvement")
    assert "Of 160 cases" in app.text("#panel-match-finding")
    assert "better than the plain mean" in app.text("#panel-match-outcome")
    table = app.download("match.csv")
    assert b"Poor sleep; Workload" in table and b"awake" not in table
    assert app.page.evaluate(VIOLATIONS) == []
    app.view("items")
    app.select("#set-items_by", "Treatment")
    assert "Group therapy" in app.text("#items-by-group") and "Smith" in app.text("#panel-item-salience")
    assert app.page.evaluate(VIOLATIONS) == []
