"""Branch support from resampled items."""

import numpy as np
import pytest

from mfpy import InputError, Table, additive_tree
from mfpy.clustering import Source
from mfpy.trees import branch_support


def supported(scores, measure, **options):
    source = Source(Table(scores), measure, options)
    return branch_support(additive_tree(source.matrix()), source.table, source.compare)


def test_a_branch_that_rests_on_one_item_comes_back_as_often_as_that_item():
    scores = np.hstack([np.eye(6), [[1], [1], [0], [0], [0], [0]], np.ones((6, 2))])
    support = supported(scores, "cityblock", weights={"1": 2})
    assert support.resamples == 100 and support.branches > 0
    assert support.shares[~np.isnan(support.shares)] == pytest.approx(2 / 3, abs=0.12)


@pytest.mark.parametrize(("measure", "options"), [("mf", {}), ("cosine", {})])
def test_the_branch_between_two_groups_is_firm_and_those_inside_them_are_weak(measure, options):
    random = np.random.default_rng(0)
    scores = np.kron(np.eye(2), np.ones((10, 20))) * (random.random((20, 40)) < 0.6)
    support = supported(scores, measure, **options)
    assert np.nanmax(support.shares) == 1 and len(support.weak) >= 4 and np.isnan(support.shares[:20]).all()


def test_limits():
    with pytest.raises(InputError, match="at least 3 items"):
        supported(np.arange(10).reshape(5, 2), "mf")
    source = Source(Table(np.random.default_rng(0).random((301, 3))))
    with pytest.raises(InputError, match="at most 300 cases"):
        branch_support(additive_tree(source.matrix(), "nj"), source.table, source.compare)
