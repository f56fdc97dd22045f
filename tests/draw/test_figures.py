import base64
import io
import re

import numpy as np
import pytest
from lxml import etree
from PIL import Image

import mfpy
from mfpy import draw
from mfpy.core.labels import Labels
from mfpy.draw.shading import block_means
from mfpy.trees import Fit, Tree
from tests.samples import AWKWARD, scores

SVG = {"s": "http://www.w3.org/2000/svg"}


def parsed(figure):
    return etree.fromstring(figure.svg)


def proximity(cases, labels=None):
    return mfpy.metric_frequency(mfpy.Table(scores(cases, 20), labels)).overall


@pytest.mark.parametrize("layout", draw.LAYOUTS)
def test_labels_stay_text(layout):
    svg = parsed(draw.tree(mfpy.additive_tree(proximity(6, [*AWKWARD, "bell\a"])), layout))
    assert svg.xpath("//s:text[@data-case]/text()", namespaces=SVG) == [*AWKWARD, "bell\ufffd"]


def test_the_scale_bar_measures_the_branches():
    tree = mfpy.additive_tree(proximity(12))
    svg = parsed(draw.tree(tree))
    start, end = map(float, re.match(r"M([\d.]+) .*H([\d.]+)", svg.find(".//*[@class='scale-bar']").get("d")).groups())
    unit = float(next(text for text in svg.itertext() if text.endswith(" dissimilarity")).split()[0])
    branches = [
        re.findall(r"([\d.]+) [\d.]+", part) for part in svg.find(".//*[@class='branches']").get("d").split("M")
    ]
    drawn = [(float(xs[-1]) - float(xs[0])) * unit / (end - start) for xs in branches[1:]]
    assert drawn == pytest.approx(tree.lengths[:-1], abs=1e-3)
    assert f"stress = {tree.fit.stress:.3f}" in "".join(svg.itertext())


def test_the_lit_path_is_as_long_as_the_path():
    tree = mfpy.additive_tree(proximity(15))

    def length(pair):
        pieces = [
            np.array(re.findall(r"-?[\d.]+", p), float) for p in draw.tree_path(tree, "unrooted", pair).split("M")[1:]
        ]
        return sum(np.hypot(*(piece[-2:] - piece[:2])) for piece in pieces)

    paths = tree.paths() + tree.fit.constant
    assert length((0, 9)) / length((3, 4)) == pytest.approx(paths[0, 9] / paths[3, 4], rel=1e-3)


@pytest.mark.parametrize("layout", draw.LAYOUTS)
def test_a_chain_of_5000_leaves_draws(layout):
    n = 5000
    children = [()] * n + [(0, 1)] + [(n + step, step + 2) for step in range(n - 2)]
    lengths = np.append(np.ones(2 * n - 2), 0)
    tree = Tree(Labels(f"P{k}" for k in range(n)), tuple(children), lengths, "nj", Fit(0, 1, 0, 0), np.zeros(n))
    assert len(parsed(draw.tree(tree, layout, pair=(0, n - 1))).xpath("//*[@data-case]")) == n
    assert tree.newick().count("(") == n - 1


def test_block_means_leave_out_the_diagonal():
    values, order = proximity(23).values, np.random.default_rng(1).permutation(23)
    holed = np.where(np.eye(23), np.nan, values)[np.ix_(order, order)]
    edges = [0, 4, 9, 13, 18, 23]
    literal = [
        [np.nanmean(holed[edges[i] : edges[i + 1], edges[j] : edges[j + 1]]) for j in range(5)] for i in range(5)
    ]
    assert block_means(values, order, 5) == pytest.approx(np.array(literal))


@pytest.mark.parametrize("kind", ["similarity", "dissimilarity"])
def test_the_heat_map_is_dark_where_cases_are_alike(kind):
    alike = np.array([[1, 0.1, 0.9], [0.1, 1, 0.5], [0.9, 0.5, 1]])
    figure = draw.heat_map(mfpy.Proximity(alike if kind == "similarity" else 1 - alike, kind=kind), [0, 2, 1])
    source = parsed(figure).find(".//{*}image").get("{http://www.w3.org/1999/xlink}href")
    grey = np.array(Image.open(io.BytesIO(base64.b64decode(source.split(",")[1]))).convert("L").resize((3, 3), 0))
    assert grey[0, 1] < grey[1, 2] < grey[0, 2]


def test_a_large_heat_map_stays_small():
    assert len(draw.heat_map(proximity(1500)).svg) < 400_000


def test_the_map_has_equal_scales():
    mapped = mfpy.mds(proximity(30))
    anchors = np.array(draw.scaling_map(mapped).anchors)
    ratios = np.ptp(anchors, axis=0) / np.ptp(mapped.coordinates, axis=0)
    assert ratios[0] == pytest.approx(ratios[1], rel=2e-3)
