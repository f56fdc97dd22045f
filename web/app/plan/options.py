"""Controls for the reading options that are not on the grid. Every answer to a question can be changed here."""

from collections.abc import Sequence
from typing import Any
from xml.etree.ElementTree import Element

from mfpy.core.markup import Content, tag
from mfpy.read import Reading
from mfpy.read.formats import ENCODINGS
from web.app.page import Page
from web.app.widgets import checkbox, controls, edit, field, labelled, menu, typed

_AUTOMATIC: dict[Any, str] = {None: "Automatic"}
_ASK: dict[Any, str] = {None: "Ask me"}
_SEPARATORS = {name: name.capitalize() for name in ("comma", "semicolon", "tab", "bar", "space")} | {"none": "Nothing"}

MENUS: dict[str, tuple[str, dict[Any, str]]] = {
    "encoding": ("Encoding", _AUTOMATIC | ENCODINGS),
    "separator": ("Cells are separated by", _AUTOMATIC | _SEPARATORS),
    "line_breaks": (
        "A line break within quotation marks",
        _AUTOMATIC | {True: "Is part of the cell", False: "Ends the row"},
    ),
    "decimal": ("Decimal mark", _AUTOMATIC | {"point": "Point", "comma": "Comma"}),
    "invisible": ("Hidden rows and columns", _ASK | {"read": "Read them", "skip": "Leave them out"}),
    "unnamed": ("A row without a label", _ASK | {"above": "Belongs to the label above", "number": "Is its own case"}),
    "match_case": ("Labels such as p1 and P1", _ASK | {False: "Are one case", True: "Are two cases"}),
    "comma_in_names": ("A comma within a cell's list", _ASK | {False: "Separates items", True: "Can be in a name"}),
    "scores_in_cells": ("The 3 in Sleep (3)", _AUTOMATIC | {True: "Is its score", False: "Is part of its name"}),
    "repeats": (
        "Of two scores for one item",
        _ASK | {rule: f"The {rule} counts" for rule in ("highest", "mean", "first")},
    ),
    "unrated": ("A listed item with no score", _ASK | {"drop": "Is not raised", "lowest": "Gets the lowest score"}),
    "kind": ("The numbers are", _AUTOMATIC | {"similarity": "Similarities", "dissimilarity": "Dissimilarities"}),
}
TICKS = {
    "shift": "The scale starts at 0: add 1 to every score",
    "order_as_score": "Score the items by their order in each list",
    "drop_zeros": "A listed item that is rated 0 is not raised",
    "drop_strays": "Leave out scores that have no item",
    "ticks": "In a column with only one word, that word counts as 1",
    "short_rows": "Cells missing at the end of a row are blank",
    "exact_spelling": "Keep apart the items Sleep and Sleep., and the values F and f",
    "average": "Average the two halves of the matrix",
}
FIELDS = {
    "missing": ("Missing codes", "such as 99, -1"),
    "valid": ("Real scores that stand apart", "such as 99"),
    "skip_rows": ("Rows to leave out", "such as 40, 41"),
    "keep_rows": ("Rows that are data after all", "such as 40, 41"),
    "item_separator": ("Marks between a cell's items", "such as ;"),
}
_FOR_MATRICES = ("kind", "average")
_FOR_TEXT = ("encoding", "separator", "line_breaks")
_FOR_ANY = (*_FOR_TEXT, "decimal", "invisible", "missing", "valid", "skip_rows", "keep_rows")
_FIRST = ("missing", "shift", "order_as_score", *_FOR_MATRICES)


def _applies(name: str, part: Reading) -> bool:
    if name in _FOR_TEXT or name == "invisible":
        return (name == "invisible") == bool(part.sheets)
    if name == "order_as_score" and part.layout == "table":
        return False
    return name in _FOR_ANY or (name in _FOR_MATRICES) == (part.layout == "matrix")


def _control(page: Page, part: Reading, name: str) -> Element:
    value, named = getattr(part.options if hasattr(part.options, name) else page.settings, name), {"id": f"set-{name}"}
    if name in TICKS:
        return checkbox(TICKS[name], value, edit("read_as", part.part, name) | named)
    if name in MENUS:
        title, choices = MENUS[name]
        return labelled(
            title, menu(choices | {value: choices.get(value, value)}, value, edit("read_as", part.part, name) | named)
        )
    title, example = FIELDS[name]
    return labelled(title, field(typed(value, ", "), edit("type_in", part.part, name) | named, placeholder=example))


def _controls(page: Page, part: Reading, names: Sequence[str]) -> list[Element]:
    return [_control(page, part, name) for name in names if _applies(name, part) or getattr(page.settings, name)]


def scoring(page: Page, part: Reading) -> Content:
    """The few options that most studies meet."""
    return controls(_controls(page, part, _FIRST))


def other_options(page: Page, part: Reading) -> Content:
    fields, ticks = ([name for name in names if name not in _FIRST] for names in (MENUS | FIELDS, TICKS))
    return [tag("div", _controls(page, part, fields), class_="fields"), _controls(page, part, ticks)]


def word_scores(page: Page, part: Reading) -> Content:
    """A field for the score of each word that stands where scores are expected."""

    def fields(words: Sequence[str]) -> Element:
        inputs = (
            labelled(word, field(part.words[word], edit("score_word", word), inputmode="decimal")) for word in words
        )
        return controls(inputs)

    group = tag("fieldset", tag("legend", "Give each word its score"), page.paged("words", list(part.words), fields))
    return group if part.words else None
