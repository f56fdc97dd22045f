"""Figures on the screen: what they open with, and moving about in them."""

import io

import numpy as np
import pytest
from lxml import etree
from PIL import Image

import mfpy
from tests.geometry import overlapping
from tests.samples import as_csv, scores

# Each text's size on the screen, and the corners of its letters, from the top of a capital to the tail of a g.
TEXTS = """(which) => [...document.querySelectorAll(which)].filter((text) => text.getNumberOfChars()).map((text) => {
  const [size, matrix] = [parseFloat(getComputedStyle(text).fontSize), text.getScreenCTM()];
  const [{ x, y }, width] = [text.getStartPositionOfChar(0), text.getComputedTextLength()];
  const [top, bottom] = [y - 0.72 * size, y + 0.2 * size];
  const corners = [[x, top], [x + width, top], [x + width, bottom], [x, bottom]];
  const placed = corners.map(([x, y]) => new DOMPoint(x, y).matrixTransform(matrix)).map(({ x, y }) => [x, y]);
  return [size * Math.hypot(matrix.a, matrix.b), placed];
})"""
SCROLLED = "(frame) => [frame.firstChild.getBoundingClientRect().width, frame.scrollLeft, frame.scrollTop]"
OVERFLOW = "(frame) => [frame.scrollWidth - frame.clientWidth, frame.scrollHeight - frame.clientHeight]"
SENTENCE = "I lie awake and go over all that went wrong, week"


def open_study(app, content, **settings):
    app.choose(content)
    app.choose(mfpy.Settings(scale_max=7, tree_method="nj", **settings).to_json().encode(), "settings.json")


def corners(app, selector):
    box = app.page.locator(selector).first.bounding_box()
    return np.array([(box["x"], box["y"]), (box["x"] + box["width"], box["y"] + box["height"])])


def check_legible(app, frame, whole=False):
    """Give the number of lines of names on show."""
    names = f"#{frame} text"
    for selector in (names, f"#{frame} + svg text"):
        found = app.page.evaluate(TEXTS, selector)
        assert all(size >= 10.99 for size, _ in found) and not overlapping([box for _, box in found])
        if whole and found and selector == names:
            boxes, (start, end) = np.array([box for _, box in found]), corners(app, f"#{frame}")
            assert (boxes >= start).all() and (boxes <= end).all()
    return app.page.locator(names).count()


@pytest.mark.parametrize(("cases", "width"), [(5, 360), (14, 1280), (150, 1280), (150, 360)])
def test_a_figure_opens_whole_and_legible_and_zooming_brings_names(app, cases, width):
    app.page.set_viewport_size({"width": width, "height": 800})
    source = as_csv(scores(cases, 25, raised=(3, 5)), [f"{SENTENCE} {case}" for case in range(cases)])
    open_study(app, source, colour_clusters=True, clusters=3, map_method="classical")

    def check():
        frame = app.page.get_attribute(".viewer", "id")
        assert app.page.eval_on_selector(f"#{frame}", OVERFLOW) == [0, 0]
        assert corners(app, f"#{frame} + svg")[1, 0] <= width
        opened = check_legible(app, frame, whole=True)
        assert app.page.is_visible(f"#{frame} + svg .unnamed") == (not opened)
        assert opened or cases > 100 or width < 400
        app.type(f"#find-{frame}", "week 3")
        app.page.press(f"#{frame}", "+")
        assert check_legible(app, frame) > 1
        assert app.texts(f"#{frame} .selected")[-1].endswith("3")
        app.press("Clear the selection")

    for layout in ("Rectangular", "Circular", "Unrooted"):
        app.select("#set-tree_layout", layout)
        check()
    for view in ("map", "matrix", "clusters"):
        app.view(view)
        check()


def test_the_scale_bar_measures_the_tree_at_any_zoom_and_width(app):
    app.example("rated")
    for case in (1, 2):
        app.click(f"#tree [data-case='{case}']")
    for width, keys in ((1280, ""), (1280, "+++"), (400, "0")):
        app.page.set_viewport_size({"width": width, "height": 900})
        for key in keys:
            app.page.press("#tree", key)
        app.page.wait_for_function("document.querySelector('#tree').offsetWidth <= innerWidth")
        app.page.wait_for_timeout(100)
        length = "(path) => path.getBBox().width * path.getScreenCTM().a"
        tree, bar = (app.page.eval_on_selector(path, length) for path in ("#tree .branches", "#tree + svg .scale-bar"))
        leaves = [float(ring.get_attribute("cx")) for ring in app.page.locator("#tree .marks circle").all()]
        # The path from B to C runs through the root, and the paper gives them an MF of 0.293.
        path = 2 * tree - np.ptp(leaves)
        assert path / bar * float(app.text(".scale-bar + text").split()[0]) == pytest.approx(1 - 0.293, abs=0.002)
    assert app.page.eval_on_selector("#tree", OVERFLOW) == [0, 0]


def view_of(app, frame="#tree"):
    app.page.wait_for_timeout(300)  # scrolling is animated
    return np.array(app.page.eval_on_selector(frame, SCROLLED))


def touch(app, *moments):
    """Put fingers on the screen, and move them. Each moment has a point for each finger."""
    session = app.page.context.new_cdp_session(app.page)
    for kind, points in zip(["Start", *["Move"] * (len(moments) - 1), "End"], [*moments, ()], strict=True):
        fingers = [{"x": float(x), "y": float(y), "id": finger} for finger, (x, y) in enumerate(points)]
        session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})
        app.page.wait_for_timeout(30)


def test_pan_and_zoom_by_keyboard_and_mouse(app):
    app.example("life-events")
    page, start = app.page, view_of(app)
    for key in "+++":
        page.press("#tree", key)
    assert (zoomed := view_of(app))[0] > 2.5 * start[0]
    page.press("#tree", "ArrowRight")
    assert (moved := view_of(app))[1] > zoomed[1]

    x, y = corners(app, "#tree").mean(axis=0).tolist()
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x - 80, y - 300, steps=6)  # out of the frame
    page.mouse.up()
    assert view_of(app) - moved == pytest.approx([0, 80, 300], abs=2)
    assert not app.text("#selection") and not page.evaluate("`${getSelection()}`")
    page.mouse.move(x, y)
    page.keyboard.down("Control")
    page.mouse.wheel(0, 100)
    page.keyboard.up("Control")
    assert view_of(app)[0] < moved[0]
    page.press("#tree", "0")
    assert view_of(app) == pytest.approx(start)


def test_a_pinch_that_starts_on_names_zooms_about_its_middle_and_a_finger_pans(app):
    app.example("life-events")
    app.view("map")
    app.type("#find-map", "Simulated 29")
    app.page.press("#map", "+")
    centre, before = (corners(app, part).mean(axis=0) for part in ("#map", "#map .marks circle"))
    names = np.array([box for _, box in app.page.evaluate(TEXTS, "#map text")]).mean(axis=1)
    fingers = names[np.argsort(np.hypot(*(names - centre).T))[[1, 4]]]
    middle = fingers.mean(axis=0)
    touch(app, *(middle + (fingers - middle) * spread for spread in (1, 1.5, 2, 2.5)))
    assert corners(app, "#map .marks circle").mean(axis=0) - middle == pytest.approx(2.5 * (before - middle), abs=6)
    pinched = view_of(app, "#map")
    touch(app, *([centre - (across, 0)] for across in (0, 40, 80, 120)))
    assert view_of(app, "#map")[1] > pinched[1] + 50
    assert app.page.evaluate("visualViewport.scale") == 1


def test_a_pick_stays_across_views_and_a_cell_picks_its_pair(app):
    app.example("rated")
    app.click("#tree [data-case='2']")
    for view, frame in (("map", "map"), ("matrix", "heat-map")):
        app.view(view)
        assert set(app.texts(f"#{frame} .selected")) == {"Person C"}
    (_, y), (x, _) = (
        app.page.evaluate(TEXTS, f"#heat-map [data-case='{case}']")[which][1][0] for case, which in ((1, 0), (0, 1))
    )
    app.page.mouse.click(x, y)
    app.settle()
    assert app.texts("#selection b") == ["Person B", "Person A"]


def test_the_download_has_the_colours_and_the_pair_that_are_on_show(app):
    app.example("life-events")
    app.select("#set-colour", "Sex")
    app.select("#add-strip", "Bullied")
    for name in ("Simulated 7", "ulated 93"):
        app.type("#find-tree", name)
    assert "Simulated 93" in app.texts("#tree .selected") and app.page.get_attribute("#tree .lit", "d")
    assert b"Sex" not in app.download("tree.svg")
    app.click("label:has-text('Show Sex in downloads')")
    saved = list(etree.fromstring(app.download("tree.svg")).itertext())
    shown = app.texts("#tree + svg text")[:7]
    assert shown[0] == "Ring 1: Sex" and saved[100:108] == [*shown, "The path from Simulated 7 to Simulated 93"]
    assert Image.open(io.BytesIO(app.download("tree-overview.png"))).width <= 776 * 300 / 96


def test_a_png_that_the_browser_cannot_make_is_made_smaller(app):
    app.example("rated")
    full = Image.open(io.BytesIO(app.download("tree.png")))
    # As on a phone, where too large a canvas stays blank.
    app.page.evaluate("""() => {
      const { prototype } = OffscreenCanvasRenderingContext2D;
      const { drawImage } = prototype;
      prototype.drawImage = function (...rest) {
        if (this.canvas.width > 1000) return;
        prototype.drawImage = drawImage;
        this.drawImage(...rest);
      };
    }""")
    small = Image.open(io.BytesIO(app.download("tree.png")))
    assert small.width == pytest.approx(full.width / 2, abs=1) and small.convert("L").getextrema()[0] < 100
    assert "shrunk" in app.text("#stage")


def test_a_long_chain_draws_is_searched_and_exports(app):
    cases = 5000
    places = np.random.default_rng(0).permutation(cases) / 1000 + 1  # points on a line make a chain
    app.give(as_csv(np.column_stack([places, places / 2])))
    app.page.wait_for_selector("#size:has-text('5,000 cases')")
    app.choose(mfpy.Settings(measure="cityblock", tree_method="nj", scale_max=7).to_json().encode(), "settings.json")
    for layout in ("Circular", "Rectangular"):
        app.select("#set-tree_layout", layout)
        assert not app.texts("#tree text")
        app.type("#find-tree", "P600")
        (start, end), leaf = corners(app, "#tree"), corners(app, "#tree .marks circle").mean(axis=0)
        assert (start < leaf).all() and (leaf < end).all() and end[1] <= app.page.viewport_size["height"]
        assert np.hypot(*(corners(app, "#tree .selected").mean(axis=0) - leaf)) < 40
        assert 0 < check_legible(app, "tree") < 100
        app.press("Clear the selection")
    assert app.download("tree.svg").count(b"data-case") == cases
    assert Image.open(io.BytesIO(app.download("tree.png"))).height == 32_000
