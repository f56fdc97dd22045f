"""From a file to the matrix, the tree and the downloads."""

import io
import zipfile

import docx
import numpy as np
import openpyxl
import pytest
import skbio
from lxml import etree
from PIL import Image

import mfpy
from tests.browser.driver import ROOT, VIEWS
from tests.read.formats import test_spreadsheets as spreadsheets
from tests.samples import AWKWARD, PAPER, as_csv, csv_rows, scores

INPUTS = ROOT / "tests/read/inputs"


@pytest.mark.parametrize(("example", "mean", "sd"), [("rated", "0.367", "0.072"), ("nominal", "0.227", "0.063")])
def test_the_papers_examples(app, example, mean, sd):
    app.example(example)
    assert (app.statistics()["Mean"], app.statistics()["SD"]) == (mean, sd)
    assert app.texts("#tree svg [data-case]") == ["Person A", "Person B", "Person C"]


def test_matrix_statistics_and_tree_follow_the_part(app):
    app.example("rated")
    trees = set()
    for part, value, largest in (
        ("score", "0.306", "0.536"),
        ("frequency", "0.440", "0.440"),
        ("overall", "0.373", "0.436"),
    ):
        app.click(f"#part-{part}")
        assert (app.matrix()[1], app.statistics()["Maximum"]) == (value, largest)
        trees.add(app.page.get_attribute("#tree .branches", "d"))
    assert len(trees) == 3


def test_n_and_the_top_change_the_results_and_a_new_file_resets_them(app):
    app.choose(PAPER)
    assert (app.page.input_value("#set-n"), app.page.input_value("#set-scale_max")) == ("4", "7")
    app.type("#set-n", "5")
    assert app.statistics()["Mean"] == "0.367"
    app.type("#set-scale_max", "10,5")
    expected = mfpy.metric_frequency(mfpy.read_table(PAPER), 5, 10.5).overall.summary().mean
    assert app.statistics()["Mean"] == f"{expected:.3f}"
    app.type("#set-n", "2")
    assert "least N allowed is 4" in app.text("#said")
    assert (app.page.input_value("#set-n"), app.statistics()["Mean"]) == ("5", f"{expected:.3f}")
    app.choose(PAPER)
    assert (app.page.input_value("#set-n"), app.page.input_value("#set-scale_max")) == ("4", "7")
    assert app.page.is_hidden("#problem")


def test_two_questions_come_before_the_first_download(app):
    app.choose((INPUTS / "empty_case.csv").read_bytes())
    app.view("matrix")
    saved = []
    app.page.on("download", lambda download: saved.append(download))
    for answer in ("#confirm-top", "#drop-empty"):
        app.click('[data-download="overall.csv"]')
        assert app.page.evaluate("document.activeElement.id") == "questions"
        assert not saved
        app.click(answer)
    assert csv_rows(app.download("overall.csv"))[0][1:] == ["João", "Inês", "Zoë", "Rui"]
    assert csv_rows(app.download("summary.csv"))[1][-1] == "given"


def test_nominal_data_needs_no_answer(app):
    app.choose((INPUTS / "paper_table_3.csv").read_bytes())
    assert not app.page.locator("#questions").count()


@pytest.mark.parametrize(
    ("content", "words"), [(b"%PDF-1.7 text", "PDF"), (b"", "empty"), (b"id,a,b\nA,1,2\n", "at least two")]
)
def test_a_bad_file_leaves_the_earlier_results(app, content, words):
    app.example("rated")
    app.choose(content)
    assert words in app.text("#problem")
    assert app.statistics()["Mean"] == "0.367"
    assert app.download("tree.nwk").count(b"Person") == 3


def test_a_file_can_be_dropped(app):
    app.page.evaluate(
        """(text) => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([text], "dropped.csv"));
          document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        }""",
        PAPER.decode(),
    )
    app.settle()
    assert (app.text("#source"), app.text("#size")) == ("dropped.csv", "3 cases × 7 items")


@pytest.mark.parametrize("program", spreadsheets.CLIPBOARDS)
def test_cells_can_be_pasted(app, program):
    app.example("rated")
    app.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    app.page.evaluate("(text) => navigator.clipboard.writeText(text)", spreadsheets.CLIPBOARDS[program])
    app.page.press("#paste", "ControlOrMeta+v")
    app.settle()
    assert (app.text("#size"), app.page.input_value("#paste")) == ("4 cases × 3 items", "")
    assert tuple(app.matrix("th")) == spreadsheets.CASES


def test_a_large_matrix_scrolls_through_a_window(app):
    table = scores(300, 25)
    app.choose(as_csv(table))
    app.view("matrix")
    assert app.page.locator(".matrix td").count() < 1000
    app.page.eval_on_selector(".matrix", "frame => { frame.scrollIntoView(); frame.scrollTo(1e6, 1e6); }")
    corner = app.page.locator('.matrix [data-look*="[299,298]"]')
    assert corner.text_content() == f"{mfpy.metric_frequency(mfpy.Table(table)).overall.values[299, 298]:.3f}"
    frame, cell = app.page.locator(".matrix").bounding_box(), corner.bounding_box()
    assert -1 <= frame["y"] + frame["height"] - cell["y"] - cell["height"] < 20
    assert -1 <= frame["x"] + frame["width"] - cell["x"] - 2 * cell["width"] < 20


def test_labels_come_back_as_the_same_text(app):
    typed = [*AWKWARD[:-1], "'" + AWKWARD[-1]]  # in CSV, a leading apostrophe guards what follows
    app.choose(as_csv(scores(5, 12), typed, [*(f"{label}!" for label in typed), *"abcdefg"]), AWKWARD[0])
    app.click("#confirm-top")
    assert app.texts("#tree [data-case]") == app.matrix("th") == AWKWARD
    assert etree.fromstring(app.download("overall.xml")).xpath("row/@label") == AWKWARD
    assert etree.fromstring(app.download("tree.svg")).xpath("//*[@data-case]/text()") == AWKWARD
    assert list(mfpy.read_matrix(app.download("overall.csv")).labels) == AWKWARD
    tree = skbio.TreeNode.read([app.download("tree.nwk").decode()], format="newick")
    assert {tip.name for tip in tree.tips()} == set(AWKWARD)
    word = docx.Document(io.BytesIO(app.download("overall.docx")))
    assert [cell.text for cell in word.tables[0].columns[0].cells[1:]] == AWKWARD
    for view in VIEWS:
        app.view(view)
        assert not app.page.locator("img").count()
    workbook = openpyxl.load_workbook(io.BytesIO(app.download("tables.xlsx")))
    assert [cell.value for cell in workbook["Overall"]["A"][1:]] == AWKWARD


def test_a_png_is_the_svg_at_300_dpi(app):
    app.example("rated")
    svg, png = etree.fromstring(app.download("tree.svg")), Image.open(io.BytesIO(app.download("tree.png")))
    assert png.info["dpi"] == pytest.approx((300, 300), abs=0.01)
    assert png.size == pytest.approx([int(svg.get(side)) * 300 / 96 for side in ("width", "height")], abs=1)
    assert 0.005 < (np.array(png.convert("L")) < 128).mean() < 0.2


def test_download_all_gives_the_librarys_numbers(app):
    source = as_csv(scores(30, 15))
    app.choose(source)
    app.click("#confirm-top")
    app.view("report")
    archive = zipfile.ZipFile(io.BytesIO(app.download("all.zip")))
    files = mfpy.Files(mfpy.Analysis(source, mfpy.Settings.from_json(archive.read("settings.json"))))
    assert {"tree.png", "dendrogram.png", "map.png"} <= set(archive.namelist())
    assert {name for name in files.names() if not name.endswith(".png")} - set(archive.namelist()) == {
        "key.csv",
        "recoding.csv",
        "codebook.csv",
        "study.mfstudy",
        "all.zip",
    }
    for name in ("overall.csv", "membership.csv", "tree-errors.csv", "coordinates.csv"):
        here, there = csv_rows(b"".join(files.write(name)))[1:], csv_rows(archive.read(name))[1:]
        assert [row[0] for row in here] == [row[0] for row in there]
        assert np.array(here)[:, 1:].astype(float) == pytest.approx(np.array(there)[:, 1:].astype(float), abs=1e-6)
    report = docx.Document(io.BytesIO(archive.read("report.docx")))
    pictures = [picture.content_type for picture in report.part.package.image_parts]
    assert pictures == ["image/png"] * len(files.figures_in("report.docx")) != []


def test_clearing_leaves_nothing(app):
    app.choose(as_csv(scores(5, 12), [f"Marker{number}" for number in range(5)]), "Marker.csv")
    app.click("#tree [data-case]")
    app.click("#clear")
    assert "Marker" not in app.page.content()
    app.example("rated")
    assert app.statistics()["Mean"] == "0.367"
