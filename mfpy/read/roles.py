"""Roles that do not depend on the layout: the user's own, a survey program's bookkeeping, and the label."""

import numpy as np

from mfpy.core.errors import InputError, counted
from mfpy.core.labels import Finder
from mfpy.read import words
from mfpy.read.draft import Draft, column_names
from mfpy.read.field import Field
from mfpy.read.options import ROLE_OPTIONS


def take_chosen(draft: Draft) -> None:
    columns = Finder([column.name for column in draft.fields], "column")
    for role, option in ROLE_OPTIONS.items():
        for reference in getattr(draft.options, option) or ():
            column = draft.fields[columns.find(reference, option)]
            if column.role not in (None, role):
                raise InputError(
                    f"The {column_names([column])} is given two roles, {column.role} and {role}. Keep one."
                )
            column.role, column.reason, column.chosen = role, "your choice", True


def set_aside_bookkeeping(draft: Draft) -> None:
    def is_bookkeeping(column: Field) -> bool:
        return column.named(words.BOOKKEEPING) or words.BOOKKEEPING.match(words.terms(column.above))

    bookkeeping = [column for column in draft.fields if is_bookkeeping(column)]
    if len(bookkeeping) > 2 or (len(bookkeeping) == 2 and bookkeeping[0].above):
        for column in bookkeeping:
            column.assign("attribute", "the survey's bookkeeping")
    redcap = draft.fields[0].named(words.IDENTIFIER, words.CASE)
    for column in draft.having(None):
        if column.heading.endswith(words.ATTRIBUTE_MARK):
            column.assign("attribute", "its heading says so")
        elif redcap and words.REDCAP_STATUS.fullmatch(column.heading) and set(column.texts()) <= words.REDCAP_STATES:
            column.assign("attribute", "the form's status")
        elif column.heading.startswith(words.REDCAP_OWN) and not column.named(words.OCCASION):
            column.assign("attribute", "the survey's bookkeeping")
        elif column.named(words.REMARK) and not column.numeric:
            column.assign("attribute", "a date, address or remark")
        elif column.dated and not names_cases(column) and (column.position > 1 or ":" in column.words[0]):
            column.assign("attribute", "dates or times")


def counts_up(column: Field) -> bool:
    """1, 2, 3, and in a longer column with some numbers skipped."""
    steps = np.diff(column.numbers)
    steady = (steps == 1).all() or (len(steps) > 5 and (steps > 0).all() and (steps == 1).mean() >= 0.5)
    return bool(len(steps) > 1 and steady and not (column.numbers % 1).any())


def names_cases(column: Field) -> bool:
    """Whether the heading says that this is a label. Among numbers, `Person` may be an item, so it needs more."""
    if column.named(words.DESCRIPTIVE, words.ITEM, words.OCCASION, words.SCORE) and column.terms != ["response", "id"]:
        return False
    named = column.named(words.IDENTIFIER, words.CASE) and bool(column.filled.any())
    return named and (column.position == 1 or not column.numeric or _unlike_scores(column))


def _unlike_scores(column: Field) -> bool:
    never_zero = not (column.numbers <= 0).any() and column.filled.mean() > 0.9
    return bool(
        (column.unique and len(column.codes) > 2) or (never_zero and column.named(words.IDENTIFIER, words.PERSON))
    )


def likely_label(draft: Draft) -> Field | None:
    """The column that would name the cases, if any does. The layout has the last word."""
    if draft.options.labels is not None:
        return next(iter(draft.having("label")), None)
    candidates = [column for column in draft.having(None) if column.codes.any()]
    if not candidates:
        return None
    first, *others = candidates
    rated = draft.has_scored_words(first)
    if names_cases(first) and not is_index(first):
        return first
    if first.textual and first.unique and first.position == 1 and not (first.named(words.ITEM) or rated):
        return first
    # `Code` or `Name` may head a list's items, so it must have a value for each row to overrule the first column.
    for column in others:
        if names_cases(column) and (column.unique or column.named(words.IDENTIFIER, words.PERSON) or is_index(first)):
            return column
    if (is_index(first) or first.dated) and len(others) > 1 and others[0].textual:
        in_runs = (np.diff(others[0].levels) >= 0).all()
        if in_runs and (others[0].unique or any(column.textual for column in others[1:])):
            return others[0]
    return None if rated else first


def is_index(column: Field) -> bool:
    """The row numbers that R and pandas write."""
    return column.terms in ([], ["unnamed"], ["x"], ["index"]) and column.numeric and column.unique


def set_aside_index(draft: Draft) -> None:
    if draft.having("label") and is_index(first := draft.fields[0]) and first.terms != ["x"]:
        first.assign("ignored", "row numbers")


def note_roles(draft: Draft) -> None:
    """Name every column that is not scored, so that none is lost unseen."""
    if numbers := [column.name for column in draft.having("label") if column.numeric and not column.chosen]:
        draft.note(f"Took the numbers in {counted(len(numbers), 'column')} as labels, not as scores", quotes=numbers)
    if scores := draft.having("score"):
        draft.note(f"Took the scores from {counted(len(scores), 'column')}", quotes=(column.name for column in scores))
    if attributes := draft.having("attribute"):
        text = f"Took {counted(len(attributes), 'column')} as describing the cases, not as scores"
        draft.note(text, attributes=(column.name for column in attributes))
    if ignored := draft.having("ignored"):
        draft.note(f"Left out {counted(len(ignored), 'column')}", quotes=(column.name for column in ignored))
