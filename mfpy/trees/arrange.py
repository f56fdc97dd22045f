"""From a fitted topology to the tree that is drawn: its root, the order of its children, and no empty branches."""

import numpy as np

from mfpy.core.arrays import Floats
from mfpy.trees.lengths import NEGLIGIBLE
from mfpy.trees.topology import Draft, Topology

Children = tuple[tuple[int, ...], ...]


def rooted(topology: Topology, lengths: Floats) -> tuple[Topology, Floats]:
    """The same tree, rooted at the point from which the distances to the leaves vary least."""
    branch = _root_branch(topology, lengths)
    way = Draft(topology).way_up(branch)
    # Branches go by the node below them, and those on the way to the old root are turned over.
    turned = lengths.copy()
    if len(way) > 1:
        turned[topology.siblings[way[-1]]] += lengths[way[-1]]
        turned[way[1:]] = [0, *lengths[way[1:-1]]]
    topology = topology.rooted_on(branch)
    return topology, _slide_root(topology, turned[topology.sources])


def _root_branch(topology: Topology, lengths: Floats) -> int:
    """The branch that holds the root.

    Going x down a branch with n of the N leaves below it changes the sum of squared deviations by

        4 n (N − n) / N · x (x − g)        g = mean distance from its top to the leaves below − to the others
    """
    count, sizes = len(topology.order), topology.sizes
    others = count - sizes
    below = topology.sum_below(lengths * sizes)
    to_all = below[0] + topology.sum_above(lengths * (others - sizes))[topology.parents]
    gaps = below / sizes - (to_all - below) / np.maximum(others, 1)
    weights = sizes * others / count
    steps = np.clip(gaps / 2, 0, lengths)
    at_top = topology.sum_above(weights * lengths * (lengths - gaps))[topology.parents]
    return 1 + int((at_top + weights * steps * (steps - gaps))[1:].argmin())


def _slide_root(topology: Topology, lengths: Floats) -> Floats:
    """The lengths with the root at the best point of its branch, where both sides are equally deep if they can be."""
    sides = [1, int(topology.right[0])]
    depths = topology.sum_below(lengths * topology.sizes)[sides] / topology.sizes[sides]
    whole = lengths[sides].sum()
    first = lengths[1] + (depths[1] - depths[0]) / 2
    first = 0 if first <= NEGLIGIBLE else whole if first >= whole - NEGLIGIBLE else first
    result = lengths.copy()
    result[sides] = first, whole - first
    return result


def leaf_places(topology: Topology, dissimilarities: Floats) -> list[int]:
    """For each node, where its cases begin in a drawing that puts alike cases side by side.

    From the leaves up, two subtrees are turned so that the most alike of their outermost cases meet.
    """
    merges = list(zip(topology.inner.tolist(), topology.left.tolist(), topology.right.tolist(), strict=True))
    rims = [(case, case) for case in topology.cases.tolist()]
    turned = [False] * len(rims)
    for node, left, right in reversed(merges):
        _, i, j = min((dissimilarities[rims[left][1 - i], rims[right][j]], i, j) for i in (0, 1) for j in (0, 1))
        turned[left], turned[right] = bool(i), bool(j)
        rims[node] = (rims[left][i], rims[right][1 - j])

    sizes = topology.sizes.tolist()
    places = [0] * len(rims)
    for node, left, right in merges:
        first, second = (right, left) if turned[node] else (left, right)
        places[first], places[second] = places[node], places[node] + sizes[first]
        turned[left] ^= turned[node]
        turned[right] ^= turned[node]
    return places


def collapse(topology: Topology, lengths: Floats, places: list[int]) -> tuple[Children, Floats]:
    """Children and lengths with no inner branch of length 0, and with cases first and parents after children."""
    count = len(topology.order)
    kept = [*reversed(topology.inner[lengths[topology.inner] > 0].tolist()), 0]
    nodes = topology.leaves.tolist() + kept
    numbers = {node: number for number, node in enumerate(nodes)}
    parents = topology.parents.tolist()
    owners = numbers.copy()
    for node in topology.inner.tolist():
        owners.setdefault(node, owners[parents[node]])

    children: list[list[int]] = [[] for _ in range(count + len(kept))]
    for node in sorted(nodes[:-1], key=places.__getitem__):
        children[owners[parents[node]]].append(numbers[node])
    return tuple(map(tuple, children)), lengths[nodes]
