"""An edit is what a control does to the settings. The page sends its function's name, then its arguments."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from mfpy.core.errors import InputError
from mfpy.core.numbers import parse_number, plain
from mfpy.study.settings import Settings

Changes = dict[str, Any]
"""Some settings to replace. An edit that returns `Settings` instead replaces them all."""


class Said(NamedTuple):
    """Changes, with something to tell the user of them."""

    changes: Changes
    remark: str


Outcome = Changes | Said | Settings
Edit = TypeVar("Edit", bound=Callable[..., Outcome])
EDITS: dict[str, Callable[..., Outcome]] = {}


def edits(function: Edit) -> Edit:
    """Let controls call this function. It takes the analysis, the control's arguments, and then its value."""
    EDITS[function.__name__] = function
    return function


def typed_number(text: str) -> float | None:
    """A typed number, with a decimal point or comma. An empty field asks for the default."""
    if not text.strip():
        return None
    if (number := parse_number(text)) is None:
        raise InputError(f'"{text.strip()}" is not a number. Type one, or empty the field for the default.')
    return plain(number)
