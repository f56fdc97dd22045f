"""Gower's similarity, for columns of mixed types."""

import math
from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass

import numpy as np

from mfpy.core.arrays import Floats, Indices
from mfpy.core.errors import InputError, check_choice, listing
from mfpy.core.numbers import parse_number
from mfpy.core.progress import Progress, no_progress, span
from mfpy.core.table import Table
from mfpy.measures.cells import Cells
from mfpy.measures.distances import cityblock, reciprocals
from mfpy.measures.options import by_item, whole_number
from mfpy.measures.ranks import tie_groups
from mfpy.measures.tiles import store
from mfpy.measures.totals import pair_totals

TYPES = ("nominal", "ordinal", "interval")


@dataclass(frozen=True)
class Column:
    """How to compare one column. `levels` is an ordinal column's levels in order, or their number, if given."""

    type: str = "interval"
    levels: tuple[object, ...] | int | None = None


def column_types(table: Table, types: object, levels: object) -> dict[str, Column]:
    """The columns that take part: every item, and the attributes that `types` names."""
    given = by_item("A type", types, table.items, table.attributes)
    for name, kind in given.items():
        check_choice(f'The type of "{name}"', kind, TYPES)
    columns = {name: Column(str(given.get(name, "interval"))) for name in (*table.items, *given)}
    if not columns:
        raise InputError(
            "The table has no items, so Gower needs a type, such as nominal, for at least one of these columns: "
            f"{listing(list(table.attributes))}."
        )
    for name, entry in by_item("The list of levels", levels, table.items, table.attributes).items():
        if given.get(name) != "ordinal":
            raise InputError(f'Levels are given for "{name}", which is not ordinal. Make it ordinal, or omit them.')
        listed = isinstance(entry, Iterable) and not isinstance(entry, str | Set | Mapping)
        what = f'The number of levels of "{name}"'
        columns[name] = Column("ordinal", tuple(entry) if listed else whole_number(what, entry))  # type: ignore[arg-type]
    return columns


def with_attributes(table: Table, columns: Mapping[str, Column]) -> tuple[Table, dict[str, Column]]:
    """The table with the named attributes as further items, and the columns with levels that match its numbers."""
    names = list(columns)[len(table.items) :]
    if not names:
        return table, dict(columns)
    numbers, updated = [], dict(columns)
    for name in names:
        texts, column = [text.strip() for text in table.attributes[name]], columns[name]
        if column.type == "nominal":
            codes = {text: code for code, text in enumerate(dict.fromkeys(texts))}
            numbers.append([codes[text] if text else math.nan for text in texts])
        elif isinstance(column.levels, tuple) and all(isinstance(level, str) for level in column.levels):
            numbers.append(_places([text or None for text in texts], column.levels, name, table.cases))
            updated[name] = Column("ordinal", len(column.levels))
        else:
            numbers.append([_number(text, case, name) for text, case in zip(texts, table.cases, strict=True)])
    return Table(np.column_stack([table.with_blanks(), *numbers]), table.cases, columns), updated


def gower(table: Table, columns: Mapping[str, Column], weights: Floats, progress: Progress) -> Floats:
    """1 − Σ w d / Σ w over the columns that both cases have, and NaN where there is none.

    d is 0 or 1 (nominal), |rank difference| / (levels − 1) (ordinal) or |difference| / range (interval). With nominal
    columns coded as whole numbers and given a range of 1, all three are min(|difference| / range, 1).
    """
    values = table.with_blanks()
    ranges = np.fmax.reduce(values) - np.fmin.reduce(values)
    for item, name in enumerate(table.items):
        if columns[name].type != "interval":
            ranges[item] = _recode(values[:, item], columns[name], name, table.cases)
    factors, gaps = reciprocals(ranges) * weights, np.asarray(table.blank.any(axis=0))
    nominal = np.array([columns[name].type == "nominal" for name in table.items])

    # Complete columns of numbers make a city-block distance, which skips the zeros of a sparse table.
    plain = ~gaps & ~nominal
    share = float(plain.mean())
    square = cityblock(values[:, plain], span(progress, 0, share), ranges[plain], weights[plain])

    def difference(theirs: Floats, own: Floats, items: Indices) -> Floats:
        weighted: Floats = np.fmax(np.minimum(np.abs(theirs - own) * factors[items], weights[items]), 0)
        return weighted

    def weight(theirs: Floats, _: Floats, items: Indices) -> Floats:
        return ~np.isnan(theirs) * weights[items]

    present = ~table.blank
    rest = pair_totals(Cells.of(values, present & ~plain), difference, span(progress, share, 1), elsewhere=np.nan)
    in_both = pair_totals(Cells.of(values, present & gaps), weight, no_progress, elsewhere=np.nan)
    for (rows, others, differences), (*_, shared) in zip(rest, in_both, strict=True):
        available = weights[~gaps].sum() + shared
        available[available == 0] = np.nan
        store(square, rows, others, np.maximum(1 - (square[rows, others] + differences) / available, 0))
    np.fill_diagonal(square, 1)
    return square


def _recode(values: Floats, column: Column, name: str, cases: tuple[str, ...]) -> float:
    """Turn a nominal or ordinal column into ranks, in place, and return the difference that counts as 1."""
    present = ~np.isnan(values)
    if not present.any():
        return 0
    if isinstance(column.levels, tuple):
        given = [value if there else None for value, there in zip(values.tolist(), present, strict=True)]
        values[:] = _places(given, column.levels, name, cases)
        return len(column.levels) - 1
    known = values[present]
    if column.levels is None:
        values[present] = ranks = tie_groups(known)
        return 1 if column.type == "nominal" else int(ranks.max())
    if (known != np.rint(known)).any() or np.ptp(known) >= column.levels:
        raise InputError(
            f'"{name}" runs from {known.min():g} to {known.max():g}, which does not fit {column.levels} levels '
            "numbered in steps of 1. Correct the number of levels, or list the levels in order."
        )
    return column.levels - 1


def _places(values: Iterable[object], levels: tuple[object, ...], name: str, cases: tuple[str, ...]) -> list[float]:
    """Where each value is among the levels; NaN for `None`."""
    known = all(isinstance(level, str | int | float | np.number) and level == level for level in levels)
    if not known or len(set(levels)) < len(levels):
        raise InputError(f'The levels of "{name}" must be distinct numbers or texts. List each once, in order.')
    places: dict[object, float] = {None: math.nan} | {level: place for place, level in enumerate(levels)}
    result = []
    for case, value in zip(cases, values, strict=True):
        if value not in places:
            raise InputError(f'Case "{case}", column "{name}": {value!r} is not one of its levels. Add it to them.')
        result.append(places[value])
    return result


def _number(text: str, case: str, name: str) -> float:
    if not text:
        return math.nan
    if (number := parse_number(text)) is None:
        raise InputError(
            f'Case "{case}", column "{name}": "{text}" is not a number. Correct the cell, make the column nominal, '
            "or make it ordinal and list its levels."
        )
    return number
