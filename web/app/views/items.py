"""What was raised, how often and how early, and whether more lists would bring more."""

from mfpy.core.markup import Content
from mfpy.study.questions.lists import can_count_by
from mfpy.study.sections.items import Items
from web.app.page import Page, View
from web.app.views.answers import offer, verdict
from web.app.widgets import button, controls, edit, needs, note, panel, section


def outline(page: Page) -> Content:
    analysis, items = page.analysis, Items(page.analysis)
    if analysis.has_items and analysis.noun == "item":
        lead = "How many items each case raised. The items' own figures need the cases to be compared."
        turn = controls(button("Compare the cases", edit("patch", {"compare": "cases"})))
        return section("Items raised", lead, turn, panel("item-counts"))
    if not items.applies:
        return needs("Items", "This view needs lists of items, and this data has none.", "clinic", "Clinic (simulated)")
    groups = {name: name for name, column in analysis.attributes.items() if can_count_by(column)}
    by = controls(page.setting_menu("Count by", "items_by", {None: "All cases together"} | groups)) if groups else None
    early = "An item is salient if many lists have it, and have it early. A list's order is taken from the file."
    return [
        section("How often each item was raised", "", panel("item-finding"), by, panel("item-shares")),
        section("Salience", early, panel("item-salience")) if items.has_order else None,
        section("Were new items still appearing?", "", panel("item-saturation")) if items.has_curve else None,
        section("Cases and items", page.caption("item-heat-map"), panel("item-heat-map", late=True)),
        None if items.has_order else note("Salience needs the order of each list, which this data does not give."),
    ]


def shares(page: Page) -> Content:
    if not (items := Items(page.analysis)).has_groups:
        return [page.figure("items"), page.sheet("items", items.narrow(items.overall()))]
    name = str(page.settings.matching.items_by)
    saves = name in page.settings.sharing.export_attributes
    return [
        page.figure("items-by-group", saves=saves),
        offer(page, [name]),
        page.sheet("items-by-group", items.narrow(items.by_group()), saves=saves),
    ]


def salience(page: Page) -> Content:
    return [verdict(Items(page.analysis).salience_finding()), page.sheet("salience")]


def saturation(page: Page) -> Content:
    finding = Items(page.analysis).saturation_finding()
    return [verdict(finding), page.figure("saturation", ("saturation.csv", "CSV"))]


VIEW = View(
    "Items",
    outline,
    {
        "item-counts": lambda page: page.sheet("items"),
        "item-finding": lambda page: verdict(Items(page.analysis).finding()),
        "item-shares": shares,
        "item-salience": salience,
        "item-saturation": saturation,
        "item-heat-map": lambda page: page.figure("item-heat-map"),
    },
)
