"""The items: how often each was raised, how early, by whom, and whether new ones were still appearing."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from operator import itemgetter

import numpy as np

from mfpy import draw
from mfpy.core.errors import counted
from mfpy.export.sheet import Cell, Sheet
from mfpy.inference.items import ItemCount
from mfpy.study.sections.answers import Answering, Tables, with_interval
from mfpy.study.sections.percentages import percent_interval
from mfpy.study.sections.section import Block, Picture

WILSON = (
    "Wilson, E. B. (1927). Probable inference, the law of succession, and statistical inference. Journal of the "
    "American Statistical Association, 22(158), 209–212."
)
SMITH = (
    "Smith, J. J. (1993). Using ANTHROPAC 3.5 and a spreadsheet to compute a free-list salience index. Cultural "
    "Anthropology Methods, 5(3), 1–3."
)
SUTROP = "Sutrop, U. (2001). List task and a cognitive salience index. Field Methods, 13(3), 263–276."
REPORTED_ROWS = 15

_SHARE = ["Raised by", "Share of cases", "Share from", "Share to"]
_SCORE = ["Mean score where raised", "Mean score from", "Mean score to"]
_INTERVALS = "From and to are the limits of 95% intervals."


class Items(Answering):
    title = "Items"

    @property
    def applies(self) -> bool:
        return self.analysis.has_items and self.noun == "case" and bool(self.analysis.compared.raised.any())

    @property
    def has_order(self) -> bool:
        return self.analysis.compared.places is not None

    @property
    def has_curve(self) -> bool:
        """One family or person alone has none, and no intervals either."""
        return (units := self.analysis.cast.units()) is None or bool(units.any())

    @property
    def has_groups(self) -> bool:
        return self.is_answered("item_groups")

    def asked_tables(self) -> Mapping[str, Tables]:
        return {"item_groups": {"items-by-group": self.by_group}} if self.settings.matching.items_by else {}

    def tables(self) -> Tables:
        tables = {"items": self._extend_counts} | super().tables()
        tables |= {"salience": self.salience} if self.has_order else {}
        return tables | ({"saturation": self.saturation} if self.has_curve else {})

    def pictures(self) -> list[Picture]:
        analysis = self.analysis
        shares = "The share of the cases that raised each item, from the commonest."
        by_group = "The share of each group that raised each item."
        curve = "How many different items turn up as lists are added. A curve that still climbs promises more."
        scores = "Each column is a case, in the order of the clusters. The darker a cell, the higher the score."
        offered = (
            (True, Picture("items", shares, lambda: draw.frequency_chart(analysis.item_counts), uses_matrix=False)),
            (self.has_groups, Picture("items-by-group", by_group, self._draw_groups, uses_matrix=False)),
            (self.has_curve, Picture("saturation", curve, self._draw_curve, uses_matrix=False)),
            (True, Picture("item-heat-map", scores, self._draw_scores)),
        )
        return [picture for possible, picture in offered if possible]

    def _draw_groups(self) -> draw.Figure:
        return replace(draw.frequency_chart(self.analysis.item_counts_by_group), title="Item frequencies by group")

    def _draw_curve(self) -> draw.Figure:
        return draw.saturation_curve(self.analysis.saturation)

    def _draw_scores(self) -> draw.Figure:
        leaves = np.array(self.analysis.clustering.order)
        order = leaves[np.argsort(self.analysis.membership[leaves], kind="stable")]
        return draw.item_heat_map(self.analysis.compared, order, self.by_cluster())

    def overall(self) -> Sheet:
        rows: Iterator[list[Cell]] = ([item.item, *_cells(item)] for item in self.analysis.item_counts.items)
        return Sheet("Items raised", ["Item", *_SHARE, *_SCORE], rows, _INTERVALS)

    def _extend_counts(self) -> Sheet:
        """The file opens with the columns of the section on the data, which programs may read by position."""
        sheet, arranged = self.overall(), itemgetter(0, 1, 2, 5, 3, 4, 6, 7)
        return replace(sheet, header=arranged(sheet.header), rows=map(arranged, sheet.rows))

    def by_group(self) -> Sheet:
        groups, blanks = self.analysis.item_counts_by_group, self.analysis.item_groups.count("")
        rows: Iterator[list[Cell]] = (
            [item.item, group.group, group.cases, *_cells(item)]
            for items in zip(*(group.items for group in groups), strict=True)
            for group, item in zip(groups, items, strict=True)
        )
        header = ["Item", str(self.settings.matching.items_by), "Cases", *_SHARE, *_SCORE]
        left_out = f" This leaves out {counted(blanks, 'case')} with a blank." if blanks else ""
        return Sheet("Items by group", header, rows, _INTERVALS + left_out)

    def narrow(self, counts: Sheet, scores: int = len(_SCORE)) -> Sheet:
        """A table of counts with only so many of its columns on the mean score, and none where lists have no scores."""
        kept = len(counts.header) - len(_SCORE) + scores * self.analysis.compared.is_scored
        return replace(counts, header=counts.header[:kept], rows=(row[:kept] for row in counts.rows))

    def salience(self) -> Sheet:
        header = ["Item", "Raised by", "Mean place", "Smith's salience", "From", "To", "Sutrop's salience"]
        rows: list[list[Cell]] = [[s.item, s.cases, s.mean_place, *s.smith, s.sutrop] for s in self.analysis.salience]
        return Sheet("Salience", header, rows, f"Both are 1 for an item that opens every list. {_INTERVALS}")

    def saturation(self) -> Sheet:
        found = self.analysis.saturation
        header = ["Cases" if found.units == found.cases else "People or families", "Different items", "From", "To"]
        rows: list[list[Cell]] = [[size, *estimate] for size, estimate in enumerate(found.curve, 1)]
        return Sheet("Saturation", header, rows, "The mean over all orders, and the range of 95% of random orders.")

    def finding(self) -> str:
        found = self.analysis.item_counts
        raised, top = [item for item in found.items if item.cases], found.items[0]
        tied = sum(item.cases == top.cases for item in raised)
        which = "The commonest was" if tied == 1 else f"The {tied:,} commonest were level. One was"
        return (
            f"The {found.cases:,} cases raised {counted(len(raised), 'different item')}. {which} “{top.item}”, raised "
            f"by {top.cases:,}, or {percent_interval(top.share)}."
        )

    def salience_finding(self) -> str:
        top = self.analysis.salience[0]
        return f"No item was more salient than “{top.item}”, with a Smith's salience of {with_interval(top.smith)}."

    def saturation_finding(self) -> str:
        found = self.analysis.saturation
        unit, units = ("case", "cases") if found.units == found.cases else ("person or family", "people or families")
        if not found.new_items:
            return f"New items had stopped appearing: each was raised by at least 2 of the {found.units:,} {units}."
        return (
            f"New items were still appearing: the last of the {found.units:,} {units} added {found.new_items:.2g} on "
            f"average, and {percent_interval(found.unseen)} of the mentions were of items that no other {unit} "
            "raised."
        )

    def methods(self) -> Iterator[str]:
        related = ", allowing for cases from one person or family" if self.analysis.units is not None else ""
        if self.has_curve:
            yield f"The share of cases that raised each item has a 95% score interval (Wilson, 1927){related}."
        if self.has_order:
            yield "Salience was computed from the order of each list (Smith, 1993; Sutrop, 2001)."

    def references(self) -> list[str]:
        return [WILSON, SMITH, SUTROP]

    def report(self) -> Iterator[Block]:
        """Without the heat map, which is ordered by clusters that the report has not yet described."""
        yield from (self.finding(), self.picture("items"), self.narrow(self.overall(), 1).first(REPORTED_ROWS))
        if self.has_groups:
            groups = len(self.analysis.item_groups.levels)
            whole_items = groups * max(1, REPORTED_ROWS // groups)
            yield from (self.picture("items-by-group"), self.narrow(self.by_group(), 1).first(whole_items))
        if self.has_order:
            yield from (self.salience_finding(), self.salience().first(REPORTED_ROWS))
        if self.has_curve:
            yield from (self.saturation_finding(), self.picture("saturation"))


def _cells(item: ItemCount) -> list[Cell]:
    return [item.cases, *item.share, *(item.score or (None, None, None))]
