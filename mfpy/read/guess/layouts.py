"""The signs of each layout."""

from itertools import combinations

import numpy as np

from mfpy.read.cells import level_count, paired, places_within
from mfpy.read.formats import Grid
from mfpy.read.guess import words
from mfpy.read.guess.profile import SAMPLE, Profile, alike, likeness, repeats, series, sharing_words
from mfpy.read.guess.sketch import SURE, WEAK, Sketch


def has_marked_lists(grid: Grid) -> bool:
    """As in ANTHROPAC, a line that starts with # opens each list, and so such lines come back further down."""
    marks = np.strings.startswith(grid.lexicon.raw[grid.codes[:SAMPLE, 0]], "#")
    narrow = np.count_nonzero(grid.codes[:SAMPLE]) < 2.5 * len(marks)
    return bool(narrow and marks[:3].any() and (marks[:-1] & ~marks[1:]).sum() > 1)


def pair_columns(sketch: Sketch) -> list[Profile]:
    """Two columns that hold the same labels, and between them most pairs of these, beside a column of numbers."""
    columns, rows = [c for c in sketch.frame.columns if c.codes.all() and not c.is_index], sketch.size
    for one, other in combinations(columns[:3], 2) if len(sketch.frame.columns) <= 5 and rows > 2 else ():
        first, second = set(one.distinct[2]), set(other.distinct[2])
        pairs = (count := len(first | second)) * (count - 1) // 2
        whole = columns[0].numeric and rows > 5 and rows in (pairs, pairs + count, 2 * pairs, count**2)
        most = 2 * rows > pairs if one.textual else whole
        valued = any(column.numeric for column in {*columns} - {one, other})
        same = len(first & second) >= max(1, count - 2)
        if valued and most and same and level_count(paired(one.levels, other.levels)) > 0.7 * rows:
            return [one, other]
    return []


def _first(sketch: Sketch) -> Profile | None:
    """The likely label, if it is text that may yet list items."""
    label = sketch.label
    return label if label and label.textual and label not in sketch.roles and not label.names_cases else None


def _are_people(names: list[str], family: words.Names = words.PERSON) -> bool:
    """`Person A`, `Person B`."""
    return family.match(opening := words.terms(names[0])[:1]) and words.terms(names[-1])[:1] == opening


def people_over_lists(sketch: Sketch) -> int:
    """The first column is like the other texts. It is sure if the header names people, or spans their scores."""
    first, texts, numbers = sketch.label, sketch.texts, sketch.numbers
    if not first or not first.textual or not first.heading or first in sketch.roles or not texts:
        return 0
    even, named = len(numbers) in (0, len(texts) + 1), _are_people([first.heading, texts[0].heading], words.CASE)
    if (first.above and first.terms == texts[0].terms) or (even and (named or (numbers and not numbers[0].heading))):
        return SURE
    lists = [column for column in alike([first, *texts]) if len(column.words) == column.word_count]
    return even and first.position < 3 and first in lists and not (first.names_cases or first.named(words.ITEM))


def people_across(sketch: Sketch) -> int:
    """2 if the headings over scores look much more like people than the first column does, and 1 if they may be."""
    first, names = _first(sketch), [c.heading for c in sketch.free if c.numeric or sketch.is_worded(c)]
    if not first or sketch.texts or sketch.spare or len(names) < 2 or _are_people(first.words):
        return 0
    across, down = likeness(names), likeness(first.words)
    plainly = _are_people(names) or first.named(words.ITEM) or across > down == 0
    return 2 if plainly else across > down or (across == down and not first.heading)


def answers_in_words(sketch: Sketch) -> int:
    """A few words that come back in several columns, unless these are numbered as items, or a list's and its codes."""
    shared = [column for column in sketch.free if column in sketch.answers and not sketch.is_worded(column)]
    coded = sketch.repeating and len(shared) == len(sketch.answers) == 2
    if len(shared) < 2 or coded or (series(shared) == [shared] and shared[0].named(words.ITEM)):
        return 0
    return repeats(shared) > 0.05 or (not sketch.numbers and all(column.filled.all() for column in shared))


def side_by_side(sketch: Sketch) -> int:
    """Several like columns of text. It is sure if they share a heading, and have scores for each or for none."""
    texts, numbers = [c for c in [_first(sketch)] if c and c.named(words.ITEM)] + sketch.texts, sketch.numbers
    slots = texts if texts and not texts[-1].heading else alike(texts)
    if len(slots) < 2 or (sketch.stacked and not series(texts)):
        beside = {column.position + 1 for column in texts} & {column.position for column in numbers}
        return len(beside) > 1 and not sketch.stacked
    named = all(column.named(words.ITEM) for column in slots)
    scored = len(slots) in map(len, [*series(numbers), [c for c in numbers if c.named(words.SCORE)]]) or not numbers
    related = any([named, not slots[-1].heading, series(slots) == [slots] and sharing_words(slots)])
    one_row_each = sketch.label in slots or not sketch.repeating
    sure = all([related, scored, one_row_each, slots[0].textual, repeats(slots) <= 0.2])
    return SURE if sure else any([named, scored, len(slots) > 2, len(numbers) < 5])


def lists_between_gaps(sketch: Sketch) -> int:
    return len(sketch.frame.columns) == 1 and bool(_first(sketch)) and int((np.diff(sketch.frame.rows) > 1).sum()) > 1


def within_cells(sketch: Sketch) -> int:
    """Cells whose pieces come back in other cells. It is sure if no column could hold scores instead."""
    if (first := _first(sketch)) and not sketch.contents:
        return SURE * (first.holds_lists or len(sketch.frame.columns) == 1)
    if any(column.holds_lists for column in sketch.texts) and not (sketch.spare and sketch.numbers):
        return WEAK + (not sketch.numbers and not sketch.repeating)
    by_number = len(sketch.contents) == 1 and sketch.frame.grid.point_is_decimal and sketch.contents[0].holds_lists
    return by_number or (not sketch.spare and any(column.spaced for column in sketch.texts))


def _measures(sketch: Sketch) -> list[Profile]:
    """The numbers that differ between a label's rows, if only in being blank, and are neither places nor times."""
    count, places = level_count(sketch.cases), places_within(sketch.cases)
    differ = (column for column in sketch.numbers if level_count(paired(sketch.cases, column.levels)) > count)
    return [c for c in differ if c.top <= 100 and not c.named(words.TIME) and (c.numbers != places).any()]


def a_column_a_session(sketch: Sketch) -> int:
    """Repeated labels, more different texts than anyone has rows, and many or numbered scores. Names make it sure."""
    if not sketch.repeating or not (series(sketch.numbers) or sum(map(sketch.varies, _measures(sketch))) > 2):
        return 0
    if any(column.named(words.ITEM) for column in sketch.texts):
        return WEAK + any(column.named(words.OCCASION) for column in sketch.numbers)
    return any(level_count(column.levels) > np.bincount(sketch.cases).max() for column in sketch.texts)


def down_the_rows(sketch: Sketch) -> int:
    """Labels that repeat, and a text that changes. It is sure if it is named so, or if people seldom repeat a word."""
    if not sketch.spare or len(measures := _measures(sketch)) > 3:
        return 0
    varying = [column for column in sketch.texts if sketch.varies(column) and not column.named(*words.GROUPING)]
    # A text that never recurs may be the label, and two columns of categories repeat their pairs.
    listing = any(c.variety(sketch.cases) > 0.6 and not c.unique for c in varying) and sketch.stacked
    if listing or named_list(sketch):
        return WEAK + (sum(map(sketch.varies, measures)) < 2 and (sketch.stacked or len(sketch.numbers) < 2))
    return bool(varying and len(sketch.numbers) <= 3)


def labels_later(sketch: Sketch) -> int:
    """The first column numbers the rows or lists the items, and a later one repeats where a text tells rows apart."""
    texts, most = ([first], 2) if (first := _first(sketch)) else (sketch.texts, 6)
    if not (first or (sketch.label and sketch.label.numeric)) or sketch.size < 6 or len(sketch.numbers) > most:
        return 0
    keys = [c for c in sketch.contents if c.codes.all() and c.in_runs and 1 < level_count(c.levels) < 0.7 * sketch.size]
    return any(text.variety(key.levels) > 0.8 for key in keys for text in texts)


def scores_in_columns(sketch: Sketch) -> int:
    """Several columns of scores, or one and no text. It is weak if labels mostly repeat, or differ in a text."""
    stacked = sketch.stacked and (sketch.size >= 8 or len(sketch.numbers) <= 2)
    if sketch.repeating and (stacked or any(map(sketch.varies, sketch.texts))):
        return WEAK
    scored = sketch.numbers or sketch.options.attributes or len(sketch.frame.columns) == 1
    return SURE * bool(len(sketch.numbers) > 1 or (scored and not sketch.texts))


def named_list(sketch: Sketch) -> bool:
    return sum(column.named(words.ITEM) or column in sketch.roles for column in sketch.texts) == 1
