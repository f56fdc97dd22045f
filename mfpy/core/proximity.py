"""A labelled square matrix of similarities or dissimilarities, and its statistics."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, get_args

import numpy as np
from numpy.typing import ArrayLike

from mfpy.core.arrays import Floats, Indices, read_only, row_blocks
from mfpy.core.canonical import matrix_order
from mfpy.core.errors import InputError, Notice, check_choice, check_count, counted
from mfpy.core.labels import Labels
from mfpy.core.sampling import sample_cases, sample_pairs
from mfpy.core.table import check_size

Kind = Literal["similarity", "dissimilarity"]

ROUNDING = 1e-12
"""Values that differ by less than this share of their size differ by rounding alone."""
LARGEST = 1e100
"""No proximity is larger, so that sums of squares stay finite."""
PERCENTILES = (5, 25, 75, 95)


@dataclass(frozen=True, repr=False)
class Summary:
    """Statistics over the distinct pairs. With a single pair, `sd` and `variance` are `None`. The mean absolute
    deviation is about the mean. Percentiles take the nearest rank."""

    pairs: int
    mean: float
    sd: float | None
    variance: float | None
    minimum: float
    maximum: float
    mean_absolute_deviation: float
    median: float
    percentiles: Mapping[int, float] = field(hash=False)

    def __repr__(self) -> str:
        spread = "" if self.sd is None else f", SD {self.sd:g}"
        return (
            f"Summary({counted(self.pairs, 'pair')}, mean {self.mean:g}{spread}, {self.minimum:g} to {self.maximum:g})"
        )


@dataclass(frozen=True, eq=False, init=False, repr=False)
class Proximity:
    """A symmetric matrix of finite numbers that knows its labels, its kind and the measure (`name`) behind it.

    Whatever breaks ties or draws samples goes through the cases in `order`. That is the order of the rows, unless the
    matrix is `order_free`: see `canonical`.
    """

    values: Floats
    labels: Labels
    kind: Kind
    name: str
    notices: tuple[Notice, ...]
    order_free: bool = False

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
        for values in self._pairs():
            counts += np.histogram(values, bins, (low, high))[0]
        return edges, counts

    def summary(self) -> Summary:
        """Exact statistics over the distinct pairs, without sorting them or holding them all at once."""
        return self._summary

    def _pairs(self) -> Iterator[Floats]:
        """The values of the pairs i < j, in new cache-sized arrays."""
        for rows in row_blocks(len(self) - 1, len(self)):
            yield np.concatenate([self.values[i, i + 1 :] for i in range(rows.start, rows.stop)])

    @cached_property
    def _range(self) -> tuple[float, float]:
        ends = np.array([(values.min(), values.max()) for values in self._pairs()])
        return float(ends.min()), float(ends.max())

    @cached_property
    def _summary(self) -> Summary:
        count, (low, high) = len(self) * (len(self) - 1) // 2, self._range
        mean = low if low == high else math.fsum(values.sum() for values in self._pairs()) / count
        absolute = squares = 0.0
        for values in self._pairs():
            values -= mean
            absolute += float(np.abs(values, out=values).sum())
            squares += float(np.square(values, out=values).sum())
        variance = squares / (count - 1) if count > 1 else None
        sd = None if variance is None else math.sqrt(variance)
        ranks = [(count - 1) // 2, count // 2, *((count * percent - 1) // 100 for percent in PERCENTILES)]
        below, above, *rest = self._ranked(ranks)
        percentiles = dict(zip(PERCENTILES, rest, strict=True))
        return Summary(count, mean, sd, variance, low, high, absolute / count, (below + above) / 2, percentiles)

    def _ranked(self, ranks: list[int]) -> list[float]:
        """The values at these ranks (from 0): count the pairs in fine bins, then order only the bins that matter."""
        (low, high), bins = self._range, 4096
        scale = bins / max(high - low, 1e-300)

        def binned(values: Floats) -> Indices:
            return ((values - low) * scale).astype(np.intp)

        counts = np.zeros(bins + 1, np.intp)
        for values in self._pairs():
            counts += np.bincount(binned(values), minlength=bins + 1)
        holders = np.searchsorted(np.cumsum(counts), ranks, side="right")
        wanted = np.zeros(bins + 1, bool)
        wanted[holders] = True
        kept = np.concatenate([values[wanted.take(binned(values), mode="clip")] for values in self._pairs()])
        places = ranks - np.cumsum(counts * ~wanted)[holders]
        kept.partition(places)
        return [float(value) for value in kept[places]]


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
