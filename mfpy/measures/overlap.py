"""Totals over the items that two cases share: the kernel under MF, the presence measures and sums of products."""

from collections.abc import Iterator

import numpy as np

from mfpy.core.progress import Progress
from mfpy.measures.cells import Cells
from mfpy.measures.tiles import Tile, bands
from mfpy.measures.totals import pair_totals

_RARE = 1 / 50
"""Where a cell's item is raised by less than this share of the cases, on average, it pays to visit only those."""


def shared_totals(cells: Cells, term: np.ufunc, progress: Progress) -> Iterator[Tile]:
    """Σ term(a, b) for each tile of the upper triangle, where the term is 0 unless both cases have the item.

    Values below the diagonal may be missing.
    """
    count, raisers = cells.shape[0], np.bincount(cells.items)
    if np.square(raisers, dtype=np.float64).sum() >= _RARE * count * len(cells.items):
        yield from pair_totals(cells, lambda theirs, own, _: term(theirs, own, out=theirs), progress)
        return
    # With the cells listed item by item, each meets itself and the rest of its item's run.
    by_item = np.argsort(cells.items, kind="stable")
    places, cases, values = by_item.argsort(), cells.cases[by_item], cells.values[by_item]
    meetings = raisers.cumsum(dtype=np.intp)[cells.items] - places
    for rows, strips in bands(count, progress):
        own = slice(*np.searchsorted(cells.cases, (rows.start, rows.stop)))
        sizes, width = meetings[own], count - rows.start
        theirs = np.arange(sizes.sum()) + (places[own] + sizes - sizes.cumsum(dtype=np.intp)).repeat(sizes)
        pairs = ((cells.cases[own] - rows.start) * width - rows.start).repeat(sizes) + cases[theirs]
        totals = np.zeros((rows.stop - rows.start, width), values.dtype)
        np.add.at(totals.ravel(), pairs, term(values[theirs], cells.values[own].repeat(sizes)))
        for columns in strips:
            yield rows, columns, totals[:, columns.start - rows.start : columns.stop - rows.start]
