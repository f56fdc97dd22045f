"""Tables of words: answers on a scale, or categories."""

import random

import pytest

from mfpy.read import ReadOptions, read, read_table
from tests.read.writers import answered, as_text, asked, lines, summary

SCALE = [["Hardly", 1], ["Some, at times", 2], ["Lots", 3]]
HEADINGS = [
    ["Sleep", "Work"],
    ["Sleep", "Work", "Family"],
    ["Sleep problems", "Work problems", "Money problems"],
    ["How often? [Sleep]", "How often? [Work]", "How often? [Family]"],
    ["Q1", "Q2", "Q3"],
]
OPENINGS = {
    "nothing": lambda case: {},
    "id": lambda case: {"id": f"P{case}"},
    "age and sex": lambda case: {"Age": 30 + case % 2, "Sex": "FM"[case % 2]},
    "a form's columns": lambda case: {"Timestamp": f"2026/03/01 10:{case:02}:00", "Email Address": f"{case}@x.org"},
}
NOMINAL = "id,colour,size // a,red,big // b,red,small // c,blue,big"


@pytest.mark.parametrize("opening", OPENINGS)
@pytest.mark.parametrize("headings", HEADINGS, ids=str)
@pytest.mark.parametrize("cases", [3, 40])
def test_a_grid_of_words_asks_for_their_scores(opening, headings, cases):
    # No row of the small grid holds a word twice, so it could pass for lists.
    generator, before = random.Random(1), OPENINGS[opening]
    picks = [
        [SCALE[(case + item) % 3] if case < 3 else generator.choice(SCALE) for item in range(len(headings))]
        for case in range(cases)
    ]
    rows = [[*before(case).values(), *(word for word, _ in row)] for case, row in enumerate(picks)]
    data = as_text([[*before(0), *headings], *rows])
    assert all(part in asked(data).text for part in ("Hardly", "Some, at times", "Lots"))
    assert (
        read(data, ReadOptions(layout="table", attributes=["Age"] * ("Age" in before(0)))).words.keys()
        == dict(SCALE).keys()
    )
    attributes = ["Age"] if "Age" in before(0) else []
    assert '"Lots" is not a number' in asked(data, words=SCALE[:2], attributes=attributes).text
    table = read_table(data, words=SCALE, attributes=attributes)
    assert list(table.items) == headings
    assert table.scores.tolist() == [[score for _, score in row] for row in picks]


@pytest.mark.parametrize(
    "text",
    [
        "id,problem,severity // A,cat,Lots // A,dog,Hardly // B,cat,Hardly // B,fox,Lots",
        "id,Item 1,Rating 1,Item 2,Rating 2 // A,cat,Lots,dog,Hardly // B,cat,Hardly,fox,Lots",
    ],
)
def test_lists_rated_in_words(text):
    assert "give each word its score" in asked(lines(text)).text
    assert summary(read_table(lines(text), words=SCALE)) == "A: cat=3 dog=1 | B: cat=1 fox=3"


def test_words_that_may_rate_a_list_are_not_dropped_unasked():
    data = lines("id,problem,How much // A,cat,Lots // A,dog,Hardly // B,cat,Hardly // B,fox,Lots")
    assert "How much" in asked(data).text


@pytest.mark.parametrize("heading", ["Thema {}", "Problem {}"])
def test_the_last_columns_of_long_lists_are_no_grid(heading):
    generator = random.Random(2)
    lists = [generator.sample([f"pet {letter}" for letter in "abcdefghijklmnopqrst"], 3) for _ in range(60)]
    lists += [[*lists[0], "cat", "dog"], [*lists[1], "dog", "cat"]]
    rows = [[f"P{case}", *items, *[""] * (5 - len(items))] for case, items in enumerate(lists)]
    table = read_table(as_text([["id", *map(heading.format, range(1, 6))], *rows]))
    assert table.scores.sum(axis=1).tolist() == list(map(len, lists))


def test_a_table_of_text_has_attributes_and_no_items():
    table = answered(lines(NOMINAL), "Read it this way", exclude_empty=True)
    assert (table.cases, table.items) == (("a", "b", "c"), ())
    assert table.attributes == {"colour": ("red", "red", "blue"), "size": ("big", "small", "big")}


def test_a_first_column_of_categories_is_no_label():
    table = read_table(lines("colour,size // red,big // red,small // blue,big"), layout="table")
    assert (table.cases, list(table.attributes)) == (("1", "2", "3"), ["colour", "size"])


def test_columns_that_share_categories_can_describe_the_cases():
    data = lines("id,hair,eyes // a,brown,brown // b,grey,blue // c,brown,grey")
    assert list(answered(data, "Read it this way", "Describe").attributes) == ["hair", "eyes"]
    assert list(answered(data, "Describe", layout="table").attributes) == ["hair", "eyes"]


def test_a_table_without_items_is_never_assumed():
    assert answered(lines("id,Sex,Group // a,F,ctl // b,M,trt"), "Read it this way").items == ()


def test_slips_in_typing_do_not_hide_a_grid():
    generator = random.Random(3)
    answers = ["Hardly", "Lots"] * 9 + [f"Lots{letter}" for letter in "abcdefghijklmn"]
    rows = [[case, *generator.choices(answers, k=2)] for case in range(200)]
    assert "Hardly" in asked(as_text([["id", "Sleep", "Work"], *rows])).text


def test_a_grid_without_a_header_is_no_list():
    assert "have none yet" in asked(lines("A,Lots,Lots // B,Hardly,Lots // C,Lots,Hardly"), header=0).text


def test_a_grid_with_its_items_in_rows():
    data = lines("Item,A,B // u,Lots,Hardly // v,Hardly,Hardly")
    assert summary(answered(data, "Read it this way", words=SCALE)) == "A: u=3 v=1 | B: u=1 v=1"


def test_two_columns_of_categories_are_no_list():
    data = lines("colour,size" + " // red,big // red,small // blue,big" * 3)
    assert len(answered(data, "Cases in rows").cases) == 9
