import pickle
from dataclasses import replace

import pytest

from mfpy import InputError
from mfpy.coding import Codebook, Statements, edits, from_recoding, tally
from mfpy.coding.statements import Count
from tests.coding.books import as_json, history

BOOK = edits.assign_each(Codebook(), {"Money": "Finances", "debts": "Finances", "no sleep": "Sleep", "tired": "Sleep"})


@pytest.mark.parametrize("seed", range(30))
def test_any_edits_give_a_valid_value_and_change_no_earlier_one(seed):
    seen = [(book, as_json(book)) for book in history(seed)]
    for book, plain in seen:
        checked = Codebook(**plain)
        assert (checked, hash(checked), checked.lists, checked.names) == (book, hash(book), book.lists, book.names)
        assert as_json(book) == plain
    assert pickle.loads(pickle.dumps(book)).members == book.members


@pytest.mark.parametrize(
    ("parts", "fault"),
    [
        ({"coded": "abc"}, "must be a list"),
        ({"coded": [["a", "b"]]}, "Entry 1"),
        ({"coded": [["a", 1, "typed"]]}, "Entry 1"),
        ({"coded": [["a", "b", "guessed"]]}, "origin"),
        ({"second_coded": [[" ", "b", "typed"]]}, "needs a statement"),
        ({"coded": [["a", "b", "typed"], ["A", "", "typed"]]}, "both left out"),
        ({"category_list": [["", "x"]]}, "needs a name"),
        ({"category_list": [["a", "x"], ["A", "y"]]}, "two themes"),
        ({"level": "words"}, "level"),
    ],
)
def test_a_malformed_value_is_refused(parts, fault):
    with pytest.raises(InputError, match=fault):
        Codebook(**parts)


def test_codes_passed_on_are_matched_to_the_new_categories():
    assert replace(BOOK, level="themes").codes is BOOK.codes
    changed = replace(BOOK, category_list=[("SLEEP", "")])
    assert changed.members == {"SLEEP": ["no sleep", "tired"], "Finances": ["Money", "debts"]}


def test_a_code_whose_capitals_differ_is_visible_and_can_be_undone():
    book = from_recoding([("MONEY", "Finances")])
    assert book.categories_of("Money") == ("Finances",)
    assert tally(book, Statements(["Money"])).coded == Count(1, 1)
    assert edits.uncode(book, "Money").coded == ()


def test_merging_into_a_renamed_statement_makes_no_new_item():
    assert edits.merge(BOOK, "cash", "money").members["Finances"] == ["Money", "debts", "cash"]
    assert edits.merge(BOOK, "cash", "money").category_list == edits.assign(BOOK, "cash", " finances").category_list
    assert edits.assign(BOOK, "cash", " finances").category_list == BOOK.category_list


def test_a_merge_moves_every_member():
    assert edits.merge(BOOK, "sleep", "FINANCES").members == {"Finances": ["Money", "debts", "no sleep", "tired"]}
    assert edits.merge(BOOK, ["sleep", "naps"], "Rest").members["Rest"] == ["no sleep", "tired", "naps"]
    with pytest.raises(InputError, match="several categories"):
        edits.merge(edits.add(BOOK, "tired", "Finances"), "naps", "tired")


def test_a_renaming_keeps_place_theme_and_both_coders():
    book = edits.code_second(edits.set_theme(BOOK, "finances", "Life"), "debts", "Finances")
    renamed = edits.rename(book, "finances", "FINANCES")
    assert renamed.category_list == (("FINANCES", "Life"), ("Sleep", ""))
    assert renamed.second_coded == (("debts", "FINANCES", "typed"),)
    assert edits.rename(book, "Finances", "sleep").category_list == (("Sleep", ""),)


def test_a_split_keeps_other_categories_and_the_theme():
    book = edits.set_theme(edits.add(BOOK, "tired", "Finances"), "Sleep", "Body")
    book = edits.split(book, "sleep", ["TIRED", "debts"], "Fatigue")
    assert [book.categories_of(text) for text in ("tired", "debts")] == [("Finances", "Fatigue"), ("Finances",)]
    assert book.category_list[-1] == ("Fatigue", "Body")


def test_leaving_out_bringing_back_and_removing():
    out = edits.leave_out(BOOK, "Tired")
    assert out.categories_of("tired") == ()
    back = edits.bring_back(out, ["tired", "debts"])
    assert (back.categories_of("tired"), back.categories_of("debts")) == (None, ("Finances",))
    assert edits.add(out, "tired", "Sleep").categories_of("tired") == ("Sleep",)
    assert edits.remove(BOOK, "sleep").members == {"Finances": ["Money", "debts"]}
    assert edits.set_level(BOOK, "themes") == replace(BOOK, level="themes")


def test_counts():
    book = edits.add(edits.leave_out(BOOK, "none"), "tired", "Finances", "unreviewed")
    book = edits.create(edits.set_theme(book, ["Sleep", "Finances"], "Life"), "Empty")
    statements = Statements(["money", "Money ", "tired", "none", "new", "newer"], [1, 2, 4, 8, 1, 2])
    found = tally(book, statements)
    assert (found.coded, found.left_out, found.uncoded, found.share) == (Count(2, 7), Count(1, 8), Count(2, 3), 0.7)
    assert found.categories == {"Finances": Count(2, 7), "Sleep": Count(1, 4), "Empty": Count(0, 0)}
    assert found.themes == {"Life": Count(2, 7)}
    assert found.origins == {"typed": 2, "suggested": 0, "unreviewed": 1, "loaded": 0}
    assert tally(edits.review(book, "Tired"), statements).origins["unreviewed"] == 0
    assert statements.uncoded(book) == ["newer", "new"]
