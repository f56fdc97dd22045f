"""Additive trees: cases are leaves, and the path between two leaves stands for their dissimilarity."""

from mfpy.trees.methods import METHODS, additive_tree
from mfpy.trees.tree import Fit, Tree

__all__ = ["METHODS", "Fit", "Tree", "additive_tree"]
