"""The little of the PNG format that figures need."""

import struct
import zlib

import numpy as np
from numpy.typing import NDArray

SIGNATURE = b"\x89PNG\r\n\x1a\n"
HEADER_END = 33


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def palette_png(pixels: NDArray[np.uint8], palette: NDArray[np.uint8]) -> bytes:
    """A picture whose pixels are positions in a palette of RGB rows."""
    height, width = pixels.shape
    rows = np.pad(pixels, ((0, 0), (1, 0)))  # each row starts with its filter: none
    return (
        SIGNATURE
        + _chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 3, 0, 0, 0))
        + _chunk(b"PLTE", palette.tobytes())
        + _chunk(b"IDAT", zlib.compress(rows.tobytes()))
        + _chunk(b"IEND", b"")
    )


def with_resolution(png: bytes, dots_per_inch: int) -> bytes:
    """A browser's PNG, which states no resolution, with one stated."""
    per_metre = round(dots_per_inch / 0.0254)
    return png[:HEADER_END] + _chunk(b"pHYs", struct.pack(">IIB", per_metre, per_metre, 1)) + png[HEADER_END:]
