"""Statistics over the distinct pairs of a symmetric matrix, without sorting them or holding them all at once."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

import numpy as np

from mfpy.core.arrays import Floats, Indices, row_blocks
from mfpy.core.display import Shown
from mfpy.core.errors import counted

PERCENTILES = (5, 25, 75, 95)


@dataclass(frozen=True, repr=False)
class Summary(Shown):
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


def pair_blocks(square: Floats) -> Iterator[Floats]:
    """The values of the pairs i < j, in new cache-sized arrays."""
    for rows in row_blocks(len(square) - 1, len(square)):
        yield np.concatenate([square[i, i + 1 :] for i in range(rows.start, rows.stop)])


def pair_range(square: Floats) -> tuple[float, float]:
    """The least and the largest value of a pair."""
    ends = np.array([(values.min(), values.max()) for values in pair_blocks(square)])
    return float(ends.min()), float(ends.max())


def summarise(square: Floats, low: float, high: float) -> Summary:
    """The exact statistics, given the `pair_range`."""
    count = len(square) * (len(square) - 1) // 2
    mean = low if low == high else math.fsum(values.sum() for values in pair_blocks(square)) / count
    absolute = squares = 0.0
    for values in pair_blocks(square):
        values -= mean
        absolute += float(np.abs(values, out=values).sum())
        squares += float(np.square(values, out=values).sum())
    variance = squares / (count - 1) if count > 1 else None
    sd = None if variance is None else math.sqrt(variance)
    ranks = [(count - 1) // 2, count // 2, *((count * percent - 1) // 100 for percent in PERCENTILES)]
    below, above, *rest = _find_ranks(square, low, high, ranks)
    percentiles = dict(zip(PERCENTILES, rest, strict=True))
    return Summary(count, mean, sd, variance, low, high, absolute / count, (below + above) / 2, percentiles)


def _find_ranks(square: Floats, low: float, high: float, ranks: list[int]) -> list[float]:
    """The values at these ranks (from 0): count the pairs in fine bins, then order only the bins that matter."""
    bins = 4096
    scale = bins / max(high - low, 1e-300)

    def binned(values: Floats) -> Indices:
        return ((values - low) * scale).astype(np.intp)

    counts = np.zeros(bins + 1, np.intp)
    for values in pair_blocks(square):
        counts += np.bincount(binned(values), minlength=bins + 1)
    holders = np.searchsorted(np.cumsum(counts), ranks, side="right")
    wanted = np.zeros(bins + 1, bool)
    wanted[holders] = True
    kept = np.concatenate([values[wanted.take(binned(values), mode="clip")] for values in pair_blocks(square)])
    places = ranks - np.cumsum(counts * ~wanted)[holders]
    kept.partition(places)
    return [float(value) for value in kept[places]]
