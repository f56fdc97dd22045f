"""The signs that a column holds a list's items, their scores or their order."""

import numpy as np

from mfpy.read.cells import level_count, paired, places_within
from mfpy.read.guess import words
from mfpy.read.guess.profile import Profile, alike, series
from mfpy.read.guess.sketch import ENOUGH, SURE, WEAK, Sketch


def _in_blocks(sketch: Sketch, column: Profile) -> bool:
    """Whether a case's rows come in blocks that share a value, as in 1, 1, 2, 2."""
    pairs = paired(sketch.cases, column.levels)[np.argsort(sketch.cases, kind="stable")]
    return bool(np.count_nonzero(np.diff(pairs)) < level_count(pairs) <= 0.75 * sketch.size)


def order(sketch: Sketch, column: Profile) -> int:
    """Numbers that rank each case's rows, or rise along them. It is sure if they are named so, or count many rows."""
    other = column.named(words.SCORE, words.LATENCY, words.OCCASION) or column in sketch.texts
    if sketch.having("order") or not column.numeric or other or not sketch.varies(column):
        return 0
    many, places = sketch.spare >= ENOUGH, places_within(sketch.cases)
    if column.named(words.ORDER) or (many and (column.numbers == places).all()):
        return SURE
    ranks = places_within(sketch.cases, column.numbers)
    rising = many and (ranks == places).mean() > 0.95 and not _in_blocks(sketch, column)
    return sketch.layout == "long" and bool(rising or column.counts_up or (ranks == column.numbers).mean() > 0.95)


def nearly_constant(sketch: Sketch, column: Profile) -> int:
    """All but a few cases have one value. Unless the labels are given, it may mark second lists."""
    changes = not column.named(words.ITEM, words.SCORE) and sketch.varies(column)
    return changes and column.follows(sketch.cases) and WEAK + (sketch.options.labels is not None)


def item_column(sketch: Sketch) -> dict[Profile, int]:
    """Cells of lists or a text that changes within a case, or else any text or numbers. The richest comes first."""
    if sketch.layout == "cell":
        likely = [c for c in sketch.texts if (c.holds_lists or c.spaced) and not c.named(words.SCORE)]
    else:
        likely = [c for c in sketch.texts if sketch.varies(c) or c.named(words.ITEM)]
    columns = likely or sketch.texts or [column for column in sketch.free if not (column.is_fact or column.empty)]
    return {} if sketch.having("item") else {c: SURE + len(c.vocabulary) * c.word_count for c in columns}


def category(sketch: Sketch, column: Profile) -> int:
    """A text with fewer values than the items, which goes with the wording and not with the case."""
    if sketch.options.items or column not in sketch.texts or not sketch.having("item") or not sketch.varies(column):
        return 0
    wordings = sketch.having("item")[0].levels
    return level_count(column.levels) < level_count(wordings) and column.follows(wordings)


def score_column(sketch: Sketch) -> list[Profile]:
    """Numbers that are named so, or else change within a case. A time, or an item's own number, is weak."""
    varying = list(filter(sketch.varies, sketch.numbers))
    # `Weight` or `Grade` may describe the case, if it changes only between cases.
    named = [c for c in sketch.numbers if c.named(words.SCORE) and (c in varying or sketch.spare < 2 or c.top == 1)]
    items = [c.levels for c in sketch.having("item") if level_count(c.levels) < sketch.size - 2]
    rating = [c for c in varying if all(map(c.changes_within, items)) and not c.named(*words.GROUPING)]
    steady = [column for column in sketch.numbers if sketch.spare < ENOUGH or column.named(words.SCORE)]
    found = SURE * named or varying + [column for column in rating if (column.numbers > 100).mean() < 0.5] or steady
    return [] if sketch.having("score") else found


def second_list(sketch: Sketch, column: Profile) -> int:
    """It comes in blocks, or is a text that tells apart a case's mentions of one item."""
    if not sketch.having("item") or column.named(words.SCORE) or not sketch.may_extend_label(column):
        return 0
    mentions = paired(sketch.cases, sketch.having("item")[0].levels)
    separates = not column.numeric and column.variety(mentions) == 1 > column.variety(sketch.cases)
    return separates or _in_blocks(sketch, column) or column.named(words.DESCRIPTIVE)


def changing(sketch: Sketch, column: Profile) -> int:
    """What is left, if it changes within a case. It may mark occasions, unless it is a time or the user has spoken."""
    spoken = any([sketch.options.layout, sketch.options.items, sketch.options.scores, sketch.options.labels])
    if (column.is_remark and (spoken or not column.dated or ":" in column.words[0])) or not sketch.varies(column):
        return 0
    return WEAK + (spoken or column.named(words.ORDER, words.LATENCY) or (column.top > 100 and column.unique))


def sessions(sketch: Sketch) -> list[Profile]:
    """The columns that are numbered alike. Other numbers that change within a person are weak beside those."""
    varying = list(filter(sketch.varies, sketch.numbers))
    return varying + SURE * next(iter(series(sketch.numbers)), varying)


def slots(sketch: Sketch) -> list[Profile]:
    """The texts that are alike. Another is weak, unless those are numbered."""
    texts = [column for column in sketch.free if column is sketch.label and not column.is_fact] + sketch.texts
    similar = alike(texts) if len(alike(texts)) > 1 and texts[-1].heading else texts
    return similar + (similar if series(similar) == [similar] else texts)


def slot_scores(sketch: Sketch) -> list[Profile]:
    """As many columns as list items, if they are named so, numbered alike or beside them. The last ones are weak."""
    places, numbers = {column.position + 1 for column in sketch.having("item")}, sketch.numbers
    named, beside = [c for c in numbers if c.named(words.SCORE)], [c for c in numbers if c.position in places]
    in_step = [members for members in series(numbers) if len(members) == len(places)]
    if len(named) != len(places) and in_step:
        return in_step[0] * (SURE if len(in_step) == 1 or sketch.having("score") else WEAK)
    if named or len(beside) >= min(2, len(places)):
        return SURE * (named or beside)
    return numbers[-len(places) :] if len(places) <= len(numbers) and not sketch.having("score") else []


def turned(sketch: Sketch) -> list[Profile]:
    """The columns of a table on its side: one of items, then each case's scores."""
    columns = [c for c in sketch.frame.columns if c not in sketch.roles or sketch.roles[c].role in ("item", "score")]
    lists = any((c.textual and not sketch.is_worded(c)) or not c.heading or c.named(words.ITEM) for c in columns[1:])
    return columns if len(columns) > 2 and not lists and len(sketch.having("item")) < 2 else []


def score_beside(sketch: Sketch, column: Profile) -> int:
    """Numbers, or a score's heading or none, just after a column of items."""
    before = sketch.frame.columns[column.position - 2]
    follows = column.position > 1 and (before.named(words.ITEM) or not (before.numeric or before.named(words.SCORE)))
    scores = column.numeric or column.named(words.SCORE) or not (column.heading or column.textual)
    return follows and scores and not column.above
