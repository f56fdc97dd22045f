"""Who gave each list, in which family and when. "Family" stands for any grouping: a couple, a therapy group, a team."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from mfpy.core.arrays import Floats, Indices
from mfpy.core.attributes import Attribute, Attributes
from mfpy.core.errors import Choice, InputError, Question, counted, quoted
from mfpy.core.labels import Finder, Labels
from mfpy.core.resampling import by_first_case
from mfpy.inference.occasions import order_occasions


@dataclass(frozen=True, eq=False, repr=False)
class Design:
    """Who gave each list, in which family and when, from `study_design`.

    Attributes
    ----------
    cases : Labels
        Those that take part, sorted by family, role, person and time.
    family, person, role, arm : Attribute
        One value for each of `cases`, and blank throughout if the study lacks it.
    occasions : tuple of str
        From first to last.
    times : ndarray
        Each case's place among `occasions`.
    clock : ndarray
        Each occasion's time, from 0 at the first to 1 at the last.
    order_is_certain : bool
        False if the occasions' names do not tell their order, and none was given.
    left_out : Labels
        The cases whose family, person or occasion is blank.

    Examples
    --------
    >>> from mfpy.study import simulated
    >>> study = mfpy.Analysis(simulated.families())
    >>> study.design
    Design(274 cases, 24 units, 4 occasions)
    >>> study.design.role.levels
    ('Child', 'Father', 'Mother')
    """

    cases: Labels
    family: Attribute
    person: Attribute
    role: Attribute
    arm: Attribute
    occasions: tuple[str, ...]
    times: Indices
    clock: Floats
    order_is_certain: bool
    left_out: Labels

    def __repr__(self) -> str:
        units = counted(int(self.units.max()) + 1, "unit")
        return f"Design({self.cases.counted}, {units}, {counted(len(self.occasions), 'occasion')})"

    @cached_property
    def people(self) -> Indices:
        """Each case's person, from 0. Two families can each have a "Mother". Where nobody is named, the lists are one
        person's if there is one for each occasion, and otherwise each stands alone."""
        if self.person.levels or len(self.cases) == len(self.occasions):
            return by_first_case(self.family.codes * len(self.cases) + self.person.codes)
        return np.arange(len(self.cases))

    @property
    def units(self) -> Indices:
        """Each case's family or, without families, its person."""
        return self.family.codes if self.family.levels else self.people

    def without_families(self) -> "Design":
        """The same people, each on their own. Their names must tell them apart."""
        return replace(self, family=Attribute([""] * len(self.cases))) if self.family.levels else self

    def check_order(self) -> None:
        """Ask for the order of the occasions, unless their names tell it."""
        if not self.order_is_certain:
            raise Question(
                f"The names of the occasions do not tell their order. From first to last, is it "
                f"{quoted(self.occasions, 20)}? If not, put them in order.",
                [Choice("Yes, that is their order", {"order": list(self.occasions)})],
            )

    def check_change(self) -> None:
        """Refuse a study in which no change can be seen."""
        if len(self.occasions) < 2:
            raise InputError("Change needs lists from at least two occasions. Say which column holds the occasion.")
        self.check_order()


def study_design(
    cases: Labels,
    attributes: Attributes,
    *,
    role: str | None = None,
    arm: str | None = None,
    order: Sequence[object] | None = None,
) -> Design:
    """Say who is who, from the attributes that play the parts of group, person and occasion.

    Parameters
    ----------
    cases : Labels
    attributes : Attributes
        Those of a `Table`.
    role : str, optional
        The attribute that says who is who in a family. By default it is the person's, if the same names recur from
        family to family. Without a person's attribute, the role also tells the members apart.
    arm : str, optional
        An attribute of whole families, or of whole people, by which change is compared.
    order : sequence, optional
        The occasions from first to last. It is needed only where their names do not tell.

    Returns
    -------
    Design

    Raises
    ------
    InputError
        If one person has two lists on one occasion.

    Examples
    --------
    >>> from mfpy.study import simulated
    >>> trial = mfpy.read_table(simulated.families())
    >>> mfpy.inference.study_design(trial.cases, trial.attributes, role="Member", arm="Arm")
    Design(274 cases, 24 units, 4 occasions)
    """
    finder = Finder(list(attributes), "attribute")
    role, arm = (name and finder.names[finder.find(name, what)] for name, what in ((role, "role"), (arm, "arm")))
    names = attributes.playing("group"), attributes.playing("person") or role, attributes.playing("occasion"), role, arm
    family, person, occasion, roles, arms = (
        attributes[name] if name else Attribute([""] * len(cases)) for name in names
    )
    if not role and _are_roles(person, family):
        roles = person
    known = np.ones(len(cases), bool)
    for column in (family, person, occasion):
        known &= (column.codes >= 0) | (not column.levels)
    if not known.any():
        raise InputError("Every case lacks its group, its person or its occasion. Fill in those columns.")
    occasions, certain = order_occasions(occasion.select(np.flatnonzero(known)).levels, order)
    places = {name: place for place, name in enumerate(occasions)}
    times = np.array([places.get(name, 0) for name in occasion], np.intp)
    ranked = np.lexsort([np.array(cases), times, person.codes, roles.codes, family.codes])
    rows = ranked[known[ranked]].tolist()
    family, person, roles, arms = (column.select(rows) for column in (family, person, roles, arms))
    left_out = cases.select(np.flatnonzero(~known))
    when = occasions or ("",), times[rows], _clock(occasions)
    design = Design(cases.select(rows), family, person, roles, arms, *when, certain, left_out)
    _check_people(design)
    return design


def _clock(occasions: Sequence[str]) -> Floats:
    """To scale for rising numbers, and otherwise in even steps."""
    numbers = Attribute(occasions).numbers
    steps = numbers if (np.diff(numbers) > 0).all() else np.arange(len(numbers), dtype=np.float64)
    clock: Floats = (steps - steps[0]) / (steps[-1] - steps[0]) if len(steps) > 1 else np.zeros(1)
    return clock


def _are_roles(person: Attribute, family: Attribute) -> bool:
    """Whether a name is, on average, in two families or more."""
    members = {(name, home) for name, home in zip(person, family, strict=True) if name and home}
    return bool(members) and len(members) >= 2 * len(person.levels)


def _check_people(design: Design) -> None:
    seen: dict[tuple[int, int], str] = {}
    for case, key in zip(design.cases, zip(design.people.tolist(), design.times.tolist(), strict=True), strict=True):
        if seen.setdefault(key, case) != case:
            raise InputError(
                f"The cases {quoted([seen[key], case])} are one person's on one occasion. "
                "Say which columns tell people and occasions apart, or leave one of the cases out."
            )


def unit_arms(design: Design) -> Indices:
    """Each unit's place among the arms, or −1 if none of its cases names one."""
    arms, codes = np.full(design.units.max() + 1, -1, np.intp), design.arm.codes
    np.maximum.at(arms, design.units, codes)
    if (mixed := (codes >= 0) & (codes != arms[design.units])).any():
        raise InputError(
            f'Case "{design.cases[mixed.argmax()]}" is not in the same arm as the other cases of its family or person. '
            "Correct it, or choose an attribute that they all share."
        )
    return arms
