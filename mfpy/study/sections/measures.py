"""Help in choosing a measure: a second one beside it, the effect of N, and whether it is a metric."""

from collections.abc import Callable, Iterator
from typing import Any

from mfpy import draw
from mfpy.core.errors import counted
from mfpy.core.progress import Progress
from mfpy.core.proximity import Proximity
from mfpy.core.table import Table
from mfpy.export.sheet import Sheet, shown
from mfpy.inference.sensitivity import Sensitivity, sensitivity
from mfpy.measures import MEASURES, MetricCheck, MetricFrequency, check_metric, pairwise, rank_correlation
from mfpy.study.cache import step
from mfpy.study.options import Measuring
from mfpy.study.sections.clusters import OnClusters
from mfpy.study.sections.section import Block, Picture


@step("Computing the second measure")
def _second(progress: Progress, table: Table, measure: str, options: dict[str, Any]) -> Proximity:
    return pairwise(table, measure, **options, progress=progress)


@step("Checking triangles")
def _triangles(progress: Progress, proximity: Proximity) -> MetricCheck:
    return check_metric(proximity, progress)


@step("Trying larger N")
def _grow(
    progress: Progress, mf: MetricFrequency, measuring: Measuring, linkage: str, refine: bool, k: int
) -> Sensitivity:
    return sensitivity(
        mf, linkage, k, progress, part=measuring.part, refine=refine, order_free=not measuring.file_order
    )


class Measures(OnClusters):
    title = "Checks of the measure"

    @property
    def applies(self) -> bool:
        return self.analysis.has_items or self.analysis.uses_mf

    def tables(self) -> dict[str, Callable[[], Sheet]]:
        return {"growing-n": self.growth} if self.analysis.uses_mf else {}

    def pictures(self) -> list[Picture]:
        dots = f"Each dot is a pair of {self.noun}s. If the dots follow one curve, both measures tell the same story."
        lines = "A larger N gives the frequency part less influence. Lines that stay high mean that N hardly matters."
        both = Picture("two-measures", dots, lambda: draw.two_measures(self.analysis.proximity, self.second))
        return [both] * self.analysis.has_items + [Picture("growing-n", lines, self._curves)] * self.analysis.uses_mf

    @property
    def second_measure(self) -> str:
        measuring = self.settings.measuring
        return measuring.second_measure or ("jaccard" if measuring.measure == "mf" else "mf")

    @property
    def second(self) -> Proximity:
        analysis = self.analysis
        return analysis.cache.run(_second, analysis.table, self.second_measure, analysis.options(self.second_measure))

    def agreement(self) -> str:
        found = rank_correlation(self.analysis.proximity, self.second)
        if found.rho is None:
            return "The rank correlation is undefined, because a measure gives every pair the same value."
        pairs = f"{'a sample of ' if found.sampled else ''}{found.pairs:,} pairs"
        return f"The rank correlation is {shown(found.rho)}, over {pairs}. At 1, both put the pairs in the same order."

    @property
    def sensitivity(self) -> Sensitivity:
        analysis, grouping = self.analysis, self.settings.grouping
        return analysis.cache.run(
            _grow, analysis.mf, self.settings.measuring, grouping.linkage, grouping.refine, analysis.k
        )

    def growth(self) -> Sheet:
        analysis, result = self.analysis, self.sensitivity
        sample = f" From a sample of {counted(result.cases, self.noun)}." * (result.cases < len(analysis.proximity))
        note = (
            f"Each N is compared with N = {analysis.mf.n}: the pairs by Spearman's correlation, and the {analysis.k} "
            f"clusters by the adjusted Rand index. 1 means no change.{sample}"
        )
        return Sheet(
            "As N grows", ["N", f"Mean {result.part} MF", "Order of pairs", "Same clusters"], result.steps, note
        )

    def _curves(self) -> draw.Figure:
        steps = self.sensitivity.steps
        series = {f"Mean {self.sensitivity.part} MF": [step.mean for step in steps]}
        if len(correlations := [s.rank_correlation for s in steps if s.rank_correlation is not None]) == len(steps):
            series["Order of pairs"] = correlations
        series["Same clusters"] = [step.cluster_agreement for step in steps]
        return draw.curves("As N grows", [step.n for step in steps], series, ("N", "Mean or agreement"))

    def metric_check(self) -> Iterator[str]:
        """Whether the dissimilarities are a metric, and then why."""
        check, noun = self.analysis.cache.run(_triangles, self.analysis.proximity), self.noun
        if not check.is_metric:
            yield "No. Trees, clusters and maps still apply, but cannot be exact."
        else:
            yield "No fault was found." if check.sampled else "Yes."
        if check.coincident_pair:
            pairs, example = counted(check.coincident, "pair"), " and ".join(check.coincident_pair)
            yield f"Distinct {noun}s are not apart in {pairs}, such as {example}."
        else:
            yield f"Every two distinct {noun}s are apart."
        sample = f" among a random sample of the {noun}s, because the matrix is large" if check.sampled else ""
        yield f"The triangle inequality fails in {check.violations:,} of {counted(check.triples, 'triple')}{sample}."
        if check.worst:
            first, middle, last = check.worst
            yield f"At worst, the detour from {first} to {last} through {middle} saves {shown(check.excess)}."

    def methods(self) -> Iterator[str]:
        if self.analysis.uses_mf:
            yield from super().methods()
            yield "To see how much N matters, MF and the clusters were computed again at other values of N."

    def report(self) -> Iterator[Block]:
        if self.analysis.uses_mf:
            yield from (self._effect_of_n(), self.growth())
        if self.settings.measuring.second_measure and self.analysis.has_items:
            yield f"The second measure was {MEASURES[self.second_measure].title}. {self.agreement()}"
            yield self.picture("two-measures")

    def _effect_of_n(self) -> str:
        steps = self.sensitivity.steps
        least = min(step.cluster_agreement for step in steps)
        tried = f"With N from {steps[0].n:,} to {steps[-1].n:,}"
        if least == 1:
            return f"{tried}, the clusters stayed the same."
        return (
            f"{tried}, the clusters' agreement with those in use fell to {shown(least)} at its lowest (adjusted Rand "
            "index, where 1 means no change)."
        )
