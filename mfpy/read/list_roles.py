"""In the layouts that list items: which columns name the cases, list the items and hold their scores."""

import numpy as np

from mfpy.arrays import Indices
from mfpy.errors import Choice, Question
from mfpy.read import words
from mfpy.read.cases import keys_of
from mfpy.read.draft import Draft, column_names
from mfpy.read.field import Field, level_count, paired
from mfpy.read.layouts import alike, listing_and_scoring, one_heading
from mfpy.read.roles import likely_label, names_cases, set_aside_index
from mfpy.read.splitting import holds_lists

Slot = tuple[Field, Field | None]
"""A column of items, and the column of their scores."""

_MOST_CHOICES = 12


def _one_of(draft: Draft, candidates: list[Field], named: list[Field]) -> Field:
    """The column that lists the items."""
    if len(found := named or candidates) == 1:
        return found[0]
    offered = (candidates or [column for column in draft.fields if not column.chosen])[:_MOST_CHOICES]
    raise Question("Which column names the items?", [draft.giving(column.name, [column], "item") for column in offered])


def _only_first(label: Field) -> bool:
    """Whether nothing but its place speaks for this column as the label."""
    return not label.chosen and not names_cases(label)


def _take_label(draft: Draft, label: Field | None) -> None:
    if label is not None:
        label.assign("label", "names the cases")
        set_aside_index(draft)


def _add_occasions(draft: Draft) -> None:
    """A session, or a family's member, is part of the label if one label has several of them."""
    for column in draft.having(None) if draft.options.labels is None and draft.having("label") else ():
        if column.named(words.OCCASION, words.GROUPING, words.IDENTIFIER) or (
            column.position <= 3 and names_cases(column)
        ):
            known = keys_of(draft.having("label"))
            # In a list of mentions, a column that gives every row a case of its own is a time or a serial number.
            each_row = draft.layout == "long" and level_count(paired(known, column.levels)) == len(known)
            each_row &= not (column.named(words.OCCASION) or (column.textual and column.named(words.GROUPING)))
            if column.varies_within(known) and not each_row and not column.named(words.ITEM):
                column.assign("label", "tells a label's rows apart")


def _describe_by_the_rest(draft: Draft) -> None:
    for column in draft.having(None):
        if column.filled.any():
            column.assign("attribute", "describes the cases")
        else:
            column.assign("ignored", "empty")


def long_slots(draft: Draft) -> list[Slot]:
    label = likely_label(draft)
    if label and _only_first(label) and label.named(words.ITEM):
        label = next((column for column in draft.having(None) if column is not label and not column.numeric), None)
    listing, _ = listing_and_scoring(draft, label)
    named = [column for column in listing if column.named(words.ITEM)]
    if not draft.having("item") and len(listing) == 1:
        listing[0].assign("item", "names the items")
    _take_label(draft, label)
    _add_occasions(draft)
    cases = keys_of(labels) if (labels := draft.having("label")) else np.arange(len(draft.rows))
    if not draft.having("item"):
        listing = [column for column in listing if column.role is None]
        varying = [column for column in listing if column.varies_within(cases)]
        _one_of(draft, varying or listing, [c for c in named if c.role is None]).assign("item", "names the items")
    if not draft.having("score"):
        _choose_score(draft, cases)
    for column in draft.having(None):
        if column.varies_within(cases):
            column.assign("ignored", "a place in the list" if column.named(words.ORDER) else "varies within a case")
    _describe_by_the_rest(draft)
    items, scores = draft.having("item"), draft.having("score")
    if len(items) == 1 < len(scores):
        raise Question(
            f"Only one of the {column_names(scores)} can hold the scores. Which?",
            [Choice(column.name, {"scores": [column.name]}) for column in scores],
        )
    return _matched(draft)


def check_label_is_whole(draft: Draft, cases: Indices) -> None:
    """Ask about a column that may split a label's rows into several cases, such as a date, or a clinic."""
    item = draft.having("item")[0]
    mentions = paired(cases, item.levels)
    varying = [
        column for column in draft.fields if column.role in ("attribute", "ignored") and column.varies_within(cases)
    ]

    def splits(column: Field) -> bool:
        if column.chosen or column.named(words.ORDER) or column.unique:
            return False
        in_blocks = level_count(paired(cases, column.levels)) < len(cases)
        like_key = column.position < item.position and (column.varies_within(item.levels) or item.unique)
        separates = level_count(mentions) < len(cases) == level_count(paired(mentions, column.levels))
        return separates or column.named(words.DESCRIPTIVE) or (in_blocks and (like_key or column.dated))

    if draft.options.labels is None and (doubtful := list(filter(splits, varying))):
        labels = [column.name for column in draft.having("label")]
        raise Question(
            f"Rows with one label differ in the {column_names(doubtful)}. Are they different cases?",
            [
                *(Choice(f'Different cases, by "{c.name}"', {"labels": [*labels, c.name]}) for c in doubtful),
                Choice("One case", {"labels": labels}),
            ],
        )
    if changing := [column.name for column in varying if column.role == "attribute"]:
        draft.note("These columns change within a case, and its first value was kept", quotes=changing)


def _choose_score(draft: Draft, cases: Indices) -> None:
    _, scoring = listing_and_scoring(draft, None)
    scoring = [column for column in scoring if column.role is None]
    named = [column for column in draft.having(None) if column.named(words.SCORE) and column.filled.any()]
    varying = [column for column in scoring if column.varies_within(cases)]
    if len(found := named or varying) == 1 and (named or _like_ratings(draft, found[0], cases)):
        found[0].assign("score", "scores of the listed items")
    elif doubtful := named or varying or scoring:
        raise Question(
            f"Are the numbers in the {column_names(doubtful)} scores, or something else, such as a place in the list?",
            [
                *(draft.giving(f'"{c.name}" holds the scores', [c], "score") for c in doubtful[:_MOST_CHOICES]),
                draft.giving("There are no scores", list(dict.fromkeys([*doubtful, *scoring])), "ignored"),
            ],
        )


def _like_ratings(draft: Draft, column: Field, cases: Indices) -> bool:
    """Not a count along each case's rows, nor a time, nor the item's own number."""
    order = np.argsort(cases, kind="stable")
    numbers, within = column.numbers[order], np.diff(cases[order]) == 0
    steps = np.diff(numbers)[within]
    ranks = (
        level_count(paired(cases, column.levels)) == len(cases)
        and (
            np.bincount(cases, np.nan_to_num(column.numbers))
            == np.cumsum(np.arange(len(cases) + 1))[np.bincount(cases)]
        ).all()
    )
    rises = (steps == 1).all() or (len(steps) > 5 and (steps > 0).all())
    items = draft.having("item")[0].levels
    of_item = level_count(items) < len(items) - 3 and not column.varies_within(items)
    return not (ranks or rises or of_item or column.named(words.GROUPING) or np.nanmax(numbers, initial=0) > 1000)


def pair_slots(draft: Draft) -> list[Slot]:
    label = likely_label(draft)
    listing, scoring = listing_and_scoring(draft, label)
    if label and _only_first(label) and label.heading and label.textual and label in alike([label, *listing]):
        listing.insert(0, label)
        label = None
    _take_label(draft, label)
    similar = alike(listing)
    for column in similar if len(similar) > 1 and all(column.heading for column in similar) else listing:
        column.assign("item", "lists items")
    items = draft.having("item")
    if not one_heading(items) and (rest := [column for column in listing if column.role is None]):
        raise Question(
            f"Are there more items in the {column_names(rest)}?",
            [draft.giving("More items", rest, "item"), draft.giving("Facts about the cases", rest, "attribute")],
        )
    if not draft.having("item"):
        _one_of(draft, [], [])
    _add_occasions(draft)
    places = {column.position for column in draft.having("item")}
    scoring = [column for column in scoring if column.role in (None, "score")]
    beside = [column for column in scoring if column.position - 1 in places]
    named = [column for column in scoring if column.named(words.SCORE)]
    in_step = len(scoring) == len(places) and (len(beside) == len(places) or one_heading(scoring))
    for column in scoring if in_step else named or (beside if len(beside) > 1 else ()):
        column.assign("score", "scores of the listed items")
    _describe_by_the_rest(draft)
    return _matched(draft)


def turned_slots(draft: Draft) -> list[Slot]:
    """A table on its side: one column of items, then a column of scores for each case. Empty if it is not that."""
    columns = [column for column in draft.fields if column.role in (None, "item", "score")]
    rest = columns[1:]
    if len(rest) < 2 or any(c.textual or c.role == "item" or not c.heading or c.named(words.ITEM) for c in rest):
        return []
    columns[0].assign("item", "names the items")
    for column in rest:
        column.assign("score", "one case's scores")
    return [(columns[0], column) for column in rest]


def column_slots(draft: Draft) -> list[Slot]:
    before = None
    for column in draft.fields:
        if column.role is None:
            follows_items = before is not None and before.role == "item"
            is_score = column.numeric or (not column.textual and (column.named(words.SCORE) or not column.heading))
            if follows_items and (is_score or column.named(words.SCORE)) and not column.above:
                column.assign("score", "scores of the items beside it")
            elif column.numeric and (column.named(words.ORDER) or column.position == 1) and column.unique:
                column.assign("ignored", "a place in the list")
            else:
                column.assign("item", "one case's items")
        elif column.role in ("label", "attribute"):
            column.role = "ignored"
        before = column
    if not draft.having("item"):
        _one_of(draft, [], [])
    return _matched(draft)


def cell_columns(draft: Draft) -> list[Field]:
    label = likely_label(draft)
    listing, scoring = listing_and_scoring(draft, label)
    listing = listing or [column for column in scoring if holds_lists(column)]
    elsewhere = draft.having("item") or any(map(holds_lists, listing))
    if label and _only_first(label) and not elsewhere and (not listing or holds_lists(label)):
        listing = [label]
        label = None
    _take_label(draft, label)
    if not draft.having("item"):
        lists = [column for column in listing if holds_lists(column)]
        if len(lists) > 1:
            every = draft.giving("All of them", lists, "item")
            each = [draft.giving(column.name, [column], "item") for column in lists[:_MOST_CHOICES]]
            raise Question(f"Which of the {column_names(lists)} lists the items?", [*each, every])
        _one_of(draft, listing, lists or [c for c in listing if c.named(words.ITEM)]).assign("item", "lists items")
    for column in draft.having("score"):
        column.role = "attribute"
    _add_occasions(draft)
    _describe_by_the_rest(draft)
    return draft.having("item")


def _matched(draft: Draft) -> list[Slot]:
    """Scores go with items in order if there are as many of each, and otherwise with the items on their left."""
    items, scores = draft.having("item"), draft.having("score")
    if len(items) == len(scores):
        return list(zip(items, scores, strict=True))
    beside = {column.position - 1: column for column in scores}
    slots = [(column, beside.pop(column.position, None)) for column in items]
    if strays := list(beside.values()):
        raise Question(
            f"The scores in the {column_names(strays)} have no column of items on their left.",
            [draft.giving("Leave them out", strays, "ignored")],
        )
    return slots
