"""From a table of scores to a proximity matrix: MF, the classic measures, and help in choosing."""

from mfpy.measures.advice import advice
from mfpy.measures.catalogue import MEASURES, Measure
from mfpy.measures.checks import Agreement, MetricCheck, check_metric, rank_correlation
from mfpy.measures.explanation import Pair, PairItem
from mfpy.measures.gaps import BLANKS
from mfpy.measures.gower import TYPES
from mfpy.measures.metric_frequency import PARTS, MetricFrequency, metric_frequency
from mfpy.measures.pairwise import CONVERSIONS, STANDARDISATIONS, pairwise

__all__ = [
    "BLANKS",
    "CONVERSIONS",
    "MEASURES",
    "PARTS",
    "STANDARDISATIONS",
    "TYPES",
    "Agreement",
    "Measure",
    "MetricCheck",
    "MetricFrequency",
    "Pair",
    "PairItem",
    "advice",
    "check_metric",
    "metric_frequency",
    "pairwise",
    "rank_correlation",
]
