"""Families and change: agreement, its course, each person's own change, one family alone, and the pairs."""

from contextlib import suppress

from mfpy.core.errors import InputError
from mfpy.core.markup import Content
from mfpy.core.text import natural_key
from mfpy.study.analysis import Analysis
from mfpy.study.sections.families import Families
from web.app.editing import Changes, edits
from web.app.page import Page, View
from web.app.views.answers import allow_tick, remarks, verdict
from web.app.widgets import (
    checkbox,
    controls,
    downloads,
    edit,
    field,
    fold,
    labelled,
    menu,
    needs,
    note,
    panel,
    section,
    sets_look,
    typed,
)

TITLES = {
    "family_agreement": "Do members agree more than strangers?",
    "family_change": "Does their agreement change?",
    "personal_change": "Each person against their own first list",
    "portrait": "One family or person alone",
}
NEEDS = (
    "This needs lists from the members of families, couples or other groups, or from the same people on several "
    "occasions. In Data, say which attribute is the group, the person or the occasion."
)
NAMING = "group", "person", "occasion"


@edits
def order_occasions(analysis: Analysis, text: str) -> Changes:
    return {"occasion_order": [name.strip() for name in text.split(";") if name.strip()]}


def _saves(page: Page, *parts: str) -> bool:
    """Whether a download would hold all that is on show."""
    return page.analysis.shared.may_show(*parts)


def outline(page: Page) -> Content:
    topic = Families(page.analysis)
    if not topic.applies or not (asked := topic.asked):
        lack = needs(Families.title, NEEDS, "families", "Open the families example")
        return [lack, _pairs(page) if topic.applies else None]
    parts = [
        section(TITLES[result], "", _picker(page) if result == "portrait" else None, panel(result), _after(page, at))
        for at, result in enumerate(asked)
    ]
    return [parts, _pairs(page)]


def _after(page: Page, place: int) -> Content:
    """The choices that hold for the whole view come after its first finding."""
    if place or not (cast := page.analysis.cast).is_declared:
        return None
    roles = {None: cast.names.get("person", "None")} | {
        n: n for n in (*cast.possible_roles, *cast.attributes("role")) if n != cast.names.get("person")
    }
    arms = {"": "None"} | {name: name for name in (*cast.possible_arms, *cast.attributes("arm"))}
    return controls(
        page.setting_menu("Roles", "role", roles) if len(roles) > 1 else None,
        page.setting_menu("Compare change by", "arm", arms, cast.names.get("arm", ""))
        if len(arms) > 1 and "occasion" in cast.columns
        else None,
        _order(page),
        None if cast.is_alone else allow_tick(page, cast.attributes("role", "occasion", "arm")),
    )


def _order(page: Page) -> Content:
    analysis, order = page.analysis, page.settings.asking.occasion_order
    with suppress(InputError):
        if order or not analysis.design.order_is_certain:
            order = order or analysis.real_design.occasions
            entry = field(typed(order), edit("order_occasions"), size=40)
            return labelled("Order of the occasions", entry, "From first to last, with semicolons between them.")
    return None


def _picker(page: Page) -> Content:
    analysis, cast = page.analysis, page.analysis.cast
    names = {name: analysis.family_name(name) or "Everyone together" for name in cast.choices}
    names = dict(sorted(names.items(), key=lambda entry: natural_key(entry[1]) if entry[0] else natural_key("")))
    asking = {} if cast.is_alone and cast.is_declared else {"family": analysis.family}
    tick = allow_tick(page, cast.attributes(*NAMING), **asking)
    return controls(
        labelled("Show", menu(names, analysis.family, edit("choose", "family"))) if len(names) > 1 else None, tick
    )


def _pairs(page: Page) -> Content:
    analysis, topic, every = page.analysis, Families(page.analysis), page.settings.asking.all_pairs
    if not analysis.uses_mf:
        return None
    cast, is_listed = analysis.cast, every or Families(analysis.shared).lists_pairs
    is_inside = topic.lists_pairs and analysis.pair_units is not None
    lead = "One row for each pair, with both cases, their exported attributes and the three MF values."
    return section(
        "Pairs, for a mixed model elsewhere",
        lead,
        controls(
            allow_tick(page, cast.attributes(cast.whose)) if is_inside and not is_listed else None,
            checkbox("List every pair of cases", every, edit("choose", "all_pairs"))
            if every or is_inside or not is_listed
            else None,
        ),
        note("Only the pairs inside a family or a person are listed.") if is_inside and is_listed else None,
        downloads({"pairs.csv": "Pairs (CSV)"}) if is_listed else None,
    )


def family_agreement(page: Page) -> Content:
    topic, saves = Families(page.analysis), _saves(page, "role") or not page.analysis.family_agreement.by_roles
    return [
        verdict(topic.finding("family_agreement")),
        page.figure("families", saves=saves),
        remarks([page.caption("families"), *topic.remarks("family_agreement")]),
        fold("family-numbers", "The numbers", page.sheet("families", saves=saves)),
    ]


def family_change(page: Page) -> Content:
    topic = Families(page.analysis)
    finding, saves = topic.finding("family_change"), _saves(page, "occasion", "arm")
    charts = {"change": "Each arm" if "arm" in page.analysis.cast.columns else "All pairs"}
    charts |= {
        n: f"Each pair of roles in {arm}" if arm else "Each pair of roles" for n, arm in topic.role_charts.items()
    }
    chart = chosen if (chosen := str(page.look.get("lines"))) in charts else "change"
    saves_all = saves and (len(charts) == 1 or _saves(page, "role"))
    return [
        verdict(finding),
        page.figure(chart, saves=saves if chart == "change" else saves_all),
        controls(labelled("A line for", menu(charts, chart, sets_look("lines")))) if len(charts) > 1 else None,
        remarks(topic.remarks("family_change")),
        fold("change-numbers", "The numbers", *(page.sheet(n, saves=saves_all) for n in ("change-tests", "change"))),
    ]


def personal_change(page: Page) -> Content:
    topic, cast = Families(page.analysis), page.analysis.cast
    finding, saves_each = topic.finding("personal_change"), _saves(page, *NAMING)
    saves = saves_each if cast.is_alone else _saves(page, "occasion", "arm")
    each = page.sheet("persons", saves=saves_each)
    return [
        None if cast.people == 1 else verdict(finding),
        page.figure("first-list", saves=saves),
        remarks(topic.remarks("personal_change")),
        None if cast.is_alone else fold("first-list-numbers", "The numbers", page.sheet("first-list", saves=saves)),
        fold("each-person", "What came, went or eased", each, opened=cast.is_alone),
    ]


def portrait(page: Page) -> Content:
    topic, found = Families(page.analysis), page.analysis.portrait
    saves = _saves(page, *NAMING) and "portrait" in Families(page.analysis.shared).asked
    courses = [] if page.analysis.cast.is_alone else topic.courses
    return [
        verdict(topic.finding("portrait")),
        page.figure("family-trees", saves=saves) if found.trees else None,
        page.figure("family-problems", saves=saves) if found.problems else None,
        remarks(topic.remarks("portrait")),
        fold("family-table", "The problems as a table", page.sheet("family-problems", saves=saves)),
        fold("family-change", "What came, went or eased", page.sheet("own", topic.persons(courses), saves=False))
        if courses
        else None,
    ]


_PANELS = family_agreement, family_change, personal_change, portrait
VIEW = View("Families and change", outline, {compute.__name__: compute for compute in _PANELS})
