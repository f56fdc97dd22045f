"""Rules that tell the layout. Each gives the layouts that fit, the likeliest first: more than one is a query."""

from itertools import combinations

import numpy as np

from mfpy.read.cells import keys_of, level_count, paired
from mfpy.read.guess import words
from mfpy.read.guess.profile import Profile, alike, likeness, one_heading, repeats, series, sharing_words
from mfpy.read.guess.sketch import Sketch
from mfpy.read.options import Layout

Fits = tuple[Layout, ...]


def _first(sketch: Sketch) -> Profile | None:
    """The likely label, if it is text that may yet list items."""
    label = sketch.label
    return label if label and label.textual and label not in sketch.chosen and not label.names_cases else None


def _are_people(columns: list[Profile]) -> bool:
    """`Person A`, `Person B`, or `P1`, `P2` over text."""
    family = words.CASE if all(column.textual for column in columns) else words.PERSON
    named = all(family.match(c.terms[:1]) or (c.textual and c.terms == ["p"]) for c in columns)
    return named and len(columns) > 1 and len({column.terms[0] for column in columns}) == 1


def pair_columns(sketch: Sketch) -> list[Profile]:
    """Two columns that hold the same labels, and between them most pairs of these."""
    columns = [c for c in sketch.frame.columns if c.codes.all() and not c.is_index]
    for one, other in combinations(columns[:3], 2) if len(sketch.frame.columns) <= 5 and sketch.size > 2 else ():
        first, second = set(one.texts()), set(other.texts())
        count = len(first | second)
        pairs, distinct = count * (count - 1) // 2, level_count(paired(one.levels, other.levels))
        whole = distinct == sketch.size and distinct in (pairs, pairs + count, 2 * pairs, count**2)
        if len(first & second) >= max(1, count - 2) and (
            whole or (one.textual and 2 * distinct > max(pairs, 1.6 * sketch.size))
        ):
            return (
                [one, other]
                if any(c.numeric and not c.is_fact and c not in (one, other) for c in sketch.frame.columns)
                else []
            )
    return []


def pairs_of_cases(sketch: Sketch) -> Fits:
    pair = pair_columns(sketch)
    return ("matrix", "long", "table") if pair and (pair[0].textual or sketch.size > 5) else ()


def people_over_lists(sketch: Sketch) -> Fits:
    label, texts, numbers = sketch.label, sketch.texts, sketch.numbers
    if not label or not label.textual or label in sketch.chosen:
        return ()
    twice = label.above and not label.names_cases and any(label.heading == column.heading for column in texts)
    unheaded = label.heading and numbers and not any(column.heading for column in numbers) and not label.names_cases
    named = texts and len(numbers) in (0, len(texts) + 1) and (_are_people([label, *texts]) or unheaded)
    return ("columns",) if twice or named else ()


def people_over_scores(sketch: Sketch) -> Fits:
    """The headings look more like people than the first column does, or as much so under a blank corner."""
    first, numbers = _first(sketch), sketch.numbers
    if not first or first.position > 1 or sketch.texts or not sketch.frame.header:
        return ()
    if _are_people([column for column in sketch.open if column.numeric]):
        return "columns", "table"
    if len(numbers) < 2 or sketch.spare or all(words.CASE.match(words.terms(word)[:1]) for word in first.words[:9]):
        return ()
    across = likeness(column.heading for column in numbers)
    if first.named(words.ITEM) or across > first.likeness == 0:
        return "columns", "table"
    return ("table", "columns") if across > first.likeness or (across == first.likeness and not first.heading) else ()


def answers_in_words(sketch: Sketch) -> Fits:
    """A few words that come back in several columns are a rating grid. It is sure if rows have a word twice."""
    texts = [c for c in sketch.open + sketch.having("item") if c.textual and not (c.names_cases or c.is_fact)]
    shared = sharing_words([column for column in texts if not sketch.is_worded(column)])
    repeated = len(shared) > 1 and repeats(shared) > 0.05
    grid = sharing_words([column for column in shared if column.few_words and (column.heading or repeated)])
    if repeated and not one_heading(shared):  # Slips in typing can give a scale any number of words.
        grid = shared
    if len(grid) < 2 or _are_lists(sketch, grid, texts):
        return ()
    if sketch.frame.columns[0] in grid and all(column.word_count == len(column.words) for column in grid):
        return "columns", "pairs", "table"
    order: Fits = ("table", "pairs") if repeats(grid) > 0.05 or sketch.size < 6 else ("pairs", "table")
    return (*order, "long") if sketch.spare and len(grid) == 2 else order


def _are_lists(sketch: Sketch, grid: list[Profile], texts: list[Profile]) -> bool:
    """Few words are lists under `Item 1`, `Item 2`, beside scores, beside longer lists, or down repeated labels."""
    scores = {column.position - 1 for column in sketch.frame.columns if column.numeric or column.named(words.SCORE)}
    numbered = [c for members in series(texts) for c in members if c.named(words.ITEM) or c.position in scores]
    longer = [column for column in texts if not column.few_words]
    slots = numbered or [column for column in grid if column in alike([column, *longer])]
    coded = (
        len(grid) == 2
        and sketch.label not in grid
        and not (sketch.label and sketch.label.is_fact)
        and 3 * sketch.spare >= sketch.size
    )
    return coded or (bool(slots) and not repeats(slots) and (bool(numbered) or slots == grid))


def no_labels(sketch: Sketch) -> Fits:
    """The first column lists items instead of naming cases."""
    first, texts, numbers = _first(sketch), sketch.texts, sketch.numbers
    if first and not texts and not numbers and not first.known_answers:
        if len(sketch.frame.columns) == 1 and (np.diff(sketch.frame.rows) > 1).sum() > 1:
            return "blocks", "cell"
        return ("cell",) if sketch.open == [first] or first.holds_lists else ()
    if not first or not texts or len(numbers) not in (0, len(texts) + 1) or first not in alike([first, *texts]):
        return ()
    return ("pairs",) if first.named(words.ITEM) else ("columns", "pairs", "table") if first.heading else ()


def side_by_side(sketch: Sketch) -> Fits:
    """Several like columns of text. It is sure if they share a heading, and have scores for each or for none."""
    texts, numbers = sketch.texts, sketch.numbers
    slots = alike(texts)
    slots = texts if len(slots) == 1 and not slots[0].heading else slots
    stacked = 3 * sketch.spare >= sketch.size and not one_heading(slots)
    if len(slots) < 2 or stacked:
        varied = [column for column in texts if 2 * len(column.words) > column.word_count and not column.names_cases]
        followed = {column.position + 1 for column in varied} & {column.position for column in numbers}
        return ("pairs", "table") if len(followed) > 1 and not stacked else ()
    named = all(column.named(words.ITEM) for column in slots)
    beside = {column.position + 1 for column in slots} <= {column.position for column in numbers}
    in_step = any(len(members) == len(slots) and members[0].terms != slots[0].terms for members in series(numbers))
    related = slots[0].textual and (named or not slots[-1].heading or (one_heading(slots) and sharing_words(slots)))
    if (
        related
        and (in_step or not numbers or (beside and (named or len(slots) == len(numbers))))
        and repeats(slots) <= 0.2
    ):
        return ("pairs",)
    if named or in_step or len(numbers) <= len(slots) + 2:
        return "pairs", "table"
    return ("table", "pairs") if len(slots) > 2 and not repeats(slots) else ()


def within_cells(sketch: Sketch) -> Fits:
    """Cells whose pieces come back in other cells."""
    numbers = sketch.numbers
    by_number = numbers if len(numbers) == 1 and not sketch.texts and sketch.frame.grid.point_is_decimal else []
    lists = [column for column in sketch.texts + by_number if column.holds_lists or column.spaced]
    if not lists or (sketch.spare and numbers and not by_number):
        return ()
    if not numbers and lists[0].holds_lists and not _unexplained(sketch):
        return ("cell",)
    if sketch.spare:
        return ("cell", "long") if lists[0].holds_lists else ()
    if len(numbers) <= 2:
        return "cell", "table"
    return ("table", "cell") if lists[0].spaced or lists[0].recurring(lists[0].separator) >= 0.5 else ()


def _unexplained(sketch: Sketch) -> int:
    """The rows that repeat a label, even with the session or the family's member."""
    keys = (
        [c for c in sketch.open if c.named(*words.GROUPING) or (c.named(words.OCCASION) and c not in sketch.numbers)]
        if sketch.spare
        else []
    )
    return sketch.size - level_count(paired(sketch.cases, keys_of(keys))) if keys else sketch.spare


def a_column_a_session(sketch: Sketch) -> Fits:
    """Repeated labels, a text that tells their rows apart, and several columns of scores."""
    if not _unexplained(sketch):
        return ()
    items = [column for column in sketch.texts if column.variety(sketch.cases) >= 0.8]
    measures = [column for column in sketch.numbers if column.changes_within(sketch.cases)] if items else []
    if len(measures) < 2 or (len(measures) < 4 and sum(column.named(words.SCORE) for column in measures) == 1):
        return ()
    named = any(column.named(words.ITEM) for column in items)
    if named and all(column.named(words.OCCASION) for column in measures):
        return ("sessions",)
    if not named and 3 * level_count(items[0].levels) * level_count(sketch.cases) < 4 * sketch.size:
        return "table", "sessions", "long"  # Everyone has the same few, as with occasions.
    return ("sessions", "long", "table") if series(measures) or len(measures) > 3 else ("long", "sessions", "table")


def down_the_rows(sketch: Sketch) -> Fits:
    """Labels that repeat, with text that changes from row to row."""
    label, cases, numbers = sketch.label, sketch.cases, sketch.numbers
    if label is None or not sketch.spare:
        return ()
    mostly = 3 * sketch.spare >= sketch.size
    few = len(numbers) <= 1 or (mostly and sum(bool(column.changes_within(cases)) for column in numbers) <= 3)
    if few and any(column.named(words.ITEM) or column in sketch.chosen for column in sketch.texts):
        return ("long",)
    varying = [column for column in sketch.texts if column.changes_within(cases) and not column.named(*words.GROUPING)]
    if not varying:
        by_number = any(column.filled.all() and column.tells_apart(cases) for column in numbers[:2])
        return ("table", "long") if mostly and few and by_number and sketch.size > 3 and _unexplained(sketch) else ()
    # A first column of numbers may be an item, and a text that never recurs may be the label.
    plain = label.names_cases or label in sketch.chosen or not any(column.unique for column in varying)
    # Two columns of categories repeat their pairs, but a person seldom lists an item twice.
    once = any(column.variety(cases) > 0.6 for column in varying)
    if few and mostly and plain and once:
        return ("long",)
    return (
        (("long", "table") if (once and plain) or not numbers else ("table", "long"))
        if few or len(numbers) <= 3
        else ()
    )


def numbered_mentions(sketch: Sketch) -> Fits:
    """The first column numbers the rows, and a later one repeats beside a text that tells its rows apart."""
    if not sketch.label or sketch.label.textual or sketch.size < 6 or len(sketch.numbers) > 6:
        return ()
    keys = [column for column in sketch.open if column.in_runs and 1 < level_count(column.levels) < 0.7 * sketch.size]
    fits = any(text.variety(key.levels) > 0.8 for key in keys for text in sketch.texts)
    return ("long", "table") if fits else ()


def columns_of_scores(sketch: Sketch) -> Fits:
    return ("table",) if len(sketch.numbers) > 1 or not sketch.texts else ()


def one_list(sketch: Sketch) -> Fits:
    """With at most one column of scores, only a heading can say that a text lists items."""
    if sum(column.named(words.ITEM) or column in sketch.chosen for column in sketch.texts) == 1:
        return ("long",) if sketch.numbers else ("cell",)
    return (
        ("long", "table", "columns", "cell", "pairs")
        if sketch.numbers
        else ("table", "cell", "pairs", "columns", "long")
    )
