"""Neighbour joining (Saitou and Nei 1987), exact, but without reading the whole matrix at each join."""

import numpy as np

from mfpy.core.arrays import Floats
from mfpy.core.progress import Progress, no_progress
from mfpy.trees.topology import Merges

TIED = 1e-13
"""Criteria this close are equal, for dissimilarities of about 1."""


def neighbour_joining(dissimilarities: Floats, room: Floats, progress: Progress = no_progress) -> Merges:
    """Among m clusters, join the pair with the least

        q(i, j) = d(i, j) − u(i) − u(j)        u(i) = Σ_k d(i, k) / (m − 2)

    and put the new cluster at (d(i, k) + d(j, k) − d(i, j)) / 2 from each other cluster k.

    Each row keeps a floor under its least d(i, j) − u(j). A join moves u only a little, so the floors stay close, and
    only the few rows whose floor could win are read again. That is about O(n²) in practice, and O(n³) at worst.
    `room` is overwritten.
    """
    count = len(dissimilarities)
    distances = room
    distances[:] = dissimilarities
    totals = distances.sum(axis=1)
    np.fill_diagonal(distances, np.inf)
    offsets = totals / max(1, count - 2)
    floors = np.full(count, -np.inf)
    nodes = list(range(count))
    merges: Merges = []

    for last in range(count - 1, 2, -1):
        i, j = _closest_pair(distances, offsets, floors)
        merges.append((nodes[i], nodes[j]))
        nodes[i] = count + len(merges) - 1

        gap = distances[i, j]
        joined = (distances[i] + distances[j] - gap) / 2
        joined[i] = joined[j] = 0
        totals -= joined + gap
        totals[i] = joined.sum()
        joined[i] = np.inf
        distances[i] = distances[:, i] = joined

        # The last cluster fills the hole at j, so that the live ones stay together.
        distances[j] = distances[:, j] = distances[last]
        distances[j, j] = np.inf
        nodes[j], totals[j], offsets[j], floors[j] = nodes[last], totals[last], offsets[last], floors[last]
        distances, totals, floors = distances[:last, :last], totals[:last], floors[:last]

        previous, offsets = offsets[:last], totals / (last - 2)
        previous[i] = np.inf
        floors -= (offsets - previous).max()
        np.minimum(floors, distances[i] - offsets[i], out=floors)
        floors[i] = -np.inf
        if last % 32 == 0:
            progress(1 - (last / count) ** 2)

    merges.append((nodes[0], nodes[1]))
    if count > 2:
        merges.append((2 * count - 3, nodes[2]))
    return merges


def _closest_pair(distances: Floats, offsets: Floats, floors: Floats) -> tuple[int, int]:
    """The pair i < j with the least q. The floors of the rows that are read are made exact."""
    hopes = floors - offsets
    best, least, batch = 0, np.inf, 8
    while len(rows := np.flatnonzero(hopes < least - TIED)):
        # The most hopeful rows go first: what they find rules out most of the others.
        if len(rows) > batch:
            rows = rows[hopes[rows].argpartition(batch)[:batch]]
        block = distances[rows]
        block -= offsets
        floors[rows] = block.min(axis=1)
        found = floors[rows] - offsets[rows]
        if found.min() < least:
            best, least = int(rows[found.argmin()]), found.min()
        hopes[rows] = np.inf
        batch = min(2 * batch, 128)
    partner = int((distances[best] - offsets).argmin())
    return min(best, partner), max(best, partner)
