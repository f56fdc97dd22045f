"""SPSS's seven linkages. Each says how far a newly joined cluster, p with q, is from every other cluster r."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from mfpy.core.arrays import Floats

Update = Callable[[Floats, Floats, float, float, float, Floats], Floats]
"""(d_pr, d_qr, d_pq, n_p, n_q, n_r) → the new cluster's row."""


@dataclass(frozen=True)
class Linkage:
    """One entry of `LINKAGES`.

    Attributes
    ----------
    title, spss : str
        Its name in menus, and in SPSS.
    squared : bool
        Whether it works on squared Euclidean distances.

    Examples
    --------
    >>> mfpy.clustering.LINKAGES["within"].spss
    'WAVERAGE'
    """

    title: str
    spss: str
    squared: bool
    update: Update = field(repr=False)


def _total(d_pr: Floats, d_qr: Floats, *_: object) -> Floats:
    """Within-groups linkage keeps B, the sum over the pairs between two clusters."""
    return d_pr + d_qr


def _mean(d_pr: Floats, d_qr: Floats, d_pq: float, n_p: float, n_q: float, n_r: Floats) -> Floats:
    return d_pr + (d_qr - d_pr) * (n_q / (n_p + n_q))


def _centroid(d_pr: Floats, d_qr: Floats, d_pq: float, n_p: float, n_q: float, n_r: Floats) -> Floats:
    return _mean(d_pr, d_qr, d_pq, n_p, n_q, n_r) - d_pq * n_p * n_q / (n_p + n_q) ** 2


def _median(d_pr: Floats, d_qr: Floats, d_pq: float, n_p: float, n_q: float, n_r: Floats) -> Floats:
    return _centroid(d_pr, d_qr, d_pq, 1, 1, n_r)


def _ward(d_pr: Floats, d_qr: Floats, d_pq: float, n_p: float, n_q: float, n_r: Floats) -> Floats:
    return ((n_r + n_p) * d_pr + (n_r + n_q) * d_qr - n_r * d_pq) / (n_r + (n_p + n_q))


LINKAGES = {
    "within": Linkage("Average linkage within groups", "WAVERAGE", False, _total),
    "between": Linkage("Average linkage between groups", "BAVERAGE", False, _mean),
    "single": Linkage("Single linkage", "SINGLE", False, lambda d_pr, d_qr, *_: np.minimum(d_pr, d_qr)),
    "complete": Linkage("Complete linkage", "COMPLETE", False, lambda d_pr, d_qr, *_: np.maximum(d_pr, d_qr)),
    "centroid": Linkage("Centroid linkage", "CENTROID", True, _centroid),
    "median": Linkage("Median linkage", "MEDIAN", True, _median),
    "ward": Linkage("Ward's method", "WARD", True, _ward),
}
