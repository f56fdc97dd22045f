"""The native tools that the trees are timed against: scikit-bio's `nj`, then SciPy's `nnls`."""

import numpy as np
from scipy.linalg import cholesky, solve_triangular
from scipy.optimize import nnls
from skbio import DistanceMatrix
from skbio.tree import nj


def peer_tree(dissimilarities):
    """The neighbour-joining tree of a square array, as a `TreeNode` with non-negative least-squares lengths.

    With A the pairs × branches matrix of paths, AᵀA and Aᵀd come from the splits, so A is never built. `nnls` gets the
    Cholesky factor R of AᵀA, since |Rx − R⁻ᵀAᵀd|² and |Ax − d|² differ by a constant.
    """
    count = len(dissimilarities)
    tree = nj(DistanceMatrix(dissimilarities, [str(case) for case in range(count)], validate=False))
    branches = list(tree.postorder(include_self=False))
    rows = {id(node): row for row, node in enumerate(branches)}
    below = np.zeros((len(branches), count))
    for row, node in enumerate(branches):
        if node.is_tip():
            below[row, int(node.name)] = 1
        else:
            below[row] = below[[rows[id(child)] for child in node.children]].sum(axis=0)

    sizes, both = below.sum(axis=1), below @ below.T
    first_only = sizes[:, None] - both
    gram = both * (count - first_only - sizes) + first_only * first_only.T
    across = ((below @ dissimilarities) * (1 - below)).sum(axis=1)
    factor = cholesky(gram)
    lengths, _ = nnls(factor, solve_triangular(factor, across, trans="T"), maxiter=30 * len(branches))
    for node, length in zip(branches, lengths, strict=True):
        node.length = float(length)
    return tree
