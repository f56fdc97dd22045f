"""Which mark separates the cells of a text."""

import csv
from collections import Counter
from itertools import chain

from mfpy.read.formats.cells import MARKER, WHOLE, understood

# In order of preference: a mark that is rare inside cells wins a tie. The last is a mark that no text holds.
SEPARATORS = {"tab": "\t", "semicolon": ";", "comma": ",", "bar": "|", "space": " ", "none": "\x1f"}


def detect_separator(sample: list[str]) -> str:
    """The mark that gives the most regular table."""
    lines = [line[:20_000] for line in sample if line.strip()]
    return max(SEPARATORS.values(), key=lambda separator: _regularity(lines, separator))


def _regularity(lines: list[str], separator: str) -> float:
    """The share of rows that split, plus the share that split alike, less the share with a mark left over."""
    if separator == SEPARATORS["none"]:
        return 0.5
    try:
        rows = [row[:50] for row in csv.reader(lines, delimiter=separator, skipinitialspace=True)]
    except csv.Error:
        return 0
    split = [row for row in rows if len(row) > 1]
    if not split:
        return 0
    if separator == " ":
        # Names hold spaces, so spaces separate only where they set numbers apart.
        kinds = [understood(cell)[0] for row in split[-10:] for cell in row[1:] if cell.strip()]
        if sum(kind >= WHOLE or kind == MARKER for kind in kinds) <= len(kinds) / 2 and '" "' not in lines[0]:
            return 0
    if separator in ",;" and _is_one_column(rows):
        return 0
    alike = max(Counter(map(len, split)).values())
    left_over = sum(any("\t" in cell or cell.count('"') % 2 for cell in row) for row in split)
    # A header is split by the true separator, and seldom by a decimal comma or by the mark within a list.
    return (len(split) + alike / 2 - left_over / 2) / len(rows) + (len(rows[0]) > 1) / 4


def _is_one_column(rows: list[list[str]]) -> bool:
    """One heading over rows of any length, all words or all numbers: its cells hold lists or decimal commas."""
    places = [place for place, row in enumerate(rows) if len(row) > 1]
    body = rows[places[0] : places[-1] + 1]
    unmixed = all(len({understood(cell)[0] >= WHOLE for cell in row}) == 1 for row in body)
    # Under a title, a header is as wide as any row, and its cells come only once.
    titled = len(body[0]) == max(map(len, body)) and set(body[0]).isdisjoint(chain.from_iterable(body[1:]))
    titled &= understood(body[0][0])[0] < WHOLE
    return places[0] > 0 and unmixed and not titled and len(set(map(len, body))) > 1
