"""One new list as people type it, paste it or keep it in a file."""

from collections.abc import Container, Iterable, Sequence
from typing import Literal

from mfpy.core.errors import InputError, Question
from mfpy.core.numbers import parse_number, plain
from mfpy.core.text import folded, tidy
from mfpy.read import Reading, formats
from mfpy.read.splitting import rated, unnumbered

Entry = tuple[str, float | None]
"""A statement, and its score if it has one."""

MOST_STATEMENTS = 500
_MARKS: dict[Literal["semicolon", "comma"], str] = {"semicolon": ";", "comma": ","}
_HOW = "Give one statement in each row, with its score beside it."


def list_text(entries: Iterable[Entry]) -> str:
    """The text that `parse_list` reads as these entries."""

    def line(text: str, score: float) -> str:
        return f"{text} ({plain(score)})" if text.endswith((".", "!", "?")) else f"{text}: {plain(score)}"

    return "\n".join(text if score is None else line(text, score) for text, score in entries)


def parse_list(text: str, known: Container[str] = (), scored: bool = True) -> list[Entry]:
    """One entry for each line, such as `Sleep: 5` or `1. Sleep (5)`.

    `Sleep 5` has a score only if the study is `scored`, and the whole line is not among the `known` folded texts.
    """

    def entry(line: str) -> Entry:
        whole = tidy(line) if folded(line) in known else unnumbered(tidy(line))
        statement, score = (whole, "") if folded(whole) in known else rated(whole, scored or "\t" in line.strip())
        return (whole, None) if (number := parse_number(score)) is None else (statement.strip(), plain(number))

    lines = [line for line in text.splitlines() if folded(line)]
    _check_length(len(lines))
    return list(map(entry, lines))


def read_list(content: bytes, study: Reading | None, known: Container[str] = (), scored: bool = True) -> list[Entry]:
    """The list in a file: a row for each statement, or one row of scores under the names of the items.

    Columns that have other roles in the `study`, such as its labels and attributes, are passed over.
    """
    rows = _cells(content, "tab")
    # A guess at the separator would cut a plain list of sentences at its spaces or commas.
    if len(rows[0]) == 1 and not all(rated(line)[1] for line, *_ in rows):
        marks = [name for name, mark in _MARKS.items() if all(mark in line for line, *_ in rows)]
        rows = _cells(content, marks[0]) if marks else rows
    rows = _own_columns(rows, study)
    if len(rows) == 2 and not any(map(_is_number, rows[0])) and all(map(_is_number, filter(None, rows[1]))):
        rows = [[name, score] for name, score in zip(*rows, strict=True) if score]
    elif len(rows) > 1 and _has_score(rows[1]) and all(rows[0]) and not any(map(_is_number, rows[0])):
        rows = rows[1:]  # the headings
    if any(sum(map(_is_number, row)) > 1 for row in rows):
        raise InputError(f"This file has several numbers in a row, so it may hold several lists. {_HOW}")
    lines = (f"{_joined(row[:-1])}: {row[-1]}" if _has_score(row) else _joined(row) for row in rows)
    return parse_list("\n".join(lines), known, scored)


def _cells(content: bytes, separator: Literal["tab", "semicolon", "comma"]) -> list[list[str]]:
    try:
        grid = formats.decode(content, formats.DecodeOptions(separator=separator))
    except Question:
        raise InputError("This file can be read in more than one way. Open it elsewhere, and paste the list.") from None
    if not isinstance(grid, formats.Grid):
        raise InputError(f"This file holds a matrix, and not a list. {_HOW}")
    _check_length(len(grid.codes) - 1)
    return [grid.lexicon.texts(row) for row in grid.codes[:, grid.codes.any(axis=0)]]


def _check_length(lines: int) -> None:
    if lines > MOST_STATEMENTS:
        raise InputError(f"A list to match can have at most {MOST_STATEMENTS} lines. Give one person's list alone.")


def _own_columns(rows: list[list[str]], study: Reading | None) -> list[list[str]]:
    """Without the columns that hold no part of a list, and without the headings of the study's own layout."""
    roles = {folded(column.name): column.role for column in study.columns} if study else {}
    found = [roles.get(folded(name)) for name in rows[0]]
    if any(role == "label" and len({row[at] for row in rows[1:]} - {""}) > 1 for at, role in enumerate(found)):
        raise InputError("This file holds the lists of several cases. Keep one of them, or add the file in Data.")
    kept = [at for at, role in enumerate(found) if role in (None, "item", "score")]
    headed = study and study.layout == "long" and "item" in found
    return [[row[at] for at in kept] for row in rows[bool(headed) :]]


def _is_number(cell: str) -> bool:
    return parse_number(cell) is not None


def _has_score(row: Sequence[str]) -> bool:
    return len(row) > 1 and _is_number(row[-1])


def _joined(cells: Iterable[str]) -> str:
    """A sentence in a plain text file comes apart at its commas."""
    return ", ".join(filter(None, cells))
