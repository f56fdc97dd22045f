"""Which lists belong together is answered once, and every result follows that answer."""

import numpy as np
import pytest

from mfpy import Analysis, InputError, Settings
from mfpy.coding import Codebook, edits
from mfpy.study.sections.clusters import Clusters
from mfpy.study.sections.families import Families
from mfpy.study.sections.items import Items
from tests.read.writers import as_text
from tests.samples import content, scores

ITEMS = ["Sleep", "Work", "Mood", "Money", "Family life", "Health", "Drink", "Panic"]


def opened(facts, **options):
    """A table with these columns before its scores."""
    rows = zip(zip(*facts.values(), strict=True), scores(36, 8, raised=(2, 5)).astype(int).tolist(), strict=False)
    source = as_text([[*facts, *ITEMS], *([*own, *row] for own, row in rows)])
    label, *others = facts
    return Analysis(source, Settings(layout="table", labels=[label], attributes=others, **options))


def test_patients_who_each_came_on_their_own_day_are_not_one_person():
    days = [f"2026-03-{day:02}" for day in range(1, 15)]
    facts = {"Patient": [*"ABCDEFGHIJKLMN"], "Session date": days, "Diagnosis": ["GAD", "MDD"] * 7}
    analysis = opened(facts, design={"Session date": "occasion"})
    assert (analysis.cast.people, analysis.group_test.units) == (14, 14)
    assert analysis.under(analysis.settings.changed(one_person=True)).cast.people == 1


def test_one_patients_sessions_give_no_interval_and_no_saturation():
    analysis = opened({"Week": [f"Week {week}" for week in range(1, 7)]})
    assert {item.share.low for item in analysis.item_counts.items} == {None}
    assert not Items(analysis).has_curve and "interval" not in " ".join(Items(analysis).methods())
    with pytest.raises(InputError, match="nobody else"):
        analysis.under(analysis.settings.changed(case_to_match="Week 1")).matches  # noqa: B018


def test_the_clusters_of_one_family_are_not_stable_merely_for_being_one_family():
    facts = {"Form": [f"Form {n}" for n in range(16)], "Family": ["Silva"] * 16}
    together, apart = (Clusters(opened(facts, design={"Family": part})).stability.jaccard for part in ("group", "none"))
    assert together == apart and max(together) < 1


def test_people_who_are_found_from_the_design_are_kept_whole_in_items_and_match():
    who = [name for name in "ABCDEFGHIJKL" for _ in range(3)]
    facts = {"Form": [f"Form {n}" for n in range(36)], "Tag": who, "Visit": [1, 2, 3] * 12}
    facts["Gain"] = np.repeat(np.arange(12) % 5, 3).tolist()
    found, told = (
        opened(facts, design={"Visit": "occasion", "Tag": part}, case_to_match="Form 0", outcome="Gain")
        for part in ("none", "person")
    )
    assert found.item_counts == told.item_counts and found.item_counts.units == 12
    assert (found.matches.candidates, found.outlook.accuracy.units) == (33, 11)


def test_a_sentence_that_one_patient_repeats_in_every_session_stays_private():
    own, common = "My husband Zed frightens me", "I cannot get to sleep"
    rows = [["Ana", own, 6, 5], ["Ana", common, 4, 4], ["Rui", common, 7, 3], ["Rui", "Work", 2, 2]]
    book = edits.assign(edits.assign(Codebook(), own, own), common, common)
    source = as_text([["Patient", "Problem", "Session 1", "Session 2"], *rows])
    table = content(Analysis(source, Settings(layout="sessions", codebook=book)), "table.csv")
    assert b"Zed" not in table and common.encode() in table


def test_a_session_that_comes_from_the_headings_can_be_left_out():
    source = b"Patient,Problem,Session 1,Session 2\nAna,Sleep,6,5\nAna,Work,4,4\nRui,Sleep,7,3\nRui,Debts,2,2"
    analysis = Analysis(source, Settings(layout="sessions", exclude_where=[("Session", "Session 1")]))
    assert analysis.table.cases == ("Ana / Session 2", "Rui / Session 2")


def test_the_last_session_says_how_few_came_to_it():
    source = b"Patient,Problem,Session 1,Session 2,Session 3\nAna,Sleep,6,5,4\nRui,Sleep,7,3,\nEva,Debts,2,2,"
    finding = Families(Analysis(source, Settings(layout="sessions"))).finding("personal_change")
    assert finding.startswith("At Session 3 (1 person), ")
