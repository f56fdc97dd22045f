"""CSV, other delimited text, and cells pasted from a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import TYPE_CHECKING

from mfpy.core.errors import Choice, InputError
from mfpy.core.progress import Progress
from mfpy.read.formats.encodings import WESTERN, detect_encoding, which_encoding
from mfpy.read.formats.grid import MAX_GRID_CELLS, MAX_ROWS, Grid, check_rows, make_grid
from mfpy.read.formats.options import DecodeOptions, DecodeQuestion
from mfpy.read.formats.phylip import phylip_rows
from mfpy.read.formats.quotes import find_swallowed, keep_stray_quotes
from mfpy.read.formats.separators import SEPARATORS, detect_separator

if TYPE_CHECKING:
    from _csv import Reader

_SAMPLE_LINES = 60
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


def _as_utf8(data: bytes, encoding: str) -> bytes:
    """In UTF-8, a byte that looks like a separator or a quotation mark is one."""
    try:
        data = data.decode(encoding).lstrip("\ufeff").encode()
    except (LookupError, ValueError):
        raise which_encoding(encoding) from None
    if b"\0" in data[:4096]:
        raise which_encoding(encoding, "The file does not read as text.")
    return data


def _split(data: bytes, options: DecodeOptions, encoding: str, progress: Progress) -> Grid:
    # Excel's own hint, which it does not count as a row.
    if hint := re.match(rb'"?sep=([,;\t| ])[^\w\r\n]*(\r\n?|\n|$)', data):
        data = data[hint.end() :]
    if options.separator:
        separator = SEPARATORS[options.separator]
    else:
        separator = (
            hint[1].decode() if hint else detect_separator(list(islice(_lines(io.BytesIO(data)), _SAMPLE_LINES)))
        )
    # A spreadsheet quotes only those copied cells that hold a line break or a tab. Others keep their own marks.
    if separator == "\t" or options.line_breaks is False:
        data = keep_stray_quotes(data, separator, line_breaks=options.line_breaks is not False)
    rows = _Rows(data, separator, encoding, mended=options.line_breaks is False)
    rows.check_count()
    grid = make_grid(rows.read(progress), point_is_decimal=separator in ", ")
    if options.line_breaks is None and (row := find_swallowed(rows.spread, grid, separator)):
        raise DecodeQuestion(
            f'Row {row} has a quotation mark (") that is closed only on a later line, and the lines between look like '
            "rows. Are they rows, or the text of one cell?",
            [_AS_TEXT, Choice("It is one cell, with line breaks", {"line_breaks": True})],
            encoding=encoding,
        )
    return grid


def _lines(buffer: io.BytesIO) -> Iterator[str]:
    return io.TextIOWrapper(buffer, "utf-8", newline="")


@dataclass
class _Rows:
    data: bytes
    separator: str
    encoding: str
    mended: bool
    spread: dict[int, list[str]] = field(default_factory=dict)
    """The rows that run over several lines, by number."""

    def check_count(self) -> None:
        """Rows are split many times as fast as they are understood, so a file with very many lines is counted first."""
        if max(self.data.count(b"\n"), self.data.count(b"\r")) >= MAX_ROWS:
            texts = map("".join, islice(self._reader(io.BytesIO(self.data)), MAX_GRID_CELLS // 2))
            with suppress(csv.Error):  # Reading them will say where.
                check_rows(sum(1 for _ in islice(filter(str.strip, texts), MAX_ROWS + 1)))

    def read(self, progress: Progress) -> Iterator[list[str]]:
        reader = self._reader(buffer := io.BytesIO(self.data))
        number = extra = 0
        step = max(1, *(self.data.count(ending, 0, 300_000) for ending in (b"\n", b"\r")))
        try:
            for number, row in enumerate(reader, 1):
                if not number % step:
                    progress(buffer.tell() / len(self.data))
                if reader.line_num > number + extra:
                    self.spread[number], extra = row, reader.line_num - number
                yield row
        except csv.Error:
            fault = (
                f'Row {number + 1} has a quotation mark (") that is not closed where its cell ends, or a cell of '
                "enormous length. Correct the row, or save the data as an Excel workbook."
            )
            if self.mended:
                raise InputError(fault) from None
            raise DecodeQuestion(fault, [_AS_TEXT], encoding=self.encoding) from None

    def _reader(self, buffer: io.BytesIO) -> "Reader":
        # Spaces are dropped here only if they would hide a quotation mark, since an exported label may start with one.
        padded = self.separator == " " or (b' "' in self.data and bool(re.search(rb'[,;\t|] +"[^"]', self.data)))
        return csv.reader(_lines(buffer), delimiter=self.separator, skipinitialspace=padded, strict=True)
