"""The first view: how the file was understood, the statistics and the tree, and then what to do next."""

from dataclasses import replace
from itertools import islice
from xml.etree.ElementTree import Element

import numpy as np

from mfpy import draw, trees
from mfpy.core.errors import counted
from mfpy.core.markup import Content, tag
from mfpy.export.sheet import shown
from mfpy.read import LAYOUTS
from mfpy.study.sections.data import Data
from mfpy.study.sections.matrix import Matrix
from mfpy.study.sections.overview import Overview
from mfpy.study.sections.tree import ROWS_A_SCREEN, Tree
from web.app.colours import colour_controls
from web.app.page import Page, View
from web.app.widgets import Rows, button, checkbox, downloads, edit, fold, grid, look, panel, section, sheet_table

COMMONEST = 8
MOST_BARS = 10


def _understood(page: Page) -> Element:
    analysis, reading = page.analysis, page.analysis.reading
    parts = [Data(analysis).size()]
    if analysis.has_table and reading and reading.layout:
        parts.insert(0, LAYOUTS[reading.layout])
        if analysis.attributes:
            parts.append(counted(len(analysis.attributes), "attribute"))
    return tag("p", " · ".join(parts), " ", button("Check", look(view="data"), class_="link"), id="understood")


def _needs_coding(page: Page) -> bool:
    overview = Overview(page.analysis)
    return overview.applies and len(page.analysis.compared.items) > 20 and overview.share_raised_once > 0.5


def outline(page: Page) -> Content:
    analysis = page.analysis
    summary = Matrix(analysis).summary([analysis.matrix_name])
    facts = list(zip(summary.header, next(iter(summary.rows)), strict=True))[2:6]
    numbers = (tag("div", tag("dt", title), tag("dd", shown(cell))) for title, cell in facts)
    weak = checkbox("Draw weak branches faint", page.settings.drawing.branch_support, edit("choose", "branch_support"))
    tree_controls = colour_controls(
        page,
        page.setting_menu("Layout", "tree_layout", draw.LAYOUTS, Tree(analysis).layout),
        page.setting_menu("Method", "tree_method", trees.METHODS),
        weak if analysis.can_resample_items else None,
    )
    lists = [section("Commonest items", "", panel("commonest")), section("Lengths of the lists", "", panel("lengths"))]
    return [
        tag(
            "section",
            _understood(page),
            tag("div", tag("h2", analysis.proximity.name), tag("dl", numbers, class_="facts", id="statistics")),
            _to_coding(page) if _needs_coding(page) else None,
            tag("p", f"{page.caption('tree')} Click two {analysis.noun}s to trace their path.", class_="lead"),
            panel("tree", late=analysis.tree_is_far_off, draft="joined-tree" if analysis.tree_is_far_off else None),
            tree_controls,
            panel("tree-fit", late=True),
            id="finding",
        ),
        section("What MF means here", "", panel("meaning")) if analysis.uses_mf and analysis.noun == "case" else None,
        tag("div", lists, class_="side-by-side") if Overview(analysis).applies else None,
        section("Next", "", _next_step(page)),
    ]


def _to_coding(page: Page) -> Element:
    share = Overview(page.analysis).share_raised_once
    text = f"{share:.0%} of the wordings occur only once, so this tree says little. "
    return tag("p", text, button("Code the statements", look(view="coding"), class_="link"), class_="verdict doubtful")


def _suggest(page: Page) -> tuple[str, str, str]:
    """The view that the data calls for, its title, and why."""
    attributes = page.analysis.attributes
    if _needs_coding(page):
        return "coding", "Coding", "Most wordings occur once. Put those that mean the same in one category."
    if attributes.playing("group") or attributes.playing("occasion"):
        return "families", "Families and change", "The cases belong together. See how they agree and change."
    if attributes:
        return "groups", "Groups", f"See whether the lists differ by {next(iter(attributes))}."
    if len(page.analysis.proximity) > 5:
        return "clusters", "Clusters", "See whether there are distinct groups."
    return "pair", "Pairs", "See why two are as alike as they are."


def _next_step(page: Page) -> Element:
    view, title, reason = _suggest(page)
    return tag("p", reason, " ", button(f"Open {title}", look(view=view), class_="primary", id="next-step"))


def _bar(share: float) -> Element:
    return tag("progress", value=share, class_="bar", aria_hidden="true")


def commonest(page: Page) -> Content:
    rows: Rows = (
        [str(item), count, _bar(float(share or 0))]
        for item, count, share, _ in islice(Data(page.analysis).items().rows, COMMONEST)
    )
    return grid("Commonest items", ["Item", "Raised by", "Share"], rows)


def lengths(page: Page) -> Content:
    found = np.count_nonzero(page.analysis.compared.raised, axis=1)
    least, width = int(found.min()), int(np.ptp(found)) // MOST_BARS + 1
    counts = np.bincount((found - least) // width).tolist()
    starts = range(least, int(found.max()) + 1, width)
    rows: Rows = (
        ["–".join(map(str, sorted({start, min(start + width - 1, int(found.max()))}))), count, _bar(count / len(found))]
        for start, count in zip(starts, counts, strict=True)
    )
    return [
        tag("p", Overview(page.analysis).lengths()),
        grid("Lengths of the lists", ["Items", "Cases", "Share"], rows),
    ]


def tree(page: Page) -> Content:
    one_page = [("tree-overview.png", "PNG for one page")] * (len(page.analysis.proximity) > ROWS_A_SCREEN)
    return page.figure("tree", *one_page, ("tree.nwk", "Newick"), viewer=True)


def joined_tree(page: Page) -> Content:
    text = "This is a first tree, by neighbour joining. A search for a better fit goes on, and will replace it."
    figure = page.figure("tree", viewer=True, saves=False, drawn=Tree(page.analysis).draft())
    return [tag("p", text, class_="verdict doubtful", id="first-tree"), figure]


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
    "Overview",
    outline,
    {
        "tree": tree,
        "joined-tree": joined_tree,
        "tree-fit": tree_fit,
        "meaning": lambda page: tag("p", " ".join(Overview(page.analysis).meaning())),
        "commonest": commonest,
        "lengths": lengths,
    },
)
