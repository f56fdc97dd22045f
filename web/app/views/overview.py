"""The first view: statistics, the matrix and the tree."""

from dataclasses import replace
from itertools import islice

from mfpy import draw, trees
from mfpy.core.markup import Content, tag
from mfpy.export.sheet import shown
from mfpy.study.sections.matrix import Matrix
from mfpy.study.sections.tree import Tree
from web.app.matrix import matrix_frame
from web.app.page import Page, View
from web.app.widgets import checkbox, downloads, edit, fold, panel, section, sheet_table


def outline(page: Page) -> Content:
    proximity = page.analysis.proximity
    direction = "higher" if proximity.kind == "similarity" else "lower"
    lead = f"Each cell compares two {page.analysis.noun}s: the {direction} the number, the more alike they are."
    tree_controls = page.colour_controls(
        page.setting_menu("Layout", "tree_layout", draw.LAYOUTS, Tree(page.analysis).layout),
        page.setting_menu("Method", "tree_method", trees.METHODS),
        checkbox("Draw weak branches faint", page.settings.drawing.branch_support, edit("choose", "branch_support"))
        if page.analysis.can_resample_items
        else None,
    )
    how = f"{page.caption('tree')} Click two names to trace their path."
    return [
        section(proximity.name, lead, panel("matrix")),
        section("Additive tree", how, tree_controls, panel("tree"), panel("tree-fit")),
    ]


def matrix(page: Page) -> Content:
    analysis = page.analysis
    proximity, name = analysis.proximity, analysis.matrix_name
    summary = Matrix(analysis).summary([name])
    facts = [
        tag("div", tag("dt", title), tag("dd", shown(cell)))
        for title, cell in list(zip(summary.header, next(iter(summary.rows)), strict=True))[1:]
    ]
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
        matrix_frame(proximity),
        downloads({f"{name}.csv": "CSV", f"{name}.xml": "XML", f"{name}.docx": "Word"}, semicolons),
    ]


def tree_fit(page: Page) -> Content:
    errors = Tree(page.analysis).errors()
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
        "tree": lambda page: page.figure("tree", ("tree.nwk", "Newick"), viewer=True),
        "tree-fit": tree_fit,
    },
)
