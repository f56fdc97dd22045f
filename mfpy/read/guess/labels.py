"""The signs that a column names or describes the cases, in any layout."""

from mfpy.core.attributes import Part
from mfpy.read.cells import Cells, level_count
from mfpy.read.guess import words
from mfpy.read.guess.profile import Profile, alike, likeness
from mfpy.read.guess.sketch import ENOUGH, SURE, Sketch


def bookkeeping(sketch: Sketch) -> list[Profile]:
    """Some could name an item, so it takes three of them to mark an export, or two in a survey's double header."""
    columns = sketch.frame.columns
    survey = [c for c in columns if words.BOOKKEEPING.match(words.terms(c.above or c.heading))]
    own = [c for c in columns if c.heading.startswith(words.REDCAP_OWN) and not c.named(words.OCCASION)]
    status = [c for c in columns if words.REDCAP_STATUS.fullmatch(c.heading) and {*c.texts()} <= words.REDCAP_STATES]
    exported = len(survey) >= (2 if survey and survey[0].above else 3)
    return own + (survey if exported else []) + (status if columns[0].names_cases else [])


def later_names(sketch: Sketch, column: Profile) -> int:
    """Names that all differ, or numbers that count up, where the first column repeats and its heading says nothing."""
    first = sketch.label
    if not first or first in sketch.roles or first.unique or first.names_cases or sketch.size < 3 or column.is_fact:
        return 0
    serial = sketch.size >= ENOUGH and (column.counts_up or column.top > 100)
    return (serial or (likeness(column.words) > 0 and column.textual)) and column.unique


def text_label(sketch: Sketch, column: Profile) -> int:
    """Text that is neither answers nor groups. Under an unknown heading it is weak if it mostly repeats."""
    if column is not sketch.label or column.numeric or column in sketch.answers:
        return 0
    groups = column.is_fact or column.position > 1 or column.known_answers or not sketch.numbers
    unsure = sketch.size >= 8 and sketch.stacked and sketch.repeating
    return SURE if column.names_cases or column.unique else (not groups) * (SURE - unsure)


def number_label(sketch: Sketch, column: Profile) -> int:
    """Numbers that are named so, unheaded, count up or all lie far above the scores. Other whole ones may be, too."""
    if column is not sketch.label or not column.numeric or (column.named(words.DESCRIPTIVE) and not column.counts_up):
        return 0
    values, top = column.tally[0], max([10, *(other.top for other in sketch.numbers)])
    key, whole = column.raised == sketch.size, all([sketch.contents, column.filled.all(), not (values % 1).any()])
    named = column.named(words.IDENTIFIER) or all([key, column.named(words.PERSON, words.FAMILY), column.in_runs])
    apart = column.unique and (column.names_cases or (whole and (values > 2 * top).all()))
    if any([named, apart, column.counts_up, sketch.frame.header and not column.heading]):
        return SURE
    before_text = any(other.word_count for other in sketch.frame.columns[column.position :][:1])
    like_key = sketch.repeating or (key and (column.names_cases or before_text))
    return bool(whole) and any([like_key, column.top > top, column.unique and column.position == 1])


def list_label(sketch: Sketch, column: Profile) -> int:
    """Beside lists, the likely label is one, unless it is a fact or one of the lists."""
    if column is not sketch.label or column.named(words.DESCRIPTIVE) or not sketch.contents:
        return 0
    listing = column.textual and column.heading and column in alike([column, *sketch.texts])
    only_list = column.holds_lists and not any(other.holds_lists for other in sketch.texts)
    return column.names_cases or not (listing or only_list)


def owner(sketch: Sketch, column: Profile) -> int:
    """Whose mention a row is. The likely label has rivals unless it is named so, or repeats in runs."""
    first = sketch.label
    if not first or first in sketch.roles:
        return 0
    named = first.names_cases and (first.textual or not first.unique)
    plain = first.in_runs and not (first.unique or first.named(words.ITEM))
    if column is first:
        return 3 if named or plain else 1
    if named or column.unique or not column.filled.all() or column.named(words.ITEM, words.SCORE, words.DESCRIPTIVE):
        return 0
    if column.in_runs and level_count(first.levels) < level_count(column.levels) < 0.7 * sketch.size:
        return 4  # The first column groups the people, as a ward does.
    if plain:
        return first.textual and column.textual and likeness(column.words) > likeness(first.words)
    return 2 if column.in_runs else column.textual


def named_key(sketch: Sketch, column: Profile) -> int:
    """A session or a family's member, if one label has several. Numbers under `Time` or `Family` must stand early."""
    early = column.position <= 3 and (sketch.layout == "table" or column.variety(sketch.cases) < 1)
    grouping = column.named(*words.GROUPING) and (early or not column.numeric)
    named = grouping or (column.named(words.OCCASION) and column not in sketch.numbers)
    return named and sketch.may_extend_label(column) and (sketch.layout != "table" or bool(column.filled.all()))


def completing(sketch: Sketch, column: Profile) -> int:
    """The next column, or a text that recurs, if it tells apart the rows of labels that mostly repeat."""
    if not sketch.stacked or column.holds_lists or column in sketch.answers or not sketch.may_extend_label(column):
        return 0
    beside = column.position == sketch.having("label")[-1].position + 1
    return (beside or not column.numeric) and bool(column.filled.all()) and column.variety(sketch.cases) == 1


def find_parts(sketch: Sketch) -> dict[Cells, Part]:
    """Each part in the design goes to one column at most, and label columns come first."""
    keys, facts = sketch.having("label"), sketch.having("attribute")
    times_last = sorted(keys, key=lambda column: column.dated or column.named(words.OCCASION, words.TIME))
    times = [column for column in times_last[1:] if _is_occasion(column, times_last[0])]
    who = [column for column in keys if column not in times and not column.named(words.DESCRIPTIVE)]
    # Labels that start again in each arm of a trial name nobody alone.
    alone = len(who) == 1 == len(keys) - len(times) and (bool(times) or sketch.layout == "sessions")
    candidates: dict[Part, list[Profile]] = {
        "occasion": times + [column for column in facts if column.named(words.OCCASION)],
        "group": [c for c in who[1:] if c.named(words.FAMILY)] + who[:-1] + [c for c in facts if c.named(words.FAMILY)],
        "person": who * alone + [column for column in facts if column.names_cases and not times],
    }
    return {columns[0]: part for part, columns in candidates.items() if columns}


def _is_occasion(column: Profile, first: Profile) -> bool:
    """It is named so, or it follows a person and is not named as a group's member."""
    member = column.named(words.MEMBER, words.CASE, words.IDENTIFIER, words.DESCRIPTIVE, words.FAMILY)
    person = first.names_cases or not (first.named(words.FAMILY, words.DESCRIPTIVE) or column.textual)
    return column.dated or column.named(words.OCCASION, words.TIME) or (person and not member)
