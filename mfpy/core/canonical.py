"""An order of the cases that follows from the numbers alone, so that ties and samples do not follow the file.

Cases are sorted by a key made of their numbers. Those still level get keys that also weigh where the others now stand,
and so on (colour refinement). What is left is symmetry, and only there does a label decide.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from mfpy.core.arrays import Floats, Indices, read_only, row_blocks
from mfpy.core.sampling import Chance
from mfpy.core.table import Table

_LEVEL = 1e-12
"""Keys this close differ by the rounding of a sum alone."""
_LEAST_ROUNDS, _WORK = 8, 20_000_000
"""A round can read n² cells, and contrived data can need n rounds. When they run out, labels decide sooner."""
_PRIME = 524_287
"""Sums of products of two whole numbers below this are exact."""


def matrix_order(values: Floats, labels: Sequence[str]) -> Indices:
    """The positions of a symmetric matrix's cases, in canonical order."""
    unit = max(values.max(), -values.min()) or 1.0
    weights = (1 + Chance().uniforms(len(values))) / len(values)

    def keys(ranks: Indices, cases: Indices) -> Floats:
        # A curve with no simple form, so that different rows have different sums.
        blocks = (1 / (values[cases[rows]] / unit + 1.618) for rows in row_blocks(len(cases), len(values)))
        by_case = weights[ranks]
        return np.concatenate([np.einsum("ij,j->i", block, by_case) for block in blocks])

    return _ordered(keys, lambda case, cases: values[case, cases] / unit, labels)


def cell_order(rows: Indices, columns: Indices, values: Floats, labels: Sequence[Any]) -> tuple[Indices, Floats]:
    """The canonical order of the rows of a sparse table, and a key for each column that has cells, by its position."""
    count, chance = len(labels), Chance()
    levels, codes = np.unique(values, return_inverse=True)
    marks = np.ceil(chance.uniforms(len(levels)) * _PRIME)[codes]
    weights = np.ceil(chance.uniforms(count) * _PRIME)

    def column_keys(ranks: Indices) -> Floats:
        return np.bincount(columns, marks * weights[ranks][rows]).astype(np.float64)

    def keys(ranks: Indices, cases: Indices) -> Floats:
        return np.bincount(rows, marks * (1 + column_keys(ranks) % _PRIME)[columns], count)[cases].astype(np.float64)

    alike = column_keys(np.zeros(count, np.intp))

    def relation(case: int, cases: Indices) -> Floats:
        own, shared = rows == case, np.zeros(len(alike))
        shared[columns[own]] = 1 + (alike[columns[own]] + np.square(marks[own])) % _PRIME
        return np.bincount(rows, marks * shared[columns], count)[cases].astype(np.float64)

    order = _ordered(keys, relation, labels)
    return order, column_keys(np.argsort(order))


def canonical_table(table: Table) -> Table:
    """The table with its cases and its items in canonical order."""
    zeros = (table.scores == 0) & ~table.blank
    rarer = min(zeros, table.blank, key=np.count_nonzero)
    rows, columns = np.nonzero((table.scores != 0) | rarer)
    attributes = [table.attributes[name] for name in sorted(table.attributes)]
    labels = list(zip(*attributes, table.cases, strict=True))
    cases, keys = cell_order(rows, columns, table.scores[rows, columns], labels)
    by_item = np.pad(keys, (0, len(table.items) - len(keys))).tolist()
    items = sorted(range(len(table.items)), key=lambda item: (by_item[item], table.items[item]))
    return table.select(cases.tolist(), items)


def _ordered(
    keys: Callable[[Indices, Indices], Floats], relation: Callable[[int, Indices], Floats], labels: Sequence[Any]
) -> Indices:
    """`keys(ranks, cases)` describes some cases given everyone's rank so far, and `relation(case, cases)` says how each
    stands to one case. Cases that are level share the lowest of their ranks."""
    ranks, rounds = np.zeros(len(labels), np.intp), iter(range(_LEAST_ROUNDS + _WORK // len(labels) ** 2))

    def refine(level: Indices) -> Indices:
        for _ in rounds:
            if not len(level := _still_level(ranks, level)) or not _split(ranks, level, keys(ranks, level)):
                break
        return _still_level(ranks, level)

    level = np.array(sorted(refine(np.arange(len(labels))).tolist(), key=labels.__getitem__), np.intp)
    while len(level):
        first = level[ranks[level].argmin()]
        others = level[level != first]
        fellows = others[ranks[others] == ranks[first]]
        ranks[fellows] += 1
        if _split(ranks, others, relation(int(first), others)):
            level = refine(others)
        else:  # Singling it out told no others apart, so it and its fellows can trade places freely.
            ranks[fellows] += np.arange(len(fellows))
            level = _still_level(ranks, others)
    return read_only(np.argsort(ranks))


def _still_level(ranks: Indices, cases: Indices) -> Indices:
    return cases[np.bincount(ranks)[ranks[cases]] > 1]


def _split(ranks: Indices, cases: Indices, keys: Floats) -> bool:
    """Rank level cases by their keys, in place, and say whether that told any apart."""
    any_key = np.empty(len(ranks))
    any_key[ranks[cases]] = keys
    if np.abs(keys - any_key[ranks[cases]]).max() <= _LEVEL:
        return False
    order = np.lexsort((keys, ranks[cases]))
    before, places = ranks[cases[order]], np.arange(len(cases))
    old = np.diff(before, prepend=-1) > 0
    new = old | (np.diff(keys[order], prepend=0) > _LEVEL)
    ranks[cases[order]] += np.maximum.accumulate(places * new) - np.maximum.accumulate(places * old)
    return bool((new != old).any())
