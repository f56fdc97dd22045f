"""The silhouette that data without clusters reaches, when it is clustered in the same way."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Literal, NamedTuple

import numpy as np

from mfpy.clustering.chance import clouds, shuffled_table
from mfpy.clustering.partitions import cluster_again
from mfpy.clustering.recipe import Recipe
from mfpy.clustering.source import rows_of
from mfpy.core.canonical import canonical_table
from mfpy.core.errors import InputError
from mfpy.core.progress import Progress
from mfpy.core.proximity import Proximity
from mfpy.core.sampling import Chance
from mfpy.core.table import Table

Reference = Literal["shuffles", "cloud"]
Compare = Callable[[Table], Proximity]
Origin = tuple[Table, Compare]

DEVIATIONS = 3
"""Chance reaches the draws' mean silhouette plus this many of their SDs."""
MOST_DRAWS = 30
"""Under 100 cases there are more draws, up to this: they are quick, and their silhouettes vary more."""
MOST_IN_CLOUD = 400
"""A cloud's cost grows with the cube of its cases."""


class Effort(NamedTuple):
    """The most cases and the most scores in one draw, and the number of draws."""

    cases: int
    scores: int
    draws: int


QUICK, THOROUGH = Effort(200, 10_000, 12), Effort(800, 40_000, 8)


class Reach(NamedTuple):
    """What chance reaches, what was drawn to find that, and how many cases each draw had."""

    silhouette: float
    reference: Reference
    cases: int


class Baseline:
    """Draws for the cases that `recipe` keeps, each put in `count` clusters. They are shuffles of the table, or clouds
    if there is no table or its measure is undefined for most shuffles."""

    def __init__(self, recipe: Recipe, proximity: Proximity, origin: Origin | None, count: int) -> None:
        self.recipe, self.proximity, self.count = recipe, proximity, count
        self.labels = proximity.labels.select(recipe.kept(proximity))
        self.origin = origin and (canonical_table(origin[0].select(rows_of(origin[0], self.labels))), origin[1])

    def measure(self, effort: Effort, progress: Progress) -> Reach:
        cases = len(self.labels)
        size, wanted = min(cases, effort.cases), min(max(effort.draws, 100 * effort.draws // cases), MOST_DRAWS)
        widths = []
        if self.origin:
            affordable = effort.scores * cases // max(1, int(np.count_nonzero(self.origin[0].scores)))
            size = min(size, max(60, 4 * self.count, affordable))
            widths = self._silhouettes(_shuffles(*self.origin, size), wanted, progress)
        reference: Reference = "shuffles"
        if len(widths) < wanted:
            size, reference = min(size, MOST_IN_CLOUD), "cloud"
            sample = self.proximity.select(self.labels.select(Chance().permutation(cases)[:size]))
            widths = self._silhouettes(clouds(sample), wanted, progress)
        return Reach(float(np.clip(np.mean(widths) + DEVIATIONS * np.std(widths, ddof=1), 0, 1)), reference, size)

    def _silhouettes(self, draws: Iterator[Proximity], wanted: int, progress: Progress) -> list[float]:
        widths = []
        for draw in islice(draws, wanted):
            widths.append(
                cluster_again(self.recipe, draw, self.proximity.positions(draw.labels), self.count).silhouette
            )
            progress(len(widths) / wanted)
        return widths


def _shuffles(table: Table, compare: Compare, size: int) -> Iterator[Proximity]:
    """Each shuffle is of a new sample, so that one odd sample cannot set the bar too low."""
    chance = Chance()
    for _ in range(2 * MOST_DRAWS):
        with suppress(InputError):  # A shuffle can make a case for which the measure is undefined.
            yield compare(shuffled_table(table.select(chance.permutation(len(table.cases))[:size].tolist()), chance))
