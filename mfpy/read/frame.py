"""Find the table in the grid: the titles above it, its header, and the notes below it."""

from dataclasses import replace

import numpy as np

from mfpy.arrays import Flags
from mfpy.errors import Choice, InputError, Question, counted, listing
from mfpy.labels import distinct
from mfpy.read import words
from mfpy.read.cells import EMPTY, MARKER, WHOLE, WORD, Codes, Grid
from mfpy.read.draft import Draft, quoted
from mfpy.read.field import Field

_TOP = 60
"""The rows that are looked at to find the header."""


def without_skipped(grid: Grid, draft: Draft) -> Grid:
    skipped = np.isin(grid.rows, [row for row in draft.options.skip_rows if row <= grid.rows[-1]])
    if not skipped.any():
        return grid
    if skipped.all():
        raise InputError("Every row is left out. Keep the header and the cases.")
    draft.note(f"Left out as you asked: {row_numbers(grid.rows[skipped].tolist())}")
    return replace(grid, codes=grid.codes[~skipped], rows=grid.rows[~skipped], lengths=grid.lengths[~skipped])


def row_numbers(rows: list[int]) -> str:
    return f"row{'s' if len(rows) > 1 else ''} {listing([str(row) for row in rows])}"


def frame(grid: Grid, draft: Draft) -> None:
    """Fill in the draft's columns and rows."""
    upper, header = _header_rows(grid, draft.options.header)
    blank = np.zeros(grid.codes.shape[1], np.int32)
    headings, above = (blank if row is None else grid.codes[row] for row in (header, upper))
    start = 0 if header is None else header + 1
    if titles := upper if upper is not None else header:
        quotes = [grid.lexicon.text(row[row != 0][0]) for row in grid.codes[: min(titles, _TOP)]]
        draft.note(f"Skipped {counted(titles, 'row')} above the header", quotes=quotes)
    if start < len(grid.rows) and grid.lexicon.text(grid.codes[start, 0]).startswith(words.QUALTRICS_IMPORT):
        draft.note(f"Skipped row {grid.rows[start]}, which holds the survey's internal codes")
        start += 1
    codes, rows, lengths = grid.codes[start:], grid.rows[start:], grid.lengths[start:]
    if not len(rows):
        raise InputError("There is a header but no case below it. Add a row for each case.")
    written = len(blank) if header is None else int(grid.lengths[header])
    if _has_row_names(grid, codes, lengths, headings, written):
        headings, written = np.roll(headings, 1), written + 1

    used = np.flatnonzero(codes.any(axis=0) | (headings != 0))
    lower, higher = grid.lexicon.texts(headings[used]), grid.lexicon.texts(above[used])
    names = distinct(name or f"Column {position}" for position, name in enumerate(_joined(higher, lower), 1))
    draft.fields = [
        Field(
            index + 1, names[index], lower[index] or higher[index], higher[index], codes[:, column].copy(), grid.lexicon
        )
        for index, column in enumerate(used)
    ]
    for column, place in zip(draft.fields, used, strict=True):
        column.beyond_header = bool(place >= written)
    draft.rows, draft.short = rows, rows[lengths < min(written, used[-1] + 1)]
    if upper is not None:
        draft.note("The header has two rows")
    if gaps := int(rows[-1] - rows[0] + 1 - len(rows)) - sum(
        rows[0] < row < rows[-1] for row in draft.options.skip_rows
    ):
        draft.note(f"Skipped {counted(max(gaps, 1), 'empty row')}")

    if header is not None and draft.options.header is None:
        _check_header(draft, int(grid.rows[header]), grid.lexicon.numbers[headings[used]].tolist())
    again = (codes == headings).all(axis=1) & (len(used) > 1) & (grid.lexicon.kinds[headings] == WORD).any()
    again &= ~np.isin(rows, [row for row in draft.options.keep_rows if row <= rows[-1]])
    if again.any():
        draft.note(f"Skipped the header where it is repeated, in {row_numbers(rows[again].tolist())}")
    draft.keep(~again & ~_footnotes(draft, codes[:, used[0]], (codes != 0).sum(axis=1), len(used)))
    if not len(draft.rows):
        raise InputError("There is a header but no case below it. Add a row for each case.")


def _header_rows(grid: Grid, chosen: int | None) -> tuple[int | None, int | None]:
    """The indices of the header's upper row, if it has two, and of its last."""
    if chosen == 0:
        return None, None
    if chosen is not None:
        if chosen > grid.rows[-1] or chosen not in grid.rows:
            raise InputError(f"Row {chosen} is empty or left out, so it cannot be the header. Choose another row.")
        return None, int(np.searchsorted(grid.rows, chosen))
    kinds = grid.lexicon.kinds[grid.codes[:_TOP]]
    filled = (kinds != EMPTY).sum(axis=1)
    apart = np.append(np.diff(grid.rows[:_TOP]) > 1, False)
    margin = int((kinds[len(kinds) // 2 :] != EMPTY).any(axis=0).argmax())

    def is_title(row: int) -> bool:
        opening = grid.lexicon.text(grid.codes[row, (kinds[row] != EMPTY).argmax()])
        if filled.max() == 1:
            return bool(apart[row] and apart.sum() == 1)
        if filled[row] == 1:
            return bool(filled.max() > 2 or kinds[row, : margin + 1].any())
        few = filled[row] <= filled[row + 1 :].max(initial=0) / 2
        set_off = apart[row : row + 5].any() and apart.sum() <= 3
        return bool((few and set_off) or opening.startswith("# ") or (opening.endswith(":") and (few or set_off)))

    first = next((row for row in range(len(kinds)) if not is_title(row)), 0)
    # A title must give way to a row of names. Otherwise it was the header, however short.
    if first and filled[first - 1] > 1 and (kinds[first] >= WHOLE).any() and (kinds[first - 1] < WHOLE).all():
        first -= 1
    if first + 2 >= len(kinds) or (kinds[first + 1] >= WHOLE).any():
        return None, first
    upper, lower = (grid.lexicon.texts(grid.codes[row]) for row in (first, first + 1))
    below = kinds[first + 2 :]
    numeric = (below >= WHOLE).sum(axis=0) > (below == WORD).sum(axis=0)
    # A survey export has codes over questions, and names its own columns alike in both: StartDate, Start Date.
    echoes = sum(bool(a) and words.folded(a) == words.folded(b) for a, b in zip(upper, lower, strict=True))
    names_numbers = numeric.any() and (kinds[first + 1, numeric] == WORD).mean() > 0.5
    fills_gaps = names_numbers and (kinds[first, numeric] == EMPTY).any()
    lists = filled[first + 1] > 1 and all(
        len(terms := words.terms(name)) == 1
        and (words.ITEM.match(terms) or words.SCORE.match(terms))
        and name.isalpha()
        for name in lower[margin + 1 :]
        if name
    )
    two_rows = fills_gaps or lists or (echoes >= (1 if names_numbers else 3) and upper != lower)
    return (first, first + 1) if two_rows else (None, first)


def _has_row_names(grid: Grid, codes: Codes, lengths: np.ndarray, headings: Codes, written: int) -> bool:
    """R leaves out the heading over its row names, so that every row is one cell longer than the header."""
    if not (lengths == written + 1).all() or not codes[:, written].any() or headings[-1]:
        return False
    opening = words.terms(grid.lexicon.text(headings[0]))
    numbered = (grid.lexicon.numbers[codes[:, 0]] == np.arange(1, len(codes) + 1)).all()
    names_case = words.CASE.match(opening) or words.IDENTIFIER.match(opening)
    second_is_label = len(np.unique(codes[:, 1])) == len(codes) or grid.lexicon.kinds[codes[0, 1]] == WORD
    return len(np.unique(codes[:, 0])) == len(codes) and (not names_case or bool(numbered and second_is_label))


def _joined(upper: list[str], lower: list[str]) -> list[str]:
    """The lower row's names. Where they repeat, the heading that spans them tells them apart."""
    seen = distinct(lower)
    repeated = {name for name, told in zip(lower, seen, strict=True) if name != told}
    names, spanning = [], ""
    for high, low in zip(upper, lower, strict=True):
        spanning = high or spanning
        names.append(high if not low else f"{spanning} {low}".strip() if low in repeated else low)
    return names


def _check_header(draft: Draft, row: int, numbers: list[float]) -> None:
    """Ask if the header looks like a case: numbers like those below them, or a word that its own column repeats."""
    over_numbers = [(column, number) for column, number in zip(draft.fields, numbers, strict=True) if column.numeric]
    named = [number for _, number in over_numbers if number == number]
    wordless = all(
        number == number or column.heading.lower() in words.MARKERS | {""} for column, number in over_numbers
    )
    if named and wordless:
        counts_up = len(named) > 2 and (np.diff(named) == 1).all() and named[0] in (0, 1)
        top = max(np.nanmax(column.numbers, initial=0) for column, _ in over_numbers[-len(over_numbers) // 2 :])
        is_data = not counts_up and not (len(set(named)) == len(named) and min(named) > 2 * top)
    else:
        recurring = [
            column.textual and words.folded(column.heading) in column.vocabulary and not column.above
            for column in draft.fields
        ]
        is_data = (
            any(recurring)
            and not any(column.heading for column, _ in over_numbers)
            and not all(column.named(words.ITEM, words.CASE, words.IDENTIFIER) for column in draft.fields[:1])
        )
    if is_data:
        raise Question(
            f"Row {row} ({quoted((column.heading for column in draft.fields), 5)}) looks like data, not like names. "
            "Does it name the columns?",
            [Choice("It is data: there is no header", {"header": 0}), Choice("It names the columns", {"header": row})],
        )


def _footnotes(draft: Draft, opening: Codes, filled: np.ndarray, width: int) -> Flags:
    """The last rows are notes if they read like notes and are set off from the table. One sign alone is a question."""
    notes = np.zeros(len(filled), bool)
    lone = (filled == 1) & (opening != 0)
    if width == 1 or lone.all() or not lone[-1]:
        return notes
    first = draft.fields[0]
    start = len(lone) - int(lone[::-1].argmin())
    gaps = np.diff(draft.rows, prepend=draft.rows[0]) > 1
    plain_labels = not any(map(words.FOOTNOTE.search, first.texts(slice(min(start, _TOP)))))
    kept, doubtful = set(draft.options.keep_rows), []
    for row in range(max(start, len(lone) - _TOP), len(lone)):
        if draft.rows[row] in kept or first.lexicon.kinds[opening[row]] == MARKER:
            continue
        reads_as_note = plain_labels and bool(words.FOOTNOTE.search(first.text(row)))
        set_off = gaps[start : row + 1].any() and not gaps[:start].any()
        if reads_as_note and (set_off or draft.rows[row] in draft.short):
            notes[row] = True
        elif reads_as_note or (set_off and not draft.options.skip_rows):
            doubtful.append(row)
    if doubtful:
        rows = draft.rows[doubtful].tolist()
        raise Question(
            f"Below the table, {row_numbers(rows)} may be a note: {quoted(map(first.text, doubtful))}. Is it?",
            [
                Choice("A note: leave it out", draft.options.plus("skip_rows", rows)),
                Choice("Data: keep it", draft.options.plus("keep_rows", rows)),
            ],
        )
    if notes.any():
        draft.note("Skipped the notes below the table", quotes=first.texts(np.flatnonzero(notes)))
    return notes
