import numpy as np
import pytest

import mfpy
from mfpy.core.attributes import Attribute
from mfpy.inference import expected_outcome, match
from tests.studies import lists

SCORES, KINDS = lists(np.random.default_rng(0), 300, 3, 0.8)
TABLE = mfpy.Table(SCORES, None, [f"Item {number}" for number in range(60)], {"Kind": Attribute(KINDS, "category")})
NEW = {"Item 3": 5, " item  7": 2.5, "Unheard of": 7}


def test_similarities_are_those_of_mf_with_the_list_added():
    row = np.zeros(61)
    row[[3, 7, 60]] = 5, 2.5, 7
    whole = mfpy.metric_frequency(mfpy.Table(np.vstack([np.pad(SCORES, ((0, 0), (0, 1))), row])), 20, 7).overall
    found = match(TABLE, NEW, count=5, n=20, scale_max=7)
    assert found.all_similarities == pytest.approx(whole.values[-1, :-1], abs=1e-12)
    assert found.similarities[:5] == pytest.approx(np.sort(whole.values[-1, :-1])[:-6:-1])
    assert found.unknown == ("Unheard of",) and found.cases == tuple(pair.second for pair in found.pairs)


def test_all_ties_are_given_in_any_order_of_rows_and_columns():
    table = mfpy.Table([[1, 1, 0], [1, 0, 1], [1, 0, 0], [1, 1, 0], [0, 0, 1]], "edcba", "xyz")
    for one in (table, table.select([4, 2, 0, 1, 3], [2, 0, 1])):
        found = match(one, {"x": 1}, 2)
        assert found.cases == ("c", "b", "d", "e") and [item.item for item in found.pairs[1].shared] == ["x"]


def test_filters_and_a_picked_case():
    assert {KINDS[row] for row in match(TABLE, NEW, 30, where={"Kind": [0, 2]}).rows} == {0, 2}
    table = mfpy.Table(SCORES, attributes={"Person": Attribute(np.arange(300) // 3, part="person")})
    found = match(table, "1", 400)
    assert found.candidates == len(found.cases) == 297 and min(found.rows) == 3
    assert found.all_similarities[3:] == pytest.approx(mfpy.metric_frequency(table).overall.values[0, 3:])


@pytest.mark.parametrize("new", [dict.fromkeys(TABLE.items[:11], 1), {"Item 1": 9}, {"Unheard of": 9}])
@pytest.mark.parametrize("top", [None, [7] * 60])
def test_a_list_that_does_not_fit_gets_a_question(new, top):
    with pytest.raises(mfpy.Question) as caught:
        match(TABLE, new, scale_max=top)
    assert match(TABLE, new, **caught.value.choices[0].options).cases


@pytest.mark.parametrize(
    ("new", "message"),
    [({}, "no item"), ({"a": -1}, "below 0"), ({"a": "x"}, "Give a number"), ({"Item 1": 1, "item 1": 2}, "twice")],
)
def test_refusals(new, message):
    with pytest.raises(mfpy.InputError, match=message):
        match(TABLE, new)


def outlook(table, outcome):
    return expected_outcome(table, mfpy.metric_frequency(table).overall, match(table, NEW), outcome)


def test_the_outcome_and_its_accuracy_by_the_definition():
    outcome = 5.0 * KINDS + np.random.default_rng(1).normal(size=300)
    found, square, near = outlook(TABLE, outcome), mfpy.metric_frequency(TABLE).overall.values, match(TABLE, NEW)
    assert found.expected[0].value == pytest.approx(np.average(outcome[list(near.rows)], weights=near.similarities))
    misses = []
    for case in range(300):
        others, values = np.delete(square[case], case), np.delete(outcome, case)
        weights = others * (others >= np.sort(others)[-5] - 1e-12)
        misses.append(np.array([np.average(values, weights=weights), values.mean()]) - outcome[case])
    assert (found.accuracy.error, found.accuracy.plain_error) == pytest.approx(
        np.mean(np.square(misses), axis=0) ** 0.5
    )
    assert found.accuracy.verdict == "better"


def test_a_persons_other_occasions_cannot_flatter_the_accuracy():
    outcome = np.random.default_rng(2).normal(size=60).repeat(5)
    people = {"Person": Attribute(np.arange(60).repeat(5), part="person")}
    copies = SCORES[:60].repeat(5, axis=0)
    assert outlook(mfpy.Table(copies, None, TABLE.items), outcome).accuracy.verdict == "better"
    assert outlook(mfpy.Table(copies, None, TABLE.items, people), outcome).accuracy.verdict != "better"


def test_a_category_with_blanks():
    nearest = match(TABLE, NEW).rows[0]
    found = outlook(TABLE, ["" if row == nearest else "abc"[kind] for row, kind in enumerate(KINDS)])
    assert (found.levels, found.blanks, len(found.cases) >= 5) == (("a", "b", "c"), 1, True)
    assert TABLE.cases[nearest] not in found.cases and sum(e.value for e in found.expected) == pytest.approx(1)
    with pytest.raises(mfpy.InputError, match="at least 10"):
        outlook(TABLE, [*range(9), *[""] * 291])
