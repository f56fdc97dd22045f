"""Which row names the columns."""

import numpy as np

from mfpy.core.arrays import Flags
from mfpy.core.errors import Choice, Notice, quoted
from mfpy.core.text import folded
from mfpy.read.formats import Grid
from mfpy.read.formats.cells import EMPTY, MARKERS, WHOLE, WORD, Kinds, understood
from mfpy.read.guess import words
from mfpy.read.guess.frame import Frame, cut
from mfpy.read.options import ROLE_OPTIONS, ReadOptions
from mfpy.read.plan import Query

TOP = 60
"""The rows that are looked at to find the header."""


def cut_at_header(grid: Grid, options: ReadOptions) -> Frame:
    """With a query if the header looks like data, or the row below it like names."""
    frame = cut(grid, *header_rows(grid, options.header))
    given = {reference for option in ROLE_OPTIONS.values() for reference in getattr(options, option) or ()}
    if options.header is not None or grid.variables or any(column.name in given for column in frame.columns):
        return frame
    row, below = frame.header, int(frame.rows[0])
    keep = Choice(f"Row {row} names the columns", {"header": row})
    names = [column.text(0) for column in frame.columns]
    skip = Choice(f"Leave out row {below}", {"header": row} | options.plus("skip_rows", [below]))
    text, answers = f"Row {below} ({quoted(names, 5)}) looks like names.", [skip, keep]
    if _looks_like_data(frame):
        text = f"Row {row} ({quoted((column.heading for column in frame.columns), 5)}) looks like data, not like names."
        frame, answers = cut(grid, None, None), [Choice("There is no header", {"header": 0}), keep]
    elif below in options.keep_rows or not _has_names_below(frame):
        return frame
    elif len(set(names)) < len(names):
        frame.leave_out(frame.rows == below, Notice(f"Left out row {below}, as a further row of headings"))
    else:
        frame = cut(grid, *header_rows(grid, below))
        answers.insert(0, Choice(f"Row {below} names the columns", {"header": below}))
    frame.queries.append(Query(text, answers))
    return frame


def header_rows(grid: Grid, chosen: int | None) -> tuple[int | None, int | None]:
    """The indices of the header's upper row, if it has two, and of its last."""
    if chosen is not None or grid.variables:
        return None, None if chosen == 0 else int(np.searchsorted(grid.rows, chosen or 0))
    kinds = grid.lexicon.kinds[grid.codes[:TOP]]
    first = next((row for row in range(len(kinds)) if not _is_title(grid, kinds, row)), 0)
    return (first, first + 1) if _has_second_row(grid, kinds, first) else (None, first)


def _over_numbers(kinds: Kinds, row: int) -> Flags:
    """For each column of numbers below this row, whether the row has a word there."""
    below = kinds[row + 1 :]
    return np.asarray(kinds[row, (below >= WHOLE).sum(axis=0) > (below == WORD).sum(axis=0)] == WORD)


def _is_title(grid: Grid, kinds: Kinds, row: int) -> bool:
    """A title is a single cell, a comment, or a few cells above a fuller row of names."""
    filled, places = (kinds != EMPTY).sum(axis=1), np.flatnonzero(kinds[row])
    gaps = np.diff(grid.rows[: len(kinds)]) > 1
    margin = (kinds[filled == filled.max()] != EMPTY).any(axis=0).argmax()
    if filled.max() == 1:
        return bool(gaps[row : row + 1].any() and gaps.sum() == 1)
    if len(places) == 1:  # Over two columns, a lone cell on the right is a header with a blank corner.
        return bool(filled.max() > 2 or places[0] <= margin)
    if grid.lexicon.text(grid.codes[row, places[0]]).startswith("# ") and filled[row] < filled.max():
        return True
    later = next((at for at in range(row + 1, min(row + 12, len(kinds) - 1)) if filled[at] > filled[row]), None)
    if later is None or (kinds[later] >= WHOLE).any():
        return False
    named, spans = _over_numbers(kinds, later), places[-1] >= margin + len(places)
    set_off = gaps[row:later].any() and not gaps[later:-3].any()
    return bool(set_off or (len(named) and named.all() and not (spans and later == row + 1)))


def _has_second_row(grid: Grid, kinds: Kinds, first: int) -> bool:
    """Names under spanning headings, `Item` and `Score` under people, or a survey's questions under their codes."""
    if first + 2 >= len(kinds) or (kinds[first + 1] >= WHOLE).any():
        return False
    upper, lower = (grid.lexicon.texts(grid.codes[row]) for row in (first, first + 1))
    named, names = _over_numbers(kinds, first + 1), [name for name in lower if name]
    names_numbers = 2 * named.sum() > len(named)
    spans = any(low and not high for high, low in zip(upper[1:], lower[1:], strict=True))
    parts = all(n.isalpha() and {words.ITEM, words.SCORE} & words.families(words.terms(n)) for n in names[1:])
    # A survey names its own columns alike in both rows: StartDate, Start Date.
    echoes = sum(bool(high) and folded(high) == folded(low) for high, low in zip(upper, lower, strict=True))
    survey = upper != lower and echoes >= (1 if names_numbers else 3)
    return bool((names_numbers and spans) or (parts and len(set(names)) < len(names)) or survey)


def _looks_like_data(frame: Frame) -> bool:
    """Numbers that could be scores, or words that come back in the cells, and no word over a column of numbers."""
    first, numeric = frame.columns[0], [column for column in frame.columns if column.numeric]
    serial = first.terms[:1] == words.terms(first.text(0))[:1]  # `Person A` above `Person B` is no heading.
    known = first.named(words.ITEM, words.CASE, words.IDENTIFIER, words.REMARK) and not serial
    if known or any(column.terms and column.heading.lower() not in MARKERS for column in numeric):
        return False
    if numbers := [number for kind, number in (understood(c.heading) for c in numeric) if kind >= WHOLE]:
        counts_up = (np.diff(numbers) == 1).all() and (len(numbers) > 4 or not first.heading)
        return not (counts_up or min(numbers) > 10 + 2 * max(column.top for column in numeric))
    headings = {folded(column.heading) for column in frame.columns}
    return (serial and first.heading[-1:].isdigit()) or any(headings & column.vocabulary for column in frame.columns)


def _has_names_below(frame: Frame) -> bool:
    """Whether the first row of data holds only words that never recur, over numbers or over words that do."""
    columns = [column for column in frame.columns if column.codes[0]]
    if len(frame.rows) < 3 or len(columns) < 2 or columns[0].text(0).startswith(words.QUALTRICS_IMPORT):
        return False
    if numeric := [column for column in frame.columns if column.numeric]:
        unlike = all(words.terms(column.text(0)) for column in numeric)
    else:
        same = len({column.text(0) for column in columns}) == 1
        unlike = not columns[0].above and (same or 4 * len(columns[0].words) < 3 * columns[0].word_count)
    return unlike and all(column.kinds[0] == WORD and (column.levels == 0).sum() == 1 for column in columns)
