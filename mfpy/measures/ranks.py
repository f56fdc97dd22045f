"""Ranks and ties."""

import numpy as np

from mfpy.core.arrays import Floats, Indices


def tie_groups(values: Floats, rounding: float = 0) -> Indices:
    """For each value, how many distinct values lie below it. Neighbours are tied if they differ by at most `rounding`
    times their size. A size counts as at least 1, or as the largest value if that is less."""
    order = np.argsort(values)
    ordered = values[order]
    sizes = np.abs(ordered)
    groups = np.zeros(len(values), np.intp)
    groups[order[1:]] = np.cumsum(np.diff(ordered) > rounding * np.maximum(sizes[1:], min(1, sizes.max())))
    return groups


def mean_ranks(values: Floats, rounding: float = 0) -> Floats:
    """Ranks from 1, with ties ranked by their mean."""
    groups = tie_groups(values, rounding)
    sizes = np.bincount(groups)
    ranks: Floats = np.cumsum(sizes) - (sizes - 1) / 2
    return ranks[groups]
