"""Take a cell's list apart: its items, their numbering and their scores."""

import re
from collections import defaultdict

from mfpy.core.text import tidy, unguarded
from mfpy.read.formats.cells import MARKERS

NUMBERING = re.compile(r"(?:\(?(\d{1,3})[.)] ?|(\d{1,3}) ?[-–] |[-–•*·] )(?=[^\d\s])")
_NEXT_NUMBER = re.compile(r" (?=\d{1,2}[.)] ?[^\W\d])")
_SCORE = r"(\d+(?:[.,]\d+)?)(?: ?/ ?\d+)?"
_RATED = re.compile(rf"(.*\S) ?(?:(?:[:=] ?| [-–] ){_SCORE}|[(\[]{_SCORE}[)\]])\.?")
_LOOSELY_RATED = re.compile(rf"(.*[^\s,]),? {_SCORE}")


def pieces(cell: str, marks: str) -> list[str]:
    """The items in a cell. A mark within brackets does not separate, and `1. Sleep 2. Work` needs none."""
    if cell.startswith(("1. ", "1) ")):
        cell = _NEXT_NUMBER.sub(marks[0], cell)
    balanced = cell.count("(") == cell.count(")")
    first, *rest = re.split(f"([{re.escape(marks)}])", unguarded(cell))
    found = [first]
    for mark, piece in zip(rest[::2], rest[1::2], strict=True):
        found.append(found.pop() + mark + piece if balanced and found[-1].count("(") > found[-1].count(")") else piece)
    return [piece for piece in map(tidy, found) if piece and piece.lower() not in MARKERS]


def rated(piece: str, loosely: bool = False) -> tuple[str, str]:
    """`Sleep (4)`, `Sleep (4/7)`, `Sleep: 4` and `Sleep - 4` are an item and its score. Loosely, so is `Sleep 4`."""
    if match := _RATED.fullmatch(piece):
        return match[1], match[2] or match[3]
    match = _LOOSELY_RATED.fullmatch(piece) if loosely else None
    return (match[1], match[2]) if match else (piece, "")


def unnumbered(piece: str) -> str:
    """`1. Sleep` and `- Sleep` are `Sleep`."""
    return piece[match.end() :] if (match := NUMBERING.match(piece)) else piece


def rejoined(lists: list[list[str]]) -> list[list[str]]:
    """Forms do not protect a comma in a tick box's name. Its tail then has no capital, and always the same head."""
    heads: dict[str, set[str]] = defaultdict(set)
    for found in lists:
        for head, piece in zip(["", *found], found, strict=False):
            heads[piece].add(head)
    if any(piece[0].islower() and "" in before for piece, before in heads.items()):
        return lists
    tails = {piece for piece, before in heads.items() if piece[0].islower() and len(before) == 1}
    joined: list[list[str]] = [[] for _ in lists]
    for found, names in zip(lists, joined, strict=True):
        for piece in found:
            names.append(f"{names.pop()}, {piece}" if piece in tails else piece)
    return joined
