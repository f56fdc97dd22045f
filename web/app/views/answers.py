"""What the views of groups and of families share."""

import re
from collections.abc import Iterable, Sequence
from xml.etree.ElementTree import Element

from mfpy.core.markup import Content, tag
from mfpy.study.analysis import Analysis
from mfpy.study.sections.answers import joined
from web.app.editing import Changes, edits
from web.app.page import Page
from web.app.widgets import button, controls, edit, needs, note, section

PUT = "Put this in the report and downloads"


@edits
def allow(analysis: Analysis, attributes: list[str], changes: Changes) -> Changes:
    """Export some more attributes, and make the `changes` that ask for a result."""
    return {
        "export_attributes": [*dict.fromkeys([*analysis.settings.sharing.export_attributes, *attributes])]
    } | changes


def offer(page: Page, attributes: Sequence[str], label: str = PUT, **changes: object) -> Element | None:
    """In place of a result's downloads: the one button that puts it into them and into the report, as it is on show.
    That takes these `attributes` to be exported and these settings. `None` if they already are."""
    lacking = [name for name in attributes if name not in page.settings.sharing.export_attributes]
    if not lacking and all(getattr(page.settings, name) == value for name, value in changes.items()):
        return None
    warning = tag("span", f"Files will then show {joined(lacking)}.") if lacking else None
    does = edit("allow", lacking, changes) | {"id": None}  # Several results may lack the same.
    return tag("div", button(label, does), warning, class_="downloads offer")


def needs_cases(page: Page, title: str, example: str) -> Element | None:
    """In place of a view, where the matrix's rows are not cases with their lists."""
    if not page.analysis.has_table:
        what = "A ready matrix says nothing of who its cases are. This view needs the lists that it came from."
        return needs(title, what, example, f"Open the {example} example")
    if page.analysis.has_cases:
        return None
    turn = controls(button("Compare the cases", edit("patch", {"compare": "cases"})))
    return section(title, "This view is about cases, and it is the items that are being compared.", turn)


def verdict(finding: str) -> Element:
    """No line ends inside `p = 0.001`."""
    parts = enumerate(re.split(r"(\S+ [=<] \S+)", finding))
    return tag("p", (tag("span", part, class_="number") if at % 2 else part for at, part in parts), class_="verdict")


def remarks(sentences: Iterable[str]) -> Content:
    return note(text) if (text := " ".join(sentences)) else None
