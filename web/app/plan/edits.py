"""What the plan screen's controls do. Each is for one file or sheet, given by its number."""

import re
from dataclasses import replace

from mfpy.core.errors import InputError
from mfpy.core.numbers import parse_number, plain
from mfpy.core.text import folded
from mfpy.read import Reading, Role, with_role
from mfpy.study.analysis import Analysis
from web.app.editing import Changes, edits, typed_number


def _part(analysis: Analysis, number: int) -> Reading:
    reading = analysis.reading
    assert reading
    return next((part for part in reading.parts if part.part == number), reading)


def _changed(analysis: Analysis, number: int, changes: Changes) -> Changes:
    return dict(vars(_part(analysis, number).changed(analysis.settings.reading, changes)))


@edits
def read_as(analysis: Analysis, part: int, name: str, value: object) -> Changes:
    return _changed(analysis, part, {name: value}) if hasattr(analysis.settings.reading, name) else {name: value}


@edits
def type_in(analysis: Analysis, part: int, name: str, text: str) -> Changes:
    """Commas and semicolons separate a list's entries. Spaces separate numbers too, but belong to words."""
    if name == "item_separator":
        return _changed(analysis, part, {name: text.strip() or text[:1] or None})
    entries: list[float | str] = []
    for entry in filter(str.strip, re.split("[,;]", text)):
        numbers = [number for word in entry.split() if (number := parse_number(word)) is not None]
        entries += map(plain, numbers) if len(numbers) == len(entry.split()) else [entry.strip()]
    if name != "missing" and (word := next((entry for entry in entries if isinstance(entry, str)), None)):
        raise InputError(f'"{word}" is not a number. Type numbers, with commas between them.')
    return _changed(analysis, part, {name: (entries or None) if name == "missing" else entries})


@edits
def role(analysis: Analysis, part: int, positions: list[int], new_role: Role | None) -> Changes:
    options = analysis.settings.reading
    return dict(vars(with_role(options, _part(analysis, part), positions, new_role) if new_role else options))


@edits
def use_row(analysis: Analysis, part: int, row: int, use: str) -> Changes:
    shown = _part(analysis, part)
    skipped, kept = (
        [other for other in rows if other != row] for rows in (shown.options.skip_rows, shown.options.keep_rows)
    )
    changes: Changes = {"skip_rows": skipped + [row] * (use == "skipped"), "keep_rows": kept + [row] * (use == "data")}
    if use == "header":
        changes["header"] = row
    elif use == "data" and row <= (shown.header or 0):  # The headings must stand above all the data.
        changes["header"] = max((above.number for above in shown.top if above.number < row), default=0)
    elif row == shown.options.header:
        changes["header"] = None
    return _changed(analysis, part, changes)


@edits
def score_word(analysis: Analysis, word: str, text: str) -> Changes:
    others = {other: score for other, score in analysis.settings.reading.words if folded(other) != folded(word)}
    return {"words": others | {word: typed_number(text)}}


@edits
def tick_sheet(analysis: Analysis, sheet: str, ticked: bool) -> Changes:
    options, first = analysis.settings.reading, _part(analysis, 1)
    before = options.sheets or [name for name in [first.sheet] if name]
    sheets = [other for other in before if other != sheet] + [sheet] * ticked
    if len(sheets) > 1:
        # Parts are numbered afresh when one goes.
        return {"sheets": sheets} | ({} if ticked else {"joins": (), "part_options": ()})
    return dict(vars(replace(options, sheet=next(iter(sheets), None), sheets=(), joins=(), part_options=())))
