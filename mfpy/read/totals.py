"""Rows and columns that sum up the others. Name and arithmetic together drop one; either alone is a question."""

import warnings
from collections.abc import Iterator

import numpy as np

from mfpy.arrays import Flags, Floats
from mfpy.errors import Choice, Question
from mfpy.read import words
from mfpy.read.draft import Draft, column_names, quoted
from mfpy.read.field import Field
from mfpy.read.frame import row_numbers
from mfpy.read.options import Role
from mfpy.read.reading import Finder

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
    line = np.nan_to_num(line)
    if not parts.size or not line.any():
        return False
    with warnings.catch_warnings(action="ignore"):
        decimals = next((places for places in range(7) if np.allclose(line, line.round(places), 0, 1e-9)), 7)
        slack = 0.51 * 10.0**-decimals if decimals else 1e-9
        # Without a name, a copy of one part or a few small numbers could match by chance.
        mixed = (np.nan_to_num(parts) != 0).sum(axis=1) > 1
        if not named and (len(line) < 3 or mixed.sum() < 2 or (parts == line[:, None]).all(axis=0).any()):
            return False
        return any(np.allclose(line, np.nan_to_num(summary), 0, slack) for summary in _summaries(parts, named))


def _stack(columns: list[Field], rows: Flags | slice = slice(None)) -> Floats:
    return np.array([column.numbers[rows] for column in columns]).reshape(len(columns), -1)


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
    numbers = _stack(columns[:200])
    others = numbers[:, ~named]
    sure = [row for row in np.flatnonzero(named)[-_MOST_SUMMARIES:] if _sums_up(numbers[:, row], others, named=True)]
    doubtful = [row for row in np.flatnonzero(named).tolist() if row not in sure]
    fault = "the label names a total, but the numbers do not sum up the other rows"
    last = len(names) - 1
    if (
        unnamed_too
        and not named.any()
        and draft.rows[last] not in kept
        and _sums_up(numbers[:, last], others[:, :-1], False)
    ):
        doubtful, fault = [last], "the numbers sum up the other rows"
        names[last] = draft.fields[0].text(last)
    if doubtful:
        rows = draft.rows[doubtful].tolist()
        raise Question(
            f"{row_numbers(rows).capitalize()} ({quoted(names[row] for row in doubtful)}): {fault}. Is it a total?",
            [
                Choice("A total: leave it out", draft.options.plus("skip_rows", rows)),
                Choice("Data: keep it", draft.options.plus("keep_rows", rows)),
            ],
        )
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


def check_listed_totals(draft: Draft) -> None:
    """A total among a case's items. Any recoding of it, even to its own name, is an answer."""
    items = Finder(draft.items, "item")
    answered = {items.get(reference) for reference, _ in draft.options.recode}
    found = [
        name
        for at, name in enumerate(draft.items)
        if at not in answered and words.LISTED_TOTAL.match(words.terms(name))
    ]
    if found:
        raise Question(
            f"The lists hold {quoted(found)}. Is that a total?",
            [
                Choice("A total: leave it out", draft.options.plus("recode", ((name, "") for name in found))),
                Choice("An item: keep it", draft.options.plus("recode", ((name, name) for name in found))),
            ],
        )


def drop_total_columns(draft: Draft, role: Role = "item") -> None:
    items = [column for column in draft.having(role) if column.numeric]
    named = [column for column in items if not column.chosen and column.named(words.SUMMARY)]
    others = [column for column in items if column not in named]
    if not others:
        return
    sample = slice(300)
    numbers = _stack(others, sample).T
    for column in named[-_MOST_SUMMARIES:]:
        if _sums_up(column.numbers[sample], numbers, named=True):
            column.role, column.reason = "ignored", "sums up the other columns"
    doubtful = [column for column in named if column.role == role]
    fault = "The heading names a total, but the numbers do not sum up all the items,"
    if not doubtful:
        doubtful = [others[index] for index in _unnamed_totals(numbers) if not others[index].chosen]
        fault = "The numbers sum up other items"
    if doubtful:
        raise Question(
            f"{fault} in the {column_names(doubtful, 30)}. Is it a total?",
            [draft.giving("A total: leave it out", doubtful, "ignored"), draft.giving("Data: keep it", doubtful, role)],
        )
