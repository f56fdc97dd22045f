"""Settings as the command's flags, and back. Each flag follows from its setting's name and type."""

import argparse
import re
import shlex
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, Literal, get_args, get_origin

from mfpy.core.numbers import parse_number
from mfpy.core.options import type_parts
from mfpy.study.settings import OPTIONS, TOPICS


def _value(word: str, annotation: Any) -> object:
    """A word as a number where one is wanted. Where a name or a position will do, `@3` is a position. Where one
    word must hold a list, semicolons part it."""
    kinds = get_args(annotation) or (annotation,)
    if int in kinds and re.fullmatch(r"@\d+" if str in kinds else r"\d+", word):
        return int(word.removeprefix("@"))
    if listed := next((get_args(kind)[0] for kind in kinds if get_origin(kind) is Sequence), None):
        return [_value(entry, listed) for entry in word.split(";")]
    number = parse_number(word) if float in kinds else None
    return word if number is None else number


class _AddPair(argparse.Action):
    def __call__(self, parser: object, given: argparse.Namespace, words: Any, option: str | None = None) -> None:
        setattr(given, self.dest, [*getattr(given, self.dest, []), list(map(_value, words, get_args(self.const)))])


def _pair_in(annotation: Any) -> Any:
    """The type of the pairs that an option holds, if it holds any."""
    return next((part for part in type_parts(annotation) if get_origin(part) is tuple), None)


def flag(name: str) -> str:
    """A setting's flag."""
    return "--" + name.replace("_", "-")


def add_flags(parser: argparse.ArgumentParser) -> None:
    """One flag for each setting, under the heading of its topic. Those that are not given stay out of the result."""
    groups = {topic: parser.add_argument_group(topic) for topic in dict.fromkeys(TOPICS.values())}
    for setting in (option for option in OPTIONS.values() if option.metadata["help"]):
        parts = list(type_parts(setting.type))
        literals = [word for part in parts if get_origin(part) is Literal for word in get_args(part)]
        how: dict[str, Any]
        if bool in parts:
            how = {"action": argparse.BooleanOptionalAction}
        elif pair := _pair_in(setting.type):
            how = {"action": _AddPair, "nargs": 2, "const": pair, "metavar": ("NAME", "VALUE")}
        elif choices := literals or setting.metadata.get("choices"):
            how = {"choices": choices}
        else:
            entry = next((get_args(part)[0] for part in parts if get_origin(part) is Sequence), None)
            how = {"type": partial(_value, annotation=entry or setting.type), "metavar": "VALUE"}
            if entry:
                how |= {"nargs": "*", "action": "extend"}
        group = groups[TOPICS[setting.name]]
        group.add_argument(flag(setting.name), default=argparse.SUPPRESS, help=setting.metadata["help"], **how)


def as_flags(options: Mapping[str, object]) -> str:
    """What to type to set these options."""

    def word(value: object, annotation: Any) -> str:
        position = isinstance(value, int) and {int, str} <= set(type_parts(annotation))
        return (
            f"@{value}" if position else shlex.quote(str(value).removesuffix(".0" if isinstance(value, float) else ""))
        )

    words = []
    for name, value in options.items():
        if isinstance(value, bool):
            words.append(flag(name if value else f"no_{name}"))
        elif value is None:
            words.append(f"(without {flag(name)})")
        elif pair := _pair_in(OPTIONS[name].type):
            assert isinstance(value, list | tuple)
            pairs = [" ".join([flag(name), *map(word, entry, get_args(pair))]) for entry in value]
            words += pairs or [f"(without {flag(name)})"]
        else:
            values = value if isinstance(value, list | tuple) else [value]
            words += [flag(name), *(word(entry, OPTIONS[name].type) for entry in values)]
    return " ".join(words)
