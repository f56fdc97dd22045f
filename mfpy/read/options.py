"""Everything that a user can say about a file. Each question is answered by setting some of these."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from mfpy.core.errors import InputError
from mfpy.core.options import option
from mfpy.read.formats import DecodeOptions

Layout = Literal["table", "long", "pairs", "columns", "cell", "matrix"]
LAYOUTS: dict[Layout, str] = {
    "table": "Cases in rows, items in columns",
    "long": "One row for each mention",
    "pairs": "Each case's items side by side, with or without scores",
    "columns": "One case in each column",
    "cell": "Several items in one cell",
    "matrix": "A ready matrix of similarities or dissimilarities",
}

Role = Literal["label", "item", "score", "attribute", "ignored"]
ROLE_OPTIONS: dict[Role, str] = {
    "label": "labels",
    "item": "items",
    "score": "scores",
    "attribute": "attributes",
    "ignored": "ignore",
}


@dataclass(frozen=True)
class ReadOptions(DecodeOptions):
    decimal: Literal["point", "comma"] | None = option(None, "the decimal mark, for numbers such as 1,234")
    header: int | None = option(None, "the number of the row that names the columns; 0 if there is none")
    layout: Layout | None = option(None, "how the data is laid out")
    labels: Sequence[str | int] | None = option(None, "the columns that name a case; none, to number the cases")
    items: Sequence[str | int] = option((), "columns that are items, or that list items")
    scores: Sequence[str | int] = option((), "columns that hold the scores of listed items")
    attributes: Sequence[str | int] = option((), "columns that describe cases and are not scored")
    ignore: Sequence[str | int] = option((), "columns to leave out")
    skip_rows: Sequence[int] = option((), "rows to leave out, by their number in the file")
    keep_rows: Sequence[int] = option((), "rows that are data, though they look like totals or notes")
    short_rows: bool = option(False, "count the cells that a short row lacks at its end as blank")
    unnamed: Literal["above", "number"] | None = option(
        None, "a row with no label takes the label above it, or is a case named by its row number"
    )
    match_case: bool | None = option(None, "in a list, labels that differ only in capitals are different cases")
    item_separator: str | None = option(None, "the marks, each of which separates the items within a cell")
    comma_in_names: bool | None = option(None, "in a cell's list, a comma before a small letter is part of the name")
    missing: Sequence[float | str] | None = option(None, "codes that mean no answer; none, if no number is a code")
    valid: Sequence[float] = option((), "numbers that are real scores, though they stand apart")
    words: Sequence[tuple[str, float]] = option((), "a word and the score that it stands for")
    ticks: bool = option(False, "in a column that holds one word and blanks, the word counts as 1")
    shift: bool = option(False, "add 1 to every score, so that a rating of 0 differs from not raised")
    drop_strays: bool = option(False, "leave out scores that have no item beside them")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.item_separator == "":
            raise InputError("The option item_separator cannot be empty. Give a mark, such as a semicolon.")
