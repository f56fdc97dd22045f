"""Beside every view: the file, the two questions, and the settings that change the matrix."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from mfpy.core.errors import counted, listing
from mfpy.core.markup import Content, tag
from mfpy.core.table import Table
from mfpy.core.text import natural_key
from mfpy.measures import CONVERSIONS, MEASURES, PARTS
from mfpy.study.analysis import Analysis
from mfpy.study.sections.data import Data
from web.app.page import Page
from web.app.widgets import button, checkbox, controls, edit, field, file_button, fold, labelled, note, options, switch


def questions(analysis: Analysis) -> list[Element]:
    """What no file can tell, and what must be answered before a download."""
    table, settings, asked = analysis.prepared, analysis.settings, []
    if not isinstance(table, Table) or not table.items:
        return []
    if analysis.uses_mf and not analysis.mf.scale_max_given and (table.scores != table.raised).any():
        top = float(table.scores.max())
        asked.append(
            tag(
                "div",
                tag("p", f"The largest score is {top:g}. Is that the top of the scale? If not, type the top below."),
                controls(button(f"Yes, the top is {top:g}", edit("patch", {"scale_max": top}), id="confirm-top")),
            )
        )
    if not settings.empty_confirmed and (empty := table.empty_cases):
        names = listing(sorted((analysis.codes.cases.get(case, case) for case in empty), key=natural_key), 3)
        keep = button("Nothing to report: keep", edit("patch", {"empty_confirmed": True}), id="keep-empty")
        drop = button("No answer: leave out", edit("patch", {"exclude_empty": True}), id="drop-empty")
        text = f"{counted(len(empty), 'case')} raised no item ({names}). Did they report nothing, or not answer?"
        asked.append(tag("div", tag("p", text), controls(keep, drop)))
    return asked


def _mf_settings(page: Page) -> Iterator[Element]:
    mf, settings = page.analysis.mf, page.settings
    largest = float(mf.table.scores.max())
    yield labelled(
        "N",
        field(mf.n, edit("number", "n"), inputmode="numeric"),
        f"The most items that one could raise. The default is {mf.least_n}, the longest list."
        if page.analysis.noun == "case"
        else f"The most cases that could raise an item. The default is {mf.least_n}, as for the commonest item.",
    )
    source = "Given" if settings.scale_max else "Inferred"
    others = (
        f" {counted(len(settings.item_tops), 'item')} with a top apart: see Data."
        if isinstance(mf.scale_max, tuple)
        else ""
    )
    yield labelled(
        "Top of the scale",
        field(settings.scale_max or largest, edit("number", "scale_max"), inputmode="decimal"),
        f"{source}. The default is {largest:g}, the largest score.{others}",
    )
    yield switch("Similarity", "part", {part: part.capitalize() for part in PARTS}, settings.part)


def level_switch(page: Page) -> Element:
    levels = {level: level.capitalize() for level in ("wordings", "categories", "themes")}
    return switch("Run the study on", "level", levels, page.settings.codebook.level)


def measure_menu(name: str, chosen: str) -> Element:
    """The measures, by family."""
    families: dict[str, list[tuple[str, str]]] = {}
    for measure in MEASURES.values():
        families.setdefault(measure.family, []).append((measure.name, measure.title))
    groups = (tag("optgroup", options(members, chosen), label=family) for family, members in families.items())
    return tag("select", groups, **edit("choose", name))


def _measure_settings(page: Page) -> Iterator[Element]:
    settings = page.settings
    measure = MEASURES[settings.measure]
    yield labelled(
        "Measure", measure_menu("measure", measure.name), measure.description if settings.compare == "cases" else ""
    )
    if "p" in measure.options:
        yield labelled("p", field(settings.p or 2, edit("number", "p"), inputmode="decimal"), "1 or more.")
    menus: dict[str, tuple[str, dict[str | None, str]]] = {
        "standardise": (
            f"Standardise {page.analysis.table.items.noun}s",
            {None: "No", "z": "By z-scores", "range": "By range"},
        ),
        "convert": (
            "Turn into a similarity",
            {None: "No"} | CONVERSIONS,
        ),
    }
    if settings.blanks:
        rows, columns = page.analysis.table.cases.noun, page.analysis.table.items.noun
        blanks = {"zero": "Count as 0", "cases": f"Leave out those {rows}s", "items": f"Leave out those {columns}s"}
        menus["blanks"] = ("Blank cells", {None: "Not decided"} | blanks)
    for name, (label, choices) in menus.items():
        if name in measure.options:
            yield page.setting_menu(label, name, choices)
    if "weights" in measure.options and settings.compare == "cases":
        yield note(f"Set {'types and ' if 'types' in measure.options else ''}weights of items in the Data view.")
    if settings.file_order:
        yield checkbox("Break ties in the order of the rows, as saved", True, edit("choose", "file_order"))
    yield page.setting_menu("Compare", "compare", {"cases": "Cases", "items": "Items"})


def sidebar(page: Page, name: str) -> Element:
    analysis = page.analysis
    asked = questions(analysis)
    # The field for the top of the scale already says where that came from.
    said = [notice.text for notice in analysis.mf.notices[:1]] if analysis.uses_mf else []
    notices = [str(notice) for notice in analysis.notices if notice.text not in said]
    parts: list[Content] = [
        tag("h2", name, id="source", tabindex=-1),
        tag("p", Data(analysis).size(), id="size"),
        tag("div", tag("h3", "Before you download"), asked, id="questions", tabindex=-1) if asked else None,
        level_switch(page) if analysis.has_items and analysis.codebook.coded else None,
        _mf_settings(page) if analysis.uses_mf else None,
    ]
    if analysis.has_table:
        parts.append(fold("measure", "Other measures", _measure_settings(page), opened=not analysis.uses_mf))
    if notices:
        items = tag("ul", (tag("li", notice) for notice in notices))
        parts.append(fold("notices", f"Notes on the data ({len(notices)})", items, opened=True))
    parts.append(controls(file_button("Load settings", edit("load_settings"))))
    return tag("aside", parts, aria_label="Settings")
