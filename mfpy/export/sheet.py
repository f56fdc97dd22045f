"""A table of results, before it takes the form of a page, a CSV file, a worksheet or a Word table."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from mfpy.core.errors import LimitError
from mfpy.core.labels import Labels
from mfpy.core.proximity import Proximity

Cell = str | int | float | None
"""Text, a count, a figure, or nothing: a blank or an undefined figure."""

Chunks = Iterator[bytes]
"""A file in pieces, so that a large one is never in memory whole."""


@dataclass(frozen=True)
class Sheet:
    """`rows` may be a generator, so a sheet is written once."""

    title: str
    header: Sequence[str]
    rows: Iterable[Sequence[Cell]]
    note: str = ""

    def first(self, count: int) -> "Sheet":
        """The first rows alone, with a note if there are more."""
        rows = list(islice(self.rows, count + 1))
        more = f" Only the first {count} rows are shown." if len(rows) > count else ""
        return Sheet(self.title, self.header, rows[:count], (self.note + more).strip())

    def transposed(self) -> "Sheet":
        """Rows for columns. The first column must hold text, since it becomes the header."""
        header, *rows = zip(self.header, *self.rows, strict=True)
        return Sheet(self.title, [str(name) for name in header], rows, self.note)


def matrix_sheet(proximity: Proximity, title: str | None = None) -> Sheet:
    """The square, labelled on both sides. Its corner says which kind it is."""
    rows = ([label, *row.tolist()] for label, row in zip(proximity.labels, proximity.values, strict=True))
    return Sheet(title or proximity.name, [proximity.kind, *proximity.labels], rows)


def shown(cell: Cell) -> str:
    """A cell as people read it: figures to three decimals, or to three digits where those would vanish."""
    if cell is None:
        return "–"
    if isinstance(cell, str):
        return cell
    if isinstance(cell, int):
        return f"{cell:,}"
    return format(cell + 0.0, ".2e" if 1e-12 < abs(cell) < 0.001 else "z,.3f").replace("-", "−")


def p_text(p: float) -> str:
    """`p = 0.034`."""
    return "p < 0.001" if p < 0.001 else f"p = {p:.3f}"


def check_limit(labels: Labels, limit: int, what: str) -> None:
    """Refuse a format that would be too heavy."""
    if len(labels) > limit:
        raise LimitError(f"{what} holds at most {limit:,} {labels.noun}s, and there are {len(labels):,}. Use CSV.")
