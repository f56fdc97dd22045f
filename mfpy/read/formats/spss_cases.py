"""The cases of an SPSS file as rows of 8-byte slots. They come in batches, since wide strings unpack to gigabytes."""

import struct
import sys
import zlib
from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from mfpy.core.progress import Progress
from mfpy.read.formats.bounds import check_unpacked
from mfpy.read.formats.spss_dictionary import Dictionary

Slots = NDArray[np.uint64]
"""Bytes in the file's order, eight at a time."""

SYSTEM_MISSING = -sys.float_info.max
_PADDING, _END, _LITERAL, _SPACES, _MISSING = 0, 252, 253, 254, 255
_CHUNK = 1 << 18


def read_cases(data: bytes, dictionary: Dictionary, progress: Progress) -> Iterator[Slots]:
    """Batches of cases × slots. Raises `ValueError` unless there are as many whole cases as the header says."""
    body = memoryview(data)[dictionary.end :]
    if dictionary.compression == 2:
        _, trailer, _ = struct.unpack_from(f"{dictionary.order}3q", body)
        chunks = _inflate(_chunks(memoryview(data)[dictionary.end + 24 : trailer], progress))
    else:
        chunks = _chunks(body, progress)
    rest, cases = b"", 0
    for chunk in _expand(chunks, dictionary) if dictionary.compression else chunks:
        rest += chunk
        if count := len(rest) // (8 * dictionary.slots):
            yield np.frombuffer(rest, np.uint64, count * dictionary.slots).reshape(count, -1)
            rest, cases = rest[8 * count * dictionary.slots :], cases + count
    if cases != dictionary.cases if dictionary.cases > 0 else rest:
        raise ValueError("cases are missing")


def _chunks(body: memoryview, progress: Progress) -> Iterator[bytes]:
    for start in range(0, len(body), _CHUNK):
        progress(start / len(body))
        yield bytes(body[start : start + _CHUNK])


def _inflate(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """A .zsav file holds zlib streams, end to end."""
    stream, size, whole = zlib.decompressobj(), 0, True
    for chunk in chunks:
        while (piece := stream.decompress(chunk, _CHUNK)) or chunk:
            check_unpacked(size := size + len(piece))
            yield piece
            chunk, whole = stream.unconsumed_tail, stream.eof
            if whole:
                chunk, stream = stream.unused_data, zlib.decompressobj()
    if not whole:
        raise ValueError("a block is cut short")


def _expand(chunks: Iterable[bytes], dictionary: Dictionary) -> Iterator[bytes]:
    """Undo bytecode compression: a word of eight commands, then a literal word for each command that asks for one."""
    numbers = np.arange(256) - dictionary.bias
    numbers[_MISSING] = SYSTEM_MISSING
    meanings = numbers.astype(f"{dictionary.order}f8").view(np.uint64)
    meanings[_SPACES] = int.from_bytes(b" " * 8)
    rest = b""
    for chunk in chunks:
        rest += chunk
        words = np.frombuffer(rest, np.uint64, len(rest) // 8)
        is_command = _find_commands(words)
        words, rest = words[: len(is_command)], rest[8 * len(is_command) :]
        commands = words[is_command].view(np.uint8)
        slots = meanings.take(commands)
        slots[commands == _LITERAL] = words[~is_command]
        ends = np.flatnonzero(commands == _END)
        last = ends[0] if len(ends) else None
        yield slots[:last][commands[:last] != _PADDING].tobytes()
        if len(ends):
            return


def _find_commands(words: Slots) -> NDArray[np.bool_]:
    """Which words hold commands, up to the last whose literals are all there."""
    steps = (np.bitwise_count((words.view(np.uint8) == _LITERAL).view(np.uint64)) + 1).tobytes()
    marks, at, size = bytearray(len(steps)), 0, len(steps)
    while at < size:
        marks[at] = 1
        at += steps[at]
    return np.frombuffer(marks, bool)[: size if at == size else marks.rindex(1)]
