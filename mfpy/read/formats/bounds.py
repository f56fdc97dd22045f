"""Refuse a workbook that would not fit in memory, before the workbook library tries to hold it.

That library lays each sheet out as a full rectangle and ends the process if it cannot, so one far-away cell is as
harmful as a file that unpacks to gigabytes.
"""

import io
import re
import struct
import zipfile
from collections.abc import Iterator
from typing import IO
from xml.parsers import expat

import numpy as np

from mfpy.core.errors import InputError
from mfpy.read.formats.grid import check_extent

MAX_UNPACKED = 500 * 2**20
# Real sheets pack up to about 100 to 1. A small workbook may pack as it likes.
_MOST_PACKING, _SMALL = 250, 20 * 2**20
_ROOMY = 2_000_000
"""A sheet of up to this many cells may be as empty as it likes."""

_FILLED_CELL = re.compile(rb"""[<:]c\s(?:[^>]*?\s)?r\s*=\s*["']([A-Za-z]+)(\d+)[^>]*+(?<!/)>""")
_ROW_OF_UNPLACED_CELLS = re.compile(rb"""row\s[^>]*?\br=["'](\d+)[^>]*>\s*<(?:\w+:)?c(?![^>]*\br\s*=)[^>]*>""")
_UNCALCULATED = re.compile(rb'<c r="(\w+)"(?![^>]*t="str")[^>]*><f[^>]*>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')
_STRING_COUNT = re.compile(rb"""uniqueCount=["'](\d+)""")


def check_workbook(data: bytes) -> None:
    if not data.startswith(b"PK"):
        _check_xls(data)
        return
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        names = archive.namelist()
        if "word/document.xml" in names:
            raise InputError("This is a Word document. Copy its table and paste it, or save the table from Excel.")
        if "content.xml" not in names and "xl/workbook.xml" not in names:
            raise InputError("This is an archive or a kind of workbook that cannot be read. Save it as .xlsx or CSV.")
        _check_unpacked(sum(part.file_size for part in archive.infolist()), len(data))
        for part in archive.infolist():
            # Reading a part to its end also proves that its stated size is true.
            with archive.open(part) as stream:
                if part.filename == "content.xml":
                    _check_ods(stream, len(data))
                else:
                    _check_xlsx(stream)


def _check_unpacked(size: int, packed: int) -> None:
    if size > min(MAX_UNPACKED, max(_SMALL, _MOST_PACKING * packed)):
        raise InputError(
            f"The workbook unpacks to {size >> 20:,} MB, past the limit for a file of its size. "
            "Save the sheet with the data as CSV."
        )


def _check_strays(rows: int, columns: int, filled: int) -> None:
    """A table has a cell in each of its rows and columns. A vast sheet with far fewer has strays."""
    if rows * columns > _ROOMY and 2 * filled < rows + columns:
        raise InputError(
            f"A sheet reaches row {rows:,} and column {columns:,} with only {filled:,} filled cells, which is past "
            "the limit for a sheet so empty. Delete the stray cells far from the table."
        )


def _check_xlsx(stream: IO[bytes]) -> None:
    rows = columns = filled = 0
    tail = b""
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
        if b"</f>" in text and (formula := _UNCALCULATED.search(text)):
            raise InputError(
                f"Cell {formula[1].decode()} has a formula that was never calculated. "
                "Open the workbook in a spreadsheet program, and save it again."
            )
    _check_strays(rows, columns, filled)


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters.upper()[:8])))


def _check_ods(stream: IO[bytes], packed: int) -> None:
    """OpenDocument writes equal rows, cells and spaces once, with a count. All sheets are loaded together."""
    row = column = repeats = copies = height = width = earlier = letters = filled = 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal row, column, repeats, copies, height, width, earlier, filled
        if tag in ("table:table-cell", "table:covered-table-cell"):
            count = int(attributes.get("table:number-columns-repeated", 1))
            column += count
            copies = count * repeats
            if "office:value-type" in attributes or "office:value" in attributes:
                height, width, filled = row, max(width, column), filled + copies
                check_extent(height + earlier // max(1, width), width)
                spend(len(attributes.get("office:string-value", "")))
        elif tag == "table:table-row":
            repeats = int(attributes.get("table:number-rows-repeated", 1))
            row, column = row + repeats, 0
        elif tag == "table:table":
            _check_strays(height, width, filled)
            earlier += height * width
            row = height = width = filled = 0
        elif tag == "text:s":
            spend(int(attributes.get("text:c", 1)))

    def spend(count: int) -> None:
        nonlocal letters
        letters += count * max(1, copies)
        if letters > _SMALL:
            _check_unpacked(letters, packed)

    parser = expat.ParserCreate()
    parser.StartElementHandler = start
    parser.CharacterDataHandler = lambda text: spend(len(text))
    parser.ParseFile(stream)
    _check_strays(height, width, filled)


_XLS_START, _XLS_EXTENT = 0x0809, 0x0200
_XLS_CELLS = {0x0006, 0x00BD, 0x00D6, 0x00FD, 0x0203, 0x0204, 0x0205, 0x027E}


def _check_xls(data: bytes) -> None:
    """An .xls sheet has at most 65,536 rows and 256 columns, so a record that says otherwise is damage."""
    stream = _xls_stream(data)
    at = rows = columns = earlier = filled = 0
    while at + 8 <= len(stream):
        kind, size, row, column = struct.unpack_from("<4H", stream, at)
        if kind == _XLS_START:
            _check_strays(rows, columns, filled)
            earlier, rows, columns, filled = earlier + rows * columns, 0, 0, 0
        elif kind == _XLS_EXTENT and size == 14:
            top, bottom, left, right = struct.unpack_from("<2I2H", stream, at + 4)
            if not (top <= bottom <= 1 << 16 and left <= right <= 257):
                raise ValueError("impossible extent")
        elif kind in _XLS_CELLS and (row >= rows or column >= columns):
            if column > 255:
                raise ValueError("impossible column")
            rows, columns = max(rows, row + 1), max(columns, column + 1)
            check_extent(rows + earlier // columns, columns)
        filled += kind in _XLS_CELLS
        at += 4 + size
    _check_strays(rows, columns, filled)


def _xls_stream(data: bytes) -> bytes:
    """The workbook's records, out of the compound file that holds them. Empty if there is no such stream."""
    (power,) = struct.unpack_from("<H", data, 30)
    if power not in (9, 12):
        raise ValueError("impossible sector size")
    size = 1 << power
    tables, directory, _, _, small_table, small_tables, more, _ = struct.unpack_from("<8I", data, 44)
    if max(tables, small_tables) * size > len(data):
        raise ValueError("more tables than sectors")
    body = data[size:]

    def sectors(store: bytes, numbers: Iterator[int] | list[int], size: int = size) -> bytes:
        return b"".join(store[number * size : (number + 1) * size] for number in numbers)

    def links(raw: bytes) -> list[int]:
        return list(np.frombuffer(raw, "<u4", len(raw) // 4).tolist())

    def chain(number: int, following: list[int]) -> Iterator[int]:
        for _ in range(len(following) + 1):
            if number == 0xFFFFFFFE:
                return
            yield number
            number = following[number]
        raise ValueError("a chain of sectors loops")

    places = links(data[76:512])
    while more < 0xFFFFFFFA:
        *listed, more = links(sectors(body, [more]))
        places += listed
        if len(places) > len(data) // 4:
            raise ValueError("a chain of sectors loops")
    following = links(sectors(body, places[:tables]))
    entries = list(struct.iter_unpack("<64s52x2I4x", sectors(body, chain(directory, following))))
    small = sectors(body, chain(entries[0][1], following)) if small_tables else b""
    for name, first, length in entries:
        if name.decode("utf-16-le", "replace").split("\0")[0] in ("Workbook", "Book"):
            if length > len(data):
                raise ValueError("a stream is longer than the file")
            if length >= 4096:
                return sectors(body, chain(first, following))[:length]
            return sectors(small, chain(first, links(sectors(body, chain(small_table, following)))), 64)[:length]
    return b""
