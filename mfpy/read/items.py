"""Rename and merge items, settle a case's repeated scores, and build the table."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np

from mfpy.arrays import Floats, Indices
from mfpy.errors import Choice, Question, counted, listing
from mfpy.read.cases import Cases
from mfpy.read.draft import Draft, in_all
from mfpy.read.reading import Finder
from mfpy.read.words import folded, tidy
from mfpy.table import Table, check_size


@dataclass(frozen=True)
class Recoded:
    names: list[str]
    target: Indices
    """For each item as read, the index of its new name, or −1 if it is left out."""


def recoded(draft: Draft, spellings: Sequence[str]) -> Recoded:
    """Apply the recoding to `draft.items`. Items whose `spellings` or new names fold alike become one."""
    finder = Finder(draft.items, "item")
    changes, unused = {}, []
    for reference, name in draft.options.recode:
        # A saved recoding may come from a larger study, so a name that is not here is no fault.
        index = finder.find(reference) if isinstance(reference, int) else finder.get(reference)
        if index is None:
            unused.append(str(reference))
        else:
            changes[index] = tidy(name)
    names = [changes.get(index, spelling) for index, spelling in enumerate(spellings)]
    keys = [folded(name) for name in names]
    places = {key: place for place, key in enumerate(dict.fromkeys(filter(None, keys)))}
    if keys and not places:
        raise Question("The recoding leaves out every item.", [Choice("Undo the recoding", {"recode": []})])
    spelled = {keys[index]: names[index] for index in (*reversed(range(len(keys))), *changes)}
    target = np.array([places.get(key, -1) for key in keys], np.intp)

    taken = set(map(folded, spellings))
    codes = (code for number in count(1) if folded(code := f"Recoded {number}") not in taken)
    coded = {key: next(codes) if key else "" for key in dict.fromkeys(keys[index] for index in changes)}
    draft.nameless_items = {"recode": [[index + 1, coded[key]] for index, key in enumerate(keys) if key in coded]}

    sizes = Counter(keys)
    for text, found in (
        ("Several items were merged into each of these", [spelled[key] for key in places if sizes[key] > 1]),
        (
            "These items have new names",
            [name for at, name in changes.items() if name not in ("", spellings[at]) and sizes[keys[at]] == 1],
        ),
    ):
        if found:
            draft.note(text, items=found)
    if dropped := [draft.items[index] for index, name in changes.items() if not name]:
        draft.note(f"Left out {counted(len(dropped), 'item')}, as you asked", quotes=dropped)
    if unused:
        draft.note("The recoding names items that are not in the data", quotes=unused)
    return Recoded([spelled[key] for key in places], target)


def gathered(
    draft: Draft, cases: Indices, items: Indices, scores: Floats, names: Sequence[str], more: Sequence[Choice] = ()
) -> tuple[Indices, Indices, Floats]:
    """Mentions with one score for each case and item."""
    cell = cases.astype(np.int64) * len(names) + items
    order = np.argsort(cell, kind="stable")
    starts = np.flatnonzero(np.diff(cell[order], prepend=-1))
    if len(starts) == len(cell):
        return cases, items, scores
    scores, first, sizes = scores[order], order[starts], np.diff(starts, append=len(cell))
    highest = np.maximum.reduceat(scores, starts)
    differ = highest != np.minimum.reduceat(scores, starts)
    rule = draft.options.repeats
    if differ.any() and rule is None:
        at = int(differ.argmax())
        found = listing([f"{score:g}" for score in scores[starts[at] : starts[at] + sizes[at]]])
        raise Question(
            f'"{draft.cases[cases[first[at]]]}" has several scores for "{names[items[first[at]]]}": {found}.'
            f"{in_all(differ)} Which counts?",
            [*(Choice(f"The {rule}", {"repeats": rule}) for rule in ("highest", "mean", "first")), *more],
        )
    repeats = counted(len(cell) - len(starts), "repeated mention")
    draft.note(f"Merged {repeats} of an item by one case" + (f", taking the {rule} score" if differ.any() else ""))
    if rule == "mean":
        highest[differ] = np.add.reduceat(scores / np.repeat(sizes, sizes), starts)[differ]
    return cases[first], items[first], scores[starts] if rule == "first" else highest


def blank_scores(cases: Cases, items: int, fill: float = np.nan) -> Floats:
    check_size(int(cases.kept.sum()), items)
    return np.full((int(cases.kept.sum()), items), fill)


def finished(draft: Draft, scores: Floats, cases: Cases, items: Sequence[str]) -> Table:
    """The table, from the scores of the cases that are kept."""
    kept = np.flatnonzero(cases.kept)
    raised = (scores > 0) | (scores < 0)
    if draft.options.exclude_empty and items and (empty := ~raised.any(axis=1)).any():
        if empty.all():
            raise Question("No case raised any item.", [Choice("Keep the empty cases", {"exclude_empty": False})])
        draft.note(f"Left out {counted(int(empty.sum()), 'empty case')}", (draft.cases[case] for case in kept[empty]))
        scores, kept = scores[~empty], kept[~empty]
    if unraised := [items[item] for item in np.flatnonzero(~raised.any(axis=0)).tolist()]:
        draft.note("No case raised these items", items=unraised)
    del raised
    attributes = {name: [texts[case] for case in kept.tolist()] for name, texts in cases.attributes.items()}
    return Table(scores, [draft.cases[case] for case in kept], items, attributes, draft.notices)
