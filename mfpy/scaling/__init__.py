"""Multidimensional scaling: a map on which distances stand for dissimilarities."""

from mfpy.scaling.maps import METHODS, SMACOF_LIMIT, Map, mds

__all__ = ["METHODS", "SMACOF_LIMIT", "Map", "mds"]
