"""Several items in one cell."""

import re
from collections import Counter, defaultdict

from mfpy.core.errors import Choice, Question, quoted
from mfpy.core.text import folded, tidy, unguarded
from mfpy.read.draft import Draft
from mfpy.read.field import Field
from mfpy.read.formats.cells import MARKERS

_SEPARATORS = (";", "|", "\n", ",")
_RATED = re.compile(r"(.*\S) ?(?:(?:[:=] ?| [-–] )([\d.,]+)|\(([\d.,]+)\))")


def separator_in(cells: list[str]) -> str:
    """The first of the usual marks that is common here. A comma comes last, as items' names may hold one."""
    uses = {mark: sum(mark in cell.strip() for cell in cells) for mark in _SEPARATORS}
    return next(mark for mark in _SEPARATORS if 3 * uses[mark] >= max(uses.values()))


def pieces(cell: str, marks: str) -> list[str]:
    """The items in a cell. A mark within brackets does not separate."""
    balanced = cell.count("(") == cell.count(")")
    first, *rest = re.split(f"([{re.escape(marks)}])", unguarded(cell))
    found = [first]
    for mark, piece in zip(rest[::2], rest[1::2], strict=True):
        found.append(found.pop() + mark + piece if balanced and found[-1].count("(") > found[-1].count(")") else piece)
    return [piece for piece in map(tidy, found) if piece and piece.lower() not in MARKERS]


def raw_cells(column: Field, most: int | None = None) -> list[str]:
    """With their line breaks, which may separate items."""
    return [str(column.lexicon.raw[code]) for code in column.codes[:most].tolist()]


def holds_lists(column: Field, surely: bool = False) -> bool:
    """Whether cells have several pieces, and pieces come back in other company."""
    cells = list(dict.fromkeys(raw_cells(column, 500)))
    separator = separator_in(cells)
    lists = [{folded(rated(piece)[0]) for piece in pieces(cell, separator)} for cell in cells]
    uses = Counter(piece for found in lists for piece in found)
    several = [found for found in lists if len(found) > 1]
    recurring = sum(any(uses[piece] > 1 for piece in found) for found in several)
    if surely:
        return recurring >= 3 and 2 * recurring >= len(cells) and len(uses) < len(cells)
    return recurring > 0 and 5 * len(several) >= len(cells)


def rated(piece: str) -> tuple[str, str]:
    """`Sleep (4)`, `Sleep: 4` and `Sleep - 4` are an item and its score."""
    match = _RATED.fullmatch(piece)
    return (match[1], match[2] or match[3]) if match else (piece, "")


def split_cells(draft: Draft, cells: list[str]) -> list[list[str]]:
    separator = draft.options.item_separator or separator_in(cells)
    lists = [pieces(cell, separator) for cell in cells]
    if not draft.options.item_separator:
        _check_other_marks(cells, separator, {folded(piece) for found in lists for piece in found})
    joined = _rejoined(lists) if separator[0] == "," else lists
    if joined != lists and draft.options.comma_in_names is None:
        names = {name: None for found in joined for name in found if pieces(name, ",") != [name]}
        raise Question(
            f"The comma in {quoted(names, 30)} may be part of an item's name. Is it?",
            [
                Choice("Part of the name", {"comma_in_names": True}),
                Choice("It separates items", {"comma_in_names": False}),
            ],
        )
    return joined if draft.options.comma_in_names else lists


def _check_other_marks(cells: list[str], separator: str, known: set[str]) -> None:
    """Ask if another mark would cut a name into items that are listed elsewhere."""
    whole = {piece: None for cell in set(cells) for piece in cell.split(separator)}
    odd: dict[str, str] = {}
    for mark in (*_SEPARATORS, "/"):
        for name in sorted(piece for piece in whole if mark in piece):
            if len(parts := pieces(name, mark)) > 1 and 2 * sum(folded(part) in known for part in parts) >= len(parts):
                odd.setdefault(mark, tidy(name))
    if odd:
        raise Question(
            f"Is there one item in {quoted(odd.values())}, or several?",
            [
                Choice("One item", {"item_separator": separator}),
                Choice("Several items", {"item_separator": separator + "".join(odd)}),
            ],
        )


def _rejoined(lists: list[list[str]]) -> list[list[str]]:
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
