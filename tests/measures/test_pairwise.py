import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from mfpy.core.errors import InputError, Question
from mfpy.core.table import Table
from mfpy.measures import MEASURES, metric_frequency, pairwise
from tests.measures.peers import SCIPY_NAMES, scipy_measure
from tests.measures.tables import COLOURS, each_pair, random_scores

DISTANCES = [name for name, measure in MEASURES.items() if measure.kind == "dissimilarity"]


def ranks(row):
    return (row[:, None] > row).sum(axis=1) + ((row[:, None] == row).sum(axis=1) + 1) / 2


LITERAL = {
    "euclidean": lambda a, b: np.sqrt(((a - b) ** 2).sum()),
    "sqeuclidean": lambda a, b: ((a - b) ** 2).sum(),
    "cityblock": lambda a, b: abs(a - b).sum(),
    "chebyshev": lambda a, b: abs(a - b).max(),
    "minkowski": lambda a, b: (abs(a - b) ** 2.5).sum() ** 0.4,
    "jaccard": lambda a, b: ((a > 0) & (b > 0)).sum() / either if (either := ((a > 0) | (b > 0)).sum()) else 1,
    "matching": lambda a, b: ((a > 0) == (b > 0)).mean(),
    "cosine": lambda a, b: (a * b).sum() / np.sqrt((a * a).sum() * (b * b).sum()),
    "covariance": lambda a, b: np.cov(a - a[0], b - b[0])[0, 1],
    "pearson": lambda a, b: np.corrcoef(a - a[0], b - b[0])[0, 1],
    "spearman": lambda a, b: np.corrcoef(ranks(a), ranks(b))[0, 1],
}

TABLES = {
    "sparse": random_scores(0, 20, 200, 0.05),
    "dense decimal": random_scores(1, 20, 9, 1, decimal=True),
    "signed": random_scores(2, 20, 30, 0.5) - random_scores(3, 20, 30, 0.3),
    "near 1e8": 1e8 + random_scores(4, 20, 12, 0.5, top=1),
    "sparse near 1e8": (1e8 + random_scores(5, 20, 40, 0.5, top=1)) * (np.arange(40) % 5 == 0),
}


def power(name):
    return {"p": 2.5} if name == "minkowski" else {}


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("name", LITERAL)
def test_agrees_with_the_formula(name, table):
    scores = TABLES[table]
    proximity = pairwise(Table(scores), name, **power(name))
    assert_allclose(proximity.values, each_pair(LITERAL[name], scores), rtol=1e-12, atol=1e-12)
    assert_array_equal(proximity.values, proximity.values.T)
    assert proximity.kind == MEASURES[name].kind


@pytest.mark.parametrize("name", SCIPY_NAMES)
def test_agrees_with_scipy(name):
    pytest.importorskip("scipy")
    # The last table has lists long enough to be taken in pieces.
    for scores in (*TABLES.values(), random_scores(6, 300, 700, 0.7, decimal=True)):
        options = {"p": 3} if name == "minkowski" else {}
        expected = scipy_measure(name, scores, **options)
        assert_allclose(pairwise(Table(scores), name, **options).values, expected, rtol=1e-12, atol=1e-12)


@pytest.mark.parametrize("name", DISTANCES)
def test_weights_are_scipys(name):
    pytest.importorskip("scipy")
    scores, weights = TABLES["signed"], random_scores(7, 1, 30, 0.7, decimal=True)[0]
    expected = scipy_measure(name, scores, w=weights, **power(name))
    assert_allclose(pairwise(Table(scores), name, weights=weights, **power(name)).values, expected, rtol=1e-12)


@pytest.mark.parametrize("standardise", ["z", "range"])
@pytest.mark.parametrize("name", DISTANCES)
def test_standardising_ignores_a_constant_item(name, standardise):
    scores = TABLES["signed"]
    scaled = (scores - scores.mean(axis=0)) / (scores.std(axis=0, ddof=1) if standardise == "z" else np.ptp(scores, 0))
    table = Table(np.column_stack([scores, np.full(20, 0.1)]))
    found = pairwise(table, name, standardise=standardise, **power(name))
    assert_allclose(found.values, each_pair(LITERAL[name], scaled), rtol=1e-12)


def test_a_large_power_neither_overflows_nor_vanishes():
    table = Table([[0, 0, 0], [3e8, 3e8, 0], [1e-9, 0, 1e-9], [0, 0, 0]])
    assert_allclose(pairwise(table, "minkowski", p=500).values[0], np.array([0, 3e8, 1e-9, 0]) * 2 ** (1 / 500))
    scores = TABLES["signed"]
    expected = each_pair(lambda a, b: (abs(a - b) ** 9).sum() ** (1 / 9), scores)
    assert_allclose(pairwise(Table(scores), "minkowski", p=9).values, expected, rtol=1e-12)


@pytest.mark.parametrize("name", ["euclidean", "cosine", "covariance", "pearson", "gower"])
def test_overflow_is_refused(name):
    with pytest.raises(InputError, match="another unit"):
        pairwise(Table([[1e308, 0], [-1e308, 1], [1, 2]]), name)


@pytest.mark.parametrize(
    ("convert", "expected"),
    [("reciprocal", [1, 1 / 2, 1 / 5, 1 / 4]), ("range", [1, 1, 0, 1 / 3]), ("negative", [0, -1, -4, -3])],
)
def test_conversion_to_similarities(convert, expected):
    proximity = pairwise(Table([[0], [1], [4]]), "cityblock", convert=convert)
    assert proximity.kind == "similarity"
    assert_allclose(proximity.values[[0, 0, 0, 1], [0, 1, 2, 2]], expected)


def test_equal_distances_convert_to_one():
    assert pairwise(Table([[0], [2]]), "euclidean", convert="range").values[0, 1] == 1


def test_mf_is_the_default():
    assert next(iter(MEASURES)) == "mf"
    assert_array_equal(pairwise(COLOURS).values, metric_frequency(COLOURS).overall.values)
    assert_array_equal(pairwise(COLOURS, part="frequency", n=6).values, metric_frequency(COLOURS, 6).frequency.values)


@pytest.mark.parametrize("name", MEASURES)
def test_every_measure_takes_its_listed_options_and_no_others(name):
    options = {"part": "score", "n": 7, "scale_max": 7, "p": 3, "standardise": "z", "weights": {"Red": 2}}
    options |= {"convert": "range", "types": {"Red": "nominal"}, "levels": {}, "blanks": "zero", "undefined": "omit"}
    for option, value in options.items():
        if option in MEASURES[name].options:
            assert np.isfinite(pairwise(COLOURS, name, **{option: value}).values).all()
        else:
            with pytest.raises(InputError, match="does not apply"):
                pairwise(COLOURS, name, **{option: value})


@pytest.mark.parametrize(
    "options",
    [
        {"p": 0.5},
        {"p": np.nan},
        {"p": "2"},
        {"standardise": True},
        {"convert": "log"},
        {"blanks": "mean"},
        {"weights": 2},
        {"weights": [1, 2]},
        {"weights": [0] * 7},
        {"weights": {"Red": -1}},
        {"weights": {"Red": np.nan}},
        {"weights": {"Mauve": 1}},
    ],
)
def test_bad_options(options):
    with pytest.raises(InputError):
        pairwise(COLOURS, "minkowski", **options)


def test_blanks_are_a_question_whose_choices_answer_it():
    table = Table([[1, None, 2], [4, 1, 2], [1, 5, 5]], "abc", "xyz")
    with pytest.raises(Question) as asked:
        pairwise(table, "cityblock")
    zero, cases, items = (pairwise(table, "cityblock", weights=[1, 1, 10], **c.options) for c in asked.value.choices)
    assert zero.values[0].tolist() == [0, 4, 35]
    assert (cases.labels, cases.values[0, 1], cases.notices[0].cases) == (("b", "c"), 37, ("a",))
    assert (items.values[0].tolist(), items.notices[0].items) == ([0, 3, 30], ("y",))
    assert pairwise(table, "jaccard").values[0, 1] == pytest.approx(2 / 3)


def test_only_choices_that_leave_something_are_offered():
    table = Table([[1, None], [None, 1]])
    with pytest.raises(Question) as asked:
        pairwise(table, "euclidean")
    assert [choice.options for choice in asked.value.choices] == [{"blanks": "zero"}]
    for blanks in ("cases", "items"):
        with pytest.raises(InputError, match="left"):
            pairwise(table, "euclidean", blanks=blanks)


@pytest.mark.parametrize(("name", "left_out"), [("cosine", "b"), ("pearson", "bc"), ("spearman", "bc")])
def test_undefined_cases_are_named_and_left_out_on_request(name, left_out):
    table = Table([[1, 2, 3], [0, 0, 0], [0.1, 0.1, 0.1], [3, 1, 0]], "abcd")
    with pytest.raises(Question, match=", ".join(left_out)) as asked:
        pairwise(table, name)
    proximity = pairwise(table, name, **asked.value.choices[0].options)
    assert proximity.notices[0].cases == tuple(left_out)
    assert proximity.labels == tuple(case for case in "abcd" if case not in left_out)
    assert proximity.values[0, -1] == pytest.approx(LITERAL[name](table.scores[0], table.scores[3]))


def test_a_table_of_zeros():
    table = Table(np.zeros((3, 2)))
    for name, value in {"euclidean": 0, "chebyshev": 0, "jaccard": 1, "covariance": 0, "gower": 1}.items():
        assert (pairwise(table, name).values == value).all()
    with pytest.raises(InputError, match="fewer than two"):
        pairwise(table, "cosine")


def large_tables():
    """One for each way through the kernel: short and long lists, on a rating scale or not."""
    for name, items, filled in (("short", 12, 0.25), ("long", 130, 0.8), ("full", 20, 1), ("rare", 700, 0.006)):
        for decimal in (False, True):
            yield pytest.param(random_scores(8, 257, items, filled, decimal), id=f"{name}{' decimal' * decimal}")
    yield pytest.param(random_scores(9, 257, 20, 1, True) + 1e8 * (np.arange(257) % 2)[:, None], id="two far groups")


@pytest.mark.parametrize("scores", [*large_tables()])
@pytest.mark.parametrize("name", [name for name in LITERAL if name != "minkowski"])
def test_across_tiles_the_formula_holds_and_copies_tie(name, scores, monkeypatch):
    monkeypatch.setattr("mfpy.measures.tiles.WIDTH", 136)
    scores, cases = scores.copy(), np.arange(len(scores))
    scores[cases, cases % scores.shape[1]] += 1  # No case is empty.
    scores[[128, 200, 256]] = scores[3]
    values = pairwise(Table(scores), name).values
    for case in (3, 130, 255):
        assert_allclose(values[case], [LITERAL[name](scores[case], other) for other in scores], 1e-13, 1e-13)
    assert_array_equal(values, values.T)
    assert (values[3, [128, 200, 256]] == values[3, 3]).all()
    if scores.all() or (scores % 1 == 0).all():
        assert (values[[128, 200, 256]] == values[3]).all()


@pytest.mark.parametrize("scores", [*large_tables()])
def test_weighted_squares_of_a_large_table(scores):
    scores = scores[:, scores.any(axis=0)]
    weights = random_scores(7, 1, scores.shape[1], 0.7, decimal=True)[0]
    values = pairwise(Table(scores), "sqeuclidean", weights=weights, standardise="z").values
    differences = (scores[:, None] - scores[::16]) / scores.std(axis=0, ddof=1)
    assert_allclose(values[:, ::16], (weights * differences**2).sum(axis=2), rtol=1e-13)


def test_equal_differences_on_a_rating_scale_tie_exactly():
    scores = random_scores(0, 300, 10, 1)
    scores[[2, 299]] = scores[[0, 1]] + 1
    values = pairwise(Table(scores), "euclidean", standardise="z").values
    assert values[0, 1] == values[2, 299]


def test_whole_scores_with_many_values_give_whole_squares():
    scores = random_scores(0, 210, 20, 1, top=10**5)
    assert_array_equal(pairwise(Table(scores), "sqeuclidean").values, np.square(scores[:, None] - scores).sum(axis=2))
