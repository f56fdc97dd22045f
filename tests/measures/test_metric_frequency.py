from math import sqrt

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from mfpy.core.errors import InputError
from mfpy.core.table import Table
from mfpy.measures import PARTS, metric_frequency, pairwise
from tests.measures.peers import scipy_mf
from tests.measures.tables import COLOURS, each_pair, random_scores


def literal_mf(scores, n, tops):
    """The paper's equations, for one pair at a time: overall, score, frequency."""

    def parts(a, b):
        j, f, m = ((a > 0) & (b > 0)).sum(), ((a > 0) & (b == 0)).sum(), ((a == 0) & (b > 0)).sum()
        score = (1 - abs(a - b) / tops)[a + b > 0].sum() / (j + f + m) if j + f + m else 1
        frequency = (sqrt(j / n) + 1 - abs(sqrt(f / n) - sqrt(m / n))) / 2
        return (score + frequency) / 2, score, frequency

    return np.moveaxis(each_pair(parts, scores), 2, 0)


def squares(mf):
    return np.array([getattr(mf, part).values for part in PARTS])


def test_the_papers_rated_table():
    mf = metric_frequency(COLOURS, n=5, scale_max=7)
    expected = [
        [0.373104, 0.436011, 0.293154, 0.973607],
        [0.306122, 0.535714, 0.25, 1],
        [0.440085, 0.336308, 0.336308, 0.947214],
    ]
    assert_allclose(squares(mf)[:, [0, 0, 1, 0], [1, 2, 2, 0]], expected, atol=5e-7)
    summary = mf.overall.summary()
    assert (summary.mean, summary.sd) == pytest.approx((0.367423, 0.071598), abs=5e-7)
    assert (mf.overall.name, mf.overall.labels) == ("Overall MF similarity", ("A", "B", "C"))


def test_the_papers_nominal_table():
    overall = metric_frequency(Table(COLOURS.raised), n=5).overall.values
    assert_allclose(overall[[0, 0, 1], [1, 2, 2]], [0.220042, 0.293154, 0.168154], atol=5e-7)


@pytest.mark.parametrize(
    ("cases", "items", "filled", "decimal", "top"),
    [
        (2, 1, 1, False, 7),
        (70, 6, 0.2, False, 1),
        (67, 25, 0.3, False, 7),
        (33, 300, 0.9, False, 100),
        (12, 600, 1, False, 10**6),
        (9, 30, 0.5, False, 10**17),
        (41, 12, 0.4, True, 7),
        (6, 3000, 0.9, True, 0.5),
    ],
)
def test_agrees_with_the_equations(cases, items, filled, decimal, top):
    scores = random_scores(cases, cases, items, filled, decimal, top)
    mf = metric_frequency(Table(scores), n=items + 3, scale_max=top)
    assert_allclose(squares(mf), literal_mf(scores, items + 3, top), rtol=0, atol=1e-12)
    assert_array_equal(squares(mf), squares(mf).transpose(0, 2, 1))
    assert_array_equal(squares(mf), [mf.matrix(part).values for part in PARTS])


@pytest.mark.parametrize("decimal", [False, True])
def test_agrees_with_scipy_over_many_blocks(decimal):
    pytest.importorskip("scipy")
    scores = random_scores(1, 701, 30, decimal=decimal)
    assert_allclose(squares(metric_frequency(Table(scores), 30, 7)), scipy_mf(scores, 30, 7), rtol=0, atol=1e-14)


@pytest.mark.parametrize(("items", "filled", "decimal"), [(30, 0.3, False), (400, 0.015, False), (400, 0.015, True)])
def test_every_case_is_reached_in_a_large_table(items, filled, decimal):
    scores = random_scores(2, 1301, items, filled, decimal)
    chosen = np.r_[0:1301:53, 127, 128, 1271, 1272, 1300]
    found = squares(metric_frequency(Table(scores), 30, 7))[:, chosen[:, None], chosen]
    assert_allclose(found, literal_mf(scores[chosen], 30, 7), rtol=0, atol=1e-14)


def test_a_top_for_each_item():
    tops = [7, 10, 4, 7, 7, 7, 7]
    listed, named = (metric_frequency(COLOURS, scale_max=top) for top in (tops, {"Blue": 10, "Red": 4}))
    assert_allclose(squares(listed), literal_mf(COLOURS.scores, 4, np.array(tops)), atol=1e-14)
    assert_array_equal(squares(listed), squares(named))
    assert named.scale_max == tuple(tops)
    assert (listed.scale_max_given, named.scale_max_given) == (True, False)
    assert named.notices[0].items == ("Green", "Pink", "Brown", "Orange", "Yellow")


def test_defaults_come_from_the_whole_table_and_say_so():
    mf = metric_frequency(COLOURS)
    assert (mf.n, mf.least_n, mf.n_given, mf.scale_max, mf.scale_max_given) == (4, 4, False, 7, False)
    assert "inferred as 7" in mf.overall.notices[0].text
    assert "given as 9" in metric_frequency(COLOURS, scale_max=9).notices[0].text


def test_empty_and_identical_cases():
    mf = metric_frequency(Table([[0, None], [0, 0], [0.1, 0.7], [0.1, 0.7]], "abcd"), scale_max=0.9)
    assert squares(mf)[:, 0, 1].tolist() == [0.75, 1, 0.5]
    assert mf.score.values[2, 3] == 1
    assert mf.notices[1].cases == ("a", "b")


def test_score_is_jaccard_on_nominal_data():
    table = Table(random_scores(3, 40, 9, top=1))
    assert_array_equal(metric_frequency(table).score.values, pairwise(table, "jaccard").values)


def test_progress_rises_to_one():
    shares = []
    metric_frequency(Table(random_scores(4, 300, 9))).matrix("score", progress=shares.append)
    assert len(shares) > 1
    assert shares == sorted(shares)
    assert shares[-1] == 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"n": 3}, "least N allowed is 4"),
        ({"n": 4.5}, "whole number"),
        ({"n": "5"}, "Give a number"),
        ({"n": True}, "Give a number"),
        ({"n": 10**400}, "too large"),
        ({"scale_max": np.nan}, "Give a number"),
        ({"scale_max": "7"}, "Give a number"),
        ({"scale_max": 0}, "above 0"),
        ({"scale_max": 6}, 'Case "A", item "Green": 7 is above'),
        ({"scale_max": {"Orange": 5}}, 'Case "B", item "Orange": 6 is above the top of the scale, 5'),
        ({"scale_max": {"Mauve": 5}}, "no such item"),
        ({"scale_max": [7, 7]}, "2 values for 7 items"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(InputError, match=message):
        metric_frequency(COLOURS, **options)


@pytest.mark.parametrize(
    ("scores", "message"),
    [([[1, 2]], "only 1 case"), ([[0], [None]], "No case raised"), ([[1, 0], [2, -1]], 'Case "2", item "2": -1')],
)
def test_bad_tables(scores, message):
    with pytest.raises(InputError, match=message):
        metric_frequency(Table(scores))


def test_an_explanation_adds_up_to_the_matrix():
    mf = metric_frequency(Table(random_scores(5, 15, 6)), n=9, scale_max=[7, 8, 9, 10, 11, 12])
    explained = each_pair(lambda i, j: [getattr(mf.explain(i, j), part) for part in PARTS], range(15))
    assert_allclose(np.moveaxis(explained, 2, 0), squares(mf), atol=1e-14)


def test_an_explanation_lists_the_items():
    pair = metric_frequency(COLOURS).explain("A", 2)
    assert pair.shared == (("Green", 7, 7, 1),)
    assert pair.first_only[0] == ("Blue", 6, 0, pytest.approx(1 / 7))
    assert (pair.j, pair.f, pair.m, pair.remarks) == (1, 3, 0, ())
    for case in (3, -1, "D", 1.5):
        with pytest.raises(InputError, match="no case"):
            metric_frequency(COLOURS).explain(0, case)


@pytest.mark.parametrize(
    ("first", "second", "words"),
    [
        ([0, 0], [0, 0], "Neither case"),
        ([0, 0], [3, 0], "raised nothing"),
        ([1, 0], [0, 1], "share no item"),
        ([3, 2], [3, 2], "identical"),
        ([7, 2], [1, 2], "On 1 shared item"),
    ],
)
def test_remarks_name_the_surprise(first, second, words):
    (remark,) = metric_frequency(Table([first, second, [7, 7]]), n=5).explain(0, 1).remarks
    assert words in remark
