"""The map, and how faithful it is."""

from mfpy import scaling
from mfpy.core.markup import Content
from mfpy.study.sections.maps import Maps
from web.app.colours import colour_controls
from web.app.page import Page, View
from web.app.widgets import note, panel, section


def outline(page: Page) -> Content:
    methods = page.setting_menu("Method", "map_method", scaling.METHODS, page.analysis.map_method)
    return [
        section("Map", page.caption("map"), panel("map"), colour_controls(page, methods, strips=False)),
        section("Shepard plot", page.caption("shepard"), panel("shepard")),
    ]


def scaling_map(page: Page) -> Content:
    drawn = page.figure("map", ("coordinates.csv", "Coordinates (CSV)"), viewer=True)
    return [note(Maps(page.analysis).fit()), drawn]


VIEW = View("Map", outline, {"map": scaling_map, "shepard": lambda page: page.figure("shepard")})
