"""A table of results, before it takes the form of a page, a CSV file, a worksheet or a Word table."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from mfpy.core.arrays import Floats
from mfpy.core.errors import LimitError
from mfpy.core.labels import Labels
from mfpy.core.progress import Progress, no_progress
from mfpy.core.proximity import Proximity
from mfpy.export.numbers import number_texts

Cell = str | int | float | None
"""Text, a count, a figure, or nothing: a blank or an undefined figure."""

Chunks = Iterator[bytes]
"""A file in pieces, so that a large one is never in memory whole."""


@dataclass(frozen=True, eq=False)
class NumberRows:
    """Rows that each hold a label and then only numbers. These are written many times faster than lists of cells."""

    labels: Sequence[str]
    values: Floats
    progress: Progress = no_progress

    def __iter__(self) -> Iterator[list[Cell]]:
        return ([label, *row.tolist()] for label, row in zip(self.labels, self.values, strict=True))


@dataclass(frozen=True)
class Sheet:
    """A table of results, ready to be written as CSV, as a worksheet or in a Word document.

    Parameters
    ----------
    title : str
    header : sequence of str
        The columns' headings.
    rows : iterable of sequences
        One cell for each heading: a text, an `int` for a count, a `float` for a figure, or `None` for a blank. A sheet
        whose rows are a generator can be written only once.
    note : str, optional
        What stands under the table, in Word and Excel.

    Examples
    --------
    >>> sheet = mfpy.export.Sheet("Items", ["Item", "Raised by"], [["Green", 2], ["Blue", 1]])
    >>> sheet.first(1).rows
    [['Green', 2]]
    """

    title: str
    header: Sequence[str]
    rows: Iterable[Sequence[Cell]]
    note: str = ""

    def texts(self, form: Callable[[Cell], str]) -> Iterator[list[str]]:
        """Each row with `form` of each of its cells, which is remembered for cells that recur."""
        if isinstance(rows := self.rows, NumberRows):
            numbers = number_texts(rows.values, form, rows.progress)
            return ([form(label), *texts] for label, texts in zip(rows.labels, numbers, strict=True))
        remembered = lru_cache(1 << 16, typed=True)(form)
        return (list(map(remembered, row)) for row in rows)

    def first(self, count: int) -> "Sheet":
        """The first rows alone, with a note if there are more."""
        rows = list(islice(self.rows, count + 1))
        more = f" Only the first {count} rows are shown." if len(rows) > count else ""
        return Sheet(self.title, self.header, rows[:count], (self.note + more).strip())

    def transposed(self) -> "Sheet":
        """Rows for columns. The first column must hold text, since it becomes the header."""
        header, *rows = zip(self.header, *self.rows, strict=True)
        return Sheet(self.title, [str(name) for name in header], rows, self.note)


def matrix_sheet(proximity: Proximity, title: str | None = None, progress: Progress = no_progress) -> Sheet:
    """Lay out a matrix as a table, with the names on both sides.

    Parameters
    ----------
    proximity : Proximity
    title : str, optional
        By default, the name of the measure.
    progress : callable, optional
        Called now and then, while the sheet is written, with the share that is done.

    Returns
    -------
    Sheet
        Its corner says `similarity` or `dissimilarity`, so that the file reads back as the same kind.

    Examples
    --------
    >>> mfpy.export.matrix_sheet(mfpy.metric_frequency(table).overall).header
    ['similarity', 'Person A', 'Person B', 'Person C']
    """
    rows = NumberRows(proximity.labels, proximity.values, progress)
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


def shown_under(heading: str, cell: Cell) -> str:
    """A cell as `shown` gives it, but in a column of p-values a very small one as journals give it."""
    is_small = isinstance(cell, float) and 0 < cell < 0.001
    return "<0.001" if is_small and heading.split()[-1:] == ["p"] else shown(cell)


def p_text(p: float) -> str:
    """`p = 0.034`."""
    return "p < 0.001" if p < 0.001 else f"p = {p:.3f}"


def check_limit(labels: Labels, limit: int, what: str) -> None:
    """Refuse a format that would be too heavy."""
    if len(labels) > limit:
        raise LimitError(f"{what} holds at most {limit:,} {labels.noun}s, and there are {len(labels):,}. Use CSV.")
