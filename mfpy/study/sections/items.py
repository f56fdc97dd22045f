"""The items: how often each was raised, how early, by whom, and whether new ones were still appearing."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from mfpy import draw, inference
from mfpy.core.attributes import Attribute
from mfpy.core.errors import InputError, counted
from mfpy.core.progress import Progress
from mfpy.core.table import Table
from mfpy.draw.groups import MOST_LEVELS
from mfpy.draw.intervals import MOST_ROWS
from mfpy.export.sheet import Cell, Sheet
from mfpy.inference.items import Frequencies, ItemCount, Salience, Saturation
from mfpy.study.cache import step
from mfpy.study.sections.requested import Requested, percent, with_interval
from mfpy.study.sections.section import Block, Picture

_COUNTS = ["Item", "Raised by", "Share of cases", "Mean score where raised"]
_LIMITS = ["Share from", "Share to", "Mean score from", "Mean score to"]
_INTERVALS = "From and to are the limits of 95% intervals."


# Each keeps two results: the page's, and that of the files, in which statements may be numbered.
@step("Counting the items", kept=2)
def _count(progress: Progress, table: Table) -> Frequencies:
    return inference.item_frequencies(table, table.attributes.units(), progress=progress)


@step("Counting the items", kept=2)
def _count_by(progress: Progress, table: Table, groups: Attribute) -> tuple[Frequencies, ...]:
    return inference.frequencies_by_group(table, groups, table.attributes.units(), progress=progress)


@step("Working out salience", kept=2)
def _rank(_: Progress, table: Table) -> tuple[Salience, ...]:
    return inference.salience(table, table.attributes.units())


@step("Drawing the saturation curve", kept=2)
def _saturate(_: Progress, table: Table) -> Saturation:
    return inference.saturation(table, table.attributes.units())


def can_count_by(attribute: Attribute) -> bool:
    return 0 < len(attribute.levels) <= MOST_LEVELS


class Items(Requested):
    title = "Items"

    @property
    def applies(self) -> bool:
        return self.analysis.has_items and self.noun == "case" and bool(self.analysis.compared.raised.any())

    @property
    def has_order(self) -> bool:
        return self.analysis.compared.places is not None

    @property
    def has_curve(self) -> bool:
        """One family alone has none."""
        return (units := self.analysis.units) is None or bool(np.ptp(units))

    @property
    def has_groups(self) -> bool:
        return "items-by-group" in super().tables()

    def requested(self) -> dict[str, tuple[Callable[[], object], Callable[[], Sheet]]]:
        return {"items-by-group": (self._groups, self.by_group)} if self.settings.matching.items_by else {}

    def tables(self) -> dict[str, Callable[[], Sheet]]:
        """`items` is the plain count of the section on the data, with intervals after its columns."""
        tables = {"items": self.overall} | super().tables()
        tables |= {"salience": self.salience} if self.has_order else {}
        return tables | ({"saturation": self.saturation} if self.has_curve else {})

    def pictures(self) -> list[Picture]:
        shares = "The share of the cases that raised each item, from the commonest."
        by_group = "The share of each group that raised each item."
        curve = "How many different items turn up as lists are added. A curve that still climbs promises more."
        scores = "Each column is a case, in the order of the clusters. The darker a cell, the higher the score."
        offered = (
            (True, Picture("items", shares, lambda: draw.frequency_chart(self.counts))),
            (self.has_groups, Picture("items-by-group", by_group, lambda: draw.frequency_chart(self.group_counts))),
            (self.has_curve, Picture("saturation", curve, lambda: draw.saturation_curve(self.curve))),
            (True, Picture("item-heat-map", scores, self._heat_map)),
        )
        return [picture for possible, picture in offered if possible]

    @property
    def counts(self) -> Frequencies:
        return self.analysis.cache.run(_count, self.analysis.compared)

    @property
    def group_counts(self) -> tuple[Frequencies, ...]:
        return self.analysis.cache.run(_count_by, self.analysis.compared, self._groups())

    @property
    def saliences(self) -> tuple[Salience, ...]:
        return self.analysis.cache.run(_rank, self.analysis.compared)

    @property
    def curve(self) -> Saturation:
        return self.analysis.cache.run(_saturate, self.analysis.compared)

    def _groups(self) -> Attribute:
        if not can_count_by(groups := self.attribute(self.settings.matching.items_by)):
            raise InputError(f"Items are counted by an attribute with 1 to {MOST_LEVELS} values. Choose another.")
        return groups

    def _heat_map(self) -> draw.Figure:
        leaves = np.array(self.analysis.clustering.order)
        order = leaves[np.argsort(self.analysis.membership[leaves], kind="stable")]
        return draw.item_heat_map(self.analysis.compared, order, self.by_cluster())

    def overall(self) -> Sheet:
        return Sheet("Items raised", _COUNTS + _LIMITS, map(_cells, self.counts.items), _INTERVALS)

    def by_group(self) -> Sheet:
        groups, blanks = self.group_counts, self._groups().count("")
        rows: Iterator[list[Cell]] = (
            [item.item, group.group, group.cases, *_cells(item)[1:]]
            for items in zip(*(group.items for group in groups), strict=True)
            for group, item in zip(groups, items, strict=True)
        )
        header = ["Item", str(self.settings.matching.items_by), "Cases", *_COUNTS[1:], *_LIMITS]
        left_out = f" This leaves out {counted(blanks, 'case')} with a blank." if blanks else ""
        return Sheet("Items by group", header, rows, _INTERVALS + left_out)

    def salience(self) -> Sheet:
        header = ["Item", "Raised by", "Mean place", "Smith's salience", "From", "To", "Sutrop's salience"]
        rows: list[list[Cell]] = [[s.item, s.cases, s.mean_place, *s.smith, s.sutrop] for s in self.saliences]
        return Sheet("Salience", header, rows, f"Both are 1 for an item that opens every list. {_INTERVALS}")

    def saturation(self) -> Sheet:
        found = self.curve
        header = ["Cases" if found.units == found.cases else "People or families", "Different items", "From", "To"]
        rows: list[list[Cell]] = [[size, *estimate] for size, estimate in enumerate(found.curve, 1)]
        return Sheet("Saturation", header, rows, "The mean over all orders, and the range of 95% of random orders.")

    def finding(self) -> str:
        found = self.counts
        raised, top = [item for item in found.items if item.cases], found.items[0]
        tied = sum(item.cases == top.cases for item in raised)
        which = "The commonest was" if tied == 1 else f"The {tied:,} commonest were level. One was"
        return (
            f"The {found.cases:,} cases raised {counted(len(raised), 'different item')}. {which} “{top.item}”, raised "
            f"by {top.cases:,}, or {with_interval(top.share, percent)}."
        )

    def salience_finding(self) -> str:
        top = self.saliences[0]
        return f"No item was more salient than “{top.item}”, with a Smith's salience of {with_interval(top.smith)}."

    def saturation_finding(self) -> str:
        found = self.curve
        unit, units = ("case", "cases") if found.units == found.cases else ("person or family", "people or families")
        if not found.new_items:
            return f"New items had stopped appearing: each was raised by at least 2 of the {found.units:,} {units}."
        return (
            f"New items were still appearing: the last of the {found.units:,} {units} added {found.new_items:.2g} on "
            f"average, and {with_interval(found.unseen, percent)} of the mentions were of items that no other {unit} "
            "raised."
        )

    def methods(self) -> Iterator[str]:
        related = ", allowing for cases from one person or family" if self.analysis.units is not None else ""
        yield f"The share of cases that raised each item has Wilson's 95% interval{related}."
        if self.has_order:
            yield "Smith's and Sutrop's salience were computed from the order of each list."

    def report(self) -> Iterator[Block]:
        yield from (self.finding(), self.picture("items"), _brief(self.overall()))
        if self.has_groups:
            yield from (self.picture("items-by-group"), _brief(self.by_group()))
        if self.has_order:
            yield from (self.salience_finding(), self.salience().first(MOST_ROWS))
        if self.has_curve:
            yield from (self.saturation_finding(), self.picture("saturation"))
        yield self.picture("item-heat-map")


def _cells(item: ItemCount) -> list[Cell]:
    score = item.score or (None, None, None)
    return [item.item, item.cases, item.share.value, score[0], *item.share[1:], *score[1:]]


def _brief(sheet: Sheet) -> Sheet:
    """For a page of the report: the first rows, without the interval of the mean score."""
    return replace(sheet, header=sheet.header[:-2], rows=(row[:-2] for row in sheet.rows)).first(MOST_ROWS)
