import numpy as np
import pytest
from scipy import stats

from mfpy.inference.estimates import Estimate, Mean, holm, share, share_difference

RANDOM = np.random.default_rng(0)
A, B = RANDOM.normal(0.4, 1, 11), RANDOM.normal(0, 2, 7)


def test_independent_values_get_students_and_welchs_tests():
    for ours, theirs in (
        (Mean.of(A), stats.ttest_1samp(A, 0)),
        (Mean.of(A).minus(Mean.of(B)), stats.ttest_ind(A, B, equal_var=False)),
    ):
        assert (ours.p, *ours.estimate[1:]) == pytest.approx((theirs.pvalue, *theirs.confidence_interval()), rel=2e-3)


def test_the_error_is_that_of_leaving_out_each_unit():
    units = np.array([0, 0, 0, 1, 2, 2, 3, 3, 3, 3, 4])
    assert Mean.of(A, units).variance == pytest.approx(4 * np.var([A[units != unit].mean() for unit in range(5)]))
    assert Mean.of(A, units // 3).estimate == Estimate(pytest.approx(A.mean()))


@pytest.mark.parametrize("hits", [0, 1, 7, 20])
def test_independent_shares_get_wilsons_interval(hits):
    found = share((np.arange(20) < hits) * 1.0, np.ones(20))
    assert found[1:] == pytest.approx(tuple(stats.binomtest(hits, 20).proportion_ci(method="wilson")))


def test_copies_of_a_case_do_not_narrow_a_share():
    hits = (np.arange(20) < 7) * 1.0
    assert share(10 * hits, np.full(20, 10.0)).high >= share(hits, np.ones(20)).high


def test_holm():
    assert holm([0.04, None, 0.01, 0.03]) == pytest.approx([0.06, None, 0.03, 0.06])


def test_paired_shares_get_newcombes_paired_interval():
    both, first_only, second_only, neither = 36, 12, 2, 10
    counts, n = [both, first_only, second_only, neither], 60
    before, after = (np.repeat(pattern, counts) * 1.0 for pattern in ([1, 1, 0, 0], [1, 0, 1, 0]))
    (p, (l1, u1)), (q, (l2, u2)) = (
        (hits / n, stats.binomtest(hits, n).proportion_ci(method="wilson")) for hits in (48, 38)
    )
    phi = (both * neither - first_only * second_only - n / 2) / np.sqrt(48 * 12 * 38 * 22)
    below, above = (np.sqrt(a**2 - 2 * phi * a * b + b**2) for a, b in ((p - l1, u2 - q), (u1 - p, q - l2)))
    found = share_difference((before, np.ones(n)), (after, np.ones(n)))
    assert found == pytest.approx((p - q, p - q - below, p - q + above))
