"""Two pictures of the whole matrix: the map, and the heat map with its histogram."""

from mfpy import scaling
from mfpy.core.markup import Content
from mfpy.study.sections.maps import Maps
from web.app.page import Page, View
from web.app.widgets import controls, note, panel, section


def map_outline(page: Page) -> Content:
    methods = page.setting_menu("Method", "map_method", scaling.METHODS, page.analysis.map_method)
    return [
        section("Map", page.caption("map"), page.colour_controls(methods), panel("map")),
        section("Shepard plot", page.caption("shepard"), panel("shepard")),
    ]


def scaling_map(page: Page) -> Content:
    drawn = page.figure("map", ("coordinates.csv", "Coordinates (CSV)"), viewer=True)
    return [note(Maps(page.analysis).fit()), drawn]


def heat_outline(page: Page) -> Content:
    order = page.setting_menu("Order", "heat_order", {"clusters": "As in the dendrogram", "tree": "As in the tree"})
    return [
        section("Heat map", page.caption("heat-map"), controls(order), panel("heat-map")),
        section("Histogram", page.caption("histogram"), panel("histogram")),
    ]


MAP = View("Map", map_outline, {"map": scaling_map, "shepard": lambda page: page.figure("shepard")})
HEAT_MAP = View(
    "Heat map",
    heat_outline,
    {"heat-map": lambda page: page.figure("heat-map", viewer=True), "histogram": lambda page: page.figure("histogram")},
)
