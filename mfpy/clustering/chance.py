"""Data without clusters, made to resemble the user's: what chance alone would give."""

from collections.abc import Callable, Iterator

import numpy as np

from mfpy.core.arrays import Floats, Indices
from mfpy.core.proximity import ROUNDING, Proximity
from mfpy.core.sampling import Chance
from mfpy.core.table import Table
from mfpy.measures.sparse import Cells

_ROUNDS = 8


def shuffled_tables(table: Table) -> Iterator[Table]:
    """Endless shuffles of a table. Each case keeps its number of items, and each item keeps its scores and its blanks,
    so long lists and popular items are not mistaken for clusters."""
    cells, chance = Cells.of(table.scores), Chance()
    count, items = len(table.cases), cells.items
    cases = _traded(cells.cases, cells, chance, 2 * _ROUNDS)
    blanks, zeros = table.blank.sum(axis=0), np.count_nonzero(table.scores == 0, axis=0)
    by_item = np.argsort(items, kind="stable")
    while True:
        cases = _traded(cases, cells, chance, _ROUNDS)
        scores = np.zeros(cells.shape)
        scores[:, blanks > 0] = np.nan
        scores[cases[by_item], items[by_item]] = cells.values[chance.permutation_within(items)]
        for item in np.flatnonzero((blanks > 0) & (blanks < zeros)):
            unraised = np.flatnonzero(np.isnan(scores[:, item]))
            scores[unraised[chance.permutation(len(unraised))[blanks[item] :]], item] = 0
        attributes = {
            name: [texts[case] for case in chance.permutation(count)] for name, texts in table.attributes.items()
        }
        yield Table(scores, table.cases, table.items, attributes)


def _traded(cases: Indices, cells: Cells, chance: Chance, rounds: int) -> Indices:
    """New cases for the cells. In each round the cases pair off, and each couple deals out again the items that only
    one of the two has (the curveball algorithm, for all couples at once)."""
    cases, count = cases.copy(), cells.shape[0]
    for _ in range(rounds):
        seats = chance.permutation(count)
        couples = seats[cases] // 2
        holders = np.zeros(((count + 1) // 2, 2, cells.shape[1]), bool)
        holders[couples, seats[cases] % 2, cells.items] = True
        free = np.flatnonzero(~holders[couples, 1 - seats[cases] % 2, cells.items])
        dealt = free[chance.permutation_within(couples[free])]
        cases[dealt] = np.argsort(seats)[np.sort(seats[cases[free]])]
    return cases


def clouds(proximity: Proximity, draw: Callable[[Chance, int], Floats]) -> Iterator[Proximity]:
    """Endless rearrangements of a matrix's own values, in the order of the distances within one cloud of points. The
    cloud has coordinates from `draw`, and exactly the cases' spread along each of their principal axes."""
    count, pairs = len(proximity), np.triu_indices(len(proximity), 1)
    dissimilarities = proximity.dissimilarities()
    ordered = np.sort(dissimilarities[pairs])
    squares = np.square(dissimilarities / ordered[-1])
    squares -= squares.mean(axis=0)
    variances = -np.linalg.eigvalsh(squares - squares.mean(axis=1, keepdims=True))
    spreads, chance = np.sqrt(variances[variances > ROUNDING]), Chance()
    while True:
        points = draw(chance, count * len(spreads)).reshape(count, len(spreads))
        points = np.linalg.qr(points - points.mean(axis=0))[0] * spreads
        products = np.einsum("ik,jk->ij", points, points)
        order = np.argsort((products.diagonal()[:, None] + products.diagonal() - 2 * products)[pairs])
        square = np.zeros((count, count))
        square[pairs[0][order], pairs[1][order]] = ordered
        yield Proximity.computed(square + square.T, proximity.labels, "dissimilarity", proximity.name)
