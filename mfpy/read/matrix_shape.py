"""Find a ready matrix in a grid: square or one triangle, with labels on either side, both or neither."""

import re
from dataclasses import dataclass
from typing import get_args

import numpy as np

from mfpy.core.arrays import Floats
from mfpy.core.proximity import Kind
from mfpy.core.text import folded, unaccented, unguarded
from mfpy.read.formats.cells import DATE, EMPTY, WHOLE, WORD, Codes
from mfpy.read.formats.grid import Grid
from mfpy.read.words import FOOTNOTE

_MOST_TITLES = 5


@dataclass(frozen=True)
class Shape:
    codes: Codes
    """Square, in the order of `labels`."""
    labels: list[str] | None
    mirrored: bool
    """Whether the same labels run along both sides."""
    kind: Kind | None
    """What the corner cell says."""
    skipped: int


def find_shape(grid: Grid, header: int | None) -> Shape | None:
    codes = grid.codes
    while len(codes) > 3 and not codes[-1, 1:].any() and FOOTNOTE.search(grid.lexicon.text(codes[-1, 0])):
        codes = codes[:-1]
    starts = [int(np.searchsorted(grid.rows, min(header, grid.rows[-1])))] if header else range(_MOST_TITLES + 1)
    for start in starts:
        if len(codes) - start < 2 or (not header and start and np.count_nonzero(codes[start - 1]) > 1):
            break
        used = np.flatnonzero(codes[start:].any(axis=0))
        block = codes[start:, used[0] : used[-1] + 1]
        if abs(block.shape[0] - block.shape[1]) <= 1 and (found := _fitted(grid, block, header != 0)):
            square, labels, mirrored = found
            corner = grid.lexicon.text(block[0, 0]).lower()
            kind = next((kind for kind in get_args(Kind) if corner == kind), None)
            # Cases A, B and items a, b are the same labels only if the numbers say so too.
            mirrored &= not {*grid.lexicon.texts(block[0])}.isdisjoint(labels or ()) or not corner.isalpha()
            return Shape(square, labels, mirrored, kind, start + len(grid.codes) - len(codes))
    return None


def _key(label: str) -> str:
    """R turns the heading `434` into `X434`, and `Person A` into `Person.A`."""
    return re.sub(r"^x(?=\d)|[\W_]", "", unaccented(folded(label)))


def _fitted(grid: Grid, block: Codes, may_have_header: bool) -> tuple[Codes, list[str] | None, bool] | None:
    lexicon = grid.lexicon
    top, side = lexicon.texts(block[0]), lexicon.texts(block[1:, 0])
    body = block[1:, 1:]
    words_on_top = np.isin(lexicon.kinds[block[0, 1:]], (WORD, DATE)).any()
    words_aside = (lexicon.kinds[block[1:, 0]] == WORD).any()
    # A bare symmetric block also has the same numbers along both sides, so those need a corner that is no number.
    labelled = words_on_top or words_aside or lexicon.kinds[block[0, 0]] < WHOLE or top[-1] == ""
    if may_have_header and labelled and all(side[1:]):
        for names in (top[1:], top[:-1] if top[-1] == "" else top):  # R leaves out the corner
            across, down = [_key(name) or name for name in names], [_key(name) or name for name in side]
            if across == down and len(down) > 1:
                if top[0].lower() in get_args(Kind):  # Our own export: its labels are exactly as they were.
                    side = [unguarded(lexicon.raw[code]) for code in block[1:, 0]]
                return _padded(body, len(side), 0), side, True
            if len(down) > 1 and across == down[:-1] and not block[1, 1:].any():
                return _padded(body, len(side), 0), side, True
            if len(set(across)) == len(across) == len(down) == body.shape[1] > 1:
                if set(across) == set(down):
                    place = {key: index for index, key in enumerate(across)}
                    return body[:, [place[key] for key in down]], side, True
                if across[1:] == down[:-1] and not body[0, 1:].any():  # A triangle without its empty row and column
                    return _padded(body, len(side) + 1, 1), [names[0], *side], True
        numbered = [_key(name).lstrip("v") for name in top[1:]] == [str(place + 1) for place in range(len(top) - 1)]
        if numbered and words_aside and len(side) > 1:  # As in a journal, which may leave out the empty last column.
            return _padded(body, len(side), 0), side, False
    rows, columns = block.shape
    if words_aside and not words_on_top and columns - 1 in (rows, rows - 1):
        return _padded(block[:, 1:], rows, 0), [top[0], *side], False
    if may_have_header and words_on_top and not words_aside and rows - 1 == columns:
        return block[1:], top, False
    if not words_on_top and not words_aside and rows == columns and lexicon.kinds[block[0, 0]] != WORD:
        return block, None, False
    return None


def _padded(body: Codes, size: int, down: int) -> Codes:
    if body.shape == (size, size):
        return body
    square = np.full((size, size), EMPTY, np.int32)
    square[down : down + len(body), : min(size, body.shape[1])] = body[:, :size]
    return square


def regularity(values: Floats) -> float:
    """The share of pairs whose two cells agree. A whole triangle with nothing opposite counts as 1."""
    lower, upper = (half[np.tril_indices(len(values), -1)] for half in (values, values.T))
    for one, other in ((lower, upper), (upper, lower)):
        if np.isnan(one).all() and not np.isnan(other).any():
            return 1
    # Most pairs of a sparse table agree in being 0, which is no evidence.
    telling = (np.nan_to_num(lower) != 0) | (np.nan_to_num(upper) != 0)
    return float(np.isclose(lower, upper)[telling].mean()) if telling.sum() > 2 else 0
