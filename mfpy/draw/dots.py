"""A number in each cluster, as a dot plot."""

import numpy as np
from numpy.typing import ArrayLike

from mfpy.clustering import ClusterMean, NumberByCluster
from mfpy.clustering.membership import cluster_indices
from mfpy.core.arrays import Floats
from mfpy.core.attributes import Attribute
from mfpy.core.errors import InputError, counted
from mfpy.core.markup import tag
from mfpy.draw.axes import AXIS_HEIGHT, Scale, horizontal_axis
from mfpy.draw.figure import BOLD, LINE, MARGIN, MUTED, Figure, Point, figure, segment, stroke, text, text_width, widest
from mfpy.draw.groups import Names, cluster_names, markers, with_sign
from mfpy.draw.names import shorten, shorten_all

WIDTH = 440
STACK = 44
"""The height that a cluster's dots may fill."""
ROW = STACK + 28


def dot_plot(
    compared: NumberByCluster, membership: ArrayLike, attribute: Attribute, title: str, names: Names = None
) -> Figure:
    """Show a number, such as age, in each cluster: a dot for each case, and the mean with its interval.

    Parameters
    ----------
    compared : NumberByCluster
        From `mfpy.clustering.number_by_cluster`.
    membership : array of int
    attribute : Attribute
        Both as they were given to that.
    title : str
        The attribute's name, for the axis.
    names : mapping of int to str, or sequence of str, optional
        What you call the clusters, by their numbers or in order from 1.

    Returns
    -------
    Figure

    Raises
    ------
    InputError
        If the comparison was made from other clusters or another attribute.

    Examples
    --------
    >>> from mfpy.clustering import number_by_cluster
    >>> clusters, ages = [1, 1, 2, 2], Attribute([31, 35, 52, 60])
    >>> mfpy.draw.dot_plot(number_by_cluster(clusters, ages), clusters, ages, "Age").title
    'Age by cluster'
    """
    clusters, numbers, means = cluster_indices(membership, len(attribute)), attribute.numbers, compared.clusters
    values = [np.sort(numbers[(clusters == cluster) & ~np.isnan(numbers)]) for cluster in range(clusters.max() + 1)]
    if [len(own) for own in values] != [mean.n for mean in means]:
        raise InputError("The comparison is of other clusters or another attribute. Give those that it was made from.")
    shown, title = shorten_all(cluster_names(range(1, len(means) + 1), names), 170), shorten(title, WIDTH)
    rows = [f"{name} (n = {mean.n:,})" for name, mean in zip(shown, means, strict=True)]
    ends = [np.nanmin(numbers), np.nanmax(numbers), *(end for mean in means for end in mean.interval or ())]
    left = MARGIN + max(widest(rows), BOLD * text_width("Cluster")) + 16
    scale = Scale.covering(float(min(ends)), float(max(ends)), left, left + WIDTH)
    floors = [MARGIN + LINE + ROW * row + STACK for row in range(len(rows))]
    radius, base = 3.0 if len(numbers) <= 300 else 1.6, floors[-1] + 24
    columns = [_stacked(own, scale, 2 * radius) for own in values]
    step = min(2 * radius, STACK / max(height + 1 for column in columns for _, height in column))
    dots = (
        markers([(x, floor - step * height) for x, height in column], level, radius)
        for level, (column, floor) in enumerate(zip(columns, floors, strict=True))
    )
    drawn = figure(
        f"{title} by cluster",
        f"One dot for each case, with the mean and its 95% interval in each of {counted(len(rows), 'cluster')}.",
        scale.end + scale.overhang + MARGIN,
        base + AXIS_HEIGHT + MARGIN,
        stroke(
            "".join(segment((x, MARGIN + LINE), (x, base)) for x, _ in scale.ticks()),
            MUTED,
            0.5,
            stroke_dasharray="1 3",
        ),
        text("Cluster", left - 16, MARGIN + LINE / 2, "end", font_weight="bold"),
        (text(row, left - 16, floor, "end") for row, floor in zip(rows, floors, strict=True)),
        tag("g", dots, fill_opacity=0.85),
        stroke("".join(_bar(mean, scale, floor + 12) for mean, floor in zip(means, floors, strict=True)), width=1.8),
        horizontal_axis(scale, base, title),
    )
    drawn = with_sign(drawn, stroke(f"M0 {LINE / 2}h20m-10 -5v10", width=1.8), "Mean, with its 95% interval")
    return drawn.captioned(f"Left out as blank: {counted(compared.blanks, 'case')}") if compared.blanks else drawn


def _stacked(values: Floats, scale: Scale, width: float) -> list[Point]:
    """For each of the sorted values, its pixel and its place in a stack. A dot goes on the lowest place with room."""
    lasts: list[float] = []
    points: list[Point] = []
    for x in map(scale, values.tolist()):
        place = next((place for place, last in enumerate(lasts) if x - last >= width), len(lasts))
        lasts[place : place + 1] = [x]
        points.append((x, place))
    return points


def _bar(mean: ClusterMean, scale: Scale, y: float) -> str:
    if mean.mean is None:
        return ""
    x, (low, high) = scale(mean.mean), mean.interval or (mean.mean, mean.mean)
    return segment((scale(low), y), (scale(high), y)) + segment((x, y - 5), (x, y + 5))
