"""Suggestions for one study's statements, as its codebook changes."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from mfpy.coding.codebook import Codebook
from mfpy.coding.drafting import Group, draft_groups
from mfpy.coding.space import Space
from mfpy.coding.statements import Statements
from mfpy.core.arrays import Floats, Indices
from mfpy.core.errors import check_count
from mfpy.core.progress import Progress, no_progress

NAME_WEIGHT = 2.0
"""A category's name counts as this many of its statements."""
NEAREST = 0.1
"""The share of a score that comes from the category's nearest text. The rest comes from its centre."""
POPULARITY = 0.008
"""Times the logarithm of the category's size: what was often right is more likely to be right again."""


class _Centre(NamedTuple):
    """A category's name and statements, with the weights that sum them to a vector of length 1."""

    rows: Indices
    shares: Floats


class _Centres(NamedTuple):
    """Those of a whole codebook, end to end."""

    rows: Indices
    shares: Floats
    starts: Indices
    bonus: Floats


class Index:
    """Suggestions for a whole study, quick enough to ask again after every decision.

    It is built once. Every answer depends only on the codebook that comes with the question.

    Parameters
    ----------
    statements : Statements or iterable of str

    Examples
    --------
    >>> from mfpy import coding
    >>> index = coding.Index(["can't sleep", "no money", "bad sleep", "money worries"])
    >>> book = coding.edits.assign_each(coding.Codebook(), {"can't sleep": "Insomnia", "no money": "Finances"})
    >>> index.suggest("bad sleep", book)
    ['Insomnia', 'Finances']
    >>> index.more_like("Finances", book, count=1)
    ['money worries']
    """

    def __init__(self, statements: Statements | Iterable[str]) -> None:
        self.statements = statements if isinstance(statements, Statements) else Statements(statements)
        self._space = Space(self.statements)
        # Keyed by a category's contents, so an undo cannot leave it stale.
        self._known: dict[tuple[str, ...], _Centre] = {}
        self._last: tuple[Codebook, _Centres] | None = None

    @property
    def by_meaning(self) -> bool:
        """Whether every statement has its vector, so that meaning counts."""
        return self._space.by_meaning

    def lacking(self, book: Codebook, more: Sequence[str] = ()) -> list[str]:
        """The texts that have no vector yet: statements, categories' names, statements from earlier studies, and
        any `more` that will be asked about."""
        space = self._space
        wanted = np.unique(np.concatenate([np.arange(space.size), self._centres(book).rows, space.rows(more)]))
        return [space.texts[row] for row in wanted[~space.embedded[wanted]]]

    def add_vectors(self, texts: Iterable[str], vectors: ArrayLike) -> None:
        """Take a model's vectors, as rows or end to end. A text that has one keeps it."""
        texts, before = list(texts), self.by_meaning
        self._space.add_vectors(texts, vectors)
        stale = np.zeros(len(self._space.texts), bool)
        stale[self._space.rows(texts) if before else slice(None)] = True
        self._known = {key: centre for key, centre in self._known.items() if not stale[centre.rows].any()}
        self._last = None

    def forget_vectors(self) -> None:
        """Go back to letters alone, as before another model is used."""
        self._space.forget_vectors()
        self._known, self._last = {}, None

    def suggest(self, statement: str, book: Codebook, count: int = 5) -> list[str]:
        """The likeliest categories for a statement, best first. Ties go to the earlier category."""
        check_count("The number of suggestions", count, 1)
        if not book.category_list:
            return []
        rows, shares, starts, bonus = self._centres(book)
        asked = self._space.rows([statement])
        likeness = self._space.compare(asked, np.ones(1))[rows]
        scores = (1 - NEAREST) * np.add.reduceat(likeness * shares, starts) + bonus
        scores += NEAREST * np.maximum.reduceat(likeness, starts)
        scores[rows[starts] == asked] = np.inf  # the statement is the category's very name
        return [book.category_list[place][0] for place in _best(scores)[:count]]

    def more_like(self, category: str, book: Codebook, count: int = 20) -> list[str]:
        """The uncoded statements that are nearest to a category's centre, best first."""
        check_count("The number of statements", count, 1)
        name = book.category(category)
        scores = self._space.compare(*self._centre((name, *book.members[name])))
        codes = book.codes
        uncoded = np.flatnonzero([key not in codes for key in self.statements.texts])
        return [self._space.texts[row] for row in uncoded[_best(scores[uncoded])[:count]]]

    def draft(self, book: Codebook, groups: int = 12, progress: Progress = no_progress) -> list[Group]:
        """The uncoded statements in at most this many groups, the largest first."""
        check_count("The number of groups", groups, 1)
        uncoded = np.flatnonzero([key not in book.codes for key in self.statements.texts])
        return draft_groups(self._space, uncoded, groups, progress)

    def _centre(self, texts: tuple[str, ...]) -> _Centre:
        if (centre := self._known.get(texts)) is None:
            rows, shares = self._space.rows(texts), np.ones(len(texts))
            shares[0] = NAME_WEIGHT
            centre = _Centre(rows, shares / self._space.length(rows, shares))
        return centre

    def _centres(self, book: Codebook) -> _Centres:
        if self._last is None or self._last[0] is not book:
            contents = [(name, *members) for name, members in book.members.items()]
            # New texts get their rows together, since each addition copies the index.
            self._space.rows([text for texts in contents if texts not in self._known for text in texts])
            self._known = {texts: self._centre(texts) for texts in contents}
            sizes = np.array([len(texts) for texts in contents], np.intp)
            rows = np.concatenate([np.zeros(0, np.intp), *(centre.rows for centre in self._known.values())])
            shares = np.concatenate([np.zeros(0), *(centre.shares for centre in self._known.values())])
            self._last = book, _Centres(rows, shares, np.cumsum(sizes) - sizes, POPULARITY * np.log(sizes))
        return self._last[1]


def _best(scores: Floats) -> Indices:
    """Positions by falling score. Rounding keeps the last bits of a sum from deciding a tie."""
    return np.argsort(-scores.round(9), kind="stable")
