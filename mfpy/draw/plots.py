"""Plots on two axes: scatter plots, curves and the histogram."""

from collections.abc import Mapping, Sequence
from xml.etree.ElementTree import Element

import numpy as np

from mfpy.core.arrays import Floats
from mfpy.core.errors import InputError, counted
from mfpy.core.proximity import Proximity
from mfpy.core.sampling import sample_pairs
from mfpy.draw.axes import Frame, Scale
from mfpy.draw.figure import ACCENT, HIGHLIGHT, Figure, Point, box, figure, stroke
from mfpy.draw.groups import colour, markers, with_key
from mfpy.scaling import Map
from mfpy.trees import Tree

WIDTH, HEIGHT = 400, 300
MOST_POINTS = 5_000
"""A plot of more pairs than this shows a seeded sample."""


def _frame(x: Sequence[float] | Floats, y: Sequence[float] | Floats) -> Frame:
    return Frame.of(
        Scale.covering(float(np.min(x)), float(np.max(x)), 0, WIDTH),
        Scale.covering(float(np.min(y)), float(np.max(y)), 0, HEIGHT),
    )


def _curve(points: Sequence[Point], ink: str) -> Element:
    return stroke("M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in dict.fromkeys(points)), ink, 1.5)


def _against(x: str, y: str) -> str:
    """A plot's description. A capital stays where it is no mere opening, as in `N` or `MF`."""
    return f"{y} against {x[0].lower() + x[1:] if x[1:2].islower() else x}."


def scatter(title: str, x: Floats, y: Floats, titles: tuple[str, str], line: Floats | None, note: str) -> Figure:
    """One dot for each pair of cases. `line` holds, for each x, the height of a line to compare with."""
    frame = _frame(x, y if line is None else np.concatenate([y, line]))
    dots = "".join(f"M{frame.x(a):.1f} {frame.y(b):.1f}h.01" for a, b in zip(x.tolist(), y.tolist(), strict=True))
    size, opacity = (7, 0.9) if len(x) < 100 else (3.5, 0.55) if len(x) < 1500 else (2.6, 0.6)
    trace = None if line is None else [frame.place(a, b) for a, b in sorted(zip(x, line, strict=True))]
    return figure(
        title,
        f"{_against(*titles)} {note}",
        frame.width,
        frame.height,
        frame.axes(*titles),
        stroke(dots, ACCENT, size, stroke_linecap="round", stroke_opacity=opacity),
        _curve(trace, HIGHLIGHT) if trace else None,
    ).captioned(note)


def _pairs_note(shown: int, cases: int) -> str:
    pairs = cases * (cases - 1) // 2
    return counted(pairs, "pair") if shown == pairs else f"A sample of {shown:,} of {pairs:,} pairs"


def tree_fit(tree: Tree, proximity: Proximity) -> Figure:
    """Show how well a tree fits, with a dot for each pair: its path length against its dissimilarity.

    Parameters
    ----------
    tree : Tree
    proximity : Proximity
        The matrix that was fitted. It may list its cases in another order.

    Returns
    -------
    Figure

    Raises
    ------
    InputError
        If the two have different cases.

    Examples
    --------
    >>> overall = mfpy.metric_frequency(table).overall
    >>> mfpy.draw.tree_fit(mfpy.additive_tree(overall), overall).title
    'Fit of the tree'
    """
    if set(tree.labels) != set(proximity.labels):
        raise InputError(f"The matrix and the tree have different {tree.labels.noun}s. Use the matrix that was fitted.")
    leaves = np.argsort(proximity.positions(tree.labels))
    first, second = proximity.sample_pairs(MOST_POINTS)
    given = proximity.as_dissimilarity(proximity.values[first, second])
    note = f"{_pairs_note(len(given), len(proximity))}. The line is a perfect fit."
    titles = ("Dissimilarity", "Path length in the tree")
    return scatter("Fit of the tree", given, tree.path_lengths(leaves[first], leaves[second]), titles, given, note)


def shepard(mapped: Map, proximity: Proximity) -> Figure:
    """Show how well a map fits, with a dot for each pair: its distance against its dissimilarity.

    Parameters
    ----------
    mapped : Map
    proximity : Proximity
        The matrix that the map was made from.

    Returns
    -------
    Figure

    Examples
    --------
    >>> overall = mfpy.metric_frequency(table).overall
    >>> mfpy.draw.shepard(mfpy.mds(overall), overall).title
    'Shepard plot'
    """
    given, distances, disparities = mapped.shepard(proximity, *proximity.sample_pairs(MOST_POINTS))
    note = f"{_pairs_note(len(given), len(proximity))}. The line is a perfect fit."
    return scatter("Shepard plot", given, distances, ("Dissimilarity", "Distance on the map"), disparities, note)


def two_measures(first: Proximity, second: Proximity) -> Figure:
    """Show how two measures agree, with a dot for each pair of the cases that both have.

    Parameters
    ----------
    first, second : Proximity
        Across and up.

    Returns
    -------
    Figure

    Examples
    --------
    >>> overall = mfpy.metric_frequency(table).overall
    >>> mfpy.draw.two_measures(overall, mfpy.pairwise(table, "jaccard")).description
    'Jaccard similarity against overall MF similarity. 3 pairs.'
    """
    others, labels = set(second.labels), first.labels.select(first.order) if first.order_free else sorted(first.labels)
    shared = [label for label in labels if label in others]
    i, j = sample_pairs(len(shared), MOST_POINTS)
    x, y = (matrix.values[(rows := matrix.positions(shared))[i], rows[j]] for matrix in (first, second))
    return scatter("Two measures", x, y, (first.name, second.name), None, f"{_pairs_note(len(x), len(shared))}.")


def curves(title: str, x: Sequence[float], series: Mapping[str, Sequence[float]], titles: tuple[str, str]) -> Figure:
    """Draw a line with symbols for each of several series.

    Parameters
    ----------
    title : str
    x : sequence of float
    series : mapping of str to sequence of float
        Each line's name, and its value at each `x`.
    titles : (str, str)
        Of the horizontal and the vertical axis.

    Returns
    -------
    Figure

    Examples
    --------
    >>> means = [mfpy.metric_frequency(table, n).overall.summary().mean for n in (4, 8, 16)]
    >>> mfpy.draw.curves("As N grows", [4, 8, 16], {"Overall MF": means}, ("N", "Mean")).description
    'Mean against N.'
    """
    frame = _frame(x, [0, *(value for values in series.values() for value in values)])
    lines = [list(map(frame.place, x, values)) for values in series.values()]
    drawn = figure(
        title,
        _against(*titles),
        frame.width,
        frame.height,
        frame.axes(*titles),
        ([_curve(points, colour(level)), markers(points, level)] for level, points in enumerate(lines)),
    )
    return with_key(drawn, "", series)


def histogram(proximity: Proximity) -> Figure:
    """Show how many pairs have each value.

    Parameters
    ----------
    proximity : Proximity

    Returns
    -------
    Figure

    Examples
    --------
    >>> overall = mfpy.metric_frequency(table).overall
    >>> mfpy.draw.histogram(overall).description
    'Overall MF similarity, most often between ...'
    """
    edges, counts = proximity.histogram(min(30, max(5, len(proximity))))
    frame = _frame(edges, [0, max(5, counts.max())])
    bars = (
        box(frame.x(low), frame.y(count), max(1, frame.x(high) - frame.x(low) - 1), frame.y(0) - frame.y(count), ACCENT)
        for low, high, count in zip(edges, edges[1:], counts, strict=False)
    )
    peak = counts.argmax()
    description = f"{proximity.name}, most often between {edges[peak]:.3g} and {edges[peak + 1]:.3g}."
    return figure("Histogram", description, frame.width, frame.height, bars, frame.axes(proximity.name, "Pairs"))
