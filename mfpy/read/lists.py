"""The layouts that list items. Each becomes the same thing, a series of mentions."""

from collections.abc import Callable

import numpy as np

from mfpy.core.arrays import Floats, Indices
from mfpy.core.errors import Choice, InputError, Question, counted
from mfpy.core.mentions import Doubt, Mentions
from mfpy.core.table import check_size
from mfpy.core.text import folded
from mfpy.read import list_roles
from mfpy.read.cases import Cases, grouped_cases, name_cases, row_cases
from mfpy.read.draft import Draft
from mfpy.read.field import numbered
from mfpy.read.formats.cells import ERROR, MARKER, Codes, Lexicon, understood
from mfpy.read.frame import check_row_lengths
from mfpy.read.roles import note_roles
from mfpy.read.scores import check_suspects, read_scores, shifted, suspects_among, which_codes
from mfpy.read.splitting import rated, raw_cells, split_cells
from mfpy.read.totals import drop_total_columns, drop_total_rows, unsure_items


def _drop_totals(draft: Draft) -> None:
    """Before the roles are given, since a total is no mention and would blur the evidence."""
    drop_total_rows(draft, [column for column in draft.fields[1:] if column.numeric], draft.fields[:1], False)


def read_long(draft: Draft) -> Mentions:
    _drop_totals(draft)
    slots = list_roles.long_slots(draft)
    cases = grouped_cases(draft)
    list_roles.check_label_is_whole(draft, cases.of_row)
    return _mentions(draft, slots, cases, lambda rows, slot: cases.of_row[rows])


def read_pairs(draft: Draft) -> Mentions:
    _drop_totals(draft)
    slots = list_roles.pair_slots(draft)
    cases = row_cases(draft)
    return _mentions(draft, slots, cases, lambda rows, slot: rows)


def read_columns(draft: Draft) -> Mentions:
    if turned := list_roles.turned_slots(draft):
        check_row_lengths(draft)
        drop_total_rows(draft, draft.having("score"), draft.having("item"))
        drop_total_columns(draft, "score")
        turned = list_roles.turned_slots(draft)
    slots = turned or list_roles.column_slots(draft)
    check_size(len(slots))
    owners = [scores if turned and scores else items for items, scores in slots]
    name_cases(draft, [column.above or column.heading or column.name for column in owners])
    return _mentions(draft, slots, Cases(np.zeros(0, np.intp)), lambda rows, slot: slot, complete=bool(turned))


def read_cell(draft: Draft) -> Mentions:
    columns = list_roles.cell_columns(draft)
    cases = row_cases(draft)
    for column in columns:
        _check_errors(draft, column.lexicon, column.codes, np.arange(len(draft.rows)))
    lists = split_cells(draft, [cell for row in zip(*map(raw_cells, columns), strict=True) for cell in row])
    rows = np.repeat(np.arange(len(lists)) // len(columns), [len(found) for found in lists])
    names = [piece for found in lists for piece in found]
    parts, scores, found = [rated(name) for name in names], None, []
    if 2 * sum(bool(score) for _, score in parts) > len(parts):
        names, scores = [name for name, _ in parts], np.array([understood(score)[1] for _, score in parts])
        draft.note("The number after each item was read as its score")
        scores[np.isin(scores, [code for code in draft.options.missing or () if not isinstance(code, str)])] = np.nan
        found = suspects_among(draft, scores, np.ones(len(scores), np.intp))
    items, doubts = _name_items(draft, names), []
    if found and scores is not None:
        question = which_codes(draft, {number: draft.place(rows[scores == number][0]) for number in found})
        doubts.append(Doubt(rows[np.isin(scores, found)], items[np.isin(scores, found)], question))
    return _said(draft, cases, rows, rows, items, scores, tuple(doubts))


def _check_errors(draft: Draft, lexicon: Lexicon, codes: Codes, rows: Indices) -> None:
    for at in np.flatnonzero(lexicon.kinds[codes] == ERROR):
        if (text := lexicon.text(codes[at])).startswith("#"):
            raise InputError(f'{draft.place(rows[at])}: "{text}" is an error, not an item. Correct the cell.')


def _name_items(draft: Draft, spellings: list[str]) -> Indices:
    """Record the items under their first spelling, and return the item that each spelling stands for."""
    first: dict[str, str] = {}
    same = {spelling: first.setdefault(folded(spelling), spelling) for spelling in dict.fromkeys(spellings)}
    draft.items = tuple(first.values())
    if not first:
        raise Question("No item is listed. Check the columns' roles and the layout.", [])
    if varied := dict.fromkeys(name for spelling, name in same.items() if spelling != name):
        draft.note("Spellings that differ only in capitals or spaces were taken as one item", quotes=varied)
    index = {name: place for place, name in enumerate(draft.items)}
    return np.array([index[same[spelling]] for spelling in spellings], np.intp)


def _mentions(
    draft: Draft,
    slots: list[list_roles.Slot],
    cases: Cases,
    case_of: Callable[[Indices, Indices], Indices],
    complete: bool = False,
) -> Mentions:
    lexicon = slots[0][0].lexicon
    none = np.zeros(len(draft.rows), np.int32)
    item_codes = np.stack([items.codes for items, _ in slots], axis=1)
    score_codes = np.stack([none if scores is None else scores.codes for _, scores in slots], axis=1)
    rows, slot = np.nonzero((item_codes != 0) | (score_codes != 0))
    order = np.argsort(slot, kind="stable") if draft.layout == "columns" else slice(None)
    rows, slot = rows[order], slot[order]
    codes = item_codes[rows, slot]
    listed = lexicon.kinds[codes] > MARKER
    _check_errors(draft, lexicon, codes, rows)
    if markers := dict.fromkeys(lexicon.texts(codes[lexicon.kinds[codes] == MARKER])):
        draft.note("Marks for no answer were not taken as items", words=markers)
    inverse, first = numbered(codes[listed].astype(np.intp))
    of_case, of_item = case_of(rows, slot)[listed], _name_items(draft, lexicon.texts(codes[listed][first]))[inverse]

    scores = None
    if any(column is not None and column.filled.any() for _, column in slots):
        columns = [column for _, column in slots if column]
        values, uses = read_scores(draft, columns)
        check_suspects(draft, columns, values, uses)
        scores = values[score_codes[rows, slot]]
        if (strays := ~listed & ((scores > 0) | (scores < 0))).any():
            at = int(strays.argmax())
            if not draft.options.drop_strays:
                raise Question(
                    f"{draft.place(rows[at], slots[slot[at]][1])}: the score {scores[at]:g} has no item. "
                    "Add the item, or choose:",
                    [Choice("Leave out scores that have no item", {"drop_strays": True})],
                )
            draft.note(f"Left out {counted(int(strays.sum()), 'score')} that had no item")
        scores = scores[listed]
    given = score_codes[rows, slot][listed]
    doubts = draft.doubts_about(lambda codes, _: (of_case[codes[given]], of_item[codes[given]]))
    return _said(draft, cases, rows[listed], of_case, of_item, scores, doubts, complete)


def _said(
    draft: Draft,
    cases: Cases,
    rows: Indices,
    of_case: Indices,
    of_item: Indices,
    scores: Floats | None,
    doubts: tuple[Doubt, ...],
    complete: bool = False,
) -> Mentions:
    note_roles(draft)
    if scores is None:
        draft.note("The lists have no scores, so each listed item counts as 1")
    # In a rated list an item that was not raised has no score. In an unrated one, 0 is its score.
    given = (np.ones(len(rows)), 0.0) if scores is None else (shifted(draft, scores), np.nan)
    unsure = () if complete else unsure_items(draft.items)
    return cases.mentions(
        draft, of_case, of_item, *given, complete, draft.rows[rows], unsure_items=unsure, doubts=doubts
    )
