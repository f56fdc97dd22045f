"""Colours: each case's patch stands at that case and has the colour that the key gives to its value."""

import re

import numpy as np
import pytest
from lxml import etree

import mfpy
from mfpy import draw
from mfpy.core.attributes import Attribute
from mfpy.draw import Groups
from tests.samples import scores

TABLE = mfpy.Table(scores(40, 20))
MATRIX = mfpy.metric_frequency(TABLE).overall
TREE = mfpy.additive_tree(MATRIX, "nj")
AGES = np.random.default_rng(0).permutation(40) + 20
ARMS = Groups("Arm", [("Group", "Single", "Waiting")[case % 3] for case in range(40)])


def patches(figure, strip):
    """The colour and the inner end of each patch in a strip."""
    paths = etree.fromstring(figure.svg).xpath("//*[@class='strip']")[strip]
    found = [(path.get("stroke"), x, y) for path in paths for x, y in re.findall(r"M(\S+) ([^L]+)", path.get("d"))]
    return [ink for ink, *_ in found], np.array([complex(float(x), float(y)) for _, x, y in found])


def key(figure):
    """The colour before each word of the key."""
    signs = etree.fromstring(figure.svg).xpath("//*[@class='legend']/*[local-name()='path']")
    return {sign.getnext().text: sign.get("fill") for sign in signs}


def colours_of_cases(figure, strip, layout="rectangular"):
    inks, places = patches(figure, strip)
    cases = np.array([complex(*anchor) for anchor in figure.anchors])
    if layout == "circular":
        apart = abs(np.angle((cases[:, None] - places.mean()) / (places - places.mean())))
    else:
        apart = abs(cases.imag[:, None] - places.imag)
    assert len(places) == len(cases) and apart.min(axis=1).max() < 0.02
    return [inks[at] for at in apart.argmin(axis=1)]


@pytest.mark.parametrize("zoomable", [False, True])
def test_each_patch_has_its_cases_colour(zoomable):
    strips = [Groups.of_clusters(np.arange(40) % 2 + 1), ARMS]
    figures = [(layout, draw.tree(TREE, layout, strips=strips, zoomable=zoomable)) for layout in draw.LAYOUTS]
    figures[2] = "rectangular", draw.heat_map(MATRIX, TREE.order, strips=strips, zoomable=zoomable)
    for layout, figure in figures:
        colours = key(figure)
        assert len(set(colours.values())) == 5
        for at, strip in enumerate(strips):
            assert colours_of_cases(figure, at, layout) == [colours[value] for value in strip.values]


def test_a_number_gets_a_gradient_that_darkens_with_it():
    figure = draw.tree(TREE, groups=Groups("Age", [str(age) for age in AGES]))
    inks = [list(bytes.fromhex(ink[1:])) for ink in colours_of_cases(figure, 0)]
    lightness = np.dot(inks, (0.299, 0.587, 0.114))[np.argsort(AGES)]
    assert (np.diff(lightness) <= 0).all() and lightness[0] - lightness[-1] > 100
    assert etree.fromstring(figure.svg).xpath("//*[@class='legend']/*/text()") == ["Age", "20", "59"]


def test_an_item_is_grey_where_it_was_not_raised():
    column = TABLE.scores[:, np.argsort(np.count_nonzero(TABLE.scores, axis=0))[10]]
    figure = draw.tree(TREE, strips=[Groups.of_scores("Sleep", column.tolist())])
    assert [ink == key(figure)["Not raised"] for ink in colours_of_cases(figure, 0)] == (column == 0).tolist()


def test_a_key_lists_numbers_by_size():
    doses = Groups("Dose", Attribute([("10", "1.5", "1.25", "-2")[case % 4] for case in range(40)], "category"))
    assert list(key(draw.tree(TREE, groups=doses))) == ["-2", "1.25", "1.5", "10"]


def test_a_picked_pair_has_a_key():
    assert f"The path from {TREE.labels[3]} to {TREE.labels[8]}" in draw.tree(TREE, pair=(3, 8)).svg
    assert "The path from" not in draw.tree(TREE).svg


def test_lists_without_scores_show_no_numbers():
    words = list(etree.fromstring(draw.item_heat_map(mfpy.Table(np.eye(3), list("ABC"), list("xyz"))).svg).itertext())
    assert words[-1] == "Raised" and "1" not in words


def test_strips_for_other_cases_are_refused():
    short = Groups("Sex", ["f", "m"])
    for attempt in (
        lambda: draw.tree(TREE, strips=[ARMS, short]),
        lambda: draw.heat_map(MATRIX, strips=[short]),
        lambda: draw.item_heat_map(TABLE, groups=short),
    ):
        with pytest.raises(mfpy.InputError, match="40 cases and was given 2"):
            attempt()
