"""Find the table's rows: below the right header, and without notes, totals and the like."""

import re
from dataclasses import replace
from itertools import filterfalse

import numpy as np

from mfpy.core.errors import Choice, Notice, counted, quoted
from mfpy.read.formats import Grid
from mfpy.read.formats.cells import DASHES, MARKER, WORD
from mfpy.read.guess import totals, words
from mfpy.read.guess.frame import Frame, cut
from mfpy.read.guess.header import TOP, has_names_below, header_rows, looks_like_data
from mfpy.read.guess.sketch import SURE, WEAK
from mfpy.read.options import ROLE_OPTIONS, ReadOptions
from mfpy.read.plan import Query, row_numbers


def survey_codes(frame: Frame) -> dict[int, int]:
    return {0: SURE * frame.columns[0].text(0).startswith(words.QUALTRICS_IMPORT)}


def rulings(frame: Frame) -> dict[int, int]:
    """Lines of dashes, and the header again."""
    first, *others = frame.columns
    marks = {*DASHES, first.heading} if others and (first.census[MARKER] or first.heading in first.words) else set()
    rows = [row for row, text in enumerate(first.texts() if marks else ()) if text and text in marks]
    again = (row for row in rows if all(column.text(row) == column.heading for column in frame.columns))
    blank = (row for row in rows if first.kinds[row] == MARKER and not any(column.filled[row] for column in others))
    return dict.fromkeys([*again, *blank], SURE)


def notes(frame: Frame) -> dict[int, int]:
    """The last rows, if they hold little. One sign is to read like a note, and another to be set off."""
    first, end = frame.columns[0], len(frame.rows)
    filled = np.count_nonzero([column.codes[-TOP:] for column in frame.columns], axis=0)

    def is_worded(row: int) -> bool:
        return first.lexicon.kinds[first.codes[row]] == WORD and bool(words.FOOTNOTE.search(first.text(row)))

    def holds_little(row: int) -> bool:
        return bool(first.codes[row]) and (
            filled[row - end] == 1 or (filled[row - end] < filled.max() and is_worded(row))
        )

    start = next((row + 1 for row in range(end - 1, end - len(filled) - 1, -1) if not holds_little(row)), 0)
    if not 0 < start < end:
        return {}
    gaps = np.diff(frame.rows, prepend=frame.rows[0]) > 1
    plain, longest = not any(map(is_worded, range(min(start, TOP)))), max(map(len, first.texts(slice(start))))
    signs = {}
    for row in range(start, end):
        worded, gap = plain and is_worded(row), gaps[start : row + 1].any()
        alone = filled[row - end] == 1
        cut_short = alone and frame.short[row] and not frame.short[:start].any()
        odd = (gap and not gaps[:start].any()) or (alone and (worded or len(first.text(row)) > 2 * longest + 5))
        signs[row] = SURE if worded and (gap or cut_short) else int(odd)
    return signs


def section_titles(frame: Frame) -> dict[int, int]:
    """Rows that hold only a word, among cases whose labels are codes."""
    first, *others = frame.columns
    odd = set(filterfalse(re.compile(r"\d").search, first.words))
    rows = [row for row, text in enumerate(first.texts() if odd else ()) if text in odd]
    lone = others and 0 < 2 * len(rows) < len(frame.rows) and not any(column.codes[rows].any() for column in others)
    return dict.fromkeys(rows if lone else (), WEAK)


ROW_RULES = (
    (survey_codes, "a survey's internal codes"),
    (rulings, "dashes or the header again"),
    (notes, "a note"),
    (section_titles, "the title of a section"),
    (totals.total_rows, "a total or another summary"),
)


def find_frame(grid: Grid, options: ReadOptions) -> Frame:
    """The header and the rows of data, with a query for each that rests on weak evidence."""
    frame = _without_hidden(_headed(grid, options), options)
    skipped = sum(
        frame.rows[0] < row < frame.rows[-1] for row in {*options.skip_rows, *grid.hidden_rows} - {*frame.rows.tolist()}
    )
    if (gaps := int(frame.rows[-1] - frame.rows[0]) + 1 - len(frame.rows) - skipped) > 0:
        frame = replace(frame, notices=(*frame.notices, Notice(f"Skipped {counted(gaps, 'empty row')}")))
    for find, what in ROW_RULES:
        signs = {int(frame.rows[place]): count for place, count in find(frame).items()}
        for strength in (SURE, WEAK):
            rows = [row for row, count in signs.items() if count == strength and row not in options.keep_rows]
            if 0 < len(rows) < len(frame.rows) + (strength == SURE):
                frame = _leave_out(frame, sorted(rows), what, options if strength == WEAK else None)
    return frame


def _leave_out(frame: Frame, rows: list[int], what: str, asking: ReadOptions | None) -> Frame:
    places = np.searchsorted(frame.rows, rows)
    texts = tuple(frame.columns[0].texts(places))
    frame = frame.without(places, Notice(f"Left out {row_numbers(rows)}, as {what}", quotes=tuple(filter(None, texts))))
    if asking is None:
        return frame
    answers = [
        Choice(f"Leave out {row_numbers(rows)}", asking.plus("skip_rows", rows)),
        Choice(f"Keep {row_numbers(rows)} as data", asking.plus("keep_rows", rows)),
    ]
    return _asking(frame, Query(f"{row_numbers(rows).capitalize()} ({quoted(texts)}) may be {what}.", answers))


def _asking(frame: Frame, query: Query) -> Frame:
    return replace(frame, queries=(*frame.queries, query))


def _headed(grid: Grid, options: ReadOptions) -> Frame:
    frame = cut(grid, *header_rows(grid, options.header))
    given = {reference for option in ROLE_OPTIONS.values() for reference in getattr(options, option) or ()}
    if options.header is not None or grid.variables or any(column.name in given for column in frame.columns):
        return frame
    row, below = frame.header, int(frame.rows[0])
    keep = Choice(f"Row {row} names the columns", {"header": row})
    names_below = below not in options.keep_rows and not survey_codes(frame)[0] and has_names_below(frame)
    if looks_like_data(frame) and not (names_below and any(column.numeric for column in frame.columns)):
        text = f"Row {row} ({quoted((column.heading for column in frame.columns), 5)}) looks like data, not like names."
        return _asking(cut(grid, None, None), Query(text, [Choice("There is no header", {"header": 0}), keep]))
    if not names_below:
        return frame
    names = [column.text(0) for column in frame.columns]
    if len(set(names)) < len(names) or any(column.above for column in frame.columns):
        return _leave_out(frame, [below], "a further row of headings", options)
    skip = Choice(
        f"Row {row} names the columns, and row {below} is left out",
        {"header": row} | options.plus("skip_rows", [below]),
    )
    answers = [Choice(f"Row {below} names the columns", {"header": below}), skip, keep]
    return _asking(
        cut(grid, *header_rows(grid, below)), Query(f"Row {below} ({quoted(names, 5)}) looks like names.", answers)
    )


def _without_hidden(frame: Frame, options: ReadOptions) -> Frame:
    """Hidden columns are left out by a rule on roles, but one answer covers both."""
    places = np.flatnonzero(np.isin(frame.rows, frame.grid.hidden_rows) & ~np.isin(frame.rows, options.keep_rows))
    columns = [column for column in frame.columns if column.index in frame.grid.hidden_columns]
    if options.invisible == "read" or not len(places) + len(columns):
        return frame
    if len(places) == len(frame.rows):
        places = places[:0]
    if len(places):
        frame = frame.without(places, Notice(f"Left out {counted(len(places), 'hidden row')}"))
    text = f"The sheet has {counted(len(places), 'hidden row')} and {counted(len(columns), 'hidden column')}."
    answers = [
        Choice("Leave out what is hidden", {"invisible": "skip"}),
        Choice("Read what is hidden", {"invisible": "read"}),
    ]
    return frame if options.invisible else _asking(frame, Query(text, answers, columns))
