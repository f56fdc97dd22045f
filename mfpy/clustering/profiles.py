"""What tells clusters apart: the comparison in section 4.1 of the paper."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from mfpy.clustering.membership import cluster_indices
from mfpy.core.arrays import Flags, Floats, Indices, row_blocks
from mfpy.core.errors import counted
from mfpy.core.table import Table


class ItemInCluster(NamedTuple):
    """One item in one cluster: the share who raised it, then its mean, SD and Cohen's d against all other cases, first
    over all members (0 where not raised) and then over those who raised it.

    Examples
    --------
    >>> described = mfpy.clustering.profile(table, [1, 2, 1])
    >>> green = described.items[0].clusters[0]
    >>> green.share, green.mean
    (1.0, 7.0)
    """

    share: float
    mean: float
    sd: float | None
    d: float | None
    raisers_mean: float | None
    raisers_sd: float | None
    raisers_d: float | None


class ItemProfile(NamedTuple):
    """One item across the clusters. `separation` is η², the share of its variance that lies between them.

    That is 0 for a constant item.

    Examples
    --------
    >>> described = mfpy.clustering.profile(table, [1, 2, 1])
    >>> described.items[0].item, described.items[0].separation
    ('Green', 1.0)
    """

    item: str
    separation: float
    clusters: tuple[ItemInCluster, ...]


@dataclass(frozen=True, repr=False)
class Profile:
    """Each cluster's size and its number of items raised, and the items, those that tell clusters apart most first.

    Examples
    --------
    >>> described = mfpy.clustering.profile(table, [1, 2, 1])
    >>> [entry.item for entry in described.items[:2]]
    ['Green', 'Brown']
    """

    sizes: tuple[int, ...]
    raised_mean: tuple[float, ...]
    raised_sd: tuple[float | None, ...]
    raised_d: tuple[float | None, ...]
    items: tuple[ItemProfile, ...]
    noun: str = "item"
    """What the columns are: cases, where items were clustered."""

    def __repr__(self) -> str:
        return f"Profile({counted(len(self.sizes), 'cluster')}, {counted(len(self.items), self.noun)})"


def profile(table: Table, membership: ArrayLike) -> Profile:
    """Describe each cluster on every item.

    Parameters
    ----------
    table : Table
        The clustered cases. Blanks count as 0.
    membership : array_like
        Each case's cluster. The result is in the order of these numbers.

    Returns
    -------
    Profile
        A figure is `None` where it is undefined: a mean of nobody, an SD of one case, or d where the pooled SD is 0.

    Examples
    --------
    >>> described = mfpy.clustering.profile(table, [1, 2, 1])
    >>> described.sizes, described.raised_mean
    ((2, 1), (2.5, 3.0))
    """
    clusters = cluster_indices(membership, len(table.cases), table.cases.noun)
    sizes = np.bincount(clusters)
    items = []
    for block in row_blocks(len(table.items), len(table.cases), 1 << 19):
        scores = table.scores[:, block]
        everyone, raisers = _moments(scores, None, clusters), _moments(scores, table.raised[:, block], clusters)
        figures = np.stack([raisers.size / sizes[:, None], *_described(everyone), *_described(raisers)]).T
        for item, separation, rows in zip(table.items[block], _separation(everyone), _listed(figures), strict=True):
            items.append(ItemProfile(item, float(separation), tuple(map(ItemInCluster._make, rows))))
    items.sort(key=lambda item: -round(item.separation, 12))
    lengths = np.count_nonzero(table.raised, axis=1, keepdims=True).astype(np.float64)
    mean, sd, d = (tuple(_listed(figure[:, 0])) for figure in _described(_moments(lengths, None, clusters)))
    return Profile(tuple(sizes.tolist()), mean, sd, d, tuple(items), table.items.noun)


class _Moments(NamedTuple):
    """Groups × items: how many values, their mean (0 if none), and their sum of squared deviations."""

    size: Floats
    mean: Floats
    squares: Floats


def _moments(scores: Floats, counts: Flags | None, clusters: Indices) -> _Moments:
    """The moments in each cluster, of all cells or of those that `counts` marks."""
    moments = np.zeros((3, clusters.max() + 1, scores.shape[1]))
    for cluster in range(moments.shape[1]):
        values = scores[clusters == cluster]
        marked = np.ones(values.shape, bool) if counts is None else counts[clusters == cluster]
        count = marked.sum(axis=0)
        # Measured from one of the values, equal values have exactly that mean and exactly no spread.
        origin = values[marked.argmax(axis=0), np.arange(len(count))] * (count > 0)
        values = (values - origin) * marked
        shift = values.sum(axis=0) / np.maximum(count, 1)
        moments[:, cluster] = count, origin + shift, np.square((values - shift) * marked).sum(axis=0)
    return _Moments(*moments)


def _pooled(a: Floats, b: Floats) -> Floats:
    """The moments (stacked) of two groups together: SS = SS_a + SS_b + (ā − b̄)² n_a n_b / (n_a + n_b)"""
    share, gap = b[0] / np.maximum(a[0] + b[0], 1), b[1] - a[1]
    return np.stack([a[0] + b[0], a[1] + gap * share, a[2] + b[2] + gap**2 * a[0] * share])


def _rest(moments: _Moments) -> _Moments:
    """For each cluster, the moments of all the others: those before it pooled with those after it."""
    own = np.stack(moments)
    before, after = np.zeros((2, *own.shape))
    for step in range(1, own.shape[1]):
        before[:, step] = _pooled(before[:, step - 1], own[:, step - 1])
        after[:, -1 - step] = _pooled(after[:, -step], own[:, -step])
    return _Moments(*_pooled(before, after))


def _described(own: _Moments) -> tuple[Floats, Floats, Floats]:
    """Mean, SD and d = (mean − mean of the rest) / √((SS + SS of the rest) / (n − 2)), with NaN where undefined."""
    rest = _rest(own)
    pooled_sd = np.sqrt((own.squares + rest.squares) / np.maximum(own.size + rest.size - 2, 1))
    comparable = (own.size > 0) & (rest.size > 0) & (pooled_sd > 0)
    return (
        np.where(own.size > 0, own.mean, np.nan),
        np.sqrt(own.squares / np.where(own.size > 1, own.size - 1, np.nan)),
        (own.mean - rest.mean) / np.where(comparable, pooled_sd, np.nan),
    )


def _separation(moments: _Moments) -> Floats:
    """η² = SS between / (SS between + SS within)"""
    means = moments.mean - moments.mean[0]
    means -= (means * moments.size).sum(axis=0) / moments.size.sum(axis=0)
    between = (means**2 * moments.size).sum(axis=0)
    total = between + moments.squares.sum(axis=0)
    separation: Floats = between / np.where(total > 0, total, 1)
    return separation


def _listed(figures: Floats) -> list[Any]:
    """Nested lists, with `None` for NaN."""
    listed = figures.astype(object)
    listed[np.isnan(figures)] = None
    return list(listed.tolist())
