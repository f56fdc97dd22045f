"""Real pictures, as the command and the library draw them."""

import io
import zipfile

import docx
import numpy as np
import pytest
from PIL import Image

import mfpy
from mfpy.draw.figure import box, figure, text
from mfpy.export import png
from tests.samples import PAPER, content


@pytest.fixture(autouse=True)
def quick_pictures():
    png.installed_font.cache_clear()
    yield
    png.installed_font.cache_clear()


def opened(data):
    return Image.open(io.BytesIO(data))


def test_text_is_drawn_where_it_belongs():
    ink = np.array(opened(png.write_png(figure("Words", "", 192, 96, text("Zoë", 100, 48)))).convert("L")) < 128
    rows, columns = np.nonzero(ink)
    assert ink.shape == (300, 600)
    assert (rows.mean(), columns.mean()) == pytest.approx((150, 345), abs=15)


def test_a_long_figure_is_shrunk():
    assert opened(png.write_png(figure("Long", "", 10, 64_000))).size == (5, png.LONGEST_SIDE)


@pytest.mark.parametrize(("side", "pixels"), [(480, 1_500), (1_500, 2_753), (3_000, 3_000)])
def test_a_large_figure_has_fewer_pixels_for_screens_and_loses_no_corner(side, pixels):
    corner = box(side - 20, side - 20, 20, 20, "#000")
    picture = opened(png.write_png(png.for_screens(figure("Large", "", side, side, corner)))).convert("L")
    assert picture.size == pytest.approx((pixels, pixels), abs=4)
    assert [picture.getpixel((pixels - inset, pixels - inset)) for inset in (10, 100)] == [0, 255]


def test_the_zip_and_its_report_hold_pictures():
    archive = zipfile.ZipFile(io.BytesIO(content(mfpy.Analysis(PAPER), "all.zip")))
    for name in ("tree.png", "dendrogram.png"):
        picture = opened(archive.read(name))
        assert picture.info["dpi"] == pytest.approx((300, 300), abs=0.01)
        assert picture.convert("L").getextrema()[0] < 100
    report = docx.Document(io.BytesIO(archive.read("report.docx")))
    assert {opened(part.blob).format for part in report.part.package.image_parts} == {"PNG"}


def test_without_a_font_no_picture_loses_its_text(monkeypatch):
    monkeypatch.setattr(png, "FONTS", ("No such font",))
    analysis = mfpy.Analysis(PAPER)
    with pytest.raises(mfpy.InputError, match="needs a font"):
        content(analysis, "tree.png")
    names = zipfile.ZipFile(io.BytesIO(content(analysis, "report.docx"))).namelist()
    assert {name.rsplit(".")[-1] for name in names if "media" in name} == {"svg"}


def test_a_browsers_pictures_are_all_that_a_file_needs(monkeypatch):
    analysis, pixel = mfpy.Analysis(PAPER), png.write_png(figure("Blank", "", 1, 1))
    monkeypatch.delattr(png, "_draw")
    for name in ("all.zip", "report.docx", "tree.png"):
        pictures = dict.fromkeys(mfpy.Files(analysis).figures_in(name), pixel)
        assert b"".join(mfpy.Files(analysis, pictures).write(name))
