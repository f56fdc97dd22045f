"""Do members agree more than strangers? Real families against pseudo-families."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from mfpy.core import resampling
from mfpy.core.arrays import Flags, Floats, Indices, row_blocks
from mfpy.core.display import Column, Shown, columns_of
from mfpy.core.errors import InputError, check_count
from mfpy.core.progress import Progress, no_progress
from mfpy.core.proximity import Kind, Proximity
from mfpy.core.resampling import PERMUTATIONS, by_first_case, p_value
from mfpy.inference.design import Design
from mfpy.inference.estimates import LEAST_UNITS, Estimate, Mean, holm, sum_by
from mfpy.inference.grouping import proximity_order
from mfpy.inference.ties import Roles, Ties, find_ties


class Closeness(NamedTuple):
    """The mean proximity of real and of pseudo-families, each family counting once, for a pair of `roles` or for all.

    `p` is one-sided: are real families more alike? `corrected_p` allows for the several pairs of roles. Both are
    `None` for fewer than three families.
    """

    roles: Roles | None
    families: int
    pairs: int
    real: Estimate
    pseudo: Estimate
    difference: Estimate
    p: float | None
    corrected_p: float | None


@dataclass(frozen=True)
class FamilyAgreement(Shown):
    """Real families against pseudo-families, from `family_agreement`.

    Attributes
    ----------
    overall
        The numbers of `families` and `pairs`, the estimates `real`, `pseudo` and `difference`, and the one-sided `p`.
    by_roles : tuple
        The same for each pair of `roles`, with a `corrected_p`. Empty without roles, or with only one pair of them.
    permutations : int
    measure, kind : str
        The matrix's name, and whether it holds a similarity or a dissimilarity.

    Examples
    --------
    >>> from mfpy.study import simulated
    >>> study = mfpy.Analysis(simulated.families())
    >>> [pair.roles for pair in study.family_agreement.by_roles]
    [('Child', 'Father'), ('Child', 'Mother'), ('Father', 'Mother')]
    """

    overall: Closeness
    by_roles: tuple[Closeness, ...]
    permutations: int
    measure: str
    kind: Kind

    def _columns(self) -> list[Column]:
        return columns_of([self.overall, *self.by_roles])


def family_agreement(
    proximity: Proximity, design: Design, *, permutations: int = PERMUTATIONS, progress: Progress = no_progress
) -> FamilyAgreement:
    """Test whether members agree more with each other than with strangers.

    Families are compared with pseudo-families, in which members are shuffled but keep their role and their occasions.

    Parameters
    ----------
    proximity : Proximity
        The similarities or dissimilarities of the cases.
    design : Design
        From `study_design`, or `Analysis.design`.
    permutations : int
        How many seeded rearrangements give the p-values.
    progress : callable, optional
        Called with the share of the work that is done.

    Returns
    -------
    FamilyAgreement

    Raises
    ------
    InputError
        If fewer than three families have a pair of lists that strangers can be compared with, or if there are
        several occasions and the members are not named.

    Examples
    --------
    >>> from mfpy.study import simulated
    >>> study = mfpy.Analysis(simulated.families())
    >>> overall = mfpy.inference.family_agreement(study.proximity, study.design).overall
    >>> round(overall.real.value, 3), round(overall.pseudo.value, 3), overall.p
    (0.597, 0.538, 0.001)
    """
    check_count("The number of permutations", permutations, 1)
    ties = find_ties(proximity, design)
    if len(design.occasions) > 1 and not design.person.levels:
        raise InputError(
            "Members are shuffled with all their occasions, so it must be known whose list each case is. "
            "Say which column holds the person."
        )
    comparable = ~np.isnan(ties.strangers)
    if len(np.unique(ties.families[comparable])) < LEAST_UNITS:
        raise InputError(
            f"Comparing members with strangers needs at least {LEAST_UNITS} families that have two members' lists from "
            "one occasion, in roles that other families have too. Look at each family alone instead."
        )
    choices = [(roles, chosen & comparable) for roles, chosen in ties.choices() if (chosen & comparable).any()]
    excess = _shuffle(proximity, design, ties, [chosen for _, chosen in choices], permutations, progress)
    if proximity.kind == "dissimilarity":
        excess = -excess
    overall, *each = (_compare(ties, *choice, draws) for choice, draws in zip(choices, excess.T, strict=True))
    by_roles = (one._replace(corrected_p=p) for one, p in zip(each, holm([one.p for one in each]), strict=True))
    return FamilyAgreement(overall, tuple(by_roles), permutations, proximity.name, proximity.kind)


def _compare(ties: Ties, roles: Roles | None, chosen: Flags, draws: Floats) -> Closeness:
    columns = ties.values, ties.strangers, ties.own_strangers
    real, pseudo, swayed = (ties.family_means(values, chosen) for values in columns)
    strangers = replace(Mean.of(swayed), value=float(pseudo.mean()))
    difference = replace(Mean.of(real - swayed), value=float((real - pseudo).mean()))
    p = p_value(draws[0], draws[1:]) if len(real) >= LEAST_UNITS else None
    estimates = Mean.of(real).estimate, strangers.estimate, difference.estimate
    return Closeness(roles, len(real), int(chosen.sum()), *estimates, p, p)


def _shuffle(
    proximity: Proximity, design: Design, ties: Ties, choices: list[Flags], count: int, progress: Progress
) -> Floats:
    """For the real families and each of `count` shuffles, the mean excess over strangers in each choice of pairs.

    A person moves with all their lists, and a pair counts on the occasions that both newcomers attended. Taking the
    excess keeps a general drift over time from favouring families that stayed longer.
    """
    people, times, count_of_times = _number_people(proximity, design), design.times, len(design.occasions)
    lists = np.full((people.max() + 1, count_of_times), -1, np.intp)
    lists[people, times] = proximity.positions(design.cases)
    roles = np.zeros(len(lists), np.intp)
    roles[people] = design.role.codes
    usual = np.full((len(ties.roles), count_of_times), np.nan)
    usual[ties.kinds, ties.times] = ties.strangers
    keys = people[ties.first] * len(lists) + people[ties.second]
    seats = np.unique(keys, return_index=True)[1]
    first, second, usual = people[ties.first[seats]], people[ties.second[seats]], usual[ties.kinds[seats]]
    weighted = [_seat_weights(ties.families[seats], np.isin(keys[seats], keys[chosen])) for chosen in choices]

    def excess(seated: Indices) -> Floats:
        a, b = lists[seated[:, first]], lists[seated[:, second]]
        met = (a >= 0) & (b >= 0) & ~np.isnan(usual)
        sums, counts = np.where(met, proximity.values[a, b] - usual, 0).sum(axis=2), met.sum(axis=2)
        parts = (((sums[:, own] * w).sum(axis=1), (counts[:, own] * w).sum(axis=1)) for own, w in weighted)
        return np.column_stack([total / np.where(weight, weight, 1) for total, weight in parts])

    everyone = np.arange(len(lists))
    found, shuffles = [excess(everyone[None])], resampling.permutations(everyone, roles, count=count)
    for draws in row_blocks(count, usual.size):
        found.append(excess(shuffles[draws]))
        progress(draws.stop / count)
    return np.vstack(found).round(12)


def _number_people(proximity: Proximity, design: Design) -> Indices:
    """Each case's person, numbered by what their lists hold, so that replacing names changes no shuffle."""
    order = np.argsort(np.argsort(proximity_order(proximity))[proximity.positions(design.cases)])
    return by_first_case(design.people[order])[np.argsort(order)]


def _seat_weights(families: Indices, chosen: Flags) -> tuple[Indices, Floats]:
    """The chosen pairs of members, weighted so that a large family counts no more than a small one."""
    return np.flatnonzero(chosen), 1 / sum_by(families[chosen])[families[chosen]]
