"""The signs that a column holds a list's items, their scores or their order."""

import numpy as np

from mfpy.core.arrays import Floats
from mfpy.read.cells import level_count, paired, places_within
from mfpy.read.guess import totals, words
from mfpy.read.guess.labels import can_extend_label
from mfpy.read.guess.profile import Profile, alike, one_heading, series
from mfpy.read.guess.sketch import SURE, WEAK, Sketch, kept

_ENOUGH = 6
"""So many rows that repeat a label show that a pattern within the cases is no chance."""


def _steps(sketch: Sketch, column: Profile) -> Floats:
    """How the numbers change from each row of a case to the next."""
    rows = np.argsort(sketch.cases, kind="stable")
    return np.extract(np.diff(sketch.cases[rows]) == 0, np.diff(column.numbers[rows]))


def order(sketch: Sketch, column: Profile) -> int:
    """Numbers that rank each case's rows, or rise along them. It is sure if they are named so, or count many rows."""
    other = column.named(words.SCORE, words.LATENCY, words.OCCASION) or column in sketch.texts
    if sketch.having("order") or not column.numeric or other or not sketch.varies(column):
        return 0
    many, steps = sketch.spare >= _ENOUGH or sketch.layout == "sessions", _steps(sketch, column)
    ranks = (places_within(sketch.cases, column.numbers) == column.numbers).mean() > 0.95
    if (
        column.named(words.ORDER)
        or (ranks and sketch.having("score"))
        or (many and (column.numbers == places_within(sketch.cases)).all())
    ):
        return SURE
    return sketch.layout == "long" and bool(ranks or (steps == 1).all() or (many and (steps > 0).mean() > 0.95))


def nearly_constant(sketch: Sketch, column: Profile) -> int:
    """All but a few cases have one value. It is weak if it could be the scores, or mark some cases' second lists."""
    listed = sketch.having("item") or sum(map(sketch.varies, sketch.texts)) > 1 or column.numeric
    if not listed or column.named(words.ITEM, words.SCORE) or not sketch.varies(column):
        return 0
    pairs, commonest = paired(sketch.cases, column.levels), np.zeros(level_count(sketch.cases), np.intp)
    np.maximum.at(commonest, sketch.cases, np.bincount(pairs)[pairs] * (column.codes != 0))
    odd = int(np.count_nonzero(column.codes) - commonest.sum())
    slips = sketch.options.labels is not None or odd == column.changes_within(sketch.cases)
    other_role = column in sketch.contents and not sketch.having("score" if column.numeric else "item")
    return WEAK + (slips and not other_role) if 5 * odd <= sketch.spare else 0


def item_column(sketch: Sketch, column: Profile) -> int:
    """A text that changes within a case, or else any text, or else such numbers. Many values come before few."""
    varying = [other for other in sketch.texts if sketch.varies(other) or other.named(words.ITEM)]
    if sketch.having("item") or column not in (varying or sketch.texts or filter(sketch.varies, sketch.numbers)):
        return 0
    return SURE + 2 * column.named(words.ITEM) + (column.variety(sketch.cases) > 0.6)


def numbered_occasion(sketch: Sketch, column: Profile) -> int:
    """Numbers that come in rising blocks within the cases, as 1, 1, 2, 2 does."""
    if not can_extend_label(sketch) or not column.numeric or column.named(words.SCORE) or not sketch.varies(column):
        return 0
    firsts = column.numbers[np.unique(sketch.cases, return_index=True)[1]]
    start_alike = (firsts == np.nanmin(column.numbers)).mean() > 0.6 or sketch.spare > 2 * _ENOUGH
    return bool(start_alike and (_steps(sketch, column) >= 0).all())


def score_column(sketch: Sketch, column: Profile) -> int:
    """One that is named so, or else numbers that change within a case. A time, or an item's own number, is weak."""
    # `Weight` or `Grade` may describe the case, if it changes only between cases.
    named = [
        c
        for c in sketch.contents
        if c.named(words.SCORE) and (sketch.spare < 2 or sketch.varies(c) or not c.levels.any())
    ]
    if (
        sketch.having("score")
        or not sketch.having("item")
        or column not in (named or filter(sketch.varies, sketch.numbers))
    ):
        return 0
    items = sketch.having("item")[0].levels
    of_item = level_count(items) < sketch.size - 2 and not column.changes_within(items)
    return WEAK + bool(named or not (of_item or column.named(*words.GROUPING) or (column.numbers > 100).mean() > 0.5))


def steady(sketch: Sketch, column: Profile) -> int:
    """In a list without scores, numbers that change only between cases, with too few rows to be sure of that."""
    unsure = sketch.spare < _ENOUGH or column.named(words.SCORE)
    return unsure and column in sketch.numbers and not sketch.having("score")


def second_list(sketch: Sketch, column: Profile) -> int:
    """It tells apart a case's mentions of one item, or it is text that comes in blocks, or has few values."""
    if not can_extend_label(sketch) or not sketch.having("item") or column.unique or not sketch.varies(column):
        return 0
    items, pairs = sketch.having("item")[0].levels, paired(sketch.cases, column.levels)
    mentions, runs = (
        paired(sketch.cases, items),
        np.count_nonzero(np.diff(pairs[np.argsort(sketch.cases, kind="stable")])),
    )
    separates = level_count(mentions) < sketch.size > level_count(pairs) and column.tells_apart(mentions)
    blocks = runs < level_count(pairs) <= 0.75 * sketch.size
    few = level_count(column.levels) <= min(12, sketch.size / 2) and column.changes_within(items) > 0
    return bool(separates or column.named(words.DESCRIPTIVE) or (not column.numeric and (blocks or few)))


def changing(sketch: Sketch, column: Profile) -> int:
    """What is left, if it changes within a case. It may mark occasions, unless it is a time or the user has spoken."""
    if (column.is_remark and not (column.dated and ":" not in column.words[0])) or not sketch.varies(column):
        return 0
    spoken = sketch.options.layout or sketch.options.items or sketch.options.scores or not can_extend_label(sketch)
    rival = (
        column.textual
        or column.named(words.ORDER, words.LATENCY)
        or (column.numeric and column.unique and column.top > 100)
    )
    return 0 if spoken and column.dated else WEAK + bool(spoken or rival)


def session(sketch: Sketch, column: Profile) -> int:
    """The columns that are numbered alike. Other numbers that change within a person are weak beside those."""
    numbered = next(iter(series(sketch.numbers)), None)
    if numbered and column.terms == numbered[0].terms:
        return SURE
    return (WEAK if numbered else SURE) if column in sketch.numbers and sketch.varies(column) else 0


@kept
def _slots(sketch: Sketch) -> list[Profile]:
    first = [column for column in sketch.having(None) if column is sketch.label and not column.is_fact]
    similar = alike(first + sketch.texts)
    return similar if len(similar) > 1 and all(column.heading for column in similar) else first + sketch.texts


def slot(sketch: Sketch, column: Profile) -> int:
    """The texts that are alike. Another is weak, unless those are numbered."""
    return SURE if column in _slots(sketch) else int(column in sketch.texts and not one_heading(_slots(sketch)))


@kept
def _slot_scores(sketch: Sketch) -> tuple[list[Profile], int]:
    places, numbers = {column.position + 1 for column in sketch.having("item")}, sketch.numbers
    named, beside = [c for c in numbers if c.named(words.SCORE)], [c for c in numbers if c.position in places]
    in_step = [members for members in series(numbers) if len(members) == len(places)]
    if len(named) != len(places) and in_step:
        return in_step[0], WEAK + (len(in_step) == 1 or bool(sketch.having("score")))
    if named or len(beside) >= min(2, len(places)):
        return named or beside, SURE
    return numbers[-len(places) :], len(places) <= len(numbers) and not sketch.having("score")


def slot_score(sketch: Sketch, column: Profile) -> int:
    """As many columns as list items, if they are named so, numbered alike or beside them. The last ones are weak."""
    columns, signs = _slot_scores(sketch)
    return signs * (column in columns)


def list_cell(sketch: Sketch, column: Profile) -> int:
    texts = (
        sketch.texts or [c for c in sketch.numbers if c.holds_lists] or [c for c in sketch.having(None) if c.textual]
    )
    lists = [other for other in texts if (other.holds_lists or other.spaced) and not other.named(words.SCORE)]
    return SURE * (
        not sketch.having("item") and column in (lists or [c for c in texts if c.named(words.ITEM)] or texts)
    )


def scores_apart(sketch: Sketch, column: Profile) -> int:
    numbers = column.holds_lists and not any(map(str.isalpha, "".join(column.words)))
    return column.word_count > 0 and (numbers or column.named(words.SCORE))


@kept
def turned(sketch: Sketch) -> list[Profile]:
    """The columns of a table on its side: one of items, then each case's scores."""
    columns = [c for c in sketch.frame.columns if c not in sketch.roles or sketch.roles[c].role in ("item", "score")]
    lists = any((c.textual and not sketch.is_worded(c)) or not c.heading or c.named(words.ITEM) for c in columns[1:])
    return columns if len(columns) > 2 and not lists and len(sketch.having("item")) < 2 else []


def turned_total(sketch: Sketch, column: Profile) -> int:
    return totals.total_column(sketch, column) if turned(sketch) else 0


def score_beside(sketch: Sketch, column: Profile) -> int:
    """Numbers, or a blank or a score's heading, just after a column of items."""
    before = sketch.frame.columns[column.position - 2]
    follows = column.position > 1 and not before.named(words.SCORE) and (before.named(words.ITEM) or not before.numeric)
    scores = column.numeric or column.named(words.SCORE) or not (column.textual or column.heading)
    return bool(turned(sketch)) or (follows and scores and not column.above)
