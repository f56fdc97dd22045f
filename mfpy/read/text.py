"""The page's preview takes the encodings from here. Delete this once it takes them from `mfpy.read.formats`."""

from mfpy.read.formats import ENCODINGS

__all__ = ["ENCODINGS"]
