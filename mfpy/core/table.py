"""The table of scores: cases in rows, items in columns."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mfpy.core.arrays import Flags, Floats, read_only
from mfpy.core.attributes import Attributes
from mfpy.core.display import Column, Shown
from mfpy.core.errors import InputError, LimitError, Notice
from mfpy.core.labels import Labels

MAX_CASES = 5_000
MAX_ITEMS = 20_000
MAX_CELLS = 25_000_000


def check_size(cases: int, items: int = 0) -> None:
    """Refuse a table past the stated limits."""
    for count, limit, what in (
        (cases, MAX_CASES, "cases"),
        (items, MAX_ITEMS, "items"),
        (cases * items, MAX_CELLS, "cells (cases × items)"),
    ):
        if count > limit:
            raise LimitError(f"There are {count:,} {what}, and the limit is {limit:,}. Analyse a part of the data.")


@dataclass(frozen=True, eq=False, init=False, repr=False)
class Table(Shown):
    """Who raised what, and how strongly: cases in rows and items in columns.

    `read_table` gives one from a file or a DataFrame. Build your own from numbers that are already in that shape.

    Parameters
    ----------
    scores : array of numbers, cases × items
        0 means not raised. NaN or `None` is a blank, which is stored as 0 and marked in `blank`.
    cases, items : list of str, optional
        Their names. By default 1, 2, 3 and so on. A repeated name becomes `Mother (2)`.
    attributes : mapping of str to list, optional
        What describes the cases without being scored, such as their sex: one value for each case. A table of attributes
        may have no items, and then only Gower's measure can compare its cases.
    notices : list of Notice, optional
        What was skipped or assumed in making it.
    places : array of int, cases × items, optional
        Where the order of the lists is known: each item's place in each list, from 1, or 0 if it was not raised.

    Raises
    ------
    InputError
        If the scores are not a table of finite numbers, the names do not fit them, or a limit of size is passed.

    Examples
    --------
    >>> small = mfpy.Table([[3, 0], [1, 5]], ["Ana", "Rui"], ["Sleep", "Work"], {"Sex": ["F", "M"]})
    >>> small.raised.sum(axis=0).tolist()
    [2, 1]
    >>> small.to_frame().values.tolist()
    [['F', 3.0, 0.0], ['M', 1.0, 5.0]]
    """

    scores: Floats
    blank: Flags
    cases: Labels
    items: Labels
    attributes: Attributes
    notices: tuple[Notice, ...]
    places: NDArray[np.uint16] | None
    _is_labelled = True

    def __init__(
        self,
        scores: ArrayLike,
        cases: Iterable[object] | None = None,
        items: Iterable[object] | None = None,
        attributes: Mapping[str, Iterable[object]] | None = None,
        notices: Iterable[Notice] = (),
        places: ArrayLike | None = None,
    ) -> None:
        try:
            values = np.array(scores, dtype=np.float64, order="C")
        except (TypeError, ValueError):
            raise InputError("The scores must be numbers, in rows of equal length.") from None
        if values.ndim != 2 or not len(values) or not (values.size or attributes):
            raise InputError("The scores must be a table with at least one case (row) and one item (column).")
        check_size(*values.shape)
        blank = np.isnan(values)
        values[blank] = 0
        columns = Attributes(attributes)
        vars(self).update(
            scores=read_only(values),
            blank=read_only(blank),
            cases=Labels.checked(cases, len(values), "case"),
            items=Labels.checked(items, values.shape[1], "item"),
            attributes=columns,
            notices=tuple(notices),
            places=None if places is None else read_only(np.array(places, np.uint16).reshape(values.shape)),
        )
        if (infinite := np.isinf(values)).any():
            raise InputError(f"{self.first_cell(infinite)} is not a finite number. Correct the cell.")
        for name, column in columns.items():
            if len(column) != len(values):
                raise InputError(f'The attribute "{name}" has {len(column)} values for {len(values)} cases.')

    def __repr__(self) -> str:
        return f"Table({self.cases.counted} × {self.items.counted})"

    def _columns(self) -> Iterator[Column]:
        yield self.cases.noun.capitalize(), self.cases
        for name, column in self.attributes.items():
            numeric = column.kind == "number" and column.holds_numbers
            yield name, column.numbers if numeric else [value or None for value in column]
        yield from zip(self.items, (self.with_blanks() if self.blank.any() else self.scores).T, strict=True)

    @cached_property
    def raised(self) -> Flags:
        """Which case raised which item: a score above 0."""
        return read_only(self.scores > 0)

    @cached_property
    def is_scored(self) -> bool:
        """False if the table says only what was raised, with 1 and 0."""
        return bool((self.scores != self.raised).any())

    @property
    def empty_cases(self) -> Labels:
        """The cases with no score other than 0."""
        return self.cases.select(np.flatnonzero(~self.scores.any(axis=1)))

    def check_items(self, purpose: str) -> None:
        """Refuse a table of attributes alone, for a purpose that needs scores."""
        if not self.items:
            raise InputError(
                f"{purpose} needs items with scores, and this table has only columns that describe the cases. "
                "Compare the cases with Gower's measure, or give the words scores."
            )

    def first_cell(self, marked: Flags) -> str:
        """The first marked cell, as a message begins: `Case "Zoë", item "Sleep": 9`."""
        row, column = divmod(int(marked.argmax()), len(self.items))
        place = f'{self.cases.noun.capitalize()} "{self.cases[row]}", {self.items.noun} "{self.items[column]}"'
        return f"{place}: {self.scores[row, column]:g}"

    def with_blanks(self) -> Floats:
        """The scores with NaN in blank cells, as the constructor takes them."""
        return np.where(self.blank, np.nan, self.scores)

    def select(
        self, cases: Sequence[int] | None = None, items: Sequence[int] | None = None, notices: Iterable[Notice] = ()
    ) -> "Table":
        """The cases and items at these positions (from 0), with further notices."""
        rows = range(len(self.cases)) if cases is None else cases
        columns = range(len(self.items)) if items is None else items
        return Table(
            self.with_blanks()[np.ix_(rows, columns)],
            self.cases.select(rows),
            self.items.select(columns),
            self.attributes.select(rows),
            (*self.notices, *notices),
            None if self.places is None else self.places[np.ix_(rows, columns)],
        )

    def transposed(self) -> "Table":
        """Items as the cases, to compare items. The attributes describe the old cases, so they are dropped."""
        self.check_items("Comparing items")
        if len(self.items) > MAX_CASES:
            raise LimitError(
                f"At most {MAX_CASES:,} items can be compared, and there are {len(self.items):,}. "
                "Merge some items, or leave some out."
            )
        return Table(self.with_blanks().T, self.items, self.cases, notices=self.notices)
