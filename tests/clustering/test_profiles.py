from statistics import fmean, stdev, variance

import numpy as np
import pytest

from mfpy.clustering import crosstab, profile
from mfpy.core.errors import InputError
from mfpy.core.table import Table
from tests.measures.tables import random_scores


def described(own, rest):
    """Mean, SD and Cohen's d, in the standard library's exact arithmetic."""
    own, rest = own.tolist(), rest.tolist()
    squares = sum(variance(group) * (len(group) - 1) for group in (own, rest) if len(group) > 1)
    d = (fmean(own) - fmean(rest)) / (squares / (len(own + rest) - 2)) ** 0.5 if own and rest and squares else None
    return fmean(own) if own else None, stdev(own) if len(own) > 1 else None, d


@pytest.mark.parametrize("clusters", [1, 2, 5])
def test_agrees_with_the_definitions(clusters):
    membership = np.minimum(np.arange(25) // 6 + 1, clusters)
    special = [np.zeros(25), np.full(25, 0.1), np.where(membership == 1, 0.3, 0.7), 1e8 + np.arange(25) % 3]
    scores = np.column_stack([random_scores(0, 25, 6, 0.25), random_scores(1, 25, 2, decimal=True), *special])
    found = profile(Table(scores), membership)
    lengths = (scores > 0).sum(axis=1)
    for cluster in range(clusters):
        own = membership == cluster + 1
        assert found.sizes[cluster] == own.sum()
        raised = found.raised_mean[cluster], found.raised_sd[cluster], found.raised_d[cluster]
        assert raised == pytest.approx(described(lengths[own], lengths[~own]))
        for item in found.items:
            x = scores[:, int(item.item) - 1]
            expected = (x[own] > 0).mean(), *described(x[own], x[~own]), *described(x[own & (x > 0)], x[~own & (x > 0)])
            assert item.clusters[cluster] == pytest.approx(expected, abs=1e-7)


def test_items_are_ordered_by_eta_squared():
    table = Table([[1, 1, 2, 1], [1, 3, 2, 2], [1, 3, 5, 2], [1, 5, 5, 1]], items=["flat", "half", "all", "none"])
    found = [(item.item, item.separation) for item in profile(table, [1, 1, 2, 2]).items]
    assert found == [("all", 1), ("half", 0.5), ("flat", 0), ("none", 0)]


def test_crosstab_counts_levels_in_reading_order():
    found = crosstab([1, 2, 2, 1, 2, 1, 1], ["10", "9", "", "T10", "t2", "9", "9"])
    assert found.levels == ("9", "10", "t2", "T10", "")
    assert found.counts.tolist() == [[2, 1, 0, 1, 0], [1, 0, 1, 0, 1]]
    with pytest.raises(InputError, match="each of the 3 cases"):
        crosstab([1, 2], "abc")
