"""One column of the file: what it holds, and the role that it has been given."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mfpy.core.arrays import Flags, Floats, Indices
from mfpy.core.text import folded
from mfpy.read.formats.cells import DATE, ERROR, MARKER, WHOLE, WORD, Codes, Kinds, Lexicon
from mfpy.read.options import Role
from mfpy.read.words import Names, answer_scores, terms


def numbered(keys: Indices) -> tuple[Indices, Indices]:
    """Number the distinct keys in order of appearance: each row's number, and the first row with each number."""
    _, first, inverse = np.unique(keys, return_index=True, return_inverse=True)
    return np.argsort(np.argsort(first))[inverse], np.sort(first)


def paired(first: Indices, second: Indices) -> Indices:
    """A number for each distinct pair. The product can pass 32 bits."""
    return numbered(first.astype(np.int64) * (int(second.max(initial=0)) + 1) + second)[0]


def level_count(levels: Indices) -> int:
    return int(levels.max(initial=-1)) + 1


@dataclass(eq=False)
class Field:
    position: int
    name: str
    """Distinct, and never empty."""
    heading: str
    """As in the file."""
    above: str
    """The cell over the heading, where the header has two rows."""
    codes: Codes
    lexicon: Lexicon
    beyond_header: bool = False
    role: Role | None = None
    reason: str = ""
    chosen: bool = False
    """Whether the user gave the role."""

    def assign(self, role: Role, reason: str) -> None:
        """Give a role, unless there is one."""
        if self.role is None:
            self.role, self.reason = role, reason

    def named(self, *families: Names) -> bool:
        return any(family.match(self.terms) for family in families)

    @cached_property
    def terms(self) -> list[str]:
        return terms(self.heading)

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
    def _census(self) -> list[int]:
        return list(np.bincount(self.kinds, minlength=WHOLE).tolist())

    @property
    def number_count(self) -> int:
        return sum(self._census[WHOLE:])

    @property
    def word_count(self) -> int:
        """Cells that are neither numbers nor blank."""
        return sum(self._census[WORD:WHOLE])

    @property
    def numeric(self) -> bool:
        return self.number_count + self._census[ERROR] >= max(1, self._census[WORD] + self._census[DATE])

    @property
    def dated(self) -> bool:
        return self._census[DATE] > self._census[WORD] + self.number_count

    @property
    def textual(self) -> bool:
        return self.word_count > 0 and not self.numeric and not self.dated

    @cached_property
    def words(self) -> list[str]:
        """The distinct texts that are not numbers, in order of appearance."""
        kinds = self.kinds
        codes = self.codes[(kinds >= WORD) & (kinds < WHOLE)]
        return list(dict.fromkeys(self.lexicon.texts(codes[numbered(codes.astype(np.intp))[1]])))

    @cached_property
    def vocabulary(self) -> set[str]:
        return set(map(folded, self.words))

    @property
    def known_answers(self) -> bool:
        """Whether its words are a scale that the reader knows, or carry their numbers."""
        return bool(answer_scores(self.words))

    @property
    def few_words(self) -> bool:
        """No more than a rating scale has."""
        return self.textual and len(self.vocabulary) <= 12

    @property
    def ticked(self) -> bool:
        """Like a tick box: one word, or nothing."""
        return not self.number_count and len(self.words) == 1

    def text(self, row: int) -> str:
        return self.lexicon.text(self.codes[row])

    def texts(self, rows: Indices | slice = slice(None)) -> list[str]:
        return self.lexicon.texts(self.codes[rows])

    def levels_by(self, key: Callable[[str], str]) -> Indices:
        """For each row, a number that it shares with the rows whose text has the same key."""
        inverse, first = numbered(self.codes.astype(np.intp))
        seen: dict[str, int] = {}
        return np.array([seen.setdefault(key(text), len(seen)) for text in self.texts(first)], np.intp)[inverse]

    @cached_property
    def levels(self) -> Indices:
        return self.levels_by(folded)

    @property
    def unique(self) -> bool:
        return level_count(self.levels) == len(self.codes)

    def varies_within(self, groups: Indices) -> bool:
        """Whether some group has two different values here. Empty cells do not count."""
        rows = self.codes != 0
        return level_count(paired(groups[rows], self.levels[rows])) > len(np.unique(groups[rows]))


def sharing_words(columns: list[Field]) -> list[Field]:
    """Those that have a third or more of their vocabulary in common with the others."""
    uses = Counter(word for column in columns for word in column.vocabulary)
    return [c for c in columns if 3 * sum(uses[word] > 1 for word in c.vocabulary) >= max(1, len(c.vocabulary))]
