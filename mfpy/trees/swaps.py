"""What each swap of neighbouring subtrees would gain."""

import numpy as np

from mfpy.core.arrays import Floats, Indices
from mfpy.trees.sums import SubtreeSums


def best_swaps(sums: SubtreeSums) -> tuple[Indices, Indices, Floats]:
    """For each inner branch, the better of its two swaps, as a subtree to move, its target and the fall in error.

    The branch parts four subtrees as AB | CD. For each of the three ways to pair them, add the mean dissimilarities
    within the two pairs, m = mean(A, B) + mean(C, D), with variance v = 1 / (n_A n_B) + 1 / (n_C n_D). Let M and V be
    the mean of the other two m, weighted by 1 / v, and its variance. The least-squares branch is (M − m) / 2 long,
    and lowers the error of the tree without it by (M − m)² / (V + v).

    That is exact while the other branches stay above zero, and a guess where they do not.
    """
    topology = sums.topology
    branches = topology.inner[1:]
    siblings = topology.siblings[branches]
    # Through the root, C and D are the children of the sibling.
    at_root = topology.parents[branches] == 0
    inner = ~(at_root & topology.is_leaf[siblings])
    a, c = branches[inner] + 1, (siblings + at_root)[inner]
    b = topology.siblings[a]

    # Each row is one pairing: `first` with `second`, and `third` with D.
    first, second, third = np.array([[a, a, b], [b, c, c], [c, b, a]])
    sizes = topology.sizes.astype(np.float64)
    paired = sums.between(first.ravel(), second.ravel()).reshape(3, -1)
    with_rest = sums.across[third] - (paired.sum(axis=0) - paired)
    pairs = sizes[first] * sizes[second]
    pairs_with_rest = sizes[third] * (sizes[0] - sizes[third].sum(axis=0))

    means = paired / pairs + with_rest / pairs_with_rest
    weights = 1 / (1 / pairs + 1 / pairs_with_rest)
    other_weights = weights.sum(axis=0) - weights
    excess = ((weights * means).sum(axis=0) - weights * means) / other_weights - means
    now, a_moved, b_moved = np.maximum(excess, 0) ** 2 / (1 / weights + 1 / other_weights)
    return np.where(a_moved > b_moved, a, b), c, np.maximum(a_moved, b_moved) - now
