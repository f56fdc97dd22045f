"""The records that open an SPSS file and describe its variables, as the GNU PSPP Developers Guide sets them out.

Texts stay bytes here, since the encoding is declared last. Damage raises `ValueError`, `LookupError` or `struct.error`.
"""

import re
import struct
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from mfpy.read.formats.grid import check_extent

_VARIABLE, _VALUE_LABELS, _LABELLED, _DOCUMENT, _EXTENSION, _END = 2, 3, 4, 6, 7, 999
_MACHINE, _DISPLAY, _LONG_NAMES, _VERY_LONG, _ENCODING, _LONG_LABELS, _LONG_MISSING = 3, 11, 13, 14, 20, 21, 22


@dataclass
class Entry:
    """A variable. A case is a row of 8-byte slots, and each value here is written as it would be in those."""

    name: bytes
    slot: int
    widths: list[int]
    """The bytes in each segment of a string. A number has one segment, of width 0."""
    format: int
    label: bytes
    missing: list[bytes]
    missing_range: list[bytes]
    value_labels: list[tuple[bytes, bytes]] = field(default_factory=list)
    level: int = 0


@dataclass
class Dictionary:
    order: str
    """`<` or `>`, the order of bytes."""
    compression: int
    weighted: bool
    cases: int
    """Negative if the writer did not know."""
    bias: float
    entries: list[Entry] = field(default_factory=list)
    slots: int = 0
    encodings: list[str] = field(default_factory=list)
    """The names under which the encoding is declared, the most trusted first."""
    end: int = 0


class _Cursor:
    def __init__(self, data: bytes, order: str, at: int = 0) -> None:
        self.data, self.order, self.at = data, order, at

    def __bool__(self) -> bool:
        return self.at < len(self.data)

    def take(self, size: int, padded_to: int = 1) -> bytes:
        if not 0 <= size <= len(self.data) - self.at:
            raise ValueError("a record runs past the end")
        start, self.at = self.at, self.at + size + -size % padded_to
        return self.data[start : start + size]

    def unpack(self, layout: str) -> tuple[Any, ...]:
        return struct.unpack(self.order + layout, self.take(struct.calcsize(self.order + layout)))

    def count(self) -> int:
        return int(self.unpack("I")[0])

    def text(self) -> bytes:
        return self.take(self.count())


def read_dictionary(data: bytes) -> Dictionary:
    order = "<" if data[64] in (2, 3) else ">"
    cursor = _Cursor(data, order, 64)
    layout, _, compression, weight, cases, bias = cursor.unpack("5id84x")
    if layout not in (2, 3) or compression not in (0, 1, 2) or not 0 <= bias <= 251:
        raise ValueError("impossible header")
    found = Dictionary(order, compression, bool(weight), cases, bias)
    starts: dict[int, Entry] = {}
    extensions: dict[int, bytes] = {}
    while (kind := cursor.count()) != _END:
        if kind == _VARIABLE:
            _read_variable(cursor, found.slots, starts)
            found.slots += 1
        elif kind == _VALUE_LABELS:
            _read_value_labels(cursor, starts)
        elif kind == _DOCUMENT:
            cursor.take(80 * cursor.count())
        elif kind == _EXTENSION:
            subtype, size, count = cursor.unpack("3I")
            extensions[subtype] = cursor.take(size * count)
        else:
            raise ValueError("unknown record")
    cursor.take(4)
    found.entries, found.end = list(starts.values()), cursor.at
    ends = [entry.slot + max(1, -(-entry.widths[0] // 8)) for entry in found.entries]
    if not ends or [0, *ends] != [*starts, found.slots]:
        raise ValueError("the variables do not fill a case")
    _extend(found, extensions)
    return found


def _read_variable(cursor: _Cursor, slot: int, starts: dict[int, Entry]) -> None:
    width, labelled, missing, shown, _, name = cursor.unpack("5i8s")
    if not (-1 <= width <= 255 and labelled in (0, 1) and -3 <= missing <= 3 and missing != -1):
        raise ValueError("impossible variable")
    label = cursor.take(cursor.count(), padded_to=4) if labelled else b""
    values = [cursor.take(8) for _ in range(abs(missing))]
    ends = 2 if missing < 0 else 0
    if width >= 0:  # −1 continues a string.
        starts[slot] = Entry(name.rstrip(), slot, [width], shown >> 16 & 255, label, values[ends:], values[:ends])
        check_extent(1, len(starts))


def _read_value_labels(cursor: _Cursor, starts: dict[int, Entry]) -> None:
    labels = []
    for _ in range(cursor.count()):
        value, size = cursor.unpack("8sB")
        labels.append((value, cursor.take(size | 7)[:size]))  # With its size, a label fills whole slots.
    if cursor.count() != _LABELLED:
        raise ValueError("labels without variables")
    for _ in range(cursor.count()):
        starts[cursor.count() - 1].value_labels = labels


def _extend(found: Dictionary, extensions: dict[int, bytes]) -> None:
    """Apply the records that later versions added."""

    def record(subtype: int) -> _Cursor:
        return _Cursor(extensions.get(subtype, b""), found.order)

    display = record(_DISPLAY)
    if (size := len(display.data) / len(found.entries)) in (8, 12):
        for entry in found.entries:
            entry.level = display.unpack(f"i{int(size) - 4}x")[0]
    found.entries = list(_join_segments(found.entries, _pairs(record(_VERY_LONG).data)))
    named = {entry.name.upper(): entry for entry in found.entries}
    long_names = _pairs(record(_LONG_NAMES).data)
    for entry in found.entries:
        entry.name = long_names.get(entry.name.upper(), entry.name)
    named |= {entry.name.upper(): entry for entry in found.entries}
    _read_long_labels(record(_LONG_LABELS), named)
    _read_long_missing(record(_LONG_MISSING), named)
    if name := record(_ENCODING).data:
        found.encodings.append(name.decode("ascii", "replace").strip("\0 "))
    if machine := record(_MACHINE):
        page = machine.unpack("8i")[-1]
        found.encodings.append(f"iso8859_{page - 28590}" if 28590 < page < 28606 else f"cp{page}")


def _pairs(text: bytes) -> dict[bytes, bytes]:
    pairs = (pair.partition(b"=") for pair in re.split(rb"[\0\t]+", text))
    return {name.rstrip().upper(): value for name, _, value in pairs if value}


def _join_segments(entries: list[Entry], widths: dict[bytes, bytes]) -> Iterator[Entry]:
    """A string of over 255 bytes is stored as one variable for each 252 bytes of its width."""
    rest = iter(entries)
    for entry in rest:
        if (width := int(widths.get(entry.name.upper(), 0))) > 255:
            segments = -(-width // 252)
            entry.widths += [segment.widths[0] for segment in islice(rest, min(segments - 1, len(entries)))]
            if len(entry.widths) < segments or set(entry.widths[:-1]) != {255} or not entry.widths[-1]:
                raise ValueError("a string lacks a segment")
            # Each segment is filled with 255 bytes, so the last few may be unused.
            entry.widths = [min(size, max(0, width - 255 * place)) for place, size in enumerate(entry.widths)]
        yield entry


def _read_long_labels(cursor: _Cursor, named: dict[bytes, Entry]) -> None:
    while cursor:
        entry, _ = named[cursor.text().upper()], cursor.count()
        entry.value_labels = [(cursor.text(), cursor.text()) for _ in range(cursor.count())]


def _read_long_missing(cursor: _Cursor, named: dict[bytes, Entry]) -> None:
    while cursor:
        entry = named[cursor.text().upper()]
        count, size = cursor.unpack("BI")
        for _ in range(count):
            # Some writers give the size again before each value.
            if entry.missing and cursor.data.startswith(struct.pack(f"{cursor.order}I", size), cursor.at):
                cursor.take(4)
            entry.missing.append(cursor.take(size))
