"""Rows and columns that sum up the others. Name and arithmetic together drop one; either alone is a question."""

import warnings
from collections.abc import Iterator, Sequence

import numpy as np

from mfpy.core.arrays import Floats
from mfpy.core.errors import Question
from mfpy.read import words
from mfpy.read.draft import Draft, column_names, row_numbers
from mfpy.read.field import Field
from mfpy.read.formats.cells import understood
from mfpy.read.options import Role
from mfpy.read.suspects import is_code

_MOST_SUMMARIES = 40
_ENOUGH_CASES = 6
"""With fewer, a count or a partial sum could match by chance."""


def _summaries(parts: Floats, thorough: bool) -> Iterator[Floats]:
    """What a spreadsheet would work out along each row of `parts`."""
    total = np.nansum(parts, axis=1)
    yield total
    yield total / parts.shape[1]
    given = (~np.isnan(parts)).sum(axis=1)
    yield total / np.maximum(1, given)
    if thorough:
        raised = (parts > 0).sum(axis=1)
        yield from (total / np.maximum(1, raised), given, raised)
        yield from (np.nanmedian(parts, axis=1), np.nanmin(parts, axis=1), np.nanmax(parts, axis=1))
        yield from (np.nanstd(parts, axis=1, ddof=1), np.nanstd(parts, axis=1))


def _sums_up(line: Floats, parts: Floats, named: bool) -> bool:
    """Whether `line` is a summary of the rows of `parts`, to the decimals that it shows."""
    if named and (given := ~np.isnan(line)).sum() > 1:  # A total is often left blank where a part is.
        line, parts = line[given], parts[given]
    line = np.nan_to_num(line)
    if not parts.size or not line.any():
        return False
    with warnings.catch_warnings(action="ignore"):
        decimals = next((places for places in range(7) if np.allclose(line, line.round(places), 0, 1e-9)), 7)
        slack = 0.51 * 10.0**-decimals if decimals else 1e-9
        # Without a name, a copy of one part or a few small numbers could match by chance.
        mixed = (np.nan_to_num(parts) != 0).sum(axis=1) > 1
        plain = np.isin(line, (0, 1)).all() or (parts == line[:, None]).all(axis=0).any()
        if not named and (len(line) < 3 or mixed.sum() < 2 or plain):
            return False
        return any(np.allclose(line, np.nan_to_num(summary), 0, slack) for summary in _summaries(parts, named))


def drop_total_rows(draft: Draft, columns: list[Field], keys: list[Field], unnamed_too: bool = True) -> None:
    """`keys` are the columns in which a summary row would have its name."""
    if not columns:
        return
    names = [""] * len(draft.rows)
    named, weak = np.zeros((2, len(names)), bool)
    for key in keys:
        for family, marks in ((words.SUMMARY, named), (words.WEAK_SUMMARY, weak)):
            if found := {word for word in key.words if family.match(words.terms(word))}:
                for row, text in enumerate(key.texts()):
                    if text in found:
                        marks[row], names[row] = True, text
    if named.any():
        named |= weak & (np.arange(len(weak)) > named.argmax() - 3)
    kept = set(draft.options.keep_rows)
    named[[row for row in np.flatnonzero(named) if draft.rows[row] in kept]] = False
    # A sample of columns bounds the work, and is evidence enough.
    numbers = np.array([column.numbers for column in columns[:200]])
    others = numbers[:, ~named]
    sure = [row for row in np.flatnonzero(named)[-_MOST_SUMMARIES:] if _sums_up(numbers[:, row], others, named=True)]
    doubtful = [row for row in np.flatnonzero(named).tolist() if row not in sure]
    fault = "the label suggests a total, but the numbers do not sum up the other rows"
    last = len(names) - 1
    open_last = unnamed_too and not named.any() and draft.rows[last] not in kept
    if open_last and _sums_up(numbers[:, last], others[:, :-1], named=weak[last] and last > 1):
        doubtful, fault = [last], "the numbers sum up the other rows"
        names[last] = draft.fields[0].text(last)
    if doubtful:
        raise draft.is_it_data(doubtful, (names[row] for row in doubtful), "total", fault)
    if sure:
        draft.note(f"Left out the totals in {row_numbers(draft.rows[sure].tolist())}", quotes=(names[r] for r in sure))
        draft.keep(~named)


def _unnamed_totals(numbers: Floats) -> list[int]:
    """A first or last column that sums up all the others, and any that is the sum or mean of a run just before it."""
    cases, width = numbers.shape
    found = {at for at in (0, width - 1) if _sums_up(numbers[:, at], np.delete(numbers, at, axis=1), named=False)}
    if cases >= _ENOUGH_CASES:
        raised = (numbers[:, :-1] > 0).sum(axis=1)
        if len(set(raised)) > 2 and (raised == numbers[:, -1]).all():
            found.add(width - 1)
        # Each column is boiled down to one number, so that only runs that match there need a closer look.
        digests = (np.nan_to_num(numbers) * np.sqrt(np.arange(2, cases + 2))[:, None]).sum(axis=0)
        running = np.append(0, digests.cumsum())
        for length in range(2, min(width, _MOST_SUMMARIES)):
            sums, line = running[length:-1] - running[: -length - 1], digests[length:]
            close = (np.isclose(line, sums, 1e-9) | np.isclose(line, sums / length, 1e-9)) & (line != 0)
            for at in (np.flatnonzero(close) + length).tolist()[:_MOST_SUMMARIES]:
                run = numbers[:, at - length : at]
                if ((run > 0).sum(axis=1) > 1).sum() >= _ENOUGH_CASES and _sums_up(numbers[:, at], run, named=False):
                    found.add(at)
    return sorted(found)


def unsure_items(names: Sequence[str]) -> tuple[int, ...]:
    """A total, `none`, or a 0 or 99 that fills a gap among words."""
    numbers = np.array([understood(name)[1] for name in names])
    fillers = (is_code(numbers) | (numbers <= 0)) & (np.isnan(numbers).mean() > 0.5)
    return tuple(at for at, name in enumerate(names) if fillers[at] or words.NO_ITEM.match(words.terms(name)))


def drop_total_columns(draft: Draft, role: Role = "item") -> None:
    items = [column for column in draft.having(role) if column.numeric]
    named = [column for column in items if not column.chosen and column.named(words.SUMMARY)]
    others = [
        column for column in items if column not in named and (column.chosen or not column.named(words.DESCRIPTIVE))
    ]
    if not others:
        return
    sample = slice(300)
    numbers = np.array([column.numbers[sample] for column in others]).T
    for column in named[-_MOST_SUMMARIES:]:
        if _sums_up(column.numbers[sample], numbers, named=True):
            column.role, column.reason = "ignored", "sums up the other columns"
    doubtful = [column for column in named if column.role == role]
    fault = "the heading suggests a total, but the numbers do not sum up all the items"
    if not doubtful:
        doubtful = [others[index] for index in _unnamed_totals(numbers) if not others[index].chosen]
        fault = "the numbers sum up other items"
    if doubtful:
        ask, it = ("Are they totals?", "them") if len(doubtful) > 1 else ("Is it a total?", "it")
        leave, keep = f"Yes, leave {it} out", f"No, keep {it} as data"
        raise Question(
            f"In the {column_names(doubtful, 30)}, {fault}. {ask}",
            [draft.giving(leave, doubtful, "ignored"), draft.giving(keep, doubtful, role)],
        )
