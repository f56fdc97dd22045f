"""Options, recoding and leaving out."""

import json
from dataclasses import asdict

import pytest

from mfpy.core.errors import InputError
from mfpy.read import ReadOptions, read, read_recoding, read_table, recoding_rows, with_role
from tests.read.writers import as_text, asked, lines, summary

TABLE = lines("Name,Clinic,Sleep,Work,Job // Ana,Porto,1,2,4 // Rui,Faro,0,3, // Eva,Porto,,, // Ivo,Braga,5,0,1")
LIST = lines(
    "Name,Clinic,Item,Score // Ana,Porto,Sleep,1 // Ana,Porto,Work,2 // Ana,Porto,Job,4 // Rui,Faro,Work,3 // "
    "Eva,Porto,, // Ivo,Braga,Sleep,5 // Ivo,Braga,Job,1"
)
both = pytest.mark.parametrize("data", [TABLE, LIST], ids=["table", "list"])


def test_options_survive_json():
    options = ReadOptions(labels=[], missing=[99, "x"], words=[("Yes", 1)], sheet=2)
    assert ReadOptions(**json.loads(json.dumps(asdict(options)))) == options


@pytest.mark.parametrize(
    "wrong",
    [
        {"layout": "wide"},
        {"items": "Sleep"},
        {"items": [True]},
        {"items": ["Nowhere"]},
        {"items": [0]},
        {"items": ["Work"], "ignore": ["Work"]},
        {"missing": [float("nan")]},
        {"shift": "yes"},
        {"recode": [["a"]]},
        {"exclude": ["Nobody"]},
        {"exclude_where": [["Clinic", "Lisboa"]]},
        {"encoding": "hex"},
        {"colour": 1},
    ],
    ids=str,
)
def test_wrong_options_are_refused(wrong):
    with pytest.raises(InputError):
        read_table(TABLE, **wrong)


@both
@pytest.mark.parametrize(("rule", "score"), [("highest", 4), ("mean", 3), ("first", 2)])
def test_a_merge_asks_which_score_counts(data, rule, score):
    recode = [["job", "Work"]]
    assert '"Ana" has several scores for "Work"' in asked(data, recode=recode).text
    expected = f"Ana: Sleep=1 Work={score} | Rui: Work=3 | Eva:  | Ivo: Sleep=5 Work=1"
    assert summary(read_table(data, recode=recode, repeats=rule)) == expected


@both
def test_cases_and_items_can_be_left_out(data):
    table = read_table(data, exclude_where=[["Clinic", "Faro"]], exclude_empty=True, recode=[["Job", ""]])
    assert summary(table) == "Ana: Sleep=1 Work=2 | Ivo: Sleep=5"
    assert table.attributes == {"Clinic": ("Porto", "Braga")}
    assert {case for notice in table.notices for case in notice.cases} == {"Rui", "Eva"}


@both
def test_a_case_that_is_left_out_raises_no_question(data):
    assert read_table(data.replace(b",5", b",99"), exclude=["Ivo"]).cases == ("Ana", "Rui", "Eva")


def test_one_role_changes_at_a_time():
    options = ReadOptions()
    for position, role, expected in [
        (5, "attribute", ["label", "attribute", "item", "item", "attribute"]),
        (2, "label", ["label", "label", "item", "item", "attribute"]),
        (1, "ignored", ["ignored", "label", "item", "item", "attribute"]),
        (5, "item", ["ignored", "label", "item", "item", "item"]),
    ]:
        options = with_role(options, read(TABLE, options), position, role)
        assert [column.role for column in read(TABLE, options).columns] == expected


@pytest.mark.parametrize("separator", ",;")
def test_a_recoding_reads_back(separator):
    recode = [["sono, mau", "Sono"], ["1", "007"], ["NA", ""], ["a;b", "Solidão"]]
    assert read_recoding(as_text(recoding_rows(recode), separator, "utf-8-sig")) == recode


@pytest.mark.parametrize("text", ["a,b // c,d", "item,new name // a,b // a,c", "item,new name // a,b,c"])
def test_a_doubtful_recoding_is_refused(text):
    with pytest.raises(InputError):
        read_recoding(lines(text))
