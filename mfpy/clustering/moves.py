"""Refining a partition: move cases while the spread within clusters falls.

    spread = Σ over clusters of (Σ d within it) / size

This is the aim of k-groups (Li and Rizzo 2017), and a move's worth is Hartigan's.
"""

from typing import NamedTuple

import numpy as np

from mfpy.core.arrays import Floats, Indices, row_blocks
from mfpy.core.proximity import ROUNDING


class Fitted(NamedTuple):
    """Each case's cluster from 0, its sum of dissimilarities to each cluster (clusters × cases) and to its `own`,
    each cluster's size and sum `within`, and the spread."""

    clusters: Indices
    totals: Floats
    own: Floats
    sizes: Floats
    within: Floats
    spread: float


def cluster_totals(square: Floats, clusters: Indices) -> Floats:
    """Clusters × cases: the sum of dissimilarities between a case and a cluster's members."""
    totals = np.zeros((clusters.max() + 1, len(clusters)))
    for cluster, total in enumerate(totals):
        members = np.flatnonzero(clusters == cluster)
        for block in row_blocks(len(members), len(clusters)):
            total += square[members[block]].sum(axis=0)
    return totals


def descend(square: Floats, twins: Indices, start: Indices) -> Fitted:
    """Make all gainful moves at once, again and again, until no single move helps.

    Moves can spoil each other, so a batch that does not lower the spread is cut to its better half, and later batches
    grow again slowly. `twins` has the first case identical to each: these start together and move as one. No cluster is
    ever emptied.
    """
    cases = np.arange(len(square))
    weights = np.bincount(twins)[twins].astype(np.float64)
    inner = weights * np.bincount(twins, square[cases, twins])[twins]
    leads = twins == cases
    best, batch = _fitted(start, cluster_totals(square, start)), len(square)
    while True:
        targets, gains = _best_moves(best, weights, inner)
        movers = ((gains > ROUNDING * abs(best.spread)) & leads).nonzero()[0]
        movers = movers[(-gains[movers]).argsort(kind="stable")[:batch]]
        while len(movers):
            clusters = best.clusters.copy()
            clusters[movers] = targets[movers]
            if (trial := _moved(square, best, clusters[twins])) and trial.spread < best.spread:
                break
            movers = movers[: (batch := len(movers) // 2)]
        else:
            return best
        best, batch = trial, batch + batch // 4 + 1


def _fitted(clusters: Indices, totals: Floats) -> Fitted:
    own = totals[clusters, np.arange(len(clusters))]
    sizes, within = np.bincount(clusters).astype(np.float64), np.bincount(clusters, own).astype(np.float64)
    return Fitted(clusters, totals, own, sizes, within, float((within / sizes).sum()))


def _best_moves(now: Fitted, weights: Floats, inner: Floats) -> tuple[Indices, Floats]:
    """Each case's best other cluster, and how much the spread falls if it goes there with its twins."""
    clusters, totals, own, sizes, within, _ = now
    cases, twice = np.arange(len(weights)), 2 * weights
    spreads, left = within / sizes, sizes[clusters] - weights
    saving = spreads[clusters] - (within[clusters] - twice * own + inner) / np.maximum(left, 1)
    costs = (totals * twice + inner + within[:, None]) / (sizes[:, None] + weights) - spreads[:, None]
    costs[clusters, cases] = np.inf
    targets = costs.argmin(axis=0)
    return targets, np.where(left > 0, saving - costs[targets, cases], 0)


def _moved(square: Floats, now: Fitted, clusters: Indices) -> Fitted | None:
    """The partition after some moves, or `None` if they leave a cluster empty."""
    if np.count_nonzero(np.bincount(clusters)) < len(now.totals):
        return None
    totals, movers = now.totals.copy(), (clusters != now.clusters).nonzero()[0]
    rows = list(totals)
    for case, old, new in zip(movers.tolist(), now.clusters[movers].tolist(), clusters[movers].tolist(), strict=True):
        row = square[case]
        rows[old] -= row
        rows[new] += row
    return _fitted(clusters, totals)
