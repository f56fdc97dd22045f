import numpy as np
import pytest
from numpy.testing import assert_allclose

from mfpy.clustering import linkage, mean_silhouettes, silhouettes
from mfpy.core.errors import InputError
from mfpy.core.table import Table
from mfpy.measures import pairwise
from tests.measures.tables import random_scores

LINE = pairwise(Table([[0], [1], [4], [6], [20]]), "cityblock")


def test_widths_by_hand():
    assert_allclose(silhouettes(LINE, [7, 7, 3, 3, 9]), [4 / 5, 3 / 4, 1.5 / 3.5, 3.5 / 5.5, 0])


def test_identical_cases_have_no_width():
    assert not silhouettes(pairwise(Table(np.ones((4, 1))), "cityblock"), [1, 1, 2, 2]).any()


def test_agrees_with_scikit_learn():
    metrics = pytest.importorskip("sklearn.metrics")
    proximity = pairwise(Table(random_scores(0, 400, 8)))
    membership = linkage(proximity, "between").cut(7)
    expected = metrics.silhouette_samples(proximity.dissimilarities(), membership, metric="precomputed")
    assert_allclose(silhouettes(proximity, membership), expected, atol=1e-12)


@pytest.mark.parametrize("method", ["within", "single", "centroid"])
def test_one_pass_gives_every_cut(method):
    proximity = pairwise(Table(random_scores(1, 50, 8)))
    clustering = linkage(proximity, method)
    means = mean_silhouettes(proximity, clustering)
    assert list(means) == list(range(2, 11))
    assert means == pytest.approx({k: silhouettes(proximity, clustering.cut(k)).mean() for k in means})


def test_few_cases_have_few_cuts():
    assert list(mean_silhouettes(LINE, linkage(LINE))) == [2, 3, 4]
    assert mean_silhouettes(LINE.select("12"), linkage(LINE.select("12"))) == {}


@pytest.mark.parametrize("membership", [[1] * 5, [1, 2], [1, 1, 2, 2, 2.5], [1, 1, 2, 2, np.nan], list("aabbc")])
def test_bad_membership(membership):
    with pytest.raises(InputError):
        silhouettes(LINE, membership)
