"""How a file was understood: what the preview shows, and the options that would read it another way."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from mfpy.core.errors import Notice, check_choice
from mfpy.core.labels import Finder, Reference
from mfpy.core.mentions import Mentions, Square
from mfpy.read.options import ROLE_OPTIONS, Layout, ReadOptions, Role


@dataclass(frozen=True)
class Column:
    position: int
    name: str
    role: Role
    reason: str
    sample: tuple[str, ...]


@dataclass(frozen=True, eq=False, repr=False)
class Reading:
    """While a question is open there is no `data`, and the rest is as much as was understood."""

    data: Mentions | Square | None
    options: ReadOptions
    sheets: tuple[str, ...]
    sheet: str | None
    encoding: str | None
    layout: Layout | None
    columns: tuple[Column, ...]
    cases: tuple[str, ...]
    items: tuple[str, ...]
    notices: tuple[Notice, ...]

    def __repr__(self) -> str:
        return f"Reading({self.data!r}, layout={self.layout!r})"


def role_changes(
    options: ReadOptions, names: Sequence[str], references: Iterable[Reference], role: Role
) -> dict[str, Any]:
    """The options that change when these columns take this role and give up any other."""
    columns = Finder(names, "column")
    moving = {columns.find(reference, ROLE_OPTIONS[role]): reference for reference in references}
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
    return replace(options, layout=options.layout or reading.layout, **changes)
