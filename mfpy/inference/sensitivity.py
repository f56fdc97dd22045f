"""Does N matter? MF and its clusters as N grows."""

from dataclasses import dataclass
from typing import NamedTuple

from mfpy.clustering import Source, adjusted_rand, find_clusters
from mfpy.core.arrays import Indices
from mfpy.core.canonical import canonical_table
from mfpy.core.progress import Progress, no_progress
from mfpy.core.proximity import Proximity
from mfpy.core.sampling import sample_cases
from mfpy.measures import MetricFrequency, rank_correlation

FACTORS = (1, 1.5, 2, 3, 5, 10)
MOST_CASES = 600


class Step(NamedTuple):
    """MF at one N: its mean, and its agreement with the N in use, over pairs and over clusters."""

    n: int
    mean: float
    rank_correlation: float | None
    cluster_agreement: float


@dataclass(frozen=True)
class Sensitivity:
    """`cases` is how many took part: all, or a seeded sample. The score `part` has no N, so its steps are equal."""

    steps: tuple[Step, ...]
    cases: int
    part: str


def sensitivity(
    mf: MetricFrequency,
    method: str,
    k: int,
    progress: Progress = no_progress,
    *,
    part: str = "overall",
    refine: bool = False,
    order_free: bool = False,
) -> Sensitivity:
    """Steps from the least N allowed to ten times that.

    Parameters
    ----------
    mf, part
        MF as it is in use, and which of its parts.
    method, k, refine
        How the cases are clustered at each step, as in `find_clusters`.
    order_free
        Whether a sample is drawn in canonical order, and not by row. For refined clusters it always is.
    """
    labels = (canonical_table(mf.table) if order_free or refine else mf.table).cases
    chosen = set(labels.select(sample_cases(len(labels), MOST_CASES)))
    table = mf.table.select([row for row, case in enumerate(mf.table.cases) if case in chosen])

    def analyse(n: int) -> tuple[Proximity, Indices]:
        source = Source(table, "mf", {"part": part, "n": n, "scale_max": mf.scale_max})
        matrix = source.matrix()
        return matrix, find_clusters(matrix, source, method=method, refine=refine, k=k).best.membership

    current, clusters = analyse(mf.n)
    values = sorted({mf.n, *(round(factor * mf.least_n) for factor in FACTORS)})
    steps = []
    for done, n in enumerate(values):
        progress(done / len(values))
        other, again = (current, clusters) if n == mf.n else analyse(n)
        rho = rank_correlation(current.canonical(order_free or refine), other).rho
        steps.append(Step(n, other.summary().mean, rho, adjusted_rand(clusters, again)))
    return Sensitivity(tuple(steps), len(table.cases), part)
