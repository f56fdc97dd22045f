"""The search for the tree with the least squared error."""

from mfpy.arrays import Floats
from mfpy.errors import Progress, no_progress
from mfpy.trees.addtree import MAX_ADDTREE_CASES, addtree
from mfpy.trees.fitted import fit
from mfpy.trees.joining import neighbour_joining
from mfpy.trees.topology import Topology


def best_topology(dissimilarities: Floats, progress: Progress = no_progress) -> Topology:
    starts = [neighbour_joining(dissimilarities, progress)]
    if len(dissimilarities) <= MAX_ADDTREE_CASES:
        starts.append(addtree(dissimilarities))
    return max((fit(dissimilarities, start) for start in starts), key=lambda tree: tree.explained).topology
