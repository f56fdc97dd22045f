"""Scores as shaded grids: cases × items, a list's nearest cases, a family's problems, and one person's change."""

from collections.abc import Callable, Sequence
from typing import NamedTuple
from xml.etree.ElementTree import Element

import numpy as np

from mfpy.core.arrays import Floats, Indices
from mfpy.core.errors import InputError
from mfpy.core.markup import tag
from mfpy.core.table import Table
from mfpy.core.text import natural_key
from mfpy.draw.axes import Scale
from mfpy.draw.figure import LINE, MARGIN, MUTED, PAGE_WIDTH, Figure, figure, segment, stroke, text, widest
from mfpy.draw.groups import Groups, with_key
from mfpy.draw.names import count_lines, line_height, name_block, only_some, shorten, shorten_all, with_notes, wrap_all
from mfpy.draw.shading import PALETTE, SIZE, shade_image
from mfpy.draw.strips import as_hex, with_ramp
from mfpy.inference import Course, Matches, Portrait

MOST_ITEMS = 40
MOST_MATCHES = 12
MOST_NAMES = 30
HEADING_WIDTH = 150
LEAST_NAME_WIDTH, NAME_WIDTH = 150, 340
ROWS_HEIGHT = 680
"""What the rows may take of a page."""
NUMBER_WIDTH = 30
"""Cells this wide show their score."""
SOME_ITEMS = "Only the {shown} commonest of {count} items are shown."


class Columns(NamedTuple):
    """A name for each column or for none, and a title for each run of columns, by the column where it starts."""

    names: Sequence[str]
    runs: Sequence[tuple[int, str]] = ()


def score_grid(
    title: str, scores: Floats, items: Sequence[str], columns: Columns, remarks: Sequence[str] = ()
) -> Figure:
    """Items in rows, since their names are long, and lists in columns. Darker is higher."""
    count, headings = scores.shape[1], shorten_all(columns.names, HEADING_WIDTH)
    room, least = PAGE_WIDTH - 2 * MARGIN - 17 - widest(remarks), line_height(headings)
    width = max(LEAST_NAME_WIDTH, min(NAME_WIDTH, room - least * count if headings else room - 400))
    names = wrap_all(items, width, count_lines(items, ROWS_HEIGHT))
    row = line_height(items) * max(map(len, names), default=1) + 3
    named = widest(line for lines in names for line in lines)
    across = min(SIZE, room - named)
    cell = max(least, min(44, across / count)) if headings else across / count
    upright = widest(headings) > cell - 4
    left = MARGIN + named + 8
    top = MARGIN + LINE * bool(columns.runs) + (widest(headings) + 6 if upright else LINE * bool(headings))
    right, bottom = left + cell * count, top + row * len(items)
    shown, rated = _shrink(scores), not np.isin(scores, (0, 1)).all()
    span = Scale.covering(min(0, float(shown.min())), float(shown.max()), 0, 1)
    shades = (shown - span.low) / (span.high - span.low)
    xs, ys = left + cell * (np.arange(count) + 0.5), top + row * (np.arange(len(items)) + 0.5)
    drawn = figure(
        title,
        f"Scores of {len(items):,} items in {count:,} lists. The darker a cell, the higher the score.",
        right + 8 + widest(remarks) + MARGIN,
        bottom + 8 + MARGIN,
        tag("g", shade_image(shades, left, top, right - left, bottom - top), class_="cells"),
        stroke(f"M{left:.1f} {top:.1f}H{right:.1f}V{bottom:.1f}H{left:.1f}z", MUTED, 0.6),
        _numbers(scores, shades, xs, ys, cell) if rated and cell >= NUMBER_WIDTH else None,
        (name_block(item, lines, left - 8, y) for item, lines, y in zip(items, names, ys, strict=True)),
        (text(remark, right + 8, y) for remark, y in zip(remarks, ys, strict=False)),
        (
            text(name, x, top - 6, turn=-90) if upright else text(name, x, top - LINE / 2, "middle")
            for name, x in zip(headings, xs, strict=False)
        ),
        _runs(columns.runs, Scale(0, count, left, right), bottom),
    )
    if count > SIZE:
        meaning = "Mean score of neighbours" if rated else "Share of neighbours that raised it"
        return with_ramp(drawn, meaning, PALETTE, span.low, span.high)
    if rated:
        return with_ramp(drawn, "Score (0: not raised)", PALETTE, span.low, span.high)
    return with_key(drawn, "", ["Raised"], [as_hex(PALETTE[-1])], shaped=False)


def _shrink(scores: Floats) -> Floats:
    """At most one column for each pixel."""
    starts = np.arange(size := min(SIZE, scores.shape[1])) * scores.shape[1] // size
    means: Floats = np.add.reduceat(scores, starts, axis=1) / np.diff(starts, append=scores.shape[1])
    return means


def _numbers(scores: Floats, shades: Floats, xs: Floats, ys: Floats, cell: float) -> Element | None:
    cells = [(f"{scores[i, j]:.3g}", int(i), int(j)) for i, j in np.argwhere(scores)]
    if widest(number for number, _, _ in cells) > cell:
        return None
    return tag(
        "g", (text(n, xs[j], ys[i], "middle", fill="#fff" if shades[i, j] > 0.55 else "#000") for n, i, j in cells)
    )


def _runs(runs: Sequence[tuple[int, str]], x: Scale, bottom: float) -> Element:
    parts = []
    for (start, title), (stop, _) in zip(runs, [*runs[1:], (x.high, "")], strict=False):
        if start:
            parts.append(stroke(segment((x(start), MARGIN), (x(start), bottom))))
        if (room := x(stop) - x(start) - 2) >= min(widest([title]), 24):
            parts.append(text(shorten(title, room), x((start + stop) / 2), MARGIN + LINE / 2, "middle"))
    return tag("g", parts)


def item_heat_map(
    table: Table, order: Sequence[int] | Indices | None = None, groups: Groups | None = None, most: int = MOST_ITEMS
) -> Figure:
    """Show who raised what, as a grid of scores.

    Items are sorted by where along the order of the cases they are raised, so that clusters show as blocks.

    Parameters
    ----------
    table : Table
    order : sequence of int, optional
        Of the cases, such as a clustering's `order`.
    groups : Groups, optional
        Named above the columns, if their cases stand together.
    most : int
        The number of items to show, from the commonest.

    Returns
    -------
    Figure

    Raises
    ------
    InputError
        If `groups` do not have one value for each case.

    Examples
    --------
    >>> "Only the 5 commonest of 7 items" in mfpy.draw.item_heat_map(table, most=5).svg
    True
    """
    table.check_items("A heat map of items")
    if groups:
        groups.check_fits(table.cases)
    cases = np.arange(len(table.cases)) if order is None else np.asarray(order)
    counts = np.count_nonzero(table.scores, axis=0)
    items = sorted(range(len(counts)), key=lambda item: (-counts[item], natural_key(table.items[item])))[:most]
    scores = table.scores[cases[:, None], items].T
    rows = np.argsort(((scores != 0) * np.arange(len(cases))).sum(axis=1) / np.maximum(counts[items], 1), kind="stable")
    values = [groups.values[case] for case in cases.tolist()] if groups else []
    runs = [(place, value) for place, value in enumerate(values) if not place or value != values[place - 1]]
    runs = runs if len(runs) <= 2 * len(set(values)) else []
    columns = Columns(table.cases.select(cases) if len(cases) <= MOST_NAMES else (), runs)
    return with_notes(
        score_grid("Cases and items", scores[rows], [table.items[items[row]] for row in rows], columns),
        None if columns.names else f"{table.cases.counted}, from left to right.",
        f"Above the columns: {groups.title}." if groups and runs else None,
        only_some(len(items), len(counts), SOME_ITEMS),
    )


def match_grid(
    found: Matches, title: str = "New list", rename: Callable[[str], str] = str, most: int = MOST_ITEMS
) -> Figure:
    """A list, under its `title`, beside its nearest cases. Its own items come first. `rename` gives what is shown
    for each item, such as a number in place of someone's words."""
    pairs, lists = found.pairs[:MOST_MATCHES], dict[str, list[float]]()
    for column, pair in enumerate(pairs, 1):
        for item, own, theirs, _ in (*pair.shared, *pair.first_only, *pair.second_only):
            lists.setdefault(rename(item), [own] + [0.0] * len(pairs))[column] = theirs
    items = sorted(lists, key=lambda item: (-lists[item][0], -np.count_nonzero(lists[item]), natural_key(item)))[:most]
    columns = Columns([title, *(pair.second for pair in pairs)], [(0, ""), (1, "Nearest first")])
    return with_notes(
        score_grid("A list and its nearest cases", np.array([lists[item] for item in items]), items, columns),
        only_some(len(pairs), len(found.pairs), "Only the first {shown} of {count} nearest cases are shown."),
        only_some(len(items), len(lists), "Only {shown} of their {count} items are shown."),
    )


def problem_grid(portrait: Portrait, most: int = MOST_ITEMS) -> Figure:
    """Show one family's problems, by occasion and member.

    Parameters
    ----------
    portrait : Portrait
        From `mfpy.inference.portrait`.
    most : int
        The number of items to show, from the commonest.

    Returns
    -------
    Figure

    Raises
    ------
    InputError
        If nobody in the family raised an item.

    Examples
    --------
    >>> from mfpy.study import simulated
    >>> study = mfpy.Analysis(simulated.families())
    >>> mfpy.draw.problem_grid(study.portrait).title
    'Problems by member'
    """
    if not (problems := portrait.problems[:most]):
        raise InputError("Nobody here raised an item, so there is nothing to draw.")
    sittings = portrait.sittings
    starts = np.cumsum([0, *(len(sitting.members) for sitting in sittings)]).tolist()
    runs = [(start, sitting.occasion) for start, sitting in zip(starts, sittings, strict=False) if sitting.occasion]
    columns = Columns([member for sitting in sittings for member in sitting.members], runs)
    if portrait.over_time:
        columns = Columns([sitting.occasion for sitting in sittings])
    scores, items = np.array([problem.scores for problem in problems]), [problem.item for problem in problems]
    drawn = score_grid("Problems by member", scores, items, columns)
    return with_notes(drawn, only_some(len(problems), len(portrait.problems), SOME_ITEMS))


def person_change(course: Course, most: int = MOST_ITEMS) -> Figure:
    """Show one person's problems on each occasion, and what had become of each by the last.

    Parameters
    ----------
    course : Course
        One of the `courses` of `mfpy.inference.personal_change`.
    most : int
        The number of items to show, from the commonest.

    Returns
    -------
    Figure

    Raises
    ------
    InputError
        If the person never raised an item.

    Examples
    --------
    >>> from mfpy.study import simulated
    >>> study = mfpy.Analysis(simulated.families())
    >>> mfpy.draw.person_change(study.personal_change.courses[0]).title
    "One person's change"
    """
    lists: dict[str, list[float]] = {}
    for column, visit in enumerate(course.visits, 1):
        for item, before, after in visit.shifts:
            lists.setdefault(item, [before] + [0.0] * len(course.visits))[column] = after
    if not lists:
        raise InputError("This person raised no item, so there is nothing to draw.")
    fates = {shift.item: shift.fate for shift in course.visits[-1].shifts}
    commonest = sorted(lists, key=lambda item: -np.count_nonzero(lists[item]))[:most]
    items = sorted(commonest, key=lambda item: ([score <= 0 for score in lists[item]], -lists[item][0], item))
    columns = Columns([course.first_occasion, *(visit.occasion for visit in course.visits)])
    remarks = [fates.get(item, "came and went") for item in items]
    return with_notes(
        score_grid("One person's change", np.array([lists[item] for item in items]), items, columns, remarks),
        "Each column is an occasion. The words compare the last list with the first.",
        only_some(len(items), len(lists), SOME_ITEMS),
    )
