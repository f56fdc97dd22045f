"""Rows and columns that sum up the others. Name and arithmetic together are sure; either alone is weak."""

import warnings
from collections.abc import Iterator

import numpy as np

from mfpy.core.arrays import Flags, Floats
from mfpy.read.guess import words
from mfpy.read.guess.frame import Frame
from mfpy.read.guess.profile import Profile
from mfpy.read.guess.sketch import Sketch

_MOST = 40
_ENOUGH_CASES = 6
"""With fewer, a count or a partial sum could match by chance."""
_SAMPLE = 200
"""So many rows or columns are evidence enough."""


def _summaries(parts: Floats, thorough: bool) -> Iterator[Floats]:
    """What a spreadsheet would work out along each row of `parts`."""
    total, given = np.nansum(parts, axis=1), (~np.isnan(parts)).sum(axis=1)
    yield from (total, total / parts.shape[1], total / np.maximum(1, given))
    if thorough:
        raised = (parts > 0).sum(axis=1)
        yield from (total / np.maximum(1, raised), given, raised)
        yield from (np.nanmedian(parts, axis=1), np.nanmin(parts, axis=1), np.nanmax(parts, axis=1))
        yield from (np.nanstd(parts, axis=1, ddof=1), np.nanstd(parts, axis=1))


def _sums_up(line: Floats, parts: Floats, named: bool) -> bool:
    """Whether `line` is a summary of the rows of `parts`, to the decimals that it shows."""
    given = ~np.isnan(line)
    if given.sum() > (1 if named else 3):  # A total is often left blank where it would mean nothing.
        line, parts = line[given], parts[given]
    line = np.nan_to_num(line)
    if not parts.size or not line.any():
        return False
    with warnings.catch_warnings(action="ignore"):
        decimals = next((places for places in range(7) if np.allclose(line, line.round(places), 0, 1e-9)), 7)
        slack = 0.51 * 10.0**-decimals if decimals else 1e-9
        if not any(np.allclose(line, np.nan_to_num(summary), 0, slack) for summary in _summaries(parts, named)):
            return False
    # Without a name, a copy of one part or a few small numbers could match by chance.
    plain = np.isin(line, (0, 1)).all() or (parts == line[:, None]).all(axis=0).any()
    return named or (len(line) > 2 and ((np.nan_to_num(parts) != 0).sum(axis=1) > 1).sum() > 1 and not plain)


def _scores(frame: Frame) -> Floats:
    columns = [column for column in frame.columns if column.numeric and not (column.names_cases or column.is_index)]
    return np.array([column.numbers for column in columns[:_SAMPLE]]).reshape(-1, len(frame.rows))


def _labelled(frame: Frame, family: words.Names) -> Flags:
    marked = np.zeros(len(frame.rows), bool)
    for key in (column for column in frame.columns if column.position == 1 or column.names_cases):
        if found := {word for word in key.words if family.match(words.terms(word))}:
            marked |= [text in found for text in key.texts()]
    return marked


def named_rows(frame: Frame) -> list[int]:
    """`Max` may name a case too, so it counts only beside another such name."""
    named = _labelled(frame, words.SUMMARY)
    if not named.any() or not any(column.numeric for column in frame.columns):
        return []
    return list(
        np.flatnonzero(
            named | (_labelled(frame, words.WEAK_SUMMARY) & (np.arange(len(named)) > named.argmax() - 3))
        ).tolist()
    )


def total_rows(frame: Frame) -> list[int]:
    if not (named := named_rows(frame)):
        return []
    numbers = _scores(frame)
    return [row for row in named[-_MOST:] if _sums_up(numbers[:, row], np.delete(numbers, named, axis=1), named=True)]


def summing_rows(frame: Frame) -> list[int]:
    """The last rows, from one that sums up all those above it."""
    numbers, count = _scores(frame), len(frame.rows)
    for row in range(count - (4 if count > _ENOUGH_CASES + 3 else 1), count):
        named = row > 1 and words.WEAK_SUMMARY.match(words.terms(frame.columns[0].text(row)))
        if _sums_up(numbers[:, row], numbers[:, :row], named):
            return list(range(row, count))
    return []


def _scored(sketch: Sketch) -> tuple[list[Profile], Floats]:
    """The columns that a total would sum up, and their first rows."""
    columns = [c for c in sketch.numbers if c.numeric and (c in sketch.chosen or not c.named(words.SUMMARY))]
    return columns, np.array([column.lexicon.numbers[column.codes[:_SAMPLE]] for column in columns]).T


def named_columns(sketch: Sketch) -> list[Profile]:
    return [column for column in sketch.open if column.numeric and column.named(words.SUMMARY)]


def total_columns(sketch: Sketch) -> list[Profile]:
    named = named_columns(sketch)[-_MOST:]
    others, numbers = _scored(sketch) if named else ([], np.zeros(0))
    return [column for column in named if others and _sums_up(column.numbers[:_SAMPLE], numbers, named=True)]


def summing_columns(sketch: Sketch) -> list[Profile]:
    """A first or last column that sums up all the others, and any that is the sum or mean of a run just before it."""
    columns, numbers = _scored(sketch)
    if len(columns) < 3:
        return []
    last, many = len(columns) - 1, len(numbers) >= _ENOUGH_CASES
    found = {at for at in (0, last) if _sums_up(numbers[:, at], np.delete(numbers, at, axis=1), named=False)}
    raised = (numbers[:, :-1] > 0).sum(axis=1)
    if many and len(set(raised)) > 2 and (raised == numbers[:, -1]).all():
        found.add(last)
    # Each column is boiled down to one number, so that only runs that match there need a closer look.
    digests = np.nan_to_num(numbers).T @ np.sqrt(np.arange(2, len(numbers) + 2))
    running = np.append(0, digests.cumsum())
    for length in range(2, min(last + 1, _MOST) if many else 0):
        sums, line = running[length:-1] - running[: -length - 1], digests[length:]
        close = (np.isclose(line, sums, 1e-9) | np.isclose(line, sums / length, 1e-9)) & (line != 0)
        runs = {at: numbers[:, at - length : at] for at in (np.flatnonzero(close) + length).tolist()[:_MOST]}
        mixed = (at for at, run in runs.items() if ((run > 0).sum(axis=1) > 1).sum() >= _ENOUGH_CASES)
        found |= {at for at in mixed if _sums_up(numbers[:, at], runs[at], named=False)}
    return [columns[at] for at in sorted(found)]
