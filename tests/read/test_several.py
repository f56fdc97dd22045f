"""Several files or sheets as one study."""

import pytest

from mfpy import Analysis, Settings
from mfpy.core.errors import InputError, Misfit
from mfpy.read import ReadOptions, fingerprint, read, read_table, with_role
from tests.read.writers import answered, as_text, as_xlsx, asked, lines, summary
from tests.samples import content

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


def test_a_sheet_for_each_patient_needs_one_answer_and_its_names_are_replaced():
    head = ["Problem", "Session 1", "Session 2"]
    sheets = {
        name: [head, ["Sleep", at + 2, 1], [f"Worry {at}", 5, 4]] for at, name in enumerate(["Ana", "Rui", "Eva"])
    }
    files = {name: as_text(rows) for name, rows in sheets.items()}
    choice = asked(files, layout="columns").choices[0]
    table = read_table(files, layout="columns", **choice.options)
    assert table.cases == tuple(f"{name} / Session {session}" for name in sheets for session in (1, 2))
    assert table.scores[:, 0].tolist() == [2, 1, 3, 1, 4, 1]
    assert {name: found.part for name, found in table.attributes.items()} == {
        "Person": "person",
        "Occasion": "occasion",
    }
    settings = Settings(layout="columns", code_cases=True, export_attributes=table.attributes.keys(), **choice.options)
    exported = content(Analysis(files, settings), "table.csv").decode()
    assert "Session 2" in exported
    assert not any(name in exported for name in sheets)


def test_a_file_for_each_persons_one_list():
    files = {"Ana": lines("Problem,Rating // Sleep,3 // Work,4 // Debt,1"), "Rui": lines("Problem,Rating // Work,2")}
    table = read_table(files, layout="columns", joins=[(2, "people")])
    assert summary(table) == "Ana: Sleep=3 Work=4 Debt=1 | Rui: Work=2"


def test_a_notice_says_which_parts_it_counts():
    files = [lines(f"id,u,v // {first},1, // {first}2,{cell},2") for first, cell in (("A", 3), ("B", 3), ("C", ""))]
    assert [str(notice) for notice in read_table(files).notices] == [
        "About each of files or sheets 1, 2. Counted 1 empty cell as blank.",
        "About file or sheet 3. Counted 2 empty cells as blank.",
    ]


def test_capitals_make_no_new_group_in_any_file():
    files = [lines("id,Sex,u,v // A,f,1,2 // B,M,3,0"), lines("id,Sex,u,v // C,F,2,2 // D,F,0,4")]
    assert read_table(files).attributes["Sex"] == ("F", "M", "F", "F")
    assert read_table(files, exact_spelling=True).attributes["Sex"] == ("f", "M", "F", "F")
