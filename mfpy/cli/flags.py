"""Settings as the command's flags, and back. Each flag follows from its setting's name and type."""

import argparse
import math
import re
import shlex
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields
from functools import partial
from typing import Any, Literal, get_args, get_origin

from mfpy.study.settings import Settings


def _parts(annotation: Any) -> Iterator[Any]:
    """The annotation and all that it is made of."""
    yield annotation
    for part in get_args(annotation):
        yield from _parts(part)


def _value(word: str, annotation: Any) -> object:
    """A word as a number where one is wanted. Where a name or a position will do, `@3` is a position."""
    kinds = list(_parts(annotation))
    if int in kinds and re.fullmatch(r"@\d+" if str in kinds else r"\d+", word):
        return int(word.removeprefix("@"))
    try:
        return float(word) if float in kinds and math.isfinite(float(word)) else word
    except ValueError:
        return word


class _AddPair(argparse.Action):
    def __call__(self, parser: object, given: argparse.Namespace, words: Any, option: str | None = None) -> None:
        setattr(given, self.dest, [*getattr(given, self.dest, []), list(map(_value, words, get_args(self.const)))])


def flag(name: str) -> str:
    """A setting's flag."""
    return "--" + name.replace("_", "-")


def add_flags(parser: argparse.ArgumentParser) -> None:
    """One flag for each setting. Those that are not given stay out of the result."""
    for setting in fields(Settings):
        parts = list(_parts(setting.type))
        literals = [word for part in parts if get_origin(part) is Literal for word in get_args(part)]
        how: dict[str, Any]
        if bool in parts:
            how = {"action": argparse.BooleanOptionalAction}
        elif pair := next((part for part in parts if get_origin(part) is tuple), None):
            how = {"action": _AddPair, "nargs": 2, "const": pair, "metavar": ("NAME", "VALUE")}
        elif choices := literals or setting.metadata.get("choices"):
            how = {"choices": choices}
        else:
            how = {"type": partial(_value, annotation=setting.type), "metavar": "VALUE"}
            if any(get_origin(part) is Sequence for part in parts):
                how |= {"nargs": "*", "action": "extend"}
        parser.add_argument(flag(setting.name), default=argparse.SUPPRESS, help=setting.metadata["help"], **how)


def as_flags(options: Mapping[str, object]) -> str:
    """What to type to set these options."""
    types = {setting.name: setting.type for setting in fields(Settings)}

    def word(value: object, annotation: Any) -> str:
        position = isinstance(value, int) and {int, str} <= set(_parts(annotation))
        return (
            f"@{value}" if position else shlex.quote(str(value).removesuffix(".0" if isinstance(value, float) else ""))
        )

    words = []
    for name, value in options.items():
        if isinstance(value, bool):
            words.append(flag(name if value else f"no_{name}"))
        elif pair := next((part for part in _parts(types[name]) if get_origin(part) is tuple), None):
            assert isinstance(value, list | tuple)
            words += [" ".join([flag(name), *map(word, entry, get_args(pair))]) for entry in value]
        else:
            values = value if isinstance(value, list | tuple) else [value]
            words += [flag(name), *(word(entry, types[name]) for entry in values)]
    return " ".join(words)
