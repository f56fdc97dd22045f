"""Everything that a user can say about a file. Each question is answered by setting some of these."""

# ruff: noqa: RUF009
# `_option` only wraps `dataclasses.field`.

import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, fields
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin

from mfpy.errors import InputError
from mfpy.proximity import Kind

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

Reference = str | int
"""A sheet, column, case or item: its name, or its position from 1."""


def _option(default: Any, text: str) -> Any:
    return field(default=default, metadata={"help": text})


@dataclass(frozen=True)
class ReadOptions:
    """Plain JSON values. Lists are stored as tuples; `None` means that the user has not said."""

    sheet: str | int | None = _option(None, "the sheet of a workbook, by name or position")
    encoding: str | None = _option(None, "the encoding of a text file, such as utf-8 or cp1250")
    separator: Literal["comma", "semicolon", "tab", "bar", "space", "none"] | None = _option(
        None, "what separates the cells of a text file"
    )
    decimal: Literal["point", "comma"] | None = _option(None, "the decimal mark, for numbers such as 1,234")
    header: int | None = _option(None, "the number of the row that names the columns; 0 if there is none")
    layout: Layout | None = _option(None, "how the data is laid out")
    labels: Sequence[str | int] | None = _option(None, "the columns that name a case; none, to number the cases")
    items: Sequence[str | int] = _option((), "columns that are items, or that list items")
    scores: Sequence[str | int] = _option((), "columns that hold the scores of listed items")
    attributes: Sequence[str | int] = _option((), "columns that describe cases and are not scored")
    ignore: Sequence[str | int] = _option((), "columns to leave out")
    skip_rows: Sequence[int] = _option((), "rows to leave out, by their number in the file")
    keep_rows: Sequence[int] = _option((), "rows that are data, though they look like totals or notes")
    short_rows: bool = _option(False, "count the cells that a short row lacks at its end as blank")
    unnamed: Literal["above", "number"] | None = _option(
        None, "a row with no label takes the label above it, or is a case named by its row number"
    )
    match_case: bool | None = _option(None, "in a list, labels that differ only in capitals are different cases")
    item_separator: str | None = _option(None, "the marks, each of which separates the items within a cell")
    comma_in_names: bool | None = _option(None, "in a cell's list, a comma before a small letter is part of the name")
    missing: Sequence[float | str] | None = _option(None, "codes that mean no answer; none, if no number is a code")
    valid: Sequence[float] = _option((), "numbers that are real scores, though they stand apart")
    words: Sequence[tuple[str, float]] = _option((), "a word and the score that it stands for")
    ticks: bool = _option(False, "in a column that holds one word and blanks, the word counts as 1")
    shift: bool = _option(False, "add 1 to every score, so that a rating of 0 differs from not raised")
    drop_zeros: bool = _option(False, "count a listed item that is rated 0 as not raised")
    unrated: Literal["drop", "lowest"] | None = _option(
        None, "a listed item with no score is not raised, or gets the lowest score in the data"
    )
    drop_strays: bool = _option(False, "leave out scores that have no item beside them")
    repeats: Literal["highest", "mean", "first"] | None = _option(None, "which of a case's scores for one item counts")
    recode: Sequence[tuple[str | int, str]] = _option(
        (), "an item and its new name; items with one name are merged, and an empty name leaves the item out"
    )
    exclude: Sequence[str | int] = _option((), "cases to leave out")
    exclude_empty: bool = _option(False, "leave out the cases that raised nothing")
    exclude_where: Sequence[tuple[str | int, str]] = _option(
        (), "an attribute or label column and a value: the cases that have it are left out"
    )
    kind: Kind | None = _option(None, "whether a ready matrix holds similarities or dissimilarities")
    average: bool = _option(False, "average the two halves of an asymmetric matrix")

    def __post_init__(self) -> None:
        for option in fields(self):
            value = getattr(self, option.name)
            try:
                object.__setattr__(self, option.name, _conformed(value, option.type))
            except TypeError:
                raise InputError(
                    f"The option {option.name} cannot be {value!r}. It takes {_described(option.type)}."
                ) from None
        if self.item_separator == "":
            raise InputError("The option item_separator cannot be empty. Give a mark, such as a semicolon.")

    def plus(self, option: str, values: Iterable[object]) -> dict[str, object]:
        """An answer that adds to a list option."""
        merged = dict.fromkeys([*(getattr(self, option) or ()), *values])
        return {option: [list(value) if isinstance(value, tuple) else value for value in merged]}


def _conformed(value: object, expected: Any) -> object:
    """The value with its lists as tuples, if it has the annotated type."""
    origin, parts = get_origin(expected), get_args(expected)
    if origin in (Union, UnionType):
        for part in parts:
            try:
                return _conformed(value, part)
            except TypeError:
                continue
    elif origin is Literal:
        if isinstance(value, str) and value in parts:
            return value
    elif origin is not None:
        if isinstance(value, list | tuple):
            parts = parts if origin is tuple else parts * len(value)
            if len(parts) == len(value):
                return tuple(map(_conformed, value, parts))
    elif isinstance(value, bool):
        if expected is bool:
            return value
    elif isinstance(value, int | float):
        whole = isinstance(value, int) and 0 <= value < 2**31
        if (expected is float and abs(value) <= sys.float_info.max) or (expected is int and whole):
            return value
    elif isinstance(value, expected):
        return value
    raise TypeError


def _described(expected: Any) -> str:
    origin, parts = get_origin(expected), get_args(expected)
    if origin in (Union, UnionType):
        return " or ".join(_described(part) for part in parts if part is not type(None))
    if origin is Literal:
        return f"one of {', '.join(parts)}"
    if origin is tuple:
        return f"a pair ({', then '.join(map(_described, parts))})"
    if origin is not None:
        return f"a list, each entry {_described(parts[0])}"
    return {bool: "true or false", int: "a whole number", float: "a number", str: "a text"}[expected]
