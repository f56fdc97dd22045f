"""Each person against their own first list."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from mfpy.core.arrays import Floats, Indices
from mfpy.core.errors import InputError, counted
from mfpy.core.proximity import Proximity
from mfpy.core.table import Table
from mfpy.core.text import natural_key
from mfpy.inference.change import Moment
from mfpy.inference.design import Design, unit_arms
from mfpy.inference.estimates import Mean

Fate = Literal["went", "eased", "stayed", "worsened", "came"]
"""What became of a problem. A lower score counts as eased."""


class Shift(NamedTuple):
    """A problem's score in the first list and in a later one; 0 where it was not raised."""

    item: str
    before: float
    after: float

    @property
    def fate(self) -> Fate:
        if self.before <= 0 or self.after <= 0:
            return "came" if self.before <= 0 else "went"
        return "stayed" if self.after == self.before else "eased" if self.after < self.before else "worsened"


class Visit(NamedTuple):
    """A later list, its proximity to the person's first, and every problem that is in either."""

    occasion: str
    case: str
    similarity: float
    shifts: tuple[Shift, ...]

    def items(self, fate: Fate) -> tuple[str, ...]:
        """The problems that had this fate."""
        return tuple(shift.item for shift in self.shifts if shift.fate == fate)


@dataclass(frozen=True)
class Course:
    """One person over time, as in `PersonalChange.courses`.

    Attributes
    ----------
    family, person, arm : str
        Empty where the study has none.
    first_occasion, first_case : str
    visits : tuple
        Each later list's `occasion`, `case` and `similarity` to the first. Its `items(fate)` gives the problems that
        "came", "went", "eased", "stayed" or "worsened".

    Examples
    --------
    >>> from mfpy.study import simulated
    >>> study = mfpy.Analysis(simulated.families())
    >>> course = study.personal_change.courses[0]
    >>> course.person, course.visits[-1].items("came")
    ('Child', ('Feeling blamed',))
    """

    family: str
    person: str
    arm: str
    first_occasion: str
    first_case: str
    visits: tuple[Visit, ...]


@dataclass(frozen=True, repr=False)
class PersonalChange:
    """Each person against their own first list, from `personal_change`.

    Attributes
    ----------
    occasions : tuple of str
    courses : tuple of Course
        Those of all who gave two lists or more.
    once : int
        How many people gave only one.
    means : tuple
        Pairs of an arm (first `None`, for all) and its mean proximity to the first list on each later occasion. They
        rest on those who began on the first occasion, so that an occasion is the same lapse of time for everyone.
    measure : str

    Examples
    --------
    >>> from mfpy.study import simulated
    >>> study = mfpy.Analysis(simulated.families())
    >>> _, everyone = study.personal_change.means[0]
    >>> [round(moment.mean.value, 2) for moment in everyone]
    [0.7, 0.7, 0.7]
    """

    occasions: tuple[str, ...]
    courses: tuple[Course, ...]
    once: int
    means: tuple[tuple[str | None, tuple[Moment, ...]], ...]
    measure: str

    def __repr__(self) -> str:
        return f"PersonalChange({counted(len(self.courses), 'course')} over {len(self.occasions):,} occasions)"


def personal_change(table: Table, proximity: Proximity, design: Design) -> PersonalChange:
    """Follow each person from their own first list: how like it the later ones are, and what came, went or eased.

    A study that names neither people nor groups, and has one list for each occasion, is one person's.

    Parameters
    ----------
    table : Table
        The lists.
    proximity : Proximity
        The similarities or dissimilarities of the cases.
    design : Design
        From `study_design`, or `Analysis.design`.

    Returns
    -------
    PersonalChange

    Raises
    ------
    InputError
        If nobody gave two lists. A `Question`, if the order of the occasions is in doubt.

    Examples
    --------
    >>> from mfpy.study import simulated
    >>> study = mfpy.Analysis(simulated.families())
    >>> mfpy.inference.personal_change(study.table, study.proximity, study.design)
    PersonalChange(72 courses over 4 occasions)
    """
    design.check_change()
    rows, people = proximity.positions(design.cases), design.people
    order = np.lexsort([design.times, people])
    lists = np.split(order, np.flatnonzero(np.diff(people[order])) + 1)
    if len(lists) == len(rows):
        raise InputError("Nobody has lists from two occasions. Say which column tells whose list each case is.")
    firsts = np.array([own[0] for own in lists])[people]
    similarities, places = proximity.values[rows[firsts], rows], table_rows(table, design)
    courses = tuple(_follow(table, design, places, similarities, own) for own in lists if len(own) > 1)
    arms, began = unit_arms(design)[design.units], np.flatnonzero(design.times[firsts] == 0)
    choices = [(None, began), *((arm, began[arms[began] == code]) for code, arm in enumerate(design.arm.levels))]
    means = tuple((arm, tuple(_moments(design, similarities, cases))) for arm, cases in choices)
    return PersonalChange(design.occasions, courses, len(lists) - len(courses), means, proximity.name)


def table_rows(table: Table, design: Design) -> Indices:
    """Where the design's cases are in the table."""
    rows = {case: row for row, case in enumerate(table.cases)}
    return np.array([rows[case] for case in design.cases], np.intp)


def _follow(table: Table, design: Design, rows: Indices, similarities: Floats, own: Indices) -> Course:
    first, *later = own.tolist()

    def compare(case: int) -> Visit:
        before, after = table.scores[rows[first]], table.scores[rows[case]]
        items = sorted(np.flatnonzero((before > 0) | (after > 0)), key=lambda item: natural_key(table.items[item]))
        shifts = tuple(Shift(table.items[item], float(before[item]), float(after[item])) for item in items)
        return Visit(design.occasions[design.times[case]], design.cases[case], float(similarities[case]), shifts)

    who = design.family[first], design.person[first], max(design.arm[case] for case in own)
    return Course(*who, design.occasions[design.times[first]], design.cases[first], tuple(map(compare, later)))


def _moments(design: Design, similarities: Floats, cases: Indices) -> Iterator[Moment]:
    for time, occasion in enumerate(design.occasions):
        if time and len(present := cases[design.times[cases] == time]):
            mean = Mean.of(similarities[present], design.units[present])
            yield Moment(occasion, mean.units, mean.estimate)
