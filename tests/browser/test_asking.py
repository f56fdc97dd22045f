"""The simulated families, from their convergence to one family's picture."""

from tests.browser.test_access import AXE
from tests.browser.test_matching import VIOLATIONS


def test_families_and_groups(app):
    app.example("families")
    app.page.evaluate(AXE.read_text("utf-8"))
    app.view("families")
    assert "agreement differed by Arm" in app.text("#panel-family_change .verdict")
    app.select("#look-lines", "Each pair of roles in Family therapy")
    assert "Child and Mother" in app.text("#panel-family_change svg")
    app.select("#look-family", "Simulated 7")
    app.click("#panel-portrait .offer button")
    assert app.texts("#family-trees svg text")[0] == "Occasion 1" and b"Occasion 4" in app.download("family-trees.svg")
    assert app.page.evaluate(VIOLATIONS) == []
    app.view("groups")
    assert "came from 24 families" in app.text("#panel-groups")
    app.unfold()
    assert app.page.evaluate(VIOLATIONS) == []
