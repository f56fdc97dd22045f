"""The metric-frequency (MF) similarity of Sales, Wakker, Alves and Faísca."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mfpy.core.arrays import Floats
from mfpy.core.errors import InputError, Misfit, Notice, check_choice, counted
from mfpy.core.labels import Labels
from mfpy.core.progress import Progress, no_progress
from mfpy.core.proximity import Proximity, check_pairs, position
from mfpy.core.table import Table
from mfpy.measures.cells import Cells
from mfpy.measures.explanation import Pair
from mfpy.measures.mf_kernel import mf_squares
from mfpy.measures.options import PerItem, by_item, finite_number, whole_number

PARTS = ("overall", "score", "frequency")


@dataclass(frozen=True, eq=False, repr=False)
class MetricFrequency:
    """MF for one table, from `metric_frequency`. The matrices are computed when first asked for.

    Attributes
    ----------
    overall, score, frequency : Proximity
        The similarity, and the two parts of which it is the mean.
    n, scale_max
        N and the top of the scale. `n_given` and `scale_max_given` are false where they were inferred.
    least_n : int
        The most items that any case raised.
    notices : tuple of Notice
        What was assumed, to report with the results.

    Examples
    --------
    >>> mf = mfpy.metric_frequency(table)
    >>> mf
    MetricFrequency(3 cases, N=4, top 7 (inferred))
    >>> mf.score.values[0].round(3).tolist()
    [1.0, 0.306, 0.536]
    """

    table: Table
    n: int
    least_n: int
    n_given: bool
    scale_max: float | tuple[float, ...]
    scale_max_given: bool
    notices: tuple[Notice, ...]

    def __repr__(self) -> str:
        top = "by item" if isinstance(self.scale_max, tuple) else f"{self.scale_max:g}"
        source = "given" if self.scale_max_given else "inferred"
        return f"MetricFrequency({self.table.cases.counted}, N={self.n}, top {top} ({source}))"

    @property
    def overall(self) -> Proximity:
        """(score + frequency) / 2"""
        return self._all_parts[0]

    @property
    def score(self) -> Proximity:
        """Σ (1 − |difference| / top) / (j + f + m), over the items that at least one of the two raised."""
        return self._all_parts[1]

    @property
    def frequency(self) -> Proximity:
        """(√(j/N) + 1 − |√(f/N) − √(m/N)|) / 2"""
        return self._all_parts[2]

    def matrix(self, part: str = "overall", progress: Progress = no_progress) -> Proximity:
        """One of `PARTS` alone. It is not kept, so this takes a third of the memory."""
        check_choice("The part of MF", part, PARTS)
        return self._compute([part], progress)[0]

    def explain(self, first: int | str, second: int | str) -> Pair:
        """One pair, item by item. A case is a position (from 0) or a label."""
        cases = self.table.cases
        return Pair.of(self.table, position(cases, first), position(cases, second), self._tops, self.n)

    @property
    def _tops(self) -> Floats:
        return np.full(len(self.table.items), self.scale_max, dtype=np.float64)

    @cached_property
    def _all_parts(self) -> list[Proximity]:
        return self._compute(PARTS, no_progress)

    def _compute(self, parts: Sequence[str], progress: Progress) -> list[Proximity]:
        squares = mf_squares(Cells.of(self.table.scores), self._tops, self.n, parts, progress)
        return [
            Proximity.computed(square, self.table.cases, "similarity", f"{part.title()} MF similarity", self.notices)
            for part, square in zip(parts, squares, strict=True)
        ]


def metric_frequency(
    table: Table, n: int | None = None, scale_max: float | PerItem[float] | None = None
) -> MetricFrequency:
    """How alike every two cases are by MF: in the scores that they gave, and in the items that they raised.

    A case raised an item when its score is above 0. Time grows as cases² × the number of items that a case raised,
    whatever the number of items in the table.

    Parameters
    ----------
    table : Table
        Scores from 0 up. A blank counts as 0.
    n : int, optional
        The most items that one case could raise. By default, the most that any did.
    scale_max : float, sequence or mapping, optional
        The top of the scale: one number, one for each item, or some by item name. By default, the largest score.

    Returns
    -------
    MetricFrequency
        It has the matrices `overall`, `score` and `frequency`.

    Raises
    ------
    InputError
        If a score is below 0 or above the top, if `n` is too small, or if nobody raised anything.

    Examples
    --------
    >>> mf = mfpy.metric_frequency(table, n=5, scale_max=7)
    >>> mf.overall.values[0].round(3).tolist()
    [0.974, 0.373, 0.436]
    """
    check_pairs(table.cases)
    table.check_items("MF")
    if table.scores.min() < 0:
        raise InputError(
            f"{table.first_cell(table.scores < 0)} is below 0, and MF takes scores from 0 up. "
            "Correct the cell, mark that value as missing, or choose another measure."
        )
    counts = np.count_nonzero(table.raised, axis=1)
    least_n = int(counts.max())
    if not least_n:
        raise InputError("No case raised any item: every score is 0 or blank. Check that this is the right table.")
    chosen_n = least_n if n is None else whole_number("N", n)
    if chosen_n < least_n:
        longest, verb = table.cases[counts.argmax()], "raised" if table.cases.noun == "case" else "was raised by"
        fault = f'N cannot be {chosen_n}: {table.cases.noun} "{longest}" {verb} {counted(least_n, table.items.noun)}.'
        raise Misfit(fault, f"The least N allowed is {least_n}.", "n")
    top, inferred = _top_of_scale(table, scale_max)
    notices = tuple(_notices(table, top, inferred, table.empty_cases))
    return MetricFrequency(table, chosen_n, least_n, n is not None, top, not inferred, notices)


def _top_of_scale(table: Table, scale_max: object) -> tuple[float | tuple[float, ...], tuple[str, ...]]:
    """The top of the scale, and the items for which it was inferred."""
    what, largest = "The top of the scale", float(table.scores.max())
    if scale_max is None:
        return largest, table.items
    top: float | tuple[float, ...]
    if isinstance(scale_max, Iterable) and not isinstance(scale_max, str):
        given = by_item(what, scale_max, table.items)
        top = tuple(finite_number(f'{what} for "{item}"', given.get(item, largest)) for item in table.items)
        inferred = tuple(item for item in table.items if item not in given)
    else:
        top, inferred = finite_number(what, scale_max), ()
    tops = np.full(len(table.items), top)
    if tops.min() <= 0:
        raise InputError(f"{what} cannot be {tops.min():g}. Give a number above 0.")
    if tops.min() < largest and (above := table.scores > tops).any():
        item = int(above.argmax()) % len(tops)
        fault = f"{table.first_cell(above)} is above the top of the scale, {tops[item]:g}."
        raise Misfit(fault, "Correct the cell, or raise the top.", "scale_max", table.items[item])
    return top, inferred


def _notices(
    table: Table, top: float | tuple[float, ...], inferred: tuple[str, ...], empty: Labels
) -> Iterator[Notice]:
    if inferred:
        value = top[table.items.index(inferred[0])] if isinstance(top, tuple) else top
        text = f"The top of the scale was inferred as {value:g}, the largest score in the table"
        yield (
            Notice(text)
            if inferred == table.items
            else Notice(f"{text}, for {counted(len(inferred), 'item')}", items=inferred)
        )
    else:
        yield Notice(f"The top of the scale was given {'for each item' if isinstance(top, tuple) else f'as {top:g}'}")
    if empty:
        yield empty.notice(f"Kept {empty.counted} that {'raised no item' if empty.noun == 'case' else 'nobody raised'}")
