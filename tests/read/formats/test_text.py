"""Text files: quotation marks, encodings, PHYLIP and web pages."""

import random

import numpy as np
import pytest

from mfpy.core.errors import InputError
from mfpy.read import read_matrix
from mfpy.read.formats import DecodeQuestion
from mfpy.read.formats.cells import MARKERS, Coder, understood
from tests.read.formats.cells import cells_of, count_survivors, grid_of
from tests.read.writers import as_text, lines


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize(("column", "first", "last"), [(1, 2, 4), (0, 1, 2), (3, 150, 290), (2, 299, 300)])
def test_a_stray_mark_never_swallows_rows_unasked(separator, column, first, last):
    rows = [["id", "a", "b", "c"], *([f"P{case}", "fine", "1", "ok"] for case in range(300))]
    rows[first][column], rows[last][column] = '"so tired', 'said no"'
    data = "\r\n".join(map(separator.join, rows)).encode()
    with pytest.raises(DecodeQuestion, match=f"Row {first + 1} has a quotation mark") as raised:
        grid_of(data)
    as_rows, as_cell = (choice.options for choice in raised.value.choices)
    assert cells_of(data, **as_rows) == rows
    assert len(cells_of(data, **as_cell)) == len(rows) - (last - first)


def test_a_stray_mark_among_lists_of_any_length():
    with pytest.raises(DecodeQuestion, match="Row 3"):
        grid_of(lines('id,a,b,c // A,cat // B,"dog,fox // C,cat,owl,bee // D,ant" // E,cat,dog'))


def test_a_mark_that_is_never_closed_can_be_taken_as_text():
    data = lines('id,u // "A,1 // "B, C",2')
    with pytest.raises(DecodeQuestion, match="Row 2 has a quotation mark") as raised:
        grid_of(data)
    assert cells_of(data, **raised.value.choices[0].options) == [["id", "u"], ['"A', "1"], ["B, C", "2"]]


PHRASES = ['"Empty" feeling', 'feels "empty"', '"so tired', '"a" or "b"', "one\ntwo", 'said "no",\nthen, "yes"', "Debt"]


@pytest.mark.parametrize("seed", range(20))
def test_pasted_cells_are_quoted_only_if_they_hold_a_line_break(seed):
    generator = random.Random(seed)
    rows = [["id", "a", "b"], *([f"P{case}", *generator.choices(PHRASES, k=2)] for case in range(4))]

    def copied(cell):
        return '"' + cell.replace('"', '""') + '"' if "\n" in cell else cell

    pasted = "\r\n".join("\t".join(map(copied, row)) for row in rows).encode()
    expected = [[cell.replace("\n", " ") for cell in row] for row in rows]
    assert cells_of(pasted) == cells_of(as_text(rows, "\t")) == cells_of(as_text(rows)) == expected


def test_prose_over_several_lines_needs_no_question():
    assert len(cells_of(as_text([["id", "story"], ["A", "Tired, sad\nAlone, mostly"], ["B", "cat\ndog\nfox"]]))) == 3


@pytest.mark.parametrize(("encoding", "word"), [("cp932", "①髙表ソ"), ("cp950", "恒裏功€")])
def test_the_east_asian_text_that_excel_saves(encoding, word):
    rows = [["id", word], ["A", "1"]]
    assert cells_of(as_text(rows, encoding=encoding), encoding=encoding) == rows
    with pytest.raises(DecodeQuestion) as raised:
        grid_of(as_text(rows, encoding=encoding), encoding="utf-8")
    assert raised.value.encoding == "utf-8"
    assert {"encoding": encoding} in [choice.options for choice in raised.value.choices]


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize("name", ["P{}", "Case {}", "Ana M{}"])
@pytest.mark.parametrize("shape", ["square", "triangle", "no diagonal"])
@pytest.mark.parametrize("size", [4, 20])
def test_phylip(size, shape, name, ending):
    names, distances = tuple(map(name.format, range(size))), abs(np.arange(size) - np.arange(size)[:, None]) / 8
    text = [f"{size:5}"]
    for place, row in enumerate(distances):
        values = [f" {value:.3f}" for value in row[: {"square": size, "triangle": place + 1}.get(shape, place)]]
        wrapped = ("".join(values[start : start + 7]) for start in range(0, len(values), 7))
        text.append(f"{names[place]:10}" + ending.join(wrapped))
    matrix = read_matrix(ending.join(text).encode(), kind="dissimilarity")
    assert matrix.labels == names
    assert matrix.values.tolist() == distances.tolist()


@pytest.mark.parametrize("text", ["3 // A 1 2 3 // B 4 5 6 // C 7 8 9", "2 // A,1 // B,x 2"])
def test_a_table_under_a_number_is_not_phylip(text):
    assert cells_of(lines(text))[0] == [text[0]]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "opening",
    ["", '<meta charset="utf-8">\n', "<!DOCTYPE html>", "<!-- x -->", '<?xml version="1.0"?>', "<style>td {}</style>"],
)
def test_a_web_page_is_refused_with_advice(opening, encoding):
    with pytest.raises(InputError, match="Open it in Excel"):
        grid_of(f"{opening}<table>\n<tr><td>id</td><td>u</td></tr>\n</table>".encode(encoding))


@pytest.mark.parametrize("header", ["<id>,<u>", "<18,>=18"])
def test_a_heading_may_open_with_an_angle_bracket(header):
    assert cells_of(lines(f"{header} // 1,2"))[0] == header.split(",")


def test_the_short_cut_understands_as_the_full_rule_does():
    generator = random.Random(3)
    parts = [*MARKERS, "Err:", "inf", "NA", "P", "é", " ", "\n", "0", "12", "3456", ".", ",", "-", "%", "e", ":", "/"]
    texts = list({"".join(generator.choices(parts, k=generator.randint(1, 4))) for _ in range(5_000)})
    coder = Coder()
    codes, lexicon = np.frombuffer(coder.encode(texts), np.int32), coder.finish()
    np.testing.assert_array_equal(np.c_[lexicon.kinds[codes], lexicon.numbers[codes]], list(map(understood, texts)))


@pytest.mark.parametrize("text", ['sep=;\nid;u\n"A\nB";1\nC;2,5', 'id\tu\n"A" b\t1\n"C\nD"\t2', " 3\nA\nB 1\nC 2\n 3"])
def test_damage_gives_a_result_or_a_refusal(text):
    assert 0 < count_survivors(text.encode(), 300) < 300
