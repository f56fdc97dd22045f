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


def _place(sketch: Sketch, marked: Flags, column: Profile | None = None) -> str:
    return place(sketch.frame.rows, int(marked.argmax()), sketch.having("label"), column)


def _skipping(sketch: Sketch, marked: Flags) -> list[Choice]:
    rows = sketch.frame.rows[marked].tolist()
    return [] if marked.all() else [Choice(f"Leave out {row_numbers(rows)}", sketch.options.plus("skip_rows", rows))]


def long_rows(sketch: Sketch) -> Query | None:
    beyond = [c for c in sketch.frame.columns if c.beyond_header and sketch.roles[c].reason != CHOSEN]
    if not beyond:
        return None
    long = np.any([column.codes != 0 for column in beyond], axis=0)
    text = f"{_place(sketch, long)} has more cells than the header: a comma may have split a cell in two."
    ignoring = Choice("Ignore the cells past the header", sketch.options.plus("ignore", (c.name for c in beyond)))
    return Query(text, [*_skipping(sketch, long), ignoring], beyond)


def short_rows(sketch: Sketch) -> Query | None:
    short = sketch.frame.short
    if sketch.options.short_rows or not short.any() or (sketch.layout == "columns" and len(sketch.having("item")) > 1):
        return None
    text = f"{_place(sketch, short)} has fewer cells than the header: one may have been lost within the row."
    return Query(text, [Choice("Only blanks are missing, at the end", {"short_rows": True}), *_skipping(sketch, short)])


def missing_labels(sketch: Sketch) -> Query | None:
    labels, stacked = sketch.having("label"), sketch.layout in ("long", "sessions")
    gappy = [column for column in (labels if stacked else labels[:1]) if not column.codes.all()]
    if not gappy or sketch.options.unnamed:
        return None
    empty = np.any([column.codes == 0 for column in gappy], axis=0)
    above = Choice("A row without a label belongs to the label above", {"unnamed": "above"})
    own = Choice("A row without a label is a case of its own", {"unnamed": "number"})
    text = f"{_place(sketch, gappy[0].codes == 0, gappy[0])} is empty.{in_all(empty)}"
    return Query(text, [*([above, own] if stacked else [own, above]), *_skipping(sketch, empty)])


def loose_labels(sketch: Sketch) -> Query | None:
    if sketch.options.match_case is not None or not (labels := sketch.having("label")):
        return None
    exact = reduce(paired, (column.levels_by(str)[column.sources] for column in labels))
    first = numbered(sketch.cases)[1][sketch.cases]
    if not (differ := exact != exact[first]).any():
        return None
    places = f"{_place(sketch, first == first[differ.argmax()])}. {_place(sketch, differ)}."
    same = Choice("Labels that differ only in capitals are one case", {"match_case": False})
    apart = Choice("Labels that differ only in capitals are different cases", {"match_case": True})
    return Query(f"Two labels differ only in capitals or spaces. {places}", [same, apart])


def _cells(sketch: Sketch) -> list[str]:
    return list(dict.fromkeys(cell for column in sketch.having("item") for cell in column.raw()))


def separators(sketch: Sketch) -> Query | None:
    """The first usual mark that is common separates. Ask if another would cut names into items listed elsewhere."""
    if sketch.options.item_separator or not (columns := sketch.having("item")):
        return None
    separator, spaced = columns[0].separator, columns[0].spaced and not columns[0].holds_lists
    sketch.options = replace(sketch.options, item_separator=" " if spaced else separator)
    if spaced:
        cutting = Choice("Spaces separate the items", {"item_separator": " "})
        keeping = Choice("Spaces are part of the items' names", {"item_separator": separator})
        return Query(f"Spaces may separate the items in {quoted(_cells(sketch), 3)}.", [cutting, keeping])
    names = sorted({piece for cell in _cells(sketch) for piece in cell.split(separator)})
    known, odd = {folded(rated(tidy(name))[0]) for name in names}, dict[str, str]()
    for mark in (*SEPARATORS, "/", "+"):
        for name in (name for name in names if mark in name):
            parts = [folded(rated(part)[0]) for part in pieces(name, mark)]
            if len(parts) > 1 and 2 * sum(part in known for part in parts) >= len(parts) and not parts[-1].isdigit():
                odd.setdefault(mark, tidy(name))
    several = Choice(f"There are several items in {quoted(odd.values())}", {"item_separator": separator + "".join(odd)})
    one = Choice(f"There is one item in {quoted(odd.values())}", {"item_separator": separator})
    return Query(f"There may be several items in {quoted(odd.values())}.", [several, one]) if odd else None


def commas_in_names(sketch: Sketch) -> Query | None:
    if (marks := sketch.options.item_separator or ";")[0] != "," or sketch.options.comma_in_names is not None:
        return None
    lists = rejoined([pieces(cell, marks) for cell in _cells(sketch)])
    names = {name: None for found in lists for name in found if pieces(name, ",") != [name]}
    joining = Choice("The comma is part of the name", {"comma_in_names": True})
    cutting = Choice("The comma separates items", {"comma_in_names": False})
    text = f"The comma in {quoted(names, 30)} may be part of an item's name."
    return Query(text, [joining, cutting]) if names else None


def scores_in_cells(sketch: Sketch) -> Query | None:
    """It is sure if most of a cell's items are marked so. Ask if most end in a number, or one recurs with another."""
    if sketch.having("score") or sketch.options.scores_in_cells is not None:
        return None
    marks = sketch.options.item_separator if sketch.layout == "cell" else None
    listed = [unnumbered(piece) for cell in _cells(sketch)[: 10 * SAMPLE] for piece in pieces(cell, marks or "\n")]
    if marks and 2 * sum(bool(rated(piece)[1]) for piece in listed) > len(listed):
        sketch.options = replace(sketch.options, scores_in_cells=True)
        return None
    names = {folded(piece): piece for piece in listed}.values()
    found = [name for name in names if rated(name, loosely=True)[1]]
    stems = Counter(folded(rated(name, loosely=True)[0]) for name in names)
    recurs = any(stems[folded(rated(name)[0])] > 1 for name in found)
    scored = Choice("The number after an item is its score", {"scores_in_cells": True})
    named = Choice("The number after an item is part of its name", {"scores_in_cells": False})
    query = Query(f"The numbers in {quoted(found, 3)} may be scores.", [scored, named])
    return query if recurs or (2 * len(found) > len(names) and len(stems) > 1) else None
