"""Likeness by letters: the cosine of TF-IDF vectors of runs of 2 to 4 letters within words.

A text is a set of words and a word a set of runs. Keeping those two short lists, and never their product, makes the
index several times smaller and quicker than one vector for each text would be.
"""

import unicodedata
from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np

from mfpy.core.arrays import Floats, Indices
from mfpy.core.text import tidy, unaccented

_BLOCK = 500


class _Spaces(dict[int, int]):
    """Turns punctuation into spaces. `\\w` would also break words at the vowel signs of Indic scripts and Thai."""

    def __missing__(self, point: int) -> int:
        return self.setdefault(point, 32 if unicodedata.category(chr(point))[0] in "PZ" else point)


_SPACES = _Spaces({ord("'"): 39, ord("’"): 39})


def words_of(text: str) -> list[str]:
    """The words, without capitals and punctuation."""
    return tidy(text).casefold().translate(_SPACES).replace("'", "").split()


def is_wide(letter: str) -> bool:
    """Whether one character is a syllable or a word, as in Chinese, Japanese and Korean."""
    return unicodedata.east_asian_width(letter) == "W"


def _runs(word: str) -> Iterable[str]:
    padded = f" {word if word.isascii() else unaccented(word)} "
    runs = [padded[at : at + size] for size in (2, 3, 4) for at in range(len(padded) - size + 1)]
    return dict.fromkeys(runs if word.isascii() else chain(runs, filter(is_wide, word)))


class _Lists:
    """Lists of numbers, none empty, end to end."""

    def __init__(self) -> None:
        self.entries, self.bounds = np.zeros(0, np.intp), np.zeros(1, np.intp)

    def extend(self, lists: Sequence[Sequence[int]]) -> None:
        ends = len(self.entries) + np.cumsum([len(entries) for entries in lists], dtype=np.intp)
        self.entries = np.append(self.entries, np.fromiter(chain.from_iterable(lists), np.intp))
        self.bounds = np.append(self.bounds, ends)

    def take(self, chosen: Indices) -> tuple[Indices, Indices]:
        """The entries of some lists, and for each its list's position in `chosen`."""
        ends = self.bounds[chosen + 1]
        sizes = ends - self.bounds[chosen]
        owners = np.repeat(np.arange(len(chosen)), sizes)
        return self.entries[np.arange(len(owners)) + (ends - np.cumsum(sizes))[owners]], owners

    def sums(self, values: Floats) -> Floats:
        """For each list, the sum of the values that its entries point to."""
        return np.add.reduceat(values[self.entries], self.bounds[:-1])


class Letters:
    """Texts as vectors of length 1. The first texts fix the weights, so adding others changes no likeness."""

    def __init__(self, texts: Sequence[str]) -> None:
        self._words: dict[str, int] = {}
        self._runs: dict[str, int] = {}
        self._in_text, self._in_word = _Lists(), _Lists()
        self._scales = np.zeros(0)
        self._list(texts)
        runs, words = self._in_word.take(np.arange(len(self._words)))
        uses = np.minimum(np.bincount(runs, np.bincount(self._in_text.entries)[words]), len(texts))
        self._weights: Floats = 1 + np.log((1 + len(texts)) / (1 + uses))
        self._unseen = 1 + np.log(1 + len(texts))
        self._scale()

    def extend(self, texts: Sequence[str]) -> None:
        self._list(texts)
        self._weights = np.append(self._weights, np.full(len(self._runs) - len(self._weights), self._unseen))
        self._scale()

    def compare(self, rows: Indices, shares: Floats) -> Floats:
        """Every text's dot product with a weighted sum of some texts."""
        words, owners = self._in_text.take(rows)
        amounts = np.bincount(words, (shares * self._scales[rows])[owners])
        runs, owners = self._in_word.take(used := np.flatnonzero(amounts))
        vector = np.bincount(runs, amounts[used][owners], len(self._weights)) * self._weights**2
        return self._in_text.sums(self._in_word.sums(vector)) * self._scales

    def square(self, rows: Indices, shares: Floats) -> float:
        """The squared length of a weighted sum of some texts."""
        words, owners = self._in_text.take(rows)
        words, amounts = _totals(words, (shares * self._scales[rows])[owners])
        runs, owners = self._in_word.take(words)
        runs, amounts = _totals(runs, amounts[owners])
        return float(((amounts * self._weights[runs]) ** 2).sum())

    def _list(self, texts: Sequence[str]) -> None:
        words, runs, known = self._words, self._runs, len(self._words)
        split = (dict.fromkeys(words_of(text) or [text]) for text in texts)
        self._in_text.extend([[words.setdefault(word, len(words)) for word in text] for text in split])
        self._in_word.extend([[runs.setdefault(run, len(runs)) for run in _runs(word)] for word in [*words][known:]])

    def _scale(self) -> None:
        """Find the lengths of the new texts, a block at a time."""
        count, size = len(self._in_text.bounds) - 1, len(self._runs)
        for start in range(len(self._scales), count, _BLOCK):
            words, texts = self._in_text.take(np.arange(start, min(count, start + _BLOCK)))
            runs, owners = self._in_word.take(words)
            cells, times = np.unique(texts[owners].astype(np.int64) * size + runs, return_counts=True)
            squares = np.bincount((cells // size).astype(np.intp), (times * self._weights[cells % size]) ** 2)
            self._scales = np.append(self._scales, squares**-0.5)


def _totals(entries: Indices, amounts: Floats) -> tuple[Indices, Floats]:
    """The distinct entries, and the sum of each one's amounts."""
    distinct, places = np.unique(entries, return_inverse=True)
    return distinct, np.asarray(np.bincount(places, amounts), float)
