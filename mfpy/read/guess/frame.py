"""Cut the table out of the grid: the header, and a profile of each column below it."""

from collections import Counter
from dataclasses import dataclass, field, replace

import numpy as np

from mfpy.core.arrays import Flags, Indices
from mfpy.core.errors import InputError, Notice, counted
from mfpy.core.labels import distinct
from mfpy.core.text import folded
from mfpy.read.formats import Grid, Variable
from mfpy.read.formats.cells import Codes
from mfpy.read.guess import words
from mfpy.read.guess.profile import Profile
from mfpy.read.plan import Query


@dataclass(eq=False)
class Frame:
    grid: Grid
    header: int
    """The number of the row that names the columns, or 0."""
    columns: list[Profile]
    rows: Indices
    """Each row's number in the file."""
    short: Flags
    """The rows that have fewer cells than the header."""
    notices: list[Notice]
    queries: list[Query] = field(default_factory=list)

    def leave_out(self, marked: Flags, notice: Notice) -> None:
        self.columns = [replace(column, codes=column.codes[~marked]) for column in self.columns]
        self.rows, self.short = self.rows[~marked], self.short[~marked]
        self.notices.append(notice)


def cut(grid: Grid, upper: int | None, header: int | None) -> Frame:
    """The rows below the header, which is given by the indices in the grid of its upper and its last row."""
    blank = np.zeros(grid.codes.shape[1], np.int32)
    headings, above = (blank if row is None else grid.codes[row] for row in (header, upper))
    start, notices = 0 if header is None else header + 1, []
    if titles := header if upper is None else upper:
        quotes = tuple(grid.lexicon.text(row[row != 0][0]) for row in grid.codes[: min(titles, 60)])
        notices.append(Notice(f"Skipped {counted(titles, 'row')} above the header", quotes=quotes))
    if upper is not None:
        notices.append(Notice("The header has two rows"))
    rows, lengths = grid.rows[start:], grid.lengths[start:]
    if not len(rows):
        raise InputError("There is a header but no case below it. Add a row for each case.")
    codes = _spread(grid, start)
    written = len(blank) if header is None else int(grid.lengths[header])
    if (lengths == written + 1).all() and _has_row_names(grid, codes, headings, written):
        headings, written = np.roll(headings, 1), written + 1
        notices.append(Notice("The header is one cell short, so the first column was taken as row names"))
    columns = _profiles(grid, codes, headings, above, written)
    short = lengths < min(written, columns[-1].index + 1)
    return Frame(grid, 0 if header is None else int(grid.rows[header]), columns, rows, short, notices)


def _spread(grid: Grid, start: int) -> Codes:
    """Columns × rows, with each merged cell in all of its rows."""
    codes, rows = grid.codes[start:].T.copy(), grid.rows[start:]
    for merge in grid.merged:
        first, stop = np.searchsorted(rows, (merge.rows.start, merge.rows.stop))
        if first < stop and rows[first] == merge.rows.start:
            codes[merge.columns.start, first:stop] = codes[merge.columns.start, first]
    return codes


def _has_row_names(grid: Grid, codes: Codes, headings: Codes, written: int) -> bool:
    """R leaves out the heading over its row names, so that every row is one cell longer than the header."""
    named, count = words.families(words.terms(grid.lexicon.text(headings[0]))) & {*words.LABELS}, codes.shape[1]
    # If the header has a name for the labels, they must be in the second column, after R's row numbers.
    counts = (grid.lexicon.numbers[codes[0]] == np.arange(1, count + 1)).all()
    second = counts and (len(np.unique(codes[1])) == count or np.isnan(grid.lexicon.numbers[codes[1, 0]]))
    return bool(codes[written].any() and len(np.unique(codes[0])) == count and (second or not named))


def _profiles(grid: Grid, codes: Codes, headings: Codes, above: Codes, written: int) -> list[Profile]:
    used = np.flatnonzero(codes.any(axis=1) | (headings != 0)).tolist()
    lower, upper = grid.lexicon.texts(headings[used]), grid.lexicon.texts(above[used])
    titles = _joined(upper, [name.removesuffix(words.ATTRIBUTE_MARK) for name in lower])
    titles = [title or f"Column {position}" for position, title in enumerate(titles, 1)]
    columns = [
        Profile(at + 1, index, name, titles[at], lower[at] or upper[at], upper[at], codes[index], grid.lexicon)
        for at, (index, name) in enumerate(zip(used, distinct(titles), strict=True))
    ]
    for column in columns:
        column.beyond_header, column.hidden = column.index >= written, column.index in grid.hidden_columns
    if grid.variables:
        _declare(columns, grid.variables)
    return columns


def _joined(upper: list[str], lower: list[str]) -> list[str]:
    """The lower row's names. Where they repeat, the heading that spans them tells them apart."""
    uses = Counter(map(folded, lower))
    names, spanning = [], ""
    for high, low in zip(upper, lower, strict=True):
        spanning = high or spanning
        names.append(high if not low else f"{spanning} {low}".strip() if uses[folded(low)] > 1 else low)
    return names


def _declare(columns: list[Profile], variables: tuple[Variable, ...]) -> None:
    """A variable's label is its title, unless two have the same. Value labels that columns share are a scale."""
    titles = Counter(folded(variable.label) for variable in variables)
    scales = Counter(tuple(variable.value_labels.values()) for variable in variables)
    for column in columns:
        column.variable = variable = variables[column.index]
        if variable.label and titles[folded(variable.label)] == 1:
            column.title = variable.label
        labels = tuple(variable.value_labels.values())
        if len(labels) > 1 and scales[labels] == 1 and not column.named(words.SCORE):
            column.coded = column.numeric and set(column.texts()) <= {"", *variable.value_labels}
