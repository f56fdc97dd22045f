"""Reading: bytes → grid of cells → mentions → table or matrix. docs/input.md lists every rule, and where it is."""

from mfpy.read.formats import MAX_BYTES, Source, fingerprint, load
from mfpy.read.options import LAYOUTS, Layout, ReadOptions, Role
from mfpy.read.pipeline import read, read_matrix, read_table
from mfpy.read.prepare import Preparation, prepare
from mfpy.read.reading import Column, Reading, with_role
from mfpy.read.recoding import read_recoding, recoding_rows, suggest_merges

__all__ = [
    "LAYOUTS",
    "MAX_BYTES",
    "Column",
    "Layout",
    "Preparation",
    "ReadOptions",
    "Reading",
    "Role",
    "Source",
    "fingerprint",
    "load",
    "prepare",
    "read",
    "read_matrix",
    "read_recoding",
    "read_table",
    "recoding_rows",
    "suggest_merges",
    "with_role",
]
