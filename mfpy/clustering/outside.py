"""Do the clusters differ in something that did not form them, such as age or an outcome?"""

from collections.abc import Callable
from dataclasses import dataclass
from math import sqrt
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from mfpy.clustering.membership import cluster_indices
from mfpy.core.arrays import Floats, Indices, read_only, row_blocks
from mfpy.core.attributes import Attribute
from mfpy.core.canonical import cell_order
from mfpy.core.distributions import t_quantile
from mfpy.core.errors import InputError
from mfpy.core.resampling import by_first_case, is_constant_within, p_value, permutations, unit_numbers

Permuted = Literal["cases", "units", "within units"]


class ClusterMean(NamedTuple):
    """One cluster's number of values, their mean and SD, and the 95% interval of the mean; `None` where undefined.

    Examples
    --------
    >>> from mfpy.core.attributes import Attribute
    >>> ages = mfpy.clustering.number_by_cluster([1, 1, 1, 2, 2, 2], Attribute(["20", "22", "24", "40", "42", "44"]))
    >>> ages.clusters[0][:3]
    (3, 22.0, 2.0)
    """

    n: int
    mean: float | None
    sd: float | None
    interval: tuple[float, float] | None


@dataclass(frozen=True)
class NumberByCluster:
    """A number in each cluster. `eta_squared` is the share of its variance that lies between clusters. That and `p` are
    `None` if the number is constant or only one cluster has it. `permuted` says what traded values in the test.

    Examples
    --------
    >>> from mfpy.core.attributes import Attribute
    >>> ages = mfpy.clustering.number_by_cluster([1, 1, 1, 2, 2, 2], Attribute(["20", "22", "24", "40", "42", "44"]))
    >>> round(ages.eta_squared, 3)
    0.974
    """

    clusters: tuple[ClusterMean, ...]
    eta_squared: float | None
    p: float | None
    permuted: Permuted
    blanks: int


@dataclass(frozen=True, eq=False)
class CategoryByCluster:
    """A category in each cluster. `counts` is clusters × levels. `cramers_v` and `p` are `None` if there is one level
    or only one cluster has any. `permuted` says what traded values in the test.

    Examples
    --------
    >>> from mfpy.core.attributes import Attribute
    >>> sexes = mfpy.clustering.category_by_cluster([1, 1, 2, 2], Attribute(["F", "F", "F", "M"]))
    >>> sexes.percentages.tolist()
    [[100.0, 0.0], [50.0, 50.0]]
    """

    levels: tuple[str, ...]
    counts: Indices
    cramers_v: float | None
    p: float | None
    permuted: Permuted
    blanks: int

    @property
    def percentages(self) -> Floats:
        """The counts as percentages of each cluster's cases that are not blank; NaN if all of them are."""
        totals = self.counts.sum(axis=1, keepdims=True)
        shares: Floats = 100 * self.counts / np.where(totals > 0, totals, np.nan)
        return shares


def number_by_cluster(
    membership: ArrayLike, attribute: Attribute, units: ArrayLike | None = None, persons: ArrayLike | None = None
) -> NumberByCluster:
    """Find out whether the clusters differ in a number that did not form them, such as age.

    The test is of η², by 999 seeded permutations. Intervals count units, not cases.

    Parameters
    ----------
    membership : array_like
        Each case's cluster. The result is in the order of these numbers.
    attribute : Attribute
        One of `table.attributes`. Blanks are left out.
    units, persons : array_like, optional
        Which cases are one family's or one person's, as from `table.attributes.units()`. Give `persons` too where a
        family's members have several sessions each.

    Returns
    -------
    NumberByCluster

    Raises
    ------
    InputError
        If the attribute holds words, or is blank throughout.

    Examples
    --------
    >>> from mfpy.core.attributes import Attribute
    >>> ages = mfpy.clustering.number_by_cluster([1, 1, 1, 2, 2, 2], Attribute(["20", "22", "24", "40", "42", "44"]))
    >>> [cluster.mean for cluster in ages.clusters]
    [22.0, 42.0]
    """
    if not attribute.holds_numbers:
        raise InputError("This attribute holds words as well as numbers. Correct them, or treat it as a category.")
    cases = _Cases(membership, attribute.numbers, units, persons)
    sizes, centred = np.bincount(cases.present), cases.values - cases.values.mean()
    by_cluster = np.argsort(cases.present, kind="stable")

    def eta_squared(rows: Indices) -> Floats:
        values = centred[rows[:, by_cluster]]
        values -= values.mean(axis=1, keepdims=True)
        between = (np.square(np.add.reduceat(values, np.cumsum(sizes) - sizes, axis=1)) / sizes).sum(axis=1)
        shares: Floats = np.minimum(between / np.square(values).sum(axis=1), 1)
        return shares

    members = (cases.clusters == cluster for cluster in range(cases.k))
    means = tuple(_cluster_mean(cases.values[own], cases.units[own]) for own in members)
    return NumberByCluster(means, *cases.test(eta_squared, 0), cases.permuted, cases.blanks)


def category_by_cluster(
    membership: ArrayLike, attribute: Attribute, units: ArrayLike | None = None, persons: ArrayLike | None = None
) -> CategoryByCluster:
    """Find out whether the clusters differ in a category that did not form them, such as diagnosis.

    The test is of Cramér's V, by 999 seeded permutations.

    Parameters
    ----------
    membership : array_like
        Each case's cluster. The result is in the order of these numbers.
    attribute : Attribute
        One of `table.attributes`. Blanks are left out.
    units, persons : array_like, optional
        Which cases are one family's or one person's, as from `table.attributes.units()`. Give `persons` too where a
        family's members have several sessions each.

    Returns
    -------
    CategoryByCluster

    Raises
    ------
    InputError
        If the attribute is blank throughout.

    Examples
    --------
    >>> from mfpy.core.attributes import Attribute
    >>> sexes = mfpy.clustering.category_by_cluster([1, 1, 2, 2], Attribute(["F", "F", "F", "M"]))
    >>> round(sexes.cramers_v, 3)
    0.577
    """
    cases = _Cases(membership, np.where(attribute.codes < 0, np.nan, attribute.codes), units, persons)
    codes, sizes, levels = cases.values.astype(np.intp), np.bincount(cases.present), len(attribute.levels)
    cells = len(sizes) * levels

    def cramers_v(rows: Indices) -> Floats:
        """V = √(χ² / (n (min(clusters, levels) − 1))), where χ² / n = Σ count² / (row total × column total) − 1."""
        places = codes[rows] + cases.present * levels + cells * np.arange(len(rows))[:, None]
        counts = np.bincount(places.ravel(), minlength=len(rows) * cells).reshape(len(rows), -1, levels)
        ratios = (counts / sizes[:, None] * counts / counts.sum(axis=1, keepdims=True)).sum(axis=(1, 2))
        effects: Floats = np.sqrt(np.clip(np.round(ratios - 1, 14) / (min(len(sizes), levels) - 1), 0, 1))
        return effects

    counts = np.bincount(cases.clusters * levels + codes, minlength=cases.k * levels).reshape(cases.k, levels)
    effect, p = cases.test(cramers_v, cells)
    return CategoryByCluster(attribute.levels, read_only(counts), effect, p, cases.permuted, cases.blanks)


class _Cases:
    """The cases that have a value, in an order that follows from their values, clusters and units alone."""

    def __init__(self, membership: ArrayLike, values: Floats, units: ArrayLike | None, persons: ArrayLike | None):
        clusters, known = cluster_indices(membership, len(values)), np.flatnonzero(~np.isnan(values))
        if not len(known):
            raise InputError("This attribute is blank throughout. Choose another.")
        self.k, self.blanks = int(clusters.max()) + 1, len(values) - len(known)
        whole = unit_numbers(persons if units is None else units, len(values))
        people = unit_numbers(persons, len(values))
        # As a sparse table: a column for each cluster, unit and person, with the case's value in its own three.
        groupings = (clusters, whole, by_first_case(whole * len(values) + people))
        columns = np.concatenate([group[known] + kind * len(values) for kind, group in enumerate(groupings)])
        marks = 3 * np.unique(values[known], return_inverse=True)[1] + np.arange(3.0)[:, None]
        order = known[cell_order(np.tile(np.arange(len(known)), 3), columns, marks.ravel(), range(len(known)))[0]]
        self.values, self.clusters, self.people = values[order], clusters[order], people[order]
        self.present, self.units = by_first_case(self.clusters), by_first_case(whole[order])

    @property
    def permuted(self) -> Permuted:
        if self.units.max() + 1 == len(self.units):
            return "cases"
        return "units" if is_constant_within(self.values, self.units) else "within units"

    def test(self, effect: Callable[[Indices], Floats], cells: int) -> tuple[float | None, float | None]:
        """The effect and its p. `effect` takes rows of positions, and needs `cells` of memory for each."""
        if not self.present.any() or not np.ptp(self.values):
            return None, None
        observed = float(effect(np.arange(len(self.values))[None])[0])
        rows = permutations(self.values, self.units, self.people)
        blocks = row_blocks(len(rows), max(cells, len(self.values)))
        return observed, p_value(observed, np.concatenate([effect(rows[block]) for block in blocks]))


def _cluster_mean(values: Floats, units: Indices) -> ClusterMean:
    """The mean's variance is Σ over units of (Σ deviations)² / (n (n − the unit's size)), with one degree of freedom
    fewer than there are units. Where each case is a unit, that is the usual t interval."""
    count = len(values)
    if count < 2:
        return ClusterMean(count, float(values[0]) if count else None, None, None)
    mean, units = float(values.mean()), by_first_case(units)
    sizes, interval = np.bincount(units), None
    if len(sizes) > 1:
        variance = (np.square(np.bincount(units, values - mean)) / (count - sizes)).sum() / count
        reach = t_quantile(0.975, len(sizes) - 1) * sqrt(variance)
        interval = mean - reach, mean + reach
    return ClusterMean(count, mean, float(values.std(ddof=1)), interval)
