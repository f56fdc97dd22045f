"""What a cell holds. A cell is a code, so each distinct text is stored and understood only once."""

import math
import re
from dataclasses import dataclass
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mfpy.core.arrays import Floats
from mfpy.core.numbers import Form, parse_form
from mfpy.core.text import tidy, unguarded

Codes = NDArray[np.int32]
Kinds = NDArray[np.uint8]

# The kinds of cell. Those from WHOLE on are numbers; 1.234 and 1,234 may have decimals or thousands.
EMPTY, MARKER, WORD, DATE, ERROR, WHOLE, POINT, COMMA, POINT_OR_THOUSANDS, COMMA_OR_THOUSANDS, PERCENT = range(11)

DASHES = frozenset(["-", "--", "---", "–", "—"])
MARKERS = DASHES.union(["na", "n/a", "n.a.", "nan", "<na>", "null", "#null!", "#n/a", "#n/d", "."])
"""What programs and people write for no answer."""

_NUMBER_KINDS: dict[Form, int] = {
    "whole": WHOLE,
    "point": POINT,
    "comma": COMMA,
    "point or thousands": POINT_OR_THOUSANDS,
    "comma or thousands": COMMA_OR_THOUSANDS,
}
_LONG_DECIMAL = re.compile(r"-?[0-9]{1,99}\.[0-9]{4,}").fullmatch
_DATE = re.compile(r"(\d{1,4}([-/.])\d{1,2}\2\d{1,4}|\d{1,2}[- ]\w{3}[- ]\d{2,4})([ T,].*)?|\d{1,2}:\d\d.{0,12}")
_ERROR = re.compile(r"#[A-ZÀ-Ú/0_]+[!?]|#{3,}|Err:\d+|[+-]?[Ii]nf(inity)?")


def understood(raw: str) -> tuple[int, float]:
    """The kind of a cell, and its number or NaN."""
    text = tidy(raw)
    if not text:
        return EMPTY, math.nan
    if parsed := parse_form(text.removeprefix("'").removesuffix("%").rstrip()):
        form, number = parsed
        kind = PERCENT if text.endswith("%") else _NUMBER_KINDS[form]
        return (kind, number) if math.isfinite(number) else (ERROR, math.nan)
    if text.lower() in MARKERS:
        return MARKER, math.nan
    return DATE if _DATE.fullmatch(text) else ERROR if _ERROR.fullmatch(text) else WORD, math.nan


def understood_all(texts: list[str]) -> tuple[Kinds, Floats]:
    """As `understood`. Decimals at full precision may all differ and come by the million, so they take a short cut."""
    decimal = np.array(list(map(bool, map(_LONG_DECIMAL, texts))), bool)
    kinds, numbers = np.full(len(texts), POINT, np.uint8), np.empty(len(texts))
    numbers[decimal] = list(map(float, compress(texts, decimal.tolist())))
    if rest := list(compress(texts, (~decimal).tolist())):
        kinds[~decimal], numbers[~decimal] = zip(*map(understood, rest), strict=True)
    return kinds, numbers


@dataclass(frozen=True)
class Lexicon:
    """The text, kind and number behind each code. Code 0 is an empty cell. One text may have several codes."""

    raw: NDArray[Any]
    kinds: Kinds
    numbers: Floats

    def text(self, code: int | np.integer[Any]) -> str:
        return tidy(unguarded(self.raw[code]))

    def texts(self, codes: Codes) -> list[str]:
        listed = codes.tolist()
        known = {code: self.text(code) for code in set(listed)}
        return [known[code] for code in listed]
