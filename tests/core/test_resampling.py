"""Permutations and resamples of whole units, and the t quantile."""

from collections import Counter

import numpy as np
import pytest

from mfpy import InputError
from mfpy.core.distributions import t_quantile
from mfpy.core.resampling import bootstrap_weights, p_value, permutations

UNITS = np.array([7, 2, 7, 5, 2, 7])


def arrangements(values, *design):
    """The different rearrangements, after checking that all are about equally frequent."""
    counts = Counter(map(tuple, np.array(values)[permutations(values, *design, count=6000)].tolist()))
    expected = 6000 / len(counts)
    assert all(abs(count - expected) < 4 * expected**0.5 for count in counts.values())
    return set(counts)


def test_free_cases_take_every_order():
    assert len(arrangements([1, 2, 3, 4])) == 24


def test_an_attribute_of_the_unit_moves_among_whole_units():
    found = arrangements([1, 2, 1, 3, 2, 1], UNITS)
    assert len(found) == 6 and all(a == c == f and b == e and {a, b, d} == {1, 2, 3} for a, b, c, d, e, f in found)


def test_an_attribute_that_varies_stays_inside_its_unit():
    found = arrangements(range(6), UNITS)
    assert len(found) == 12 and all((UNITS[list(row)] == UNITS).all() for row in found)


def test_people_inside_units():
    units, persons = [0, 0, 0, 0, 1, 1], [0, 0, 1, 1, 0, 0]
    assert arrangements([40, 40, 9, 9, 33, 33], units, persons) == {(40, 40, 9, 9, 33, 33), (9, 9, 40, 40, 33, 33)}
    assert len(arrangements([1, 2, 1, 2, 1, 2], units, persons)) == 8
    assert arrangements([40, 40, 9], None, [0, 0, 1]) == {(40, 40, 9), (9, 9, 40)}


def test_the_numbers_of_units_do_not_matter_but_their_count_does():
    assert (permutations(range(6), UNITS) == permutations(range(6), 9 - UNITS)).all()
    with pytest.raises(InputError, match="each of the 5 cases"):
        permutations(range(5), UNITS)


def test_p_counts_ties_and_the_data_itself():
    assert p_value(0.1 + 0.2, np.array([0.3, 0.2, 0.5])) == 0.75


def test_whole_units_are_drawn_with_replacement():
    weights = bootstrap_weights(6, UNITS, 4000)
    assert (weights[:, [0, 0, 1]] == weights[:, [2, 5, 4]]).all() and (weights[:, [0, 1, 3]].sum(axis=1) == 3).all()
    assert weights.var(axis=0) == pytest.approx([2 / 3] * 6, abs=0.05)


@pytest.mark.parametrize("df", [0.7, 1, 2, 4.5, 9, 30, 4999])
def test_t_quantiles_match_scipy(df):
    t = pytest.importorskip("scipy.stats").t
    for probability in (0.001, 0.3, 0.5, 0.975, 0.9995):
        assert t_quantile(probability, df) == pytest.approx(t.ppf(probability, df), rel=1e-7, abs=1e-12)
