"""Hierarchical clustering: join the two closest clusters until one is left."""

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from mfpy.clustering.hierarchy import Clustering, Merge
from mfpy.clustering.linkages import LINKAGES
from mfpy.core.arrays import Floats, Indices
from mfpy.core.errors import Notice, check_choice
from mfpy.core.progress import Progress, no_progress
from mfpy.core.proximity import ROUNDING, Proximity

_FEW_ROWS = 8


def linkage(proximity: Proximity, method: str = "within", *, progress: Progress = no_progress) -> Clustering:
    """Build a dendrogram: join the two closest clusters, again and again, until one is left.

    A cluster is numbered by its first case. Among pairs q < p that are tied within 1e-12, the largest p is joined, then
    the largest q. It takes one working copy of the matrix and, on all but contrived data, O(n²) time.

    Parameters
    ----------
    proximity : Proximity
        "First" and "largest" go by its rows, or by the canonical order for `proximity.canonical()`.
    method : {"within", "between", "single", "complete", "centroid", "median", "ward"}
        How far apart two clusters are. These are SPSS's seven, and `within` is the paper's.
    progress : callable, optional
        Called with the share of the work that is done.

    Returns
    -------
    Clustering
        Its heights are on the scale of the dissimilarities, as in SciPy.

    Raises
    ------
    InputError
        If one of the last three methods is given a dissimilarity below 0.

    Examples
    --------
    >>> mfpy.linkage(mfpy.pairwise(table), "ward").cut(2).tolist()
    [1, 2, 1]
    """
    check_choice("The linkage", method, tuple(LINKAGES))
    if LINKAGES[method].squared:
        proximity.check_distances(LINKAGES[method].title)
    clusters, count = _Clusters(proximity, method), len(proximity)
    merges, ties = [], 0
    for stage in range(count - 1):
        row, tied = clusters.closest()
        ties += tied
        merges.append(clusters.join(row, count + stage))
        if stage % 128 == 0:
            progress(stage / count)
    progress(1)
    notices = []
    if ties and not proximity.order_free:
        stages, noun = f"{ties:,} of the {count - 1:,} stages", proximity.labels.noun
        notices.append(Notice(f"A tie was broken at {stages}, so the order of the {noun}s may affect the result"))
    if (np.diff([merge.height for merge in merges]) < 0).any():
        notices.append(Notice("Some clusters join lower than their parts did, as this linkage allows"))
    return Clustering(proximity.labels, method, tuple(_by_row(merges, proximity.order)), ties, tuple(notices))


def _by_row(merges: list[Merge], order: Indices) -> Iterator[Merge]:
    """The merges with the cases numbered by their rows, and not by their places in `order`."""
    nodes, firsts = [*order.tolist(), *range(len(order), 2 * len(order))], order.tolist()
    for left, right, height, size, _ in merges:
        earlier, later = sorted((firsts[left], firsts[right]))
        firsts.append(earlier)
        yield Merge(nodes[left], nodes[right], height, size, (earlier, later))


class _Clusters:
    """The clusters so far. Each lives in the row of its first case.

    A pair belongs to the newer of its two clusters, and each row remembers its best pair. A merge then adds pairs to
    the new row only. Other rows can only lose pairs, so what they remember stays a bound, and is checked when it is
    about to win. (Had rows kept their nearest cluster of any age, a large growing cluster would upset all of them at
    every stage.)
    """

    def __init__(self, proximity: Proximity, method: str) -> None:
        count = len(proximity)
        self.linkage, self.within_groups = LINKAGES[method], method == "within"
        self.between = proximity.dissimilarities(proximity.order)
        if self.linkage.squared:
            np.square(self.between, out=self.between)
        self.floor = min(1.0, abs(proximity.dissimilarity_range()[1]))
        self.sizes, self.inside = np.ones(count), np.zeros(count)
        self.nodes: NDArray[np.int32] = np.arange(count, dtype=np.int32)
        self.gone = 2 * count
        self.least = np.full(count, np.inf)
        self.partners, self.several = [0] * count, [False] * count
        self.precedence = np.zeros(count, np.int64)
        self.height = -math.inf
        for row in range(1, count):
            self._remember(row, self.between[row, :row])

    def closest(self) -> tuple[int, bool]:
        """The row whose pair is joined next, and whether another pair is as close."""
        while True:
            row = int(self.least.argmin())
            if self._refreshed(row):
                continue
            limit = self._limit(self.least.item(row))
            rows = (self.least <= limit).nonzero()[0]
            if len(rows) > 1:
                row = rows.item(self.precedence.take(rows).argmax())
                if self._refreshed(row):
                    continue
                if any(self._is_tied(other, limit) for other in map(int, rows) if other != row):
                    self._demote(rows, row)
                    return row, True
            if self.several[row]:
                self._survey(row)
            return row, self.several[row]

    def join(self, row: int, node: int) -> Merge:
        """Join a row's best pair."""
        q, p = sorted((row, self.partners[row]))
        between, sizes, value = self.between, self.sizes, self.least.item(row)
        n_p, n_q, d_pq = sizes.item(p), sizes.item(q), between.item(p, q)
        # Rounding must not make a tied merge lower than the one before it.
        if not value < self.height <= self._limit(value):
            self.height = value
        height = math.sqrt(self.height) if self.linkage.squared else self.height
        merge = Merge(self.nodes.item(q), self.nodes.item(p), height, int(n_p + n_q), (q, p))
        between[q] = between[:, q] = self.linkage.update(between[p], between[q], d_pq, n_p, n_q, sizes)
        self.inside[q] += self.inside[p] + d_pq
        sizes[q], self.nodes[q], self.nodes[p], self.least[p] = n_p + n_q, node, self.gone, np.inf
        self._survey(q)
        return merge

    def _limit(self, value: float) -> float:
        """The largest value that is tied with this one."""
        if self.linkage.squared:
            height = math.sqrt(value)
            return max(value, (height + ROUNDING * max(height, self.floor)) ** 2)
        return value + ROUNDING * max(abs(value), self.floor)

    def _is_tied(self, row: int, limit: float) -> bool:
        return not self._refreshed(row) or self.least.item(row) <= limit

    def _demote(self, rows: Indices, winner: int) -> None:
        """Once the winning pair q < p is joined, no pair left to these tied rows reaches as far as p. Without this, all
        rows would be surveyed at every stage where all clusters are equally far apart."""
        if len(rows) > _FEW_ROWS:
            q, p = sorted((winner, self.partners[winner]))
            live = (self.nodes[:p] < self.gone).nonzero()[0]
            last = live[live != q].item(-1)
            self.precedence[rows] = np.minimum(self.precedence[rows], last * self.gone + rows)

    def _refreshed(self, row: int) -> bool:
        """Survey a row again if its partner has been merged, and say so."""
        stale = self.nodes.item(self.partners[row]) > self.nodes.item(row)
        if stale:
            self._survey(row)
        return bool(stale)

    def _survey(self, row: int) -> None:
        """Find a row's best pair among the older clusters."""
        node = self.nodes.item(row)
        older = slice(row if node == row else None)  # Only earlier cases are older than a case.
        values = self.between[row, older]
        if self.within_groups:
            # (W_p + W_q + B_pq) / (t (t − 1) / 2)
            t = self.sizes[older] + self.sizes.item(row)
            values = (values + self.inside[older] + self.inside.item(row)) / (t * (t - 1.0) * 0.5)
        self._remember(row, np.where(self.nodes[older] < node, values, np.inf))

    def _remember(self, row: int, values: Floats) -> None:
        self.least[row] = least = values.item(values.argmin())
        if least < math.inf:
            near = (values <= self._limit(least)).nonzero()[0]
            self.partners[row] = partner = near.item(-1)
            self.several[row] = len(near) > 1
            self.precedence[row] = max(row, partner) * self.gone + min(row, partner)
