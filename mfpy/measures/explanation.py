"""How the MF similarity of one pair comes about."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import fsum
from typing import NamedTuple

import numpy as np

from mfpy.core.arrays import Flags, Floats
from mfpy.core.display import Column, Shown, columns_of
from mfpy.core.errors import counted
from mfpy.core.table import Table
from mfpy.measures.mf_kernel import frequency_similarity


class PairItem(NamedTuple):
    """An item that at least one of two cases raised. Its contribution is 1 − |difference| / top, and the score
    similarity is the mean of the contributions.

    Examples
    --------
    >>> mf = mfpy.metric_frequency(table)
    >>> mf.explain("Person A", "Person C").shared
    (PairItem(item='Green', first_score=7.0, second_score=7.0, contribution=1.0),)
    """

    item: str
    first_score: float
    second_score: float
    contribution: float


@dataclass(frozen=True, repr=False)
class Pair(Shown):
    """Why two cases are as alike as they are, from `MetricFrequency.explain`.

    Attributes
    ----------
    shared, first_only, second_only : tuple of PairItem
        The items that both raised, and those that only one did. `j`, `f` and `m` count them.
    overall, score, frequency : float
        The pair's MF and its parts.
    remarks : tuple of str
        Sentences on anything that may surprise.

    Examples
    --------
    >>> mf = mfpy.metric_frequency(table)
    >>> mf.explain("Person A", "Person C")
    Pair(Person A, Person C: j=1, f=3, m=0, overall=0.426)
    """

    first: str
    second: str
    shared: tuple[PairItem, ...]
    first_only: tuple[PairItem, ...]
    second_only: tuple[PairItem, ...]
    n: int
    column_noun: str = "item"

    @classmethod
    def of(cls, table: Table, first: int, second: int, tops: Floats, n: int) -> "Pair":
        a, b = table.scores[first], table.scores[second]
        contributions = 1 - np.abs(a - b) / tops

        def listed(chosen: Flags) -> tuple[PairItem, ...]:
            return tuple(
                PairItem(table.items[item], float(a[item]), float(b[item]), float(contributions[item]))
                for item in np.flatnonzero(chosen)
            )

        groups = listed((a > 0) & (b > 0)), listed((a > 0) & (b == 0)), listed((a == 0) & (b > 0))
        return cls(table.cases[first], table.cases[second], *groups, n, table.items.noun)

    def __repr__(self) -> str:
        return f"Pair({self.first}, {self.second}: j={self.j}, f={self.f}, m={self.m}, overall={self.overall:.3f})"

    def _columns(self) -> list[Column]:
        return columns_of([*self.shared, *self.first_only, *self.second_only])

    @property
    def j(self) -> int:
        return len(self.shared)

    @property
    def f(self) -> int:
        return len(self.first_only)

    @property
    def m(self) -> int:
        return len(self.second_only)

    @property
    def score(self) -> float:
        items = (*self.shared, *self.first_only, *self.second_only)
        return fsum(item.contribution for item in items) / len(items) if items else 1.0

    @property
    def frequency(self) -> float:
        return float(frequency_similarity(self.j, self.f, self.m, self.n))

    @property
    def overall(self) -> float:
        return (self.score + self.frequency) / 2

    @property
    def remarks(self) -> tuple[str, ...]:
        """Plain sentences on those of MF's surprises that apply to two cases. They hold no words from the data."""
        return tuple(self._remarks()) if self.column_noun == "item" else ()

    def _remarks(self) -> Iterator[str]:
        if not self.j + self.f + self.m:
            yield (
                "Neither case raised anything. They count as identical, which gives an overall similarity of 0.75. "
                "If they did not answer, leave them out."
            )
        elif not self.j and not (self.f and self.m):
            yield (
                "One of the two raised nothing, so the similarity reflects only the other's list: the shorter it is "
                "and the lower its scores, the more alike they seem. If the empty case did not answer, leave it out."
            )
        elif not self.j and self.overall > 0:
            reasons = ["their lists are of equal length" if self.f == self.m else "MF compares the lengths of lists"]
            if self.score > 0:
                reasons.append("a score below the top of the scale is partly like the other's 0")
            yield (
                f"They share no item, yet their similarity is {self.overall:.2f} and not 0, because "
                f"{' and because '.join(reasons)}. Two people who share nothing can even outscore two who disagree "
                "on a shared item."
            )
        elif not self.f + self.m and self.score == 1 and self.j < self.n:
            yield (
                f"Their answers are identical, yet their overall similarity is below 1. MF also rewards how much two "
                f"cases share: they share {counted(self.j, 'item')}, and only sharing all N = {self.n:,} gives 1."
            )
        if disputed := sum(item.contribution <= 0.5 for item in self.shared):
            yield (
                f"On {counted(disputed, 'shared item')} their scores differ by half the scale or more. That lowers "
                "the score similarity more than a low-scored item that only one of them raised, so two people who "
                "disagree on a shared item can seem less alike than two who share nothing."
            )
