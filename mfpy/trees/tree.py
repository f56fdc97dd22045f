"""The additive tree as a result: its nodes, its fit, its paths and its Newick text."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from mfpy.core.arrays import Floats, Indices, read_only, row_blocks
from mfpy.core.display import Shown
from mfpy.core.labels import Labels
from mfpy.trees.arrange import Children
from mfpy.trees.paths import Paths
from mfpy.trees.topology import Topology


@dataclass(frozen=True)
class Fit(Shown):
    """How well a tree's paths match the dissimilarities, over the distinct pairs.

    Attributes
    ----------
    sse : float
        The sum of squared errors.
    r_squared : float or None
        The share of the dissimilarities' variance that the tree accounts for. `None` where they are all equal.
    stress : float
        √(SSE / Σ path²).
    constant : float
        What was added to all dissimilarities so that no leaf branch is negative. The other three leave it out.

    Examples
    --------
    >>> tree = mfpy.additive_tree(mfpy.pairwise(table))
    >>> round(tree.fit.r_squared, 3)
    1.0
    """

    sse: float
    r_squared: float | None
    stress: float
    constant: float


@dataclass(frozen=True, eq=False, repr=False)
class Tree(Shown, table=["labels", "case_errors"]):
    """An additive tree, from `additive_tree`. Cases are nodes 0 to n − 1, and parents follow their children.

    Attributes
    ----------
    parents, lengths : ndarray
        Each node's parent, and the branch above it with the constant included. The root is last, with parent −1.
    children, order
        Each node's children, and the leaves, in drawing order.
    fit : Fit
    case_errors : ndarray
        The root mean squared error of each case's pairs.

    Examples
    --------
    >>> tree = mfpy.additive_tree(mfpy.pairwise(table))
    >>> tree.path_lengths([0], [2]).round(3).tolist()
    [0.574]
    """

    labels: Labels
    children: Children
    lengths: Floats
    method: str
    fit: Fit
    case_errors: Floats
    _topology: Topology | None = None

    @cached_property
    def parents(self) -> Indices:
        parents = np.full(len(self.children), -1, dtype=np.intp)
        for node in range(len(self.labels), len(parents)):
            parents[list(self.children[node])] = node
        return read_only(parents)

    @property
    def order(self) -> Indices:
        return read_only(self._paths.order)

    @cached_property
    def _paths(self) -> Paths:
        return Paths(self.children, self.lengths, self.fit.constant)

    def __repr__(self) -> str:
        return f"Tree({self.method}, {self.labels.counted}, stress {self.fit.stress:.4f})"

    def path_lengths(self, first: ArrayLike, second: ArrayLike) -> Floats:
        """The path from case `first[k]` to case `second[k]`, for each k, without the constant."""
        return self._paths.between(np.asarray(first, dtype=np.intp), np.asarray(second, dtype=np.intp))

    def paths(self) -> Floats:
        """A new square array of all paths, without the constant."""
        cases = np.arange(len(self.labels))
        square = np.empty((len(cases), len(cases)))
        for rows in row_blocks(*square.shape):
            square[rows] = self.path_lengths(cases[rows, None], cases)
        return square

    def newick(self) -> str:
        """The tree in drawing order, with lengths at full precision."""
        lengths = self.lengths.tolist()
        pieces = []
        pending: list[int | str] = [";", len(lengths) - 1]
        while pending:
            node = pending.pop()
            if isinstance(node, str):
                pieces.append(node)
            elif node < len(self.labels):
                pieces.append(_quoted(self.labels[node]))
            else:
                pieces.append("(")
                for place, child in enumerate(reversed(self.children[node])):
                    pending += [f":{lengths[child]!r}{',' if place else ')'}", child]
        return "".join(pieces)


def _quoted(label: str) -> str:
    """Quotes only where Newick needs them, since R's ape keeps them in the name. A bare underscore means a space."""
    if re.fullmatch(r"(?:[^\s_()\[\]':;,]| )+", label):
        return label.replace(" ", "_")
    return "'" + label.replace("'", "''") + "'"
