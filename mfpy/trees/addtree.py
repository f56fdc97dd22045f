"""ADDTREE (Sattath and Tversky 1977): join the pair that the most quartets call neighbours."""

import numpy as np

from mfpy.arrays import Flags, Floats, Indices
from mfpy.errors import Progress, no_progress
from mfpy.trees.topology import Merges, Topology

MAX_ADDTREE_CASES = 120


def addtree(dissimilarities: Floats, progress: Progress = no_progress) -> Topology:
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
    return Topology.from_merges(merges)


def _points(distances: Floats, case: int, tolerance: float) -> Indices:
    """The points that each pair gets from the quartets that hold this case."""
    count = len(distances)
    # sums[j, k, l] = d(case, j) + d(k, l). An infinite sum wins nothing, which rules out repeated cases.
    others = np.delete(np.arange(count), case)
    among = distances[np.ix_(others, others)]
    np.fill_diagonal(among, np.inf)
    sums = distances[case, others][:, None, None] + among
    rivals = sums.transpose(1, 0, 2) + tolerance
    beats: Flags = sums <= rivals
    wins = beats & beats.transpose(0, 2, 1)
    same = np.arange(count - 1)
    wins[same, same] = wins[same, :, same] = False

    points = np.zeros((count, count), dtype=np.intp)
    points[np.ix_(others, others)] = wins.sum(axis=0, dtype=np.uint16)
    points[case, others] = points[others, case] = wins.sum(axis=(1, 2), dtype=np.uint16) // 2
    return points
