"""A DataFrame, with any kind of index and column."""

import numpy as np
import pandas as pd
import pytest

from mfpy.read import read_matrix, read_table
from tests.read.formats.cells import cells_of
from tests.read.writers import summary

WIDE = pd.DataFrame({"id": list("ABC"), "cat": [1, 0, 4], "dog": [2, 3, np.nan]})
LONG = pd.DataFrame(
    {"patient": list("AABBC"), "problem": ["cat", "dog", "dog", "fox", "cat"], "rating": [1, 2, 3, 7, 4]}
)
KEPT = LONG[LONG.problem != "fox"]
FRAMES = {
    "default index": WIDE,
    "named index": WIDE.set_index("id"),
    "unnamed index": WIDE.set_index("id").rename_axis(None),
    "nullable": WIDE.convert_dtypes(),
    "categorical": WIDE.astype("category"),
    "filtered list": KEPT,
    "joined lists": pd.concat([KEPT[:2], KEPT[2:].reset_index(drop=True)]),
    "two levels of index": KEPT.set_index(["patient", "problem"]),
    "series": KEPT.groupby(["patient", "problem"]).rating.sum(),
    "two levels of columns": KEPT.pivot(index="patient", columns="problem"),
}


@pytest.mark.parametrize("kind", FRAMES)
def test_the_same_study_in_any_frame(kind):
    assert summary(read_table(FRAMES[kind])) == "A: cat=1 dog=2 | B: dog=3 | C: cat=4"


def test_blanks_of_every_kind_are_empty_and_whole_numbers_stay_whole():
    columns = {"f": [101, np.nan], "i": pd.array([1, None]), "c": pd.Categorical(["x", None]), "s": ["a", None]}
    frame = pd.DataFrame(columns | {"small": np.float32([0.1, 2])})
    assert cells_of(frame)[1:] == [["101", "1", "x", "a", "0.1"], ["", "", "", "", "2"]]


def test_levels_of_columns_are_joined():
    headings = pd.MultiIndex.from_tuples([("id", ""), ("Before", "u"), ("After", "v")])
    assert cells_of(pd.DataFrame([["A", 1, 2]], columns=headings))[0] == ["id", "Before / u", "After / v"]


def test_an_index_of_numbers_names_the_cases_of_a_numeric_frame():
    assert cells_of(pd.DataFrame({"u": [1, 2]}, index=[101, 205])) == [["", "u"], ["101", "1"], ["205", "2"]]
    assert read_matrix(pd.DataFrame([[0, 2, 1], [2, 0, 3], [1, 3, 0]])).labels == ("0", "1", "2")
