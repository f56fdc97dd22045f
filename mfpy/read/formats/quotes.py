"""Quotation marks that a person typed, as against those that a program puts around a cell."""

import re

import numpy as np

from mfpy.read.formats.grid import Grid

_LINE_BREAK = re.compile(r"\r\n?|\n")
_QUOTED_WORD = re.compile(r'"\w|\w"')


def keep_stray_quotes(data: bytes, separator: str, line_breaks: bool) -> bytes:
    """The same table, in which a cell that opens with a mark, but is not enclosed by it, has that mark as text."""
    if b'"' not in data:
        return data
    inside = rb'[^"]' if line_breaks else rb'[^"\r\n]'
    text = rb"[^%b\r\n]" % re.escape(separator.encode())
    cell = re.compile(rb'(?<!%b) *+(?:"(?:%b++|"")*+"(?!%b)|("%b*))' % (text, inside, text, text))
    return cell.sub(lambda found: b'"%b"' % found[1].replace(b'"', b'""') if found[1] else found[0], data)


def find_swallowed(spread: dict[int, list[str]], grid: Grid, separator: str) -> int | None:
    """The first of the rows that run over several lines whose lines would pass for rows themselves."""
    if not spread:
        return None
    lengths = grid.lengths[(grid.lengths > 1) & ~np.isin(grid.rows, list(spread))]
    usual = range(lengths.min(), lengths.max() + 1) if len(lengths) else range(0)
    # A mark with a space after it is prose, unless the table is written so too.
    padded = any(text.startswith(" ") for text in grid.lexicon.raw[grid.codes[:2, 1:].ravel()].tolist())
    marks = re.compile(re.escape(separator) + ("" if padded else "(?! )"))
    for number, row in spread.items():
        written = separator.join(cell if _LINE_BREAK.search(cell) else "x" for cell in row)
        fits = [len(marks.findall(line)) + 1 in usual for line in _LINE_BREAK.split(written) if line.strip()]
        # Only a program doubles the marks around a word.
        if sum(fits) > max(1, len(fits) / 2) and not _QUOTED_WORD.search(written):
            return number
    return None
