"""PHYLIP's matrix: the number of cases, then for each its name and its distances, which may wrap onto further lines."""

import re
from collections.abc import Iterator
from itertools import chain

from mfpy.core.table import check_size

COUNT = re.compile(rb"\s*(\d{1,6})[ \t]*[\r\n]")
_NUMBERS = re.compile(r"[-+.\deE\s]+").fullmatch


def phylip_rows(data: bytes) -> Iterator[list[str]] | None:
    """The rows of a square or lower-triangular matrix, with the names in place of the count. `None` for other text."""
    count = COUNT.match(data)
    if not count or (size := int(count[1])) < 2 or len(data) < size * size:
        return None
    records = _records(data[count.end() :].decode())
    if len(records) != size:
        return None
    # The number of distances in each row: a square, then a triangle with its diagonal and without it.
    for lengths in ([size] * size, range(1, size + 1), range(size)):
        if names := _names(records, list(lengths)):
            check_size(size)
            rows = zip(names, records, lengths, strict=True)
            return chain([["", *names]], ([name, *record.rsplit(None, length)[1:]] for name, record, length in rows))
    return None


def _records(text: str) -> list[str]:
    records: list[str] = []
    for line in filter(str.strip, text.splitlines()):
        if records and line[0].isspace() and _NUMBERS(line):
            records[-1] += line
        else:
            records.append(line)
    return records


def _names(records: list[str], lengths: list[int]) -> list[str] | None:
    """What stands before the distances, if every record has that many, with 0 for the case itself."""
    names = []
    for place, (record, length) in enumerate(zip(records, lengths, strict=True)):
        name, *values = record.rsplit(None, length)
        if (
            len(values) != length
            or not _NUMBERS(" " + "".join(values))
            or "".join(values[place : place + 1]).strip("0.-")
        ):
            return None
        names.append(name)
    # A name may be `Case 1`, but one with more numbers, or with a separator, has taken in cells of a table.
    numbers = max(sum(map(bool, map(_NUMBERS, name.split()[1:]))) for name in names)
    return names if numbers < 2 and not any(re.search(r"[,;|\t]", name.strip()) for name in names) else None
