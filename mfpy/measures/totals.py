"""For each pair of cases, a total over the cells of one of the two."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from mfpy.core.arrays import Indices
from mfpy.core.progress import Progress
from mfpy.measures.cells import Cells
from mfpy.measures.tiles import HEIGHT, WIDTH, Tile, bands

Numbers = NDArray[Any]
Term = Callable[[Numbers, Numbers, Indices], Numbers]
"""(theirs, own, items) → what each adds to a total. Each row is about one cell: `own` and `items` have its value and
its item, and `theirs`, which may be overwritten, has other cases' values on that item."""
Steps = Iterator[tuple[int | slice, Indices | slice]]
"""Some of a tile's rows, with the cells whose terms go to them."""

_WORD = 8
"""Bytes in the widest whole number."""
_MOST_TABULATED = 1 << 26
"""In bytes."""
_MOST_TERMS = 1 << 16
"""A long list is taken in pieces that make this many terms, to stay in the cache."""


class Combine(Protocol):
    """Makes one total of two, or of the rows of an array, as `np.add` and `np.maximum` do."""

    def __call__(self, first: Numbers, second: Numbers, /, *, out: Numbers) -> object: ...
    def reduce(self, terms: Numbers, /) -> Any: ...


def pair_totals(
    cells: Cells,
    term: Term,
    progress: Progress,
    combine: Combine = np.add,
    *,
    lower: bool = False,
    elsewhere: float = 0,
) -> Iterator[Tile]:
    """For each tile of the upper triangle, or of the `lower`, the terms of each row's cells, combined in the order of
    the items. What is not among the cells has the value `elsewhere`. Unsigned values must be of a type that holds any
    total.
    """
    count = cells.shape[0]
    source = np.full((cells.shape[1], count + -count % _WORD), elsewhere, cells.values.dtype)
    source[cells.items, cells.cases] = cells.values
    picks, own, items = cells.items, cells.values[:, None], cells.items[:, None]
    # On a rating scale few combinations of item and score occur, so the terms of each are worked out once.
    if kinds := _find_kinds(cells):
        picks, examples = kinds
        source = term(source[cells.items[examples]], own[examples], items[examples])
        if isinstance(combine, np.ufunc):
            source = _narrow(source, int(cells.counts.max()))
    # No sum overflows, so several narrow ones can be added as one word. The browser has no other SIMD.
    word = np.uint64 if source.dtype.kind == "u" and combine is np.add else source.dtype
    # A step should be much work for one call: all the cases' next cell where lists are short, or else one case's cells.
    short = cells.counts.max() <= HEIGHT and cells.counts.mean() * source.itemsize < 128
    find_steps = _steps_by_place if short else partial(_steps_by_case, piece=_MOST_TERMS // min(count, WIDTH))

    for rows, strips in bands(count, progress, lower):
        order = np.argsort(-cells.counts[rows], kind="stable")
        steps = [
            (whose, at, picks[at]) for whose, at in find_steps(cells.starts[rows][order], cells.counts[rows][order])
        ]
        for columns in strips:
            width = columns.stop - columns.start
            others = source[:, columns.start : columns.stop + -width % _WORD]
            totals, words = np.zeros((len(order), others.shape[1]), source.dtype).view(word), others.view(word)
            for whose, at, picked in steps:
                terms = words[picked] if kinds else term(others[picked], own[at], items[at]).view(word)
                so_far = totals[whose]
                combine(so_far, terms if short else combine.reduce(terms), out=so_far)
            yield rows, columns, totals.view(source.dtype)[order.argsort(), :width]


def _steps_by_place(starts: Indices, counts: Indices) -> Steps:
    """For lists from the longest to the shortest: those that have a first cell, with that cell, and so on."""
    for place, ended in enumerate(np.bincount(counts).cumsum()[:-1].tolist()):
        whose = slice(len(counts) - ended)
        yield whose, starts[whose] + place


def _steps_by_case(starts: Indices, counts: Indices, piece: int) -> Steps:
    for case, (start, stop) in enumerate(zip(starts.tolist(), (starts + counts).tolist(), strict=True)):
        for first in range(start, stop, piece):
            yield case, slice(first, min(stop, first + piece))


def _find_kinds(cells: Cells) -> tuple[Indices, Indices] | None:
    """Each cell's combination of item and value, and one cell that has each. `None` if there are too many."""
    count, levels = cells.shape[0], cells.levels
    if levels is None:
        return None
    keys = cells.items * len(levels) + np.searchsorted(levels, cells.values)
    examples = np.full(cells.shape[1] * len(levels), -1, np.intp)
    examples[keys] = np.arange(len(keys))
    occurs = examples >= 0
    if np.count_nonzero(occurs) > min(len(keys) // 2, _MOST_TABULATED // (count * levels.itemsize)):
        return None
    return (occurs.cumsum(dtype=np.intp) - 1)[keys], examples[occurs]


def _narrow(terms: Numbers, longest: int) -> Numbers:
    """Terms that are small whole numbers, in the narrowest type that holds a sum of `longest` of them."""
    if terms.dtype.kind != "f" or not (terms.min() >= 0 and (most := terms.max() * longest) < 2**32):
        return terms
    whole = terms.astype(np.min_scalar_type(int(most)))
    return whole if (whole == terms).all() else terms
