"""Controls and tables. A control's `data-edit` names an edit, to which the page adds the control's value."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any
from xml.etree.ElementTree import Element
from zlib import crc32

from mfpy.core.errors import Question
from mfpy.core.markup import Content, Value, tag
from mfpy.core.numbers import plain
from mfpy.export.sheet import Cell, Sheet, shown_under

Attributes = dict[str, Value]
Rows = Iterable[Sequence[Content | Cell]]


def edit(*words: object) -> Attributes:
    """For a control that changes the settings. Its id lets it keep the focus when the page is updated."""
    text = json.dumps(words)
    sets_one = words[0] in ("choose", "number") and len(words) == 2
    return {"data_edit": text, "id": f"set-{words[1]}" if sets_one else f"edit-{crc32(text.encode()):x}"}


def look(**changes: object) -> Attributes:
    """For a button that changes what is on show."""
    return {"data_look": json.dumps(changes)}


def sets_look(name: str) -> Attributes:
    """For a field whose value changes what is on show."""
    return {"data_set_look": name, "id": f"look-{name}"}


def button(label: Content, does: Attributes, **attributes: Value) -> Element:
    return tag("button", label, type="button", **does | attributes)


def field(value: object, does: Attributes, **attributes: Value) -> Element:
    """A text field. Browsers must neither send its content off to be spell-checked nor remember it."""
    return tag("input", type="text", value=typed(value), spellcheck="false", autocomplete="off", **does | attributes)


def typed(value: object, between: str = "; ") -> str:
    """A value as a user would type it."""
    if isinstance(value, tuple):
        return between.join(map(typed, value))
    return "" if value is None else str(plain(value) if isinstance(value, float) else value)


def options(choices: Iterable[tuple[object, str]], chosen: object) -> list[Element]:
    return [tag("option", title, value=json.dumps(value), selected=value == chosen) for value, title in choices]


def menu(choices: Mapping[Any, str], chosen: object, does: Attributes, **attributes: Value) -> Element:
    return tag("select", options(choices.items(), chosen), **does | attributes)


def labelled(label: str, control: Element, hint: str = "") -> Element:
    """A control under its name, with a line of explanation."""
    name = control.attrib["id"]
    if hint:
        control.set("aria-describedby", f"{name}-hint")
    explanation = tag("p", hint, id=f"{name}-hint", class_="hint") if hint else None
    return tag("div", tag("label", label, for_=name), control, explanation, class_="field", id=f"{name}-field")


def checkbox(label: str, ticked: bool, does: Attributes) -> Element:
    return tag("label", tag("input", type="checkbox", checked=ticked, **does), tag("span", label), class_="tick")


def switch(legend: str, name: str, choices: Mapping[Any, str], chosen: object) -> Element:
    """A setting's few choices, side by side."""

    def radio(value: object) -> Element:
        does = edit("choose", name) | {"id": f"{name}-{value}".lower()}
        return tag("input", type="radio", name=name, value=json.dumps(value), checked=value == chosen, **does)

    radios = (tag("label", radio(value), tag("span", title)) for value, title in choices.items())
    return tag("fieldset", tag("legend", legend), tag("div", radios, class_="switch"), id=f"{name}s")


def file_button(label: str, does: Attributes) -> Element:
    return tag("label", label, tag("input", type="file", autocomplete="off", **does), class_="button")


def controls(*content: Content) -> Element:
    return tag("div", *content, class_="controls")


def note(*content: Content) -> Element:
    return tag("p", *content, class_="note")


def section(title: str, lead: str, *content: Content) -> Element:
    """A part of a view, opened by a sentence on how to read it."""
    return tag("section", tag("h2", title), tag("p", lead, class_="lead") if lead else None, *content)


def fold(name: str, title: str, *content: Content, opened: bool = False) -> Element:
    """Content that folds away."""
    return tag("details", tag("summary", title), *content, id=name, open=opened)


def needs(title: str, what: str, example: str, label: str) -> Element:
    """In place of a view that cannot apply: what data it needs, and an example that has it."""
    return section(title, what, controls(button(label, {"data_example": example})))


def panel(name: str, late: bool = False, draft: str | None = None) -> Element:
    """The place for a result that is computed once the view is on the page. A `late` one waits for the others.
    `draft` names a quicker panel, which stands in its place meanwhile."""
    return tag("div", id=f"panel-{name}", data_panel=name, data_late=late, data_draft=draft, aria_busy="true")


def downloads(files: Mapping[str, str], *more: Content) -> Element:
    """Buttons for files, given as name → label."""
    buttons = (button(label, {"data_download": name}, title=f"Download {name}") for name, label in files.items())
    return tag("div", tag("span", "Download"), buttons, *more, class_="downloads")


def answers(question: Question) -> Element:
    """A button for each of a question's choices."""
    return controls(button(choice.label, edit("patch", dict(choice.options))) for choice in question.choices)


def grid(title: str, header: Sequence[Content], rows: Rows, kind: str = "") -> Element:
    """A table. A cell is a figure, a text or a control."""
    listed = list(rows)
    numeric = [all(row[at] is None or isinstance(row[at], int | float) for row in listed) for at in range(len(header))]
    titles = ["".join(tag("th", heading).itertext()).rstrip(" ↓↑") for heading in header]

    def text_or_control(heading: str, cell: Content | Cell) -> Content:
        return shown_under(heading, cell) if cell is None or isinstance(cell, int | float) else cell

    def cells(name: str, row: Sequence[Content | Cell], **attributes: Value) -> Element:
        content = map(text_or_control, titles, row)
        parts = zip(content, numeric, strict=True)
        return tag("tr", (tag(name, cell, class_="number" if right else None, **attributes) for cell, right in parts))

    table = tag("table", tag("thead", cells("th", header, scope="col")), tag("tbody", (cells("td", r) for r in listed)))
    return tag("div", table, class_=f"table {kind}".strip(), tabindex=0, role="group", aria_label=title)


def sheet_table(sheet: Sheet) -> list[Element | None]:
    return [grid(sheet.title, sheet.header, sheet.rows), note(sheet.note) if sheet.note else None]
