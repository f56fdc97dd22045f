"""The items that tell groups apart, with p-values that allow for testing many."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from mfpy.core.arrays import Flags, Floats, Indices
from mfpy.core.display import Shown
from mfpy.core.errors import check_count, counted
from mfpy.core.progress import Progress, no_progress
from mfpy.core.resampling import PERMUTATIONS, p_value
from mfpy.core.table import Table
from mfpy.core.text import natural_key
from mfpy.inference.estimates import LEAST_UNITS, Estimate, share, share_difference, sum_by
from mfpy.inference.grouping import Grouping, group_cases
from mfpy.inference.items import table_order
from mfpy.inference.mirroring import Mirror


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


@dataclass(frozen=True, repr=False)
class TellingItems(Shown, table=["items"]):
    """The items that tell groups apart, from `telling_items`.

    Attributes
    ----------
    groups, sizes : tuple
        The groups' names, and their numbers of cases.
    items : tuple
        The most telling first. Each has its `item`, its `counts` and `shares` by group, the group in which it is
        `highest`, the `difference` from the others, `p` and `corrected_p`.
    untested : int
        How many items were raised in fewer than three units, or by everyone.
    split : float or None
        A numeric attribute is tested as a number, but shown as two groups: up to this value, and above it.
    permutations : int

    Examples
    --------
    >>> from mfpy.study import simulated
    >>> study = mfpy.Analysis(simulated.clinic(), mfpy.Settings(layout="long", items=["Category"]))
    >>> study.telling_items.groups, study.telling_items.sizes
    (('Group therapy', 'Individual therapy'), (64, 96))
    """

    groups: tuple[str, ...]
    sizes: tuple[int, ...]
    items: tuple[TellingItem, ...]
    untested: int
    split: float | None
    permutations: int

    def __repr__(self) -> str:
        return f"TellingItems({counted(len(self.items), 'item')} in {counted(len(self.groups), 'group')})"


def telling_items(
    table: Table,
    values: Iterable[object],
    units: ArrayLike | None = None,
    *,
    leave_out: Iterable[str] = (),
    permutations: int = PERMUTATIONS,
    progress: Progress = no_progress,
) -> TellingItems:
    """Find the items that some groups raise more often than others.

    An item's statistic is the share of its variance that the attribute explains. The correction is Westfall and
    Young's step-down maximum: the chance of any false finding among all the items is at most the corrected p.

    Parameters
    ----------
    table : Table
        The lists.
    values : iterable
        One for each case. Blanks are left out. More than two different numbers are tested as a number, unless they
        come as an `Attribute` of the kind "category".
    units : array_like, optional
        Which cases belong to one family or person, as from `table.attributes.units()`. Those are permuted whole.
        Without it, every case counts as independent.
    leave_out : iterable of str
        Values whose cases take no part.
    permutations : int
        How many seeded rearrangements give the p-values.
    progress : callable, optional
        Called with the share of the work that is done.

    Returns
    -------
    TellingItems

    Raises
    ------
    InputError
        If there is nothing to compare. A `Question`, if only some groups are too small.

    Examples
    --------
    >>> from mfpy.study import simulated
    >>> clinic = mfpy.read_table(simulated.clinic(), layout="long", items=["Category"])
    >>> found = mfpy.inference.telling_items(clinic, clinic.attributes["Improvement"])
    >>> first = found.items[0]
    >>> first.item, first.highest, first.corrected_p
    ('Conflict with partner', '≤ 10', 0.001)
    """
    check_count("The number of permutations", permutations, 1)
    table.check_items("Comparing items between groups")
    grouping = group_cases(table.cases, values, units, table_order(table), leave_out)
    raised, (names, codes, split) = table.raised[grouping.cases], _shown_groups(grouping)
    tested = [
        item for item in np.flatnonzero(raised.sum(axis=0) >= LEAST_UNITS) if _is_testable(raised[:, item], grouping)
    ]
    tests = _tests(grouping, permutations)
    explained, described = np.empty((len(tests), len(tested), permutations + 1)), []
    for place, item in enumerate(tested):
        explained[:, place] = [test(raised[:, item]) for test in tests]
        described.append(_describe(table.items[item], raised[:, item], names, codes, grouping.units))
        progress((place + 1) / len(tested))
    p_values = np.max([_step_down(draws) for draws in explained], axis=0).tolist()
    items = sorted(
        (TellingItem(*facts, p, corrected) for facts, (p, corrected) in zip(described, p_values, strict=True)),
        key=lambda item: (item.corrected_p, item.p, -round(item.difference.value, 12), natural_key(item.item)),
    )
    sizes = tuple(np.bincount(codes).tolist())
    return TellingItems(names, sizes, tuple(items), len(table.items) - len(items), split, permutations)


def _tests(grouping: Grouping, count: int) -> list[Callable[[Flags], Floats]]:
    """The statistics of the tests that an item must all pass."""
    by_block: list[Callable[[Floats], Floats]] = [_Permuted(grouping, count).explain] if grouping.is_permuted else []
    by_block += [Mirror(grouping, count).explain] if grouping.is_mirrored else []

    def of_cases(test: Callable[[Floats], Floats]) -> Callable[[Flags], Floats]:
        return lambda raised: test(_block_shares(raised, grouping))

    if not np.ptp(grouping.block_sizes):
        return [*map(of_cases, by_block)]
    # Small blocks often all lack a rare item, and then seem to have no noise. Single cases show how little that means.
    alone = np.arange(len(grouping.cases))
    by_case = _Permuted(replace(grouping, units=alone, blocks=alone), count)
    return [*map(of_cases, by_block), lambda raised: by_case.explain(raised.astype(np.float64))]


def _block_shares(raised: Flags, grouping: Grouping) -> Floats:
    return sum_by(grouping.blocks, raised) / grouping.block_sizes


def _is_testable(raised: Flags, grouping: Grouping) -> bool:
    return len(np.unique(grouping.units[raised])) >= LEAST_UNITS and bool(np.ptp(_block_shares(raised, grouping)))


class _Permuted:
    """`count` seeded rearrangements of a grouping's values, after the real ones."""

    def __init__(self, grouping: Grouping, count: int) -> None:
        numbers, self.sizes = grouping.numbers, sum_by(grouping.block_codes)
        self.draws = (grouping.draw_codes(count) if numbers is None else grouping.draw_numbers(numbers, count)).T.copy()
        self.is_numeric = numbers is not None

    def explain(self, shares: Floats) -> Floats:
        """An item's R² in each rearrangement. Only the blocks that raised it are visited."""
        blocks, count, groups = np.flatnonzero(shares), self.draws.shape[1], len(self.sizes)
        if self.is_numeric:
            between = np.einsum("bp,b->p", self.draws[blocks], shares[blocks]) ** 2 / (self.draws[:, 0] ** 2).sum()
        else:
            cells = self.draws[blocks].astype(np.intp, copy=False) + groups * np.arange(count)
            sums = sum_by(cells.ravel(), shares[blocks].repeat(count), groups * count).reshape(count, groups)
            between = ((sums - shares.mean() * self.sizes) ** 2 / self.sizes).sum(axis=1)
        explained: Floats = (between / (len(shares) * shares.var())).round(12)
        return explained


def _step_down(explained: Floats) -> Floats:
    """Each item's own p, and its p against the largest statistic of itself and all weaker items."""
    found, largest = np.empty((len(explained), 2)), np.zeros(1)
    rising = np.argsort(explained[:, 0])
    for item in rising:
        real, drawn = explained[item, 0], explained[item, 1:]
        largest = np.maximum(largest, drawn)
        found[item] = p_value(real, drawn), p_value(real, largest)
    found[rising[::-1], 1] = np.maximum.accumulate(found[rising[::-1], 1])
    return found


def _shown_groups(grouping: Grouping) -> tuple[tuple[str, ...], Indices, float | None]:
    if grouping.numbers is None:
        return grouping.levels, grouping.codes, None
    last = int(np.abs(np.cumsum(sum_by(grouping.codes))[:-1] - len(grouping.codes) / 2).argmin())
    names = f"≤ {grouping.levels[last]}", f"> {grouping.levels[last]}"
    return names, (grouping.codes > last).astype(np.intp), float(grouping.numbers[last])


def _describe(
    item: str, raised: Flags, names: tuple[str, ...], codes: Indices, units: Indices
) -> tuple[str, tuple[int, ...], tuple[Estimate, ...], str, Estimate]:
    def among(chosen: Flags) -> tuple[Floats, Floats]:
        return sum_by(units, raised & chosen), sum_by(units, chosen)

    shares = tuple(share(*among(codes == code)) for code in range(len(names)))
    top = max(range(len(names)), key=lambda code: shares[code].value)
    counts = tuple(np.bincount(codes[raised], minlength=len(names)).tolist())
    return item, counts, shares, names[top], share_difference(among(codes == top), among(codes != top))
