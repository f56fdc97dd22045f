"""Which cases are kept, and what their attributes are."""

import numpy as np

from mfpy.core.arrays import Flags
from mfpy.core.attributes import Attribute, Attributes
from mfpy.core.errors import Choice, Misfit, Notice, Question, quoted
from mfpy.core.labels import Finder
from mfpy.core.mentions import Mentions, Square
from mfpy.core.text import folded
from mfpy.read.prepare.options import Preparation


def keep_cases(said: Mentions | Square, options: Preparation, notices: list[Notice]) -> Flags:
    """Which of the cases as read the user keeps."""
    kept = np.ones(len(said.cases), bool)
    cases = Finder(said.cases, "case")
    kept[[cases.find(reference, "exclude") for reference in options.exclude]] = False
    for entry in options.exclude_where:
        kept[_having(said, entry)] = False
    if not kept.any():
        raise Question("Every case is left out.", [Choice("Keep them all", {"exclude": [], "exclude_where": []})])
    if left_out := said.cases.select(np.flatnonzero(~kept)):
        notices.append(left_out.notice(f"Left out {left_out.counted}, as you asked"))
    return kept


def _having(said: Mentions | Square, entry: tuple[str | int, str]) -> list[bool]:
    """The cases that have this value in this column."""
    reference, value = entry
    groupings, columns = (said.groupings, said.columns) if isinstance(said, Mentions) else ({}, ())
    # A session may come from the headings, and then be no column of the file.
    columns = (*columns, *(name for name in groupings if name not in columns))
    name = columns[Finder(columns, "column").find(reference, "exclude_where", entry)]
    if name not in groupings:
        fault = f'Cases cannot be left out by "{name}" unless it is an attribute or a label.'
        raise Misfit(fault, "Change its role.", "exclude_where", entry)
    texts = groupings[name]
    matching = [text == value for text in texts] if value in texts else [folded(t) == folded(value) for t in texts]
    if not any(matching):
        fault = f'No case has "{value}" in the column "{name}".'
        raise Misfit(fault, f"Choose from: {quoted(texts.levels)}.", "exclude_where", entry)
    return matching


def type_attributes(attributes: Attributes, options: Preparation) -> Attributes:
    """The attributes, with the kinds and the parts in the design that the user gave."""
    names = Finder(list(attributes), "attribute")
    kinds = {names.names[names.find(entry[0], "attribute_types", entry)]: entry for entry in options.attribute_types}
    parts = {names.names[names.find(entry[0], "design", entry)]: entry[1] for entry in options.design}
    players = {column.part: name for name, column in attributes.items() if name not in parts}
    players |= {part: name for name, part in parts.items() if part != "none"}
    part_of = {name: part for part, name in players.items()}
    typed = dict(attributes)
    for name, column in attributes.items():
        kind = kinds[name][1] if name in kinds else None
        if kind == "number" and not column.holds_numbers:
            fault = f'The attribute "{name}" holds text that is not a number.'
            raise Misfit(fault, "Correct it, or keep it as a category.", "attribute_types", kinds[name])
        if kind or part_of.get(name) != column.part:
            typed[name] = Attribute(column, kind, part_of.get(name))
    return Attributes(typed)
