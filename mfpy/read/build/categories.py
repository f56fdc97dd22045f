"""The codebook in a list that has a raw and a coded column."""

from collections import Counter, defaultdict
from collections.abc import Iterable

import numpy as np

from mfpy.core.arrays import Indices
from mfpy.core.errors import counted
from mfpy.core.labels import distinct
from mfpy.core.text import folded
from mfpy.read.build.work import Work
from mfpy.read.cells import Cells

Given = tuple[tuple[int, str], ...]
"""A mention's index, and a category that the file gives it."""


def set_apart(wording: str, categories: Iterable[str]) -> str:
    """`cold [weather]`."""
    return f"{wording} [{'; '.join(sorted(categories))}]"


def find_categories(work: Work, items: list[Cells], rows: Indices, slot: Indices) -> Given:
    """Categories go with items in order if there are as many of each, or else with the items on their left."""
    columns, found = work.plan.having("category"), list[tuple[int, str]]()
    for index, column in enumerate(columns):
        left = max(0, sum(other.position < column.position for other in items) - 1)
        owner = index if len(columns) == len(items) else left
        own = np.flatnonzero(column.filled[rows] & ((slot == owner) | (len(items) == 1)))
        found += zip(own.tolist(), column.names(rows[own]), strict=True)
    return tuple(sorted(found, key=lambda entry: entry[0]))


def take_categories(
    work: Work, given: Given, of_case: Indices, items: list[str], of_item: Indices
) -> tuple[list[str], Indices]:
    """Enter the categories in the codebook, and give the items and each mention's item.

    A codebook treats a wording alike in every case. One that the file codes in several ways therefore becomes an item
    for each way, so that every case keeps its own codes. The commonest way stays `cold`, unless some case has that
    uncoded, and another becomes `cold [weather]`.
    """
    if not given:
        return items, of_item
    spellings: dict[str, str] = {}
    coded, ways = defaultdict[tuple[int, int], set[str]](set), defaultdict[int, set[frozenset[str]]](set)
    said = list(zip(of_case.tolist(), of_item.tolist(), strict=True))
    for at, category in given:
        coded[said[at]].add(spellings.setdefault(folded(category), category))
    for (_, item), categories in coded.items():
        ways[item].add(frozenset(categories))
    mixed = {item for item, found in ways.items() if len(found) > 1}
    places: dict[tuple[int, tuple[str, ...]], int] = {}
    keys = [(item, tuple(sorted(coded.get((case, item), ()))) * (item in mixed)) for case, item in said]
    of_item = np.array([places.setdefault(key, len(places)) for key in keys], np.intp)
    uses = Counter(keys)
    usual = dict(sorted(places, key=lambda key: (bool(key[1]), -uses[key], key[1]), reverse=True))
    names = distinct([items[item] if way == usual[item] else set_apart(items[item], way) for item, way in places])
    work.codebook += dict.fromkeys((names[of_item[at]], category) for at, category in given)
    if mixed:
        text = f"Kept each case's own codes for {counted(len(mixed), 'wording')} that the file codes in several ways"
        work.note(text, quotes=(items[item] for item in sorted(mixed)))
    return list(names), of_item
