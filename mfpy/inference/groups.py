"""Do these people's lists differ? An attribute against a proximity matrix."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from mfpy.core.arrays import Floats, Indices, row_blocks
from mfpy.core.display import Shown
from mfpy.core.errors import InputError, check_count, counted
from mfpy.core.progress import Progress, no_progress
from mfpy.core.proximity import Kind, Proximity
from mfpy.core.resampling import PERMUTATIONS, p_value
from mfpy.inference import permanova
from mfpy.inference.estimates import Estimate, sum_by
from mfpy.inference.grouping import Grouping, group_cases, proximity_order
from mfpy.inference.mirroring import Mirror
from mfpy.inference.pair_means import PairMean, block_sums


class Group(NamedTuple):
    """A group, the mean proximity `within` it, and its cases' mean distance to its centroid (`spread`)."""

    name: str
    cases: int
    units: int
    within: Estimate
    spread: float


@dataclass(frozen=True, repr=False)
class GroupTest(Shown):
    """Whether lists differ by an attribute, from `compare_groups`. It prints as a summary.

    Attributes
    ----------
    f, r_squared, freedom, p
        PERMANOVA. All but `p` are over all the cases, as in vegan; `p` rests on the units.
    spread_f, spread_p : float or None
        The test of whether some groups are more varied than others. `None` for a number.
    within, between, difference : Estimate
        The mean proximity of pairs from different units, on the scale of the matrix.
    groups : tuple
        Each group's `name`, `cases`, `units`, `within` and `spread`. Empty for a number.
    gap : float or None
        For a number, its mean gap between cases. `within` is then over the pairs that differ by less.
    cases, units, blanks, permutations : int
    varies_inside : bool
        Whether some unit has several values.
    measure, kind : str
        The matrix's name, and whether it holds a similarity or a dissimilarity.

    Examples
    --------
    >>> from mfpy.study import simulated
    >>> study = mfpy.Analysis(simulated.clinic(), mfpy.Settings(layout="long", items=["Category"]))
    >>> test = study.group_test
    >>> study.group_by, round(test.r_squared, 3), test.p
    ('Treatment', 0.016, 0.013)
    """

    f: float
    r_squared: float
    freedom: tuple[int, int]
    p: float
    spread_f: float | None
    spread_p: float | None
    within: Estimate
    between: Estimate
    difference: Estimate
    groups: tuple[Group, ...]
    gap: float | None
    cases: int
    units: int
    blanks: int
    varies_inside: bool
    permutations: int
    measure: str
    kind: Kind

    @property
    def gap_text(self) -> str:
        """The `gap` to three digits, and never as a power of ten."""
        return np.format_float_positional(self.gap or 0, 3, fractional=False, trim="-")

    @property
    def pair_names(self) -> tuple[str, str]:
        """What `within` and `between` are the means of."""
        if self.gap is None:
            return "Within groups", "Between groups"
        return f"Pairs less than {self.gap_text} apart", "Pairs further apart"

    def __repr__(self) -> str:
        def line(name: str, estimate: Estimate) -> str:
            limits = "" if estimate.low is None else f" (95% CI {estimate.low:z.4f} to {estimate.high:z.4f})"
            return f"  {name}: {estimate.value:z.4f}{limits}"

        blanks = f", {counted(self.blanks, 'blank')} left out" if self.blanks else ""
        lines = [
            f"{self.cases:,} cases in {self.units:,} independent units{blanks}, {self.permutations} permutations",
            f"PERMANOVA: F{self.freedom} = {self.f:.2f}, R² = {self.r_squared:.3f}, p = {self.p:.3g}",
            *([f"Spread: F{self.freedom} = {self.spread_f:.2f}, p = {self.spread_p:.3g}"] if self.groups else []),
            f"{self.measure}, mean over pairs",
            *map(line, (*self.pair_names, "Difference"), (self.within, self.between, self.difference)),
        ]
        return "\n".join(lines)


def compare_groups(
    proximity: Proximity,
    values: Iterable[object],
    units: ArrayLike | None = None,
    *,
    leave_out: Iterable[str] = (),
    permutations: int = PERMUTATIONS,
    progress: Progress = no_progress,
) -> GroupTest:
    """Test whether cases that share an attribute are more alike than those that do not.

    Parameters
    ----------
    proximity : Proximity
        The similarities or dissimilarities of the cases.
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
    GroupTest
        PERMANOVA, the test of spread, and the mean proximity within and between the groups.

    Raises
    ------
    InputError
        If there is nothing to compare. A `Question`, if only some groups are too small.

    Examples
    --------
    >>> from mfpy.study import simulated
    >>> trial = mfpy.read_table(simulated.families())
    >>> overall = mfpy.metric_frequency(trial).overall
    >>> mfpy.compare_groups(overall, trial.attributes["Arm"], units=trial.attributes.units())
    274 cases in 24 independent units, 999 permutations
    PERMANOVA: F(1, 272) = 3.08, R² = 0.011, p = 0.76
    Spread: F(1, 272) = 3.94, p = 0.448
    Overall MF similarity, mean over pairs
      Within groups: 0.5356 (95% CI 0.5270 to 0.5443)
      Between groups: 0.5376 (95% CI 0.5295 to 0.5458)
      Difference: -0.0020 (95% CI -0.0091 to 0.0051)
    """
    check_count("The number of permutations", permutations, 1)
    proximity.check_distances("The test of groups")
    grouping = group_cases(proximity.labels, values, units, proximity_order(proximity), leave_out)
    square = _arranged(proximity.values, grouping.cases)
    within, between, difference, gap = _contrast(square, grouping)
    means = [] if grouping.numbers is not None else _group_means(square, grouping)
    squares = proximity.as_dissimilarity(square)
    del square
    np.fill_diagonal(np.square(squares, out=squares), 0)
    if not (total := float(squares.sum()) / (2 * len(squares))):
        raise InputError("All these cases are identical, so no attribute can tell them apart.")
    if grouping.numbers is None:
        freedom, explained = len(grouping.levels) - 1, total - permanova.within_squares(squares, grouping.codes)
        p, spread_p = _test_groups(_block_means(squares, grouping), grouping, permutations, progress)
        spread_f, groups = _spread(squares, grouping, means)
    else:
        numbers = grouping.numbers[grouping.codes]
        freedom, explained = 1, float(permanova.explained_by_numbers(squares, (numbers - numbers.mean())[None])[0])
        p = _test_number(_block_means(squares, grouping), grouping, grouping.numbers, permutations)
        spread_f, spread_p, groups = None, None, ()
    progress(1)
    return GroupTest(
        f=permanova.f_ratio(explained, total, len(squares), freedom),
        r_squared=explained / total,
        freedom=(freedom, len(squares) - freedom - 1),
        p=p,
        spread_f=spread_f,
        spread_p=spread_p,
        within=within,
        between=between,
        difference=difference,
        groups=groups,
        gap=gap,
        cases=len(squares),
        units=grouping.unit_count,
        blanks=grouping.blanks,
        varies_inside=grouping.varies_inside,
        permutations=permutations,
        measure=proximity.name,
        kind=proximity.kind,
    )


def _arranged(values: Floats, cases: Indices) -> Floats:
    square = np.empty((len(cases), len(cases)))
    for rows in row_blocks(len(cases), len(values)):
        values[cases[rows]].take(cases, axis=1, out=square[rows], mode="clip")
    return square


def _contrast(square: Floats, grouping: Grouping) -> tuple[Estimate, Estimate, Estimate, float | None]:
    apart, gap = grouping.units[:, None] != grouping.units, None
    if grouping.numbers is None:
        close = grouping.codes[:, None] == grouping.codes
    else:
        numbers = grouping.numbers[grouping.codes]
        gaps = numbers[:, None] - numbers
        gap = float(np.abs(gaps, out=gaps).mean(where=apart))
        close = gaps < gap * (1 - 1e-9)
    within, between = PairMean(square, close & apart, grouping.units), PairMean(square, ~close & apart, grouping.units)
    return within.mean().estimate, between.mean().estimate, within.mean(less=between).estimate, gap


def _group_means(square: Floats, grouping: Grouping) -> list[Estimate]:
    groups = (np.flatnonzero(grouping.codes == code) for code in range(len(grouping.levels)))
    parts = ((_arranged(square, rows), grouping.units[rows]) for rows in groups)
    return [PairMean(part, units[:, None] != units, units).mean().estimate for part, units in parts]


def _block_means(squares: Floats, grouping: Grouping) -> Floats:
    """The mean square between each two blocks. Unlike a sum, its expected value does not depend on their sizes."""
    if (means := block_sums(squares, grouping.blocks)) is not squares:
        means /= np.outer(grouping.block_sizes, grouping.block_sizes)
        np.fill_diagonal(means, 0)
    return means


def _test_groups(squares: Floats, grouping: Grouping, count: int, progress: Progress) -> tuple[float, float]:
    draws = grouping.draw_codes(count)
    distances = permanova.centroid_distances(squares, draws[0], unbiased=True)
    p, spread_p = permanova.groups_p(squares, draws, progress), _first_p(permanova.between_squares(distances, draws))
    if not grouping.is_mirrored:
        return p, spread_p
    mirror = Mirror(grouping, count)
    return max(p, mirror.test_squares(squares)), max(spread_p, _first_p(mirror.explain(distances)))


def _test_number(squares: Floats, grouping: Grouping, numbers: Floats, count: int) -> float:
    p = Mirror(grouping, count).test_squares(squares) if grouping.is_mirrored else 0.0
    if not grouping.is_permuted:
        return p
    return max(p, _first_p(permanova.explained_by_numbers(squares, grouping.draw_numbers(numbers, count))))


def _first_p(statistics: Floats) -> float:
    return p_value(statistics[0], statistics[1:])


def _spread(squares: Floats, grouping: Grouping, means: list[Estimate]) -> tuple[float, tuple[Group, ...]]:
    distances = permanova.centroid_distances(squares, grouping.codes)
    between = float(permanova.between_squares(distances, grouping.codes[None])[0])
    f = between and permanova.f_ratio(between, len(distances) * float(distances.var()), len(distances), len(means) - 1)
    sizes, units = np.bincount(grouping.codes), np.bincount(grouping.block_codes)
    spreads = sum_by(grouping.codes, distances) / sizes
    return f, tuple(map(Group, grouping.levels, sizes.tolist(), units.tolist(), means, spreads.tolist()))
