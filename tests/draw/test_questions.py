import re
from itertools import combinations

import numpy as np
import pytest
from lxml import etree

import mfpy
from mfpy import inference
from mfpy.draw import courses, grids, intervals, panels
from mfpy.draw.figure import FONT_SIZE, text_width
from mfpy.draw.names import shorten_all, wrap
from tests.inference.figures import draw_all
from tests.inference.simulation import table_of, with_gaps
from tests.studies import families

SVG = {"s": "http://www.w3.org/2000/svg"}
TAIL = " <is> something that we keep coming back to & that wears all of us down" * 3


def boxes(figure):
    """Left, top, right and bottom of each text, by the widths that the figures themselves assume."""
    for text in etree.fromstring(figure.svg).iterfind(".//s:text", SVG):
        x, y, width = float(text.get("x")), float(text.get("y")) - 0.35 * FONT_SIZE, text_width(text.text or "")
        for group in text.iterancestors():
            if shift := re.match(r"translate\(([\d.]+) ([\d.]+)", group.get("transform", "")):
                x, y = x + float(shift[1]), y + float(shift[2])
        behind, half = width * {"middle": 0.5, "end": 1}.get(text.get("text-anchor"), 0), FONT_SIZE / 2
        turned = x - half, y + behind - width, x + half, y + behind
        yield turned if text.get("transform") else (x - behind, y - half, x - behind + width, y + half)


def check_legible(figure):
    found = list(boxes(figure))
    assert found and figure.width < 1300 and "nan" not in re.sub(r"base64,[^\"]*", "", figure.svg)
    assert all(a >= 0 and b >= 0 and c <= figure.width and d <= figure.height for a, b, c, d in found), figure
    for p, q in combinations(found, 2):
        assert min(p[2], q[2]) <= max(p[0], q[0]) or min(p[3], q[3]) <= max(p[1], q[1]), figure


@pytest.mark.parametrize(("tail", "sessions"), [("", 2), (TAIL, 4), ("", 14)], ids=["short", "sentences", "many"])
def test_no_text_overlaps_or_leaves_the_figure(tail, sessions):
    random = np.random.default_rng(0)
    rows = with_gaps(random, families(random, 10, sessions))
    named = [(f, m + tail, f"Session {s}{tail}", a + tail, p + tail, r) for f, m, s, a, p, r in rows]
    for figure in draw_all(table_of(named)).values():
        check_legible(figure)


@pytest.mark.parametrize("cases", [3, 5000])
def test_any_number_of_cases(cases):
    table = mfpy.Table(np.random.default_rng(0).integers(0, 3, (cases, 60)))
    heat, shares = grids.item_heat_map(table), intervals.frequency_chart(inference.item_frequencies(table))
    for figure in (heat, shares, courses.saturation_curve(inference.saturation(table))):
        check_legible(figure)
        assert len(figure.svg) < 100_000
    assert "Only the 40 commonest of 60 items" in heat.svg and "Only the 25 commonest of 60 items" in shares.svg


def test_dots_and_lines_stand_at_their_values():
    rows = [intervals.Row("a", [inference.Estimate(0.3, 0.2, 0.6)])]
    svg = etree.fromstring(intervals.interval_chart("", "", rows, "").svg)
    ticks = {text.text: float(text.get("x")) for text in svg.iterfind(".//*[@class='axis']/s:text", SVG)}
    paths = "".join(path.get("d") for path in svg.find(".//*[@class='estimates']"))
    drawn = [float(x) for x in re.findall(r"[ML]([\d.]+)", paths)]
    assert drawn == pytest.approx([ticks["0.20"], ticks["0.60"], ticks["0.30"]], abs=0.1)


def test_small_trees_share_their_scale():
    trees = {str(d): mfpy.additive_tree(mfpy.Proximity([[0, d], [d, 0]], kind="dissimilarity")) for d in (0.2, 0.6)}
    svg = etree.fromstring(panels.small_trees(trees).svg)
    unit = float(next(text for text in svg.itertext() if text.endswith(" dissimilarity")).split()[0])
    paths = svg.xpath("//*[@class='branches' or @class='scale-bar']/@d")
    *lengths, bar = (sum(float(b) - float(a) for a, b in re.findall(r"M([\d.]+)[^H]*H([\d.]+)", d)) for d in paths)
    assert np.array(lengths) * unit / bar == pytest.approx([0.2, 0.6], abs=1e-3)


def test_names_are_wrapped_cut_and_kept_apart():
    assert " ".join(wrap(TAIL[1:70], 200)) == TAIL[1:70]
    lines = wrap("眠" * 200, 200)
    assert len(lines) == 3 and lines[-1].endswith("…") and max(map(text_width, lines)) <= 200
    assert len(set(shorten_all([TAIL + "a", TAIL + "b"]))) == 2
