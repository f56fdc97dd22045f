"""The shape of a binary tree, without lengths, laid out so that walks over it are array operations."""

from collections.abc import Sequence

import numpy as np

from mfpy.core.arrays import Floats, Indices

Merges = list[tuple[int, int]]
"""Cases are nodes 0 to n − 1, and merge k joins two earlier nodes into node n + k."""


class Topology:
    """A rooted binary tree with its nodes numbered in preorder, so the root is 0 (and its own parent).

    The subtree of node v is the nodes from v up to `ends[v]`, and its cases are `order[starts[v]:stops[v]]`. A branch
    goes by the node below it. The root is only a handle: its two branches are one branch of the unrooted tree.
    """

    def __init__(self, children: Sequence[Sequence[int]], root: int, cases: Sequence[int]) -> None:
        """Number a tree given in any other numbering. `cases[node]` is read for nodes with no children."""
        visited, pending = [], [root]
        while pending:
            node = pending.pop()
            visited.append(node)
            pending += children[node]
        sizes = [1] * len(visited)
        for node in reversed(visited):
            if pair := children[node]:
                sizes[node] = sizes[pair[0]] + sizes[pair[1]]

        self.sources = visited  # each node's number as it was given
        self.order: Indices = np.array([cases[node] for node in visited if not children[node]], dtype=np.intp)
        self.nodes: Indices = np.arange(len(visited))
        self.sizes: Indices = np.array([sizes[node] for node in visited], dtype=np.intp)
        self.is_leaf = self.sizes == 1
        self.ends: Indices = self.nodes + 2 * self.sizes - 1
        self.starts: Indices = self.is_leaf.cumsum(dtype=np.intp) - self.is_leaf
        self.stops: Indices = self.starts + self.sizes
        self.cases: Indices = self.order[self.starts]  # a leaf's case, or a subtree's first
        self.leaves: Indices = np.empty_like(self.order)  # each case's node
        self.leaves[self.order] = self.nodes[self.is_leaf]
        self.inner: Indices = self.nodes[~self.is_leaf]
        self.left: Indices = self.inner + 1
        self.right: Indices = self.ends[self.left]
        self.parents: Indices = np.zeros_like(self.nodes)
        self.parents[self.left] = self.parents[self.right] = self.inner
        self.siblings: Indices = np.zeros_like(self.nodes)
        self.siblings[self.left], self.siblings[self.right] = self.right, self.left

    @classmethod
    def from_merges(cls, merges: Merges) -> "Topology":
        count = len(merges) + 1
        return cls([*[()] * count, *merges], 2 * count - 2, range(count)).centred()

    def cases_below(self, nodes: Indices) -> Indices:
        """The cases of these subtrees, one subtree after another."""
        sizes = self.sizes[nodes]
        shifts = (self.stops[nodes] - sizes.cumsum(dtype=np.intp)).repeat(sizes)
        places: Indices = np.arange(len(shifts)) + shifts
        return self.order.take(places)

    def sum_below(self, values: Floats) -> Floats:
        """For each node, the sum of `values` over its subtree, itself included."""
        running: Floats = values.cumsum()
        return running.take(self.ends - 1) - running + values

    def sum_above(self, values: Floats) -> Floats:
        """For each node, the sum of `values` over its way to the root, itself included."""
        return (values - np.bincount(self.ends, values)[:-1]).cumsum()

    def rooted_on(self, branch: int) -> "Topology":
        """The same unrooted tree, with the root on this branch."""
        draft = Draft(self)
        draft.move_root(branch)
        return draft.finish()

    def centred(self) -> "Topology":
        """The same unrooted tree, with at least a quarter of the cases on each side of the root.

        Near a lopsided root, sums over a few cases come out as differences of sums over nearly all, and lose digits.
        """
        smaller = np.minimum(self.sizes, self.sizes[0] - self.sizes)
        return self if 4 * smaller[1] >= self.sizes[0] else self.rooted_on(int(smaller.argmax()))


class Draft:
    """A topology that is being rearranged. Nodes keep their numbers until `finish`."""

    def __init__(self, topology: Topology) -> None:
        self.root = 0
        self.parents: list[int] = topology.parents.tolist()
        self.cases: list[int] = topology.cases.tolist()
        self.children: list[tuple[int, ...]] = [()] * len(self.parents)
        for node, right in zip(topology.inner.tolist(), topology.right.tolist(), strict=True):
            self.children[node] = (right, node + 1)

    def finish(self) -> Topology:
        return Topology(self.children, self.root, self.cases)

    def sibling(self, node: int) -> int:
        return sum(self.children[self.parents[node]]) - node

    def way_up(self, node: int) -> list[int]:
        """The node and its ancestors, without the root."""
        way = []
        while node != self.root:
            way.append(node)
            node = self.parents[node]
        return way

    def regraft(self, subtree: int, target: int) -> None:
        """Cut a subtree off, with the node that it hangs from, and put it on the branch `target`.

        Nothing happens if earlier moves have made this one impossible.
        """
        joint = self.parents[subtree]
        if subtree == self.root or target == joint or subtree in self.way_up(target):
            return
        self._replace(joint, self.sibling(subtree))
        self._replace(target, joint)
        self._join(joint, target, subtree)

    def move_root(self, branch: int) -> None:
        """Put the root on another branch, by turning over the way between the two."""
        way = self.way_up(branch)
        if len(way) < 2:
            return
        siblings = [self.sibling(node) for node in way]
        beyond = siblings.pop()
        for node in reversed(way[1:]):
            self._join(node, siblings.pop(), beyond)
            beyond = node
        self._join(self.root, branch, beyond)

    def _replace(self, old: int, new: int) -> None:
        if old == self.root:
            self.root = new
        else:
            self._join(self.parents[old], self.sibling(old), new)

    def _join(self, node: int, left: int, right: int) -> None:
        self.children[node] = (left, right)
        self.parents[left] = self.parents[right] = node
