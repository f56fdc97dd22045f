"""Layouts as geometry, on random trees of every shape."""

import math
import random

import numpy as np
import pytest

from mfpy.draw import layouts
from mfpy.draw.axes import Scale
from mfpy.draw.figure import LINE
from tests.geometry import overlapping


def random_shape(leaves, seed):
    """Bushy or chain-like, with nodes of several children and many branches of length 0."""
    draw = random.Random(seed)
    children, tops = [()] * leaves, list(range(leaves))
    while len(tops) > 1:
        if seed % 2:
            draw.shuffle(tops)
        count = min(len(tops), draw.choice([2, 2, 2, 5]))
        children.append(tuple(draw.sample(tops[-count:], count)))
        tops[-count:] = [len(children) - 1]
    depths, order, pending = [0.0] * len(children), [], tops
    while pending:
        node = pending.pop()
        order += [node] * (node < leaves)
        for child in reversed(children[node]):
            depths[child] = depths[node] + draw.choice([0, 0, 0.01, draw.random()])
            pending.append(child)
    return layouts.Shape(children, order, depths)


CASES = [(leaves, seed) for leaves in (2, 3, 4, 7, 40, 150) for seed in range(12)]


@pytest.mark.parametrize("name", layouts.LAYOUTS)
def test_branches_are_to_scale(name):
    for leaves, seed in CASES:
        shape = random_shape(leaves, seed)
        layout = getattr(layouts, name)(shape, 9)
        for node, parent in enumerate(shape.parents()):
            length = (shape.depths[node] - shape.depths[parent]) * layout.pixels_per_unit
            assert math.dist(layout.nodes[node], layout.corners[node]) == pytest.approx(length, abs=1e-6)


@pytest.mark.parametrize("name", layouts.LAYOUTS)
def test_labels_of_any_length_stay_apart(name):
    for leaves, seed in CASES:
        layout = getattr(layouts, name)(random_shape(leaves, seed), 9)
        along = np.array([(math.cos(angle), math.sin(angle)) for angle in layout.directions])
        across, starts = along[:, ::-1] * (-1, 1) * LINE / 2, np.array(layout.starts)
        ends = starts + 2000 * along
        assert not overlapping(np.stack([starts - across, ends - across, ends + across, starts + across], axis=1))


def test_the_overlap_check_sees_an_overlap():
    square = np.array([(0, 0), (10, 0), (10, 10), (0, 10)])
    assert overlapping(np.array([square, square + 20, square + 5])) == [(0, 2)]


@pytest.mark.parametrize(
    ("low", "high"), [(0, 0), (5, 5), (-3, 0.2), (0.31, 0.32), (1e8, 1e8 + 1), (0, 1e-9), (0, 3e20)]
)
def test_a_scale_covers_its_values_and_its_ticks_tell_the_truth(low, high):
    scale = Scale.covering(low, high, 0, 400)
    assert -1e-3 <= scale(low) <= scale(high) <= 400.001
    ticks = scale.ticks()
    assert len(ticks) >= 2
    for pixel, label in ticks:
        assert scale(float(label.replace("−", "-").replace(",", ""))) == pytest.approx(pixel, abs=0.01)
