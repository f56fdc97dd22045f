"""The native tools that our numbers and speed are compared with, each used as an expert would use it."""

import numpy as np


def scipy_mf(scores, n, top):
    """Overall, score and frequency as squares: city-block distances, a matrix product for j, then the formula."""
    from scipy.spatial.distance import pdist, squareform

    raised = (scores > 0).astype(np.float64)
    j = raised @ raised.T
    counts = raised.sum(axis=1)
    f = counts[:, None] - j
    score = 1 - squareform(pdist(scores / top, "cityblock")) / np.maximum(f + counts, 1)
    alone = np.sqrt(f / n)
    frequency = (np.sqrt(j / n) + 1 - np.abs(alone - alone.T)) / 2
    return (score + frequency) / 2, score, frequency


SCIPY_NAMES = {
    "euclidean": "euclidean",
    "sqeuclidean": "sqeuclidean",
    "cityblock": "cityblock",
    "chebyshev": "chebyshev",
    "minkowski": "minkowski",
    "jaccard": "jaccard",
    "matching": "hamming",
    "cosine": "cosine",
    "pearson": "correlation",
}


def scipy_measure(name, scores, **options):
    """One of our measures by `pdist`, as a square of the same kind as ours. The options are SciPy's `p` and `w`."""
    from scipy.spatial.distance import pdist, squareform

    rows = scores > 0 if name in ("jaccard", "matching") else scores
    distances = squareform(pdist(rows, SCIPY_NAMES[name], **options))
    return 1 - distances if name in ("jaccard", "matching", "cosine", "pearson") else distances


def sklearn_nonmetric(dissimilarities, start):
    """The coordinates from scikit-learn's non-metric SMACOF at its defaults, in one run from `start`."""
    from sklearn.manifold import smacof

    return smacof(dissimilarities, metric=False, n_components=start.shape[1], init=start.copy(), n_init=1)[0]


def nonmetric_stress(dissimilarities, coordinates):
    """Kruskal's stress-1 of any map, with tied dissimilarities (to 12 digits) free to differ."""
    from scipy.optimize import isotonic_regression
    from scipy.spatial.distance import pdist, squareform

    given, distances = squareform(dissimilarities, checks=False), pdist(coordinates)
    distances = distances[np.lexsort((distances, np.round(given / given.max(), 12)))]
    return float(np.sqrt(((distances - isotonic_regression(distances).x) ** 2).sum() / (distances**2).sum()))
