"""Rows and columns that sum up the others. The name is one sign, and the arithmetic is another."""

import warnings
from collections.abc import Iterator

import numpy as np

from mfpy.core.arrays import Floats
from mfpy.read.guess import words
from mfpy.read.guess.frame import Frame
from mfpy.read.guess.profile import Profile
from mfpy.read.guess.sketch import ENOUGH, WEAK, Sketch

_MOST, _SAMPLE = 40, 200


def _summaries(parts: Floats, thorough: bool) -> Iterator[Floats]:
    """What a spreadsheet would work out along each row of `parts`."""
    total, given, raised = np.nansum(parts, axis=1), (~np.isnan(parts)).sum(axis=1), (parts > 0).sum(axis=1)
    yield from (total, total / parts.shape[1], total / np.maximum(1, given))
    if thorough or (len(parts) >= ENOUGH and len(set(raised)) > 2):
        yield from (total / np.maximum(1, raised), raised)
    if thorough:
        yield from (given, np.nanmedian(parts, axis=1), np.nanmin(parts, axis=1), np.nanmax(parts, axis=1))
        yield from (np.nanstd(parts, axis=1, ddof=1), np.nanstd(parts, axis=1))


def _sums_up(line: Floats, parts: Floats, named: bool = False) -> bool:
    """Whether `line` is a summary of the rows of `parts`, to the decimals that it shows."""
    if (given := ~np.isnan(line)).sum() > (1 if named else 3):  # A total is left blank where it would mean nothing.
        line, parts = line[given], parts[given]
    line = np.nan_to_num(line)
    # Without a name, a copy of one part or a few small numbers could match by chance.
    plain = ((line == 0) | (line == 1)).all() or (parts == line[:, None]).all(axis=0).any() or len(line) < 3
    if not parts.size or not line.any() or (not named and (plain or ((np.abs(parts) > 0).sum(axis=1) > 1).sum() < 2)):
        return False
    decimals = next((places for places in range(7) if np.abs(line - line.round(places)).max() < 1e-9), 7)
    slack = 0.51 * 10.0**-decimals if decimals else 1e-9
    with warnings.catch_warnings(action="ignore"):
        return any(np.abs(line - np.nan_to_num(summary)).max() <= slack for summary in _summaries(parts, named))


def total_rows(frame: Frame) -> dict[int, int]:
    """Rows that are named so, or else the last rows from one that sums up those above it. `Max` may name a case."""
    if not (columns := [c for c in frame.columns[:_MOST] if c.numeric and not (c.names_cases or c.is_index)]):
        return {}
    numbers, count = np.array([column.numbers for column in columns]), len(frame.rows)
    named, weak = np.zeros((2, count), bool)
    for key in (column for column in frame.columns if column.position == 1 or column.names_cases):
        families = {word: words.families(words.terms(word)) for word in key.words[-_SAMPLE:]}
        named |= [words.SUMMARY in families.get(text, ()) for text in key.texts()]
        weak |= [words.WEAK_SUMMARY in families.get(text, ()) for text in key.texts()]
    if named.any():
        named |= weak & (np.arange(count) > named.argmax() - 3)
        return {int(at): WEAK + _sums_up(numbers[:, at], numbers[:, ~named], True) for at in np.flatnonzero(named)}
    ends = range(count - (4 if count > ENOUGH + 3 else 1), count)
    first = next((row for row in ends if _sums_up(numbers[:, row], numbers[:, :row], weak[row] and row > 1)), count)
    return dict.fromkeys(range(first, count), WEAK)


def total_columns(sketch: Sketch) -> list[Profile]:
    """Those that are named so, a first or last one that sums up all the others, and the fullest that are subscales."""
    named = [column for column in sketch.free if column.numeric and column.named(words.SUMMARY)]
    columns = [column for column in sketch.numbers if column.numeric and column not in named]
    numbers = np.array([column.lexicon.numbers[column.codes[:_SAMPLE]] for column in columns]).T
    found = named + [c for c in named if columns and _sums_up(c.numbers[:_SAMPLE], numbers, named=True)]
    if len(columns) < 3:
        return found
    summing = {at for at in (0, len(columns) - 1) if _sums_up(numbers[:, at], np.delete(numbers, at, axis=1))}
    lines = np.nan_to_num(numbers.T)
    fullest = np.argsort(-(lines != 0).sum(axis=1), kind="stable")
    for at in fullest[:_MOST] if len(numbers) >= ENOUGH else ():
        line, parts = lines[at], lines[fullest[fullest != at]]
        if _is_subscale(line, parts) or ((line % 1).any() and _is_subscale(2 * line, parts)):  # Or the mean of two
            summing.add(at)
    return found + [columns[at] for at in summing]


def _is_subscale(line: Floats, parts: Floats) -> bool:
    """Whether taking away each part that still fits leaves nothing. Ticks, or many rare items, may fit by chance."""
    ticks, sizes = line.max() <= 1, []
    for part in parts[(parts <= line + 1e-9).all(axis=1) & parts.any(axis=1)][:_SAMPLE]:
        if (part <= line + 1e-9).all():
            line = line - part
            sizes.append(np.count_nonzero(part))
    needed = max(3, 2 * len(sizes) - 3) if len(parts) < 30 else 5 * len(sizes)
    return bool(not ticks and np.abs(line).max() < 1e-9 and len(sizes) > 1 and sum(sizes) >= needed)
