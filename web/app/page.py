"""What a view has to work with, and the parts of views that depend on it."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar
from xml.etree.ElementTree import Element

from mfpy.core.markup import Content, tag
from mfpy.core.text import natural_key
from mfpy.draw import Figure
from mfpy.export.sheet import Cell, Sheet
from mfpy.study.analysis import Analysis
from mfpy.study.sections import Contents
from mfpy.study.settings import Settings
from web.app import widgets
from web.app.widgets import button, checkbox, downloads, edit, labelled, look, menu, note, sets_look

Row = TypeVar("Row")
PAGE_ROWS = 12


def portable(figure: Figure) -> dict[str, object]:
    """A figure as the page's script takes it."""
    return {"svg": figure.svg, "width": figure.width, "height": figure.height, "anchors": figure.anchors}


@dataclass(frozen=True)
class Page:
    """`look` is what is on show, such as the view and the selected cases. Figures travel beside the HTML."""

    analysis: Analysis
    look: Mapping[str, Any]
    figures: dict[str, object] = field(default_factory=dict)

    @property
    def settings(self) -> Settings:
        return self.analysis.settings

    @property
    def contents(self) -> Contents:
        return Contents(self.analysis)

    def caption(self, figure: str) -> str:
        """How to read a figure."""
        return self.contents.pictures()[figure].caption

    @property
    def selected(self) -> list[int]:
        """The positions of none, one or two cases."""
        return [case for case in dict.fromkeys(self.look.get("pair", ())) if case < len(self.analysis.proximity)]

    @property
    def pair(self) -> tuple[int, int] | None:
        return (cases[0], cases[1]) if len(cases := self.selected) == 2 else None

    def figure(
        self,
        name: str,
        *more_files: tuple[str, str],
        viewer: bool = False,
        saves: bool = True,
        drawn: Figure | None = None,
    ) -> Element:
        """A figure with its downloads. A `viewer` can be zoomed, searched and clicked. One that is `drawn` already
        need not be a section's."""
        self.figures[name] = portable(drawn := drawn or self.contents.figure(name))
        files = downloads({f"{name}.svg": "SVG", f"{name}.png": "PNG"} | dict(more_files)) if saves else None
        if not viewer:
            return tag("figure", tag("div", id=name, data_figure=name, class_="picture"), files)
        zooms = (("−", "-", "Zoom out"), ("+", "+", "Zoom in"), ("Whole", "0", "Show the whole figure"))
        finder: widgets.Attributes = {"id": f"find-{name}", "data_find": json.dumps({"viewer": True})}
        find = "Find a case" if self.analysis.noun == "case" else "Find an item"
        tools = tag(
            "div",
            widgets.field(None, finder, placeholder=find, aria_label=find, enterkeyhint="search"),
            (button(sign, {"data_zoom": key}, aria_label=meaning, title=meaning) for sign, key, meaning in zooms),
            class_="tools",
        )
        hint = f"{drawn.title}. Arrow keys move it; plus and minus zoom."
        frame = tag("div", id=name, data_figure=name, class_="viewer", tabindex=0, role="group", aria_label=hint)
        return tag("figure", tools, frame, files)

    def paged(
        self,
        name: str,
        rows: Sequence[Row],
        show: Callable[[Sequence[Row]], Content],
        text: Callable[[Row], str] = str,
        searchable: bool = True,
    ) -> Content:
        """A long list, a page at a time, with a field that narrows it."""
        if len(rows) <= PAGE_ROWS + 4:
            return show(rows)
        wanted = self.look.get(f"{name}_filter", "")
        rows = [row for row in rows if wanted.casefold() in text(row).casefold()] if wanted else rows
        # A place in the list holds only for the search under which it was reached.
        start = self.look.get(f"{name}_start", 0) if self.look.get(f"{name}_searched", "") == wanted else 0
        start, stop = (start := start if start < len(rows) else 0), min(len(rows), start + PAGE_ROWS)

        def turn_to(row: int) -> widgets.Attributes:
            return look(**{f"{name}_start": row, f"{name}_searched": wanted})

        pager = tag(
            "div",
            widgets.field(wanted, sets_look(f"{name}_filter"), placeholder="Search", aria_label="Search this list")
            if searchable
            else None,
            button("Previous", turn_to(max(0, start - PAGE_ROWS))),
            button("Next", turn_to(stop if stop < len(rows) else start)),
            tag("span", f"{start + 1:,}–{stop:,} of {len(rows):,}" if rows else "Nothing matches"),
            class_="tools",
        )
        return [pager, show(rows[start:stop])]

    def sheet(self, name: str, sheet: Sheet | None = None, saves: bool = True) -> Content:
        """A section's table, or a part of it, with its download. A click on a heading sorts by that column."""
        sheet = sheet or self.contents.tables()[name]()
        rows, (at, falling) = list(sheet.rows), self.look.get(f"{name}_sort", (len(sheet.header), False))
        if at < len(sheet.header):
            known = sorted(
                (row for row in rows if row[at] is not None), key=lambda row: _rank(row[at]), reverse=falling
            )
            rows = known + [row for row in rows if row[at] is None]

        def heading(column: int, title: str) -> Content:
            # Figures are first sorted from the largest, and names from A.
            order = [column, not falling if column == at else not isinstance(rows[0][column], str)]
            mark = (" ↓" if falling else " ↑") if column == at else ""
            return button(title + mark, look(**{f"{name}_sort": order, f"{name}_start": 0}), class_="sort")

        header = [heading(*entry) for entry in enumerate(sheet.header)] if len(rows) > 4 else sheet.header
        table = self.paged(name, rows, lambda shown: widgets.grid(sheet.title, header, shown), _texts)
        return [table, note(sheet.note) if sheet.note else None, downloads({f"{name}.csv": "CSV"}) if saves else None]

    def export_tick(self, attribute: str, label: str) -> Element:
        ticked = attribute in self.settings.sharing.export_attributes
        return checkbox(label, ticked, edit("tick", "export_attributes", attribute))

    def setting_menu(self, label: str, name: str, choices: Mapping[Any, str], chosen: object = None) -> Element:
        """A menu for one setting. `chosen` is what the data decides while the setting is `None`."""
        return labelled(label, menu(choices, getattr(self.settings, name) or chosen, edit("choose", name)))


def _rank(cell: Cell) -> tuple[bool, float, str, str]:
    return natural_key(cell) if isinstance(cell, str) else (False, cell or 0, "", "")


def _texts(row: Sequence[object]) -> str:
    return " ".join(cell for cell in row if isinstance(cell, str))


@dataclass(frozen=True)
class View:
    """`outline` is quick, and holds the controls and the places of the `panels`, which may take long."""

    title: str
    outline: Callable[[Page], Content]
    panels: Mapping[str, Callable[[Page], Content]]
    needs_matrix: bool = True
