"""How results show in a notebook, and turn into DataFrames."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import fields, is_dataclass
from importlib import import_module
from typing import Any, ClassVar
from xml.etree.ElementTree import Element

import numpy as np

from mfpy.core.errors import counted
from mfpy.core.markup import render, tag

Column = tuple[str, Any]
"""A heading, and a sequence or an array of values."""

MOST_ROWS, MOST_COLUMNS, MOST_LETTERS = 25, 14, 80
DRAWN_BY: dict[type, Callable[[Any], Any]] = {}
"""What draws each result that shows as a figure. Drawing is built on the results, so this is filled in from above."""


class Shown:
    """A result that shows in a notebook, and has `to_frame`.

    `class Frequencies(Shown, table=["items"])` names the fields that have one entry for each row. Without them the
    result is one row. A table of any other shape overrides `_columns`.
    """

    _table: ClassVar[Sequence[str]] = ()
    _is_labelled: ClassVar[bool] = False
    """Whether the first column names the rows."""

    def __init_subclass__(cls, table: Sequence[str] = ()) -> None:
        cls._table = table or cls._table

    def _columns(self) -> Iterable[Column]:
        if not self._table:
            return columns_of([self])
        return (column for name in self._table for column in columns_of(getattr(self, name), name))

    def to_frame(self) -> Any:
        """This result as a new pandas DataFrame.

        Returns
        -------
        pandas.DataFrame

        Raises
        ------
        ImportError
            If pandas is not installed. Nothing else in this package needs it.
        """
        try:
            pandas = import_module("pandas")
        except ImportError:
            raise ImportError("A DataFrame needs pandas. Install it with: pip install pandas") from None
        columns = [(name, list(values) if isinstance(values, tuple) else values) for name, values in self._columns()]
        index = pandas.Index(columns[0][1], name=columns.pop(0)[0]) if self._is_labelled else None
        # By position, since headings may repeat.
        frame = pandas.DataFrame(dict(enumerate(values for _, values in columns)), index)
        return frame.set_axis([name for name, _ in columns], axis=1)

    def _repr_svg_(self) -> str | None:
        return DRAWN_BY[type(self)](self).svg if type(self) in DRAWN_BY else None

    def _repr_html_(self) -> str | None:
        if type(self) in DRAWN_BY:
            return None
        columns = list(self._columns())
        count = len(columns[0][1]) if columns else 0
        if count == 1 and len(columns) <= MOST_ROWS:  # One record reads best downwards.
            lines = (tag("tr", _cell("th", name), _cell("td", values[0])) for name, values in columns)
            return render(tag("table", lines), "html")
        shown = columns[:MOST_COLUMNS]
        head = tag("thead", tag("tr", (_cell("th", name) for name, _ in shown)))
        rows = (tag("tr", (_cell("td", values[row]) for _, values in shown)) for row in range(min(count, MOST_ROWS)))
        size = f"{counted(count, 'row')} × {counted(len(columns) - self._is_labelled, 'column')}"
        cut = count > MOST_ROWS or len(columns) > MOST_COLUMNS
        table = tag("table", head, tag("tbody", rows))
        return render(tag("div", table, tag("p", f"The start of {size}." if cut else f"{size}.")), "html")


def columns_of(entries: Iterable[object], name: str = "") -> list[Column]:
    """The columns of some entries: one called `name` for plain values, and one for each plain part of a record."""
    rows = [dict(_flatten(entry, "" if _parts(entry) and not hasattr(entry, "value") else name)) for entry in entries]
    return [(key, [row.get(key) for row in rows]) for key in dict.fromkeys(key for row in rows for key in row)]


def _parts(record: Any) -> Sequence[str]:
    return (
        [part.name for part in fields(record) if part.repr] if is_dataclass(record) else getattr(record, "_fields", ())
    )


def _flatten(value: Any, name: str) -> Iterator[tuple[str, object]]:
    """An estimate called `share` gives `share`, `share_low` and `share_high`. Lists of records are left out."""
    value = value.tolist() if isinstance(value, np.ndarray | np.generic) else value
    if names := _parts(value):
        for part in names:
            yield from _flatten(getattr(value, part), name if part == "value" else f"{name}_{part}".lstrip("_"))
    elif isinstance(value, dict):
        yield from ((f"{name}_{key}", entry) for key, entry in value.items())
    elif not isinstance(value, tuple | list):
        yield name, value
    elif value and all(isinstance(entry, str) for entry in value):
        yield name, "; ".join(value)
    elif all(isinstance(entry, int | float | None) for entry in value):
        yield from ((f"{name}_{place}", entry) for place, entry in enumerate(value, 1))


def _cell(kind: str, value: object) -> Element:
    text = "" if value is None or value != value else f"{value:.6g}" if isinstance(value, float) else str(value)
    return tag(kind, text if len(text) <= MOST_LETTERS else f"{text[: MOST_LETTERS - 1]}…")
