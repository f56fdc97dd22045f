"""Everything that a user can say about a file. Each question is answered by setting some of these."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from mfpy.core.errors import InputError
from mfpy.core.labels import Finder, Reference
from mfpy.core.options import option
from mfpy.read.formats import DecodeOptions

Layout = Literal["table", "long", "pairs", "columns", "cell", "sessions", "blocks", "matrix"]
LAYOUTS: dict[Layout, str] = {
    "table": "Cases in rows, items in columns",
    "long": "One row for each mention",
    "pairs": "Each case's items side by side, with or without scores",
    "columns": "One case in each column",
    "cell": "Several items in one cell",
    "sessions": "A row for each person and item, a column for each session",
    "blocks": "One list below another, each under its case's name",
    "matrix": "A ready matrix of similarities or dissimilarities",
}

Role = Literal["label", "item", "score", "order", "category", "attribute", "ignored"]
ROLE_OPTIONS: dict[Role, str] = {
    "label": "labels",
    "item": "items",
    "score": "scores",
    "order": "order",
    "category": "categories",
    "attribute": "attributes",
    "ignored": "ignore",
}

Join = Literal["cases", "occasions", "people", "attributes"]
JOINS: dict[Join, str] = {
    "cases": "It adds further cases",
    "occasions": "It is another occasion of the same people",
    "people": "Each file or sheet is one person, and its cases are their occasions",
    "attributes": "It describes the cases that have the same labels",
}


@dataclass(frozen=True)
class ReadOptions(DecodeOptions):
    decimal: Literal["point", "comma"] | None = option(None, "the decimal mark, for numbers such as 1,234")
    header: int | None = option(None, "the number of the row that names the columns; 0 if there is none")
    layout: Layout | None = option(None, "how the data is laid out")
    labels: Sequence[str | int] | None = option(None, "the columns that name a case; none, to number the cases")
    items: Sequence[str | int] = option((), "columns that are items, or that list items")
    scores: Sequence[str | int] = option((), "columns that hold the scores of listed items")
    order: Sequence[str | int] = option((), "the column that gives each item's place in its list")
    categories: Sequence[str | int] = option((), "columns that hold the category of each listed item")
    attributes: Sequence[str | int] = option((), "columns that describe cases and are not scored")
    ignore: Sequence[str | int] = option((), "columns to leave out")
    skip_rows: Sequence[int] = option((), "rows to leave out, by their number in the file")
    keep_rows: Sequence[int] = option((), "rows that are data, though they look like totals or notes")
    invisible: Literal["read", "skip"] | None = option(None, "whether a sheet's hidden rows and columns are read")
    short_rows: bool = option(False, "count the cells that a short row lacks at its end as blank")
    unnamed: Literal["above", "number"] | None = option(
        None, "a row with no label takes the label above it, or is a case named by its row number"
    )
    match_case: bool | None = option(None, "in a list, labels that differ only in capitals are different cases")
    exact_spelling: bool = option(False, "keep apart the listed items Sleep and Sleep., and an attribute's F and f")
    item_separator: str | None = option(None, "the marks, each of which separates the items within a cell")
    comma_in_names: bool | None = option(None, "in a cell's list, a comma before a small letter is part of the name")
    scores_in_cells: bool | None = option(None, "a number after a listed item, as in Sleep (3), is its score")
    order_as_score: bool = option(False, "score a list's items by their order: (length - place + 1) / length")
    missing: Sequence[float | str] | None = option(None, "codes that mean no answer; none, if no number is a code")
    valid: Sequence[float] = option((), "numbers that are real scores, though they stand apart")
    words: Sequence[tuple[str, float]] = option((), "a word and the score that it stands for")
    ticks: bool = option(False, "in a column that holds one word and blanks, the word counts as 1")
    shift: bool = option(False, "add 1 to every score, so that a rating of 0 differs from not raised")
    drop_strays: bool = option(False, "leave out scores that have no item beside them")
    sheets: Sequence[str | int] = option((), "several sheets of a workbook to read as one study")
    joins: Sequence[tuple[str | int, Join]] = option(
        (), "a further file or sheet, and what it adds: cases, occasions, people or attributes"
    )
    part_options: Sequence[tuple[str | int, str]] = option(
        (), 'a further file or sheet, and its own reading options as JSON, such as {"labels": ["Code"]}'
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.item_separator == "":
            raise InputError("The option item_separator cannot be empty. Give a mark, such as a semicolon.")


def role_changes(
    options: ReadOptions, names: Sequence[str], references: Iterable[Reference], role: Role
) -> dict[str, Any]:
    """The options that change when these columns take this role and give up any other."""
    columns = Finder(names, "column")
    moving = {columns.find(reference, ROLE_OPTIONS[role]): reference for reference in references}
    changes: dict[str, Any] = {}
    for other, name in ROLE_OPTIONS.items():
        before = list(getattr(options, name) or ())
        after = [reference for reference in before if columns.get(reference) not in moving]
        if other == role:
            changes[name] = [*after, *moving.values()]
        elif after != before:
            changes[name] = after
    return changes
