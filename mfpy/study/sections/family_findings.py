"""The findings about families and change, as sentences for a paper."""

from collections import Counter
from collections.abc import Iterator, Sequence

from mfpy.core.errors import counted, listing
from mfpy.core.proximity import Kind
from mfpy.export.sheet import p_text, shown
from mfpy.inference import Course, FamilyAgreement, FamilyChange, PersonalChange, Portrait
from mfpy.inference.change import Trajectory
from mfpy.study.sections.answers import is_clear, with_interval


def _families(count: int) -> str:
    return "1 family" if count == 1 else f"{count:,} families"


def agreement(found: FamilyAgreement) -> Iterator[str]:
    overall = found.overall
    if is_clear(overall.p):
        yield "Members agreed more with each other than with strangers."
    else:
        yield "There was no clear sign that members agreed more with each other than with strangers."
    yield (
        f"Mean {found.kind} was {shown(overall.real.value)} in {_families(overall.families)} and "
        f"{shown(overall.pseudo.value)} in pseudo-families, a difference of "
        f"{with_interval(overall.difference, overall.p)}."
    )


def change(found: FamilyChange) -> Iterator[str]:
    """With arms, their difference comes first, since that is what a trial asks."""
    overall, *arms = (line for line in found.trajectories if not line.roles)
    differences = [one for one in found.differences if not one.roles and one.corrected_p is not None]
    if not overall.change:
        yield "No pair of members gave lists on two occasions, so no change can be measured."
        return
    if differences:
        top = min(differences, key=lambda one: one.corrected_p or 0)
        if is_clear(top.corrected_p):
            yield "Agreement within families changed differently in the arms."
        else:
            yield "There was no clear sign that agreement within families changed differently in the arms."
        yield from (_trend(found, line, f"In {line.arm}") for line in arms if line.change)
        size = with_interval(top.difference.estimate, top.difference.p)
        yield f"The change in {top.first} less that in {top.second} was {size}."
        if len(differences) > 1:
            yield f"That was the clearest of {len(differences)} comparisons (corrected {p_text(top.corrected_p or 0)})."
        return
    if overall.change.p is None:
        yield "The change is described and not tested, since a test needs three or more families that differ."
    elif not is_clear(overall.change.p):
        yield "There was no clear sign that agreement within families changed."
    elif (overall.change.estimate.value > 0) == (found.kind == "similarity"):
        yield "Members' lists grew more alike."
    else:
        yield "Members' lists grew less alike."
    yield _trend(found, overall, f"In {_families(overall.change.units)}")


def _trend(found: FamilyChange, line: Trajectory, where: str) -> str:
    assert line.change
    first, last = line.moments[0], line.moments[-1]
    return (
        f"{where}, mean {found.kind} went from {shown(first.mean.value)} to {shown(last.mean.value)}, a fitted change "
        f"of {with_interval(line.change.estimate, line.change.p)}."
    )


def beyond_strangers(found: FamilyChange) -> Iterator[str]:
    if beyond := found.trajectories[0].beyond_strangers:
        yield (
            "Strangers also grow alike when everybody's lists change in one way. Over all families, the change less "
            f"that between strangers was {with_interval(beyond.estimate, beyond.p)}."
        )


def first_lists(found: PersonalChange, kind: Kind) -> Iterator[str]:
    if moments := found.means[0][1]:
        yield (
            f"On the last occasion ({moments[-1].occasion}), a list's mean {kind} to the same person's first was "
            f"{with_interval(moments[-1].mean)}."
        )
    yield fates(found.courses)


def fates(courses: Sequence[Course]) -> str:
    counts = Counter(shift.fate for course in courses for shift in course.visits[-1].shifts)
    at_first = counted(counts.total() - counts["came"], "problem")
    return (
        f"Of {at_first} raised at first, {counts['went']:,} had gone by the person's last list, {counts['eased']:,} "
        f"had eased, {counts['stayed']:,} had stayed the same and {counts['worsened']:,} had worsened, while "
        f"{counted(counts['came'], 'new problem')} had come."
    )


def portrait(found: Portrait, courses: Sequence[Course], kind: Kind) -> Iterator[str]:
    shared = [sitting for sitting in found.sittings if sitting.mean is not None]
    if len(shared) > 1:
        first, last = shared[0], shared[-1]
        yield (
            f"The members' mean {kind} was {shown(first.mean)} on their first occasion together ({first.occasion}) "
            f"and {shown(last.mean)} on their last ({last.occasion})."
        )
    elif shared:
        yield f"The mean {kind} of the {len(shared[0].members)} members' lists was {shown(shared[0].mean)}."
    if shared:
        stop = sum(len(sitting.members) for sitting in found.sittings[: found.sittings.index(shared[-1]) + 1])
        start = stop - len(shared[-1].members)
        common = [problem.item for problem in found.problems if min(problem.scores[start:stop]) > 0]
        yield f"All of them then raised: {listing(common)}." if common else "No problem was then raised by all of them."
    elif found.over_time and courses:
        visit = courses[0].visits[-1]
        yield f"The last list ({visit.occasion}) had a {kind} of {shown(visit.similarity)} to the first."
        yield fates(courses)
    else:
        yield "There are no two lists here from one occasion or from one person, so none are compared."
