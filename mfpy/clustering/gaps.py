"""Do the cases thin out between clusters, or was one continuous spread merely cut into pieces?"""

from itertools import combinations
from math import inf, sqrt

import numpy as np

from mfpy.clustering.moves import cluster_totals
from mfpy.core.arrays import Floats, Indices
from mfpy.core.proximity import ROUNDING

EVEN = sqrt(12)
"""The separation of the two halves of an even spread. A bell-shaped or a skewed one gives less."""
MARGIN = 5.0
"""Few cases reach more by luck, so two clusters with m cases between them need EVEN + MARGIN / √m."""


def least_gap(squares: Floats, clusters: Indices) -> float | None:
    """The separation of the two clusters that stand apart least, as a multiple of what they need. Above 1, every two
    have a gap. `squares` holds the squared dissimilarities.

    Each case is placed on the line through the two centres, without its own part in them. Then

        separation = difference of the two means / mean of the two SDs

    A cluster of stragglers (under 3 cases, or under a tenth of the mean size) is not judged, so this can be `None`.
    """
    sizes = np.bincount(clusters)
    others = sizes[:, None] - (clusters == np.arange(len(sizes))[:, None])
    means = cluster_totals(squares, clusters) / np.maximum(others, 1)
    gaps = []
    for a, b in combinations(np.flatnonzero(sizes >= max(3, sizes.mean() / 10)), 2):
        along = means[a] - means[b]
        first, second = along[clusters == a], along[clusters == b]
        distance, spread = second.mean() - first.mean(), (first.std() + second.std()) / 2
        separation = 0 if distance <= ROUNDING else distance / spread if spread else inf
        gaps.append(float(separation) / (EVEN + MARGIN / sqrt(len(first) + len(second))))
    return min(gaps, default=None)
