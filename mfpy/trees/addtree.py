"""ADDTREE (Sattath and Tversky 1977): join the pair that the most quartets call neighbours."""

import numpy as np

from mfpy.core.arrays import Floats, Indices, row_blocks
from mfpy.core.progress import Progress, no_progress
from mfpy.trees.topology import Merges

MAX_ADDTREE_CASES = 100


def addtree(dissimilarities: Floats, progress: Progress = no_progress) -> Merges:
    """A pair (i, j) scores a point for each other pair {k, l} with

        d(i,j) + d(k,l) ≤ min(d(i,k) + d(j,l), d(i,l) + d(j,k))

    within 1e-9 of the largest d. The first pair with the top score is joined and takes the place of i, at the plain
    mean of the two distances. The scores are kept and updated, so the cost is O(n⁴).
    """
    count = len(dissimilarities)
    tolerance = 1e-9 * float(np.abs(dissimilarities).max())
    distances = dissimilarities.copy()
    nodes = list(range(count))
    merges: Merges = []

    scores = np.zeros((count, count), dtype=np.intp)
    for last in range(3, count):
        scores[: last + 1, : last + 1] += _points(distances[: last + 1, : last + 1], last, tolerance)
        progress((last / count) ** 4 / 4)

    while len(nodes) > 3:
        i, j = divmod(int(np.triu(scores + 1, 1).argmax()), len(nodes))
        rest = np.delete(np.arange(len(nodes)), j)
        joined = (distances[i] + distances[j])[rest] / 2
        scores = (scores - _points(distances, j, tolerance))[np.ix_(rest, rest)]
        distances = distances[np.ix_(rest, rest)]
        scores -= _points(distances, i, tolerance)
        joined[i] = 0
        distances[i] = distances[:, i] = joined
        scores += _points(distances, i, tolerance)
        merges.append((nodes[i], nodes.pop(j)))
        nodes[i] = count + len(merges) - 1
        progress(1 - 0.75 * (len(nodes) / count) ** 4)

    while len(nodes) > 1:
        merges.append((nodes.pop(), nodes.pop()))
        nodes.append(count + len(merges) - 1)
    return merges


def _points(distances: Floats, case: int, tolerance: float) -> Indices:
    """The points that each pair gets from the quartets that hold this case."""
    count = len(distances)
    k, l = np.triu_indices(count, 1)  # noqa: E741
    apart = (k != case) & (l != case)
    k, l = k[apart], l[apart]  # noqa: E741
    # A row is a pair {k, l}, and a column is the case's partner j. No sum is below −∞, which rules out repeats.
    to_partner = distances.copy()
    np.fill_diagonal(to_partner, -np.inf)
    to_partner[:, case] = -np.inf
    near = distances[case]

    points = np.zeros((count, count), dtype=np.intp)
    for block in row_blocks(len(k), count, 1 << 14):
        first, second = k[block], l[block]
        together = (distances[first, second] - tolerance)[:, None] + near
        wins = together <= to_partner.take(second, axis=0) + near[first, None]
        wins &= together <= to_partner.take(first, axis=0) + near[second, None]
        points[first, second] = wins.sum(axis=1)
        points[case] += wins.sum(axis=0)
    return points + points.T
