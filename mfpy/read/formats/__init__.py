"""Decoding: from bytes to a `Grid` of cells. It knows formats, and nothing of studies."""

from mfpy.read.formats.digest import fingerprint, grid_fingerprint
from mfpy.read.formats.encodings import ENCODINGS
from mfpy.read.formats.grid import Grid, Merge, Variable
from mfpy.read.formats.matrix_xml import is_xml
from mfpy.read.formats.options import DecodeOptions, DecodeQuestion
from mfpy.read.formats.sources import MAX_BYTES, Source, decode, decode_head, load
from mfpy.read.formats.workbook import table_sheets

__all__ = [
    "ENCODINGS",
    "MAX_BYTES",
    "DecodeOptions",
    "DecodeQuestion",
    "Grid",
    "Merge",
    "Source",
    "Variable",
    "decode",
    "decode_head",
    "fingerprint",
    "grid_fingerprint",
    "is_xml",
    "load",
    "table_sheets",
]
