"""Figures on paper, with names that are whole sentences: they fit a page, and no text covers another."""

import json
import re
from functools import cache

import numpy as np
import pytest
from lxml import etree

import mfpy
from mfpy import draw
from mfpy.draw.figure import FONT_SIZE, text_width
from mfpy.draw.names import wrap_all
from mfpy.study.sections import Contents
from tests.geometry import overlapping
from tests.samples import as_csv, scores

POINTS_A_CM = 72 / 2.54
FIGURES = "tree-overview", "tree-fit", "dendrogram-overview", "profiles", "map", "heat-map", "item-heat-map"


def sentences(count, opening="I lie awake at night and go over everything that went wrong at work, ever since"):
    return [f"{opening} week {number}" for number in range(count)]


ITEMS = sentences(45, "My mother and I argue about money and about who looks after my father, as in")


@cache
def study(cases):
    arms = [sentences(3)[case % 3] for case in range(cases)]
    source = as_csv(scores(cases, 45), sentences(cases), ITEMS, Age=range(18, 18 + cases), Arm=arms)
    facts = ["Age", "Arm"]
    strips = {"strip_attributes": facts, "strip_items": ITEMS[:1], "colour_clusters": True}
    quick = {"tree_method": "nj", "map_method": "classical", "clusters": 3, "scale_max": 7}
    return mfpy.Analysis(source, mfpy.Settings(attributes=facts, export_attributes=facts, **strips, **quick))


def text_boxes(figure):
    """The corners of each text, as wide as any common font sets it."""
    for text in etree.fromstring(figure.svg).iter("{*}text"):
        width = text_width(text.text) * (1.1 if text.get("font-weight") else 1)
        left = float(text.get("x")) - width * {"middle": 0.5, "end": 1}.get(text.get("text-anchor"), 0)
        corners = complex(left, float(text.get("y")) + 0.2 * FONT_SIZE) + np.array([0, 1, 1, 0]) * width
        corners -= 1j * FONT_SIZE * np.array([0, 0, 1, 1])
        for element in (text, *text.iterancestors()):
            for kind, numbers in reversed(re.findall(r"(\w+)\((.*?)\)", element.get("transform", ""))):
                first, *rest = map(float, numbers.split())
                if kind == "rotate":
                    corners = complex(*rest) + (corners - complex(*rest)) * np.exp(1j * np.radians(first))
                else:
                    corners = corners * first if kind == "scale" else corners + complex(first, *rest)
        yield np.column_stack([corners.real, corners.imag])


def check_clear(figure):
    boxes = np.array(list(text_boxes(figure)))
    assert boxes.min() >= 0 and (boxes.max(axis=(0, 1)) <= (figure.width, figure.height)).all(), figure
    assert not overlapping(boxes), figure


def points(figure):
    """The size of its type on 16 × 21 cm."""
    return FONT_SIZE * POINTS_A_CM * min(16 / figure.width, 21 / figure.height)


@pytest.mark.parametrize("cases", [5, 22, 30, 45, 100, 1000])
def test_type_is_at_least_7_points_on_a_page(cases):
    analysis = study(cases)
    figures = [Contents(analysis.shared).figure(name) for name in FIGURES]
    for layout in draw.LAYOUTS:
        laid_out = analysis.under(analysis.settings.changed(tree_layout=layout))
        figures.append(Contents(laid_out.shared).figure("tree-overview"))
    for figure in figures:
        assert points(figure) >= 7, figure
        check_clear(figure)


@pytest.mark.parametrize("cases", [5, 45, 100])
def test_the_full_trees_tell_every_case_apart(cases):
    analysis = study(cases)
    trees = {layout: draw.tree(analysis.tree, layout, pair=(0, 1)) for layout in draw.LAYOUTS}
    merges = draw.dendrogram(analysis.clustering, 3)
    for figure in (*trees.values(), merges):
        check_clear(figure)
        svg = etree.fromstring(figure.svg)
        assert all(svg.xpath(f"//*[@data-case={case}]")[-1].text.endswith(f" {case}") for case in range(cases))
    assert FONT_SIZE * POINTS_A_CM * 16 / max(trees["rectangular"].width, merges.width) >= 7


def test_what_is_left_out_is_said():
    contents = Contents(study(100).shared)
    said = {
        "tree-overview": "names of the cases are left out",
        "heat-map": "names of the cases are left out",
        "map": r"Only \d+ of the 100 names",
        "item-heat-map": "Only the 40 commonest of 45 items",
        "profiles": "Only the 24 of 45 items",
    }
    assert [name for name, words in said.items() if not re.search(words, contents.figure(name).svg)] == []
    assert "left out" not in Contents(study(5).shared).figure("tree-overview").svg


@pytest.mark.parametrize("lines", [1, 2])
def test_cut_names_keep_what_differs(lines):
    long = "My mother and I argue about money and about who looks after my father"
    names = [f"{long} on weekdays", f"{long} at weekends", f"{long} before lunch, {long}", f"{long} after tea, {long}"]
    cut = wrap_all(names, 200, lines)
    assert all(word in shown[-1] for word, shown in zip(("weekdays", "weekends", "before", "after"), cut, strict=True))
    assert max(text_width(line) for shown in cut for line in shown) <= 200


def test_a_figure_for_the_page_has_no_text_but_its_key():
    analysis = study(45)
    for figure in (
        draw.tree(analysis.tree, zoomable=True),
        draw.dendrogram(analysis.clustering, 3, zoomable=True),
        draw.scaling_map(analysis.map, zoomable=True),
        draw.heat_map(analysis.proximity, zoomable=True),
    ):
        svg = etree.fromstring(figure.svg)
        assert list(svg.iter("{*}text")) == list(svg.find("*[@class='key']").iter("{*}text"))
        assert np.min(figure.anchors) >= 0 and (np.max(figure.anchors, axis=0) <= (figure.width, figure.height)).all()
        for wording in json.loads(svg.xpath("//@data-scene")[0])["wordings"]:
            assert [lines[-1].split()[-1].split("…")[-1] for lines in wording] == [str(case) for case in range(45)]
