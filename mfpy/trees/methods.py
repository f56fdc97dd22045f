"""From a proximity matrix to its additive tree, by any of the methods."""

import math

import numpy as np

from mfpy.core.arrays import Floats, read_only, row_blocks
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


def additive_tree(proximity: Proximity, method: str = "best", *, progress: Progress = no_progress) -> Tree:
    """The tree whose paths between cases stand for their dissimilarities.

    The method chooses the shape: `addtree` (Sattath and Tversky), `nj` (neighbour joining), or `best`, which starts
    from those and rearranges while the squared error falls. Each shape gets its least-squares branch lengths. For
    `proximity.canonical()` the tree does not depend on the order of the rows.
    """
    check_choice("The tree method", method, list(METHODS))
    if method == "addtree" and len(proximity) > MAX_ADDTREE_CASES:
        raise InputError(
            f"ADDTREE takes at most {MAX_ADDTREE_CASES} {proximity.labels.noun}s, and there are {len(proximity):,}. "
            'Choose the method "best" (best fit) or "nj" (neighbour joining).'
        )
    # Working near 1 lets tolerances be plain numbers, and scaling by a power of two rounds nothing.
    dissimilarities = proximity.dissimilarities(proximity.order)
    unit = math.ldexp(0.5, math.frexp(max(dissimilarities.max(), -dissimilarities.min()))[1])
    dissimilarities /= unit

    topology, lengths = _fitted(dissimilarities, method, span(progress, 0, 0.9))
    # The least constant that leaves no branch negative goes half to each end of every path.
    lengths[np.abs(lengths) <= NEGLIGIBLE] = 0
    constant = 2 * max(0.0, -float(lengths.min()))
    lengths[topology.leaves] += constant / 2
    topology, lengths = rooted(topology, lengths)
    children, lengths = collapse(topology, lengths, leaf_places(topology, dissimilarities))

    paths = Paths(children, lengths, constant)
    squared_errors, r_squared, stress = _errors(dissimilarities, paths, span(progress, 0.9, 1))
    quality = Fit(float(squared_errors.sum()) / 2 * unit * unit, r_squared, stress, constant * unit)
    case_errors = np.sqrt(squared_errors / (len(proximity) - 1)) * unit
    nodes = np.concatenate([proximity.order, np.arange(len(proximity), len(children))])
    by_row, numbers = np.argsort(nodes), nodes.tolist()
    children = tuple(tuple(numbers[child] for child in below) for below in children)
    lengths, case_errors = lengths[by_row] * unit, case_errors[by_row[: len(proximity)]]
    return Tree(proximity.labels, children, read_only(lengths), method, quality, read_only(case_errors))


def _fitted(dissimilarities: Floats, method: str, progress: Progress) -> tuple[Topology, Floats]:
    """The method's topology and its least-squares lengths."""
    # All steps work in this one square. The browser never gives memory back, and squares that come and go leave holes.
    room = np.empty_like(dissimilarities)
    if method == "best":
        topology = best_topology(dissimilarities, room, progress)
    elif method == "nj":
        topology = Topology.from_merges(neighbour_joining(dissimilarities, room, progress))
    else:
        topology = Topology.from_merges(addtree(dissimilarities, progress))
    return topology, least_squares_lengths(topology, SubtreeSums(dissimilarities, topology, room).across)


def _errors(dissimilarities: Floats, paths: Paths, progress: Progress) -> tuple[Floats, float | None, float]:
    """Each case's sum of squared errors, r² and stress-1.

    Adding a constant to all paths gives another tree, so least squares makes r² = 1 − SSE / Σ (d − mean)².
    """
    count = len(dissimilarities)
    cases = np.arange(count)
    mean = float(dissimilarities.sum()) / (count * (count - 1))
    squared_errors = np.empty(count)
    spread = squared_paths = 0.0
    for rows in row_blocks(count, count):
        fitted = paths.between(cases[rows, None], cases)
        squared_errors[rows] = np.square(dissimilarities[rows] - fitted).sum(axis=1)
        squared_paths += float(np.square(fitted).sum())
        deviations = dissimilarities[rows] - mean
        np.fill_diagonal(deviations[:, rows], 0)
        spread += float(np.square(deviations).sum())
        progress(rows.stop / count)
    error = float(squared_errors.sum())
    r_squared = max(0.0, 1 - error / spread) if spread > (count * NEGLIGIBLE) ** 2 else None
    return squared_errors, r_squared, math.sqrt(error / squared_paths) if squared_paths else float(error > 0)
