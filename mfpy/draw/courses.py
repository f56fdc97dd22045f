"""Lines over time, and the saturation curve."""

from collections.abc import Iterable, Mapping, Sequence
from math import ceil
from xml.etree.ElementTree import Element

import numpy as np

from mfpy.core.errors import InputError
from mfpy.core.markup import tag
from mfpy.draw.axes import Frame, Scale
from mfpy.draw.figure import ACCENT, LINE, MARGIN, MUTED, Figure, Point, figure, segment, stroke, text, widest
from mfpy.draw.groups import colour, markers, with_key
from mfpy.draw.intervals import BARS, MOST_SERIES, Row, interval_chart, limits
from mfpy.draw.names import LEADING, name_block, only_some, shorten_all, with_notes, wrap
from mfpy.inference import Course, Estimate, FamilyChange, PersonalChange, Saturation
from mfpy.inference.change import Moment
from mfpy.inference.ties import Roles

WIDTH, HEIGHT = 460, 280
LEAST_LABEL_WIDTH = 64
MOST_POINTS = 200


def _line(points: Iterable[Point]) -> str:
    return "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in points)


def time_chart(
    title: str,
    occasions: Sequence[str],
    series: Mapping[str, Sequence[Moment]],
    axis: str,
    note: str = "",
    reference: Sequence[Moment] = (),
) -> Figure:
    """One line with intervals for each series, over evenly spaced occasions, and a dashed one to compare with."""
    shown = dict(list(series.items())[:MOST_SERIES])
    values = limits([moment.mean for moments in (*shown.values(), reference) for moment in moments]) or [0, 1]
    frame = Frame.of(Scale(0, 1, 0, WIDTH), Scale.covering(min(values), max(values), 0, HEIGHT))
    pitch = WIDTH / len(occasions)
    xs = {occasion: frame.x.start + pitch * (place + 0.5) for place, occasion in enumerate(occasions)}
    dodge = min(7, pitch / (len(shown) + 1))
    lines = (
        _series(moments, xs, dodge * (level - (len(shown) - 1) / 2), frame.y, level)
        for level, moments in enumerate(shown.values())
    )
    dashed = _line((xs[moment.occasion], frame.y(moment.mean.value)) for moment in reference)
    drawn = figure(
        title,
        f"{axis} on each occasion, from {occasions[0]} to {occasions[-1]}.",
        frame.width,
        frame.height + LEADING,
        _axes(frame, xs, axis),
        stroke(dashed, MUTED, 1.5, stroke_dasharray="5 4") if reference else None,
        lines,
    )
    has_bars = any(moment.mean.low is not None for line in shown.values() for moment in line)
    return with_notes(
        with_key(drawn, "", shorten_all(shown)) if any(shown) else drawn,
        f"{note} {'Bars are 95% intervals.' * has_bars}".strip(),
        only_some(len(shown), len(series), "Only the first {shown} of {count} lines are shown."),
    )


def _series(moments: Sequence[Moment], xs: Mapping[str, float], shift: float, y: Scale, level: int) -> Element:
    places = [(xs[moment.occasion] + shift, moment.mean) for moment in moments]
    points = [(x, y(mean.value)) for x, mean in places]
    bars = (segment((x, y(low)), (x, y(high))) for x, (_, low, high) in places if low is not None and high is not None)
    ink = colour(level)
    return tag(
        "g", stroke("".join(bars), ink), stroke(_line(points), ink, 1.5) if points else None, markers(points, level)
    )


def _axes(frame: Frame, xs: Mapping[str, float], title: str) -> Element:
    """Like `Frame.axes`, with names for ticks. Crowded names are thinned out."""
    left, base, ticks, pitch = frame.x.start, frame.y.start, frame.y.ticks(), WIDTH / len(xs)
    every = ceil(min(LEAST_LABEL_WIDTH, widest(xs) + 8) / pitch)
    names = [(name, wrap(name, min(pitch * every, 2 * (xs[name] - MARGIN)) - 6, 2)) for name in list(xs)[::every]]
    path = _line([(left, frame.y.end), (left, base), (frame.x.end, base)])
    path += "".join(segment((left - 4, y), (left, y)) for y, _ in ticks)
    path += "".join(segment((x, base), (x, base + 4)) for x in xs.values())
    depth = max(len(lines) for _, lines in names)
    return tag(
        "g",
        stroke(path),
        (text(label, left - 7, y - 1, "end") for y, label in ticks),
        (name_block(name, lines, xs[name], base + 7 + LEADING * len(lines) / 2, "middle") for name, lines in names),
        text("Occasion", (left + frame.x.end) / 2, base + 2 + LINE + LEADING * depth, "middle"),
        text(title, MARGIN + LINE / 2, (base + frame.y.end) / 2, "middle", -90),
    )


def arm_trajectories(change: FamilyChange, roles: Roles | None = None) -> Figure:
    """The agreement in families over time, with a line for each arm, for one pair of `roles` or for all.

    Parameters
    ----------
    change : FamilyChange
        From `family_change`.
    roles : tuple of str, optional
        Such as ("Child", "Mother"), in the order that `change` has them.

    Returns
    -------
    Figure

    Examples
    --------
    >>> from mfpy.study import simulated
    >>> study = mfpy.Analysis(simulated.families())
    >>> mfpy.draw.arm_trajectories(study.family_change).title
    'Agreement over time'
    """
    own = [line for line in change.trajectories if line.roles == roles]
    if not own:
        raise InputError("No family has that pair of roles. Choose one of those in the trajectories.")
    series = {line.arm or "": line.moments for line in own[1:] or own}
    strangers = () if roles else change.strangers
    note = f"Pairs of {roles[0]} and {roles[1]}." if roles else "The dashed line is for strangers." * bool(strangers)
    return time_chart("Agreement over time", change.occasions, series, change.measure, note, strangers)


def role_trajectories(change: FamilyChange, arm: str | None = None) -> Figure:
    """The agreement in families over time, with a line for each pair of roles, in one `arm` or in all.

    Parameters
    ----------
    change : FamilyChange
        From `family_change`.
    arm : str, optional

    Returns
    -------
    Figure

    Examples
    --------
    >>> from mfpy.study import simulated
    >>> study = mfpy.Analysis(simulated.families())
    >>> mfpy.draw.role_trajectories(study.family_change, "Family therapy").title
    'Agreement over time, by roles'
    """
    own = [line for line in change.trajectories if line.arm == arm]
    if not own:
        raise InputError("No family is in that arm. Choose one of those in the trajectories.")
    series = {" and ".join(line.roles or ()): line.moments for line in own[1:] or own}
    note = f"Arm: {arm}." if arm else ""
    return time_chart("Agreement over time, by roles", change.occasions, series, change.measure, note)


def first_list_chart(change: PersonalChange, courses: Sequence[Course] | None = None) -> Figure:
    """Proximity to one's own first list: the mean of each arm, or a line for each of some `courses`.

    Parameters
    ----------
    change : PersonalChange
        From `personal_change`.
    courses : sequence of Course, optional
        Some of `change.courses`.

    Returns
    -------
    Figure

    Examples
    --------
    >>> from mfpy.study import simulated
    >>> study = mfpy.Analysis(simulated.families())
    >>> mfpy.draw.first_list_chart(study.personal_change).title
    'Against the first list'
    """
    series = {arm or "": moments for arm, moments in change.means[1:] or change.means}
    if courses:
        several = len({course.family for course in courses}) > 1
        names = shorten_all(f"{course.family * several} {course.person}".strip() for course in courses)
        lines = ([Moment(v.occasion, 1, Estimate(v.similarity)) for v in course.visits] for course in courses)
        series = dict(zip(names, map(tuple, lines), strict=True))
    note = "Each list is compared with the same person's first."
    title, later = "Against the first list", change.occasions[1:]
    if len(later) > 1:
        return time_chart(title, later, series, change.measure, note)
    rows = [Row(name or later[0], [line[0].mean]) for name, line in series.items() if line]
    has_bars = any(line[0].mean.low is not None for line in series.values() if line)
    return with_notes(interval_chart(title, note, rows, change.measure), f"{note} {BARS * has_bars}".strip())


def saturation_curve(found: Saturation) -> Figure:
    """How many different items have appeared, against the number of cases, people or families.

    Parameters
    ----------
    found : Saturation
        From `saturation`.

    Returns
    -------
    Figure

    Examples
    --------
    >>> mfpy.draw.saturation_curve(mfpy.inference.saturation(table)).title
    'Saturation'
    """
    steps = np.unique(np.geomspace(1, found.units, MOST_POINTS).round().astype(int)).tolist()
    frame = Frame.of(
        Scale.covering(0, max(5, found.units), 0, WIDTH), Scale.covering(0, max(5, found.items), 0, HEIGHT)
    )
    mean, low, high = ([frame.place(m, found.curve[m - 1][part] or 0) for m in steps] for part in range(3))
    drawn = figure(
        "Saturation",
        f"The number of different items grows to {found.items:,}. The last step adds {found.new_items:.2f}.",
        frame.width,
        frame.height,
        tag("path", d=_line([*low, *reversed(high)]) + "z", fill=ACCENT, fill_opacity=0.18),
        stroke(_line(mean), ACCENT, 2),
        frame.axes("Cases" if found.units == found.cases else "People or families", "Different items"),
    )
    return with_notes(drawn, "The line is the mean over all orders, and the band holds 95% of them.")
