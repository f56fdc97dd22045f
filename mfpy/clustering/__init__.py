"""Clusters: finding them, judging them and describing them."""

from mfpy.clustering.agglomeration import linkage
from mfpy.clustering.hierarchy import Clustering, Merge
from mfpy.clustering.linkages import LINKAGES, Linkage
from mfpy.clustering.markers import Marker, Markers, marking_items
from mfpy.clustering.membership import Crosstab, adjusted_rand, crosstab
from mfpy.clustering.outside import (
    CategoryByCluster,
    ClusterMean,
    NumberByCluster,
    category_by_cluster,
    number_by_cluster,
)
from mfpy.clustering.partitions import MOST_CLUSTERS, Clusters, Partition, find_clusters
from mfpy.clustering.profiles import ItemInCluster, ItemProfile, Profile, profile
from mfpy.clustering.silhouettes import mean_silhouettes, silhouettes
from mfpy.clustering.source import Source
from mfpy.clustering.stability import Stability, cluster_stability, linkage_agreement
from mfpy.clustering.structure import Structure, check_structure, judge_clusters

__all__ = [
    "LINKAGES",
    "MOST_CLUSTERS",
    "CategoryByCluster",
    "ClusterMean",
    "Clustering",
    "Clusters",
    "Crosstab",
    "ItemInCluster",
    "ItemProfile",
    "Linkage",
    "Marker",
    "Markers",
    "Merge",
    "NumberByCluster",
    "Partition",
    "Profile",
    "Source",
    "Stability",
    "Structure",
    "adjusted_rand",
    "category_by_cluster",
    "check_structure",
    "cluster_stability",
    "crosstab",
    "find_clusters",
    "judge_clusters",
    "linkage",
    "linkage_agreement",
    "marking_items",
    "mean_silhouettes",
    "number_by_cluster",
    "profile",
    "silhouettes",
]
