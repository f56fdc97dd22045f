"""Names of cases and items."""

import re
from collections.abc import Iterable, Sequence

from mfpy.errors import InputError

GUARDED = ("=", "+", "-", "@", "'", "\t", "\r")
"""In CSV, a text that starts with one of these gets a leading apostrophe, so that no spreadsheet runs it."""


def distinct(names: Iterable[str]) -> tuple[str, ...]:
    """The names in order, with repeats told apart as `Mother`, `Mother (2)`."""
    given = list(names)
    taken = set(given)
    copies: dict[str, int] = {}
    result = []
    for name in given:
        label = name
        if name in copies:
            while label in taken:
                copies[name] += 1
                label = f"{name} ({copies[name]})"
            taken.add(label)
        else:
            copies[name] = 1
        result.append(label)
    return tuple(result)


def checked_labels(labels: Iterable[object] | None, count: int, what: str) -> tuple[str, ...]:
    """`count` distinct labels: those given, or 1, 2, 3, …"""
    names = distinct(map(str, range(1, count + 1) if labels is None else labels))
    if len(names) != count:
        raise InputError(f"There are {len(names)} labels for {count} {what}. Give one label for each.")
    return names


def named(reference: str | int, names: Sequence[str]) -> str:
    """A case or item by name. Settings saved with codes give it by position, from 1."""
    return names[reference - 1] if isinstance(reference, int) and reference <= len(names) else str(reference)


def natural_key(name: str) -> list[tuple[int, str]]:
    """A sort key that puts `s2` before `s10`."""
    return [(len(part), part) if part.isdecimal() else (0, part) for part in re.split(r"(\d+)", name.casefold())]
