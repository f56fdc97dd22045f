"""Controls for what colours a figure's cases."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element

import numpy as np

from mfpy.core.markup import Content, tag
from mfpy.draw.names import shorten, shorten_all
from mfpy.study.sections.section import MOST_STRIPS
from web.app.editing import Changes
from web.app.page import Page
from web.app.widgets import button, controls, edit, labelled, options

MOST_ITEMS = 200


def colour_controls(page: Page, *others: Content, strips: bool = True) -> Element:
    """The menus that colour the cases and add strips, after a view's other controls."""
    settings, attributes = page.settings, page.analysis.attributes
    choices = [(False, None, "Nothing"), (True, None, "Cluster"), *((False, name, name) for name in attributes)]
    patches = [({"colour_clusters": clusters, "colour_by": by}, title) for clusters, by, title in choices]
    chosen = {"colour_clusters": settings.colour_clusters, "colour_by": settings.colour_by}
    colours = labelled("Colour by", tag("select", options(patches, chosen), **edit("patch") | {"id": "set-colour"}))
    shown = dict.fromkeys([settings.colour_by, *(settings.strip_attributes if strips else ())])
    consents = (page.export_tick(name, f"Show {name} in downloads too") for name in shown if name in attributes)
    return controls(*others, colours, _strips(page) if strips else None, consents)


def _strips(page: Page) -> Content:
    """A menu that adds a strip, and a button to remove each."""
    drawing, analysis = page.settings.drawing, page.analysis
    attributes = [name for name in drawing.strip_attributes if name in analysis.attributes]
    offered = _commonest(page)
    items = [item for item in drawing.strip_items if analysis.has_items and item in analysis.compared.items]
    present: list[tuple[Changes, str]] = [({"strip_clusters": False}, "Cluster")] * drawing.strip_clusters
    absent: list[tuple[Changes, str]] = [({"strip_clusters": True}, "Cluster")] * (not drawing.strip_clusters)
    for setting, chosen, names in (
        ("strip_attributes", attributes, analysis.attributes),
        ("strip_items", items, offered),
    ):
        present += [({setting: [other for other in chosen if other != name]}, name) for name in chosen]
        titles = zip(names, shorten_all(names), strict=True)
        absent += [({setting: [*chosen, name]}, title) for name, title in titles if name not in chosen]
    full = len(present) >= MOST_STRIPS
    choices = [({}, f"At most {MOST_STRIPS}")] if full else [({}, "Choose…"), *absent]
    return [
        labelled("Add a strip", tag("select", options(choices, {}), **edit("patch") | {"id": "add-strip"})),
        (
            button(f"{shorten(name, 160)} ×", edit("patch", changes), aria_label=f"Remove the strip of {name}")
            for changes, name in present
        ),
    ]


def _commonest(page: Page) -> Sequence[str]:
    if not page.analysis.has_items:
        return ()
    table = page.analysis.compared
    return table.items.select(np.argsort(-np.count_nonzero(table.scores, axis=0), kind="stable")[:MOST_ITEMS])
