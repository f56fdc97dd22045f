import pytest

import mfpy
from mfpy.core.attributes import Attribute, Attributes
from mfpy.core.numbers import parse_number
from mfpy.core.text import natural_key


@pytest.mark.parametrize(
    ("values", "kind"),
    [("34|5,5||61", "number"), ("1|2|1|2", "category"), ("34|51|old", "category"), ("||", "category")],
)
def test_an_attributes_kind_follows_its_values(values, kind):
    assert Attribute(values.split("|")).kind == kind


def test_kind_and_part_survive_a_selection():
    table = mfpy.Table([[1], [2], [3]], attributes={"Age": [30, 41, None], "Week": Attribute("123", part="occasion")})
    assert table.attributes["Age"] == ("30", "41", "")
    assert table.select([0]).attributes["Week"].kind == "number"
    assert table.select([0]).attributes.playing("occasion") == "Week"


def test_cases_belong_together_by_group_or_else_by_person():
    person, group = Attribute("abcab", part="person"), Attribute(["x", "x", "", "y", ""], part="group")
    assert Attributes({"Age": "12345"}).units() is None
    assert Attributes({"Who": person}).units().tolist() == [0, 1, 2, 0, 1]
    assert Attributes({"Who": person, "Home": group}).units().tolist() == [0, 0, 2, 1, 0]


def test_the_user_can_give_kinds_and_parts():
    source = b"id,Home,Ward,a,b\nA,Faro,1,1,2\nB,Faro,2,2,0\nC,Porto,3,0,3\n"
    options = {"attributes": ["Ward"], "design": {"Home": "group"}}
    attributes = mfpy.read_table(source, **options, attribute_types={"Ward": "category"}).attributes
    assert (attributes["Ward"].kind, attributes.units().tolist()) == ("category", [0, 0, 1])
    with pytest.raises(mfpy.InputError, match="not a number"):
        mfpy.read_table(source, **options, attribute_types={"Home": "number"})


def test_one_natural_order():
    ordered = ["-3", "1.25", "1,5", "9", "10", "Ágata", "s2", "S10", "Zoë", ""]
    assert sorted(set(ordered), key=natural_key) == ordered


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("2,5", 2.5),
        (" −2.5 ", -2.5),
        ("1.234", 1.234),
        ("1,234", None),
        ("1 234,5", 1234.5),
        ("1e999", None),
        ("1_0", None),
    ],
)
def test_one_parser_of_numbers(text, number):
    assert parse_number(text) == number


def test_a_case_with_a_blank_group_stays_with_its_person():
    homes = Attribute(["Faro", "", "Faro", "", "", "Porto", "", "", ""], part="group")
    people = Attribute(["Ana", "Ana", "Mother", "Rui", "Rui", "Mother", "Mother", "", ""], part="person")
    units = Attributes({"Home": homes, "Who": people}).units()
    together = sorted([case for case in range(9) if units[case] == unit] for unit in set(units))
    assert together == [[0, 1, 2], [3, 4], [5], [6], [7], [8]]
