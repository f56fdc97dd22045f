"""A labelled square matrix of similarities or dissimilarities."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, get_args

import numpy as np
from numpy.typing import ArrayLike

from mfpy.core.arrays import Floats, Indices, read_only, row_blocks
from mfpy.core.canonical import matrix_order
from mfpy.core.display import Column, Shown
from mfpy.core.errors import InputError, Notice, check_choice, check_count
from mfpy.core.labels import Labels
from mfpy.core.sampling import sample_cases, sample_pairs
from mfpy.core.summary import Summary, pair_blocks, pair_range, summarise
from mfpy.core.table import check_size

Kind = Literal["similarity", "dissimilarity"]

ROUNDING = 1e-12
"""Values that differ by less than this share of their size differ by rounding alone."""
LARGEST = 1e100
"""No proximity is larger, so that sums of squares stay finite."""


@dataclass(frozen=True, eq=False, init=False, repr=False)
class Proximity(Shown):
    """How alike each pair of cases is: a symmetric matrix with its labels.

    Measures give one, and trees, clusters, maps and tests take one. Build your own for a matrix from elsewhere.

    Parameters
    ----------
    values : square array of numbers
    labels : list of str, optional
        By default 1, 2, 3 and so on.
    kind : {"similarity", "dissimilarity"}
        Whether a large value means alike or unlike.
    name : str, optional
        The measure, for the captions of figures.
    notices : list of Notice, optional
        What its user should know about it.

    Attributes
    ----------
    order : array of int
        The order in which cases are taken to break ties and draw samples: that of the rows, unless `canonical` is used.

    Raises
    ------
    InputError
        If the values are not finite, square and symmetric, or there are fewer than two cases.

    Examples
    --------
    >>> ready = mfpy.Proximity([[0, 2, 5], [2, 0, 4], [5, 4, 0]], ["A", "B", "C"], kind="dissimilarity")
    >>> ready.summary().median
    4.0
    >>> ready.labels.select(ready.nearest("C", 1))
    ('B',)
    >>> float(ready.to_frame().loc["A", "C"])
    5.0
    """

    values: Floats
    labels: Labels
    kind: Kind
    name: str
    notices: tuple[Notice, ...]
    order_free: bool = False
    _is_labelled = True

    def __init__(
        self,
        values: ArrayLike,
        labels: Iterable[object] | None = None,
        *,
        kind: Kind,
        name: str | None = None,
        notices: Iterable[Notice] = (),
    ) -> None:
        check_choice("The kind", kind, get_args(Kind))
        try:
            square = np.array(values, dtype=np.float64, order="C")
        except (TypeError, ValueError):
            raise InputError("A proximity matrix must hold numbers, in rows of equal length.") from None
        if square.ndim != 2 or square.shape[0] != square.shape[1]:
            raise InputError(f"A proximity matrix must be square, but its shape is {square.shape}.")
        check_size(len(square))
        names = Labels.checked(labels, len(square), "case")
        _settle_symmetry(square, names)
        self._fill(square, names, kind, name or kind.capitalize(), notices)

    @classmethod
    def computed(
        cls, values: Floats, labels: Labels, kind: Kind, name: str, notices: Iterable[Notice] = ()
    ) -> "Proximity":
        """Take over a matrix that this package made, without the copy and the checks."""
        proximity = cls.__new__(cls)
        proximity._fill(values, labels, kind, name, notices)
        return proximity

    def _fill(self, values: Floats, labels: Labels, kind: Kind, name: str, notices: Iterable[Notice]) -> None:
        check_pairs(labels)
        vars(self).update(values=read_only(values), labels=labels, kind=kind, name=name, notices=tuple(notices))

    def __len__(self) -> int:
        return len(self.labels)

    def __repr__(self) -> str:
        return f"Proximity({self.name}, {self.labels.counted})"

    def _columns(self) -> list[Column]:
        return [(self.kind, self.labels), *zip(self.labels, self.values, strict=True)]

    def canonical(self, order_free: bool = True) -> "Proximity":
        """The same matrix, not copied, whose trees, clusters, maps and samples do not depend on the order of its rows.
        They still come back by row. `canonical(False)` follows the rows again."""
        if order_free == self.order_free:
            return self
        other = Proximity.computed(self.values, self.labels, self.kind, self.name, self.notices)
        vars(other).update(order_free=order_free, _range=self._range)
        return other

    @cached_property
    def order(self) -> Indices:
        """The cases' positions, in the order in which they are worked on."""
        return matrix_order(self.values, self.labels) if self.order_free else read_only(np.arange(len(self)))

    def dissimilarities(self, cases: Indices | None = None) -> Floats:
        """A new, writable square array with a zero diagonal: 1 − s, or max(s) − s where some s exceeds 1. It holds all
        cases, or those at the positions `cases`, in that order."""
        if cases is None or np.array_equal(cases, np.arange(len(self))):
            result = self.as_dissimilarity(self.values)
        else:
            result = self._square(cases)
            for rows in row_blocks(*result.shape):
                result[rows] = self.as_dissimilarity(result[rows])
        np.fill_diagonal(result, 0)
        return result

    def as_dissimilarity(self, values: Floats) -> Floats:
        """Some of this matrix's values, from off the diagonal, as a new array of dissimilarities."""
        return max(1.0, self._range[1]) - values if self.kind == "similarity" else values.copy()

    def dissimilarity_range(self) -> tuple[float, float]:
        """The least and the largest dissimilarity between two cases."""
        least, largest = sorted(self.as_dissimilarity(np.array(self._range)).tolist())
        return least, largest

    def check_distances(self, method: str) -> None:
        """Refuse a dissimilarity below 0, on behalf of a method that reads dissimilarities as distances."""
        if (least := self.dissimilarity_range()[0]) < 0:
            raise InputError(
                f"{method} needs dissimilarities of 0 or more, and the least is {least:g}. "
                "Correct the matrix, or read it as similarities."
            )

    def select(self, labels: Iterable[str]) -> "Proximity":
        """The matrix of these cases, which is worked on in this order."""
        names = Labels(labels, self.labels.noun)
        if names == self.labels:
            return self.canonical(False)
        rows = self.positions(names)
        if len(set(names)) < len(names):
            raise InputError(f"Each {names.noun} may be named only once.")
        return Proximity.computed(self._square(rows), names, self.kind, self.name, self.notices)

    def sample(self, most: int) -> "Proximity":
        """The matrix of all cases or of a seeded sample of `most`, in `order`."""
        return self.select(self.labels.select(self.order[sample_cases(len(self), most)]))

    def sample_pairs(self, most: int) -> tuple[Indices, Indices]:
        """The positions of the two cases of all pairs, or of a seeded sample of `most`, in `order`."""
        first, second = sample_pairs(len(self), most)
        return self.order[first], self.order[second]

    def _square(self, rows: Indices) -> Floats:
        values = np.empty((len(rows), len(rows)))
        for block in row_blocks(len(rows), len(self)):
            values[block] = self.values[rows[block]].take(rows, axis=1, mode="clip")
        return values

    def positions(self, labels: Iterable[str]) -> Indices:
        """Where these cases are."""
        known = {label: row for row, label in enumerate(self.labels)}
        try:
            return np.array([known[label] for label in labels], dtype=np.intp)
        except KeyError as error:
            raise InputError(f"There is no {self.labels.noun} {error.args[0]!r}. Check its spelling.") from None

    def nearest(self, case: int | str, count: int = 5, *, ties: bool = False) -> Indices:
        """The positions of the `count` other cases most like this one, most alike first, equals in table order.

        With `ties`, all that tie with the last of them are given too.
        """
        row = position(self.labels, case)
        check_count(f"The number of nearest {self.labels.noun}s", count, 0)
        keys = -self.values[row] if self.kind == "similarity" else self.values[row].copy()
        keys[row] = np.inf
        if not (count := min(count, len(self) - 1)):
            return np.zeros(0, np.intp)
        last = np.partition(keys, count - 1)[count - 1]
        near = np.flatnonzero(keys <= last + ROUNDING * abs(last))
        return near[np.argsort(keys[near], kind="stable")[: None if ties else count]]

    def histogram(self, bins: int = 30) -> tuple[Floats, Indices]:
        """The edges of equal bins, and the distinct pairs in each. Only the last bin includes its upper edge."""
        check_count("The number of bins", bins, 1)
        low, high = self._range
        if high - low <= ROUNDING * abs(high):
            low, high = low - max(0.5, abs(low) / 1000), high + max(0.5, abs(high) / 1000)
        edges = np.linspace(low, high, bins + 1)
        counts = np.zeros(bins, np.intp)
        for values in pair_blocks(self.values):
            counts += np.histogram(values, bins, (low, high))[0]
        return edges, counts

    def summary(self) -> Summary:
        """The mean, SD, range and percentiles of the distinct pairs."""
        return self._summary

    @cached_property
    def _range(self) -> tuple[float, float]:
        return pair_range(self.values)

    @cached_property
    def _summary(self) -> Summary:
        return summarise(self.values, *self._range)


def _settle_symmetry(square: Floats, labels: Sequence[str]) -> None:
    """Refuse what is not finite or not symmetric. Where the triangles differ by rounding alone, the upper one holds."""

    def refuse(wrong: np.ndarray, start: int, fault: str) -> None:
        if wrong.any():
            i, j = divmod(int(wrong.argmax()), len(square))
            raise InputError(f'The proximity of "{labels[start + i]}" and "{labels[j]}" {fault}. Correct the matrix.')

    for rows in row_blocks(*square.shape):
        refuse(~np.isfinite(square[rows]), rows.start, "is not a finite number")
        refuse(np.abs(square[rows]) > LARGEST, rows.start, f"is beyond ±{LARGEST:g}")
    for rows in row_blocks(*square.shape):
        if (square[rows] != square[:, rows].T).any():
            tolerance = ROUNDING * np.abs(square[rows]).max(axis=1, keepdims=True)
            refuse(np.abs(square[rows] - square[:, rows].T) > tolerance, rows.start, "is asymmetric")
            for i in range(rows.start, rows.stop):
                square[i:, i] = square[i, i:]


def check_pairs(labels: Labels) -> None:
    """Refuse so few cases that there is no pair."""
    if len(labels) < 2:
        raise InputError(f"There is only {labels.counted}, and a comparison needs at least two.")


def shared_ranks(values: Floats) -> list[int]:
    """The places of sorted values, from 1. Equals share the first of theirs, as in 1, 2, 2, 4."""
    new = np.append(True, np.abs(np.diff(values)) > ROUNDING * np.abs(values[1:]))
    ranks: list[int] = np.maximum.accumulate(new * np.arange(1, len(values) + 1)).tolist()
    return ranks


def position(labels: Sequence[str], case: int | str) -> int:
    """Where a case is, given its label or its position (from 0)."""
    if isinstance(case, str) and case in labels:
        return labels.index(case)
    if isinstance(case, int | np.integer) and 0 <= case < len(labels):
        return int(case)
    noun = labels.noun if isinstance(labels, Labels) else "case"
    raise InputError(f"There is no {noun} {case!r}. Give a label, or a position from 0 to {len(labels) - 1}.")
