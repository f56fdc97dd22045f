"""An edit resets only what no longer applies, and says so."""

import pytest

from tests.app.user import User
from tests.read.writers import as_xlsx
from tests.samples import csv_rows

HEADER = ["id", "Sleep", "Work", "Job", "Debt"]
FIRST = [HEADER, ["Ana", 1, 2, 4, 0], ["Rui", 0, 3, 0, 1], ["Eva", 5, 0, 1, 0], ["Ivo", 2, 2, 0, 0]]
SECOND = [HEADER, ["Rui", 6, 1, 2, 1], ["Ana", 2, 0, 0, 3], ["Leo", 0, 4, 0, 1]]
TABLE = b"id,Nick,Sleep,Work,Job\nA,Ana,1,2,4\nB,Rui,0,3,0\nC,Eva,5,0,1\nD,Ivo,2,2,0\n"


@pytest.fixture
def user():
    user = User(as_xlsx(FIRST, Later=SECOND))
    user.edit("choose", "sheet", "Data")
    user.edit("patch", {"recode": [["Job", "Work"]], "repeats": "mean", "n": 6, "scale_max": 7, "exclude": ["Ana"]})
    return user


@pytest.mark.parametrize(("name", "value"), [("sheet", "Later"), ("layout", "table"), ("encoding", "cp1250")])
def test_reading_another_way_keeps_the_work(user, name, value):
    before = user.given
    assert user.edit("choose", name, value) == ""
    assert user.has_results
    assert user.given == before | {name: value}


def test_what_no_longer_applies_is_reset_and_named(user):
    user.edit("patch", {"exclude": ["Ana", "Eva"], "n": 2, "scale_max": 3, "item_tops": [["Work", 5]]})
    said = user.edit("choose", "sheet", "Later")
    assert all(words in said for words in ('"Eva"', "N is back", "top of the scale is back"))
    kept = {"recode": [["Job", "Work"]], "repeats": "mean", "exclude": ["Ana"], "item_tops": [["Work", 5]]}
    assert user.given == kept | {"sheet": "Later"}


def test_a_value_that_cannot_apply_is_refused(user):
    before = user.given
    for name, typed in (("n", "1"), ("scale_max", "2"), ("clusters", "4"), ("n", "many")):
        assert "was not made" in user.edit("number", name, typed)
        assert user.given == before


def test_comparing_items_and_back_keeps_n_and_single_tops(user):
    user.edit("patch", {"item_tops": [["Work", 9]], "clusters": 2})
    before = user.given
    assert "kept" in user.edit("choose", "compare", "items")
    assert user.has_results
    assert "n" not in user.given
    user.edit("choose", "compare", "cases")
    assert user.given == before


def test_a_loaded_recoding_adds_to_the_merges(user):
    user.edit("load_codebook", [*b"item,new name\ndebt,Money\n"])
    user.answer_before_download()
    assert csv_rows(user.download("table.csv"))[0] == ["case", "Sleep", "Work", "Money"]


def test_the_top_moves_with_a_shift(user):
    assert "moved" in user.edit("choose", "shift", True)
    assert user.given["scale_max"] == 8


def test_the_same_person_stays_left_out_under_another_label():
    user = User(TABLE)
    user.edit("tick", "exclude", "C", True)
    user.edit("role", 1, [2], "label")
    user.edit("role", 1, [1], "ignored")
    assert user.given["exclude"] == ["Eva"]


def test_fewer_cases_than_clusters_reset_their_number():
    user = User(TABLE)
    user.edit("number", "clusters", "4")
    assert "automatic again" in user.edit("tick", "exclude", "C", True)
    assert "clusters" not in user.given


@pytest.mark.parametrize(("typed", "codes"), [("6 7", [6, 7]), ("99; not asked, -1", [99, "not asked", -1])])
def test_missing_codes_as_people_type_them(typed, codes):
    user = User(TABLE)
    user.edit("type_in", 1, "missing", typed)
    assert user.given["missing"] == codes
