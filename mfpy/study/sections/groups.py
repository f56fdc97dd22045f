"""Do these people's lists differ? One attribute against the matrix, and the items that tell its groups apart."""

from collections.abc import Iterator, Mapping

from mfpy import draw
from mfpy.core.errors import counted, listing
from mfpy.export.sheet import Cell, Sheet, p_text
from mfpy.study.questions.cast import count_of
from mfpy.study.sections.answers import LIMITS, Answering, Tables, in_decimals, is_clear, with_interval, without_blanks
from mfpy.study.sections.section import Block, Picture

PERMANOVA = (
    "Anderson, M. J. (2001). A new method for non-parametric multivariate analysis of variance. Austral Ecology, "
    "26(1), 32–46."
)
SPREAD = (
    "Anderson, M. J. (2006). Distance-based tests for homogeneity of multivariate dispersions. Biometrics, 62(1), "
    "245–253."
)
STEP_DOWN = (
    "Westfall, P. H., & Young, S. S. (1993). Resampling-based multiple testing: Examples and methods for p-value "
    "adjustment. Wiley."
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
            pictures.append(Picture("group-items", caption, self._item_chart, uses_matrix=False))
        return pictures

    def _item_chart(self) -> draw.Figure:
        return draw.telling_chart(self.analysis.telling_items, MOST_ITEMS, str(self.analysis.group_by))

    def finding(self) -> str:
        test, name = self.analysis.group_test, self.analysis.group_by
        opening = "The lists differed" if is_clear(test.p) else "There was no clear sign that the lists differed"
        figures = f"PERMANOVA, pseudo-F = {test.f:.2f}, R² = {in_decimals(test.r_squared)[0]}, {p_text(test.p)}"
        within, between = in_decimals(test.within.value, test.between.value)
        difference = with_interval(test.difference)
        if test.gap is not None:
            return (
                f"{opening} with {name}, taken as a number ({figures}). Mean {test.kind} was {within} for pairs less "
                f"than {test.gap_text} apart in it and {between} for the others, a difference of "
                f"{difference}."
            )
        return (
            f"{opening} by {name} ({figures}). Mean {test.kind} was {within} within groups and {between} between "
            f"them, a difference of {difference}. {self._spread()}"
        )

    def _spread(self) -> str:
        test = self.analysis.group_test
        figures = f"F = {test.spread_f:.2f}, {p_text(test.spread_p or 1)}"
        if not is_clear(test.spread_p):
            return f"The groups did not clearly differ in spread ({figures})."
        if is_clear(test.p):
            return f"The groups also differed in spread ({figures}), which may account for some or all of this."
        return f"The groups did differ in spread ({figures})."

    def remarks(self) -> Iterator[str]:
        """Who took part, and what was permuted."""
        analysis, test = self.analysis, self.analysis.group_test
        if test.units < test.cases:
            units = count_of(test.units, analysis.kept_whole or "unit")
            yield f"The {test.cases:,} lists came from {units}, which were permuted and resampled whole."
        else:
            yield f"The {counted(test.cases, 'case')} were treated as independent."
        if test.blanks:
            yield f"We left out {counted(test.blanks, 'case')} whose {analysis.group_by} is blank."
        if left_out := self.settings.asking.groups_left_out:
            names = sorted(analysis.value_name(str(analysis.group_by), value) for value in left_out)
            yield f"These groups took no part: {listing(names)}."
        _, low, high = test.difference
        if is_clear(test.p) and low is not None and high is not None and low < 0 < high:
            yield "The interval takes in 0 although the test is significant: the test is the more sensitive."

    def item_finding(self) -> str:
        found, name = self.analysis.telling_items, self.analysis.group_by
        if not found.items:
            return "No item could be tested, since each was raised by everyone or by hardly anyone."
        tested, first = counted(len(found.items), "item"), found.items[0]
        clear = sum(is_clear(item.corrected_p) for item in found.items)
        opening = f"Of {tested} tested, {clear or 'none'} differed by {name} after correcting for multiple tests."
        if not clear:
            return opening
        points = [f"{100 * limit:z.0f}".replace("-", "−") for limit in first.difference if limit is not None]
        limits = f"95% CI {points[1]} to {points[2]}; " if len(points) > 1 else ""
        return (
            f'{opening} The clearest was "{first.item}". It was in '
            f"{first.shares[found.groups.index(first.highest)].value:.0%} of the lists whose {name} was "
            f"{first.highest}, {points[0]} percentage points more than in the others ({limits}corrected "
            f"{p_text(first.corrected_p)})."
        )

    def means(self) -> Sheet:
        test = self.analysis.group_test
        rows: list[list[Cell]] = [[own.name, own.cases, own.units, *own.within, own.spread] for own in test.groups]
        estimates = zip((*test.pair_names, "Difference"), (test.within, test.between, test.difference), strict=True)
        rows += [[name, test.cases, test.units, *estimate, None if test.groups else ""] for name, estimate in estimates]
        header = [str(self.analysis.group_by), "Cases", "Independent units", f"Mean {test.kind}", *LIMITS, "Spread"]
        notes = [f"Pairs from one {self.analysis.kept_whole} are left out."] * (test.units < test.cases)
        notes += ["Spread is the mean distance to the group's centroid."] * bool(test.groups)
        return without_blanks("Within and between groups", header, rows, " ".join(notes))

    def tests(self) -> Sheet:
        test = self.analysis.group_test
        rows: list[list[Cell]] = [["PERMANOVA", test.f, *test.freedom, test.r_squared, test.p]]
        rows += [] if test.spread_f is None else [["Spread", test.spread_f, *test.freedom, None, test.spread_p]]
        note = f"Each p is from {test.permutations} permutations, and not from a table of F."
        header = ["Test", "F", "df between", "df within", "R²", "p"]
        return Sheet(f"Tests of {self.analysis.group_by}", header, rows, note)

    def items(self) -> Sheet:
        found = self.analysis.telling_items
        rows: Iterator[list[Cell]] = (
            [one.item, *(share.value for share in one.shares), one.highest, *one.difference, one.p, one.corrected_p]
            for one in found.items
        )
        shares = (f"{group}: share" for group in found.groups)
        note = (
            "The difference is the share where the item is highest, less that elsewhere. The corrected p allows for "
            "all the items tested."
        )
        note += f" Too rare or too common to test: {counted(found.untested, 'item')}." * bool(found.untested)
        header = ["Item", *shares, "Highest in", "Difference", *LIMITS, "p", "Corrected p"]
        return Sheet("Items that tell the groups apart", header, rows, note)

    def methods(self) -> Iterator[str]:
        if not Groups(self.analysis.shared).is_answered("group_test"):
            return
        test = self.analysis.group_test
        yield (
            f"Lists were compared by {self.analysis.group_by} with PERMANOVA (Anderson, 2001), using "
            f"{test.permutations} permutations and jackknife intervals."
        )
        if test.spread_f is not None:
            yield "The groups' spread was compared by their distances to the centroid (Anderson, 2006)."
        if test.units < test.cases:
            yield f"All the lists of one {self.analysis.kept_whole} were permuted and resampled together."
        if self.analysis.has_items:
            yield "Tests of single items were corrected by the step-down method (Westfall & Young, 1993)."

    def references(self) -> list[str]:
        return [PERMANOVA, SPREAD, STEP_DOWN]

    def report(self) -> Iterator[Block]:
        if not self.has("group_test"):
            yield f"The lists could not be compared by {self.analysis.group_by} as the data stands."
            return
        yield from (" ".join([self.finding(), *self.remarks()]), self.picture("groups"), self.means().first(30))
        if self.analysis.has_items and self.has("telling_items"):
            yield self.item_finding()
            if (found := self.analysis.telling_items).items:
                yield self.picture("group-items")
                yield from [self.items().first(MOST_ITEMS)] if len(found.groups) <= 4 else []
