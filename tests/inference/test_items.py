import io
from itertools import combinations

import numpy as np
import pandas as pd
import pytest

import mfpy
from mfpy import inference
from mfpy.study import simulated
from tests.inference.simulation import study
from tests.studies import lists

SCORES = lists(np.random.default_rng(0), 8, 1, 0, items=15, longest=5)[0]


def test_frequencies_and_scores_overall_and_by_group():
    table, groups = mfpy.Table(SCORES), np.array([*"aaabbbb", ""])
    every = (inference.item_frequencies(table), *inference.frequencies_by_group(table, groups))
    for found, rows in zip(every, (SCORES, SCORES[:3], SCORES[3:7]), strict=True):
        assert [item.item for item in found.items] == [item.item for item in every[0].items]
        for item in found.items:
            given = [score for score in rows[:, int(item.item) - 1] if score]
            assert (item.cases, item.share.value) == (len(given), len(given) / len(rows))
            assert item.score.value == pytest.approx(np.mean(given)) if given else item.score is None


def test_salience():
    # The second list has lost an item, and the last is empty.
    places = np.array([[1, 2, 3], [4, 1, 0], [0, 1, 0], [0, 0, 0]])
    b, a, c = inference.salience(mfpy.Table(places > 0, None, "abc", places=places))
    assert [one.smith.value for one in (a, b, c)] == pytest.approx([(1 + 1 / 2) / 4, (2 / 3 + 2) / 4, 1 / 3 / 4])
    assert [one.sutrop for one in (a, b, c)] == pytest.approx([2 / 4 / 1.5, 3 / 4 / (4 / 3), 1 / 4 / 3])
    with pytest.raises(mfpy.InputError, match="order"):
        inference.salience(mfpy.Table(SCORES))


@pytest.mark.parametrize("units", [np.arange(8), np.array([0, 0, 1, 2, 2, 2, 3, 4])])
def test_saturation_is_the_mean_over_all_subsets(units):
    held = np.array([SCORES[units == unit].any(axis=0) for unit in set(units)])
    sizes = range(1, len(held) + 1)
    curve = [np.mean([np.any(some, axis=0).sum() for some in combinations(held, size)]) for size in sizes]
    found = inference.saturation(mfpy.Table(SCORES), units)
    assert [step.value for step in found.curve] == pytest.approx(curve)
    assert found.new_items == pytest.approx(curve[-1] - curve[-2])
    assert found.unseen.value == pytest.approx((held.sum(axis=0) == 1).sum() / held.sum())
    assert found == inference.saturation(mfpy.Table(SCORES).select(range(8)[::-1], range(15)[::-1]), units[::-1])


def test_the_example_families_converge_in_one_arm():
    frame = pd.read_csv(io.BytesIO(simulated.families()))
    assert frame.Family.str.startswith("Simulated").all()
    change = inference.family_change(*study(frame.itertuples(index=False))[1:])
    assert [line.change.p < 0.05 for line in change.trajectories[1:3]] == [True, False]


def test_the_example_clinic_has_an_outcome_that_matching_predicts():
    frame = pd.read_csv(io.BytesIO(simulated.clinic()))
    assert frame.Patient.str.startswith("Simulated").all() and frame.groupby("Problem").Category.nunique().max() == 1
    wide, about = frame.pivot(index="Patient", columns="Category", values="Rating"), frame.groupby("Patient").first()
    table = mfpy.Table(wide, wide.index, wide.columns)
    overall, found = mfpy.metric_frequency(table).overall, inference.match(table, {"Worry": 6, "Panic": 5})
    assert inference.expected_outcome(table, overall, found, about.Improvement).accuracy.verdict == "better"
    assert inference.compare_groups(overall, about.Treatment).p < 0.05
