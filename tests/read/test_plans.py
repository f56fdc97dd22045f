"""What a reading shows of its plan, and what the file's own declarations and a list's order add to it."""

import io

import pytest

from mfpy.core.errors import Misfit, Question
from mfpy.read import ReadOptions, read, read_table, sample_cases, with_role
from tests.read.writers import answered, as_text, asked, lines, reachable, summary

TWO_DOUBTS = lines("Clinic list // id,Age,u,v,Sum // A,34,1,2,9 // B,51,3,often,9 // Total,,4,2,")
PROBLEMS = "id,item,score // A,cat,3 // A,dog,2 // B,dog,1 // B,fox,5 // B,cat,4"


def parts(table):
    return {name: attribute.part for name, attribute in table.attributes.items()}


def test_a_question_shows_the_grid_and_the_plan():
    question = asked(TWO_DOUBTS)
    reading = question.reading
    assert [(row.number, row.used) for row in reading.top] == [(1, False), (2, False), (3, True), (4, True), (5, False)]
    assert (reading.header, reading.top[3].texts) == (2, ("B", "51", "3", "often", "9"))
    roles = [("label", False), ("attribute", True), ("item", False), ("item", False), ("ignored", True)]
    assert [(column.role, column.doubtful) for column in reading.columns] == roles
    assert (reading.data, reading.words) == (None, {"often": None})
    assert sample_cases(reading.proposed) == ["A: u 1, v 2", "B: u 3"]
    assert all(part in question.text for part in ("Row 2 names", '"Age"', '"Sum"', '"often"', "2 cases and 2 items"))


def test_changing_one_role_leaves_the_other_doubts():
    options = with_role(ReadOptions(), asked(TWO_DOUBTS).reading, 2, "item")
    with pytest.raises(Question) as raised:
        read(TWO_DOUBTS, options)
    assert [column.name for column in raised.value.reading.columns if column.doubtful] == ["Sum"]
    options = with_role(options, raised.value.reading, [4, 5], "ignored")
    assert read(TWO_DOUBTS, options).items == ("Age", "u")


@pytest.mark.parametrize(
    ("option", "value", "entry"), [("ignore", ["u", "w"], "w"), ("header", 9, 9), ("order", [8], 8)]
)
def test_what_is_not_there_is_a_misfit(option, value, entry):
    with pytest.raises(Misfit) as raised:
        read(TWO_DOUBTS, ReadOptions(**{option: value}))
    assert (raised.value.option, raised.value.entry) == (option, entry)


def test_a_refusal_still_shows_the_file():
    assert asked(lines("id,u,v")).reading.top[0].texts == ("id", "u", "v")


def test_notices_hold_no_words_from_the_data():
    data = lines("Zed list // Zed id,Zed age,Zed word // Zed1,Zed,Zed cat // Zed1,Zed,zed cat. // Zed2,Zed,Zed dog")
    notices = read_table(data, layout="long").notices
    assert len(notices) > 3
    assert [notice.text for notice in notices if "zed" in notice.text.lower()] == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("person,session,u,v // A,1,1,2 // A,2,3,0", {"person": "person", "session": "occasion"}),
        ("family,member,u,v // 1,mother,1,2 // 1,father,3,0", {"family": "group", "member": None}),
        ("id,Name,Family,u,v // 1,Ana,Silva,1,2 // 2,Rui,Silva,3,0", {"Name": "person", "Family": "group"}),
        (
            "family,member,session,u,v // 1,mother,1,1,2 // 1,mother,2,1,1 // 1,father,1,3,0",
            {"family": "group", "member": None, "session": "occasion", "family / member": "person"},
        ),
        ("id,Problem,Session 1,Session 2 // A,cat,3,2 // A,dog,1,", {"id": "person", "Session": "occasion"}),
    ],
)
def test_label_columns_have_their_parts_in_the_design(text, expected):
    assert parts(read_table(lines(text))) == expected


def test_a_session_without_scores_is_no_case_and_a_blank_is_not_raised():
    table = read_table(lines("id,Problem,Session 1,Session 2 // A,cat,3,2 // A,dog,,4 // B,cat,1, // B,fox,5,"))
    assert summary(table) == "A / Session 1: cat=3 | A / Session 2: cat=2 dog=4 | B / Session 1: cat=1 fox=5"


@pytest.mark.parametrize(
    "text",
    [
        PROBLEMS,
        "id,order,item // A,2,dog // A,1,cat // B,30,cat // B,10,dog // B,20,fox",
        "id,Item 1,Item 2,Item 3 // A,cat,dog, // B,dog,fox,cat",
        "id,Problems // A,cat; dog // B,dog; fox; dog; cat",
        "# A // cat // dog // # B // dog // fox // cat",
    ],
)
def test_the_order_is_kept_and_can_be_the_score(text):
    table = read_table(lines(text), order_as_score=True)
    columns = [table.items.index(item) for item in ("cat", "dog", "fox")]
    assert table.places[:, columns].tolist() == [[1, 2, 0], [3, 1, 2]]
    assert table.scores[:, columns].tolist() == [[1, 1 / 2, 0], [1 / 3, 1, 2 / 3]]


def test_a_closing_mark_makes_no_new_item():
    data = lines("id,item // A,Sleep. // A,1.5 // A,C // B,Sleep // B,15 // B,C++")
    assert read_table(data).items == ("Sleep", "1.5", "C", "15", "C++")
    assert len(read_table(data, exact_spelling=True).items) == 6


def test_wide_letters_make_no_new_item():
    assert read_table(lines("id,item // A,Sleep // A,Work // B,Ｓｌｅｅｐ")).items == ("Sleep", "Work")


def test_a_slip_in_the_first_row_is_no_header():
    assert '"7*" is not a number' in asked(lines(PROBLEMS.replace("3", "7*"))).text


def test_empty_columns_for_names_and_remarks_are_no_items():
    assert read_table(lines("Patient,u,v,w,Comments // ,1,2,, // ,1,3,, // ,2,2,,")).items == ("u", "v", "w")


@pytest.mark.parametrize(
    ("last", "values", "case"),
    [
        ("Follow-up", "5 4 4 5", "A / Follow-up"),
        ("Mo", "31 92 92 31", "A / 92"),
        ("On", "1/2/26 8/2/26 2/2/26 9/2/26", "A / 8/2/26"),
    ],
)
def test_a_further_column_that_changes_is_not_dropped_unasked(last, values, case):
    rows = zip(["id,item,score", "A,cat,3", "A,dog,5", "B,cat,1", "B,fox,6"], [last, *values.split()], strict=True)
    data = lines(" // ".join(map(",".join, rows)))
    asked(data)
    assert any(case in table.cases for table in reachable(data))


def test_a_footer_below_spaced_lists_is_no_case():
    data = lines(PROBLEMS.replace(" // B,dog", " //  // B,dog") + " //  // 99 = not rated")
    assert read_table(data).cases == ("A", "B")


def test_a_coded_column_gives_a_codebook():
    data = lines("id,said,code // A,no sleep,sleep // A,tired,sleep // B,tired,energy // B,broke, // B,No sleep,sleep")
    reading = read(data, ReadOptions(items=["said"], categories=["code"]))
    assert reading.codebook == (("no sleep", "sleep"), ("tired [sleep]", "sleep"), ("tired", "energy"))


@pytest.mark.parametrize("turn", [1, -1], ids=["wording first", "code first"])
def test_a_raw_and_a_coded_column_are_offered_together_and_each_alone(turn):
    codes = {"no sleep": "sleep", "awake": "sleep", "broke": "money", "debts": "money", "rows": "home", "alone": "home"}
    lists = [list(codes)[start::2] for start in (0, 1, 0, 1)]
    rows = [[f"P{at}", *[said, codes[said]][::turn]] for at, wordings in enumerate(lists) for said in wordings]
    data = as_text([["id", *["Vaiva", "Klass"][::turn]], *rows])
    readings = [read(data, ReadOptions(**choice.options)) for choice in asked(data).choices[:3]]
    assert dict(readings[0].codebook) == codes
    assert [(set(reading.items), bool(reading.codebook)) for reading in readings] == [
        (set(codes), True),
        (set(codes.values()), False),
        (set(codes), False),
    ]


def test_an_item_that_everyone_raised_is_no_fact_if_it_is_numbered_like_the_others():
    rows = [
        [f"P{at}", 1 + at % 7, *(3 + at % 5 if (at + item) % 3 == 0 else 0 for item in range(4))] for at in range(9)
    ]
    assert len(read_table(as_text([["id", "Q1", "Q2", "Q3", "Q4", "Q5"], *rows])).items) == 5
    assert '"Lvl" is in doubt' in asked(as_text([["id", "Lvl", "Q2", "Q3", "Q4", "Q5"], *rows])).text


def test_one_patients_weeks_are_no_list_of_pairs():
    data = lines("Problem,Week 1,Week 2,Week 3 // a,1,2,0 // b,1,3,5 // c,1,4,7 // d,2,3,1 // e,2,4,0 // f,3,4,2")
    assert answered(data, "Read it this way").cases == ("Week 1", "Week 2", "Week 3")


@pytest.mark.parametrize("heading", ["Outcome", "Improvement"])
def test_an_outcome_is_not_scored_unasked(heading):
    assert answered(lines(f"id,u,v,{heading} // A,1,0,3 // B,2,4,0"), "Read it this way").items == ("u", "v")


def test_people_under_a_blank_corner_are_asked_about():
    assert answered(lines(",Ana,Rui // Sleep,3,1 // Work,0,5 // Debt,2,2"), "One case in each").cases == ("Ana", "Rui")


def test_hidden_columns_are_asked_about():
    import xlsxwriter

    with xlsxwriter.Workbook(file := io.BytesIO(), {"in_memory": True}) as workbook:
        sheet = workbook.add_worksheet()
        for number, row in enumerate([["id", "u", "v", "w"], ["A", 1, 2, 2], ["B", 3, 4, 1]]):
            sheet.write_row(number, 0, row)
        sheet.set_column(2, 2, options={"hidden": True})
    assert asked(file.getvalue()).text.startswith("The sheet has 1 hidden column.")
    assert answered(file.getvalue(), "Read it this way").items == ("u", "w")
    assert read_table(file.getvalue(), invisible="read").items == ("u", "v", "w")


def as_sav(tmp_path, columns, **declared):
    frame = pytest.importorskip("pandas").DataFrame(columns)
    pytest.importorskip("pyreadstat").write_sav(frame, tmp_path / "study.sav", **declared)
    return tmp_path / "study.sav"


def test_spss_labels_name_items_and_categories(tmp_path):
    scale = {1: "low", 2: "high"}
    path = as_sav(
        tmp_path,
        {"id": [1, 2, 3], "sex": [1, 2, 1], "v7": [1, 1, 2], "q1": [1, 2, 9], "q2": [2, 2, 1]},
        column_labels={"q1": "Sleep", "q2": "Work"},
        variable_value_labels={"sex": {1: "f", 2: "m"}, "v7": {1: "ward", 2: "home"}, "q1": scale, "q2": scale},
        missing_ranges={"q1": [9]},
    )
    assert [column.name for column in asked(path).reading.columns if column.doubtful] == ["v7"]
    table = answered(path, "Read it this way")
    assert summary(table) == "1: Sleep=1 Work=2 | 2: Sleep=2 Work=2 | 3: Work=1"
    assert table.attributes == {"sex": ("f", "m", "f"), "v7": ("ward", "ward", "home")}


def test_spss_value_labels_name_listed_items(tmp_path):
    columns = {"id": [1, 1, 2, 2], "v2": [1, 2, 2, 3], "score": [3, 2, 1, 5]}
    path = as_sav(tmp_path, columns, variable_value_labels={"v2": {1: "cat", 2: "dog", 3: "fox"}})
    assert summary(read_table(path)) == "1: cat=3 dog=2 | 2: dog=1 fox=5"


@pytest.mark.parametrize("heading", ["Session", "Week"])
def test_a_first_column_of_sessions_is_no_family(heading):
    rows = [[at, who, item, 3] for at in (1, 2) for who in ("Mum", "Dad") for item in ("Sleep", "Work")]
    source = as_text([[heading, "Member", "Problem", "Rating"], *rows])
    table = read_table(source, layout="long", labels=[heading, "Member"], items=["Problem"], scores=["Rating"])
    assert parts(table) == {heading: "occasion", "Member": "person"}
