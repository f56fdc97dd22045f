"""Checks on the numbers and per-item settings that the measures take."""

import math
from collections.abc import Iterable, Mapping, Sequence, Set
from numbers import Real
from typing import Any, TypeAlias, TypeVar

import numpy as np

from mfpy.core.errors import InputError, counted

Entry = TypeVar("Entry")
PerItem: TypeAlias = Sequence[Entry] | Mapping[str, Entry] | np.ndarray[Any, Any]
"""One entry for each item, or entries for some items by name."""


def finite_number(what: str, value: object) -> float:
    """The value as a float. Text, truth values, NaN and infinity are refused."""
    try:
        if isinstance(value, Real) and not isinstance(value, bool) and math.isfinite(value):
            return float(value)
    except OverflowError:
        raise InputError(f"{what} is too large. Give a smaller number.") from None
    raise InputError(f"{what} cannot be {value!r}. Give a number.")


def whole_number(what: str, value: object) -> int:
    """The value as an int. 5.0 will do; 5.5 will not."""
    number = finite_number(what, value)
    if not number.is_integer():
        raise InputError(f"{what} cannot be {number!r}. Give a whole number.")
    return int(number)


def by_item(what: str, given: object, items: Sequence[str], others: Iterable[str] = ()) -> dict[str, object]:
    """A per-item option as a mapping from name, without entries of `None`. A mapping may also name `others`."""
    if given is None:
        return {}
    if isinstance(given, Mapping):
        known = {*items, *others}
        for name in given:
            if name not in known:
                raise InputError(f'{what} is given for "{name}", but there is no such item. Check its spelling.')
        entries = dict(given)
    else:
        given = given.tolist() if isinstance(given, np.ndarray) else given
        if isinstance(given, str | bytes | Set) or not isinstance(given, Iterable):
            raise InputError(f"{what} cannot be {given!r}. Give one entry for each item, or name the items.")
        values = list(given)
        if len(values) != len(items):
            raise InputError(
                f"{what} has {counted(len(values), 'value')} for {counted(len(items), 'item')}. Give one for each item."
            )
        entries = dict(zip(items, values, strict=True))
    return {name: entry for name, entry in entries.items() if entry is not None}
