"""Names of cases and items."""

from collections.abc import Iterable, Sequence
from typing import Self

from mfpy.core.errors import InputError, Misfit, Notice, counted, listing
from mfpy.core.text import folded

Reference = str | int
"""A sheet, column, case or item: its name, or its position from 1."""


class Labels(tuple[str, ...]):
    """Distinct names, with the noun for what they name. It goes wherever they go, so items stay items as rows."""

    noun: str

    def __new__(cls, names: Iterable[str] = (), noun: str = "case") -> Self:
        labels = super().__new__(cls, names)
        labels.noun = noun
        return labels

    @classmethod
    def checked(cls, labels: Iterable[object] | None, count: int, noun: str) -> "Labels":
        """`count` distinct labels: those given, or 1, 2, 3, … Given `Labels` keep their own noun."""
        names = distinct(map(str, range(1, count + 1) if labels is None else labels))
        if len(names) != count:
            raise InputError(f"There are {len(names)} labels for {count} {noun}s. Give one label for each.")
        return cls(names, labels.noun if isinstance(labels, Labels) else noun)

    @property
    def counted(self) -> str:
        """`1,373 cases`."""
        return counted(len(self), self.noun)

    def select(self, positions: Iterable[int]) -> "Labels":
        """The labels at these positions, from 0."""
        return Labels((self[position] for position in positions), self.noun)

    def notice(self, text: str) -> Notice:
        """A notice that names all of these."""
        return Notice(text, items=tuple(self)) if self.noun == "item" else Notice(text, cases=tuple(self))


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

    def find(self, reference: Reference, option: str, entry: object = None) -> int:
        """The index of what an option refers to, in its `entry` if that is more than the reference."""
        if (index := self.get(reference)) is None:
            shown = f'"{reference}"' if isinstance(reference, str) else f"at position {reference}"
            fault, advice = f"There is no {self.what} {shown}.", f"Choose from: {listing(self.names) or 'none'}."
            raise Misfit(fault, advice, option, reference if entry is None else entry)
        return index

    def name(self, reference: Reference) -> str:
        """The name as the data spells it, or the reference itself if it is not there."""
        return str(reference) if (index := self.get(reference)) is None else self.names[index]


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
