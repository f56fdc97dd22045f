import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from mfpy.core.errors import InputError
from mfpy.core.proximity import Proximity
from mfpy.core.sampling import sample_pairs
from mfpy.core.table import Table
from mfpy.measures import pairwise
from mfpy.scaling import METHODS, SMACOF_LIMIT, classical, maps, mds
from mfpy.scaling.monotone import Monotone, isotonic
from tests.measures.peers import nonmetric_stress, sklearn_nonmetric
from tests.measures.tables import random_scores


def distances(points):
    return np.linalg.norm(points[:, None] - points, axis=2)


def given(square):
    return Proximity(square, kind="dissimilarity")


def torgerson(proximity):
    """Eigenvalues and eigenvectors of −½ J D² J, largest first."""
    centring = np.eye(len(proximity)) - 1 / len(proximity)
    values, vectors = np.linalg.eigh(-0.5 * centring @ proximity.dissimilarities() ** 2 @ centring)
    return values[::-1], vectors[:, ::-1]


def literal_isotonic(values):
    """Each fitted value is the largest, over starts before it, of the least mean over ends after it."""
    n = len(values)
    return [max(min(values[a : b + 1].mean() for b in range(i, n)) for a in range(i + 1)) for i in range(n)]


@pytest.mark.parametrize(("n", "dimensions"), [(30, 2), (260, 2), (210, 3), (210, 1)])
def test_classical_is_torgersons(n, dimensions):
    proximity = pairwise(Table(random_scores(0, n, 12)))
    values, vectors = torgerson(proximity)
    mapped = mds(proximity, "classical", dimensions)
    expected = vectors[:, :dimensions] * np.sqrt(values[:dimensions])
    expected *= np.sign(expected[abs(expected).argmax(axis=0), range(dimensions)])
    assert_allclose(mapped.coordinates, expected, atol=1e-7)
    assert mapped.negative_share == pytest.approx(-values[values < 0].sum() / abs(values).sum())
    assert not mapped.negative_share_sampled


@pytest.mark.parametrize("measure", ["mf", "cityblock", "sqeuclidean", "euclidean"])
def test_the_estimated_negative_share_is_close(measure, monkeypatch):
    proximity = pairwise(Table(random_scores(1, 250, 8)), measure)
    exact = mds(proximity, "classical").negative_share
    for module in (classical, maps):
        monkeypatch.setattr(module, "EXACT_SHARE_LIMIT", 200)
    mapped = mds(proximity, "classical")
    assert mapped.negative_share_sampled
    assert mapped.negative_share == pytest.approx(exact, abs=0.025 if exact else 0)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("n", [12, 240])
def test_a_circle_is_recovered_although_its_eigenvalues_are_equal(method, n):
    angles = np.arange(n) * 2 * np.pi / n
    square = distances(np.column_stack([np.cos(angles), np.sin(angles)])) * 50
    mapped = mds(given(square), method)
    assert_allclose(distances(mapped.coordinates), square, atol=1e-6)
    assert mapped.stress < 1e-8


def test_nonmetric_undoes_a_monotone_distortion():
    square = distances(np.random.default_rng(0).normal(size=(120, 2)))
    mapped = mds(given(np.expm1(square)))
    assert mapped.stress < 1e-3
    assert np.corrcoef(distances(mapped.coordinates).ravel(), square.ravel())[0, 1] > 0.9999
    assert not mapped.notices


def test_metric_is_a_fixed_point_of_the_guttman_transform():
    proximity = pairwise(Table(random_scores(2, 40, 10)))
    mapped = mds(proximity, "metric")
    x = mapped.coordinates
    ratios = proximity.dissimilarities() / (distances(x) + np.eye(40))
    assert_allclose((np.diag(ratios.sum(axis=1)) - ratios) @ x / 40, x, atol=1e-3)
    assert mapped.stress < mds(proximity, "classical").stress
    assert_allclose(x.mean(axis=0), 0, atol=1e-12)
    assert x[:, 0] @ x[:, 1] == pytest.approx(0, abs=1e-12)


@pytest.mark.parametrize("method", METHODS)
def test_stress_is_that_of_the_shepard_plot(method):
    proximity = pairwise(Table(random_scores(3, 110, 8, top=2)))
    mapped, (first, second) = mds(proximity, method), sample_pairs(110, 10**6)
    dissimilarities, found, disparities = mapped.shepard(proximity, first, second)
    assert_array_equal(dissimilarities, proximity.dissimilarities()[first, second])
    assert_allclose(found, distances(mapped.coordinates)[first, second])
    assert mapped.stress == pytest.approx(np.sqrt(((found - disparities) ** 2).sum() / (found**2).sum()))
    assert (np.diff(disparities[np.lexsort((found, dissimilarities.round(12)))]) > -1e-9).all()
    assert_array_equal(mapped.shepard(proximity, second[::7], first[::7])[2], disparities[::7])
    assert_array_equal(mapped.coordinates, mds(proximity, method).coordinates)


@pytest.mark.parametrize(("n", "measure"), [(40, "mf"), (120, "mf"), (120, "jaccard"), (120, "euclidean")])
def test_nonmetric_fits_as_well_as_scikit_learn(n, measure):
    pytest.importorskip("sklearn")
    proximity = pairwise(Table(random_scores(4, n, 14)), measure)
    square, mapped = proximity.dissimilarities(), mds(proximity)
    theirs = sklearn_nonmetric(square, mds(proximity, "classical").coordinates)
    assert mapped.stress == pytest.approx(nonmetric_stress(square, mapped.coordinates))
    assert mapped.stress <= 1.01 * nonmetric_stress(square, theirs)


def test_isotonic_regression():
    random = np.random.default_rng(5)
    for values in (random.normal(size=30), np.r_[0:29, -40.0], np.arange(30) + random.integers(0, 4, 30) * 1.0):
        assert_allclose(isotonic(values, np.ones(30)), literal_isotonic(values), atol=1e-12)


@pytest.mark.parametrize("levels", [3, 300, 10**9])
def test_rough_disparities_are_close_to_exact_ones(levels):
    random = np.random.default_rng(6)
    dissimilarities = random.integers(0, levels, 30_000) / levels
    found = dissimilarities + random.random(30_000)
    monotone = Monotone(dissimilarities)
    exact, rough = (((fit(found) - found) ** 2).sum() for fit in (monotone.exact, monotone.rough))
    assert exact <= rough <= 1.005 * exact


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("points", [[0, 2], [0, 1, 3], [0, 0, 0], [0, 0, 1, 1, 5], np.arange(230) % 4])
def test_few_or_identical_cases(method, points):
    square = distances(np.array(points, float)[:, None])
    mapped = mds(given(square), method, 3)
    assert mapped.coordinates.shape == (len(points), 3)
    assert_allclose(distances(mapped.coordinates), square, atol=1e-6)
    assert mapped.stress < 1e-6


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("n", [3, 9, 210])
def test_equal_dissimilarities(method, n):
    mapped = mds(given(1 - np.eye(n)), method)
    assert np.isfinite(mapped.stress)
    assert (mapped.coordinates.std(axis=0) > 0.01).all()
    assert bool(mapped.notices) == (method == "nonmetric")


def test_a_collapsed_map_says_so():
    points = np.random.default_rng(7).normal(size=(30, 20))
    points[:15, 0] += 15
    assert "single points" in mds(given(distances(points))).notices[0].text


def test_bad_requests():
    small = given(1 - np.eye(3))
    for options in ({"method": "pca"}, {"dimensions": 0}, {"dimensions": 1.5}, {"dimensions": "2"}):
        with pytest.raises(InputError):
            mds(small, **options)
    with pytest.raises(InputError, match="0 or more"):
        mds(given(np.eye(3) - 1))
    with pytest.raises(InputError, match="classical"):
        mds(given(np.ones((SMACOF_LIMIT + 1,) * 2)))
    with pytest.raises(InputError, match="different positions"):
        mds(small).shepard(small, [1], [1])
