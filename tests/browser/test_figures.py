"""Downloaded figures, with the browser's real text boxes."""

import numpy as np
import pytest

import mfpy
from mfpy import draw
from mfpy.study.sections import Contents
from tests.geometry import overlapping
from tests.samples import as_csv, scores

CORNERS = """() => [...document.querySelectorAll("svg text")].filter((text) => text.textContent).map((text) => {
  const { x, y, width, height } = text.getBBox();
  return [[x, y], [x + width, y], [x + width, y + height], [x, y + height]]
    .map(([x, y]) => new DOMPoint(x, y).matrixTransform(text.getCTM())).map(({ x, y }) => [x, y]);
})"""
STEMS = [
    "W" * 60,
    "Conceição Ångström d'Ávila, mãe de três, ÉÈÊ: 2.ª sessão de 9",
    "王小明的母亲" * 10,
    "i",
    "Щукина Юлия 😀",
]


@pytest.fixture(scope="module")
def blank_page(browser):
    with browser.new_page() as page:
        yield page


def assert_legible(page, drawn):
    page.set_content(drawn.svg)
    boxes = np.array(page.evaluate(CORNERS))
    assert boxes.min() >= 0
    assert (boxes.max(axis=(0, 1)) <= (drawn.width, drawn.height)).all()
    assert not overlapping(boxes)


def awkward_study(cases):
    """Half of the cases are identical."""
    table = scores(cases, 25)
    table[cases // 2 :] = table[-1]
    return table, [f"{STEMS[case % len(STEMS)][:57]}{case}" for case in range(cases)]


@pytest.mark.parametrize("cases", [3, 50, 500])
def test_no_tree_label_is_clipped_or_overlaps(blank_page, cases):
    table, labels = awkward_study(cases)
    tree = mfpy.additive_tree(mfpy.pairwise(mfpy.Table(table, labels), "jaccard"), "nj")
    for layout in draw.LAYOUTS:
        assert_legible(blank_page, draw.tree(tree, layout, draw.Groups("Group", [label[:30] for label in labels])))


@pytest.mark.parametrize("cases", [3, 40])
def test_no_text_in_any_figure_is_clipped_or_overlaps(blank_page, cases):
    table, labels = awkward_study(cases)
    source = as_csv(table, labels, [f"{STEMS[item % len(STEMS)]}{item}" for item in range(25)])
    analysis = mfpy.Analysis(source, mfpy.Settings(colour_clusters=True, scale_max=7)).shared
    for name in Contents(analysis).pictures():
        assert_legible(blank_page, Contents(analysis).figure(name))
