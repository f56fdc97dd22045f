"""Would a branch still be there had other items been asked about?"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from mfpy.core.arrays import Floats, read_only
from mfpy.core.canonical import canonical_table
from mfpy.core.errors import InputError, LimitError
from mfpy.core.progress import Progress, no_progress
from mfpy.core.proximity import Proximity
from mfpy.core.sampling import Chance
from mfpy.core.table import Table
from mfpy.trees.methods import additive_tree
from mfpy.trees.tree import Tree

MAX_SUPPORT_CASES = 300
RESAMPLES = 100
KEPT = 2 / 3
"""The share of the items in each resample, about as many different ones as a bootstrap draws."""
WEAK = 0.5


@dataclass(frozen=True, eq=False)
class Support:
    """How often each branch came back, from `branch_support`.

    Attributes
    ----------
    shares : ndarray
        For each of the tree's nodes, the share of the resamples whose tree has the branch above it. It is NaN for the
        root, and for a branch with a single case on one side, which every tree has.
    resamples : int

    Examples
    --------
    >>> lists = mfpy.Table([[5, 4, 3, 0, 0, 0], [4, 4, 2, 0, 0, 0], [0, 0, 0, 2, 5, 1], [0, 0, 0, 3, 5, 2]])
    >>> source = mfpy.clustering.Source(lists)
    >>> support = mfpy.trees.branch_support(mfpy.additive_tree(source.matrix()), lists, source.compare)
    >>> support.resamples, float(np.nanmin(support.shares))
    (100, 1.0)
    """

    shares: Floats
    resamples: int

    @property
    def branches(self) -> int:
        """How many of the drawn branches have a share."""
        return int(np.count_nonzero(~np.isnan(self.shares)))

    @property
    def weak(self) -> list[int]:
        """The nodes whose branch came back in under half of the resamples."""
        return list(np.flatnonzero(self.shares < WEAK).tolist())


def branch_support(
    tree: Tree, table: Table, measure: Callable[[Table], Proximity], *, progress: Progress = no_progress
) -> Support:
    """Find out which branches rest on many items, and which on few.

    A tree is fitted to each of 100 seeded samples of two thirds of the items, and the branches that recur are counted.

    Parameters
    ----------
    tree : Tree
        A tree of up to 300 cases. The samples' trees are found by neighbour joining, whatever its method.
    table, measure
        Its table, and the function that compares the rows of a part of it, such as `Source.compare`.
    progress : callable, optional
        Called with the share of the work that is done.

    Returns
    -------
    Support

    Raises
    ------
    InputError
        If the table has too few items, or the measure is undefined for most samples.

    Examples
    --------
    >>> lists = mfpy.Table([[5, 4, 3, 0, 0, 0], [4, 4, 2, 0, 0, 0], [0, 0, 0, 2, 5, 1], [0, 0, 0, 3, 5, 2]])
    >>> source = mfpy.clustering.Source(lists)
    >>> support = mfpy.trees.branch_support(mfpy.additive_tree(source.matrix()), lists, source.compare)
    >>> support.weak
    []
    """
    labels, columns = tree.labels, table.items
    if len(labels) > MAX_SUPPORT_CASES:
        raise LimitError(
            f"Branch support takes at most {MAX_SUPPORT_CASES} {labels.noun}s, and there are {len(labels):,}."
        )
    bits = {label: 1 << case for case, label in enumerate(labels)}
    rows = [row for row, case in enumerate(table.cases) if case in bits]
    if len(rows) < len(labels):
        raise InputError(f"The tree has {labels.noun}s that the table lacks. Give the table that it was made from.")
    if len(columns) < 3:
        raise InputError(
            f"Branch support needs at least 3 {columns.noun}s to resample, and the table has {len(columns)}."
        )
    own, (found, tried), resamples = _cases_below(tree, bits), np.zeros((2, len(tree.children))), 0
    for other in _resampled_trees(canonical_table(table.select(rows)), measure, progress):
        # A measure can leave cases out, and branches are then compared on the rest.
        *sides, everyone = _cases_below(other, bits)
        splits = {*sides, *(everyone ^ side for side in sides)}
        for node, below in enumerate(own):
            if 1 < (side := below & everyone).bit_count() < len(other.labels) - 1:
                tried[node] += 1
                found[node] += side in splits
        resamples += 1
    if 2 * resamples < RESAMPLES:
        raise InputError(f"The measure is undefined for most samples of the {columns.noun}s. Choose another measure.")
    return Support(read_only(found / np.where(tried > 0, tried, np.nan)), resamples)


def _resampled_trees(table: Table, measure: Callable[[Table], Proximity], progress: Progress) -> Iterator[Tree]:
    chance, count = Chance(), len(table.items)
    for done in range(1, RESAMPLES + 1):
        # New orders keep tied cases from being joined in the same way every time.
        cases, items = chance.permutation(len(table.cases)), chance.permutation(count)[: round(KEPT * count)]
        with suppress(InputError):
            yield additive_tree(measure(table.select(cases.tolist(), items.tolist())), "nj")
        progress(done / RESAMPLES)


def _cases_below(tree: Tree, bits: dict[str, int]) -> list[int]:
    """For each node, a number with one bit for each case below it."""
    below = [bits[label] for label in tree.labels]
    for children in tree.children[len(below) :]:
        below.append(sum(below[child] for child in children))
    return below
