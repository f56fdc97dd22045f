"""Estimates as dots with their intervals, one name in each row."""

from collections.abc import Sequence
from typing import NamedTuple
from xml.etree.ElementTree import Element

from mfpy.core.markup import tag
from mfpy.draw.axes import AXIS_HEIGHT, Scale, horizontal_axis
from mfpy.draw.figure import LINE, MARGIN, MUTED, Figure, box, figure, segment, stroke, text, text_width, widest
from mfpy.draw.groups import colour, markers, with_key
from mfpy.draw.names import LEADING, name_block, only_some, shorten_all, with_notes, wrap_all
from mfpy.inference import Estimate, FamilyAgreement, Frequencies, GroupTest, TellingItems

WIDTH = 380
MOST_ROWS = 25
MOST_SERIES = 6
"""As many as there are shapes."""
STEP = 10
"""From one series to the next, within a row."""
BARS = "Lines are 95% intervals."


class Row(NamedTuple):
    """A name, its estimate in each series, and a remark at the right."""

    name: str
    estimates: Sequence[Estimate | None]
    remark: str = ""


def limits(estimates: Sequence[Estimate | None]) -> list[float]:
    """All the values and limits that a scale must take in."""
    return [value for estimate in estimates if estimate for value in estimate if value is not None]


def interval_chart(
    title: str, description: str, rows: Sequence[Row], axis: str, series: Sequence[str] = (), from_zero: bool = False
) -> Figure:
    """Rows of dots on one axis, with a key if the `series` are named."""
    names = wrap_all((row.name for row in rows), 300, 2)
    left = MARGIN + widest(line for lines in names for line in lines) + 20
    values = limits([estimate for row in rows for estimate in row.estimates]) or [0, 1]
    scale = Scale.covering(0 if from_zero else min(values), max(values), left, left + max(WIDTH, text_width(axis)))
    right = scale.end + max(scale.overhang, 14 + widest(row.remark for row in rows))
    parts, top = list[Element | None](), float(MARGIN)
    for number, (row, lines) in enumerate(zip(rows, names, strict=True)):
        height = max(LEADING * len(lines), STEP * len(row.estimates)) + 8
        middle = top + height / 2
        parts += [
            None if number % 2 else box(MARGIN - 4, top, right - MARGIN + 8, height, MUTED, fill_opacity=0.1),
            name_block(row.name, lines, left - 18, middle),
            _dots(row.estimates, scale, middle),
            text(row.remark, scale.end + 14, middle) if row.remark else None,
        ]
        top += height
    base = max(top, MARGIN + LINE) + 4
    grid = stroke(
        "".join(segment((x, MARGIN), (x, base)) for x, _ in scale.ticks()), MUTED, 0.5, stroke_dasharray="1 3"
    )
    bottom = base + AXIS_HEIGHT + MARGIN
    drawn = figure(title, description, right + MARGIN, bottom, grid, parts, horizontal_axis(scale, base, axis))
    return with_key(drawn, "", shorten_all(series)) if series else drawn


def _dots(estimates: Sequence[Estimate | None], scale: Scale, middle: float) -> Element:
    parts = []
    for level, estimate in enumerate(estimates):
        y = middle + STEP * (level - (len(estimates) - 1) / 2)
        if estimate and estimate.low is not None and estimate.high is not None:
            parts.append(stroke(segment((scale(estimate.low), y), (scale(estimate.high), y)), colour(level), 1.5))
        if estimate:
            parts.append(markers([(scale(estimate.value), y)], level))
    return tag("g", parts, class_="estimates")


def _percent(share: Estimate) -> Estimate:
    return Estimate(100 * share.value, *(None if limit is None else 100 * limit for limit in share[1:]))


def _p(p: float | None) -> str:
    return "" if p is None else "p < 0.001" if p < 0.001 else f"p = {p:.3f}"


def _largest(sizes: Sequence[int], most: int) -> list[int]:
    """The positions of the `most` largest, in their own order."""
    return sorted(sorted(range(len(sizes)), key=lambda place: -sizes[place])[:most])


def _some_groups(shown: int, count: int) -> str | None:
    return only_some(shown, count, "Only the {shown} largest of {count} groups are shown.")


def group_similarities(test: GroupTest) -> Figure:
    """The mean proximity within each group, within all of them, and between them.

    Parameters
    ----------
    test : GroupTest
        From `compare_groups`.

    Returns
    -------
    Figure

    Examples
    --------
    >>> from mfpy.study import simulated
    >>> study = mfpy.Analysis(simulated.families())
    >>> mfpy.draw.group_similarities(study.group_test).title
    'Within and between groups'
    """
    shown = [test.groups[place] for place in _largest([group.cases for group in test.groups], MOST_ROWS)]
    rows = [Row(f"Within {group.name}", [group.within], f"n = {group.cases:,}") for group in shown]
    names = test.pair_names
    rows += [Row(names[0], [test.within]), Row(names[1], [test.between])]
    description = f"{names[0]}: {test.within.value:.3f}. {names[1]}: {test.between.value:.3f}."
    drawn = interval_chart("Within and between groups", description, rows, f"{test.measure}, mean over pairs")
    return with_notes(drawn, BARS, _some_groups(len(shown), len(test.groups)))


def telling_chart(found: TellingItems, most: int = 12, attribute: str = "") -> Figure:
    """Each group's share for the `most` items that best tell the groups apart.

    Parameters
    ----------
    found : TellingItems
        From `telling_items`.
    most : int
    attribute : str
        Its name, for the key. It is shown where the groups are the halves of a number.

    Returns
    -------
    Figure

    Examples
    --------
    >>> from mfpy.study import simulated
    >>> study = mfpy.Analysis(simulated.families())
    >>> mfpy.draw.telling_chart(study.telling_items, most=5).title
    'Items by group'
    """
    groups = _largest(found.sizes, MOST_SERIES)
    rows = [
        Row(item.item, [_percent(item.shares[group]) for group in groups], _p(item.corrected_p))
        for item in found.items[:most]
    ]
    names = shorten_all((name if found.split is None else f"{attribute} {name}".strip() for name in found.groups), 200)
    series = [f"{names[group]} (n = {found.sizes[group]:,})" for group in groups]
    description = "The share of each group that raised each item, from the item on which they differ most."
    drawn = interval_chart("Items by group", description, rows, "Raised by (% of the group)", series, from_zero=True)
    return with_notes(
        drawn,
        f"{BARS} The p-values allow for testing many items." if rows else "No item was raised often enough to test.",
        only_some(len(rows), len(found.items), "Only the {shown} most telling of {count} tested items are shown."),
        _some_groups(len(groups), len(found.groups)),
    )


def family_chart(found: FamilyAgreement) -> Figure:
    """Real families against pseudo-families, overall and for each pair of roles.

    Parameters
    ----------
    found : FamilyAgreement
        From `family_agreement`.

    Returns
    -------
    Figure

    Examples
    --------
    >>> from mfpy.study import simulated
    >>> study = mfpy.Analysis(simulated.families())
    >>> mfpy.draw.family_chart(study.family_agreement).title
    'Members and strangers'
    """
    shown = [found.by_roles[place] for place in _largest([one.families for one in found.by_roles], MOST_ROWS)]
    rows = [
        Row(" and ".join(one.roles) if one.roles else "All pairs", [one.real, one.pseudo], _p(one.corrected_p))
        for one in (found.overall, *shown)
    ]
    description = f"Members: {found.overall.real.value:.3f}. Strangers: {found.overall.pseudo.value:.3f}."
    series = "Members", "Strangers in the same roles" if shown else "Strangers"
    drawn = interval_chart("Members and strangers", description, rows, f"{found.measure}, mean", series)
    return with_notes(
        drawn,
        f"{BARS} The p-values of the pairs of roles allow for testing several." if shown else BARS,
        only_some(len(shown), len(found.by_roles), "Only the {shown} commonest of {count} pairs of roles are shown."),
    )


def frequency_chart(groups: Frequencies | Sequence[Frequencies], most: int = MOST_ROWS) -> Figure:
    """The share that raised each of the `most` commonest items, overall or by group.

    Parameters
    ----------
    groups : Frequencies, or a sequence of them
        From `item_frequencies` or `frequencies_by_group`.
    most : int

    Returns
    -------
    Figure

    Examples
    --------
    >>> mfpy.draw.frequency_chart(mfpy.inference.item_frequencies(table)).title
    'Item frequencies'
    """
    every = [groups] if isinstance(groups, Frequencies) else groups
    shown = [every[place] for place in _largest([group.cases for group in every], MOST_SERIES)]
    columns = zip(*(group.items[:most] for group in shown), strict=True)
    rows = [Row(items[0].item, [_percent(item.share) for item in items]) for items in columns]
    series = [f"{shorten_all([group.group], 200)[0]} (n = {group.cases:,})" for group in shown if group.group]
    axis = "Raised by (% of the group)" if series else "Raised by (% of the cases)"
    description = f"The share that raised each item. The commonest is {rows[0].name}."
    return with_notes(
        interval_chart("Item frequencies", description, rows, axis, series, from_zero=True),
        BARS if any(estimate and estimate.low is not None for estimate in rows[0].estimates) else None,
        only_some(len(rows), len(every[0].items), "Only the {shown} commonest of {count} items are shown."),
        _some_groups(len(shown), len(every)),
    )
