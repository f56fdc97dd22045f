"""Does the agreement in families change? Trajectories by pair of roles and by arm."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations
from typing import NamedTuple

import numpy as np

from mfpy.core.arrays import Flags, Floats
from mfpy.core.display import Shown
from mfpy.core.proximity import Kind, Proximity
from mfpy.inference.design import Design, unit_arms
from mfpy.inference.estimates import Estimate, Mean, holm, sum_by
from mfpy.inference.ties import Roles, Ties, find_ties


class Moment(NamedTuple):
    """A mean on one occasion, over this many independent units."""

    occasion: str
    units: int
    mean: Estimate


class Trend(NamedTuple):
    """A change from the first occasion to the last along a fitted line, or a difference between two such changes.
    `p` is two-sided, and `None` where no test is possible."""

    estimate: Estimate
    units: int
    p: float | None


@dataclass(frozen=True)
class Trajectory:
    """The mean proximity inside families over time, for a pair of `roles` and an `arm`; `None` stands for all.

    Occasions without such a pair have no moment. `change` is `None` if no pair was seen twice. `beyond_strangers` is
    the change less that between strangers, who also grow alike when, say, everybody's scores fall.
    """

    roles: Roles | None
    arm: str | None
    moments: tuple[Moment, ...]
    change: Trend | None
    beyond_strangers: Trend | None


class ArmDifference(NamedTuple):
    """The change in the `first` arm less that in the `second`. `corrected_p` allows for the several pairs of arms."""

    roles: Roles | None
    first: str
    second: str
    difference: Trend
    corrected_p: float | None


@dataclass(frozen=True, repr=False)
class FamilyChange(Shown, table=["trajectories"]):
    """The agreement in families over time, from `family_change`.

    Attributes
    ----------
    occasions : tuple of str
    trajectories : tuple
        One for each pair of `roles` and each `arm`, where `None` stands for all; the first is of everyone. Each has
        its `moments`, its `change`, and that change `beyond_strangers`.
    differences : tuple
        For each pair of `roles`, the change in the `first` arm less that in the `second`.
    strangers : tuple
        The mean of pseudo-families on each occasion.
    measure, kind : str
        The matrix's name, and whether it holds a similarity or a dissimilarity.

    Examples
    --------
    >>> from mfpy.study import simulated
    >>> study = mfpy.Analysis(simulated.families())
    >>> therapy = study.family_change.trajectories[1]
    >>> therapy.arm, [round(moment.mean.value, 2) for moment in therapy.moments]
    ('Family therapy', [0.56, 0.6, 0.66, 0.77])
    """

    occasions: tuple[str, ...]
    trajectories: tuple[Trajectory, ...]
    differences: tuple[ArmDifference, ...]
    strangers: tuple[Moment, ...]
    measure: str
    kind: Kind

    def __repr__(self) -> str:
        return f"FamilyChange({len(self.trajectories):,} trajectories over {len(self.occasions):,} occasions)"


def family_change(proximity: Proximity, design: Design) -> FamilyChange:
    """Follow the agreement in families over the occasions, and test its change and the differences between arms.

    Each pair of members is compared only with itself, so members and families who miss occasions make no false trend.

    Parameters
    ----------
    proximity : Proximity
        The similarities or dissimilarities of the cases.
    design : Design
        From `study_design`, or `Analysis.design`.

    Returns
    -------
    FamilyChange

    Raises
    ------
    InputError
        Without families or without two occasions. A `Question`, if the order of the occasions is in doubt.

    Examples
    --------
    >>> from mfpy.study import simulated
    >>> study = mfpy.Analysis(simulated.families())
    >>> arms = mfpy.inference.family_change(study.proximity, study.design).differences[0]
    >>> arms.first, arms.second, [round(part, 3) for part in arms.difference.estimate]
    ('Family therapy', 'Waiting list', [0.206, 0.146, 0.267])
    """
    design.check_change()
    ties = find_ties(proximity, design)
    arms, comparable = unit_arms(design)[ties.families], ~np.isnan(ties.strangers)
    by_arm = [(None, np.ones(len(arms), bool)), *((arm, arms == code) for code, arm in enumerate(design.arm.levels))]
    trajectories, differences = [], list[ArmDifference]()
    for roles, of_roles in ties.choices():
        changes = {}
        for arm, of_arm in by_arm:
            if (chosen := of_roles & of_arm).any():
                change = _slope(design, ties, ties.values, chosen)
                beyond = _beyond_strangers(design, ties, chosen & comparable)
                moments = tuple(_moments(design, ties, ties.values, chosen))
                trajectories.append(Trajectory(roles, arm, moments, _trend(change) if change else None, beyond))
                if arm and change:
                    changes[arm] = change
        differences += _differences(roles, changes)
    usual = _moments(design, ties, ties.strangers, comparable)
    strangers = tuple(moment._replace(mean=Estimate(moment.mean.value)) for moment in usual)
    return FamilyChange(
        design.occasions, tuple(trajectories), tuple(differences), strangers, proximity.name, proximity.kind
    )


def _moments(design: Design, ties: Ties, values: Floats, chosen: Flags) -> Iterator[Moment]:
    for time, occasion in enumerate(design.occasions):
        if len(means := ties.family_means(values, chosen & (ties.times == time))):
            yield Moment(occasion, len(means), Mean.of(means).estimate)


def _slope(design: Design, ties: Ties, values: Floats, chosen: Flags) -> Mean | None:
    """Σ (t − t̄) value / Σ (t − t̄)², with t̄ taken for each pair of members. A family's pairs share one weight."""
    members = design.people if design.person.levels else np.zeros_like(design.people)
    keys = np.stack([ties.families, members[ties.first], members[ties.second]])[:, chosen]
    (homes, _, _), pairs = np.unique(keys, axis=1, return_inverse=True)
    times, families = design.clock[ties.times[chosen]], ties.families[chosen]
    times = (times - (sum_by(pairs, times) / sum_by(pairs))[pairs]).round(12)
    if not times.any():
        return None
    weighted = times / sum_by(homes)[families]
    return Mean.of_totals(sum_by(families, weighted * values[chosen]), sum_by(families, weighted * times))


def _beyond_strangers(design: Design, ties: Ties, chosen: Flags) -> Trend | None:
    plain, swayed = (
        _slope(design, ties, ties.values - usual, chosen) for usual in (ties.strangers, ties.own_strangers)
    )
    return _trend(replace(swayed, value=plain.value)) if plain and swayed else None


def _trend(change: Mean) -> Trend:
    return Trend(change.estimate, change.units, change.p)


def _differences(roles: Roles | None, changes: dict[str, Mean]) -> list[ArmDifference]:
    trends = {(a, b): _trend(changes[a].minus(changes[b])) for a, b in combinations(changes, 2)}
    corrected = holm([trend.p for trend in trends.values()])
    return [ArmDifference(roles, *arms, trend, p) for (arms, trend), p in zip(trends.items(), corrected, strict=True)]
