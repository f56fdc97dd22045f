import numpy as np
import pytest

import mfpy
from mfpy.core.labels import distinct
from mfpy.measures import MEASURES, advice


def test_blanks_are_zeros_that_remember():
    table = mfpy.Table([[1, None, 0], [np.nan, 2, 3]], attributes={"age": [30, 40]})
    assert table.scores.tolist() == [[1, 0, 0], [0, 2, 3]]
    assert table.transposed().blank.tolist() == [[False, True], [True, False], [False, False]]
    assert table.select([1], [0, 2]).blank.tolist() == [[True, False]]
    assert table.select([1]).attributes == {"age": ("40",)}


def test_a_table_is_frozen_and_owns_its_scores():
    given = np.ones((2, 2))
    table = mfpy.Table(given)
    given[0, 0] = 5
    assert table.scores[0, 0] == 1
    with pytest.raises(ValueError, match="read-only"):
        table.scores[0, 0] = 2


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([[[1, 2], [3]]], "equal length"),
        ([[1, 2]], "must be a table"),
        ([[[1, np.inf]], ["Zoë"]], 'Case "Zoë", item "2"'),
        ([[[1], [2]], ["A"]], "1 labels for 2 cases"),
        ([np.zeros((5001, 1))], "limit is 5,000"),
    ],
)
def test_bad_tables_are_refused(arguments, message):
    with pytest.raises(mfpy.InputError, match=message):
        mfpy.Table(*arguments)


def test_repeated_labels_never_collide():
    assert distinct(["A", "A", "A (2)", "A"]) == ("A", "A (3)", "A (2)", "A (4)")


def test_a_table_of_attributes_alone_serves_only_gower():
    table = mfpy.Table([[], [], []], attributes={"colour": ["red", "red", "blue"], "size": ["big", "small", "big"]})
    types = dict.fromkeys(table.attributes, "nominal")
    assert mfpy.pairwise(table, "gower", types=types).values.tolist() == [[1, 0.5, 0.5], [0.5, 1, 0], [0.5, 0, 1]]
    assert mfpy.pairwise(table.select([1, 2]), "gower", types=types).values[0, 1] == 0
    assert "Gower" in advice(table)[0]
    for measure in MEASURES:
        with pytest.raises(mfpy.InputError, match="Gower"):
            mfpy.pairwise(table, measure)
    with pytest.raises(mfpy.InputError, match="Comparing items needs"):
        table.transposed()
    with pytest.raises(mfpy.InputError, match="one item"):
        mfpy.Table([[], []])
