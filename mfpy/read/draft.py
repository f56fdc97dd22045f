"""The reading in progress. Each step adds to it, so a question can show all that was understood before it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from types import MappingProxyType
from typing import Any

import numpy as np

from mfpy.arrays import Flags, Indices
from mfpy.errors import Choice, Notice, listing
from mfpy.proximity import Proximity
from mfpy.read.field import Field
from mfpy.read.options import Layout, ReadOptions, Role
from mfpy.read.reading import Column, Reading, role_changes
from mfpy.table import Table

_SAMPLE = 5


def quoted(names: Iterable[str], most: int = 8) -> str:
    return listing([f'"{name if len(name) <= 80 else name[:79] + "…"}"' for name in names], most)


def column_names(fields: Sequence[Field], most: int = 8) -> str:
    """`column "Age"`, `columns "Age", "Sex"`."""
    return f"column{'s' if len(fields) > 1 else ''} {quoted((column.name for column in fields), most)}"


@dataclass(eq=False)
class Draft:
    options: ReadOptions
    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    encoding: str | None = None
    layout: Layout | None = None
    point_is_decimal: bool = False
    fields: list[Field] = field(default_factory=list)
    spellings: list[str] = field(default_factory=list)
    """Each column's name before repeats were told apart."""
    rows: Indices = field(default_factory=lambda: np.zeros(0, np.intp))
    """The number in the file of each row of data."""
    short: Indices = field(default_factory=lambda: np.zeros(0, np.intp))
    """The numbers of the rows that have fewer cells than the header."""
    cases: tuple[str, ...] = ()
    items: tuple[str, ...] = ()
    groups: dict[str, tuple[str, ...]] = field(default_factory=dict)
    notices: list[Notice] = field(default_factory=list)
    nameless_cases: dict[str, Any] = field(default_factory=dict)
    nameless_items: dict[str, Any] = field(default_factory=dict)

    def note(self, text: str, cases: Iterable[str] = (), items: Iterable[str] = (), quotes: Iterable[str] = ()) -> None:
        self.notices.append(Notice(text, tuple(cases), tuple(items), tuple(quotes)))

    def having(self, role: Role | None) -> list[Field]:
        """The columns with this role; `None` gives those that are still open."""
        return [column for column in self.fields if column.role == role]

    def keep(self, rows: Flags) -> None:
        """Go on with these rows only."""
        if not rows.all():
            self.rows = self.rows[rows]
            self.fields = [replace(column, codes=column.codes[rows]) for column in self.fields]

    def place(self, row: int, column: Field | None = None) -> str:
        """`Row 5 (Zoë), column "Sleep"`."""
        label = " / ".join(key.text(row) for key in self.having("label") or self.fields[:1] if key.textual or key.role)
        where = f"Row {self.rows[row]}" + (f" ({label[:80]})" if label and self.layout != "columns" else "")
        return f"{where}, {column_names([column])}" if column else where

    def giving(self, label: str, fields: Sequence[Field], role: Role, **more: object) -> Choice:
        """The answer that gives these columns a role."""
        names = [column.name for column in self.fields]
        return Choice(label, role_changes(self.options, names, [column.name for column in fields], role) | more)

    def reading(self, data: Table | Proximity | None = None) -> Reading:
        columns = tuple(
            Column(
                column.position,
                column.name,
                column.role or ("attribute" if column.textual else "item"),
                column.reason or "not settled yet",
                tuple(column.texts(slice(_SAMPLE))),
            )
            for column in self.fields
        )
        return Reading(
            data,
            self.options,
            self.sheets,
            self.sheet,
            self.encoding,
            self.layout,
            columns,
            self.cases,
            self.items,
            MappingProxyType(self.groups),
            tuple(self.notices),
            self.nameless_cases,
            self.nameless_items,
        )
