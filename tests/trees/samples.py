"""Seeded matrices and trees, and slow, literal versions of what the package computes."""

from itertools import combinations

import numpy as np

from mfpy.core.proximity import Proximity
from mfpy.trees import additive_tree
from mfpy.trees.topology import Topology

KINDS = ["uniform", "ties", "points", "repeats", "noisy tree"]


def tree_of(matrix, method="best", **options):
    return additive_tree(Proximity(matrix, kind="dissimilarity"), method, **options)


def symmetric(values):
    upper = np.triu(values, 1).astype(float)
    return upper + upper.T


def sample(kind, count, seed=0):
    """Dissimilarities that no tree fits exactly."""
    rng = np.random.default_rng(seed)
    if kind == "uniform":
        return symmetric(rng.random((count, count)))
    if kind == "ties":
        return symmetric(rng.integers(1, 4, (count, count)))
    if kind == "noisy tree":
        return symmetric(additive(count, seed)[0] + rng.normal(0, 0.4, (count, count)) + 2)
    points = rng.normal(size=(count, 3)) if kind == "points" else rng.integers(0, 2, (count, 3))
    return np.sqrt(((points[:, None] - points) ** 2).sum(axis=2))


def random_topology(count, seed=0):
    rng = np.random.default_rng(seed)
    nodes, merges = list(range(count)), []
    while len(nodes) > 1:
        merges.append((nodes.pop(rng.integers(len(nodes))), nodes.pop(rng.integers(len(nodes)))))
        nodes.append(count + len(merges) - 1)
    return Topology.from_merges(merges)


def additive(count, seed=0, flat=0.0):
    """The paths of a random tree, and its splits. About the share `flat` of its inner branches is left out."""
    rng = np.random.default_rng(seed)
    below = topology_members(random_topology(count, seed))[1:]
    kept = (below.sum(axis=1) == 1) | (rng.random(len(below)) >= flat)
    below = below[kept]
    return paths_of(below, rng.uniform(0.1, 1, len(below))), splits(below)


def chain(count, seed=0):
    """The paths of a tree that is one long spine, with the cases along it in their own order."""
    rng = np.random.default_rng(seed)
    places, arms = rng.uniform(0.1, 1, count).cumsum(), rng.uniform(0.1, 1, count)
    paths = np.abs(places[:, None] - places) + (arms[:, None] + arms)
    np.fill_diagonal(paths, 0)
    return paths


def members(parents, leaves, root):
    """For each node, which cases are below it."""
    below = np.zeros((len(parents), len(leaves)), dtype=bool)
    below[root] = True
    for case, node in enumerate(leaves):
        while node != root:
            below[node, case] = True
            node = parents[node]
    return below


def topology_members(topology):
    return members(topology.parents, topology.leaves, 0)


def tree_members(tree):
    return members(tree.parents, range(len(tree.labels)), len(tree.parents) - 1)


def splits(below):
    """The inner branches of the unrooted tree, each as the cases on the side away from case 0."""
    return {frozenset(np.flatnonzero(row != row[0]).tolist()) for row in below if 1 < row.sum() < len(row) - 1}


def paths_of(below, lengths):
    paths = np.zeros((below.shape[1],) * 2)
    for row, length in zip(below, lengths, strict=True):
        paths += length * (row[:, None] != row)
    return paths


def design(below):
    """A row for each pair and a column for each branch: 1 where the pair's path takes the branch."""
    first, second = np.triu_indices(below.shape[1], 1)
    return (below[:, first] != below[:, second]).T.astype(float)


def pairs(matrix):
    return matrix[np.triu_indices(len(matrix), 1)]


def squared_error(matrix, below, lengths):
    return (pairs(matrix - paths_of(below, lengths)) ** 2).sum()


def literal_addtree(matrix):
    """The splits of ADDTREE, with every quartet counted afresh at every join."""
    d, tolerance = matrix.tolist(), 1e-9 * matrix.max()
    clusters = dict(enumerate(np.eye(len(matrix), dtype=bool)))
    formed = []

    def score(pair):
        i, j = pair
        return sum(
            d[i][j] + d[k][m] <= min(d[i][k] + d[j][m], d[i][m] + d[j][k]) + tolerance
            for k, m in combinations([other for other in clusters if other not in pair], 2)
        )

    while len(clusters) > 3:
        i, j = max(combinations(clusters, 2), key=score)
        clusters[i] = clusters[i] | clusters.pop(j)
        formed.append(clusters[i])
        for k in clusters:
            d[i][k] = d[k][i] = (d[i][k] + d[j][k]) / 2
    return splits(formed)
