"""Zip files, written as a stream."""

import io
import zipfile
from collections.abc import Iterable
from typing import Any

from mfpy.export.sheet import Chunks


class _Outbox(io.RawIOBase):
    """Holds what the zip writer has produced until it is collected."""

    def __init__(self) -> None:
        self.pieces: list[bytes] = []

    def write(self, data: Any) -> int:
        self.pieces.append(bytes(data))
        return len(data)

    def collect(self) -> bytes:
        pieces, self.pieces = self.pieces, []
        return b"".join(pieces)


def write_zip(files: Iterable[tuple[str, Iterable[bytes]]]) -> Chunks:
    """The files, with a fixed date so that the same results give the same bytes."""
    outbox = _Outbox()
    with zipfile.ZipFile(outbox, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, chunks in files:
            with archive.open(name, "w") as member:
                for chunk in chunks:
                    member.write(chunk)
                    if outbox.pieces:
                        yield outbox.collect()
    yield outbox.collect()
