"""The data: how it was read, which cases are in, and their attributes."""

from collections.abc import Sequence
from functools import partial
from xml.etree.ElementTree import Element

from mfpy.core.errors import listing
from mfpy.core.labels import Finder
from mfpy.core.markup import Content, tag
from mfpy.core.mentions import Mentions
from mfpy.core.table import Table
from mfpy.core.text import natural_key
from mfpy.measures import MEASURES, TYPES
from mfpy.study import per_item
from web.app.page import Page, View
from web.app.plan import plan
from web.app.widgets import (
    Rows,
    checkbox,
    controls,
    downloads,
    edit,
    field,
    file_button,
    fold,
    grid,
    menu,
    panel,
    section,
)


def outline(page: Page) -> Content:
    analysis = page.analysis
    lead = "Check that this is what you meant, and change anything that is not."
    more = file_button("Add another file to this study", {"id": "add-file"})
    saves = downloads({"table.csv": "The table as analysed (CSV)"}, more) if analysis.has_table else None
    parts = [
        section("How the file was read", lead, panel("preview"), saves),
        section("Leave out cases", "Tick those that should not take part.", panel("exclusions")),
    ]
    if isinstance(analysis.prepared, Table) and analysis.prepared.attributes:
        lead = (
            "These describe the cases. Say which tell whose list it is, their family or group, and when it was given."
        )
        parts.append(section("Attributes", lead, panel("attributes")))
    if analysis.has_table and page.settings.compare == "cases" and _per_item_settings(page):
        parts.append(section("Settings of single items", "An empty field takes the default.", panel("per-item")))
    return parts


def exclusions(page: Page) -> Content:
    settings, said = page.settings.preparation, page.analysis.said
    left_out = set(map(Finder(said.cases, "case").name, settings.exclude))

    def by_value(name: str, values: Sequence[str]) -> Element:
        ticked = [(name, value) in settings.exclude_where for value in values]
        does = (edit("tick", "exclude_where", [name, value]) for value in values)
        return tag("div", map(checkbox, (value or "(blank)" for value in values), ticked, does), class_="ticks")

    def by_hand(cases: Sequence[str]) -> Element:
        ticks = (checkbox(case, case in left_out, edit("tick", "exclude", case)) for case in cases)
        return tag("div", ticks, class_="ticks")

    groupings = said.groupings if isinstance(said, Mentions) else {}
    groups = {name: sorted(set(values), key=natural_key) for name, values in groupings.items()}
    empty = checkbox("Those that raised nothing", settings.exclude_empty, edit("choose", "exclude_empty"))
    return [
        controls(empty) if page.analysis.has_table else None,
        (
            fold(f"where-{at}", f"By {name}", page.paged(f"where{at}", values, partial(by_value, name)))
            for at, (name, values) in enumerate(groups.items())
            if len(values) < len(said.cases)
        ),
        fold("by-hand", f"By hand ({len(left_out):,} ticked)", page.paged("cases", said.cases, by_hand)),
    ]


def attributes(page: Page) -> Content:
    table = page.analysis.prepared
    assert isinstance(table, Table)
    parts = {"none": "None", "person": "Person", "group": "Family or group", "occasion": "Occasion"}

    def row(name: str) -> list[Content]:
        column = table.attributes[name]
        kinds = {"category": "Category"} | ({"number": "Number"} if column.holds_numbers else {})
        return [
            name,
            menu(kinds, column.kind, edit("assign", "attribute_types", name), aria_label=f"Kind of {name}"),
            menu(parts, column.part or "none", edit("assign", "design", name), aria_label=f"Part of {name}"),
            tag("span", listing([level[:30] for level in column.levels], 4), class_="hint"),
        ]

    header = ["Attribute", "Kind", "Part in the design", "Values"]
    return page.paged("attributes", list(table.attributes), lambda names: grid("Attributes", header, map(row, names)))


def _per_item_settings(page: Page) -> dict[str, str]:
    """Those that the measure takes, with their headings."""
    titles = {
        "item_tops": "Top of the scale",
        "types": "Type",
        "levels": "Ordinal levels (how many, or low; middle; high)",
        "weights": "Weight",
    }
    options = MEASURES[page.settings.measure].options
    return {name: title for name, title in titles.items() if name.replace("item_tops", "scale_max") in options}


def single_items(page: Page) -> Content:
    analysis, titles = page.analysis, _per_item_settings(page)
    items = analysis.prepared.items if isinstance(analysis.prepared, Table) else ()
    values = {name: per_item.by_name(analysis, name) for name in titles}
    attributes = list(analysis.table.attributes) if "types" in titles else []

    def control(name: str, item: str) -> Element:
        does, label = edit("set_item", name, item), f"{titles[name].partition(' (')[0]} of {item}"
        if name != "types":
            return field(
                values[name].get(item), does, aria_label=label, inputmode=None if name == "levels" else "decimal"
            )
        kinds = {None: "Not used" if item in attributes else "Default (interval)"} | {k: k.capitalize() for k in TYPES}
        return menu(kinds, values[name].get(item), does, aria_label=label)

    def table(shown: Sequence[str]) -> Element:
        rows: Rows = ([item, *(control(name, item) for name in titles)] for item in shown)
        return grid("Settings of single items", ["Item", *titles.values()], rows)

    return fold("each-item", "Show them", page.paged("each", [*attributes, *items], table))


VIEW = View(
    "Data",
    outline,
    {
        "preview": lambda page: plan(page, reading) if (reading := page.analysis.reading) else None,
        "exclusions": exclusions,
        "per-item": single_items,
        "attributes": attributes,
    },
)
