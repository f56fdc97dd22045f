"""CSV that Excel opens rightly: accents kept, and no label run as a formula."""

import csv
import io

from mfpy.core.text import GUARDED
from mfpy.export.sheet import Cell, Chunks, Sheet

CHUNK = 1 << 22


class _Texts(dict[Cell, str]):
    """Each cell's text, remembered: a large matrix repeats few values, and `repr` is the cost of writing it."""

    def __init__(self, separator: str, decimal: str) -> None:
        self.separator, self.decimal = separator, decimal

    def __missing__(self, cell: Cell) -> str:
        if isinstance(cell, str):
            text = self._field("'" + cell if cell.startswith(GUARDED) else cell) if cell else ""
        else:
            text = "" if cell is None else repr(float(cell) + 0.0).removesuffix(".0").replace(".", self.decimal)
        if len(self) > 200_000:
            self.clear()
        self[cell] = text
        return text

    def _field(self, text: str) -> str:
        line = io.StringIO()
        # Excel may split on another separator than ours, and could then find a formula inside a bare label.
        splits = any(mark in text for mark in ",;\t")
        csv.writer(line, quoting=csv.QUOTE_ALL if splits else csv.QUOTE_MINIMAL).writerow([text])
        return line.getvalue().removesuffix("\r\n")


def write_csv(sheet: Sheet, semicolons: bool = False) -> Chunks:
    """UTF-8 with a byte order mark, at full precision. With `semicolons`, numbers have decimal commas."""
    texts = _Texts(";", ",") if semicolons else _Texts(",", ".")
    lines, size = ["\ufeff" + texts.separator.join(map(texts.__getitem__, sheet.header)) + "\r\n"], 0
    for row in sheet.rows:
        lines.append(texts.separator.join(map(texts.__getitem__, row)) + "\r\n")
        size += len(lines[-1])
        if size > CHUNK:
            yield "".join(lines).encode()
            lines, size = [], 0
    yield "".join(lines).encode()
