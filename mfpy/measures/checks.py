"""Two questions about a measure: is it a metric, and does it agree with another?"""

import math
from dataclasses import dataclass

import numpy as np

from mfpy.core.arrays import Floats, row_blocks
from mfpy.core.errors import InputError, counted
from mfpy.core.progress import Progress, no_progress
from mfpy.core.proximity import ROUNDING, Proximity
from mfpy.core.sampling import sample_pairs
from mfpy.measures.ranks import mean_ranks

MOST_CASES = 600
"""Up to this many cases, every triple is checked."""
MOST_PAIRS = 500_000
"""Up to this many pairs, every pair is ranked."""


@dataclass(frozen=True, repr=False)
class MetricCheck:
    """What `check_metric` found.

    Attributes
    ----------
    coincident, coincident_pair
        How many of all pairs are not apart, and one of them.
    violations, triples
        In how many triples a detour is shorter than the direct way, and how many were checked.
    worst, excess
        The triple whose detour saves most, with its middle named second, and how much it saves.
    sampled : bool
        Whether the triples are those of a sample of the cases.

    Examples
    --------
    >>> squares = mfpy.pairwise(mfpy.Table([[0], [1], [2]], "abc"), "sqeuclidean")
    >>> mfpy.measures.check_metric(squares).worst
    ('a', 'b', 'c')
    """

    coincident: int
    coincident_pair: tuple[str, str] | None
    violations: int
    triples: int
    worst: tuple[str, str, str] | None
    excess: float | None
    sampled: bool

    @property
    def is_metric(self) -> bool:
        """Whether no fault was found. If `sampled`, a triple outside the sample may still have one."""
        return not self.coincident and not self.violations

    def __repr__(self) -> str:
        triples = counted(self.triples, "sampled triple" if self.sampled else "triple")
        return f"MetricCheck({counted(self.coincident, 'coincident pair')}, {self.violations:,} of {triples} violated)"


@dataclass(frozen=True)
class Agreement:
    """How far two measures agree, from `rank_correlation`.

    Attributes
    ----------
    rho : float or None
        Spearman's correlation. `None` if either measure gives all pairs the same value.
    pairs, sampled
        How many pairs were ranked, and whether they are a sample.

    Examples
    --------
    >>> mfpy.measures.rank_correlation(mfpy.pairwise(table), mfpy.pairwise(table, "cityblock"))
    Agreement(rho=0.5, pairs=3, sampled=False)
    """

    rho: float | None
    pairs: int
    sampled: bool


def check_metric(proximity: Proximity, progress: Progress = no_progress) -> MetricCheck:
    """Find out whether dissimilarities behave like distances, as trees and maps assume.

    Distinct cases should be apart, and no detour shorter than the direct way: d(i, k) ≤ d(i, j) + d(j, k). Differences
    within rounding are passed over.

    Parameters
    ----------
    proximity : Proximity
        Past 600 cases, the detours are checked in a seeded sample.
    progress : callable, optional
        Called with the share of the work that is done.

    Returns
    -------
    MetricCheck

    Examples
    --------
    >>> mfpy.measures.check_metric(mfpy.pairwise(table)).is_metric
    True
    """
    floor = min(1, abs(proximity.dissimilarity_range()[1]))
    sample = proximity.sample(MOST_CASES)
    d, labels = proximity.as_dissimilarity(sample.values), sample.labels
    np.fill_diagonal(d, np.inf)  # No case is a detour to itself.
    violations, excess, worst = 0, 0.0, None
    for i in range(len(d) - 1):
        direct, onward = d[i, i + 1 :], d[i + 1 :]
        limits = direct - ROUNDING * np.maximum(direct, floor)
        for rows in row_blocks(len(direct), len(d)):
            detours = onward[rows] + d[i]
            if count := int(np.count_nonzero(detours < limits[rows, None])):
                violations += count
                savings = direct[rows] - detours.min(axis=1)
                if savings[k := int(savings.argmax())] > excess:
                    excess = float(savings[k])
                    worst = labels[i], labels[detours[k].argmin()], labels[i + 1 + rows.start + k]
        progress(1 - (1 - (i + 2) / len(d)) ** 2)
    coincident, pair = _coincident(proximity, ROUNDING * floor)
    return MetricCheck(
        coincident, pair, violations, math.comb(len(d), 3), worst, excess or None, len(sample) < len(proximity)
    )


def _coincident(proximity: Proximity, tolerance: float) -> tuple[int, tuple[str, str] | None]:
    count, pair, order = 0, None, proximity.order
    for i, case in enumerate(order[:-1]):
        together = proximity.as_dissimilarity(proximity.values[case].take(order[i + 1 :])) <= tolerance
        count += int(np.count_nonzero(together))
        if count and not pair:
            pair = proximity.labels[case], proximity.labels[order[i + 1 + together.argmax()]]
    return count, pair


def rank_correlation(first: Proximity, second: Proximity) -> Agreement:
    """Find out whether two measures put the pairs of cases in the same order.

    Parameters
    ----------
    first, second : Proximity
        Both are read as dissimilarities, over the cases that both have. Past 500,000 pairs a seeded sample is taken,
        which follows the `order` of the first.

    Returns
    -------
    Agreement

    Examples
    --------
    >>> mfpy.measures.rank_correlation(mfpy.pairwise(table), mfpy.pairwise(table, "cityblock")).rho
    0.5
    """
    others = set(second.labels)
    labels = [label for label in first.labels.select(first.order) if label in others]
    if len(labels) < 2:
        noun = first.labels.noun
        raise InputError(
            f"The two matrices have fewer than two {noun}s in common. Compare matrices of the same {noun}s."
        )
    i, j = sample_pairs(len(labels), MOST_PAIRS)

    def centred_ranks(proximity: Proximity) -> Floats:
        rows = proximity.positions(labels)
        return mean_ranks(proximity.as_dissimilarity(proximity.values[rows[i], rows[j]]), ROUNDING) - (len(i) + 1) / 2

    a, b = centred_ranks(first), centred_ranks(second)
    spread = math.sqrt((a * a).sum() * (b * b).sum())
    rho = max(-1.0, min(1.0, float((a * b).sum() / spread))) if spread else None
    return Agreement(rho, len(i), len(i) < math.comb(len(labels), 2))
