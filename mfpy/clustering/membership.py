"""Which case is in which cluster, and how that compares with an attribute."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import comb

import numpy as np
from numpy.typing import ArrayLike

from mfpy.core.arrays import Flags, Indices, read_only
from mfpy.core.errors import InputError, counted
from mfpy.core.resampling import by_first_case
from mfpy.core.text import natural_key
from mfpy.measures.ranks import tie_groups


@dataclass(frozen=True, eq=False, repr=False)
class Crosstab:
    """The result of `crosstab`: the `levels`, and `counts` as clusters × levels.

    Examples
    --------
    >>> mfpy.clustering.crosstab([1, 2, 1], ["F", "M", "M"]).levels
    ('F', 'M')
    """

    levels: tuple[str, ...]
    counts: Indices

    def __repr__(self) -> str:
        return f"Crosstab({counted(len(self.counts), 'cluster')} × {counted(len(self.levels), 'level')})"


def cluster_indices(membership: ArrayLike, cases: int, noun: str = "case") -> Indices:
    """Each case's cluster, counted from 0 in the order of the given numbers."""
    try:
        numbers = np.asarray(membership, dtype=np.float64)
    except (TypeError, ValueError):
        numbers = np.empty(0)
    if not cases or numbers.shape != (cases,) or not np.isfinite(numbers).all() or (numbers % 1).any():
        raise InputError(f"The membership must be one whole number for each of the {counted(cases, noun)}.")
    return tie_groups(numbers)


def overlaps(first: Indices, second: Indices) -> Indices:
    """How many cases have each pair of numbers, both counted from 0."""
    rows, columns = first.max() + 1, second.max() + 1
    return np.bincount(first * columns + second, minlength=rows * columns).reshape(rows, columns)


def adjusted_rand(first: Indices, second: Indices) -> float:
    """How far two ways of grouping the same cases agree (Hubert and Arabie's adjusted Rand index).

    Parameters
    ----------
    first, second : ndarray of int
        Each case's group, numbered from 0 or 1.

    Returns
    -------
    float
        1 if the groups are the same, whatever their numbers, and about 0 by chance.

    Examples
    --------
    >>> mfpy.clustering.adjusted_rand(np.array([1, 1, 2, 2]), np.array([2, 2, 1, 1]))
    1.0
    """

    def pairs(sizes: Indices) -> int:
        return sum(comb(size, 2) for size in sizes.ravel().tolist())

    both, a, b = pairs(overlaps(first, second)), pairs(np.bincount(first)), pairs(np.bincount(second))
    chance = a * b / comb(len(first), 2)
    return (both - chance) / ((a + b) / 2 - chance) if (a + b) / 2 != chance else 1.0


def moved_cases(before: Indices, after: Indices) -> Flags:
    """Which cases changed cluster, once old and new clusters are paired off, the largest overlap first."""
    shared = overlaps(by_first_case(before), after := by_first_case(after))
    origins = np.full(shared.shape[1], -1)
    while shared.any():
        old, new = divmod(int(shared.argmax()), shared.shape[1])
        origins[new] = old
        shared[old] = shared[:, new] = 0
    return np.asarray(origins[after] != by_first_case(before))


def crosstab(membership: ArrayLike, values: Sequence[object]) -> Crosstab:
    """Count how many cases of each cluster have each value.

    Parameters
    ----------
    membership : array_like
        Each case's cluster. The result is in the order of these numbers.
    values : sequence
        One for each case. Numbers come first by size, then texts, then the blank.

    Returns
    -------
    Crosstab

    Examples
    --------
    >>> mfpy.clustering.crosstab([1, 2, 1], ["F", "M", "M"]).counts.tolist()
    [[1, 1], [0, 1]]
    """
    texts = [str(value) for value in values]
    clusters = cluster_indices(membership, len(texts))
    places = {level: place for place, level in enumerate(sorted(set(texts), key=natural_key))}
    cells = clusters * len(places) + [places[text] for text in texts]
    counts = np.bincount(cells, minlength=(clusters.max() + 1) * len(places)).reshape(-1, len(places))
    return Crosstab(tuple(places), read_only(counts))
