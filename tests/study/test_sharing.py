"""Codes, sealed settings and the saved study."""

import io
import json
import random
import re
import zipfile

import numpy as np
import pytest
from scipy.stats import spearmanr

import mfpy
from mfpy import Analysis, InputError, Settings
from tests.read.writers import as_text, as_xlsx
from tests.samples import content, csv_rows, scores, unpacked

ROSTER = [f"Person {number:03}" for number in range(60)]
ITEMS = [f"Trouble {letter}" for letter in "ABCDEFGHIJKLMNOPQRST"]
SCORES = scores(60, 20, raised=(2, 5)).astype(int).tolist()
WIDE = [["Name", *ITEMS], *([name, *row] for name, row in zip(ROSTER, SCORES, strict=True))]
LONG = [["Name", "Problem", "Score"]]
LONG += [[name, item, score] for name, *row in WIDE[1:] for item, score in zip(ITEMS, row, strict=True) if score]
CODED = Settings(code_cases=True, code_items=True)
WORK = {"exclude": [3], "recode": [[1, "Worry"], [2, "Worry"]], "repeats": "mean", "item_tops": [[4, 9]]}


def key(analysis):
    return {code: name for code, name, _ in csv_rows(content(analysis, "key.csv"))[1:]}


def shuffled(rows):
    return [rows[0], *random.Random(0).sample(rows[1:], len(rows) - 1)]


def by_name(analysis):
    names, matrix = key(analysis), analysis.proximity
    order = np.argsort([names[code] for code in matrix.labels])
    return sorted(names[code] for code in matrix.labels), matrix.values[np.ix_(order, order)].round(12).tolist()


@pytest.mark.parametrize("rows", [WIDE, LONG], ids=["wide", "long"])
def test_neither_codes_nor_rows_follow_the_file(rows):
    analysis = Analysis(as_text(rows), CODED.changed(exclude=ROSTER[:8]))
    names = key(analysis)
    for name in ("overall.csv", "table.csv", "membership.csv", "coordinates.csv"):
        codes = [row[0] for row in csv_rows(content(analysis, name))[1:]]
        assert codes == sorted(codes)
    assert abs(spearmanr([names[code] for code in codes], codes).statistic) < 0.4
    assert all(list(notice.cases) == sorted(notice.cases) for notice in analysis.shared.notices)


@pytest.mark.parametrize("code_items", [False, True])
def test_the_order_of_a_lists_rows_leaves_no_trace(code_items):
    """Only the order within each person's own list may show, since salience is computed from it."""
    own = {name: iter([row for row in LONG if row[0] == name]) for name, *_ in LONG}
    mixed, settings = [next(own[name]) for name, *_ in shuffled(LONG)], Settings(code_cases=True, code_items=code_items)
    first, second = (unpacked("", content(Analysis(as_text(rows), settings), "all.zip")) for rows in (LONG, mixed))
    assert [name for name in first if first[name] != second[name]] == []


def test_a_roster_alone_does_not_give_the_codes():
    guessed = [WIDE[0], *([name, *row] for name, row in zip(ROSTER, reversed(SCORES), strict=True))]
    real, guess = (key(Analysis(as_text(rows), CODED)) for rows in (WIDE, guessed))
    assert sum(real[code] == guess[code] for code in real if code.startswith("C")) < 6


def test_codes_outlast_merges_exclusions_and_saving_in_another_format():
    plain, worked = Analysis(as_text(WIDE), CODED), Analysis(as_xlsx(WIDE), CODED.changed(**WORK, missing=[7]))
    assert plain.codes.cases == worked.codes.cases


@pytest.mark.parametrize("rows", [WIDE, LONG], ids=["wide", "long"])
def test_coded_settings_fit_the_same_rows_in_another_order(rows):
    work = {"exclude": [ROSTER[2]], "recode": [[ITEMS[0], "Worry"], [ITEMS[5], "Worry"]], "repeats": "mean"}
    first = Analysis(as_text(rows), CODED.changed(**WORK | work))
    again = Analysis(as_text(shuffled(rows)), Settings.from_json(content(first, "settings.json")))
    assert by_name(again) == by_name(first)
    assert key(again) == key(first)
    assert "Worry" in key(again).values()


@pytest.mark.parametrize(
    ("rows", "work"),
    [
        (WIDE, {"exclude": [3]}),
        (WIDE, {"skip_rows": [4]}),
        (LONG, {"recode": [[5, "Worry"], [9, "Worry"]], "repeats": "mean"}),
        ([row[1:] for row in WIDE], {"labels": [], "exclude": ["3"]}),
    ],
)
def test_coded_settings_that_count_rows_refuse_another_order(rows, work):
    saved = Settings.from_json(content(Analysis(as_text(rows), CODED.changed(**work)), "settings.json"))
    Analysis(as_text(rows), saved).check()
    with pytest.raises(InputError, match="this data differs"):
        Analysis(as_text(shuffled(rows)), saved)


def test_sealed_settings_refuse_other_data_and_damage_but_take_changes():
    saved = Settings.from_json(content(Analysis(as_text(WIDE), CODED.changed(**WORK, n=8)), "settings.json"))
    assert (saved.n, saved.recode) == (8, ())
    for rows, settings in ((WIDE[:-1], saved), (WIDE, saved.changed(sealed=saved.sealed[:40] + saved.sealed[44:]))):
        with pytest.raises(InputError, match="this data differs"):
            Analysis(as_text(rows), settings)
    changed = Analysis(as_text(WIDE), saved.changed(n=None, exclude=[5])).settings
    assert (changed.n, changed.exclude, changed.recode) == (None, (5,), ((1, "Worry"), (2, "Worry")))


@pytest.mark.parametrize(
    ("heading", "values", "coded"),
    [
        ("Who", [f"Nick{number}" for number in range(60)], True),
        ("Apelido", [f"Kin{number // 2}" for number in range(60)], True),
        ("First name", ["Ana", "Rui", "Eva"] * 20, True),
        ("Ficha", [7000 + 13 * number for number in range(60)], True),
        ("Lfd", list(range(1, 61)), True),
        ("Sex", ["F", "M"] * 30, False),
        ("Age", list(range(20, 80)), False),
        ("Outcome", [100 + number / 7 for number in range(60)], False),
    ],
)
def test_a_ticked_attribute_that_names_people_is_coded_too(heading, values, coded):
    table = mfpy.Table(SCORES, ROSTER, ITEMS, {heading: values})
    analysis = Analysis(table, Settings(code_cases=True, export_attributes=[heading]))
    shown, names = {row[0]: row[-1] for row in csv_rows(content(analysis, "membership.csv"))[1:]}, key(analysis)
    assert set(shown.values()).isdisjoint(map(str, values)) == coded
    real = dict(zip(ROSTER, map(str, values), strict=True))
    assert {names[case]: names.get(value, value) for case, value in shown.items()} == real


def test_every_notice_stands_without_its_names():
    rows = [["Study of sleep"], ["Name", "Ward", *ITEMS], *([name, "North", *row] for name, *row in WIDE[1:])]
    notices = Analysis(as_text(rows), CODED.changed(**WORK, ignore=[ITEMS[9]])).shared.notices
    assert len(notices) > 4
    assert not [text for text in map(str, notices) if re.search(r"\b(these|this column|as in)\b", text, re.I)]


def test_a_saved_study_restores_the_data_and_every_choice(tmp_path):
    (tmp_path / "clinic.xlsx").write_bytes(as_xlsx(WIDE))
    first = Analysis(tmp_path / "clinic.xlsx", CODED.changed(**WORK, other_n=40))
    saved = content(first, "study.mfstudy")
    again = Analysis(saved)
    assert (again.settings, again.files()) == (first.settings, {"clinic": (tmp_path / "clinic.xlsx").read_bytes()})
    assert content(again, "overall.csv") == content(first, "overall.csv")
    assert "real names" in json.loads(next(iter(unpacked("", saved).values())))["warning"]
    assert "study.mfstudy" not in zipfile.ZipFile(io.BytesIO(content(first, "all.zip"))).namelist()


def test_a_damaged_study_is_refused():
    saved, draw = content(Analysis(as_text(WIDE[:5])), "study.mfstudy"), random.Random(0)
    refused = 0
    for _ in range(300):
        broken = bytearray(saved)
        broken[draw.randrange(len(saved))] ^= 1 << draw.randrange(8)
        try:
            assert content(Analysis(bytes(broken)), "table.csv") == content(Analysis(saved), "table.csv")
        except InputError:
            refused += 1
    assert refused > 150
