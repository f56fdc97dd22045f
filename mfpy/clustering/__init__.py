"""Hierarchical clustering, and what helps to judge and describe the clusters."""

from mfpy.clustering.agglomeration import linkage
from mfpy.clustering.hierarchy import Clustering, Merge
from mfpy.clustering.linkages import LINKAGES, Linkage
from mfpy.clustering.membership import Crosstab, crosstab
from mfpy.clustering.profiles import ItemInCluster, ItemProfile, Profile, profile
from mfpy.clustering.silhouettes import mean_silhouettes, silhouettes
from mfpy.clustering.structure import Structure, check_structure

__all__ = [
    "LINKAGES",
    "Clustering",
    "Crosstab",
    "ItemInCluster",
    "ItemProfile",
    "Linkage",
    "Merge",
    "Profile",
    "Structure",
    "check_structure",
    "crosstab",
    "linkage",
    "mean_silhouettes",
    "profile",
    "silhouettes",
]
