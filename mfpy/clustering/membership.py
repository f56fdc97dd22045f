"""Which case is in which cluster, and how that compares with an attribute."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from mfpy.core.arrays import Indices, read_only
from mfpy.core.errors import InputError, counted
from mfpy.core.text import natural_key
from mfpy.measures.ranks import tie_groups


@dataclass(frozen=True, eq=False, repr=False)
class Crosstab:
    """`counts` is clusters × levels."""

    levels: tuple[str, ...]
    counts: Indices

    def __repr__(self) -> str:
        return f"Crosstab({counted(len(self.counts), 'cluster')} × {counted(len(self.levels), 'level')})"


def cluster_indices(membership: ArrayLike, cases: int) -> Indices:
    """Each case's cluster, counted from 0 in the order of the given numbers."""
    try:
        numbers = np.asarray(membership, dtype=np.float64)
    except (TypeError, ValueError):
        numbers = np.empty(0)
    if not cases or numbers.shape != (cases,) or not np.isfinite(numbers).all() or (numbers % 1).any():
        raise InputError(f"The membership must be one whole number for each of the {counted(cases, 'case')}.")
    return tie_groups(numbers)


def crosstab(membership: ArrayLike, values: Sequence[object]) -> Crosstab:
    """How many cases of each cluster have each value. Numbers come first by size, then texts, then the blank."""
    texts = [str(value) for value in values]
    clusters = cluster_indices(membership, len(texts))
    places = {level: place for place, level in enumerate(sorted(set(texts), key=natural_key))}
    cells = clusters * len(places) + [places[text] for text in texts]
    counts = np.bincount(cells, minlength=(clusters.max() + 1) * len(places)).reshape(-1, len(places))
    return Crosstab(tuple(places), read_only(counts))
