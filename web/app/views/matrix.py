"""Every pair: the whole matrix as a heat map, its numbers, and how they are spread."""

from mfpy.core.markup import Content, tag
from mfpy.export.sheet import shown
from mfpy.study.sections.matrix import Matrix
from web.app.colours import colour_controls
from web.app.matrix import matrix_frame
from web.app.page import Page, View
from web.app.widgets import checkbox, downloads, edit, panel, section


def outline(page: Page) -> Content:
    proximity = page.analysis.proximity
    direction = "higher" if proximity.kind == "similarity" else "lower"
    lead = f"Each cell compares two {page.analysis.noun}s: the {direction} the number, the more alike they are."
    order = page.setting_menu("Order", "heat_order", {"clusters": "As in the dendrogram", "tree": "As in the tree"})
    return [
        section("Heat map", page.caption("heat-map"), panel("heat-map", late=True), colour_controls(page, order)),
        section(proximity.name, lead, panel("matrix")),
        section("How the values are spread", page.caption("histogram"), panel("histogram")),
    ]


def matrix(page: Page) -> Content:
    name, semicolons = page.analysis.matrix_name, page.settings.sharing.semicolons
    european = checkbox("CSV with semicolons and decimal commas", semicolons, edit("choose", "semicolons"))
    files = {f"{name}.csv": "CSV", f"{name}.xml": "XML", f"{name}.docx": "Word"}
    return [matrix_frame(page.analysis.proximity), downloads(files, european)]


def histogram(page: Page) -> Content:
    summary = Matrix(page.analysis).summary([page.analysis.matrix_name])
    figures = list(zip(summary.header, next(iter(summary.rows)), strict=True))[1:]
    facts = (tag("div", tag("dt", title), tag("dd", shown(cell))) for title, cell in figures)
    numbers = tag("div", tag("dl", facts, class_="facts small"), downloads({"summary.csv": "CSV"}))
    return tag("div", page.figure("histogram"), numbers, class_="side-by-side")


VIEW = View(
    "Matrix",
    outline,
    {"heat-map": lambda page: page.figure("heat-map", viewer=True), "matrix": matrix, "histogram": histogram},
)
