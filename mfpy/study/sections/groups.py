"""Do these people's lists differ? One attribute against the matrix, and the items that tell its groups apart."""

from collections.abc import Iterator, Mapping

from mfpy import draw
from mfpy.core.errors import counted, listing
from mfpy.export.sheet import Cell, Sheet, p_text, shown
from mfpy.study.sections.answers import LIMITS, Answering, Tables, is_clear, with_interval
from mfpy.study.sections.section import Block, Picture

PERMANOVA = (
    "Anderson, M. J. (2001). A new method for non-parametric multivariate analysis of variance. Austral Ecology, "
    "26(1), 32–46."
)
SPREAD = (
    "Anderson, M. J. (2006). Distance-based tests for homogeneity of multivariate dispersions. Biometrics, 62(1), "
    "245–253."
)
MOST_ITEMS = 12


class Groups(Answering):
    title = "Groups"

    @property
    def applies(self) -> bool:
        return bool(self.analysis.group_by)

    def asked_tables(self) -> Mapping[str, Tables]:
        items: Tables = {"group-items": self.items} if self.analysis.has_items else {}
        return {"group_test": {"groups": self.means, "group-tests": self.tests}, "telling_items": items}

    def pictures(self) -> list[Picture]:
        analysis, pictures = self.analysis, []
        if self.has("group_test"):
            caption = "The mean over pairs of cases within each group, and between groups, with 95% intervals."
            pictures.append(Picture("groups", caption, lambda: draw.group_similarities(analysis.group_test)))
        if analysis.has_items and self.has("telling_items"):
            caption = "The share of each group that raised each item. The most telling items come first."
            pictures.append(Picture("group-items", caption, lambda: draw.telling_chart(analysis.telling_items)))
        return pictures

    def finding(self) -> str:
        test, name = self.analysis.group_test, self.analysis.group_by
        figures = f"PERMANOVA: pseudo-F = {test.f:.2f}, R² = {shown(test.r_squared)}, {p_text(test.p)}"
        verdict = f"The lists differed by {name} ({figures})."
        if not is_clear(test.p):
            verdict = f"There was no clear sign that the lists differed by {name} ({figures})."
        within, between, difference = shown(test.within.value), shown(test.between.value), test.difference
        if test.gap is not None:
            return (
                f"{verdict} Mean {test.kind} was {within} for pairs less than {test.gap:.3g} apart in {name} and "
                f"{between} for the others, a difference of {with_interval(difference)}."
            )
        return (
            f"{verdict} Mean {test.kind} was {within} within groups and {between} between them, a difference of "
            f"{with_interval(difference)}. {self._spread()}"
        )

    def _spread(self) -> str:
        test = self.analysis.group_test
        figures = f"F = {test.spread_f:.2f}, {p_text(test.spread_p or 1)}"
        if not is_clear(test.spread_p):
            return f"The groups did not clearly differ in spread ({figures})."
        if is_clear(test.p):
            return f"The groups also differed in spread ({figures}), which alone can give such a result."
        return f"The groups did differ in spread ({figures})."

    def remarks(self) -> Iterator[str]:
        """Who took part, and what was permuted."""
        test, name = self.analysis.group_test, self.analysis.group_by
        yield f"The test rests on {counted(test.cases, 'case')} and {test.permutations} permutations."
        if test.units < test.cases:
            yield f"Cases of one family or person were kept together, as {counted(test.units, 'independent unit')}."
        if test.gap is not None:
            yield f"{name} was tested as a number."
        if test.blanks:
            yield f"We left out {counted(test.blanks, 'case')} with a blank."
        if left_out := self.settings.asking.groups_left_out:
            codes = self.analysis.codes.values.get(name or "", {})
            yield f"These groups took no part: {listing(sorted(codes.get(value, value) for value in left_out))}."

    def item_finding(self) -> str:
        found = self.analysis.telling_items
        if not found.items:
            return "No item was raised often enough to be tested."
        tested, first = counted(len(found.items), "item"), found.items[0]
        if not (clear := sum(is_clear(item.corrected_p) for item in found.items)):
            return f"Of {tested} tested, none clearly told the groups apart once their number was allowed for."
        points = [f"{100 * limit:z.0f}".replace("-", "−") for limit in first.difference if limit is not None]
        limits = f"95% CI {points[1]} to {points[2]}; " if len(points) > 1 else ""
        return (
            f'Of {tested} tested, {clear:,} told the groups apart. The clearest was "{first.item}", raised by '
            f"{first.shares[found.groups.index(first.highest)].value:.0%} where {self.analysis.group_by} was "
            f"{first.highest}, {points[0]} percentage points more than elsewhere ({limits}corrected "
            f"{p_text(first.corrected_p)})."
        )

    def means(self) -> Sheet:
        test = self.analysis.group_test
        rows: list[list[Cell]] = [[own.name, own.cases, own.units, *own.within, own.spread] for own in test.groups]
        names = "Within groups", "Between groups", "Within less between"
        if test.gap is not None:
            names = f"Pairs less than {test.gap:.3g} apart", "Pairs further apart", "Near less far"
        estimates = zip(names, (test.within, test.between, test.difference), strict=True)
        rows += [[name, test.cases, test.units, *estimate, None] for name, estimate in estimates]
        header = [str(self.analysis.group_by), "Cases", "Independent units", f"Mean {test.kind}", *LIMITS, "Spread"]
        note = "Pairs from one family or person are left out. Spread is the mean distance to the group's centroid."
        return Sheet("Within and between groups", header, rows, note)

    def tests(self) -> Sheet:
        test = self.analysis.group_test
        rows: list[list[Cell]] = [["PERMANOVA", test.f, *test.freedom, test.r_squared, test.p]]
        rows += [] if test.spread_f is None else [["Spread", test.spread_f, *test.freedom, None, test.spread_p]]
        header = ["Test", "F", "df between", "df within", "R²", "p"]
        return Sheet(f"Tests of {self.analysis.group_by}", header, rows, " ".join(self.remarks()))

    def items(self) -> Sheet:
        found = self.analysis.telling_items
        rows: Iterator[list[Cell]] = (
            [one.item, *(share.value for share in one.shares), one.highest, *one.difference, one.p, one.corrected_p]
            for one in found.items
        )
        shares = (f"{group}: share" for group in found.groups)
        note = (
            "The difference is the share where the item is highest, less that elsewhere. The corrected p allows for "
            f"all the items tested. Too rare or too common to test: {counted(found.untested, 'item')}."
        )
        header = ["Item", *shares, "Highest in", "Difference", *LIMITS, "p", "Corrected p"]
        return Sheet("Items that tell the groups apart", header, rows, note)

    @property
    def _is_reported(self) -> bool:
        shared = Groups(self.analysis.shared)
        return shared.applies and shared.has("group_test")

    def methods(self) -> Iterator[str]:
        if not self._is_reported:
            return
        test = self.analysis.group_test
        yield (
            f"Lists were compared by {self.analysis.group_by} with PERMANOVA (Anderson, 2001), using "
            f"{test.permutations} permutations and jackknife intervals."
        )
        if test.spread_f is not None:
            yield "The groups' spread was compared by their distances to the centroid (Anderson, 2006)."
        if test.units < test.cases:
            yield "The cases of one family or person were permuted and resampled together."
        if self.analysis.has_items:
            yield "Tests of single items were corrected by Westfall and Young's step-down method."

    def references(self) -> list[str]:
        return [PERMANOVA, SPREAD][: 1 + bool(self.analysis.group_test.groups)] if self._is_reported else []

    def report(self) -> Iterator[Block]:
        if not self.has("group_test"):
            yield f"The lists were not compared by {self.analysis.group_by}. Ask for groups.csv alone to see why."
            return
        yield from (" ".join([self.finding(), *self.remarks()]), self.picture("groups"), self.means().first(30))
        if self.analysis.has_items and self.has("telling_items"):
            yield self.item_finding()
            if (found := self.analysis.telling_items).items:
                yield self.picture("group-items")
                yield from [self.items().first(MOST_ITEMS)] if len(found.groups) <= 4 else []
