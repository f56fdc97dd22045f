from itertools import combinations

import numpy as np
import pytest

from mfpy.core.errors import InputError
from mfpy.core.proximity import Proximity
from mfpy.core.table import Table
from mfpy.measures import advice, check_metric, checks, pairwise, rank_correlation
from tests.measures.tables import random_scores


@pytest.mark.parametrize("name", ["sqeuclidean", "pearson"])
def test_violations_are_counted_as_by_hand(name):
    proximity = pairwise(Table(random_scores(0, 18, 4, 1, decimal=True)), name)
    d = proximity.dissimilarities()
    savings = {(i, j, k): d[i, k] - d[i, j] - d[j, k] for i, k in combinations(range(18), 2) for j in range(18)}
    worst = max(savings, key=savings.get)
    check = check_metric(proximity)
    assert check.violations == sum(saving > 1e-9 for saving in savings.values()) > 0
    assert (check.worst, check.excess) == (tuple(str(case + 1) for case in worst), pytest.approx(savings[worst]))
    assert (check.is_metric, check.triples, check.sampled) == (False, 816, False)


def test_rounding_is_no_violation():
    check = check_metric(pairwise(Table(np.arange(40)[:, None] * [0.1, 0.7]), "euclidean"))
    assert (check.is_metric, check.worst, check.excess) == (True, None, None)


def test_a_sample_of_triples_still_finds_every_coincident_pair(monkeypatch):
    monkeypatch.setattr(checks, "MOST_CASES", 5)
    check = check_metric(pairwise(Table(np.r_[0:30, 7, 7][:, None]), "cityblock"))
    assert (check.coincident, check.coincident_pair, check.is_metric) == (3, ("8", "31"), False)
    assert (check.sampled, check.triples, check.violations) == (True, 10, 0)


def test_rank_correlation_is_spearmans():
    stats = pytest.importorskip("scipy.stats")
    table = Table(random_scores(1, 40, 8))
    first, second = pairwise(table), pairwise(table, "cityblock")
    pairs = np.triu_indices(40, 1)
    expected = stats.spearmanr(-first.values[pairs].round(12), second.values[pairs]).statistic
    assert rank_correlation(first, second).rho == pytest.approx(expected, abs=1e-12)


def test_rank_correlation_matches_cases_by_label():
    table = Table(random_scores(2, 30, 8, 1, decimal=True))
    others = pairwise(table.select(range(29, 9, -1)), "sqeuclidean", convert="reciprocal")
    agreement = rank_correlation(pairwise(table, "euclidean"), others)
    assert (agreement.rho, agreement.pairs, agreement.sampled) == (1, 190, False)
    with pytest.raises(InputError, match="in common"):
        rank_correlation(pairwise(table.select(range(5))), others)


def test_a_sampled_rank_correlation_is_close(monkeypatch):
    table = Table(random_scores(3, 200, 12))
    first, second = pairwise(table), pairwise(table, "euclidean")
    exact = rank_correlation(first, second).rho
    monkeypatch.setattr(checks, "MOST_PAIRS", 5_000)
    agreement = rank_correlation(first, second)
    assert (agreement.rho, agreement.pairs, agreement.sampled) == (pytest.approx(exact, abs=0.03), 5_000, True)


def test_no_rank_correlation_with_a_constant_measure():
    constant = Proximity(np.ones((4, 4)), kind="similarity")
    assert rank_correlation(constant, pairwise(Table(random_scores(4, 4, 5, 1)))).rho is None


@pytest.mark.parametrize(
    ("scores", "words"),
    [
        (random_scores(0, 30, 40, 0.1), ["MF suits such data"]),
        (random_scores(0, 30, 40, 0.1, top=1), ["MF suits such data", "Jaccard"]),
        (random_scores(0, 30, 4, 0.7), ["If 0 is an ordinary score"]),
        (random_scores(0, 30, 2, 1) * [1, 1000], ["Nearly every case", "different scales"]),
        (random_scores(0, 30, 4, 1) - 3, ["below 0"]),
        ([[0, 1], [None, 2]], ["MF suits", "both blanks and zeros"]),
        ([[0], [0]], ["no measure"]),
    ],
)
def test_advice_follows_from_the_data(scores, words):
    for line, phrase in zip(advice(Table(scores)), words, strict=True):
        assert phrase in line
