from dataclasses import replace

import numpy as np
import pytest

from mfpy import InputError, Question
from mfpy.coding import Codebook, Statements, apply_codebook, edits, from_recoding
from mfpy.core.labels import Labels
from mfpy.core.mentions import Doubt, Mentions
from mfpy.core.sampling import Chance
from mfpy.core.text import folded
from mfpy.read.prepare import Preparation, prepare

ITEMS = Labels(["no sleep, no appetite", "Insomnia", "none", "sleep", "debts"], "item")
SAID = Mentions(
    Labels("AB"), ITEMS, np.array([0, 0, 0, 1, 1]), np.array([4, 0, 2, 1, 3]), np.array([1.0, 2, 3, 4, 5]), 0, False,
    places=np.array([1, 2, 3, 1, 2]),
)  # fmt: skip
BOOK = edits.leave_out(edits.assign_each(Codebook(), {ITEMS[0]: ["Sleep", "Eating"], "insomnia": "Sleep"}), "NONE")
HIGHEST = Preparation(repeats="highest")


def test_a_statement_in_two_categories_is_two_mentions():
    table = prepare(apply_codebook(SAID, BOOK), HIGHEST)
    assert table.items == ("Sleep", "Eating", "debts")
    assert table.with_blanks().tolist() == [[2, 2, 1], [5, 0, 0]]
    assert table.places.tolist() == [[2, 3, 1], [1, 0, 0]]


def test_the_levels():
    book = edits.set_theme(BOOK, ["Sleep", "Eating"], "Body")
    themes = apply_codebook(SAID, edits.set_level(book, "themes"))
    assert [themes.items[item] for item in themes.of_item] == ["debts", "Body", "Body", "sleep"]
    assert apply_codebook(SAID, edits.set_level(book, "wordings")).items == (*ITEMS[:2], *ITEMS[3:])
    assert apply_codebook(SAID, edits.set_level(BOOK, "themes")).items == ("Sleep", "Eating", "debts")
    assert apply_codebook(SAID, Codebook()) is SAID


def test_doubts_and_unsure_items_follow():
    def doubting(item):
        return replace(SAID, doubts=(Doubt(np.array([0]), np.array([item]), Question("Is it?", [])),))

    assert apply_codebook(doubting(0), BOOK).doubts[0].columns.tolist() == [0, 1]
    with pytest.raises(Question, match="Is it"):
        prepare(apply_codebook(doubting(4), BOOK), HIGHEST)
    assert len(prepare(apply_codebook(doubting(2), BOOK), HIGHEST).items) == 3
    assert apply_codebook(replace(SAID, unsure_items=(1, 2, 4)), BOOK).unsure_items == (2,)


def test_notices_say_what_is_unfinished():
    notices = apply_codebook(SAID, edits.assign(BOOK, "debts", "Money", "unreviewed")).notices
    assert list(map(str, notices)) == [
        "Left out 1 statement, as you asked: none.",
        "Kept the wording of 1 uncoded statement.",
        "Used codes that nobody has reviewed for 1 statement.",
    ]
    with pytest.raises(InputError, match="every statement"):
        apply_codebook(SAID, edits.leave_out(BOOK, ITEMS))


@pytest.mark.parametrize("seed", range(60))
def test_a_converted_recoding_gives_the_table_that_recode_gives(seed):
    chance = Chance(seed)
    items, names = Labels([*"abcde", "a (2)"], "item"), ["", "A", "b", "new", "NEW", 3]
    scores = np.array([np.nan, 0, 0 if seed % 2 else np.nan, 1, 2])[(chance.uniforms(48) * 5).astype(int)].reshape(8, 6)
    said = Mentions(Labels("12345678"), items, *Mentions.cells(scores), True, spellings=(*"abcde", "a"))
    assert sum(Statements.of(said).counts.values()) == (scores > 0).sum()
    recode = [
        (items[item].upper() if item % 2 else item + 1, names[int(chance.uniform() * 6)])
        for item in chance.permutation(6)[:4].tolist()
    ]
    options = Preparation(repeats="mean")
    expected = prepare(said, replace(options, recode=recode))
    found = prepare(apply_codebook(said, from_recoding(recode, items)), options)
    assert [*map(folded, found.items)] == [*map(folded, expected.items)]
    np.testing.assert_array_equal(found.with_blanks(), expected.with_blanks())
