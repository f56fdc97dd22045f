"""The first view: statistics, the matrix and the tree."""

from dataclasses import replace
from itertools import islice
from xml.etree.ElementTree import Element

from mfpy import draw, figures, sheets, trees
from mfpy.export.sheet import shown
from mfpy.markup import Content, tag
from mfpy.proximity import Proximity
from web.app.page import Page, View
from web.app.widgets import checkbox, downloads, edit, fold, panel, section, sheet_table

WINDOW_ROWS, WINDOW_COLUMNS = 28, 30


def outline(page: Page) -> Content:
    proximity = page.analysis.proximity
    direction = "higher" if proximity.kind == "similarity" else "lower"
    lead = f"Each cell compares two cases: the {direction} the number, the more alike they are."
    tree_controls = page.colour_controls(
        page.setting_menu("Layout", "tree_layout", draw.LAYOUTS, figures.tree_layout(page.analysis)),
        page.setting_menu("Method", "tree_method", trees.METHODS),
    )
    how = "The shorter the path between two cases, the more alike they are. Click two names to trace their path."
    return [
        section(proximity.name, lead, panel("matrix")),
        section("Additive tree", how, tree_controls, panel("tree"), panel("tree-fit")),
    ]


def matrix_window(proximity: Proximity, row: int = 0, column: int = 0) -> Element:
    """The cells from this row and column on, enough to fill the frame."""
    n, labels = len(proximity), proximity.labels
    rows, columns = range(row, min(n, row + WINDOW_ROWS)), range(column, min(n, column + WINDOW_COLUMNS))

    def heading(case: int, scope: str) -> Element:
        return tag("th", labels[case], scope=scope, data_case=case, title=labels[case])

    def cells(i: int) -> list[Element]:
        values = proximity.values[i, columns.start : columns.stop].tolist()
        return [
            tag("td", shown(value), class_="self")
            if i == j
            else tag("td", shown(value), data_look=f'{{"pair":[{i},{j}]}}')
            for j, value in zip(columns, values, strict=True)
        ]

    return tag(
        "table",
        tag("thead", tag("tr", tag("td"), (heading(j, "col") for j in columns), aria_rowindex=1)),
        tag("tbody", (tag("tr", heading(i, "row"), cells(i), aria_rowindex=i + 2) for i in rows)),
        aria_rowcount=n + 1,
    )


def matrix(page: Page) -> Content:
    analysis = page.analysis
    proximity, name = analysis.proximity, analysis.matrix_name
    summary = sheets.summary(analysis, [name])
    facts = [
        tag("div", tag("dt", title), tag("dd", shown(cell)))
        for title, cell in list(zip(summary.header, next(iter(summary.rows)), strict=True))[1:]
    ]
    extremes = analysis.summary(name).minimum, analysis.summary(name).maximum, *proximity.values.diagonal().tolist()
    letters = max(*(len(shown(value)) for value in extremes), min(13, max(map(len, proximity.labels))))
    scroller = tag("div", tag("div", matrix_window(proximity)), class_="matrix", tabindex=0, role="group")
    scroller.attrib |= {"aria-label": "The matrix", "data-cases": str(len(proximity)), "data-letters": str(letters)}
    semicolons = checkbox(
        "CSV with semicolons and decimal commas", page.settings.semicolons, edit("choose", "semicolons")
    )
    return [
        tag("dl", facts[1:5], class_="facts", id="statistics"),
        fold(
            "fuller",
            "More statistics",
            tag("dl", facts[0], facts[5:], class_="facts small"),
            downloads({"summary.csv": "CSV"}),
        ),
        scroller,
        downloads({f"{name}.csv": "CSV", f"{name}.xml": "XML", f"{name}.docx": "Word"}, semicolons),
    ]


def tree_fit(page: Page) -> Content:
    errors = sheets.tree_errors(page.analysis)
    worst = tag(
        "div",
        tag("h3", errors.title),
        sheet_table(replace(errors, rows=islice(errors.rows, 8))),
        downloads({"tree-errors.csv": "CSV"}),
    )
    title = f"How well the tree fits: {draw.fit_text(page.analysis.tree.fit)}"
    return fold("fit", title, tag("div", page.figure("tree-fit"), worst, class_="side-by-side"))


VIEW = View(
    "Matrix and tree",
    outline,
    {
        "matrix": matrix,
        "tree": lambda page: page.figure("tree", ("tree.nwk", "Newick"), viewer=True, private=True),
        "tree-fit": tree_fit,
    },
)
