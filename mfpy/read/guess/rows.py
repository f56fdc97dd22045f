"""Find the table's rows: below the right header, and without notes, totals and the like."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from mfpy.core.errors import Choice, Notice, counted, quoted
from mfpy.read.formats import Grid
from mfpy.read.formats.cells import DASHES, MARKER, WORD
from mfpy.read.guess import totals, words
from mfpy.read.guess.frame import Frame, cut
from mfpy.read.guess.header import TOP, has_names_below, header_rows, looks_like_data
from mfpy.read.options import ROLE_OPTIONS, ReadOptions
from mfpy.read.plan import Query, row_numbers


def survey_codes(frame: Frame) -> list[int]:
    return [0] * frame.columns[0].text(0).startswith(words.QUALTRICS_IMPORT)


def rulings(frame: Frame) -> list[int]:
    """Lines of dashes, and the header again."""
    first, named = frame.columns[0], [column for column in frame.columns if column.terms]
    suspects = {word for word in first.words if word == first.heading} | (DASHES if first.census[MARKER] else set())
    return [
        row
        for row, text in enumerate(first.texts() if suspects else ())
        if text in suspects
        and (
            (len(named) > 1 and all(column.text(row) == column.heading for column in frame.columns))
            or all(column.lexicon.kinds[column.codes[row]] <= MARKER for column in frame.columns)
        )
    ]


def _footers(frame: Frame) -> dict[int, int]:
    """The last rows that hold little, each with its count of signs: it reads like a note, and it is set off."""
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
        signs[row] = 2 if worded and (gap or cut_short) else int(odd)
    return signs


def notes(frame: Frame) -> list[int]:
    return [row for row, signs in _footers(frame).items() if signs == 2]


def possible_notes(frame: Frame) -> list[int]:
    return [row for row, signs in _footers(frame).items() if signs]


def section_titles(frame: Frame) -> list[int]:
    """Rows that hold only a word, among cases whose labels are codes."""
    first, *others = frame.columns
    odd = {word for word in first.words if not any(map(str.isdigit, word))}
    if not odd or not others or first.counts_up:
        return []
    rows = [row for row, text in enumerate(first.texts()) if text in odd]
    lone = not any(column.codes[rows].any() for column in others)
    return rows if lone and 2 * len(rows) < len(frame.rows) else []


class RowRule(NamedTuple):
    finds: Callable[[Frame], list[int]]
    what: str
    sure: bool


ROW_RULES = (
    RowRule(survey_codes, "a survey's internal codes", True),
    RowRule(rulings, "dashes or the header again", True),
    RowRule(notes, "a note", True),
    RowRule(possible_notes, "a note", False),
    RowRule(section_titles, "the title of a section", False),
    RowRule(totals.total_rows, "a summary of the other rows", True),
    RowRule(totals.named_rows, "a total, though the numbers do not add up", False),
    RowRule(totals.summing_rows, "a summary, as the numbers sum up the other rows", False),
)


def find_frame(grid: Grid, options: ReadOptions) -> Frame:
    """The header and the rows of data, with a query for each that rests on weak evidence."""
    frame = _without_hidden(_headed(grid, options), options)
    skipped = sum(
        frame.rows[0] < row < frame.rows[-1] for row in {*options.skip_rows, *grid.hidden_rows} - {*frame.rows.tolist()}
    )
    if (gaps := int(frame.rows[-1] - frame.rows[0]) + 1 - len(frame.rows) - skipped) > 0:
        frame = replace(frame, notices=(*frame.notices, Notice(f"Skipped {counted(gaps, 'empty row')}")))
    kept = set(options.keep_rows)
    for rule in ROW_RULES:
        places = [place for place in rule.finds(frame) if frame.rows[place] not in kept]
        if places and (rule.sure or len(places) < len(frame.rows)):
            frame = _leave_out(frame, places, rule.what, None if rule.sure else options)
    return frame


def _leave_out(frame: Frame, places: list[int], what: str, asking: ReadOptions | None) -> Frame:
    rows, texts = frame.rows[places].tolist(), tuple(frame.columns[0].texts(np.array(places)))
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
    if looks_like_data(frame):
        text = f"Row {row} ({quoted((column.heading for column in frame.columns), 5)}) looks like data, not like names."
        return _asking(cut(grid, None, None), Query(text, [Choice("There is no header", {"header": 0}), keep]))
    if below in options.keep_rows or survey_codes(frame) or not has_names_below(frame):
        return frame
    names = [column.text(0) for column in frame.columns]
    if len(set(names)) < len(names) or any(column.above for column in frame.columns):
        return _leave_out(frame, [0], "a further row of headings", options)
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
        frame = frame.without(places.tolist(), Notice(f"Left out {counted(len(places), 'hidden row')}"))
    text = f"The sheet has {counted(len(places), 'hidden row')} and {counted(len(columns), 'hidden column')}."
    answers = [
        Choice("Leave out what is hidden", {"invisible": "skip"}),
        Choice("Read what is hidden", {"invisible": "read"}),
    ]
    return frame if options.invisible else _asking(frame, Query(text, answers, columns))
