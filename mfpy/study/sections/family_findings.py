"""The findings about families and change, as sentences for a paper. `noun` is what a family is called."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from mfpy.core.errors import counted, quoted
from mfpy.core.proximity import Kind
from mfpy.export.sheet import p_text
from mfpy.inference import Course, FamilyAgreement, FamilyChange, PersonalChange, Portrait
from mfpy.inference.change import Trajectory
from mfpy.inference.occasions import titled
from mfpy.study.questions.cast import count_of, plural
from mfpy.study.sections.answers import in_decimals, is_clear, joined, with_interval

_FATES = {"went": "had gone", "eased": "had eased", "stayed": "had not changed", "worsened": "had worsened"}


def agreement(found: FamilyAgreement, noun: str) -> Iterator[str]:
    overall = found.overall
    if is_clear(overall.p):
        yield "Members agreed more with each other than with strangers."
    else:
        yield "There was no clear sign that members agreed more with each other than with strangers."
    real, pseudo = in_decimals(overall.real.value, overall.pseudo.value)
    yield (
        f"Mean {found.kind} was {real} in {count_of(overall.families, noun)} and {pseudo} in pseudo-{plural(noun)}, "
        f"a difference of {with_interval(overall.difference, overall.p)}."
    )


def change(found: FamilyChange, noun: str, arm: str) -> Iterator[str]:
    """With arms, their difference comes first, since that is what a trial asks. `arm` is their attribute."""
    overall, *arms = (line for line in found.trajectories if not line.roles)
    differences = [one for one in found.differences if not one.roles and one.corrected_p is not None]
    if not overall.change:
        yield "No pair of members gave lists on two occasions, so no change can be measured."
    elif differences:
        top = min(differences, key=lambda one: one.corrected_p or 0)
        opening = "The change" if is_clear(top.corrected_p) else "There was no clear sign that the change"
        size = with_interval(top.difference.estimate, top.difference.p)
        first, second = _named(top.first, arm), _named(top.second, arm)
        yield f"{opening} in members' agreement differed by {arm}: that in {first} less that in {second} was {size}."
        if len(differences) > 1:
            yield f"That was the clearest of {len(differences)} comparisons (corrected {p_text(top.corrected_p or 0)})."
        yield from (_trend(found, line, noun, arm) for line in arms if line.change)
    else:
        if overall.change.p is None:
            yield f"The change is described and not tested, since a test needs three {plural(noun)} that differ."
        elif not is_clear(overall.change.p):
            yield "There was no clear sign that members' agreement changed."
        elif (overall.change.estimate.value > 0) == (found.kind == "similarity"):
            yield "Members' lists grew more alike."
        else:
            yield "Members' lists grew less alike."
        yield _trend(found, overall, noun, arm)


def _trend(found: FamilyChange, line: Trajectory, noun: str, arm: str) -> str:
    assert line.change
    first, last = in_decimals(line.moments[0].mean.value, line.moments[-1].mean.value)
    whose = count_of(line.change.units, noun)
    where = f"{_named(line.arm, arm)} ({whose})" if line.arm else whose
    return (
        f"In {where}, mean {found.kind} went from {first} to {last}, a fitted change "
        f"of {with_interval(line.change.estimate, line.change.p)}."
    )


def beyond_strangers(found: FamilyChange, noun: str) -> Iterator[str]:
    if beyond := found.trajectories[0].beyond_strangers:
        yield (
            f"Strangers also grow alike when everybody's lists change in one way. Over all {plural(noun)}, the change "
            f"beyond that between strangers was {with_interval(beyond.estimate, beyond.p)}."
        )


def first_lists(found: PersonalChange, kind: Kind, noun: str, arm: str) -> Iterator[str]:
    """Few may be left by the last occasion, so it says how many."""
    (_, moments), *arms = found.means
    if moments:
        last = moments[-1]
        ends = ((str(value), line[-1]) for value, line in arms if line and line[-1].occasion == last.occasion)
        each = joined([f"{with_interval(end.mean)} in {_named(value, arm)}" for value, end in ends])
        yield (
            f"At {_when(last.occasion)} ({count_of(last.units, noun)}), the mean {kind} of people's lists to their own "
            f"first was {with_interval(last.mean)}."
        )
        yield from [f"It was {each}."] if each else []
    yield from fates(found.courses)


def fates(courses: Sequence[Course]) -> Iterator[str]:
    counts = Counter[str](shift.fate for course in courses for shift in course.visits[-1].shifts)
    if at_first := counts.total() - counts["came"]:
        told = joined([f"{counts[fate]:,} {words}" for fate, words in _FATES.items() if counts[fate]])
        last = "the last list" if len(courses) == 1 else "each person's last list"
        yield f"Of {counted(at_first, 'problem')} raised at first, {told} by {last}."
    yield f"By then, {counted(counts['came'], 'new problem') if counts['came'] else 'no new problem'} had come."


def portrait(found: Portrait, courses: Sequence[Course], kind: Kind) -> Iterator[str]:
    if shared := [sitting for sitting in found.sittings if sitting.mean is not None]:
        first, last = shared[0], shared[-1]
        start, end = in_decimals(first.mean or 0, last.mean or 0)
        if first is last:
            yield f"The mean {kind} of these {len(last.members)} lists was {end}."
        else:
            yield (
                f"The members' mean {kind} was {start} at {_when(first.occasion)} and {end} at {_when(last.occasion)}"
                f"{'' if first.members == last.members else ', though not all of them came to both'}."
            )
        stop = sum(len(sitting.members) for sitting in found.sittings[: found.sittings.index(last) + 1])
        common = [one.item for one in found.problems if min(one.scores[stop - len(last.members) : stop]) > 0]
        every = "both" if len(last.members) == 2 else "all"
        lists = f"{every} of them" if first is last else f"{every} of the lists at {_when(last.occasion)}"
        yield f"Common to {lists}: {quoted(common)}." if common else f"No problem was common to {lists}."
    elif found.over_time and courses:
        visit = courses[0].visits[-1]
        yield f"The list at {_when(visit.occasion)} had a {kind} of {in_decimals(visit.similarity)[0]} to the first."
        yield from fates(courses)
    else:
        yield "There are no two lists here from one occasion or from one person, so none are compared."


def _named(value: str, attribute: str) -> str:
    """`Arm B` for a mere letter or number."""
    return f"{attribute} {value}" if len(value) < 3 else value


def _when(occasion: str) -> str:
    """`occasion 4`, `the 4th occasion`, `Follow-up`."""
    if titled(occasion) != occasion:
        return f"occasion {occasion}"
    return f"the {occasion} occasion" if re.fullmatch(r"\d+(st|nd|rd|th)", occasion) else occasion
