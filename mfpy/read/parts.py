"""A study of several files or sheets: their names, and the options under which each is read."""

import json
import os
from collections.abc import Mapping, Sequence
from dataclasses import fields, replace
from pathlib import Path
from typing import Any, NamedTuple

from mfpy.core.errors import InputError, Misfit
from mfpy.core.labels import Finder, distinct
from mfpy.read.formats import Source, load, table_sheets
from mfpy.read.options import ReadOptions

Sources = Source | Sequence[Source] | Mapping[str, Source]

SHARED = (
    *("decimal", "missing", "valid", "words", "ticks", "shift", "drop_strays", "order_as_score"),
    *("match_case", "exact_spelling", "sheets", "joins", "part_options"),
)
"""The options that hold for the whole study. The others are the first part's, and a further part has its own."""


class Part(NamedTuple):
    name: str
    data: bytes
    sheet: str | int | None


def list_parts(source: Sources, options: ReadOptions) -> list[Part]:
    """Each file, or each chosen sheet of each workbook."""
    if isinstance(source, Mapping):
        files = {str(name): file for name, file in source.items()}
    else:
        given: list[Any] = list(source) if isinstance(source, list | tuple) else [source]
        names = (Path(f).stem if isinstance(f, str | os.PathLike) else f"File {at}" for at, f in enumerate(given, 1))
        files = dict(zip(distinct(names), given, strict=True))
    if not files:
        raise InputError("There is no file to read. Give at least one.")
    loaded = {name: load(file) for name, file in files.items()}
    sheets = {name: _chosen_sheets(data, options, len(files) == 1) for name, data in loaded.items()}
    workbooks = sum(len(found) > 1 for found in sheets.values())
    parts = [
        Part(name if len(found) < 2 else f"{name}: {sheet}" if workbooks > 1 else str(sheet), loaded[name], sheet)
        for name, found in sheets.items()
        for sheet in found or [None]
    ]
    return [part._replace(name=name) for part, name in zip(parts, distinct(p.name for p in parts), strict=True)]


def _chosen_sheets(data: bytes, options: ReadOptions, alone: bool) -> list[str | None]:
    """Among several workbooks, each gives those of the chosen sheets that it has."""
    if not options.sheets:
        return []
    sheets = Finder(table_sheets(data), "sheet with a table")
    found = (sheets.find(sheet, "sheets") if alone else sheets.get(sheet) for sheet in options.sheets)
    return list(dict.fromkeys(sheets.names[index] for index in found if index is not None))


def by_part(parts: Sequence[Part], options: ReadOptions, option: str) -> dict[int, Any]:
    """The entries of `joins` or `part_options`, by the part's position from 1."""
    names = Finder([part.name for part in parts], "file or sheet")
    return {names.find(entry[0], option, entry) + 1: entry[1] for entry in getattr(options, option)}


def own_options(text: str, reference: object = None) -> dict[str, Any]:
    """A part's entry in `part_options`."""
    allowed = {option.name for option in fields(ReadOptions)} - set(SHARED)
    try:
        own = json.loads(text)
    except (ValueError, RecursionError):
        own = None
    if not isinstance(own, dict) or not own.keys() <= allowed:
        advice = f"Give a JSON object with any of: {', '.join(sorted(allowed))}."
        raise Misfit("A file's or sheet's own options cannot be read.", advice, "part_options", (reference, text))
    return own


def shared_options(options: ReadOptions) -> ReadOptions:
    return replace(ReadOptions(), **{name: getattr(options, name) for name in SHARED})


def for_part(options: ReadOptions, position: int, name: str | None, changes: Mapping[str, object]) -> dict[str, Any]:
    """Changes to one part's options, as changes to the study's."""
    own = {option: value for option, value in changes.items() if option not in SHARED}
    if position == 1 or not own:
        return dict(changes)
    entries = dict(options.part_options)
    before = own_options(entries.pop(position, "") or entries.pop(name or "", "{}"), position)
    entries[position] = json.dumps(before | own, ensure_ascii=False)
    shared = {option: value for option, value in changes.items() if option in SHARED}
    return shared | {"part_options": [list(entry) for entry in entries.items()]}
