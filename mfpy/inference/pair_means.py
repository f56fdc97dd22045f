"""Means over pairs of cases. Pairs that share a unit are not independent, so errors are counted by unit."""

from collections.abc import Iterator

import numpy as np

from mfpy.core.arrays import Flags, Floats, Indices, row_blocks
from mfpy.inference.estimates import LEAST_UNITS, Mean, sum_by


def run_starts(runs: Indices) -> Indices:
    """Where each run of equal numbers starts."""
    return np.flatnonzero(np.diff(runs, prepend=-1))


def block_sums(square: Floats, runs: Indices) -> Floats:
    """A square's sums over each pair of runs. If each run is one case, that is the square itself."""
    starts = run_starts(runs)
    if len(starts) == len(runs):
        return square
    return np.add.reduceat(np.add.reduceat(square, starts, axis=1), starts, axis=0)


class PairMean:
    """The mean of a square over the `chosen` pairs, all between different units. A unit's cases stand together."""

    def __init__(self, square: Floats, chosen: Flags, units: Indices) -> None:
        self.square, self.chosen, self.units = square, chosen, units
        sums = sum_by(units, np.einsum("ij,ij->i", square, chosen))
        counts = sum_by(units, np.count_nonzero(chosen, axis=1))
        self.total, self.taking_part = float(counts.sum()), counts > 0
        self.value = float(sums.sum()) / self.total
        left = self.total - 2 * counts
        self.enough = bool(self.taking_part.sum() >= LEAST_UNITS and left.min() > 0)
        self.shifts = 2 * (sums - self.value * counts) / np.maximum(left, 1)
        self.freedom = self.total**2 / float((counts**2).sum()) - 1

    def residuals(self, rows: slice) -> Floats:
        """What each pair adds to the mean's error."""
        part: Floats = self.square[rows] - self.value
        part *= self.chosen[rows]
        part *= 2 / self.total
        return part

    def mean(self, less: "PairMean | None" = None) -> Mean:
        """The mean, or its difference from another over the same cases.

        The jackknife counts at least twice what belongs to a pair of units and to neither alone (Efron and Stein).
        In lists that is most of the error, so the excess is taken off.
        """
        value = self.value - (less.value if less else 0)
        taking_part = self.taking_part | (less.taking_part if less else False)
        count = int(taking_part.sum())
        if not self.enough or (less and not less.enough):
            return Mean(value, count)
        jackknife = (count - 1) * float((self.shifts - (less.shifts if less else 0))[taking_part].var())
        paired = sum(float(np.einsum("ij,ij->", block, block)) for block in self._unit_residuals(less)) / 2
        return Mean(value, count, max(jackknife - paired * count / (count - 2), paired), self.freedom)

    def _unit_residuals(self, less: "PairMean | None") -> Iterator[Floats]:
        starts = run_starts(self.units)
        ends = np.append(starts[1:], len(self.units))
        for block in row_blocks(len(starts), len(self.units) ** 2 // len(starts)):
            rows = slice(starts[block.start], ends[block.stop - 1])
            part = self.residuals(rows)
            if less:
                part -= less.residuals(rows)
            if len(starts) < len(self.units):
                part = np.add.reduceat(np.add.reduceat(part, starts, axis=1), starts[block] - rows.start, axis=0)
            yield part
