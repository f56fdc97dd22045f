"""SMACOF: lower the stress by Guttman transforms, here sped up with momentum."""

import math
from collections.abc import Callable

import numpy as np

from mfpy.core.arrays import Floats
from mfpy.core.progress import Progress
from mfpy.core.sampling import Chance

MOST_STEPS = 1_000
_TOLERANCE = 1e-5
_SMALL_LOSS = 0.01
_APART = 1e-9


class Pairs:
    """The pairs i < j of some points, in SciPy's condensed order. Points are held as axes × cases."""

    def __init__(self, cases: int) -> None:
        self.cases = cases
        self.second = np.triu_indices(cases, 1)[1].copy()
        self.lengths = np.arange(cases - 1, 0, -1)
        self.starts = np.cumsum(self.lengths) - self.lengths

    def measure(self, points: Floats) -> tuple[list[Floats], Floats]:
        """The differences x_i − x_j on each axis, and the distances."""
        differences = [np.repeat(axis[:-1], self.lengths) - axis.take(self.second, mode="clip") for axis in points]
        squares = np.square(differences[0])
        for difference in differences[1:]:
            squares += np.square(difference)
        return differences, np.sqrt(squares, out=squares)

    def guttman(self, differences: list[Floats], ratios: Floats) -> Floats:
        """x_i ← Σ_j (d̂_ij / d_ij)(x_i − x_j) / n"""
        points = np.zeros((len(differences), self.cases))
        for axis, pulls in zip(points, differences, strict=True):
            pulls *= ratios
            axis[:-1] = np.add.reduceat(pulls, self.starts)
            axis -= np.bincount(self.second, pulls, self.cases)
        return points / self.cases


def smacof(pairs: Pairs, start: Floats, fit: Callable[[Floats], Floats], progress: Progress) -> tuple[Floats, bool]:
    """Points that lower Σ (d − d̂)² / Σ d̂² from `start`, and whether they settled. `fit` gives d̂ for the distances d.

    A plain transform never raises the stress. Momentum can, and is then dropped and the step taken again.
    """
    points = trial = start
    least, run = math.inf, 0
    tolerance = _TOLERANCE * min(1, pairs.cases / 400) ** 3  # Small maps can afford more digits.
    for step in range(MOST_STEPS):
        differences, distances = pairs.measure(trial)
        disparities = fit(distances)
        size = sum_of_squares(disparities)
        loss = sum_of_squares(distances - disparities) / size
        if loss > least and run > 1:
            trial, run = points, 0
            continue
        moved = pairs.guttman(differences, disparities / np.maximum(distances, _APART, out=distances))
        # The transform lowers the loss by at least this much.
        gain = pairs.cases * sum_of_squares((moved - trial).ravel()) / size
        if gain <= tolerance * max(loss, _SMALL_LOSS):
            return moved, True
        trial, points = moved + (moved - points) * (run / (run + 3)), moved
        least, run = loss, run + 1
        progress(1 - 0.98**step)
    return points, False


def separated(pairs: Pairs, points: Floats, dissimilarities: Floats) -> Floats:
    """The points, with a seeded nudge to any that coincide but should not: the transform could never part them."""
    stuck = pairs.second[(pairs.measure(points)[1] < 1e-6) & (dissimilarities > 1e-4)]
    nudges = (Chance().uniforms(points.size).reshape(points.shape) - 0.5) * 1e-3
    nudged: Floats = points + nudges * (np.bincount(stuck, minlength=pairs.cases) > 0)
    return nudged


def sum_of_squares(values: Floats) -> float:
    return float(np.einsum("i,i", values, values))
