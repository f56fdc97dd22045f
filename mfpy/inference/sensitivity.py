"""Does N matter? MF and its clusters as N grows."""

from dataclasses import dataclass
from math import comb
from typing import NamedTuple

import numpy as np

from mfpy.clustering import linkage
from mfpy.core.arrays import Indices
from mfpy.core.progress import Progress, no_progress
from mfpy.core.sampling import sample_cases
from mfpy.measures import MetricFrequency, metric_frequency, rank_correlation

FACTORS = (1, 1.5, 2, 3, 5, 10)
MOST_CASES = 600


class Step(NamedTuple):
    """Overall MF at one N: its mean, and its agreement with the N in use, over pairs and over clusters."""

    n: int
    mean: float
    rank_correlation: float | None
    cluster_agreement: float


@dataclass(frozen=True)
class Sensitivity:
    """`cases` is how many took part: all, or a seeded sample."""

    steps: tuple[Step, ...]
    cases: int


def adjusted_rand(first: Indices, second: Indices) -> float:
    """Hubert and Arabie's agreement of two partitions: 1 if they are the same, and about 0 by chance."""

    def pairs(groups: Indices) -> int:
        return sum(comb(size, 2) for size in np.bincount(groups).tolist())

    both, a, b = pairs(first * (second.max() + 1) + second), pairs(first), pairs(second)
    chance = a * b / comb(len(first), 2)
    return (both - chance) / ((a + b) / 2 - chance) if (a + b) / 2 != chance else 1.0


def sensitivity(mf: MetricFrequency, method: str, k: int, progress: Progress = no_progress) -> Sensitivity:
    """Steps from the least N allowed to ten times that, each cut into `k` clusters by the linkage `method`."""
    table = mf.table.select(sample_cases(len(mf.table.cases), MOST_CASES).tolist())
    current = metric_frequency(table, mf.n, mf.scale_max).matrix()
    clusters = linkage(current, method).cut(k)
    values = sorted({mf.n, *(round(factor * mf.least_n) for factor in FACTORS)})
    steps = []
    for done, n in enumerate(values):
        progress(done / len(values))
        other = metric_frequency(table, n, mf.scale_max).matrix()
        agreement = adjusted_rand(clusters, linkage(other, method).cut(k))
        steps.append(Step(n, other.summary().mean, rank_correlation(current, other).rho, agreement))
    return Sensitivity(tuple(steps), len(table.cases))
