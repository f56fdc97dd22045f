import json
from dataclasses import astuple
from itertools import combinations

import numpy as np
import pytest
from scipy import stats
from skbio.stats import distance

import mfpy
from mfpy.core.attributes import Attribute
from mfpy.inference import compare_groups, permanova, telling_items
from mfpy.inference.grouping import group_cases
from tests.inference import vegan
from tests.inference.simulation import lopsided_rates, study, with_gaps
from tests.studies import families, lists


def flat(result):
    """The numbers in a result, however deep."""
    if isinstance(result, tuple):
        return [number for part in result for number in flat(part)]
    return [result] if isinstance(result, int | float) else []


def gappy(seed=0):
    random = np.random.default_rng(seed)
    return study(with_gaps(random, families(random, 12)))[:2]


@pytest.mark.parametrize("name", vegan.STUDIES)
def test_agrees_with_vegan(name):
    proximity, groups, numbers = vegan.simulate(name)
    known = json.loads(vegan.RESULTS.read_text())[name]
    a, b = compare_groups(proximity, groups), compare_groups(proximity, numbers)
    ours = dict(zip(vegan.NAMES, (a.f, a.r_squared, a.p, a.spread_f, b.f, b.r_squared, b.p), strict=True))
    for key, value in ours.items():
        assert value == pytest.approx(known[key], abs=0.05 if key.endswith("p") else 1e-9), key


def test_agrees_with_scikit_bio():
    proximity, groups, _ = vegan.simulate("rated")
    theirs = distance.permanova(distance.DistanceMatrix(proximity.dissimilarities()), groups, seed=1)
    ours = compare_groups(proximity, groups)
    assert ours.f == pytest.approx(theirs["test statistic"], abs=1e-9)
    assert ours.p == pytest.approx(theirs["p-value"], abs=0.07)


@pytest.mark.parametrize(("cases", "groups", "values"), [(6, 2, 2), (9, 3, 3), (64, 2, 2), (131, 5, 999), (45, 13, 4)])
def test_the_quick_sums_give_the_exact_p(cases, groups, values):
    random = np.random.default_rng(cases)
    upper = np.triu(random.integers(1, values + 1, (cases, cases)), 1)
    draws = np.array([random.permutation(np.arange(cases) % groups) for _ in range(200)])
    within = np.array([sum(upper[np.ix_(d == g, d == g)].sum() / (d == g).sum() for g in range(groups)) for d in draws])
    assert permanova.groups_p((upper + upper.T) / 7, draws, lambda _: None) == np.mean(within <= within[0] + 1e-9)


def test_means_leave_out_pairs_from_one_unit():
    table, overall = gappy()
    arms, units = table.attributes["Arm"], table.attributes.units()
    pairs = [(i, j) for i, j in combinations(range(len(arms)), 2) if units[i] != units[j]]
    within, between = (np.mean([overall.values[i, j] for i, j in pairs if (arms[i] == arms[j]) == s]) for s in (1, 0))
    test = compare_groups(overall, arms, units)
    assert [test.within.value, test.between.value] == pytest.approx([within, between])
    assert test.difference.low < test.difference.value == pytest.approx(within - between)
    assert (test.units, test.varies_inside, test.f) == (12, False, pytest.approx(compare_groups(overall, arms).f))


def test_rearrangements_keep_the_design():
    table, _ = gappy()
    units, every = table.attributes.units(), np.arange(len(table.cases))
    for name in ("Arm", "Member"):
        grouping = group_cases(table.cases, table.attributes[name], units, every)
        draws = grouping.draw_codes(50)
        held = {str(sorted(sorted(draw[grouping.block_units == unit]) for unit in range(12))) for draw in draws}
        assert len(held) == 1 and len(np.unique(draws, axis=0)) > 40


@pytest.mark.parametrize("name", ["Arm", "Member", "Session"])
@pytest.mark.parametrize("by_unit", [False, True])
def test_order_does_not_matter(name, by_unit):
    table, _ = gappy()
    random = np.random.default_rng(1)
    mixed = table.select(random.permutation(len(table.cases)), random.permutation(len(table.items)))
    # Numbered afresh, as a file without names would be.
    mixed = mfpy.Table(mixed.scores, None, mixed.items, mixed.attributes)
    results = []
    for one in (table, mixed):
        given = one.attributes[name], one.attributes.units() if by_unit else None
        tests = compare_groups(mfpy.metric_frequency(one).overall, *given), telling_items(one, *given, permutations=99)
        results.append(flat(tuple(map(astuple, tests))))
    assert results[0] == pytest.approx(results[1], abs=1e-10)


def test_planted_groups_and_their_items_are_found():
    scores, truth = lists(np.random.default_rng(2), 90, 2, 0.7)
    table = mfpy.Table(scores)
    test = compare_groups(mfpy.metric_frequency(table).overall, truth)
    assert test.p == 0.001 and test.difference.low > 0
    items = telling_items(table, truth).items
    counts = [int((scores[truth == group, int(items[0].item) - 1] > 0).sum()) for group in (0, 1)]
    assert list(items[0].counts) == counts and items[0].corrected_p == 0.001
    assert items[0].difference.value == pytest.approx(abs(counts[0] - counts[1]) / 45)
    assert all(item.p <= item.corrected_p for item in items)
    for item in items:
        exact = stats.hypergeom(90, sum(item.counts), 45).cdf(min(item.counts))
        assert item.p == pytest.approx(min(1, 2 * exact), abs=0.06)


def test_spread_is_found_and_a_small_group_does_not_fake_it():
    random, groups = np.random.default_rng(3), np.arange(60) < 6

    def spread_p(stretch):
        points = random.normal(size=(60, 100)) * np.where(groups, stretch, 1)[:, None]
        square = np.linalg.norm(points[:, None] - points, axis=2)
        return compare_groups(mfpy.Proximity(square, kind="dissimilarity"), groups, permutations=99).spread_p

    assert np.mean([spread_p(1) <= 0.05 for _ in range(60)]) < 0.15
    assert spread_p(1.3) == 0.01


def test_many_small_groups_do_not_fake_a_difference_in_spread():
    random, groups = np.random.default_rng(1), [f"Team {case // 3}" for case in range(72)]
    tables = (mfpy.Table(lists(random, 72, 1, 0, items=40, shortest=5, longest=6)[0]) for _ in range(20))
    tests = [compare_groups(mfpy.metric_frequency(table).overall, groups, permutations=99) for table in tables]
    assert sum(test.spread_p <= 0.05 for test in tests) <= 3


def test_units_of_very_unequal_size_make_no_false_findings():
    assert lopsided_rates(30, singles=12).max() < 0.2


def test_blanks_are_left_out_and_counted():
    proximity, groups, _ = vegan.simulate("rated")
    test = compare_groups(proximity, [None, "", float("nan"), *groups[3:]])
    assert (test.blanks, test.cases) == (3, 57)
    assert test.f == pytest.approx(compare_groups(proximity.select(proximity.labels[3:]), groups[3:]).f)


def test_a_small_group_gets_a_question_that_can_be_answered():
    proximity, groups, _ = vegan.simulate("rated")
    with pytest.raises(mfpy.Question, match=r'at least 3 cases.*"rare"') as caught:
        compare_groups(proximity, ["rare", *groups[1:]])
    assert compare_groups(proximity, ["rare", *groups[1:]], **caught.value.choices[0].options).cases == 59


@pytest.mark.parametrize(
    ("values", "units", "message"),
    [
        ("a" * 60, None, "fewer than two different"),
        ("ab", None, "2 values for 60 cases"),
        ("ab" * 30, [1, 2] * 30, "3 independent units"),
        (range(60), [1, 2, 3] * 20, "at least 5 independent units"),
        (Attribute(["x", *range(59)], "number"), None, "words as well as numbers"),
    ],
)
def test_refusals(values, units, message):
    with pytest.raises(mfpy.InputError, match=message):
        compare_groups(vegan.simulate("rated")[0], values, units)


def test_identical_cases_and_perfect_groups():
    with pytest.raises(mfpy.InputError, match="identical"):
        compare_groups(mfpy.Proximity(np.zeros((8, 8)), kind="dissimilarity"), "ab" * 4)
    apart = np.arange(12) % 2
    test = compare_groups(mfpy.Proximity(apart[:, None] != apart, kind="dissimilarity"), apart)
    assert (test.r_squared, test.f, test.spread_f, test.spread_p) == (1, np.inf, 0, 1) and test.p < 0.01
