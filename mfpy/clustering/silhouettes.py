"""Silhouette widths: how much closer a case is to its own cluster than to the next."""

import numpy as np
from numpy.typing import ArrayLike

from mfpy.clustering.hierarchy import Clustering
from mfpy.clustering.membership import cluster_indices
from mfpy.clustering.moves import cluster_totals
from mfpy.core.arrays import Floats, Indices
from mfpy.core.errors import InputError
from mfpy.core.proximity import Proximity
from mfpy.measures.options import whole_number


def silhouettes(proximity: Proximity, membership: ArrayLike) -> Floats:
    """How well each case sits in its cluster, from −1 to 1.

    The width is (b − a) / max(a, b), where a is the case's mean dissimilarity to the rest of its cluster, and b the
    least mean dissimilarity to another cluster. It is 0 for a case alone in its cluster, and where a = b = 0.

    Parameters
    ----------
    proximity : Proximity
    membership : array_like
        Each case's cluster. There must be at least two.

    Returns
    -------
    ndarray

    Examples
    --------
    >>> mfpy.clustering.silhouettes(mfpy.pairwise(table), [1, 2, 1]).round(2).tolist()
    [0.09, 0.0, 0.2]
    """
    clusters = cluster_indices(membership, len(proximity), proximity.labels.noun)
    if not clusters.any():
        raise InputError("Silhouettes need at least two clusters. Choose two or more.")
    return silhouette_widths(_totals(proximity, clusters), clusters)


def mean_silhouettes(proximity: Proximity, clustering: Clustering, most: int = 10) -> dict[int, float]:
    """Compare the cuts of a dendrogram, to see which number of clusters suits it.

    Parameters
    ----------
    proximity, clustering
        A matrix, and its `linkage`.
    most : int
        The largest number of clusters. It stays below the number of cases.

    Returns
    -------
    dict
        The mean silhouette width for each number of clusters from 2.

    Examples
    --------
    >>> matrix = mfpy.pairwise(table)
    >>> round(mfpy.clustering.mean_silhouettes(matrix, mfpy.linkage(matrix))[2], 2)
    0.1
    """
    clustering.check_cases(proximity)
    most = min(whole_number("The largest number of clusters", most), len(proximity) - 1)
    if most < 2:
        return {}
    clusters = clustering.cut(most) - 1
    totals, results = _totals(proximity, clusters), {}
    for k in range(most, 1, -1):
        results[k] = float(silhouette_widths(totals, clusters).mean())
        kept, joined = clusters[list(clustering.merges[1 - k].first_cases)]
        totals[kept] += totals[joined]
        totals = np.delete(totals, joined, axis=0)
        clusters = np.where(clusters == joined, kept, clusters - (clusters > joined))
    return dict(reversed(results.items()))


def _totals(proximity: Proximity, clusters: Indices) -> Floats:
    proximity.check_distances("A silhouette")
    return cluster_totals(proximity.dissimilarities(), clusters)


def silhouette_widths(totals: Floats, clusters: Indices) -> Floats:
    """The widths, from each case's sum of dissimilarities to each cluster. With one cluster they are all 0."""
    if len(totals) < 2:
        return np.zeros(len(clusters))
    sizes, own = np.bincount(clusters), (clusters, np.arange(len(clusters)))
    a = totals[own] / np.maximum(sizes[clusters] - 1, 1)
    means = totals / sizes[:, None]
    means[own] = np.inf
    b = means.min(axis=0)
    larger = np.maximum(a, b)
    widths: Floats = np.divide(b - a, larger, out=np.zeros(len(a)), where=(sizes[clusters] > 1) & (larger > 0))
    return widths
