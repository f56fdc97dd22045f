"""Several files or sheets as one study."""

import pytest

from mfpy.core.errors import InputError, Misfit
from mfpy.read import ReadOptions, fingerprint, read, read_table, with_role
from tests.read.writers import answered, as_xlsx, asked, lines, summary

MARCH = lines("id,Age,u,v // A,34,1,2 // B,51,3,0")
APRIL = lines("id,Age,u,v // C,28,2,2 // D,45,0,4")
FACTS = lines("Ward,Years,id // north,3,a // south,1,Z")
WEEKS = {"Week 1": lines("id,u,v // A,1,2 // B,3,0"), "Week 2": lines("id,u,w // a,2,5 // C,1,1")}


def named(table, kind):
    return {name for notice in table.notices for name in getattr(notice, kind)}


def test_next_months_file_adds_cases_under_the_same_answers():
    table = answered([MARCH, APRIL], "Read it this way")
    assert summary(table) == "A: u=1 v=2 | B: u=3 | C: u=2 v=2 | D: v=4"
    assert table.attributes == {"Age": ("34", "51", "28", "45")}


def test_shared_labels_are_never_joined_unasked():
    labels = [choice.label for choice in asked(WEEKS).choices]
    assert labels[:2] == ["It is another occasion of the same people", "It adds further cases"]
    assert read_table([MARCH, MARCH], ignore=["Age"], joins=[(2, "cases")]).cases == ("A", "B", "A (2)", "B (2)")


def test_a_file_for_each_session():
    table = read_table(WEEKS, joins=[("Week 2", "occasions")])
    assert summary(table) == "A / Week 1: u=1 v=2 | B / Week 1: u=3 | A / Week 2: u=2 w=5 | C / Week 2: u=1 w=1"
    assert [(name, found.part) for name, found in table.attributes.items()] == [
        ("id", "person"),
        ("Occasion", "occasion"),
    ]
    assert table.blank.tolist() == [[False, False, True]] * 2 + [[False, True, False]] * 2
    assert (named(table, "cases"), named(table, "items")) == ({"B / Week 1", "C / Week 2"}, {"v", "w"})


def test_a_sheet_for_each_session():
    head = ["id", "item", "score"]
    data = as_xlsx([head, ["A", "cat", 2], ["A", "dog", 3]], Later=[head, ["A", "fox", 1], ["A", "Cat.", 4]])
    table = answered(data, "All of them", "It is another occasion")
    assert summary(table) == "A / Data: cat=2 dog=3 | A / Later: cat=4 fox=1"
    assert table.places.tolist() == [[1, 2, 0], [2, 0, 1]]


def test_attributes_are_joined_by_the_persons_label():
    table = answered(WEEKS | {"Facts": FACTS}, "It is another occasion", "It describes")
    assert table.attributes["Ward"] == ("north", "", "north", "")
    assert table.attributes["Years"] == ("3", "", "3", "")
    assert "Z" in named(table, "quotes")


def test_attributes_need_one_row_for_each_label():
    with pytest.raises(InputError, match="several rows"):
        read_table([WEEKS["Week 1"], lines("id,Ward // A,north // A,south")], joins=[(2, "attributes")])


def test_a_further_file_has_its_own_questions_and_roles():
    files, options = [WEEKS["Week 1"], lines("id,u,v,Sex // C,1,99,1 // D,2,3,2")], {"joins": [(2, "cases")]}
    question = asked(files, **options)
    assert (question.reading.part, question.reading.name, question.reading.columns[3].doubtful) == (2, "File 2", True)
    assert answered(files, "Read it this way", "Count 99", **options).attributes["Sex"] == ("", "", "1", "2")
    changed = with_role(ReadOptions(**options), question.reading, 4, "item")
    assert (changed.items, read(files, changed).items) == ((), ("u", "v", "Sex"))


def test_rated_and_unrated_lists_are_not_pooled():
    files = [lines("id,item,score // A,cat,2 // A,dog,3"), lines("id,item // B,cat // B,dog")]
    assert "others have none" in asked(files, joins=[(2, "cases")]).text


@pytest.mark.parametrize(
    "wrong", [{"joins": [("May", "cases")]}, {"part_options": [(2, "{")]}, {"part_options": [(2, '{"ignore": ["x"]}')]}]
)
def test_options_for_parts_that_do_not_fit(wrong):
    with pytest.raises(Misfit) as raised:
        read_table(WEEKS, **wrong)
    assert raised.value.option in wrong


def test_the_fingerprint_covers_every_file_in_any_order():
    assert (
        fingerprint([MARCH, APRIL])
        == fingerprint({"a": APRIL, "b": MARCH})
        != fingerprint([MARCH])
        == fingerprint(MARCH)
    )
