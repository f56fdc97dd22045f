from dataclasses import astuple
from itertools import combinations

import numpy as np
import pytest
from scipy import stats

import mfpy
from mfpy import inference
from mfpy.core.attributes import Attribute
from mfpy.inference.occasions import order_occasions
from tests.inference.simulation import rates, study, table_of, truths, with_gaps
from tests.inference.test_groups import flat
from tests.studies import families

ROWS = list(families(np.random.default_rng(0)))
GAPPY = with_gaps(np.random.default_rng(1), ROWS)


def redesigned(rows, *names, **options):
    """The study with only some of its attributes."""
    table, overall, _ = study(rows)
    table = mfpy.Table(table.scores, table.cases, table.items, {name: table.attributes[name] for name in names})
    return table, overall, inference.study_design(table.cases, table.attributes, **options)


def test_real_and_pseudo_means_by_the_definition():
    table, overall, design = study(GAPPY)
    cases = list(enumerate(zip(*(table.attributes[name] for name in ("Family", "Member", "Session")), strict=True)))
    pairs = [
        (f, g, s, overall.values[i, j])
        for i, (f, first, s) in cases
        for j, (g, second, t) in cases
        if (first, second, s) == ("Child", "Mother", t)
    ]
    usual = {s: np.mean([v for f, g, t, v in pairs if f != g and t == s]) for s in "1234"}
    own = [[(v, usual[s]) for f, g, s, v in pairs if f == g == family] for family in design.family.levels]
    real, pseudo = np.array([np.mean(some, axis=0) for some in own if some]).T
    found = next(
        one for one in inference.family_agreement(overall, design).by_roles if one.roles == ("Child", "Mother")
    )
    assert (found.real.value, found.pseudo.value) == pytest.approx((real.mean(), pseudo.mean()))
    assert found.real[1:] == pytest.approx(tuple(stats.ttest_1samp(real, 0).confidence_interval()))
    assert found.families == len(real) and found.p < found.corrected_p < 0.05


def test_dissimilarities_give_the_same_test():
    _, overall, design = study(GAPPY)
    other = mfpy.Proximity(overall.dissimilarities(), overall.labels, kind="dissimilarity")
    first, second = (inference.family_agreement(matrix, design).overall for matrix in (overall, other))
    assert first.p == second.p == 0.001 and first.difference.value == pytest.approx(-second.difference.value)


def test_the_planted_convergence_is_found():
    _, overall, design = study(ROWS)
    change = inference.family_change(overall, design)
    a, b = (line for line in change.trajectories if line.arm and not line.roles)

    def slope(family):
        lists = [overall.select(f"{family} {m} {s}" for m in ("Mother", "Father", "Child")) for s in "1234"]
        return 3 * np.polyfit(range(4), [one.summary().mean for one in lists], 1)[0]

    slopes = [slope(family) for family in design.family.levels]
    assert a.change.estimate[1:] == pytest.approx(tuple(stats.ttest_1samp(slopes[::2], 0).confidence_interval()))
    assert a.change.p < 0.001 and a.beyond_strangers.p < 0.001 and b.change.p > 0.05
    welch = stats.ttest_ind(slopes[::2], slopes[1::2], equal_var=False).pvalue
    assert change.differences[0].difference.p == pytest.approx(welch, rel=0.05) and welch < 0.001


def test_leaving_and_a_general_drift_make_no_false_finding():
    table, _, design = study(GAPPY)
    # Each pair has a level of its own, and everybody gains 0.01 a session.
    person = np.unique([case.rsplit(" ", 1)[0] for case in table.cases], return_inverse=True)[1]
    own = np.sin(person) / 10 + table.attributes["Session"].numbers / 200
    whole = inference.family_change(mfpy.Proximity(own[:, None] + own, table.cases, kind="similarity"), design)
    assert whole.trajectories[0].change.estimate == pytest.approx([0.03] * 3)
    drift = table.attributes["Session"].numbers / 200
    drifting = mfpy.Proximity(drift[:, None] + drift, table.cases, kind="similarity")
    assert inference.family_change(drifting, design).trajectories[0].beyond_strangers.estimate.value == pytest.approx(0)
    assert inference.family_agreement(drifting, design, permutations=99).overall.p == 1


def test_order_does_not_matter():
    results = []
    for rows in (GAPPY, [GAPPY[at] for at in np.random.default_rng(2).permutation(len(GAPPY))]):
        table, overall, design = study(rows)
        found = (
            inference.family_agreement(overall, design, permutations=99),
            inference.family_change(overall, design),
            inference.personal_change(table, overall, design),
        )
        pairs = inference.pair_table(mfpy.metric_frequency(table), table.attributes.units())
        results.append((found, list(pairs.rows())))
    assert results[0] == results[1] and len(flat(astuple(results[0][0][1]))) > 100


def test_groups_without_roles_people_or_occasions():
    named = [(family, family + member, *rest) for family, member, *rest in ROWS]
    last = [row for row in ROWS if row[2] == 4]
    for _, overall, design in (study(named), redesigned(last, "Family")):
        found = inference.family_agreement(overall, design, permutations=99)
        assert (found.by_roles, found.overall.p, found.overall.families) == ((), 0.01, 24)
    anonymous, known = (inference.family_change(*s[1:]) for s in (redesigned(ROWS, "Family", "Session"), study(ROWS)))
    assert anonymous.trajectories[0].change.estimate == pytest.approx(known.trajectories[0].change.estimate)


def test_a_person_against_their_first_list():
    lists = {"pre": {"a": 5, "b": 5, "c": 5, "d": 5}, "post": {"b": 2, "c": 5, "d": 6, "e": 1}}
    rows = [("F", "Ann", when, "A", *mention) for when, scores in lists.items() for mention in scores.items()]
    for names in (("Member", "Session"), ("Session",)):
        table, overall, design = redesigned(rows, *names)
        found = inference.personal_change(table, overall, design)
        ((visit,),) = [course.visits for course in found.courses]
        assert [shift.fate for shift in visit.shifts] == ["went", "eased", "stayed", "worsened", "came"]
        assert (visit.occasion, visit.similarity, visit.items("came")) == ("post", overall.values[0, 1], ("e",))
        assert found.means[0][1][0].mean.low is None
        assert inference.portrait(table, overall, design).over_time.labels == ("pre", "post")


def test_one_family_is_described_and_not_tested():
    table, overall, design = study([row for row in ROWS if row[0] == "F01"])
    alone, picked = inference.portrait(table, overall, design), inference.portrait(*study(ROWS), "F01")
    assert alone.problems == picked.problems and list(alone.trees) == [f"Occasion {n}" for n in "1234"]
    assert alone.sittings[3].mean == pytest.approx(overall.select(alone.sittings[3].cases).summary().mean)
    assert sum(sum(problem.scores) for problem in alone.problems) == table.scores.sum()
    line = inference.family_change(overall, design).trajectories[0]
    assert (line.change.p, line.change.estimate.low, line.beyond_strangers) == (None, None, None)
    with pytest.raises(mfpy.InputError, match="at least 3 families"):
        inference.family_agreement(overall, design)


def test_the_table_of_pairs():
    mf = mfpy.metric_frequency(table_of(ROWS[:150]))
    found = inference.pair_table(mf)
    rows = [dict(zip(found.header, row, strict=True)) for row in found.rows()]
    assert {frozenset((row["Case 1"], row["Case 2"])) for row in rows} == {
        *map(frozenset, combinations(mf.table.cases, 2))
    }
    for row in rows[::17]:
        pair = mf.explain(row["Case 1"], row["Case 2"])
        assert [row[f"{p} MF"] for p in ("Overall", "Score", "Frequency")] == pytest.approx(
            [pair.overall, pair.score, pair.frequency]
        )
        assert row["Case 2"] == f"{row['Family 2']} {row['Member 2']} {row['Session 2']}"
    with pytest.raises(mfpy.InputError, match="1,124,250 pairs"):
        inference.pair_table(mfpy.metric_frequency(mfpy.Table(np.ones((1500, 1)))))


@pytest.mark.parametrize(
    ("names", "certain"),
    [
        ("1|2|10", True),
        ("T1|T2|T10", True),
        ("1 month|3 months|12 months", True),
        ("Pre|Mid|Post|Follow-up", True),
        ("before|after", True),
        ("Jan|February|Apr", True),
        ("Nov 2023|Jan 2024", True),
        ("2023-11-05|2024-01-02", True),
        ("Jan|Nov|Dec", False),
        ("01/12/2023|02/11/2023", False),
        ("Baseline|Week 4|Week 12|Post", False),
        ("2 months|6 weeks", False),
        ("antes|depois", False),
    ],
)
def test_the_order_of_occasions(names, certain):
    assert order_occasions(Attribute(names.split("|")).levels) == (tuple(names.split("|")), certain)


def test_a_doubtful_order_is_asked_for_and_can_be_given():
    rows = [(*row[:2], "dcba"[row[2] - 1], *row[3:]) for row in ROWS]
    with pytest.raises(mfpy.Question, match="do not tell their order"):
        inference.family_change(*study(rows)[1:])
    given = inference.family_change(*redesigned(rows, "Family", "Member", "Session", order="dcba")[1:])
    assert given.trajectories[0].change == inference.family_change(*study(ROWS)[1:]).trajectories[0].change


def test_refusals():
    with pytest.raises(mfpy.InputError, match="one person's on one occasion"):
        redesigned(ROWS, "Family", "Member")
    with pytest.raises(mfpy.InputError, match="not in the same arm"):
        inference.family_change(*redesigned(ROWS, "Family", "Member", "Session", arm="Member")[1:])
    with pytest.raises(mfpy.InputError, match="two occasions"):
        inference.family_change(*redesigned(ROWS, "Family")[1:])
    with pytest.raises(mfpy.InputError, match="needs families"):
        inference.family_agreement(*redesigned(ROWS, "Session")[1:])
    with pytest.raises(mfpy.InputError, match="whose list"):
        inference.family_agreement(*redesigned(ROWS, "Family", "Session")[1:])
    with pytest.raises(mfpy.InputError, match="lacks"):
        redesigned(ROWS, "Family", "Session", order=[1, 2])


def test_without_an_effect_tests_seldom_reject_and_intervals_cover():
    found = rates(30, truths(count=500), count=12, gaps="even", permutations=39)
    rejects, covers = (
        [rate for name, rate in found.items() if name.startswith(kind)] for kind in ("rejects", "covers")
    )
    assert 0.015 < np.mean(rejects) < 0.08 and max(rejects) < 0.2
    assert 0.92 < np.mean(covers) < 0.99 and min(covers) > 0.8
    assert found["wrongly: PERMANOVA by arm, without units"] > 0.5
