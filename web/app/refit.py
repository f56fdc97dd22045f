"""What follows from an edit. All other work is kept, but for what no longer applies, and the user is told of that."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from mfpy.core.errors import InputError, Misfit, Question, WrongType
from mfpy.core.labels import Finder
from mfpy.read import Reading
from mfpy.read.options import ROLE_OPTIONS
from mfpy.study import per_item
from mfpy.study.analysis import Analysis
from mfpy.study.options import PER_ITEM
from mfpy.study.settings import OPTIONS, Settings
from web.app.editing import Changes, Outcome, Said

Consequence = tuple[Changes, str]
"""Further changes, and what to tell the user of them."""

_RESETS = {
    "n": "N is back at its default.",
    "scale_max": "The top of the scale is back at its default.",
    "clusters": "The number of clusters is automatic again.",
    "branch_support": "It was switched off.",
    "header": "The header row is found automatically again.",
    "exclude": "It is no longer on the list to leave out.",
    "exclude_where": "That no longer leaves anyone out.",
    "recode": "Its new name was dropped.",
} | dict.fromkeys(ROLE_OPTIONS.values(), "Its role was dropped.")


def refit(before: Analysis, edit: Outcome) -> tuple[Analysis, list[str]]:
    """The analysis after an edit, which may be open to a question. Raises `InputError` if the edit cannot be made."""
    if isinstance(edit, Settings):
        after = before.under(edit)
        with suppress(Question):
            after.check()
        return after, []
    edit, said = (edit.changes, [edit.remark]) if isinstance(edit, Said) else (edit, [])
    try:
        asked = before.settings.changed(**edit)
    except WrongType:  # Controls offer only what fits, but any number can be typed.
        raise InputError("Type a whole number from 1 to a billion, or empty the field for the default.") from None
    changed = {name for name in edit if getattr(asked, name) != getattr(before.settings, name)}
    if changed <= {"codebook", "recode", "level"} and "codebook" in edit:
        return before.under(asked), said  # Coding waits for no matrix. What it unsettles is settled with the next one.
    old, after = _first_part(before), before.under(asked)
    if old and asked.reading != before.settings.reading:
        after = before.under(asked.changed(**{n: v for n, v in _by_name(before, old).items() if n not in changed}))
    for rule in (_turn, _shift, _change_sheet, _change_layout, _rename_cases):
        for changes, remark in rule(old, before.settings, after, changed):
            after = after.under(after.settings.changed(**changes))
            said.append(remark)
    after, resets = settle(after, lambda misfit: misfit.option in changed and _is_new(misfit, before.settings))
    return after, [*filter(None, said), *resets]


def settle(analysis: Analysis, refuses: Callable[[Misfit], bool] = lambda misfit: False) -> tuple[Analysis, list[str]]:
    """The analysis without the settings that do not fit it, and a remark on each."""
    said = []
    while misfit := _misfit(analysis):
        if refuses(misfit):
            raise misfit
        analysis = analysis.under(_without(misfit, analysis.settings))
        said.append(f"{misfit.fault} {_RESETS.get(misfit.option, 'Its setting was dropped.')}")
    return analysis, said


def _first_part(analysis: Analysis) -> Reading | None:
    """The file or sheet that the study's own reading options are for."""
    reading = analysis.reading
    return reading.parts[0] if reading and reading.part > 1 else reading


def _misfit(analysis: Analysis) -> Misfit | None:
    try:
        with suppress(Question):
            analysis.check()
    except Misfit as misfit:
        return misfit
    return None


def _is_new(misfit: Misfit, before: Settings) -> bool:
    earlier = getattr(before, misfit.option)
    return not isinstance(earlier, tuple) or misfit.entry not in earlier


def _without(misfit: Misfit, settings: Settings) -> Settings:
    value, default = getattr(settings, misfit.option), OPTIONS[misfit.option].default
    if value == default:
        raise misfit
    others = [entry for entry in value if entry != misfit.entry] if isinstance(value, tuple) else []
    return settings.changed(**{misfit.option: others if others and len(others) < len(value) else default})


def _by_name(before: Analysis, reading: Reading) -> Changes:
    """Names in place of positions, which would mean something else once the file is read another way."""
    columns, cases = Finder([column.name for column in reading.columns], "column"), Finder(reading.cases, "case")

    def named(finder: Finder, reference: Any) -> Any:
        return reference if finder.get(reference) is None else finder.name(reference)

    settings = before.settings
    changes: Changes = {"exclude": [named(cases, case) for case in settings.preparation.exclude]}
    changes["exclude_where"] = [(named(columns, column), value) for column, value in settings.preparation.exclude_where]
    for option in ROLE_OPTIONS.values():
        if references := getattr(settings, option):
            changes[option] = [named(columns, column) for column in references]
    with suppress(InputError):
        changes |= {option: per_item.by_name(before, option) for option in PER_ITEM}
    items = Finder(reading.items, "item")
    changes["recode"] = [[named(items, at) if isinstance(at, int) else at for at in pair] for pair in settings.recode]
    return changes


def _turn(old: Reading | None, before: Settings, after: Analysis, changed: set[str]) -> Iterator[Consequence]:
    """Cases and items each keep their own N and number of clusters."""
    if "compare" in changed:
        swapped = {"n": before.other_n, "other_n": before.n, "clusters": before.other_clusters}
        remark = f"Your N and number of clusters are kept for when you compare {before.compare} again."
        yield swapped | {"other_clusters": before.clusters}, remark if before.n or before.clusters else ""


def _shift(old: Reading | None, before: Settings, after: Analysis, changed: set[str]) -> Iterator[Consequence]:
    if "shift" in changed and (before.scale_max or before.item_tops):
        step = -1 if before.shift else 1
        top = before.scale_max and (before.scale_max + step if before.scale_max + step > 0 else None)
        tops = {item: value + step for item, value in after.settings.item_tops if value + step > 0}
        yield {"scale_max": top, "item_tops": tops}, "The top of the scale moved with the scores."


def _change_sheet(old: Reading | None, before: Settings, after: Analysis, changed: set[str]) -> Iterator[Consequence]:
    if "sheet" not in changed or not old or not old.columns:
        return
    by_row = {"skip_rows": (), "keep_rows": ()}
    if before.skip_rows or before.keep_rows:
        yield by_row, "Your answers about single rows were for the other sheet, and were dropped."
    new = _first_part(after.under(after.settings.changed(**by_row)))
    if (before.header is not None or before.layout) and (not new or _headings(new) != _headings(old)):
        yield {"header": None, "layout": None}, "This sheet has other columns, so its layout was found afresh."


def _headings(reading: Reading) -> list[str]:
    return [column.name for column in reading.columns]


def _change_layout(old: Reading | None, before: Settings, after: Analysis, changed: set[str]) -> Iterator[Consequence]:
    if changed == {"layout"} and old and after.settings.layout != old.layout and (before.items or before.scores):
        yield {"items": (), "scores": ()}, "Which columns hold items and scores depends on the layout, and was reset."


def _rename_cases(old: Reading | None, before: Settings, after: Analysis, changed: set[str]) -> Iterator[Consequence]:
    """The cases that are left out stay the same people when their labels change."""
    excluded = after.settings.preparation.exclude
    if not old or not excluded or after.settings.reading == before.reading or not (new := _first_part(after)):
        return
    same_rows = (old.sheet, old.layout, len(old.cases)) == (new.sheet, new.layout, len(new.cases))
    if same_rows and old.layout != "long" and not changed & {"header", "skip_rows", "keep_rows"}:
        names = dict[str | int, str](zip(old.cases, new.cases, strict=True))
        yield {"exclude": [names.get(case, case) for case in excluded]}, ""
    elif old.layout not in ("columns", "matrix") and not any(column.role == "label" for column in old.columns):
        yield {"exclude": ()}, "The cases are numbered afresh, so none is left out by its number any more."
