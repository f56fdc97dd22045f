"""From a path or bytes to a grid. The format is told from the content, never from a name."""

import os
import re
from dataclasses import replace
from pathlib import Path

from mfpy.core.errors import InputError
from mfpy.core.mentions import Square
from mfpy.core.progress import Progress, no_progress
from mfpy.read.formats.dataframe import DataFrame, frame_csv
from mfpy.read.formats.grid import Grid
from mfpy.read.formats.matrix_xml import is_xml, opening_text, xml_matrix
from mfpy.read.formats.options import DecodeOptions
from mfpy.read.formats.spss import is_spss, spss_grid
from mfpy.read.formats.text import text_grid, text_head
from mfpy.read.formats.workbook import is_workbook, workbook_grid

Source = str | os.PathLike[str] | bytes | bytearray | memoryview | DataFrame

MAX_BYTES = 100 * 2**20

_EXPORT = "Export the data from that program as CSV or Excel."
_ORIGINAL = "Choose the spreadsheet that it was made from, or copy the cells and paste them."
# Many systems save a web page, or its table alone, under the name of a workbook.
_MARKUP = re.compile(r"\s*(<[?!]|<html|<[a-z].*?<t[rdh]\b|<[^<>]+>\s*<[a-z/]|MIME-Version:)", re.IGNORECASE | re.DOTALL)
_FOREIGN = (
    (rb".{8}ENCRYPTEDSAV", "an SPSS file with a password", "Save a copy without one, and open that."),
    (rb".{40}(ASCII|EBCDIC) SPSS PORT FILE", "an SPSS portable file", "In SPSS, save the data as .sav."),
    (rb"%PDF-", "a PDF", _ORIGINAL),
    (
        rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP|....ftyp|BM....\0\0\0\0",
        "a picture",
        "Type the data into a spreadsheet, and save it as CSV or Excel.",
    ),
    (rb"<stata_dta>", "a Stata data file", _EXPORT),
    (rb"\0{12}\xc2\xea\x81\x60|HEADER RECORD\*", "a SAS data file", _EXPORT),
    (rb"RD[XA][23]\n|\x1f\x8b|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!", "a compressed or R data file", _EXPORT),
    (rb"\{\\rtf", "a text document", _ORIGINAL),
    (rb'(\xef\xbb\xbf)?\s*(\[\s*[{\[]|\{\s*")', "a JSON file", _EXPORT),
)


def load(source: Source) -> bytes:
    """The bytes of a path or of bytes, or a DataFrame as CSV. Raises `InputError` past `MAX_BYTES`."""
    if isinstance(source, bytes | bytearray | memoryview):
        data = bytes(source)
    elif isinstance(source, DataFrame):
        data = frame_csv(source)
    elif isinstance(source, str | os.PathLike):
        try:
            with Path(source).open("rb") as file:
                data = file.read(MAX_BYTES + 1)
        except (OSError, ValueError) as error:
            reason = getattr(error, "strerror", None) or error
            raise InputError(f'The file "{source}" cannot be opened ({reason}). Check its name and folder.') from None
    else:
        raise InputError(
            f"Give a path, bytes or a DataFrame, not a {type(source).__name__}. For scores in memory, use mfpy.Table."
        )
    if len(data) > MAX_BYTES:
        raise InputError(f"The file is larger than the limit of {MAX_BYTES >> 20} MB. Analyse a part of the data.")
    return data


def decode(data: bytes, options: DecodeOptions | None = None, progress: Progress = no_progress) -> Grid | Square:
    """The cells of a file, with all that its format declares.

    Parameters
    ----------
    data : bytes
        From `load`.
    options : DecodeOptions, optional
        Those that do not apply to the format are ignored.
    progress : callable, optional
        Called with the share that is done.

    Returns
    -------
    Grid or Square
        A `Square` only for the XML in which a matrix is exported.

    Raises
    ------
    DecodeQuestion
        If a sheet, an encoding or a separator must be chosen, or if another sheet may serve where this one cannot.
    InputError
        If the file is empty, damaged, too large or of another kind.
    """
    if is_xml(data):
        return xml_matrix(data)
    if _MARKUP.match(opening_text(data)):
        raise InputError(
            "This is a web page or an XML document, whatever its name says. Open it in Excel, and save it as .xlsx."
        )
    for signature, what, advice in _FOREIGN:
        if re.match(signature, data[:256], re.DOTALL):
            raise InputError(f"This is {what}, which cannot be read here. {advice}")
    reader = spss_grid if is_spss(data) else workbook_grid if is_workbook(data) else text_grid
    return reader(data, options or DecodeOptions(), progress)


def decode_head(data: bytes, options: DecodeOptions) -> Grid | None:
    """The first rows of a text file that has very many, since reading them all would take long."""
    head = b"" if is_xml(data) or is_spss(data) or is_workbook(data) else text_head(data, options)
    return text_grid(head, replace(options, encoding="utf-8"), no_progress) if head else None
