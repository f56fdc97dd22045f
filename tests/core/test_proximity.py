import numpy as np
import pytest
from numpy.testing import assert_array_equal

from mfpy.core.errors import InputError
from mfpy.core.proximity import Proximity
from mfpy.core.sampling import sample_pairs


def from_pairs(values, kind="dissimilarity"):
    n = round((1 + (1 + 8 * len(values)) ** 0.5) / 2)
    square = np.zeros((n, n))
    square[np.triu_indices(n, 1)] = values
    return Proximity(square + square.T + 99 * np.eye(n), kind=kind)


DRAWS = {
    "decimal": lambda random, count: random.normal(size=count),
    "tied": lambda random, count: random.integers(0, 4, count) / 7,
    "outlier": lambda random, count: np.r_[1e9, random.random(count - 1)],
    "near 1e8": lambda random, count: 1e8 + random.integers(0, 50, count),
}


@pytest.mark.parametrize("n", [3, 5, 16, 400])
@pytest.mark.parametrize("draw", DRAWS)
def test_statistics_are_numpys(draw, n):
    values = DRAWS[draw](np.random.default_rng(n), n * (n - 1) // 2)
    proximity = from_pairs(values)
    summary = proximity.summary()
    assert (summary.pairs, summary.minimum, summary.maximum) == (len(values), values.min(), values.max())
    assert summary.median == np.median(values)
    assert summary.percentiles == {q: np.percentile(values, q, method="inverted_cdf") for q in (5, 25, 75, 95)}
    assert (summary.mean, summary.variance, summary.sd, summary.mean_absolute_deviation) == pytest.approx(
        (values.mean(), values.var(ddof=1), values.std(ddof=1), abs(values - values.mean()).mean()), rel=1e-9
    )
    counts, edges = np.histogram(values, 21)
    assert_array_equal(proximity.histogram(21)[0], edges)
    assert_array_equal(proximity.histogram(21)[1], counts)


def test_one_pair_has_no_spread_and_equal_pairs_have_none():
    assert from_pairs([0.3]).summary().sd is None
    summary = from_pairs([0.1] * 45).summary()
    assert (summary.mean, summary.sd, summary.median) == (0.1, 0, 0.1)


@pytest.mark.parametrize("values", [[0, 0, 0], [0.3, 0.1 + 0.2, 0.3], [1e30] * 3])
def test_a_histogram_of_equal_values_has_one_bar(values):
    edges, counts = from_pairs(values).histogram()
    assert (np.diff(edges) > 0).all()
    assert counts.max() == 3


@pytest.mark.parametrize(
    ("values", "kind", "expected"),
    [
        ([0.25, 1, -1], "similarity", [0.75, 0, 2]),
        ([1, 5, 2], "similarity", [4, 0, 3]),
        ([1, 5, 2], "dissimilarity", [1, 5, 2]),
    ],
)
def test_dissimilarities_ignore_the_diagonal(values, kind, expected):
    square = from_pairs(values, kind).dissimilarities()
    assert square[np.triu_indices(3, 1)].tolist() == expected
    assert not square.diagonal().any()


@pytest.mark.parametrize("kind", ["similarity", "dissimilarity"])
def test_nearest_cases_keep_ties_in_order(kind):
    proximity = from_pairs(np.random.default_rng(0).integers(0, 4, 190), kind)
    d = proximity.dissimilarities()
    for case, count in ((0, 5), (7, 1), (19, 50), (3, 0)):
        expected = sorted(set(range(20)) - {case}, key=lambda other: (d[case, other], other))
        assert proximity.nearest(case, count).tolist() == expected[:count]
        tied = [other for other in expected if count and d[case, other] <= d[case, expected[:count][-1]]]
        assert proximity.nearest(case, count, ties=True).tolist() == tied


def test_select():
    chosen = from_pairs([1, 2, 3, 4, 5, 6]).select(["4", "2"])
    assert (chosen.labels, chosen.values[0, 1], chosen.kind) == (("4", "2"), 5, "dissimilarity")


@pytest.mark.parametrize(
    "call",
    [
        lambda p: p.select(["1", "9"]),
        lambda p: p.select(["1", "1"]),
        lambda p: p.select(["1"]),
        lambda p: p.nearest(3),
        lambda p: p.nearest(0, -1),
        lambda p: p.histogram(0),
        lambda p: p.histogram(2.5),
    ],
)
def test_bad_requests(call):
    with pytest.raises(InputError):
        call(from_pairs([1, 2, 3]))


def test_asymmetry_of_rounding_is_accepted_and_removed():
    correlations = np.corrcoef(np.random.default_rng(0).normal(size=(300, 9)))
    correlations[299, 0] += 1e-15
    values = Proximity(correlations, kind="similarity").values
    assert_array_equal(values, values.T)
    assert_array_equal(np.triu(values), np.triu(correlations))


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ([[0, 1], [1 + 1e-9, 0]], '"1" and "2" is asymmetric'),
        ([[0, np.nan], [np.nan, 0]], "not a finite"),
        ([[0, 1e200], [1e200, 0]], "beyond"),
        ([[0, 1, 2], [1, 0, 2]], "square"),
        ([[0, "a"], ["a", 0]], "numbers"),
        ([[0]], "only 1 case"),
    ],
)
def test_bad_matrices(values, message):
    with pytest.raises(InputError, match=message):
        Proximity(values, kind="dissimilarity")


def test_few_pairs_are_all_taken():
    assert np.transpose(sample_pairs(3, 3)).tolist() == [[0, 1], [0, 2], [1, 2]]


@pytest.mark.parametrize(("n", "most"), [(10, 44), (5_000, 20_000)])
def test_sampled_pairs_are_distinct_even_and_repeatable(n, most):
    first, second = sample_pairs(n, most)
    assert ((first >= 0) & (first < second) & (second < n)).all()
    assert len(set(zip(first.tolist(), second.tolist(), strict=True))) == most
    assert (first + second).mean() == pytest.approx(n - 1, rel=0.03)
    assert_array_equal(sample_pairs(n, most), (first, second))
