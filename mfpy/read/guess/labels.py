"""The signs that a column names or describes the cases, in any layout."""

import numpy as np

from mfpy.core.attributes import Part
from mfpy.read.cells import level_count
from mfpy.read.guess import words
from mfpy.read.guess.profile import Profile, alike, sharing_words
from mfpy.read.guess.sketch import SURE, WEAK, Sketch, kept


def hidden(sketch: Sketch, column: Profile) -> int:
    return column.index in sketch.frame.grid.hidden_columns and sketch.options.invisible != "read"


@kept
def _survey_columns(sketch: Sketch) -> list[Profile]:
    """Some could name an item, so it takes three of them to mark an export."""
    found = [
        c
        for c in sketch.frame.columns
        if c.named(words.BOOKKEEPING) or (c.above and words.BOOKKEEPING.match(words.terms(c.above)))
    ]
    return found if len(found) > 2 or (len(found) == 2 and found[0].above) else []


def bookkeeping(sketch: Sketch, column: Profile) -> int:
    status = words.REDCAP_STATUS.fullmatch(column.heading) and set(column.texts()) <= words.REDCAP_STATES
    own = column.heading.startswith(words.REDCAP_OWN) and not column.named(words.OCCASION)
    return bool(own or (status and sketch.frame.columns[0].names_cases) or column in _survey_columns(sketch))


def _is_serial(sketch: Sketch, column: Profile) -> bool:
    """Whole numbers that count up, or that all differ and lie above every score."""
    values = column.tally[0]
    if len(values) < sketch.size or (values % 1).any() or column.named(words.DESCRIPTIVE) or values[0] <= 10:
        return column.counts_up
    tops = [other.top for other in sketch.numbers if other is not column] or [0]
    return column.counts_up or bool(values[0] > max(2 * np.median(tops), *tops) > 0)


def later_names(sketch: Sketch, column: Profile) -> int:
    """Names or numbers that all differ, where the first column repeats and its heading says nothing."""
    first = sketch.label
    if not first or first in sketch.roles or first.unique or first.names_cases or first.named(words.FAMILY):
        return 0
    if column.textual:
        return (
            sketch.size > 3
            and column.unique
            and bool(column.codes.all())
            and column.likeness > 0
            and not column.is_fact
        )
    rising = len(column.tally[0]) == sketch.size > 5 and bool((np.diff(column.numbers) > 0).all())
    return rising or (sketch.size > 5 and column.top > 100 and _is_serial(sketch, column))


def table_label(sketch: Sketch, column: Profile) -> int:
    """Text that is neither answers nor groups. Numbers are sure if they are named so, unheaded or serial."""
    if column is not sketch.label:
        return 0
    if not column.numeric:
        answers = column in sharing_words([other for other in sketch.having(None) if other.few_words])
        groups = column.is_fact or column.position > 1 or column.known_answers or not sketch.numbers
        return SURE * (column.names_cases or (not answers and (column.unique or not groups)))
    never_zero, following = column.raised == column.number_count, sketch.frame.columns[column.position :][:1]
    named = column.named(words.IDENTIFIER) or (
        never_zero and column.named(words.PERSON, words.FAMILY) and column.in_runs
    )
    unheaded = sketch.frame.header and not column.heading
    if named or unheaded or (column.names_cases and column.unique) or _is_serial(sketch, column):
        return SURE
    like_key = never_zero and (
        (column.in_runs and sketch.size > 5) or column.names_cases or any(c.textual or c.dated for c in following)
    )
    apart = (column.unique and (column.position == 1 or sketch.size > 3)) or column.top > max(
        [10, *(other.top for other in sketch.numbers)]
    )
    whole = column.filled.all() and not (column.tally[0] % 1).any() and not column.named(words.DESCRIPTIVE)
    return bool(sketch.contents and whole and (like_key or apart))


def list_label(sketch: Sketch, column: Profile) -> int:
    """Beside lists, the likely label is one, unless it is a fact or one of the lists."""
    if column is not sketch.label or column.named(words.DESCRIPTIVE):
        return 0
    if sketch.layout == "pairs":
        return column.names_cases or not (
            column.heading and column.textual and column in alike([column, *sketch.texts])
        )
    elsewhere = sketch.having("item") or any(other.holds_lists for other in sketch.contents)
    return bool(column.names_cases or elsewhere or (sketch.texts and not column.holds_lists))


def owner(sketch: Sketch, column: Profile) -> int:
    """Whose mention a row is. The likely label has rivals unless it is named so, or repeats in runs."""
    first = sketch.label
    if not first or first in sketch.roles:
        return 0
    settled = first.names_cases and (first.textual or not first.unique)
    plain = first.in_runs and not (first.unique or first.named(words.ITEM))
    if column is first or settled:
        return (column is first) * (1 + 2 * (settled or plain))
    if column.unique or not column.levels.any() or column.named(words.ITEM, words.SCORE, words.DESCRIPTIVE):
        return 0
    if column.in_runs and level_count(first.levels) < level_count(column.levels) < 0.7 * sketch.size:
        return 4  # The first column groups the people, as a ward does.
    if plain:
        return column.textual and column.likeness > first.likeness and sketch.varies(column)
    return 2 if column.in_runs else column.textual


def can_extend_label(sketch: Sketch) -> bool:
    return sketch.options.labels is None and bool(sketch.having("label")) and sketch.spare > 0


def named_key(sketch: Sketch, column: Profile) -> int:
    """A session or a family's member, if one label has several of them."""
    if not can_extend_label(sketch) or (column.named(words.OCCASION) and column in sketch.numbers):
        return 0
    sure = column.named(words.OCCASION) or (column.textual and column.named(*words.GROUPING))
    hinted = column.position <= 3 and (column.names_cases or column.named(*words.GROUPING))
    if sketch.layout in ("long", "sessions"):  # There, it may list the items or number the rows.
        hinted = hinted and column.numeric and not column.tells_apart(sketch.cases)
    return (sure or hinted) and sketch.varies(column) and bool(sketch.layout != "table" or column.filled.all())


def completing(sketch: Sketch, column: Profile) -> int:
    """The next column, or a text that recurs, if it tells apart the rows of labels that mostly repeat."""
    if (
        not can_extend_label(sketch)
        or not sketch.stacked
        or sketch.size < 4
        or column.holds_lists
        or sketch.is_worded(column)
    ):
        return 0
    if column.few_words and column in sharing_words(sketch.having(None)):  # Answers on a scale
        return 0
    beside = column.position == sketch.having("label")[-1].position + 1
    recurs = not column.numeric and not column.unique and sketch.layout == "table"
    fits = (beside or recurs) and column.filled.all() and column.tells_apart(sketch.cases)
    return WEAK + (beside and column.textual and sketch.layout == "table") if fits else 0


def other_name(sketch: Sketch, column: Profile) -> int:
    twins = (other for other in sketch.frame.columns if other is not column and other.terms == column.terms)
    return column.names_cases and (not column.numeric or (column.unique and not any(twins)))


def find_parts(sketch: Sketch) -> dict[Profile, Part]:
    """Each part in the design goes to one column at most, and label columns come first."""
    keys, facts = sketch.having("label"), sketch.having("attribute")
    times = [column for column in keys[1:] if column.dated or column.named(words.OCCASION, words.TIME)]
    who = [column for column in keys if column not in times and not column.named(words.DESCRIPTIVE)]
    if (
        len(who) == 2
        and not times
        and not (who[0].named(words.FAMILY) or who[1].named(words.MEMBER, words.CASE, words.IDENTIFIER))
    ):
        times = [who.pop()] if who[0].names_cases or who[1].likeness > 1 else []
    # Labels that start again in each arm of a trial name nobody alone.
    alone = len(who) == 1 == len(keys) - len(times) and (bool(times) or sketch.layout == "sessions")
    candidates: dict[Part, list[Profile]] = {
        "occasion": times + [column for column in facts if column.named(words.OCCASION)],
        "group": who[:1] * (len(who) > 1) + [column for column in facts if column.named(words.FAMILY)],
        "person": who * alone + [column for column in facts if column.names_cases and not times],
    }
    return {columns[0]: part for part, columns in candidates.items() if columns}
