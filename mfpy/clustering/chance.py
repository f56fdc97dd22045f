"""Data without clusters, made to resemble the user's: what chance alone would give."""

from collections.abc import Callable, Iterator
from random import Random

import numpy as np

from mfpy.arrays import Floats, Indices
from mfpy.measures.sparse import Cells
from mfpy.proximity import ROUNDING, Proximity, uniforms
from mfpy.table import Table

_ROUNDS = 8


def shuffled_tables(table: Table) -> Iterator[Table]:
    """Endless shuffles of a table. Each case keeps its number of items, and each item keeps its scores and its blanks,
    so long lists and popular items are not mistaken for clusters."""
    cells, random = Cells.of(table.scores), Random(0)
    count, items = len(table.cases), cells.items
    cases = _traded(cells.cases, cells, random, 2 * _ROUNDS)
    blanks, zeros = table.blank.sum(axis=0), np.count_nonzero(table.scores == 0, axis=0)
    by_item = np.argsort(items, kind="stable")
    while True:
        cases = _traded(cases, cells, random, _ROUNDS)
        scores = np.zeros(cells.shape)
        scores[:, blanks > 0] = np.nan
        scores[cases[by_item], items[by_item]] = cells.values[_shuffled_within(items, random)]
        for item in np.flatnonzero((blanks > 0) & (blanks < zeros)):
            unraised = np.flatnonzero(np.isnan(scores[:, item]))
            scores[unraised[_permutation(len(unraised), random)[blanks[item] :]], item] = 0
        attributes = {
            name: [texts[case] for case in _permutation(count, random)] for name, texts in table.attributes.items()
        }
        yield Table(scores, table.cases, table.items, attributes)


def _traded(cases: Indices, cells: Cells, random: Random, rounds: int) -> Indices:
    """New cases for the cells. In each round the cases pair off, and each couple deals out again the items that only
    one of the two has (the curveball algorithm, for all couples at once)."""
    cases, count = cases.copy(), cells.shape[0]
    for _ in range(rounds):
        seats = _permutation(count, random)
        couples = seats[cases] // 2
        holders = np.zeros(((count + 1) // 2, 2, cells.shape[1]), bool)
        holders[couples, seats[cases] % 2, cells.items] = True
        free = np.flatnonzero(~holders[couples, 1 - seats[cases] % 2, cells.items])
        dealt = free[_shuffled_within(couples[free], random)]
        cases[dealt] = np.argsort(seats)[np.sort(seats[cases[free]])]
    return cases


def clouds(proximity: Proximity, draw: Callable[[Random, int], Floats]) -> Iterator[Proximity]:
    """Endless rearrangements of a matrix's own values, in the order of the distances within one cloud of points. The
    cloud has coordinates from `draw`, and exactly the cases' spread along each of their principal axes."""
    count, pairs = len(proximity), np.triu_indices(len(proximity), 1)
    dissimilarities = proximity.dissimilarities()
    ordered = np.sort(dissimilarities[pairs])
    squares = np.square(dissimilarities / ordered[-1])
    squares -= squares.mean(axis=0)
    variances = -np.linalg.eigvalsh(squares - squares.mean(axis=1, keepdims=True))
    spreads, random = np.sqrt(variances[variances > ROUNDING]), Random(0)
    while True:
        points = draw(random, count * len(spreads)).reshape(count, len(spreads))
        points = np.linalg.qr(points - points.mean(axis=0))[0] * spreads
        products = np.einsum("ik,jk->ij", points, points)
        order = np.argsort((products.diagonal()[:, None] + products.diagonal() - 2 * products)[pairs])
        square = np.zeros((count, count))
        square[pairs[0][order], pairs[1][order]] = ordered
        yield Proximity.computed(square + square.T, proximity.labels, "dissimilarity", proximity.name)


def normals(random: Random, count: int) -> Floats:
    """Standard normal numbers, by the Box–Muller transform."""
    numbers: Floats = np.sqrt(-2 * np.log(uniforms(random, count))) * np.cos(2 * np.pi * uniforms(random, count))
    return numbers


def _permutation(count: int, random: Random) -> Indices:
    return np.argsort(uniforms(random, count), kind="stable")


def _shuffled_within(groups: Indices, random: Random) -> Indices:
    """Positions, in the order of their groups and at random within each."""
    return np.argsort(groups + uniforms(random, len(groups)), kind="stable")
