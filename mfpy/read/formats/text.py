"""CSV, other delimited text, and cells pasted from a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from mfpy.core.errors import Choice, InputError
from mfpy.core.progress import Progress
from mfpy.read.formats.encodings import ENCODINGS, WESTERN, detect_encoding, which_encoding
from mfpy.read.formats.grid import Grid, make_grid
from mfpy.read.formats.options import DecodeOptions, DecodeQuestion
from mfpy.read.formats.phylip import COUNT, phylip_rows
from mfpy.read.formats.quotes import find_swallowed, keep_stray_quotes
from mfpy.read.formats.separators import SEPARATORS, detect_separator

__all__ = ["ENCODINGS", "text_grid", "text_head"]

_ENDINGS = (b"\n", b"\r")
_SAMPLE_LINES = 60
_HEAD_LINES, _HEAD_BYTES = 100_000, 4_000_000
_AS_TEXT = Choice("The mark is part of the text, and each line is a row", {"line_breaks": False})


def text_grid(data: bytes, options: DecodeOptions, progress: Progress) -> Grid:
    encoding = options.encoding or detect_encoding(data)
    data = _as_utf8(data, encoding)
    if not options.separator and (matrix := phylip_rows(data)):
        grid = make_grid(matrix, point_is_decimal=True)
    else:
        grid = _split(data, options, encoding, progress)
    notices = (WESTERN,) if encoding == "cp1252" and not options.encoding else ()
    return replace(grid, encoding=encoding, notices=notices)


def text_head(data: bytes, options: DecodeOptions) -> bytes:
    """The first rows of a text that has very many, in UTF-8. Of a shorter one, or PHYLIP's wrapped lines, nothing."""
    if max(map(data.count, _ENDINGS)) < 2 * _HEAD_LINES:
        return b""
    opening = _as_utf8(data, options.encoding or detect_encoding(data))[:_HEAD_BYTES]
    return b"" if COUNT.match(opening) else b"".join(opening.splitlines(keepends=True)[:_HEAD_LINES][:-1])


def _as_utf8(data: bytes, encoding: str) -> bytes:
    """In UTF-8, a byte that looks like a separator or a quotation mark is one."""
    try:
        data = data.decode(encoding).lstrip("\ufeff").encode()
    except (LookupError, ValueError):
        raise which_encoding(encoding) from None
    if b"\0" in data[:4096]:
        raise which_encoding(encoding, "The file holds null characters, which text in this encoding does not.")
    return data


def _split(data: bytes, options: DecodeOptions, encoding: str, progress: Progress) -> Grid:
    data, separator = _find_separator(data, options)
    # A spreadsheet quotes only those copied cells that hold a line break or a tab. Others keep their own marks.
    if separator == "\t" or options.line_breaks is False:
        data = keep_stray_quotes(data, separator, line_breaks=options.line_breaks is not False)
    spread: dict[int, list[str]] = {}
    try:
        grid = make_grid(_rows(data, separator, spread, progress), point_is_decimal=separator in ", ")
    except csv.Error as error:
        fault = (
            f'Row {error} has a quotation mark (") that is not closed where its cell ends, or a cell of enormous '
            "length. Correct the row, or save the data as an Excel workbook."
        )
        if options.line_breaks is False:
            raise InputError(fault) from None
        raise DecodeQuestion(fault, [_AS_TEXT], encoding=encoding) from None
    if options.line_breaks is None and (row := find_swallowed(spread, grid, separator)):
        raise DecodeQuestion(
            f'Row {row} has a quotation mark (") that is closed only on a later line, and the lines between look like '
            "rows. Are they rows, or the text of one cell?",
            [_AS_TEXT, Choice("It is one cell, with line breaks", {"line_breaks": True})],
            encoding=encoding,
        )
    return grid


def _find_separator(data: bytes, options: DecodeOptions) -> tuple[bytes, str]:
    """Also the data without Excel's own hint, which it does not count as a row."""
    if hint := re.match(rb'"?sep=([,;\t| ])[^\w\r\n]*(\r\n?|\n|$)', data):
        data = data[hint.end() :]
    if options.separator:
        return data, SEPARATORS[options.separator]
    return data, hint[1].decode() if hint else detect_separator(list(islice(_lines(io.BytesIO(data)), _SAMPLE_LINES)))


def _lines(buffer: io.BytesIO) -> Iterator[str]:
    return io.TextIOWrapper(buffer, "utf-8", newline="")


def _rows(data: bytes, separator: str, spread: dict[int, list[str]], progress: Progress) -> Iterator[list[str]]:
    """Rows that run over several lines are also put in `spread`. A `csv.Error` holds the number of its row."""
    # Spaces are dropped here only if they would hide a quotation mark, since an exported label may start with one.
    padded = separator == " " or (b' "' in data and bool(re.search(rb'[,;\t|] +"[^"]', data)))
    reader = csv.reader(_lines(buffer := io.BytesIO(data)), delimiter=separator, skipinitialspace=padded, strict=True)
    number = extra = 0
    step = max(1, *map(data[:300_000].count, _ENDINGS))
    try:
        for number, row in enumerate(reader, 1):
            if not number % step:
                progress(buffer.tell() / len(data))
            if reader.line_num > number + extra:
                spread[number], extra = row, reader.line_num - number
            yield row
    except csv.Error:
        raise csv.Error(number + 1) from None
