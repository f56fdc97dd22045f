"""Which rows belong to which case, and what the cases are called."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import reduce
from typing import Any

import numpy as np

from mfpy.core.arrays import Indices
from mfpy.core.attributes import Attribute, Attributes, Part
from mfpy.core.errors import Choice, Question, in_all
from mfpy.core.labels import Labels, distinct
from mfpy.core.mentions import Mentions
from mfpy.core.table import check_size
from mfpy.read.draft import Draft
from mfpy.read.field import Field, level_count, numbered, paired
from mfpy.read.words import OCCASION


@dataclass(frozen=True)
class Cases:
    """All the cases as read."""

    of_row: Indices
    attributes: Attributes = field(default_factory=Attributes)
    keys: Attributes = field(default_factory=Attributes)

    def mentions(self, draft: Draft, *cells: Any, **more: Any) -> Mentions:
        """What these cases said, from `Mentions.of_case` on."""
        names = Labels(draft.cases), Labels(draft.items, "item")
        more |= {"columns": tuple(column.name for column in draft.fields), "shifted": draft.options.shift}
        more |= {"attributes": self.attributes, "keys": self.keys, "notices": tuple(draft.notices)}
        return Mentions(*names, *cells, **more)


def _source_rows(column: Field) -> Indices:
    """For each row, the nearest row at or above it that is not empty here."""
    return np.maximum.accumulate(np.where(column.codes != 0, np.arange(len(column.codes)), 0))


def filled_down(column: Field) -> Indices:
    return numbered(column.levels[_source_rows(column)])[0]


def keys_of(columns: Sequence[Field]) -> Indices:
    return reduce(paired, map(filled_down, columns))


def row_cases(draft: Draft) -> Cases:
    """Each row is a case."""
    check_size(len(draft.rows))
    keys = _key_texts(draft, several_rows=False)
    rows = np.arange(len(draft.rows))
    return _cases(draft, rows, {column: column.texts(source) for column, source in keys.items()})


def grouped_cases(draft: Draft) -> Cases:
    """Rows with the same label are one case."""
    keys = _key_texts(draft, several_rows=True)
    if not keys:
        return row_cases(draft)
    exact = reduce(paired, (column.levels_by(str)[source] for column, source in keys.items()))
    loose = reduce(paired, (column.levels[source] for column, source in keys.items()))
    if level_count(exact) != level_count(loose) and draft.options.match_case is None:
        first = numbered(loose)[1][loose]
        row = int((exact != exact[first]).argmax())
        raise Question(
            f"{draft.place(row)} and {draft.place(first[row]).replace('Row', 'row', 1)} have labels that differ only "
            "in capitals or spaces. Are such labels one case?",
            [Choice("One case", {"match_case": False}), Choice("Different cases", {"match_case": True})],
        )
    of_row = exact if draft.options.match_case else loose
    nameless = np.all([column.codes[source] == 0 for column, source in keys.items()], axis=0)
    of_row, first = numbered(np.where(nameless, -1 - np.arange(len(of_row)), of_row))
    check_size(len(first))
    return _cases(draft, of_row, {column: column.texts(source[first]) for column, source in keys.items()})


def _key_texts(draft: Draft, several_rows: bool) -> dict[Field, Indices]:
    """For each label column, the row that each row takes its text from."""
    labels, rows = draft.having("label"), np.arange(len(draft.rows))
    gappy = [column for column in (labels if several_rows else labels[:1]) if not column.codes.all()]
    if gappy and draft.options.unnamed is None:
        empty = np.any([column.codes == 0 for column in gappy], axis=0)
        above = [Choice("It belongs to the label above", {"unnamed": "above"})] * (several_rows or len(labels) > 1)
        raise Question(
            f"{draft.place(int(gappy[0].codes.argmin()), gappy[0])} is empty.{in_all(empty)} "
            "What does a row without a label mean?",
            [*above, Choice("It is a case of its own", {"unnamed": "number"}), *draft.skipping(empty)],
        )
    if draft.options.unnamed != "above" or not labels:
        return dict.fromkeys(labels, rows)
    draft.note("Rows without a label took the label above them")
    # A later key, such as the session, is not carried down into the next person's rows.
    starts = np.maximum.accumulate(np.where(np.diff(filled_down(labels[0]), prepend=-1) != 0, rows, 0))
    return {column: np.maximum(_source_rows(column), starts) for column in labels}


def _cases(draft: Draft, of_row: Indices, keys: dict[Field, list[str]]) -> Cases:
    first = numbered(of_row)[1]
    names = [str(number) for number in range(1, len(first) + 1)]
    if keys:
        parts = zip(draft.rows[first], *keys.values(), strict=True)
        names = [" / ".join(filter(None, texts)) or f"Row {row}" for row, *texts in parts]
    else:
        draft.note("No column names the cases, so they are numbered")
    described = {}
    for column in draft.having("attribute"):
        # A list may give an attribute in only one of a case's rows.
        rows, filled = first.copy(), np.flatnonzero(column.codes)
        cases, earliest = np.unique(of_row[filled], return_index=True)
        rows[cases] = filled[earliest]
        described[column] = column.texts(rows)
    name_cases(draft, names)
    labels = {
        column.name: Attribute(texts, part=part)
        for (column, texts), part in zip(keys.items(), _parts(keys), strict=False)
    }
    facts = {column.name: Attribute(texts) for column, texts in described.items()}
    return (
        Cases(of_row, Attributes(labels | facts))
        if len(keys) > 1
        else Cases(of_row, Attributes(facts), Attributes(labels))
    )


def _parts(keys: Iterable[Field]) -> list[Part | None]:
    """Of several label columns, the first is a person if the others are occasions, and otherwise a group."""
    later: list[Part | None] = ["occasion" if column.named(OCCASION) else None for column in keys][1:]
    return ["person" if all(later) else "group", *later]


def name_cases(draft: Draft, names: Sequence[str]) -> None:
    """Record the cases as read."""
    draft.cases = distinct(names)
    if renamed := [told for name, told in zip(names, draft.cases, strict=True) if name != told]:
        draft.note("Some cases have the same label, and were told apart by a number", cases=renamed)
