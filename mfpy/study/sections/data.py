"""The data as analysed: how much of it there is, and how often each item was raised."""

from collections.abc import Callable, Iterator

import numpy as np

from mfpy.core.attributes import Attribute
from mfpy.core.errors import counted
from mfpy.core.mentions import Mentions
from mfpy.core.numbers import plain
from mfpy.export.sheet import Cell, Sheet, shown
from mfpy.study.sections.section import Block, Section

MOST_LEVELS = 12
"""An attribute with more values is only counted in the report."""


class Data(Section):
    title = "Sample"

    def tables(self) -> dict[str, Callable[[], Sheet]]:
        return {"table": self.table, "items": self.items} if self.analysis.has_table else {}

    def table(self) -> Sheet:
        data, attributes = self.analysis.compared, self.analysis.attributes

        def rows() -> Iterator[list[Cell]]:
            for row, case in enumerate(data.cases):
                scores = data.scores[row].astype(object)
                scores[data.blank[row]] = None
                yield [case, *(values[row] for values in attributes.values()), *scores]

        return Sheet("Table", [self.noun, *(f"{name} (attribute)" for name in attributes), *data.items], rows())

    def items(self) -> Sheet:
        """How many scores each column has, the fullest first."""
        data = self.analysis.compared
        counts, totals = data.raised.sum(axis=0).tolist(), data.scores.sum(axis=0, where=data.raised).tolist()
        rows: list[list[Cell]] = [
            [item, count, count / len(data.cases), total / count if count else None]
            for item, count, total in sorted(zip(data.items, counts, totals, strict=True), key=lambda row: -row[1])
        ]
        names = ["Item", "Raised by"] if self.noun == "case" else ["Case", "Items raised"]
        return Sheet("Items raised", [*names, f"Share of {self.noun}s", "Mean score where raised"], rows)

    def size(self) -> str:
        """`12 cases × 14 items`."""
        proximity = self.analysis.proximity
        if not self.analysis.has_table:
            return f"A {proximity.kind} matrix of {proximity.labels.counted}"
        return f"{proximity.labels.counted} × {self.analysis.compared.items.counted}"

    def methods(self) -> Iterator[str]:
        analysis, said = self.analysis, self.analysis.said
        rows = analysis.proximity.labels
        if not isinstance(said, Mentions):
            yield f"A given {analysis.proximity.kind} matrix of {rows.counted} was analysed."
            yield from self._left_out(len(rows))
            return
        columns = analysis.compared.items
        sizes = {columns.noun: len(columns), "attribute": self._typed_attributes}
        over = [counted(size, noun) for noun, size in sizes.items() if size]
        yield f"We compared {rows.counted} over {' and '.join(over)}."
        cases, items = (rows, columns) if self.noun == "case" else (columns, rows)
        yield from self._left_out(len(cases))
        if len(items) != len(said.items) and not analysis.codebook.coded:
            yield f"The data had {said.items.counted} before any were merged or left out."
        if unweighted := sum(self._weights.get(item) == 0 for item in columns):
            yield f"We gave {counted(unweighted, 'item')} a weight of 0."

    @property
    def _weights(self) -> dict[str, float]:
        return self.analysis.options(self.settings.measuring.measure).get("weights") or {}

    @property
    def _typed_attributes(self) -> int:
        """How many attributes Gower's measure compared."""
        options, attributes = self.analysis.options(self.settings.measuring.measure), self.analysis.table.attributes
        typed = [attributes[name] for name in options.get("types") or () if name in attributes]
        return sum(all(column) or options["blanks"] != "items" for column in typed)

    def _left_out(self, kept: int) -> Iterator[str]:
        read, rows = len(self.analysis.said.cases), len(set(self.settings.reading.skip_rows))
        if rows:
            yield f"We left out {counted(rows, 'row')} of the file."
        if read > kept:
            yield f"Of the {read:,} cases read, we left out {read - kept:,}."
        if hidden := self.settings.reading.invisible == "skip":
            yield "We left out the sheet's hidden rows and columns."
        if read == kept and not (rows or hidden or self.settings.reading.part_options):
            yield "No case was left out."

    def report(self) -> Iterator[Block]:
        """What the ticked attributes say of the cases."""
        attributes = {name: values for name, values in self.analysis.attributes.items() if values.levels}
        listed = {name: values for name, values in attributes.items() if _is_listed(values)}
        yield " ".join(_summarise(name, values) for name, values in attributes.items() if name not in listed)
        rows: list[list[Cell]] = [
            ["" if at else name, level or "(blank)", count, f"{count / len(values):.1%}"]
            for name, values in listed.items()
            for at, level in enumerate((*values.levels, ""))
            if (count := values.count(level))
        ]
        if rows:
            yield Sheet("The sample", ["Attribute", "Value", f"{self.noun.capitalize()}s", "Share"], rows)


def _is_listed(values: Attribute) -> bool:
    """Occasions are counted even where they are numbered: their mean says nothing."""
    return (values.kind != "number" or values.part == "occasion") and len(values.levels) <= MOST_LEVELS


def _summarise(name: str, values: Attribute) -> str:
    if values.kind != "number":
        return f"{name} had {counted(len(values.levels), 'different value')}."
    known = values.numbers[~np.isnan(values.numbers)]
    sd = shown(float(known.std(ddof=1))) if len(known) > 1 else "undefined"
    figures = f"M = {shown(float(known.mean()))}, SD = {sd}, n = {len(known):,}"
    low, high = (str(plain(end)).replace("-", "−") for end in (known.min(), known.max()))
    return f"{name} ran from {low} to {high} ({figures})."
