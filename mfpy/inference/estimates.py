"""Estimates with 95% intervals. Their errors come from leaving out one whole unit at a time."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from mfpy.core.arrays import Flags, Floats, Indices
from mfpy.core.distributions import NORMAL, t_quantile, t_tails, wilson_interval
from mfpy.core.proximity import ROUNDING

LEVEL = 0.95
LEAST_UNITS = 3
"""Fewer independent units give no interval and no test."""


class Estimate(NamedTuple):
    """A value with its 95% interval.

    Attributes
    ----------
    value : float
    low, high : float or None
        `None` where there are too few independent units.

    Examples
    --------
    >>> value, low, high = mfpy.inference.Estimate(0.25, 0.2, 0.3)
    >>> low
    0.2
    """

    value: float
    low: float | None = None
    high: float | None = None

    def clipped(self, least: float, most: float) -> "Estimate":
        """The interval kept to the values that are possible."""
        if self.low is None or self.high is None:
            return self
        return Estimate(self.value, max(least, self.low), min(most, self.high))

    def minus(self, other: "Estimate", correlation: float = 0) -> "Estimate":
        """The difference of two shares, with Newcombe's interval. Those of the same people have a `correlation`."""

        def reach(a: float, b: float) -> float:
            return math.sqrt(max(0, a**2 + b**2 - 2 * correlation * a * b))

        value = self.value - other.value
        if self.low is None or self.high is None or other.low is None or other.high is None:
            return Estimate(value)
        below = reach(self.value - self.low, other.high - other.value)
        return Estimate(value, value - below, value + reach(self.high - self.value, other.value - other.low))


@dataclass(frozen=True)
class Mean:
    """A mean over `units` independent units, with its squared standard error and that error's degrees of freedom."""

    value: float
    units: int
    variance: float | None = None
    freedom: float = 0

    @classmethod
    def of(cls, values: Floats, units: Indices | None = None) -> "Mean":
        """The mean of some cases' values. Without `units` each case is one."""
        if units is None:
            return cls.of_totals(values, np.ones(len(values)))
        return cls.of_totals(sum_by(units, values), sum_by(units))

    @classmethod
    def of_totals(cls, sums: Floats, weights: Floats) -> "Mean":
        """Σ sums / Σ weights, given each unit's part of both. Units without weight take no part."""
        sums, weights = sums[weights > 0], weights[weights > 0]
        total, count = float(weights.sum()), len(weights)
        value = float(sums.sum()) / total
        if count < LEAST_UNITS:
            return cls(value, count)
        shifts = (sums - value * weights) / (total - weights)
        # Units of unequal weight count as fewer (Kish).
        freedom = max(1.0, total**2 / float((weights**2).sum()) - 1)
        return cls(value, count, (count - 1) * float(shifts.var()), freedom)

    def minus(self, other: "Mean") -> "Mean":
        """The difference from a mean over other units, with Welch's degrees of freedom."""
        value, units = self.value - other.value, self.units + other.units
        if self.variance is None or other.variance is None:
            return Mean(value, units)
        variance = self.variance + other.variance
        spread = self.variance**2 / self.freedom + other.variance**2 / other.freedom
        return Mean(value, units, variance, variance**2 / spread if spread else 1)

    @property
    def estimate(self) -> Estimate:
        if self.variance is None:
            return Estimate(self.value)
        reach = _critical(self._freedom) * math.sqrt(self.variance)
        return Estimate(self.value, self.value - reach, self.value + reach)

    @property
    def p(self) -> float | None:
        """Student's two-sided test against 0. `None` for too few units, or if they do not vary at all."""
        if self.variance is None or self.variance <= ROUNDING**2:
            return None
        return t_tails(self.value / math.sqrt(self.variance), self._freedom)

    @property
    def _freedom(self) -> float:
        """Rounded, so that thousands of items need few quantiles."""
        return float(f"{self.freedom:.3g}")


def sum_by(groups: Indices, values: Floats | Flags | None = None, count: int = 0) -> Floats:
    """Each group's sum of the values or, without them, its size."""
    return np.bincount(groups, values, count).astype(np.float64, copy=False)


def share(sums: Floats, weights: Floats) -> Estimate:
    """A share, from each unit's hits and trials. Wilson's interval, on as many trials as the units are worth."""
    mean, trials = Mean.of_totals(sums, weights), float(weights.sum())
    p = mean.value
    if mean.variance is None:
        return Estimate(p)
    # Units that all agree say nothing of how alike their cases are, so then each counts once.
    worth = min(trials, max(mean.units, p * (1 - p) / mean.variance)) if mean.variance > ROUNDING**2 else mean.units
    critical = _critical(round(mean.freedom)) if trials > mean.units else NORMAL
    return Estimate(p, *wilson_interval(p, worth, critical))


def share_difference(first: tuple[Floats, Floats], second: tuple[Floats, Floats]) -> Estimate:
    """One `share` less another, where a unit may have trials in both, as a person has before and after."""
    a, b = share(*first), share(*second)
    x, y, pairs = first[0] - a.value * first[1], second[0] - b.value * second[1], first[1] * second[1]
    product, scale = float((x * y).sum()), math.sqrt((x**2).sum() * (y**2).sum())
    if product > 0:  # Newcombe's correction, or a few people who never change would give no width.
        product = max(0, product - float(pairs[pairs > 0].mean()) / 2)
    return a.minus(b, product / scale if scale else 0)


def holm(p_values: Sequence[float | None]) -> list[float | None]:
    """Holm's correction for several tests. A `None` is no test, and stays."""
    tests = sorted((p, place) for place, p in enumerate(p_values) if p is not None)
    corrected, running = list(p_values), 0.0
    for rank, (p, place) in enumerate(tests):
        corrected[place] = running = max(running, min(1.0, p * (len(tests) - rank)))
    return corrected


@lru_cache(maxsize=1024)
def _critical(freedom: float) -> float:
    return t_quantile((1 + LEVEL) / 2, freedom)
