"""The order of occasions in time, where their names tell it."""

import re
from collections.abc import Sequence
from itertools import pairwise

from mfpy.core.errors import InputError, quoted
from mfpy.core.numbers import parse_number
from mfpy.core.text import folded

_STAGES = (
    "screening",
    "baseline pre pretest pretreatment pretherapy before intake start admission first",
    "mid middle midtreatment during second",
    "third",
    "post posttest posttreatment posttherapy after end discharge last final",
    "followup fu",
)
_MONTHS = "january february march april may june july august september october november december"
_RANKS = {word: rank for rank, words in enumerate(_STAGES) for word in words.split()}


def order_occasions(levels: Sequence[str], given: Sequence[object] | None = None) -> tuple[tuple[str, ...], bool]:
    """The occasions from first to last, and whether that order is certain. `levels` are in their natural order."""
    if given is not None:
        named = [str(name) for name in given]
        if missing := [level for level in levels if level not in named]:
            raise InputError(f"The order of the occasions lacks {quoted(missing)}. Name every occasion.")
        return tuple(sorted(levels, key=named.index)), True
    if len(levels) < 2 or _are_counted(levels):
        return tuple(levels), True
    months = [_month(level) for level in levels]
    if all(months):
        dates = sorted(filter(None, months))
        return tuple(sorted(levels, key=lambda level: _month(level) or 0)), _are_in_one_run(dates)
    stages = {level: _stage(level) for level in levels}
    certain = -1 not in stages.values() and len(set(stages.values())) == len(levels)
    # Occasions with other names most likely lie in the middle.
    return tuple(sorted(levels, key=lambda level: 2 if stages[level] < 0 else stages[level])), certain


def is_stage_or_date(name: str) -> bool:
    """Whether a name can hardly be anything but an occasion, as `Baseline` and `2024-03-01` can."""
    return _stage(name) >= 0 or bool(re.match(r"\d{1,4}([-/.])\d\d?\1(\d\d){1,2}\b", name))


def titled(occasion: str) -> str:
    """An occasion's name as it can stand alone: `Occasion 3` for `3`."""
    return occasion if parse_number(occasion) is None else f"Occasion {occasion}"


def _stage(name: str) -> int:
    return _RANKS.get(re.sub(r"[\W_]", "", folded(name)), -1)


def _are_counted(levels: Sequence[str]) -> bool:
    """Numbers, names that differ in one number alone, or dates that start with the year."""
    if all(parse_number(level) is not None for level in levels):
        return True
    if all(re.match(r"\d{4}([-/.]\d\d){1,2}\b", level) for level in levels):
        return True
    forms = {re.sub(r"\d+", "#", folded(level)).removesuffix("s") for level in levels}
    return len(forms) == 1 and forms.pop().count("#") == 1


def _month(level: str) -> int | None:
    """Months since the year 0 for `March 2024`, and 3 for `Mar`."""
    if not (found := re.fullmatch(r"([a-z]{3,})[-.,/]?(\d{4})?", folded(level))):
        return None
    months = [number for number, name in enumerate(_MONTHS.split(), 1) if name.startswith(found[1])]
    return months[0] + 12 * int(found[2] or 0) if months else None


def _are_in_one_run(months: Sequence[int]) -> bool:
    """Months with years are. Those without are taken to be, if their longest pause is the one over the new year."""
    gaps = [later - earlier for earlier, later in pairwise(months)]
    return min(gaps) > 0 and (months[0] > 12 or max(gaps) < 12 + months[0] - months[-1])
