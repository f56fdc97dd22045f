"""Data without clusters, made to resemble the user's: what chance alone would give."""

from collections.abc import Iterator

import numpy as np

from mfpy.core.arrays import Indices
from mfpy.core.proximity import ROUNDING, Proximity
from mfpy.core.sampling import Chance
from mfpy.core.table import Table
from mfpy.measures.cells import Cells

_ROUNDS = 12


def shuffled_table(table: Table, chance: Chance) -> Table:
    """A shuffle of a table. Each case keeps its number of items, and each item keeps its scores and its blanks, so long
    lists and popular items are not mistaken for clusters."""
    cells = Cells.of(table.scores)
    cases, items = _traded(cells, chance), cells.items
    blanks, zeros = table.blank.sum(axis=0), np.count_nonzero(table.scores == 0, axis=0)
    by_item = np.argsort(items, kind="stable")
    scores = np.zeros(cells.shape)
    scores[:, blanks > 0] = np.nan
    scores[cases[by_item], items[by_item]] = cells.values[chance.permutation_within(items)]
    for item in np.flatnonzero((blanks > 0) & (blanks < zeros)):
        unraised = np.flatnonzero(np.isnan(scores[:, item]))
        scores[unraised[chance.permutation(len(unraised))[blanks[item] :]], item] = 0
    attributes = {
        name: table.attributes[name].select(chance.permutation(len(scores))) for name in sorted(table.attributes)
    }
    return Table(scores, table.cases, table.items, attributes)


def _traded(cells: Cells, chance: Chance) -> Indices:
    """New cases for the cells. In each round the cases pair off, and each couple deals out again the items that only
    one of the two has (the curveball algorithm, for all couples at once)."""
    cases, count = cells.cases.copy(), cells.shape[0]
    for _ in range(_ROUNDS):
        seats = chance.permutation(count)
        couples = seats[cases] // 2
        holders = np.zeros(((count + 1) // 2, 2, cells.shape[1]), bool)
        holders[couples, seats[cases] % 2, cells.items] = True
        free = np.flatnonzero(~holders[couples, 1 - seats[cases] % 2, cells.items])
        dealt = free[chance.permutation_within(couples[free])]
        cases[dealt] = np.argsort(seats)[np.sort(seats[cases[free]])]
    return cases


def clouds(proximity: Proximity) -> Iterator[Proximity]:
    """Endless rearrangements of a matrix's own values, in the order of the distances within one cloud of points. The
    cloud is bell-shaped, and has exactly the cases' spread along each of their principal axes."""
    count, pairs = len(proximity), np.triu_indices(len(proximity), 1)
    dissimilarities = proximity.dissimilarities()
    ordered = np.sort(dissimilarities[pairs])
    squares = np.square(dissimilarities / (ordered[-1] or 1))
    squares -= squares.mean(axis=0)
    variances = -np.linalg.eigvalsh(squares - squares.mean(axis=1, keepdims=True))
    spreads, chance = np.sqrt(variances[variances > ROUNDING]), Chance()
    while True:
        points = chance.normals(count * len(spreads)).reshape(count, len(spreads))
        points = np.linalg.qr(points - points.mean(axis=0))[0] * spreads
        products = np.einsum("ik,jk->ij", points, points)
        order = np.argsort((products.diagonal()[:, None] + products.diagonal() - 2 * products)[pairs])
        square = np.zeros((count, count))
        square[pairs[0][order], pairs[1][order]] = ordered
        yield Proximity.computed(square + square.T, proximity.labels, "dissimilarity", proximity.name)
