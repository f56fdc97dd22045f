"""What the views of groups and of families share."""

from collections.abc import Iterable, Sequence
from xml.etree.ElementTree import Element

from mfpy.core.errors import listing
from mfpy.core.markup import Content, tag
from mfpy.study.analysis import Analysis
from web.app.editing import Changes, edits
from web.app.page import Page
from web.app.widgets import checkbox, edit, note


@edits
def allow(analysis: Analysis, attributes: list[str], changes: Changes, ticked: bool) -> Changes:
    """Export some attributes and make the `changes` that ask for a result, or take that back."""
    others = [name for name in analysis.settings.sharing.export_attributes if name not in attributes]
    undone = {} if attributes else dict.fromkeys(changes)
    return {"export_attributes": others + attributes * ticked} | (changes if ticked else undone)


def allow_tick(page: Page, attributes: Sequence[str], **changes: object) -> Element | None:
    """One tick for all that a result needs in order to be in the downloads."""
    if not attributes and not changes:
        return None
    is_asked = all(getattr(page.settings, name) is not None for name in changes)
    ticked = is_asked and set(attributes) <= set(page.settings.sharing.export_attributes)
    label = f"Allow {listing(attributes)} in downloads"
    if changes:
        label = f"Put this in downloads, with {listing(attributes)}" if attributes else "Put this in downloads"
    return checkbox(label, ticked, edit("allow", attributes, changes))


def verdict(finding: str) -> Element:
    return tag("p", finding, class_="verdict")


def remarks(sentences: Iterable[str]) -> Content:
    return note(text) if (text := " ".join(sentences)) else None
