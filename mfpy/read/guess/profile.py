"""What a column's cells and heading say about it. Each fact is worked out once."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mfpy.core.arrays import Indices
from mfpy.core.text import folded
from mfpy.read.cells import Cells, level_count, paired
from mfpy.read.formats.cells import DATE, ERROR, WORD
from mfpy.read.guess import words
from mfpy.read.splitting import pieces, rated, unnumbered

SEPARATORS = (";", "|", "\n", ",")
SAMPLE = 500
"""The rows that are enough to judge a column's texts by."""


@dataclass(eq=False)
class Profile(Cells):
    beyond_header: bool = False
    hidden: bool = False
    coded: bool = False
    """Whether the file labels its values, and no other column's, as categories."""

    def __post_init__(self) -> None:
        self.terms = words.terms(self.heading)
        self._families = words.families(self.terms)
        self.empty = not self.word_count + self.number_count
        self.numeric = self.number_count + self.census[ERROR] >= max(1, self.census[WORD] + self.census[DATE])
        self.dated = self.census[DATE] > self.census[WORD] + self.number_count
        self.textual = not (self.empty or self.numeric or self.dated)
        self.known_answers = bool(self.words and words.answer_scores(self.words))  # A scale in words
        unheaded = self.position == 1 and self.terms in ([], ["unnamed"], ["x"], ["index"])
        self.is_index = unheaded and self.numeric and self.unique  # The row numbers that R and pandas write

    def named(self, *families: words.Names) -> bool:
        return not self._families.isdisjoint(families)

    @cached_property
    def raised(self) -> int:
        """Cells with a number other than 0."""
        return int(self.tally[1].sum())

    @cached_property
    def top(self) -> float:
        return float(max([0, *self.tally[0][-1:]]))

    @cached_property
    def vocabulary(self) -> set[str]:
        return set(map(folded, self.words))

    @cached_property
    def unique(self) -> bool:
        return level_count(self.levels) == len(self.codes)

    @cached_property
    def in_runs(self) -> bool:
        """Whether the rows with one value follow each other, all but a few."""
        levels = self.levels[self.sources]
        return bool(np.count_nonzero(np.diff(levels)) < 1.1 * len(np.unique(levels)))

    @cached_property
    def counts_up(self) -> bool:
        """1, 2, 3, and in a longer column with some numbers skipped."""
        steps = np.diff(self.numbers)
        return bool(len(steps) > 1 and steps.min() > 0 and (steps == 1).mean() >= (0.5 if len(steps) > 5 else 1))

    @cached_property
    def names_cases(self) -> bool:
        """Whether the heading says that this is a label. Among numbers, `Person` may be an item, so it needs more."""
        if self.empty or self.is_index or not self.named(*words.LABELS):
            return False
        if self.named(words.DESCRIPTIVE, words.ITEM, words.OCCASION, words.SCORE):
            return self.terms == ["response", "id"]
        always = self.raised > 0.9 * len(self.codes) and self.named(words.IDENTIFIER, words.PERSON)
        return self.position == 1 or not self.numeric or always or (self.unique and len(self.codes) > 2)

    @cached_property
    def is_fact(self) -> bool:
        """Whether the heading says that it holds neither items nor scores."""
        named = self.named(words.DESCRIPTIVE, words.OCCASION, words.ORDER, words.LATENCY)
        return named or self.is_remark or self.is_index or (self.numeric and self.names_cases)

    @cached_property
    def is_remark(self) -> bool:
        """A date, an address or a comment. Dates in the first column may name the cases."""
        dates = self.dated and not self.names_cases and (self.position > 1 or ":" in self.words[0])
        return dates or (self.named(words.REMARK) and not self.numeric)

    @cached_property
    def separator(self) -> str:
        """The first usual mark that is common here. A comma comes last, as items' names may hold one."""
        cells = self.raw(np.unique(self.codes, return_index=True)[1])
        uses = {mark: sum(mark in cell.strip() for cell in cells) for mark in SEPARATORS}
        return next(mark for mark in SEPARATORS if 3 * uses[mark] >= max(uses.values()))

    @cached_property
    def holds_lists(self) -> bool:
        """Whether a fifth of its distinct cells fall into pieces of which one comes back in other company."""
        cells = set(self.raw(slice(SAMPLE))) - {""}
        lists = [{folded(unnumbered(rated(piece)[0])) for piece in pieces(cell, self.separator)} for cell in cells]
        uses = Counter(piece for found in lists for piece in found)
        return 5 * sum(len(found) > 1 and any(uses[piece] > 1 for piece in found) for found in lists) >= len(cells) > 0

    @cached_property
    def spaced(self) -> bool:
        """Whether its cells are a few words in ever new combinations, as forms write ticked boxes."""
        lists = [cell.split(" ") for cell in self.words[:SAMPLE]]
        uses = Counter(word for found in lists for word in found)
        opening, later = {found[0] for found in lists}, {word for found in lists for word in found[1:]}
        mixed = 4 * len(opening & later) >= len(opening) and 4 * sum(count > 1 for count in uses.values()) > len(uses)
        return self.textual and mixed and not any(mark in word for word in uses for mark in ";|,")

    def variety(self, groups: Indices) -> float:
        """Of the values that follow a group's first, the share that are new to it."""
        later = np.count_nonzero(self.codes) - len(np.unique(groups[self.codes != 0]))
        return self.changes_within(groups) / max(1, int(later))

    def follows(self, groups: Indices) -> bool:
        """Whether each group has one value, but for a few strays. Empty cells do not count."""
        pairs, commonest = paired(groups, self.levels), np.zeros(level_count(groups), np.intp)
        np.maximum.at(commonest, groups, np.bincount(pairs)[pairs] * (self.codes != 0))
        return bool(5 * (np.count_nonzero(self.codes) - commonest.sum()) <= len(groups) - len(commonest))


def likeness(texts: list[str]) -> int:
    """How much most of some texts look like the labels of people: 3 for numbers, 2 for codes, 1 for names, or 0."""
    ranks = sorted(_rank(text) for text in texts[:SAMPLE] if text)
    return ranks[len(ranks) // 5] if ranks else 0


def _rank(text: str) -> int:
    if re.fullmatch(r"\S*\d\S*|\S+ (\d+|[A-Z])", text):
        return 3 if text.isdigit() else 2
    return int(text.count(" ") < 4 and not text.split()[-1][0].islower())


def sharing_words(columns: list[Profile]) -> list[Profile]:
    """Those that have a third or more of their vocabulary in common with the others."""
    uses = Counter(word for column in columns for word in column.vocabulary)
    return [c for c in columns if 3 * sum(uses[word] > 1 for word in c.vocabulary) >= max(1, len(c.vocabulary))]


def series(columns: list[Profile]) -> list[list[Profile]]:
    """The sets of columns that share a heading, such as Item 1, Item 2. The largest comes first."""
    found: dict[tuple[str, ...], list[Profile]] = {}
    for column in columns:
        found.setdefault(tuple(column.terms), []).append(column)
    return sorted((members for members in found.values() if len(members) > 1), key=len, reverse=True)


def alike(columns: list[Profile]) -> list[Profile]:
    """Those that share their heading or their vocabulary with another, or have no heading."""
    related = {*sharing_words(columns), *(column for members in series(columns) for column in members)}
    return [column for column in columns if column in related or not column.heading]


def repeats(columns: list[Profile]) -> float:
    """The share of rows that hold a word twice. A person lists an item once, but gives one answer to many questions."""
    known = {word for column in columns[:50] for word in column.words}
    texts = [column.texts(slice(SAMPLE)) for column in columns[:50]]
    rows = [[text for text in row if text in known] for row in zip(*texts, strict=True)]
    return sum(len(set(row)) < len(row) for row in rows) / max(1, len(rows))
