"""A topology with its best lengths."""

from dataclasses import dataclass

from mfpy.arrays import Floats
from mfpy.trees.lengths import least_squares_lengths
from mfpy.trees.sums import SubtreeSums
from mfpy.trees.topology import Topology


@dataclass(frozen=True, eq=False)
class Fitted:
    """`explained` is Σ d² less the squared error, so more is better."""

    topology: Topology
    lengths: Floats
    explained: float


def fit(dissimilarities: Floats, topology: Topology) -> Fitted:
    across = SubtreeSums(dissimilarities, topology).across()
    lengths = least_squares_lengths(topology, across)
    return Fitted(topology, lengths, float((lengths * across).sum()))
