"""Figures with the browser's real text boxes, and moving about in them."""

import io

import numpy as np
import pytest
from lxml import etree
from PIL import Image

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
    analysis = mfpy.Analysis(source, mfpy.Settings(colour_clusters=True))
    for name in Contents(analysis).pictures():
        assert_legible(blank_page, Contents(analysis).figure(name))


def view_of(app):
    script = "frame => [frame.querySelector('svg').getBoundingClientRect().width, frame.scrollLeft, frame.scrollTop]"
    app.page.wait_for_timeout(300)  # scrolling is animated
    return np.array(app.page.eval_on_selector("#tree", script))


def test_pan_and_zoom_by_keyboard_mouse_and_touch(app):
    app.example("life-events")
    page, start = app.page, view_of(app)
    for key in "+++":
        page.press("#tree", key)
    zoomed = view_of(app)
    assert zoomed[0] == pytest.approx(start[0] * 1.5**3, rel=0.01)
    page.press("#tree", "ArrowRight")
    assert (moved := view_of(app))[1] > zoomed[1]

    page.locator("#tree").scroll_into_view_if_needed()
    box = page.locator("#tree").bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x - 80, y - 50, steps=4)
    page.mouse.up()
    assert view_of(app) - moved == pytest.approx([0, 80, 50], abs=2)
    assert not app.text("#selection")
    page.keyboard.down("Control")
    page.mouse.wheel(0, 100)
    page.keyboard.up("Control")
    assert (wheeled := view_of(app))[0] < moved[0]

    touch = page.context.new_cdp_session(page)

    def gesture(*moments):
        for kind, xs in zip(["touchStart", *["touchMove"] * (len(moments) - 1)], moments, strict=True):
            points = [{"x": x + dx, "y": y, "id": finger} for finger, dx in enumerate(xs)]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    gesture((-50, 50), (-70, 70), (-100, 100))
    assert (pinched := view_of(app))[0] == pytest.approx(2 * wheeled[0], rel=0.02)
    gesture((0,), (-40,), (-80,), (-120,))
    assert view_of(app)[1] > pinched[1] + 50


def test_search_selects_and_the_download_matches_the_screen(app):
    app.example("life-events")
    app.select("#set-tree_layout", "Rectangular")
    app.select("#set-colour", "Sex")
    for name in ("Simulated 7", "ulated 93"):
        app.type("#find-tree", name)
    assert app.texts("#tree .selected") == ["Simulated 7", "Simulated 93"]
    frame, found = app.page.locator("#tree").bounding_box(), app.page.locator('#tree [data-case="92"]').bounding_box()
    assert frame["y"] < found["y"] < frame["y"] + frame["height"]
    assert b"Sex" not in app.download("tree.svg")
    app.click("label:has-text('Show Sex in downloads')")
    saved = etree.fromstring(app.download("tree.svg"))
    assert [text.text for text in saved.iter("{*}text")] == app.texts("#tree text")
    assert saved.find(".//*[@class='branches']").get("d") == app.page.get_attribute("#tree .branches", "d")
    assert app.page.get_attribute("#tree .marks path", "d").startswith(saved.find(".//*[@class='highlight']").get("d"))


def test_a_long_chain_draws_and_exports(app):
    cases = 5000
    places = np.random.default_rng(0).permutation(cases) / 1000 + 1  # points on a line make a chain
    app.give(as_csv(np.column_stack([places, places / 2])))
    app.page.wait_for_selector("#size:has-text('5,000 cases')")
    app.choose(
        mfpy.Settings(measure="cityblock", tree_method="nj", tree_layout="rectangular", scale_max=7).to_json().encode(),
        "settings.json",
    )
    assert 0 < app.page.locator("#tree [data-case]").count() < 300
    app.type("#find-tree", "P600")
    assert app.texts("#tree .selected") == ["P600"]
    assert app.download("tree.svg").count(b"data-case") == cases
    assert Image.open(io.BytesIO(app.download("tree.png"))).height == 32_000
