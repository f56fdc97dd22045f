"""Tell the layout from what the columns hold, and ask when more than one fits."""

from collections import Counter

import numpy as np

from mfpy.core.arrays import Indices
from mfpy.core.errors import Choice, Question, quoted
from mfpy.read import words
from mfpy.read.cases import filled_down
from mfpy.read.draft import Draft, column_names
from mfpy.read.field import Field, level_count, paired, sharing_words
from mfpy.read.options import LAYOUTS, Layout
from mfpy.read.roles import likely_label, names_cases
from mfpy.read.scores import ask_for_scores
from mfpy.read.splitting import holds_lists

_SAMPLE_ROWS = 300


def listing_and_scoring(draft: Draft, label: Field | None) -> tuple[list[Field], list[Field]]:
    """The columns that could list items, and those that could hold scores."""
    columns = [c for c in draft.fields if c is not label and c.role in (None, "item", "score") and c.filled.any()]
    columns = [column for column in columns if column.chosen or not _is_fact(column)]
    item_names = [column for column in columns if column.named(words.ITEM) and not column.named(words.SCORE)]
    score_names = [column for column in columns if column.named(words.SCORE)]
    # Items may be listed by number, but only the headings can say so.
    by_heading = len(item_names) == len(score_names) > 1 and one_heading(item_names)
    if label and not label.unique and (label.chosen or label.textual or names_cases(label)):
        by_heading |= len(item_names) == 1 and len(columns) <= 2
    by_heading &= not any(column.textual and column not in item_names for column in columns)
    listing: list[Field] = []
    scoring: list[Field] = []
    for column in columns:
        rates = column in score_names and column.few_words and any(other.textual for other in item_names)
        scored = not column.textual or draft.has_scored_words(column) or column.known_answers or rates
        lists = column.role != "score" and (not scored or (by_heading and column in item_names))
        (listing if lists else scoring).append(column)
    # The last of `Item 1` to `Item 9` may hold so little that it looks like scores.
    siblings = [column.terms for column in listing if column.named(words.ITEM)]
    few = {column for column in scoring if siblings.count(column.terms) > 1 and column.role != "score"}
    return [c for c in columns if c in few or c in listing], [column for column in scoring if column not in few]


def _is_fact(column: Field) -> bool:
    return column.named(words.DESCRIPTIVE, words.OCCASION, words.ORDER) or (column.numeric and names_cases(column))


def alike(columns: list[Field]) -> list[Field]:
    """Those that share their heading (Item 1, Item 2) or their vocabulary with another, or have no heading."""
    headings, sharing = Counter(tuple(column.terms) for column in columns), set(sharing_words(columns))
    return [
        column for column in columns if headings[tuple(column.terms)] > 1 or not column.heading or column in sharing
    ]


def one_heading(columns: list[Field]) -> bool:
    return len({tuple(column.terms) for column in columns}) == 1


def _repeats(columns: list[Field]) -> float:
    """The share of rows that hold a word twice. A person lists an item once, but gives one answer to many questions."""
    known = {word for column in columns[:50] for word in column.words}
    texts = [column.texts(slice(_SAMPLE_ROWS)) for column in columns[:50]]
    rows = [[text for text in row if text in known] for row in zip(*texts, strict=True)]
    return sum(len(set(row)) < len(row) for row in rows) / len(rows)


def _ask(reason: str, *layouts: Layout) -> Question:
    return Question(
        f"{reason} How is the data laid out?", [Choice(LAYOUTS[layout], {"layout": layout}) for layout in layouts]
    )


def recognise(draft: Draft) -> Layout:
    """The first rule that fits decides, or asks."""
    label = likely_label(draft)
    listing, scoring = listing_and_scoring(draft, label)
    cases = np.arange(len(draft.rows)) if label is None else filled_down(label)
    first = label if label and label.textual and not label.chosen else None  # It may yet list items.
    return (
        (first and _turned(draft, first, listing, scoring))
        or _answers_in_words(draft, label)
        or (first and _without_labels(draft, first, listing, scoring))
        or _only_numbers(draft, listing, scoring)
        or _side_by_side(listing, scoring)
        or _within_cells(draft, cases, listing, scoring)
        or _down_the_rows(cases, label, listing, scoring)
        or _few_scores(listing, scoring)
    )


def _turned(draft: Draft, first: Field, listing: list[Field], scoring: list[Field]) -> Layout | None:
    """People head the columns, or a heading says that the rows are items."""
    heads_items = first.named(words.ITEM) and not names_cases(first)
    if first.above and heads_items:
        return "columns"
    slots = [first, *listing]
    if listing and len(scoring) in (0, len(slots)):
        unheaded = first.heading and scoring and not any(column.heading for column in scoring)
        return "columns" if _are_people(slots) or (unheaded and not names_cases(first)) else None
    people = _are_people([column for column in draft.having(None) if column.numeric])
    if not listing and (people or (len(scoring) > 1 and heads_items and first.unique)):
        raise _ask("The headings suggest that the rows are items, and the columns cases.", "columns", "table")
    return None


def _are_people(columns: list[Field]) -> bool:
    """`Person A`, `Person B`, or `P1`, `P2`."""
    family = words.CASE if all(column.textual for column in columns) else words.PERSON
    named = all(family.match(c.terms[:1]) or (c.textual and c.terms == ["p"]) for c in columns)
    return named and len(columns) > 1 and len({column.terms[0] for column in columns}) == 1


def _answers_in_words(draft: Draft, label: Field | None) -> Layout | None:
    """A few words that come back in several columns are a rating grid, unless the user says otherwise."""
    texts = [c for c in draft.fields if c.role in (None, "item") and c.textual and not (names_cases(c) or _is_fact(c))]
    shared = sharing_words([column for column in texts if not draft.has_scored_words(column)])
    repeated = len(shared) > 1 and _repeats(shared) > 0.05
    grid = sharing_words([column for column in shared if column.few_words and (column.heading or repeated)])
    if repeated and not one_heading(shared):  # Slips in typing can give a scale any number of words.
        grid = shared
    if len(grid) < 2 or all(column.known_answers for column in grid) or _are_lists(draft, grid, texts):
        return None
    others: list[Layout] = ["pairs"]
    if label in grid and all(column.word_count == len(column.words) for column in grid):
        others.append("columns")
    elif len(grid) == 2 and label is not None and not label.unique:
        others.append("long")
    found = list(dict.fromkeys(word for column in grid for word in column.words))
    fault = f"The {column_names(grid)} share these words: {quoted(found, 30)}. If these are answers on a scale,"
    choices = [Choice(f"They are items. {LAYOUTS[layout]}", {"layout": layout}) for layout in others]
    choices.append(draft.giving("They are categories that describe the cases", grid, "attribute", layout="table"))
    raise ask_for_scores(draft, fault, found, choices)


def _are_lists(draft: Draft, grid: list[Field], texts: list[Field]) -> bool:
    """Few words are a list under `Item 1`, `Item 2`, or beside scores, or in the last columns of longer lists."""
    longer = [column for column in texts if not column.few_words]
    headings = Counter(tuple(column.terms) for column in texts)
    scores = {column.position - 1 for column in draft.fields if column.numeric or column.named(words.SCORE)}
    numbered = [c for c in grid if headings[tuple(c.terms)] > 1 and (c.named(words.ITEM) or c.position in scores)]
    slots = numbered or [column for column in grid if column in alike([column, *longer])]
    return bool(slots) and not _repeats(slots) and (bool(numbered) or slots == grid)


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
    named = all(column.named(words.ITEM) for column in slots)
    beside, places = ({column.position + 1 for column in slots}, {column.position for column in scoring})
    alternate = beside == places or (named and beside < places)
    in_step = len(scoring) == len(slots) and one_heading(scoring) and scoring[0].terms != slots[0].terms
    related = slots[0].textual and (named or sharing_words(slots) or not slots[-1].heading)
    if related and (alternate or in_step or not scoring) and _repeats(slots) <= 0.2:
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
    # Two columns of categories repeat their pairs, but a person seldom lists an item twice.
    once = scoring or any(level_count(paired(cases, column.levels)) > 0.8 * len(cases) for column in varying)
    if varying and mostly and plain and once and (measures == 1 or len(scoring) <= 1):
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
    reason = "No column holds numbers, so the text may describe the cases or list their items."
    raise _ask(reason, "table", "cell", "pairs", "columns", "long")


def _without_labels(draft: Draft, first: Field, listing: list[Field], scoring: list[Field]) -> Layout | None:
    """The layouts in which the first column lists items instead of naming cases."""
    if names_cases(first):
        return None
    if not listing:
        alone = draft.having(None) == [first] or holds_lists(first)
        return "cell" if alone and not scoring and not first.known_answers else None
    slots = alike([first, *listing])
    if len(scoring) not in (0, len(listing) + 1) or first not in slots:
        return None
    if first.named(words.ITEM):
        return "pairs"
    if first.heading:
        raise _ask("The first column seems to list items.", "columns", "pairs", "table")
    return None
