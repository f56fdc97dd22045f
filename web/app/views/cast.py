"""Who is who: the attributes that tie cases together, set where their effect is seen."""

from xml.etree.ElementTree import Element

from mfpy.core.attributes import Part
from mfpy.core.markup import Content
from mfpy.study.analysis import Analysis
from web.app.editing import Changes, edits
from web.app.page import Page
from web.app.widgets import checkbox, controls, edit, field, labelled, menu

PARTS: dict[Part, str] = {"group": "Family, couple or group", "person": "Person", "occasion": "Occasion"}


@edits
def give_part(analysis: Analysis, part: Part, name: str) -> Changes:
    """Give a part in the design to an attribute or, with an empty name, to none."""
    holder = analysis.real_attributes.playing(part)
    entries = [*analysis.settings.preparation.design, (holder, "none"), (name, part)]
    return {"design": {attribute: own for attribute, own in entries if attribute}}


@edits
def order_occasions(analysis: Analysis, text: str) -> Changes:
    return {"occasion_order": [name.strip() for name in text.split(";") if name.strip()]}


def part_menus(page: Page, *parts: Part) -> list[Content]:
    attributes = page.analysis.real_attributes
    names = {"": "None"} | {name: name for name in attributes}
    return [
        labelled(PARTS[part], menu(names, attributes.playing(part) or "", edit("give_part", part)))
        for part in parts
        if attributes
    ]


def who_is_who(page: Page) -> Element:
    """Every choice that the design rests on, as far as the study has it."""
    cast = page.analysis.cast
    person = cast.names.get("person")
    others = (name for name in (*cast.possible_roles, *cast.attributes("role")) if name != person)
    roles = {None: person or "None"} | {name: name for name in others}
    attributes, is_ticked = page.analysis.real_attributes, bool(page.settings.asking.one_person)
    is_open = "occasion" not in cast.names and (cast.is_alone or not attributes or attributes.playing("occasion"))
    return controls(
        part_menus(page, *PARTS),
        page.setting_menu("Roles", "role", roles) if len(roles) > 1 else None,
        checkbox("These are one person's lists over time", "occasion" in cast.columns, edit("choose", "one_person"))
        if (is_open or is_ticked) and "group" not in cast.columns
        else None,
    )


def order_field(page: Page) -> Content:
    order = tuple(page.settings.asking.occasion_order or page.analysis.occasions_as_read)
    entry = field(order, edit("order_occasions"), size=50)
    return controls(labelled("Order of the occasions", entry, "From first to last, with semicolons between them."))
