"""Tests that flip the sign of whole units' contributions (the wild bootstrap).

Permuting assumes that blocks could stand in for each other. Those of unequal size cannot, as a small one is noisier,
and neither can a unit's numbers that run with time. A mirrored unit keeps its value and its noise.
"""

import numpy as np

from mfpy.core.arrays import Floats
from mfpy.core.resampling import p_value
from mfpy.core.sampling import Chance
from mfpy.inference.estimates import sum_by
from mfpy.inference.grouping import Grouping
from mfpy.inference.pair_means import block_sums, run_starts
from mfpy.inference.permanova import explained_by_numbers


class Mirror:
    """`count` seeded mirrorings of a grouping's units, after the real data."""

    def __init__(self, grouping: Grouping, count: int) -> None:
        codes, self.units = grouping.block_codes, grouping.block_units
        flips = np.sign(Chance().uniforms(count * grouping.unit_count) - 0.5).reshape(count, -1)
        self.signs = np.vstack([np.ones(grouping.unit_count), flips])
        if grouping.numbers is None:
            columns = (codes[:, None] == np.arange(len(grouping.levels))) / np.sqrt(sum_by(codes))
        else:
            columns = grouping.numbers[codes, None]
        self.contrasts: Floats = columns - columns.mean(axis=0)

    def test_squares(self, squares: Floats) -> float:
        """PERMANOVA's p, from the blocks' squared dissimilarities between different units."""
        apart = self.units[:, None] != self.units
        means = np.einsum("ij,ij->i", squares, apart) / apart.sum(axis=1)
        terms = squares - means[:, None]
        terms -= means - means.mean()
        terms *= apart
        terms *= np.einsum("ik,jk->ij", self.contrasts, self.contrasts)
        explained = explained_by_numbers(block_sums(terms, self.units), self.signs)
        return p_value(explained[0], explained[1:])

    def explain(self, values: Floats) -> Floats:
        """For each mirroring, the sum of squares that the attribute explains of one value for each block, as a multiple
        of what chance explains."""
        parts = np.add.reduceat(self.contrasts * (values - values.mean())[:, None], run_starts(self.units)).round(12)
        sums = np.einsum("pu,ku->pk", self.signs, parts.T.copy())
        explained: Floats = ((sums**2).sum(axis=1) / ((parts**2).sum() or 1)).round(10)
        return explained
