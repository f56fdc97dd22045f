"""Cases in rows and items in columns."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from mfpy.core.arrays import Flags, Floats, Indices
from mfpy.core.errors import Choice, Question, counted, quoted
from mfpy.core.mentions import Mentions
from mfpy.core.table import MAX_CASES, check_size
from mfpy.read import words
from mfpy.read.cases import keys_of, row_cases
from mfpy.read.draft import Draft, column_names
from mfpy.read.field import Field, level_count, sharing_words
from mfpy.read.roles import counts_up, is_index, likely_label, names_cases, note_roles, set_aside_index
from mfpy.read.scores import check_suspects, read_scores, shifted
from mfpy.read.suspects import off_scale
from mfpy.read.totals import drop_total_columns, drop_total_rows


def read_wide(draft: Draft) -> Mentions:
    for column in draft.having("score"):
        column.role = "item"
    if len(draft.rows) > MAX_CASES + 100:  # Refuse early, unless totals could make up the excess.
        check_size(len(draft.rows))
    label = likely_label(draft)
    numeric = [column for column in draft.fields if column.numeric and column is not label]
    numeric = [column for column in numeric if column.role in (None, "item") and not names_cases(column)]
    drop_total_rows(draft, numeric, list(dict.fromkeys([draft.fields[0], label or draft.fields[0]])))
    if draft.options.labels is None:
        _choose_labels(draft)
    set_aside_index(draft)
    _choose_items(draft)
    drop_total_columns(draft)
    columns = draft.having("item")
    draft.items = tuple(column.name for column in columns)
    check_size(len(draft.rows), len(columns))
    cases = row_cases(draft)
    if not columns:  # Only Gower can use a table of text, so the user must have asked for one.
        attributes = draft.having("attribute")
        if not attributes or not (draft.options.layout or any(column.chosen for column in attributes)):
            describe = [Choice("Compare the cases by their descriptions", {"layout": "table"})] if attributes else []
            raise Question("No column holds scores. Check the columns' roles and the layout.", describe)
        note_roles(draft)
        return cases.mentions(draft, *Mentions.cells(np.zeros((len(draft.rows), 0))), complete=True)
    values, uses = read_scores(draft, columns)
    check_suspects(draft, columns, values, uses, _check_scales(draft, columns, values))
    note_roles(draft)
    if blanks := int(uses[0]):
        draft.note(f"Counted {counted(blanks, 'empty cell')} as blank")

    def cells(codes: Flags, among: Sequence[Field]) -> tuple[Indices, Indices]:
        chosen = set(among)
        items, rows = np.nonzero([codes[column.codes] & (column in chosen) for column in columns])
        return rows, items

    scores = shifted(draft, values)[np.stack([column.codes for column in columns], axis=1)]
    spellings = tuple(draft.spellings[column.position - 1] for column in columns)
    return cases.mentions(
        draft, *Mentions.cells(scores), complete=True, spellings=spellings, doubts=draft.doubts_about(cells)
    )


def _choose_labels(draft: Draft) -> None:
    label = likely_label(draft)
    if label is None or not _is_label(draft, label):
        if is_index(draft.fields[0]) and draft.options.header != 0:
            draft.fields[0].assign("label", "row numbers")
        return
    label.assign("label", "names the cases")
    keys = [label]
    # A label that repeats needs more columns: a member of the family, or a session of the person.
    mostly_repeats = 3 * level_count(keys_of(keys)) <= 2 * len(draft.rows)
    for column in draft.having(None):
        if level_count(known := keys_of(keys)) == len(draft.rows):
            break
        beside = column.position == keys[-1].position + 1
        named = column.named(words.OCCASION) or names_cases(column) or (beside and column.named(words.GROUPING))
        completes = beside and mostly_repeats and column.textual and level_count(keys_of([*keys, column])) == len(known)
        if (named or completes) and column.filled.all() and column.varies_within(known):
            column.assign("label", "tells a label's rows apart")
            keys.append(column)
    rest = [column for column in draft.having(None) if column.position == keys[-1].position + 1]
    if mostly_repeats and level_count(keys_of(keys)) < len(draft.rows) == level_count(keys_of([*keys, *rest])) > 3:
        names = [key.name for key in keys]
        raise Question(
            f"The labels repeat, and the {column_names(rest)} tells their rows apart. Is it part of the label?",
            [
                Choice("Part of the label", {"labels": [*names, rest[0].name]}),
                draft.giving("An item", rest, "item", labels=names),
                draft.giving("It names the item that each row scores", rest, "item", labels=names, layout="long"),
            ],
        )


def _is_label(draft: Draft, column: Field) -> bool:
    if not column.numeric:
        if column in _answers(draft):
            return names_cases(column)
        all_text = not any(other.numeric for other in draft.fields)
        groups = column.named(words.DESCRIPTIVE) or column.position > 1 or column.known_answers or all_text
        return names_cases(column) or column.unique or not groups
    if not column.heading and draft.options.header != 0:
        return True
    numbers = column.numbers[column.filled]
    person = column.named(words.PERSON) and 0 not in numbers
    if column.named(words.IDENTIFIER) or person or (names_cases(column) and column.unique) or counts_up(column):
        return True
    others = [other for other in draft.having(None) if other is not column and other.numeric]
    if not others or column.named(words.DESCRIPTIVE) or not column.filled.all() or (numbers % 1 > 0).any():
        return False
    tops = [np.nanmax(other.numbers, initial=0) for other in others]
    if column.unique and np.nanmin(numbers) > max(10, 2 * np.median(tops)) and np.nanmin(numbers) > max(tops):
        return True
    # A family's number repeats like a score, but it is never 0, and it comes in order or before the member's name.
    following = draft.fields[min(column.position, len(draft.fields) - 1)]
    if column.named(words.GROUPING) and 0 not in numbers and following.named(words.GROUPING, words.OCCASION):
        return True
    in_order = len(numbers) > 5 and (np.diff(numbers) >= 0).all() and numbers[0] < numbers[-1]
    like_key = 0 not in numbers and (in_order or following.textual or names_cases(column))
    distinct = column.unique and (column.position == 1 or len(numbers) > 3)
    if np.nanmax(numbers) <= max(10, *tops) and not (distinct or column.word_count or like_key):
        return False
    raise Question(
        f"The {column_names([column])} holds numbers ({quoted(column.texts(slice(4)))}). Does it name the cases?",
        [draft.giving("It names the cases", [column], "label"), draft.giving("An item", [column], "item", labels=[])],
    )


def _answers(draft: Draft) -> list[Field]:
    """The same few words under several headings are answers on a scale."""
    return sharing_words([column for column in draft.having(None) if column.few_words])


def _choose_items(draft: Draft) -> None:
    """A column is an item unless it is plainly text. Words in an item are asked about when its scores are read."""
    answers = set(_answers(draft))
    headings = Counter(tuple(column.terms) for column in draft.fields)
    for column in draft.having(None):
        sparse = 2 * column.word_count <= len(draft.rows) and all(len(word) <= 2 for word in column.words)
        ticks = column.ticked and 1 < column.word_count < len(draft.rows)
        worded = draft.has_scored_words(column) or column.known_answers or column in answers
        if names_cases(column) and (not column.numeric or (column.unique and headings[tuple(column.terms)] == 1)):
            column.assign("attribute", "another label")
        elif not column.word_count and not column.number_count and not column.heading:
            column.assign("ignored", "empty")
        elif not column.word_count or (column.numeric and not column.named(words.DESCRIPTIVE)):
            column.assign("item", "numbers")
        elif column.dated or column.named(words.DESCRIPTIVE, words.OCCASION):
            column.assign("attribute", "describes the cases")
        elif sparse or ticks or worded or 10 * column.number_count > column.word_count:
            column.assign("item", "may hold scores")
        else:
            column.assign("attribute", "text")


def _check_scales(draft: Draft, columns: list[Field], values: Floats) -> list[Field]:
    """Ask once about all the columns that may not be items. Return those that are on a scale of their own."""
    apart = [columns[index] for index in off_scale(values[column.codes] for column in columns)]
    far = set(apart)
    reasons = defaultdict(list)
    for column in columns:
        if column.chosen:
            continue
        if column in far:
            reasons["the numbers are far higher than in the other columns"].append(column)
        elif _named_as_fact(column):
            reasons["the heading suggests a fact about the case, such as age or sex"].append(column)
        elif len(draft.rows) > 5 and counts_up(column):
            reasons["the numbers count the rows"].append(column)
        elif not column.heading and draft.options.header != 0:
            reasons["the heading is blank"].append(column)
    if not reasons:
        return apart
    doubtful = [column for found in reasons.values() for column in found]
    text = " ".join(f"In the {column_names(found, 30)}, {reason}." for reason, found in reasons.items())
    it = "them" if len(doubtful) > 1 else "it"
    choices = [
        draft.giving(f"No, use {it} to describe the cases", doubtful, "attribute"),
        draft.giving(f"Yes, score {it}", doubtful, "item"),
        draft.giving(f"No, leave {it} out", doubtful, "ignored"),
    ]
    raise Question(f"{text} {'Are these items' if len(doubtful) > 1 else 'Is it an item'}?", choices)


def _named_as_fact(column: Field) -> bool:
    """`Visits` may well be an item, but not if every case has one."""
    if column.named(words.OCCASION):
        return bool((column.numbers > 0).all())
    return names_cases(column) or (column.named(words.DESCRIPTIVE, words.IDENTIFIER) and column.number_count > 0)
