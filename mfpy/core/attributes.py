"""What describes the cases without being scored, and which cases belong together."""

import math
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Literal, Self, get_args

import numpy as np

from mfpy.core.arrays import Floats, Indices, read_only
from mfpy.core.numbers import parse_number
from mfpy.core.text import natural_key

AttributeKind = Literal["category", "number"]
Part = Literal["person", "group", "occasion"]
"""An attribute's part in the design: whose list it is, their group (such as a family), and when it was given."""
PARTS: tuple[Part, ...] = get_args(Part)


class Attribute(tuple[str, ...]):
    """One text for each case, empty where it is blank.

    Unless its `kind` is given, it is a number if it holds only numbers and more than two different ones. Who and which
    group are categories even where they are numbered.
    """

    kind: AttributeKind
    part: Part | None

    def __new__(
        cls, values: Iterable[object] = (), kind: AttributeKind | None = None, part: Part | None = None
    ) -> Self:
        attribute = super().__new__(cls, ("" if value is None or value != value else str(value) for value in values))
        numeric = kind is None and part in (None, "occasion") and attribute.holds_numbers and len(attribute.levels) > 2
        attribute.kind, attribute.part = kind or ("number" if numeric else "category"), part
        return attribute

    @cached_property
    def levels(self) -> tuple[str, ...]:
        """The different values in their natural order, without the blank."""
        return tuple(sorted(set(self) - {""}, key=natural_key))

    @property
    def holds_numbers(self) -> bool:
        """Whether every value that is not blank is a number."""
        return all(parse_number(text) is not None for text in self if text)

    @cached_property
    def numbers(self) -> Floats:
        """Each case's number, or NaN."""
        known = {level: number for level in self.levels if (number := parse_number(level)) is not None}
        return read_only(np.array([known.get(text, math.nan) for text in self], np.float64))

    @cached_property
    def codes(self) -> Indices:
        """Each case's place among `levels`, or −1 for a blank."""
        places = {level: place for place, level in enumerate(self.levels)}
        return read_only(np.array([places.get(text, -1) for text in self], np.intp))

    def select(self, cases: Iterable[int]) -> "Attribute":
        """The values of the cases at these positions."""
        return Attribute((self[case] for case in cases), self.kind, self.part)


class Attributes(Mapping[str, Attribute]):
    """The attributes of some cases, by name."""

    def __init__(self, columns: Mapping[str, Iterable[object]] | None = None) -> None:
        self._columns = {
            str(name): values if isinstance(values, Attribute) else Attribute(values)
            for name, values in (columns or {}).items()
        }

    def __getitem__(self, name: str) -> Attribute:
        return self._columns[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._columns)

    def __len__(self) -> int:
        return len(self._columns)

    def __repr__(self) -> str:
        return f"Attributes({', '.join(f'{name}: {column.part or column.kind}' for name, column in self.items())})"

    def select(self, cases: Iterable[int]) -> "Attributes":
        """The attributes of the cases at these positions."""
        rows = list(cases)
        return Attributes({name: column.select(rows) for name, column in self.items()})

    def playing(self, part: Part) -> str | None:
        """The name of the attribute that has this part in the design."""
        return next((name for name, column in self.items() if column.part == part), None)

    def units(self, parts: Iterable[Part] = ("group", "person")) -> Indices | None:
        """Which cases belong together: a number shared by a group's cases or, without groups, by a person's.

        A case whose group is blank stays with its person's other cases. With neither, it is a unit of its own. `None`
        if the design has none of the `parts`.
        """
        columns = [self[name].codes for name in map(self.playing, parts) if name is not None]
        if not columns:
            return None
        units = columns[0]
        for people in columns[1:]:
            units = _fill_by_person(units, people)
        return np.unique(np.where(units < 0, units.max() + np.cumsum(units < 0), units), return_inverse=True)[1]


def _fill_by_person(groups: Indices, people: Indices) -> Indices:
    """A blank group becomes the person's one known group, or else one of their own: "Mother" may be in many."""
    known: dict[int, set[int]] = {}
    for group, person in zip(groups.tolist(), people.tolist(), strict=True):
        known.setdefault(person, set()).update({group} - {-1})
    first_new = int(groups.max()) + 1
    homes = {person: min(own) if len(own) == 1 else first_new + person for person, own in known.items()} | {-1: -1}
    return np.where(groups < 0, [homes[person] for person in people.tolist()], groups)
