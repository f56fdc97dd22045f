"""What guessing hands to building: where the table is, its layout, and each column's role."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from mfpy.core.arrays import Indices
from mfpy.core.attributes import Part
from mfpy.core.errors import Choice, Notice, listing, quoted
from mfpy.core.proximity import Kind
from mfpy.read.cells import Cells
from mfpy.read.formats import Grid
from mfpy.read.formats.cells import Codes
from mfpy.read.options import Layout, ReadOptions, Role

CHOSEN = "your choice"
"""The reason for a role that the user gave."""


class Verdict(NamedTuple):
    role: Role
    reason: str


@dataclass(frozen=True)
class Query:
    """A point of the plan that rests on weak evidence. The plan follows its first answer."""

    text: str
    answers: Sequence[Choice]
    columns: Sequence[Cells] = ()


@dataclass(frozen=True)
class Shape:
    """A ready matrix within a grid."""

    codes: Codes
    """Square, in the order of `labels`."""
    labels: list[str] | None
    mirrored: bool
    """Whether the same labels run along both sides."""
    kind: Kind | None = None
    """What the corner cell says."""
    skipped: int = 0


@dataclass(frozen=True, eq=False)
class Plan:
    grid: Grid
    options: ReadOptions
    """The user's, with whatever else the evidence settles, such as the mark between a cell's items."""
    header: int
    """The number of the row that names the columns, or 0."""
    layout: Layout
    rows: Indices
    """The number in the file of each row of data."""
    roles: Mapping[Cells, Verdict] = field(default_factory=dict)
    """Every column, from the left. A square matrix has none."""
    parts: Mapping[Cells, Part] = field(default_factory=dict)
    shape: Shape | None = None
    queries: Sequence[Query] = ()
    notices: Sequence[Notice] = ()

    def having(self, role: Role) -> list[Cells]:
        return [column for column, verdict in self.roles.items() if verdict.role == role]

    def place(self, row: int, column: Cells | None = None) -> str:
        """`Row 5 (Zoë), column "Sleep"`."""
        return place(self.rows, row, self.having("label"), column)


def place(rows: Indices, row: int, labels: Iterable[Cells], column: Cells | None = None) -> str:
    label = " / ".join(filter(None, (key.text(row) for key in labels)))
    where = f"Row {rows[row]}" + (f" ({label[:80]})" if label else "")
    return f"{where}, {column_names([column])}" if column else where


def row_numbers(rows: Iterable[int]) -> str:
    """`row 5`, `rows 5, 6`."""
    numbers = [str(row) for row in rows]
    return f"row{'s' if len(numbers) > 1 else ''} {listing(numbers)}"


def column_names(columns: Sequence[Cells], most: int = 8) -> str:
    """`column "Age"`, `columns "Age", "Sex"`."""
    return f"column{'s' if len(columns) > 1 else ''} {quoted((column.name for column in columns), most)}"
