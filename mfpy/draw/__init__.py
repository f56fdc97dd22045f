"""Figures as self-contained SVG. Each also shows in a notebook."""

from mfpy.draw.dendrograms import dendrogram
from mfpy.draw.dots import dot_plot
from mfpy.draw.figure import Figure
from mfpy.draw.groups import Groups, cluster_names
from mfpy.draw.layouts import LAYOUTS
from mfpy.draw.plots import curves, histogram, scaling_map, shepard, tree_fit, two_measures
from mfpy.draw.profiles import profile_chart
from mfpy.draw.shading import heat_map
from mfpy.draw.trees import fit_text, tree, tree_path

__all__ = [
    "LAYOUTS",
    "Figure",
    "Groups",
    "cluster_names",
    "curves",
    "dendrogram",
    "dot_plot",
    "fit_text",
    "heat_map",
    "histogram",
    "profile_chart",
    "scaling_map",
    "shepard",
    "tree",
    "tree_fit",
    "tree_path",
    "two_measures",
]
