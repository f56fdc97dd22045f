"""The items that tell groups apart, with p-values that allow for testing many."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from mfpy.core.arrays import Flags, Floats, Indices
from mfpy.core.progress import Progress, no_progress
from mfpy.core.resampling import PERMUTATIONS, p_value
from mfpy.core.table import Table
from mfpy.core.text import natural_key
from mfpy.inference.estimates import LEAST_UNITS, Estimate, share, sum_by
from mfpy.inference.grouping import Grouping, group_cases
from mfpy.inference.items import table_order


class TellingItem(NamedTuple):
    """An item's `counts` and `shares` in each group. `difference` is the share in the group where it is `highest`,
    less that in all the others together. Its interval, unlike `corrected_p`, does not allow for having chosen it."""

    item: str
    counts: tuple[int, ...]
    shares: tuple[Estimate, ...]
    highest: str
    difference: Estimate
    p: float
    corrected_p: float


@dataclass(frozen=True)
class TellingItems:
    """The items, the most telling first. `untested` were raised in fewer than three units, or by everyone.

    A numeric attribute is tested as a number. Its shares are shown for two groups: up to the `split`, and above it.
    """

    groups: tuple[str, ...]
    sizes: tuple[int, ...]
    items: tuple[TellingItem, ...]
    untested: int
    split: float | None
    permutations: int


def telling_items(
    table: Table,
    values: Iterable[object],
    units: ArrayLike | None = None,
    *,
    leave_out: Iterable[str] = (),
    permutations: int = PERMUTATIONS,
    progress: Progress = no_progress,
) -> TellingItems:
    """Test each item for being raised more in some groups. The parameters are those of `compare_groups`.

    An item's statistic is the share of its variance that the attribute explains. The correction is Westfall and
    Young's step-down maximum: the chance of any false finding among all the items is at most the corrected p.
    """
    table.check_items("Comparing items between groups")
    grouping = group_cases(table.cases, values, units, table_order(table), leave_out)
    raised = table.raised[grouping.cases]
    shares = {item: _block_shares(raised[:, item], grouping) for item in np.flatnonzero(raised.sum(0) >= LEAST_UNITS)}
    tested = {item: cells for item, cells in shares.items() if cells is not None}
    numbers = grouping.numbers
    draws = grouping.draw_codes(permutations) if numbers is None else grouping.draw_numbers(numbers, permutations)
    by_block, explained = np.ascontiguousarray(draws.T), {}
    for done, (item, cells) in enumerate(tested.items(), 1):
        explained[item] = _explained(*cells, by_block, grouping)
        progress(done / len(tested))
    ranked = sorted(explained, key=lambda item: (-round(explained[item][0], 10), natural_key(table.items[item])))
    names, codes, split = _shown_groups(grouping)
    items = tuple(
        _describe(table.items[item], raised[:, item], names, codes, grouping.units, p_values)
        for item, p_values in zip(ranked, _step_down([explained[item] for item in ranked]), strict=True)
    )
    sizes = tuple(np.bincount(codes).tolist())
    return TellingItems(names, sizes, items, len(table.items) - len(items), split, permutations)


def _block_shares(raised: Flags, grouping: Grouping) -> tuple[Indices, Floats] | None:
    """The blocks in which an item was raised, and the share of each that raised it. `None` if it cannot be tested."""
    shares = sum_by(grouping.blocks, raised) / sum_by(grouping.blocks)
    blocks = np.flatnonzero(shares)
    testable = len(np.unique(grouping.block_units[blocks])) >= LEAST_UNITS and np.ptp(shares) > 0
    return (blocks, shares[blocks]) if testable else None


def _explained(blocks: Indices, shares: Floats, draws: np.ndarray, grouping: Grouping) -> Floats:
    """An item's R² for each draw. `draws` is blocks × draws."""
    size, count = draws.shape
    mean = shares.sum() / size
    total = (shares**2).sum() - size * mean**2
    explained: Floats
    if grouping.numbers is None:
        sizes = sum_by(grouping.block_codes)
        cells = draws[blocks] + len(sizes) * np.arange(count)
        sums = sum_by(cells.ravel(), shares.repeat(count), len(sizes) * count).reshape(count, -1)
        explained = ((sums - mean * sizes) ** 2 / sizes).sum(axis=1) / total
    else:
        # Permuted numbers sum to 0, and mirrored ones need not.
        sums = (draws[blocks] * shares[:, None]).sum(axis=0) - (
            mean * draws.sum(axis=0) if grouping.varies_inside else 0
        )
        explained = sums**2 / (draws[:, 0] ** 2).sum() / total
    return explained.round(12, out=explained)


def _step_down(ranked: list[Floats]) -> list[tuple[float, float]]:
    """Each statistic's own p, and its p against the largest of itself and all weaker ones."""
    own, corrected, largest = [], [], np.zeros(1)
    for draws in reversed(ranked):
        largest = np.maximum(largest, draws[1:])
        own.append(p_value(draws[0], draws[1:]))
        corrected.append(p_value(draws[0], largest))
    return list(zip(own[::-1], np.maximum.accumulate(corrected[::-1]).tolist(), strict=True))


def _shown_groups(grouping: Grouping) -> tuple[tuple[str, ...], Indices, float | None]:
    if grouping.numbers is None:
        return grouping.levels, grouping.codes, None
    last = int(np.abs(np.cumsum(sum_by(grouping.codes))[:-1] - len(grouping.codes) / 2).argmin())
    names = f"≤ {grouping.levels[last]}", f"> {grouping.levels[last]}"
    return names, (grouping.codes > last).astype(np.intp), float(grouping.numbers[last])


def _describe(
    item: str, raised: Flags, names: tuple[str, ...], codes: Indices, units: Indices, p_values: tuple[float, float]
) -> TellingItem:
    def share_among(chosen: Flags) -> Estimate:
        return share(sum_by(units, raised & chosen), sum_by(units, chosen))

    shares = tuple(share_among(codes == code) for code in range(len(names)))
    top = max(range(len(names)), key=lambda code: shares[code].value)
    counts = tuple(np.bincount(codes[raised], minlength=len(names)).tolist())
    return TellingItem(item, counts, shares, names[top], shares[top].minus(share_among(codes != top)), *p_values)
