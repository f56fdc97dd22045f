"""Texts as points: by letters and, once a model's vectors are there, by meaning too."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from mfpy.coding.letters import Letters
from mfpy.coding.statements import Statements
from mfpy.core.arrays import Floats, Indices
from mfpy.core.errors import InputError
from mfpy.core.text import folded

MEANING = 0.7
"""The model's share in a likeness. Letters have the rest."""


class Space:
    """The study's statements are the first rows. Other texts, such as categories' names, get rows as they are met."""

    def __init__(self, statements: Statements) -> None:
        self.size = len(statements)
        self.texts = list(statements.texts.values())
        self._by_key = {key: row for row, key in enumerate(statements.texts)}
        self._by_text = {text: row for row, text in enumerate(self.texts)}
        self._letters = Letters(self.texts)
        self.forget_vectors()

    def forget_vectors(self) -> None:
        self._vectors = np.zeros((len(self.texts), 0), np.float32)
        self.embedded = np.zeros(len(self.texts), bool)

    @property
    def by_meaning(self) -> bool:
        """Meaning counts only when every statement has its vector, or those that have one would be favoured."""
        return bool(self.embedded.any() and self.embedded[: self.size].all())

    def rows(self, texts: Sequence[str]) -> Indices:
        known = len(self.texts)
        for text in texts:
            if text not in self._by_text:
                self._by_text[text] = self._by_key.setdefault(folded(text), len(self.texts))
                if self._by_text[text] == len(self.texts):
                    self.texts.append(text)
        if new := self.texts[known:]:
            self._letters.extend(new)
            self.embedded = np.append(self.embedded, np.zeros(len(new), bool))
            if len(self.texts) > len(self._vectors):  # with room to spare, since each copy may be 30 MB
                self._vectors = np.pad(self._vectors, ((0, len(new) + 100), (0, 0)))
        return np.fromiter(map(self._by_text.__getitem__, texts), np.intp, len(texts))

    def add_vectors(self, texts: Iterable[str], vectors: ArrayLike) -> None:
        if not len(rows := self.rows(list(texts))):
            return
        given, width = np.asarray(vectors, np.float32), self._vectors.shape[1]
        if given.ndim == 1 and given.size % len(rows) == 0:
            given = given.reshape(len(rows), -1)
        if given.ndim != 2 or len(given) != len(rows) or not given.size or width not in (0, given.shape[1]):
            raise InputError("The model must give one vector for each text, all of the same length.")
        lengths = np.sqrt(np.einsum("ij,ij->i", given, given))
        if not np.isfinite(lengths).all():
            raise InputError("The model gave a vector that holds something other than finite numbers.")
        if not width:
            self._vectors = np.zeros((len(self._vectors), given.shape[1]), np.float32)
        new = ~self.embedded[rows]
        self._vectors[rows[new]] = (given / np.where(lengths, lengths, 1)[:, None])[new]
        self.embedded[rows] = True

    def compare(self, rows: Indices, shares: Floats) -> Floats:
        """Every text's dot product with a weighted sum of some texts."""
        letters = self._letters.compare(rows, shares)
        if not self.by_meaning:
            return letters
        meaning: Floats = np.einsum("ij,j->i", self._vectors[: len(letters)], self._sum(rows, shares))
        return (1 - MEANING) * letters + MEANING * meaning

    def length(self, rows: Indices, shares: Floats) -> float:
        """The length of a weighted sum of some texts."""
        square = self._letters.square(rows, shares)
        if self.by_meaning:
            square = (1 - MEANING) * square + MEANING * float((self._sum(rows, shares) ** 2).sum())
        return float(np.sqrt(square))

    def _sum(self, rows: Indices, shares: Floats) -> Floats:
        total: Floats = np.einsum("i,ij->j", shares.astype(np.float32), self._vectors[rows])
        return total
