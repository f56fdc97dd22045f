"""The report, read back: its order, its ticks, its references and its tables."""

import io
import re

import docx
import numpy as np
import pytest

from mfpy import Analysis, Settings
from mfpy.cli import main
from mfpy.core.markup import tag
from mfpy.study.report import TITLES
from mfpy.study.sections.maps import Maps
from mfpy.study.sections.outside import Outside
from tests.app.user import User
from tests.samples import PAPER, as_csv, content, csv_rows, scores
from web.app.examples import example
from web.app.widgets import grid

LONG_ITEMS = [f"I cannot stop worrying about what will happen at work, number {number}" for number in range(40)]
STUDY = as_csv(scores(24, 12, raised=(2, 5)), Sex=["F", "F", "M"] * 8, Age=range(30, 54))
ATTRIBUTES = {"attributes": ["Sex", "Age"]}
_NAME = r"[A-Z][\w’'-]+"
CITATION = re.compile(rf"({_NAME})(?:(?:, {_NAME})*,? (?:&|and) {_NAME}| et al\.)?(?:'s)?(?:, | \()((?:19|20)\d\d)\b")


class Read:
    """The paragraphs under each heading, and the tables."""

    def __init__(self, data):
        document, self.parts = docx.Document(io.BytesIO(data)), {}
        for paragraph in document.paragraphs[1:]:
            if paragraph.style.name == "Heading 1":
                texts = self.parts[paragraph.text] = []
            elif paragraph.text:
                texts.append(paragraph.text.replace("\xa0", " "))
        self.tables = [[[cell.text for cell in row.cells] for row in table.rows] for table in document.tables]
        self.prose = " ".join(text for title, texts in self.parts.items() if title != "References" for text in texts)


def report(source, settings=None, **options):
    return Read(content(Analysis(source, (settings or Settings()).changed(**options)), "report.docx"))


def test_it_reads_as_a_results_section():
    read = report(STUDY, **ATTRIBUTES, export_attributes=["Sex", "Age"])
    first, second, *analyses, references, appendix = read.parts
    assert (first, second, references) == ("Sample", "Method", "References")
    assert analyses == [title for title in TITLES if title in analyses]
    assert {"Additive tree", "Clusters", "Clusters by attribute"} <= set(analyses)
    assert f"Age ran from 30 to 53 (M = 41.500, SD = {np.arange(24).std(ddof=1):.3f}, n = 24)." in read.prose
    assert read.tables[0][1:] == [["Sex", "F", "16", "66.7%"], ["", "M", "8", "33.3%"]]
    assert appendix.startswith("Appendix")
    assert all(read.prose.count(notice) == 1 for notice in read.parts[appendix])


def test_an_attribute_that_is_not_ticked_is_not_described():
    read = report(STUDY, **ATTRIBUTES, export_attributes=["Age"])
    assert "Age" in read.prose
    assert "Sex" not in read.prose + repr(read.tables)


def test_coding_comes_between_the_sample_and_the_method():
    read = report(PAPER, coded=[("Green", "Cool", "typed"), ("Blue", "Cool", "typed")], repeats="mean")
    assert list(read.parts)[:3] == ["Sample", "Coding", "Method"]
    assert read.prose.count("went into") == 1


@pytest.mark.parametrize(
    ("source", "settings"),
    [
        (STUDY, Settings(**ATTRIBUTES, export_attributes=["Sex"], tree_method="nj", second_measure="jaccard")),
        (STUDY, Settings(**ATTRIBUTES, measure="jaccard", refine=False, tree_method="addtree")),
        (STUDY, Settings(**ATTRIBUTES, report_without=["Clusters"])),
        (STUDY, Settings(**ATTRIBUTES, report_without=TITLES)),
        (b"x,A,B,C\nA,0,1,2\nB,1,0,2\nC,2,2,0\n", Settings(layout="matrix")),
        example("families"),
        example("clinic"),
    ],
    ids=["mf", "jaccard", "no clusters", "nothing", "matrix", "families", "clinic"],
)
def test_every_reference_figure_and_table_is_cited(source, settings):
    ticked = {} if source == STUDY else {"export_attributes": list(Analysis(source, settings).attributes)}
    read = report(source, settings, **ticked)
    listed = [(text.split(",")[0], re.search(r"\((\d{4})\)", text)[1]) for text in read.parts["References"]]
    assert ("Sales", "2015") in listed
    assert sorted(set(CITATION.findall(read.prose))) == sorted(listed)
    assert "(continued)" not in read.prose
    for paragraphs in read.parts.values():
        captions = [found[1] for text in paragraphs if (found := re.match(r"((?:Table|Figure) \d+)\. ", text))]
        pointers = " ".join(re.findall(r"See (?:Table|Figure) [^.]+\.$", "\n".join(paragraphs), re.M))
        assert re.findall(r"(?:Table|Figure) \d+", pointers) == captions


def test_a_small_p_is_given_as_journals_give_it():
    without = [title for title in TITLES if title != "Families and change"]
    table = next(t for t in report(*example("families"), report_without=without).tables if "Estimate" in t[0])
    ps = [row[table[0].index("p")] for row in table[1:]]
    assert "<0.001" in ps
    assert all(re.fullmatch(r"<0\.001|[01]\.\d{3}", p) and p != "0.000" for p in ps)


@pytest.mark.parametrize("heading", ["p", "Corrected p", tag("button", "p ↓")])
def test_the_page_gives_a_small_p_in_the_same_way(heading):
    table = grid("Tests", ["Effect", heading], [[2e-5, 2e-5], [0.5, 0.001]])
    assert [cell.text for cell in table.iter("td")] == ["2.00e−05", "<0.001", "0.500", "0.001"]


def test_families_are_not_tested_against_themselves():
    source, settings = example("families")
    analysis = Analysis(source, settings.changed(export_attributes=["Family"]))
    assert analysis.table.attributes.playing("group") == "Family"
    assert "Family says which cases belong together, so it is not tested" in Outside(analysis).finding("Family")
    assert csv_rows(content(analysis, "outside.csv"))[1][3] == ""


def test_the_method_and_the_references_follow_the_ticks():
    without = [title for title in TITLES if title not in ("Additive tree", "Cluster profiles")]
    read = report(STUDY, **ATTRIBUTES, tree_method="nj", report_without=without)
    assert list(read.parts)[:5] == ["Sample", "Method", "Additive tree", "Cluster profiles", "References"]
    method = " ".join(read.parts["Method"])
    assert [method.count(words) for words in ("metric-frequency", "Hierarchical", "Stability", "MDS")] == [1, 1, 0, 0]
    assert [text.split(",")[0] for text in read.parts["References"]] == ["Li", "Saitou", "Sales", "Sales"]


@pytest.mark.parametrize("coloured", [False, True])
def test_clusters_that_only_colour_the_tree_have_their_method(coloured):
    read = report(PAPER, colour_clusters=coloured, report_without=[title for title in TITLES if "tree" not in title])
    assert read.prose.count("Hierarchical clustering") == coloured
    assert any(text.startswith("Li, S.") for text in read.parts["References"]) == coloured


def test_an_analysis_that_is_left_out_is_not_computed():
    stages = set()
    analysis = Analysis(PAPER, Settings(report_without=TITLES), lambda stage, share: stages.add(stage))
    content(analysis, "report.docx")
    assert "Writing report.docx" in stages
    assert not stages & {"Fitting the tree", "Clustering", "Drawing the map"}


def test_a_section_with_nothing_to_say_has_no_heading(monkeypatch):
    assert Maps.title in report(PAPER).parts
    monkeypatch.setattr(Maps, "report", lambda self: [""])
    assert Maps.title not in report(PAPER).parts


def test_the_views_ticks_reach_the_report():
    user = User(PAPER)
    user.answer_before_download()
    user.edit("report_on", Maps.title, False)
    boxes = user.page("report").xpath("//*[@aria-label='Analyses in the report']/label")
    assert [box.text_content() for box in boxes if not box.xpath("input/@checked")] == [Maps.title]
    assert "MDS" not in user.page("report").text_content()
    assert Maps.title not in Read(user.download("report.docx")).parts
    user.edit("report_on", Maps.title, True)
    assert "report_without" not in user.given


def test_the_command_names_the_titles_when_one_is_wrong(tmp_path, capsys):
    (tmp_path / "data.csv").write_bytes(PAPER)
    words = [str(tmp_path / "data.csv"), "--out", str(tmp_path / "out"), "--also", "report", "--report-without"]
    assert main([*words, "Trees"]) == 2
    assert "Additive tree" in capsys.readouterr().err
    assert main([*words, "Additive tree"]) == 0
    assert "Additive tree" not in Read((tmp_path / "out/report.docx").read_bytes()).parts


@pytest.mark.parametrize(("groups", "clusters"), [(3, 3), (6, 6), (10, 10), (1, 10), (3, 20)])
def test_tables_stay_whole_and_short_with_long_items(groups, clusters):
    source = as_csv(scores(80, 40, groups=groups), items=LONG_ITEMS, Ward=[f"Ward {n % 11}" for n in range(80)])
    without = [title for title in TITLES if "Cluster" not in title]
    analysis = Analysis(source, Settings(clusters=clusters, export_attributes=["Ward"], report_without=without))
    read = Read(content(analysis, "report.docx"))
    assert "(continued)" not in read.prose
    assert max(map(len, read.tables)) <= 31
    assert next(table for table in read.tables if "Most typical" in table[0])[0][0] == "Cluster"
    profiled = analysis.structure.finding != "chance" and clusters <= 10
    assert any("η²" in table[0] for table in read.tables) == profiled
    assert any("Higher on" in table[0] for table in read.tables) == (analysis.structure.finding != "chance")
