"""The grid that every source becomes. A cell is a code, so each distinct text is stored and understood only once."""

import math
import re
from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import compress, count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mfpy.core.arrays import Floats, Indices
from mfpy.core.errors import InputError
from mfpy.core.numbers import Form, parse_form
from mfpy.core.table import MAX_CELLS, MAX_ITEMS
from mfpy.core.text import tidy, unguarded
from mfpy.read.words import MARKERS

Codes = NDArray[np.int32]
Kinds = NDArray[np.uint8]

# The kinds of cell. Those from WHOLE on are numbers; 1.234 and 1,234 may have decimals or thousands.
EMPTY, MARKER, WORD, DATE, ERROR, WHOLE, POINT, COMMA, POINT_OR_THOUSANDS, COMMA_OR_THOUSANDS, PERCENT = range(11)

# The grid also holds headers, labels and attributes, and a list may give each item a column of scores.
MAX_GRID_CELLS = MAX_CELLS + 1_000_000
MAX_GRID_COLUMNS = 2 * MAX_ITEMS
_BATCH = 1 << 15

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


def _understood_all(texts: list[str]) -> tuple[Kinds, Floats]:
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


@dataclass(frozen=True)
class Grid:
    """The rows that hold anything, with each one's number in the file and its count of cells as written."""

    codes: Codes
    rows: Indices
    lengths: Indices
    lexicon: Lexicon
    point_is_decimal: bool
    """Whether the source itself says that 1.234 has decimals."""


def check_extent(rows: int, columns: int) -> None:
    if columns > MAX_GRID_COLUMNS:
        raise InputError(
            f"There are {columns:,} columns, and the limit is {MAX_ITEMS:,} items. Analyse a part of them."
        )
    if rows * max(columns, 1) > MAX_GRID_CELLS:
        raise InputError(
            f"The data reaches row {rows:,} and column {columns:,}, and the limit is {MAX_CELLS:,} cells. "
            "Delete any stray cells far from the table, or analyse a part of the data."
        )


def make_grid(rows: Iterable[Sequence[str]], point_is_decimal: bool) -> Grid:
    flat, lengths = array("i"), array("i")
    batches = []
    codes: dict[str, int] = defaultdict(count().__next__)
    code_of = codes.__getitem__
    code_of("")

    def store() -> None:
        # Packing texts away in batches bounds the memory when nearly every cell differs.
        texts = list(codes)
        batches.append((np.array(texts, dtype=np.dtypes.StringDType()), *_understood_all(texts)))
        codes.clear()

    width, most_rows = 0, MAX_GRID_CELLS // 2
    for row in rows:
        lengths.append(len(row))
        if len(row) > width or len(lengths) > most_rows:
            width = max(width, len(row), 2)
            check_extent(len(lengths), width)
            most_rows = MAX_GRID_CELLS // width
        flat.fromlist(list(map(code_of, row)))
        if len(codes) > _BATCH:
            store()
    store()
    lexicon = Lexicon(*(np.concatenate(parts) for parts in zip(*batches, strict=True)))
    batches.clear()
    written = np.array(lengths, np.intp)
    square = np.zeros((len(written), width), np.int32)
    square[np.arange(width) < written[:, None]] = np.frombuffer(flat, np.int32)
    del flat[:]
    filled = (lexicon.kinds != EMPTY)[square]
    square *= filled
    used = np.flatnonzero(filled.any(axis=1))
    if not len(used):
        raise InputError("There is no data: every cell is empty. Choose a file with a row for each case.")
    return Grid(square[used], used + 1, written[used], lexicon, point_is_decimal)
