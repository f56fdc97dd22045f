"""Metric-frequency similarity for open-ended data, with additive trees, clusters and maps."""

from mfpy import coding, draw, export
from mfpy.clustering import linkage
from mfpy.core.errors import InputError, Notice, Question
from mfpy.core.proximity import Proximity
from mfpy.core.table import Table
from mfpy.inference import compare_groups, match
from mfpy.measures import MEASURES, metric_frequency, pairwise
from mfpy.read import read_matrix, read_table
from mfpy.scaling import mds
from mfpy.study.analysis import Analysis
from mfpy.study.files import Files
from mfpy.study.notebook import Tables
from mfpy.study.settings import Settings
from mfpy.trees import additive_tree
from mfpy.version import __version__

__all__ = [
    "MEASURES",
    "Analysis",
    "Files",
    "InputError",
    "Notice",
    "Proximity",
    "Question",
    "Settings",
    "Table",
    "Tables",
    "__version__",
    "additive_tree",
    "coding",
    "compare_groups",
    "draw",
    "export",
    "linkage",
    "match",
    "mds",
    "metric_frequency",
    "pairwise",
    "read_matrix",
    "read_table",
]
