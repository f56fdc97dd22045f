"""The plan screen: the file as a grid with the plan on it, a live sample, and a control for every reading option."""

from collections.abc import Sequence

from mfpy.core.errors import counted
from mfpy.core.markup import Content, tag
from mfpy.core.mentions import Mentions
from mfpy.read import JOINS, LAYOUTS, Reading, sample_cases
from web.app.page import Page
from web.app.plan.grid import file_grid, many_roles
from web.app.plan.options import other_options, scoring, word_scores
from web.app.widgets import button, checkbox, controls, edit, fold, labelled, look, menu


def plan(page: Page, reading: Reading) -> Content:
    """Of several files or sheets, it shows the one that is asked about, or that the user picked."""
    part = reading
    if reading.parts and reading.data:
        part = next((own for own in reading.parts if own.part == page.look.get("part")), reading.parts[0])
    return [
        _parts(reading, part),
        _shape(page, part),
        _sample(reading),
        file_grid(page, part),
        many_roles(page, part),
        word_scores(page, part),
        scoring(page, part),
        fold("more-options", "More ways to read it", _sheets(page, reading), other_options(page, part)),
        tag("ul", (tag("li", str(notice)) for notice in reading.notices), class_="note") if reading.notices else None,
    ]


def _parts(reading: Reading, shown: Reading) -> Content:
    buttons = (
        button(own.name, look(part=own.part), aria_pressed=str(own.part == shown.part).lower()) for own in reading.parts
    )
    several = reading.parts and reading.data
    return tag("div", buttons, class_="widths", role="group", aria_label="Files and sheets") if several else None


def _shape(page: Page, part: Reading) -> Content:
    undecided = {None: "Not decided"}
    sheet = join = None
    if len(part.sheets) > 1 and not page.settings.reading.sheets:
        sheets = (undecided if part.sheet is None else {}) | {name: name for name in part.sheets}
        sheet = labelled("Sheet", menu(sheets, part.sheet, edit("read_as", part.part, "sheet") | {"id": "set-sheet"}))
    if part.part > 1:
        joins = menu(({} if part.join else undecided) | JOINS, part.join, edit("assign", "joins", part.part))
        join = labelled(f"How {part.name} joins the study", joins)
    layouts = ({} if part.layout else undecided) | LAYOUTS
    layout = menu(layouts, part.layout, edit("read_as", part.part, "layout") | {"id": "set-layout"})
    return controls(sheet, join, labelled("Layout (in doubt)" if part.layout_doubtful else "Layout", layout))


def _sheets(page: Page, reading: Reading) -> Content:
    sheets = dict.fromkeys(name for part in reading.parts or [reading] for name in part.sheets)
    chosen: Sequence[object] = page.settings.reading.sheets or [reading.sheet]
    ticks = (checkbox(name, name in chosen, edit("tick_sheet", name)) for name in sheets)
    group = tag("fieldset", tag("legend", "Sheets to read as one study"), tag("div", ticks, class_="ticks"))
    return group if len(sheets) > 1 else None


def _sample(reading: Reading) -> Content:
    if not (said := reading.proposed):
        return None
    if not isinstance(said, Mentions):
        return tag("div", tag("b", f"A matrix of {said.cases.counted}"), class_="verdict", id="sample")
    sizes = f"{said.cases.counted}, {said.items.counted}"
    sizes += f" and {counted(len(said.attributes), 'attribute')}" if said.attributes else ""
    lines = tag("ul", (tag("li", line) for line in sample_cases(said)))
    return tag("div", tag("b", f"Read this way: {sizes}"), lines, class_="verdict", id="sample")
