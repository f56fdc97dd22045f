"""How people's own words were coded: the codebook, how the codes were made, and the coders' agreement."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from math import isnan

from mfpy.coding import coder_agreement, tally
from mfpy.coding.statements import Tally
from mfpy.core.errors import counted
from mfpy.export.sheet import Cell, Sheet, shown
from mfpy.study.citation import KAPPA
from mfpy.study.sections.section import Block, Section

_MADE = {
    "typed": "{} chosen by the coder",
    "suggested": "{} suggested by the software and accepted by the coder",
    "unreviewed": "{} accepted in bulk without review",
    "loaded": "{} loaded from a file",
}
_LEVELS = {
    "wordings": "The analyses used the original wordings.",
    "categories": "The analyses used the categories.",
    "themes": "The analyses used the themes, and any category that has none.",
}


class Coding(Section):
    title = "Coding"

    @property
    def applies(self) -> bool:
        return self.analysis.has_items and bool(self.analysis.codebook.coded)

    @property
    def tally(self) -> Tally:
        return tally(self.analysis.codebook, self.analysis.statements)

    def tables(self) -> dict[str, Callable[[], Sheet]]:
        return {"categories": self.categories} | ({"statements": self.statements} if self._lists_statements else {})

    @property
    def _lists_statements(self) -> bool:
        return self.settings.sharing.export_statements and not self.settings.sharing.code_items

    def categories(self) -> Sheet:
        """Each category in use, the commonest first."""
        themes, name = dict(self.analysis.codebook.category_list), self.analysis.item_name
        rows: list[list[Cell]] = [
            [name(category), name(themes[category]) if themes[category] else "", count.statements, count.mentions]
            for category, count in self.tally.categories.items()
            if count.statements
        ]
        rows.sort(key=lambda row: (-int(row[3] or 0), row[0]))
        sheet = Sheet("Codebook", ["Category", "Theme", "Statements", "Mentions"], rows, "Over all the cases read.")
        if any(themes.values()):
            return sheet
        return replace(sheet, header=["Category", "Statements", "Mentions"], rows=[[row[0], *row[2:]] for row in rows])

    def statements(self) -> Sheet:
        book, statements = self.analysis.codebook, self.analysis.statements
        rows: list[list[Cell]] = [
            [text, category, statements.counts[key]]
            for key, text in sorted(statements.texts.items())
            for category in book.categories_of(text) or [""]
        ]
        return Sheet("Statements", ["Statement", "Category", "Mentions"], rows)

    def progress(self) -> str:
        found = self.tally
        # Rounded down, so that 100% means all.
        share = int(1000 * found.share + 1e-9) / 10
        used = sum(bool(count.statements) for count in found.categories.values())
        return (
            f"{found.coded.statements:,} of {counted(found.total.statements, 'distinct statement')} went into "
            f"{used:,} {'category' if used == 1 else 'categories'}, which covers {share:g}% of the mentions."
        )

    def agreement(self) -> str | None:
        if (found := coder_agreement(self.analysis.codebook)) is None:
            return None
        opening = f"A second coder coded {counted(found.count, 'statement')}, and agreed on {found.observed:.0%}"
        if isnan(found.kappa):
            return f"{opening}. Cohen's κ is undefined, because both gave one answer throughout."
        low, high = map(shown, found.interval)
        return f"{opening} (κ = {shown(found.kappa)}, 95% interval {low} to {high}; Cohen, 1960)."

    def methods(self) -> Iterator[str]:
        found = self.tally
        yield f"In coding, {self.progress()}"
        if made := [_MADE[origin].format(f"{count:,}") for origin, count in found.origins.items() if count]:
            yield f"The codes were made as follows: {'; '.join(made)}."
        if found.left_out.statements:
            yield f"We left out {counted(found.left_out.statements, 'statement')}."
        if found.uncoded.statements and self.analysis.codebook.level != "wordings":
            yield f"We kept {counted(found.uncoded.statements, 'uncoded statement')}, each as an item."
        yield from filter(None, [self.agreement(), _LEVELS[self.analysis.codebook.level]])

    def references(self) -> Iterable[str]:
        return [KAPPA] if self.agreement() else []

    def report(self) -> Iterator[Block]:
        yield self.categories().first(30)
