"""The survey of an .xlsx workbook. Patterns find the few things needed several times as fast as an XML parser."""

import posixpath
import re
import zipfile
from typing import IO
from xml.parsers import expat

from mfpy.read.formats.bounds import Marks, check_strays
from mfpy.read.formats.grid import check_extent

_FILLED_CELL = re.compile(rb"""[<:]c\s(?:[^>]*?\s)?r\s*=\s*["']([A-Za-z]+)(\d+)[^>]*+(?<!/)>""")
_ROW_OF_UNPLACED_CELLS = re.compile(rb"""row\s[^>]*?\br=["'](\d+)[^>]*>\s*<(?:\w+:)?c(?![^>]*\br\s*=)[^>]*>""")
_STRING_COUNT = re.compile(rb"""uniqueCount=["'](\d+)""")
_HIDING = rb"""\s(?:hidden=["'](?:1|true)|(?:ht|width)=["']0(?:\.0*)?)["']"""
_HIDDEN_ROW = re.compile(rb"""row(?=[^<>]*?%b)[^<>]*?\sr=["'](\d+)["']""" % _HIDING)
_HIDDEN_COLUMNS = re.compile(rb"""col(?=[^<>]*?%b)(?=[^<>]*?\smin=["'](\d+))[^<>]*?\smax=["'](\d+)["']""" % _HIDING)
_MERGE = re.compile(rb"""mergeCell\s+ref=["']([A-Za-z]+)(\d+):([A-Za-z]+)(\d+)["']""")
_FORMULA = re.compile(
    rb"""<(?:\w+:)?c\s([^<>]*)>\s*<(?:\w+:)?f\b[^<>]*+(?:(?<=/)>|>[^<]*</[\w:]+>)\s*"""
    rb"""(?:<(?:\w+:)?v\b[^<>]*>([^<]*)(?:</[\w:]*v>)?\s*)?</(?:\w+:)?c>"""
)
_PLACE = re.compile(rb"""\br=["'](\w+)""")


def survey_xlsx(archive: zipfile.ZipFile) -> list[Marks]:
    """The marks of each sheet, in the workbook's order."""
    marks = {}
    for part in archive.infolist():
        # Reading a part to its end also proves that its stated size is true.
        with archive.open(part) as stream:
            marks[part.filename.lower()] = _survey_part(stream)
    book = _elements(archive, "xl/workbook.xml")
    # A program that cannot calculate stores 0, and asks for all to be calculated on opening. Excel drops that request.
    if not any(settings.get("fullCalcOnLoad") in ("1", "true") for settings in book.get("calcPr", ())):
        for sheet in marks.values():
            sheet.placeholder = None
    links = _elements(archive, "xl/_rels/workbook.xml.rels")["Relationship"]
    parts = {link["Id"]: posixpath.normpath(posixpath.join("/xl", link["Target"]))[1:].lower() for link in links}
    return [marks.get(parts.get(sheet.get("id", ""), ""), Marks()) for sheet in book["sheet"]]


def _elements(archive: zipfile.ZipFile, name: str) -> dict[str, list[dict[str, str]]]:
    """The attributes of a small part's elements, by tag. Prefixes are dropped."""
    found: dict[str, list[dict[str, str]]] = {}

    def start(tag: str, attributes: dict[str, str]) -> None:
        plain = {key.rpartition(":")[2]: value for key, value in attributes.items()}
        found.setdefault(tag.rpartition(":")[2], []).append(plain)

    parser = expat.ParserCreate()
    parser.StartElementHandler = start
    parser.Parse(archive.read(name), True)
    return found


def _survey_part(stream: IO[bytes]) -> Marks:
    marks, tail = Marks(), b""
    rows = columns = filled = 0
    while chunk := stream.read(1 << 20):
        text, tail = tail + chunk, chunk[-4096:]
        if cells := _FILLED_CELL.findall(text):
            filled += len(cells)
            rows = max(rows, *map(int, {row for _, row in cells}))
            columns = max(columns, *map(_column_number, {letters for letters, _ in cells}))
        rows = max([rows, *map(int, _ROW_OF_UNPLACED_CELLS.findall(text))])
        check_extent(rows, columns)
        if strings := _STRING_COUNT.search(text):
            check_extent(int(strings[1]), 1)
        _note_layout(text, marks)
        if b"<f" in text or b":f" in text:
            _note_formulas(text, marks)
    check_strays(rows, columns, filled)
    marks.merged = list(dict.fromkeys(marks.merged))  # Chunks overlap.
    return marks


def _note_layout(text: bytes, marks: Marks) -> None:
    marks.hidden_rows += [range(int(row), int(row) + 1) for row in _HIDDEN_ROW.findall(text)]
    marks.hidden_columns += [range(int(first) - 1, int(last)) for first, last in _HIDDEN_COLUMNS.findall(text)]
    marks.merged += [
        (range(int(top), int(bottom) + 1), range(_column_number(left) - 1, _column_number(right)))
        for left, top, right, bottom in _MERGE.findall(text)
    ]


def _note_formulas(text: bytes, marks: Marks) -> None:
    for attributes, value in _FORMULA.findall(text):
        if value not in (b"", b"0") or b'"str"' in attributes:
            marks.calculated = True
        elif value:
            marks.placeholder = marks.placeholder or _place(attributes)
        else:
            marks.valueless = marks.valueless or _place(attributes)


def _place(attributes: bytes) -> str:
    return place[1].decode() if (place := _PLACE.search(attributes)) else "?"


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters.upper()[:8])))
