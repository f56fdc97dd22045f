"""The outer parts of the page: results with their tabs, a problem, and the bar for selected cases."""

from collections.abc import Mapping
from xml.etree.ElementTree import Element

import numpy as np

from mfpy.core.errors import InputError, Question
from mfpy.core.markup import Content, tag
from mfpy.export.sheet import shown
from mfpy.read import Reading
from web.app.page import Page, View
from web.app.plan import plan
from web.app.sidebar import sidebar
from web.app.views import FIRST_VIEW, STAGES, VIEWS
from web.app.widgets import answers, button, controls, edit, file_button, fold, look, note

MOST_REMARKS = 4
MOST_LISTED = 10


def view_name(page: Page) -> str:
    return view if (view := str(page.look.get("view"))) in VIEWS else FIRST_VIEW


def results(page: Page, name: str) -> Content:
    current = view_name(page)

    def stage(title: str, views: Mapping[str, View]) -> Element:
        tabs = (
            button(view.title, look(view=key), id=f"tab-{key}", aria_current="page" if key == current else None)
            for key, view in views.items()
        )
        return tag("div", tag("span", title, aria_hidden="true"), tabs, role="group", aria_label=title)

    beside = sidebar(page, name) if VIEWS[current].needs_matrix else tag("h2", name, id="source", tabindex=-1)
    content = tag("div", VIEWS[current].outline(page), id=f"view-{current}", class_="views")
    return [tag("nav", map(stage, STAGES, STAGES.values()), aria_label="Views"), beside, content]


def _plan(page: Page, reading: Reading) -> Element:
    """The plan screen under ids of its own, since the Data view may show another at the same time."""
    content = tag("div", plan(page, reading), id="plan")
    for element in content.iter():
        element.attrib |= {name: f"held-{element.get(name)}" for name in ("id", "for") if name in element.attrib}
    return content


def problem(page: Page, name: str, error: InputError) -> Content:
    """A question with its answers, or a fault with a way on."""
    reading, asking = page.analysis.reading, isinstance(error, Question)
    text = error.text if isinstance(error, Question) else str(error)
    if reading and reading.doubts and not reading.data:
        text = "\n".join(reading.doubts)  # The grid shows the rest of the plan.
    screen = _plan(page, reading) if reading else None
    # Once the file is understood, a question is about something else.
    if reading and reading.data and None not in reading.words.values():
        screen = fold("preview", "How the file was read", screen)
    return [
        tag("h2", f"A question about {name}" if asking else f"{name} cannot be used", id="problem-title"),
        tag("p", text, role="alert", id="problem-text"),
        answers(error) if isinstance(error, Question) else None,
        screen,
        controls(
            button("Go back", {"id": "dismiss"}, class_="quiet"),
            button("Start again with this file", edit("start_again"), class_="quiet"),
            file_button("Load settings", edit("load_settings") | {"id": "answer-by-settings"}) if asking else None,
        ),
    ]


def remarks(said: list[str], refusal: InputError | None) -> Content:
    """Why a change was not made, and what else changed with those that were."""
    if len(said) > MOST_REMARKS:
        said = [*said[: MOST_REMARKS - 1], f"{len(said) - MOST_REMARKS + 1:,} more settings no longer apply."]
    return [
        tag("p", tag("b", "That change was not made. "), str(refusal), id="refusal") if refusal else None,
        (tag("p", remark) for remark in said),
        button("Undo", {"data_travel": -1}) if said else None,
        button("Close", {"id": "close-said"}) if said or refusal else None,
    ]


def panel_problem(error: InputError) -> Content:
    """In place of one result, while the rest of the view stands."""
    return [note(error.text), answers(error)] if isinstance(error, Question) else tag("p", str(error), class_="fault")


def own_list(page: Page, case: int) -> Content:
    """A case's name and list, with its highest scores first."""
    analysis = page.analysis
    name = tag("b", analysis.proximity.labels[case])
    if not analysis.has_items:
        return name
    table = analysis.compared
    scores = table.scores[case]
    raised = sorted(np.flatnonzero(table.raised[case]).tolist(), key=lambda item: -scores[item])
    rows = (tag("tr", tag("td", table.items[at]), tag("td", f"{scores[at]:g}")) for at in raised[:MOST_LISTED])
    more = len(raised) - MOST_LISTED
    return [name, tag("table", rows), tag("p", f"and {more:,} more", class_="hint") if more > 0 else None]


def selection(page: Page, with_path: bool) -> Content:
    """The one or two cases that are picked, and what lies between them."""
    if not VIEWS[view_name(page)].needs_matrix or view_name(page) == "pair" or not page.selected:
        return None
    analysis, names = page.analysis, page.analysis.proximity.labels.select(page.selected)
    clear = button("Clear", look(pair=[]), aria_label="Clear the selection")
    if not (pair := page.pair):
        return [tag("span", tag("b", names[0]), f". Now pick a second {analysis.noun}."), clear]
    proximity = analysis.proximity
    facts: dict[str, float] = {proximity.kind: proximity.values[pair]}
    facts["dissimilarity"] = proximity.as_dissimilarity(proximity.values[pair[0]])[pair[1]]
    if with_path:
        facts["path in the tree"] = analysis.tree.path_lengths([pair[0]], [pair[1]])[0]
    text = ", ".join(f"{fact} {shown(float(value))}" for fact, value in facts.items())
    explain = button("Explain this pair", look(view="pair"), class_="primary")
    return [tag("span", tag("b", names[0]), " and ", tag("b", names[1]), f": {text}"), explain, clear]
