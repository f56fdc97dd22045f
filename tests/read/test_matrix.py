"""Ready matrices."""

import numpy as np
import pytest

from mfpy.core.errors import InputError, Question
from mfpy.read import read_matrix, read_table
from tests.read.writers import FORMATS, answered, as_text, asked, lines, opened

DISTANCES = [[0, 1, 2], [1, 0, 3], [2, 3, 0]]
SHAPES = {
    "square": "x,A,B,C // A,0,1,2 // B,1,0,3 // C,2,3,0",
    "columns in another order": "x,C,A,B // A,2,0,1 // B,3,1,0 // C,0,2,3",
    "lower": ",A,B,C // A,0 // B,1,0 // C,2,3,0",
    "upper": ",A,B,C // A,-,1,2 // B,,-,3 // C,,,-",
    "lower over zeros": ",A,B,C // A,0,0,0 // B,1,0,0 // C,2,3,0",
    "lower without its diagonal": ",A,B,C // A,,, // B,1,, // C,2,3,",
    "lower without its empty edges": ",A,B // B,1, // C,2,3",
    "row labels only": "A // B,1 // C,2,3",
    "column labels only": "A,B,C // 0,1,2 // 1,0,3 // 2,3,0",
    "numbered columns": ",1,2,3 // A,0,1,2 // B,1,0,3 // C,2,3,0",
    "PHYLIP, wrapped": "3 // A 0 1 //  2 // B 1 0 //  3 // C 2 3 //  0",
    "PHYLIP, lower": "3 // A // B 1 // C 2 3",
    "from R": '"A" "B" "C" // "A" 0 1 2 // "B" 1 0 3 // "C" 2 3 0',
    "with a title and a note": "Distances //  // x,A,B,C // A,0,1,2 // B,1,0,3 // C,2,3,0 // Note. In km",
}
XML = (
    '<?xml version="1.0"?><proximity version="1" kind="similarity" measure="Overall" cases="2"><note>N = 5</note>'
    '<row label="&lt;A&gt;"><v>0.97</v><v>1e-05</v></row><row label="B"><v>1e-05</v><v>0.9</v></row></proximity>'
)


@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_is_read_and_none_is_scored(shape):
    matrix = read_matrix(lines(SHAPES[shape]), kind="dissimilarity")
    assert (matrix.labels, matrix.values.tolist()) == (("A", "B", "C"), DISTANCES)
    with pytest.raises(Question, match="matrix"):
        read_table(lines(SHAPES[shape]))


@pytest.mark.parametrize("form", FORMATS)
def test_numeric_labels_in_every_format(form):
    rows = [["nm", 434, 445, 465], [434, 1, 0.86, 0.4], [445, 0.86, 1, 0.5], [465, 0.4, 0.5, 1]]
    matrix = opened(FORMATS[form](rows))
    assert (matrix.labels, matrix.kind) == (("434", "445", "465"), "similarity")
    assert matrix.values.tolist() == [row[1:] for row in rows[1:]]


@pytest.mark.parametrize(("separator", "decimal"), [(",", "."), (";", ",")])
@pytest.mark.parametrize("kind", ["similarity", "dissimilarity"])
@pytest.mark.parametrize("size", [2, 9])
def test_an_export_reads_back_unchanged(separator, decimal, kind, size):
    labels = ["=1+1", "'a", "D'Ávila (mãe); T1", "\tb", " two  spaces", "NA", "007", 'a, "b"\nc', "Note: x"][:size]
    guarded = [f"'{label}" if label[0] in "=+-@'\t\r" else label for label in labels]
    values = np.sin(np.add.outer(np.arange(size), np.arange(size))) * 99
    values[0, 1] = values[1, 0] = 1.234
    rows = [[kind, *guarded], *([label, *row] for label, row in zip(guarded, values.tolist(), strict=True))]
    matrix = opened(as_text(rows, separator, "utf-8-sig", decimal, "\r\n"))
    assert (list(matrix.labels), matrix.kind, matrix.values.tolist()) == (labels, kind, values.tolist())


def test_an_export_whose_numbers_all_have_three_decimals():
    assert opened(lines("dissimilarity;A;B // A;0;1,234 // B;1,234;0")).values[0, 1] == 1.234


def test_xml_reads_back():
    matrix = opened(XML.encode())
    assert (matrix.labels, matrix.kind, matrix.name) == (("<A>", "B"), "similarity", "Overall")
    assert matrix.values.tolist() == [[0.97, 1e-05], [1e-05, 0.9]]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("?>", '?><!DOCTYPE p [<!ENTITY e "x">]>'),
        ("<v>0.9</v>", ""),
        ("0.97", "nan"),
        ("</proximity>", ""),
        ('"1"', '"2"'),
    ],
)
def test_other_xml_is_refused(old, new):
    with pytest.raises(InputError):
        read_matrix(XML.replace(old, new).encode())


def test_the_kind_comes_from_the_diagonal_or_is_asked():
    assert read_matrix(lines(SHAPES["square"])).kind == "dissimilarity"
    assert read_matrix(lines("1,.5,.2 // .5,1,.3 // .2,.3,1")).kind == "similarity"
    matrix = answered(lines(",A,B,C // A // B,.1 // C,.2,.3"), "Alike")
    assert (matrix.kind, matrix.values.diagonal().tolist()) == ("similarity", [1, 1, 1])


def test_asymmetry_is_named_and_can_be_averaged():
    data = lines(",A,B,C // A,0,1,2 // B,2,0,3 // C,2,3,0")
    assert '"B" with "A" is 2, but 1' in asked(data, layout="matrix").text
    assert answered(data, "Read it this way", "Average").values[0].tolist() == [0, 1.5, 2]


def test_a_missing_pair_is_refused_unless_its_case_is_left_out():
    data = lines(",A,B,C // A,0 // B,1,0 // C,NA,3,0")
    with pytest.raises(InputError, match='Row "C", column "A" is blank'):
        read_matrix(data)
    assert read_matrix(data, exclude=["C"]).values.tolist() == [[0, 1], [1, 0]]


def test_a_matrix_with_more_around_it_is_not_scored():
    assert "matrix" in asked(lines(SHAPES["square"] + " // Total,3,4,5")).text


def test_a_row_for_each_pair():
    pairs = "one,other,d // A,B,1 // C,A,2 // B,C,3"
    assert read_matrix(lines(pairs), kind="dissimilarity").values.tolist() == DISTANCES
    with pytest.raises(InputError, match="comes again"):
        read_matrix(lines("one,other,d // A,B,1 // A,C,2 // B,C,3 // A,B,4"), labels=["one", "other"])


def test_a_table_is_not_a_matrix():
    with pytest.raises(InputError, match="not a matrix"):
        read_matrix(lines("id,u,v // A,0,1 // B,1,0"))


@pytest.mark.parametrize(
    "text",
    [
        ",Sl,Wk,Mo // Sleep,0,4,2 // Work,4,0,1 // Money,2,1,0",
        "Scale,1,2,3 // 1. Sleep,,, // 2. Work,.45,, // 3. Money,.12,.30, // 4. Pain,.2,.1,.5",
    ],
)
def test_a_matrix_with_short_headings_is_not_scored(text):
    assert "ready matrix" in asked(lines(text)).text


@pytest.mark.parametrize(
    ("text", "answers", "values"),
    [
        (";A;B;C // A;0 // B;0,5;0 // C;1,25;0,75;0", [], [0, 0.5, 1.25]),
        (",A,B,C // A,100,40,77 // B,40,100,99 // C,77,99,100", [], [100, 40, 77]),
        (",A,B,C // A,X,4,2 // B,4,X,1 // C,2,1,X", ['Count "X"', "Different"], [0, 4, 2]),
    ],
)
def test_diagonals_as_people_write_them(text, answers, values):
    assert answered(lines(text), *answers).values[0].tolist() == values
