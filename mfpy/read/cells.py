"""One column's cells below the header, and the ways of grouping its rows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import compress

import numpy as np

from mfpy.core.arrays import Flags, Floats, Indices
from mfpy.core.text import folded
from mfpy.read.formats import Variable
from mfpy.read.formats.cells import MARKER, WHOLE, WORD, Codes, Kinds, Lexicon


@dataclass(eq=False)
class Cells:
    position: int
    """From 1. Empty columns are not counted."""
    index: int
    """In the grid, from 0."""
    name: str
    """Distinct, and never empty."""
    title: str
    """What it is called as an item or a session. Two columns may have the same."""
    heading: str
    """As in the file."""
    above: str
    """The cell over the heading, where the header has two rows."""
    codes: Codes
    lexicon: Lexicon
    variable: Variable | None = None

    @property
    def kinds(self) -> Kinds:
        return self.lexicon.kinds.take(self.codes)

    @property
    def numbers(self) -> Floats:
        return self.lexicon.numbers.take(self.codes)

    @property
    def filled(self) -> Flags:
        return self.kinds > MARKER

    @cached_property
    def census(self) -> list[int]:
        """How many cells there are of each kind."""
        return list(np.bincount(self.kinds, minlength=WHOLE).tolist())

    @cached_property
    def number_count(self) -> int:
        return sum(self.census[WHOLE:])

    @cached_property
    def word_count(self) -> int:
        """Cells that are neither numbers nor blank."""
        return sum(self.census[WORD:WHOLE])

    @cached_property
    def tally(self) -> tuple[Floats, Indices]:
        """The distinct numbers other than 0, in order, and how often each comes."""
        numbers = self.numbers
        return np.unique(numbers[np.abs(numbers) > 0], return_counts=True)

    @cached_property
    def words(self) -> list[str]:
        """The distinct texts that are not numbers, in order of appearance."""
        if not self.word_count:
            return []
        _, first, texts = self.distinct
        kinds = self.kinds[first]
        return list(dict.fromkeys(compress(texts, ((kinds >= WORD) & (kinds < WHOLE)).tolist())))

    @cached_property
    def distinct(self) -> tuple[Indices, Indices, list[str]]:
        """As `numbered` gives them for the cells, and then each one's text."""
        inverse, first = numbered(self.codes)
        return inverse, first, self.lexicon.texts(self.codes[first])

    @property
    def ticked(self) -> bool:
        """Like a tick box: one word, or nothing."""
        return not self.number_count and len(self.words) == 1

    def text(self, row: int) -> str:
        return self.lexicon.text(self.codes[row])

    def texts(self, rows: Indices | slice = slice(None)) -> list[str]:
        if "distinct" not in vars(self):  # A few cells are not worth a look at them all.
            return self.lexicon.texts(self.codes[rows])
        inverse, _, texts = self.distinct
        return [texts[index] for index in inverse[rows].tolist()]

    def names(self, rows: Indices | slice = slice(None)) -> list[str]:
        """The texts, with a value's label in its place where the file declares one."""
        labels = self.variable.value_labels if self.variable else None
        return [labels.get(text, text) for text in self.texts(rows)] if labels else self.texts(rows)

    def raw(self, rows: Indices | slice = slice(None)) -> list[str]:
        """The texts with their line breaks, which may separate items."""
        return list(self.lexicon.raw[self.codes[rows]].tolist())

    def levels_by(self, key: Callable[[str], str]) -> Indices:
        """For each row, a number that it shares with the rows whose text has the same key."""
        inverse, _, texts = self.distinct
        seen: dict[str, int] = {}
        return np.array([seen.setdefault(key(text), len(seen)) for text in texts], np.intp)[inverse]

    @cached_property
    def levels(self) -> Indices:
        return self.levels_by(folded)

    @cached_property
    def sources(self) -> Indices:
        """For each row, the nearest row at or above it that is not empty here."""
        return np.maximum.accumulate(np.where(self.codes != 0, np.arange(len(self.codes)), 0))

    def changes_within(self, groups: Indices) -> int:
        """How many values the groups have here beyond their first. Empty cells do not count."""
        rows = self.codes != 0
        return level_count(paired(groups[rows], self.levels[rows])) - len(np.unique(groups[rows]))


def numbered(keys: np.ndarray) -> tuple[Indices, Indices]:
    """Number the distinct keys in order of appearance: each row's number, and the first row with each number."""
    if len(keys) and 0 <= keys.min() <= keys.max() < 4 * len(keys):  # Small keys need no sorting.
        firsts = np.full(keys.max() + 1, len(keys))
        np.minimum.at(firsts, keys, np.arange(len(keys)))
        first = np.sort(firsts[firsts < len(keys)])
        firsts[keys[first]] = np.arange(len(first))
        return firsts[keys], first
    _, first, inverse = np.unique(keys, return_index=True, return_inverse=True)
    return np.argsort(np.argsort(first))[inverse], np.sort(first)


def paired(first: Indices, second: Indices) -> Indices:
    """A number for each distinct pair. The product can pass 32 bits."""
    return numbered(first.astype(np.int64) * (int(second.max(initial=0)) + 1) + second)[0]


def level_count(levels: Indices) -> int:
    return int(levels.max(initial=-1)) + 1


def keys_of(columns: Sequence[Cells]) -> Indices:
    """A number for each distinct label that these columns make, where an empty cell repeats the one above."""
    return reduce(paired, (numbered(column.levels[column.sources])[0] for column in columns))


def places_within(groups: Indices, order: Floats | None = None) -> Indices:
    """Each entry's place in its group, from 1, by `order` and then by position."""
    ranked = np.argsort(groups, kind="stable") if order is None else np.lexsort((order, groups))
    places = np.empty(len(groups), np.intp)
    places[ranked] = np.arange(1, len(groups) + 1) - np.searchsorted(groups[ranked], groups[ranked])
    return places
