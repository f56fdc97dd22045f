"""Each format, read back by an independent parser."""

import io
import re
import subprocess
import zipfile
from pathlib import Path

import docx
import numpy as np
import pytest
from lxml import etree

import mfpy
from mfpy import export
from mfpy.export.docx import WORD_LIMIT
from mfpy.export.numbers import number_texts
from mfpy.export.spss import SPSS_LIMIT
from mfpy.export.xml import XML_LIMIT
from tests.programs import PSPP, find
from tests.samples import AWKWARD, csv_rows, scores


def proximity(labels):
    return mfpy.metric_frequency(mfpy.Table(scores(len(labels), 20), labels)).overall


def csv_of(matrix, semicolons=False):
    return b"".join(export.write_csv(export.matrix_sheet(matrix), semicolons))


@pytest.mark.parametrize("semicolons", [False, True])
def test_csv_keeps_every_digit_and_runs_no_formula(semicolons):
    matrix = proximity(AWKWARD)
    content = csv_of(matrix, semicolons)
    assert content.startswith(b"\xef\xbb\xbf")
    header, *rows = csv_rows(content, ";" if semicolons else ",")
    assert header[1:] == [row[0] for row in rows] == [AWKWARD[0], "'=1+1", *AWKWARD[2:4], "'" + AWKWARD[4]]
    assert ("," in rows[0][2]) == semicolons
    assert [[float(cell.replace(",", ".")) for cell in row[1:]] for row in rows] == matrix.values.tolist()


@pytest.mark.parametrize("measure", ["mf", "euclidean", "covariance", "pearson"])
@pytest.mark.parametrize(
    "labels", [AWKWARD, ["1", "2", "007", "1e3"], ["NA", "Total", "a  b", "two\nlines"], ["A", "B"]]
)
def test_exports_read_back_unchanged(measure, labels):
    matrix = mfpy.pairwise(mfpy.Table(scores(len(labels), 20), labels), measure)
    for content in (csv_of(matrix), csv_of(matrix, semicolons=True), b"".join(export.write_xml(matrix, ["A note"]))):
        again = mfpy.read_matrix(content)
        assert (again.labels, again.kind) == (matrix.labels, matrix.kind)
        assert np.array_equal(again.values, matrix.values)


@pytest.mark.parametrize("name", ["overall.csv", "overall.xml"])
def test_a_matrix_has_the_bytes_that_the_first_release_gave_it(name):
    released = (Path(__file__).parents[1] / "formats/1.0.0" / name).read_bytes()
    matrix = mfpy.read_matrix(released)
    if name.endswith("csv"):
        assert csv_of(matrix) == released
    else:
        root = etree.fromstring(released)
        assert b"".join(export.write_xml(matrix, root.xpath("note/text()"))) == released


def test_csv_quotes_whatever_could_be_split():
    texts = ["a,b", "a;b", "a\tb", 'a"b', "a\rb", "a\nb", " a ", ""]
    written = b"".join(export.write_csv(export.Sheet("Texts", texts, [[None, 1, -0.0, 1e22, 1e-7, 0.1, 2.0, "a"]])))
    assert written.decode("utf-8-sig") == '"a,b","a;b","a\tb","a""b","a\rb","a\nb", a ,\r\n,1,0,1e+22,1e-07,0.1,2,a\r\n'


@pytest.mark.parametrize("different", [1, 300, 1_000_000])
def test_remembered_texts_are_each_numbers_own(different, monkeypatch):
    monkeypatch.setattr("mfpy.export.numbers.MOST_SLOT_BITS", 8)
    random = np.random.default_rng(different)
    pool = np.concatenate([random.normal(size=different), [0.0, -0.0, np.nan, np.inf, 5e-324]])
    values = random.choice(pool, (400, 500)).T
    assert list(number_texts(values, repr)) == [list(map(repr, row)) for row in values.tolist()]


def test_xml_has_the_documented_layout():
    matrix = proximity([*AWKWARD, "tab\tand\r\nbreak"])
    root = etree.fromstring(b"".join(export.write_xml(matrix, ["N = 5"])))
    assert dict(root.attrib) == {"version": "1", "kind": "similarity", "measure": matrix.name, "cases": "6"}
    assert root.findtext("note") == "N = 5"
    assert tuple(root.xpath("row/@label")) == matrix.labels
    assert [[float(v.text) for v in row] for row in root.findall("row")] == matrix.values.tolist()


def test_word_holds_every_cell_in_page_wide_blocks():
    matrix = proximity([*AWKWARD, *(f"P{number}" for number in range(65))])
    document = docx.Document(io.BytesIO(export.write_matrix_docx(matrix)))
    page, cells = document.sections[0], {}
    for table in document.tables:
        assert sum(column.width for column in table.columns) <= page.page_width - page.left_margin - page.right_margin
        header, *rows = ([cell.text for cell in row.cells] for row in table.rows)
        cells |= {(row[0], name): float(text) for row in rows for name, text in zip(header[1:], row[1:], strict=True)}
    written = [[cells[a, b] for b in matrix.labels] for a in matrix.labels]
    assert np.array(written) == pytest.approx(matrix.values, abs=5.01e-4)


@pytest.mark.parametrize(("method", "keyword", "power"), [("within", "WAVERAGE", 1), ("ward", "WARD", 2)])
def test_spss_gets_dissimilarities_within_its_rules(method, keyword, power):
    matrix = proximity([*AWKWARD, "王" * 200, "x'.\nERASE FILE='y", *(f"P{number}" for number in range(30))])
    syntax = b"".join(export.write_spss(matrix, method, 3)).decode("utf-8-sig")
    assert max(len(line.encode()) for line in syntax.splitlines()) <= 251
    assert not any(line.startswith("ERASE") for line in syntax.splitlines())
    numbers = np.array(re.search("BEGIN DATA(.*)END DATA", syntax, re.S)[1].split(), float).reshape(37, 37)
    assert numbers == pytest.approx(np.where(np.eye(37), 0, 1 - matrix.values) ** power, abs=1e-15)
    steps = ["/FORMAT=FULL", "/CONTENTS=PROX", "'PROX' 'DISSIMILARITY'", "/MATRIX=IN(*)", f"/METHOD={keyword}"]
    assert sorted(steps, key=syntax.index) == steps


@pytest.mark.skipif(not find(PSPP), reason="PSPP is not installed")
def test_pspp_loads_the_matrix_and_its_labels(tmp_path):
    matrix = proximity([*AWKWARD, "é" * 90, *(f"P{number}" for number in range(8))])
    loading = b"".join(export.write_spss(matrix)).decode("utf-8-sig").split("CLUSTER\r\n")[0]
    save = "SAVE TRANSLATE /OUTFILE='matrix.csv' /TYPE=CSV.\nDISPLAY DICTIONARY.\n"
    (tmp_path / "test.sps").write_text(loading + save, "utf-8-sig")
    subprocess.run([find(PSPP), "-o", "output.csv", "test.sps"], cwd=tmp_path, check=True)
    loaded = np.array([row[2:] for row in csv_rows((tmp_path / "matrix.csv").read_bytes())], float)
    assert loaded == pytest.approx(matrix.dissimilarities(), abs=1e-14)
    assert set(matrix.labels) <= {cell for row in csv_rows((tmp_path / "output.csv").read_bytes()) for cell in row}


@pytest.mark.parametrize(
    ("write", "limit"),
    [(export.write_matrix_docx, WORD_LIMIT), (export.write_xml, XML_LIMIT), (export.write_spss, SPSS_LIMIT)],
)
def test_a_heavy_format_points_to_csv_past_its_limit(write, limit):
    with pytest.raises(mfpy.InputError, match=f"at most {limit:,} cases.*CSV"):
        next(iter(write(mfpy.Proximity(np.zeros((limit + 1, limit + 1)), kind="dissimilarity"))))


def test_a_zip_comes_in_pieces():
    noise = np.random.default_rng(0).bytes(2_500_000)
    pieces = list(export.write_zip([("a.bin", [noise, noise]), ("b.png", [b"text"])]))
    archive = zipfile.ZipFile(io.BytesIO(b"".join(pieces)))
    assert len(pieces) > 2
    assert {name: archive.read(name) for name in archive.namelist()} == {"a.bin": noise * 2, "b.png": b"text"}


def word_tables(sheet):
    document = export.Document()
    document.table(sheet)
    opened = docx.Document(io.BytesIO(document.save()))
    page = opened.sections[0]
    for table in opened.tables:
        assert sum(column.width for column in table.columns) <= page.page_width - page.left_margin - page.right_margin
    return [[[cell.text for cell in row.cells] for row in table.rows] for table in opened.tables]


@pytest.mark.parametrize("item", ["x" * 28, "W" * 200, "I cannot sleep because I worry about my work " * 5])
def test_long_texts_wrap_and_leave_a_table_whole(item):
    header = ["Cluster", "Cases", "Mean items raised", "SD", "d", "Most typical", "Higher on"]
    row = ["1", 1_200, 4.5, 1.25, -3.0, item, "; ".join([item] * 5)]
    written = ["1", "1,200", "4.500", "1.250", "−3.000", *row[5:]]
    assert word_tables(export.Sheet("Clusters", header, [row])) == [[header, written]]


def test_a_wide_table_of_few_rows_is_turned():
    header = ["Item", *(f"Group {number}" for number in range(40))]
    (table,) = word_tables(export.Sheet("Wide", header, [["Sleep", *range(40)], ["Work", *range(40, 80)]]))
    assert table == [["Item", "Sleep", "Work"], *([f"Group {n}", str(n), str(n + 40)] for n in range(40))]


def test_word_is_told_to_leave_compatibility_mode():
    settings = docx.Document(io.BytesIO(export.Document().save())).settings.element
    assert settings.xpath("w:compat/w:compatSetting[@w:name='compatibilityMode']/@w:val") == ["15"]
