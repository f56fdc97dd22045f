"""How users' text is cleaned, compared and sorted."""

import math
import re
import unicodedata

from mfpy.core.numbers import parse_form

GUARDED = ("=", "+", "-", "@", "'", "\t", "\r")
"""In CSV, a text that starts with one of these gets a leading apostrophe, so that no spreadsheet runs it."""

_GUARD = re.compile(f"'[{re.escape(''.join(GUARDED))}]")
_INVISIBLE = re.compile("[\xad\u200b\u200e\u200f\u2060\ufeff\x1a]")


def unguarded(text: str) -> str:
    """Without the apostrophe that keeps a spreadsheet from running a label as a formula."""
    return text[1:] if _GUARD.match(text) else text


def tidy(text: str) -> str:
    """With composed accents, single spaces and nothing invisible."""
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


def folded(text: str) -> str:
    """What two spellings of one item share: capitals and spacing never make a new item."""
    return tidy(text).casefold().replace(" ", "")


def unaccented(text: str) -> str:
    return "".join(letter for letter in unicodedata.normalize("NFKD", text) if not unicodedata.combining(letter))


def natural_key(text: str) -> tuple[bool, float, str, str]:
    """A sort key: numbers first and by size, then texts with `s2` before `s10`, and the blank last."""
    opening = re.match(r"[-−]?\d+([.,]\d+)?", text)
    parsed = parse_form(opening[0]) if opening else None
    padded = re.sub(r"\d+", lambda digits: digits[0].zfill(20), unaccented(text).casefold())
    return not text, parsed[1] if parsed else math.inf, padded, text
