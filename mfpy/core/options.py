"""Groups of options: frozen, checked against their annotations, and made of plain JSON values."""

import inspect
import sys
import textwrap
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import Field, dataclass, field, fields
from numbers import Real
from types import UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin

import numpy as np

from mfpy.core.errors import WrongType, check_choice

Documented = TypeVar("Documented")


def option(default: Any, text: str, choices: Iterable[str] = ()) -> Any:
    """A field of `Options`, with its choices if its type does not list them. Without a line of help it has no flag."""
    return field(default=default, metadata={"help": text, "choices": tuple(choices)})


def type_parts(annotation: Any) -> Iterator[Any]:
    """An annotation and all that it is made of."""
    yield annotation
    for part in get_args(annotation):
        yield from type_parts(part)


@dataclass(frozen=True)
class Options:
    """Lists are stored as tuples, and mappings as tuples of pairs. `None` means that the user has not said."""

    def __post_init__(self) -> None:
        for entry in fields(self):
            value = getattr(self, entry.name)
            if value is entry.default:
                continue
            try:
                object.__setattr__(self, entry.name, _conformed(value, entry.type))
            except TypeError:
                raise WrongType(
                    f"The option {entry.name} cannot be {value!r}. It takes {_described(entry.type)}."
                ) from None
            if value is not None and (choices := entry.metadata["choices"]):
                check_choice(f"The option {entry.name}", value, choices)

    def plus(self, name: str, values: Iterable[object]) -> dict[str, object]:
        """An answer that adds to a list option."""
        merged = dict.fromkeys([*(getattr(self, name) or ()), *values])
        return {name: [list(value) if isinstance(value, tuple) else value for value in merged]}


def list_options(*groups: type[Options]) -> Callable[[Documented], Documented]:
    """A decorator that lists these groups' options in a docstring, as Other Parameters before its Examples."""

    def document(target: Documented) -> Documented:
        if target.__doc__:  # The page runs without docstrings.
            before, heading, after = inspect.cleandoc(target.__doc__).partition("\n\nExamples\n")
            entries = (_entry(entry) for group in groups for entry in fields(group) if entry.metadata["help"])
            target.__doc__ = "\n".join([before, "", "Other Parameters", "-" * 16, *entries]) + heading + after
        return target

    return document


def _entry(entry: Field[Any]) -> str:
    choices, text = entry.metadata["choices"], entry.metadata["help"]
    kind = f"one of {', '.join(choices)}" if choices else _described(entry.type)
    default = "" if entry.default in (None, ()) else f"; default {entry.default!r}"
    meaning = textwrap.fill(f"{text[0].upper()}{text[1:]}.", 100, initial_indent="    ", subsequent_indent="    ")
    return f"{entry.name} : {kind}{default}\n{meaning}"


def _conformed(value: object, expected: Any) -> object:
    """The value as the annotated type. Raises `TypeError` if it cannot be that."""
    origin, parts = get_origin(expected), get_args(expected)
    value = value.tolist() if isinstance(value, np.generic | np.ndarray) else value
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
        if isinstance(value, Iterable) and not isinstance(value, str | bytes):
            entries = (
                [pair for pair in value.items() if pair[1] is not None] if isinstance(value, Mapping) else [*value]
            )
            parts = parts if origin is tuple else parts * len(entries)
            if len(parts) == len(entries):
                return tuple(map(_conformed, entries, parts))
    elif isinstance(value, Real) and not isinstance(value, bool):
        return _number(value, expected)
    elif type(value) is expected or (expected is str and isinstance(value, str)):
        return value
    raise TypeError


def _number(value: Any, expected: Any) -> float:
    if expected is int and 0 <= value < 2**31 and value % 1 == 0:
        return int(value)
    if expected is float and abs(value) <= sys.float_info.max:
        return value if isinstance(value, int) else float(value)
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
