"""The pairs inside families, each beside what strangers in the same roles have on the same occasion."""

from dataclasses import dataclass

import numpy as np

from mfpy.core.arrays import Flags, Floats, Indices
from mfpy.core.errors import InputError, LimitError
from mfpy.core.proximity import Proximity
from mfpy.core.resampling import by_first_case
from mfpy.inference.design import Design
from mfpy.inference.estimates import sum_by

Roles = tuple[str, str]
MOST_TIES = 50_000
"""As many as 5,000 cases have in groups of 21."""


@dataclass(frozen=True, eq=False)
class Ties:
    """Each pair of one family's lists on one occasion. `first` and `second` are positions in the design.

    `strangers` is the mean over all pairs from different families with the same roles and occasion, or NaN if there are
    none. `own_strangers` stands in for it when errors are counted: it adds how these two in particular fare with
    strangers, and so holds their family's sway on that mean. `kinds` are places among `roles`.
    """

    first: Indices
    second: Indices
    families: Indices
    times: Indices
    kinds: Indices
    roles: tuple[Roles, ...]
    values: Floats
    strangers: Floats
    own_strangers: Floats

    def choices(self) -> list[tuple[Roles | None, Flags]]:
        """All pairs, and then those of each pair of roles, if there are several."""
        each = [(roles, self.kinds == kind) for kind, roles in enumerate(self.roles) if all(roles)]
        return [(None, np.ones(len(self.kinds), bool)), *(each if len(self.roles) > 1 else [])]

    def family_means(self, values: Floats, chosen: Flags) -> Floats:
        """The mean of each family that has any of the chosen pairs."""
        sizes = sum_by(self.families[chosen])
        return sum_by(self.families[chosen], values[chosen])[sizes > 0] / sizes[sizes > 0]


def count_pairs(groups: Indices) -> int:
    """How many pairs share a group."""
    sizes = sum_by(groups)
    return int((sizes * (sizes - 1)).sum()) // 2


def pairs_within(groups: Indices) -> tuple[Indices, Indices]:
    """The positions i < j of all pairs that share a group, group by group."""
    order = np.argsort(groups, kind="stable")
    later = np.searchsorted(groups[order], groups[order], side="right") - np.arange(len(order)) - 1
    first = np.arange(len(order)).repeat(later)
    return order[first], order[first + 1 + np.arange(len(first)) - (np.cumsum(later) - later).repeat(later)]


def find_ties(proximity: Proximity, design: Design) -> Ties:
    """The pairs inside families. Refuses a study that has none."""
    if not design.family.levels:
        raise InputError("This needs families or other groups. Say which column holds the group.")
    families, roles, count = design.family.codes, design.role.codes + 1, len(design.role.levels) + 1
    sittings = by_first_case(families * len(design.occasions) + design.times)
    if (pairs_inside := count_pairs(sittings)) > MOST_TIES:
        raise LimitError(
            f"There are {pairs_inside:,} pairs inside the groups, and at most {MOST_TIES:,} can be followed. "
            "Compare such large groups with each other instead."
        )
    first, second = pairs_within(sittings)
    if not len(first):
        raise InputError("No family has two members' lists from one occasion, so there is no agreement to measure.")
    rows = proximity.positions(design.cases)
    sums, counts = np.zeros((2, len(rows), count))
    for case, row in enumerate(rows):
        others = np.flatnonzero((design.times == design.times[case]) & (families != families[case]))
        sums[case] = sum_by(roles[others], proximity.values[row, rows[others]], count)
        counts[case] = sum_by(roles[others], None, count)
    cohorts = np.unique(design.times * count + roles, return_inverse=True)[1]
    totals = [np.column_stack([sum_by(cohorts, column) for column in cells.T]) for cells in (sums, counts)]
    with np.errstate(invalid="ignore"):
        strangers, own = (totals[0] / totals[1])[cohorts[first], roles[second]], sums / counts
    sway = sum(np.nan_to_num(own[a, roles[b]] - strangers) for a, b in ((first, second), (second, first)))
    found, kinds = np.unique(roles[first] * count + roles[second], return_inverse=True)
    names = ("", *design.role.levels)
    pairs = tuple((names[kind // count], names[kind % count]) for kind in found.tolist())
    values = proximity.values[rows[first], rows[second]]
    return Ties(first, second, families[first], design.times[first], kinds, pairs, values, strangers, strangers + sway)
