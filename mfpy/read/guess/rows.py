"""Find the table's rows: below the right header, and without notes, totals and the like."""

import numpy as np

from mfpy.core.errors import Choice, Notice, counted, quoted
from mfpy.read.formats import Grid
from mfpy.read.formats.cells import DASHES, MARKER, WORD
from mfpy.read.guess import totals, words
from mfpy.read.guess.frame import Frame
from mfpy.read.guess.header import TOP, cut_at_header
from mfpy.read.guess.sketch import SURE, WEAK
from mfpy.read.options import ReadOptions
from mfpy.read.plan import Query, row_numbers


def rulings(frame: Frame) -> dict[int, int]:
    """Lines of dashes, the header again, and the row of codes that Qualtrics writes."""
    first, *others = frame.columns
    marks = {*DASHES, first.heading} if others and (first.census[MARKER] or first.heading in first.words) else set()
    rows = [row for row, text in enumerate(first.texts() if marks else ()) if text and text in marks]
    lines = [row for row in rows if all(c.text(row) == c.heading or not c.filled[row] for c in others)]
    return dict.fromkeys([0, *lines] if first.text(0).startswith(words.QUALTRICS_IMPORT) else lines, SURE)


def notes(frame: Frame) -> dict[int, int]:
    """The last rows, if they hold little. One sign is to read like a note, and another to be set off."""
    first, end = frame.columns[0], len(frame.rows)
    filled = np.count_nonzero([column.codes[-TOP:] for column in frame.columns], axis=0)
    texts = first.texts(slice(-TOP, None))
    worded = np.array([bool(words.FOOTNOTE.search(text)) for text in texts]) & (first.kinds[-TOP:] == WORD)
    little = (first.codes[-TOP:] != 0) & ((filled == 1) | (worded & (filled < filled.max())))
    if little.all() or not (count := int(little[::-1].argmin())):
        return {}
    gaps, worded = np.diff(frame.rows) > 1, worded[-count:] & ~worded[:-count].any()
    spaced, cut_short = np.logical_or.accumulate(gaps[-count:]), frame.short[-count:] & ~frame.short[:-count].any()
    long = np.strings.str_len(texts[-count:]) > 2 * max(map(len, texts[:-count])) + 5
    signs = np.where(worded, WEAK + (spaced | cut_short), long | (spaced & ~gaps[:-count].any()))
    return dict(zip(range(end - count, end), signs.tolist(), strict=True))


def section_titles(frame: Frame) -> dict[int, int]:
    """Rows that hold only a word, among cases whose labels are codes."""
    first, *others = frame.columns
    odd = {word for word in first.words if not any(map(str.isdigit, word))}
    rows = [row for row, text in enumerate(first.texts() if odd else ()) if text in odd]
    lone = others and 0 < 2 * len(rows) < len(frame.rows) and not any(column.codes[rows].any() for column in others)
    return dict.fromkeys(rows if lone else (), WEAK)


ROW_RULES = (
    (rulings, "dashes or a further header"),
    (notes, "a note"),
    (section_titles, "the title of a section"),
    (totals.total_rows, "a total or another summary"),
)


def find_frame(grid: Grid, options: ReadOptions) -> Frame:
    """The header and the rows of data, with a query for each that rests on weak evidence."""
    frame = cut_at_header(grid, options)
    if gaps := len(set(range(frame.rows[0], frame.rows[-1])).difference(frame.rows.tolist(), options.skip_rows)):
        frame.notices.append(Notice(f"Skipped {counted(gaps, 'empty row')}"))
    _leave_out_hidden(frame, options)
    for find, what in ROW_RULES:
        signs = {int(frame.rows[place]): count for place, count in sorted(find(frame).items())}
        for strength in (SURE, WEAK):
            rows = [row for row, count in signs.items() if count == strength and row not in options.keep_rows]
            if 0 < len(rows) < len(frame.rows):
                _leave_out(frame, rows, what, options if strength == WEAK else None)
    return frame


def _leave_out(frame: Frame, rows: list[int], what: str, asking: ReadOptions | None) -> None:
    marked, these = np.isin(frame.rows, rows), row_numbers(rows)
    texts = tuple(filter(None, frame.columns[0].texts(np.flatnonzero(marked))))
    frame.leave_out(marked, Notice(f"Left out {these}, as {what}", quotes=texts))
    if asking:
        leave = Choice(f"Leave out {these}", asking.plus("skip_rows", rows))
        keep = Choice(f"Keep {these} as data", asking.plus("keep_rows", rows))
        frame.queries.append(Query(f"{these.capitalize()} ({quoted(texts)}) may be {what}.", [leave, keep]))


def _leave_out_hidden(frame: Frame, options: ReadOptions) -> None:
    """Hidden columns are left out by a rule on roles, but one answer covers both."""
    rows = np.isin(frame.rows, frame.grid.hidden_rows) & ~np.isin(frame.rows, options.keep_rows)
    columns = [column for column in frame.columns if column.hidden]
    hidden = [counted(n, f"hidden {noun}") for n, noun in ((int(rows.sum()), "row"), (len(columns), "column")) if n]
    if options.invisible != "read" and rows.any() and not rows.all():
        frame.leave_out(rows, Notice(f"Left out {hidden[0]}"))
    if hidden and not options.invisible:
        skipping = Choice("Leave out what is hidden", {"invisible": "skip"})
        reading = Choice("Read what is hidden", {"invisible": "read"})
        frame.queries.append(Query(f"The sheet has {' and '.join(hidden)}.", [skipping, reading], columns))
