import math

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest
from sklearn.metrics import cohen_kappa_score

from mfpy import InputError
from mfpy.coding import Codebook, Statements, agreement, coder_agreement, edits, second_sample, unsettled
from mfpy.core.sampling import Chance


def coders(chance, n, shares, kappa):
    """Each gives the true category with probability √κ, and otherwise draws one by the same shares."""
    draws = chance.uniforms(5 * n).reshape(5, n)
    true, *guesses = np.searchsorted(np.cumsum(shares), draws[:3])
    return np.where(draws[3:] < kappa**0.5, true, guesses).astype(str).tolist()


@pytest.mark.parametrize("seed", range(10))
def test_kappa_equals_scikit_learns(seed):
    first, second = coders(Chance(seed), 40, [0.5, 0.3, 0.15, 0.05], seed / 10)
    found = agreement(first, second)
    assert found.kappa == pytest.approx(cohen_kappa_score(first, second))
    assert [entry.statement for entry in found.disagreements] == [at for at in range(40) if first[at] != second[at]]


@pytest.mark.parametrize("shares", [[0.5, 0.5], [0.9, 0.1], [0.05] * 20])
@pytest.mark.parametrize("kappa", [0.5, 0.9])
def test_the_interval_covers(shares, kappa):
    chance = Chance(1)
    ends = [agreement(*coders(chance, 80, shares, kappa)).interval for _ in range(400)]
    assert 0.92 <= np.mean([low <= kappa <= high for low, high in ends]) <= 0.99


def test_full_agreement_has_an_interval_and_one_answer_has_no_kappa():
    low = binomtest(20, 20).proportion_ci(method="wilson").low
    assert agreement([*"ab"] * 10, [*"ab"] * 10).interval == pytest.approx((2 * low - 1, 1))
    assert math.isnan(agreement(["a"] * 3, ["a"] * 3).kappa)


def test_several_categories_gaps_and_capitals():
    first = {"s": ["a", "b"], "t": ["a", "b"], "u": [], "v": "a", "w": "a", "x": None}
    found = agreement(first, {"S": ["B", "a"], "t": "a", "u": [], "v": "A", "x": "a"})
    assert (found.count, found.disagreements) == (4, (("t", ("a", "b"), ("a",)),))
    assert found.kappa == pytest.approx(cohen_kappa_score([0, 0, 1, 2], [0, 2, 1, 2]))
    for kind in ("float64", "Int64"):
        gaps = agreement(pd.Series([1, 2, None], dtype=kind), [1, 2, 2])
        assert (gaps.count, gaps.kappa) == (2, 1)
    for pair in ((["a"], ["a", "b"]), ({"s": "a"}, ["a"]), ({"s": "a"}, {"t": "a"})):
        with pytest.raises(InputError):
            agreement(*pair)


def test_the_sample_is_seeded_and_grows():
    texts = [f"statement {number}" for number in range(50)]
    sample = second_sample(Statements(texts), 10)
    assert sample == second_sample(Statements(texts[::-1]), 20)[:10] != second_sample(Statements(texts), 10, seed=1)
    assert sorted(second_sample(Statements(texts), 99)) == sorted(texts)


def test_settling_does_not_raise_kappa():
    book = edits.assign_each(Codebook(), dict(zip("stuv", "aabb", strict=True)))
    assert coder_agreement(book) is None
    for statement, category in zip("STUV", "abba", strict=True):
        book = edits.code_second(book, statement, category)
    assert [entry.statement for entry in unsettled(book)] == ["t", "v"]
    settled = edits.assign(edits.assign(edits.uncode(book, "t"), "t", "b"), "v", "b")
    assert (unsettled(settled), settled.categories_of("t")) == ([], ("b",))
    assert coder_agreement(settled) == coder_agreement(book)
    assert coder_agreement(edits.rename(settled, "a", "c")).kappa == 0
