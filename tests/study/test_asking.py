"""Groups, and families and change, from an ordinary file to the numbers, the files, the report and the command."""

import io
import re
from collections import defaultdict
from itertools import combinations
from pathlib import Path

import numpy as np
import openpyxl
import pytest
from scipy import stats

import mfpy
from mfpy import Analysis, Files, Settings, inference
from mfpy.cli import main
from mfpy.inference import Estimate
from mfpy.study.sections.answers import with_interval
from mfpy.study.sections.families import Families
from mfpy.study.sections.groups import Groups
from tests.inference.simulation import strangers, study, with_gaps
from tests.read.writers import as_text
from tests.samples import as_csv, content, csv_rows, scores
from tests.studies import families
from tests.study.test_report import report
from web.app.examples import example

HEADER = ["Family", "Member", "Session", "Arm", "Problem", "Rating"]
FACTS = HEADER[:4]
ROWS = [(*row[:5], int(row[5])) for row in families(np.random.default_rng(0))]
TRIAL = as_text([HEADER, *ROWS])
FEW = [row for row in ROWS if row[0] < "F09" and row[2] in (1, 4)]
QUESTIONNAIRE = "Problem,{},{},{}\nSleep,6,5,2\nWork,5,5,0\nMood,4,6,7\nDebts,0,0,3\n"


def opened(header, rows, **options):
    return Analysis(as_text([header, *rows]), Settings(**options))


def by_family(rows):
    """Each family's mean MF on each occasion, from the matrix alone."""
    table, overall, _ = study(rows)
    lists = defaultdict(list)
    for at, key in enumerate(zip(*(table.attributes[name] for name in ("Arm", "Family", "Session")), strict=True)):
        lists[key].append(at)
    return {key: np.mean([overall.values[pair] for pair in combinations(own, 2)]) for key, own in lists.items()}


@pytest.fixture(scope="module")
def trial():
    return Analysis(TRIAL)


def test_an_ordinary_file_shows_the_planted_convergence(trial):
    slopes, means = defaultdict(list), by_family(ROWS)
    for arm, family in dict.fromkeys(key[:2] for key in means):
        slopes[arm].append(3 * np.polyfit(range(4), [means[arm, family, session] for session in "1234"], 1)[0])
    welch = stats.ttest_ind(slopes["A"], slopes["B"], equal_var=False)
    found = trial.family_change.differences[0].difference
    expected = np.mean(slopes["A"]) - np.mean(slopes["B"]), *welch.confidence_interval()
    assert found.estimate == pytest.approx(expected, abs=1e-4) and found.p < 0.001 and expected[1] > 0.1
    assert "that in Arm A less that in Arm B was {:.3f} (95% CI {:.3f} to {:.3f}; p < 0.001).".format(
        *expected
    ) in Families(trial).finding("family_change")
    assert trial.family_agreement.overall.real.value == pytest.approx(np.mean([*means.values()]))
    assert [one.roles for one in trial.family_agreement.by_roles] == [*combinations(["Child", "Father", "Mother"], 2)]


DESIGNS = {
    "members": (HEADER, lambda f, m, s, a: [f, m, s, a], 24, "families"),
    "roles": (["Family", "ID", "Role", *HEADER[2:]], lambda f, m, s, a: [f, f + m, m, s, a], 24, "families"),
    "ids alone": (["Couple", "ID", *HEADER[2:]], lambda f, m, s, a: [f, f + m, s, a], 24, "couples"),
    "patients": (["Patient", *HEADER[2:]], lambda f, m, s, a: [f + m, s, a], 72, "people"),
}  # fmt: skip


@pytest.mark.parametrize("design", DESIGNS)
def test_related_lists_are_permuted_whole_unasked(design):
    header, key, count, noun = DESIGNS[design]
    analysis = opened(header, [[*key(*row[:4]), *row[4:]] for row in ROWS])
    attributes = analysis.table.attributes
    expected = mfpy.compare_groups(analysis.proximity, attributes["Arm"], attributes[header[0]])
    assert analysis.group_by == "Arm" and analysis.group_test == expected and expected.units == count
    assert mfpy.compare_groups(analysis.proximity, attributes["Arm"]).p == 0.001 < 0.05 < expected.p
    assert analysis.telling_items == inference.telling_items(analysis.table, attributes["Arm"], attributes[header[0]])
    assert f"came from {count} {noun}, which were permuted" in next(Groups(analysis).remarks())


def test_where_families_are_compared_each_person_is_a_unit():
    for design in ([], [("Member", "person")]):
        assert opened(HEADER, FEW, group_by="Family", design=design).group_test.units == 24


def test_a_person_without_a_family_is_still_one_unit():
    rows = [[family + member, session, family * (family != "F01"), *rest] for family, member, session, *rest in FEW]
    analysis = opened(["Patient", "Session", "Family", *HEADER[3:]], rows)
    assert analysis.group_test.units == 7 + 3
    assert "We left out 6 cases whose group" in next(Families(analysis).remarks("family_agreement"))


def test_blanks_small_groups_and_cases_that_are_left_out():
    sites = ["North"] * 10 + ["South"] * 10 + ["East"] * 2 + [""] * 2
    analysis = Analysis(as_csv(scores(24, 12, raised=(2, 5)), Site=sites), Settings(exclude=["P1"]))
    with pytest.raises(mfpy.Question, match='fewer: "East"') as asked:
        analysis.group_test  # noqa: B018
    answered = analysis.under(analysis.settings.changed(**asked.value.choices[0].options))
    alone = answered.proximity.select([f"P{number}" for number in range(2, 21)])
    assert answered.group_test.f == pytest.approx(mfpy.compare_groups(alone, sites[1:20]).f)
    assert [*Groups(answered).remarks()][:3] == [
        "The 19 cases were treated as independent.",
        "We left out 2 cases whose Site is blank.",
        "These groups took no part: East.",
    ]


def test_numbered_arms_get_a_question_and_other_numbers_are_tested_as_such():
    source = as_csv(scores(24, 12, raised=(2, 5)), Condition=[1, 2, 3] * 8, Age=range(30, 54))
    analysis = Analysis(source, Settings(attributes=["Condition", "Age"]))
    with pytest.raises(mfpy.Question, match="1, 2, 3") as asked:
        analysis.group_test  # noqa: B018
    answers = (analysis.under(analysis.settings.changed(**choice.options)) for choice in asked.value.choices)
    assert [answer.group_test.freedom for answer in answers] == [(2, 21), (1, 22)]
    assert "with Age, taken as a number" in Groups(analysis.under(analysis.settings.changed(group_by="Age"))).finding()


def test_couples_on_one_occasion():
    rows = [row for row in ROWS if row[1] != "Child" and row[2] == 4]
    analysis = opened(["Couple", "Role", "Problem", "Rating"], [[*row[:2], *row[4:]] for row in rows])
    assert Families(analysis).asked == ["family_agreement", "portrait"]
    members = np.array([case.split(" / ") for case in analysis.proximity.labels])
    same = members[:, None] == members
    real, pseudo = (analysis.proximity.values[(same[..., 0] == own) & ~same[..., 1]].mean() for own in (True, False))
    assert f"{real:.3f} in 24 couples and {pseudo:.3f} in pseudo-couples" in Families(analysis).finding(
        "family_agreement"
    )


def test_missing_members_and_sessions_and_a_distance():
    rows = with_gaps(np.random.default_rng(1), ROWS)
    table, overall, design = study(rows)
    analysis = opened(HEADER, rows, n=6, scale_max=7)
    ours, theirs = analysis.family_change.trajectories[1], inference.family_change(overall, design).trajectories[1]
    assert ours.change.estimate == pytest.approx(theirs.change.estimate) and len(table.cases) < 220
    apart = Families(analysis.under(analysis.settings.changed(measure="cityblock", blanks="zero", arm="")))
    assert apart.finding("family_agreement").startswith("Members agreed more")
    assert apart.analysis.family_agreement.overall.difference.value < 0 and "pairs" not in apart.tables()


@pytest.mark.parametrize(
    ("headings", "options"),
    [("Session 1,Session 2,Session 10", {}), ("Pre,Mid,Post", {}), ("S1,S2,S3", {"one_person": True})],
)
def test_one_patient_with_a_column_a_session(headings, options):
    source = QUESTIONNAIRE.format(*headings.split(",")).encode()
    analysis = Analysis(source, Settings(layout="columns", **options))
    similarity = mfpy.metric_frequency(mfpy.Table([[6, 5, 4, 0], [2, 0, 7, 3]])).overall.values[0, 1]
    assert Families(analysis).finding("portrait") == (
        f"The list at {headings.split(',')[-1]} had a similarity of {similarity:.3f} to the first. Of 3 problems "
        "raised at first, 1 had gone, 1 had eased and 1 had worsened by the last list. By then, 1 new problem had come."
    )
    assert csv_rows(content(analysis, "persons.csv"))[-1][2:] == ["Work", "Sleep", "–", "Mood", "Debts"]
    told = " ".join(report(source, analysis.settings).parts["Families and change"])
    assert told.count("1 had gone") == 1 and "p =" not in told


@pytest.mark.parametrize("headings", ["T1,T2,T3", "Ana session 1,Rui session 1,Ana session 2"])
def test_other_headings_are_not_taken_for_one_persons_sessions(headings):
    assert Analysis(QUESTIONNAIRE.format(*headings.split(",")).encode(), Settings(layout="columns")).cast.people == 3


def test_labels_that_join_a_person_and_a_session_are_not_one_persons():
    rows = [[f"{who}|s{session}", session, 2, 3] for who in ("Ana", "Rui") for session in (1, 2)]
    for heading in ("Patient session", "Panelist|Product|Session"):
        assert opened([heading, "Sleep", "Work", "Mood"], rows, layout="table").cast.people == 4


def test_a_name_or_a_part_of_the_measure_is_not_offered_as_a_group():
    source = as_csv(scores(12, 6), Title=[f"Story {letter}" for letter in "abcdefghijkl"], Sex="FM" * 6)
    analysis = Analysis(source, Settings(attributes=["Title", "Sex"]))
    assert analysis.possible_groups == ["Sex"]
    assert analysis.under(analysis.settings.changed(measure="gower", types=[("Sex", "nominal")])).group_by is None


def test_one_family_is_the_same_alone_and_among_many_and_is_never_tested(trial):
    rows = [[*row[1:3], *row[4:]] for row in ROWS if row[0] == "F03"]
    alone = opened(["Member", "Session", "Problem", "Rating"], rows, n=6, scale_max=7)
    picked, means = trial.under(Settings(family="f03")).portrait, by_family(ROWS)
    for found in (alone.portrait, picked):
        assert [sitting.mean for sitting in found.sittings] == pytest.approx([means["A", "F03", s] for s in "1234"])
        assert [*found.trees] == [f"Occasion {session}" for session in "1234"]
    assert ">Mother<" in Files(alone.under(alone.settings.changed(export_attributes=FACTS))).figure("first-list").svg
    assert alone.portrait.problems == picked.problems and Families(alone).asked == ["portrait", "personal_change"]
    with pytest.raises(mfpy.InputError, match="one family, so there is nothing to test"):
        alone.group_test  # noqa: B018


def test_a_doubtful_order_of_occasions_is_asked_for():
    seasons = {1: "Winter", 4: "Autumn"}
    analysis = opened(HEADER, [[*row[:2], seasons[row[2]], *row[3:]] for row in FEW])
    with pytest.raises(mfpy.Question, match='"Winter", "Autumn"') as asked:
        analysis.family_change  # noqa: B018
    assert "change" not in Families(analysis.shared).tables()
    expected = opened(HEADER, FEW).family_change.trajectories[0].change.estimate.value
    for sign, order in ((1, asked.value.choices[0].options["occasion_order"]), (-1, ["Autumn", "Winter"])):
        found = analysis.under(Settings(occasion_order=order)).family_change
        assert found.trajectories[0].change.estimate.value == pytest.approx(sign * expected)


def test_the_table_of_pairs():
    analysis = opened(HEADER, FEW, export_attributes=["Family", "Session"])
    header, *rows = csv_rows(content(analysis, "pairs.csv"))
    assert header[:6] == ["Case 1", "Case 2", "Family 1", "Family 2", "Session 1", "Session 2"] and len(rows) == 8 * 15
    for first, second, home, other, _, _, *values in rows:
        at = tuple(analysis.proximity.positions([first, second]))
        expected = [analysis.mf.matrix(name.split()[0].lower()).values[at] for name in header[6:]]
        assert home == other and [*map(float, values)] == pytest.approx(expected)
    assert len(csv_rows(content(analysis.under(Settings(all_pairs=True)), "pairs.csv"))) == 1 + 48 * 47 // 2


@pytest.mark.parametrize("options", [{}, {"code_cases": True}, {"code_cases": True, "export_attributes": FACTS}])
def test_neither_codes_nor_ticks_change_a_p(options):
    rows = [[*row[:5], int(row[5])] for row in strangers(np.random.default_rng(2), 6) if row[2] < 3]
    expected = opened(HEADER, rows).family_agreement.overall
    found = opened(HEADER, rows, **options).shared.family_agreement.overall
    assert (found.p, *found.difference) == pytest.approx((expected.p, *expected.difference)) and found.p > 0.01


@pytest.mark.parametrize(
    ("ticked", "allowed"),
    [([], ""), (["Arm"], "arm"), (["Session", "Member"], "time role"), (FACTS, "arm time role")],
)
def test_files_hold_no_family_name_and_no_attribute_that_is_not_ticked(ticked, allowed):
    rows = [[f"Zqhome{f}", f"Zqrole{m}", f"Zqtime{'xyz'[s // 2]}", f"Zqarm{a}", *rest] for f, m, s, a, *rest in FEW]
    asked = {"group_by": "Arm", "family": "ZqhomeF02", "occasion_order": ["Zqtimex", "Zqtimez"]}
    analysis = opened(HEADER, rows, code_cases=True, export_attributes=ticked, **asked).shared
    written, names = content(analysis, "settings.json").decode(), []
    for section in (one for one in (Groups(analysis), Families(analysis)) if one.applies):
        written += str([(make(), list(make().rows)) for make in section.tables().values()])
        written += str([*section.methods(), *section.findings(), *(one.draw().svg for one in section.pictures())])
        names += [one.name for one in section.pictures()]
    assert set(re.findall("Zq(home|role|time|arm)", written)) == set(allowed.split())
    assert "change" in names and ("family-trees" in names) == ("Family" in ticked)


def test_the_report_and_the_workbook():
    analysis = opened(HEADER, FEW, export_attributes=FACTS, group_by="Arm", family="F02")
    without = ["Additive tree", "Clusters", "Map", "Measures"]
    read = report(analysis.source, analysis.settings, report_without=without)
    assert Groups(analysis).finding() in read.parts["Groups"][0]
    assert all(Families(analysis).finding(result) in read.prose for result in Families(analysis).asked)
    assert {"Anderson", "Holm", "Welch", "Westfall"} <= {text.split(",")[0] for text in read.parts["References"]}
    book = openpyxl.load_workbook(io.BytesIO(content(analysis, "tables.xlsx")))
    assert {"Groups", "Group items", "Families", "Change", "Change tests", "Persons", "Pairs"} <= {*book.sheetnames}
    permanova = next(row for row in book["Group tests"].values if row[0] == "PERMANOVA")
    assert permanova[1] == pytest.approx(analysis.group_test.f)


def test_a_study_without_families_has_no_such_section_in_its_files():
    analysis = Analysis(as_csv(scores(8, 6))).shared
    assert not Families(analysis).applies and Families(analysis.under(Settings(family=""))).answered == ["portrait"]


def test_too_few_families_leave_the_other_files_whole():
    analysis = opened(HEADER, [row for row in FEW if row[0] < "F03"], export_attributes=FACTS, group_by="Arm")
    told = [*Groups(analysis.shared).findings(), *Families(analysis.shared).findings()]
    assert "could not be compared by Arm" in told[0] and "could not be compared with strangers" in told[1]
    assert "described and not tested" in told[2] and "p =" not in " ".join(told)
    with pytest.raises(mfpy.InputError, match="at least 3 families"):
        Files(analysis).write("families.csv")


def test_the_command(tmp_path, capsys, trial):
    (source := tmp_path / "trial.csv").write_bytes(TRIAL)
    flags = ["--export-attributes", *FACTS, "--group-by", "Arm", "--also", "change-tests.csv", "change.svg"]
    assert main([str(source), "--out", str(tmp_path / "out"), *flags]) == 0
    said = " ".join(capsys.readouterr().out.split())
    assert Groups(trial).finding() in said and Families(trial).finding("family_change") in said
    tests = csv_rows((tmp_path / "out/group-tests.csv").read_bytes())
    assert float(tests[1][-1]) == trial.group_test.p


def test_the_walkthroughs_quote_the_examples_and_their_commands_run(tmp_path, monkeypatch):
    page = (Path(__file__).parents[2] / "docs/walkthroughs.md").read_text("utf-8")
    family, clinic = (Analysis(*example(name)).shared for name in ("families", "clinic"))
    by_outcome = clinic.under(clinic.settings.changed(group_by="Improvement"))
    told = " ".join(text for part in (Families(family), Groups(clinic), Groups(by_outcome)) for text in part.findings())
    quotes = [" ".join(quote.replace(">", "").split()) for quote in re.findall(r"(?m)(?:^> .*\n)+", page)]
    assert len(quotes) == 6 and [quote for quote in quotes if quote not in told] == []
    monkeypatch.chdir(tmp_path)
    for command in re.findall(r"(?m)^mfpy (.*)", page):
        name, *flags = command.replace("--also report", "--also xml").split()  # the report is slow, and tested above
        Path(name).write_bytes(example(Path(name).stem)[0])
        assert main([name, *flags]) == 0


@pytest.mark.parametrize(
    ("estimate", "text"),
    [
        (Estimate(0.25, 0.2, 0.3), "0.250 (95% CI 0.200 to 0.300)"),
        (Estimate(-0.00079, -0.008, 0.0061), "−0.0008 (95% CI −0.0080 to 0.0061)"),
        (Estimate(0.5, 0.5, 0.5), "0.500"),
        (Estimate(0.0), "0.000"),
    ],
)
def test_figures_in_a_sentence(estimate, text):
    assert with_interval(estimate) == text
