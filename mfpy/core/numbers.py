"""Numbers as people write them, with a decimal point or a decimal comma."""

import math
import re
from typing import Literal

Form = Literal["whole", "point", "comma", "point or thousands", "comma or thousands"]
"""A number's decimal mark. In 1.234 and 1,234 the mark may set off thousands instead."""

_FORMS = [
    (re.compile(pattern, re.ASCII).fullmatch, form, str.maketrans(marks))
    for pattern, form, marks in list[tuple[str, Form, dict[str, str]]](
        [
            (r"[+-]?\d+([eE][+-]?\d+)?", "whole", {}),
            (r"[+-]?[1-9]\d{0,2}\.\d{3}", "point or thousands", {}),
            (r"[+-]?[1-9]\d{0,2},\d{3}", "comma or thousands", {",": "."}),
            (r"[+-]?(\d*\.\d+|\d+\.)([eE][+-]?\d+)?", "point", {}),
            (r"[+-]?\d*,\d+([eE][+-]?\d+)?", "comma", {",": "."}),
            (r"[+-]?[1-9]\d{0,2}([ '’]\d{3})+", "whole", dict.fromkeys(" '’", "")),
            (r"[+-]?[1-9]\d{0,2}([, '’]\d{3})+(\.\d+)?", "point", dict.fromkeys(", '’", "")),
            (r"[+-]?[1-9]\d{0,2}([. ]\d{3})+(,\d+)?", "comma", {".": "", " ": "", ",": "."}),
        ]
    )
]


def parse_form(text: str) -> tuple[Form, float] | None:
    """How a number is written, and its value with a doubtful mark taken as decimal. `None` if it is no number."""
    digits = text.replace("−", "-")
    if digits[-1:].isdigit() or digits.endswith("."):
        for matches, form, marks in _FORMS:
            if matches(digits):
                return form, float(digits.translate(marks))
    return None


def parse_number(text: str) -> float | None:
    """A finite number that stands alone. `None` for anything else, and for 1,234, which could be either size."""
    parsed = parse_form(text.strip())
    return parsed[1] if parsed and parsed[0] != "comma or thousands" and math.isfinite(parsed[1]) else None


def plain(number: float) -> float:
    """99, not 99.0."""
    return int(number) if number % 1 == 0 and abs(number) < 1e15 else float(number)
