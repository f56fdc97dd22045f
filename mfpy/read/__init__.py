"""Reading: bytes → grid → plan → mentions → table or matrix. docs/input.md lists every rule."""

from mfpy.read.formats import MAX_BYTES, Source, load
from mfpy.read.options import JOINS, LAYOUTS, ROLE_OPTIONS, Join, Layout, ReadOptions, Role
from mfpy.read.parts import Sources
from mfpy.read.pipeline import fingerprint, read, read_matrix, read_table
from mfpy.read.prepare import Preparation, prepare
from mfpy.read.reading import Column, Reading, Row, with_role
from mfpy.read.recoding import read_recoding, recoding_rows
from mfpy.read.wording import sample_cases

__all__ = [
    "JOINS",
    "LAYOUTS",
    "MAX_BYTES",
    "ROLE_OPTIONS",
    "Column",
    "Join",
    "Layout",
    "Preparation",
    "ReadOptions",
    "Reading",
    "Role",
    "Row",
    "Source",
    "Sources",
    "fingerprint",
    "load",
    "prepare",
    "read",
    "read_matrix",
    "read_recoding",
    "read_table",
    "recoding_rows",
    "sample_cases",
    "with_role",
]
