"""The compound file that holds an .xls workbook, or an encrypted one of any kind.

The workbook library follows a chain of sectors without end if it loops, so the same chains are first followed here.
Damage raises `ValueError`, `IndexError` or `struct.error`.
"""

import struct
from collections.abc import Iterable, Iterator

_LAST_SECTOR, _END_OF_CHAIN = 0xFFFFFFFA, 0xFFFFFFFE
_SMALL_STREAM, _SMALL_SECTOR = 4096, 64


class Compound:
    """`streams` has the first sector and the length of each stream, by name."""

    def __init__(self, data: bytes) -> None:
        (power,) = struct.unpack_from("<H", data, 30)
        tables, directory, _, _, self._small_table, small_tables, more, _ = struct.unpack_from("<8I", data, 44)
        if power not in (9, 12) or max(tables, small_tables) << power > len(data):
            raise ValueError("impossible header")
        self._size, self._body = 1 << power, data[1 << power :]
        places = _links(data[76:512])
        while more < _LAST_SECTOR:
            *listed, more = _links(_sectors(self._body, [more], self._size))
            places += listed
            if len(places) > len(data) // 4:
                raise ValueError("a chain of sectors loops")
        self._following = _links(_sectors(self._body, places[:tables], self._size))
        entries = list(struct.iter_unpack("<64s52x2I4x", self._follow(directory)))
        self._small = self._follow(entries[0][1]) if small_tables else b""
        self.streams = {name.decode("utf-16-le", "replace").split("\0")[0]: place for name, *place in entries[::-1]}

    def read(self, name: str) -> bytes:
        first, length = self.streams[name]
        if length > len(self._body):
            raise ValueError("a stream is longer than the file")
        if length >= _SMALL_STREAM:
            return self._follow(first)[:length]
        return _sectors(self._small, _chain(first, _links(self._follow(self._small_table))), _SMALL_SECTOR)[:length]

    def _follow(self, first: int) -> bytes:
        return _sectors(self._body, list(_chain(first, self._following)), self._size)


def _sectors(store: bytes, numbers: Iterable[int], size: int) -> bytes:
    return b"".join(store[number * size : (number + 1) * size] for number in numbers)


def _links(raw: bytes) -> list[int]:
    return list(struct.unpack_from(f"<{len(raw) // 4}I", raw))


def _chain(number: int, following: list[int]) -> Iterator[int]:
    for _ in range(len(following) + 1):
        if number == _END_OF_CHAIN:
            return
        yield number
        number = following[number]
    raise ValueError("a chain of sectors loops")
