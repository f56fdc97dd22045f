"""Find the table in the grid: the titles above it, its header, the notes below it, and rows that do not fit it."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from mfpy.core.arrays import Flags, Indices
from mfpy.core.errors import Choice, InputError, Question, counted, quoted
from mfpy.core.labels import distinct
from mfpy.read import words
from mfpy.read.draft import Draft, row_numbers
from mfpy.read.field import Field
from mfpy.read.formats.cells import DASHES, MARKER, WORD
from mfpy.read.formats.grid import Grid
from mfpy.read.header import TOP, has_row_names, header_rows, joined_names, looks_like_data


def among(rows: Indices, chosen: Sequence[int]) -> Flags:
    return np.isin(rows, np.array(chosen, float))


def without_skipped(grid: Grid, draft: Draft) -> Grid:
    skipped = among(grid.rows, draft.options.skip_rows)
    if not skipped.any():
        return grid
    if skipped.all():
        raise InputError("Every row is left out. Keep the header and the cases.")
    draft.note(f"Left out as you asked: {row_numbers(grid.rows[skipped].tolist())}")
    return replace(grid, codes=grid.codes[~skipped], rows=grid.rows[~skipped], lengths=grid.lengths[~skipped])


def frame(grid: Grid, draft: Draft) -> None:
    """Fill in the draft's columns and rows."""
    upper, header = header_rows(grid, draft.options.header)
    blank = np.zeros(grid.codes.shape[1], np.int32)
    headings, above = (blank if row is None else grid.codes[row] for row in (header, upper))
    start = 0 if header is None else header + 1
    if titles := header if upper is None else upper:
        quotes = [grid.lexicon.text(row[row != 0][0]) for row in grid.codes[: min(titles, TOP)]]
        draft.note(f"Skipped {counted(titles, 'row')} above the header", quotes=quotes)
    if upper is not None:
        draft.note("The header has two rows")
    if start < len(grid.rows) and grid.lexicon.text(grid.codes[start, 0]).startswith(words.QUALTRICS_IMPORT):
        draft.note(f"Skipped row {grid.rows[start]}, which holds the survey's internal codes")
        start += 1
    codes, rows, lengths = grid.codes[start:], grid.rows[start:], grid.lengths[start:]
    _check_any(rows)
    written = len(blank) if header is None else int(grid.lengths[header])
    if has_row_names(grid, codes, lengths, headings, written):
        headings, written = np.roll(headings, 1), written + 1
        draft.note("The header is one cell short, so the first column was taken as row names, as R writes them")

    used = np.flatnonzero(codes.any(axis=0) | (headings != 0)).tolist()
    lower, higher = grid.lexicon.texts(headings[used]), grid.lexicon.texts(above[used])
    names = joined_names(higher, [name.removesuffix(words.ATTRIBUTE_MARK) for name in lower])
    told = distinct(name or f"Column {position}" for position, name in enumerate(names, 1))
    for at, place in enumerate(used):
        cells, heading = codes[:, place].copy(), lower[at] or higher[at]
        draft.fields.append(Field(at + 1, told[at], heading, higher[at], cells, grid.lexicon, place >= written))
    draft.spellings = [name or column.name for name, column in zip(names, draft.fields, strict=True)]
    draft.rows, draft.short = rows, rows[lengths < min(written, used[-1] + 1)]
    skipped = sum(rows[0] < row < rows[-1] for row in set(draft.options.skip_rows))
    if (gaps := int(rows[-1] - rows[0]) + 1 - len(rows) - skipped) > 0:
        draft.note(f"Skipped {counted(gaps, 'empty row')}")

    numbers = grid.lexicon.numbers[headings[used]].tolist()
    if header is not None and draft.options.header is None and looks_like_data(draft, numbers):
        row, shown = int(grid.rows[header]), quoted((column.heading for column in draft.fields), 5)
        raise Question(
            f"Row {row} ({shown}) looks like data, not like names. Does it name the columns?",
            [Choice("It is data: there is no header", {"header": 0}), Choice("It names the columns", {"header": row})],
        )
    again = (codes == headings).all(axis=1) & ((grid.lexicon.kinds[headings] == WORD).sum() > 1)
    opening = draft.fields[0]
    for row in np.flatnonzero(opening.kinds == MARKER).tolist():
        again[row] = opening.text(row) in DASHES and (grid.lexicon.kinds[codes[row]] <= MARKER).all()
    again &= ~among(rows, draft.options.keep_rows)
    if again.any():
        draft.note(f"Skipped lines of dashes and repeats of the header, in {row_numbers(rows[again].tolist())}")
    draft.keep(~again & ~_footnotes(draft, np.count_nonzero(codes, axis=1)))
    _check_any(draft.rows)


def _check_any(rows: Indices) -> None:
    if not len(rows):
        raise InputError("There is a header but no case below it. Add a row for each case.")


def _footnotes(draft: Draft, filled: Indices) -> Flags:
    """The last rows are notes if they read like notes and are set off from the table. One sign alone is a question."""
    notes = np.zeros(len(filled), bool)
    first = draft.fields[0]

    def reads_as_note(row: int) -> bool:
        return first.lexicon.kinds[first.codes[row]] == WORD and bool(words.FOOTNOTE.search(first.text(row)))

    start = len(filled)
    while start > max(0, len(filled) - TOP) and first.codes[start - 1]:
        if filled[start - 1] > 1 and not (filled[start - 1] < filled.max() and reads_as_note(start - 1)):
            break
        start -= 1
    if not 0 < start < len(filled) or len(draft.fields) == 1:
        return notes
    gaps = np.diff(draft.rows, prepend=draft.rows[0]) > 1
    gaps[1:] &= ~among(draft.rows[1:] - 1, draft.options.skip_rows)
    plain_labels = not any(map(reads_as_note, range(min(start, TOP))))
    regular = not (draft.short < draft.rows[start]).any()
    doubtful = []
    for row in range(start, len(filled)):
        if draft.rows[row] in draft.options.keep_rows:
            continue
        worded = plain_labels and reads_as_note(row)
        set_off = gaps[start : row + 1].any() and not gaps[:start].any()
        if worded and (set_off or (filled[row] == 1 and draft.rows[row] in draft.short and regular)):
            notes[row] = True
        elif set_off or (worded and filled[row] == 1):
            doubtful.append(row)
    if doubtful:
        raise draft.is_it_data(doubtful, map(first.text, doubtful), "note", "there is only text, below the table")
    if notes.any():
        draft.note("Skipped the notes below the table", quotes=first.texts(np.flatnonzero(notes)))
    return notes


def check_row_lengths(draft: Draft) -> None:
    """A row with more or fewer cells than the header may have its scores under the wrong names."""
    if beyond := [column for column in draft.fields if column.beyond_header and not column.chosen]:
        long = np.any([column.codes != 0 for column in beyond], axis=0)
        if long.any():
            raise Question(
                f"{draft.place(int(long.argmax()))} has more cells than the header. A comma in a number or a name may "
                "have split a cell in two. Correct the row, or choose:",
                [*draft.skipping(long), draft.giving("Ignore the cells past the header", beyond, "ignored")],
            )
    short = np.isin(draft.rows, draft.short)
    if draft.layout != "table" or not short.any():
        return
    if not draft.options.short_rows:
        raise Question(
            f"{draft.place(int(short.argmax()))} has fewer cells than the header. If one was lost within the row, the "
            "scores after it are under the wrong items. Correct the row, or choose:",
            [Choice("Only blanks are missing, at the end", {"short_rows": True}), *draft.skipping(short)],
        )
    draft.note(f"The cells missing at the end of {row_numbers(draft.rows[short].tolist())} count as blank")
