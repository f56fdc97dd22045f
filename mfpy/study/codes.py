"""Codes that stand in for the names of cases and items."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from mfpy.core.errors import Notice
from mfpy.core.labels import Labels
from mfpy.core.proximity import Proximity
from mfpy.core.table import Table
from mfpy.read import Reading


def _numbered(names: Iterable[str], prefix: str | None) -> dict[str, str]:
    listed = list(dict.fromkeys(names))
    digits = len(str(len(listed)))
    return {name: f"{prefix}{number:0{digits}}" if prefix else name for number, name in enumerate(listed, 1)}


@dataclass(frozen=True)
class Codes:
    """What each name becomes: its code, or itself. A case keeps its code when others are left out."""

    cases: Mapping[str, str]
    items: Mapping[str, str]

    @classmethod
    def of(cls, reading: Reading, data: Table | Proximity, cases: bool, items: bool) -> "Codes":
        analysed = data.items if isinstance(data, Table) else ()
        return cls(
            _numbered(reading.cases, "C" if cases else None),
            _numbered([*analysed, *reading.items], "I" if items else None),
        )

    def notice(self, notice: Notice) -> Notice:
        """The notice with codes. Any other words from the file might be a name, so they are dropped."""
        cases = tuple(self.cases[name] for name in notice.cases if name in self.cases)
        return Notice(notice.text, cases, tuple(self.items[name] for name in notice.items if name in self.items))

    def apply(self, data: Table | Proximity) -> Table | Proximity:
        """The same numbers under their codes."""
        notices = map(self.notice, data.notices)
        if isinstance(data, Proximity):
            labels = Labels(self.cases[label] for label in data.labels)
            return Proximity.computed(data.values, labels, data.kind, data.kind.capitalize(), notices)
        cases, items = (self.cases[case] for case in data.cases), (self.items[item] for item in data.items)
        return Table(data.with_blanks(), cases, items, data.attributes, notices)
