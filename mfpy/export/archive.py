"""Zip files, written as a stream."""

import io
import zipfile
from collections.abc import Iterable
from typing import Any

from mfpy.export.sheet import Chunks

PIECE = 1 << 21
PACKED = (".png", ".docx", ".xlsx")
"""These are compressed already."""


class _Outbox(io.RawIOBase):
    """Holds what the zip writer has produced until it is collected."""

    def __init__(self) -> None:
        self.held = bytearray()

    def write(self, data: Any) -> int:
        self.held += data
        return len(data)

    def collect(self) -> bytes:
        held, self.held = self.held, bytearray()
        return bytes(held)


def write_zip(files: Iterable[tuple[str, Iterable[bytes]]]) -> Chunks:
    """Write files into one zip, without holding any of them whole.

    Every file has the same fixed date, so that the same results give the same bytes.

    Parameters
    ----------
    files : iterable of (str, iterable of bytes)
        Each file's name, and its content in pieces.

    Returns
    -------
    iterator of bytes
        The zip, in pieces.

    Examples
    --------
    >>> import io, zipfile
    >>> sheet = mfpy.export.matrix_sheet(mfpy.metric_frequency(table).overall)
    >>> pieces = mfpy.export.write_zip([("overall.csv", mfpy.export.write_csv(sheet))])
    >>> zipfile.ZipFile(io.BytesIO(b"".join(pieces))).namelist()
    ['overall.csv']
    """
    outbox = _Outbox()
    with zipfile.ZipFile(outbox, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, chunks in files:
            # Level 0 and not `ZIP_STORED`, whose end some programs cannot find in a zip that was written as a stream.
            archive.compresslevel = 0 if name.endswith(PACKED) else 1
            with archive.open(name, "w") as member:
                for chunk in chunks:
                    member.write(chunk)
                    if len(outbox.held) > PIECE:
                        yield outbox.collect()
    yield outbox.collect()
