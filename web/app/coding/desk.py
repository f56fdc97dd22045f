"""What the Coding view works on: the study's statements, its codebook, and the index that suggests."""

from dataclasses import dataclass

from mfpy.coding import Codebook, Index, Statements
from mfpy.coding.codebook import Code
from mfpy.coding.drafting import Group
from mfpy.core.progress import Progress
from mfpy.core.text import folded, unaccented
from mfpy.study.analysis import Analysis
from mfpy.study.cache import step
from mfpy.study.questions.new_list import index_statements

FILTERS = {
    "all": "All",
    "uncoded": "Not coded yet",
    "coded": "Coded",
    "unreviewed": "Accepted in bulk, unreviewed",
    "left out": "Left out",
}
MOST_ALIKE = 36


@step("Indexing the statements")
def _spell(_: Progress, statements: Statements) -> list[tuple[str, str]]:
    """Each statement, the commonest first, with the text in which typing is looked for."""
    return [(text := statements.texts[key], searchable(text)) for key, _ in statements.counts.most_common()]


@step("Drafting groups")
def _draft(progress: Progress, index: Index, groups: int, by_meaning: bool) -> list[Group]:
    return index.draft(Codebook(), groups, progress)


def _states(codes: tuple[Code, ...]) -> tuple[str, ...]:
    """The `FILTERS` that a statement with these codes passes."""
    if not codes:
        return "all", "uncoded"
    return "all", "coded" if codes[0].category else "left out", *(code.origin for code in codes)


def searchable(text: str) -> str:
    return " " + unaccented(text).casefold()


@dataclass(frozen=True)
class Desk:
    analysis: Analysis

    @property
    def statements(self) -> Statements:
        return self.analysis.statements

    @property
    def book(self) -> Codebook:
        return self.analysis.codebook_with_merges

    @property
    def index(self) -> Index:
        return self.analysis.cache.run(index_statements, self.statements)

    @property
    def passed_over(self) -> list[Code]:
        """The file's own codes for statements that have none, as when next month's file joins a coded study."""
        book, own = self.book, self.analysis.own_codes
        return (
            [] if own is book else [code for key, codes in own.codes.items() if key not in book.codes for code in codes]
        )

    def lacking(self) -> list[str]:
        """The texts that suggestions need a vector for. Those for a new list may be themes."""
        new = [statement for statement, _ in self.analysis.settings.matching.new_list]
        themes = [theme for _, theme in self.book.category_list if theme and new]
        return self.index.lacking(self.book, new + themes)

    @property
    def spelled(self) -> list[tuple[str, str]]:
        return self.analysis.cache.run(_spell, self.statements)

    def select(self, show: str = "all", search: str = "", category: str | None = None) -> list[str]:
        """The statements that pass a filter. `alike` gives the uncoded ones nearest to the category."""
        book = self.book
        if show == "alike" and category:
            return self.index.more_like(category, book, MOST_ALIKE)
        words = searchable(search).split()
        codes = book.codes
        keys = (key for key, _ in self.statements.counts.most_common())
        return [
            text
            for key, (text, plain) in zip(keys, self.spelled, strict=True)
            if all(word in plain for word in words)
            and show in _states(found := codes.get(key, ()))
            and (not category or any(code.category == category for code in found))
        ]

    def completions(self, typed: str, count: int, suggested: list[str], wordings: bool) -> list[str]:
        """Names with a word that starts with each typed word: categories, and then `wordings` that could name one."""
        starts = [f" {word}" for word in searchable(typed).split()]
        opening = searchable(typed.strip())
        names = dict.fromkeys([*suggested, *sorted(name for name, _ in self.book.category_list)])
        found = [name for name in names if all(start in searchable(name) for start in starts)]
        found.sort(key=lambda name: not searchable(name).startswith(opening))
        if wordings and len(found) < count:
            fitting = [entry for entry in self.spelled if all(start in entry[1] for start in starts)]
            fitting.sort(key=lambda entry: (not entry[1].startswith(opening), entry[1].count(" ") > len(starts) + 1))
            found += [text for text, _ in fitting[: 2 * count] if folded(text) not in self.book.names]
        return found[:count]

    def draft(self, groups: int) -> list[list[str]]:
        """Groups of all the statements, less those that are coded, so that accepting one changes no other."""
        codes = self.book.codes
        found = self.analysis.cache.run(_draft, self.index, groups, self.index.by_meaning)
        return [rest for group in found if (rest := [text for text in group.statements if folded(text) not in codes])]
