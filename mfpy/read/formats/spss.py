"""SPSS data files, .sav and .zsav."""

import codecs
import datetime
import math
import struct
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace

import numpy as np

from mfpy.core.arrays import Floats
from mfpy.core.errors import InputError, Notice, counted
from mfpy.core.progress import Progress
from mfpy.core.text import tidy, unguarded
from mfpy.read.formats.cells import Coder, Codes, number_text
from mfpy.read.formats.encodings import WESTERN, which_encoding
from mfpy.read.formats.grid import Grid, Level, Variable, check_extent, coded_grid
from mfpy.read.formats.options import DecodeOptions
from mfpy.read.formats.spss_cases import SYSTEM_MISSING, Slots, read_cases
from mfpy.read.formats.spss_dictionary import Dictionary, Entry, read_dictionary

_LEVELS: dict[int, Level] = {1: "nominal", 2: "ordinal", 3: "scale"}
_DATES, _DURATIONS = {20, 22, 23, 24, 28, 29, 30, 38, 39, 41}, {21, 25, 40}
_EPOCH = datetime.datetime(1582, 10, 14)
_WEIGHTED = Notice("The file weights its cases. The weights were not applied, so each case counts once")


def is_spss(data: bytes) -> bool:
    return data.startswith((b"$FL2", b"$FL3"))


def spss_grid(data: bytes, options: DecodeOptions, progress: Progress) -> Grid:
    encoding = options.encoding
    try:
        dictionary = read_dictionary(data)
        declared = next(filter(None, map(_codec, [encoding] if encoding else dictionary.encodings)), None)
        if encoding and not declared:
            raise which_encoding(encoding)
        encoding = declared or "cp1252"
        grid = _grid(data, dictionary, encoding, progress)
    except InputError:
        raise
    except UnicodeError:
        raise which_encoding(encoding) from None
    except (ValueError, LookupError, struct.error, zlib.error):
        raise InputError("The SPSS file is damaged or cut short. Save it again from SPSS, or export it.") from None
    notices = (*[WESTERN] * (not declared), *[_WEIGHTED] * dictionary.weighted, *grid.notices)
    return replace(grid, encoding=encoding, notices=notices)


def _codec(name: str) -> str | None:
    """Python's name for an encoding, if an SPSS file can be in it."""
    with suppress(LookupError, ValueError):
        if b"SPSS 1".decode(name) == "SPSS 1":
            return codecs.lookup(name).name.replace("-", "_")
    return None


def _grid(data: bytes, dictionary: Dictionary, encoding: str, progress: Progress) -> Grid:
    width, height = len(dictionary.entries), 1
    check_extent(dictionary.cases + 1, width)
    columns = _Columns(dictionary, encoding)
    batches = [columns.encode_texts(variable.name for variable in columns.variables)[None]]
    for slots in read_cases(data, dictionary, progress):
        check_extent(height := height + len(slots), width)
        batches.append(columns.encode(slots))
    square = np.concatenate(batches)
    batches.clear()
    grid = coded_grid(square, np.full(height, width), columns.coder.finish(), point_is_decimal=True)
    blanked = Notice(f"Values that the file declares missing count as blank, in {counted(columns.blanked, 'cell')}")
    return replace(grid, variables=columns.variables, notices=(blanked,) if columns.blanked else ())


class _Columns:
    """Turns slots into cells. Numbers that are written alike are coded together, whatever their column."""

    def __init__(self, dictionary: Dictionary, encoding: str) -> None:
        self.entries, self.number = dictionary.entries, np.dtype(f"{dictionary.order}f8")
        self.decoder = codecs.getincrementaldecoder(encoding)()
        self.coder, self.blanked = Coder(), 0
        self._labels: dict[tuple[int, object], dict[str, str]] = {}
        self.variables = tuple(map(self._variable, self.entries))
        self.groups: dict[Callable[[float], str] | None, list[int]] = {}
        # For each column, three missing values and then the ends of a range. NaN matches nothing.
        self.missing = np.full((5, len(self.entries)), math.nan)
        for place, entry in enumerate(self.entries):
            self.groups.setdefault(writer := _writer(entry), []).append(place)
            if writer:
                self.missing[: len(entry.missing), place] = list(map(self._number, entry.missing))
                self.missing[3:, place] = self.variables[place].missing_range or math.nan

    def encode_texts(self, texts: Iterable[str]) -> Codes:
        return np.frombuffer(self.coder.encode(texts), np.int32)

    def encode(self, slots: Slots) -> Codes:
        codes = np.empty((len(slots), len(self.entries)), np.int32)
        for writer, places in self.groups.items():
            if writer:
                numbers = slots.take([self.entries[place].slot for place in places], axis=1).view(self.number)
                codes[:, places] = self._encode_numbers(numbers.astype(float), self.missing[:, places], writer)
            else:
                for place in places:
                    codes[:, place] = self._encode_strings(slots, self.entries[place], self.variables[place])
        return codes

    def _encode_numbers(self, numbers: Floats, missing: Floats, writer: Callable[[float], str]) -> Codes:
        numbers[np.isnan(numbers)] = SYSTEM_MISSING
        declared = (numbers >= missing[3]) & (numbers <= missing[4]) | (numbers == missing[:3, None]).any(axis=0)
        self.blanked += int(np.count_nonzero(declared & (numbers != SYSTEM_MISSING)))
        numbers[declared] = SYSTEM_MISSING
        ordered = np.sort(numbers, axis=None)
        distinct = ordered[np.append(True, ordered[1:] != ordered[:-1])]
        texts = ("" if number == SYSTEM_MISSING else writer(number) for number in (distinct + 0.0).tolist())
        codes: Codes = self.encode_texts(texts).take(distinct.searchsorted(numbers))
        return codes

    def _encode_strings(self, slots: Slots, entry: Entry, variable: Variable) -> Codes:
        letters, starts = slots.view(np.uint8), range(8 * entry.slot, 8 * slots.shape[1], 256)
        segments = [letters[:, start : start + width] for start, width in zip(starts, entry.widths, strict=False)]
        cells = np.hstack(segments).view(f"S{sum(entry.widths)}").ravel().tolist()
        texts = {cell: self._text(cell) for cell in dict.fromkeys(cells)}
        if variable.missing:
            declared = {cell for cell, text in texts.items() if text and _shown(text) in variable.missing}
            self.blanked += sum(cell in declared for cell in cells)
            texts |= dict.fromkeys(declared, "")
        return self.encode_texts(map(texts.__getitem__, cells))

    def _variable(self, entry: Entry) -> Variable:
        writer = _writer(entry)

        def value(raw: bytes) -> str:
            return writer(self._number(raw) + 0.0) if writer else _shown(self._text(raw))

        # One set of labels may serve thousands of variables.
        if (key := (id(entry.value_labels), writer)) not in self._labels:
            self._labels[key] = {value(raw): tidy(self._text(label)) for raw, label in entry.value_labels}
        span = None
        if writer and entry.missing_range:
            low, high = map(self._number, entry.missing_range)
            span = (low if low > -1e308 else -math.inf, high if high < 1e308 else math.inf)
        name, label = tidy(self._text(entry.name)), tidy(self._text(entry.label))
        missing = tuple(map(value, entry.missing))
        return Variable(name, label, self._labels[key], missing, span, _LEVELS.get(entry.level))

    def _number(self, raw: bytes) -> float:
        return float(np.frombuffer(raw, self.number)[0])

    def _text(self, raw: bytes) -> str:
        """SPSS cuts a text to its width even within a letter, and that part of a letter is dropped."""
        self.decoder.reset()
        return self.decoder.decode(raw.rstrip(b" \0"))


def _shown(text: str) -> str:
    return tidy(unguarded(text))


def _writer(entry: Entry) -> Callable[[float], str] | None:
    """What gives a number its text, as a workbook's cell would have it. A string has none."""
    if entry.widths[0]:
        return None
    return _date if entry.format in _DATES else _duration if entry.format in _DURATIONS else number_text


def _date(seconds: float) -> str:
    try:
        return str(_EPOCH + datetime.timedelta(seconds=round(seconds, 3))).removesuffix(" 00:00:00")
    except (OverflowError, ValueError):
        return "#NUM!"


def _duration(seconds: float) -> str:
    try:
        return str(datetime.timedelta(seconds=round(seconds, 3)))
    except (OverflowError, ValueError):
        return "#NUM!"
