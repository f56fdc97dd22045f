"""Two pictures of the whole matrix: the map, and the heat map with its histogram."""

from mfpy import scaling
from mfpy.core.markup import Content
from mfpy.study import wording
from mfpy.study.report import CAPTIONS
from web.app.page import Page, View
from web.app.widgets import controls, note, panel, section


def map_outline(page: Page) -> Content:
    methods = page.setting_menu("Method", "map_method", scaling.METHODS, page.analysis.map_method)
    return [
        section("Map", CAPTIONS["map"], page.colour_controls(methods), panel("map")),
        section("Shepard plot", CAPTIONS["shepard"], panel("shepard")),
    ]


def scaling_map(page: Page) -> Content:
    drawn = page.figure("map", ("coordinates.csv", "Coordinates (CSV)"), viewer=True, private=True)
    return [note(wording.map_fit(page.analysis)), drawn]


def heat_outline(page: Page) -> Content:
    order = page.setting_menu("Order", "heat_order", {"clusters": "As in the dendrogram", "tree": "As in the tree"})
    return [
        section("Heat map", CAPTIONS["heat-map"], controls(order), panel("heat-map")),
        section("Histogram", CAPTIONS["histogram"], panel("histogram")),
    ]


MAP = View("Map", map_outline, {"map": scaling_map, "shepard": lambda page: page.figure("shepard")})
HEAT_MAP = View(
    "Heat map",
    heat_outline,
    {"heat-map": lambda page: page.figure("heat-map", viewer=True), "histogram": lambda page: page.figure("histogram")},
)
