"""The signs that a column of a table is no item."""

import numpy as np

from mfpy.read.formats.cells import COMMA
from mfpy.read.guess import words
from mfpy.read.guess.profile import Profile, series
from mfpy.read.guess.sketch import ENOUGH, Sketch
from mfpy.read.guess.suspects import COMMON_SCALE, is_code, off_scale


def description(sketch: Sketch, column: Profile) -> int:
    """Text, unless it may be scores: slips, ticks, answers, or words among a good many numbers."""
    if column.numeric or column.empty:
        second_id = column.names_cases and column.named(words.IDENTIFIER)
        return column.is_remark or second_id or (column.named(words.DESCRIPTIVE) and column.coded)
    if column.is_fact or column.names_cases or column.dated:
        return True
    slips = 2 * column.word_count <= sketch.size and all(len(w) <= 2 + 2 * w[0].isdigit() for w in column.words)
    ticks = column.ticked and 1 < column.word_count < sketch.size
    worded = column in sketch.answers or sketch.is_worded(column)
    return not (slips or ticks or worded or 10 * column.number_count > column.word_count)


def named_fact(sketch: Sketch, column: Profile) -> int:
    """`Visits` may well be an item, but not if no case has 0."""
    counts = column.named(words.OCCASION) and column.raised == column.number_count
    return column.numeric and (counts or column.names_cases or column.named(words.DESCRIPTIVE, words.IDENTIFIER))


def ticked_codes(sketch: Sketch, column: Profile) -> int:
    """`1,3` may be two ticked boxes, if the numbers around each comma rise, and decimals would be out of place."""
    if not any(column.census[COMMA : COMMA + 1]):
        return 0
    wholes, tenths = np.divmod(np.round(10 * column.numbers[column.kinds == COMMA], 6), 10)
    alone = not any((other.tally[0] % 1).any() for other in sketch.numbers if other is not column)
    odd = (tenths != 5).any() or (alone and sketch.frame.grid.point_is_decimal)
    return bool(odd and ((wholes > 0) & (wholes < tenths) & (tenths % 1 == 0)).all())


def _scored(sketch: Sketch) -> tuple[list[Profile], float, float]:
    """The columns of numbers and, if there are enough to tell, their usual top and share of cases that raise them."""
    columns = [column for column in sketch.free + sketch.having("item") if column.numeric and column.raised]
    sizes = [(column.top, column.raised / sketch.size) for column in columns]
    top, raised = np.median(sizes, axis=0) if len(columns) > 2 else (np.nan, np.nan)
    return columns, top, raised


def far_above(sketch: Sketch) -> list[Profile]:
    """By its usual value, or since it has mostly fractions or numbers above 10 where the items have neither."""
    columns, top, _ = _scored(sketch)
    found = {columns[at] for at in off_scale([column.tally for column in columns], sketch.size)}
    for column in columns if top <= COMMON_SCALE and top % 0.5 == 0 else ():
        values = column.tally[0]
        if ((values % 0.5 > 0) | ((values > COMMON_SCALE) & ~is_code(values))).sum() > max(2, len(values) / 2):
            found.add(column)
    return list(found)


def display_orders(sketch: Sketch) -> set[Profile]:
    """Beside other items, a run of k columns that hold 1 to k, with no number twice in a row."""
    columns, found = _scored(sketch)[0], set[Profile]()
    for start in (at for at, column in enumerate(columns) if column.raised == column.number_count > 3):
        # A short file may lack the highest place in some columns.
        for length in range(max(2, top := int(columns[start].top)), min(top + 3, len(columns), 100)):
            run = columns[start : start + length]
            if len(run) == length == max(column.top for column in run):
                ranked = np.sort([column.numbers[:50] for column in run], axis=0).T
                full = (ranked == np.arange(1, length + 1)) | np.isnan(ranked)
                found.update(run if full.all() and (ranked[:, -1] == length).sum() > 3 else ())
    return found


def group_codes(sketch: Sketch) -> list[Profile]:
    """Two or three low values, which the others' scores would seldom give so often. Among ticks, higher values."""
    columns, top, _ = _scored(sketch)
    if top == 1:
        return [c for c in columns if 2 * c.tally[1][c.tally[0] > 1].sum() > max(2, c.raised / 4)]
    low = [c for c in columns if c.raised >= max(2, sketch.size / 5) and c.top in (1, 2, 3) and c.top <= top - 2]
    up_to = {most: sum(c.tally[1][c.tally[0] <= most].sum() for c in columns) for most in (1, 2, 3, np.inf) if low}
    chance = {c: max(0.1, (up_to[c.top] - c.raised) / (up_to[np.inf] - c.raised)) ** c.raised for c in low}
    # A code is never 0, or else it is 0 and 1. Among many items, one or another is mild by chance.
    return [c for c in low if chance[c] < (0.03 if c.raised == sketch.size or c.top == 1 else 0.001 / len(columns))]


def never_absent(sketch: Sketch) -> list[Profile]:
    """A number above 0 for nearly every case, where most items are often absent. Q7 among Q1 to Q12 is just popular."""
    columns, top, raised = _scored(sketch)
    sparse = raised < 0.85 and (sketch.size >= ENOUGH or raised**sketch.size < 0.03)
    numbered = {c for members in series(columns) for c in members if len(members) > 2 and c.top > min(3, top - 2)}
    full = [c for c in columns if c.number_count == c.raised >= 0.95 * sketch.size and c not in numbered]
    return [column for column in full if sparse and max(column.top, top) > 1 and column.tally[0][0] > 0]
