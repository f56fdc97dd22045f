"""Families and change: agreement, its course, each person's own change, one family alone, and the pairs."""

from dataclasses import replace
from xml.etree.ElementTree import Element

from mfpy.core.errors import InputError, Question
from mfpy.core.markup import Content
from mfpy.study.questions.cast import count_of
from mfpy.study.sections.answers import joined
from mfpy.study.sections.families import Families
from web.app.page import Page, View
from web.app.views.answers import needs_cases, offer, remarks, verdict
from web.app.views.cast import order_field, who_is_who
from web.app.widgets import (
    answers,
    button,
    checkbox,
    controls,
    downloads,
    edit,
    fold,
    labelled,
    menu,
    needs,
    note,
    panel,
    section,
    sets_look,
)

NEEDS = (
    "This needs lists from the members of families, couples or other groups, or from the same people on several "
    "occasions, and columns that say which list is whose."
)
EXAMPLE = "families", "Open the families example"
NAMING = "group", "person", "occasion"


def outline(page: Page) -> Content:
    if (lack := needs_cases(page, Families.title, "families")) is not None:
        return lack
    topic, cast = Families(page.analysis), page.analysis.cast
    lack = needs(Families.title, NEEDS, *EXAMPLE)
    if not topic.applies:
        return lack
    if not (asked := topic.asked):
        return [lack, _other_design(page), _pairs(page)]
    try:
        page.analysis.ordered_design  # noqa: B018
    except InputError as error:
        return [_problem(page, error), _pairs(page)]
    order = order_field(page) if page.settings.asking.occasion_order else None
    design = fold("who-is-who", f"Who is who: {_census(page)}", who_is_who(page), order)
    parts = [section(_title(page, one), "", _choice(page, one), panel(one)) for one in asked]
    if cast.is_declared:
        return [design, parts, _pairs(page)]
    guess = note("The file names no families or occasions, so its few cases are taken as one family.")
    more = needs("Several families, or several occasions", NEEDS, *EXAMPLE)
    return [guess, who_is_who(page), parts, more, _pairs(page)]


def _other_design(page: Page) -> Content:
    choices = who_is_who(page)
    return section("Does your file have that?", "Then say who is who.", choices) if len(choices) else None


def _problem(page: Page, error: InputError) -> Content:
    """What stands in the way of every result is said once."""
    if isinstance(error, Question):
        return section(Families.title, error.text, answers(error), order_field(page), who_is_who(page))
    return section(Families.title, str(error), who_is_who(page))


def _census(page: Page) -> str:
    design, cast = page.analysis.design, page.analysis.cast
    counts = [count_of(len(design.family.levels), cast.noun)] if design.family.levels else []
    is_known = "person" in cast.columns or cast.people == 1 or "occasion" not in cast.columns
    counts += [count_of(int(design.people.max()) + 1, "person" if is_known else "list")]
    return joined(counts + [count_of(len(design.occasions), "occasion")] * ("occasion" in cast.columns))


def _title(page: Page, result: str) -> str:
    cast = page.analysis.cast
    return {
        "family_agreement": "Do members agree more than strangers?",
        "family_change": "Does their agreement change?",
        "personal_change": f"{'The lists against the' if cast.people == 1 else 'Each person against their'} first list",
        "portrait": f"This {cast.noun}" if cast.is_alone else f"One {cast.noun} alone",
    }[result]


def _choice(page: Page, result: str) -> Content:
    """The menu that stands above a result."""
    analysis, cast = page.analysis, page.analysis.cast
    if result == "portrait":
        names = {name: name or "Everyone together" for name in map(analysis.family_name, analysis.families)}
        shown = analysis.family_name(_picked(page).analysis.family)
        return controls(labelled("Show", menu(names, shown, sets_look("family")))) if len(names) > 1 else None
    arms = {"": "Nothing"} | {name: name for name in (*cast.possible_arms, *cast.attributes("arm"))}
    if result == ("family_change" if "group" in cast.columns else "personal_change") and len(arms) > 1:
        return controls(page.setting_menu("Compare by", "arm", arms, cast.names.get("arm", "")))
    return None


def _picked(page: Page) -> Page:
    """The page with the family that is on show. Looking at one does not put it into the report."""
    analysis, wanted = page.analysis, page.look.get("family")
    real = next((name for name in analysis.families if analysis.family_name(name) == wanted), analysis.family)
    return replace(page, analysis=analysis.under(page.settings.changed(family=real)))


def _offer(page: Page, *parts: str) -> Element | None:
    return offer(page, page.analysis.cast.attributes(*parts))


def _pairs(page: Page) -> Content:
    analysis, cast, every = page.analysis, page.analysis.cast, page.settings.asking.all_pairs
    title = "Pairs, for a mixed model elsewhere"
    if not analysis.uses_mf:
        return section(title, "This table holds the three MF values of each pair. Choose MF as the measure to get it.")
    is_inside = Families(analysis).lists_pairs and not cast.is_alone
    is_listed = every or Families(analysis.shared).lists_pairs
    lead = (
        f"A table with one row for each pair of lists{f' from the same {cast.noun}' if is_inside else ''}: both cases, "
        "those of their attributes that you allow, and the three MF values."
    )
    label = "Allow their attributes" if is_listed else "Put this in the downloads"
    return section(
        title,
        lead,
        controls(checkbox("List every pair of cases", every, edit("choose", "all_pairs")))
        if every or is_inside or not is_listed
        else None,
        downloads({"pairs.csv": "Pairs (CSV)"}) if is_listed else None,
        offer(page, cast.attributes(*NAMING, "role", "arm"), label) if is_inside or is_listed else None,
    )


def family_agreement(page: Page) -> Content:
    topic = Families(page.analysis)
    lack = _offer(page, "role") if page.analysis.family_agreement.by_roles else None
    return [
        verdict(topic.finding("family_agreement")),
        page.figure("families", saves=lack is None),
        lack,
        remarks(topic.remarks("family_agreement")),
        fold("family-numbers", "The numbers", page.sheet("families", saves=lack is None)),
    ]


def family_change(page: Page) -> Content:
    topic = Families(page.analysis)
    finding, by_roles = topic.finding("family_change"), topic.role_charts
    lack = _offer(page, "occasion", "arm", *["role"] * bool(by_roles))
    charts = {"change": "Each arm" if "arm" in page.analysis.cast.columns else "All pairs"}
    charts |= {name: f"Each pair of roles in {arm}" if arm else "Each pair of roles" for name, arm in by_roles.items()}
    chart = chosen if (chosen := str(page.look.get("lines"))) in charts else "change"
    return [
        verdict(finding),
        controls(labelled("A line for", menu(charts, chart, sets_look("lines")))) if by_roles else None,
        page.figure(chart, saves=lack is None),
        lack,
        remarks(topic.remarks("family_change")),
        fold("change-numbers", "The numbers", *(page.sheet(n, saves=lack is None) for n in ("change-tests", "change"))),
    ]


def personal_change(page: Page) -> Content:
    topic, is_alone = Families(page.analysis), page.analysis.cast.is_alone
    finding, lacks_names = topic.finding("personal_change"), _offer(page, *NAMING, "arm")
    lack = lacks_names if is_alone else _offer(page, "occasion", "arm")
    each = page.sheet("persons", topic.persons(narrow=True), lacks_names is None), None if is_alone else lacks_names
    return [
        verdict(finding) if topic.has_own_finding("personal_change") else None,
        page.figure("first-list", saves=lack is None),
        lack,
        remarks(topic.remarks("personal_change")),
        None if is_alone else fold("first-numbers", "The numbers", page.sheet("first-list", saves=lack is None)),
        fold("each-person", "What came, went or eased", *each, opened=is_alone),
    ]


def portrait(page: Page) -> Content:
    picked, shared, cast = _picked(page), page.analysis.shared, page.analysis.cast
    topic, found, name = Families(picked.analysis), picked.analysis.portrait, picked.analysis.family
    is_asked = name == shared.family and (page.settings.asking.family is not None or topic.is_self_evident)
    lack = offer(page, cast.attributes(*NAMING), **({} if is_asked else {"family": name}))
    saves, courses = lack is None, [] if cast.is_alone else topic.courses
    undo = button("Take this out of the report", edit("choose", "family", None), class_="quiet")
    return [
        verdict(topic.finding("portrait")),
        picked.figure("family-trees", saves=saves) if found.trees else None,
        picked.figure("family-problems", saves=saves) if found.problems else None,
        controls(undo) if saves and page.settings.asking.family is not None else lack,
        remarks([page.caption("family-trees")] * bool(found.trees) + [*topic.remarks("portrait")]),
        fold("family-table", "The problems as a table", picked.sheet("family-problems", saves=saves)),
        fold("family-change", "What came, went or eased", picked.sheet("own", topic.persons(courses, True), False))
        if courses
        else None,
    ]


_PANELS = family_agreement, family_change, personal_change, portrait
VIEW = View("Families and change", outline, {compute.__name__: compute for compute in _PANELS})
