"""A labelled square matrix of similarities or dissimilarities, and its statistics."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np
from numpy.typing import ArrayLike

from mfpy.arrays import Floats, pair_values, read_only
from mfpy.errors import InputError, Notice, check_choice, counted
from mfpy.labels import checked_labels
from mfpy.table import check_size

Kind = Literal["similarity", "dissimilarity"]


def check_pairs(cases: int) -> None:
    """Refuse so few cases that there is no pair."""
    if cases < 2:
        raise InputError(f"There is only {counted(cases, 'case')}, and a comparison needs at least two.")


def position(labels: Sequence[str], case: int | str) -> int:
    """Where a case is, given its label or its position (from 0)."""
    if isinstance(case, str) and case in labels:
        return labels.index(case)
    if isinstance(case, int | np.integer) and 0 <= case < len(labels):
        return int(case)
    raise InputError(f"There is no case {case!r}. Give a label, or a position from 0 to {len(labels) - 1}.")


@dataclass(frozen=True)
class Summary:
    """Statistics over the distinct pairs. With a single pair, `sd` and `variance` are `None`."""

    pairs: int
    mean: float
    sd: float | None
    variance: float | None
    minimum: float
    maximum: float


@dataclass(frozen=True, eq=False, init=False, repr=False)
class Proximity:
    """A symmetric matrix of finite numbers that knows its labels, its kind and the measure (`name`) behind it."""

    values: Floats
    labels: tuple[str, ...]
    kind: Kind
    name: str
    notices: tuple[Notice, ...]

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
        names = checked_labels(labels, len(square), "cases")
        for wrong, fault in ((~np.isfinite(square), "is not a finite number"), (square != square.T, "is asymmetric")):
            if wrong.any():
                i, j = divmod(int(wrong.argmax()), len(square))
                raise InputError(f'The proximity of "{names[i]}" and "{names[j]}" {fault}. Correct the matrix.')
        self._fill(square, names, kind, name or kind.capitalize(), notices)

    @classmethod
    def computed(
        cls, values: Floats, labels: tuple[str, ...], kind: Kind, name: str, notices: Iterable[Notice] = ()
    ) -> "Proximity":
        """Take over a matrix that this package made, without the copy and the checks."""
        proximity = cls.__new__(cls)
        proximity._fill(values, labels, kind, name, notices)
        return proximity

    def _fill(self, values: Floats, labels: tuple[str, ...], kind: Kind, name: str, notices: Iterable[Notice]) -> None:
        check_pairs(len(labels))
        vars(self).update(values=read_only(values), labels=labels, kind=kind, name=name, notices=tuple(notices))

    def __len__(self) -> int:
        return len(self.labels)

    def __repr__(self) -> str:
        return f"Proximity({self.name}, {counted(len(self), 'case')})"

    def dissimilarities(self) -> Floats:
        """A new, writable square array with a zero diagonal: 1 − s, or max(s) − s where some s exceeds 1."""
        result = self.values.copy()
        if self.kind == "similarity":
            np.fill_diagonal(result, 1)
            np.subtract(result.max(), result, out=result)
        np.fill_diagonal(result, 0)
        return result

    def summary(self) -> Summary:
        """Mean, SD and range over the distinct pairs."""
        pairs = pair_values(self.values)
        variance = float(pairs.var(ddof=1)) if len(pairs) > 1 else None
        sd = None if variance is None else variance**0.5
        return Summary(len(pairs), float(pairs.mean()), sd, variance, float(pairs.min()), float(pairs.max()))
