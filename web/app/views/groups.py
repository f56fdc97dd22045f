"""Do these people's lists differ?"""

from mfpy.core.markup import Content
from mfpy.study.analysis import Analysis
from mfpy.study.sections.groups import Groups
from web.app.editing import Changes, edits
from web.app.page import Page, View
from web.app.views.answers import needs_cases, offer, remarks, verdict
from web.app.views.cast import part_menus
from web.app.widgets import button, controls, edit, fold, labelled, look, menu, needs, note, panel, section

TITLE = "Do the groups' lists differ?"
NEEDS = (
    "This needs an attribute that sorts the cases, such as their treatment or age, and is no part of the measure. If "
    "your file has one, make that column an attribute in Data."
)
TOGETHER = (
    "Lists from one family or one person are not independent, and counting them as such gives false findings. Say "
    "which attribute ties them together, and the tests keep them whole."
)


@edits
def compare_by(analysis: Analysis, attribute: str) -> Changes:
    return {"group_by": attribute, "groups_left_out": ()}


def outline(page: Page) -> Content:
    analysis = page.analysis
    if (lack := needs_cases(page, TITLE, "clinic")) is not None:
        return lack
    if analysis.cast.is_one_unit:
        what = f"These are the lists of one {analysis.cast.noun}. They can be described, but there is nothing to test."
        return section(TITLE, what, controls(button("Describe them", look(view="families"))))
    if not (name := analysis.group_by):
        return needs(TITLE, NEEDS, "clinic", "Open the clinic example")
    choices = {other: other for other in analysis.attributes if other in (name, *analysis.possible_groups)}
    values, kinds = analysis.attributes[name], {"number": "A number", "category": "Separate groups"}
    back = button("Take every group in again", edit("patch", {"groups_left_out": []}), class_="quiet")
    settings = controls(
        labelled("Compare by", menu(choices, name, edit("compare_by") | {"id": "set-group_by"})),
        labelled("Take it as", menu(kinds, values.kind, edit("assign", "attribute_types", name)))
        if values.holds_numbers and len(values.levels) > 2
        else None,
        back if page.settings.asking.groups_left_out else None,
    )
    menus = controls(part_menus(page, "group", "person"))
    together = fold("together", "Which cases belong together?", note(TOGETHER), menus)
    return [section(TITLE, "", settings, panel("groups"), together), panel("group_items", late=True)]


def groups(page: Page) -> Content:
    topic, name, saves = Groups(page.analysis), str(page.analysis.group_by), bool(page.analysis.shared.group_by)
    return [
        verdict(topic.finding()),
        page.figure("groups", saves=saves),
        None if saves else offer(page, [name], group_by=name),
        remarks(topic.remarks()),
        fold("group-tables", "The numbers", *(page.sheet(name, saves=saves) for name in ("group-tests", "groups"))),
    ]


def group_items(page: Page) -> Content:
    topic, saves = Groups(page.analysis), bool(page.analysis.shared.group_by)
    if not page.analysis.has_items or not topic.is_answered("group_test"):
        return None  # The reason is given once, above.
    shown = [
        page.figure("group-items", saves=saves),
        fold("group-item-table", "Every item that was tested", page.sheet("group-items", saves=saves)),
    ]
    items = page.analysis.telling_items.items
    return section("Which items tell them apart?", "", verdict(topic.item_finding()), shown if items else None)


VIEW = View("Groups", outline, {"groups": groups, "group_items": group_items})
