"""The encodings on offer, and the question that asks for one."""

import math

from mfpy.core.errors import Choice, Notice
from mfpy.read.formats.options import DecodeQuestion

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
    "cp932": "Japanese (Windows)",
    "shift_jis": "Japanese (Shift JIS)",
    "gb18030": "Chinese",
    "cp950": "Traditional Chinese (Windows)",
    "big5": "Chinese (Big5)",
    "cp949": "Korean",
}
WESTERN = Notice("The text was read as Western European. If accents look wrong, choose another encoding")


def detect_encoding(data: bytes) -> str:
    from charset_normalizer import from_bytes

    # A table is mostly digits and marks, so how much it looks like prose says nothing: the first that fits is taken.
    for encoding in ("utf_8", "utf_16", "cp1252"):
        if from_bytes(data, cp_isolation=[encoding], threshold=math.inf):
            return encoding
    raise which_encoding(None, "The file does not read as text in the usual encodings.")


def which_encoding(tried: str | None, fault: str = "") -> DecodeQuestion:
    fault = fault or f'The file cannot be read as "{tried}".'
    choices = [Choice(title, {"encoding": encoding}) for encoding, title in ENCODINGS.items() if encoding != tried]
    text = f"{fault} Choose its encoding, or save the data again as CSV UTF-8 or Excel."
    return DecodeQuestion(text, choices, encoding=tried)
