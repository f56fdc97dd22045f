"""What the numbers mean for this data: how much the lists share, and what chance alone would give."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from mfpy.clustering import Source
from mfpy.clustering.chance import shuffled_table
from mfpy.clustering.source import rows_of
from mfpy.core.arrays import pair_values
from mfpy.core.canonical import canonical_table
from mfpy.core.errors import counted
from mfpy.core.progress import Progress
from mfpy.core.proximity import Proximity
from mfpy.core.sampling import Chance
from mfpy.export.sheet import shown
from mfpy.measures import pairwise
from mfpy.study.cache import step
from mfpy.study.sections.section import Block, Section

MOST_CASES = 1_000
SHUFFLES = 3


@dataclass(frozen=True)
class Baseline:
    """Among `cases`, which are all or a sample: the share of pairs with no item in common, their mean MF, and the mean
    MF of all pairs as they are and once the lists are shuffled."""

    cases: int
    apart: float
    apart_mean: float | None
    mean: float
    shuffled: float


@step("Shuffling the lists")
def _baseline(progress: Progress, proximity: Proximity, origin: Source) -> Baseline:
    sample = proximity.sample(MOST_CASES)
    table = origin.table.select(rows_of(origin.table, sample.labels))
    values, empty = pair_values(sample.values), (~table.raised.any(axis=1)).astype(np.float64)
    apart = (pair_values(pairwise(table, "jaccard").values) == 0) | (pair_values(np.outer(empty, empty)) > 0)
    chance, table, means = Chance(), canonical_table(table), []
    for done in range(SHUFFLES):
        progress(done / SHUFFLES)
        means.append(pair_values(origin.compare(shuffled_table(table, chance)).values).mean())
    apart_mean = float(values[apart].mean()) if apart.any() else None
    return Baseline(len(sample), float(apart.mean()), apart_mean, float(values.mean()), float(np.mean(means)))


class Overview(Section):
    title = "The lists"

    @property
    def applies(self) -> bool:
        return self.analysis.has_items and self.noun == "case"

    def lengths(self) -> str:
        lengths = np.count_nonzero(self.analysis.compared.raised, axis=1)
        if lengths.min() == lengths.max():
            return f"Every list has {counted(int(lengths[0]), 'item')}."
        return f"Lists have from {lengths.min():,} to {lengths.max():,} items, with a median of {np.median(lengths):g}."

    @property
    def share_raised_once(self) -> float:
        """Of the items that anyone raised, the share that only one case did."""
        counts = np.count_nonzero(self.analysis.compared.raised, axis=0)
        return int(np.count_nonzero(counts == 1)) / max(1, int(np.count_nonzero(counts)))

    def meaning(self) -> Iterator[str]:
        """What MF's values mean here."""
        if not (self.analysis.uses_mf and (origin := self.analysis.origin)):
            return
        found = self.analysis.cache.run(_baseline, self.analysis.proximity, origin)
        if found.apart_mean is None:
            yield "Every pair has at least one item in common."
        else:
            share = "Under 1%" if found.apart < 0.01 else f"{min(found.apart, 0.99 + (found.apart == 1)):.0%}"
            yield f"{share} of the pairs have no item in common. Their mean MF is {shown(found.apart_mean)}."
        yield (
            f"Shuffled lists, of the same lengths and with the same items and scores, reach a mean of "
            f"{shown(found.shuffled)}, against {shown(found.mean)} for the real ones."
        )
        if found.cases < len(self.analysis.proximity):
            yield f"These figures are from a sample of {found.cases:,} cases."

    def report(self) -> Iterator[Block]:
        yield " ".join([self.lengths(), *self.meaning()])
