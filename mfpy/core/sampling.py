"""The one source of random numbers. It is seeded, and gives the same on every run and platform."""

from random import Random

import numpy as np

from mfpy.core.arrays import Floats, Indices
from mfpy.core.errors import check_count


class Chance:
    """A stream of random numbers. NumPy's own generators are not in the page, and may change between releases."""

    def __init__(self, seed: int = 0) -> None:
        self._random = Random(seed)

    def uniform(self) -> float:
        """One number from 0 to 1."""
        return self._random.random()

    def uniforms(self, count: int) -> Floats:
        """Numbers between 0 and 1."""
        numbers: Floats = (np.frombuffer(self._random.randbytes(4 * count), "<u4") + 0.5) / 2.0**32
        return numbers

    def normals(self, count: int) -> Floats:
        """Standard normal numbers, by the Box–Muller transform."""
        numbers: Floats = np.sqrt(-2 * np.log(self.uniforms(count))) * np.cos(2 * np.pi * self.uniforms(count))
        return numbers

    def permutation(self, count: int) -> Indices:
        """The positions from 0 to `count` − 1, shuffled."""
        return np.argsort(self.uniforms(count), kind="stable")

    def permutation_within(self, groups: Indices) -> Indices:
        """Positions, in the order of their groups and at random within each."""
        return np.argsort(groups + self.uniforms(len(groups)), kind="stable")


def sample_cases(n: int, most: int) -> Indices:
    """The positions of all n cases, or of a seeded sample of `most`, in order."""
    return np.sort(Chance().permutation(n)[:most])


def sample_pairs(n: int, most: int) -> tuple[Indices, Indices]:
    """The positions i < j of all pairs of n cases, or of a seeded sample of `most` distinct pairs, in order."""
    check_count("The number of pairs", most, 1)
    total = n * (n - 1) // 2
    if total <= most:
        first, second = np.triu_indices(n, 1)
        return first, second
    # One pair from each of `most` equal stretches of the list of pairs.
    bounds = np.arange(most + 1, dtype=np.int64) * total // most
    chosen = bounds[:-1] + (Chance().uniforms(most) * np.diff(bounds)).astype(np.int64)
    ends = np.cumsum(np.arange(n - 1, 0, -1))
    first = np.searchsorted(ends, chosen, side="right")
    return first, (chosen - ends[first] + n).astype(np.intp)
