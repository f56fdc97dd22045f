"""The plan screen has no dead end."""

import json
from dataclasses import fields
from pathlib import Path

import pytest

from mfpy.read import ROLE_OPTIONS, Preparation, ReadOptions
from tests.app.user import User
from tests.read.writers import as_xlsx, lines
from tests.samples import csv_rows
from web.app.plan.options import FIELDS, MENUS, TICKS

MISREADS = Path(__file__).parents[1] / "read/misreads"
EXPECTED = json.loads((MISREADS / "expected.json").read_bytes())


def table(user):
    if not user.has_results:
        press(user, "Read it this way")
    user.answer_before_download()
    return csv_rows(user.download("table.csv"))


def press(user, label):
    user.edit(*json.loads(user.page().xpath(f"//button[starts-with(., '{label}')]/@data-edit")[0]))


def use(user, path, value):
    """Give a value to the one control at this path, on the question or in Data."""
    [control] = user.page("data").xpath(path)
    assert control.tag != "select" or json.dumps(value) in control.xpath("option/@value")
    user.edit(*json.loads(control.get("data-edit")), value)


def test_every_reading_option_has_a_control():
    on_the_grid = {"sheet", "sheets", "header", "layout", "words", "joins", "part_options", *ROLE_OPTIONS.values()}
    elsewhere_in_data = {"recode", "exclude", "exclude_empty", "exclude_where", "attribute_types", "design"}
    names = {option.name for group in (ReadOptions, Preparation) for option in fields(group)}
    assert names == {*MENUS, *TICKS, *FIELDS, *on_the_grid, *elsewhere_in_data}
    files = [lines("id,item // A,cat // A,dog // B,cat"), lines(",A,B,C // A,0 // B,2,0 // C,3,1,0")]
    users = [User(content) for content in (*files, as_xlsx([["id", "u", "v"], ["A", 1, 2], ["B", 2, 0]]))]
    shown = {name.removeprefix("set-") for user in users for name in user.page("data").xpath("//@id")}
    assert shown >= {*MENUS, *TICKS, *FIELDS}


@pytest.mark.parametrize("name", [name for name, entry in EXPECTED.items() if "options" in entry])
def test_each_documented_reading_is_reached_by_the_pages_controls(name):
    expected, user = EXPECTED[name], User((MISREADS / name).read_bytes())
    roles = {option: role for role, option in ROLE_OPTIONS.items()}
    for option, value in expected["options"].items():
        if option == "header":
            use(user, f"//*[@aria-label='Use of row {value}']", "header")
        elif option == "words":
            for word, score in value:
                use(user, f"//label[.='{word}']/following-sibling::input", str(score))
        elif option in roles:
            for column in value:
                path = (
                    f"@aria-label='Role of {column}'"
                    if isinstance(column, str)
                    else f"contains(@data-edit, '[{column}]')"
                )
                use(user, f"//thead//select[{path}]", roles[option])
        else:
            use(user, f"//*[@id='set-{option}' or @id='held-set-{option}']", value)
    header, *rows = table(user)
    assert sorted(header[1:]) == sorted(expected["items"])
    if "scores" in expected:
        found = {row[0]: [float(row[header.index(item)] or 0) for item in expected["items"]] for row in rows}
        assert found == dict(zip(expected["cases"], expected["scores"], strict=True))


def test_the_sample_follows_the_plan():
    user = User((MISREADS / "group_code.csv").read_bytes())
    assert "P1: Sleep 7" in user.page().get_element_by_id("held-sample").text_content()
    use(user, "//*[@aria-label='Role of cond']", "item")
    assert "P1: cond 2" in user.page("data").get_element_by_id("sample").text_content()


def test_many_columns_take_a_role_at_once():
    user = User(lines("id,a,b,c,d,e // A,1,0,3,0,5 // B,2,2,0,1,0 // C,0,4,1,3,2"))
    user.look |= {"once_picked_1_2": True, "once_picked_1_4": True, "once_between": True}
    use(user, "//*[@id='many-roles']", "ignored")
    assert table(user)[0] == ["case", "d", "e"]


def test_an_earlier_answer_can_be_changed():
    user = User(lines("id,item,score // A,cat,1 // A,cat,5 // A,dog,2 // B,cat,2"))
    press(user, "The highest")
    use(user, "//*[@id='set-repeats']", "mean")
    assert table(user)[1] == ["A", "3", "2"]


def test_sheets_are_ticked_into_one_study_and_out_again():
    header = ["id", "u", "v"]
    user = User(as_xlsx([header, ["A", 1, 2], ["B", 2, 0]], Later=[header, ["A", 3, 1], ["B", 0, 1]]))
    user.edit("read_as", 1, "sheet", "Data")
    user.edit("tick_sheet", "Later", True)
    if not user.has_results:
        user.edit("assign", "joins", 2, "occasions")
    assert [row[0] for row in table(user)[1:]] == ["A / Data", "B / Data", "A / Later", "B / Later"]
    user.edit("tick_sheet", "Data", False)
    assert table(user)[1:] == [["A", "3", "1"], ["B", "0", "1"]]
