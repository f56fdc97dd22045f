"""CSV, other delimited text, and cells pasted from a spreadsheet."""

import csv
import io
import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice

from mfpy.core.errors import Choice, InputError, Notice
from mfpy.core.progress import Progress
from mfpy.read.formats.cells import MARKER, WHOLE, understood
from mfpy.read.formats.grid import Grid, make_grid
from mfpy.read.formats.options import DecodeOptions, DecodeQuestion

# In order of preference: a mark that is rare inside cells wins a tie. The last is a mark that no text holds.
SEPARATORS = {"tab": "\t", "semicolon": ";", "comma": ",", "bar": "|", "space": " ", "none": "\x1f"}
ENCODINGS = {
    "utf_8": "Unicode (UTF-8)",
    "utf_16": "Unicode (UTF-16)",
    "utf_16_le": "Unicode (UTF-16, unmarked)",
    "cp1252": "Western European (Windows)",
    "mac_roman": "Western European (old Mac)",
    "cp1250": "Central European (Windows)",
    "cp1251": "Cyrillic (Windows)",
    "cp1253": "Greek (Windows)",
    "cp1254": "Turkish (Windows)",
    "cp1255": "Hebrew (Windows)",
    "cp1256": "Arabic (Windows)",
    "shift_jis": "Japanese",
    "gb18030": "Chinese",
    "big5": "Chinese (Big5)",
    "cp949": "Korean",
}
_SAMPLE_LINES = 60
_WESTERN = Notice("The text was read as Western European. If accents look wrong, choose another encoding")


def text_grid(data: bytes, options: DecodeOptions, progress: Progress) -> Grid:
    encoding = options.encoding or _encoding(data)
    buffer = io.BytesIO(data)
    try:
        stream = io.TextIOWrapper(buffer, encoding, newline="")
        sample = list(islice(stream, _SAMPLE_LINES)) or [""]
    except (LookupError, ValueError):
        raise _which_encoding(encoding, f'The file cannot be read as "{encoding}".') from None
    sample[0] = sample[0].lstrip("\ufeff")
    if any("\0" in line for line in sample):
        raise _which_encoding(encoding, "The file does not read as text.")
    # Excel's own hint, which it does not count as a row.
    if hint := re.fullmatch(r'"?sep=([,;\t| ])\W*', sample[0]):
        del sample[0]
    chosen = options.separator
    separator = SEPARATORS[chosen] if chosen else hint[1] if hint else _separator(sample)
    # Spaces are dropped here only if they would hide a quotation mark, since an exported label may start with one.
    padded = separator == " " or (b' "' in data and bool(re.search(rb'[,;\t|] +"[^"]', data)))

    def rows() -> Iterator[list[str]]:
        number, step = 0, max(1, 300_000 * len(sample) // max(1, sum(map(len, sample))))
        try:
            for number, row in enumerate(_split(chain(sample, stream), separator, padded, strict=True), 1):
                if not number % step:
                    progress(buffer.tell() / len(data))
                yield row
        except UnicodeError:
            raise _which_encoding(encoding, f'The file cannot be read as "{encoding}".') from None
        except csv.Error:
            raise InputError(
                f'Row {number + 1} has a quotation mark (") that is not closed where its cell ends, or a cell of '
                "enormous length. Correct the row, or save the data as an Excel workbook."
            ) from None

    notices = (_WESTERN,) if encoding == "cp1252" and not options.encoding else ()
    return replace(make_grid(rows(), point_is_decimal=separator in ", "), encoding=encoding, notices=notices)


def _encoding(data: bytes) -> str:
    from charset_normalizer import from_bytes

    # A table is mostly digits and marks, so how much it looks like prose says nothing: the first that fits is taken.
    usual = ["utf_8", "utf_16", "cp1252"]
    fitting = [match.encoding for match in from_bytes(data, cp_isolation=usual, threshold=math.inf)]
    if not fitting:
        raise _which_encoding(None, "The file does not read as text in the usual encodings.")
    return min(fitting, key=usual.index)


def _which_encoding(tried: str | None, fault: str) -> DecodeQuestion:
    choices = [Choice(title, {"encoding": encoding}) for encoding, title in ENCODINGS.items() if encoding != tried]
    text = f"{fault} Choose its encoding, or save the data again as CSV UTF-8 or Excel."
    return DecodeQuestion(text, choices, encoding=tried)


def _split(lines: Iterable[str], separator: str, padded: bool = True, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=separator, skipinitialspace=padded, strict=strict)


def _separator(sample: list[str]) -> str:
    """The mark that gives the most regular table."""
    lines = [line[:20_000] for line in sample if line.strip()]
    return max(SEPARATORS.values(), key=lambda separator: _regularity(lines, separator))


def _regularity(lines: list[str], separator: str) -> float:
    """The share of rows that split, plus the share that split alike, less the share with a mark left over."""
    if separator == SEPARATORS["none"]:
        return 0.5
    try:
        rows = [row[:50] for row in _split(lines, separator)]
    except csv.Error:
        return 0
    split = [row for row in rows if len(row) > 1]
    if not split:
        return 0
    if separator == " ":
        # Names hold spaces, so spaces separate only where they set numbers apart.
        kinds = [understood(cell)[0] for row in split[-10:] for cell in row[1:] if cell.strip()]
        if sum(kind >= WHOLE or kind == MARKER for kind in kinds) <= len(kinds) / 2 and '" "' not in lines[0]:
            return 0
    if separator in ",;" and _is_one_column(rows):
        return 0
    alike = max(Counter(map(len, split)).values())
    left_over = sum(any("\t" in cell or cell.count('"') % 2 for cell in row) for row in split)
    # A header is split by the true separator, and seldom by a decimal comma or by the mark within a list.
    return (len(split) + alike / 2 - left_over / 2) / len(rows) + (len(rows[0]) > 1) / 4


def _is_one_column(rows: list[list[str]]) -> bool:
    """One heading over rows of any length, all words or all numbers: its cells hold lists or decimal commas."""
    places = [place for place, row in enumerate(rows) if len(row) > 1]
    body = rows[places[0] : places[-1] + 1]
    unmixed = all(len({understood(cell)[0] >= WHOLE for cell in row}) == 1 for row in body)
    # Under a title, a header is as wide as any row, and its cells come only once.
    titled = len(body[0]) == max(map(len, body)) and set(body[0]).isdisjoint(chain.from_iterable(body[1:]))
    titled &= understood(body[0][0])[0] < WHOLE
    return places[0] > 0 and unmixed and not titled and len(set(map(len, body))) > 1
