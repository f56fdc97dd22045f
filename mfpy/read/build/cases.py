"""Which rows belong to which case, what the cases are called, and what describes them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import reduce
from typing import Any

import numpy as np

from mfpy.core.arrays import Indices
from mfpy.core.attributes import Attribute, Attributes
from mfpy.core.errors import counted
from mfpy.core.labels import Labels, distinct
from mfpy.core.mentions import Mentions
from mfpy.core.table import check_size
from mfpy.read.build.work import Work
from mfpy.read.cells import Cells, keys_of, numbered, paired


@dataclass(frozen=True)
class Cases:
    labels: Labels
    keys: dict[str, Attribute] = field(default_factory=dict)
    """The parts of each label."""
    facts: dict[str, Attribute] = field(default_factory=dict)

    def mentions(self, work: Work, items: Sequence[str], *cells: Any, **more: Any) -> Mentions:
        """What these cases said, from `Mentions.of_case` on. The parts of a label of several are attributes too."""
        work.note_roles()
        several = len(self.keys) > 1
        more |= {"attributes": Attributes((self.keys if several else {}) | self.facts | self._person())}
        more |= {"keys": Attributes({} if several else self.keys), "notices": tuple(work.notices)}
        more |= {"columns": tuple(column.name for column in work.plan.roles), "shifted": work.options.shift}
        return Mentions(self.labels, Labels(items, "item"), *cells, **more)

    def _person(self) -> dict[str, Attribute]:
        """With occasions, a person may be named by two columns together, such as the family and its member."""
        who = {name: key for name, key in self.keys.items() if key.part != "occasion"}
        if not 1 < len(who) < len(self.keys) or any(key.part == "person" for key in self.keys.values()):
            return {}
        return {" / ".join(who): Attribute(map(joined, zip(*who.values(), strict=True)), part="person")}


def joined(parts: Sequence[str]) -> str:
    return " / ".join(filter(None, parts))


def name_cases(work: Work, names: Sequence[str]) -> Labels:
    check_size(len(names))
    labels = Labels(distinct(names))
    if renamed := [told for name, told in zip(names, labels, strict=True) if name != told]:
        work.note("Some cases have the same label, and were told apart by a number", cases=renamed)
    return labels


def row_cases(work: Work) -> Cases:
    """Each row is a case."""
    check_size(len(work.plan.rows))
    return _cases(work, np.arange(len(work.plan.rows)), _label_rows(work))


def grouped_cases(work: Work) -> tuple[Cases, Indices]:
    """Rows with the same label are one case. Each row's case comes second."""
    if not (keys := _label_rows(work)):
        return row_cases(work), np.arange(len(work.plan.rows))
    exact = work.options.match_case
    of_row = reduce(paired, ((key.levels_by(str) if exact else key.levels)[source] for key, source in keys.items()))
    nameless = np.all([key.codes[source] == 0 for key, source in keys.items()], axis=0)
    of_row, first = numbered(np.where(nameless, -1 - np.arange(len(of_row)), of_row))
    check_size(len(first))
    return _cases(work, of_row, keys), of_row


def _label_rows(work: Work) -> dict[Cells, Indices]:
    """For each label column, the row that each row takes its text from."""
    labels, rows = work.plan.having("label"), np.arange(len(work.plan.rows))
    if work.options.unnamed != "above" or not labels:
        return dict.fromkeys(labels, rows)
    work.note("Rows without a label took the label above them")
    # A later key, such as the session, is not carried down into the next person's rows.
    starts = np.maximum.accumulate(np.where(np.diff(keys_of(labels[:1]), prepend=-1) != 0, rows, 0))
    return {column: np.maximum(column.sources, starts) for column in labels}


def _cases(work: Work, of_row: Indices, keys: dict[Cells, Indices]) -> Cases:
    plan, first = work.plan, numbered(of_row)[1]
    texts = {key: key.names(source[first]) for key, source in keys.items()}
    names = [joined(parts) or f"Row {row}" for row, *parts in zip(plan.rows[first], *texts.values(), strict=True)]
    if not keys:
        work.note("No column names the cases, so they are numbered")
        names = [str(number) for number in range(1, len(first) + 1)]
    facts = {column.name: _fact(work, column, of_row, first) for column in plan.having("attribute")}
    if len(first) < len(of_row) and (
        changing := [c.name for c in plan.having("attribute") if c.changes_within(of_row)]
    ):
        work.note(
            f"Kept a case's first value in {counted(len(changing), 'column')} where it changes", attributes=changing
        )
    parts = {key.name: Attribute(found, part=plan.parts.get(key)) for key, found in texts.items()}
    return Cases(name_cases(work, names), parts, facts)


def _fact(work: Work, column: Cells, of_row: Indices, first: Indices) -> Attribute:
    """A list may give an attribute in only one of a case's rows."""
    rows, filled = first.copy(), np.flatnonzero(column.codes)
    cases, earliest = np.unique(of_row[filled], return_index=True)
    rows[cases] = filled[earliest]
    texts, names = column.texts(rows), column.names(rows)
    # A scale whose ends alone are labelled stays a number.
    labelled = all(text != name for text, name in zip(texts, names, strict=True) if text)
    return Attribute(names if labelled else texts, part=work.plan.parts.get(column))
