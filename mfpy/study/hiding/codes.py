"""Codes that stand in for the names of cases, items and people."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256
from itertools import count

import numpy as np

from mfpy.core.attributes import Attribute, Attributes
from mfpy.core.errors import Notice
from mfpy.core.labels import Labels
from mfpy.core.mentions import Mentions, Square
from mfpy.core.proximity import Proximity
from mfpy.core.table import Table
from mfpy.core.text import folded, natural_key, unaccented

MOST_LEVELS = 20
_NAMING = re.compile(r"name|nome|nombre|naam|mail|phone|initial|(?<![a-z])(nom|id|patient|client|person)(?![a-z])")


@dataclass(frozen=True, eq=False)
class Codes:
    """Real names and their codes. A mapping is empty where names are not replaced."""

    cases: Mapping[str, str] = field(default_factory=dict)
    items: Mapping[str, str] = field(default_factory=dict)
    values: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """For each attribute that names people."""
    sort_items: bool = False
    """Whether the items come as the cases first listed them, which would tell the order of the cases."""

    @classmethod
    def of(
        cls, said: Mentions | Square, prepared: Table | Proximity, cases: bool, items: bool, secret: bytes | None
    ) -> "Codes":
        """Codes shuffled by the secret or, without one, in the order of the file. Cases left out keep theirs."""
        case_codes = numbered("C", secret, said.cases) if cases else {}
        if isinstance(said, Square) or isinstance(prepared, Proximity):
            return cls(case_codes)
        values = {
            name: numbered(f"{name} ", secret, filter(None, column))
            for name, column in said.attributes.items()
            if cases and (prepared.attributes[name].part in ("person", "group") or names_people(name, said))
        }
        item_codes = numbered("I", secret, prepared.items, said.items) if items else {}
        return cls(case_codes, item_codes, values, cases and secret is not None and not said.complete)

    def apply(self, data: Table | Proximity) -> Table | Proximity:
        """The same numbers under their codes, and in the order of the codes."""
        if not self.cases and not self.items:
            return data
        notices = [self.notice(notice) for notice in data.notices]
        if isinstance(data, Proximity):
            labels = Labels(self.cases[label] for label in data.labels)
            coded = Proximity.computed(data.values, labels, data.kind, data.kind.capitalize(), notices)
            return coded.select(sorted(labels))
        cases, items = _coded(data.cases, self.cases), _coded(data.items, self.items)
        table = Table(data.with_blanks(), cases, items, data.attributes, notices, data.places)
        return table.select(_sorting(cases) if self.cases else None, _sorting(items) if self._sorts_items else None)

    @property
    def _sorts_items(self) -> bool:
        return bool(self.items) or self.sort_items

    def notice(self, notice: Notice) -> Notice:
        """The notice with codes, sorted so that it does not tell the order of the file."""
        cases, items = _coded(notice.cases, self.cases), _coded(notice.items, self.items)
        return replace(notice, cases=(*sorted(cases, key=natural_key),), items=(*sorted(items, key=natural_key),))

    def attribute(self, name: str, column: Attribute) -> Attribute:
        """The attribute, in codes if it names people."""
        return Attribute(_coded(column, self.values[name]), "category", column.part) if name in self.values else column


def numbered(prefix: str, secret: bytes | None, *runs: Iterable[str]) -> dict[str, str]:
    def shuffled(names: Iterable[str]) -> Iterable[str]:
        return sorted(names, key=lambda name: sha256(secret + name.encode()).digest()) if secret else names

    listed = dict.fromkeys(name for run in runs for name in shuffled(run))
    return {name: f"{prefix}{number:0{len(str(len(listed)))}}" for number, name in enumerate(listed, 1)}


def _coded(names: Sequence[str], codes: Mapping[str, str]) -> list[str]:
    return [codes.get(name, "") for name in names] if codes else list(names)


def _sorting(names: Sequence[str]) -> list[int]:
    return sorted(range(len(names)), key=lambda at: natural_key(names[at]))


def names_people(name: str, said: Mentions) -> bool:
    """Whether an attribute's values could tell who a case is, as a name, an address or a record number can."""
    column = said.attributes[name]
    if column.part in ("person", "group") or _NAMING.search(unaccented(name).lower()):
        return True
    holders = Counter(value for value, _ in {*zip(column, _people(said.attributes), strict=False)} if value)
    if column.holds_numbers:
        return max(holders.values(), default=0) == 1 and _like_record_numbers(
            np.unique(column.numbers[column.codes >= 0])
        )
    alone = sum(people == 1 for people in holders.values())
    labels = set(map(folded, said.cases))
    return 2 * alone > holders.total() or len(holders) > MOST_LEVELS or not labels.isdisjoint(map(folded, holders))


def _people(attributes: Attributes) -> Iterable[object]:
    person = attributes.playing("person")
    return attributes[person] if person else count()


def _like_record_numbers(numbers: np.ndarray) -> bool:
    """Whole numbers from 100 up, or a count of the rows."""
    counts_rows = numbers[0] <= 1 and len(numbers) > 3 and (np.diff(numbers) == 1).all()
    return bool(not (numbers % 1).any() and (numbers[0] >= 100 or counts_rows))
