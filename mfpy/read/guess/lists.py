"""Rules on the columns of lists: which hold the items, their scores and their order."""

from itertools import pairwise

import numpy as np

from mfpy.core.arrays import Floats
from mfpy.read.cells import level_count, paired, places_within
from mfpy.read.guess import totals, words
from mfpy.read.guess.labels import can_extend_label
from mfpy.read.guess.layouts import pair_columns
from mfpy.read.guess.profile import Profile, alike, one_heading, series
from mfpy.read.guess.sketch import Sketch

_ENOUGH = 6
"""So many rows that repeat a label show that a pattern within the cases is no chance."""


def _open(sketch: Sketch, columns: list[Profile]) -> list[Profile]:
    return [column for column in columns if column not in sketch.roles]


def _varying(sketch: Sketch, columns: list[Profile]) -> list[Profile]:
    return [column for column in _open(sketch, columns) if column.changes_within(sketch.cases)]


def _steps(sketch: Sketch, column: Profile) -> Floats:
    """How the numbers change from each row of a case to the next."""
    order = np.argsort(sketch.cases, kind="stable")
    return np.extract(np.diff(sketch.cases[order]) == 0, np.diff(column.numbers[order]))


def _orders(sketch: Sketch) -> list[Profile]:
    """Numbers that are 1, 2, 3 within each case, or that rise along it."""

    def fits(column: Profile) -> bool:
        ranks, steps = places_within(sketch.cases, column.numbers) == column.numbers, _steps(sketch, column)
        return bool(ranks.mean() > 0.95 or (steps == 1).all() or (len(steps) >= _ENOUGH and (steps > 0).mean() > 0.95))

    columns = [] if sketch.having("order") else _varying(sketch, [c for c in sketch.open if c.numeric])
    return [
        c
        for c in columns
        if not c.named(words.SCORE, words.LATENCY, words.OCCASION) and (c.named(words.ORDER) or fits(c))
    ]


def order(sketch: Sketch) -> list[Profile]:
    """It is sure if the heading agrees, or if many rows count up from 1."""
    places = places_within(sketch.cases)
    counts = [c for c in _orders(sketch) if sketch.spare >= _ENOUGH and (c.numbers == places).all()]
    return ([column for column in _orders(sketch) if column.named(words.ORDER)] + counts)[:1]


def possible_order(sketch: Sketch) -> list[Profile]:
    return [column for column in _orders(sketch) if column not in sketch.texts][:1]


def nearly_constant(sketch: Sketch) -> list[Profile]:
    """All but a few cases have one value. It is a slip, or else a score, or some cases' second occasion."""

    def fits(column: Profile) -> bool:
        counts = np.bincount(pairs := paired(sketch.cases, column.levels))[pairs] * (column.codes != 0)
        commonest = np.zeros(level_count(sketch.cases), np.intp)
        np.maximum.at(commonest, sketch.cases, counts)
        return bool(5 * (np.count_nonzero(column.codes) - commonest.sum()) <= sketch.spare)

    listed = sketch.having("item") or len(_varying(sketch, sketch.texts)) > 1
    columns = [
        c for c in _varying(sketch, sketch.open) if not c.named(words.ITEM, words.SCORE) and (listed or c.numeric)
    ]
    return list(filter(fits, columns))


def slips(sketch: Sketch) -> list[Profile]:
    """Nearly constant, where the user's answers leave no other role."""
    scored = sketch.having("score") or any(column.named(words.SCORE) for column in sketch.open)
    columns = nearly_constant(sketch) if sketch.options.labels is not None else []
    return [column for column in columns if scored or column.is_fact or not column.numeric]


def item_columns(sketch: Sketch) -> list[Profile]:
    """The texts that change within a case. Those that are named so, and change most, come first."""
    if sketch.having("item"):
        return []
    texts = _open(sketch, sketch.texts)
    named = [column for column in texts if column.named(words.ITEM)]
    columns = list(dict.fromkeys(_varying(sketch, texts) + named)) or texts or _varying(sketch, sketch.numbers)
    return sorted(columns, key=lambda column: (column not in named, column.variety(sketch.cases) < 0.6))


def _in_blocks(sketch: Sketch, column: Profile) -> bool:
    """Whether a case's rows with one value follow each other, and are mostly more than one."""
    pairs = paired(sketch.cases, column.levels)
    runs = np.count_nonzero(np.diff(pairs[np.argsort(sketch.cases, kind="stable")])) + 1
    return runs == level_count(pairs) <= 0.75 * sketch.size


def _separates(sketch: Sketch, column: Profile) -> bool:
    """Whether it tells apart a case's repeated mentions of an item, and does not differ in every row."""
    mentions = paired(sketch.cases, sketch.having("item")[0].levels)
    return level_count(mentions) < sketch.size and column.tells_apart(mentions) and not column.tells_apart(sketch.cases)


def numbered_occasions(sketch: Sketch) -> list[Profile]:
    """Numbers that come in rising blocks within the cases, as 1, 1, 2, 2 does."""

    def fits(column: Profile) -> bool:
        firsts = column.numbers[np.unique(sketch.cases, return_index=True)[1]]
        same_start = (firsts == np.nanmin(column.numbers)).mean() > 0.6
        return bool((_steps(sketch, column) >= 0).all() and (same_start or sketch.spare > 2 * _ENOUGH))

    columns = _varying(sketch, sketch.numbers) if can_extend_label(sketch) else []
    return [column for column in columns if column.numeric and not column.named(words.SCORE) and fits(column)][:1]


def _score_columns(sketch: Sketch) -> list[Profile]:
    """Those that are named so, or else those that change within a case."""
    if sketch.having("score") or not sketch.having("item"):
        return []
    named = [column for column in sketch.open if column.named(words.SCORE) and not column.empty]
    # `Weight` or `Grade` may describe the case, if it changes only between cases.
    named = [c for c in named if sketch.spare < 2 or c.changes_within(sketch.cases) or not c.levels.any()]
    return named or _varying(sketch, sketch.numbers)


def scores(sketch: Sketch) -> list[Profile]:
    """The only such column, unless it is more like a time, or like the item's own number."""
    if len(found := _score_columns(sketch)) != 1:
        return []
    column, items = found[0], sketch.having("item")[0].levels
    of_item = level_count(items) < sketch.size - 2 and not column.changes_within(items)
    odd = of_item or column.named(*words.GROUPING) or np.median(column.tally[0] if column.raised else 0) > 100
    return found if column.named(words.SCORE) or not odd else []


def possible_scores(sketch: Sketch) -> list[Profile]:
    return sorted(_score_columns(sketch), key=lambda column: column.top > 100)


def steady_numbers(sketch: Sketch) -> list[Profile]:
    """In a list without scores, numbers that change only between cases, with too few rows to be sure of that."""
    columns = [] if sketch.having("score") else _open(sketch, sketch.numbers)
    return [column for column in columns if sketch.spare < _ENOUGH or column.named(words.SCORE)]


def second_lists(sketch: Sketch) -> list[Profile]:
    """A column that may split a label's rows into several cases, such as a month, a date or a clinic."""
    if not can_extend_label(sketch) or not sketch.having("item"):
        return []
    items = sketch.having("item")[0].levels

    def fits(column: Profile) -> bool:
        few = (
            not column.numeric
            and level_count(column.levels) <= min(12, sketch.size / 2)
            and column.changes_within(items)
        )
        blocks = _in_blocks(sketch, column) and (column.dated or not column.numeric)
        return bool(few or blocks or column.named(words.DESCRIPTIVE) or _separates(sketch, column))

    dates = [
        c for c in sketch.having("attribute") if c.dated and c not in sketch.chosen and c.changes_within(sketch.cases)
    ]
    return [column for column in _varying(sketch, sketch.open) + dates if not column.unique and fits(column)][:1]


def changing(sketch: Sketch) -> list[Profile]:
    return _varying(sketch, sketch.open)


def sessions(sketch: Sketch) -> list[Profile]:
    """The columns that are numbered alike, or else all the numbers that change within a person."""
    columns = [c for c in sketch.open if c.numeric or c.empty or sketch.is_worded(c)]
    alike_columns = [
        members for members in series(columns + sketch.having("score")) if not all(c.empty for c in members)
    ]
    return _open(sketch, alike_columns[0]) if alike_columns else _varying(sketch, columns)


def further_sessions(sketch: Sketch) -> list[Profile]:
    return _varying(sketch, sketch.numbers)


def slots(sketch: Sketch) -> list[Profile]:
    texts = sorted({*sketch.texts, *(c for c in sketch.open if c is sketch.label)}, key=lambda column: column.position)
    texts = [column for column in texts if column in sketch.texts or not column.is_fact]
    similar = alike(texts)
    return similar if len(similar) > 1 and all(column.heading for column in similar) else texts


def further_slots(sketch: Sketch) -> list[Profile]:
    return [] if one_heading(sketch.having("item")) else _open(sketch, sketch.texts)


def _slot_scores(sketch: Sketch) -> list[list[Profile]]:
    """The sets of columns that could hold a score for each column of items."""
    places, numbers = {column.position for column in sketch.having("item")}, sketch.numbers
    if sketch.having("score") and not _open(sketch, numbers):
        return []
    beside = [column for column in numbers if column.position - 1 in places]
    named = [column for column in numbers if column.named(words.SCORE)]
    in_step = [members for members in series(numbers) if len(members) == len(places)]
    found = (
        [named] if len(named) == len(places) else in_step or [named or beside * (len(beside) >= min(2, len(places)))]
    )
    return [members for members in found if members]


def slot_scores(sketch: Sketch) -> list[Profile]:
    found = _slot_scores(sketch)
    return found[0] if len(found) == 1 else []


def possible_slot_scores(sketch: Sketch) -> list[Profile]:
    count, numbers = len(sketch.having("item")), _open(sketch, sketch.numbers)
    if sketch.having("score") or not 0 < count <= len(numbers):
        return []
    return next(iter(_slot_scores(sketch)), numbers[-count:])


def list_cells(sketch: Sketch) -> list[Profile]:
    if sketch.having("item"):
        return []
    texts = (
        _open(sketch, sketch.texts)
        or [c for c in sketch.numbers if c.holds_lists]
        or [c for c in sketch.open if c.textual]
    )
    lists = [column for column in texts if (column.holds_lists or column.spaced) and not column.named(words.SCORE)]
    return lists or [column for column in texts if column.named(words.ITEM)] or texts


def scores_apart(sketch: Sketch) -> list[Profile]:
    lists = [
        column for column in sketch.open if column.holds_lists and not any(map(str.isalpha, "".join(column.words)))
    ]
    return [c for c in sketch.open if (c.named(words.SCORE) and c.word_count) or (c in lists and c.word_count)]


def turned_items(sketch: Sketch) -> list[Profile]:
    """The first column of a table on its side, where each of the others holds one case's scores."""
    columns = sorted(sketch.open + sketch.having("item", "score"), key=lambda column: column.position)
    lists = any((c.textual and not sketch.is_worded(c)) or not c.heading or c.named(words.ITEM) for c in columns[1:])
    return columns[:1] if len(columns) > 2 and not lists and len(sketch.having("item")) < 2 else []


def turned_totals(sketch: Sketch) -> list[Profile]:
    return totals.named_columns(sketch) + totals.summing_columns(sketch) if turned_items(sketch) else []


def turned_scores(sketch: Sketch) -> list[Profile]:
    return sketch.open if turned_items(sketch) else []


def row_counts(sketch: Sketch) -> list[Profile]:
    return [c for c in sketch.open if c.numeric and c.unique and (c.position == 1 or c.named(words.ORDER))]


def scores_beside(sketch: Sketch) -> list[Profile]:
    """Numbers, or a blank or a score's heading, just after a column of text."""
    columns = sketch.frame.columns
    return [
        column
        for before, column in pairwise(columns)
        if (column.numeric or column.named(words.SCORE) or not (column.textual or column.heading)) and not column.above
        if not (before.named(words.SCORE) or (before.numeric and not before.named(words.ITEM)))
        and column in sketch.open
    ]


def first_column(sketch: Sketch) -> list[Profile]:
    return [] if sketch.having("item") else sketch.open[:1]


def pair_labels(sketch: Sketch) -> list[Profile]:
    return [] if sketch.options.labels else pair_columns(sketch)


def pair_values(sketch: Sketch) -> list[Profile]:
    return [] if sketch.having("score") else [c for c in sketch.open if c.numeric and not c.is_index]


def rest(sketch: Sketch) -> list[Profile]:
    return sketch.open


def numbers(sketch: Sketch) -> list[Profile]:
    return [column for column in sketch.open if column.numeric]
