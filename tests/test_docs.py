import re
import shlex
from pathlib import Path

import pytest

from mfpy import Analysis, Files
from mfpy.cli import main
from mfpy.study import sections
from tests.app.user import User
from tests.samples import PAPER, content, csv_rows, unpacked
from web.app.examples import example
from web.app.views import VIEWS

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language, page="python.md"):
    found = re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.S)
    assert found
    return "\n".join(found)


@pytest.fixture
def beside_colours(tmp_path, monkeypatch):
    (tmp_path / "colours.csv").write_bytes(PAPER)
    for name in ("clinic", "families"):
        (tmp_path / f"{name}.csv").write_bytes(example(name)[0])
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_the_python_examples_run(beside_colours):
    exec(blocks("python"), {})
    assert (beside_colours / "report.docx").exists()


def test_the_command_examples_run(beside_colours):
    assert {main(shlex.split(line)[1:]) for line in blocks("sh").splitlines()} == {0}


def test_every_export_is_documented():
    text = (ROOT / "docs/exports.md").read_text("utf-8")
    assert [name for name in Files(Analysis(PAPER)).names() if f"`{name.split('.')[0]}" not in text] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / (path or page.name)
        assert target.exists()
        if heading:
            titles = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert heading in [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles]


def test_the_page_on_adding_an_analysis_adds_one(monkeypatch):
    exec(blocks("python", "extending.md"), added := {})
    monkeypatch.setattr(sections, "SECTIONS", (*sections.SECTIONS, added["Remote"]))
    monkeypatch.setitem(VIEWS, "remote", added["VIEW"])
    analysis = Analysis(PAPER)
    others = [1 - analysis.proximity.values[1, other] for other in (0, 2)]
    finding = f"Person B was least like the rest, with a mean dissimilarity of {sum(others) / 2:.3f}."
    assert finding in User(PAPER).page("remote").text_content()
    assert finding.encode() in unpacked("report", content(analysis, "report.docx"))["report/word/document.xml"]
    assert csv_rows(content(analysis, "remote.csv"))[1][0] == "Person B"
