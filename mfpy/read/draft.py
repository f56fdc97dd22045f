"""The reading in progress. Each step adds to it, so a question can show all that was understood before it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from mfpy.core.arrays import Flags, Indices
from mfpy.core.errors import Choice, Notice, Question, listing, quoted
from mfpy.core.mentions import Doubt, Mentions, Square
from mfpy.core.text import folded
from mfpy.read.field import Field
from mfpy.read.options import Layout, ReadOptions, Role
from mfpy.read.reading import Column, Reading, role_changes

_SAMPLE = 5


def row_numbers(rows: list[int]) -> str:
    """`row 5`, `rows 5, 6`."""
    return f"row{'s' if len(rows) > 1 else ''} {listing([str(row) for row in rows])}"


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
    notices: list[Notice] = field(default_factory=list)
    doubts: list[tuple[Flags, Sequence[Field], Question]] = field(default_factory=list)
    """Questions about the cells that have some codes in some columns."""

    def note(self, text: str, **names: Iterable[str]) -> None:
        self.notices.append(Notice(text, **{kind: tuple(found) for kind, found in names.items()}))

    def doubts_about(self, cells: Callable[[Flags, Sequence[Field]], tuple[Indices, Indices]]) -> tuple[Doubt, ...]:
        """`cells` gives the cases and items of the cells that have some codes in some columns."""
        return tuple(Doubt(*cells(codes, columns), question) for codes, columns, question in self.doubts)

    def having(self, role: Role | None) -> list[Field]:
        """The columns with this role; `None` gives those that are still open."""
        return [column for column in self.fields if column.role == role]

    def has_scored_words(self, column: Field) -> bool:
        """Whether the user has given a score to one of its words."""
        return any(folded(word) in column.vocabulary for word, _ in self.options.words)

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

    def skipping(self, marked: Flags) -> list[Choice]:
        """The answer that leaves these rows out, unless none would remain."""
        rows = self.rows[marked].tolist()
        return [] if marked.all() else [Choice(f"Leave out {row_numbers(rows)}", self.options.plus("skip_rows", rows))]

    def is_it_data(self, places: list[int], names: Iterable[str], what: str, sign: str) -> Question:
        """The question about rows that may be a note or a total."""
        rows = self.rows[places].tolist()
        ask, it = (f"Are they {what}s?", "them") if len(rows) > 1 else (f"Is it a {what}?", "it")
        return Question(
            f"{row_numbers(rows).capitalize()} ({quoted(names)}): {sign}. {ask}",
            [
                Choice(f"Yes, leave {it} out", self.options.plus("skip_rows", rows)),
                Choice(f"No, keep {it} as data", self.options.plus("keep_rows", rows)),
            ],
        )

    def reading(self, data: Mentions | Square | None = None) -> Reading:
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
        source = self.sheets, self.sheet, self.encoding, self.layout
        return Reading(data, self.options, *source, columns, self.cases, self.items, tuple(self.notices))
