"""Suggest items to merge, and save and reload a recoding."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from mfpy.core.errors import InputError
from mfpy.core.labels import Reference
from mfpy.core.text import folded, unaccented
from mfpy.read.formats import Grid, Source, decode, load

_HEADER = ["item", "new name"]
_SHORTEST, _LONG = 5, 10
"""One slip is looked for in names of at least 5 letters, and two in names of at least 10."""
_CROWD = 40
"""More names than this with a piece in common are a family of names, such as one stem with many endings."""


def recoding_rows(recode: Iterable[Sequence[Reference]]) -> list[list[str]]:
    """The recoding as a table to save. Items must be given by name, as a position means nothing in another file."""
    rows = [list(_HEADER)]
    for item, name in recode:
        if not isinstance(item, str):
            raise InputError("A recoding can be saved only if it gives its items by name.")
        rows.append([item, str(name)])
    return rows


def read_recoding(source: Source) -> list[list[str]]:
    """The [item, new name] pairs in a table as `recoding_rows` gives it."""
    grid = decode(load(source))
    if not isinstance(grid, Grid):
        raise InputError("This is a matrix, not a list of items and their new names. Choose a CSV or Excel file.")
    header, *rows = (grid.lexicon.texts(row[:2]) for row in grid.codes)
    if list(map(folded, header)) != list(map(folded, _HEADER)):
        raise InputError('A recoding starts with the headings "item" and "new name". Add them as its first row.')
    names: dict[str, str] = {}
    for number, (item, name), codes in zip(grid.rows[1:], rows, grid.codes[1:], strict=True):
        if not item or codes[grid.codes[0] == 0].any():
            raise InputError(f"Row {number} of the recoding must hold an item, its new name, and nothing else.")
        if names.setdefault(item, name) != name:
            raise InputError(f'Row {number} of the recoding gives "{item}" a second new name. Keep one.')
    return [[item, name] for item, name in names.items()]


def suggest_merges(
    items: Sequence[str], counts: Sequence[float] | Mapping[str, float] | None = None
) -> list[tuple[str, str]]:
    """Near spellings as (rarer, commoner), each rarer one once. Among equals, the later counts as rarer."""
    if isinstance(counts, Mapping):
        counts = [counts.get(item, 0) for item in items]
    weights = [0.0] * len(items) if counts is None else [float(count) for count in counts]
    order = sorted(range(len(items)), key=lambda index: -weights[index])
    # Only names that share a probe are compared, which keeps the work near linear.
    holders: dict[tuple[object, ...], list[int]] = defaultdict(list)
    plain = [re.sub(r"[\W_]", "", unaccented(folded(item))) or item for item in items]
    spellings: dict[str, int] = {}
    merges: dict[int, int] = {}
    for index in order:
        key = plain[index]
        if (same := spellings.setdefault(key, index)) != index:
            if _marks(items[index]) == _marks(items[same]):
                merges[index] = merges.get(same, same)
            continue
        marks = _marks(items[index])
        probes = [(marks, *probe) for probe in _probes(key)]
        near = {other for probe in probes if len(found := holders.get(probe, ())) <= _CROWD for other in found}
        matches = [other for other in near if _is_slip(key, plain[other])]
        if matches:
            merges[index] = min(matches, key=lambda other: (-weights[other], other))
        else:
            for probe in probes:
                holders[probe].append(index)
    return [(items[index], items[merges[index]]) for index in sorted(merges)]


def _marks(item: str) -> tuple[str, ...]:
    """Numbers, signs and lone letters tell items apart on purpose: Q1 and Q2, Hepatitis B and Hepatitis C."""
    return tuple(re.findall(r"\d+|[<>+]|(?<=[ _])(?:[^\W\d]|i{2,3}|iv|vi{1,3})$", unaccented(item).lower()))


def _probes(key: str) -> Iterator[tuple[str, str]]:
    """Keys that two near names are sure to share for one slip, and likely to share for two."""
    yield "singular", key.removesuffix("s")
    if _SHORTEST - 1 <= len(key) <= _LONG + 1:
        yield from {("without", key[:at] + key[at + 1 :]) for at in range(len(key) + 1)}
    if len(key) >= _LONG:
        yield from (("start", key[:5]), ("end", key[-5:]), ("ends", key[:3] + key[-3:]))
        yield from (("long start", key[:12]), ("long end", key[-12:]))


def _is_slip(one: str, other: str) -> bool:
    shorter, longer = sorted((len(one), len(other)))
    if shorter >= 3 and one.removesuffix("s") == other.removesuffix("s"):
        return True
    if longer < _SHORTEST or (longer < 7 and one[0] != other[0]):  # mouse, house
        return False
    return _within(one, other, 2 if shorter >= _LONG else 1)


def _within(one: str, other: str, slips: int) -> bool:
    """Whether this many letters added, dropped, changed or swapped turn one into the other."""
    if one == other:
        return True
    if not slips or abs(len(one) - len(other)) > slips:
        return False
    same = next((at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), min(len(one), len(other)))
    one, other = one[same:], other[same:]
    steps = [(1, 1), (1, 0), (0, 1), *([(2, 2)] if one[:2] == other[1::-1] else [])]
    return any(_within(one[a:], other[b:], slips - 1) for a, b in steps)
