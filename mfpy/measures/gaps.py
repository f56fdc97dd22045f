"""What to do about blank cells, and about cases for which a measure is undefined. Unless told, we ask."""

import numpy as np

from mfpy.core.arrays import Flags, Floats
from mfpy.core.errors import Choice, InputError, Notice, Question, counted, listing
from mfpy.core.labels import Labels
from mfpy.core.table import Table

BLANKS = ("zero", "cases", "items")


def settle_blanks(table: Table, blanks: str | None, title: str) -> tuple[Table, list[Notice]]:
    """The table without blanks, and what was done."""
    count = int(np.count_nonzero(table.blank))
    if not count:
        return table, []
    cases, items = np.asarray(table.blank.any(axis=1)), np.asarray(table.blank.any(axis=0))
    if blanks is None:
        choices = [Choice("Count blanks as 0", {"blanks": "zero"})]
        if np.count_nonzero(~cases) >= 2:
            choices.append(
                Choice(f"Leave out the {counted(int(cases.sum()), table.cases.noun)} with blanks", {"blanks": "cases"})
            )
        if not items.all():
            choices.append(
                Choice(f"Leave out the {counted(int(items.sum()), table.items.noun)} with blanks", {"blanks": "items"})
            )
        raise Question(
            f"The table has {counted(count, 'blank cell')}, and {title} needs a number in each. A blank can mean "
            '"not raised", which is 0, or a missing answer, which is not. What should be done with them?',
            choices,
        )
    if blanks == "zero":
        return Table(table.scores, table.cases, table.items), [Notice(f"{counted(count, 'blank cell')} counted as 0")]
    if blanks == "cases":
        notice = left_out(table.cases, cases, "blank cells")
        return table.select(cases=np.flatnonzero(~cases).tolist()), [notice]
    if items.all():
        raise InputError(f"Every {table.items.noun} has a blank cell, so none would be left. Count blanks as 0.")
    names = _marked(table.items, items)
    notice = names.notice(f"Left out {names.counted} with blank cells")
    return table.select(items=np.flatnonzero(~items).tolist()), [notice]


def settle_undefined(cases: Labels, marked: Flags, undefined: str | None, title: str, reason: str) -> Notice:
    """The notice for leaving out the marked cases, if that is what the user chose."""
    notice = left_out(cases, marked, reason)
    if undefined is None:
        names = _marked(cases, marked)
        raise Question(
            f"{title} is undefined for {names.counted} with {reason}: {listing(names)}. "
            "Leave them out, or choose another measure.",
            [Choice(f"Leave out {names.counted}", {"undefined": "omit"})],
        )
    return notice


def left_out(cases: Labels, marked: Flags, reason: str) -> Notice:
    """The notice that names the marked cases. At least two others must remain."""
    names = _marked(cases, marked)
    if len(cases) - len(names) < 2:
        raise InputError(
            f"Without the {names.counted} with {reason} ({listing(names)}), fewer than two would be "
            "left to compare. Choose another measure, or correct the data."
        )
    return names.notice(f"Left out {names.counted} with {reason}")


def cases_behind_gaps(square: Floats) -> Flags:
    """Cases whose removal leaves no NaN, taking each time the case with the most (the last, among equals)."""
    gaps = np.isnan(square)
    counts = np.count_nonzero(gaps, axis=1)
    marked = np.zeros(len(square), bool)
    while counts.max() > 0:
        worst = len(counts) - 1 - int(counts[::-1].argmax())
        marked[worst] = True
        counts -= gaps[worst]
        counts[worst] = 0
    return marked


def _marked(names: Labels, marked: Flags) -> Labels:
    return names.select(np.flatnonzero(marked))
