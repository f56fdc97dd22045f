"""The few items that mark out each cluster."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from mfpy.clustering.membership import cluster_indices
from mfpy.core.arrays import row_blocks
from mfpy.core.table import Table

LEAST_CORRELATION = 0.2
MOST_ITEMS = 5


class Marker(NamedTuple):
    """An item's correlation with being in the cluster. Then the share who raised it, and its mean score (0 where not
    raised), in the cluster and among all other cases.

    Examples
    --------
    >>> marker = mfpy.clustering.marking_items(table, [1, 2, 1])[0].higher[0]
    >>> marker.item, marker.share, marker.share_elsewhere
    ('Green', 1.0, 0.0)
    """

    item: str
    correlation: float
    share: float
    share_elsewhere: float
    mean: float
    mean_elsewhere: float


class Markers(NamedTuple):
    """The items on which one cluster scores `higher` than the other cases, and `lower`, the most telling first.

    Examples
    --------
    >>> mfpy.clustering.marking_items(table, [1, 2, 1])[1].lower[0].item
    'Green'
    """

    higher: tuple[Marker, ...]
    lower: tuple[Marker, ...]


def marking_items(table: Table, membership: ArrayLike) -> tuple[Markers, ...]:
    """Find the few items that mark out each cluster, as a help in naming it.

    Parameters
    ----------
    table : Table
        The clustered cases. Blanks count as 0.
    membership : array_like
        Each case's cluster. The result is in the order of these numbers.

    Returns
    -------
    tuple of Markers
        For each cluster, up to five items each way whose scores correlate by at least 0.2 with being in it.

    Examples
    --------
    >>> first, second = mfpy.clustering.marking_items(table, [1, 2, 1])
    >>> [marker.item for marker in second.higher]
    ['Brown', 'Orange', 'Yellow']
    """
    clusters = cluster_indices(membership, len(table.cases), table.cases.noun)
    count, sizes = len(clusters), np.bincount(clusters)[:, None]
    rest = np.maximum(count - sizes, 1)
    figures = np.empty((5, len(sizes), len(table.items)))
    for block in row_blocks(len(table.items), count, 1 << 19):
        scores = table.scores[:, block]
        for place, values in ((1, table.raised[:, block]), (3, scores)):
            sums = np.array([values[clusters == cluster].sum(axis=0) for cluster in range(len(sizes))])
            figures[place : place + 2, :, block] = sums / sizes, (sums.sum(axis=0) - sums) / rest
        # r = (mean − mean elsewhere) √(p (1 − p)) / SD, for a cluster with the share p of the cases
        spreads = np.where(np.ptp(scores, axis=0) > 0, scores.std(axis=0), np.inf)
        gaps = figures[3, :, block] - figures[4, :, block]
        figures[0, :, block] = np.clip(gaps * np.sqrt(sizes * (count - sizes)) / count / spreads, -1, 1)

    def leading(cluster: int, sign: int) -> tuple[Marker, ...]:
        strengths = np.round(sign * figures[0, cluster], 10)
        items = np.flatnonzero(strengths >= LEAST_CORRELATION).tolist()
        items.sort(key=lambda item: (-strengths[item], table.items[item]))
        return tuple(Marker(table.items[item], *figures[:, cluster, item].tolist()) for item in items[:MOST_ITEMS])

    return tuple(Markers(leading(cluster, 1), leading(cluster, -1)) for cluster in range(len(sizes)))
