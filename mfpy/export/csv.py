"""CSV that Excel opens rightly: accents kept, and no label run as a formula."""

import re
from functools import partial

from mfpy.core.text import GUARDED
from mfpy.export.numbers import exact
from mfpy.export.sheet import Cell, Chunks, Sheet

CHUNK = 1 << 22
_NEEDS_QUOTES = re.compile('[,;\t"\r\n]')


def write_csv(sheet: Sheet, semicolons: bool = False) -> Chunks:
    """Write a table as CSV, at full precision.

    The file is UTF-8 with a byte order mark, so that Excel shows accents. A text that a spreadsheet could run as a
    formula gets a leading apostrophe.

    Parameters
    ----------
    sheet : Sheet
    semicolons : bool, default False
        Whether to write semicolons and decimal commas, as Excel expects in much of Europe.

    Returns
    -------
    iterator of bytes
        The file, in pieces.

    Examples
    --------
    >>> sheet = mfpy.export.Sheet("Items", ["Item", "Share"], [["Green", 0.5]])
    >>> b"".join(mfpy.export.write_csv(sheet, semicolons=True)).decode("utf-8-sig").splitlines()
    ['Item;Share', 'Green;0,5']
    """
    separator, field = (";", partial(_field, ",")) if semicolons else (",", partial(_field, "."))
    lines, size = ["\ufeff" + separator.join(map(field, sheet.header))], 0
    for row in sheet.texts(field):
        if size > CHUNK:
            yield "\r\n".join([*lines, ""]).encode()
            lines, size = [], 0
        lines.append(separator.join(row))
        size += len(lines[-1])
    yield "\r\n".join([*lines, ""]).encode()


def _field(decimal: str, cell: Cell) -> str:
    if cell is None or cell == "":
        return ""
    if not isinstance(cell, str):
        return exact(cell).replace(".", decimal)
    text = "'" + cell if cell.startswith(GUARDED) else cell
    # Excel may split on another separator than ours, and could then find a formula inside a bare label.
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text
