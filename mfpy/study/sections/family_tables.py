"""The findings about families and change, as tables."""

from collections.abc import Iterator, Sequence
from typing import get_args

from mfpy.core.numbers import plain
from mfpy.core.proximity import Kind
from mfpy.export.sheet import Cell, Sheet
from mfpy.inference import Course, FamilyAgreement, FamilyChange, PersonalChange, Portrait
from mfpy.inference.change import Trend
from mfpy.inference.persons import Fate, Visit
from mfpy.inference.ties import Roles
from mfpy.study.questions.cast import plural
from mfpy.study.sections.answers import LIMITS, without_blanks

Rows = Iterator[list[Cell]]


def _pair(roles: Roles | None) -> str:
    return " and ".join(roles) if roles else "All pairs"


def _all_arms(found: FamilyChange) -> str:
    return "All" if any(line.arm for line in found.trajectories) else ""


def agreement(found: FamilyAgreement, noun: str) -> Sheet:
    rows: Rows = (
        [_pair(one.roles), one.families, one.real.value, one.pseudo.value, *one.difference, one.p, one.corrected_p]
        for one in (found.overall, *found.by_roles)
    )
    header = ["Roles", plural(noun).capitalize(), "Members", "Strangers", "Difference", *LIMITS, "p", "Corrected p"]
    note = (
        f"Mean {found.kind}, with each {noun} counting once. Each p is one-sided, from {found.permutations} shuffles. "
        "The corrected p allows for testing several pairs of roles."
    )
    return Sheet("Members and strangers", header, rows, note)


def trajectories(found: FamilyChange, noun: str) -> Sheet:
    everyone = _all_arms(found)
    rows: Rows = (
        [_pair(line.roles), line.arm or everyone, moment.occasion, moment.units, *moment.mean]
        for line in found.trajectories
        for moment in line.moments
    )
    header = ["Roles", "Arm", "Occasion", plural(noun).capitalize(), f"Mean {found.kind}", *LIMITS]
    return without_blanks("Agreement on each occasion", header, rows, "Each mean is of those who came.")


def _trend(trend: Trend) -> list[Cell]:
    return [trend.units, *trend.estimate, trend.p]


def changes(found: FamilyChange, noun: str, by_roles: bool = True) -> Sheet:
    everyone, several = _all_arms(found), len({(one.first, one.second) for one in found.differences}) > 1
    blank = None if several else ""

    def rows() -> Rows:
        for roles in dict.fromkeys(line.roles for line in found.trajectories if by_roles or not line.roles):
            for line in (line for line in found.trajectories if line.roles == roles):
                for what, trend in (("Change", line.change), ("Beyond strangers", line.beyond_strangers)):
                    yield from [[_pair(roles), line.arm or everyone, what, *_trend(trend), blank]] if trend else []
            for one in (one for one in found.differences if one.roles == roles):
                arms = f"{one.first} less {one.second}"
                yield [_pair(roles), arms, "Difference", *_trend(one.difference), one.corrected_p if several else blank]

    note = (
        "A change is the rise of a straight line from the first occasion to the last, with each pair of members "
        "compared only with itself. Beyond strangers is that change less the one between strangers. A corrected p "
        "allows for the pairs of arms, and not for the pairs of roles."
    )
    header = ["Roles", "Arm", "Effect", plural(noun).capitalize(), "Estimate", *LIMITS, "p", "Corrected p"]
    return without_blanks("Tests of change", header, rows(), note)


def first_lists(found: PersonalChange, kind: Kind, noun: str) -> Sheet:
    everyone = "All" if len(found.means) > 1 else ""
    rows: Rows = ([arm or everyone, one.occasion, one.units, *one.mean] for arm, line in found.means for one in line)
    header = ["Arm", "Occasion", plural(noun).capitalize(), f"Mean {kind}", *LIMITS]
    return without_blanks("Against the first list", header, rows, "Of those who began on the first occasion.")


def persons(courses: Sequence[Course], kind: Kind, narrow: bool) -> Sheet:
    """A column for each fate or, to fit a page, one `narrow` column for them all."""
    fates: tuple[Fate, ...] = get_args(Fate)
    several = len({course.family or course.person for course in courses}) > 1

    def changes(visit: Visit) -> list[str]:
        listed = {fate.capitalize(): "; ".join(visit.items(fate)) for fate in fates}
        if narrow:
            return [" ".join(f"{fate}: {items.removesuffix('.')}." for fate, items in listed.items() if items) or "–"]
        return [items or "–" for items in listed.values()]

    rows: Rows = (
        [one.family * several, one.person, one.arm * several, visit.occasion, visit.similarity, *changes(visit)]
        for one in courses
        for visit in one.visits
    )
    header = ["Family", "Person", "Arm", "Occasion", f"{kind.capitalize()} to the first"]
    header += ["What became of the problems"] if narrow else [fate.capitalize() for fate in fates]
    note = "Each list is set beside the same person's first. A problem eased if its score fell."
    return without_blanks("Each person's change", header, rows, note)


def problems(found: Portrait) -> Sheet:
    lists = [
        sitting.occasion if found.over_time else ", ".join(filter(None, [member, sitting.occasion]))
        for sitting in found.sittings
        for member in sitting.members
    ]
    rows: Rows = ([problem.item, *map(plain, problem.scores)] for problem in found.problems)
    return Sheet("Problems by member", ["Problem", *lists], rows, "A score of 0 means that it was not raised.")
