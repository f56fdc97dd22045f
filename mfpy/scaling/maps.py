"""The map, and the three ways to make one."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from mfpy.core.arrays import Floats, Indices, pair_values, read_only
from mfpy.core.display import Shown
from mfpy.core.errors import InputError, Notice, check_choice, counted
from mfpy.core.labels import Labels
from mfpy.core.progress import Progress, no_progress, span
from mfpy.core.proximity import Proximity
from mfpy.measures.options import whole_number
from mfpy.scaling.classical import EXACT_SHARE_LIMIT, inner_products, negative_share, principal_coordinates
from mfpy.scaling.monotone import Monotone
from mfpy.scaling.smacof import MOST_STEPS, Pairs, separated, smacof, sum_of_squares

METHODS = {"classical": "Classical MDS", "metric": "Metric MDS", "nonmetric": "Non-metric MDS"}
SMACOF_LIMIT = 2_000
MOST_DIMENSIONS = 10


@dataclass(frozen=True, eq=False, repr=False)
class Map(Shown, table=["labels", "coordinates"]):
    """The cases as points, from `mds`.

    Attributes
    ----------
    coordinates : ndarray
        Cases × dimensions, centred and on principal axes.
    stress : float
        Kruskal's stress-1, √(Σ (d − d̂)² / Σ d²), for map distances d and disparities d̂. It is 0 for a perfect map.
    negative_share, negative_share_sampled
        For a classical map: how far the dissimilarities are from Euclidean, and whether that is an estimate.
    notices : tuple of Notice
        Reasons to doubt the map.

    Examples
    --------
    >>> mfpy.mds(mfpy.pairwise(table)).coordinates.shape
    (3, 2)
    """

    labels: Labels
    method: str
    coordinates: Floats
    stress: float
    negative_share: float | None = None
    negative_share_sampled: bool = False
    notices: tuple[Notice, ...] = ()
    _disparities: Floats | None = None
    _places: Indices | None = None

    def __repr__(self) -> str:
        shape = f"{self.labels.counted} in {counted(self.coordinates.shape[1], 'dimension')}"
        return f"Map({self.method}, {shape}, stress {self.stress:.3f})"

    def shepard(self, proximity: Proximity, first: ArrayLike, second: ArrayLike) -> tuple[Floats, Floats, Floats]:
        """Dissimilarities, map distances and disparities for some pairs of distinct cases, as from `sample_pairs`.
        The disparities are those of the fit to all pairs. Unless the map is non-metric, they are the dissimilarities.
        """
        if proximity.labels != self.labels:
            raise InputError(
                f"The matrix and the map have different {self.labels.noun}s. Use the matrix that was mapped."
            )
        i, j, n = np.minimum(first, second), np.maximum(first, second), len(self.labels)
        if ((i < 0) | (i == j) | (j >= n)).any():
            raise InputError(f"Each pair must be two different positions from 0 to {n - 1}.")
        dissimilarities = proximity.as_dissimilarity(proximity.values[i, j])
        distances = np.linalg.norm(self.coordinates[i] - self.coordinates[j], axis=1)
        if self._disparities is None or self._places is None:
            return dissimilarities, distances, dissimilarities.copy()
        i, j = np.sort(self._places[np.array([i, j])], axis=0)
        return dissimilarities, distances, self._disparities[i * (2 * n - i - 3) // 2 + j - 1]


def mds(
    proximity: Proximity, method: str = "nonmetric", dimensions: int = 2, *, progress: Progress = no_progress
) -> Map:
    """Place the cases on a map, so that alike ones lie close (multidimensional scaling).

    Parameters
    ----------
    proximity : Proximity
        For `proximity.canonical()`, the map does not depend on the order of the rows.
    method : {"nonmetric", "metric", "classical"}
        A non-metric map follows only the order of the dissimilarities, and leaves tied ones free to differ. A metric
        one follows their sizes. Both start from the classical map, and take up to 2,000 cases.
    dimensions : int
        From 1 to 10.
    progress : callable, optional
        Called with the share of the work that is done.

    Returns
    -------
    Map

    Raises
    ------
    InputError
        If there are too many cases for the method, or a dissimilarity is below 0.

    Examples
    --------
    >>> mfpy.mds(mfpy.pairwise(table), "metric")
    Map(metric, 3 cases in 2 dimensions, stress 0.000)
    """
    check_choice("The method", method, tuple(METHODS))
    dimensions = whole_number("The number of dimensions", dimensions)
    if not 1 <= dimensions <= MOST_DIMENSIONS:
        raise InputError(f"A map cannot have {dimensions} dimensions. Choose from 1 to {MOST_DIMENSIONS}.")
    if method != "classical" and len(proximity) > SMACOF_LIMIT:
        raise InputError(
            f"{METHODS[method]} takes up to {SMACOF_LIMIT:,} {proximity.labels.noun}s, "
            f"and there are {len(proximity):,}. "
            "Choose classical MDS, which takes any number."
        )
    proximity.check_distances(METHODS[method])
    # The work is done with the largest dissimilarity as the unit, so that tolerances mean the same for any measure.
    unit = proximity.dissimilarity_range()[1]
    if not unit:
        origin = read_only(np.zeros((len(proximity), dimensions)))
        return Map(proximity.labels, method, origin, 0.0, 0.0 if method == "classical" else None)
    result = (_classical if method == "classical" else _iterated)(proximity, method, dimensions, unit, progress)
    progress(1)
    places = np.argsort(proximity.order)
    return replace(result, coordinates=read_only(result.coordinates[places]), _places=places)


def _classical(proximity: Proximity, method: str, dimensions: int, unit: float, progress: Progress) -> Map:
    products = inner_products(_in_units(proximity, unit))
    coordinates = _oriented(principal_coordinates(products, dimensions, span(progress, 0, 0.4))) * unit
    share = negative_share(products, span(progress, 0.4, 0.95))
    axes, order, errors, total = coordinates.T.copy(), proximity.order, 0.0, 0.0
    for i in range(1, len(proximity)):
        distances = np.sqrt(np.square(axes[:, :i] - axes[:, i, None]).sum(axis=0))
        errors += sum_of_squares(distances - proximity.as_dissimilarity(proximity.values[order[i], order[:i]]))
        total += sum_of_squares(distances)
    sampled = len(proximity) > EXACT_SHARE_LIMIT
    return Map(proximity.labels, method, read_only(coordinates), math.sqrt(errors / total), share, sampled)


def _iterated(proximity: Proximity, method: str, dimensions: int, unit: float, progress: Progress) -> Map:
    square, pairs = _in_units(proximity, unit), Pairs(len(proximity))
    given = pair_values(square)
    start = principal_coordinates(inner_products(square), dimensions, span(progress, 0, 0.1))
    del square
    monotone = Monotone(given) if method == "nonmetric" else None
    fit = monotone.normalised if monotone else lambda distances: given
    points, settled = smacof(pairs, separated(pairs, start.T.copy(), given), fit, span(progress, 0.1, 1))
    notices = [] if settled else [Notice(f"The stress was still falling after {MOST_STEPS:,} steps")]
    distances, disparities = pairs.measure(points)[1], given
    if monotone:
        scale = math.sqrt(sum_of_squares(given) / sum_of_squares(distances))
        points, distances = points * scale, distances * scale
        disparities = monotone.exact(distances)
        notices += _doubts(given, distances, monotone, proximity.labels.noun)
    stress = math.sqrt(sum_of_squares(distances - disparities) / sum_of_squares(distances))
    coordinates = read_only(_oriented(_on_principal_axes(points.T)) * unit)
    kept = read_only(disparities * unit) if monotone else None
    return Map(proximity.labels, method, coordinates, stress, notices=tuple(notices), _disparities=kept)


def _doubts(given: Floats, distances: Floats, monotone: Monotone, noun: str) -> Iterator[Notice]:
    """The two ways in which a non-metric map can have a low stress and show little."""
    advice = "so a low stress means little. Compare it with the metric map"
    if np.mean((distances < 0.02) & (given > 0.2)) > 0.1:
        yield Notice(f"The map has drawn groups of unlike {noun}s into single points, {advice}")
    elif monotone.sizes.max() > max(1, len(given) / 2):
        yield Notice(f"Most pairs have the same dissimilarity and are free to lie at any distance, {advice}")


def _in_units(proximity: Proximity, unit: float) -> Floats:
    square = proximity.dissimilarities(proximity.order)
    square /= unit
    return square


def _on_principal_axes(coordinates: Floats) -> Floats:
    centred = coordinates - coordinates.mean(axis=0)
    rotated: Floats = centred @ np.linalg.eigh(centred.T @ centred)[1][:, ::-1]
    return rotated


def _oriented(coordinates: Floats) -> Floats:
    """Each axis turned so that the case farthest out on it (the first, among equals) is on the positive side."""
    sizes = np.abs(coordinates)
    farthest = (sizes >= sizes.max(axis=0) * (1 - 1e-6)).argmax(axis=0)
    return np.where(coordinates[farthest, np.arange(len(farthest))] < 0, -coordinates, coordinates) + 0.0
