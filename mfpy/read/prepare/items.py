"""Rename, merge and leave out items."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from mfpy.core.arrays import Indices
from mfpy.core.errors import Choice, Notice, Question, counted, quoted
from mfpy.core.labels import Finder, Labels
from mfpy.core.mentions import Mentions
from mfpy.core.text import folded, tidy
from mfpy.read.prepare.options import Preparation


@dataclass(frozen=True)
class Recoded:
    names: Labels
    target: Indices
    """For each item as read, the index of its new name, or −1 if it is left out."""


def recode_items(mentions: Mentions, options: Preparation, notices: list[Notice]) -> Recoded:
    """Apply the recoding. Items whose spellings or new names differ only in capitals and spacing become one."""
    spellings = mentions.spellings or mentions.items
    changes = _new_names(mentions, options, notices)
    _check_unsure(mentions, options, changes)
    names = [changes.get(index, spelling) for index, spelling in enumerate(spellings)]
    keys = [folded(name) for name in names]
    places = {key: place for place, key in enumerate(dict.fromkeys(filter(None, keys)))}
    if keys and not places:
        raise Question("The recoding leaves out every item.", [Choice("Undo the recoding", {"recode": []})])
    spelled = {keys[index]: names[index] for index in (*reversed(range(len(keys))), *changes)}

    sizes = Counter(keys)
    if merged := tuple(spelled[key] for key in places if sizes[key] > 1):
        before = sum(sizes[folded(name)] for name in merged)
        notices.append(Notice(f"Merged {counted(before, 'item')} into {len(merged):,}", items=merged))
    if renamed := tuple(new for at, new in changes.items() if new not in ("", spellings[at]) and sizes[keys[at]] == 1):
        notices.append(Notice(f"Renamed {counted(len(renamed), 'item')}", items=renamed))
    if dropped := tuple(mentions.items[index] for index, name in changes.items() if not name):
        notices.append(Notice(f"Left out {counted(len(dropped), 'item')}, as you asked", quotes=dropped))
    target = np.array([places.get(key, -1) for key in keys], np.intp)
    return Recoded(Labels((spelled[key] for key in places), "item"), target)


def _new_names(mentions: Mentions, options: Preparation, notices: list[Notice]) -> dict[int, str]:
    items, changes, unused = Finder(mentions.items, "item"), {}, []
    for entry in options.recode:
        item, name = entry
        # A saved recoding may come from a larger study, so a name that is not here is no fault.
        index = items.find(item, "recode", entry) if isinstance(item, int) else items.get(item)
        if index is None:
            unused.append(str(item))
        else:
            changes[index] = tidy(name) if isinstance(name, str) else mentions.items[items.find(name, "recode", entry)]
    if unused:
        notices.append(Notice(f"The recoding names {counted(len(unused), 'item')} not in the data", quotes=(*unused,)))
    return changes


def _check_unsure(mentions: Mentions, options: Preparation, changes: dict[int, str]) -> None:
    """Any recoding of an unsure item, even to its own name, is an answer."""
    if found := [mentions.items[item] for item in mentions.unsure_items if item not in changes]:
        ask, it = ("Are these items?", "them") if len(found) > 1 else ("Is it an item?", "it")
        raise Question(
            f"The lists hold {quoted(found, 30)}, which may stand for a total or for no answer. {ask}",
            [
                Choice(f"No, leave {it} out", options.plus("recode", ((name, "") for name in found))),
                Choice(f"Yes, keep {it}", options.plus("recode", ((name, name) for name in found))),
            ],
        )
