import numpy as np
import pytest
from numpy.testing import assert_allclose

from mfpy.core.errors import InputError, Question
from mfpy.core.table import Table
from mfpy.measures import pairwise
from tests.measures.tables import each_pair, random_scores

PEOPLE = Table(
    [[1], [2], [5]],
    "abc",
    ["mood"],
    {"sex": ["f", "m", "f"], "age": ["20", "30,5", ""], "school": ["low", "high", "mid"], "pay": ["1,500", "2", "3"]},
)


def literal_gower(values, types, weights):
    def agreement(column, kind, a, b):
        levels = sorted(set(column[~np.isnan(column)]))
        if kind == "nominal" or len(levels) == 1:
            return float(a == b)
        if kind == "ordinal":
            return 1 - abs(levels.index(a) - levels.index(b)) / (len(levels) - 1)
        return 1 - abs(a - b) / (levels[-1] - levels[0])

    def similarity(a, b):
        both = np.flatnonzero(~np.isnan(a + b))
        return np.average([agreement(values[:, i], types[i], a[i], b[i]) for i in both], weights=weights[both])

    return each_pair(similarity, values)


@pytest.mark.parametrize("copies", [1, 10])
@pytest.mark.parametrize("missing", [0, 0.3])
def test_agrees_with_the_formula(missing, copies):
    random = np.random.default_rng(0)
    values = random_scores(0, 14, 12, 0.7) ** 2 / 10 - 1
    values[:, 3:6] = 4
    values[:, 5:][random.random((14, 7)) < missing] = np.nan
    types, weights = ["nominal", "ordinal", "interval"] * 4, random.uniform(0.5, 3, 12)
    found = pairwise(Table(np.tile(values, (copies, 1))), "gower", types=types, weights=weights)
    assert_allclose(found.values, np.tile(literal_gower(values, types, weights), (copies, copies)), atol=1e-13)
    assert bool(found.notices) == bool(missing)


@pytest.mark.parametrize(("levels", "steps"), [(None, 2), (7, 6), ([1, 2, 3, 5], 3)])
def test_levels_are_those_observed_unless_given(levels, steps):
    found = pairwise(PEOPLE, "gower", types=["ordinal"], levels=[levels])
    assert found.values[0, 1] == pytest.approx(1 - 1 / steps)


def test_attributes_take_part_when_named():
    types = {"sex": "nominal", "age": "interval", "school": "ordinal"}
    found = pairwise(PEOPLE, "gower", types=types, levels={"school": ["low", "mid", "high"]}, weights={"sex": 2})
    assert found.values[0].tolist() == pytest.approx([1, (0.75 + 0 + 0 + 0) / 5, (0 + 2 + 0.5) / 4])
    assert pairwise(PEOPLE, "gower", types={"age": "interval"}, blanks="cases").labels == ("a", "b")


def test_cases_with_no_column_in_common():
    table = Table([[1, None], [None, 2], [3, None], [2, 4], [None, None]], "abcde")
    with pytest.raises(Question, match="b, e"):
        pairwise(table, "gower")
    found = pairwise(table, "gower", undefined="omit")
    assert (found.labels, found.values[0].tolist()) == (("a", "c", "d"), [1, 0, 0.5])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"types": {"mood": "ratio"}}, "Choose one of"),
        ({"types": {"height": "nominal"}}, "no such item"),
        ({"types": {"sex": "interval"}}, 'Case "a", column "sex": "f" is not a number'),
        ({"types": {"pay": "interval"}}, '"1,500" is not a number'),
        ({"levels": {"mood": 5}}, "not ordinal"),
        ({"types": ["ordinal"], "levels": [4]}, "does not fit 4 levels"),
        ({"types": ["ordinal"], "levels": [5.5]}, "whole number"),
        ({"types": ["ordinal"], "levels": [[1, 2]]}, 'Case "c"'),
        ({"types": ["ordinal"], "levels": [[1, 2, 2, 5]]}, "distinct"),
        ({"weights": {"sex": 2}}, "no such item"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(InputError, match=message):
        pairwise(PEOPLE, "gower", **options)
