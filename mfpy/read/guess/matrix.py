"""Find a ready matrix in a grid: a square or one triangle, with labels on either side, both or neither."""

import re
from dataclasses import replace
from typing import get_args

import numpy as np

from mfpy.core.arrays import Floats
from mfpy.core.proximity import Kind
from mfpy.core.text import folded, unaccented, unguarded
from mfpy.read.formats import Grid
from mfpy.read.formats.cells import DATE, WHOLE, WORD, Codes
from mfpy.read.guess.sketch import Sketch
from mfpy.read.guess.words import FOOTNOTE
from mfpy.read.plan import Shape

_MOST_TITLES = 5
_SAMPLE = 400


def find_shape(grid: Grid, header: int | None) -> Shape | None:
    codes = grid.codes
    while len(codes) > 3 and not codes[-1, 1:].any() and FOOTNOTE.search(grid.lexicon.text(codes[-1, 0])):
        codes = codes[:-1]
    starts = [int(np.searchsorted(grid.rows, header))] if header else range(_MOST_TITLES + 1)
    for start in starts:
        if len(codes) - start < 2 or (not header and start and np.count_nonzero(codes[start - 1]) > 1):
            break
        used = np.flatnonzero(codes[start:].any(axis=0))
        block = codes[start:, used[0] : used[-1] + 1]
        if abs(block.shape[0] - block.shape[1]) > 1:
            continue
        if shape := (header != 0 and _labelled_twice(grid, block)) or _labelled_once(grid, block, header != 0):
            corner = grid.lexicon.text(block[0, 0]).lower()
            kind = next((kind for kind in get_args(Kind) if corner == kind), None)
            # Cases A, B and items a, b are the same labels only if the numbers say so too.
            same = not {*grid.lexicon.texts(block[0])}.isdisjoint(shape.labels or ()) or not corner.isalpha()
            skipped = start + len(grid.codes) - len(codes)
            return replace(shape, mirrored=shape.mirrored and same, kind=kind, skipped=skipped)
    return None


def _key(label: str) -> str:
    """R turns the heading `434` into `X434`, and `Person A` into `Person.A`."""
    return re.sub(r"^x(?=\d)|[\W_]", "", unaccented(folded(label))) or label


def _has_words(grid: Grid, block: Codes) -> tuple[bool, bool]:
    """Whether there are words along the top, and down the side."""
    kinds = grid.lexicon.kinds
    return bool(np.isin(kinds[block[0, 1:]], (WORD, DATE)).any()), bool((kinds[block[1:, 0]] == WORD).any())


def _labelled_twice(grid: Grid, block: Codes) -> Shape | None:
    top, side, body = grid.lexicon.texts(block[0]), grid.lexicon.texts(block[1:, 0]), block[1:, 1:]
    # A bare symmetric block also has the same numbers along both sides, so those need a corner that is no number.
    labelled = any([*_has_words(grid, block), grid.lexicon.kinds[block[0, 0]] < WHOLE, top[-1] == ""])
    if not labelled or len(side) < 2 or not all(side[1:]):
        return None
    down = list(map(_key, side))
    if top[0].lower() in get_args(Kind):  # Our own export: its labels are exactly as they were.
        side = [unguarded(grid.lexicon.raw[code]) for code in block[1:, 0]]
    for names in (top[1:], top[:-1] if top[-1] == "" else top):  # R leaves out the corner.
        across = {key: index for index, key in enumerate(map(_key, names))}
        if list(map(_key, names)) in (down, None if body[0].any() else down[:-1]):
            return Shape(_padded(body, len(side)), side, True)
        if len(across) == len(down) == body.shape[1] and set(across) == set(down):
            return Shape(body[:, [across[key] for key in down]], side, True)
        if list(across)[1:] == down[:-1] and not body[0, 1:].any():  # A triangle without its empty row and column
            return Shape(_padded(body, len(side) + 1, 1), [names[0], *side], True)
    # A journal numbers the columns, and may leave out the empty last one.
    numbered = [_key(name).lstrip("v") for name in top[1:]] == [str(place) for place in range(1, len(top))]
    return Shape(_padded(body, len(side)), side, False) if numbered and _has_words(grid, block)[1] else None


def _labelled_once(grid: Grid, block: Codes, may_have_header: bool) -> Shape | None:
    (on_top, aside), (rows, columns) = _has_words(grid, block), block.shape
    if aside and not on_top and columns - 1 in (rows, rows - 1):
        return Shape(_padded(block[:, 1:], rows), grid.lexicon.texts(block[:, 0]), False)
    if may_have_header and on_top and not aside and rows - 1 == columns:
        return Shape(block[1:], grid.lexicon.texts(block[0]), False)
    bare = not on_top and not aside and rows == columns and grid.lexicon.kinds[block[0, 0]] != WORD
    return Shape(block, None, False) if bare else None


def _padded(body: Codes, size: int, down: int = 0) -> Codes:
    margins = (down, size - down - len(body)), (0, max(0, size - body.shape[1]))
    return body if body.shape == (size, size) else np.pad(body[:, :size], margins)


def _regularity(values: Floats) -> float:
    """The share of pairs whose two cells agree. A whole triangle with nothing opposite counts as 1."""
    lower, upper = (half[np.tril_indices(len(values), -1)] for half in (values, values.T))
    for one, other in ((lower, upper), (upper, lower)):
        if np.isnan(one).all() and not np.isnan(other).any():
            return 1
    # Most pairs of a sparse table agree in being 0, which is no evidence.
    telling = (np.nan_to_num(lower) != 0) | (np.nan_to_num(upper) != 0)
    return float(np.isclose(lower, upper)[telling].mean()) if telling.sum() > 2 else 0


def count_signs(grid: Grid, shape: Shape) -> int:
    """2 if both its labels and its numbers mirror each other, 1 if either do, and otherwise 0."""
    agreement = _regularity(grid.lexicon.numbers[shape.codes[:_SAMPLE, :_SAMPLE]]) * (len(shape.codes) > 2)
    return 2 if shape.mirrored and (shape.kind or agreement == 1) else int(shape.mirrored or agreement > 0.8)


def near_matrix(sketch: Sketch) -> int:
    """A matrix whose two sets of labels differ, or that has a row or column too many or too few."""
    columns = sketch.frame.columns
    numeric = [column for column in columns[1:] if not column.word_count]
    if len(numeric) == sketch.size > 2:
        square = np.array([column.numbers[:_SAMPLE] for column in numeric[:_SAMPLE]])
        if len(np.unique(square[square > 0])) > 2 and _regularity(square) == 1:
            return True
    headings = {column.heading for column in columns if column.numeric and column.terms}
    return any(2 * len(headings.intersection(column.words)) > max(3, len(headings), sketch.size) for column in columns)
