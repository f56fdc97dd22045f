"""Tell the layout from what the columns hold, and ask when more than one fits."""

from collections import Counter

import numpy as np

from mfpy.arrays import Indices
from mfpy.errors import Choice, Question
from mfpy.read import words
from mfpy.read.cases import filled_down
from mfpy.read.draft import Draft, column_names
from mfpy.read.field import Field, level_count
from mfpy.read.options import LAYOUTS, Layout
from mfpy.read.roles import likely_label, names_cases
from mfpy.read.splitting import holds_lists

_SAMPLE_ROWS = 300


def listing_and_scoring(draft: Draft, label: Field | None) -> tuple[list[Field], list[Field]]:
    """The columns that could list items, and those that could hold scores."""
    given = {words.folded(word) for word, _ in draft.options.words}
    columns = [c for c in draft.fields if c is not label and c.role in (None, "item", "score") and c.filled.any()]
    item_names = [column for column in columns if column.named(words.ITEM) and not column.named(words.SCORE)]
    score_names = [column for column in columns if column.named(words.SCORE)]
    # Items may be listed by number, but only the headings can say so.
    by_heading = len(item_names) == len(score_names) > 1 and one_heading(item_names)
    by_heading |= len(item_names) == 1 and len(columns) <= 2 and label is not None and not label.unique
    by_heading &= not any(column.textual and column not in item_names for column in columns)
    listing: list[Field] = []
    scoring: list[Field] = []
    for column in columns:
        if not column.chosen and (
            column.named(words.DESCRIPTIVE, words.OCCASION, words.ORDER) or (column.numeric and names_cases(column))
        ):
            continue
        scored = not column.textual or column.vocabulary <= given or words.answer_scores(column.words[:30])
        lists = column.role != "score" and (not scored or (by_heading and column in item_names))
        (listing if lists else scoring).append(column)
    # The last of `Item 1` to `Item 9` may hold so little that it looks like scores.
    siblings = [column.terms for column in listing if column.named(words.ITEM)]
    few = {column for column in scoring if siblings.count(column.terms) > 1 and column.role != "score"}
    return [c for c in columns if c in few or c in listing], [column for column in scoring if column not in few]


def sharing_words(columns: list[Field]) -> list[Field]:
    """Those that have a third or more of their vocabulary in common with the others."""
    uses = Counter(word for column in columns for word in column.vocabulary)
    return [c for c in columns if 3 * sum(uses[word] > 1 for word in c.vocabulary) >= max(1, len(c.vocabulary))]


def alike(columns: list[Field]) -> list[Field]:
    """Those that share their heading (Item 1, Item 2) or their vocabulary with another, or have no heading."""
    headings, sharing = Counter(tuple(column.terms) for column in columns), set(sharing_words(columns))
    return [
        column for column in columns if headings[tuple(column.terms)] > 1 or not column.heading or column in sharing
    ]


def one_heading(columns: list[Field]) -> bool:
    return len({tuple(column.terms) for column in columns}) == 1


def _repeat_within_rows(columns: list[Field]) -> bool:
    """A person lists an item once, but gives the same answer to many questions."""
    texts = [column.texts(slice(_SAMPLE_ROWS)) for column in columns[:50]]
    rows = [[text for text in row if text and text.lower() not in words.MARKERS] for row in zip(*texts, strict=True)]
    return 5 * sum(len(set(row)) < len(row) for row in rows) > len(rows)


def _ask(reason: str, *layouts: Layout) -> Question:
    return Question(
        f"{reason} How is the data laid out?", [Choice(LAYOUTS[layout], {"layout": layout}) for layout in layouts]
    )


def recognise(draft: Draft) -> Layout:
    label = likely_label(draft)
    listing, scoring = listing_and_scoring(draft, label)
    cases = np.arange(len(draft.rows)) if label is None else filled_down(label)
    return (
        _without_labels(draft, label, listing, scoring)
        or _only_numbers(draft, listing, scoring)
        or _side_by_side(listing, scoring)
        or _within_cells(draft, cases, listing, scoring)
        or _down_the_rows(cases, label, listing, scoring)
        or _few_scores(listing, scoring)
    )


def _only_numbers(draft: Draft, listing: list[Field], scoring: list[Field]) -> Layout | None:
    """A table, unless its one column may list items by number, as in `1,3`."""
    if listing:
        return None
    if len(scoring) == 1 and draft.point_is_decimal and holds_lists(scoring[0]):
        raise _ask(f"The {column_names(scoring)} may hold several items in a cell.", "cell", "table")
    return "table"


def _side_by_side(listing: list[Field], scoring: list[Field]) -> Layout | None:
    """Several like columns of text, with a column of scores for each or for none."""
    slots = alike(listing)
    if len(slots) == 1 and not slots[0].heading:
        slots = listing
    if len(slots) < 2:
        return None
    if _repeat_within_rows(slots):
        return "table"
    named = all(column.named(words.ITEM) for column in slots)
    alternate = [column.position + 1 for column in slots] == [column.position for column in scoring]
    in_step = len(scoring) == len(slots) and one_heading(scoring) and scoring[0].terms != slots[0].terms
    related = slots[0].textual and (named or sharing_words(slots) or not slots[-1].heading)
    if related and (alternate or in_step or not scoring):
        return "pairs"
    if named or len(scoring) <= len(slots) + 2:
        raise _ask(f"The {column_names(slots)} may list items.", "pairs", "table")
    return None


def _within_cells(draft: Draft, cases: Indices, listing: list[Field], scoring: list[Field]) -> Layout | None:
    """Cells whose pieces come back in other cells."""
    if not (lists := [column for column in listing if holds_lists(column)]):
        return None
    repeated = level_count(cases) < len(cases)
    if not scoring and (not repeated or any(column.named(words.OCCASION, words.GROUPING) for column in draft.fields)):
        return "cell"
    if not (repeated and scoring) and (len(scoring) <= 2 or holds_lists(lists[0], surely=True)):
        other: Layout = "long" if repeated else "table"
        raise _ask(f"The {column_names(lists)} may hold several items in a cell.", "cell", other)
    return None


def _down_the_rows(cases: Indices, label: Field | None, listing: list[Field], scoring: list[Field]) -> Layout | None:
    """Labels that repeat, with text and at most one number that change from row to row."""
    if label is None or level_count(cases) == len(cases):
        return None
    named = any(column.named(words.ITEM) or column.chosen for column in listing)
    measures = sum(column.varies_within(cases) for column in scoring)
    varying = [column for column in listing if column.varies_within(cases) and not column.named(words.GROUPING)]
    mostly = 3 * level_count(cases) <= 2 * len(cases)
    if named and (len(scoring) <= 1 or (mostly and measures <= 3)):
        return "long"
    # A first column of numbers may be an item, and a text that never recurs may be the label.
    plain = label.textual or label.chosen or names_cases(label) or not any(column.unique for column in varying)
    if varying and mostly and plain and (measures == 1 or len(scoring) <= 1):
        return "long"
    if varying and (len(scoring) <= 1 or (mostly and measures <= 3)):
        raise _ask(f"Labels repeat, and the {column_names(varying)} may name items.", "long", "table")
    return None


def _few_scores(listing: list[Field], scoring: list[Field]) -> Layout:
    """A table has at least two items, unless the user says so."""
    if len(scoring) > 1:
        return "table"
    if sum(column.named(words.ITEM) or column.chosen for column in listing) == 1:
        return "long" if scoring else "cell"
    if scoring:
        raise _ask(f"The {column_names(listing)} may name items.", "long", "table", "columns")
    raise _ask("No column holds scores.", "cell", "pairs", "columns", "long")


def _without_labels(draft: Draft, first: Field | None, listing: list[Field], scoring: list[Field]) -> Layout | None:
    """The layouts in which the first column lists items instead of naming cases."""
    if first is None or first.chosen or not first.textual:
        return None
    if first.above and first.named(words.ITEM) and not names_cases(first):
        return "columns"
    if names_cases(first) and not (listing and listing[0].terms[:1] == first.terms[:1]):
        return None
    if not listing and len(scoring) > 1 and first.named(words.ITEM) and first.unique:
        raise _ask(f"The heading of the {column_names([first])} suggests that the rows are items.", "columns", "table")
    if not listing:
        return "cell" if not scoring and not words.answer_scores(first.words[:30]) and _alone(draft, first) else None
    if len(scoring) not in (0, len(listing) + 1):
        return None
    slots = [first, *listing]
    if first.named(words.ITEM) and first in alike(slots):
        return "pairs"
    people = all(words.CASE.match(column.terms[:1]) or column.terms == first.terms == ["p"] for column in slots)
    if (people and len({tuple(column.terms[:1]) for column in slots}) == 1) or (
        first.heading and scoring and not any(column.heading for column in scoring)
    ):
        return "columns"
    if first.heading and first in alike(slots) and not _repeat_within_rows(slots[:2]):
        raise _ask("The first column seems to list items.", "columns", "pairs")
    return None


def _alone(draft: Draft, column: Field) -> bool:
    return all(other is column or other.role for other in draft.fields) or holds_lists(column)
