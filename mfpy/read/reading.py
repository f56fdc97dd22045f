"""How a file was understood: what the preview shows, and the options that would read it another way."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from mfpy.errors import InputError, Notice, check_choice, listing
from mfpy.proximity import Proximity
from mfpy.read.options import ROLE_OPTIONS, Layout, ReadOptions, Reference, Role
from mfpy.read.words import folded
from mfpy.table import Table


@dataclass(frozen=True)
class Column:
    position: int
    name: str
    role: Role
    reason: str
    sample: tuple[str, ...]


@dataclass(frozen=True, eq=False, repr=False)
class Reading:
    """`cases`, `items` and `groups` are as read, before any case is left out or item recoded."""

    data: Table | Proximity | None
    options: ReadOptions
    sheets: tuple[str, ...]
    sheet: str | None
    encoding: str | None
    layout: Layout | None
    columns: tuple[Column, ...]
    cases: tuple[str, ...]
    items: tuple[str, ...]
    groups: Mapping[str, tuple[str, ...]]
    notices: tuple[Notice, ...]
    _nameless_cases: Mapping[str, Any] = field(default_factory=dict)
    _nameless_items: Mapping[str, Any] = field(default_factory=dict)

    def __repr__(self) -> str:
        return f"Reading({self.data!r}, layout={self.layout!r})"

    def anonymous(self, items: bool) -> ReadOptions:
        """Options that give the same numbers and name no sheet, column or case (nor, if `items`, any item)."""
        changes: dict[str, Any] = {"exclude": (), "exclude_where": (), **self._nameless_cases}
        if self.options.sheet is not None:
            changes["sheet"] = self.sheets.index(self.sheet) + 1 if self.sheet in self.sheets else None
        # A column's name may be a case's name, so columns always go by position.
        columns = Finder([column.name for column in self.columns], "column")
        for option in ROLE_OPTIONS.values():
            if references := getattr(self.options, option):
                changes[option] = [columns.find(reference) + 1 for reference in references]
        if items:
            changes |= {"recode": (), **self._nameless_items}
        return replace(self.options, **changes)


class Finder:
    """Finds what a name or a position refers to. Capitals and spacing matter only where they tell names apart."""

    def __init__(self, names: Sequence[str], what: str) -> None:
        self.names, self.what = names, what
        self.exact = {name: index for index, name in enumerate(names)}
        self.loose: dict[str, int | None] = {}

    def get(self, reference: Reference) -> int | None:
        """The index, from 0."""
        if isinstance(reference, int):
            return reference - 1 if 1 <= reference <= len(self.names) else None
        if reference in self.exact:
            return self.exact[reference]
        if not self.loose:
            for index, key in enumerate(map(folded, self.names)):
                self.loose[key] = None if key in self.loose else index
        return self.loose.get(folded(reference))

    def find(self, reference: Reference) -> int:
        if (index := self.get(reference)) is None:
            shown = f'"{reference}"' if isinstance(reference, str) else f"at position {reference}"
            raise InputError(f"There is no {self.what} {shown}. Choose from: {listing(self.names) or 'none'}.")
        return index


def role_changes(
    options: ReadOptions, names: Sequence[str], references: Iterable[Reference], role: Role
) -> dict[str, Any]:
    """The options that change when these columns take this role and give up any other."""
    columns = Finder(names, "column")
    moving = {columns.find(reference): reference for reference in references}
    changes: dict[str, Any] = {}
    for other, option in ROLE_OPTIONS.items():
        before = list(getattr(options, option) or ())
        after = [reference for reference in before if columns.get(reference) not in moving]
        if other == role:
            changes[option] = [*after, *moving.values()]
        elif after != before:
            changes[option] = after
    return changes


def with_role(options: ReadOptions, reading: Reading, position: int, role: Role) -> ReadOptions:
    """The options with one column's role changed. The layout and the other label columns stay as shown."""
    check_choice("A column's role", role, list(ROLE_OPTIONS))
    names = [column.name for column in reading.columns]
    labels = [column.position for column in reading.columns if column.role == "label"]
    if options.labels is None and (role == "label" or position in labels):
        options = replace(options, labels=labels)
    changes = role_changes(options, names, [position], role)
    if role == "label" or position in labels:
        # The cases get new names. Where rows are grouped by label, they are not even the same cases.
        cases = Finder(reading.cases, "case")
        found = [] if reading.layout == "long" else [cases.get(reference) for reference in options.exclude]
        changes["exclude"] = [index + 1 for index in found if index is not None]
    if role not in ("label", "attribute"):
        columns = Finder(names, "column")
        changes["exclude_where"] = [pair for pair in options.exclude_where if columns.get(pair[0]) != position - 1]
    return replace(options, layout=options.layout or reading.layout, **changes)
