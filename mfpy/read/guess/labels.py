"""Rules on the columns that describe or name the cases, in any layout."""

import numpy as np

from mfpy.core.attributes import Part
from mfpy.read.cells import paired
from mfpy.read.guess import words
from mfpy.read.guess.profile import Profile, alike, sharing_words
from mfpy.read.guess.sketch import Sketch


def hidden(sketch: Sketch) -> list[Profile]:
    columns = () if sketch.options.invisible == "read" else sketch.frame.grid.hidden_columns
    return [column for column in sketch.open if column.index in columns]


def marked(sketch: Sketch) -> list[Profile]:
    return [column for column in sketch.open if column.heading.endswith(words.ATTRIBUTE_MARK)]


def bookkeeping(sketch: Sketch) -> list[Profile]:
    """Some of a survey program's own columns could name an item, so it takes three of them to mark an export."""
    columns = sketch.frame.columns
    found = [c for c in columns if c.named(words.BOOKKEEPING) or words.BOOKKEEPING.match(words.terms(c.above))]
    own = set(found if len(found) > 2 or (len(found) == 2 and found[0].above) else ())
    own |= {c for c in columns if c.heading.startswith(words.REDCAP_OWN) and not c.named(words.OCCASION)}
    if columns[0].named(words.IDENTIFIER, words.CASE):
        own |= {c for c in columns if words.REDCAP_STATUS.fullmatch(c.heading) and {*c.texts()} <= words.REDCAP_STATES}
    return [column for column in sketch.open if column in own]


def remarks(sketch: Sketch) -> list[Profile]:
    dates = [c for c in sketch.open if c.dated and not c.names_cases and (c.position > 1 or ":" in c.words[0])]
    return [c for c in sketch.open if c in dates or (c.named(words.REMARK) and not c.numeric)]


def beyond_header(sketch: Sketch) -> list[Profile]:
    return [column for column in sketch.open if column.beyond_header]


def _proposed(sketch: Sketch) -> Profile | None:
    """The likely label, while no column is one."""
    return sketch.label if sketch.label in sketch.open else None


def _is_far(sketch: Sketch, column: Profile) -> bool:
    """Whole numbers that all differ, and lie above every score."""
    values = column.tally[0]
    if not column.numeric or len(values) < sketch.size or (values % 1).any() or column.named(words.DESCRIPTIVE):
        return False
    tops = [other.top for other in sketch.numbers if other is not column] or [np.inf]
    return bool(values[0] > max(10, 2 * np.median(tops), *tops))


def later_names(sketch: Sketch) -> list[Profile]:
    """Names or codes that all differ, where the first column repeats and its heading says nothing."""
    first = _proposed(sketch)
    if not first or first.unique or first.names_cases or sketch.size < 4 or first.named(words.FAMILY):
        return []
    named = [c for c in sketch.open if c.textual and c.unique and c.codes.all() and c.likeness and not c.is_fact]
    return (
        named or [c for c in sketch.open if sketch.size > 5 and (c.counts_up or (c.top > 100 and _is_far(sketch, c)))]
    )[:1]


def table_label(sketch: Sketch) -> list[Profile]:
    if not (column := _proposed(sketch)):
        return []
    if not column.numeric:
        answers = column in sharing_words([other for other in sketch.open if other.few_words])
        all_text = not any(other.numeric for other in sketch.frame.columns)
        groups = column.named(words.DESCRIPTIVE) or column.position > 1 or column.known_answers or all_text
        return [column] * (column.names_cases or (not answers and (column.unique or not groups)))
    never_zero, following = column.raised == column.number_count, sketch.frame.columns[column.position :][:1]
    family = column.named(*words.GROUPING) and any(c.named(words.OCCASION, *words.GROUPING) for c in following)
    named = column.named(words.IDENTIFIER) or (never_zero and (column.named(words.PERSON) or family))
    unheaded = not column.heading and bool(sketch.frame.header)
    return [column] * (
        named or unheaded or column.counts_up or (column.names_cases and column.unique) or _is_far(sketch, column)
    )


def possible_label(sketch: Sketch) -> list[Profile]:
    """Whole numbers that all differ, pass the scale, or are never 0 and come in order or before a name."""
    column = _proposed(sketch)
    if not column or not column.numeric or column.named(words.DESCRIPTIVE) or not sketch.numbers:
        return []
    if not column.filled.all() or (column.tally[0] % 1).any():
        return []
    in_order = sketch.size > 5 and (np.diff(column.numbers) >= 0).all() and len(column.tally[0]) > 1
    before_text = any(other.textual for other in sketch.frame.columns[column.position :][:1])
    like_key = column.raised == sketch.size and (in_order or before_text or column.names_cases)
    distinct = column.unique and (column.position == 1 or sketch.size > 3)
    return [column] * bool(
        distinct or like_key or column.word_count or column.top > max(10, *(c.top for c in sketch.numbers))
    )


def row_numbers(sketch: Sketch) -> list[Profile]:
    return [column for column in sketch.open if column.is_index and column.terms != ["x"] and sketch.frame.header]


def only_row_numbers(sketch: Sketch) -> list[Profile]:
    return [] if sketch.having("label") or sketch.options.labels is not None else row_numbers(sketch)


def list_label(sketch: Sketch) -> list[Profile]:
    """Beside lists, the likely label is one unless it is a fact, or only its place tells it from the lists."""
    column = _proposed(sketch)
    if not column or column.named(words.DESCRIPTIVE):
        return []
    if sketch.layout == "pairs":
        lists = column.heading and column.textual and column in alike([column, *sketch.texts])
    else:
        others = sketch.texts + sketch.numbers
        elsewhere = sketch.having("item") or any(other.holds_lists for other in others)
        lists = not elsewhere and (not sketch.texts or column.holds_lists)
    return [column] * (column.names_cases or not lists)


def owners(sketch: Sketch) -> list[Profile]:
    """Whose mention a row is. Unless a heading says, it is a column that repeats in runs and looks like labels."""
    first = _proposed(sketch)
    if not first or (first.names_cases and (first.textual or not first.unique)):
        return [first] if first else []
    others = [
        c for c in sketch.open if c is not first and not (c.unique or c.named(words.ITEM, words.SCORE) or c.empty)
    ]
    others = [c for c in others if c.names_cases or (c.levels.any() and (c.textual or c.in_runs) and not c.is_fact)]
    if first.unique or first.named(words.ITEM):
        return sorted(others, key=lambda column: not column.in_runs) + [first] * (
            not others or not first.named(words.ITEM)
        )
    if first.in_runs:
        return [
            first,
            *(c for c in others if c.textual and c.likeness > first.likeness and c.changes_within(first.levels)),
        ]
    return sorted([first, *others], key=lambda column: not column.in_runs)


def can_extend_label(sketch: Sketch) -> bool:
    return sketch.options.labels is None and bool(sketch.having("label")) and sketch.spare > 0


def named_keys(sketch: Sketch) -> list[Profile]:
    """A session or a family's member, if one label has several of them."""
    found, cases, stacked = [], sketch.cases, sketch.layout in ("long", "sessions")
    for column in sketch.open if can_extend_label(sketch) else ():
        early = column.position <= 3 or (sketch.layout != "table" and column.named(words.IDENTIFIER))
        sure = column.named(words.OCCASION) or (column.textual and column.named(*words.GROUPING))
        hinted = (early and column.names_cases and not (stacked and column.textual)) or (
            column.named(*words.GROUPING) and (early or sketch.layout != "table")
        )
        # In a list of mentions, a column that gives every row a case of its own is a time or a serial number.
        serial = stacked and not sure and column.tells_apart(cases)
        gappy = sketch.layout == "table" and not column.filled.all()
        a_session = sketch.layout == "sessions" and column.numeric
        if (
            (sure or hinted)
            and not (serial or gappy or a_session or (column.named(words.ITEM) and not sure))
            and column.changes_within(cases)
        ):
            found.append(column)
            cases = paired(cases, column.levels)
    return found


def _completing(sketch: Sketch) -> list[Profile]:
    if not can_extend_label(sketch) or 3 * sketch.spare < sketch.size or sketch.size < 4:
        return []
    after = sketch.having("label")[-1].position + 1
    columns = [c for c in sketch.frame.columns if c not in sketch.chosen and (c.position == after or not c.numeric)]
    return [c for c in columns if c.filled.all() and c not in sketch.texts[1:] and c.tells_apart(sketch.cases)][:1]


def completing_text(sketch: Sketch) -> list[Profile]:
    after = [column.position + 1 for column in sketch.having("label")]
    return [column for column in _completing(sketch) if column.textual and column.position in after]


def completing(sketch: Sketch) -> list[Profile]:
    """A column that tells apart the rows of labels that mostly repeat."""
    return [column for column in _completing(sketch) if not (column.textual and (column.holds_lists or column.unique))]


def other_names(sketch: Sketch) -> list[Profile]:
    named = [column for column in sketch.open if column.names_cases]
    return [c for c in named if not c.numeric or (c.unique and sum(c.terms == other.terms for other in named) == 1)]


def find_parts(sketch: Sketch) -> dict[Profile, Part]:
    """Each part in the design goes to one column at most, and label columns come first."""
    keys, facts = sketch.having("label"), sketch.having("attribute")
    times = [c for c in keys[1:] if c.dated or c.named(words.OCCASION, words.TIME)]
    who = [column for column in keys if column not in times and not column.named(words.DESCRIPTIVE)]
    if len(who) == 2 and not times and who[0].names_cases and not (who[1].names_cases or who[1].named(words.MEMBER)):
        times = [who.pop()]
    several = len(keys) > 1 or sketch.layout == "sessions"
    # Labels that start again in each group name nobody alone.
    whole = several and len(who) == 1 and len(keys) == len(times) + 1
    candidates: dict[Part, list[Profile]] = {
        "occasion": times + [column for column in facts if column.named(words.OCCASION)],
        "group": who[:1] * (len(who) > 1) + [column for column in facts if column.named(words.FAMILY)],
        "person": who * whole + [column for column in facts if column.names_cases and not times],
    }
    return {columns[0]: part for part, columns in candidates.items() if columns}
