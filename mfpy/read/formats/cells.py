"""What a cell holds. A cell is a code, so each distinct text is stored and understood only once."""

import math
import re
import struct
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import compress, count
from operator import itemgetter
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
# No marker or error starts with the letters that are allowed here.
_PLAIN = re.compile(r"(-?[0-9]{1,99}\.[0-9]{4,})|([0-9]{1,99})|([A-DF-HJ-MO-Za-hj-mo-z].*)").fullmatch
_PLAIN_KINDS = np.array([EMPTY, POINT, WHOLE, WORD], np.uint8)
_BATCH = 1 << 15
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


def _understood_all(texts: list[str]) -> tuple[Kinds, Floats]:
    """As `understood`. Labels and long decimals may all differ and come by the million, so they take a short cut."""
    plain = np.array([match.lastindex if (match := _PLAIN(text)) else 0 for text in texts], np.uint8)
    kinds, numbers = _PLAIN_KINDS[plain], np.full(len(texts), math.nan)
    numeric, other = kinds >= WHOLE, plain == 0
    numbers[numeric] = list(map(float, compress(texts, numeric.tolist())))
    if other.any():
        kinds[other], numbers[other] = zip(*map(understood, compress(texts, other.tolist())), strict=True)
    return kinds, numbers


def number_text(number: float) -> str:
    """A stored number as a cell's text: `3`, `2.5`."""
    return str(number).removesuffix(".0")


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
        distinct = list(set(listed))
        known = dict(zip(distinct, map(tidy, map(unguarded, self.raw[distinct].tolist())), strict=True))
        return [known[code] for code in listed]


class Coder:
    """Gives each text its code, and at the end the lexicon of them all."""

    def __init__(self) -> None:
        self._codes: dict[str, bytes] = defaultdict(map(struct.Struct("i").pack, count()).__next__)
        self._batches: list[tuple[NDArray[Any], Kinds, Floats]] = []
        self.encode(())

    def encode(self, texts: Iterable[str]) -> bytes:
        """The codes, as the bytes of 32-bit integers."""
        # One getter for them all is four times as quick as a loop. The two blanks make sure that it gives a tuple.
        codes = b"".join(itemgetter("", "", *texts)(self._codes)[2:])
        if len(self._codes) > _BATCH:
            self._store()
        return codes

    def finish(self) -> Lexicon:
        self._store()
        batches, self._batches = self._batches, []
        return Lexicon(*(np.concatenate(parts) for parts in zip(*batches, strict=True)))

    def _store(self) -> None:
        # Packing texts away in batches bounds the memory when nearly every cell differs.
        texts = list(self._codes)
        self._batches.append((np.array(texts, dtype=np.dtypes.StringDType()), *_understood_all(texts)))
        self._codes.clear()
