"""Least-squares branch lengths, with inner branches ≥ 0 and leaf branches free.

The normal equations say that, for each branch k, the paths that take it add up to δ_k, the sum of the dissimilarities
of the same pairs. They fall apart into one small system for each node, so a solution costs O(n). A branch that is held
at zero merges its two nodes into one with more children.
"""

import numpy as np

from mfpy.core.arrays import Flags, Floats
from mfpy.trees.topology import Topology

NEGLIGIBLE = 1e-11
"""A length that is only rounding error, for dissimilarities of about 1."""

PATIENCE = 5
"""How many steps may pass with no fewer wrong branches."""


def least_squares_lengths(topology: Topology, across: Floats) -> Floats:
    """The length of each branch, given δ as `across`. One of the root's two branches carries the length of both.

    Block principal pivoting: hold every negative branch at zero and free every held branch
    that wants to grow, all at once. If that stops making progress, change one branch at a time, which must end.
    """
    if len(topology.order) == 2:
        return across / 2
    bounded = ~topology.is_leaf
    free = np.ones_like(bounded)
    spare = topology.right[0] if topology.is_leaf[1] else 1
    bounded[0] = bounded[spare] = free[spare] = False
    fewest, patience, slack = len(free), 0, NEGLIGIBLE
    while True:
        lengths, pull = _solve(topology, across, free)
        wrong = np.flatnonzero(bounded & np.where(free, lengths < -slack, pull > slack))
        if not len(wrong):
            lengths[bounded & (lengths <= NEGLIGIBLE)] = 0
            return lengths
        fewest, patience = (len(wrong), PATIENCE) if len(wrong) < fewest else (fewest, patience - 1)
        if patience <= 0:
            wrong = wrong[-1:]
            slack *= 1.01  # so that rounding cannot flip a branch back and forth for ever
        free[wrong] ^= True


def _solve(topology: Topology, across: Floats, free: Flags) -> tuple[Floats, Floats]:
    """The unbounded fit of the free branches, and for each held one the mean error of the paths that take it.

    Take a node v with n_v of the N cases below it. Let S_k sum its distances to the n_k cases of its child k,
    σ_v = Σ S_k, and T_v sum its distances to all cases. Then

        δ_k = (N − 2 n_k) S_k + n_k T_v        T_v = (δ_v − (N − 2 n_v) σ_v) / n_v

    Solving the first for S_k and adding over the children gives σ_v. Branch k is (S_k − σ_k) / n_k long.
    """
    count, nodes = len(topology.order), len(free)
    sizes = topology.sizes.astype(np.float64)
    owners = np.where(free, topology.nodes, topology.parents)
    while not free[owners].all():
        owners = owners[owners]
    v = owners[topology.parents]
    counts = free.astype(np.float64)
    counts[0] = 0

    gaps = count - 2 * sizes
    halves = np.flatnonzero(free & (gaps == 0))
    weights = counts / np.where(gaps == 0, 1e-100, gaps)  # a branch that halves the cases decides T_v alone
    shares = sizes / sizes[v]
    slopes = np.bincount(v, weights * 2 * shares * (sizes[v] - sizes), nodes)
    sigma = np.bincount(v, weights * (across - shares * across[v]), nodes) / np.where(slopes == 0, 1, slopes)
    totals = ((across - gaps * sigma) / sizes)[v]
    reach = weights * (across - sizes * totals)
    for half in halves:
        reach[half] = 0
        reach[half] = sigma[v[half]] - reach[v == v[half]].sum()
    lengths = counts * (reach - sigma) / sizes

    errors = across - gaps * topology.sum_below(lengths * sizes) - sizes * totals
    return lengths, errors / np.maximum(1, sizes * (count - sizes))
