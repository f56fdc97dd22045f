"""A key by which the same data is known again."""

from hashlib import sha256

import numpy as np

from mfpy.core.mentions import Square
from mfpy.read.formats.cells import PERCENT, WHOLE
from mfpy.read.formats.grid import Grid
from mfpy.read.formats.options import DecodeOptions
from mfpy.read.formats.sources import Source, decode, load


def fingerprint(source: Source, options: DecodeOptions | None = None) -> bytes:
    """A SHA-256 digest of the file's cells that does not depend on the order of its rows, or on how it was saved.

    Parameters
    ----------
    source : path, bytes or DataFrame
    options : DecodeOptions, optional
        Of `ReadOptions`, only these count.

    Returns
    -------
    bytes
        32 bytes. Empty rows and columns do not count, and a number counts by its value, so 1,50 is 1.5.
    """
    data = load(source)
    decoded = decode(data, options)
    return sha256(data).digest() if isinstance(decoded, Square) else grid_fingerprint(decoded)


def grid_fingerprint(grid: Grid) -> bytes:
    """The `fingerprint` of a file that is already decoded."""
    lexicon, codes = grid.lexicon, grid.codes[:, grid.codes.any(axis=0)]
    used = np.zeros(len(lexicon.kinds), bool)
    used[codes] = True
    numeric = (lexicon.kinds >= WHOLE) & (lexicon.kinds != PERCENT)
    worded = np.flatnonzero(used & ~numeric)
    texts = lexicon.texts(worded.astype(np.int32))
    places = {text: place for place, text in enumerate(sorted(set(texts)), 1)}
    # A cell is a pair: its text's place among the sorted texts, or else its number. Adding 0 makes −0 into 0.
    keys = np.zeros((len(used), 2), "<f8")
    keys[worded, 0] = [places[text] for text in texts]
    keys[numeric, 1] = lexicon.numbers[numeric] + 0.0
    rows = sorted(sha256(keys.take(row, axis=0).tobytes()).digest() for row in codes)
    # A tidy text holds no line break.
    return sha256(b"".join([sha256("\n".join(places).encode(errors="replace")).digest(), *rows])).digest()
