"""The signs that a column of a table is no item."""

from typing import NamedTuple

import numpy as np

from mfpy.read.formats.cells import COMMA
from mfpy.read.guess import words
from mfpy.read.guess.profile import Profile, repeats, sharing_words
from mfpy.read.guess.sketch import Sketch, kept
from mfpy.read.guess.suspects import COMMON_SCALE, is_code, off_scale


class Scale(NamedTuple):
    """What the columns of numbers are usually like."""

    columns: list[Profile]
    top: float
    raised: float
    """The share of cases."""
    up_to: list[int]
    """How many scores are at most 1, 2 and 3, and how many there are in all."""


@kept
def _scale(sketch: Sketch) -> Scale:
    columns = [column for column in sketch.having(None) + sketch.having("item") if column.numeric and column.raised]
    if len(columns) < 3:
        return Scale(columns, np.nan, np.nan, [])
    values, uses = (np.concatenate(parts) for parts in zip(*(column.tally for column in columns), strict=True))
    top, raised = np.median([(column.top, column.raised / sketch.size) for column in columns], axis=0)
    return Scale(columns, top, raised, [uses[values <= most].sum() for most in (1, 2, 3, np.inf)])


@kept
def _answers(sketch: Sketch) -> set[Profile]:
    """Columns that share a few words. If rows repeat them, slips in typing may have added any number."""
    shared = sharing_words([column for column in sketch.having(None) if column.textual])
    return set(shared if repeats(shared) > 0.05 else sharing_words([column for column in shared if column.few_words]))


def description(sketch: Sketch, column: Profile) -> int:
    """Text, unless it may be scores: slips, ticks, answers, or words among a good many numbers."""
    if column.numeric or column.empty:
        return column.is_remark or (column.named(words.DESCRIPTIVE) and (column.coded or column.word_count > 0))
    if column.is_fact:
        return True
    slips = 2 * column.word_count <= sketch.size and all(
        len(word) <= 2 + 2 * word[0].isdigit() for word in column.words
    )
    ticks = column.ticked and 1 < column.word_count < sketch.size
    worded = column in _answers(sketch) or sketch.is_worded(column)
    return column.dated or not (slips or ticks or worded or 10 * column.number_count > column.word_count)


def named_fact(sketch: Sketch, column: Profile) -> int:
    """`Visits` may well be an item, but not if no case has 0."""
    counts = column.named(words.OCCASION) and column.raised == column.number_count
    return column.number_count > 0 and (
        counts or column.names_cases or column.named(words.DESCRIPTIVE, words.IDENTIFIER)
    )


def ticked_codes(sketch: Sketch, column: Profile) -> int:
    """`1,3` may be two ticked boxes, if the numbers around each comma rise, and decimals would be out of place."""
    if not any(column.census[COMMA : COMMA + 1]):
        return 0
    wholes, tenths = np.divmod(np.round(10 * column.numbers[column.kinds == COMMA], 6), 10)
    alone = sketch.frame.grid.point_is_decimal and not any(
        (c.tally[0] % 1).any() for c in sketch.numbers if c is not column
    )
    return bool(((wholes > 0) & (wholes < tenths) & (tenths % 1 == 0)).all() and (alone or (tenths != 5).any()))


@kept
def far_above(sketch: Sketch) -> set[Profile]:
    columns = _scale(sketch).columns
    return {columns[at] for at in off_scale([column.tally for column in columns], sketch.size)}


def display_order(sketch: Sketch, column: Profile) -> int:
    """Beside other items, a run of k columns that hold 1 to k, with no number twice in a row."""
    return column in _permutations(sketch)


@kept
def _permutations(sketch: Sketch) -> set[Profile]:
    columns, found = _scale(sketch).columns, set[Profile]()
    for start, column in enumerate(columns):
        # A short file may lack the highest place in some columns.
        for length in (
            range(max(2, int(column.top)), int(column.top) + 3) if column.raised == column.number_count > 3 else ()
        ):
            run = columns[start : start + length]
            if len(run) == length < min(len(columns), 100) and max(other.top for other in run) == length:
                ranked = np.sort([other.numbers[:50] for other in run], axis=0)
                ordered = ((ranked == np.arange(1, length + 1)[:, None]) | np.isnan(ranked)).all()
                found.update(run if ordered and (ranked[-1] == length).sum() > 3 else ())
    return found


def group_code(sketch: Sketch, column: Profile) -> int:
    """Two or three low values, which the others' scores would seldom give so often. Among ticks, higher values."""
    scale, (values, uses) = _scale(sketch), column.tally
    if scale.top == 1:
        return bool(2 * uses[values > 1].sum() > max(2, column.raised / 4))
    if column.raised < max(2, sketch.size / 5) or not 1 <= column.top <= min(scale.top - 2, 3):
        return 0
    share = (scale.up_to[int(column.top) - 1] - column.raised) / (scale.up_to[-1] - column.raised)
    # A code is never 0, or else it is 0 and 1. Among many items, one or another is mild by chance.
    usual_code = column.raised == sketch.size or column.top == 1
    return bool(max(share, 0.1) ** column.raised < (0.03 if usual_code else 0.001 / len(scale.columns)))


def never_absent(sketch: Sketch, column: Profile) -> int:
    """A number above 0 for nearly every case, where most items are often absent."""
    usual, full = (
        _scale(sketch).raised,
        column.number_count == column.tally[1][column.tally[0] > 0].sum() >= 0.95 * sketch.size,
    )
    return bool(
        full
        and max(column.top, _scale(sketch).top) > 1
        and usual < 0.85
        and (sketch.size > 5 or usual**sketch.size < 0.03)
    )


def measurement(sketch: Sketch, column: Profile) -> int:
    """Mostly fractions, or mostly above 10, where the items are small whole numbers."""
    scale, values = _scale(sketch), column.tally[0]
    odd = (values % 0.5 > 0) | ((values > COMMON_SCALE) & ~is_code(values))
    return bool(scale.top <= COMMON_SCALE and scale.top % 0.5 == 0 and odd.sum() > max(2, len(values) / 2))
