"""The signs of each layout."""

from itertools import combinations

import numpy as np

from mfpy.read.cells import keys_of, level_count, paired, places_within
from mfpy.read.formats import Grid
from mfpy.read.guess import words
from mfpy.read.guess.profile import SAMPLE, Profile, alike, likeness, one_heading, repeats, series, sharing_words
from mfpy.read.guess.sketch import SURE, WEAK, Sketch, kept


def has_marked_lists(grid: Grid) -> bool:
    """As in ANTHROPAC, a line that starts with # opens each list, and so such lines come back further down."""
    marks = np.strings.startswith(grid.lexicon.raw[grid.codes[:SAMPLE, 0]], "#")
    narrow = np.count_nonzero(grid.codes[:SAMPLE]) < 2.5 * len(marks)
    return bool(narrow and marks[:3].any() and (marks[:-1] & ~marks[1:]).sum() > 1)


@kept
def pair_columns(sketch: Sketch) -> list[Profile]:
    """Two columns that hold the same labels, and between them most pairs of these, beside a column of numbers."""
    columns = [column for column in sketch.frame.columns if column.codes.all() and not column.is_index]
    for one, other in combinations(columns[:3], 2) if len(sketch.frame.columns) <= 5 and sketch.size > 2 else ():
        first, second, rows = set(one.distinct[2]), set(other.distinct[2]), sketch.size
        pairs = (count := len(first | second)) * (count - 1) // 2
        most = 2 * rows > pairs if one.textual else rows > 5 and rows in (pairs, pairs + count, 2 * pairs, count**2)
        valued = any(c.numeric and not (c.is_fact or (c.position == 1 and c.unique)) for c in {*columns} - {one, other})
        same = len(first & second) >= max(1, count - 2)
        if valued and most and same and level_count(paired(one.levels, other.levels)) > 0.7 * rows:
            return [one, other]
    return []


def _first(sketch: Sketch) -> Profile | None:
    """The likely label, if it is text that may yet list items."""
    label = sketch.label
    return label if label and label.textual and label not in sketch.roles and not label.names_cases else None


def _are_people(columns: list[Profile]) -> bool:
    """`Person A`, `Person B`, or `P1`, `P2` over text."""
    family = words.CASE if all(column.textual for column in columns) else words.PERSON
    named = all(family.match(c.terms[:1]) or (c.textual and c.terms == ["p"]) for c in columns)
    return named and len(columns) > 1 and len({column.terms[0] for column in columns}) == 1


def people_over_lists(sketch: Sketch) -> int:
    """The first column is like the other texts. It is sure if the header names people, or spans their scores."""
    first, texts, numbers = sketch.label, sketch.texts, sketch.numbers
    if not first or not first.textual or first in sketch.roles or not texts:
        return 0
    spanning = _first(sketch) and (first.above and first.heading == texts[0].heading)
    even = len(numbers) in (0, len(texts) + 1) and first.heading
    unheaded = _first(sketch) and numbers and not any(column.heading for column in numbers)
    if spanning or (even and (unheaded or _are_people([first, *texts]))):
        return SURE
    lists = [column for column in alike([first, *texts]) if len(column.words) == column.word_count]
    return bool(even and _first(sketch) and first.position < 3 and first in lists and not first.named(words.ITEM))


def people_across(sketch: Sketch) -> int:
    """2 if the headings over scores look much more like people than the first column does, and 1 if they may be."""
    first = _first(sketch)
    if not first or first.position > 1 or sketch.texts or sketch.spare or not sketch.frame.header:
        return 0
    numeric = [column for column in sketch.having(None) if column.numeric or sketch.is_worded(column)]
    if len(numeric) < 2 or all(words.CASE.match(words.terms(word)[:1]) for word in first.words[:9]):
        return 0
    across = likeness(column.heading for column in numeric)
    if _are_people(numeric) or first.named(words.ITEM) or across > first.likeness == 0:
        return 2
    return across > first.likeness or (across == first.likeness and not first.heading)


def answers_in_words(sketch: Sketch) -> int:
    """A few words that come back in several columns, unless these are numbered as items, or code a list's items."""
    shared = sharing_words([c for c in sketch.having(None) if c.textual and not (c.is_fact or sketch.is_worded(c))])
    coded = (
        sketch.stacked and len(shared) == 2 and sketch.label and not (sketch.label in shared or sketch.label.is_fact)
    )
    numbered = one_heading(shared) and (shared[0].named(words.ITEM) or len(sketch.numbers) >= len(shared))
    if len(shared) < 2 or numbered or (coded and not any(column.textual for column in sketch.numbers)):
        return 0
    return repeats(shared) > 0.05 or (
        not sketch.numbers and all(c.heading and c.few_words and c.filled.all() for c in shared)
    )


def side_by_side(sketch: Sketch) -> int:
    """Several like columns of text. It is sure if they share a heading, and have scores for each or for none."""
    texts, numbers = [c for c in [_first(sketch)] if c and c.named(words.ITEM)] + sketch.texts, sketch.numbers
    slots = texts if texts and not texts[-1].heading else alike(texts)
    places = {column.position - 1 for column in numbers}
    if sketch.stacked and not (len(slots) > 1 and one_heading(slots)):
        return 0
    if len(slots) < 2:
        return sum(2 * len(column.words) > column.word_count and column.position in places for column in texts) > 1
    named, beside = all(c.named(words.ITEM) for c in slots), all(column.position in places for column in slots)
    scored = any(len(members) == len(slots) for members in series(numbers)) or (named and beside)
    related = named or not slots[-1].heading or (one_heading(slots) and sharing_words(slots))
    if related and slots[0].textual and (scored or not numbers) and repeats(slots) <= 0.2:
        return SURE
    return named or scored or len(numbers) <= len(slots) + 2 or (len(slots) > 2 and not repeats(slots))


def _unexplained(sketch: Sketch) -> bool:
    """Whether rows repeat a label, even with a column that is named as the session or the family's member."""
    keys = [c for c in sketch.having(None)[:4] if c.named(*words.GROUPING) and c.position <= 3]
    keys += [c for c in sketch.having(None) if c.named(words.OCCASION) and c not in sketch.numbers]
    return level_count(paired(sketch.cases, keys_of(keys))) < sketch.size if keys else sketch.spare > 0


def _measures(sketch: Sketch) -> list[Profile]:
    """The numbers that differ between a label's rows, if only in being blank, and do not just count them."""
    count, places = level_count(sketch.cases), places_within(sketch.cases)
    differ = (
        c for c in sketch.numbers if c.named(words.OCCASION) or level_count(paired(sketch.cases, c.levels)) > count
    )
    return [column for column in differ if (column.numbers != places).any()]


def lists_between_gaps(sketch: Sketch) -> int:
    return len(sketch.frame.columns) == 1 and bool(_first(sketch)) and int((np.diff(sketch.frame.rows) > 1).sum()) > 1


def within_cells(sketch: Sketch) -> int:
    """Cells whose pieces come back in other cells. It is sure if no column could hold scores instead."""
    first, numbers = _first(sketch), sketch.numbers
    if first and not sketch.contents and not first.known_answers:
        return SURE * (first.holds_lists or len(sketch.having(None)) == 1)
    by_number = numbers if sketch.contents == numbers[:1] and sketch.frame.grid.point_is_decimal else []
    lists = [
        column for column in sketch.texts + by_number if column.holds_lists or (column.spaced and not sketch.spare)
    ]
    if lists and not numbers and lists[0].holds_lists and not _unexplained(sketch):
        return SURE
    plainly = any(column.spaced or column.recurring(column.separator) >= 0.5 for column in lists)
    return bool(lists) and (len(numbers) <= 2 or plainly) and not (sketch.spare and numbers)


def a_column_a_session(sketch: Sketch) -> int:
    """Repeated labels, a text that tells their rows apart, and several columns of scores. Headings make it sure."""
    items = [column for column in sketch.texts if column.variety(sketch.cases) >= 0.8] if _unexplained(sketch) else []
    people = sketch.label and (sketch.label.in_runs or not sketch.label.numeric)
    measures = _measures(sketch) if items and people else []
    tops = sorted(column.top for column in measures)
    if len(tops) < 2 or (len(tops) < 4 and tops[-1] > 2 * tops[-2] and not series(measures)):
        return 0
    return WEAK + (items[0].named(words.ITEM) and all(column.named(words.OCCASION) for column in measures))


def same_occasions(sketch: Sketch) -> int:
    """As above, but everyone has the same few texts, as they have occasions and not problems."""
    few = (c for c in sketch.texts if 3 * level_count(c.levels) * level_count(sketch.cases) < 4 * sketch.size)
    return a_column_a_session(sketch) == WEAK and any(sketch.varies(c) and not c.named(words.ITEM) for c in few)


def down_the_rows(sketch: Sketch) -> int:
    """Labels that repeat, and a text that changes. It is sure if it is named so, or if people seldom repeat a word."""
    few = len(sketch.numbers) <= 1 or (sketch.stacked and len(_measures(sketch)) <= 3)
    if not sketch.label or not sketch.spare or not (few or len(sketch.numbers) <= 3):
        return 0
    if few and any(column.named(words.ITEM) or column in sketch.roles for column in sketch.texts):
        return SURE
    varying = [column for column in sketch.texts if sketch.varies(column) and not column.named(*words.GROUPING)]
    # A text that never recurs may be the label, and two columns of categories repeat their pairs.
    listing = [c for c in varying if c.variety(sketch.cases) > 0.6 and (sketch.label.names_cases or not c.unique)]
    return bool(varying) + bool(listing and few and sketch.stacked)


def numbered_items(sketch: Sketch) -> int:
    few = sketch.stacked and sketch.size > 3 and len(sketch.numbers) <= 3 and _unexplained(sketch)
    return few and any(column.filled.all() and column.tells_apart(sketch.cases) for column in sketch.numbers[:2])


def numbered_mentions(sketch: Sketch) -> int:
    """The first column numbers the rows, and a later one repeats beside a text that tells its rows apart."""
    if not sketch.label or sketch.label.textual or sketch.size < 6 or len(sketch.numbers) > 6:
        return 0
    keys = [c for c in sketch.having(None) if c.in_runs and 1 < level_count(c.levels) < 0.7 * sketch.size]
    return any(text.variety(key.levels) > 0.8 for key in keys for text in sketch.texts)


def named_list(sketch: Sketch) -> bool:
    return sum(column.named(words.ITEM) or column in sketch.roles for column in sketch.texts) == 1
