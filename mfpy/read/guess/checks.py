"""Queries that are about neither the layout nor a role: ragged rows, loose labels, and the marks within cells."""

from collections import Counter
from dataclasses import replace
from functools import reduce

import numpy as np

from mfpy.core.arrays import Flags
from mfpy.core.errors import Choice, in_all, quoted
from mfpy.core.text import folded, tidy
from mfpy.read.cells import numbered, paired
from mfpy.read.guess.profile import SAMPLE, SEPARATORS, Profile
from mfpy.read.guess.sketch import Sketch
from mfpy.read.plan import CHOSEN, Query, place, row_numbers
from mfpy.read.splitting import pieces, rated, rejoined, unnumbered


def _place(sketch: Sketch, row: int, column: Profile | None = None) -> str:
    return place(sketch.frame.rows, row, sketch.having("label"), column)


def _skipping(sketch: Sketch, marked: Flags) -> list[Choice]:
    rows = sketch.frame.rows[marked].tolist()
    return [] if marked.all() else [Choice(f"Leave out {row_numbers(rows)}", sketch.options.plus("skip_rows", rows))]


def long_rows(sketch: Sketch) -> Query | None:
    beyond = [
        column for column in sketch.frame.columns if column.beyond_header and sketch.roles[column].reason != CHOSEN
    ]
    if not beyond or not (long := np.any([column.codes != 0 for column in beyond], axis=0)).any():
        return None
    text = f"{_place(sketch, int(long.argmax()))} has more cells than the header: a comma may have split a cell in two."
    return Query(
        text, [*_skipping(sketch, long), sketch.giving("Ignore the cells past the header", beyond, "ignored")], beyond
    )


def short_rows(sketch: Sketch) -> Query | None:
    short = sketch.frame.short
    if sketch.options.short_rows or not short.any() or (sketch.layout == "columns" and len(sketch.having("item")) > 1):
        return None
    text = (
        f"{_place(sketch, int(short.argmax()))} has fewer cells than the header: one may have been lost within the row."
    )
    return Query(text, [Choice("Only blanks are missing, at the end", {"short_rows": True}), *_skipping(sketch, short)])


def missing_labels(sketch: Sketch) -> Query | None:
    labels, stacked = sketch.having("label"), sketch.layout in ("long", "sessions")
    gappy = [column for column in (labels if stacked else labels[:1]) if not column.codes.all()]
    if not gappy or sketch.options.unnamed:
        return None
    empty = np.any([column.codes == 0 for column in gappy], axis=0)
    above = [Choice("A row without a label belongs to the label above", {"unnamed": "above"})] * (
        stacked or len(labels) > 1
    )
    own = Choice("A row without a label is a case of its own", {"unnamed": "number"})
    text = f"{_place(sketch, int(gappy[0].codes.argmin()), gappy[0])} is empty.{in_all(empty)}"
    return Query(text, [*above, own, *_skipping(sketch, empty)])


def loose_labels(sketch: Sketch) -> Query | None:
    if sketch.options.match_case is not None or not (labels := sketch.having("label")):
        return None
    exact = reduce(paired, (column.levels_by(str)[column.sources] for column in labels))
    first = numbered(sketch.cases)[1][sketch.cases]
    if not (differ := exact != exact[first]).any():
        return None
    rows = [_place(sketch, int(row)) for row in (first[differ.argmax()], differ.argmax())]
    answers = [
        Choice("Labels that differ only in capitals are one case", {"match_case": False}),
        Choice("Labels that differ only in capitals are different cases", {"match_case": True}),
    ]
    return Query(f"Two labels differ only in capitals or spaces. {rows[0]}. {rows[1]}.", answers)


def no_items(sketch: Sketch) -> Query | None:
    """Only Gower can use a table of text, so the user must ask for one."""
    if (
        sketch.having("item")
        or sketch.having("score")
        or sketch.options.layout
        or sketch.options.attributes
        or sketch.queries
    ):
        return None
    return Query("No column holds scores.", [Choice("Compare the cases by their descriptions", {"layout": "table"})])


def _cells(sketch: Sketch) -> list[str]:
    return list(dict.fromkeys(cell for column in sketch.having("item") for cell in column.raw()))


def separators(sketch: Sketch) -> Query | None:
    """The first usual mark that is common separates. Ask if another would cut names into items listed elsewhere."""
    if sketch.options.item_separator or not (columns := sketch.having("item")):
        return None
    column = max(columns, key=lambda column: column.holds_lists)
    separator, spaced = column.separator, column.spaced and not column.holds_lists
    sketch.options = replace(sketch.options, item_separator=" " if spaced else separator)
    if spaced:
        answers = [Choice("Spaces separate the items", {"item_separator": " "})]
        answers.append(Choice("Spaces are part of the items' names", {"item_separator": separator}))
        return Query(f"Spaces may separate the items in {quoted([w for w in column.words if ' ' in w], 3)}.", answers)
    whole = {piece for cell in _cells(sketch) for piece in cell.split(separator)}
    known, odd = {folded(rated(tidy(piece))[0]) for piece in whole}, dict[str, str]()
    for mark in (*SEPARATORS, "/", "+"):
        for name in sorted(piece for piece in whole if mark in piece):
            parts = [folded(rated(part)[0]) for part in pieces(name, mark)]
            if len(parts) > 1 and 2 * sum(part in known for part in parts) >= len(parts) and not parts[-1].isdigit():
                odd.setdefault(mark, tidy(name))
    answers = [
        Choice(f"There are several items in {quoted(odd.values())}", {"item_separator": separator + "".join(odd)}),
        Choice(f"There is one item in {quoted(odd.values())}", {"item_separator": separator}),
    ]
    return Query(f"There may be several items in {quoted(odd.values())}.", answers) if odd else None


def commas_in_names(sketch: Sketch) -> Query | None:
    if (sketch.options.item_separator or ";")[0] != "," or sketch.options.comma_in_names is not None:
        return None
    lists = [pieces(cell, sketch.options.item_separator or ";") for cell in _cells(sketch)]
    names = {name: None for found in rejoined(lists) for name in found if pieces(name, ",") != [name]}
    answers = [
        Choice("The comma is part of the name", {"comma_in_names": True}),
        Choice("The comma separates items", {"comma_in_names": False}),
    ]
    return Query(f"The comma in {quoted(names, 30)} may be part of an item's name.", answers) if names else None


def scores_in_cells(sketch: Sketch) -> Query | None:
    """It is sure if most of a cell's items are marked so. Otherwise ask, if names come back with other numbers."""
    if sketch.having("score") or sketch.options.scores_in_cells is not None:
        return None
    cells, cell = _cells(sketch)[: 10 * SAMPLE], sketch.layout == "cell"
    listed = [
        unnumbered(piece)
        for text in cells
        for piece in (pieces(text, sketch.options.item_separator or ";") if cell else [tidy(text)])
    ]
    if cell and 2 * sum(bool(rated(piece)[1]) for piece in listed) > len(listed):
        sketch.options = replace(sketch.options, scores_in_cells=True)
        return None
    stems = Counter(folded(rated(piece, loosely=True)[0]) for piece in {folded(p): p for p in listed}.values())
    found = [piece for piece in dict.fromkeys(listed) if rated(piece, loosely=True)[1]]
    marked = any(rated(piece)[1] for piece in found)
    most = 2 * len(found) > len(set(listed)) and (marked or len(stems) > 1)
    if not most and not any(stems[folded(rated(piece)[0])] > 1 for piece in found if rated(piece)[1]):
        return None
    answers = [
        Choice("The number after an item is its score", {"scores_in_cells": True}),
        Choice("The number after an item is part of its name", {"scores_in_cells": False}),
    ]
    return Query(f"The numbers in {quoted(found, 3)} may be scores.", answers)


def repeated_labels(sketch: Sketch) -> Query | None:
    """Where each row is a case, labels that mostly repeat suggest that a session's column has been missed."""
    labels = sketch.having("label")
    if sketch.options.labels is not None or not labels or sketch.size < 8 or not sketch.stacked:
        return None
    told = sketch.giving("Rows with one label are told apart by a number", labels, "label")
    facts = sketch.giving("The cases are numbered, and the label describes them", labels, "attribute")
    answers = [told, Choice(facts.label, {**facts.options, "labels": []})]
    return Query("Most labels come in several rows, and no column tells these apart.", answers, labels)
