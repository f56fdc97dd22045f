"""Controls for what colours a figure's cases."""

from xml.etree.ElementTree import Element

from mfpy.core.markup import Content, tag
from web.app.page import Page
from web.app.widgets import controls, edit, labelled, options


def colour_controls(page: Page, *others: Content) -> Element:
    """The menu that colours the tree and the map, after a view's other controls."""
    settings, attributes = page.settings, page.analysis.attributes
    choices = [(False, None, "Nothing"), (True, None, "Cluster"), *((False, name, name) for name in attributes)]
    patches = [({"colour_clusters": clusters, "colour_by": by}, title) for clusters, by, title in choices]
    chosen = {"colour_clusters": settings.colour_clusters, "colour_by": settings.colour_by}
    colours = labelled("Colour by", tag("select", options(patches, chosen), **edit("patch") | {"id": "set-colour"}))
    name = settings.colour_by
    consent = page.export_tick(name, f"Show {name} in downloads too") if name in attributes else None
    return controls(*others, colours, consent)


def strip_controls(page: Page) -> Content:
    """The heat map is coloured like the tree."""
    return list(colour_controls(page))
