"""The layouts that list items. Each becomes the same thing, a series of mentions, and then a table."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from mfpy.arrays import Flags, Floats, Indices
from mfpy.errors import Choice, InputError, Question, counted
from mfpy.read import list_roles
from mfpy.read.cases import Cases, grouped_cases, name_cases, row_cases
from mfpy.read.cells import ERROR, MARKER, Codes, Lexicon, understood
from mfpy.read.draft import Draft, in_all
from mfpy.read.field import numbered
from mfpy.read.frame import check_row_lengths
from mfpy.read.items import blank_scores, finished, gathered, recoded
from mfpy.read.roles import note_roles
from mfpy.read.scores import check_suspects, read_scores, shifted, suspects_among, which_codes
from mfpy.read.splitting import rated, raw_cells, split_cells
from mfpy.read.totals import check_listed_items, drop_total_columns, drop_total_rows
from mfpy.read.words import folded
from mfpy.table import Table, check_size


@dataclass(frozen=True)
class Mentions:
    """Who listed what, in the order of the file. `scores` is `None` if the lists are not rated."""

    rows: Indices
    cases: Indices
    items: Indices
    scores: Floats | None

    def only(self, marked: Flags) -> "Mentions":
        scores = None if self.scores is None else self.scores[marked]
        return Mentions(self.rows[marked], self.cases[marked], self.items[marked], scores)


def _drop_totals(draft: Draft) -> None:
    """Before the roles are given, since a total is no mention and would blur the evidence."""
    drop_total_rows(draft, [column for column in draft.fields[1:] if column.numeric], draft.fields[:1], False)


def read_long(draft: Draft) -> Table:
    _drop_totals(draft)
    slots = list_roles.long_slots(draft)
    cases = grouped_cases(draft)
    list_roles.check_label_is_whole(draft, cases.of_row)
    return _table(draft, _mentions(draft, slots, cases, lambda rows, slot: cases.of_row[rows]), cases)


def read_pairs(draft: Draft) -> Table:
    _drop_totals(draft)
    slots = list_roles.pair_slots(draft)
    cases = row_cases(draft)
    return _table(draft, _mentions(draft, slots, cases, lambda rows, slot: rows), cases)


def read_columns(draft: Draft) -> Table:
    if turned := list_roles.turned_slots(draft):
        check_row_lengths(draft)
        drop_total_rows(draft, draft.having("score"), draft.having("item"))
        drop_total_columns(draft, "score")
        turned = list_roles.turned_slots(draft)
    slots = turned or list_roles.column_slots(draft)
    check_size(len(slots))
    owners = [scores if turned and scores else items for items, scores in slots]
    kept = name_cases(draft, [column.above or column.heading or column.name for column in owners], {})
    cases = Cases(np.zeros(0, np.intp), {}, kept)
    return _table(draft, _mentions(draft, slots, cases, lambda rows, slot: slot), cases, complete=bool(turned))


def read_cell(draft: Draft) -> Table:
    columns = list_roles.cell_columns(draft)
    cases = row_cases(draft)
    for column in columns:
        _check_errors(draft, column.lexicon, column.codes, np.arange(len(draft.rows)))
    lists = split_cells(draft, [cell for row in zip(*map(raw_cells, columns), strict=True) for cell in row])
    rows = np.repeat(np.arange(len(lists)) // len(columns), [len(found) for found in lists])
    names = [piece for found in lists for piece in found]
    parts, scores = [rated(name) for name in names], None
    if 2 * sum(bool(score) for _, score in parts) > len(parts):
        names, scores = [name for name, _ in parts], np.array([understood(score)[1] for _, score in parts])
        draft.note("The number after each item was read as its score")
        scores[np.isin(scores, [code for code in draft.options.missing or () if not isinstance(code, str)])] = np.nan
        if found := suspects_among(draft, scores, cases.kept[rows].astype(np.intp)):
            raise which_codes(draft, {number: draft.place(rows[scores == number][0]) for number in found})
    mentions = Mentions(rows, rows, _name_items(draft, names), scores)
    return _table(draft, mentions.only(cases.kept[rows]), cases)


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
    draft: Draft, slots: list[list_roles.Slot], cases: Cases, case_of: Callable[[Indices, Indices], Indices]
) -> Mentions:
    lexicon, count = slots[0][0].lexicon, len(draft.rows)
    none = np.zeros(count, np.int32)
    item_codes = np.stack([items.codes for items, _ in slots], axis=1)
    score_codes = np.stack([none if scores is None else scores.codes for _, scores in slots], axis=1)
    rows, slot = np.nonzero((item_codes != 0) | (score_codes != 0))
    of_case = case_of(rows, slot)
    order = np.argsort(slot, kind="stable") if draft.layout == "columns" else slice(None)
    rows, slot, of_case = rows[order], slot[order], of_case[order]
    codes, kept = item_codes[rows, slot], cases.kept[of_case]
    listed = lexicon.kinds[codes] > MARKER
    _check_errors(draft, lexicon, codes[kept], rows[kept])
    if markers := dict.fromkeys(lexicon.texts(codes[kept & (lexicon.kinds[codes] == MARKER)])):
        draft.note("Marks for no answer were not taken as items", quotes=markers)
    inverse, first = numbered(codes[listed].astype(np.intp))
    items = np.full(len(codes), -1)
    items[listed] = _name_items(draft, lexicon.texts(codes[listed][first]))[inverse]

    scores = None
    if any(column is not None and column.filled.any() for _, column in slots):
        # The cells of cases that are left out are blanked, so that they raise no question.
        score_codes[rows[~kept], slot[~kept]] = 0
        columns = [replace(column, codes=score_codes[:, at]) for at, (_, column) in enumerate(slots) if column]
        values, uses = read_scores(draft, columns, np.ones(count, bool))
        check_suspects(draft, columns, np.ones(count, bool), values, uses)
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
    return Mentions(rows, of_case, items, scores).only(listed & kept)


def _table(draft: Draft, mentions: Mentions, cases: Cases, complete: bool = False) -> Table:
    """If `complete`, every case has a cell for every item, so a 0 or a blank there is no mention."""
    note_roles(draft)
    if not complete:
        check_listed_items(draft)
    items = recoded(draft, draft.items)
    mentions = mentions.only(items.target[mentions.items] >= 0)
    used = np.unique(items.target[mentions.items])
    if not len(used):
        raise Question("The cases that are kept list no item. Keep more cases or items.", [])
    if len(used) < len(items.names):
        gone = np.setdiff1d(np.arange(len(items.names)), used)
        draft.note("Items that only left-out cases listed are left out too", quotes=(items.names[at] for at in gone))
    names = [items.names[item] for item in used]
    # In a rated list an item that was not raised has no score. In an unrated one, 0 is its score.
    table = blank_scores(cases, len(names), 0 if mentions.scores is None else np.nan)
    if mentions.scores is None:
        draft.note("The lists have no scores, so each listed item counts as 1")
        scores = np.ones(len(mentions.items))
    else:
        scores = shifted(draft, mentions.scores)
        scores = scores if complete else _settled(draft, mentions, scores)
    rows, of_item = np.cumsum(cases.kept) - 1, np.searchsorted(used, items.target[mentions.items])
    table[rows[mentions.cases[scores == 0]], of_item[scores == 0]] = 0
    raised = (scores > 0) | (scores < 0)
    of_case, of_item, scores = gathered(draft, mentions.cases[raised], of_item[raised], scores[raised], names)
    table[rows[of_case], of_item] = scores
    return finished(draft, table, cases, names)


def _settled(draft: Draft, mentions: Mentions, scores: Floats) -> Floats:
    """The scores, once the user has said what a listed item means if it is rated 0 or not at all."""
    options = draft.options

    def first(marked: Flags, fault: str) -> str:
        at = int(marked.argmax())
        who, what = draft.cases[mentions.cases[at]], draft.items[mentions.items[at]]
        row = draft.rows[mentions.rows[at]]
        return f'Row {row}: "{who}" listed "{what}" {fault}.{in_all(marked)} What does that mean?'

    if (zeros := scores == 0).any():
        if not options.drop_zeros:
            shift = [] if options.shift else [Choice("The scale starts at 0: add 1 to every score", {"shift": True})]
            raise Question(
                first(zeros, "and rated it 0, which would count as not raised"),
                [*shift, Choice("The item was not raised", {"drop_zeros": True})],
            )
        draft.note(f"Counted {counted(int(zeros.sum()), 'mention')} rated 0 as not raised")
    if (unrated := np.isnan(scores)).any():
        lowest = float(scores[scores > 0].min()) if (scores > 0).any() else 1
        if options.unrated is None:
            raise Question(
                first(unrated, "without a score"),
                [
                    Choice("Count it as not raised", {"unrated": "drop"}),
                    Choice(f"Give it the lowest score in the data, {lowest:g}", {"unrated": "lowest"}),
                ],
            )
        outcome = "as not raised" if options.unrated == "drop" else f"as {lowest:g}, the lowest score"
        draft.note(f"Counted {counted(int(unrated.sum()), 'mention')} without a score {outcome}")
        scores = np.where(unrated & (options.unrated == "lowest"), lowest, scores)
    return scores
