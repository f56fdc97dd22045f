"""Who was like this list? The nearest cases, and what became of them. A new list's own words reach no file."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from math import floor, log10

import numpy as np

from mfpy import draw
from mfpy.core.errors import counted, listing
from mfpy.core.numbers import plain
from mfpy.core.proximity import shared_ranks
from mfpy.core.text import folded
from mfpy.draw.grids import match_grid
from mfpy.export.sheet import Cell, Sheet, shown
from mfpy.study.questions.matched import Matched
from mfpy.study.sections.answers import Answering, Tables
from mfpy.study.sections.percentages import percent, percent_interval
from mfpy.study.sections.section import ROWS_A_PAGE, Block, Picture

CASE_BASED = "Gilboa, I., & Schmeidler, D. (2001). A theory of case-based decisions. Cambridge University Press."
SHOWN_AT_FIRST = 4
CAUTION = "This is a research aid, not clinical advice."
_VERDICTS = {
    "better": "Matching predicted better than the plain mean",
    "no better": "Matching predicted no better than the plain mean, so do not rely on it",
    "worse": "Matching predicted worse than the plain mean, so do not rely on it",
}


class Match(Answering):
    title = "Match"

    @property
    def applies(self) -> bool:
        matching = self.settings.matching
        asked = bool(matching.new_list) or matching.case_to_match is not None
        return asked and self.analysis.has_items and self.noun == "case"

    def asked_tables(self) -> Mapping[str, Tables]:
        outcome: dict[str, Tables] = {"outlook": {"outcome": self.outcome}} if self.settings.matching.outcome else {}
        return {"matches": {"match": self.nearest}, **outcome}

    def pictures(self) -> list[Picture]:
        caption = "The list beside its nearest cases, the most alike first. The darker a cell, the higher the score."
        return [Picture("match", caption, self._grid)] if self.has("matches") else []

    @cached_property
    def _case(self) -> str | None:
        return Matched(self.analysis).case

    @cached_property
    def _hidden(self) -> dict[str, str]:
        """What stands for people's own words in a file, by their folded text."""
        own = enumerate(self.analysis.matches.unknown if self.analysis.is_shared else (), 1)
        return self.analysis.masks | {folded(text): f"New item {number}" for number, text in own}

    def _name(self, item: str) -> str:
        return self._hidden.get(folded(item), item)

    def _grid(self) -> draw.Figure:
        return match_grid(self.analysis.matches, self._case or "New list", self._name)

    @property
    def beside(self) -> list[str]:
        """The attributes that are shown with the nearest cases."""
        matching, allowed = self.settings.matching, self.analysis.attributes
        chosen = matching.match_show
        names = list(self.analysis.table.attributes)[:SHOWN_AT_FIRST] if chosen is None else chosen
        return [name for name in allowed if name in names or name == matching.outcome]

    def nearest(self) -> Sheet:
        found, attributes, names = self.analysis.matches, self.analysis.attributes, self.beside

        def value(name: str, row: int) -> Cell:
            column = attributes[name]
            number = column.numbers[row] if column.kind == "number" else np.nan
            return column[row] or None if np.isnan(number) else plain(number)

        ranks = shared_ranks(np.array(found.similarities))
        shared = ("; ".join(sorted(self._name(item.item) for item in pair.shared)) for pair in found.pairs)
        rows: list[list[Cell]] = [
            [rank, pair.second, pair.overall, items or None, *(value(name, row) for name in names)]
            for rank, pair, items, row in zip(ranks, found.pairs, shared, found.rows, strict=True)
        ]
        return Sheet("Nearest cases", ["Rank", "Case", "Overall MF", "Shared items", *names], rows, self._filters())

    def _filters(self) -> str:
        matching, allowed = self.settings.matching, self.analysis.attributes

        def condition(name: str) -> str:
            values = [self.analysis.value_name(name, value) for own, value in matching.match_where if own == name]
            limits = ("at least", dict(matching.match_least)), ("at most", dict(matching.match_most))
            parts = [" or ".join(values), *(f"{word} {plain(own[name])}" for word, own in limits if name in own)]
            return f"{name} is {' and '.join(filter(None, parts))}"

        said = (
            condition(name) if name in allowed else "an attribute that is not exported" for name in matching.filtered
        )
        return f"Filters: {'; '.join(dict.fromkeys(said))}." if matching.filtered else ""

    def outcome(self) -> Sheet:
        """One row for a number, and one for each value of a category."""
        found = self.analysis.outlook
        accuracy = found.accuracy
        header = ["Outcome", "Expected", "From", "To", "Plain mean", "Error", "Error of the plain mean"]
        header += ["Saving", "Saving from", "Saving to", "Matching did"]
        name = str(self.settings.matching.outcome)
        judged: list[Cell] = [accuracy.error, accuracy.plain_error, *accuracy.gain, accuracy.verdict]
        titles = [f"{name}: {level}" for level in found.levels] or [name]
        rows = [[t, *e, mean, *judged] for t, e, mean in zip(titles, found.expected, found.plain, strict=True)]
        note = (
            "Errors are root mean squares, with each case left out in turn. The saving is the share of the plain "
            f"mean's squared error that matching avoids, with its 95% interval. {CAUTION}"
        )
        return Sheet("Expected outcome", header, rows, note)

    def finding(self) -> str:
        found = self.analysis.matches
        first = found.cases[: shared_ranks(np.array(found.similarities)).count(1)]
        names = listing(first, 3) if len(first) != 2 else " and ".join(first)
        sentences = [
            f"Of {counted(found.candidates, 'case')}, the most like {self._case or 'the new list'} "
            f"{'was' if len(first) == 1 else 'were'} {names}, with an overall MF similarity of "
            f"{shown(found.similarities[0])}, against a median of {shown(float(np.nanmedian(found.all_similarities)))}."
        ]
        if len(found.cases) > found.asked:
            sentences.append(f"There is a tie for place {found.asked:,}, so {len(found.cases):,} cases are given.")
        if not any(pair.shared for pair in found.pairs):
            sentences.append("None of the nearest shares an item with it, so they are alike only in length and scores.")
        if found.unknown:
            sentences.append(f"The list has {counted(len(found.unknown), 'item')} that the study lacks.")
        return " ".join(sentences)

    def expectation(self) -> str:
        found, name = self.analysis.outlook, self.settings.matching.outcome
        at = int(np.argmax([estimate.value for estimate in found.expected]))
        (value, low, high), mean = found.expected[at], found.plain[at]
        source = f"From the {counted(len(found.cases), 'nearest case')} with a known {name}"
        if found.levels:
            tied = [level for level, own in zip(found.levels, found.expected, strict=True) if own.value == value]
            also = f" As likely: {listing(tied[1:])}." if tied[1:] else ""
            return (
                f"{source}, the likeliest value is “{found.levels[at]}”, with a weighted share of {percent(value)}, "
                f"against {percent(mean)} among all {found.accuracy.cases:,}.{also}"
            )
        return (
            f"{source}, the expected value is {self._rounded(value)} (95% prediction interval {self._rounded(low)} to "
            f"{self._rounded(high)}). The plain mean of all {found.accuracy.cases:,} is {self._rounded(mean)}."
        )

    def accuracy(self) -> str:
        found = self.analysis.outlook.accuracy
        unit = "case" if found.units == found.cases else "person or family"
        return (
            f"{_VERDICTS[found.verdict]}: with each {unit} left out in turn, its root mean square error was "
            f"{self._rounded(found.error)} against {self._rounded(found.plain_error)}, a saving in squared error of "
            f"{percent_interval(found.gain)}."
        )

    def _rounded(self, value: float | None) -> str:
        """An outcome may be on any scale. All its figures get the decimals that show its spread to three digits."""
        decimals = max(0, 2 - floor(log10(self.analysis.outlook.accuracy.plain_error)))
        return format(value, f"z,.{decimals}f").replace("-", "−")

    def methods(self) -> Iterator[str]:
        if self.is_answered("matches"):
            what = "One case was" if self._case else "A new list was"
            yield f"{what} matched with its nearest cases by overall MF, at the study's N and scale, keeping all ties."
        if self.is_answered("outlook"):
            yield (
                "Its expected outcome was their similarity-weighted mean (Gilboa & Schmeidler, 2001), which was judged "
                "against the plain mean by leaving out each case in turn, with all from the same person or family."
            )

    def references(self) -> list[str]:
        return [CASE_BASED]

    def report(self) -> Iterator[Block]:
        if not self.is_answered("matches"):
            yield "A match was asked for, and could not be made. Ask for match.csv alone to see why."
            return
        yield from (self.finding(), self.picture("match"), self.nearest().first(ROWS_A_PAGE))
        if self.is_answered("outlook"):
            yield f"{self.expectation()} {self.accuracy()}"
        elif self.settings.matching.outcome:
            yield "The expected outcome is not included. Ask for outcome.csv alone to see why."
        yield CAUTION
