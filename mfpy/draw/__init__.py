"""Figures as self-contained SVG. Each also shows in a notebook."""

from mfpy.draw.courses import arm_trajectories, first_list_chart, role_trajectories, saturation_curve
from mfpy.draw.dendrograms import dendrogram
from mfpy.draw.dots import dot_plot
from mfpy.draw.figure import Figure
from mfpy.draw.grids import item_heat_map, person_change, problem_grid
from mfpy.draw.groups import Groups
from mfpy.draw.intervals import family_chart, frequency_chart, group_similarities, telling_chart
from mfpy.draw.layouts import LAYOUTS
from mfpy.draw.maps import scaling_map
from mfpy.draw.panels import small_trees
from mfpy.draw.plots import curves, histogram, shepard, tree_fit, two_measures
from mfpy.draw.profiles import profile_chart
from mfpy.draw.shading import heat_map
from mfpy.draw.trees import fit_text, tree, tree_path

__all__ = [
    "LAYOUTS",
    "Figure",
    "Groups",
    "arm_trajectories",
    "curves",
    "dendrogram",
    "dot_plot",
    "family_chart",
    "first_list_chart",
    "fit_text",
    "frequency_chart",
    "group_similarities",
    "heat_map",
    "histogram",
    "item_heat_map",
    "person_change",
    "problem_grid",
    "profile_chart",
    "role_trajectories",
    "saturation_curve",
    "scaling_map",
    "shepard",
    "small_trees",
    "telling_chart",
    "tree",
    "tree_fit",
    "tree_path",
    "two_measures",
]
