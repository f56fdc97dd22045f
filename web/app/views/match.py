"""Who was like this new patient? One list, its nearest cases, and what became of them."""

from dataclasses import replace
from xml.etree.ElementTree import Element

import web.app.matching  # noqa: F401 (its edits)
from mfpy.core.attributes import Attribute
from mfpy.core.markup import Content, tag
from mfpy.core.text import natural_key
from mfpy.export.sheet import Sheet
from mfpy.study.questions.list_text import list_text
from mfpy.study.questions.new_list import NewList
from mfpy.study.sections.match import CAUTION, Match
from web.app import widgets
from web.app.page import Page, View
from web.app.views.answers import needs_cases, offer
from web.app.widgets import Rows, button, checkbox, controls, edit, field, fold, grid, labelled, menu, note, panel

UNSETTLED = "This appears once the point at the top is settled."
MOST_CHOICES = 1_000
"""Longer menus are slow to send and to draw."""
SUGGESTIONS, MOST_SUGGESTIONS = 3, 40
"""As buttons, and in the menu of a study that has too many items to list."""


def outline(page: Page) -> Content:
    analysis, title = page.analysis, "Who was like this new patient?"
    if (lacking := needs_cases(page, title, "clinic")) is not None:
        return lacking
    if not analysis.has_items:
        return widgets.needs(
            title, "Matching needs lists of items, and this data has none.", "clinic", "Clinic (simulated)"
        )
    lead = f"Give one list, and find the cases most like it. The study's own numbers do not change. {CAUTION}"
    if not Match(analysis).applies:
        return widgets.section(title, lead, panel("match-finding"), _asking(page))
    outcomes = {None: "None"} | {name: name for name in analysis.attributes}
    return [
        widgets.section(title, lead, panel("match-finding"), _asking(page)),
        widgets.section("The nearest cases", "", _choices(page), panel("match-nearest")),
        widgets.section(
            "What became of them",
            "",
            controls(page.setting_menu("Outcome", "outcome", outcomes)),
            panel("match-outcome"),
        )
        if analysis.attributes
        else None,
    ]


def _asking(page: Page) -> Content:
    analysis, matching, new = page.analysis, page.settings.matching, NewList(page.analysis)
    example = analysis.table.items[0] + (
        f": {new.table.scores.max() - new.said.shifted:g}" if new.table.is_scored else ""
    )
    rows = min(12, max(4, len(matching.new_list) + 1))
    text = tag("textarea", list_text(matching.new_list), rows=rows, cols=60, **edit("write_list") | {"id": "new-list"})
    text.attrib |= {"spellcheck": "false", "autocomplete": "off"}
    case = analysis.codes.cases.get(matching.case_to_match or "", matching.case_to_match)
    picker = field(case, edit("pick_case") | {"id": "match-case"}, list="match-cases")
    names = (tag("option", value=label) for label in analysis.proximity.labels[:MOST_CHOICES])
    return [
        labelled("The new list", text, f"Type or paste one problem in each line, such as “{example}”."),
        controls(
            button("Match", widgets.look(), id="match-now", class_="primary"),  # Leaving the field sends the list.
            widgets.file_button("Open a list", edit("open_list") | {"id": "open-list"}),
            labelled("Or pick a case", picker),
            tag("datalist", names, id="match-cases"),
        ),
        _codes(page, new),
    ]


def _codes(page: Page, new: NewList) -> Element | None:
    """What each statement counts as, unless all are the study's items already."""
    codes, items = page.analysis.codes.items, new.table.items
    statements = [text for text in new.statements if new.counts_as(text) != (text,) or text not in items]
    choices = sorted(items, key=lambda item: natural_key(codes.get(item, item))) if len(items) <= MOST_CHOICES else []

    def row(at: int, text: str) -> list[Content]:
        found, does = new.counts_as(text), edit("count_as", text) | {"id": f"counts-as-{at}"}
        suggested = new.suggest(text, SUGGESTIONS if choices else MOST_SUGGESTIONS)
        chosen = found[0] if found and len(found) == 1 else None
        now = "Choose" if found is None or chosen else " + ".join(codes.get(n, n) for n in found) or "Left out"
        names = {name: codes.get(name, name) for name in (*suggested, *choices, *(found or ()))}
        chooser = menu({None: now} | names | {text: "A new item"}, chosen, does, aria_label=f"What “{text}” counts as")
        quick = (button(names[item], edit("count_as", text, item)) for item in suggested[:SUGGESTIONS])
        return [text, [chooser, tag("div", quick, class_="tools") if found is None else None]]

    rows: Rows = (row(at, text) for at, text in enumerate(statements))
    return (
        tag("div", grid("The list's codes", ["Statement", "Counts as"], rows), id="new-codes") if statements else None
    )


def _choices(page: Page) -> Content:
    matching, beside = page.settings.matching, Match(page.analysis).beside
    count = field(matching.match_count, edit("match_count") | {"id": "match-count"}, inputmode="numeric")
    rows: Rows = [
        [checkbox(name, name in beside, edit("show_beside", name)), _filter(page, name, column)]
        for name, column in page.analysis.attributes.items()
    ]
    title = (
        f"Attributes and filters ({len(matching.filtered)} in use)" if matching.filtered else "Attributes and filters"
    )
    more = fold("match-filters", title, grid("Attributes", ["Show", "Only cases with"], rows)) if rows else None
    return [controls(labelled("How many", count)), more]


def _filter(page: Page, name: str, column: Attribute) -> Content:
    if column.kind == "number":
        limits = (("match_least", "From"), ("match_most", "To"))
        return [
            field(
                dict(getattr(page.settings, kind)).get(name),
                edit("limit_match", kind, name),
                inputmode="decimal",
                placeholder=word,
                aria_label=f"{name}: {word.lower()}",
            )
            for kind, word in limits
        ]
    real, chosen = page.analysis.table.attributes[name], dict(page.settings.matching.match_where).get(name)
    shown = dict(zip(column, real, strict=True))
    values = {shown[level]: level for level in column.levels[:MOST_CHOICES]}
    gone = {chosen: "A value that no case has"} if chosen and chosen not in real else {}
    does = edit("assign", "match_where", name)
    return menu({None: "Any value"} | values | gone, chosen, does, aria_label=f"{name}: filter")


def finding(page: Page) -> Content:
    match = Match(page.analysis)
    return tag("p", match.finding(), class_="verdict", role="status") if match.applies else None


def nearest(page: Page) -> Content:
    match = Match(page.analysis)
    if not match.is_answered("matches"):
        return note(UNSETTLED)
    private = [name for name in match.beside if name not in page.settings.sharing.export_attributes]
    return [
        page.figure("match"),
        page.sheet("match"),
        note("Downloads hold only the attributes that you allow in Report, and never the list's own words.")
        if private or page.settings.matching.new_list
        else None,
    ]


def outcome(page: Page) -> Content:
    match, name = Match(page.analysis), page.settings.matching.outcome
    if not name or name not in page.analysis.attributes:
        return note("Choose an outcome to see what the nearest cases suggest, and whether that beats the plain mean.")
    if not match.is_answered("matches"):
        return note(UNSETTLED)
    outlook = page.analysis.outlook
    kind = "verdict" if outlook.accuracy.verdict == "better" else "verdict doubtful"
    saves = name in page.settings.sharing.export_attributes
    return [
        tag("p", f"{match.expectation()} {match.accuracy()}", class_=kind),
        page.sheet("outcome", _shares(match), saves=False) if outlook.levels else None,
        note(CAUTION),
        offer(page, [name]),
        widgets.downloads({"outcome.csv": "CSV"}) if saves else None,
    ]


def _shares(match: Match) -> Sheet:
    sheet = match.outcome()
    rows = [[row[0], row[1], row[4]] for row in sheet.rows]
    return replace(sheet, header=["Outcome", "Share of the nearest", "Share of all"], rows=rows, note="")


VIEW = View("Match", outline, {"match-finding": finding, "match-nearest": nearest, "match-outcome": outcome})
