"""Do these people's lists differ?"""

from mfpy.core.markup import Content
from mfpy.study.analysis import Analysis
from mfpy.study.sections.groups import Groups
from web.app.editing import Changes, edits
from web.app.page import Page, View
from web.app.views.answers import allow_tick, remarks, verdict
from web.app.widgets import button, controls, edit, fold, labelled, menu, needs, panel, section

TITLE = "Do the groups' lists differ?"


@edits
def compare_by(analysis: Analysis, attribute: str) -> Changes:
    return {"group_by": attribute, "groups_left_out": ()}


def outline(page: Page) -> Content:
    analysis = page.analysis
    if not (name := analysis.group_by):
        what = "This needs cases with an attribute, such as their treatment or age. In Data, give a column that role."
        return needs(TITLE, what, "clinic", "Open the clinic example")
    if analysis.cast.is_declared and analysis.cast.is_alone:
        what = "These are the lists of one family or one person, so there is nothing to test. See Families and change."
        return needs(TITLE, what, "clinic", "Open the clinic example")
    choices = {other: other for other in analysis.attributes if other in (name, *analysis.possible_groups)}
    back = button("Take every group in again", edit("patch", {"groups_left_out": []}), class_="quiet")
    settings = controls(
        labelled("Compare by", menu(choices, name, edit("compare_by") | {"id": "set-group_by"})),
        allow_tick(page, [name], group_by=name),
        back if page.settings.asking.groups_left_out else None,
    )
    return [section(TITLE, "", settings, panel("groups")), panel("group_items", late=True)]


def groups(page: Page) -> Content:
    topic, saves = Groups(page.analysis), bool(page.analysis.shared.group_by)
    return [
        verdict(topic.finding()),
        page.figure("groups", saves=saves),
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
