"""From a proximity matrix to its additive tree, by any of the methods."""

import math

import numpy as np

from mfpy.core.arrays import Floats, read_only
from mfpy.core.errors import InputError, check_choice
from mfpy.core.progress import Progress, no_progress, span
from mfpy.core.proximity import Proximity
from mfpy.trees.addtree import MAX_ADDTREE_CASES, addtree
from mfpy.trees.arrange import collapse, leaf_places, rooted
from mfpy.trees.joining import neighbour_joining
from mfpy.trees.lengths import NEGLIGIBLE, least_squares_lengths
from mfpy.trees.paths import Paths
from mfpy.trees.search import best_topology
from mfpy.trees.sums import SubtreeSums
from mfpy.trees.topology import Topology
from mfpy.trees.tree import Fit, Tree

METHODS = {"best": "Best fit", "addtree": "ADDTREE", "nj": "Neighbour joining"}


def additive_tree(
    proximity: Proximity, method: str = "best", *, joined: Tree | None = None, progress: Progress = no_progress
) -> Tree:
    """Draw the cases as the leaves of a tree, so that the more alike two are, the shorter the path between them.

    The method chooses the tree's shape, and each shape gets its least-squares branch lengths.

    Parameters
    ----------
    proximity : Proximity
        Ties are broken by row. For `proximity.canonical()`, the tree does not depend on the order of the rows.
    method : {"best", "addtree", "nj"}
        `addtree` is Sattath and Tversky's rule, and `nj` is neighbour joining. `best` starts from those two, and
        rearranges the tree while its squared error falls.
    joined : Tree, optional
        This matrix's `nj` tree, if you have it. The result is the same, and comes sooner.
    progress : callable, optional
        Called with the share of the work that is done.

    Returns
    -------
    Tree

    Raises
    ------
    InputError
        If `addtree` is asked of more than 100 cases.

    Examples
    --------
    >>> tree = mfpy.additive_tree(mfpy.pairwise(table, n=5))
    >>> tree
    Tree(best, 3 cases, stress 0.0000)
    >>> tree.paths()[0].round(3).tolist()
    [0.0, 0.627, 0.564]
    """
    check_choice("The tree method", method, list(METHODS))
    if method == "addtree" and len(proximity) > MAX_ADDTREE_CASES:
        raise InputError(
            f"ADDTREE takes at most {MAX_ADDTREE_CASES} {proximity.labels.noun}s, and there are {len(proximity):,}. "
            'Choose the method "best" (best fit) or "nj" (neighbour joining).'
        )
    if joined and (joined.method, joined.labels) != ("nj", proximity.labels):
        raise InputError("The joined tree must be the neighbour-joining tree of this matrix. Leave it out.")
    # Working near 1 lets tolerances be plain numbers, and scaling by a power of two rounds nothing.
    dissimilarities = proximity.dissimilarities(proximity.order)
    unit = math.ldexp(0.5, math.frexp(max(dissimilarities.max(), -dissimilarities.min()))[1])
    dissimilarities /= unit

    shape, lengths = _fitted(dissimilarities, method, joined._topology if joined else None, span(progress, 0, 0.95))
    # The least constant that leaves no branch negative goes half to each end of every path.
    lengths[np.abs(lengths) <= NEGLIGIBLE] = 0
    constant = 2 * max(0.0, -float(lengths.min()))
    lengths[shape.leaves] += constant / 2
    topology, lengths = rooted(shape, lengths)
    children, lengths = collapse(topology, lengths, leaf_places(topology, dissimilarities))

    paths = Paths(children, lengths, constant)
    squared_errors, r_squared, stress = _errors(dissimilarities, paths, span(progress, 0.95, 1))
    quality = Fit(float(squared_errors.sum()) / 2 * unit * unit, r_squared, stress, constant * unit)
    case_errors = np.sqrt(squared_errors / (len(proximity) - 1)) * unit
    nodes = np.concatenate([proximity.order, np.arange(len(proximity), len(children))])
    by_row, numbers = np.argsort(nodes), nodes.tolist()
    children = tuple(tuple(numbers[child] for child in below) for below in children)
    lengths, case_errors = lengths[by_row] * unit, case_errors[by_row[: len(proximity)]]
    return Tree(proximity.labels, children, read_only(lengths), method, quality, read_only(case_errors), shape)


def _fitted(
    dissimilarities: Floats, method: str, joined: Topology | None, progress: Progress
) -> tuple[Topology, Floats]:
    """The method's topology and its least-squares lengths."""
    # All steps work in this one square. The browser never gives memory back, and squares that come and go leave holes.
    room = np.empty_like(dissimilarities)
    if method == "best":
        topology = best_topology(dissimilarities, room, joined, progress)
    elif method == "nj":
        topology = joined or Topology.from_merges(neighbour_joining(dissimilarities, room, progress))
    else:
        topology = Topology.from_merges(addtree(dissimilarities, progress))
    return topology, least_squares_lengths(topology, SubtreeSums(dissimilarities, topology, room).across)


def _errors(dissimilarities: Floats, paths: Paths, progress: Progress) -> tuple[Floats, float | None, float]:
    """Each case's sum of squared errors, r² and stress-1.

    Adding a constant to all paths gives another tree, so least squares makes r² = 1 − SSE / Σ (d − mean)².
    """
    count = len(dissimilarities)
    mean = float(dissimilarities.sum()) / (count * (count - 1))
    by_place = np.zeros(count)
    spread = squared_paths = 0.0
    for place, fitted in paths.sweep():
        given = dissimilarities[paths.order[place]][paths.order[place + 1 :]]
        errors = np.square(given - fitted)
        by_place[place] = errors.sum()
        by_place[place + 1 :] += errors
        squared_paths += 2 * float(np.square(fitted).sum())
        spread += 2 * float(np.square(given - mean).sum())
        if place % 128 == 0:
            progress((1 - place / count) ** 2)
    squared_errors = by_place[paths.places]
    error = float(squared_errors.sum())
    r_squared = max(0.0, 1 - error / spread) if spread > (count * NEGLIGIBLE) ** 2 else None
    return squared_errors, r_squared, math.sqrt(error / squared_paths) if squared_paths else float(error > 0)
