"""Cases in rows and items in columns."""

from collections import defaultdict

import numpy as np

from mfpy.arrays import Floats
from mfpy.errors import Choice, Question, counted
from mfpy.read import words
from mfpy.read.cases import Cases, keys_of, row_cases
from mfpy.read.draft import Draft, column_names, quoted
from mfpy.read.field import Field, level_count
from mfpy.read.items import Recoded, blank_scores, finished, gathered, recoded
from mfpy.read.layouts import sharing_words
from mfpy.read.roles import counts_up, is_index, likely_label, names_cases, note_roles, set_aside_index
from mfpy.read.rows import check_row_lengths
from mfpy.read.scores import check_suspects, explained, read_scores
from mfpy.read.suspects import off_scale
from mfpy.read.totals import drop_total_columns, drop_total_rows
from mfpy.table import Table, check_size


def read_wide(draft: Draft) -> Table:
    for column in draft.having("score"):
        column.role = "item"
    # Totals may add a few rows and columns, but this much more is past the limit in any case.
    if len(draft.rows) > 5_100:
        check_size(len(draft.rows))
    check_row_lengths(draft)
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
    if not columns:
        raise Question(
            "No column holds scores. Give the items' columns that role, or choose another layout.",
            [draft.giving(f'Score "{column.name}"', [column], "item") for column in draft.having("attribute")[:5]],
        )
    items = recoded(draft, [draft.spellings[column.position - 1] for column in columns])
    scored = [column for column, target in zip(columns, items.target, strict=True) if target >= 0]
    values, uses = read_scores(draft, scored, cases.kept)
    apart = _check_scales(draft, scored, values)
    check_suspects(draft, scored, cases.kept, values, uses, apart)
    note_roles(draft)
    if blanks := int(uses[0]):
        draft.note(f"Counted {counted(blanks, 'empty cell')} as blank")
    if draft.options.shift:
        values += 1
        draft.note("1 was added to every score; blanks stay blank")
    return finished(draft, _scores(draft, columns, cases, items, values), cases, items.names)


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
    if mostly_repeats and level_count(keys_of(keys)) < len(draft.rows) == level_count(keys_of([*keys, *rest])) > 5:
        names = [key.name for key in keys]
        raise Question(
            f"The labels repeat, and the {column_names(rest)} tells their rows apart. Is it part of the label?",
            [
                Choice("Part of the label", {"labels": [*names, rest[0].name]}),
                draft.giving("An item", rest, "item", labels=names),
            ],
        )


def _is_label(draft: Draft, column: Field) -> bool:
    if not column.numeric:
        scored = column.vocabulary <= explained(draft) or words.answer_scores(column.words[:30])
        groups = column.named(words.DESCRIPTIVE) or column.position > 1 or scored
        return names_cases(column) or column.unique or not groups
    if not column.heading and draft.options.header != 0:
        return True
    numbers = column.numbers[column.filled]
    person = column.named(words.PERSON) and 0 not in numbers
    if column.named(words.IDENTIFIER) or person or (names_cases(column) and column.unique):
        return True
    if counts_up(column):
        return True
    if column.named(words.DESCRIPTIVE) or not column.filled.all() or (numbers % 1 > 0).any():
        return False
    others = [other for other in draft.having(None) if other is not column and other.numeric]
    if not others:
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
    if np.nanmax(numbers) <= max(10, *tops) and not (column.unique or column.word_count or like_key):
        return False
    raise Question(
        f"The {column_names([column])} holds numbers ({quoted(column.texts(slice(4)))}). Does it name the cases?",
        [draft.giving("It names the cases", [column], "label"), draft.giving("An item", [column], "item", labels=[])],
    )


def _choose_items(draft: Draft) -> None:
    """A column is an item unless it is plainly text. Words in an item are asked about when its scores are read."""
    meant = explained(draft)
    texts = [column for column in draft.having(None) if column.textual and not column.number_count]
    # The same few words under several headings are answers on a scale.
    answers = set(sharing_words([column for column in texts if len(column.words) <= 12]))
    for column in draft.having(None):
        sparse = 2 * column.word_count <= len(draft.rows) and all(len(word) <= 2 for word in column.words)
        ticks = column.ticked and 1 < column.word_count < len(draft.rows)
        if names_cases(column) and (column.unique or not column.numeric):
            column.assign("attribute", "another label")
        elif not column.word_count and not column.number_count and not column.heading:
            column.assign("ignored", "empty")
        elif not column.word_count or (column.numeric and not column.named(words.DESCRIPTIVE)):
            column.assign("item", "numbers")
        elif column.dated or column.named(words.DESCRIPTIVE, words.OCCASION):
            column.assign("attribute", "describes the cases")
        elif (
            sparse
            or ticks
            or 10 * column.number_count > column.word_count
            or column.vocabulary & meant
            or words.answer_scores(column.words[:30])
            or column in answers
        ):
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
            reasons["The values are far above the other columns'"].append(column)
        elif _named_as_fact(column):
            reasons["The heading suggests a fact about the case"].append(column)
        elif not column.heading and draft.options.header != 0:
            reasons["The heading is blank"].append(column)
    if not reasons:
        return apart
    doubtful = [column for found in reasons.values() for column in found]
    text = " ".join(f"{reason} in the {column_names(found, 30)}." for reason, found in reasons.items())
    choices = [
        draft.giving("Facts about the cases: do not score", doubtful, "attribute"),
        draft.giving("Items: score", doubtful, "item"),
        draft.giving("Leave out", doubtful, "ignored"),
    ]
    raise Question(f"{text} {'Are these items' if len(doubtful) > 1 else 'Is it an item'}?", choices)


def _named_as_fact(column: Field) -> bool:
    """`Visits` may well be an item, but not if every case has one."""
    if column.named(words.OCCASION):
        return bool((column.numbers > 0).all())
    return names_cases(column) or (column.named(words.DESCRIPTIVE, words.IDENTIFIER) and column.number_count > 0)


def _scores(draft: Draft, columns: list[Field], cases: Cases, items: Recoded, values: Floats) -> Floats:
    scores = blank_scores(cases, len(items.names))
    kept = np.flatnonzero(cases.kept)
    merged = np.bincount(items.target[items.target >= 0]) > 1
    mentions, twins, seen = [], [], set()
    for index, (column, target) in enumerate(zip(columns, items.target.tolist(), strict=True)):
        if target < 0:
            continue
        line = values[column.codes[kept]]
        if not merged[target]:
            scores[:, target] = line
            continue
        # A 0 is "not raised", so it gives way to a score in a merged column.
        scores[line == 0, target] = 0
        rows = np.flatnonzero((line > 0) | (line < 0))
        mentions.append((kept[rows], np.full(len(rows), target), line[rows]))
        if (key := words.folded(draft.spellings[column.position - 1])) in seen:
            twins.append((index + 1, f"{column.heading} (column {column.position})"))
        seen.add(key)
    if mentions:
        apart = [Choice("Keep columns with the same name apart", draft.options.plus("recode", twins))] if twins else []
        of_case, of_item, given = map(np.concatenate, zip(*mentions, strict=True))
        of_case, of_item, given = gathered(draft, of_case, of_item, given, items.names, apart)
        scores[np.searchsorted(kept, of_case), of_item] = given
    return scores
