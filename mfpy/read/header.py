"""Which row names the columns."""

import math
from collections import Counter

import numpy as np

from mfpy.core.arrays import Flags, Indices
from mfpy.core.errors import Misfit
from mfpy.core.text import folded
from mfpy.read import words
from mfpy.read.draft import Draft
from mfpy.read.formats.cells import EMPTY, MARKERS, WHOLE, WORD, Codes, Kinds
from mfpy.read.formats.grid import Grid

TOP = 60
"""The rows that are looked at to find the header."""


def header_rows(grid: Grid, chosen: int | None) -> tuple[int | None, int | None]:
    """The indices of the header's upper row, if it has two, and of its last."""
    if chosen == 0:
        return None, None
    if chosen is not None:
        if chosen not in grid.rows.tolist():
            raise Misfit(f"Row {chosen} is empty or left out, so it cannot be the header.", "Choose another.", "header")
        return None, int(np.searchsorted(grid.rows, chosen))
    kinds = grid.lexicon.kinds[grid.codes[:TOP]]
    first = next((row for row in range(len(kinds)) if not _is_title(grid, kinds, row)), 0)
    return (first, first + 1) if _has_second_row(grid, kinds, first) else (None, first)


def _numeric(kinds: Kinds) -> Flags:
    return np.asarray((kinds >= WHOLE).sum(axis=0) > (kinds == WORD).sum(axis=0))


def _is_title(grid: Grid, kinds: Kinds, row: int) -> bool:
    """A title is a single cell, a comment, or a few cells above a fuller row of names."""
    filled = (kinds != EMPTY).sum(axis=1)
    places = np.flatnonzero(kinds[row])
    gaps = np.diff(grid.rows[: len(kinds)]) > 1
    if filled.max() == 1:
        return bool(gaps[row : row + 1].any() and gaps.sum() == 1)
    margin = (kinds[filled == filled.max()] != EMPTY).any(axis=0).argmax()
    if len(places) == 1:
        # Over two columns, a lone cell on the right is a header with a blank corner.
        return bool(filled.max() > 2 or places[0] <= margin)
    if grid.lexicon.text(grid.codes[row, places[0]]).startswith("# ") and filled[row] < filled.max():
        return True
    if places[-1] >= margin + len(places):  # It has gaps, as a heading that spans columns does.
        return False
    for later in range(row + 1, min(row + 12, len(kinds) - 1)):
        if filled[later] > filled[row]:
            numeric = _numeric(kinds[later + 1 :])
            over_numbers = numeric.any() and (kinds[later, numeric] == WORD).all()
            set_off = gaps[row:later].any() and not gaps[later:-3].any()
            return bool((kinds[later] < WHOLE).all() and (over_numbers or set_off))
    return False


def _has_second_row(grid: Grid, kinds: Kinds, first: int) -> bool:
    """Names under spanning headings, `Item` and `Score` under people, or a survey's questions under their codes."""
    if first + 2 >= len(kinds) or (kinds[first + 1] >= WHOLE).any():
        return False
    upper, lower = (grid.lexicon.texts(grid.codes[row]) for row in (first, first + 1))
    numeric = _numeric(kinds[first + 2 :])
    names_numbers = numeric.any() and (kinds[first + 1, numeric] == WORD).mean() > 0.5
    if names_numbers and (kinds[first, numeric] == EMPTY).any():
        return True
    names = [name for name in lower if name]
    if len(set(names)) < len(names) and all(_heads_a_list(name) for name in names[1:]):
        return True
    # A survey names its own columns alike in both rows: StartDate, Start Date.
    echoes = sum(bool(high) and folded(high) == folded(low) for high, low in zip(upper, lower, strict=True))
    return upper != lower and echoes >= (1 if names_numbers else 3)


def _heads_a_list(name: str) -> bool:
    return name.isalpha() and (words.ITEM.match(words.terms(name)) or words.SCORE.match(words.terms(name)))


def has_row_names(grid: Grid, codes: Codes, lengths: Indices, headings: Codes, written: int) -> bool:
    """R leaves out the heading over its row names, so that every row is one cell longer than the header."""
    if not (lengths == written + 1).all() or not codes[:, written].any() or len(np.unique(codes[:, 0])) < len(codes):
        return False
    opening = words.terms(grid.lexicon.text(headings[0]))
    if not (words.CASE.match(opening) or words.IDENTIFIER.match(opening)):
        return True
    # The header has a name for the labels, so they must be in the second column, after R's row numbers.
    numbered = (grid.lexicon.numbers[codes[:, 0]] == np.arange(1, len(codes) + 1)).all()
    return bool(numbered and (len(np.unique(codes[:, 1])) == len(codes) or grid.lexicon.kinds[codes[0, 1]] == WORD))


def joined_names(upper: list[str], lower: list[str]) -> list[str]:
    """The lower row's names. Where they repeat, the heading that spans them tells them apart."""
    uses = Counter(map(folded, lower))
    names, spanning = [], ""
    for high, low in zip(upper, lower, strict=True):
        spanning = high or spanning
        names.append(high if not low else f"{spanning} {low}".strip() if uses[folded(low)] > 1 else low)
    return names


def looks_like_data(draft: Draft, numbers: list[float]) -> bool:
    """Numbers that could be scores, or words that come back in the cells, and no word over a column of numbers.

    `numbers` has each heading's number, or NaN.
    """
    first = draft.fields[0]
    known = first.named(words.ITEM, words.CASE, words.IDENTIFIER, words.REMARK)
    # `Person` is a heading, but `Person A` above `Person B` is not.
    if known and first.terms[:1] != words.terms(first.text(0))[:1]:
        return False
    over_numbers = [(column, number) for column, number in zip(draft.fields, numbers, strict=True) if column.numeric]
    if any(math.isnan(n) and column.heading.lower() not in {"", *MARKERS} for column, n in over_numbers):
        return False
    if named := [number for _, number in over_numbers if not math.isnan(number)]:
        counts_up = len(named) > 1 and named[0] in (0, 1) and (np.diff(named) == 1).all()
        top = max(np.nanmax(column.numbers, initial=0) for column, _ in over_numbers[len(over_numbers) // 2 :])
        far = len(set(named)) == len(named) > 1 and min(named) > max(10, 2 * top)
        return not (far or (counts_up and (len(named) > 4 or not first.heading)))
    headings = {folded(column.heading) for column in draft.fields if not column.above}
    return any(not headings.isdisjoint(column.vocabulary) for column in draft.fields if column.textual)
