"""One family or one patient alone. It is described, and never tested."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from mfpy.core.arrays import Indices, pair_values
from mfpy.core.errors import InputError, LimitError, counted
from mfpy.core.labels import Finder, Labels, distinct
from mfpy.core.proximity import Proximity
from mfpy.core.table import Table
from mfpy.core.text import natural_key
from mfpy.inference.design import Design
from mfpy.inference.occasions import titled
from mfpy.inference.persons import table_rows
from mfpy.trees import Tree, additive_tree

MOST_LISTS = 60
"""In one small tree."""


class Sitting(NamedTuple):
    """The lists of one occasion. With two or more, their mean proximity and their tree."""

    occasion: str
    members: tuple[str, ...]
    cases: tuple[str, ...]
    mean: float | None
    tree: Tree | None


class Problem(NamedTuple):
    """An item's score in each list, sitting by sitting and member by member; 0 where it was not raised."""

    item: str
    scores: tuple[float, ...]


@dataclass(frozen=True, repr=False)
class Portrait:
    """One family or one person, from `portrait`.

    Attributes
    ----------
    name : str
    sittings : tuple
        Each `occasion` with its `members` and `cases` and, for two lists or more, their `mean` proximity and `tree`.
    problems : tuple
        Each `item` that any of them raised, the commonest first, with its `scores` sitting by sitting.
    over_time : Tree or None
        A person alone has no tree for each sitting, and gets this one of their occasions.
    measure : str

    Examples
    --------
    >>> from mfpy.study import simulated
    >>> study = mfpy.Analysis(simulated.families())
    >>> study.portrait
    Portrait('Simulated 1', 4 occasions, 19 problems)
    >>> list(study.portrait.trees)
    ['Occasion 1', 'Occasion 2', 'Occasion 3', 'Occasion 4']
    """

    name: str
    sittings: tuple[Sitting, ...]
    problems: tuple[Problem, ...]
    over_time: Tree | None
    measure: str

    def __repr__(self) -> str:
        sizes = counted(len(self.sittings), "occasion"), counted(len(self.problems), "problem")
        return f"Portrait({self.name!r}, {', '.join(sizes)})"

    @property
    def trees(self) -> dict[str, Tree]:
        """The trees to draw side by side, by title."""
        if self.over_time:
            return {self.name: self.over_time}
        return {titled(sitting.occasion): sitting.tree for sitting in self.sittings if sitting.tree}


def portrait(table: Table, proximity: Proximity, design: Design, name: str | None = None) -> Portrait:
    """Describe one family or one person alone, on the study's own N and scale.

    Parameters
    ----------
    table : Table
        The lists.
    proximity : Proximity
        The similarities or dissimilarities of the cases.
    design : Design
        From `study_design`, or `Analysis.design`.
    name : str, optional
        A family or, in a study without families, a person. Without it, the whole study is taken as one.

    Returns
    -------
    Portrait

    Raises
    ------
    InputError
        If there are several families and none is named. A `Question`, if the order of the occasions is in doubt.

    Examples
    --------
    >>> from mfpy.study import simulated
    >>> study = mfpy.Analysis(simulated.families())
    >>> found = mfpy.inference.portrait(study.table, study.proximity, study.design, "Simulated 1")
    >>> [round(sitting.mean, 2) for sitting in found.sittings]
    [0.43, 0.56, 0.53, 0.52]
    """
    design.check_order()
    whose, cases = design.family if design.family.levels else design.person, np.arange(len(design.cases))
    if name is not None:
        cases = np.flatnonzero(whose.codes == Finder(whose.levels, "family or person").find(name, "name"))
    elif len(design.family.levels) > 1:
        raise InputError("The study has several families. Choose one.")
    cases = cases[np.argsort(design.times[cases], kind="stable")]
    by_time = np.split(cases, np.flatnonzero(np.diff(design.times[cases])) + 1)
    sittings = tuple(_sitting(proximity, design, own) for own in by_time)
    scores = table.scores[table_rows(table, design)[cases]]
    counts = (scores > 0).sum(axis=0)
    items = sorted(np.flatnonzero(counts), key=lambda item: (-counts[item], natural_key(table.items[item])))
    problems = tuple(Problem(table.items[item], tuple(scores[:, item].tolist())) for item in items)
    over_time = None
    if len(cases) > 1 and np.ptp(design.people[cases]) == 0:
        over_time = additive_tree(_renamed(proximity, design, cases, [sitting.occasion for sitting in sittings]))
    title = whose[cases[0]] if np.ptp(whose.codes[cases]) == 0 else ""
    return Portrait(title, sittings, problems, over_time, proximity.name)


def _renamed(proximity: Proximity, design: Design, cases: Indices, names: list[str]) -> Proximity:
    if len(cases) > MOST_LISTS:
        raise LimitError(
            f"A small tree holds at most {MOST_LISTS} lists, and this one would have {len(cases):,}. "
            "Leave out the other cases, and look at the study's own tree."
        )
    values = proximity.select(design.cases.select(cases)).values
    return Proximity.computed(values, Labels(distinct(names)), proximity.kind, proximity.name)


def _sitting(proximity: Proximity, design: Design, cases: Indices) -> Sitting:
    members = [design.person[case] or design.cases[case] for case in cases]
    who = design.occasions[design.times[cases[0]]], tuple(members), tuple(design.cases.select(cases))
    if len(cases) < 2:
        return Sitting(*who, None, None)
    own = _renamed(proximity, design, cases, members)
    return Sitting(*who, float(pair_values(own.values).mean()), additive_tree(own))
