"""In the layouts that list items: which columns name the cases, list the items and hold their scores."""

import numpy as np

from mfpy.core.arrays import Indices
from mfpy.core.errors import Choice, Question, counted, quoted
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
    choices = [draft.giving(column.name, [column], "item") for column in offered]
    if draft.layout == "cell" and len(named) > 1:
        choices.append(draft.giving(f"All of these: {quoted(column.name for column in named)}", named, "item"))
    raise Question("Which column names the items?", choices)


def _only_first(label: Field) -> bool:
    """Whether nothing but its place speaks for this column as the label."""
    return not label.chosen and not names_cases(label)


def _take_label(draft: Draft, label: Field | None) -> None:
    if label is not None and (draft.layout == "long" or not label.named(words.DESCRIPTIVE)):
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
        if not column.filled.any():
            column.assign("ignored", "empty")
        column.assign("attribute", "describes the cases")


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
        choices = [Choice(column.name, {"scores": [column.name]}) for column in scores]
        raise Question(f"Only one of the {column_names(scores)} can hold the scores. Which?", choices)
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
        draft.note(
            f"Kept a case's first value in {counted(len(changing), 'column')} where it changes", attributes=changing
        )


def _choose_score(draft: Draft, cases: Indices) -> None:
    _, scoring = listing_and_scoring(draft, None)
    scoring = [column for column in scoring if column.role is None]
    named = [column for column in draft.having(None) if column.named(words.SCORE) and column.filled.any()]
    varying = [column for column in scoring if column.varies_within(cases)]
    # `Weight` or `Grade` may describe the case, if it changes only between cases.
    if len(cases) - level_count(cases) > 1:
        named = [column for column in named if column.varies_within(cases) or not column.levels.any()]
    items = draft.having("item")[0].levels
    worded = [c for c in draft.having(None) if c.few_words and c.word_count > len(cases) / 2 and not c.unique]
    worded = [column for column in worded if column.varies_within(cases) and column.varies_within(items)]
    if len(found := named or varying) == 1 and (named or _like_ratings(draft, found[0], cases)):
        found[0].assign("score", "scores of the listed items")
    elif doubtful := named or varying or scoring or worded:
        raise Question(
            f"Are the items' scores in the {column_names(doubtful)}, or is that something else, such as their order?",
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
    by_rank = column.numbers[np.lexsort((column.numbers, cases))]
    ranks = (by_rank == np.arange(len(cases)) - np.searchsorted(cases[order], cases[order]) + 1).all()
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
    lists = [c for c in rest if c.textual and not (c.known_answers or draft.has_scored_words(c))]
    if len(rest) < 2 or lists or any(c.role == "item" or not c.heading or c.named(words.ITEM) for c in rest):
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
        _one_of(draft, listing, lists or [c for c in listing if c.named(words.ITEM)]).assign("item", "lists items")
    for column in draft.having("score"):
        column.role = "attribute"
    if apart := [c for c in draft.having(None) if c.named(words.SCORE) and (c.word_count or holds_lists(c))]:
        raise Question(
            f"The scores in the {column_names(apart)} cannot be matched to the items. "
            'Write each beside its item, as in "Sleep (3); Work (5)", or choose:',
            [draft.giving("Leave the scores out", apart, "ignored")],
        )
    _add_occasions(draft)
    _describe_by_the_rest(draft)
    return draft.having("item")


def _matched(draft: Draft) -> list[Slot]:
    """Scores go with items in order if there are as many of each, and otherwise with the items on their left."""
    items, scores = draft.having("item") or [_one_of(draft, [], [])], draft.having("score")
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
