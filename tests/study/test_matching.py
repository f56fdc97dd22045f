"""Match and Items in the library, the files and the command."""

import csv
import io
import re
from dataclasses import fields
from pathlib import Path

import numpy as np
import pytest

import mfpy
from mfpy.cli.command import main
from mfpy.core.errors import InputError, Question
from mfpy.study.analysis import Analysis
from mfpy.study.files import Files
from mfpy.study.questions.list_text import list_text, parse_list, read_list
from mfpy.study.questions.new_list import NewList
from mfpy.study.sections.items import Items
from mfpy.study.sections.match import Match
from mfpy.study.settings import OPTIONS, Settings
from tests.samples import unpacked
from web.app.examples import example

CLINIC = Analysis(*example("clinic"))
NEW = {"Worry": 6, "I suddenly cannot breathe.": 7, "Tension": 4}
SMALL = b"id,Sex,Sleep,Work,Money\nAna,F,3,0,0\nBo,M,3,1,0\nCy,F,3,0,1\nDi,M,0,5,2\nEd,F,3,1,0\nFay,,0,0,4\n"


def clinic(**changes):
    return CLINIC.under(CLINIC.settings.changed(**changes))


def small(**changes):
    return Analysis(SMALL, Settings(attributes=["Sex"], **changes))


def rows(analysis, name):
    return list(csv.reader(io.StringIO(b"".join(Files(analysis).write(name)).decode("utf-8-sig"))))


def answered(analysis, choice=0):
    with pytest.raises(Question) as caught:
        analysis.matches  # noqa: B018
    return analysis.under(analysis.settings.changed(**caught.value.choices[choice].options))


def test_a_list_is_coded_as_the_study_was_and_builds_no_square(monkeypatch):
    square, table = CLINIC.proximity, CLINIC.table
    row = [{"Worry": 6, "Panic": 7, "Tension": 4}.get(item, 0) for item in table.items]
    whole = mfpy.metric_frequency(mfpy.Table(np.vstack([table.scores, row])), CLINIC.mf.n, 7).overall.values
    monkeypatch.setattr("mfpy.measures.mf_kernel.mf_squares.__code__", (lambda *_: 1 / 0).__code__)
    analysis = clinic(new_list=NEW, outcome="Improvement")
    assert analysis.matches.all_similarities == pytest.approx(whole[-1, :-1], abs=1e-12)
    assert Match(analysis).accuracy().startswith("Matching predicted better")
    assert analysis.proximity is square


def test_it_says_when_matching_is_no_use():
    assert "do not rely on it" in Match(clinic(new_list=NEW, outcome="Age")).accuracy()


def test_codes_themes_and_merges_apply_to_the_list():
    themes = [(name, "Anxiety" if name in ("Worry", "Panic") else "") for name, _ in CLINIC.codebook.category_list]
    book = mfpy.coding.Codebook(CLINIC.codebook.coded, themes, level="themes")
    analysis = clinic(codebook=book, repeats="mean", recode=[("Tension", "Strain")], new_list=NEW)
    analysis = analysis.under(analysis.settings.changed(new_list={"my mind will not stop racing.": 6, **NEW}))
    new = NewList(analysis)
    assert new.counts_as("I suddenly cannot breathe.") == new.counts_as("Worry") == ("Anxiety",)
    assert new.scores() == pytest.approx({"Anxiety": 19 / 3, "Strain": 4})
    assert new.suggest("racing mind", 1) == ["Anxiety"]


def test_new_words_and_two_scores_for_an_item_get_questions():
    asked = clinic(new_list={"I lie awake all night": 5, "Poor sleep": 3})
    assert NewList(answered(answered(asked))).scores() == {"Poor sleep": 5}
    assert answered(asked, 1).matches.unknown == ("I lie awake all night",)


@pytest.mark.parametrize(
    "changes",
    [
        {"new_list": {"Sleep": 1, "Work": 1, "Money": 1}},
        {"new_list": {"Sleep": 9}},
        {"new_list": {"Work": 9}, "item_tops": {"Sleep": 3}, "code_items": True},
        {"new_list": {"Sleep": 1}, "measure": "jaccard"},
        {"new_list": {"Sleep": 1}, "case_to_match": "Bo"},
        {"case_to_match": "Bo", "match_where": {"Gone": "x"}},
    ],
)
def test_what_does_not_fit_gets_a_question_whose_answer_works(changes):
    assert answered(small(**changes)).matches.cases


def test_a_shifted_scale_shifts_the_list_and_a_study_without_scores_needs_none():
    listed = b"id,item,score\nA,x,0\nA,y,2\nB,x,1\nC,y,0\n"
    assert NewList(Analysis(listed, Settings(layout="long", shift=True, new_list={"x": 0}))).scores() == {"x": 1}
    ticks = Analysis(b"id,x,y\nA,1,0\nB,1,1\nC,0,1\n", Settings(new_list=[("x", None)]))
    assert NewList(ticks).scores() == {"x": 1}
    with pytest.raises(InputError, match="these have none"):
        NewList(small(new_list=[("Sleep", None)])).scores()


def test_ties_share_a_rank_and_none_is_cut():
    found = rows(small(case_to_match="Ana", match_count=1, export_attributes=["Sex"]), "match.csv")
    assert [[row[0], row[1], *row[3:]] for row in found[1:]] == [
        ["1", "Bo", "Sleep", "M"],
        ["1", "Cy", "Sleep", "F"],
        ["1", "Ed", "Sleep", "F"],
    ]
    same = rows(Analysis(mfpy.Table(np.ones((60, 2)))), "nearest.csv")
    assert len(same) == 1 + 60 * 50 and {(row[1], row[4]) for row in same[1:]} == {("1", "9")}


def test_filters():
    analysis = clinic(new_list=NEW, match_where={"Sex": "f"}, match_least={"Age": 30}, match_most={"Age": 40})
    about, found = analysis.attributes, analysis.matches
    passing = [sex == "F" and 30 <= int(age) <= 40 for sex, age in zip(about["Sex"], about["Age"], strict=True)]
    assert (~np.isnan(found.all_similarities)).tolist() == passing


@pytest.mark.parametrize(
    "changes",
    [
        {"new_list": {"Unheard of": 2}},
        {"case_to_match": "Gone", "items_by": "Gone"},
        {"case_to_match": "Ana", "outcome": "Sex", "export_attributes": ["Sex"]},
        {"case_to_match": "Ana", "outcome": "Gone"},
    ],
)
def test_a_refusal_stops_no_other_file(changes):
    files, name = Files(small(**changes)), "outcome.csv" if "outcome" in changes else "match.csv"
    inside = unpacked("", b"".join(files.write("all.zip")))
    assert f"{name} is not included".encode() in inside["/README.txt"]
    assert {"/items.csv", "/report.docx/word/document.xml", "/tables.xlsx/xl/workbook.xml"} <= inside.keys()
    with pytest.raises(InputError):
        files.write(name)


def test_items_by_their_definitions():
    analysis = small(items_by="Sex", export_attributes=["Sex"])
    assert [row[:2] for row in rows(analysis, "items.csv")[1:]] == [["Sleep", "4"], ["Money", "3"], ["Work", "3"]]
    assert "“Sleep”, raised by 4, or 67% (95% CI " in Items(analysis).finding()
    by_sex = [row[:4] for row in rows(analysis, "items-by-group.csv")[1:3]]
    assert by_sex == [["Sleep", "F", "3", "3"], ["Sleep", "M", "2", "1"]]
    assert float(rows(analysis, "saturation.csv")[1][1]) == pytest.approx(10 / 6)
    assert "salience.csv" not in Files(analysis).names()
    ordered = Analysis(b"id,item\nA,x\nA,y\nB,y\nC,x\nC,z\nC,y\n", Settings(layout="long"))
    first = rows(ordered, "salience.csv")[1]
    assert (first[0], float(first[3]), float(first[6])) == ("x", pytest.approx(2 / 3), pytest.approx(2 / 3))


def test_typed_lists():
    typed = "1. Sleep (5/7)\n\n- Work: 2,5\nMoney\t4\nItem 3\nNo score"
    entries = [("Sleep", 5), ("Work", 2.5), ("Money", 4), ("Item 3", None), ("No score", None)]
    assert parse_list(typed, {"item3"}) == entries == parse_list(list_text(entries), {"item3"})
    assert list_text(whole := [("I cannot sleep.", 3)]) == "I cannot sleep. (3)"
    assert parse_list(list_text(whole)) == whole
    assert parse_list("Born in 1990", scored=False) == [("Born in 1990", None)]


@pytest.mark.parametrize(
    "content",
    [
        b"Worry: 6\nLow mood: 2",
        b"Worry,6\nLow mood,2",
        b'"Worry","6"\n"Low mood","2"',
        b"What;How bad\nWorry;6\nLow mood;2",
        b"Patient,Worry,Anger,Low mood\nNew,6,,2",
        b"Patient,Problem,Category,Rating,Age\nNew,Worry,x,6,40\nNew,Low mood,y,2,40",
    ],
)
def test_lists_in_files(content):
    assert read_list(content, CLINIC.reading) == [("Worry", 6), ("Low mood", 2)]


def test_a_file_of_several_lists_is_refused():
    for content in (b"Patient,Problem,Rating\nA,Worry,6\nB,Worry,2", b"a,b\n1,2\n3,4"):
        with pytest.raises(InputError, match="several"):
            read_list(content, CLINIC.reading)


def test_the_command(tmp_path, capsys):
    (data := tmp_path / "data.csv").write_bytes(SMALL)
    words = [str(data), "--out", str(tmp_path / "out"), "--attributes", "Sex", "--also", "items.svg"]
    words += ["--new-list", "Sleeping badly", "3", "--match-count", "1"]
    assert main(words) == 2 and "--new-codes 'Sleeping badly' Sleep" in capsys.readouterr().err
    assert main([*words, "--new-codes", "Sleeping badly", "Sleep"]) == 0
    assert (tmp_path / "out/match.csv").read_text("utf-8-sig").splitlines()[1].startswith("1,Ana,")


def test_the_command_takes_a_list_from_a_file_and_says_what_it_found(tmp_path, capsys):
    (data := tmp_path / "clinic.csv").write_bytes(example("clinic")[0])
    (saved := tmp_path / "saved.json").write_text(clinic(case_to_match="Simulated 3").settings.to_json(), "utf-8")
    (new := tmp_path / "new.txt").write_text(list_text(NEW.items()))
    words = [str(data), "--out", str(tmp_path / "out"), "--settings", str(saved), "--outcome", "Improvement"]
    assert main([*words, "--match", str(new), "--export-attributes", "Improvement"]) == 0
    said = " ".join(capsys.readouterr().out.split())
    assert f"like the new list was {clinic(new_list=NEW).matches.cases[0]}," in said and "not clinical advice" in said
    assert (tmp_path / "out/outcome.csv").exists() and "breathe" not in (tmp_path / "out/settings.json").read_text()


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--match-count 3", "a list or a case to match"),
        ("--case-to-match Bo --outcome Sex", "--export-attributes"),
        ("--case-to-match Bo --new-list Sleep 1", "The new list: (without --case-to-match)"),
        ("--case-to-match Bo --match-where Gone x", "Drop it: (without --match-where)\n"),
    ],
)
def test_the_command_refuses_what_it_cannot_answer(flags, words, tmp_path, capsys):
    (data := tmp_path / "data.csv").write_bytes(SMALL)
    assert main([str(data), "--out", str(tmp_path / "out"), "--attributes", "Sex", *flags.split()]) == 2
    assert words in capsys.readouterr().err


def test_no_setting_hides_another_of_the_same_name():
    assert sum(len(fields(group)) for group in vars(Settings()).values()) == len(OPTIONS)


@pytest.mark.parametrize("coded", [False, True])
def test_shared_settings_keep_a_picked_case_and_lose_a_new_list_even_under_their_seal(coded):
    def reopened(**changes):
        asked = {"match_where": {"Sex": "F"}, "outcome": "Sex", "code_cases": coded, **changes}
        saved = b"".join(Files(small(**asked)).write("settings.json"))
        return Analysis(SMALL, Settings.from_json(saved)).settings.matching

    assert reopened(new_list={"Sleep": 3}) == reopened(case_to_match="Bo") == Settings().matching
    assert reopened(new_list={"Sleep": 3}, export_attributes=["Sex"]) == Settings(outcome="Sex").matching
    kept = reopened(case_to_match="Bo", export_attributes=["Sex"])
    assert (kept.case_to_match, kept.match_where) == ("Bo", (("Sex", "F"),))


def test_the_report_cites_its_methods_and_gives_no_mean_of_ticks():
    report = unpacked("", b"".join(Files(clinic(new_list=NEW)).write("report.docx")))["/word/document.xml"]
    assert all(name in report for name in (b"Wilson, E. B.", b"Sutrop, U.", b"Gilboa, I.", b"Mean score where"))
    ticks = Items(Analysis(mfpy.Table([[1, 0], [1, 1], [0, 1]])))
    assert ticks.narrow(ticks.overall()).header[-1] == "Share to"


def test_the_manuals_walk_through_the_clinic_gives_its_figures():
    manual = (Path(__file__).parents[2] / "docs/matching.md").read_text("utf-8")
    analysis = answered(clinic(new_list=NewList(CLINIC).parse("\n".join(re.findall(r"(?m)^    (.+)", manual)))))
    said = [*Match(analysis).findings(), Items(analysis).finding(), Items(analysis).salience_finding()]
    figures = re.findall(r"\d+\.\d+|\d+%", " ".join(said))
    assert len(figures) > 15 and [figure for figure in figures if figure not in manual] == []


def test_noise_is_seldom_called_predictable_and_the_interval_covers_most_patients():
    table, random, expect = CLINIC.table, np.random.default_rng(1), mfpy.inference.expected_outcome
    found = mfpy.match(table, "Simulated 1")
    verdicts = [expect(table, CLINIC.proximity, found, random.normal(size=160)).accuracy.verdict for _ in range(40)]
    assert verdicts.count("better") <= 2
    outcome, covered = table.attributes["Improvement"], 0
    for case, truth in zip(table.cases, outcome.numbers, strict=True):
        _, low, high = expect(table, CLINIC.proximity, mfpy.match(table, case), outcome).expected[0]
        covered += low <= truth <= high
    assert 0.92 <= covered / 160 <= 0.98


def test_only_a_figure_that_rests_on_the_matrix_names_it():
    files, names = Files(small(items_by="Sex")), ("items", "saturation", "item-heat-map")
    assert ["MF similarity" in files.figure(name).svg for name in names] == [False, False, True]
