"""The layouts that list items. Each says who listed what, and where its score is."""

import numpy as np

from mfpy.core.arrays import Flags, Indices
from mfpy.core.attributes import Attribute
from mfpy.core.errors import Choice, InputError, Question, counted
from mfpy.core.labels import distinct
from mfpy.core.mentions import Mentions
from mfpy.read.build.cases import Cases, grouped_cases, joined, name_cases, row_cases
from mfpy.read.build.listed import Listed, Slot, check_errors, filled_cells, from_slots, to_mentions
from mfpy.read.build.work import Work
from mfpy.read.plan import column_names
from mfpy.read.splitting import pieces, rejoined


def _slots(work: Work) -> list[Slot]:
    """Scores go with items in order if there are as many of each, and otherwise with the items on their left."""
    items, scores = work.plan.having("item"), work.plan.having("score")
    if not items:
        raise InputError("No column lists items. Check the columns' roles and the layout.")
    if len(items) == len(scores):
        return list(zip(items, scores, strict=True))
    if len(items) == 1 < len(scores) and work.plan.layout in ("sessions", "columns"):
        return [(items[0], column) for column in scores]
    if len(items) == 1 < len(scores) and work.plan.layout == "long":
        choices = [Choice(column.name, {"scores": [column.name]}) for column in scores]
        raise Question(f"Only one of the {column_names(scores)} can hold the scores. Which?", choices)
    beside = {column.position - 1: column for column in scores}
    slots = [(column, beside.pop(column.position, None)) for column in items]
    if strays := list(beside.values()):
        text = f"The scores in the {column_names(strays)} have no column of items on their left."
        raise Question(text, [work.giving("Leave them out", strays, "ignored")])
    return slots


def build_long(work: Work) -> Mentions:
    slots, (cases, of_row) = _slots(work), grouped_cases(work)
    rows, slot = np.nonzero(filled_cells(slots))
    return to_mentions(work, cases, from_slots(work, slots, rows, slot, of_row[rows]))


def build_pairs(work: Work) -> Mentions:
    slots, cases = _slots(work), row_cases(work)
    rows, slot = np.nonzero(filled_cells(slots))
    return to_mentions(work, cases, from_slots(work, slots, rows, slot, rows))


def build_columns(work: Work) -> Mentions:
    """Each case has a column of items, or else a column of scores for the items in the first."""
    slots = _slots(work)
    turned = len(slots) > len(work.plan.having("item"))
    owners = [scores if turned and scores else items for items, scores in slots]
    names = [(column.title if turned else column.above or column.heading) or column.name for column in owners]
    cases = Cases(name_cases(work, names))
    slot, rows = np.nonzero(filled_cells(slots).T)
    return to_mentions(work, cases, from_slots(work, slots, rows, slot, slot), complete=turned)


def build_sessions(work: Work) -> Mentions:
    """A case is a person at a session in which they rated anything."""
    slots, (people, of_row) = _slots(work), grouped_cases(work)
    sessions = work.plan.having("score")
    if len(sessions) != len(slots):
        raise InputError("This layout needs one column of items, and a column of scores for each session.")
    slot, rows = np.nonzero([column.filled for column in sessions])
    met, of_case = np.unique(of_row[rows].astype(np.int64) * len(slots) + slot, return_inverse=True)
    person, session = (part.tolist() for part in np.divmod(met, len(slots)))
    occasions = [sessions[index].title for index in session]
    keys, facts = ({name: found.select(person) for name, found in some.items()} for some in (people.keys, people.facts))
    occasion = distinct([*keys, *facts, "Session"])[-1]
    facts = {name: Attribute(found, found.kind) if found.part == "occasion" else found for name, found in facts.items()}
    labels = name_cases(work, [joined([people.labels[at], title]) for at, title in zip(person, occasions, strict=True)])
    if absent := sorted(set(range(len(people.labels))) - set(person)):
        work.note(
            f"Left out {counted(len(absent), 'label')} with no score in any session",
            quotes=people.labels.select(absent),
        )
    if blanks := int(np.bincount(of_row, slots[0][0].filled)[person].sum()) - int(slots[0][0].filled[rows].sum()):
        work.note(f"Counted {counted(blanks, 'item')} without a score in a session as not raised then")
    cases = Cases(labels, keys | {occasion: Attribute(occasions, part="occasion")}, facts)
    return to_mentions(work, cases, from_slots(work, slots, rows, slot, of_case))


def build_blocks(work: Work) -> Mentions:
    """A list opens with a line that starts with #, or where there are none, with the line after an empty one."""
    slots, plan = _slots(work)[:1], work.plan
    lines = slots[0][0].texts()
    heads: Flags = np.array([line.startswith("#") for line in lines])
    if not (marked := heads.any()):
        heads = np.diff(plan.rows, prepend=-1) > 1
    of_row = np.cumsum(heads) - 1
    if of_row[0] < 0:
        work.note(f"Skipped {counted(int(heads.argmax()), 'row')} above the first list", quotes=lines[: heads.argmax()])
    named = work.options.labels != ()
    names = [lines[row].lstrip("# ") * named or str(at) for at, row in enumerate(np.flatnonzero(heads), 1)]
    cases = Cases(name_cases(work, names))
    rows = np.flatnonzero((of_row >= 0) & ~(heads & (marked or named)))
    return to_mentions(work, cases, from_slots(work, slots, rows, np.zeros_like(rows), of_row[rows]))


def build_cell(work: Work) -> Mentions:
    columns, cases = [column for column, _ in _slots(work)], row_cases(work)
    for column in columns:
        check_errors(work, column)
    marks = work.options.item_separator or ";"
    lists = [pieces(cell, marks) for row in zip(*(column.raw() for column in columns), strict=True) for cell in row]
    lists = rejoined(lists) if work.options.comma_in_names and marks[0] == "," else lists
    rows: Indices = np.repeat(np.arange(len(lists)) // len(columns), [len(found) for found in lists])
    known: dict[str, int] = {}
    said = np.array([known.setdefault(piece, len(known)) for found in lists for piece in found], np.intp)
    return to_mentions(work, cases, Listed(rows, rows, list(known), said))
