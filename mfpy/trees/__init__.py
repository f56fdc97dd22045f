"""Additive trees: cases are leaves, and the path between two leaves stands for their dissimilarity."""

from mfpy.trees.methods import METHODS, additive_tree
from mfpy.trees.support import MAX_SUPPORT_CASES, Support, branch_support
from mfpy.trees.tree import Fit, Tree

__all__ = ["MAX_SUPPORT_CASES", "METHODS", "Fit", "Support", "Tree", "additive_tree", "branch_support"]
