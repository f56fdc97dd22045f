"""An attribute made ready for testing: who takes part, in which order, and what is permuted."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from mfpy.core.arrays import Floats, Indices
from mfpy.core.attributes import Attribute
from mfpy.core.errors import Choice, InputError, Question, counted, quoted
from mfpy.core.labels import Labels
from mfpy.core.proximity import Proximity
from mfpy.core.resampling import by_first_case, permutations, unit_numbers
from mfpy.inference.estimates import LEAST_UNITS, sum_by
from mfpy.inference.pair_means import run_starts

LEAST_FOR_NUMBER = 5
"""Fewer units have too few rearrangements to test a number."""


@dataclass(frozen=True, eq=False)
class Grouping:
    """`cases` are the positions of those that take part, unit by unit. `codes` (among `levels`), `units` and `blocks`
    follow that order. A block is the cases of one unit that have one value: it moves whole, and counts once.
    `numbers` has each level's number, for a numeric attribute."""

    cases: Indices
    codes: Indices
    units: Indices
    blocks: Indices
    levels: tuple[str, ...]
    numbers: Floats | None
    blanks: int

    @cached_property
    def block_codes(self) -> Indices:
        return self.codes[run_starts(self.blocks)]

    @cached_property
    def block_units(self) -> Indices:
        return self.units[run_starts(self.blocks)]

    @cached_property
    def block_sizes(self) -> Floats:
        return sum_by(self.blocks)

    @property
    def unit_count(self) -> int:
        return int(self.units[-1]) + 1

    @property
    def varies_inside(self) -> bool:
        """Whether some unit has more than one value."""
        return len(self.block_units) > self.unit_count

    @property
    def is_permuted(self) -> bool:
        """A number that varies inside units is only mirrored: it may run with time, which shuffling would destroy."""
        return self.numbers is None or not self.varies_inside

    @property
    def is_mirrored(self) -> bool:
        """Blocks of unequal size are both permuted and mirrored, and the larger p counts."""
        return bool(np.ptp(self.block_sizes)) or not self.is_permuted

    def draw_codes(self, count: int) -> Indices:
        """The blocks' codes: the real ones in the first row, and then `count` rearrangements. Blocks trade values
        inside their unit, and units with equally many blocks trade all their values, so no group changes size."""
        units, every = self.block_units, np.arange(len(self.block_units))
        sources, sizes = permutations(every, units, count=count), np.bincount(units)
        if self.varies_inside and len(np.unique(sizes)) < len(sizes):
            starts = run_starts(units)
            sources += (starts[permutations(np.arange(len(sizes)), sizes, count=count)] - starts)[:, units]
        return self.block_codes.take(np.vstack([every, sources]))

    def draw_numbers(self, numbers: Floats, count: int) -> Floats:
        """Likewise the blocks' numbers, less their mean."""
        drawn: Floats = (numbers - numbers[self.block_codes].mean()).take(self.draw_codes(count))
        return drawn


def as_attribute(values: Iterable[object], cases: Labels) -> Attribute:
    """One value for each case."""
    attribute = values if isinstance(values, Attribute) else Attribute(values)
    if len(attribute) != len(cases):
        raise InputError(f"There are {counted(len(attribute), 'value')} for {cases.counted}. Give one for each.")
    return attribute


def content_order(cases: Labels, marks: Sequence[Floats]) -> Indices:
    """An order of the cases that follows what they hold, and then their names, so that the file's order cannot reach
    a seeded result. `marks` are sums over each case, which are compared without their rounding."""
    rounded = [np.rint(mark / (np.abs(mark).max() or 1) * 1e9) for mark in marks]
    return np.lexsort([np.array(cases), *reversed(rounded)])


def proximity_order(proximity: Proximity) -> Indices:
    """The `content_order` of a matrix's rows."""
    values = proximity.values
    return content_order(proximity.labels, [values.sum(axis=1), np.einsum("ij,ij->i", values, values)])


def group_cases(
    cases: Labels, values: Iterable[object], units: ArrayLike | None, order: Indices, leave_out: Iterable[str] = ()
) -> Grouping:
    """Arrange the cases that have a value, starting from their `content_order`. Refuses what cannot be tested."""
    attribute, unwanted = as_attribute(values, cases), [str(level) for level in leave_out]
    kept = np.array([case for case in order.tolist() if attribute[case] not in ("", *unwanted)], np.intp)
    chosen, numbers = attribute.select(kept.tolist()), None
    codes, levels = chosen.codes, chosen.levels
    if attribute.kind == "number":
        if not chosen.holds_numbers:
            raise InputError("The attribute holds words as well as numbers. Correct them, or test it as a category.")
        numbers, firsts, codes = np.unique(chosen.numbers, return_index=True, return_inverse=True)
        levels = tuple(chosen[first] for first in firsts)
    if len(levels) < 2:
        raise InputError("The attribute has fewer than two different values, so there is nothing to compare.")
    numbered = by_first_case(unit_numbers(units, len(cases))[kept])
    keys = numbered * len(levels) + codes
    rows = np.argsort(keys, kind="stable")
    blocks = by_first_case(keys[rows])
    grouping = Grouping(kept[rows], codes[rows], numbered[rows], blocks, levels, numbers, attribute.count(""))
    _check_sizes(grouping, "independent unit" if grouping.unit_count < len(kept) else cases.noun, unwanted)
    return grouping


def _check_sizes(grouping: Grouping, noun: str, unwanted: Sequence[str]) -> None:
    if grouping.numbers is not None:
        if grouping.unit_count < LEAST_FOR_NUMBER:
            raise InputError(
                f"Testing a number needs at least {counted(LEAST_FOR_NUMBER, noun)} that have it, "
                f"and the data has {grouping.unit_count}."
            )
        return
    sizes = zip(grouping.levels, sum_by(grouping.block_codes), strict=True)
    if not (small := [level for level, size in sizes if size < LEAST_UNITS]):
        return
    fault = f"A group needs at least {counted(LEAST_UNITS, noun)} to be tested. These have fewer: {quoted(small)}."
    if len(grouping.levels) - len(small) < 2:
        raise InputError(f"{fault} Merge some groups in the file, or choose another attribute.")
    raise Question(fault, [Choice("Test the other groups without them", {"leave_out": [*unwanted, *small]})])
