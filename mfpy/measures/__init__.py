"""From a table of scores to a proximity matrix: MF, the classic measures, and help in choosing."""

from mfpy.measures.explanation import Pair, PairItem
from mfpy.measures.metric_frequency import PARTS, MetricFrequency, metric_frequency

__all__ = ["PARTS", "MetricFrequency", "Pair", "PairItem", "metric_frequency"]
